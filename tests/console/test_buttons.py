"""What each button says, beside what then arrives at the upstream."""

import re
from datetime import UTC, datetime

import pytest

from tests.console.support import ConsoleUser, text_of
from tests.support.clock import sleep, time
from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop
from tests.support.virtual.proxy import proxy_for
from tests.support.waiting import eventually

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    notify:
      - {url: "${SHOP_URL}/hook", format: slack, events: [workflow.failed]}
    upstreams:
      shop:
        url: ${SHOP_URL}
        mount: /
        routes:
          charge:
            match: POST /{case}/charge
            approval: {when: args.amount > 500}
            undo: {method: POST, path: "/{{ path.case }}/refund"}
          transfer:
            match: POST /{case}/transfer
            approval: {}
          reserve:
            match: POST /{case}/reserve
            confirm: {method: POST, path: "/{{ path.case }}/capture"}
            undo: {method: POST, path: "/{{ path.case }}/refund"}
          mail:
            match: POST /{case}/mail
            deliver: async
            give_up_after: 1s
          watched:
            match: POST /{case}/watched
            observe: true
          probed:
            match: POST /{case}/probed
            probe: {path: /x, found: "[]", absent: "false"}
          receipt:
            match: POST /{case}/receipt
            deliver: on_commit
            approval: {}
"""
LONG_ENOUGH_TO_SEND_S = 1.5


class Order:
    """One workflow, as its agent and an operator see it."""

    def __init__(self, proxy, upstream, name):
        self.proxy, self.upstream, self.name, self.user = (
            proxy,
            upstream,
            name,
            ConsoleUser(proxy, proxy.token),
        )

    def call(self, route, amount=5, **options):
        path = f"/{self.name}/{route}"
        return self.proxy.post(
            path, workflow=self.name, step=route, json={"amount": amount}, wait=0, **options
        )

    def script(self, route, *actions):
        self.upstream.script(f"/{self.name}/{route}", *actions)

    def sent(self, route):
        sleep(LONG_ENOUGH_TO_SEND_S)
        return len(self.upstream.arrivals(f"/{self.name}/{route}"))

    def act(self, action):
        self.proxy.admin("POST", f"/v1/workflows/{self.name}/{action}", json={}).raise_for_status()

    def end(self, action):
        self.proxy.post(f"/_onceward/v1/workflows/{self.name}/{action}", wait=0)

    def becomes(self, state):
        eventually(lambda: self.proxy.admin("GET", f"/v1/workflows/{self.name}").json()["state"] == state)

    def latest(self):
        return self.proxy.operations(workflow=self.name)[-1]["id"]

    def page(self, op):
        """The names of the operation's buttons, and the text of its page."""
        page = self.user.get(f"operations/{operation_id(op)}")
        return re.findall(r'name="action" value="(\w+)"', page.text), text_of(page)

    def press(self, op, action):
        page = f"operations/{operation_id(op)}"
        assert self.user.post(page, self.user.form(page, action)).status_code == 303


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, module_ledger_url, upstream):
    folder = tmp_path_factory.mktemp("buttons")
    with proxy_for(folder, POLICY, module_ledger_url, environment={"SHOP_URL": upstream.url}) as proxy:
        yield proxy


@pytest.fixture
def order(proxy, upstream, case):
    return Order(proxy, upstream, case)


def test_approve_sends_at_once_only_where_it_says_so(order):
    op = order.call("charge", 900)
    _, running = order.page(op)
    order.act("pause")
    _, paused = order.page(op)

    order.press(op, "approve")

    assert "Onceward sends it now" in running
    assert "It is not sent until its workflow is resumed." in paused
    assert "It is queued, and it is not sent until its workflow is resumed." in order.page(op)[1]
    assert order.sent("charge") == 0
    order.act("resume")
    assert order.sent("charge") == 1


def test_a_success_on_an_observed_route_promises_no_replay(order):
    order.script("watched", answer(500), answer())
    order.call("watched")
    op = eventually(lambda: order.proxy.operations(workflow=order.name, state="unknown"))[0]["id"]
    _, text = order.page(op)

    order.press(op, "succeeded")
    order.call("watched")

    assert ("so a retry is still sent" in text, order.sent("watched")) == (True, 2)


def test_all_that_match_leaves_out_what_is_still_being_probed(order):
    order.script("probed", drop())
    order.proxy.operation_when(order.call("probed"), state="unknown")
    form = {"label": "It did not happen", "scope": "all", "filters": f"workflow={order.name}"}

    review = order.user.post("bulk/review", form | {"csrf": order.user.csrf})

    assert re.search("0 operations .* has not given up", text_of(review))


def test_a_call_that_was_never_sent_is_not_said_to_have_happened(order):
    op = order.call("charge", 900)
    order.press(op, "deny")
    order.press(op, "not_executed")

    assert "I did it by hand" in order.page(op)[1]
    order.call("charge", 900)
    assert order.page(op)[0] == ["approve", "deny"]


def test_an_approved_call_with_its_callers_credentials_waits_for_that_caller(order):
    key = {"Authorization": "Bearer the-callers-own-key"}
    op = order.call("transfer", headers=key)
    assert "It is not sent until its caller makes the call again." in order.page(op)[1]

    order.press(op, "approve")

    assert order.sent("transfer") == 0
    order.call("transfer", headers=key)
    assert order.sent("transfer") == 1


def test_an_approved_call_that_is_sent_on_commit_waits_for_the_commit(order):
    op = order.call("receipt")
    assert "It is not sent until its workflow commits." in order.page(op)[1]

    order.press(op, "approve")

    assert order.sent("receipt") == 0
    order.end("commit")
    assert order.sent("receipt") == 1


def test_a_denial_is_withdrawn_only_by_a_button_that_says_so(order):
    op = order.call("charge", 900)
    order.press(op, "deny")
    _, text = order.page(op)

    order.press(op, "not_executed")

    assert "It did not happen" not in text
    assert (
        "Withdraws the cancellation. It is not sent until its caller makes the call again and it is" in text
    )
    assert order.call("charge", 900).json()["code"] == "approval_required"
    assert order.sent("charge") == 0


@pytest.mark.parametrize("ending", ["abort", "commit"])
def test_a_failed_call_is_not_offered_for_a_retry_once_its_workflow_has_ended(order, ending):
    order.script("charge", answer(402))
    op = order.call("charge")
    before, _ = order.page(op)

    order.end(ending)

    assert (before, order.page(op)[0]) == (["succeeded", "not_executed"], ["succeeded"])


def test_an_unknown_call_that_did_not_happen_waits_for_its_caller(order):
    order.script("charge", drop(), answer())
    op = order.call("charge")
    _, text = order.page(op)

    order.press(op, "not_executed")

    assert "Look for it at its upstream" in text
    assert "It is not sent again until its caller makes the call again." in text
    assert order.sent("charge") == 1
    assert order.call("charge").status_code == 200


def test_an_unknown_call_of_an_aborted_workflow_is_not_promised_a_resend(order):
    order.script("charge", drop(), answer())
    op = order.call("charge")
    order.end("abort")
    order.becomes("failed")
    _, text = order.page(op)

    order.press(op, "not_executed")

    assert "It is not sent again, because its workflow was aborted." in text
    assert "twice" not in text
    assert order.call("charge").json()["code"] == "workflow_closed"
    assert order.sent("charge") == 1


def test_a_success_in_a_failed_abort_is_undone_only_when_the_workflow_is_retried(order):
    order.script("charge", drop())
    op = order.call("charge")
    order.end("abort")
    order.becomes("failed")
    assert "Its workflow stays failed until you retry it." in order.page(op)[1]

    order.press(op, "succeeded")

    assert order.sent("refund") == 0
    order.act("retry")
    assert order.sent("refund") == 1


def test_a_refused_undo_is_not_offered_a_resend(order):
    order.script("refund", answer(400), answer())
    order.call("charge")
    order.end("abort")
    order.becomes("failed")

    actions, text = order.page(order.latest())

    assert actions == ["succeeded"]
    assert "retry its workflow" in text
    order.act("retry")
    assert order.sent("refund") == 2


@pytest.mark.parametrize(("ending", "route"), [("abort", "refund"), ("commit", "capture")])
def test_an_unknown_undo_or_confirm_that_did_not_happen_is_sent_again(order, ending, route):
    order.script(route, drop(), answer())
    order.call("reserve")
    order.end(ending)
    order.becomes("failed")
    actions, text = order.page(order.latest())

    order.press(order.latest(), "not_executed")

    assert actions == ["succeeded", "not_executed"]
    assert "Onceward sends it again now." in text
    assert order.sent(route) == 2


def test_a_reversal_by_hand_warns_of_an_undo_that_may_have_worked(order):
    order.script("refund", drop())
    op = order.call("charge")
    _, before = order.page(op)
    order.end("abort")
    order.becomes("failed")

    assert "No undo is sent for it." in before
    assert "it may be reversed twice" in order.page(op)[1]
    order.press(op, "undone")
    assert "because what it would undo is no longer to be undone" in order.page(order.latest())[1]
    order.press(order.latest(), "not_executed")
    assert order.sent("refund") == 1


def test_a_delivery_that_was_given_up_is_tried_again(order):
    order.script("mail", answer(429))
    op = order.call("mail")
    order.proxy.operation_when(op, needs_review=True)
    order.script("mail", answer())
    tries = order.sent("mail")
    assert "Keep trying Clears the flag. Onceward sends it again now." in order.page(op)[1]

    order.press(op, "not_executed")

    assert order.sent("mail") == tries + 1


def test_approve_is_not_offered_past_the_calls_deadline(order):
    deadline = datetime.fromtimestamp(time() + 1, UTC).isoformat()
    op = order.call("charge", 900, headers={"Onceward-Deadline": deadline})

    assert order.sent("charge") == 0
    assert "approve" not in order.page(op)[0]


def test_a_webhook_can_be_neither_reversed_nor_left_to_a_caller(order):
    order.upstream.script("/hook", answer(400))
    order.script("refund", answer(400))
    order.call("charge")
    order.end("abort")
    order.becomes("failed")
    sleep(LONG_ENOUGH_TO_SEND_S)
    webhooks = [op for op in order.proxy.operations() if op["upstream"].startswith("notify:")]

    pages = [order.page(op["id"]) for op in webhooks]

    assert pages
    assert not [text for actions, text in pages if "undone" in actions or "its caller" in text]


@pytest.mark.parametrize(
    ("ending", "route", "says", "state"),
    [
        ("abort", "refund", "the abort fails", "failed"),
        ("commit", "capture", "The commit then turns into an abort", "compensated"),
    ],
)
def test_denying_an_undo_or_a_confirm_says_what_becomes_of_the_workflow(order, ending, route, says, state):
    order.script(route, answer(429, headers=[("Retry-After", "1")]))
    order.call("reserve")
    order.end(ending)
    op = order.proxy.operation_when(order.latest(), state="queued", attempts=1)["id"]
    assert says in order.page(op)[1]

    order.press(op, "deny")

    order.becomes(state)
    assert order.sent(route) == 1
