"""What an HTTP reply says about the effect, where the route's own `outcome` has not decided."""

from dataclasses import replace

from onceward.model.messages import Response, header
from onceward.model.records import Operation
from onceward.model.replies import Reply
from onceward.model.states import State
from onceward.policy.schema import Limits
from onceward.rules.identity.calls import Call
from onceward.rules.protocols import graphql_replies, redirects
from onceward.rules.protocols.outcomes import Outcome, by_status
from onceward.rules.responses import content_of
from onceward.wire.codings import TooLong, Undecodable
from onceward.wire.event_streams import is_event_stream, is_finished

_REPEATED_AT_LOCATION = (301, 307, 308)
"""After these a client may send the same write again, to the address in `Location`."""
_ABOUT_ANOTHER_REQUEST = (409, 424)
"""With these, advice to retry means that something else is still at work, and it may yet act."""


def classify(call: Call, reply: Reply, op: Operation) -> Outcome:
    response = reply.response
    assert response
    status = response.status
    state, answered = by_status(status), f"The upstream answered {status}"
    if 300 <= status < 400:
        return _of_redirect(call, response, op) or Outcome(state, f"{answered}.")
    if reply.streams and not op.record_only and _stopped_early(reply, response, call.limits):
        return Outcome(State.UNKNOWN, f"{answered}, and its stream stopped early or reported an error.")
    if state is not State.UNKNOWN and (outcome := graphql_replies.classify(call, response, op)):
        return outcome
    if state is State.FAILED and _advises_a_retry(response):
        state = State.UNKNOWN if status in _ABOUT_ANOTHER_REQUEST else State.NOT_EXECUTED
        return Outcome(state, f"{answered}, and advised a retry.")
    return Outcome(state, f"{answered}.")


def _of_redirect(call: Call, response: Response, op: Operation) -> Outcome | None:
    destination = redirects.destination_of(call.location.upstream.url, call.request, response)
    if destination is None:
        return None
    answered = f"The upstream answered {response.status}"
    if response.status == 303 and not destination.is_own_origin:
        return Outcome(State.UNKNOWN, f"{answered}, which leads to another origin.")
    if response.status == 303 and redirects.is_login(destination, call.request):
        return Outcome(State.UNKNOWN, f"{answered}, which leads to a login.")
    # A delayed write has no caller who could follow the redirect.
    if response.status in _REPEATED_AT_LOCATION and destination.within_upstream is None and not op.delayed:
        reason = f"{answered}, which leads outside its `url`, and its caller may have made the call there."
        return Outcome(State.UNKNOWN, reason, leads_away=True)
    if response.status == 307 and not redirects.is_a_move(destination, call.request):
        # Several frameworks answer 307 when a handler that has acted asks for a plain redirect.
        reason = f"{answered}, and its `Location` may show the result of the call."
        return Outcome(State.UNKNOWN, reason, tool_error=not op.delayed)
    return None


def _stopped_early(reply: Reply, response: Response, limits: Limits) -> bool:
    """Whether the content shows a cut that the HTTP framing did not."""
    if reply.rest or not response.body:
        return False
    if not reply.fits(limits.response):  # Only its start and its end are here.
        is_plain = not header(response.headers, "content-encoding")
        return is_plain and is_event_stream(response) and not is_finished(response)
    if not (reply.is_unframed or is_event_stream(response)):
        return False
    try:
        return not is_finished(replace(response, body=content_of(response, limits)))
    except TooLong:
        return False
    except Undecodable:
        return True


def _advises_a_retry(response: Response) -> bool:
    return any(header(response.headers, name) == "true" for name in ("stripe-should-retry", "x-should-retry"))
