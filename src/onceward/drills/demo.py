"""What `onceward demo` shows: one agent that retries a charge, first without Onceward and then with it.

The agent then rewords a charge after a restart, and confirms a second charge that it does mean.
The proxy is real, and every count of charges comes from the mock payment API itself. With `--stay`,
`SampleTraffic` then gives the web console something to show.
"""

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

PRICE_CENTS = 5000
AGENT_TIMEOUT_S = 0.7
SLOW_CHARGE_S = 1.4
"""A slow charge takes longer than the agent waits, so the agent retries it."""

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
  no-routes:
    url: ${PAYMENTS_URL}
"""


SAMPLE_ORDERS = 12
PAUSE_BETWEEN_CALLS_S = 0.06
"""A real agent pauses between its calls. Without a pause, the console's timeline would be all dots."""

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
"""The upstreams that `SampleTraffic` calls. This text is appended to the `upstreams` of `POLICY`."""


@dataclass
class Demo:
    """Acts as the agent, and narrates each call and its result on `console`."""

    payments: MockControl
    console: Console

    @contextmanager
    def running_proxy(self) -> Iterator[ProxyProcess]:
        """Start a proxy in front of the mock, on a temporary ledger. Both are removed when the block ends."""
        with TemporaryDirectory(prefix="onceward-demo-") as name:
            folder = Path(name)
            (folder / "policy.yaml").write_text(POLICY + SAMPLE_UPSTREAMS)
            with ProxyProcess(
                ["--policy", "policy.yaml"], folder, {"PAYMENTS_URL": self.payments.url}
            ) as proxy:
                yield proxy

    def run(self, proxy: ProxyProcess) -> bool:
        """Play the scenes, and return whether every one of them ended as it should."""
        with httpx.Client(trust_env=False, timeout=30) as agent:
            as_expected = [
                *self._play_retries(agent, f"{proxy.url}/payments"),
                *self._play_rewordings(agent, f"{proxy.url}/no-routes"),
            ]
        return all(as_expected)

    def fill_console(self, proxy: ProxyProcess) -> None:
        """Send sample traffic through the proxy, and print how to sign in to its web console."""
        self._print_title(
            "7. A day at a small shop, with an approval, an unknown outcome and a refund that failed"
        )
        with httpx.Client(base_url=proxy.url, trust_env=False, timeout=30) as agent:
            SampleTraffic(self.payments, agent).send()
        self._print_line("console", proxy.admin_url)
        self._print_line("token", proxy.token)
        self._print_line("provider", f"{self.payments.url}/_mock/effects")
        self.console.print("\nSign in with that token, and decide what waits. Ctrl-C stops it all.")

    def _play_retries(self, agent: httpx.Client, proxy_url: str) -> Iterator[bool]:
        """Play the scenes whose charge has a step, and yield whether each ended as it should."""
        self._print_title("1. Without Onceward: a slow charge, a timeout and a retry")
        self._time_out_and_retry(agent, self.payments.url, order=1)
        yield self._check_charges(order=1, expected=2)

        self._print_title("2. The same agent, with Onceward as its base URL")
        retry = self._time_out_and_retry(agent, proxy_url, order=2)
        yield self._check_charges(order=2, expected=1) and retry.headers.get("idempotent-replayed") == "true"

        self._print_title("3. The agent tries that step again with another amount")
        changed = self._charge(agent, proxy_url, order=2, amount=5500)
        yield self._check_charges(order=2, expected=1) and changed.json().get("code") == "arguments_changed"

        self._print_title("4. The provider charges the card, and its reply is lost")
        self.payments.inject("lost_reply", method="POST", times=1)
        recovered = self._charge(agent, proxy_url, order=3)
        self._print_line(
            "Onceward", "sent nothing twice: it looked the charge up, and answered with what it found"
        )
        yield self._check_charges(order=3, expected=1) and recovered.is_success

    def _play_rewordings(self, agent: httpx.Client, proxy_url: str) -> Iterator[bool]:
        """Play the scenes that have no step and no route, and yield whether each ended as it should."""

        def charge(description: str, run: int, token: str = "") -> httpx.Response:
            headers = {"Onceward-Run": str(run)} | ({"Onceward-Again": token} if token else {})
            label = f"run {run}, confirmed" if token else f"run {run}"
            return self._post_charge(agent, proxy_url, 4, label, headers, {"description": description})

        self._print_title("5. With no policy and no step: a restarted model rewords its charge")
        charge("Pro plan, March", run=1)
        self._print_line("", "[yellow]the agent restarts[/], and its model has forgotten that charge")
        reworded = charge("March subscription", run=2)
        yield self._check_charges(order=4, expected=1) and reworded.json().get("code") == "already_done"

        self._print_title("6. The customer does want a second seat, so the model confirms")
        token = charge("Second seat", run=2).json().get("again", "")
        self._print_line("", "[yellow]the model means it[/], and sends the refusal's token as Onceward-Again")
        confirmed = charge("Second seat", run=2, token=token)
        yield self._check_charges(order=4, expected=2, meant=2) and bool(token) and confirmed.is_success

    def _time_out_and_retry(self, agent: httpx.Client, base_url: str, order: int) -> httpx.Response:
        self.payments.inject("delay", method="POST", delay_s=SLOW_CHARGE_S, times=1)
        with suppress(httpx.ReadTimeout):
            self._charge(agent, base_url, order, timeout=AGENT_TIMEOUT_S)
        self._print_line("", f"[yellow]no answer within {AGENT_TIMEOUT_S} s[/], so the agent retries")
        return self._charge(agent, base_url, order)

    def _charge(
        self, agent: httpx.Client, base_url: str, order: int, amount: int = PRICE_CENTS, **options: Any
    ) -> httpx.Response:
        step = {"Onceward-Step": "charge"}
        return self._post_charge(agent, base_url, order, "step charge", step, {"amount": amount}, **options)

    def _post_charge(
        self,
        agent: httpx.Client,
        base_url: str,
        order: int,
        label: str,
        headers: dict[str, str],
        fields: dict[str, Any],
        **options: Any,
    ) -> httpx.Response:
        """Post a charge and print it with its answer. `label` tells the viewer what is in `headers`."""
        body: dict[str, Any] = {"customer": f"cus_{order}", "amount": PRICE_CENTS, "currency": "usd"}
        body |= fields
        what = f"${body['amount'] / 100:.2f}" + (f' "{body["description"]}"' if "description" in body else "")
        self._print_line("agent", f"POST /v1/charges  {what}  (workflow order-{order}, {label})")
        response = agent.post(
            f"{base_url}/v1/charges",
            json=body,
            headers={"Onceward-Workflow": f"order-{order}"} | headers,
            **options,
        )
        self._print_line("", f"{response.status_code} {escape(_describe_response(response))}")
        return response

    def _check_charges(self, order: int, expected: int, meant: int = 1) -> bool:
        """Print how many charges the mock made for an order, and return whether that is as expected.

        The count is green if it is the number that the customer meant to pay.
        """
        charges = self.payments.count_effects(f"cus_{order}")
        colour = "green" if charges == meant else "red"
        self._print_line(
            "provider", f"[bold {colour}]{charges} charge{'' if charges == 1 else 's'}[/] for order-{order}"
        )
        return charges == expected

    def _print_title(self, title: str) -> None:
        self.console.print(f"\n[bold]{title}[/]")

    def _print_line(self, who: str, what: str) -> None:
        self.console.print(f"   [dim]{who:<9}[/] {what}")


@dataclass
class SampleTraffic:
    """A small shop's orders and mishaps, which leave something on every page of the web console."""

    payments: MockControl
    agent: httpx.Client
    """A client whose base URL is the proxy's."""

    def send(self) -> None:
        for number in range(SAMPLE_ORDERS):
            self._place_order(number)
        self._book_and_cancel_trip()
        self._fail_a_refund()
        self._lose_a_reply()
        # This amount needs approval, so the charge stays waiting for an operator.
        self._charge("order-1042", "charge", 125_000, description="Annual plan, 25 seats")

    def _place_order(self, number: int) -> None:
        """Place one order. Some retry their charge or change its amount, and the last two stay open."""
        name, amount = f"order-{1001 + number}", 1900 + 700 * number
        self._write(name, "sign up", "/shop/v1/customers", {"email": f"{name}@example.com"})
        for _ in range(1 + number % 3):
            self._charge(name, "charge", amount)
        if number % 5 == 2:
            self._charge(name, "charge", amount + 500)
        if number < SAMPLE_ORDERS - 2:
            self._end_workflow(name, "abort" if number % 4 == 3 else "commit")

    def _book_and_cancel_trip(self) -> None:
        """Book a trip with child workflows. Its last charge is declined, and the abort refunds the rest."""
        trip = "trip-lisbon"
        self._slow_charge(trip, "booking fee", 1500, 0.1)
        self._slow_charge(f"{trip}/flights", "outbound", 18_900, 0.25, parent=trip)
        self._slow_charge(f"{trip}/flights", "return", 16_400, 0.2)
        self._end_workflow(f"{trip}/flights", "commit")
        self._slow_charge(f"{trip}/hotel", "deposit", 9000, 0.15, parent=trip)
        self._charge(f"{trip}/hotel", "balance", 36_000, source="tok_chargeDeclined")
        self.payments.inject("delay", path="/v1/refunds", delay_s=0.12, times=4)
        self._end_workflow(trip, "abort")

    def _fail_a_refund(self) -> None:
        """Leave a workflow whose undo has failed."""
        self._charge("order-1037", "charge", 8400)
        self.payments.inject("rate_limit", path="/v1/refunds", times=1)
        self._end_workflow("order-1037", "abort")

    def _lose_a_reply(self) -> None:
        """Leave an unknown outcome, on a route that has no probe to settle it."""
        self.payments.inject("lost_reply", method="POST", times=1)
        body = {"customer": "cus_invoice-2291", "amount": 32_000, "currency": "usd"}
        self._write("invoice-2291", "collect", "/legacy-billing/v1/charges", body)

    def _slow_charge(self, workflow: str, step: str, amount: int, delay_s: float, parent: str = "") -> None:
        self.payments.inject("delay", method="POST", delay_s=delay_s, times=1)
        self._charge(workflow, step, amount, parent)
        time.sleep(PAUSE_BETWEEN_CALLS_S)

    def _charge(self, workflow: str, step: str, amount: int, parent: str = "", **more: str) -> None:
        body = {"customer": f"cus_{workflow.partition('/')[0]}", "amount": amount, "currency": "usd", **more}
        self._write(workflow, step, "/shop/v1/charges", body, parent)

    def _write(self, workflow: str, step: str, path: str, body: object, parent: str = "") -> None:
        names = {"Onceward-Workflow": workflow, "Onceward-Step": step, "Onceward-Parent": parent}
        self.agent.post(path, json=body, headers=names)

    def _end_workflow(self, workflow: str, action: str) -> None:
        self.agent.post(f"/_onceward/v1/workflows/{quote(workflow, safe='')}/{action}")


def _describe_response(response: httpx.Response) -> str:
    body = response.json()
    if body.get("code") == "already_done":
        return f"already_done: not sent, since only its {', '.join(body['changed'])} is new"
    if "changed" in body:
        return f"{body['code']}: {', '.join(body['changed'])}"
    if not response.is_success:
        return str(body.get("message"))
    replayed = "  Idempotent-Replayed: true (a replay)" if "idempotent-replayed" in response.headers else ""
    return f"{body['id']}{replayed}"
