"""The demonstration: one agent, with and without Onceward. Every count is the payment API's own."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import httpx
from rich.console import Console
from rich.markup import escape

from onceward.drills.mock_payments.control_client import MockControl
from onceward.drills.proxy_process import ProxyProcess

PATIENCE_S = 0.7
SLOW_CHARGE_S = 1.4

POLICY = """\
version: 1
upstreams:
  payments:
    url: ${PAYMENTS_URL}
    routes:
      charge:
        match: POST /v1/charges
        stamp: metadata.op
        probe:
          path: /v1/charges
          query: {customer: "{{ args.customer }}"}
          found: reply.body.data.filter(c, has(c.metadata.op) && c.metadata.op == op.id)
"""


@dataclass
class Demo:
    payments: MockControl
    console: Console

    @contextmanager
    def proxy(self) -> Iterator[ProxyProcess]:
        """On a ledger of its own, which goes when it does."""
        with TemporaryDirectory(prefix="onceward-demo-") as name:
            folder = Path(name)
            (folder / "policy.yaml").write_text(POLICY + SAMPLE_UPSTREAMS)
            with ProxyProcess(
                ["--policy", "policy.yaml"], folder, {"PAYMENTS_URL": self.payments.url}
            ) as proxy:
                yield proxy

    def run(self, proxy: ProxyProcess) -> bool:
        """True if everything went as it should."""
        with httpx.Client(trust_env=False, timeout=30) as agent:
            held = list(self._stories(agent, f"{proxy.url}/payments"))
        return all(held)

    def fill_console(self, proxy: ProxyProcess) -> None:
        self._title("5. A day at a small shop, with an approval, an unknown outcome and a refund that failed")
        with httpx.Client(base_url=proxy.url, trust_env=False, timeout=30) as agent:
            SampleTraffic(self.payments, agent).fill()
        self._say("console", proxy.admin_url)
        self._say("token", proxy.token)
        self._say("provider", f"{self.payments.url}/_mock/effects")
        self.console.print("\nSign in with that token, and settle what waits. Ctrl-C stops it all.")

    def _stories(self, agent: httpx.Client, proxy_url: str) -> Iterator[bool]:
        self._title("1. Without Onceward: a slow charge, a timeout and a retry")
        self._time_out_and_retry(agent, self.payments.url, order=1)
        yield self._count(order=1, expected=2)

        self._title("2. The same agent, with Onceward as its base URL")
        retry = self._time_out_and_retry(agent, proxy_url, order=2)
        yield self._count(order=2, expected=1) and retry.headers.get("idempotent-replayed") == "true"

        self._title("3. The agent tries that step again with another amount")
        changed = self._charge(agent, proxy_url, order=2, amount=5500)
        yield self._count(order=2, expected=1) and changed.json().get("code") == "arguments_changed"

        self._title("4. The provider charges the card, and its reply is lost")
        self.payments.inject("lost_reply", method="POST", times=1)
        recovered = self._charge(agent, proxy_url, order=3)
        self._say("Onceward", "sent nothing twice: it looked the charge up, and answered with what it found")
        yield self._count(order=3, expected=1) and recovered.is_success

    def _time_out_and_retry(self, agent: httpx.Client, base_url: str, order: int) -> httpx.Response:
        self.payments.inject("delay", method="POST", delay_s=SLOW_CHARGE_S, times=1)
        with suppress(httpx.ReadTimeout):
            self._charge(agent, base_url, order, timeout=PATIENCE_S)
        self._say("", f"[yellow]no answer within {PATIENCE_S} s[/], so the agent retries")
        return self._charge(agent, base_url, order)

    def _charge(
        self, agent: httpx.Client, base_url: str, order: int, amount: int = 5000, **options: Any
    ) -> httpx.Response:
        self._say("agent", f"POST /v1/charges  ${amount / 100:.2f}  (workflow order-{order}, step charge)")
        response = agent.post(
            f"{base_url}/v1/charges",
            json={"customer": f"cus_{order}", "amount": amount, "currency": "usd"},
            headers={"Onceward-Workflow": f"order-{order}", "Onceward-Step": "charge"},
            **options,
        )
        self._say("", f"{response.status_code} {escape(_summary(response))}")
        return response

    def _count(self, order: int, expected: int) -> bool:
        charges = self.payments.count_effects(f"cus_{order}")
        colour = "green" if charges == 1 else "red"
        self._say(
            "provider", f"[bold {colour}]{charges} charge{'' if charges == 1 else 's'}[/] for order-{order}"
        )
        return charges == expected

    def _title(self, title: str) -> None:
        self.console.print(f"\n[bold]{title}[/]")

    def _say(self, who: str, what: str) -> None:
        self.console.print(f"   [dim]{who:<9}[/] {what}")


def _summary(response: httpx.Response) -> str:
    body = response.json()
    if "changed" in body:
        return f"{body['code']}: {', '.join(body['changed'])}"
    if not response.is_success:
        return str(body.get("message"))
    replayed = "  Idempotent-Replayed: true (a replay)" if "idempotent-replayed" in response.headers else ""
    return f"{body['id']}{replayed}"


ORDERS = 12
THINKING_S = 0.06
"""An agent pauses between its calls, and a timeline without that would be all dots."""

SAMPLE_UPSTREAMS = """\
  shop:
    url: ${PAYMENTS_URL}
    routes:
      customer:
        match: POST /v1/customers
        undo: not_needed
      charge:
        match: POST /v1/charges
        approval: {when: args.amount > 50000}
        undo: {method: POST, path: /v1/refunds, json: {charge: "{{ response.body.id }}"}}
      refund:
        match: POST /v1/refunds
        outcome: {failed: response.status == 429}
  legacy-billing:
    url: ${PAYMENTS_URL}
    routes:
      charge:
        match: POST /v1/charges
"""
"""To follow a policy's own upstreams."""


@dataclass
class SampleTraffic:
    payments: MockControl
    agent: httpx.Client
    """Its base URL is the proxy's."""

    def fill(self) -> None:
        for number in range(ORDERS):
            self._order(number)
        self._trip_that_is_called_off()
        self._refund_that_is_refused()
        self._reply_that_is_lost()
        self._charge("order-1042", "charge", 125_000, description="Annual plan, 25 seats")

    def _order(self, number: int) -> None:
        name, amount = f"order-{1001 + number}", 1900 + 700 * number
        self._write(name, "sign up", "/shop/v1/customers", {"email": f"{name}@example.com"})
        for _ in range(1 + number % 3):
            self._charge(name, "charge", amount)
        if number % 5 == 2:
            self._charge(name, "charge", amount + 500)
        if number < ORDERS - 2:
            self._end(name, "abort" if number % 4 == 3 else "commit")

    def _trip_that_is_called_off(self) -> None:
        trip = "trip-lisbon"
        self._slow_charge(trip, "booking fee", 1500, 0.1)
        self._slow_charge(f"{trip}/flights", "outbound", 18_900, 0.25, parent=trip)
        self._slow_charge(f"{trip}/flights", "return", 16_400, 0.2)
        self._end(f"{trip}/flights", "commit")
        self._slow_charge(f"{trip}/hotel", "deposit", 9000, 0.15, parent=trip)
        self._charge(f"{trip}/hotel", "balance", 36_000, source="tok_chargeDeclined")
        self.payments.inject("delay", path="/v1/refunds", delay_s=0.12, times=4)
        self._end(trip, "abort")

    def _refund_that_is_refused(self) -> None:
        self._charge("order-1037", "charge", 8400)
        self.payments.inject("rate_limit", path="/v1/refunds", times=1)
        self._end("order-1037", "abort")

    def _reply_that_is_lost(self) -> None:
        self.payments.inject("lost_reply", method="POST", times=1)
        body = {"customer": "cus_invoice-2291", "amount": 32_000, "currency": "usd"}
        self._write("invoice-2291", "collect", "/legacy-billing/v1/charges", body)

    def _slow_charge(self, workflow: str, step: str, amount: int, delay_s: float, parent: str = "") -> None:
        self.payments.inject("delay", method="POST", delay_s=delay_s, times=1)
        self._charge(workflow, step, amount, parent)
        time.sleep(THINKING_S)

    def _charge(self, workflow: str, step: str, amount: int, parent: str = "", **more: str) -> None:
        body = {"customer": f"cus_{workflow.partition('/')[0]}", "amount": amount, "currency": "usd", **more}
        self._write(workflow, step, "/shop/v1/charges", body, parent)

    def _write(self, workflow: str, step: str, path: str, body: object, parent: str = "") -> None:
        names = {"Onceward-Workflow": workflow, "Onceward-Step": step, "Onceward-Parent": parent}
        self.agent.post(path, json=body, headers=names)

    def _end(self, workflow: str, action: str) -> None:
        self.agent.post(f"/_onceward/v1/workflows/{quote(workflow, safe='')}/{action}")
