"""An undo that is answered 2xx counts only once it is final."""

import pytest

from tests.support.forking import run_onceward
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      stripe: {preset: stripe, url: "${UPSTREAM}", headers: {Authorization: Bearer sk_test_held}}
      shop:
        url: ${UPSTREAM}
        routes:
          book:
            match: POST /{case}/bookings
            undo: {method: DELETE, path: "/{{ path.case }}/bookings/1"}
          ask:
            match: POST /{case}/requests
            undo: {method: POST, path: "/{{ path.case }}/requests/1/reject"}
          pay:
            match: POST /{case}/payments
            undo: {method: POST, path: "/{{ path.case }}/refunds", json: {payment: 1}}
"""


@pytest.fixture
def abort(proxy, case):
    return lambda: proxy.post(f"/_onceward/v1/workflows/{case}/abort", wait=0)


@pytest.fixture
def ending(proxy, case):
    """Waits for the workflow to come to rest, and gives its state and that of its first write."""

    def ended():
        workflow = proxy.get(f"/_onceward/v1/workflows/{case}").json()
        return workflow["state"] != "compensating" and (workflow["state"], workflow["operations"][0]["state"])

    return lambda: eventually(ended)


@pytest.fixture
def refunds(proxy, upstream, case):
    """Makes a Stripe charge, and gives the refunds that have been asked of it."""
    upstream.script("/v1/charges", answer(body={"id": f"ch_{case}"}))
    proxy.post("/stripe/v1/charges", workflow=case, data={"amount": 5}).raise_for_status()
    return lambda: [each for each in upstream.arrivals("/v1/refunds") if case.encode() in each.body]


def refund(case, status):
    return answer(body={"id": f"re_{case}", "object": "refund", "status": status})


@pytest.mark.parametrize("waiting", ["pending", "requires_action"])
@pytest.mark.parametrize(
    ("last", "states"),
    [
        ("succeeded", ("compensated", "undone")),
        ("failed", ("failed", "succeeded")),
        ("canceled", ("failed", "succeeded")),
    ],
)
def test_a_pending_refund_is_watched_to_its_end(
    proxy, upstream, case, refunds, abort, ending, waiting, last, states
):
    watched = f"/v1/refunds/re_{case}"
    upstream.script("/v1/refunds", refund(case, waiting))
    upstream.script(watched, refund(case, waiting))
    abort()
    upstream.wait_for(watched)
    assert [op["state"] for op in proxy.operations(workflow=case)] == ["succeeded", "unknown"]

    upstream.script(watched, refund(case, last))

    assert (ending(), len(refunds())) == (states, 1)
    assert upstream.arrivals(watched)[0].headers["Authorization"] == "Bearer sk_test_held"


def test_a_refund_that_has_failed_at_once_fails_the_workflow(upstream, case, refunds, abort, ending):
    upstream.script("/v1/refunds", refund(case, "failed"))

    abort()

    assert (ending(), len(refunds())) == (("failed", "succeeded"), 1)


@pytest.mark.parametrize("found_by", ["probe", "resend"])
def test_a_pending_refund_whose_reply_was_lost_is_watched_too(
    proxy, upstream, case, refunds, abort, ending, module_ledger_url, found_by
):
    def again(handler, arrival):
        stamp = {"onceward_op": proxy.operations(workflow=case)[1]["id"]}
        listed = [{"id": f"re_{case}", "status": "pending", "metadata": stamp}] * (found_by == "probe")
        act = answer(body={"data": listed}) if arrival.method == "GET" else refund(case, "pending")
        act(handler, arrival)

    upstream.script("/v1/refunds", drop(), again)
    upstream.script(f"/v1/refunds/re_{case}", refund(case, "pending"), refund(case, "failed"))

    abort()

    assert ending() == ("failed", "succeeded")
    assert len({each.headers["Idempotency-Key"] for each in refunds()}) == 1
    assert run_onceward("audit", "verify", "--ledger", module_ledger_url).returncode == 0


@pytest.mark.real_process
def test_a_202_is_watched_at_its_location(proxy, upstream, case, abort, ending):
    proxy.post(f"/shop/{case}/bookings", workflow=case)
    upstream.script(f"/{case}/bookings/1", answer(202, {}, {"Location": f"/{case}/jobs/7"}))
    upstream.script(
        f"/{case}/jobs/7", answer(body={"status": "Running"}), answer(body={"status": "Succeeded"})
    )

    abort()

    assert ending() == ("compensated", "undone")
    assert [len(upstream.arrivals(f"/{case}/{path}")) for path in ("bookings/1", "jobs/7")] == [1, 2]


def test_a_202_to_a_delete_is_watched_until_the_thing_is_gone(proxy, upstream, case, abort, ending):
    proxy.post(f"/shop/{case}/bookings", workflow=case)
    upstream.script(f"/{case}/bookings/1", answer(202), answer(body={"status": "completed"}), answer(404))

    abort()

    assert ending() == ("compensated", "undone")
    assert [each.method for each in upstream.arrivals(f"/{case}/bookings/1")] == ["DELETE", "GET", "GET"]


UNFINISHED = {
    "no id": {"status": "pending"},
    "404": {"id": 9, "status": "pending"},
    "in envelopes": {"status": "success", "data": {"refund": {"status": "pending"}}},
}


def test_an_envelopes_failure_is_not_hidden_by_what_it_holds(proxy, upstream, case, abort, ending):
    proxy.post(f"/shop/{case}/payments", workflow=case)
    upstream.script(f"/{case}/refunds", answer(body={"status": "failed", "data": {"status": "paid"}}))

    abort()

    assert ending() == ("failed", "succeeded")


@pytest.mark.parametrize("body", UNFINISHED.values(), ids=UNFINISHED)
def test_one_that_cannot_be_watched_is_left_to_a_person(proxy, upstream, case, abort, ending, body):
    proxy.post(f"/shop/{case}/payments", workflow=case)
    upstream.script(f"/{case}/refunds", answer(200, body, {"Location": f"/{case}"}))
    upstream.script(f"/{case}", answer(body={"status": "succeeded"}))
    upstream.script(f"/{case}/refunds/9", answer(404))

    abort()

    assert ending() == ("failed", "succeeded")
    assert proxy.operations(workflow=case)[1]["needs_review"]
    assert len(upstream.arrivals(f"/{case}/refunds")) == 1


def test_a_callers_own_refund_is_not_made_again_by_the_abort(proxy, upstream, case, abort, ending):
    proxy.post(f"/shop/{case}/payments", workflow=case)
    proxy.post(f"/shop/{case}/refunds", workflow=case, json={"payment": 1})

    abort()

    assert (ending(), len(upstream.arrivals(f"/{case}/refunds"))) == (("compensated", "undone"), 1)


def test_a_callers_own_pending_refund_does_not_pass_for_the_undo(proxy, upstream, case, abort, ending):
    upstream.script(f"/{case}/refunds", answer(body={"status": "pending"}))
    proxy.post(f"/shop/{case}/payments", workflow=case)
    proxy.post(f"/shop/{case}/refunds", workflow=case, json={"payment": 1})

    abort()

    assert (ending(), len(upstream.arrivals(f"/{case}/refunds"))) == (("failed", "succeeded"), 1)


@pytest.mark.parametrize(
    ("made", "undo", "status"),
    [("bookings", "bookings/1", "pending"), ("requests", "requests/1/reject", "rejected")],
)
def test_the_status_of_the_thing_itself_is_not_the_undos(
    proxy, upstream, case, abort, ending, made, undo, status
):
    proxy.post(f"/shop/{case}/{made}", workflow=case)
    upstream.script(f"/{case}/{undo}", answer(body={"id": 1, "status": status}))

    abort()

    assert ending() == ("compensated", "undone")
