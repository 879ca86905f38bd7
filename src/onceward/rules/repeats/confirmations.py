"""Makes and checks the tokens with which a caller confirms a call that Onceward would not send by itself.

A token is a `Grant`, a short hash of the doubt that it answers, and a signature over both and the call. So
offering one needs no commit, and the same doubt always gets the same token: a restarted program that confirms
again finds the operation that its first confirmation made.
"""

import hmac
from enum import IntEnum
from hashlib import sha256

from onceward.model.records import Operation
from onceward.model.snapshot import Snapshot
from onceward.model.states import UNSENT, State
from onceward.rules import holds
from onceward.rules.identity import keys
from onceward.rules.identity.writes import Write
from onceward.rules.repeats import pointers

_HEAD_CHARS = 8
"""The length of the grant and the doubt together."""
_SIGNATURE_CHARS = 16
_BESIDE_UNKNOWN = "u"
"""Follows the grant in a token whose caller has been told of an unknown call to the same target."""


class Grant(IntEnum):
    """The kind of earlier call that a token lets its own call pass. Each grant includes those before it.

    Things may change between an offer and its use. A token that was offered for a failure must not make a
    second effect once the call has succeeded after all.
    """

    NOTHING = 0
    FAILURE = 1
    TOOL_ERROR = 2
    TWIN = 3
    SAME_CALL = 4


def needed_to_repeat(op: Operation, write: Write) -> Grant | None:
    """The grant that has the write sent although `op` is the very same action. None if no token can."""
    if op.reply_is_the_answer:
        # A call that was confirmed past a twin has to pass that twin again.
        return Grant.TWIN if op.token and _grant_in(op.token) >= Grant.TWIN else Grant.TOOL_ERROR
    if op.token and op.state in (State.FAILED, State.CANCELLED):
        return _grant_in(op.token)  # To try a confirmed call again takes what it took then.
    if write.is_named:
        return None
    if op.token and op.state is State.UNDONE:
        return _grant_in(op.token)
    if op.state is State.FAILED:
        return Grant.FAILURE
    return Grant.SAME_CALL if _is_or_will_be_done(op) else None


def needed_to_pass_twin(op: Operation, write: Write) -> Grant | None:
    """The grant that has a twin of the operation sent. A twin by its intent counts as that intent."""
    if op.reply_is_the_answer:
        return Grant.TOOL_ERROR
    return Grant.TWIN if _is_or_will_be_done(op) and not write.is_named else None


def allows(grant: Grant, needed: Grant | None) -> bool:
    return needed is not None and grant >= needed


def token_for(
    snapshot: Snapshot, write: Write, op: Operation, grant: Grant | None, *, beside_unknown: bool = False
) -> str | None:
    """Return the token that confirms the write in spite of `op`, if there can be one."""
    if grant is None or write.record_only or not write.route.key.again:
        return None
    # A failed call is sent again in the operation that it has, so each of its failures needs a new token.
    attempts = op.attempts if op.state is State.FAILED else 0
    # Two calls that differ only in a chosen key are two actions, and must not share a token.
    chosen_key = write.own_key.text if write.own_key and not write.own_key.looks_random else ""
    doubt = sha256(f"{op.id} {attempts} {chosen_key}".encode()).hexdigest()
    head = f"{grant.value}{_BESIDE_UNKNOWN if beside_unknown else ''}{doubt}"[:_HEAD_CHARS]
    return head + _signature(snapshot, write, head)


def token_of(write: Write) -> str | None:
    """A call with no effect has nothing to confirm, so its token is ignored, as a read's is."""
    return None if write.record_only else write.options.again


def grant_of(snapshot: Snapshot, write: Write) -> Grant | None:
    """Return what the write's token grants, or None if the token was not given for this call."""
    if (token := token_of(write)) is None:
        return Grant.NOTHING
    head = token[:_HEAD_CHARS]
    is_valid = token.isascii() and hmac.compare_digest(token, head + _signature(snapshot, write, head))
    return _grant_in(token) if is_valid and write.route.key.again else None


def is_offer_for(snapshot: Snapshot, write: Write, op: Operation, grant: Grant) -> bool:
    """Whether the write's token, which has this grant, was offered for repeating that very operation."""
    needed = needed_to_repeat(op, write)
    if not allows(grant, needed):
        return False
    return knows_of_unknown_call(write) or token_of(write) == token_for(snapshot, write, op, needed)


def is_further_effect(op: Operation) -> bool:
    """Whether the operation was confirmed beside another that has had, or may have had, its effect."""
    return op.token is not None and (_grant_in(op.token) >= Grant.TWIN or op.token[1] == _BESIDE_UNKNOWN)


def knows_of_unknown_call(write: Write) -> bool:
    return (token_of(write) or "")[1:2] == _BESIDE_UNKNOWN


def confirmed_operation(snapshot: Snapshot, write: Write) -> Operation | None:
    """Return the operation that the write's token has made, if it has been used."""
    return pointers.follow(snapshot, _pointer_id(write)) if token_of(write) else None


def record(snapshot: Snapshot, write: Write, op: Operation) -> None:
    """Let the write's token lead to its operation, so that a retry of the confirmation finds that."""
    if token := token_of(write):
        op.token = token
        pointers.point(snapshot, _pointer_id(write), op)


def _grant_in(token: str) -> Grant:
    return Grant(int(token[0]))


def _is_or_will_be_done(op: Operation) -> bool:
    return op.state is State.SUCCEEDED or op.state in UNSENT


def _pointer_id(write: Write) -> str:
    return keys.pointer_id("token", write.identity.key, write.options.again or "")


def _signature(snapshot: Snapshot, write: Write, head: str) -> str:
    call = f"{head} {write.identity.key} {write.headers_hash}"
    secret = holds.control_row(snapshot).token_secret
    return hmac.digest(secret.encode(), call.encode(), "sha256").hex()[:_SIGNATURE_CHARS]
