"""The keys of a route, and `Route`, which is a route with its upstream's defaults merged in.

To add a setting, add a field to `RouteSettings`. Its `_Traits` say which kinds of route take it and whether
it is a gate. The loader, the checks and `Route.gates` all work from those.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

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
"""A `record` has no effect, but is stored and replayed as a write is. A `deny` is always refused."""

MatchPattern = Annotated[Pattern, values.parsed(lambda value: Pattern(values.text(value)), type="string")]
_When = Annotated[Expression, values.condition("args", "path", "graphql")]
_Outcome = Annotated[Expression, values.condition(*WRITE_SCOPE, "response")]


@dataclass(frozen=True)
class _Traits:
    """Says how a route's setting behaves. A field that is not annotated with one has these defaults."""

    kinds: tuple[Kind, ...] = ("write",)
    """The kinds of route that may have the setting. Routes of other kinds do not inherit it."""
    merges: bool = False
    """Whether the setting is merged with its default member by member, rather than replacing it."""
    is_gate: bool = False
    """Whether the setting may refuse or hold a call, or reject its result."""


_ALL_KINDS: tuple[Kind, ...] = get_args(Kind)
_STORED_KINDS: tuple[Kind, ...] = ("write", "record")  # Their calls are kept in the ledger.
_SENT_KINDS: tuple[Kind, ...] = ("write", "record", "read")  # Their calls can reach the upstream.


class KeyRules(Section):
    """Decides which calls count as the same call."""

    intent: tuple[FieldName, ...] | None = Field(
        None,
        description="The fields that identify the action. A retry that changes another field is refused.",
    )
    ignore: tuple[FieldName, ...] = Field((), description="Fields that a retry may change.")
    normalize: dict[FieldName, Literal["number", "text", "time"]] = Field(
        default_factory=dict,
        description="For each field, `number`, `text` or `time`: spellings of one value that count as equal.",
    )
    headers: tuple[HeaderName, ...] = Field(
        (),
        description="Request headers whose value makes another call. Follow-up calls to the same upstream "
        "inherit them.",
    )
    ignore_headers: tuple[HeaderName, ...] = Field((), description="Request headers that a retry may change.")
    idempotency_key: Literal["step", "invented"] | None = Field(
        None,
        description="`step`: callers choose their keys, which stand for the step. "
        "`invented`: their SDKs make keys up, so a random one cannot name a call that has no workflow.",
    )
    again: bool = Field(True, description="Whether a caller may confirm a call that is held as a repeat.")
    scope: Literal["workflow", "global"] = Field(
        "workflow",
        description="`global` lets an action happen once for each caller, whichever of its workflows asks.",
    )
    consecutive: bool = Field(
        False,
        description="Send the same call again once its workflow has made another write to the upstream. "
        "A restarted agent may then repeat its effects.",
    )
    window: Duration | None = Field(
        None, description="After this long, a repeat of a settled call counts as a new call."
    )
    retry_failed: bool = Field(False, description="Always send a failed call again.")
    require_workflow: bool = Field(
        False, description="Refuse a write that names no workflow, even if it has an `Idempotency-Key`."
    )
    interim: _Outcome | None = Field(
        None,
        description="A condition on a successful response. If it holds, the same call may be made again.",
    )


class OutcomeRules(Section):
    """Conditions on the response, tried in this order. If none holds, the status decides the outcome."""

    unknown: _Outcome | None = Field(
        None,
        description="A condition on the `response`. These four are tried in order, and then the status "
        "decides.",
    )
    not_executed: _Outcome | None = Field(None, description="Nothing happened, and a retry may be sent.")
    failed: _Outcome | None = Field(
        None, description="Nothing happened, and a retry gets the same answer unless the cause may be gone."
    )
    succeeded: _Outcome | None = Field(None, description="The effect happened.")

    @cached_property
    def in_order(self) -> list[tuple[State, Expression]]:
        """Each condition that is set, with the state that it gives, in the order in which they are tried."""
        given = ((name, getattr(self, name)) for name in type(self).model_fields)
        return [(State(name), expression) for name, expression in given if expression]


class Stamp(Section):
    """Where the operation's id is written into the body, for a probe to find."""

    field: FieldName = Field(description="The field that is stamped.")
    append: Annotated[Template, values.template(*WRITE_SCOPE)] | None = Field(
        None, description="A template to add to that field's text, instead of replacing it."
    )


StampOrField = Annotated[
    Stamp,
    BeforeValidator(
        lambda written: {"field": written} if isinstance(written, str) else written,
        json_schema_input_type=str | Stamp,
    ),
]


class ProviderKey(Section):
    """Where the upstream takes its own idempotency key, and how long it remembers one."""

    header: values.SentHeaderName | None = Field(
        None, description="The header in which the upstream takes an idempotency key."
    )
    field: FieldName | None = Field(None, description="Or the field of the body in which it takes one.")
    ttl: Duration = Field(
        description="How long to resend under one key. Keep it below the provider's own time."
    )

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        if (self.header is None) == (self.field is None):
            raise ValueError("say where the key goes, with either `header` or `field`")
        return self


class RouteSettings(Section):
    """The settings that a route may have, and that `defaults` may give to every route."""

    kind: Annotated[Kind | None, _Traits(_ALL_KINDS)] = Field(
        None,
        description="`read`, `write`, `deny`, or `record` for a call with no effect whose answer is "
        "replayed. A route with a `tool` is a write unless this says otherwise. Default: by method.",
    )
    observe: Annotated[bool, _Traits(_ALL_KINDS)] = Field(
        False, description="Send each call as it came, and only record what would have been decided."
    )
    timeout: Annotated[Duration, _Traits(_ALL_KINDS)] = Field(
        30.0,
        description="The time limit for one attempt, or for each silence in a stream. A wrapper's server, "
        "and a host that only `run --upstream` names, get 30m. Default 30s.",
    )
    wait: Annotated[DurationOrZero, _Traits(_STORED_KINDS)] = Field(
        default_factory=lambda earlier: earlier["timeout"],
        description="How long a caller waits for a result that is not yet known. Default: the timeout.",
    )
    key: Annotated[KeyRules, _Traits(_STORED_KINDS, merges=True)] = Field(default_factory=KeyRules)
    outcome: Annotated[OutcomeRules, _Traits(_STORED_KINDS, merges=True)] = Field(
        default_factory=OutcomeRules
    )
    probe: Probe | None = Field(None, description="A follow-up call that looks for the write's effect.")
    stamp: StampOrField | None = Field(
        None,
        description="The field of the body that gets the operation's id, or a map with the next two keys.",
    )
    provider_key: ProviderKey | None = Field(
        None, description="Resend a write whose reply was lost, under a key that the upstream honours."
    )
    safe_to_resend: bool = Field(False, description="Set this only if sending the call twice does no harm.")
    give_up_after: Duration = Field(
        86400.0, description="How long recovery goes on before it is left to a person. Default 24h."
    )
    deliver: Literal["direct", "async", "on_commit"] = Field(
        "direct",
        description="`async` answers 202 and sends in the background. `on_commit` waits for the workflow's "
        "commit.",
    )
    approval: Annotated[Approval | None, _Traits(is_gate=True)] = Field(
        None, description="Hold writes for an operator. `{}` holds all of them."
    )
    undo: UndoOrNotNeeded | None = Field(
        None, description="A follow-up call that reverses the write at an abort, or `not_needed`."
    )
    confirm: Confirm | None = Field(
        None, description="A follow-up call that makes a reservation final at the commit."
    )
    require: Annotated[tuple[Rule, ...], _Traits(_SENT_KINDS, is_gate=True)] = Field(
        (), description="A list of rules that a call must meet."
    )
    before: Annotated[Before | None, _Traits(is_gate=True)] = Field(
        None, description="A follow-up call that reads before the write is sent."
    )
    after: Annotated[tuple[Text, ...], _Traits(_SENT_KINDS, is_gate=True)] = Field(
        (),
        description="The routes that must have succeeded in the same workflow, each as ROUTE or "
        "UPSTREAM.ROUTE.",
    )
    budget: Annotated[Budget | None, _Traits(_STORED_KINDS, is_gate=True)] = Field(
        None, description="A cap on calls, or on the sum of their amounts."
    )
    max_repeats: Annotated[Count | None, _Traits(("read",), is_gate=True)] = Field(
        None, description="How often a workflow may make the identical read."
    )
    expect: Annotated[Expect | None, _Traits(_SENT_KINDS, is_gate=True)] = Field(
        None,
        description="Checks on a successful reply. A read that fails one is refused, and a write "
        "becomes unknown.",
    )
    redact: Annotated[tuple[FieldName, ...], _Traits(_ALL_KINDS)] = Field(
        (), description="Fields to hide wherever an operation is shown. They are still stored."
    )


class RouteEntry(RouteSettings):
    """A route: which calls it takes, and the settings for them."""

    model_config = ConfigDict(json_schema_extra=allow_tool_in_schema)

    tool: Annotated[ToolGlob | None, _Traits(_ALL_KINDS)] = Field(
        None, description="For MCP and functions, in place of `match`: a name, with `*` as a wildcard."
    )
    match: Annotated[MatchPattern | None, _Traits(_ALL_KINDS)] = Field(
        None,
        validate_default=True,
        description="`METHOD /path`, with `{name}`, `{name:path}` and `*` as wildcards.",
    )
    when: Annotated[_When | None, _Traits(_ALL_KINDS)] = Field(
        None, description="A condition that the call must also meet."
    )

    @field_validator("match")
    @classmethod
    def _has_match_or_tool(cls, match: Pattern | None, earlier: ValidationInfo) -> Pattern | None:
        # A `tool` that failed validation is missing from the data, but it was written all the same.
        has_tool = "tool" not in earlier.data or earlier.data["tool"] is not None
        if match is None and not has_tool:
            raise ValueError("this is required; add `match:`, or `tool:` for MCP or a function")
        if match and has_tool:
            raise ValueError("a route has either `match` or `tool`; keep one")
        return match


_TRAITS = {
    name: next((each for each in field.metadata if isinstance(each, _Traits)), _Traits())
    for name, field in RouteEntry.model_fields.items()
}
_GATES = tuple(name for name, traits in _TRAITS.items() if traits.is_gate)

SETTINGS_BY_KIND: dict[Kind, frozenset[str]] = {
    kind: frozenset(name for name, traits in _TRAITS.items() if kind in traits.kinds) for kind in _ALL_KINDS
}
"""The keys that a route of each kind may set. It inherits no others from `defaults`."""

MERGED_SETTINGS = tuple(name for name, traits in _TRAITS.items() if traits.merges)
"""The settings that are inherited member by member. Any other replaces its default whole."""


class Route(RouteSettings):
    """A loaded route, with its defaults merged in. With no name and no `match`, it is for unlisted calls."""

    name: str | None = None
    tool: ToolGlob | None = None
    match: MatchPattern | None = Field(default_factory=lambda earlier: earlier["tool"])
    when: _When | None = None
    pinned: str | None = Field(None, repr=False)
    """The text that is stored with each operation of this route. See `loading.pinning`."""
    function_settle_s: float | None = None
    """The `settle` of a function's probe, which is in the function's program and not in the policy."""

    @cached_property
    def settings_in_use(self) -> frozenset[str]:
        return frozenset(name for name in RouteSettings.model_fields if getattr(self, name))

    @cached_property
    def reads_args(self) -> bool:
        return any("args" in expression.names for _, expression in expressions_in(self))

    @cached_property
    def reads_graphql(self) -> bool:
        return any("graphql" in expression.names for _, expression in expressions_in(self))

    @cached_property
    def lets_reads_pass(self) -> bool:
        """Whether a call that shows itself to be a read, such as a GraphQL query, is treated as one.

        That is so only for an unlisted call with no `kind`, and only if it would not thereby skip a gate.
        """
        skips_a_gate = any(getattr(self, name) for name in _GATES if name not in SETTINGS_BY_KIND["read"])
        return self.match is None and not self.kind and not skips_a_gate

    @cached_property
    def has_follow_up_elsewhere(self) -> bool:
        """Whether the route's undo or confirm names an upstream."""
        return any(call.upstream for place, call in calls_in(self) if place[0] in ("undo", "confirm"))

    @property
    def recovers_itself(self) -> bool:
        """Whether Onceward can settle a write on this route after a lost reply, without a person."""
        return bool(self.probe or self.provider_key or self.safe_to_resend)

    @property
    def recovered_by(self) -> str:
        """A phrase that lists the ways of recovering a write, in the order in which they are tried."""
        ways = {"probe": self.probe, "provider key": self.provider_key, "resending": self.safe_to_resend}
        return ", then ".join(way for way, has in ways.items() if has) or "a person"

    @property
    def gates(self) -> list[str]:
        """A short phrase for each gate that is set, such as `max_repeats 3`, for describing the route.

        `approval` is left out, because the commands that describe a route report it separately.
        """
        return [
            f"{name} {summary}".rstrip()
            for name in _GATES
            if name != "approval" and getattr(self, name)
            for summary in _summaries(getattr(self, name))
        ]

    @property
    def fixed_kind(self) -> Kind | None:
        """The kind of every call on this route. None for unlisted calls, if their method decides it."""
        return self.kind_of(self.match.method) if self.match else self.kind

    def kind_of(self, method: str) -> Kind:
        """Return the kind of a call with this method: the route's `kind`, or else what the method implies."""
        return self.kind or ("read" if method in READ_METHODS else "write")


def _summaries(setting: object) -> list[str]:
    """Describe the value of a gate's setting. A list of sections gets one summary for each section."""
    if isinstance(setting, Section):
        return [setting.summary]
    if not isinstance(setting, tuple):
        return [str(setting)]
    if isinstance(setting[0], Section):
        return [each.summary for each in setting]
    return [f"[{', '.join(map(str, setting))}]"]


def expressions_in(value: object, place: Place = ()) -> Iterator[tuple[Place, Expression]]:
    """Yield every expression in a part of the policy, with its place. Those in templates are included."""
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
    """Yield every follow-up call of a route, with its place. That includes the `undo` of its `confirm`."""
    for name, value in section:
        if isinstance(value, FollowUp):
            yield (*place, name), value
            yield from calls_in(value, (*place, name))


def probe_identifies_effect(probe: Probe, key: KeyRules) -> bool:
    """Whether what a probe finds must be this operation's effect, and not a lookalike of someone else's.

    That is so if it looks for `op.id`, or if its search uses every field of the key's `intent`.
    """
    if "id" in probe.found.members("op"):
        return True
    search = [expression for place, expression in expressions_in(probe) if place != ("absent",)]
    return bool(key.intent) and all(
        any(expression.reads("args", field) for expression in search) for field in key.intent or ()
    )
