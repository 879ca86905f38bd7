"""Webhooks are signed, are sent again until they are taken, and hold up nothing."""

from base64 import b64encode

import pytest
from standardwebhooks import Webhook

from tests.support.upstream import Hold, Upstream, answer, drop
from tests.support.waiting import eventually
from tests.workflows.shop import outcome, policy

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

SECRET = "whsec_" + b64encode(bytes(range(32))).decode()
POLICY = policy(
    """
    large: {match: "POST /large/{flow}/{item}", approval: {when: "true"}}
    """,
    f"""
    notify:
      - {{url: "${{RECEIVER}}/all", secret: "{SECRET}"}}
      - {{url: "${{RECEIVER}}/failures?token=t", secret: "{SECRET}", events: [workflow.failed]}}
      - {{url: "${{BLACK_HOLE}}", secret: "{SECRET}"}}
    """,
).replace(
    "upstreams:\n", 'upstreams:\n  frail: {url: "${UPSTREAM}", breaker: {failures: 1, cooldown: 1h}}\n', 1
)


@pytest.fixture(scope="module")
def receiver(module_ledger_url):
    """A new one for each ledger."""
    with Upstream() as server:
        yield server


@pytest.fixture(scope="module")
def environment(environment, receiver):
    """Every test here runs beside a receiver that never answers."""
    with Upstream() as silent:
        silent.script("/", Hold(drop()))
        yield environment | {"RECEIVER": receiver.url, "BLACK_HOLE": silent.url}


def received(receiver, about, path="/all"):
    """Verified, and once for each id."""
    arrivals = {each.headers["webhook-id"]: each for each in receiver.arrivals(path)}.values()
    events = [Webhook(SECRET).verify(each.body, dict(each.headers)) for each in arrivals]
    return [event for event in events if about in str(event["data"])]


def kinds(receiver, about, count, path="/all"):
    eventually(lambda: len(received(receiver, about, path)) >= count)
    return sorted(event["type"] for event in received(receiver, about, path))


@pytest.mark.real_process
def test_each_end_of_a_workflow_is_announced_to_those_who_asked(flow, receiver):
    committed, compensated, failed = (flow.other(name) for name in ("committed", "compensated", "failed"))
    committed.do("hold a", "mail a")
    compensated.do("book a")
    failed.script("blind a", drop())
    failed.write("blind a")

    committed.ask("commit")
    compensated.ask("abort")
    failed.ask("abort")

    assert kinds(receiver, committed.name, 2) == ["operation.settled", "workflow.committed"]
    assert kinds(receiver, compensated.name, 1) == ["workflow.compensated"]
    assert kinds(receiver, failed.name, 2) == ["operation.needs_review", "workflow.failed"]
    assert kinds(receiver, flow.case, 1, "/failures") == ["workflow.failed"]


def test_an_approval_and_an_open_circuit_are_announced(flow, proxy, shop, receiver):
    shop.script("/down", answer(503))

    proxy.decide(flow.write("large a"), "deny")
    proxy.post("/frail/down", workflow="tripping")

    assert kinds(receiver, flow.case, 2) == ["approval.decided", "approval.requested"]
    eventually(lambda: "circuit.opened" in kinds(receiver, "frail", 1))


def test_a_webhook_that_is_not_taken_goes_again_under_its_id(flow, receiver):
    receiver.script("/failures", answer(500), answer(400), answer())
    flow.do("final a")

    flow.ask("abort")

    def attempts():
        return [each for each in receiver.arrivals("/failures") if flow.case.encode() in each.body]

    eventually(lambda: len(attempts()) == 3)
    assert len({(each.headers["webhook-id"], each.body) for each in attempts()}) == 1


def test_a_receiver_that_never_answers_delays_no_write_and_no_other_receiver(flow, proxy, receiver):
    flow.do(*(f"mail {number}" for number in range(300)))
    assert outcome(flow.ask("abort")) == (200, "compensated")

    later = flow.other("later")
    later.do("hold a", "mail a")
    assert outcome(later.ask("commit")) == (200, "committed")

    assert kinds(receiver, later.name, 2) == ["operation.settled", "workflow.committed"]
    assert flow.effects() == ["hold a", "capture a", "mail a"]
    hanging = proxy.operations(state="in_flight")
    assert any(op["step"] == "operation.settled" for op in hanging)
