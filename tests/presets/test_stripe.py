"""The stripe SDK against localstripe, which ignores idempotency keys and so shows every duplicate."""

from urllib.parse import parse_qs

import httpx
import pytest
import stripe

from tests.presets.standing_in import StandIn, abort, states
from tests.support.upstream import answer, drop

KEY = "Bearer sk_test_held"
POLICY = f"""
    version: 1
    upstreams:
      stripe: {{preset: stripe, url: $url, headers: {{Authorization: {KEY}}}}}
      keyless: {{preset: stripe, url: $url}}
"""


class Relay(StandIn):
    def __init__(self, direct):
        super().__init__()
        self.direct = direct

    def act(self, arrival):
        headers = {name: arrival.headers.get(name, "") for name in ("Authorization", "Content-Type")}
        reply = self.direct.request(arrival.method, arrival.target, content=arrival.body, headers=headers)
        return answer(reply.status_code, reply.content)

    def listed(self, kind, **filters):
        return self.direct.get(f"/v1/{kind}", params=filters).raise_for_status().json()["data"]

    def customer(self, card="4242424242424242"):
        fields = {"card[number]": card, "card[exp_month]": 1, "card[exp_year]": 2099, "card[cvc]": "123"}
        token = self.direct.post("/v1/tokens", data=fields).raise_for_status().json()["id"]
        return self.direct.post("/v1/customers", data={"source": token}).raise_for_status().json()["id"]


@pytest.fixture(scope="module")
def provider(localstripe):
    with (
        httpx.Client(base_url=localstripe, headers={"Authorization": KEY}, trust_env=False) as direct,
        Relay(direct) as relay,
    ):
        yield relay


def client(base, api_key="unused"):
    addresses = dict.fromkeys(("api", "connect", "files", "meter_events"), base)
    return stripe.StripeClient(api_key, base_addresses=addresses, max_network_retries=2).v1


@pytest.fixture
def sdk(proxy, case):
    return client(f"{proxy.url}/_w/{case}/stripe")


@pytest.fixture
def order(provider):
    provider.all_arrivals.clear()
    return {"amount": 500, "currency": "usd", "customer": provider.customer()}


def amounts(provider, order):
    return [charge["amount"] for charge in provider.listed("charges", customer=order["customer"])]


def posts(provider):
    return [each for each in provider.all_arrivals if each.method == "POST"]


def test_without_the_proxy_a_lost_reply_charges_twice(provider, order):
    provider.lose_reply("POST", "/v1/charges")

    client(provider.url, "sk_test_own").charges.create(order)

    assert amounts(provider, order) == [500, 500]


def test_lost_replies_give_one_charge_and_one_refund_on_the_same_account(proxy, provider, sdk, order, case):
    provider.lose_reply("POST", "/v1/charges")
    provider.lose_reply("POST", "/v1/refunds")

    charge, retry = (
        sdk.charges.create(order | {"metadata": {"order": "7"}}, {"stripe_account": "acct_1"})
        for _ in range(2)
    )

    assert (retry.id, charge.paid, charge.metadata["order"]) == (charge.id, True, "7")
    assert amounts(provider, order) == [500]
    assert abort(proxy, case) == "compensated"
    assert [refund["amount"] for refund in provider.listed("refunds", charge=charge.id)] == [500]
    assert [each.method for each in provider.all_arrivals] == ["POST", "GET", "POST", "GET"]
    sent_with = {
        (each.headers["Stripe-Account"], each.headers["Authorization"]) for each in provider.all_arrivals
    }
    assert sent_with == {("acct_1", KEY)}


def test_with_a_step_a_changed_amount_is_refused_by_name(provider, sdk, order):
    step = {"headers": {"Onceward-Step": "pay"}}
    sdk.charges.create(order, step)

    with pytest.raises(stripe.StripeError, match="amount") as raised:
        sdk.charges.create(order | {"amount": 700}, step)

    assert raised.value.error.code == "arguments_changed"
    assert amounts(provider, order) == [500]


def test_with_no_step_two_different_charges_both_go_through(provider, sdk, order):
    sdk.charges.create(order)
    sdk.charges.create(order | {"amount": 700})

    assert amounts(provider, order) == [500, 700]


def test_a_409_is_no_failure_and_each_resend_has_the_first_key(provider, sdk, order):
    in_progress = answer(409, {"error": {"code": "idempotency_key_in_use"}})
    provider.turn_away("POST", "/v1/charges", in_progress, drop())

    assert sdk.charges.create(order).paid

    assert amounts(provider, order) == [500]
    assert len(posts(provider)) == 3
    assert len({(each.headers["Idempotency-Key"], each.body) for each in posts(provider)}) == 1


def test_a_lost_decline_is_not_taken_for_a_payment(proxy, provider, sdk, order, case):
    provider.lose_reply("POST", "/v1/charges")

    with pytest.raises(stripe.CardError):
        sdk.charges.create(order | {"customer": provider.customer(card="4000000000000341")})

    assert states(proxy, case) == ["failed"]


def test_a_payment_intent_is_found_after_a_500_and_refunded(proxy, provider, sdk, order, case):
    card = provider.direct.get(f"/v1/customers/{order['customer']}").json()["default_source"]
    provider.lose_reply("POST", "/v1/payment_intents", answer(500))

    intent = sdk.payment_intents.create(order | {"payment_method": card, "confirm": True})

    assert intent.status == "succeeded"
    assert amounts(provider, order) == [500]
    assert abort(proxy, case) == "compensated"
    assert len(provider.listed("refunds", payment_intent=intent.id)) == 1


def test_a_charge_that_was_refunded_elsewhere_counts_as_undone(proxy, provider, sdk, order, case):
    sdk.charges.create(order)
    provider.turn_away("POST", "/v1/refunds", answer(400, {"error": {"code": "charge_already_refunded"}}))

    assert abort(proxy, case) == "compensated"


def test_a_transfer_is_reversed(proxy, provider, sdk, case):
    provider.turn_away("POST", "/v1/transfers", answer(200, {"id": "tr_1"}))
    provider.turn_away("POST", "/v1/transfers/tr_1/reversals", answer(200, {"id": "trr_1"}))
    sdk.transfers.create({"amount": 5, "currency": "usd", "destination": "acct_1"})

    assert abort(proxy, case) == "compensated"
    assert len(provider.arrivals("/v1/transfers/tr_1/reversals")) == 1


@pytest.mark.parametrize("metadata", [{f"k{n}": "v" for n in range(50)}, {"onceward_op": "copied"}])
def test_the_stamp_leaves_full_or_copied_metadata_as_it_is(provider, sdk, order, metadata):
    sdk.charges.create(order | {"metadata": metadata})

    sent = parse_qs(posts(provider)[0].body.decode())
    assert {name[9:-1]: value for name, [value] in sent.items() if name.startswith("metadata")} == metadata


def test_empty_metadata_is_stamped_and_found(provider, sdk, order):
    provider.lose_reply("POST", "/v1/charges")

    charge = sdk.charges.create(order | {"metadata": ""})

    assert list(charge.metadata.to_dict()) == ["onceward_op"]
    assert amounts(provider, order) == [500]
    assert [each.method for each in provider.all_arrivals] == ["POST", "GET"]


SHOULD_RETRY = {"Stripe-Should-Retry": "true"}


def test_a_refusal_that_asks_for_a_retry_is_not_replayed(provider, sdk, order):
    provider.turn_away("POST", "/v1/charges", answer(400, {"error": {"code": "lock_timeout"}}, SHOULD_RETRY))

    assert sdk.charges.create(order).paid

    assert amounts(provider, order) == [500]
    assert len({each.headers["Idempotency-Key"] for each in posts(provider)}) == 1


@pytest.mark.parametrize(
    ("status", "kind"),
    [
        (409, "api_error"),
        (400, "idempotency_error"),
        (408, "api_error"),
        (424, "api_error"),
        (500, "api_error"),
    ],
)
def test_asking_for_a_retry_does_not_make_a_doubtful_reply_certain(
    proxy, provider, order, case, status, kind
):
    path = f"/v1/customers/{order['customer']}"
    provider.lose_reply("DELETE", path, answer(status, {"error": {"type": kind}}, SHOULD_RETRY))

    for _ in range(2):
        proxy.request("DELETE", f"/stripe{path}", workflow=case)

    assert (len(provider.calls("DELETE", path)), states(proxy, case)) == (1, ["unknown"])


@pytest.mark.parametrize("kind", ["payment_intents", "setup_intents"])
def test_the_confirm_after_authentication_is_sent_under_a_new_key(provider, sdk, case, kind):
    path = f"/v1/{kind}/{case}/confirm"
    replies = (answer(200, {"id": case, "status": each}) for each in ("requires_action", "succeeded"))
    provider.turn_away("POST", path, *replies)

    statuses = [getattr(sdk, kind).confirm(case).status for _ in range(3)]

    assert statuses == ["requires_action", "succeeded", "succeeded"]
    assert len({each.headers["Idempotency-Key"] for each in provider.arrivals(path)}) == 2
    assert len(provider.arrivals(path)) == 2


def test_a_new_intent_that_awaits_authentication_is_found_and_not_made_again(provider, sdk, order):
    order["customer"] = provider.customer(card="4000002760003184")
    card = provider.direct.get(f"/v1/customers/{order['customer']}").json()["default_source"]
    provider.lose_reply("POST", "/v1/payment_intents", answer(500))

    first, retry = (
        sdk.payment_intents.create(order | {"payment_method": card, "confirm": True}) for _ in range(2)
    )

    assert (first.status, first.id) == ("requires_action", retry.id)
    assert len(posts(provider)) == 1


@pytest.mark.parametrize(
    ("kind", "status"),
    [("charges", "pending"), ("refunds", "failed"), ("refunds", "requires_action"), ("refunds", "canceled")],
)
def test_a_probe_finds_what_has_not_succeeded(provider, sdk, order, kind, status):
    def listing(_):
        [stamp] = parse_qs(posts(provider)[0].body.decode())["metadata[onceward_op]"]
        return {"data": [{"id": "made", "status": status, "metadata": {"onceward_op": stamp}}]}

    provider.turn_away("POST", f"/v1/{kind}", answer(500))
    provider.turn_away("GET", f"/v1/{kind}", answer(200, listing))

    assert getattr(sdk, kind).create({"amount": 5}).status == status
    assert len(posts(provider)) == 1


def test_a_delete_is_never_resent(proxy, provider, sdk, order, case):
    path = f"/v1/customers/{order['customer']}"
    provider.lose_reply("DELETE", path)

    with pytest.raises(stripe.StripeError) as raised:
        sdk.customers.delete(order["customer"])

    assert raised.value.error.code == "outcome_unknown"
    assert len(provider.calls("DELETE", path)) == 1


def test_a_charge_with_the_callers_own_key_is_refused(proxy, provider, order, case):
    with pytest.raises(stripe.StripeError, match=r"upstreams\.keyless\.headers"):
        client(f"{proxy.url}/_w/{case}/keyless", "sk_test_own").charges.create(order)

    assert amounts(provider, order) == []
