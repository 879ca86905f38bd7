"""The vocabulary of the Model Context Protocol: its revisions, headers, error codes and JSON-RPC messages.

The proxy's MCP server side and its client for MCP upstreams share this module. Ids, parameters and results
are passed as JSON text, as in `json_members`, so that they are forwarded exactly as they were received.
"""

import json
import re
from base64 import b64encode
from contextlib import suppress
from enum import IntEnum
from urllib.parse import quote, unquote

from onceward.wire.json_members import Members, members_of, members_or_none, text_in

SESSIONLESS_REVISION = "2026-07-28"
"""The revision of the protocol that has no sessions: each request names its own revision."""
LAST_SESSION_REVISION = "2025-11-25"
"""The newest revision in which a client begins a session with `initialize`."""

SESSION_HEADER = "mcp-session-id"
REVISION_HEADER = "mcp-protocol-version"
REVISION_META = "io.modelcontextprotocol/protocolVersion"
JSON_TYPE = ("content-type", "application/json")

INITIALIZED_MESSAGE = b'{"jsonrpc":"2.0","method":"notifications/initialized"}'
CANCELLED = "notifications/cancelled"
PROGRESS = "notifications/progress"
TOOLS_CHANGED = "notifications/tools/list_changed"

REQUEST_NAME_HEADER = "mcp-onceward-request"
"""Stored with a call and never sent. It lets any replica find the call that a cancellation refers to."""
UNLISTED_HEADER = "mcp-onceward-unlisted"
"""Stored with a call and never sent. The call counted as a write only because listing the tools failed."""
REJECTED_HEADER = "mcp-onceward-rejected"
"""Marks a response that proves that the tool did not run. Its value is a clause that says why."""
LAUNCH_HEADER = "server-launch"
"""Stored with a call on stdio and never sent. It keeps a call in one project from replaying another's."""
INPUT_REQUIRED_STATUS = 428
"""The HTTP status under which the ledger stores a result that asks the client for more input."""

NO_ID = "null"
"""The JSON text that stands for a missing id, as in a notification."""
VALID_ID = re.compile(r'-?[0-9]+|".*"')

# These find the id at either end of a message that is too long or too broken to parse.
_ID = r'-?[0-9]{1,100}|"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}){0,1000}"'
_ID_FIRST = re.compile(rf'\s*\{{(?:\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*,)*\s*"id"\s*:\s*({_ID})\s*[,}}]')
_ID_LAST = re.compile(rf',\s*"id"\s*:\s*({_ID})\s*\}}\s*\Z')
_ID_SEARCH_BYTES = 2048
_RESPONSE_START = re.compile(rf'\s*\{{(?:\s*"(?:jsonrpc|id)"\s*:\s*(?:{_ID})\s*,)*\s*"(?:result|error)"\s*:')

_PLAIN_HEADER_VALUE = re.compile(r"(?!=\?base64\?.*\?=\Z)(?! )[ -~]*(?<! )")


class ErrorCode(IntEnum):
    """The error codes of JSON-RPC, and those that MCP adds.

    A code that nothing names still counts: being listed here decides the status under which it is stored.
    """

    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    REQUEST_CANCELLED = -32800
    HEADER_MISMATCH = -32020
    MISSING_CAPABILITY = -32021
    UNSUPPORTED_REVISION = -32022
    URL_ELICITATION_REQUIRED = -32042


def tool_path(tool: str) -> str:
    """Return the path that stands for a tool, so that its calls are routed and stored as HTTP calls are."""
    return "/" + quote(tool, safe="")


def tool_of_path(path: str) -> str:
    """Return the name of the tool that a `tool_path` stands for."""
    return unquote(path.strip("/"))


def is_transport_header(name: str) -> bool:
    """Whether a header belongs to one message in one session. Such headers are not stored with a call."""
    return name.startswith(("mcp-", "content-")) or name in ("accept", "accept-encoding", "last-event-id")


def header_value(text: str) -> str:
    """Return a name or an argument as the `Mcp-Name` and `Mcp-Param-*` headers repeat it.

    Text that a header cannot carry unchanged is sent in base64.
    """
    return text if _PLAIN_HEADER_VALUE.fullmatch(text) else base64_header_value(text)


def base64_header_value(text: str) -> str:
    return f"=?base64?{b64encode(text.encode(errors='replace')).decode()}?="


def request(request_id: str, method: str, params: str) -> bytes:
    """Encode a JSON-RPC request. `request_id` and `params` are JSON text."""
    return f'{{"jsonrpc":"2.0","id":{request_id},"method":"{method}","params":{params}}}'.encode()


def response(request_id: str, member: str, value: str) -> bytes:
    """Encode a JSON-RPC response. `member` is `result` or `error`; `request_id` and `value` are JSON text."""
    return f'{{"jsonrpc":"2.0","id":{request_id},"{member}":{value}}}'.encode()


def error(request_id: str, code: int, message: str) -> bytes:
    """Encode a JSON-RPC error response. `request_id` is JSON text, and `message` is plain text."""
    return response(request_id, "error", json.dumps({"code": code, "message": message}))


def nobody_to_ask(request_id: str, method: str) -> bytes:
    """Encode the response to a server's request when there is no client to ask. Only a ping succeeds."""
    if method == "ping":
        return response(request_id, "result", "{}")
    return error(
        request_id, ErrorCode.METHOD_NOT_FOUND, "Onceward is making this call, and has nobody to ask."
    )


def cancellation(request_id: str, reason: str) -> bytes:
    """Encode the notification that cancels a request. `request_id` is JSON text."""
    params = f'{{"requestId":{request_id},"reason":{json.dumps(reason)}}}'
    return f'{{"jsonrpc":"2.0","method":"{CANCELLED}","params":{params}}}'.encode()


def normal_id(text: str) -> str:
    """Return an id or a progress token, given as JSON text, in one spelling. A peer may echo another."""
    return json.dumps(json.loads(text)) if text.startswith('"') else text


def find_id(body: bytes) -> str:
    """Return the id of a message that is being refused, as JSON text, or `NO_ID` if none can be found."""
    start, end = (
        part.decode(errors="replace") for part in (body[:_ID_SEARCH_BYTES], body[-_ID_SEARCH_BYTES:])
    )
    if len(body) <= _ID_SEARCH_BYTES:
        with suppress(ValueError):
            found_id = members_of(start).get("id", NO_ID)
            return found_id if VALID_ID.fullmatch(found_id) else NO_ID
    found = _ID_FIRST.match(start) or _ID_LAST.search(end)
    return found[1] if found else NO_ID


def begins_as_response(body: bytes) -> bool:
    """Whether a message that cannot be parsed is a response. Its id is then one of the other side's."""
    return _RESPONSE_START.match(body[:_ID_SEARCH_BYTES].decode(errors="replace")) is not None


def error_code(error: str) -> int | None:
    """Return the code of a JSON-RPC error object, given as JSON text, or None if it has no integer code."""
    code = (members_or_none(error) or {}).get("code", "")
    return int(code) if re.fullmatch(r"-?[0-9]{1,18}", code) else None


def is_sessionless(meta: Members) -> bool:
    """Whether a request's `_meta` names revision 2026-07-28 or a later one."""
    return (text_in(meta, REVISION_META) or "") >= SESSIONLESS_REVISION


def is_error(result: Members) -> bool:
    return result.get("isError") == "true"


def asks_for_input(result: Members) -> bool:
    return text_in(result, "resultType") == "input_required"


def task_id(result: Members) -> str | None:
    """Return the task's id if a result is only a handle for a task, and otherwise None.

    Revision 2025-11-25 nests the id under `task`. The later tasks extension puts it in the result itself.
    """
    if text_in(result, "resultType") == "task":
        return text_in(result, "taskId")
    if "task" in result and "content" not in result:
        return text_in(members_or_none(result["task"]) or {}, "taskId")
    return None
