"""The `budget` gate, which caps the number of calls and the sum of an amount that they name.

A budget without `per` covers one workflow tree, and its totals are kept in the root workflow. A budget with
`per` covers a caller's recent calls, and its totals are kept in a `Tally`. An operation counts for as long as
it has, or may yet have, an effect. Sums are exact decimals.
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
"""A period is counted in this many slices. A call counts until its whole slice has left the period."""

_AMOUNT = re.compile(r"\d{1,40}(\.\d{1,40})?", re.ASCII)
_EXACT = Context(prec=120)


class BudgetGate(Gate):
    """Refuses a write that does not fit its route's budget, and keeps the totals as operations change."""

    route_setting = "budget"

    def check(self, gated: GatedCall) -> None:
        if budget := gated.route.budget:
            gated.spend = _check_spend(gated.snapshot, budget, gated.lineage, gated.values)

    def on_change(self, snapshot: Snapshot, op: Operation, previous: State, workflow: Workflow) -> None:
        if not op.spend or (op.state in LIVE) == (previous in LIVE):
            return
        root = trees.root_of(snapshot, workflow)
        if op.state in LIVE:
            _charge(snapshot, op, root)
        else:
            _refund(snapshot, op, root)


def merge_totals(into: Totals, totals: Totals) -> None:
    """Add one workflow's totals to another's, as when a root is given a parent."""
    for name, (calls, total) in totals.items():
        _add_entry(into, name, calls, Decimal(total))


def _check_spend(snapshot: Snapshot, budget: Budget, lineage: list[Workflow], values: Variables) -> Spend:
    """Return what the call would spend. Raises `Refusal` if that does not fit in the budget."""
    amount = _amount_of_call(budget, values)
    calls, total = _used_so_far(snapshot, budget, lineage)
    where = f"in any {budget.per:.15g} s" if budget.per else "in this workflow"
    if budget.max_calls is not None and calls >= budget.max_calls:
        raise _exceeded_refusal(budget, f"has max_calls {budget.max_calls} {where}, and none is left")
    if budget.max_sum is not None and _EXACT.add(total, amount) > budget.max_sum:
        left = max(Decimal(0), _EXACT.subtract(budget.max_sum, total))
        raise _exceeded_refusal(
            budget,
            f"has max_sum {budget.max_sum:f} {where}; {left:f} is left, and this needs {amount:f}",
        )
    return Spend(name=budget.name, amount=f"{amount:f}", per_s=budget.per, bucket=None)


def _amount_of_call(budget: Budget, values: Variables) -> Decimal:
    """The value of the budget's `sum` for this call. Raises `Refusal` unless it is a number, zero or more."""
    if budget.sum is None:
        return Decimal(0)
    try:
        value = budget.sum.evaluate(values)
    except ExpressionError as error:
        raise _no_amount_refusal(budget, str(error)) from None
    # The shortest spelling of a double is the decimal that the caller wrote.
    text = f"{Decimal(repr(value)):f}" if isinstance(value, float) else str(value)
    if not _AMOUNT.fullmatch(text):
        raise _no_amount_refusal(budget, f"`{budget.sum.source}` is not one")
    return Decimal(text)


def _used_so_far(snapshot: Snapshot, budget: Budget, lineage: list[Workflow]) -> tuple[int, Decimal]:
    """The number of calls and the sum that count against the budget now."""
    if budget.per:
        tally = _callers_tally(snapshot, lineage[0].caller, budget.name)
        entries = list(_slices_in_period(tally, snapshot.steady_now, budget.per).values())
    else:
        # Only a root holds totals. But a workflow that gets its parent with this very call is still a root,
        # so the whole lineage is searched.
        entries = [each.spent[budget.name] for each in lineage if budget.name in each.spent]
    total = Decimal(0)
    for _, amount in entries:
        total = _EXACT.add(total, Decimal(amount))
    return sum(calls for calls, _ in entries), total


def _charge(snapshot: Snapshot, op: Operation, root: Workflow) -> None:
    """Count the operation against its budget. With `per`, the operation remembers its slice for a refund."""
    if op.spend and op.spend["per_s"]:
        slice_ms = op.spend["per_s"] * 1000 / SLICES
        slice_ends_ms = math.ceil(math.ceil(snapshot.steady_now * 1000 / slice_ms) * slice_ms)
        op.spend = op.spend | {"bucket": str(slice_ends_ms)}
    _add_to_totals(snapshot, op, root, 1)


def _refund(snapshot: Snapshot, op: Operation, root: Workflow) -> None:
    _add_to_totals(snapshot, op, root, -1)


def _add_to_totals(snapshot: Snapshot, op: Operation, root: Workflow, calls: int) -> None:
    """Add the operation's spend to the root's or the caller's totals. `calls` is 1, or -1 for a refund."""
    spend = op.spend
    if spend is None:
        return
    amount = _EXACT.multiply(Decimal(spend["amount"]), calls)
    if spend["per_s"] is None or spend["bucket"] is None:
        _add_entry(root.spent, spend["name"], calls, amount)
        return
    tally = _callers_tally(snapshot, root.caller, spend["name"])
    # A refund drops no old slices, because its period may be a shorter one from an earlier policy.
    if calls > 0:
        tally.totals = _slices_in_period(tally, snapshot.steady_now, spend["per_s"])
        tally.needed_until = max(tally.needed_until, int(spend["bucket"]) / 1000 + spend["per_s"])
    if calls > 0 or spend["bucket"] in tally.totals:
        _add_entry(tally.totals, spend["bucket"], calls, amount)
    tally.changed_at = snapshot.now
    snapshot.put(tally)


def _add_entry(totals: Totals, name: str, calls: int, amount: Decimal) -> None:
    made, total = totals.get(name, (0, "0"))
    totals[name] = [made + calls, f"{_EXACT.add(Decimal(total), amount):f}"]


def _callers_tally(snapshot: Snapshot, caller: str, name: str) -> Tally:
    tally_id = keys.tally_id("budget", caller, name)
    return snapshot.get(TALLY, tally_id) or Tally(id=tally_id)


def _slices_in_period(tally: Tally, now: float, per_s: float) -> Totals:
    """The tally's slices that still count. Each is named by the time at which it ends, in milliseconds."""
    return {ends_ms: entry for ends_ms, entry in tally.totals.items() if int(ends_ms) / 1000 + per_s > now}


def _no_amount_refusal(budget: Budget, cause: str) -> Refusal:
    return Refusal(
        Code.DENIED,
        f"Nothing was sent: the budget `{budget.name}` needs an amount that is a plain number, "
        f"zero or more, and {cause}.",
    )


def _exceeded_refusal(budget: Budget, cause: str) -> Refusal:
    advice = "Stay within it, wait for earlier calls to age out" if budget.per else "Stay within it"
    return Refusal(
        Code.BUDGET_EXCEEDED,
        f"Nothing was sent: the budget `{budget.name}` {cause}. {advice}, or stop and tell a person.",
        budget=budget.name,
    )
