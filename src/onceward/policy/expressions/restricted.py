"""Runs the expressions that come from a caller, which must not stall other callers or use much memory.

The CEL library has no cost limit. So Onceward estimates an expression's cost before running it, and refuses
one that is too expensive. `reach` admits only expressions whose cost follows from the size of their data, and
this module measures that data. A `${…}` in a caller's expression is never filled in.
"""

from collections.abc import Iterable
from functools import lru_cache

from onceward.policy.expressions.reach import ITEMS, Chain, reach_of
from onceward.policy.expressions.runtime import (
    CALL_SCOPE,
    Expression,
    ExpressionError,
    Selection,
    Variables,
    selection_for,
)

MAX_WORK = 100_000
"""The allowance, in units.

A unit is reading one value or `_BYTES_PER_UNIT` of text, or one token for one item.
"""
MAX_ITERATIONS = 10_000
"""The CEL library's own limit. It is here only to be named in a message."""
MAX_FILTERED_ITEMS = 500
"""The library's `filter` takes quadratic memory: 4 MB for this many items."""

_BYTES_PER_UNIT = 16
_UNITS_TO_CONVERT = 2
_UNITS_TO_CONVERT_A_CONTAINER = 6


class MeteredVariables:
    """Variables with one allowance of work, which all the expressions that are given them share."""

    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self._work = 0.0

    def __call__(self, name: str) -> object:
        return self._variables(name)

    def spend(self, units: float) -> None:
        """Take units from the allowance, and raise if it is used up."""
        self._work += units
        if self._work > MAX_WORK:
            raise _TooExpensiveError(
                f"it reads too much data: a caller's expressions may take {MAX_WORK:,} units of work "
                f"and {MAX_ITERATIONS:,} iterations"
            )


class RestrictedExpression(Expression):
    """An expression from a caller. It fails with `ExpressionError` if it would cost too much to run."""

    __slots__ = ("_reachable", "reach")

    def __init__(self, source: str, available: Iterable[str]) -> None:
        scope = tuple(available)
        self.reach = reach_of(source, scope)
        super().__init__(source, scope)
        self._reachable = selection_for([each.chain for each in self.reach.references]) or {}

    def evaluate(self, variables: Variables) -> object:
        meter = variables if isinstance(variables, MeteredVariables) else MeteredVariables(variables)
        estimator = _CostEstimator(meter, self.reach.copies)
        try:
            data = {
                name: estimator.collect(variables(name), inner) for name, inner in self._reachable.items()
            }
            self._charge_for_evaluation(data, estimator, meter)
        except _TooExpensiveError as error:
            raise ExpressionError(f"`{self.source}` failed: {error}") from None
        except RecursionError:
            raise ExpressionError(f"`{self.source}` failed: a value is nested too deeply") from None
        return super().evaluate(data.get)

    def _charge_for_evaluation(
        self, data: dict[str, object], estimator: "_CostEstimator", meter: MeteredVariables
    ) -> None:
        """Charge the meter for each loop's condition, and for each time that a reference is read."""

        def items_in(over: Chain) -> int:
            return _item_count(data, over) if over else self.reach.literal_items

        if sum(items_in(loop.over) for loop in self.reach.loops if loop.is_filter) > MAX_FILTERED_ITEMS:
            raise _TooExpensiveError(f"here `filter` may pass over at most {MAX_FILTERED_ITEMS} items in all")
        for over, body, _ in self.reach.loops:
            meter.spend(items_in(over) * (len(body) + estimator.text_cost("".join(body))))
        for chain, repeats_with in self.reach.references:
            times = 1 if repeats_with is None else max(1, items_in(repeats_with))
            meter.spend(times * estimator.reading_cost(data, chain))


@lru_cache(maxsize=256)
def compile_restricted(source: str, scope: tuple[str, ...]) -> RestrictedExpression:
    """Compile a caller's expression, or return it from a cache of recent ones."""
    return RestrictedExpression(source, scope)


def compile_constraint(source: str) -> Expression:
    """Compile a condition that each write of a workflow must meet.

    Raises `ExpressionError`, naming the rule that the condition breaks.
    """
    compiled = compile_restricted(source, CALL_SCOPE)
    if compiled.is_boolean() is False:
        raise ExpressionError("the expression is never true or false; compare it with something")
    return compiled


class _TooExpensiveError(Exception):
    """An expression would pass a limit. The text is a clause that names the limit."""


def _item_count(value: object, chain: Chain) -> int:
    """Return the number of items in the longest list or map that the chain leads to."""
    if not isinstance(value, dict | list):
        return 0
    if not chain:
        return len(value)
    if isinstance(value, dict):
        return _item_count(value.get(chain[0]), chain[1:])
    return max((_item_count(item, chain[1:]) for item in value), default=0)


class _CostEstimator:
    """Collects the data that an expression can reach, and estimates the cost of reading it.

    `copies` is how often the expression may copy a text. Each copy makes every value dearer.
    """

    def __init__(self, meter: MeteredVariables, copies: int) -> None:
        self._meter = meter
        self._units_per_value = 1 + copies / 4
        self._units_per_byte = (1 + copies) / _BYTES_PER_UNIT

    def collect(self, value: object, selection: Selection) -> object:
        """Return a copy of the selected part of a value, and charge the meter for converting it."""
        value = value() if callable(value) else value
        if not isinstance(value, dict | list | tuple):
            self._meter.spend(_UNITS_TO_CONVERT + (self.text_cost(value) if isinstance(value, str) else 0))
            return value
        self._meter.spend(_UNITS_TO_CONVERT_A_CONTAINER)
        if isinstance(value, dict):
            if selection is None or ITEMS in selection:
                return {self.collect(name, None): self.collect(item, None) for name, item in value.items()}
            return {
                name: self.collect(value[name], inner) for name, inner in selection.items() if name in value
            }
        if selection is None or ITEMS in selection:
            return [self.collect(item, selection and selection[ITEMS]) for item in value]
        return []

    def reading_cost(self, value: object, chain: Chain) -> float:
        """Return the units that it takes to read, once, what a chain reaches in collected data."""
        if isinstance(value, str):
            return self._units_per_value + self.text_cost(value)
        below = 0.0
        if isinstance(value, list) and chain[:1] in ((), (ITEMS,)):
            below = sum(self.reading_cost(item, chain[1:]) for item in value)
        elif isinstance(value, dict) and chain[:1] in ((), (ITEMS,)):
            below = sum(
                self.reading_cost(name, ()) + self.reading_cost(item, ()) for name, item in value.items()
            )
        elif isinstance(value, dict):
            return self.reading_cost(value.get(chain[0]), chain[1:])
        return self._units_per_value + below

    def text_cost(self, text: str) -> float:
        """Return the units for a text. One that is not ASCII is counted at four bytes a character."""
        return len(text) * (1 if text.isascii() else 4) * self._units_per_byte
