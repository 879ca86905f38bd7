"""The ids of the events on a write's stream. With one, a client can pick the call up at any replica."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from typing import Self

from onceward.proxy.mcp.messages import OWN_ID_PREFIX
from onceward.wire.json_members import members_or_none
from onceward.wire.sse import SseEvent

_WRITTEN = re.compile(rf"{OWN_ID_PREFIX}([0-9a-f-]{{36}}):([1-9][0-9]{{0,8}}):([\w=-]+):(.+)", re.ASCII)


@dataclass(frozen=True, slots=True)
class Bookmark:
    operation: str
    attempt: int
    caller_id: str
    """The id of the client's request, as JSON text."""
    event_id: bytes = b""
    """The server's own."""

    @classmethod
    def read(cls, last_event_id: str) -> Self | None:
        found = _WRITTEN.fullmatch(last_event_id)
        if found is None:
            return None
        try:
            caller_id = urlsafe_b64decode(found[3]).decode()
        except ValueError:
            return None
        if members_or_none(f'{{"id":{caller_id}}}') != {"id": caller_id}:
            return None
        return cls(found[1], int(found[2]), caller_id, found[4].encode("latin-1"))

    @property
    def upstream_id(self) -> str:
        """The id under which the attempt is sent, as JSON text.

        An answer to it speaks for this attempt whichever stream brings it, so a bookmark need not be trusted.
        """
        return f'"{self._name}"'

    def mark(self, event: SseEvent) -> SseEvent:
        if not event.id:
            return event
        parts = (self._name.encode(), urlsafe_b64encode(self.caller_id.encode()), event.id)
        return replace(event, id=b":".join(parts))

    @property
    def _name(self) -> str:
        return f"{OWN_ID_PREFIX}{self.operation}:{self.attempt}"
