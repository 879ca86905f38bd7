"""The interface through which the engine sends to an upstream, and its plain HTTP form."""

from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass
from typing import Protocol

from onceward.model.messages import Request
from onceward.model.replies import Reply
from onceward.upstream.sender import Sender


class Transport(Protocol):
    """Sends requests to one upstream, and never sends a write more than once."""

    def send(
        self,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Awaitable[Reply]:
        """Make one attempt, which neither starts nor goes on after the monotonic time `ends_at`.

        A failure is reported in the reply and not raised. It is `UNREACHABLE` only if nothing was sent.
        The body is read until it passes `buffer_bytes`, and the rest is left in the reply as a stream.
        An MCP call in a caller's session moves `ends_at` on with each message from the server.
        `repeatable` marks a read, which may be sent twice. `upload` replaces a body too long to hold.
        """


@dataclass(slots=True)
class HttpTransport:
    """Sends to one base URL: that of an HTTP upstream, or of a webhook's receiver."""

    sender: Sender
    base_url: str

    def send(
        self,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Awaitable[Reply]:
        return self.sender.send(
            self.base_url,
            request,
            ends_at=ends_at,
            buffer_bytes=buffer_bytes,
            repeatable=repeatable,
            upload=upload,
        )
