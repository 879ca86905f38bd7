"""The protocol's names and numbers, and its messages."""

import json
import re
from base64 import b64encode
from enum import IntEnum
from urllib.parse import quote, unquote

from onceward.wire.json_members import Members, members_or_none, text_in

SESSIONLESS_REVISION = "2026-07-28"
LAST_SESSION_REVISION = "2025-11-25"

SESSION_HEADER = "mcp-session-id"
REVISION_HEADER = "mcp-protocol-version"
REVISION_META = "io.modelcontextprotocol/protocolVersion"
JSON_TYPE = ("content-type", "application/json")

REQUEST_NAME_HEADER = "mcp-onceward-request"
"""On a stored call, and never sent: by this any replica finds the call that a cancellation means."""
UNLISTED_HEADER = "mcp-onceward-unlisted"
"""On a stored call, and never sent: it counted as a write only because the list of tools could not be had."""
REJECTED_HEADER = "mcp-onceward-rejected"
"""On a response that proves that the tool did not run. Its value is a clause that says why."""
INPUT_REQUIRED_STATUS = 428
"""How the ledger has a round that ended in a question for the client."""

_PLAIN_HEADER_VALUE = re.compile(r"(?!=\?base64\?.*\?=\Z)(?! )[ -~]*(?<! )")


class ErrorCode(IntEnum):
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
    return "/" + quote(tool, safe="")


def tool_at(path: str) -> str:
    return unquote(path.strip("/"))


def is_transport_header(name: str) -> bool:
    """These belong to one message in one session, so a stored call has none."""
    return name.startswith(("mcp-", "content-")) or name in ("accept", "accept-encoding", "last-event-id")


def header_value(text: str) -> str:
    """A name or an argument as `Mcp-Name` and `Mcp-Param-*` repeat it."""
    return text if _PLAIN_HEADER_VALUE.fullmatch(text) else in_base64(text)


def in_base64(text: str) -> str:
    return f"=?base64?{b64encode(text.encode(errors='replace')).decode()}?="


def request(request_id: str, method: str, params: str) -> bytes:
    """Here and below, ids, parameters and values are JSON text."""
    return f'{{"jsonrpc":"2.0","id":{request_id},"method":"{method}","params":{params}}}'.encode()


def response(request_id: str, member: str, value: str) -> bytes:
    """`member` is `result` or `error`."""
    return f'{{"jsonrpc":"2.0","id":{request_id},"{member}":{value}}}'.encode()


def error(request_id: str, code: int, message: str) -> bytes:
    return response(request_id, "error", json.dumps({"code": code, "message": message}))


def error_code(error: str) -> int | None:
    code = (members_or_none(error) or {}).get("code", "")
    return int(code) if re.fullmatch(r"-?[0-9]{1,18}", code) else None


def is_error(result: Members) -> bool:
    return result.get("isError") == "true"


def asks_for_input(result: Members) -> bool:
    return text_in(result, "resultType") == "input_required"


def task_id(result: Members) -> str | None:
    """Of a result that is only a handle. 2025-11-25 nests it, and the later extension does not."""
    if text_in(result, "resultType") == "task":
        return text_in(result, "taskId")
    if "task" in result and "content" not in result:
        return text_in(members_or_none(result["task"]) or {}, "taskId")
    return None
