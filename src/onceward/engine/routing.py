"""Finds a call's route, and decides whether the call is a read or a write.

The rules make these decisions. This module fetches what they need: the body, and the upstream's hints.
It also moves the parsing of a large body to a thread, so that other callers do not wait for it.
"""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from functools import partial

from onceward.engine.calls import Caller, Session
from onceward.ledger.ledger import Ledger
from onceward.model.ledger_errors import LedgerError, LedgerUnavailable
from onceward.model.messages import header
from onceward.model.refusals import Code, Refusal
from onceward.model.states import Effect
from onceward.policy.router import Match
from onceward.policy.schema import Route
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments.bounds import UnreadableInput
from onceward.rules.arguments.footprint import extra_parsed_bytes
from onceward.rules.identity import refused_retries
from onceward.rules.identity.calls import Call
from onceward.rules.identity.matching import was_recorded_as_write
from onceward.rules.identity.writes import Write, as_write
from onceward.wire.budget import LEASE, MEDIUM_BYTES, PARSED, UNCOUNTED_REQUEST_BYTES, Lease

PARSED_IN_PLACE_BYTES = 64 * 1024
"""A body that is longer than this, or compressed, is parsed on a thread."""


async def match_call(ledger: Ledger, call: Call, caller: Caller) -> Match:
    """The call's route and kind. Raises `Refusal`.

    This also fetches the body, unless the call is a read whose body no gate or signature needs.
    """
    if call.location.needs_args:
        await fetch_and_parse_body(call)
    match = call.find_route()
    if not call.location.needs_args and _needs_body(call, match):
        await fetch_and_parse_body(call)
    if call.may_be_unlisted_read(match):
        if call.is_slow_to_inspect:
            match = await asyncio.to_thread(call.detect_unlisted_read, match)
        else:
            match = call.detect_unlisted_read(match)
    if caller.session and match.kind == "write":
        match = await _apply_hints(ledger, call, match, caller, caller.session)
    return match


async def choose_route(call: Call) -> Route:
    """The call's route, even if that denies the call. Raises `Refusal`."""
    if call.location.needs_args:
        await fetch_and_parse_body(call)
    return call.location.choose(call.expression_variable).route


async def make_write(call: Call, match: Match, caller: Caller) -> Write:
    """Derive the write's keys. A route's `key` settings can make that go through all the arguments."""
    if _is_large(call):
        return await asyncio.to_thread(caller.make_write, call, match)
    return caller.make_write(call, match)


async def with_recorded_effect(
    ledger: Ledger, policy: ActivePolicy, refusal: Refusal, call: Call | None, caller: Caller
) -> Refusal:
    """Correct the `effect` of a refusal that was made before the ledger was read.

    The refused call may be the retry of one that succeeded, and must then not be told `none`.
    """
    if call and call.unread_body and refusal.code not in (Code.TOO_LARGE, Code.OVERLOADED):
        with suppress(Refusal):
            await fetch_and_parse_body(call)
    try:
        names = caller.names_for_write()
    except Refusal:  # No call can have been recorded under a name that cannot be read.
        return refusal
    if refusal.effect is not Effect.NONE:
        return refusal
    whole_call = call if call and not call.unread_body else None
    earlier = await asyncio.to_thread(refused_retries.lookup_for_earlier_try, policy, names, whole_call)
    if earlier and ledger.well_since is not None:
        with suppress(LedgerError, UnreadableInput):
            return await ledger.read(partial(earlier.correct_effect, refusal), *earlier.lookups)
    return refused_retries.with_unknown_effect(refusal)


def _needs_body(call: Call, match: Match) -> bool:
    route = match.route
    is_gated = route.require or route.expect or route.max_repeats
    return bool(match.kind != "read" or is_gated or call.location.upstream.sign)


async def fetch_and_parse_body(call: Call) -> None:
    """A small body is only fetched here. The call parses that itself, when its arguments are first used."""
    if source := call.unread_body:
        body = await source.whole(call.limits.request, "limits.request")
        call.request, call.unread_body = call.request.with_headers_and_body(call.request.headers, body), None
    if _is_large(call):
        await _parse_large_body(call, LEASE.get())
    elif len(call.request.body) > UNCOUNTED_REQUEST_BYTES and (lease := LEASE.get()):
        await lease.requests.hold(PARSED, extra_parsed_bytes(call.request, call.limits))
    if call.has_slow_variables:
        await asyncio.to_thread(call.parse_slow_variables)


async def _parse_large_body(call: Call, lease: Lease | None) -> None:
    """Wait for room for what the body will become, which can be many times its length, and parse it."""
    turn: AbstractAsyncContextManager[None] = nullcontext()
    if lease:
        extra_bytes = await asyncio.to_thread(extra_parsed_bytes, call.request, call.limits)
        await lease.requests.hold(PARSED, extra_bytes if extra_bytes > UNCOUNTED_REQUEST_BYTES else 0)
        if lease.requests.total_bytes > MEDIUM_BYTES:
            turn = lease.budget.parsing
    async with turn:
        await asyncio.to_thread(lambda: call.arguments.canonical())


def _is_large(call: Call) -> bool:
    body = call.request.body
    return len(body) > PARSED_IN_PLACE_BYTES or bool(
        body and header(call.request.headers, "content-encoding")
    )


async def _apply_hints(ledger: Ledger, call: Call, match: Match, caller: Caller, session: Session) -> Match:
    """An unlisted call that the upstream calls read-only is a read, unless it is the retry of a write.

    A call that the upstream calls idempotent is marked, so that a retry after a tool's error is sent again.
    """
    hints = await session.hints(match.route.timeout)
    call.is_idempotent = hints is not None and hints.is_idempotent
    if not match.route.lets_reads_pass:
        return match
    if hints is None:
        call.note_missing_hints()
    elif hints.is_read_only and not await _is_retry_of_a_write(ledger, call, match, caller):
        return replace(match, kind="read")
    return match


async def _is_retry_of_a_write(ledger: Ledger, call: Call, match: Match, caller: Caller) -> bool:
    # A call that is refused as a write was never recorded as one, and reads go on while the ledger is down.
    with suppress(Refusal, LedgerUnavailable):
        write = as_write(call, match, caller.names_for_write())
        return ledger.well_since is not None and await ledger.read(
            partial(was_recorded_as_write, write), *write.identity.lookups
        )
    return False
