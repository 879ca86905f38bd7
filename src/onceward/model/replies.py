"""What comes back from one attempt to reach an upstream."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from onceward.model.messages import Response


class Failure(Enum):
    UNREACHABLE = auto()
    """The call was provably not sent, usually because no connection was made."""
    TIMEOUT = auto()
    BROKEN = auto()
    """The connection was reset, or the reply was cut off or made no sense."""


class StreamBroken(Exception):
    """The rest of a body will not arrive."""


class Stream(Protocol):
    """The part of a body that has not been read. Whoever holds it must close it."""

    async def read(self, timeout_s: float) -> bytes:
        """The next chunk, or no bytes at the end. Raises `StreamBroken`."""

    def close(self) -> None: ...


@dataclass(slots=True)
class Reply:
    response: Response | None = None
    """The status, the headers and as much of the body as has been read. None if no status arrived."""
    rest: Stream | None = None
    """This is set when the body goes on beyond `response.body`."""
    failure: Failure | None = None
    cause: str = ""
    """A clause that describes the failure, for a message."""
    streams: bool = False
    """The response is a success whose length was not known when it began."""
    is_unframed: bool = False
    """Only the close of the connection marked the body's end, so it may have been cut off unnoticed."""
    original: object = None
    """The answer in the protocol's own terms, from a `Session`. The door passes it on to its caller."""
    is_local_fault: bool = False
    """The failure is `UNREACHABLE` only because this machine lacked something, such as a descriptor."""

    underlying: Response | None = None
    """The HTTP response behind a failure or an error that a protocol's transport reports in its own way.

    It says nothing of the effect. It is kept because it may ask for a pause.
    """

    @property
    def as_answered(self) -> Response | None:
        return self.underlying or self.response

    def fits(self, limit_bytes: int) -> bool:
        """Whether all of a response is here, and within the limit."""
        return (
            self.response is not None
            and not (self.failure or self.rest)
            and len(self.response.body) <= limit_bytes
        )

    def close(self) -> None:
        if self.rest:
            self.rest.close()

    async def next_chunk(self, timeout_s: float) -> bytes:
        """The next chunk of `rest`, or no bytes at its end. If it broke off, `failure` is set."""
        if self.rest is None:
            return b""
        try:
            chunk = await self.rest.read(timeout_s)
        except StreamBroken:
            chunk, self.failure, self.cause = b"", Failure.BROKEN, "the upstream's reply was cut off"
        if not chunk:
            self.rest.close()
            self.rest = None
        return chunk
