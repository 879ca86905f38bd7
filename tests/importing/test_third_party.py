"""A policy that is drafted from the stripe SDK's calls to localstripe passes `policy check` and a drill."""

import json

from tests.presets.test_stripe import client
from tests.support.forking import run_onceward

KEY = "sk_test_own"
CARD = {"number": "4242424242424242", "exp_month": 1, "exp_year": 2099, "cvc": "123"}
SCENARIO = """\
version: 1
within: 8s
calls:
  token:
    upstream: default
    method: POST
    path: /v1/tokens
    headers: &key {Authorization: Bearer sk_test_own}
    form: {card: {number: "4242424242424242", exp_month: 1, exp_year: 2099, cvc: "123"}}
  customer:
    upstream: default
    method: POST
    path: /v1/customers
    headers: *key
    form: {source: "{{ steps.token.body.id }}"}
  charge:
    upstream: default
    method: POST
    path: /v1/charges
    headers: *key
    form:
      amount: 500
      currency: usd
      customer: "{{ steps.customer.body.id }}"
      description: One lamp, by post
      metadata: {order_id: "{{ workflow.id }}"}
    states: [in_flight, succeeded]
    effect:
      path: /v1/charges
      headers: *key
      query: {customer: "{{ steps.customer.body.id }}"}
      count: size(reply.body.data)
    # localstripe ignores idempotency keys, so a lost reply must wait for a person.
    under:
      drop_request: {states: [in_flight, unknown], effects: 0}
      drop_reply: {states: [in_flight, unknown], effects: 1}
      reorder: {states: [in_flight, unknown], effects: 1}
      kill_during_call: {states: [in_flight, unknown], effects: 0}
      kill_after_effect: {states: [in_flight, unknown], effects: 1}
"""


def test_a_draft_from_real_traffic_passes_check_and_a_drill(localstripe, serve, importer, tmp_path):
    ledger = f"sqlite:///{tmp_path / 'ledger.db'}"
    proxy = serve(None, ledger, "--upstream", localstripe, "--observe")
    sdk = client(f"{proxy.url}/_w/shop", KEY)
    customer = sdk.customers.create({"source": sdk.tokens.create({"card": CARD}).id}).id
    order = {"amount": 500, "currency": "usd", "customer": customer, "description": "One lamp, by post"}
    charges = [sdk.charges.create(order | {"metadata": {"order_id": f"o-{n}"}}) for n in range(10)]
    sdk.customers.update(customer, {"email": "ann@example.com"})
    sdk.refunds.create({"charge": charges[0].id})
    sdk.charges.create(order | {"description": "A lamp, sent by post", "metadata": {"order_id": "o-9"}})
    proxy.stop()

    drafted = importer.checked(importer.run("draft", "--ledger", ledger).stdout)

    routes = {route.match.source: route for route in drafted.upstream.routes.values()}
    paths = ("charges", "customers", "customers/{id}", "refunds", "tokens")
    assert list(routes) == [f"POST /v1/{path}" for path in paths]
    assert routes["POST /v1/charges"].key.intent == ("amount", "currency", "customer", "metadata")
    assert not any(route.provider_key for route in routes.values())
    assert not any(text in drafted.text for text in (KEY, customer, CARD["number"], "ann@", "lamp"))
    scenario = importer.save(SCENARIO, "scenario.yaml")
    done = run_onceward("drill", "--policy", tmp_path / "policy.yaml", "--scenario", scenario, "--json")
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(json.loads(done.stdout)["trials"]) == 10
