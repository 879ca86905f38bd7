"""Reads an MCP response that is too long to hold in memory.

What a result says about its effect, such as `isError`, may come after its long `content`. So the result's
long members are forwarded as they arrive, and only the rest of the message is kept and parsed.

`wire.json_members` cannot do this job, because it needs the whole text. The scanner here sees one chunk at a
time, and only follows quotes and brackets.
"""

import json
import re
from collections.abc import Iterator

from onceward.wire.json_members import Members, join_members, members_or_none

_MEMBER_LEVEL = 3
"""The nesting level inside a member of the result. The message is level 1, and a string counts as a level."""
_LONG_MEMBER_DIVISOR = 16
"""A member is long if it takes more than the limit divided by this."""

_STRING_CONTENT = re.compile(rb'[^"\\]*(?:\\.[^"\\]*)*', re.DOTALL)
_UP_TO_QUOTE_OR_BRACKET = re.compile(rb'[^"\[\]{}]*')


class MessageTooLong(Exception):
    """The message is too long to keep even without the long members of its result."""


class Skimmer:
    """Splits one JSON-RPC message into the long members of its result and everything else.

    Call `feed` with each chunk until `has_ended` is true, and then call `message`.
    """

    def __init__(self, limit_bytes: int) -> None:
        self.has_ended = False
        self._limit_bytes = limit_bytes
        self._outline = bytearray()
        """The message so far, with null for each long member."""
        self._value = bytearray()
        """The current member's value so far, or `null` once that member has proved long."""
        self._long_name: str | None = None
        """The current member's name once it has proved long, and otherwise None."""
        self._long_names: list[str] = []
        self._has_forwarded = False
        self._level = 0
        self._is_in_string = False
        self._pending_backslash = b""

    def feed(self, chunk: bytes) -> bytes:
        """Take the next chunk, and return the part of it that belongs to long members.

        Joined, the returned texts are `"name":value` for each long member, with commas between them. Raises
        `MessageTooLong` if what must be kept passes the limit.
        """
        forwarded = bytearray()
        for piece, is_in_member in self._split_at_members(chunk):
            if is_in_member:
                forwarded += self._take_member_piece(piece)
            else:
                self._outline += self._value + piece
                self._value, self._long_name = bytearray(), None
        if len(self._outline) > self._limit_bytes:
            raise MessageTooLong
        return bytes(forwarded)

    def message(self) -> Members:
        """Return the ended message without its long members. It is empty if what was kept is not JSON."""
        message = members_or_none(bytes(self._outline)) or {}
        if result := members_or_none(message.get("result", "")):
            message["result"] = join_members(
                {name: result[name] for name in result if name not in self._long_names}
            )
        return message

    def _take_member_piece(self, piece: bytes) -> bytes:
        """Keep a piece of a member's value while the member is short. Return what is to be forwarded."""
        if self._long_name is None:
            self._value += piece
            if len(self._value) <= self._limit_bytes // _LONG_MEMBER_DIVISOR:
                return b""
            self._long_name = self._current_member_name()
            self._long_names.append(self._long_name)
            start = f"{',' if self._has_forwarded else ''}{json.dumps(self._long_name)}:".encode()
            piece, self._value = start + self._value, bytearray(b"null")
        if self._long_name == "_meta":
            # Forwarded unread, it could forge the members that Onceward itself adds to `_meta`.
            return b""
        self._has_forwarded = True
        return piece

    def _current_member_name(self) -> str:
        """Find the name by closing the outline and parsing it. Raises `MessageTooLong` outside `result`."""
        message = members_or_none(bytes(self._outline) + b"null}}") or {}
        if list(message)[-1:] != ["result"] or not (result := members_or_none(message["result"])):
            raise MessageTooLong
        return list(result)[-1]

    def _split_at_members(self, chunk: bytes) -> Iterator[tuple[bytes, bool]]:
        """Cut the chunk wherever a string, object or array at `_MEMBER_LEVEL` begins or ends.

        Yields each piece, and whether it lies inside such a value.
        """
        chunk, self._pending_backslash = self._pending_backslash + chunk, b""
        start = position = 0
        while not self.has_ended:
            skipped = _STRING_CONTENT if self._is_in_string else _UP_TO_QUOTE_OR_BRACKET
            found = skipped.match(chunk, position)
            assert found
            position = found.end()
            delimiter = chunk[position : position + 1]
            if delimiter in (b"", b"\\"):
                self._pending_backslash = delimiter  # The character that it escapes is in the next chunk.
                break
            opens = not self._is_in_string and delimiter in b'"[{'
            self._is_in_string = opens and delimiter == b'"'
            self._level += 1 if opens else -1
            self.has_ended = self._level <= 0
            if opens and self._level == _MEMBER_LEVEL:
                yield chunk[start:position], False
                start = position
            position += 1
            if not opens and self._level == _MEMBER_LEVEL - 1:
                yield chunk[start:position], True
                start = position
        yield chunk[start:position], self._level >= _MEMBER_LEVEL
