"""Gathers the facts about a write and its identical, recorded call, and asks `table` to decide."""

from typing import NamedTuple

from onceward.model.records import Operation
from onceward.model.rules import Action, Rule
from onceward.model.snapshot import OPERATION, WORKFLOW, Snapshot
from onceward.model.states import LIVE, UNSETTLED, State
from onceward.rules.identity import keys
from onceward.rules.identity.headers import Role, differing_headers
from onceward.rules.identity.matching import has_lapsed
from onceward.rules.identity.writes import Write
from onceward.rules.payloads import request_if_kept
from onceward.rules.repeats import confirmations, history, own_keys, table

GENERATIONS_SEARCHED = 8
"""How many generations of a key are read to find the next one that a restarted run has not had."""


class Ruling(NamedTuple):
    op: Operation
    rule: Rule


def rule_on(snapshot: Snapshot, write: Write, latest: Operation, *, is_confirmed: bool) -> Ruling:
    """Decide about a write whose latest identical operation is `latest`.

    The ruling may be about an earlier one: a restarted run gets them all in their order, and a confirmation
    that had no effect leaves the operation before it standing.
    """
    if write.record_only:
        return Ruling(latest, _rule_on_record(snapshot, write, latest))
    earlier = None if is_confirmed else _earlier_operation(snapshot, write, latest)
    if earlier and (rule := table.decide(_facts(snapshot, write, earlier))).action is not Action.SEND:
        return Ruling(earlier, rule)
    facts = _facts(snapshot, write, latest)
    facts.is_confirmed = is_confirmed and (facts.may_run_again or confirmations.may_repeat(latest, write))
    return Ruling(latest, table.decide(facts))


def changed_headers(snapshot: Snapshot, write: Write, op: Operation) -> list[str]:
    """Name the headers that make it doubtful whether the write is a retry of the operation."""
    if write.headers_hash in (None, op.headers_hash) or op.is_undo_or_confirm:
        return []
    if op.headers_hash is None:
        # Format 1 compared no headers, so its calls keep their retries. But it also left these out of the
        # key.
        return _differing(snapshot, write, op, Role.ACCOUNT) + _differing(snapshot, write, op, Role.ACTION)
    return _differing(snapshot, write, op, Role.OTHER)


def _rule_on_record(snapshot: Snapshot, write: Write, op: Operation) -> Rule:
    """A call with no effect needs no confirmation, so any doubt about it has it sent."""
    if may_run_again(write, op):
        return Rule.NO_EFFECT
    is_settled = op.state in (State.SUCCEEDED, State.FAILED)
    return (
        Rule.CORRECTED
        if is_settled and op.record_only and changed_headers(snapshot, write, op)
        else Rule.RECORD
    )


def _earlier_operation(snapshot: Snapshot, write: Write, latest: Operation) -> Operation | None:
    if write.run and latest.generation and not write.is_named:
        first = history.next_generation_for(snapshot, write)
        generations = range(first, min(first + GENERATIONS_SEARCHED, latest.generation))
        ids = [keys.operation_id(latest.key or "", generation) for generation in generations]
        snapshot.require([(OPERATION, each) for each in ids])
        for op in (snapshot.get(OPERATION, each) for each in ids):
            if op and _stands(snapshot, write, op) and not history.has_had_answer(write.run, op):
                return op
    if latest.repeats and latest.state not in LIVE and latest.state is not State.UNDONE:
        op = snapshot.get(OPERATION, latest.repeats)
        return op if op and op.state in LIVE and not has_lapsed(snapshot, op, write.route.key) else None
    return None


def _stands(snapshot: Snapshot, write: Write, op: Operation) -> bool:
    return op.state is State.SUCCEEDED and not has_lapsed(snapshot, op, write.route.key)


def _facts(snapshot: Snapshot, write: Write, op: Operation) -> table.Facts:
    # Format 1 recorded a tool's error as `failed`, although the tool may have acted.
    failed = op.state is State.FAILED and (op.secrets_withheld or not write.upstream.speaks_mcp)
    is_unheard = op.result_unfetched or (op.caller_unaware and not failed)
    is_open = is_unheard or not (failed or op.state is State.SUCCEEDED)
    facts = table.Facts(
        is_open=is_open,
        may_run_again=may_run_again(write, op),
        failed=failed,
        is_named=write.is_named,
        has_run=write.run is not None,
        run_had_the_answer=write.run is not None and not is_open and history.has_had_answer(write.run, op),
        sets_a_state=write.sets_a_state,
        is_patch=op.method == "PATCH",
    )
    if failed or op.state in LIVE:
        facts.other_header_differs = bool(changed_headers(snapshot, write, op))
        facts.precondition_differs = failed and bool(_differing(snapshot, write, op, Role.PRECONDITION))
        if write.own_key and own_keys.is_new_to(op, write):
            facts.has_new_random_key = write.own_key.looks_random
            facts.has_new_chosen_key = not facts.has_new_random_key
    # Under `scope: global` the operation may be another workflow's, whose writes say nothing about this one.
    if not (is_open or write.is_named) and op.workflow_id == write.identity.workflow_id:
        _add_later_writes(snapshot, write, op, facts)
    return facts


def _add_later_writes(snapshot: Snapshot, write: Write, op: Operation, facts: table.Facts) -> None:
    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    facts.is_overtaken = history.is_overtaken(op, workflow)
    facts.is_overtaken_by_this_run = write.run is not None and history.is_overtaken_by(
        write.run, op, workflow
    )
    if workflow.operations == op.position or workflow.name is None:
        return
    later = history.later_write_to_path(snapshot, write, op) if facts.sets_a_state or facts.is_patch else None
    facts.target_was_written = later is not None
    if later and later.state in UNSETTLED and not facts.failed:
        # That write may have changed the state, or is about to, so a replay could leave the wrong one.
        facts.is_overtaken = True
        facts.is_overtaken_by_this_run |= facts.has_run and later.run == write.run
    if facts.is_overtaken and not (facts.has_run or facts.failed):
        facts.was_deleted = history.was_deleted(snapshot, write, op, workflow)


def may_run_again(write: Write, op: Operation) -> bool:
    return op.state is State.NOT_EXECUTED or (op.state is State.FAILED and write.route.key.retry_failed)


def _differing(snapshot: Snapshot, write: Write, op: Operation, role: Role) -> list[str]:
    """The stored request is compared under today's settings. Once it has expired, so has its response."""
    stored = request_if_kept(snapshot, op)
    return differing_headers(write.request.headers, stored.headers, write.route.key, role) if stored else []
