"""A program written against a release keeps working in every later one."""

from pathlib import Path

from tests.formats.surface import POLICY, surface


def written_down():
    sections = {}
    for line in Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            lines = sections[line.removeprefix("## ")] = set()
        elif line and not line.startswith("#"):
            lines.add(line)
    return sections


def beyond(these, those):
    found = [(heading, sorted(lines - those.get(heading, set()))) for heading, lines in these.items()]
    return "".join(f"\n## {heading}\n" + "\n".join(lines) for heading, lines in found if lines)


def test_nothing_public_is_gone_and_nothing_is_public_by_accident(serve, upstream, tmp_path):
    proxy = serve(POLICY, f"sqlite:///{tmp_path}/ledger.db", environment={"UPSTREAM": upstream.url})

    today, promised = surface(proxy, upstream), written_down()

    gone, new = beyond(promised, today), beyond(today, promised)
    assert not gone, f"These are promised, and are gone or changed:{gone}\n\nThese are new:{new}"
    assert not new, f"If these are to be public for good, add them to surface.txt:{new}"
