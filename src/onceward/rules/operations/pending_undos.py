"""Decides whether an undo that got a 2xx is final, and how to watch one that is not.

A refund is often accepted first and made later, and it can still fail in between. Onceward reads the `status`
or `state` in the reply to tell. A pending undo stays `unknown`, and each round of recovery looks it up again.
"What an abort does" in docs/how-to/workflows.md gives the rules as a user sees them.
"""

import re
from dataclasses import replace
from urllib.parse import quote

from onceward.model.messages import Request, Response
from onceward.model.replies import Reply
from onceward.model.states import State
from onceward.policy.schema import Limits, Upstream
from onceward.rules.operations.probes import ProbeFinding
from onceward.rules.protocols import redirects
from onceward.rules.protocols.bodies import decoded_body, json_body
from onceward.rules.protocols.outcomes import Outcome

_PENDING = re.compile(
    r".*pending.*|requires_.*|awaiting.*|in_?progress|processing|queued|running|(not_?)?started|scheduled"
    r"|initiated|submitted|received|accepted|cancell?ing|deleting"
)
_FAILED = re.compile(r"(.*_)?(failed|failure)|error|errored|declined|rejected|refused|denied")
_CANCELLED = re.compile(r"cancell?ed")
_FINISHED = re.compile(
    r"succe(eded|ss|ssful)|completed?|done|finished|processed|settled|refunded|reversed|voided|released"
    r"|deleted|cancell?ed"
)
_ENVELOPES = ("structuredContent", "data", "refund", "result")
"""The members in which tools and APIs wrap the object that a reply is about."""
_STATUS_CHARS = 50
_CANNOT_BE_WATCHED = (404, 405, 410, 501)


def unfinished_outcome(undo: Request, response: Response, limits: Limits) -> Outcome | None:
    """The outcome of an undo whose 2xx shows it as pending or failed, or None if the undo is finished."""
    # Only these replies describe the undo itself. Any other describes the object that the undo changed, whose
    # status may be anything.
    describes_the_undo = undo.method == "POST" or response.status == 201
    statuses = _statuses_in(response, limits) if describes_the_undo else []
    if outcome := _outcome_of_statuses(undo, statuses):
        return outcome
    if response.status == 202 and not _is_finished(statuses):
        return Outcome(
            State.UNKNOWN, "The upstream has accepted the undo, and not finished it.", pending=True
        )
    return None


def with_undo_status(undo: Request, finding: ProbeFinding, limits: Limits) -> ProbeFinding:
    """Mark a probe's finding if the undo that it found is still pending or has failed."""
    if not finding.matches:
        return finding
    return replace(
        finding, unfinished_undo=unfinished_outcome(undo, Response(200, [], finding.matches[0]), limits)
    )


def watch_request(upstream: Upstream, undo: Request, accepted: Response, limits: Limits) -> Request | None:
    """The GET that shows how a pending undo stands, or None if there is nowhere to look.

    `accepted` is the undo's own response. The GET goes to that response's `Location`, or else to the object
    that a POST created, or else to the object that a DELETE removes.
    """
    destination = redirects.destination_of(upstream.url, undo, accepted)
    created_id = next((each["id"] for each in reversed(_objects_in(accepted, limits)) if "id" in each), None)
    if destination and destination.within_upstream and not _is_parent_path(destination.within_upstream, undo):
        path, _, query = destination.within_upstream.partition("#")[0].partition("?")
    elif undo.method == "POST" and isinstance(created_id, str | int) and str(created_id).strip("."):
        path, query = f"{undo.path.rstrip('/')}/{quote(str(created_id), safe='', errors='replace')}", ""
    elif undo.method == "DELETE":
        path, query = undo.path, undo.query
    else:
        return None
    headers = [pair for pair in undo.headers if not pair[0].startswith("content-")]
    return Request("GET", path.replace(" ", "%20"), query.replace(" ", "%20"), headers, b"")


def read_watch_reply(undo: Request, watch: Request, reply: Reply, limits: Limits) -> ProbeFinding:
    """What the reply to a `watch_request` shows. Only a reply that shows the undo's end stops the wait."""
    response = reply.response
    if response is None or not reply.fits(limits.response):
        return ProbeFinding(f"The undo could not be looked up: {reply.cause or 'the reply was too long'}.")
    looks_at_what_is_removed = undo.method == "DELETE" and watch.path == undo.path
    if looks_at_what_is_removed and response.status in (404, 410):
        return ProbeFinding("What it removes is gone.", [b"{}"])
    if response.status >= 300:
        reason = f"A request for its progress was answered {response.status}."
        return ProbeFinding(reason, cannot_be_watched=response.status in _CANNOT_BE_WATCHED)
    statuses = [] if looks_at_what_is_removed else _statuses_in(response, limits)
    unfinished = _outcome_of_statuses(undo, statuses)
    if unfinished or _is_finished(statuses):
        return ProbeFinding(
            f"Its status is `{statuses[-1]}`.", [decoded_body(response, limits)], unfinished_undo=unfinished
        )
    return ProbeFinding("The upstream does not show the undo as finished.")


def _is_parent_path(location: str, undo: Request) -> bool:
    """Whether the location is a parent of the undo's path, as `/payments/7` is of `/payments/7/refunds`.

    The status found there would be the payment's, and not the refund's.
    """
    return undo.path.startswith(location.partition("?")[0].rstrip("/") + "/")


def _outcome_of_statuses(undo: Request, statuses: list[str]) -> Outcome | None:
    """The outcome if one of the statuses says that the undo has failed or is pending, and otherwise None."""
    meaningful = [status for status in statuses if not _is_what_it_asks_for(undo, status)]
    # `cancelled` is a success for most undos, but a cancelled refund has returned no money.
    is_refund = "refund" in undo.path.lower()
    for status in meaningful:
        if _FAILED.fullmatch(status) or (is_refund and _CANCELLED.fullmatch(status)):
            return Outcome(State.FAILED, f"The upstream says that the undo is `{status}`.", declared=True)
    if pending := next(filter(_PENDING.fullmatch, meaningful), None):
        return Outcome(State.UNKNOWN, f"The upstream says that the undo is `{pending}`.", pending=True)
    return None


def _is_finished(statuses: list[str]) -> bool:
    """Whether the undo is finished, by the innermost status.

    That status is the undo's own. An envelope's `success` may be about the request alone.
    """
    return bool(statuses and _FINISHED.fullmatch(statuses[-1]))


def _is_what_it_asks_for(undo: Request, status: str) -> bool:
    """Whether the status is the very one that the undo asks for, and so is no sign of trouble.

    Examples are `rejected` after `POST /requests/7/reject`, and `pending` after a body that sets that status.
    """
    verb = undo.path.rstrip("/").rpartition("/")[2].lower()
    is_its_past_tense = len(verb) > len("ed") and status in (f"{verb}d", f"{verb}ed", f"{verb[:-1]}ied")
    sets_it = re.search(
        rf'(status|state)(=|"\s*:\s*"){re.escape(status)}\b'.encode(), undo.body, re.IGNORECASE
    )
    return is_its_past_tense or bool(sets_it)


def _objects_in(response: Response, limits: Limits) -> list[dict[str, object]]:
    """The reply's JSON object and the objects in its envelopes, from the outermost to the innermost."""
    found = json_body(response, limits)
    objects = [found] if isinstance(found, dict) else []
    # The loop also visits the objects that it appends, and so unwraps nested envelopes.
    for each in objects:
        objects.extend(inner for name in _ENVELOPES if isinstance(inner := each.get(name), dict))
    return objects


def _statuses_in(response: Response, limits: Limits) -> list[str]:
    """The `status` or `state` of each of the reply's objects, in lower case with underscores."""
    given = (each.get("status") or each.get("state") for each in _objects_in(response, limits))
    return [re.sub("[^a-z]+", "_", each[:_STATUS_CHARS].lower()) for each in given if isinstance(each, str)]
