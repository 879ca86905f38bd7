"""A scenario file: the calls of one golden transaction, the states expected, and how to count effects."""

from collections.abc import Iterator, Mapping
from itertools import dropwhile
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from onceward.drills.drill.faults import FAULTS, Fault
from onceward.model.states import Effect, State
from onceward.policy.document import read_document
from onceward.policy.expressions import Expression
from onceward.policy.expressions.templates import Template
from onceward.policy.problems import Finding, Place, suggest
from onceward.policy.schema import FollowUp, Policy
from onceward.policy.schema.routes import expressions_in
from onceward.policy.schema.validation import validate
from onceward.policy.schema.values import (
    Duration,
    DurationOrZero,
    Section,
    SentHeaders,
    UpstreamName,
    expression,
    parsed,
    template,
    text,
)
from onceward.policy.substitution import Substitution

MOST_CALLS = 10
"""Each call is tried under each fault, and each trial makes every call."""

_SCOPE = ("workflow", "steps")


def _one_of(known: Mapping[str, object], what: str) -> Any:
    def parse(value: object) -> object:
        if text(value) not in known:
            raise ValueError(f"no such {what}; {suggest(text(value), known)}")
        return known[text(value)]

    return parsed(parse)


def _path(value: object) -> Template:
    path = Template(text(value), _SCOPE)
    outline = "".join(part if isinstance(part, str) else "x" for part in path.parts)
    if not outline.startswith("/") or "?" in outline or "#" in outline:
        raise ValueError("write a path that starts with `/`, and put its parameters under `query`")
    return path


def _tree(value: object) -> object:
    if isinstance(value, dict):
        return {name: _tree(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_tree(item) for item in value]
    return Template(value, _SCOPE) if isinstance(value, str) else value


def _zero_or_one(value: object) -> int:
    if str(value) not in ("0", "1"):
        raise ValueError("a write takes effect at most once; write 0 or 1")
    return int(str(value))


_Tree = Annotated[object, parsed(_tree)]
_Fault = Annotated[Fault, _one_of(FAULTS, "fault")]
_State = Annotated[State, _one_of({state.value: state for state in State}, "state")]


class _Request(FollowUp):
    """Written as a policy's follow-up calls are, but over a scenario's own variables."""

    path: Annotated[Template, parsed(_path)]
    query: dict[str, _Tree] = Field(default_factory=dict)
    headers: SentHeaders[Annotated[Template, template(*_SCOPE)]] = Field(default_factory=dict, repr=False)
    json_body: _Tree = Field(None, alias="json")
    form: dict[str, _Tree] | None = None


class EffectCounter(_Request):
    """A read, sent straight to the upstream, that counts a call's effects."""

    count: Annotated[Expression, expression(*_SCOPE, "reply")]
    settle: DurationOrZero = 0.0


class FaultExpectation(Section):
    """How a call goes on after one fault."""

    states: tuple[_State, ...] = Field(min_length=1)
    effects: Annotated[int, parsed(_zero_or_one)] | None = None

    @model_validator(mode="after")
    def _effects_only_where_unknown(self) -> Self:
        if self.effects is not None and self.states[-1].effect is not Effect.UNKNOWN:
            raise ValueError(f"`{self.states[-1]}` already says how many effects there are; remove `effects`")
        return self


class ScenarioCall(_Request):
    upstream: UpstreamName
    states: tuple[_State, ...] = ()
    effect: EffectCounter | None = None
    remains: EffectCounter | None = None
    """How many of its effects still stand. One of these has the whole scenario audited."""
    faults: tuple[_Fault, ...] | None = Field(None, min_length=1)
    under: dict[_Fault, FaultExpectation] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_counted_or_plain(self) -> Self:
        if (self.states or self.effect or self.faults or self.under) and not (self.states and self.effect):
            raise ValueError("a call under drill needs both `states` and `effect`; add the missing one")
        return self

    @property
    def tried_under(self) -> list[Fault]:
        chosen = self.faults or FAULTS.values()
        return [fault for fault in FAULTS.values() if fault in chosen and fault.fits(self.states)]


class Scenario(Section):
    version: Annotated[int, _one_of({"1": 1}, "version")]
    within: Duration | None = None
    calls: dict[UpstreamName, ScenarioCall] = Field(min_length=1)

    @property
    def aborted_after(self) -> list[str]:
        """The steps after which an audit aborts: from the first that has `remains` on."""
        return list(dropwhile(lambda step: not self.calls[step].remains, self.calls))


def load_scenario(path: Path, policy: Policy, environ: Mapping[str, str]) -> Scenario:
    """Raises PolicyError, with the line of each problem."""
    document = read_document(path)
    scenario = validate(Scenario, document, Substitution(environ, path.parent))
    document.refuse(_contradictions(scenario, policy))
    return scenario


def _contradictions(scenario: Scenario, policy: Policy) -> Iterator[Finding]:
    if len(scenario.calls) > MOST_CALLS:
        yield ("calls",), f"a scenario has at most {MOST_CALLS} calls; split it in two"
    if not any(call.effect or call.remains for call in scenario.calls.values()):
        yield ("calls",), "nothing here would be counted; give a write `states` and `effect`, or `remains`"
    earlier: set[str] = set()
    for step, call in scenario.calls.items():
        place = ("calls", step)
        requests: dict[Place, FollowUp | None] = {
            place: call,
            (*place, "effect"): call.effect,
            (*place, "remains"): call.remains,
        }
        for where, request in requests.items():
            if request and request.upstream and request.upstream not in policy.upstreams:
                cure = suggest(request.upstream, policy.upstreams)
                yield (*where, "upstream"), f"the policy has no such upstream; {cure}"
            if request and request.tool:
                yield (*where, "tool"), "a drill calls no MCP tool; give a `path` on an HTTP upstream"
        for where, used in expressions_in(call, place):
            own = {step} if where[: len(place) + 1] == (*place, "remains") else set()
            if used.members("steps") - earlier - own:
                yield where, "`steps` holds only the calls above this one; name one of those"
        yield from _idle_faults(call, place)
        earlier.add(step)


def _idle_faults(call: ScenarioCall, place: Place) -> Iterator[Finding]:
    """What is named but never tried would pass without having been checked."""
    for fault in call.faults or ():
        if not fault.fits(call.states):
            yield (*place, "faults"), f"`{fault.name}` needs `{fault.needs}` in `states`; remove it"
    for fault in call.under:
        if fault not in call.tried_under:
            yield (*place, "under", fault.name), "this call is not tried under this fault; remove it"
