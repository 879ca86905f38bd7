"""Expressions and templates over plain Python values."""

import contextlib
import math
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onceward.policy.expressions import Expression, ExpressionError
from onceward.policy.expressions.templates import Template

SCOPE = ("args", "path", "op", "workflow")


def evaluate(source, **args):
    return Expression(source, SCOPE).evaluate({"args": args}.__getitem__)


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("args.op == 'path' // workflow", {"args"}),
        ("args.list.exists(op, op.anything > 1)", {"args"}),
        ("[args][0].op.other == .workflow.id", {"args", "workflow"}),
        ("true", set()),
    ],
)
def test_names_are_the_variables_really_used(source, names):
    assert Expression(source, SCOPE).names == names


@pytest.mark.parametrize(
    ("source", "reads"),
    [
        ("workflow.id == 'workflow.operations'", False),
        ("args.operations", False),
        ("workflow . operations.size()", True),
        ("workflow['operations']", True),
        ("[workflow].map(w, w.operations)", True),
        ("workflow.size()", True),
        ("workflow // a comment\n.operations", True),
        ("workflow.`operations`", True),
    ],
)
def test_reads_is_true_when_in_doubt(source, reads):
    reached = []
    workflow = {"id": "w", "operations": lambda: reached.append(True) or []}
    with contextlib.suppress(ExpressionError):
        Expression(source, SCOPE).evaluate(lambda name: workflow if name == "workflow" else {})
    assert bool(reached) is reads


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("has(args.a.b) && !has(args.a.z) && !has(args.z)", True),
        ("args.a.b + args.a.size()", 3),
        ("args.a.b + size(args)", 4),
        ("args.a.size // not a field\n()", 2),
        ("args.a.b + args.a['c']", 3),
        ("""r'\\d' + args.s + "'" + args.s.lowerAscii()""", "\\dAb'ab"),
        ("args.a.`c` + args.a.b", 3),
        ("'c' in args.a && args.a.b == 1", True),
        ("args.list.filter(x, x.n > 1).map(x, {'m': x.n})", [{"m": 2}]),
        ("[timestamp(0), duration('100s')]", ["1970-01-01T00:00:00Z", "100s"]),
    ],
)
def test_an_expression_sees_all_that_it_can_reach(source, result):
    assert evaluate(source, a={"b": 1, "c": 2}, s="Ab", list=[{"n": 1}, {"n": 2}]) == result


@pytest.mark.parametrize(
    ("value", "seen"),
    [
        (2**63 - 1, 2**63 - 1),
        (-(2**63), -(2**63)),
        (2**63, 2.0**63),
        (-(10**400), -math.inf),
        (Decimal("12.50"), 12.5),
        (Decimal("1e999"), math.inf),
        ("a\0b", "a\ufffdb"),
        ({"\ud800": ["\udc00"]}, {"\ufffd": ["\ufffd"]}),
    ],
    ids=range(8),
)
def test_values_that_the_runtime_cannot_hold_are_converted(value, seen):
    result = evaluate("args.x", x=value)
    assert (result, type(result)) == (seen, type(seen))


texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=5)
scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(allow_nan=False) | texts


@settings(derandomize=True, deadline=None, database=None)
@given(st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=10))
def test_json_values_come_back_unchanged(value):
    assert evaluate("args.x", x=value) == value


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("args.none", 'there is no field "none"'),
        ("args.text > 1", "the types do not fit"),
        ("int(args.text)", "cannot convert"),
        ("args.long.exists(x, x < 0)", "more than 10,000 iterations"),
        ("args.long.map(x, x)", "at most 2,000 items"),
        ("args.deep", "nested too deeply"),
        ("b'a'", "no JSON form"),
    ],
)
def test_a_failure_names_the_expression_and_the_cause(source, says):
    deep = []
    for _ in range(5000):
        deep = [deep]
    with pytest.raises(ExpressionError) as raised:
        evaluate(source, text="a", long=list(range(10_001)), deep=deep)
    assert str(raised.value).startswith(f"`{source}` failed: ")
    assert says in str(raised.value)


def test_a_long_list_that_is_not_read_does_no_harm():
    assert evaluate("args.short.map(x, x + 1)", short=[1], long=list(range(10_001))) == [2]


@pytest.mark.parametrize("value", [1, "true", None, []])
def test_only_a_boolean_holds(value):
    with pytest.raises(ExpressionError, match="not true or false"):
        Expression("args", SCOPE).holds(lambda _: value)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("arg.a", "did you mean `args`"),
        ("args.a.lower()", "no function `lower`"),
        ("args.a and args.b", "CEL has ==, &&"),
        ('"\\é"', "check its escapes"),
        ("(" * 99 + "1" + ")" * 99, "recursion limit"),
    ],
)
def test_a_compile_error_suggests_a_cure(source, says):
    with pytest.raises(ExpressionError, match=says):
        Expression(source, SCOPE)


@pytest.mark.parametrize(
    ("text", "rendered"),
    [
        ("", ""),
        ("plain }} {", "plain }} {"),
        ("{{ args.n }}", 5),
        ("{{args.none}}", None),
        (" {{ args.n }}", " 5"),
        ("{{ args.n > 1 }}/{{ 2.5 }}/{{ 100.0 }}/{{ 1e-7 }}", "true/2.5/100/0.0000001"),
        ("{{ {'a': {'b': '}}'}}}}", {"a": {"b": "}}"}}),
        ("{{ '{{' }} a }}", "{{ a }}"),
        ("{{ args.text }}!", "{{ args.n }}!"),
    ],
)
def test_a_template_is_a_text_unless_it_is_one_expression(text, rendered):
    args = {"n": 5, "none": None, "text": "{{ args.n }}"}
    assert Template(text, SCOPE).render({"args": args}.get) == rendered


def test_an_unclosed_template_is_refused():
    with pytest.raises(ExpressionError, match="never closed"):
        Template("a {{ args.n }", SCOPE)
