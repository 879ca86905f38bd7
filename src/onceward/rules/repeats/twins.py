"""Finds a write's twin: an earlier call to its target that is not identical, but is probably the same action.

Each operation that can have a twin is entered in a list under its `Likeness.action`, which finds the calls
that differ in formatting, or in prose beside an amount. One that has a run is entered in two more, which only
other runs search: under its `Likeness.facts`, and under its target, for calls that leave a field out.

A workflow's first operation keeps its entries in `Workflow.first_entries`, which saves a one-call workflow
the rows of its lists.
"""

from collections.abc import Iterator
from typing import NamedTuple

from onceward.model.records import ListEntry, Operation, Workflow
from onceward.model.repeat_rules import Rule
from onceward.model.snapshot import OPERATION, POINTER, WORKFLOW, Lookup, Snapshot
from onceward.model.states import LIVE, State
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments.likeness import Likeness, facts_agree, qualifiers_agree
from onceward.rules.identity import keys
from onceward.rules.identity.matching import blocks_other_arguments
from onceward.rules.identity.writes import Write
from onceward.rules.repeats import confirmations, history, pointers

_KEPT = "kept"
"""This is the wording of an entry that `keep_holding` made."""


class Twin(NamedTuple):
    op: Operation
    rule: Rule
    is_lasting: bool
    """It stays a twin after this run has had its answer."""


def find_twin(snapshot: Snapshot, policy: ActivePolicy, write: Write) -> Twin | None:
    """Return the twin that matters most, if the write has any.

    One that no confirmation can pass comes first, and a success before a tool's error. Then comes one that
    the refusal does not use up, and then the earliest that this run has not had.
    """
    is_first_write = snapshot.get(WORKFLOW, write.identity.workflow_id) is None
    if write.likeness is None or (is_first_write and write.route.key.scope != "global"):
        return None
    run = write.run
    twins = [
        twin
        for twin in _candidates(snapshot, write, write.likeness)
        if twin.op.state in LIVE
        # An identical call is no twin. It comes here only if its route or its caller lets it run again.
        and twin.op.intent != write.identity.intent
        and blocks_other_arguments(snapshot, twin.op, write.route.key)
        and not (twin.op.state is State.SUCCEEDED and policy.former_origin(twin.op, twin.op.upstream))
    ]
    return min(
        twins,
        key=lambda twin: (
            confirmations.needed_to_pass_twin(twin.op, write) is not None,
            twin.op.reply_is_the_answer,
            not twin.is_lasting,
            run is not None and history.has_had_answer(run, twin.op),
        ),
        default=None,
    )


def enter(snapshot: Snapshot, write: Write, op: Operation, workflow: Workflow) -> None:
    """Enter a new operation in its lists, so that its twins find it."""
    if (likeness := write.likeness) is None:
        return
    op.field_hashes = likeness.field_hashes
    entry = ListEntry(
        op.id, keys.run_hash(write.run) if write.run else "", likeness.wording, likeness.qualifiers
    )
    if write.outer_list_id:
        pointers.append(snapshot, write.outer_list_id, workflow.id, entry)
    if workflow.operations == 1 and write.route.key.scope != "global":
        workflow.first_entries = dict.fromkeys(write.twin_list_ids, entry)
        return
    action_list, *other_lists = write.twin_list_ids
    pointers.append(snapshot, action_list, workflow.id, entry)
    op.list_places = {
        each: pointers.append(snapshot, each, workflow.id, entry) for each in other_lists
    } or None


def keep_holding(snapshot: Snapshot, write: Write, twin: Twin) -> None:
    """Have a reworded call held whenever it comes, although its run has now had the twin's answer."""
    if not twin.is_lasting:
        pointers.append(
            snapshot, write.twin_list_ids[0], write.identity.workflow_id, ListEntry(twin.op.id, wording=_KEPT)
        )


def lookups_for(write: Write) -> list[Lookup]:
    earlier_ids = write.before_intent[1] if write.before_intent else ()
    return [(POINTER, each) for each in (*write.twin_list_ids, *earlier_ids)]


def _candidates(snapshot: Snapshot, write: Write, likeness: Likeness) -> Iterator[Twin]:
    searches = (likeness, write.twin_list_ids), write.before_intent
    for each, (action_list, *other_lists) in filter(None, searches):
        yield from _lasting_twins(snapshot, write, each, action_list)
        yield from _twins_of_other_runs(snapshot, write, each, other_lists)


def _lasting_twins(snapshot: Snapshot, write: Write, likeness: Likeness, list_id: str) -> Iterator[Twin]:
    """Yield the calls that differ from the write in formatting, or in prose beside an amount."""
    for entry, op in _read(snapshot, _entries(snapshot, write, likeness, list_id)):
        if entry.wording == _KEPT:
            yield Twin(op, Rule.REWORDED, is_lasting=True)
        else:
            is_same_prose = entry.wording == likeness.wording
            yield Twin(op, Rule.FORMATTING if is_same_prose else Rule.SAME_AMOUNT, is_lasting=True)


def _twins_of_other_runs(
    snapshot: Snapshot, write: Write, likeness: Likeness, list_ids: list[str]
) -> Iterator[Twin]:
    """Yield the calls with the write's facts that other runs made, and whose answer this run has not had."""
    if not (write.run and likeness.facts):
        return
    facts_list, target_list = list_ids
    run_hash = keys.run_hash(write.run)
    for list_id in (facts_list, target_list):
        entries = [entry for entry in _entries(snapshot, write, likeness, list_id) if entry.run != run_hash]
        for _, op in _read(snapshot, entries):
            has_same_facts = list_id == facts_list or facts_agree(likeness.field_hashes, op.field_hashes)
            if has_same_facts and not history.has_had_answer(write.run, op):
                yield Twin(op, Rule.REWORDED, is_lasting=False)


def _entries(snapshot: Snapshot, write: Write, likeness: Likeness, list_id: str) -> list[ListEntry]:
    entries = pointers.entries_near(snapshot, list_id, keys.run_hash(write.run or ""))
    workflow = snapshot.get(WORKFLOW, write.identity.workflow_id)
    if workflow and workflow.first_entries and list_id in workflow.first_entries:
        entries = [workflow.first_entries[list_id], *entries]
    return [entry for entry in entries if qualifiers_agree(entry.qualifiers, likeness.qualifiers)]


def _read(snapshot: Snapshot, entries: list[ListEntry]) -> list[tuple[ListEntry, Operation]]:
    """Pair each entry with its operation, unless retention has removed that."""
    snapshot.require([(OPERATION, entry.operation) for entry in entries])
    return [(entry, op) for entry in entries if (op := snapshot.get(OPERATION, entry.operation))]
