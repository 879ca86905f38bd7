"""The caller's own idempotency key."""

from uuid import UUID, uuid4

import pytest

from tests.repeats.agent import outcome
from tests.support.clock import thread_pool
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          keyed: {match: "POST /*/keyed", provider_key: {header: Idempotency-Key, ttl: 23h}}
          elsewhere: {match: "POST /*/elsewhere", provider_key: {header: X-Once, ttl: 23h}}
          stamped:
            match: POST /{case}/stamped
            provider_key: {header: Idempotency-Key, ttl: 23h}
            stamp: op
            probe: {path: "/{{ path.case }}/found", found: "[]", absent: "true", settle: 1s}
          eager: {match: "POST /*/eager", key: {consecutive: true}}
          chosen: {match: "POST /*/chosen", key: {idempotency_key: step}}
          invented: {match: "POST /*/invented", key: {idempotency_key: invented}}
"""
RANDOM = [
    "0b9f6c1e-7a55-4c52-9d0e-5f3a1c2b4d6e",
    "stripe-node-retry-3f2c8d7a-1b4e-4f6a-8c9d-0e1f2a3b4c5d",
    "01ARZ3NDEKTSV4RRFFQ69G5FAV",
    "9c1185a5c5e9fc54612808977ee8f548",
]


def keys_at(agent, path, name="Idempotency-Key"):
    return [each.headers[name] for each in agent.arrivals(path)]


@pytest.mark.parametrize("first_key", [RANDOM[0], None], ids=["the caller's", "derived"])
def test_every_resend_keeps_the_first_attempts_key(agent, first_key):
    agent.script("keyed", drop(), answer(201))

    agent.call("POST keyed", key=first_key, wait=0)

    assert agent.in_run("2").call("POST keyed", key=RANDOM[1]).status_code == 201
    first, second = keys_at(agent, "keyed")
    assert first == second == (first_key or first) != RANDOM[1]


@pytest.mark.parametrize("first_key", [RANDOM[0], None], ids=["the caller's", "derived"])
def test_after_a_refusal_the_retrys_own_key_is_sent(agent, first_key):
    """If its answer is lost, the caller's next try may go around the proxy, with that key."""
    agent.script("keyed", answer(429), answer(201))

    agent.call("POST keyed", key=first_key)
    agent.call("POST keyed", key=RANDOM[1])

    assert keys_at(agent, "keyed")[1] == RANDOM[1]


def test_the_key_of_an_undone_call_is_refused_with_other_arguments(agent, proxy):
    paid = agent.call("POST pay", [1], key="rent")
    proxy.decide(paid, "resolve", outcome="undone").raise_for_status()

    other = agent.in_workflow("other").call("POST pay", [2], key="rent")

    assert (outcome(other), len(agent.arrivals("pay"))) == ("arguments_changed", 1)
    assert "was then undone" in other.json()["message"]


def test_a_call_that_was_ruled_out_does_not_keep_a_key_that_another_has_used(agent, proxy):
    """The provider would answer with the other call's result, and do nothing."""
    agent.script("keyed", drop())
    lost = agent.call("POST keyed", [1], key=RANDOM[0], wait=0)
    proxy.decide(lost, "resolve", outcome="not_executed").raise_for_status()
    agent.script("keyed", answer(201))

    agent.call("POST keyed", [2], key=RANDOM[0])
    agent.call("POST keyed", [1], key=RANDOM[1])

    assert keys_at(agent, "keyed")[-2:] == RANDOM[:2]


def test_a_confirmation_keeps_a_key_that_the_provider_has_not_seen(agent):
    agent = agent.in_run(None)
    replay = [agent.call("POST keyed", key=key) for key in RANDOM[:2]][1]

    agent.confirm(replay, "POST keyed", key=RANDOM[1])

    assert keys_at(agent, "keyed") == RANDOM[:2]
    assert agent.call("POST keyed", key=RANDOM[1]).json() == {"n": 2}


def test_a_key_is_derived_only_for_a_place_that_the_caller_left_empty(agent):
    agent.call("POST elsewhere", [1], key="mine")
    agent.call("POST elsewhere", [2], headers={"X-Once": "mine too"})

    assert keys_at(agent, "elsewhere") == ["mine", None]
    derived, own = keys_at(agent, "elsewhere", "X-Once")
    assert (UUID(derived).version, own) == (4, "mine too")


@pytest.mark.real_process
@pytest.mark.parametrize("workflows", [("a", "b"), ("a", None), (None, "a")])
def test_a_known_key_names_its_operation_in_any_workflow(agent, workflows):
    first, second = map(agent.in_workflow, workflows)
    first.call("POST x", [1], key='"k"')

    got = [second.call("POST x", [1], key="k"), second.call("POST x", [2], key="k")]

    assert list(map(outcome, got)) == ["replayed", "arguments_changed"]
    assert outcome(second.call("POST y", [1], key="k")) == "sent"
    assert len(agent.arrivals("x")) == 1


def test_racing_workflows_with_one_key_have_one_effect(agent):
    with thread_pool(10) as pool:
        answers = list(pool.map(lambda n: agent.in_workflow(f"w{n}").call("POST x", key="k"), range(10)))

    assert ([each.json() for each in answers], len(agent.arrivals("x"))) == ([{"n": 1}] * 10, 1)


def test_a_key_whose_call_failed_is_free(agent):
    agent.script("x", answer(400), answer(201))

    assert [agent.call("POST x", [n], key="k").status_code for n in (1, 2)] == [400, 201]


def test_an_sdks_retry_is_replayed_although_it_was_overtaken(agent):
    agent.call("POST x", key=RANDOM[0])
    agent.call("POST y")

    assert outcome(agent.call("POST x", key=RANDOM[0])) == "replayed"


@pytest.mark.parametrize("key", RANDOM)
def test_a_new_random_key_is_a_retry_unless_this_run_has_had_the_answer(agent, key):
    agent.call("POST x", key=str(uuid4()))

    held = agent.call("POST x", key=key)

    assert outcome(held) == "new_key"
    assert "key.idempotency_key: step" in held.json()["message"]
    assert outcome(agent.in_run(None).call("POST x", key=str(uuid4()))) == "replayed"
    # The restarted SDK tries twice under its new key, as after a timeout.
    assert [outcome(agent.in_run("2").call("POST x", key=key)) for _ in range(2)] == ["replayed"] * 2
    assert len(agent.arrivals("x")) == 1


@pytest.mark.parametrize("run", ["1", "2", None])
def test_new_chosen_keys_are_held_and_each_is_confirmed_apart(agent, run):
    agent.call("POST keyed", key="jan")
    agent = agent.in_run(run)
    held = {key: agent.call("POST keyed", key=key) for key in ("feb", "mar")}

    assert [outcome(each) for each in held.values()] == ["new_key"] * 2
    assert [outcome(agent.confirm(each, "POST keyed", key=key)) for key, each in held.items()] == ["sent"] * 2
    assert keys_at(agent, "keyed") == ["jan", "feb", "mar"]
    assert [agent.call("POST keyed", key=key).json()["n"] for key in ("mar", "jan", "feb")] == [3, 1, 2]


def test_a_chosen_key_does_not_get_the_answer_of_a_call_in_flight(agent, case):
    agent.script("x", hold := Hold())
    with thread_pool(2) as pool:
        pool.submit(agent.call, "POST x", key="jan")
        agent.upstream.wait_for(f"/{case}/x")
        second = pool.submit(agent.call, "POST x", key="feb")
        assert outcome(agent.call("POST x", key="feb", wait=0)) == "in_progress"
        hold.release()

    assert outcome(second.result()) == "new_key"


def test_a_named_call_with_a_new_key_is_a_retry(agent):
    assert [outcome(agent.call("POST x", key=key, step="pay")) for key in ("jan", "feb")] == [
        "sent",
        "replayed",
    ]


@pytest.mark.parametrize("path", ["keyed", "x"])
def test_a_confirmation_does_not_reach_the_provider_under_the_key_that_it_has_used(agent, path):
    line = f"POST {path}"
    agent.call(line, key="k")
    replay = agent.call(line, key="k")

    assert [outcome(agent.confirm(replay, line, key="k")) for _ in range(2)] == ["sent", "replayed"]
    first, second = keys_at(agent, path)
    assert (first, UUID(second).version) == ("k", 4)


def test_a_confirmation_may_bring_a_key_of_its_own_and_has_one_effect_under_any(agent):
    replay = [agent.call("POST keyed", key="jan") for _ in range(2)][1]

    got = [outcome(agent.confirm(replay, "POST keyed", key=key)) for key in ("feb", "feb-again", None)]

    assert (got, keys_at(agent, "keyed")) == (["sent", "bad_request", "replayed"], ["jan", "feb"])


def test_a_probe_cannot_rule_out_a_call_that_went_without_its_stamp(agent):
    agent.script("stamped", answer(500))

    got = agent.call("POST stamped", {}, key="rent-jan", wait=20)

    assert (outcome(got), agent.bodies("stamped")[0]) == ("outcome_unknown", {})
    assert len(agent.arrivals("found")) > 3
    assert "not_executed" not in [event["state"] for event in agent.proxy.operation(got)["events"]]


def test_a_stamp_is_dropped_only_if_the_first_attempt_is_refused_for_its_key(agent):
    in_use = answer(400, {"error": "idempotency_error"})
    agent.script("stamped", drop(), in_use, answer(201), in_use, answer(201))

    assert [agent.call("POST stamped", {"n": n}, key=RANDOM[n]).status_code for n in (0, 1)] == [201, 201]
    assert ["op" in body for body in agent.bodies("stamped")] == [True, True, True, True, False]


def test_keys_can_stand_for_the_step(agent):
    calls = [("jan", 1), ("feb", 1), ("jan", 1), ("jan", 2), (RANDOM[0], 1)]

    got = [outcome(agent.call("POST chosen", [n], key=key)) for key, n in calls]

    assert got == ["sent", "sent", "replayed", "arguments_changed", "sent"]
    assert [op["step"] for op in agent.proxy.operations(workflow=agent.workflow)] == ["jan", "feb", RANDOM[0]]
    assert refusal(agent.call("POST chosen", key="x" * 256))[:2] == (400, "bad_request")


def test_an_invented_key_cannot_name_a_call_by_itself(agent):
    alone = agent.in_workflow(None)

    assert refusal(alone.call("POST invented", key=RANDOM[0])) == (400, "identity_missing", "none")
    assert outcome(alone.call("POST invented", key="order-7")) == "sent"
    assert [outcome(each.call("POST invented", key=RANDOM[0])) for each in (agent, alone)] == [
        "sent",
        "replayed",
    ]


@pytest.mark.parametrize(
    "keys",
    [
        (f"{RANDOM[0]}-jan", f"{RANDOM[0]}-feb"),
        (f"jan-{RANDOM[0]}", f"feb-{RANDOM[0]}"),
        ("inv-2026010100000001", "inv-2026010100000002"),
    ],
)
def test_keys_that_are_made_from_an_id_are_chosen(agent, keys):
    assert [outcome(agent.in_run(None).call("POST x", key=key)) for key in keys] == ["sent", "new_key"]


@pytest.mark.parametrize("name", ["X-Idempotency-Key", "PayPal-Request-Id"])
def test_another_providers_key_header_counts_only_if_it_looks_chosen(agent, name):
    def outcomes(path, keys):
        return [outcome(agent.call(f"POST {path}", headers={name: key})) for key in keys]

    assert outcomes("x", RANDOM[:2]) == ["sent", "replayed"]
    assert outcomes("y", ["jan", "feb"]) == ["sent", "other_header"]


def test_a_new_key_in_the_providers_own_header_is_no_other_header(agent):
    got = [agent.in_run(None).call("POST elsewhere", headers={"X-Once": key}) for key in RANDOM[:2]]

    assert list(map(outcome, got)) == ["sent", "replayed"]


@pytest.mark.parametrize("status", [429, 402])
def test_a_chosen_key_does_not_take_over_the_operation_of_another_that_had_no_effect(agent, status):
    agent.script("keyed", answer(status), answer(201))

    got = [agent.call("POST keyed", key=key) for key in ("jan", "feb", "jan")]

    assert (list(map(outcome, got)), keys_at(agent, "keyed")) == (["sent", "sent", "new_key"], ["jan", "feb"])


def test_a_known_key_is_replayed_where_the_route_would_send_an_identical_call_anew(agent):
    calls = [("POST eager", "k"), ("POST y", None), ("POST eager", "k")]

    assert [outcome(agent.call(line, key=key)) for line, key in calls] == ["sent", "sent", "replayed"]


@pytest.mark.parametrize("mistake", [{"Onceward-Deadline": "soon"}, {"Onceward-Again": "guess"}])
def test_a_refusal_in_another_workflow_does_not_deny_the_keys_effect(agent, mistake):
    agent.call("POST x", key="k")

    assert refusal(agent.in_workflow("other").call("POST x", key="k", headers=mistake)) == (
        400,
        "bad_request",
        "done",
    )


def test_a_key_gives_one_end_users_answer_to_no_other(agent):
    agent.script("x", answer(201, {"receipt": "private"}))
    agent.call("POST x", [1], key="k", headers={"Onceward-Subject": "ann"})

    got = [
        agent.in_workflow("bob").call("POST x", [n], key="k", headers={"Onceward-Subject": "bob"})
        for n in (1, 2)
    ]

    assert [(outcome(each), "private" in each.text) for each in got] == [("credential_changed", False)] * 2


@pytest.mark.parametrize("run", ["1", None])
def test_one_key_can_be_confirmed_for_a_third_effect(agent, run):
    agent, call = agent.in_run(run), ("POST keyed", {"amount": 5})
    agent.call(*call, key="order-1")
    agent.confirm(agent.call(*call, key="order-1"), *call, key="order-1")

    third = agent.confirm(agent.call(*call, key="order-1"), *call, key="order-1")
    if run is None:  # The key names the first call, whose token leads to the second.
        third = agent.confirm(third, *call, key="order-1")

    assert (outcome(third), third.json()) == ("sent", {"n": 3})
    assert len(set(keys_at(agent, "keyed"))) == 3


def test_a_token_that_had_no_effect_under_one_chosen_key_is_good_under_the_next(agent):
    call, order = ("POST keyed", {"amount": 5}), uuid4()
    agent.script("keyed", answer(), answer(402), answer())
    agent.call(*call, key=f"jan-{order}")

    offers = {month: agent.call(*call, key=f"{month}-{order}") for month in ("feb", "mar")}
    statuses = [
        agent.confirm(offers[month], *call, key=f"{month}-{order}").status_code
        for month in ("feb", "mar", "mar", "feb")
    ]

    assert statuses == [402, 200, 200, 400]
    assert keys_at(agent, "keyed") == [f"{month}-{order}" for month in ("jan", "feb", "mar")]


def test_a_key_quotes_no_response_to_another_workflow_with_another_header(agent):
    agent.call("POST keyed", {"amount": 5}, key="k1", headers={"X-User": "ann"})

    same, other = (
        agent.in_workflow(user).call("POST keyed", {"amount": 6}, key="k1", headers={"X-User": user}).json()
        for user in ("ann", "bob")
    )

    assert (same["changed"], same["response"]["body"]) == (["amount"], {"n": 1})
    assert (other["code"], other["changed"], other.get("response")) == ("arguments_changed", ["body"], None)


def test_a_restart_gets_every_repeat_of_one_key_in_order_and_then_goes_on(agent):
    def repeat(agent, times):
        call = "POST keyed", {"amount": 5}
        agent.call(*call, key="k")
        return [agent.confirm(agent.call(*call, key="k"), *call, key="k").json()["n"] for _ in range(times)]

    assert repeat(agent, 2) == [2, 3]
    assert repeat(agent.in_run("2"), 3) == [2, 3, 4]


def test_a_declined_repeat_under_one_key_can_be_confirmed_again(agent):
    call = "POST keyed", {"amount": 5}
    agent.script("keyed", answer(), answer(402), answer(201))
    agent.call(*call, key="k")
    offer = agent.call(*call, key="k")
    agent.confirm(offer, *call, key="k")

    again = agent.confirm(agent.confirm(offer, *call, key="k"), *call, key="k")

    assert (outcome(again), again.status_code, len(set(keys_at(agent, "keyed")))) == ("sent", 201, 3)
