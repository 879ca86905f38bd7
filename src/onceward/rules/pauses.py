"""Keeps background work away from an upstream that has asked for a pause, on every replica.

A 429 or a 503 that says when to come back pauses the upstream, whichever call got it. Until then no probe,
resend or queued write goes there. A caller's own new call is still passed on, and gets its own answer.
"""

import re
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from onceward.model.messages import Response, header
from onceward.model.records import Event, KnownUpstream
from onceward.model.snapshot import UPSTREAM, Lookup, Snapshot

LONGEST_PAUSE_S = 24 * 3600.0
LONGEST_MARGIN_S = 1.0
"""A pause is made a little longer than was asked, so that the many replies of one moment change no row."""
LOGGED_FROM_S = 10.0

_NUMBER = re.compile(r"\d+(\.\d+)?", re.ASCII)
_RESET_HEADERS = ("x-ratelimit-reset", "x-rate-limit-reset", "ratelimit-reset")
_SMALLEST_UNIX_TIME_S = 1e9
"""A reset is a number of seconds to wait, or else a Unix time in seconds or milliseconds. Its size tells."""


def asked_for_s(response: Response, now: float) -> float:
    """How long the reply asks to wait before the next call, or 0 if it does not say."""
    retry_after = header(response.headers, "retry-after")
    if _NUMBER.fullmatch(retry_after):
        wait_s = float(retry_after)
    elif (date := parsedate_tz(retry_after)) and 1970 <= date[0] <= 9999:
        wait_s = mktime_tz(date) - now
    else:
        wait_s = _until_reset_s(response, now) if _is_rate_limited(response) else 0
    return min(max(wait_s, 0), LONGEST_PAUSE_S)


def may_ask_for_pause(response: Response) -> bool:
    """Whether the reply is about the whole upstream, and has a header that may say how long to wait."""
    is_refusal = response.status == 503 or _is_rate_limited(response)
    return is_refusal and any(name == "retry-after" or name in _RESET_HEADERS for name, _ in response.headers)


def note_reply(snapshot: Snapshot, upstream: str, response: Response) -> None:
    """Pause the upstream if the reply asks for that."""
    if may_ask_for_pause(response) and (wait_s := asked_for_s(response, snapshot.now)):
        if (already_s := left_s(snapshot, upstream)) >= wait_s:
            return
        row = snapshot.get(UPSTREAM, upstream) or KnownUpstream(id=upstream)
        row.paused_until = snapshot.timer_now + wait_s + min(wait_s / 4, LONGEST_MARGIN_S)
        snapshot.put(row)
        if wait_s - already_s >= LOGGED_FROM_S:
            snapshot.log(Event(row.id, snapshot.now, "onceward", "pause", "paused", {"for_s": round(wait_s)}))


def left_s(snapshot: Snapshot, upstream: str) -> float:
    """How much longer the upstream is paused, which is 0 if it is not."""
    row = snapshot.get(UPSTREAM, upstream)
    return max(0, row.paused_until - snapshot.timer_now) if row else 0


@dataclass(slots=True)
class NotePause:
    """Records the pause that the reply to a read asks for. `Settle` does so for the reply to a write."""

    upstream: str
    response: Response

    def needs(self) -> list[Lookup]:
        return [(UPSTREAM, self.upstream)]

    def decide(self, snapshot: Snapshot) -> None:
        note_reply(snapshot, self.upstream, self.response)


def _is_rate_limited(response: Response) -> bool:
    """GitHub answers 403 when a rate limit is reached."""
    if response.status != 403:
        return response.status == 429
    headers = response.headers
    return header(headers, "x-ratelimit-remaining") == "0" or bool(header(headers, "retry-after"))


def _until_reset_s(response: Response, now: float) -> float:
    given = (header(response.headers, name) for name in _RESET_HEADERS)
    reset = float(next(filter(_NUMBER.fullmatch, given), 0))
    if reset < _SMALLEST_UNIX_TIME_S:
        return reset
    return (reset if reset < 1000 * _SMALLEST_UNIX_TIME_S else reset / 1000) - now
