"""The mock's faults and its idempotency keys, over real sockets."""

import asyncio
import contextlib
import socket

import httpx
import pytest

from onceward.drills.mock_payments.control_client import MockControl, MockControlError
from onceward.drills.mock_payments.server import running_mock

DROPPED = (httpx.RemoteProtocolError, httpx.ReadError)
EFFECTS_WHILE_PAUSED = [("before", 0), ("after", 1)]


@pytest.fixture
def charge(payments_client):
    def charge(customer="c", key="k", **form):
        form = {"amount": 500, "customer": customer, **form}
        return payments_client.post("/v1/charges", data=form, headers={"Idempotency-Key": key})

    return charge


def send_charge(url):
    """Return a socket on which a whole charge has been sent."""
    connection = socket.create_connection((httpx.URL(url).host, httpx.URL(url).port))
    connection.sendall(b"POST /v1/charges HTTP/1.1\r\nHost: mock\r\nContent-Length: 8\r\n\r\namount=5")
    return connection


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 - the state is in another thread
            await asyncio.sleep(0.01)


@pytest.mark.parametrize(("fault", "effects"), [("lost_request", 0), ("lost_reply", 1)])
def test_a_loss_ends_the_connection_without_a_byte(payments, fault, effects):
    payments.inject(fault)
    with send_charge(payments.url) as connection:
        assert connection.recv(1) == b""
    assert payments.count_effects() == effects
    assert [arrival["fault"] for arrival in payments.arrivals()] == [fault]


async def test_a_500_comes_after_the_effect(payments, charge):
    payments.inject("error_after_effect")
    assert ((await charge()).status_code, payments.count_effects()) == (500, 1)


async def test_a_429_has_retry_after_and_no_effect(payments, charge):
    payments.inject("rate_limit", retry_after_s=7)
    response = await charge()
    assert (response.status_code, response.headers["Retry-After"], payments.count_effects()) == (429, "7", 0)


@pytest.mark.parametrize(("when", "effects"), EFFECTS_WHILE_PAUSED)
async def test_a_delay_keeps_the_reply_back(payments, when, effects):
    payments.inject("delay", when=when, delay_s=3600)
    with send_charge(payments.url) as connection:
        await until(payments.count_arrivals)
        connection.settimeout(0.01)
        with pytest.raises(TimeoutError):
            connection.recv(1)
    assert payments.count_effects() == effects


@pytest.mark.parametrize(("when", "effects"), EFFECTS_WHILE_PAUSED)
async def test_a_hold_lasts_until_its_release(payments, charge, when, effects):
    payments.inject("hold", when=when)
    pending = asyncio.create_task(charge())
    await asyncio.to_thread(payments.wait_until_held, "c")

    assert (payments.release("someone else"), payments.count_effects(), pending.done()) == (0, effects, False)
    assert (payments.release(), payments.count_effects()) == (1, 1)
    assert (await pending).json()["paid"]


def test_waiting_for_a_hold_that_never_comes_is_an_error(payments):
    with pytest.raises(MockControlError, match="holds 0 requests, not 1"):
        payments.wait_until_held(timeout_s=0.01)


def test_a_held_effect_outlives_its_caller(payments):
    payments.inject("hold", when="before")
    with send_charge(payments.url):
        payments.wait_until_held()
    assert (payments.count_effects(), payments.release(), payments.count_effects()) == (0, 1, 1)


@pytest.mark.parametrize("delay_s", [0, 0.05])
async def test_a_caller_that_hangs_up_at_once_is_still_charged(payments, delay_s):
    payments.inject("delay", when="before", delay_s=delay_s)
    for _ in range(50):
        send_charge(payments.url).close()
    await until(lambda: payments.count_effects() == 50)
    assert payments.count_arrivals() == 50


async def test_a_lagging_list_hides_only_what_is_new_and_only_from_lists(payments, payments_client, charge):
    async def listed():
        return [found["id"] for found in (await payments_client.get("/v1/charges")).json()["data"]]

    payments.inject("lagging_list", lag_s=3600, times=1)
    payments.inject("lagging_list", lag_s=1e-9)
    charge_id = (await charge()).json()["id"]

    assert (await payments_client.get(f"/v1/charges/{charge_id}")).status_code == 200
    assert (await listed(), await listed()) == ([], [charge_id])


async def test_faults_take_turns_in_the_order_given_until_cleared(payments, charge):
    payments.inject("rate_limit", times=2)
    payments.inject("error_after_effect")
    assert [(await charge()).status_code for _ in range(4)] == [429, 429, 500, 500]
    payments.clear_faults()
    assert (await charge()).status_code == 200


async def test_a_fault_strikes_only_what_it_matches(payments, payments_client, charge):
    payments.inject("rate_limit", method="post", path="/v1/charges/*", customer="a")
    a, b = [(await charge(customer, capture="false")).json()["id"] for customer in "ab"]

    assert (await payments_client.get(f"/v1/charges/{a}")).status_code == 200
    assert (await payments_client.post(f"/v1/charges/{b}/capture")).status_code == 200
    assert (await payments_client.post(f"/v1/charges/{a}/capture")).status_code == 429


async def test_a_seed_repeats_a_rate(payments, charge):
    async def statuses(seed):
        payments.clear_faults()
        payments.inject("rate_limit", rate=0.25, seed=seed)
        return [(await charge()).status_code for _ in range(40)]

    first = await statuses(1)
    assert first == await statuses(1) != await statuses(2)
    assert 5 <= first.count(429) <= 15


@pytest.mark.parametrize(
    ("fault", "settings", "named"),
    [
        ("lost_replay", {}, "lost_reply"),
        ("delay", {}, "delay_s"),
        ("hold", {"when": "during"}, "when"),
        ("hold", {"time": 1}, "time"),
        ("hold", {"rate": 2}, "rate"),
    ],
)
def test_a_bad_fault_is_refused_by_name(payments, fault, settings, named):
    with pytest.raises(MockControlError, match=f"400.*{named}"):
        payments.inject(fault, **settings)


async def test_keys_count_only_while_they_are_honoured(payments, charge):
    await charge("before"), await charge("before")
    payments.honour_keys()
    first, replay = await charge("during"), await charge("during")
    payments.honour_keys(False)
    await charge("during")

    assert (replay.content, replay.headers["Idempotent-Replayed"]) == (first.content, "true")
    assert (payments.count_effects("before"), payments.count_effects("during")) == (2, 2)


@pytest.mark.parametrize("fault", ["lost_request", "lost_reply", "error_after_effect", "rate_limit"])
async def test_a_retry_under_a_key_ends_in_one_charge(payments, charge, fault):
    payments.honour_keys()
    payments.inject(fault, times=1)
    with contextlib.suppress(*DROPPED):
        await charge()
    retry = await charge()

    assert [effect["id"] for effect in payments.effects()] == [retry.json()["id"]]
    assert [arrival["idempotency_key"] for arrival in payments.arrivals()] == ["k", "k"]


@pytest.mark.parametrize("when", ["before", "after"])
async def test_a_key_in_progress_gets_409(payments, charge, when):
    payments.honour_keys()
    payments.inject("hold", when=when, times=1)
    first = asyncio.create_task(charge())
    await asyncio.to_thread(payments.wait_until_held)

    assert [(await charge()).status_code for _ in range(2)] == [409, 409]
    payments.release()
    assert (await first).json() == (await charge()).json()
    assert payments.count_effects() == 1


async def test_a_key_reused_for_other_parameters_is_refused(payments, charge):
    payments.honour_keys()
    await charge()
    assert (await charge(amount=501)).json()["error"]["code"] == "idempotency_key_mismatch"
    assert payments.count_effects() == 1


async def test_a_key_remembers_a_decline_but_not_a_bad_request(payments, charge):
    payments.honour_keys()
    assert (await charge(amount=0)).status_code == 400
    declined, again = [await charge(source="tok_chargeDeclined") for _ in range(2)]
    assert (again.status_code, again.content) == (402, declined.content)


async def test_an_expired_key_charges_again(payments, charge):
    payments.honour_keys(ttl_s=0)
    await charge(), await charge()
    assert payments.count_effects() == 2


async def test_leaving_the_block_drops_held_requests_and_frees_the_port():
    async with running_mock() as url:
        with MockControl(url) as control:
            control.inject("hold")
            connection = send_charge(url)
            control.wait_until_held()
    with connection:
        assert connection.recv(1) == b""
    async with running_mock(port=httpx.URL(url).port) as again:
        assert again == url
