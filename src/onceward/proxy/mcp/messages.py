"""Reading a client's JSON-RPC message. One that a server might read differently is refused."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from onceward.model.messages import Headers, header, media_type
from onceward.policy.schema import Limits
from onceward.rules.arguments.bounds import LimitExceeded, UnreadableInput
from onceward.rules.arguments.json_text import read_json
from onceward.rules.arguments.values import name_for_message
from onceward.wire import mcp
from onceward.wire.json_members import Members, RepeatedMember, members_of, text_in
from onceward.wire.mcp import ErrorCode

TOOL_CALL = "tools/call"
NO_ID = "null"
OWN_ID_PREFIX = "onceward:"
"""A write goes upstream under an id that begins so, which no caller's request may have."""

_ENVELOPE_LEVELS = 2
_ENVELOPE_VALUES = 1000
_ID = r'-?[0-9]{1,100}|"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}){0,1000}"'
_ID_FIRST = re.compile(rf'\s*\{{(?:\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*,)*\s*"id"\s*:\s*({_ID})\s*[,}}]')
_ID_LAST = re.compile(rf',\s*"id"\s*:\s*({_ID})\s*\}}\s*\Z')
_VALID_ID = re.compile(r'-?[0-9]+|".*"')
_ID_SOUGHT_BYTES = 2048
_MEANINGFUL = frozenset({"jsonrpc", "id", "method", "params", "name", "arguments", "_meta"})


class MalformedMessage(Exception):
    """Gets the protocol's own error. Its text is a clause that says what is wrong."""

    def __init__(self, code: ErrorCode, cause: str, status: int = 400) -> None:
        super().__init__(cause)
        self.code = code
        self.status = status


@dataclass(slots=True)
class ClientMessage:
    id: str
    """As JSON text."""
    method: str | None
    """None for an answer to a request of the server's."""
    params: Members = field(default_factory=dict)
    meta: Members = field(default_factory=dict)

    @property
    def tool(self) -> str:
        return text_in(self.params, "name") or ""

    @property
    def arguments(self) -> bytes:
        given = self.params.get("arguments", "null")
        return b"{}" if given == "null" else given.encode()


def read_message(body: bytes, headers: Headers) -> ClientMessage:
    if media_type(header(headers, "content-type")) != "application/json":
        raise MalformedMessage(ErrorCode.INVALID_REQUEST, "its Content-Type must be application/json", 415)
    envelope = _envelope(body)
    message = ClientMessage(envelope.get("id", NO_ID), text_in(envelope, "method"))
    is_answer = (
        "method" not in envelope and "id" in envelope and ("result" in envelope or "error" in envelope)
    )
    if text_in(envelope, "jsonrpc") != "2.0" or not (message.method or is_answer):
        raise _invalid("it is no JSON-RPC 2.0 request, notification or response")
    if is_answer:
        return message
    if ("id" in envelope or message.method == TOOL_CALL) and not _VALID_ID.fullmatch(message.id):
        raise _invalid("a request's `id` must be a string or a whole number")
    if (text_in(envelope, "id") or "").startswith(OWN_ID_PREFIX):
        raise _invalid(f"an `id` that begins with `{OWN_ID_PREFIX}` is Onceward's own")
    message.params = _object(envelope, "params")
    _check_header(headers, "mcp-method", message.method or "")
    if message.method == TOOL_CALL:
        _check_tool_call(message, headers)
    return message


def check_size(body: bytes, limits: Limits) -> None:
    """Refuse a long message with too many parts, before anything is built for each of them."""
    roomier = limits.model_copy(
        update={"depth": limits.depth + _ENVELOPE_LEVELS, "values": limits.values + _ENVELOPE_VALUES}
    )
    try:
        with suppress(UnreadableInput):
            read_json(body, roomier)
    except LimitExceeded as error:
        raise MalformedMessage(ErrorCode.INVALID_REQUEST, str(error), 413) from None


def find_id(body: bytes) -> str:
    """The id of a message that is being refused, if it can be made out."""
    start, end = (
        part.decode(errors="replace") for part in (body[:_ID_SOUGHT_BYTES], body[-_ID_SOUGHT_BYTES:])
    )
    if len(body) <= _ID_SOUGHT_BYTES:
        with suppress(ValueError):
            found_id = members_of(start).get("id", NO_ID)
            return found_id if _VALID_ID.fullmatch(found_id) else NO_ID
    found = _ID_FIRST.match(start) or _ID_LAST.search(end)
    return found[1] if found else NO_ID


def _envelope(body: bytes) -> Members:
    if body.lstrip().startswith(b"["):
        raise _invalid("MCP has no batches; send each message by itself")
    try:
        return _unambiguous(members_of(body.decode()))
    except RepeatedMember as error:
        raise _invalid(str(error)) from None
    except ValueError as error:
        raise MalformedMessage(ErrorCode.PARSE_ERROR, f"the message cannot be read ({error})") from None


def _object(members: Members, name: str) -> Members:
    given = members.get(name, "null")
    try:
        return {} if given == "null" else _unambiguous(members_of(given))
    except ValueError as error:
        raise MalformedMessage(ErrorCode.INVALID_PARAMS, f"`{name}` cannot be read ({error})") from None


def _unambiguous(members: Members) -> Members:
    """Go's parser ignores letter case, so `Method` could carry a call past the ledger."""
    for name in members.keys() - _MEANINGFUL:
        if (folded := name.upper().casefold()) in _MEANINGFUL:
            raise RepeatedMember(f"a server may take the member `{name_for_message(name)}` for `{folded}`")
    return members


def _check_tool_call(message: ClientMessage, headers: Headers) -> None:
    tool = message.tool
    if not tool or not tool.isprintable():
        raise MalformedMessage(ErrorCode.INVALID_PARAMS, "`params.name` must be the name of a tool")
    if not message.arguments.startswith(b"{"):
        raise MalformedMessage(ErrorCode.INVALID_PARAMS, "`params.arguments` must be an object")
    message.meta = _object(message.params, "_meta")
    _check_header(headers, "mcp-name", tool)


def _check_header(headers: Headers, name: str, in_body: str) -> None:
    """Something behind the proxy may route by the header, while the policy goes by the body."""
    given = header(headers, name)
    if given and given != in_body and given != mcp.base64_header_value(in_body):
        raise MalformedMessage(
            ErrorCode.HEADER_MISMATCH, f"the {name.title()} header disagrees with the body"
        )


def _invalid(cause: str) -> MalformedMessage:
    return MalformedMessage(ErrorCode.INVALID_REQUEST, cause)
