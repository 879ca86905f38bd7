"""Reads the reply to a probe, which is a request that looks for an operation's effect at the upstream.

A wrong "absent" would cause a second effect, so any reply that is in doubt counts as showing nothing.
`recovery.py` applies the finding to the operation.
"""

from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz

import orjson

from onceward.model.messages import Response, header
from onceward.model.records import Operation
from onceward.model.replies import Reply
from onceward.model.snapshot import Snapshot
from onceward.policy.expressions import ExpressionError
from onceward.policy.schema import Probe
from onceward.policy.schema.routes import expressions_in
from onceward.rules.evaluation.variables import LazyVariables
from onceward.rules.protocols.mcp import McpRules
from onceward.rules.protocols.outcomes import HANDLER_TIMEOUT_STATUSES, REFUSAL_STATUSES, Outcome

LONGEST_CLOCK_LEAD_S = 300
"""How far the ledger's clock may be ahead of the upstream's before a search by time is distrusted."""

_PROVE_NOTHING = HANDLER_TIMEOUT_STATUSES | (REFUSAL_STATUSES - {404})
"""The statuses below 500 that say nothing about the effect. A 404 may mean that the object is absent."""


@dataclass(frozen=True, slots=True)
class ProbeFinding:
    """What a probe showed: matches, absence, or neither."""

    reason: str
    """A sentence that explains the finding to a person."""
    matches: list[bytes] = field(default_factory=list)
    """The objects that the probe's `found` gave, each as JSON."""
    absent: bool = False
    """The probe's `absent` held. That proves nothing until the probe's `settle` has passed."""
    identifies: bool = True
    """A match is this operation's own effect, and not one that merely looks like it."""
    unfinished_undo: Outcome | None = None
    """The outcome to record if the match is an undo that is still pending or has failed."""
    cannot_be_watched: bool = False
    """The upstream offers no way to follow this pending undo, so looking again would show no more."""


def read_probe(probe: Probe, reply: Reply, variables: LazyVariables, *, identifies: bool) -> ProbeFinding:
    """Evaluate the probe's `found` and `absent` on its reply, if the reply is one that can prove anything."""
    if reply.failure or reply.response is None:
        return ProbeFinding(f"The probe failed: {reply.cause}.")
    if reply.rest:
        return ProbeFinding("The probe's reply was longer than limits.response.")
    if probe.tool and McpRules().reports_error(reply.response):
        return ProbeFinding("The probe's tool reported an error.")
    status = reply.response.status
    if 300 <= status < 400 or status >= 500 or status in _PROVE_NOTHING:
        return ProbeFinding(f"The probe was answered {status}.")
    try:
        matches = _matches(probe, variables) if status < 300 else []
        if matches:
            return ProbeFinding("The probe found it.", matches, identifies=identifies)
        if probe.absent is not None and probe.absent.holds(variables):
            return ProbeFinding("The probe found no trace of it, but it may yet show.", absent=True)
    except ExpressionError as error:
        return ProbeFinding(f"The probe was answered {status}, and its reply could not be read: {error}.")
    return ProbeFinding(f"The probe was answered {status}, which neither shows it nor rules it out.")


def searches_by_time(probe: Probe) -> bool:
    """Whether the probe reads `op.created_at`, and so depends on the ledger's clock being right."""
    return any("created_at" in expression.members("op") for _, expression in expressions_in(probe))


def distrust_if_clock_was_ahead(
    absent: ProbeFinding, response: Response, op: Operation, snapshot: Snapshot
) -> ProbeFinding:
    """Return the `absent` finding, or an inconclusive one if the ledger's clock was ahead of the upstream's.

    A search from `op.created_at` then starts too late, and can miss the effect.
    """
    date = parsedate_tz(header(response.headers, "date"))
    # What the ledger's clock would show now, had it not been stepped since the operation was sent.
    unstepped_now = snapshot.steady_now - op.stepped_back_s + op.stepped_forward_s
    if date is None or unstepped_now - mktime_tz(date) <= LONGEST_CLOCK_LEAD_S:
        return absent
    return ProbeFinding("The probe found no trace of it, but the ledger's clock was ahead of the upstream's.")


def _matches(probe: Probe, variables: LazyVariables) -> list[bytes]:
    found = probe.found.evaluate(variables)
    # `map` in place of `filter` gives a list of booleans, which must not pass for a success.
    if not isinstance(found, list) or any(match is None or isinstance(match, bool) for match in found):
        raise ExpressionError("`found` must give a list of the matching objects")
    try:
        return [orjson.dumps(match, option=orjson.OPT_NON_STR_KEYS) for match in found]
    except TypeError as error:
        raise ExpressionError("`found` gave a value that is not JSON") from error
