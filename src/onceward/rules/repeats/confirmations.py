"""Makes and checks the tokens with which a caller confirms that it means a second effect.

A token is a short hash of the doubt that it answers, and a signature over that and the call's key. So
offering one needs no commit, and the same doubt always gets the same token: a restarted program that confirms
again finds the operation that its first confirmation made.
"""

import hmac
from hashlib import sha256

from onceward.model.records import Operation
from onceward.model.snapshot import Snapshot
from onceward.model.states import UNSENT, State
from onceward.rules import holds
from onceward.rules.identity import keys
from onceward.rules.identity.writes import Write
from onceward.rules.repeats import pointers

_REFERENCE_CHARS = 8
_SIGNATURE_CHARS = 16


def may_repeat(op: Operation, write: Write) -> bool:
    """Whether a confirmation can have the write sent although `op` is the very same action."""
    return op.reply_is_the_answer or (not write.is_named and _is_known(op))


def may_pass_twin(op: Operation) -> bool:
    """Whether a confirmation can have a twin of the operation sent."""
    return op.reply_is_the_answer or _is_known(op)


def token_for(snapshot: Snapshot, write: Write, op: Operation) -> str | None:
    """Return the token that confirms the write in spite of `op`, unless its route allows none."""
    if write.record_only or not write.route.key.again:
        return None
    # A failed call is sent again in the operation that it has, so each of its failures needs a new token.
    attempts = op.attempts if op.state is State.FAILED else 0
    # Two calls that differ only in a header or a chosen key are two actions, and must not share a token.
    chosen_key = write.own_key.text if write.own_key and not write.own_key.looks_random else ""
    doubt = f"{op.id} {attempts} {write.headers_hash} {chosen_key}"
    reference = sha256(doubt.encode()).hexdigest()[:_REFERENCE_CHARS]
    return reference + _signature(snapshot, write, reference)


def brings_token(write: Write) -> bool:
    """A call with no effect has nothing to confirm, so its token is ignored, as a read's is."""
    return write.options.again is not None and not write.record_only


def has_valid_token(snapshot: Snapshot, write: Write) -> bool:
    token = write.options.again or ""
    reference = token[:_REFERENCE_CHARS]
    return (
        write.route.key.again
        and token.isascii()
        and hmac.compare_digest(token, reference + _signature(snapshot, write, reference))
    )


def pointer_id(write: Write) -> str:
    return keys.pointer_id("token", write.identity.key, write.options.again or "")


def confirmed_operation(snapshot: Snapshot, write: Write) -> Operation | None:
    """Return the operation that the write's token has already made, if it has been used."""
    return pointers.follow(snapshot, pointer_id(write))


def _is_known(op: Operation) -> bool:
    """Whether it is known what the operation has done so far."""
    return op.state in (State.SUCCEEDED, State.FAILED) or op.state in UNSENT


def _signature(snapshot: Snapshot, write: Write, reference: str) -> str:
    call = f"{reference} {write.identity.key}"
    secret = holds.control_row(snapshot).token_secret
    return hmac.digest(secret.encode(), call.encode(), "sha256").hex()[:_SIGNATURE_CHARS]
