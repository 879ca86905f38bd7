"""The schema of a scenario file, and the function that loads one.

A scenario lists the calls of one transaction, the states that each should go through, and how to count its
effects at the upstream. It is parsed with the policy's own machinery, so mistakes are reported the same way.
"""

from collections.abc import Iterator, Mapping
from itertools import dropwhile
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from onceward.drills.drill.faults import FAULTS, Fault
from onceward.model.states import Effect, State
from onceward.policy.checks.contradictions import protocol_mismatch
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

MAX_CALLS = 10
"""Each call is tried under each fault and each trial makes every call, so the work grows as the square."""

_SCOPE = ("workflow", "steps")
"""The variables that a scenario's templates and expressions can use."""


def _one_of(known: Mapping[str, object], what: str) -> Any:
    """Return a validator that looks a name up in `known`, and suggests a correction if it is not there."""

    def parse(value: object) -> object:
        if text(value) not in known:
            raise ValueError(f"no such {what}; {suggest(text(value), known)}")
        return known[text(value)]

    return parsed(parse)


def _parse_path(value: object) -> Template:
    path = Template(text(value), _SCOPE)
    outline = path.outline
    if not outline.startswith("/") or "?" in outline or "#" in outline:
        raise ValueError("write a path that starts with `/`, and put its parameters under `query`")
    return path


def _parse_templates(value: object) -> object:
    """Return a JSON value in which every string, at any depth, has become a template."""
    if isinstance(value, dict):
        return {name: _parse_templates(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_parse_templates(item) for item in value]
    return Template(value, _SCOPE) if isinstance(value, str) else value


def _parse_zero_or_one(value: object) -> int:
    if str(value) not in ("0", "1"):
        raise ValueError("a write takes effect at most once; write 0 or 1")
    return int(str(value))


_TemplatedJson = Annotated[object, parsed(_parse_templates)]
_NamedFault = Annotated[Fault, _one_of(FAULTS, "fault")]
_NamedState = Annotated[State, _one_of({state.value: state for state in State}, "state")]


class _ScenarioRequest(FollowUp):
    """A request that is written like a policy's follow-up call, but whose templates use `_SCOPE`."""

    path: Annotated[Template, parsed(_parse_path)]
    query: dict[str, _TemplatedJson] = Field(default_factory=dict)
    headers: SentHeaders[Annotated[Template, template(*_SCOPE)]] = Field(default_factory=dict, repr=False)
    json_body: _TemplatedJson = Field(None, alias="json")
    form: dict[str, _TemplatedJson] | None = None
    arguments: dict[str, _TemplatedJson] = Field(default_factory=dict)


class EffectCounter(_ScenarioRequest):
    """A read, sent straight to the upstream, that counts a call's effects."""

    count: Annotated[Expression, expression(*_SCOPE, "reply")]
    """An expression on the `reply` to the read, which gives a whole number."""
    settle: DurationOrZero = 0.0
    """A pause before counting, for an upstream whose lists lag."""


class FaultExpectation(Section):
    """The exact states that a call must go through under one fault. An entry of `under`."""

    states: tuple[_NamedState, ...] = Field(min_length=1)
    effects: Annotated[int, parsed(_parse_zero_or_one)] | None = None
    """The count to expect, where the last state leaves the effect unknown."""

    @model_validator(mode="after")
    def _effects_only_where_unknown(self) -> Self:
        if self.effects is not None and self.states[-1].effect is not Effect.UNKNOWN:
            raise ValueError(f"`{self.states[-1]}` already says how many effects there are; remove `effects`")
        return self


class ScenarioCall(_ScenarioRequest):
    """One call of a scenario. Without `states` and `effect` it meets no fault, and only has to succeed."""

    upstream: UpstreamName
    states: tuple[_NamedState, ...] = ()
    """The states that the call's operation goes through when there is no fault."""
    effect: EffectCounter | None = None
    """Counts how many times the call has taken effect."""
    remains: EffectCounter | None = None
    """Counts how many of the call's effects still stand. Giving it turns on the undo audit."""
    faults: tuple[_NamedFault, ...] | None = Field(None, min_length=1)
    """The faults to try. None means all that apply."""
    under: dict[_NamedFault, FaultExpectation] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _states_and_effect_go_together(self) -> Self:
        if (self.states or self.effect or self.faults or self.under) and not (self.states and self.effect):
            raise ValueError("a call under drill needs both `states` and `effect`; add the missing one")
        return self

    @property
    def faults_to_try(self) -> list[Fault]:
        chosen = self.faults or FAULTS.values()
        return [fault for fault in FAULTS.values() if fault in chosen and fault.applies_to(self.states)]


class Scenario(Section):
    """A whole scenario file."""

    version: Annotated[int, _one_of({"1": 1}, "version")]
    within: Duration | None = None
    """How long the agent keeps retrying one call. The default comes from the policy's timeouts."""
    calls: dict[UpstreamName, ScenarioCall] = Field(min_length=1)
    """The calls in order, by step name. A step's name has the same syntax as an upstream's."""

    @property
    def audited_steps(self) -> list[str]:
        """The steps after which an audit aborts: the first step that has `remains`, and every later one."""
        return list(dropwhile(lambda step: not self.calls[step].remains, self.calls))


def load_scenario(path: Path, policy: Policy, environ: Mapping[str, str]) -> Scenario:
    """Read a scenario and check it against the policy. Raises PolicyError, with each problem's line."""
    document = read_document(path, "scenario")
    scenario = validate(Scenario, document, Substitution(environ, path.parent))
    document.refuse(_find_mistakes(scenario, policy))
    return scenario


def _find_mistakes(scenario: Scenario, policy: Policy) -> Iterator[Finding]:
    """Yield the mistakes that show only when calls are compared with each other or with the policy."""
    if len(scenario.calls) > MAX_CALLS:
        yield ("calls",), f"a scenario has at most {MAX_CALLS} calls; split it in two"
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
            if request and request.upstream and request.upstream not in policy.servers:
                suggestion = suggest(request.upstream, policy.servers)
                yield (*where, "upstream"), f"the policy has no such upstream; {suggestion}"
            target = policy.upstreams.get(request.upstream or call.upstream) if request else None
            if request and target and (problem := protocol_mismatch(request, target)):
                yield where, problem
        for where, used in expressions_in(call, place):
            # `remains` is counted only after its own call, so it may use that call's answer too.
            is_in_remains = where[: len(place) + 1] == (*place, "remains")
            answered = earlier | {step} if is_in_remains else earlier
            if used.members("steps") - answered:
                yield where, "`steps` holds only the calls above this one; name one of those"
        yield from _untried_faults(call, place)
        earlier.add(step)


def _untried_faults(call: ScenarioCall, place: Place) -> Iterator[Finding]:
    """Refuse a fault that the call names but would never meet, since that would pass with nothing checked."""
    for fault in call.faults or ():
        if not fault.applies_to(call.states):
            yield (*place, "faults"), f"`{fault.name}` needs `{fault.required_state}` in `states`; remove it"
    for fault in call.under:
        if fault not in call.faults_to_try:
            yield (*place, "under", fault.name), "this call is not tried under this fault; remove it"
