"""Two calls that differ only in a header."""

import pytest

from tests.repeats.agent import outcome
from tests.support.proxy import refusal
from tests.support.upstream import answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          tuned: {match: "POST /*/tuned", key: {headers: [X-Region], ignore_headers: [X-Mood, X-Project]}}
          once: {match: "POST /*/once", key: {scope: global}}
          model: {match: "POST /*/model", kind: record}
          probed:
            match: POST /{case}/probed
            probe: {path: "/{{ path.case }}/found", found: reply.body.data}
"""
PER_TRY = """Accept Accept-Language User-Agent Prefer X-Request-Id X-Correlation-ID Date X-Amz-Date Baggage
    X-B3-TraceId X-Amzn-Trace-Id X-Forwarded-For Via X-Stainless-Retry-Count X-Stripe-Client-Telemetry
    X-Stripe-Client-User-Agent Amz-Sdk-Invocation-Id X-Envoy-Attempt-Count Sentry-Trace If-Match"""
NAMING = """X-Amz-Target x-amz-copy-source SOAPAction Destination Content-Range Dropbox-API-Arg xero-tenant-id
    Stripe-Account OpenAI-Organization X-Goog-User-Project X-Scope-OrgID X-Organisation-Id"""


def both_values(agent, line, name, **options):
    return [agent.call(line, headers={name: value}, **options) for value in ("a", "b")]


@pytest.mark.parametrize("name", PER_TRY.split())
def test_a_header_that_may_change_on_any_try_means_nothing(agent, name):
    assert list(map(outcome, both_values(agent, "POST x", name))) == ["sent", "replayed"]


@pytest.mark.parametrize("step", [None, "pay"])
@pytest.mark.parametrize("name", NAMING.split())
def test_a_header_that_says_what_or_for_whom_makes_another_call(agent, name, step):
    agent = agent.in_run(None)
    answers = [*both_values(agent, "POST x", name, step=step), agent.call("POST x", step=step)]

    assert list(map(outcome, answers)) == ["sent"] * 3
    assert [each.json() for each in both_values(agent, "POST x", name, step=step)] == [{"n": 1}, {"n": 2}]


@pytest.mark.real_process
@pytest.mark.parametrize("step", [None, "pay"])
def test_any_other_header_holds_the_call_and_quotes_no_response(agent, step):
    agent.script("x", answer(201, {"receipt": "private"}))

    _, held = both_values(agent, "POST x", "X-Region", step=step)

    assert (refusal(held), held.json()["changed"]) == ((409, "already_done", "done"), ["x-region"])
    assert all(words in held.json()["message"] for words in ("x-region", "key.headers", "key.ignore_headers"))
    assert "private" not in held.text
    assert ("again" in held.json()) == (step is None)
    assert len(agent.arrivals("x")) == 1


def test_each_value_of_such_a_header_is_confirmed_apart(agent):
    agent.call("POST x", headers={"X-Region": "a"})
    held = {value: agent.call("POST x", headers={"X-Region": value}) for value in "bc"}

    for value, offer in held.items():
        agent.confirm(offer, "POST x", headers={"X-Region": value})

    assert [each.headers["X-Region"] for each in agent.arrivals("x")] == ["a", "b", "c"]


def test_two_kinds_of_patch_are_not_one_call(agent):
    kinds = ("application/merge-patch+json", "application/json-patch+json")

    assert [outcome(agent.call("PATCH x", [], headers={"Content-Type": each})) for each in kinds] == [
        *("sent", "other_header")
    ]


@pytest.mark.parametrize("step", [None, "save"])
@pytest.mark.parametrize("name", ["If-Match", "X-Region"])
def test_after_a_failure_another_value_is_a_corrected_call(agent, name, step):
    agent.script("x", answer(412), answer(200))
    calls = [agent.call("PUT x", headers={name: value}, step=step) for value in "aabb"]

    assert [(outcome(each), each.status_code) for each in calls] == [
        *[("sent", 412), ("replayed", 412), ("sent", 200), ("replayed", 200)]
    ]


@pytest.mark.parametrize(
    ("name", "second"), [("X-Region", "sent"), ("X-Mood", "replayed"), ("X-Project", "replayed")]
)
def test_the_two_settings_say_what_a_header_means(agent, name, second):
    assert outcome(both_values(agent, "POST tuned", name)[1]) == second


def test_a_call_with_no_effect_is_sent_where_a_write_would_be_held(agent):
    assert list(map(outcome, both_values(agent, "POST model", "X-Beta"))) == ["sent", "sent"]


def test_a_probe_inherits_the_account_and_not_the_action(agent):
    agent.script("probed", drop())
    agent.script("found", answer(body={"data": [{"id": 1}]}))

    agent.call("POST probed", headers={"Xero-Tenant-Id": "t1", "X-Amz-Target": "Send"})

    (probe,) = agent.arrivals("found")
    assert (probe.headers["Xero-Tenant-Id"], probe.headers["X-Amz-Target"]) == ("t1", None)


def test_the_setting_that_a_refusal_names_cures_it(serve, ledger_url, upstream, case):
    proxy = serve(POLICY, ledger_url, environment={"UPSTREAM": upstream.url})
    proxy.post(f"/{case}/x", workflow=case, headers={"X-Mood": "a"})

    proxy.restart(POLICY.replace("/*/tuned", "/*/x"))

    assert outcome(proxy.post(f"/{case}/x", workflow=case, headers={"X-Mood": "b"})) == "replayed"


@pytest.mark.parametrize("name", ["X-Due-Date", "x-amz-object-lock-retain-until-date", "X-Pull-Request-Id"])
def test_a_date_or_an_id_that_says_something_about_the_action_is_compared(agent, name):
    assert list(map(outcome, both_values(agent, "POST x", name))) == ["sent", "other_header"]


def test_the_first_value_is_still_replayed_after_a_second_was_confirmed(agent):
    agent = agent.in_run(None)
    _, held = both_values(agent, "POST x", "X-Region")
    agent.confirm(held, "POST x", headers={"X-Region": "b"})

    assert [each.json() for each in both_values(agent, "POST x", "X-Region")] == [{"n": 1}, {"n": 2}]


def test_a_twin_with_another_header_is_shown_no_response(agent):
    agent.script("x", answer(201, {"receipt": "private"}))
    agent.call("POST x", {"amount": 5}, headers={"X-User": "ann"})

    held = agent.call("POST x", {"amount": 5, "note": "mine"}, headers={"X-User": "bob"})

    assert (outcome(held), "private" in held.text) == ("same_amount", False)


def test_the_steps_of_plans_count_the_same_headers(agent, proxy, case):
    agent.call("POST once", {}, headers={"X-Tenant-Id": "t1"})

    for tenant in ("t1", "t2"):
        step = {"step": "a", "upstream": "api", "method": "POST", "path": f"/{case}/once", "json": {}}
        plan = f"/_onceward/v1/workflows/{case}-{tenant}"
        proxy.request("PUT", plan, json={"steps": [step | {"headers": {"X-Tenant-Id": tenant}}]})
        proxy.post(f"{plan}/run").raise_for_status()

    assert [each.headers["X-Tenant-Id"] for each in agent.arrivals("once")] == ["t1", "t2"]
