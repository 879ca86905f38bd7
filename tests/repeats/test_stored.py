"""What the ledger keeps in order to tell a retry from a new action, and for how long."""

from tests.process.ledgers import contents, query
from tests.repeats.agent import NO_POLICY, Agent, outcome
from tests.support.clock import sleep
from tests.support.forking import run_onceward
from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

MAIL = "POST mails", {"to": "ann", "text": "Hello"}


def test_with_a_secret_key_neither_a_callers_key_nor_a_fields_hash_is_in_the_clear(
    serve, ledger_url, upstream, case
):
    secret_key = {"ONCEWARD_SECRET_KEY": "a-secret-key-and-only-for-these-tests"}
    proxy = serve(NO_POLICY, ledger_url, environment={"UPSTREAM": upstream.url} | secret_key)
    agent = Agent(proxy, upstream, case, workflow=case, run="1")
    agent.call(*MAIL, key="rent-of-ann")

    assert agent.in_run("2").play(("POST mails", {"to": "ann", "urgent": True})) == ["reworded"]
    stored = repr(contents(ledger_url))
    assert ("rent-of-ann" in stored, "field_hashes" in stored) == (False, False)


def test_retention_takes_the_pointers_with_their_workflow(serve, ledger_url, upstream, case):
    proxy = serve(NO_POLICY, ledger_url, environment={"UPSTREAM": upstream.url})
    agent = Agent(proxy, upstream, case, workflow=case, run="1")
    agent.confirm([agent.call(*MAIL, key="k") for _ in range(2)][1], *MAIL)
    agent.play("PUT light", "DELETE light")
    assert len(query(ledger_url, "SELECT id FROM onceward_pointers")) > 5

    def are_pruned():
        sleep(0.01)
        run_onceward("ledger", "prune", "--keys", "1ms", "--ledger", ledger_url)
        return not query(ledger_url, "SELECT id FROM onceward_workflows")

    eventually(are_pruned)

    assert query(ledger_url, "SELECT id FROM onceward_pointers") == []
    assert agent.call(*MAIL, key="k").json() == {"n": 3}


def test_a_long_workflow_has_only_small_pointers(serve, ledger_url, upstream, case):
    proxy = serve(NO_POLICY, ledger_url, environment={"UPSTREAM": upstream.url})
    for number in range(60):
        Agent(proxy, upstream, case, workflow=case, run=str(number)).play(
            ("POST mails", {"to": "ann", "text": "first"}), ("POST mails", {"to": "ann", "n": number})
        )

    for table in ("pointers", "workflows", "operations"):
        assert (
            query(ledger_url, f"SELECT max(length(CAST(record AS text))) FROM onceward_{table}")[0][0] < 2500
        )


def test_a_call_whose_body_has_expired_is_still_told_from_another_and_can_be_confirmed(
    serve, ledger_url, upstream, case
):
    proxy = serve(NO_POLICY, ledger_url, environment={"UPSTREAM": upstream.url})
    agent = Agent(proxy, upstream, case, workflow=case, run="1")
    agent.call(*MAIL, headers={"X-Region": "a"})
    sleep(0.01)
    run_onceward("ledger", "prune", "--bodies", "1ms", "--ledger", ledger_url)

    same, other = (agent.call(*MAIL, headers={"X-Region": value}) for value in "ab")

    assert (outcome(same), outcome(other)) == ("result_unavailable", "other_header")
    assert "may differ from it in a header, but its request has expired." in other.json()["detail"]
    assert outcome(agent.confirm(same, *MAIL, headers={"X-Region": "a"})) == "sent"


def test_repeats_that_came_to_repeat_each_other_are_still_answered(serve, ledger_url, upstream, case):
    policy = NO_POLICY.replace("mount: /", "mount: /, defaults: {key: {scope: global}}")
    proxy = serve(policy, ledger_url, environment={"UPSTREAM": upstream.url})
    first, second = (Agent(proxy, upstream, case, workflow=name, run="1") for name in "ab")
    first.script("mails", answer(), drop(), answer(402))
    first.call(*MAIL)
    # Retention keeps this repeat, since its outcome is unknown, and frees the first call's id.
    repeat = second.confirm(second.call(*MAIL), *MAIL, wait=0)
    sleep(0.01)
    run_onceward("ledger", "prune", "--keys", "1ms", "--ledger", ledger_url)
    proxy.decide(repeat, "resolve", outcome="succeeded")
    second.call(*MAIL)
    declined = first.confirm(first.call(*MAIL), *MAIL)
    proxy.decide(repeat, "resolve", outcome="undone")

    assert proxy.operation(repeat)["repeats"] == operation_id(declined)
    assert first.call(*MAIL).status_code == 402
