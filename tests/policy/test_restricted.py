"""A caller's expression gives the same result as a policy's, or is refused with the rule that it breaks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onceward.policy.expressions import CALL_SCOPE, Expression, ExpressionError
from onceward.policy.expressions.restricted import MeteredVariables, compile_constraint

CALL = {
    "args": {"amount": "4000", "to": "a@example.com", "items": [{"qty": 1}, {"qty": 9}], "a-b": 1},
    "op": {"route": "charge"},
    "graphql": {"type": "query", "fields": ["shop"]},
    "workflow": {"operations": lambda: [{"route": "charge", "args": {"note": "x" * 5_000_000}}]},
}


def holds(source, **args):
    return compile_constraint(source).holds({"args": args}.get)


@pytest.mark.parametrize(
    "source",
    [
        "!has(args.amount) || int(args.amount) <= 5000",
        "op.route != 'delete'",
        "args.to.lowerAscii().endsWith('@example.com') && args.to.contains('@')",
        "args.items.all(i, i.qty < 10)",
        "workflow.operations.filter(o, o.route == 'charge').size() < 2",
        "size(workflow.operations) == 1 && !workflow.operations.exists(o, o.route == 'ship')",
        "['to', 'amount'].all(name, name in args)",
        "args['a-b'] == 1.0 && args.items[1].qty > .5 && !('deleteShop' in graphql.fields)",
        "args.to != '.map(s, s) // ${HOME} \\' r\"'",
    ],
)
def test_an_ordinary_constraint_holds(source):
    assert compile_constraint(source).holds(CALL.get)


def test_a_reference_is_never_filled_in(monkeypatch):
    monkeypatch.setenv("KEY", "hush")
    assert holds("args.a == '${KEY}'", a="${KEY}")
    assert not holds("args.a == '${KEY}'", a="hush")


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("true || " * 70 + "true", "longer than 500"),
        *((f"args.a.{name}('a') == ''", f"`{name}` is not allowed") for name in ("join", "split", "format")),
        ("args.a.map(s, s + s) == []", "`map` is not allowed"),
        ("args.a.matches('a')", "`matches` is not allowed"),
        ("args.a . replace\n('a', 'b') == ''", "`replace` is not allowed"),
        ("args.a.contains(args.b)", "only a quoted text"),
        ("args.a.all(x, args.a.all(y, x == y))", "do not nest"),
        ("[1].all(x, [2].exists(y, x == y))", "do not nest"),
        ("(args.a + args.a).all(x, x)", "must follow a field"),
        ("[args, args].all(x, x == x)", "must follow a field"),
        ("args.a[args.i].all(x, x)", "must follow a field"),
        ("args.a.all(args, true)", "takes a new name"),
        ("r'\\' == '' || args.a.map(s, s) == [] || '' == r'\\'", "no raw"),
        ("'''a''' == 'a'", "triple-quoted"),
        ("true // '\n&& args.a.map(s, s) == [] // '", "no comments"),
        ("has(.args.a)", "start with a dot"),
        ("google.protobuf.Int64Value{value: 1} == 1", "a plain map"),
        ("args.a.all(x, x", "never closed"),
        ("response.status == 200", "there is no `response` here"),
        ("1 + 1", "never true or false"),
        ("", "does not compile"),
        ("args.a == '\ud800'", "not valid Unicode"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_forbidden_expression_is_refused_with_its_rule(source, says):
    with pytest.raises(ExpressionError) as raised:
        compile_constraint(source)
    assert says in str(raised.value)


@pytest.mark.parametrize(
    ("source", "a", "says"),
    [
        ("args.a.all(i, i > 0)", [1] * 10_001, "10,000 iterations"),
        ("args.a.all(i, i > 0)", [1] * 100_000, "10,000 iterations"),
        ("args.a.all(i, i in args.a)", [1] * 1000, "too much data"),
        ("args.a[0].all(i, args == args)", [[1] * 1000], "too much data"),
        ("args.a.all(k, args.a[k] > 0)", {str(n): 1 for n in range(1000)}, "too much data"),
        ("args.a.filter(i, true).size() > 0", [1] * 501, "at most 500 items"),
        ("args.a.filter(i, true).filter(i, true) == args.a", [1] * 251, "at most 500 items"),
        ("args.a == ''", "x" * 2_000_000, "too much data"),
        ("size(" + " + ".join(["args.a"] * 20) + ") > 0", "x" * 10_000, "too much data"),
        ("size(" + " + ".join(["args.a"] * 20) + ") > 0", [1] * 2000, "too much data"),
    ],
    ids=range(10),
)
def test_too_much_data_fails_with_the_limit(source, a, says):
    with pytest.raises(ExpressionError, match=says):
        holds(source, a=a)


def test_expressions_can_share_one_allowance():
    variables = MeteredVariables({"args": {"a": "x" * 500_000}}.get)
    assert compile_constraint("args.a != ''").holds(variables)
    with pytest.raises(ExpressionError, match="too much data"):
        compile_constraint("args.a != 'b'").holds(variables)


NARROWED = [
    "args.a.all(i, i.a == 1)",
    "args.a.exists(i, has(i.b) && i.b == args.b)",
    "args.a.exists_one(i, size(i) == 1)",
    "args.a.filter(i, has(i.a))[0].b == 1",
    "args.a.filter(i, i.a == 1) == args.b",
    "args.a.filter(i, i == 'a').all(k, args.a[k] == 1)",
    "size(args.a.filter(i, has(i.a))) == args.b.size()",
    "args.a[0].a == args['b'][0]",
    "args.a[0].all(i, i == 1) || has(args.a.b)",
    "(args.a).a == 1 || 'a' in args.b",
    "has(args.a.a) ? size(args.a.a) > 0 : args.a == [1]",
]
VALUES = st.recursive(
    st.sampled_from([1, "a", None]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(VALUES, VALUES)
def test_leaving_out_what_is_not_reached_changes_no_result(a, b):
    def result(expression):
        try:
            return expression.holds({"args": {"a": a, "b": b}}.get)
        except ExpressionError:
            return None

    for source in NARROWED:
        assert result(compile_constraint(source)) == result(Expression(source, CALL_SCOPE)), source
