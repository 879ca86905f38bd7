"""The manual holds together, and what it shows of the product is current."""

import json
import re
import tomllib
from importlib.metadata import version

import pytest

from onceward.model.refusals import Code, Refusal
from onceward.model.states import TRANSITIONS
from onceward.wire.http.problems import problem
from tests.docs.generate import GENERATED, current_text
from tests.docs.pages import MANUAL, PAGES, ROOT, anchors, blocks, links

MARKDOWN = [*ROOT.glob("*.md"), *ROOT.glob("benchmarks/*.md"), *ROOT.glob("tests/*/*.md"), *MANUAL]


def leads_somewhere(folder, link):
    path, _, anchor = link.partition("#")
    target = (folder / path).resolve()
    return target.exists() and (not anchor or anchor in anchors(target))


def test_the_state_diagram_is_the_state_table():
    [diagram] = blocks("architecture.md", "mermaid")

    drawn = set(re.findall(r"(\w+) --> (\w+)", diagram.text))

    assert drawn == {(old, new) for old, following in TRANSITIONS.items() for new in following}


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs/explanation/architecture.md").read_text())
    files = [f"/{each.relative_to(ROOT)}" for top in ("src", "tests") for each in (ROOT / top).rglob("*.py")]

    assert len(named) > 30
    assert [name for name in named if not any(each.endswith(f"/{name}") for each in files)] == []


@pytest.mark.parametrize("file", MARKDOWN, ids=lambda file: str(file.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(file):
    local = [file.name + link if link[0] == "#" else link for link in links(file) if "://" not in link]

    assert [link for link in local if not leads_somewhere(file.parent, link)] == []


def test_the_readme_lists_every_page_and_each_has_its_own_name():
    listed = {ROOT / link for link in links("README.md")}

    assert [page for page in MANUAL if page not in listed] == []
    assert len(PAGES) == len(MANUAL) + 1


def test_the_pages_that_other_files_name_exist():
    folders = ("benchmarks", "deploy", "examples", "helm", "monitoring", "policies", "src")
    files = [ROOT / "Makefile", *(path for folder in folders for path in (ROOT / folder).rglob("*.*"))]
    texts = [path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc"]

    named = {name.decode() for text in texts for name in re.findall(rb"(?<![/\w])docs/[\w/-]+\.md", text)}

    assert named
    assert [name for name in named if not leads_somewhere(ROOT, name)] == []


@pytest.mark.parametrize("page", GENERATED)
def test_the_generated_reference_is_current(page):
    assert PAGES[page].read_text() == current_text(page), "run `make docs`"


@pytest.mark.parametrize("code", Code)
def test_a_refusal_names_the_section_with_its_cause_and_cure(code):
    named = json.loads(problem(Refusal(code, "No."), []).body)["docs"]

    assert named.endswith(f"#{code}")
    assert leads_somewhere(ROOT, named)


def test_the_changelog_the_package_the_charts_and_the_image_share_a_version():
    def numbers(file, pattern):
        return re.findall(pattern, (ROOT / file).read_text(), re.MULTILINE)

    latest, *_ = numbers("CHANGELOG.md", r"^## (.+)")
    in_charts = [
        each for file in ROOT.glob("helm/*/Chart.yaml") for each in numbers(file, r'ersion: "?([\d.]+)')
    ]

    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"] == latest
    assert version("onceward") == latest
    assert set(in_charts) == set(numbers(PAGES["deployment.md"], r"\$IMAGE:(\S+)")) == {latest}
