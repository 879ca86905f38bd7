"""Whether an undo that was answered 2xx is final, and where to watch one that is not.

A refund is often accepted first and made later, and it can still fail in between.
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
from onceward.rules.protocols.outcomes import Outcome
from onceward.rules.responses import content_of, json_in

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
_STATUS_CHARS = 50
_CANNOT_BE_READ = (404, 405, 410, 501)


def unfinished_outcome(undo: Request, response: Response, limits: Limits) -> Outcome | None:
    """The outcome of an undo whose 2xx is not final. None if it is final."""
    # Any other reply describes the thing that was changed, whose status may be anything.
    describes_the_undo = undo.method == "POST" or response.status == 201
    statuses = _statuses_in(response, limits) if describes_the_undo else []
    if outcome := _unfinished(undo, statuses):
        return outcome
    if response.status == 202 and not _is_finished(statuses):
        return Outcome(
            State.UNKNOWN, "The upstream has accepted the undo, and not finished it.", pending=True
        )
    return None


def with_undo_status(undo: Request, finding: ProbeFinding, limits: Limits) -> ProbeFinding:
    """What a probe has found of an undo may be pending or failed, just as the undo's own reply may."""
    if not finding.matches:
        return finding
    return replace(
        finding, unfinished_undo=unfinished_outcome(undo, Response(200, [], finding.matches[0]), limits)
    )


def watch_request(upstream: Upstream, undo: Request, accepted: Response, limits: Limits) -> Request | None:
    """A GET of the reply's `Location`, or of the object that a POST made, or of what a DELETE removes."""
    destination = redirects.destination_of(upstream.url, undo, accepted)
    made = next((each["id"] for each in reversed(_objects_in(accepted, limits)) if "id" in each), None)
    if destination and destination.within_upstream and not _is_above(destination.within_upstream, undo):
        path, _, query = destination.within_upstream.partition("#")[0].partition("?")
    elif undo.method == "POST" and isinstance(made, str | int) and str(made).strip("."):
        path, query = f"{undo.path.rstrip('/')}/{quote(str(made), safe='', errors='replace')}", ""
    elif undo.method == "DELETE":
        path, query = undo.path, undo.query
    else:
        return None
    headers = [pair for pair in undo.headers if not pair[0].startswith("content-")]
    return Request("GET", path.replace(" ", "%20"), query.replace(" ", "%20"), headers, b"")


def read_watch_reply(undo: Request, watch: Request, reply: Reply, limits: Limits) -> ProbeFinding:
    """What the answer to `watch_request` shows. It ends the wait only by saying that the undo has ended."""
    response = reply.response
    if response is None or not reply.fits(limits.response):
        return ProbeFinding(f"The undo could not be looked up: {reply.cause or 'the reply was too long'}.")
    looks_at_what_is_removed = undo.method == "DELETE" and watch.path == undo.path
    if looks_at_what_is_removed and response.status in (404, 410):
        return ProbeFinding("What it removes is gone.", [b"{}"])
    if response.status >= 300:
        reason = f"A request for its progress was answered {response.status}."
        return ProbeFinding(reason, cannot_be_watched=response.status in _CANNOT_BE_READ)
    statuses = [] if looks_at_what_is_removed else _statuses_in(response, limits)
    unfinished = _unfinished(undo, statuses)
    if unfinished or _is_finished(statuses):
        return ProbeFinding(
            f"Its status is `{statuses[-1]}`.", [content_of(response, limits)], unfinished_undo=unfinished
        )
    return ProbeFinding("The upstream does not show the undo as finished.")


def _is_above(location: str, undo: Request) -> bool:
    """As a payment is above `/payments/7/refunds`. Its status is its own, and not the refund's."""
    return undo.path.startswith(location.partition("?")[0].rstrip("/") + "/")


def _unfinished(undo: Request, statuses: list[str]) -> Outcome | None:
    telling = [status for status in statuses if not _is_what_it_asks_for(undo, status)]
    # To cancel is what most undos are for, but a cancelled refund has returned no money.
    is_refund = "refund" in undo.path.lower()
    for status in telling:
        if _FAILED.fullmatch(status) or (is_refund and _CANCELLED.fullmatch(status)):
            return Outcome(State.FAILED, f"The upstream says that the undo is `{status}`.", declared=True)
    if pending := next(filter(_PENDING.fullmatch, telling), None):
        return Outcome(State.UNKNOWN, f"The upstream says that the undo is `{pending}`.", pending=True)
    return None


def _is_finished(statuses: list[str]) -> bool:
    """The innermost status is the undo's own. An envelope's `success` may be about the request alone."""
    return bool(statuses and _FINISHED.fullmatch(statuses[-1]))


def _is_what_it_asks_for(undo: Request, status: str) -> bool:
    """As `rejected` is for `POST /requests/7/reject`, or `pending` for a body that sets that status."""
    verb = undo.path.rstrip("/").rpartition("/")[2].lower()
    is_its_past_tense = len(verb) > len("ed") and status in (f"{verb}d", f"{verb}ed", f"{verb[:-1]}ied")
    sets_it = re.search(
        rf'(status|state)(=|"\s*:\s*"){re.escape(status)}\b'.encode(), undo.body, re.IGNORECASE
    )
    return is_its_past_tense or bool(sets_it)


def _objects_in(response: Response, limits: Limits) -> list[dict[str, object]]:
    """The JSON object of a reply, and then each one inside the envelopes that tools and APIs use."""
    found = json_in(response, limits)
    objects = [found] if isinstance(found, dict) else []
    for each in objects:
        objects.extend(inner for name in _ENVELOPES if isinstance(inner := each.get(name), dict))
    return objects


def _statuses_in(response: Response, limits: Limits) -> list[str]:
    given = (each.get("status") or each.get("state") for each in _objects_in(response, limits))
    return [re.sub("[^a-z]+", "_", each[:_STATUS_CHARS].lower()) for each in given if isinstance(each, str)]
