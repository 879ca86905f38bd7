"""Templates and `${…}`: whatever a value holds, it stays a value."""

import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from onceward.policy import paths
from onceward.policy.expressions import ExpressionError
from onceward.policy.expressions.reach import MAX_CHARS
from onceward.policy.expressions.templates import Template, expression_spans
from onceward.policy.schema import FollowUp
from onceward.policy.substitution import FilledText, Substitution, as_written, has_reference
from tests.fuzz.target import Target, sections

X = "{{ args.x }}"
CALL = {"method": "POST", "path": f"/a/{X}/b-{X}", "query": {"q": X}, "headers": {"h": f"<{X}>"}}
WITH_FORM = FollowUp.model_validate(CALL | {"form": {"f": X}})
WITH_JSON = FollowUp.model_validate(CALL | {"json": {"j": X, "k": f"{X}!"}})


def text_of(data):
    return data.decode(errors="surrogateescape")


def rendered(data):
    variables = {"args": {"x": text_of(data)}}.get
    with suppress(ExpressionError):
        return WITH_FORM.render(variables), WITH_JSON.render(variables)
    return None


def check_rendering(data):
    if not (calls := rendered(data)):
        return
    value, (call, with_json) = text_of(data), calls
    assert [unquote(each) for each in call.path.split("/")] == ["", "a", value, f"b-{value}"]
    assert not set(call.path) & set("?#;\\ \r\n")
    assert not paths.has_dot_segment(paths.readings(paths.split(call.path.encode())))
    assert parse_qsl(call.query) == [("q", value)]
    assert parse_qsl(call.body.decode()) == [("f", value)]
    assert call.headers[0] == ("h", f"<{data.decode('latin-1')}>")
    assert not set(call.headers[0][1]) & set("\r\n\0")
    assert json.loads(with_json.body) == {"j": value, "k": f"{value}!"}


def found_spans(data, max_chars=MAX_CHARS):
    with suppress(ExpressionError):
        return list(expression_spans(text_of(data), max_chars))
    return None


def check_templates(data):
    text = data.decode(errors="replace")
    with suppress(ExpressionError):
        template = Template(text, ["args"])
        assert len(template.expressions) == len(found_spans(text.encode(), None))
        assert not any("{{" in part for part in template.parts if isinstance(part, str))
        template.render({"args": {"x": "1", "n": 2}}.get)
    if (bounded := found_spans(data)) is not None:
        assert bounded == found_spans(data, None) or len(data) > MAX_CHARS
    if text.isascii() and "\0" not in text:
        quoted = json.dumps(text)
        assert (
            Template(f"a{{{{ {quoted} }}}}b{{{{ {{1: {quoted}}}[1]}}}}", []).render({}.get)
            == f"a{text}b{text}"
        )


class NoFiles(Substitution):
    """A fuzzer's paths are not for opening."""

    def _read(self, name, file):
        return "from a file" if file else super()._read(name, file)


def filled(written, value):
    findings = []
    text = NoFiles({"V": value}, Path()).apply({"k": [written]}, findings)["k"][0]
    return None if findings else text


def fill(data):
    written, value = map(text_of, sections(data, 2))
    return filled(written, value), has_reference(written)


def check_substitution(data):
    written, value = (each.decode(errors="replace") for each in sections(data, 2))
    assert filled(written.replace("${", "$${"), value) == written
    marked, text = filled(written, "\ue000"), filled(written, value)
    if not value or "\ue000" in written:
        return
    assert text == (marked and marked.replace("\ue000", value))
    if text is not None:
        assert isinstance(text, FilledText) == has_reference(written)
    if isinstance(text, FilledText):
        assert (as_written(text), len(text.outline)) == (written, len(text))
    template = Template(filled(f"${{V}}{X}${{V}}", value), ["args"])
    assert template.render({"args": {"x": "x"}}.get) == f"{value}x{value}"


TARGETS = {
    "rendering": Target(
        check_rendering,
        rendered,
        [b"cus_1", "é/?#&=%+; \\[]{}\"'".encode(), b"a.%252e;"],
        [b"/", b".", b"%2e", b"%2f", b";", b"\\", b"\r\n", b"\0", b" ", b"{{", b"&q=", b"\xff"],
    ),
    "templates": Target(
        check_templates,
        lambda data: (found_spans(data), found_spans(data, None)),
        [b"a {{ args.x }} b {{ '}}' }}", b"{{ {'a': {1: args.n}}.a[1] }}", b'{{ """x"}}""" + "\\"" }}'],
        [b"{{", b"}}", b"{", b"}", b"'", b'"', b"'''", b"\\", b"\\'", b"//", b"args.x"],
    ),
    "substitution": Target(
        check_substitution,
        fill,
        [b"Bearer ${V} $${V} ${file:a}|s3cret", b"${V}${W}|{{ args.x }}${V}"],
        [b"${", b"$", b"}", b"${V}", b"${file:", b"{{", b"}}", b"{", b"\0"],
    ),
}
