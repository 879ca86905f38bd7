"""Drafts a route's `key` from the repeats among its calls: an `intent`, and a `scope` for unnamed calls.

Either setting can stop a second action that was meant. So they are in force only if every call had a field,
such as an order's id, whose value no two separate actions shared.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from onceward.drafting.calls import Field, RecordedCall, is_plain_field
from onceward.model.repeat_rules import Rule
from onceward.model.states import LIVE, State
from onceward.policy.importing.words import words
from onceward.rules.identity.idempotency_keys import OwnKey
from onceward.rules.repeats.inferred import REPLAYED_FOR_S

ENOUGH_ACTIONS = 10

_REFERENCE = re.compile(
    r"(.* )?((booking|charge|external|invoice|order|payment|payout|receipt|reservation|shipment|transaction)"
    r"( (id|no|number|ref|reference|uuid))?|reference( id)?)"
)
"""Matches the words of a field that can name one action. A customer's id cannot, however few came back."""
_MEANT_AGAIN = (Rule.CONFIRMED, Rule.SETS_STATE, Rule.OLD_AND_HARMLESS)


@dataclass(slots=True)
class KeyDraft:
    in_force: dict[str, Any] = field(default_factory=dict)
    offered: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def draft_key(
    calls: list[RecordedCall], recorded: dict[str, Any], *, sets_a_state: bool, doubt: str | None
) -> KeyDraft:
    """`calls` are one route's, the oldest first, and `recorded` is the `key` that they were served under.

    `doubt` is a clause that says why nothing may be put in force, whatever the calls show.
    """
    key = KeyDraft()
    effective = [call for call in calls if call.op.state in LIVE or call.op.state is State.UNDONE]
    actions, rewordings = _separate_actions(effective)
    # An intent or a scope would answer the third of "on, off, on" from the first.
    may_set_a_state = sets_a_state or recorded.get("consecutive")
    is_safe, evidence = _weigh(effective, actions)
    if may_set_a_state:
        is_safe, evidence = False, "it may set a state, which a later call may set again"
    elif doubt:
        is_safe, evidence = False, doubt
    elif any(call.op.workflow and call.op.step for call in calls):
        is_safe, evidence = False, "the reworded retry of a recorded step would no longer be recognised"

    intent, reworded = _intent(effective, rewordings)
    ignored = tuple(f"{name}." for name in recorded.get("ignore", ()))
    intent = [name for name in intent if not f"{name}.".startswith(ignored)]
    if intent and not recorded.get("intent") and not may_set_a_state:
        (key.in_force if is_safe else key.offered)["intent"] = intent
        count = sum(not reworded.isdisjoint(changed) for changed in rewordings)
        names = ", ".join(sorted({name.partition(".")[0] for name in reworded if is_plain_field(name)})[:4])
        key.notes.append(f"Retries in other words: {count:,}. They changed {names or 'some text'}.")
        key.notes.append(
            "`intent` has the fields that every call had, but no prose. A call that lacks one is refused."
        )
        key.notes.append(f"It is {'in force' if is_safe else 'only offered'}, because {evidence}.")
    if (unnamed := sum(call.is_unnamed for call in calls)) and recorded.get("scope") != "global":
        if is_safe and unnamed < len(calls):
            is_safe, evidence = False, "reworded retries of the other recorded calls would not be recognised"
        (key.in_force if is_safe else key.offered)["scope"] = "global"
        key.notes += [
            f"Calls that named no workflow: {unnamed:,}. They are refused unless they get one, as under "
            "`onceward run`, or the `scope` is global.",
            f"That scope is {'in force' if is_safe else 'only offered'}, because {evidence}.",
        ]
    return key


def _separate_actions(calls: list[RecordedCall]) -> tuple[list[RecordedCall], list[list[str]]]:
    """Return the calls that repeat no earlier one, and the changed fields of each reworded retry."""
    actions: list[RecordedCall] = []
    rewordings: list[list[str]] = []
    latest: dict[object, RecordedCall] = {}
    for call in calls:
        op, noticed = call.op, call.rewordings
        alike = (op.caller, op.workflow, op.path, call.facts_hash or op.arguments_hash)
        earlier, latest[alike] = latest.get(alike), call
        if earlier is None or not _repeats(call, earlier):
            actions.append(call)
        elif call.fields and earlier.fields and not (call.is_called_a_repeat and noticed):
            noticed = [*noticed, [name for name, _ in call.fields.items() ^ earlier.fields.items()]]
        rewordings += filter(None, noticed)
    return actions, rewordings


def _repeats(call: RecordedCall, earlier: RecordedCall) -> bool:
    """Whether a call is a retry of an earlier one that differs from it at most in prose, dates or formatting.

    Two messages to one channel differ in no more than that, so there must be another sign.
    """
    op, name = call.op, _chosen_name(call)
    if op.rule in _MEANT_AGAIN or name != _chosen_name(earlier):
        return False
    if name:
        return True
    is_one_task = op.workflow is not None and not op.workflow_is_inferred
    was_missed = earlier.op.state is State.UNKNOWN or earlier.op.caller_unaware
    is_soon = op.created_at - earlier.op.created_at <= REPLAYED_FOR_S
    return (is_one_task or is_soon) and (
        call.action_hash == earlier.action_hash or was_missed or call.is_called_a_repeat
    )


def _chosen_name(call: RecordedCall) -> str | None:
    """Return the call's step or its own key, unless that is a key that an SDK made up."""
    op = call.op
    if op.workflow and op.step:
        return op.step
    key = op.step or op.own_key
    return None if not key or OwnKey(key, is_provider_key=False).looks_random else key


def _weigh(calls: list[RecordedCall], actions: list[RecordedCall]) -> tuple[bool, str]:
    """Return whether one field tells every action from the others, and a clause that gives the evidence."""
    if unread := sum(call.fields is None for call in calls):
        return False, f"the fields of {unread:,} of the calls could not be read"
    facts = sorted(set(_common_fields(calls)) - _loose_fields(calls))
    references = [name for name in facts if _REFERENCE.fullmatch(" ".join(words(name)))]
    if not references:
        return False, "no field has a name, such as `order_id`, that shows it to tell two like actions apart"
    for name in references:
        values = Counter(_fields(call)[name].value_hash for call in actions)
        if len(values) == len(actions) >= ENOUGH_ACTIONS:
            return True, f"each of {len(actions):,} separate actions had its own `{name}`"
    if len(values) < len(actions):
        return False, f"separate actions had the same `{name}`, and it might have stopped one"
    return (
        False,
        f"it takes {ENOUGH_ACTIONS} actions to show that `{name}` names one, and there were {len(actions)}",
    )


def _intent(calls: list[RecordedCall], rewordings: list[list[str]]) -> tuple[list[str], set[str]]:
    """Return the fields of an intent, and the prose and dates that retries changed.

    The more fields an intent has, the fewer calls it stops. So it keeps an amount or a payee even if a retry
    changed that. But it has nothing that the next retry may reword, since that retry would then be sent.
    """
    read = [call for call in calls if call.fields is not None]
    prose = {name for call in read for name, each in _fields(call).items() if not each.is_fact}
    reworded = prose.intersection(name for changed in rewordings for name in changed)
    if not reworded:
        return [], reworded
    # An object is named whole where it can be, since the names within it may be a caller's data.
    loose = _loose_fields(read)
    with_loose = {name.partition(".")[0] for name in loose}
    tops = _in_all({name.partition(".")[0] for name in _fields(call)} for call in read) - with_loose
    nested = {name for name in _common_fields(read) if name.partition(".")[0] in with_loose}
    return sorted(filter(is_plain_field, tops | nested - loose)), reworded


def _loose_fields(calls: list[RecordedCall]) -> set[str]:
    """The fields that a retry may reword."""
    fields = (each for call in calls for each in _fields(call).items())
    return {name for name, each in fields if each.has_objects or not each.is_fact}


def _common_fields(calls: list[RecordedCall]) -> list[str]:
    return sorted(filter(is_plain_field, _in_all(set(_fields(call)) for call in calls)))


def _in_all(sets: Iterable[set[str]]) -> set[str]:
    common = None
    for each in sets:
        common = each if common is None else common & each
    return common or set()


def _fields(call: RecordedCall) -> dict[str, Field]:
    return call.fields or {}
