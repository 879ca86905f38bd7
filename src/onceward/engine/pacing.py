"""Slows this process's background calls to an upstream that keeps failing without saying how long to wait.

Each operation backs off by itself, but a thousand of them would still make hundreds of calls a second. An
upstream that does say how long to wait is paused on every replica: see `rules.pauses`.
"""

from collections import Counter

from onceward.model.replies import Reply
from onceward.rules.gates import breaker

FAILURES_UNTIL_PACED = 10
PACE_S = 0.1
"""The time between two background calls to a failing upstream. The first that succeeds ends the pacing."""
ROUNDS_AT_ONCE = 32
"""The most rounds of recovery that workers run at once for one upstream, which may only just be back."""


class Pacing:
    def __init__(self) -> None:
        self._failures_in_a_row: Counter[str] = Counter()

    def note_reply(self, upstream: str, reply: Reply) -> None:
        """`upstream` is that of the operation that was probed or sent."""
        if breaker.is_failure(reply) or (reply.response and reply.response.status == 429):
            self._failures_in_a_row[upstream] += 1
        else:
            del self._failures_in_a_row[upstream]

    def is_paced(self, upstream: str) -> bool:
        return self._failures_in_a_row[upstream] >= FAILURES_UNTIL_PACED
