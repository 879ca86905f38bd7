"""Gathers the facts about a write and its identical, recorded call, and asks `table` to decide."""

from typing import NamedTuple

from onceward.model.records import Operation
from onceward.model.repeat_rules import Action, Rule
from onceward.model.snapshot import OPERATION, WORKFLOW, Snapshot
from onceward.model.states import LIVE, UNSENT, UNSETTLED, State
from onceward.rules.identity import keys
from onceward.rules.identity.headers import Role, differing_headers
from onceward.rules.identity.matching import has_lapsed, predates_key_headers
from onceward.rules.identity.writes import Write
from onceward.rules.payloads import request_if_kept
from onceward.rules.repeats import confirmations, history, inferred, own_keys, table
from onceward.rules.repeats.confirmations import Grant

GENERATIONS_SEARCHED = 8
"""How many generations of a key are read to find the next one that a restarted run has not had."""


class Ruling(NamedTuple):
    op: Operation
    rule: Rule


def rule_on(snapshot: Snapshot, write: Write, latest: Operation, grant: Grant) -> Ruling:
    """Decide about a write whose latest identical operation is `latest`. `grant` is that of its token.

    The ruling may be about an earlier one, since a restarted run gets them all in their order.
    """
    if write.record_only:
        return Ruling(latest, _rule_on_record(snapshot, write, latest))
    needed = Grant.FAILURE if may_run_again(write, latest) else confirmations.needed_to_repeat(latest, write)
    is_confirmed = confirmations.allows(grant, needed)
    # A caller who confirms has asked for more than a stored answer, even if the latest call now forbids that.
    earlier = None if grant else _earlier_operation(snapshot, write, latest)
    if earlier and (rule := table.decide(_facts(snapshot, write, earlier))).action is not Action.SEND:
        return Ruling(earlier, rule)
    return Ruling(latest, table.decide(_facts(snapshot, write, latest, is_confirmed=is_confirmed)))


def has_changed_header(snapshot: Snapshot, write: Write, op: Operation) -> bool:
    """Whether a header makes it doubtful that the write is a retry of the operation."""
    if predates_key_headers(op, write) and request_if_kept(snapshot, op) is None:
        return True
    if _has_same_headers(write, op):
        return False
    is_known_by_hash_alone = op.headers_hash is not None and request_if_kept(snapshot, op) is None
    return is_known_by_hash_alone or bool(changed_headers(snapshot, write, op))


def changed_headers(snapshot: Snapshot, write: Write, op: Operation) -> list[str]:
    """Name the headers that make a retry doubtful. They are not known once the request has expired."""
    if _has_same_headers(write, op):
        return []
    if op.headers_hash is None:
        # Format 1 compared no headers, so its calls keep their retries. But its keys also left these out.
        return _differing(snapshot, write, op, Role.ACCOUNT) + _differing(snapshot, write, op, Role.ACTION)
    return _differing(snapshot, write, op, Role.OTHER)


def _has_same_headers(write: Write, op: Operation) -> bool:
    return write.headers_hash == op.headers_hash or op.is_undo_or_confirm


def _rule_on_record(snapshot: Snapshot, write: Write, op: Operation) -> Rule:
    """A call with no effect needs no confirmation, so any doubt about it has it sent."""
    if may_run_again(write, op):
        return Rule.NO_EFFECT
    if inferred.is_too_old_to_replay(snapshot, write, op):
        return Rule.OLD_AND_HARMLESS
    is_settled = op.state in (State.SUCCEEDED, State.FAILED)
    return (
        Rule.CORRECTED
        if is_settled and op.record_only and has_changed_header(snapshot, write, op)
        else Rule.RECORD
    )


def _earlier_operation(snapshot: Snapshot, write: Write, latest: Operation) -> Operation | None:
    """Return an earlier generation of the call that the write is more likely to repeat than the latest."""
    if write.is_named or not (latest.generation and write.run):
        return None
    first = history.next_generation_for(snapshot, write)
    generations = range(first, min(first + GENERATIONS_SEARCHED, latest.generation))
    ids = [keys.operation_id(write.identity.key, generation) for generation in generations]
    snapshot.require([(OPERATION, each) for each in ids])
    for op in (snapshot.get(OPERATION, each) for each in ids):
        if op and _stands(snapshot, write, op) and not history.has_had_answer(write.run, op):
            return op
    return None


def _stands(snapshot: Snapshot, write: Write, op: Operation) -> bool:
    return (op.state is State.SUCCEEDED or op.state in UNSENT) and not has_lapsed(
        snapshot, op, write.route.key
    )


def _facts(snapshot: Snapshot, write: Write, op: Operation, *, is_confirmed: bool = False) -> table.Facts:
    # Format 1 recorded a tool's error as `failed`, although the tool may have acted.
    failed = op.state is State.FAILED and (op.secrets_withheld or not write.upstream.speaks_mcp)
    is_missed = op.caller_unaware and not inferred.was_warned(write, op)
    is_open = not failed and (is_missed or op.state is not State.SUCCEEDED)
    is_open = is_open and not _is_queued_before_another_state(snapshot, write, op)
    # In an inferred workflow a missed answer stays open for long, while other writes change the state.
    is_written_over = (
        write.sets_a_state and op.state is State.SUCCEEDED and inferred.was_written_since(snapshot, op)
    )
    is_open = is_open and not is_written_over
    facts = table.Facts(
        is_open=is_open,
        is_unfetched=op.result_unfetched,
        is_too_old=inferred.is_too_old_to_replay(snapshot, write, op),
        is_confirmed=is_confirmed,
        may_run_again=may_run_again(write, op),
        failed=failed,
        was_cancelled=op.state is State.CANCELLED,
        is_named=write.is_named,
        has_run=write.run is not None,
        run_had_the_answer=write.run is not None and not is_open and history.has_had_answer(write.run, op),
        sets_a_state=write.sets_a_state,
        is_patch=op.method == "PATCH",
    )
    if failed or op.state in LIVE:
        facts.other_header_differs = has_changed_header(snapshot, write, op)
        facts.precondition_differs = failed and bool(_differing(snapshot, write, op, Role.PRECONDITION))
        new_key = own_keys.new_key_of(snapshot, write, op)
        facts.has_new_random_key, facts.has_new_chosen_key = new_key == "random", new_key == "chosen"
    if is_open or write.is_named:
        return facts
    # Under `scope: global` the operation may be another workflow's, whose writes say nothing about this one.
    if is_own := op.workflow_id == write.identity.workflow_id:
        _add_later_writes(snapshot, write, op, facts)
    # An adopted call has no place in this workflow's order, so any later write overtakes it.
    facts.is_overtaken |= is_written_over or (not is_own and inferred.was_written_since(snapshot, op))
    return facts


def _is_queued_before_another_state(snapshot: Snapshot, write: Write, op: Operation) -> bool:
    """Whether the operation is still to set a state that a write behind it in the queue will then change."""
    is_queued = op.delayed and op.state in UNSETTLED and op.workflow_id == write.identity.workflow_id
    if write.is_named or not (is_queued and write.sets_a_state and write.path_id):
        return False
    later = history.later_write_to_path(snapshot, write, op)
    return later is not None and later.delayed and later.state in UNSENT


def _add_later_writes(snapshot: Snapshot, write: Write, op: Operation, facts: table.Facts) -> None:
    workflow = snapshot.one(WORKFLOW, op.workflow_id)
    facts.is_overtaken = history.is_overtaken(op, workflow)
    facts.is_overtaken_by_this_run = write.run is not None and history.is_overtaken_by(
        write.run, op, workflow
    )
    path_matters = facts.sets_a_state or facts.is_patch
    facts.target_was_written = path_matters and history.was_path_written_out_of_turn(op, workflow)
    if workflow.operations == op.position or workflow.name is None:
        return
    later = history.later_write_to_path(snapshot, write, op) if path_matters else None
    facts.target_was_written |= later is not None
    if later and later.state in LIVE and not facts.failed:
        # That write has changed the state, or may yet, so a replay could leave the wrong one.
        facts.is_overtaken = True
        is_out_of_order = later.run == write.run or _is_other_calls_duplicate(later, op)
        facts.is_overtaken_by_this_run |= facts.has_run and is_out_of_order
    if facts.is_overtaken and not (facts.has_run or facts.failed):
        facts.was_deleted = history.was_deleted(snapshot, write, op, workflow)


def _is_other_calls_duplicate(later: Operation, op: Operation) -> bool:
    """An observed duplicate has set its state again, which a replay of that call would not have done."""
    is_duplicate = later.finding is not None and later.finding.get("is_duplicate", False)
    return is_duplicate and (later.method, later.arguments_hash) != (op.method, op.arguments_hash)


def may_run_again(write: Write, op: Operation) -> bool:
    return op.state is State.NOT_EXECUTED or (op.state is State.FAILED and write.route.key.retry_failed)


def _differing(snapshot: Snapshot, write: Write, op: Operation, role: Role) -> list[str]:
    """The stored request is compared under today's settings."""
    stored = request_if_kept(snapshot, op)
    return differing_headers(write.request.headers, stored.headers, write.route, role) if stored else []
