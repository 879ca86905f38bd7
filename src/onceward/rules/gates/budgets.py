"""`budget`: caps on the number of calls and on a sum, over a workflow tree or over a caller's recent past.

An operation counts for as long as it has, or may yet have, an effect. Sums are exact decimals.
"""

import math
import re
from decimal import Context, Decimal

from onceward.model.records import Operation, Spend, Tally, Totals, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import TALLY, Snapshot
from onceward.model.states import LIVE, State
from onceward.policy.expressions import ExpressionError, Variables
from onceward.policy.schema import Budget
from onceward.rules import trees
from onceward.rules.gates.gate import Gate, GatedCall
from onceward.rules.identity import keys

SLICES = 100
"""A period is counted in slices, and a call counts until its slice has left the period."""

_AMOUNT = re.compile(r"\d{1,40}(\.\d{1,40})?", re.ASCII)
_EXACT = Context(prec=120)


class BudgetGate(Gate):
    def check(self, gated: GatedCall) -> None:
        if budget := gated.route.budget:
            gated.spend = _spend_within(gated.snapshot, budget, gated.lineage, gated.values)

    def on_change(self, snapshot: Snapshot, op: Operation, previous: State, workflow: Workflow) -> None:
        if op.spend and (op.state in LIVE) != (previous in LIVE):
            (_charge if op.state in LIVE else _refund)(snapshot, op, trees.root_of(snapshot, workflow))


def _spend_within(snapshot: Snapshot, budget: Budget, lineage: list[Workflow], values: Variables) -> Spend:
    """What the call would spend. Raises if it does not fit."""
    amount = _amount(budget, values)
    calls, total = _used(snapshot, budget, lineage)
    where = f"in any {budget.per:.15g} s" if budget.per else "in this workflow"
    if budget.max_calls is not None and calls >= budget.max_calls:
        raise _exceeded(budget, f"has max_calls {budget.max_calls} {where}, and none is left")
    if budget.max_sum is not None and _EXACT.add(total, amount) > budget.max_sum:
        left = max(Decimal(0), _EXACT.subtract(budget.max_sum, total))
        raise _exceeded(
            budget,
            f"has max_sum {budget.max_sum:f} {where}; {left:f} is left, and this needs {amount:f}",
        )
    return Spend(name=budget.name, amount=f"{amount:f}", per_s=budget.per, bucket=None)


def _charge(snapshot: Snapshot, op: Operation, root: Workflow) -> None:
    if op.spend and op.spend["per_s"]:
        slice_ms = op.spend["per_s"] * 1000 / SLICES
        bucket = math.ceil(math.ceil(snapshot.steady_now * 1000 / slice_ms) * slice_ms)
        op.spend = op.spend | {"bucket": str(bucket)}
    _count(snapshot, op, root, 1)


def _refund(snapshot: Snapshot, op: Operation, root: Workflow) -> None:
    _count(snapshot, op, root, -1)


def merge_totals(into: Totals, totals: Totals) -> None:
    for name, (calls, total) in totals.items():
        _add(into, name, calls, Decimal(total))


def _count(snapshot: Snapshot, op: Operation, root: Workflow, calls: int) -> None:
    spend = op.spend
    if spend is None:
        return
    amount = _EXACT.multiply(Decimal(spend["amount"]), calls)
    if spend["per_s"] is None or spend["bucket"] is None:
        _add(root.spent, spend["name"], calls, amount)
        return
    tally = _tally(snapshot, root.caller, spend["name"])
    if calls > 0:  # Not on a refund, whose period may be an earlier policy's shorter one.
        tally.totals = _recent(tally, snapshot.steady_now, spend["per_s"])
        tally.needed_until = max(tally.needed_until, int(spend["bucket"]) / 1000 + spend["per_s"])
    if calls > 0 or spend["bucket"] in tally.totals:
        _add(tally.totals, spend["bucket"], calls, amount)
    tally.changed_at = snapshot.now
    snapshot.put(tally)


def _add(totals: Totals, name: str, calls: int, amount: Decimal) -> None:
    made, total = totals.get(name, (0, "0"))
    totals[name] = [made + calls, f"{_EXACT.add(Decimal(total), amount):f}"]


def _used(snapshot: Snapshot, budget: Budget, lineage: list[Workflow]) -> tuple[int, Decimal]:
    if budget.per:
        tally = _tally(snapshot, lineage[0].caller, budget.name)
        entries = list(_recent(tally, snapshot.steady_now, budget.per).values())
    else:
        # Only a root holds totals, and a workflow that this very call gives a parent is still one.
        entries = [each.spent[budget.name] for each in lineage if budget.name in each.spent]
    total = Decimal(0)
    for _, amount in entries:
        total = _EXACT.add(total, Decimal(amount))
    return sum(calls for calls, _ in entries), total


def _tally(snapshot: Snapshot, caller: str, name: str) -> Tally:
    tally_id = keys.tally_id("budget", caller, name)
    return snapshot.get(TALLY, tally_id) or Tally(id=tally_id)


def _recent(tally: Tally, now: float, per_s: float) -> Totals:
    return {ends_ms: entry for ends_ms, entry in tally.totals.items() if int(ends_ms) / 1000 + per_s > now}


def _amount(budget: Budget, values: Variables) -> Decimal:
    if budget.sum is None:
        return Decimal(0)
    try:
        value = budget.sum.evaluate(values)
    except ExpressionError as error:
        raise _no_amount(budget, str(error)) from None
    # The shortest spelling of a double is the decimal that the caller wrote.
    text = f"{Decimal(repr(value)):f}" if isinstance(value, float) else str(value)
    if not _AMOUNT.fullmatch(text):
        raise _no_amount(budget, f"`{budget.sum.source}` is not one")
    return Decimal(text)


def _no_amount(budget: Budget, cause: str) -> Refusal:
    return Refusal(
        Code.DENIED,
        f"Nothing was sent: the budget `{budget.name}` needs an amount that is a plain number, "
        f"zero or more, and {cause}.",
    )


def _exceeded(budget: Budget, cause: str) -> Refusal:
    advice = "Stay within it, wait for earlier calls to age out" if budget.per else "Stay within it"
    return Refusal(
        Code.BUDGET_EXCEEDED,
        f"Nothing was sent: the budget `{budget.name}` {cause}. {advice}, or stop and tell a person.",
        budget=budget.name,
    )
