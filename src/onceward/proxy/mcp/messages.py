"""Parses and validates a client's JSON-RPC message, for this door and for the one on stdio.

The proxy and the server must agree on what a message says, or a tool call could reach the server without
being recorded. So any message that a server might read differently is refused as malformed.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field

from onceward.model.messages import Headers, Request, header, media_type
from onceward.model.names import bad_request, read_name
from onceward.policy.schema import Limits
from onceward.rules.arguments.bounds import LimitExceeded, UnreadableInput
from onceward.rules.arguments.json_text import read_json
from onceward.rules.arguments.values import name_for_message
from onceward.wire import mcp
from onceward.wire.json_members import Members, RepeatedMember, join_members, members_of, text_in
from onceward.wire.mcp import NO_ID, ErrorCode

TOOL_CALL = "tools/call"
OWN_ID_PREFIX = "onceward:"
"""A write is sent to the server under an id with this prefix, so a client's ids may not have it."""

# The policy's limits are for a tool's arguments. The JSON-RPC envelope around them gets this much more.
_ENVELOPE_LEVELS = 2
_ENVELOPE_VALUES = 1000

_NAMES_IN_META = ("onceward/workflow", "onceward/step", "onceward/run", "onceward/within")
_PROTOCOL_MEMBERS = frozenset({"jsonrpc", "id", "method", "params", "name", "arguments", "_meta"})


class MalformedMessage(Exception):
    """The message is refused with a JSON-RPC error. The exception's text is a clause that says why."""

    def __init__(self, code: ErrorCode, cause: str, status: int = 400) -> None:
        super().__init__(cause)
        self.code = code
        self.status = status


@dataclass(slots=True)
class ClientMessage:
    """A client's JSON-RPC request, notification or response. Its values are kept as JSON text."""

    id: str
    """The id as JSON text, or `NO_ID`."""
    method: str | None
    """This is None if the message is the client's response to a request from the server."""
    params: Members = field(default_factory=dict)
    meta: Members = field(default_factory=dict)
    """The members of `params._meta`. They are read only for a tool call."""

    @property
    def tool(self) -> str:
        return text_in(self.params, "name") or ""

    @property
    def arguments(self) -> bytes:
        given = self.params.get("arguments", "null")
        return b"{}" if given == "null" else given.encode()

    def name_in_meta(self, member: str) -> str | None:
        """Return the name that a member such as `onceward/step` gives, if any. Raises `bad_request`."""
        if any(name.startswith("onceward/") and name not in _NAMES_IN_META for name in self.meta):
            raise bad_request(f"in `_meta` this Onceward knows only {', '.join(_NAMES_IN_META)}")
        if self.meta.get(member, "null") in ("null", '""'):
            return None
        text = text_in(self.meta, member)
        if text is None:
            raise bad_request(f"`{member}` in `_meta` must be a string")
        return read_name(text.encode(errors="surrogatepass"), f"`{member}` in `_meta`")

    def params_to_send(self, request: Request) -> str:
        """Return a tool call's `params`, with the request's arguments and without Onceward's `_meta`."""
        params, meta = self.params | {"arguments": request.body.decode()}, self.meta
        if "traceparent" in meta and (traceparent := header(request.headers, "traceparent")):
            meta = meta | {"traceparent": json.dumps(traceparent)}  # With tracing on, this is the attempt's.
        if meta:
            params["_meta"] = join_members(
                {name: meta[name] for name in meta if not name.startswith("onceward/")}
            )
        return join_members(params)


def read_message(body: bytes, headers: Headers) -> ClientMessage:
    """Parse a message, and check it against the request's headers. Raises `MalformedMessage`."""
    if media_type(header(headers, "content-type")) != "application/json":
        raise MalformedMessage(ErrorCode.INVALID_REQUEST, "its Content-Type must be application/json", 415)
    message = parse_message(body)
    if message.method:
        _check_header(headers, "mcp-method", message.method)
    if message.method == TOOL_CALL:
        _check_header(headers, "mcp-name", message.tool)
    return message


def parse_message(body: bytes) -> ClientMessage:
    """Raises `MalformedMessage`."""
    envelope = _read_envelope(body)
    message = ClientMessage(envelope.get("id", NO_ID), text_in(envelope, "method"))
    is_response = (
        "method" not in envelope and "id" in envelope and ("result" in envelope or "error" in envelope)
    )
    if text_in(envelope, "jsonrpc") != "2.0" or not (message.method or is_response):
        raise _invalid_request("it is no JSON-RPC 2.0 request, notification or response")
    if is_response:
        return message
    if ("id" in envelope or message.method == TOOL_CALL) and not mcp.VALID_ID.fullmatch(message.id):
        raise _invalid_request("a request's `id` must be a string or a whole number")
    if (text_in(envelope, "id") or "").startswith(OWN_ID_PREFIX):
        raise _invalid_request(f"an `id` that begins with `{OWN_ID_PREFIX}` is Onceward's own")
    message.params = _read_object(envelope, "params")
    if message.method == TOOL_CALL:
        _check_tool_call(message)
    return message


def check_size(body: bytes, limits: Limits) -> None:
    """Refuse a message with too many values or levels, before `read_message` spends memory on them."""
    with_envelope = limits.model_copy(
        update={"depth": limits.depth + _ENVELOPE_LEVELS, "values": limits.values + _ENVELOPE_VALUES}
    )
    try:
        with suppress(UnreadableInput):
            read_json(body, with_envelope)
    except LimitExceeded as error:
        raise MalformedMessage(ErrorCode.INVALID_REQUEST, str(error), 413) from None


def _read_envelope(body: bytes) -> Members:
    if body.lstrip().startswith(b"["):
        raise _invalid_request("MCP has no batches; send each message by itself")
    try:
        return _check_letter_case(members_of(body.decode()))
    except RepeatedMember as error:
        raise _invalid_request(str(error)) from None
    except ValueError as error:
        raise MalformedMessage(ErrorCode.PARSE_ERROR, f"the message cannot be read ({error})") from None


def _read_object(members: Members, name: str) -> Members:
    """Return the members of the object under `name`. A missing or null object has none."""
    given = members.get(name, "null")
    try:
        return {} if given == "null" else _check_letter_case(members_of(given))
    except ValueError as error:
        raise MalformedMessage(ErrorCode.INVALID_PARAMS, f"`{name}` cannot be read ({error})") from None


def _check_letter_case(members: Members) -> Members:
    """Return the members, unless the name of one differs from a protocol member's only in letter case.

    Go's JSON parser ignores letter case, so a member such as `Method` could carry a call past the ledger.
    """
    for name in members.keys() - _PROTOCOL_MEMBERS:
        if (folded := name.upper().casefold()) in _PROTOCOL_MEMBERS:
            raise RepeatedMember(f"a server may take the member `{name_for_message(name)}` for `{folded}`")
    return members


def _check_tool_call(message: ClientMessage) -> None:
    """Validate a tool call's name and arguments, and fill in `message.meta`."""
    tool = message.tool
    if not tool or not tool.isprintable():
        raise MalformedMessage(ErrorCode.INVALID_PARAMS, "`params.name` must be the name of a tool")
    if not message.arguments.startswith(b"{"):
        raise MalformedMessage(ErrorCode.INVALID_PARAMS, "`params.arguments` must be an object")
    message.meta = _read_object(message.params, "_meta")


def _check_header(headers: Headers, name: str, in_body: str) -> None:
    """Refuse a header that disagrees with the part of the body that it repeats.

    The policy goes by the body, while something behind the proxy may route by the header.
    """
    given = header(headers, name)
    if given and given != in_body and given != mcp.base64_header_value(in_body):
        raise MalformedMessage(
            ErrorCode.HEADER_MISMATCH, f"the {name.title()} header disagrees with the body"
        )


def _invalid_request(cause: str) -> MalformedMessage:
    return MalformedMessage(ErrorCode.INVALID_REQUEST, cause)
