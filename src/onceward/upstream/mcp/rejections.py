"""The rules by which a response proves that the server turned a call away before its tool ran.

Such a rejection makes a write `not_executed`, so it may be sent again. `endpoint` applies the rule about HTTP
statuses, and `session` applies those that need the server's list of tools.

An error's code proves nothing by itself. The official Python SDK passes on any `MCPError` that a tool raises
or lets through, whatever its code, and gives some codes a 4xx status. Both official SDKs check a result after
the tool has run, and the TypeScript one reports a bad result as -32602.
"""

import json
import re
from typing import Any

from onceward.wire.mcp import ErrorCode

_REFUSING_STATUSES = frozenset(
    {307, 308, 400, 401, 402, 403, 404, 405, 406, 407, 410, 411, 413, 414, 415, 421, 425, 426, 429, 431}
)
"""The statuses with which a server refuses the HTTP request itself. A tool cannot set a status."""
_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


def is_http_rejection(status: int, code: int | None, *, has_id: bool, in_session: bool) -> bool:
    """Whether the server's HTTP layer refused the request before it dispatched the call.

    `code` is that of the JSON-RPC error in the body, if there is one. `has_id` says whether that error
    carries the request's id, as an error from a tool always does. Even with the id, a 401 or a session's 404
    is proof, because a server checks credentials and session first.
    """
    if status not in _REFUSING_STATUSES or code in (ErrorCode.INVALID_PARAMS, ErrorCode.INTERNAL_ERROR):
        return False
    if code is None or not has_id or status == 401:
        return True
    return status == 404 and in_session and code != ErrorCode.METHOD_NOT_FOUND


def claims_unknown_tool(text: str, tool: str) -> bool:
    """Whether an error's text says that this tool does not exist.

    This is proof only if the server's list lacks the tool too. The list alone is not proof either, since some
    servers hide tools.
    """
    name = rf"\W*{re.escape(tool)}\W*"
    phrases = rf"(unknown tool|tool not found){name}|tool{name}(not found|disabled)\W*"
    return re.fullmatch(rf"(MCP error -\d+: )?({phrases})", text, re.IGNORECASE) is not None


def claims_bad_arguments(text: str, tool: str) -> bool:
    """Whether an error's text is an official SDK's report of invalid arguments for this tool.

    This is proof only if `breaks_schema` agrees.
    """
    name = re.escape(tool)
    python = rf"Error executing tool {name}: \d+ validation errors? for \w+Arguments\n"
    typescript = rf"(MCP error -32602: )?(Input validation error: )?Invalid arguments for tool {name}: "
    return re.match(f"{python}|{typescript}", text) is not None


def breaks_schema(arguments: str, schema: Any) -> bool:
    """Whether a required argument is missing, or an argument is not of its one declared type."""
    try:
        given = json.loads(arguments)
        if any(name not in given for name in schema.get("required", ())):
            return True
        declared = {name: part.get("type") for name, part in schema.get("properties", {}).items()}
        return any(
            type(value) not in _JSON_TYPES[declared[name]]
            for name, value in given.items()
            if str(declared.get(name)) in _JSON_TYPES
        )
    except (AttributeError, TypeError, ValueError):  # The schema is the server's, and may be anything.
        return False
