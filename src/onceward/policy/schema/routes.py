"""A route's keys. An `…Entry` is a part as the file has it; its namesake has the defaults merged in."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from onceward.model.states import State
from onceward.policy.expressions import WRITE_SCOPE, Expression
from onceward.policy.expressions.templates import Template
from onceward.policy.patterns import READ_METHODS, Pattern
from onceward.policy.problems import Place
from onceward.policy.schema import values
from onceward.policy.schema.follow_ups import FollowUp, Probe
from onceward.policy.schema.gates import Approval, Before, Budget, Expect, Rule
from onceward.policy.schema.tools import ToolGlob, allow_tool_in_schema
from onceward.policy.schema.values import (
    Count,
    Duration,
    DurationOrZero,
    FieldName,
    HeaderName,
    Section,
    Text,
)
from onceward.policy.schema.workflows import Confirm, UndoOrNotNeeded

Kind = Literal["read", "write", "record", "deny"]

MatchPattern = Annotated[Pattern, values.parsed(lambda value: Pattern(values.text(value)), type="string")]
_When = Annotated[Expression, values.condition("args", "path", "graphql")]
_Outcome = Annotated[Expression, values.condition(*WRITE_SCOPE, "response")]


class KeyRules(Section):
    """Which calls are the same."""

    intent: tuple[FieldName, ...] | None = Field(None, description="The fields that say which action it is.")
    ignore: tuple[FieldName, ...] = Field((), description="Fields that a retry may change.")
    normalize: dict[FieldName, Literal["number", "text", "time"]] = Field(default_factory=dict)
    headers: tuple[HeaderName, ...] = Field((), description="Request headers that are part of the target.")
    scope: Literal["workflow", "global"] = "workflow"
    consecutive: bool = False
    window: Duration | None = Field(None, description="After this long a settled call no longer counts.")
    retry_failed: bool = False
    require_workflow: bool = False
    interim: _Outcome | None = Field(None, description="True of a success that the same call may follow.")


class OutcomeRules(Section):
    """Conditions on the response, tried in this order before its status decides."""

    unknown: _Outcome | None = None
    not_executed: _Outcome | None = None
    failed: _Outcome | None = None
    succeeded: _Outcome | None = None

    @cached_property
    def in_order(self) -> list[tuple[State, Expression]]:
        given = ((name, getattr(self, name)) for name in type(self).model_fields)
        return [(State(name), expression) for name, expression in given if expression]


class Stamp(Section):
    """Where the operation's id is written into the body, for a probe to find."""

    field: FieldName
    append: Annotated[Template, values.template(*WRITE_SCOPE)] | None = None


StampOrField = Annotated[
    Stamp,
    BeforeValidator(
        lambda written: {"field": written} if isinstance(written, str) else written,
        json_schema_input_type=str | Stamp,
    ),
]


class ProviderKey(Section):
    """The upstream's own idempotency key, and how long it remembers one."""

    header: values.SentHeaderName | None = None
    field: FieldName | None = None
    ttl: Duration

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        if (self.header is None) == (self.field is None):
            raise ValueError("say where the key goes, with either `header` or `field`")
        return self


class RouteSettings(Section):
    """What a route may set, and `defaults` may set for every route."""

    kind: Kind | None = Field(None, description="By default GET, HEAD and OPTIONS read, and the rest write.")
    timeout: Duration = Field(30.0, description="Bounds one attempt. Default 30s.")
    wait: DurationOrZero = Field(
        default_factory=lambda earlier: earlier["timeout"],
        description="How long a retry waits for a result. Default: the timeout.",
    )
    key: KeyRules = Field(default_factory=KeyRules)
    outcome: OutcomeRules = Field(default_factory=OutcomeRules)
    probe: Probe | None = None
    stamp: StampOrField | None = None
    provider_key: ProviderKey | None = None
    safe_to_resend: bool = Field(False, description="True only if sending it twice does no harm.")
    give_up_after: Duration = Field(86400.0, description="When recovery is left to a person. Default 24h.")
    deliver: Literal["direct", "async", "on_commit"] = "direct"
    approval: Approval | None = None
    undo: UndoOrNotNeeded | None = None
    confirm: Confirm | None = None
    require: tuple[Rule, ...] = ()
    before: Before | None = None
    after: tuple[Text, ...] = Field((), description="ROUTE or UPSTREAM.ROUTE, to have succeeded first.")
    budget: Budget | None = None
    max_repeats: Count | None = Field(None, description="How often a workflow may make the identical read.")
    expect: Expect | None = None
    redact: tuple[FieldName, ...] = Field((), description="Fields to hide wherever an operation is shown.")


_ALWAYS = frozenset({"match", "tool", "when", "kind", "timeout", "redact"})
SETTINGS_OF: dict[Kind, frozenset[str]] = {
    "write": _ALWAYS | RouteSettings.model_fields.keys() - {"max_repeats"},
    "record": _ALWAYS | {"wait", "key", "outcome", "require", "after", "budget", "expect"},
    "read": _ALWAYS | {"require", "after", "max_repeats", "expect"},
    "deny": _ALWAYS,
}
"""What a route of each kind may set. It inherits nothing else."""

MERGED_SETTINGS = ("key", "outcome")
"""These inherit member by member. Any other replaces its default whole."""


class RouteEntry(RouteSettings):
    model_config = ConfigDict(json_schema_extra=allow_tool_in_schema)

    tool: ToolGlob | None = Field(
        None, description="On MCP, in place of `match`: a name, with * as a wildcard."
    )
    match: MatchPattern | None = Field(
        None, validate_default=True, description="METHOD /path, with {name}, {name:path} and * as wildcards."
    )
    when: _When | None = Field(None, description="Tells apart routes that have the same `match`.")

    @field_validator("match")
    @classmethod
    def _or_tool(cls, match: Pattern | None, earlier: ValidationInfo) -> Pattern | None:
        has_tool = earlier.data.get("tool", "invalid") is not None
        if match is None and not has_tool:
            raise ValueError("this is required; add `match:`, or on MCP `tool:`")
        if match and has_tool:
            raise ValueError("a route has either `match` or `tool`; keep one")
        return match


class Route(RouteSettings):
    """A route with its defaults, or, with no name and no `match`, the rule for unlisted calls."""

    name: str | None = None
    tool: ToolGlob | None = None
    match: MatchPattern | None = Field(default_factory=lambda earlier: earlier["tool"])
    when: _When | None = None
    pinned: str | None = Field(None, repr=False)
    """What an operation keeps of this route: see `pinning`."""

    @cached_property
    def reads_args(self) -> bool:
        return any("args" in expression.names for _, expression in expressions_in(self))

    @cached_property
    def reads_graphql(self) -> bool:
        return any("graphql" in expression.names for _, expression in expressions_in(self))

    @cached_property
    def lets_reads_pass(self) -> bool:
        """Whether a call that shows itself to be a read, such as a GraphQL query, is treated as one.

        Only an unlisted call is, and not where that would take it past a gate that only writes meet.
        """
        return self.match is None and not (self.kind or self.approval or self.budget or self.before)

    @property
    def recovers_itself(self) -> bool:
        return bool(self.probe or self.provider_key or self.safe_to_resend)

    @property
    def recovered_by(self) -> str:
        ways = {"probe": self.probe, "provider key": self.provider_key, "resending": self.safe_to_resend}
        return ", then ".join(way for way, has in ways.items() if has) or "a person"

    @property
    def gates(self) -> list[str]:
        """A short phrase for each thing that may refuse or hold a call, or reject its result."""
        phrases = [f"require {_one_line(rule.that)}" for rule in self.require]
        if self.before:
            check = f" must show {_one_line(self.before.that)}" if self.before.that else ""
            phrases.append(f"before {self.before.phrase}{check}")
        if self.after:
            phrases.append(f"after [{', '.join(self.after)}]")
        if self.budget:
            phrases.append(self.budget.phrase)
        if self.max_repeats:
            phrases.append(f"max_repeats {self.max_repeats}")
        if self.expect:
            phrases.append(self.expect.phrase)
        return phrases

    @property
    def fixed_kind(self) -> Kind | None:
        """None for unlisted calls whose method decides."""
        return self.kind_of(self.match.method) if self.match else self.kind

    def kind_of(self, method: str) -> Kind:
        return self.kind or ("read" if method in READ_METHODS else "write")


def _one_line(expression: Expression) -> str:
    return " ".join(expression.source.split())


def expressions_in(value: object, place: Place = ()) -> Iterator[tuple[Place, Expression]]:
    """Every expression within a part of the policy, those of templates included."""
    if isinstance(value, Expression):
        yield place, value
    elif isinstance(value, Template):
        yield from ((place, expression) for expression in value.expressions)
    elif isinstance(value, Section):
        for name, field in type(value).model_fields.items():
            yield from expressions_in(getattr(value, name), (*place, field.alias or name))
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from expressions_in(item, (*place, key))


def calls_in(section: Section, place: Place = ()) -> Iterator[tuple[Place, FollowUp]]:
    """Every follow-up call of a route, with the undo of its confirm."""
    for name, value in section:
        if isinstance(value, FollowUp):
            yield (*place, name), value
            yield from calls_in(value, (*place, name))


def identifies(probe: Probe, key: KeyRules) -> bool:
    """Whether what the probe finds is this operation's effect, and not someone else's that looks like it."""
    if "id" in probe.found.members("op"):
        return True
    search = [expression for place, expression in expressions_in(probe) if place != ("absent",)]
    return bool(key.intent) and all(
        any(expression.reads("args", field) for expression in search) for field in key.intent or ()
    )
