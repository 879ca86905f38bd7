"""Reading an answer that is too long to hold.

What a result says of its effect, such as `isError`, may come after its content. So the long members of
the result are handed on as they come, and only the rest of the message is kept.
"""

import json
import re
from collections.abc import Iterator

from onceward.wire.json_members import Members, joined, members_or_none

_MEMBER_LEVEL = 3
"""Inside the message, its result, and a string or a bracket."""
_LONG_SHARE = 16

_TEXT = re.compile(rb'[^"\\]*(?:\\.[^"\\]*)*', re.DOTALL)
_PLAIN = re.compile(rb'[^"\[\]{}]*')


class TooLong(Exception):
    """What is long in the message is not a member of a result."""


class Skimmer:
    def __init__(self, limit_bytes: int) -> None:
        self.has_ended = False
        self._limit_bytes = limit_bytes
        self._outline = bytearray()
        """The message so far, with null for each long member."""
        self._value = bytearray()
        self._long_name: str | None = None
        self._long_names: list[str] = []
        self._has_handed_on = False
        self._level = 0
        self._is_in_string = False
        self._backslash = b""

    def feed(self, chunk: bytes) -> bytes:
        """The text of any long members in this chunk, with their names and with commas between them."""
        handed_on = bytearray()
        for piece, is_in_member in self._pieces(chunk):
            if is_in_member:
                handed_on += self._take(piece)
            else:
                self._outline += self._value + piece
                self._value, self._long_name = bytearray(), None
        if len(self._outline) > self._limit_bytes:
            raise TooLong
        return bytes(handed_on)

    def message(self) -> Members:
        """Once it has ended: all but the long members. It is empty if that is not JSON."""
        message = members_or_none(bytes(self._outline)) or {}
        if result := members_or_none(message.get("result", "")):
            message["result"] = joined(
                {name: result[name] for name in result if name not in self._long_names}
            )
        return message

    def _take(self, piece: bytes) -> bytes:
        if self._long_name is None:
            self._value += piece
            if len(self._value) <= self._limit_bytes // _LONG_SHARE:
                return b""
            self._long_name = self._name_of_member()
            self._long_names.append(self._long_name)
            start = f"{',' if self._has_handed_on else ''}{json.dumps(self._long_name)}:".encode()
            piece, self._value = start + self._value, bytearray(b"null")
        if self._long_name == "_meta":  # Unread, it could forge a member of Onceward's.
            return b""
        self._has_handed_on = True
        return piece

    def _name_of_member(self) -> str:
        message = members_or_none(bytes(self._outline) + b"null}}") or {}
        if list(message)[-1:] != ["result"] or not (result := members_or_none(message["result"])):
            raise TooLong
        return list(result)[-1]

    def _pieces(self, chunk: bytes) -> Iterator[tuple[bytes, bool]]:
        """The chunk, cut wherever a string or a bracket directly inside the result begins or ends."""
        chunk, self._backslash = self._backslash + chunk, b""
        start = at = 0
        while not self.has_ended:
            found = (_TEXT if self._is_in_string else _PLAIN).match(chunk, at)
            assert found
            at = found.end()
            mark = chunk[at : at + 1]
            if mark in (b"", b"\\"):
                self._backslash = mark  # What it escapes is in the next chunk.
                break
            opens = not self._is_in_string and mark in b'"[{'
            self._is_in_string = opens and mark == b'"'
            self._level += 1 if opens else -1
            self.has_ended = self._level <= 0
            if opens and self._level == _MEMBER_LEVEL:
                yield chunk[start:at], False
                start = at
            at += 1
            if not opens and self._level == _MEMBER_LEVEL - 1:
                yield chunk[start:at], True
                start = at
        yield chunk[start:at], self._level >= _MEMBER_LEVEL
