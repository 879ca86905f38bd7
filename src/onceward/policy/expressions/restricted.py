"""Expressions that come from a caller, which must not stall other callers or use much memory.

The runtime has no cost limit. So `reach` admits only expressions whose cost follows from the size of their
data, and that data is weighed here before the runtime sees it. No `${…}` is ever filled in.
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
    select,
)

MAX_WORK = 100_000
"""A unit is one reading of a value or of `_BYTES_PER_UNIT` of text, or one token run for one item."""
MAX_ITERATIONS = 10_000
"""The runtime's own limit."""
MAX_FILTERED_ITEMS = 500
"""The runtime's `filter` takes quadratic memory: 4 MB for this many."""

_BYTES_PER_UNIT = 16
_UNITS_TO_CONVERT = 2
_UNITS_TO_CONVERT_A_CONTAINER = 6


class _PastLimitError(Exception):
    """Its text is a clause that names the limit."""


class Metered:
    """Variables with one allowance of work, shared by the restricted expressions that get them."""

    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self._work = 0.0

    def __call__(self, name: str) -> object:
        return self._variables(name)

    def spend(self, units: float) -> None:
        self._work += units
        if self._work > MAX_WORK:
            raise _PastLimitError(
                f"it reads too much data: a caller's expressions may take {MAX_WORK:,} units of work "
                f"and {MAX_ITERATIONS:,} iterations"
            )


class Restricted(Expression):
    __slots__ = ("_gathered", "reach")

    def __init__(self, source: str, available: Iterable[str]) -> None:
        scope = tuple(available)
        self.reach = reach_of(source, scope)
        super().__init__(source, scope)
        self._gathered = select([each.chain for each in self.reach.references]) or {}

    def evaluate(self, variables: Variables) -> object:
        meter = variables if isinstance(variables, Metered) else Metered(variables)
        scales = _Scales(meter, self.reach.copies)
        try:
            data = {name: scales.gather(variables(name), inner) for name, inner in self._gathered.items()}
            self._pay_for_running(data, scales, meter)
        except _PastLimitError as error:
            raise ExpressionError(f"`{self.source}` failed: {error}") from None
        except RecursionError:
            raise ExpressionError(f"`{self.source}` failed: a value is nested too deeply") from None
        return super().evaluate(data.get)

    def _pay_for_running(self, data: dict[str, object], scales: "_Scales", meter: Metered) -> None:
        def items_in(over: Chain) -> int:
            return _longest(data, over) if over else self.reach.literal_items

        if sum(items_in(loop.over) for loop in self.reach.loops if loop.is_filter) > MAX_FILTERED_ITEMS:
            raise _PastLimitError(f"here `filter` may pass over at most {MAX_FILTERED_ITEMS} items in all")
        for over, body, _ in self.reach.loops:
            meter.spend(items_in(over) * (len(body) + scales.of_text("".join(body))))
        for chain, repeats_with in self.reach.references:
            times = 1 if repeats_with is None else max(1, items_in(repeats_with))
            meter.spend(times * scales.weigh(data, chain))


def _longest(value: object, chain: Chain) -> int:
    """The most items that a list or a map at the end of this chain has."""
    if not isinstance(value, dict | list):
        return 0
    if not chain:
        return len(value)
    if isinstance(value, dict):
        return _longest(value.get(chain[0]), chain[1:])
    return max((_longest(item, chain[1:]) for item in value), default=0)


class _Scales:
    """Takes from the variables only what an expression can reach, and weighs it."""

    def __init__(self, meter: Metered, copies: int) -> None:
        self._meter = meter
        self._units_per_value = 1 + copies / 4
        self._units_per_byte = (1 + copies) / _BYTES_PER_UNIT

    def gather(self, value: object, selection: Selection) -> object:
        value = value() if callable(value) else value
        if not isinstance(value, dict | list | tuple):
            self._meter.spend(_UNITS_TO_CONVERT + (self.of_text(value) if isinstance(value, str) else 0))
            return value
        self._meter.spend(_UNITS_TO_CONVERT_A_CONTAINER)
        if isinstance(value, dict):
            if selection is None or ITEMS in selection:
                return {self.gather(name, None): self.gather(item, None) for name, item in value.items()}
            return {
                name: self.gather(value[name], inner) for name, inner in selection.items() if name in value
            }
        if selection is None or ITEMS in selection:
            return [self.gather(item, selection and selection[ITEMS]) for item in value]
        return []

    def weigh(self, value: object, chain: Chain) -> float:
        """The work of reading, once, what a chain reaches in gathered data."""
        if isinstance(value, str):
            return self._units_per_value + self.of_text(value)
        below = 0.0
        if isinstance(value, list) and chain[:1] in ((), (ITEMS,)):
            below = sum(self.weigh(item, chain[1:]) for item in value)
        elif isinstance(value, dict) and chain[:1] in ((), (ITEMS,)):
            below = sum(self.weigh(name, ()) + self.weigh(item, ()) for name, item in value.items())
        elif isinstance(value, dict):
            return self.weigh(value.get(chain[0]), chain[1:])
        return self._units_per_value + below

    def of_text(self, text: str) -> float:
        return len(text) * (1 if text.isascii() else 4) * self._units_per_byte


@lru_cache(maxsize=256)
def restricted(source: str, scope: tuple[str, ...]) -> Restricted:
    return Restricted(source, scope)


def constraint(source: str) -> Expression:
    """A condition on each write of a workflow. Raises ExpressionError, naming the rule that it breaks."""
    compiled = restricted(source, CALL_SCOPE)
    if compiled.is_boolean() is False:
        raise ExpressionError("the expression is never true or false; compare it with something")
    return compiled
