"""The stripe SDK with its own keys, in front of a provider that honours them."""

from urllib.parse import parse_qsl
from uuid import uuid4

import pytest
import stripe

from tests.presets.standing_in import StandIn
from tests.support.proxy import Proxy
from tests.support.upstream import answer

POLICY = """
    version: 1
    upstreams:
      preset: {preset: stripe, url: "${STRIPE}", headers: {Authorization: Bearer sk_test_held}}
      plain: {url: "${STRIPE}"}
"""
CHARGES = "/v1/charges"

through_either = pytest.mark.parametrize("upstream_name", ["preset", "plain"])


class Provider(StandIn):
    """Makes one charge for each key, and refuses a key that comes with other parameters, as Stripe does."""

    def __init__(self):
        super().__init__()
        self.charges = {}

    def act(self, arrival):
        if arrival.method == "GET":
            return answer(body={"object": "list", "data": [], "has_more": False})
        key, parameters = arrival.headers["Idempotency-Key"], dict(parse_qsl(arrival.body.decode()))
        if self.charges.setdefault(key, parameters) != parameters:
            return answer(400, {"error": {"type": "idempotency_error", "message": "Other parameters."}})
        return answer(body={"object": "charge", "id": f"ch_{key}"})

    def charges_of(self, customer):
        return [each for each in self.charges.values() if each["customer"] == customer]


@pytest.fixture(scope="module")
def provider():
    with Provider() as running:
        yield running


@pytest.fixture(scope="module")
def proxy(provider, tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    with Proxy(
        folder, POLICY, f"sqlite:///{folder}/ledger.db", environment={"STRIPE": provider.url}
    ) as running:
        yield running


def charge(base, customer, key=None):
    addresses = dict.fromkeys(("api", "connect", "files", "meter_events"), base)
    sdk = stripe.StripeClient("sk_test_own", base_addresses=addresses, max_network_retries=0).v1
    order = {"amount": 500, "currency": "usd", "customer": customer}
    return sdk.charges.create(order, {"idempotency_key": key} if key else {}).id


@through_either
@pytest.mark.parametrize("crossing", ["a cutover", "a rollback", "two workflows"])
@pytest.mark.parametrize("is_chosen", [True, False], ids=["chosen", "random"])
def test_a_retry_under_the_same_key_makes_one_charge(
    proxy, provider, case, upstream_name, crossing, is_chosen
):
    key = f"order-{case[-8:]}" if is_chosen else str(uuid4())
    one, other = (f"{proxy.url}/_w/{case}-{n}/{upstream_name}" for n in (1, 2))
    bases = {
        "a cutover": (provider.url, one),
        "a rollback": (one, provider.url),
        "two workflows": (one, other),
    }

    first_base, second_base = bases[crossing]
    first = charge(first_base, case, key)

    if (upstream_name, crossing, is_chosen) == ("preset", "a rollback", False):
        # The first call had the preset's stamp, and Onceward is not there to add it again.
        with pytest.raises(stripe.IdempotencyError):
            charge(second_base, case, key)
    else:
        assert charge(second_base, case, key) == first
    assert (first, len(provider.charges_of(case))) == (f"ch_{key}", 1)


@through_either
def test_a_restarted_sdk_that_invents_another_key_is_replayed(proxy, provider, case, upstream_name):
    first, second = (charge(f"{proxy.url}/_w/{case}/{upstream_name}", case) for _ in range(2))

    assert (second, len(provider.charges_of(case))) == (first, 1)


def test_the_preset_refuses_an_invented_key_with_no_workflow(proxy, provider, case):
    with pytest.raises(stripe.InvalidRequestError, match="has no workflow"):
        charge(f"{proxy.url}/preset", case)

    assert provider.charges_of(case) == []
