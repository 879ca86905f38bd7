"""A `${…}` supplies only a value. It adds no YAML structure, and no message quotes what it read."""

import pytest

from onceward.policy.expressions import ExpressionError
from tests.policy.writing import TOKEN, route, upstream


def header(load, written, **environ):
    return load(upstream(f"headers:\n  X: {written}\n"), **environ).upstreams["api"].headers["x"]


def test_variables_are_filled_in_once(load):
    assert header(load, "a ${A} $${A} $A ${B}", A="1", B="${A}") == "a 1 ${A} $A ${A}"


def test_a_value_adds_no_structure(load):
    assert header(load, "${A}", A="{a: [b]} # c") == "{a: [b]} # c"


@pytest.mark.parametrize("saved", [b"key\n", b"key\r\n", b"key", "key\r\n".encode("utf-16")])
def test_a_file_is_found_beside_the_policy_and_loses_its_line_break(load, tmp_path, saved):
    (tmp_path / "key.txt").write_bytes(saved)
    assert header(load, "${file:key.txt}") == "key"


def test_typed_settings_take_variables(load):
    text = (
        upstream("rewrite_urls: ${B}\nunlisted: ${U}\ndefaults:\n  timeout: ${T}\n")
        + "limits:\n  depth: ${N}"
    )
    policy = load(text, B="true", U="deny", T="2m", N="9")
    api = policy.upstreams["api"]
    assert (api.rewrite_urls, api.unlisted, api.defaults.timeout, policy.limits.depth) == (
        True,
        "deny",
        120,
        9,
    )


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("${NONE}", "NONE is not set"),
        ("${EMPTY}", "EMPTY is empty"),
        ("${A:-b}", "write `$${`"),
        ("${A", "write `$${`"),
        ("${file:none}", "cannot read none"),
        ("${file:big}", "larger than 64KiB"),
    ],
)
def test_a_reference_that_cannot_be_filled_is_the_only_complaint(refusal, tmp_path, written, says):
    (tmp_path / "big").write_text("x" * 70_000)
    (line,) = refusal(upstream(f"mount: {written}\n"), EMPTY="").splitlines()
    assert line.startswith("policy.yaml:5: upstreams.api.mount: ")
    assert says in line


@pytest.mark.parametrize(
    "text",
    [
        upstream().replace("https://api.example.com", "${S}"),
        upstream().replace("api.example.com", "h:${S}"),
        upstream("mount: ${S}"),
        upstream("unlisted: ${S}"),
        upstream("rewrite_urls: ${S}"),
        upstream("routes: ${S}"),
        upstream('headers: {X: "${S}\\n"}'),
        upstream('routes: {r: {match: "${S} /a"}}'),
        route('timeout: "${S}"'),
        route('when: "${S} > 1"'),
        route('outcome: {failed: "op.${S} > 1"}'),
        route('stamp: {field: a, append: "{{ ${S} }}"}'),
        route('probe: {path: /a, found: reply.body, upstream: "${S}"}'),
        upstream() + 'operators: {a: {token: "${S}"}}',
    ],
)
def test_a_value_never_shows_in_an_error(refusal, text):
    assert "hunter" not in refusal(text, S="hunter2").lower()


def test_a_value_never_shows_when_an_expression_fails(load):
    when = load(route('when: "args.${S} > 1"'), S="hunter2").upstreams["api"].routes["r"].when
    with pytest.raises(ExpressionError) as raised:
        when.holds({"args": {}}.get)
    assert "hunter2" not in str(raised.value)


def test_secrets_stay_out_of_a_repr(load):
    text = route('probe: {path: /a, query: {key: "${S}"}, found: reply.body}')
    text += f'    headers: {{X: "${{S}}"}}\noperators: {{a: {{token: {TOKEN}}}}}'
    policy = load(text, S="hunter2")
    assert policy.operators["a"].token == TOKEN
    assert "hunter2" not in repr(policy)
    assert TOKEN not in repr(policy)


def test_a_value_cannot_start_an_expression(load):
    policy = load(route('stamp: {field: a, append: "${S} {{ args.n + ${N} }}"}'), S="{{ op.id }}", N="2")
    append = policy.upstreams["api"].routes["r"].stamp.append
    assert append.render({"args": {"n": 1}}.get) == "{{ op.id }} 3"
