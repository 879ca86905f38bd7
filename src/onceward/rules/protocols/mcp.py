"""The rules for MCP upstreams: what a tool's answer says about the effect.

The transport presents each answer as a `Response`. A tool's result has the status 200, even if it reports an
error. A JSON-RPC error, or a request for input, has another status.
"""

from collections.abc import Callable

from onceward.model.messages import Response, header
from onceward.model.records import Operation
from onceward.model.replies import Reply
from onceward.model.states import State
from onceward.rules.protocols.outcomes import Outcome
from onceward.rules.protocols.protocol import ProtocolRules, SentCall
from onceward.wire import mcp
from onceward.wire.json_members import members_or_none, text_in


class McpRules(ProtocolRules):
    query_is_address = True
    transport_signs = True

    def classify(
        self, call: SentCall, reply: Reply, op: Operation, declared: Callable[[], Outcome | None]
    ) -> Outcome:
        assert reply.response
        return _classify_response(reply.response, declared, op)

    def reports_error(self, response: Response) -> bool:
        return mcp.is_error(members_or_none(response.body) or {})


def request_state_to_echo(response: Response) -> str | None:
    """If the response asks for input, return the `requestState` that the next round must echo.

    Such a state may stand for something that the tool has already done.
    """
    if response.status != mcp.INPUT_REQUIRED_STATUS:
        return None
    return text_in(members_or_none(response.body) or {}, "requestState")


def _classify_response(response: Response, declared: Callable[[], Outcome | None], op: Operation) -> Outcome:
    if rejection := header(response.headers, mcp.REJECTED_HEADER):
        return Outcome(State.NOT_EXECUTED, f"The MCP server did not run the tool: {rejection}.")
    members = members_or_none(response.body) or {}
    if response.status == mcp.INPUT_REQUIRED_STATUS and mcp.asks_for_input(members):
        if request_state_to_echo(response) is None:
            return Outcome(State.NOT_EXECUTED, "The tool asked for input, and its next round starts afresh.")
        return Outcome(
            State.UNKNOWN, "The tool has begun, and has asked for input.", reply_is_the_answer=True
        )
    if response.status != 200:
        if (code := mcp.error_code(members.get("error", ""))) is None:
            return Outcome(State.UNKNOWN, f"The MCP server answered {response.status}.")
        return _error_outcome(f"The MCP server answered with the error {code}.", declared(), op)
    if mcp.task_id(members) is not None:
        return Outcome(
            State.SUCCEEDED,
            "The tool started a task.",
            unsafe_to_undo="it only started a task, which may have failed or may still be running",
        )
    if mcp.is_error(members):
        return _error_outcome("The tool reported an error.", declared(), op)
    return declared() or Outcome(State.SUCCEEDED, "The tool gave a result.")


def _error_outcome(reason: str, from_route: Outcome | None, op: Operation) -> Outcome:
    """Return the outcome of an error, which is unknown unless the route's `outcome` recognises it.

    MCP SDKs report any exception as an error, even one that follows the effect. If the route has a probe,
    recovery finds out. An `outcome` condition that was written for results fails to evaluate on an error, and
    is then ignored.
    """
    if from_route and from_route.declared:
        return from_route
    return Outcome(State.UNKNOWN, reason, reply_is_the_answer=not op.has_probe)
