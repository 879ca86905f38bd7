"""Many writes through two replicas, while replies are lost and the replicas and their ledger are killed."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import httpx
import pytest

from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

POLICY = """
version: 1
upstreams:
  key:
    url: ${PAYMENTS}
    defaults: {timeout: 5s, provider_key: {header: Idempotency-Key, ttl: 1h}}
  probe:
    url: ${PAYMENTS}
    defaults:
      timeout: 5s
      stamp: metadata.op
      probe:
        path: /v1/charges
        query: {customer: "{{ args.customer }}"}
        found: reply.body.data.filter(c, c.metadata.op == op.id)
        absent: reply.status == 200 && !reply.body.has_more
        settle: 2s
  neither:
    url: ${PAYMENTS}
    defaults: {timeout: 5s}
"""

WAYS = ("key", "probe", "neither")
AGENTS = 24
PATIENCE_S = 180


@dataclass
class Order:
    customer: str
    way: str
    delayed: bool
    charges_told: set = field(default_factory=set)


class Storm:
    def __init__(self, serve, ledger_url, payments, writes):
        self.replicas = [serve(POLICY, ledger_url, environment={"PAYMENTS": payments.url}) for _ in range(2)]
        self.payments = payments
        self.orders = [Order(f"cus_{n}", WAYS[n % 3], delayed=n % 4 == 3) for n in range(writes)]
        self.chance = random.Random(3)
        self.answers, self.untrue, self.kills = [], [], Counter()

    def rage(self, kills, postgres):
        """Place every order, with a kill somewhere in each equal share of them."""
        self.payments.inject("lost_reply", rate=0.2, seed=1)
        self.payments.inject("lost_request", rate=0.05, seed=2)
        share = len(self.orders) // kills
        with ThreadPoolExecutor(AGENTS) as agents:
            calls = []
            for n in range(kills):
                orders = self.orders[n * share : None if n == kills - 1 else (n + 1) * share]
                calls += [agents.submit(self.place, order) for order in orders]
                calls[n * share + self.chance.randrange(share // 2)].result()
                self.kill(postgres if n % 3 == 1 else None)
            for call in calls:
                call.result()
        self.payments.clear_faults()

    def kill(self, postgres):
        victim = postgres or self.chance.choice(self.replicas)
        self.kills["postgres" if postgres else "replica"] += 1
        victim.kill()
        victim.start()

    def place(self, order, wait_s=0):
        """Call until a replica with a ledger answers, and check each answer against the books."""
        ends_at = time.monotonic() + PATIENCE_S
        while (answer := self.call(order, wait_s)) in ("no answer", "ledger_unavailable"):
            assert time.monotonic() < ends_at, f"{order} still gets {answer}"
            time.sleep(0.1)
        return answer

    def call(self, order, wait_s):
        prefer = f"wait={wait_s}, respond-async" if order.delayed else f"wait={wait_s}"
        try:
            response = random.choice(self.replicas).post(
                f"/{order.way}/v1/charges",
                workflow=order.customer,
                headers={"Prefer": prefer},
                json={"customer": order.customer, "amount": 5},
            )
        except httpx.TransportError:
            answer = "no answer"
        else:
            answer = self.read(order, response)
        self.answers.append(answer)
        return answer

    def read(self, order, response):
        body = response.json()
        if response.status_code == 200:
            order.charges_told.add(body["id"])
            return "charged"
        if response.status_code == 202:
            return "accepted"
        if body["effect"] != "unknown" and self.has_effect(order) != (body["effect"] == "done"):
            self.untrue.append((order, body))
        return body["code"]

    def has_effect(self, order):
        return self.payments.count_effects(order.customer) > 0

    def operations(self, **filters):
        found, cursor = [], ""
        while cursor is not None:
            query = filters | {"limit": 500, "cursor": cursor}
            page = self.replicas[0].admin("GET", "/v1/operations", params=query).raise_for_status().json()
            found, cursor = found + page["data"], page["next"]
        return found

    def is_calm(self):
        """Nothing is unsettled, but for what only a person could settle."""
        time.sleep(0.3)
        try:
            unsettled = [op for s in ("queued", "in_flight", "unknown") for op in self.operations(state=s)]
        except httpx.HTTPStatusError as error:
            # After Postgres has restarted, a replica waits a few seconds for the one that was killed.
            if error.response.status_code != 503:
                raise
            return False
        return all(op["upstream"] == "neither" and op["needs_review"] for op in unsettled)

    def retry_all(self):
        with ThreadPoolExecutor(AGENTS) as agents:
            return list(agents.map(lambda order: self.place(order, wait_s=30), self.orders))


def weather(storm, kills, postgres=None):
    storm.payments.honour_keys()
    storm.rage(kills, postgres)
    eventually(storm.is_calm, PATIENCE_S)
    storm.retry_all()
    eventually(storm.is_calm, PATIENCE_S)
    endings = storm.retry_all()

    charges = {order.customer: [] for order in storm.orders}
    for effect in storm.payments.effects():
        charges[effect["customer"]].append(effect["id"])
    tally = Counter(
        (order.way, ending, len(charges[order.customer]))
        for order, ending in zip(storm.orders, endings, strict=True)
    )
    print(f"\nkills: {dict(storm.kills)}\nanswers: {dict(Counter(storm.answers))}")
    for (way, ending, effects), count in sorted(tally.items()):
        print(f"{way:8} {ending:16} {effects} effect(s): {count}")

    left_to_a_person = {("neither", "outcome_unknown", effects) for effects in (0, 1)}
    assert set(tally) - left_to_a_person == {(way, "charged", 1) for way in WAYS}
    assert storm.untrue == []
    assert [order for order in storm.orders if order.charges_told - set(charges[order.customer])] == []
    assert {op["upstream"] for op in storm.operations(needs_review=True)} == {"neither"}
    assert {"no answer", "outcome_unknown"} <= set(storm.answers)


@pytest.mark.slow
def test_a_small_storm_on_sqlite(serve, tmp_path, payments):
    weather(Storm(serve, f"sqlite:///{tmp_path / 'ledger.db'}", payments, writes=90), kills=2)


def test_a_small_storm_on_postgres(serve, own_postgres, payments):
    weather(Storm(serve, own_postgres.create_database(), payments, writes=90), kills=2, postgres=own_postgres)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_storm_of_two_thousand_writes(serve, own_postgres, payments):
    storm = Storm(serve, own_postgres.create_database(), payments, writes=2000)

    weather(storm, kills=20, postgres=own_postgres)
