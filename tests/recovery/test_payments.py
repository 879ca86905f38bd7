"""A typical payment policy, against the mock payment API."""

import pytest

from tests.recovery.writes import UNKNOWN
from tests.support.proxy import refusal
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
version: 1
upstreams:
  payments:
    url: ${PAYMENTS_URL}
    headers: {Authorization: "Bearer ${PAYMENTS_KEY}"}
    defaults:
      provider_key: {header: Idempotency-Key, ttl: 24h}
    routes:
      search: {match: POST /v1/search, kind: read}
      charge:
        match: POST /v1/charges
        key: {intent: [customer], ignore: [description]}
        stamp: metadata.op
        probe:
          path: /v1/charges
          query: {customer: "{{ args.customer }}"}
          found: reply.body.data.filter(c, c.paid && has(c.metadata.op) && c.metadata.op == op.id)
          absent: reply.status == 200 && !reply.body.has_more
          settle: 60s
        approval: {when: int(args.amount) > 50000}
"""


def test_every_fault_ends_in_one_charge_and_no_decline_passes_for_one(own_proxy, payments):
    proxy = own_proxy(PAYMENTS_URL=payments.url, PAYMENTS_KEY="sk_test")
    payments.honour_keys()

    def charge(customer, workflow="order", wait=None, **fields):
        form = {"customer": customer, "amount": 1250} | fields
        return proxy.post("/payments/v1/charges", workflow=workflow, wait=wait, data=form)

    for fault in ("lost_reply", "lost_request", "error_after_effect"):
        earlier = charge(fault, "earlier-order").json()["id"]
        payments.inject(fault, method="POST", customer=fault, times=1)
        paid = charge(fault).json()["id"]
        assert [effect["id"] for effect in payments.effects(fault)] == [earlier, paid]

    payments.inject("lost_reply", method="POST", customer="lagging", times=1)
    payments.inject("lagging_list", customer="lagging", lag_s=30)
    assert [charge("lagging").json()["id"]] == [effect["id"] for effect in payments.effects("lagging")]

    proxy.decide(charge("large", amount=50001), "approve").raise_for_status()
    assert charge("large", amount=50001).status_code == 200
    assert payments.count_effects("large") == 1

    payments.inject("lost_reply", method="POST", customer="declined", times=1)
    charge("declined", wait=0, source="tok_chargeDeclined")
    eventually(lambda: payments.count_arrivals("declined", method="POST") >= 2)
    assert refusal(charge("declined", wait=0, source="tok_chargeDeclined")) == UNKNOWN
    assert payments.count_effects("declined") == 0
