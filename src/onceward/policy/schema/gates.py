"""The settings of gates, which refuse or hold a call, or reject its result.

This module only defines and validates them. `rules` enforces them.
"""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from onceward.policy.expressions import CALL_SCOPE, WRITE_SCOPE, Expression
from onceward.policy.schema.follow_ups import ReadingCall
from onceward.policy.schema.inline_schema import InlineSchema
from onceward.policy.schema.values import (
    Amount,
    Count,
    Duration,
    Label,
    Section,
    Size,
    Text,
    condition,
    expression,
    parsed,
)


def _default_message(earlier: dict[str, Any]) -> str:
    """Word the `message` of a rule that has none. `earlier` holds the fields validated so far."""
    that = earlier.get("that")
    return f"The policy requires that `{that.source}` holds." if that else ""


class Rule(Section):
    """A condition that must hold, and what the model is told when it does not."""

    that: Annotated[Expression, condition(*WRITE_SCOPE)] = Field(
        description="A condition. The call is denied unless it holds."
    )
    message: Text = Field(
        default_factory=_default_message,
        description="What the model is told. Say what would satisfy the rule.",
    )

    @property
    def summary(self) -> str:
        return _one_line(self.that)


class Before(ReadingCall):
    """A read made before a write, for the upstream's own validation or to get the old value for an undo."""

    that: Annotated[Expression, condition(*WRITE_SCOPE, "reply")] | None = Field(
        None, description="A condition on its `reply`. The write is denied unless it holds."
    )
    message: Text = Field(default_factory=_default_message, description="Say what would satisfy `that`.")

    @property
    def summary(self) -> str:
        check = f" must show {_one_line(self.that)}" if self.that else ""
        return f"{super().summary}{check}"


class Approval(Section):
    """Holds a write until an operator decides. With no `when`, it holds every write."""

    when: Annotated[Expression, condition(*WRITE_SCOPE)] | None = Field(
        None, description="A condition for which writes need approval. Default: all."
    )
    expires: Duration = Field(
        86400.0, description="A write that is still unsent after this long is cancelled."
    )


class Budget(Section):
    """Caps calls, or the sum of their amounts, in a workflow tree or, with `per`, for a caller."""

    name: Label = Field(
        "", description="Routes that give the same name share one budget. One in `defaults` is shared too."
    )
    max_calls: Count | None = Field(None, description="The most calls that may have an effect.")
    sum: Annotated[Expression, expression(*WRITE_SCOPE)] | None = Field(
        None, description="An expression that gives a call's amount."
    )
    max_sum: Amount | None = Field(None, description="The most that those amounts may add up to.")
    per: Duration | None = Field(
        None,
        description="Count each caller's calls over this period, instead of those of one workflow tree.",
    )

    @model_validator(mode="after")
    def _caps_something(self) -> Self:
        if (self.sum is None) != (self.max_sum is None):
            raise ValueError("`sum` gives a call's amount and `max_sum` caps the total; write both")
        if self.max_calls is None and self.sum is None:
            raise ValueError("this caps nothing; add `max_calls`, or `sum` and `max_sum`")
        if self.sum and self.sum.is_boolean():
            raise ValueError("`sum` gives a call's amount, not true or false; a condition goes in `require`")
        return self

    @property
    def summary(self) -> str:
        caps = [f"{self.max_calls} calls"] if self.max_calls else []
        caps += [] if self.max_sum is None else [f"a sum of {self.max_sum:f}"]
        span = f"per {_format_duration(self.per)}" if self.per else "per workflow"
        return f"{self.name} ({' and '.join(caps)} {span})"


class Expect(Section):
    """Checks that a successful result must pass."""

    not_empty: bool = Field(False, description='Reject a blank body, `null`, `""`, `[]` and `{}`.')
    inline_schema: Annotated[InlineSchema, parsed(InlineSchema, type="object")] | None = Field(
        None, alias="schema", description="A JSON Schema of the body, with no reference outside itself."
    )
    that: Annotated[Expression, condition(*CALL_SCOPE, "response")] | None = Field(
        None, description="A condition on the `response`."
    )
    max_size: Size | None = Field(None, description="The longest body.")

    @property
    def schema(self) -> InlineSchema | None:  # type: ignore[override]
        """The `schema` key. Its field has another name, since a field may not hide a method of pydantic's."""
        return self.inline_schema

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("this checks nothing; add `not_empty`, `schema`, `that` or `max_size`")
        return self

    @property
    def summary(self) -> str:
        checks = [field.alias or name for name, field in Expect.model_fields.items() if getattr(self, name)]
        return f"[{', '.join(checks)}]"


class Breaker(Section):
    """Stops calls to an upstream that keeps failing, on all replicas."""

    failures: Count = Field(
        5, description="How many 5xx replies or transport failures in a row open the breaker. Default 5."
    )
    cooldown: Duration = Field(30.0, description="The wait before each trial call. Default 30s.")


def _one_line(expression: Expression) -> str:
    return " ".join(expression.source.split())


def _format_duration(seconds: float) -> str:
    for unit, unit_s in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds % unit_s == 0:
            return f"{seconds / unit_s:.0f}{unit}"
    return f"{seconds:g}s"
