"""Judges whether a caller's own operation is the same action as an undo or a confirm.

The hashes decide if the two have the same headers. But a header that names an account is part of every hash,
and a call without it may go to that very account. Format 1 also left it out of its hashes.

A long workflow cannot be searched for each follow-up. Its operations are first entered in lists, by the
hashes that an equivalent must share.
"""

from contextlib import suppress

from onceward.model import pages
from onceward.model.messages import header
from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.snapshot import PAYLOAD, Lookup, Snapshot
from onceward.model.states import LIVE, State
from onceward.policy.schema import KeyRules
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments import Arguments
from onceward.rules.identity import keys
from onceward.rules.identity.headers import has_same_naming_headers, naming_headers
from onceward.rules.identity.writes import Write
from onceward.rules.payloads import request_if_kept, stored_arguments
from onceward.rules.trees import sent_order
from onceward.rules.workflows import ordered_lists
from onceward.rules.workflows.ordered_lists import Entry


def possible_equivalents(
    snapshot: Snapshot, follow_up: Operation, write: Write, candidates: list[Operation]
) -> list[Operation]:
    """Return those of the candidates that may be the follow-up's action. `write` is its request."""
    identity, place = write.identity, (follow_up.upstream, follow_up.method, follow_up.path)
    same_place = [op for op in candidates if op.state in LIVE and (op.upstream, op.method, op.path) == place]
    same_target = [op for op in same_place if op.target == identity.target]
    others = [op for op in same_place if op.target != identity.target and not op.is_undo_or_confirm]
    if not write.route.key.intent:
        others = [op for op in others if op.arguments_hash == identity.arguments_hash]
    snapshot.require([(PAYLOAD, op.request_payload) for op in others])
    return [op for op in same_target if op.arguments_hash == identity.arguments_hash] + [
        op
        for op in others
        if (op.arguments_hash == identity.arguments_hash or _has_same_intent_fields(snapshot, op, write))
        and not _has_a_contrary_header(snapshot, op, write)
    ]


def list_entries(snapshot: Snapshot, policy: ActivePolicy, ops: list[Operation]) -> list[Entry]:
    """Return the entries by which `listed_candidates` finds these operations."""
    callers_ops = [op for op in ops if not op.is_undo_or_confirm and op.state is not State.UNDONE]
    with_intents = [(op, rules) for op in callers_ops for rules in _intent_rules_at(policy, op)]
    snapshot.require([(PAYLOAD, op.request_payload) for op, _ in with_intents])
    hashes = [(op, op.arguments_hash) for op in callers_ops] + [
        (op, _intent_hash(stored_arguments(snapshot, op, policy.limits), rules)) for op, rules in with_intents
    ]
    return [(_list_id(op, each), ordered_lists.rank(sent_order(op)), op) for op, each in hashes if each]


def list_lookups(follow_up: Operation, write: Write, original: Operation) -> list[Lookup]:
    after = ordered_lists.rank(sent_order(original))
    return [ordered_lists.lookup(each, after) for each in _lists_for(follow_up, write)]


def listed_candidates(
    snapshot: Snapshot, follow_up: Operation, write: Write, original: Operation
) -> tuple[list[Operation], bool]:
    """Return the listed operations after the original that share a hash, and whether those are all."""
    snapshot.require(list_lookups(follow_up, write, original))
    after = ordered_lists.rank(sent_order(original))
    found = [ordered_lists.entries(snapshot, each, after) for each in _lists_for(follow_up, write)]
    snapshot.scan(sum(map(len, found)))
    ops = ordered_lists.operations(snapshot, [entry for each in found for entry in each])
    return ops, all(len(each) < pages.LOADED_ROWS for each in found)


def is_that_very_call(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Whether a possible equivalent has the follow-up's arguments, and was surely for the same account."""
    identity = write.identity
    if op.arguments_hash != identity.arguments_hash:
        return False
    if op.target == identity.target or op.intent == identity.intent:
        return True
    stored = request_if_kept(snapshot, op)
    return stored is not None and has_same_naming_headers(write.request.headers, stored.headers, write.route)


def _has_same_intent_fields(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    rules = write.route.key
    ours = _intent_hash(write.call.arguments, rules)
    return bool(ours) and ours == _intent_hash(stored_arguments(snapshot, op, write.call.limits), rules)


def _intent_hash(arguments: Arguments | None, rules: KeyRules) -> str:
    """The hash of the `key.intent` fields, or an empty text if there are none."""
    if rules.intent and arguments:
        with suppress(Refusal):
            return arguments.digest_of_fields(rules.intent, rules.normalize).hex()
    return ""


def _intent_rules_at(policy: ActivePolicy, op: Operation) -> list[KeyRules]:
    """The `key` settings with an intent, of each route that a follow-up to the operation's path may take."""
    with suppress(Refusal):
        location = policy.router.locate_in(op.upstream, op.method, op.path)
        return [route.key for route in location.routes if route.key.intent]
    return []


def _lists_for(follow_up: Operation, write: Write) -> list[str]:
    hashes = write.identity.arguments_hash, _intent_hash(write.call.arguments, write.route.key)
    return [_list_id(follow_up, each) for each in hashes if each]


def _list_id(op: Operation, shared_hash: str) -> str:
    return keys.pointer_id("equivalents", op.workflow_id, shared_hash, op.upstream, op.method, op.path)


def _has_a_contrary_header(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Whether both calls have a header that is part of the key, and its values differ."""
    ours, theirs = keys.salt_header_digests(op, write.identity.key_headers or {}), op.key_headers or {}
    if any(theirs.get(name, value) != value for name, value in ours.items()):
        return True
    stored, headers = request_if_kept(snapshot, op), write.request.headers
    return stored is not None and any(
        header(stored.headers, name) not in ("", header(headers, name))
        for name in naming_headers(headers)
        if name not in write.route.key.ignore_headers
    )
