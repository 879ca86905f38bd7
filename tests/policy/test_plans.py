"""A plan is checked whole before it runs, and the size of each rendered step is bounded."""

import json
from decimal import Decimal

import pytest

from onceward.policy.expressions import ExpressionError
from onceward.policy.plans import PlanError, read_plan


def step(name="b", **call):
    return {"step": name, "upstream": "api", "path": "/a", **call}


def posting(value):
    return step(method="POST", json=value)


def render(second, body):
    return read_plan([step("a"), second])[1].render({"steps": {"a": {"body": lambda: body}}}.get)


def test_a_step_reads_earlier_results():
    last = step(
        "c",
        method="post",
        path="/orders/{{ steps.a.body.id }}/pay",
        json={"n": "{{ steps['a-b'].status }}", "for": "{{ workflow.id }}", "price": Decimal("19.90")},
    )
    first, _, third = read_plan([step("a"), step("a-b"), last])
    results = {"a": {"body": {"id": "o/1"}}, "a-b": {"status": 201}}
    request = third.render({"steps": results, "workflow": {"id": "w"}}.get)
    assert (first.method, first.uses) == ("GET", frozenset())
    assert (third.uses, third.outline) == ({"a", "a-b"}, "/orders/x/pay")
    assert (request.method, request.path) == ("POST", "/orders/o%2F1/pay")
    assert json.loads(request.body) == {"n": 201, "for": "w", "price": 19.9}


def test_a_reference_is_never_filled_in(monkeypatch):
    monkeypatch.setenv("KEY", "hush")
    assert render(posting(["${KEY}", "{{ '${KEY}' }}"]), None).body == b'["${KEY}","${KEY}"]'


def nested(levels):
    return [nested(levels - 1)] if levels else []


@pytest.mark.parametrize(
    ("second", "says"),
    [
        (step(path="/{{ steps.z.body }}"), "no earlier step is named `z`"),
        (step(path="/{{ steps.b.body }}"), "no earlier step is named `b`"),
        (step(path="/{{ steps['c'].body }}"), "no earlier step is named `c`"),
        (step(path="/{{ steps[workflow.id].body }}"), "name the step to read"),
        (step(path="/{{ size(steps) }}"), "name the step to read"),
        (step(path="/{{ steps.a.bdy }}"), "did you mean `body`?"),
        (step(path="/{{ args.a }}"), "there is no `args` here"),
        (step(path="/{{ 1 + }}"), "does not compile"),
        (step(path="/{{ steps.a.body.map(s, s + s) }}"), "`map` is not allowed"),
        (step(path="/{{ " + "1 + " * 200 + "1 }}"), "within 500 characters"),
        (step(path="/a/../b"), "`..` segment"),
        (step(upstream=None), "add `upstream:`"),
        (step(jsn=1), "did you mean `json`?"),
        (step(query={"a": None}), "is null"),
        (step(headers={"Authorization": "a"}), "credential"),
        (step(headers={"Onceward-Workflow": "a"}), "may not set"),
        (step(headers={"X-HTTP-Method-Override": "DELETE"}), "may not set"),
        (posting(Decimal("0.12345678901234567890")), "cannot be sent exactly"),
        (posting("\ud800"), "not valid Unicode"),
        (posting(["{{ 1 }}"] * 301), "at most 300 expressions"),
        (posting(["{{" + " " * 400 + "1}}"] * 40), "15,000 characters of expressions"),
        (posting([1] * 10_000), "at most 10,000 keys and values"),
        (posting("x" * 300_000), "at most 262,144 characters"),
        (posting(nested(40)), "at most 32 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_step_refuses_the_plan_and_is_named(second, says):
    with pytest.raises(PlanError, match=r"^step 2 \(`b`\): ") as raised:
        read_plan([step("a"), second, step("c")])
    assert says in str(raised.value)


@pytest.mark.parametrize("name", ["", "é" * 128, "a\nb", 5, None], ids=range(5))
def test_a_step_with_a_bad_name_is_known_by_its_number(name):
    with pytest.raises(PlanError, match=r"^step 1: step: "):
        read_plan([step(name)])


@pytest.mark.parametrize(
    ("steps", "says"),
    [
        ([step(), step()], r"step 2 \(`b`\): an earlier step has the same name"),
        (["a"], "step 1: this should be a mapping"),
        *((steps, "1 to 100 steps") for steps in ({}, [], [step(str(n)) for n in range(101)])),
    ],
    ids=range(5),
)
def test_a_bad_list_is_refused(steps, says):
    with pytest.raises(PlanError, match=says):
        read_plan(steps)


@pytest.mark.parametrize(
    ("second", "body", "says"),
    [
        (posting("{{ steps.a.body }}"), "x" * 300_000, "larger than 256KiB"),
        (posting(["{{ steps.a.body }}"] * 200), "x" * 100_000, "too much data"),
        (
            step(method="POST", form={"f": "{{ steps.a.body }}"}),
            {"k" * 900: [1] * 9000},
            "larger than 256KiB",
        ),
        (step(method="POST", form={"f": "{{ steps.a.body }}"}), {"k" * 90_000: [[]] * 9000}, "name would be"),
    ],
    ids=range(4),
)
def test_a_step_cannot_render_to_much(second, body, says):
    with pytest.raises(ExpressionError, match=says):
        render(second, body)
