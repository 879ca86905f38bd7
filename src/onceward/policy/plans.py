"""Reads a plan: a list of follow-up calls, submitted by a caller, that may use one another's results.

The whole plan is checked before any step runs. It is not trusted, so its size is bounded before anything in
it is compiled, and its expressions are restricted ones. `rules.workflows.plans` runs it.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import ValidationError, field_validator

from onceward.model.messages import METHOD_OVERRIDES, Request
from onceward.model.secret_names import secret_in_parameter, secret_named
from onceward.policy.expressions import ExpressionError, Variables
from onceward.policy.expressions.reach import ITEMS, MAX_CHARS
from onceward.policy.expressions.restricted import MeteredVariables, RestrictedExpression, compile_restricted
from onceward.policy.expressions.runtime import MESSAGE_MEMBERS
from onceward.policy.expressions.templates import Template, expression_spans
from onceward.policy.problems import suggest
from onceward.policy.schema import FollowUp
from onceward.policy.schema.routes import expressions_in
from onceward.policy.schema.upstreams import CREDENTIAL_HEADERS
from onceward.policy.schema.validation import first_finding
from onceward.policy.schema.values import UpstreamName, parsed

MAX_STEPS = 100
MAX_EXPRESSIONS = 300
MAX_EXPRESSION_CHARS = 15_000
MAX_VALUES = 10_000
MAX_CHARS_IN_ALL = 256 * 1024
MAX_DEPTH = 32

_STEP_NAME = re.compile("[^\0-\x1f\x7f-\x9f\ud800-\udfff]{1,255}")
_SURROGATE = re.compile("[\ud800-\udfff]")


class PlanError(Exception):
    """A plan that cannot be run. Its text names the step at fault."""


def _is_step_name(value: object) -> bool:
    return isinstance(value, str) and bool(_STEP_NAME.fullmatch(value)) and len(value.encode()) <= 255


def _step_name(value: object) -> object:
    if not _is_step_name(value):
        raise ValueError("a step's name is a text of 1 to 255 bytes, with no control character")
    return value


class PlanStep(FollowUp):
    """One call of a plan. Its templates can read `workflow`, and the results of earlier `steps`."""

    scope: ClassVar[tuple[str, ...]] = ("steps", "workflow")
    max_bytes: ClassVar[int] = 256 * 1024

    step: Annotated[str, parsed(_step_name)]
    upstream: UpstreamName

    @classmethod
    def template(cls, written: str) -> Template:
        return Template(written, cls.scope, compile_restricted)

    @field_validator("headers")
    @classmethod
    def _has_plain_headers(cls, headers: dict[str, Template]) -> dict[str, Template]:
        for name in headers:
            if name in CREDENTIAL_HEADERS:
                raise ValueError(f"a plan is stored, so it may not carry a credential such as `{name}`")
            if name in METHOD_OVERRIDES or name.startswith("onceward-"):
                raise ValueError(f"a step may not set `{name}`")
        return headers

    @cached_property
    def uses(self) -> frozenset[str]:
        """The names of the steps whose results this step reads."""
        return frozenset(chain[0] for chain in _results_read(self))

    @property
    def written_secrets(self) -> list[str]:
        """The names of the headers and query parameters in which the plan spells out a secret.

        A value that has an expression, such as one taken from an earlier step, does not count.
        """
        headers = [name for name, _ in _literal_values("", self.headers) if secret_named(name)]
        return headers + [
            name for name, text in _literal_values("", self.query) if secret_in_parameter(name, text)
        ]

    @property
    def outline(self) -> str:
        """The step's path, with `x` in place of each expression."""
        return self.path.outline

    def render(self, variables: Variables) -> Request:
        """Build the request. All the step's expressions share one allowance of work."""
        return super().render(MeteredVariables(variables))


def read_plan(steps: object) -> tuple[PlanStep, ...]:
    """Check and compile the parsed JSON of a plan's `steps`. Raises `PlanError`."""
    if not isinstance(steps, list) or not 1 <= len(steps) <= MAX_STEPS:
        raise PlanError(f"`steps` must be a list of 1 to {MAX_STEPS} steps")
    size, plan = _SizeCounter(), dict[str, PlanStep]()
    for number, written in enumerate(steps, start=1):
        name = written.get("step") if isinstance(written, dict) else None
        try:
            step = _read_step(size.count_and_copy(written, 0))
            _check_references(step, plan)
        except (ValueError, ExpressionError) as error:
            label = f"step {number} (`{name}`)" if _is_step_name(name) else f"step {number}"
            raise PlanError(f"{label}: {error}") from None
        plan[step.step] = step
    return tuple(plan.values())


def _literal_values(name: str, value: object) -> Iterator[tuple[str, str]]:
    """Yield each value that has no expression in it, with its name as a query would spell it."""
    if isinstance(value, dict):
        for member, item in value.items():
            yield from _literal_values(f"{name}[{member}]" if name else member, item)
    elif isinstance(value, list):
        for item in value:
            yield from _literal_values(name, item)
    elif not (isinstance(value, Template) and value.expressions):
        yield name, value.outline if isinstance(value, Template) else str(value)


def _read_step(written: object) -> PlanStep:
    try:
        step = PlanStep.model_validate(written)
    except ValidationError as error:
        place, message = first_finding(PlanStep, error)
        where = ".".join(map(str, place))[:200]
        raise ValueError(f"{where}: {message}" if where else message) from None
    if not any(expressions_in(step)):
        # A step with no expression can be rendered already, which reports its mistakes before the plan runs.
        step.render(lambda _name: None)
    return step


def _check_references(step: PlanStep, earlier: dict[str, PlanStep]) -> None:
    """Check that a step has a name of its own, and reads only the results of earlier steps."""
    if step.step in earlier:
        raise ValueError("an earlier step has the same name")
    for chain in _results_read(step):
        if not chain or chain[0] == ITEMS:
            raise ValueError("name the step to read, as in `steps.NAME.body` or `steps['a-b'].body`")
        if chain[0] not in earlier:
            hint = suggest(chain[0], earlier) if earlier else "the first step can read none"
            raise ValueError(f"no earlier step is named `{chain[0]}`; {hint}")
        if chain[1:] and chain[1] not in (*MESSAGE_MEMBERS, ITEMS):
            raise ValueError(f"`steps.{chain[0]}` has no `{chain[1]}`; {suggest(chain[1], MESSAGE_MEMBERS)}")


def _results_read(step: PlanStep) -> list[tuple[str, ...]]:
    """List what the step reads below `steps`, such as `("order", "body", "id")`."""
    return [
        reference.chain[1:]
        for _, expression in expressions_in(step)
        if isinstance(expression, RestrictedExpression)
        for reference in expression.reach.references
        if reference.chain[0] == "steps"
    ]


class _SizeCounter:
    """Counts a plan's parts, so that a plan past a limit is refused before anything in it is compiled."""

    def __init__(self) -> None:
        self._values = self._chars = self._expressions = self._expression_chars = 0

    def count_and_copy(self, value: object, depth: int) -> object:
        """Count a value against the limits, and return a copy with floats in place of decimals."""
        self._values += 1
        _check_limit(self._values, MAX_VALUES, "keys and values")
        _check_limit(depth, MAX_DEPTH, "levels of nesting")
        if isinstance(value, dict):
            return {
                self.count_and_copy(name, depth): self.count_and_copy(item, depth + 1)
                for name, item in value.items()
            }
        if isinstance(value, list):
            return [self.count_and_copy(item, depth + 1) for item in value]
        if isinstance(value, str):
            self._count_text(value)
        if isinstance(value, Decimal | float):
            if not abs(float(value)) < 2**53 or Decimal(repr(float(value))) != Decimal(str(value)):
                raise ValueError("it has a number that cannot be sent exactly; write it as a text")
            return float(value)
        return value

    def _count_text(self, text: str) -> None:
        self._chars += len(text)
        _check_limit(self._chars, MAX_CHARS_IN_ALL, "characters")
        if _SURROGATE.search(text):
            raise ValueError("it has a text that is not valid Unicode")
        for opening, closing in expression_spans(text, MAX_CHARS):
            self._expressions += 1
            self._expression_chars += closing - opening - 2
            _check_limit(self._expressions, MAX_EXPRESSIONS, "expressions")
            _check_limit(self._expression_chars, MAX_EXPRESSION_CHARS, "characters of expressions")


def _check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"a plan may have at most {limit:,} {what}")
