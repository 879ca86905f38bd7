"""One request to the caller port's ASGI application, made from another thread of the same process."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Generic, TypeVar
from urllib.parse import unquote

import httpx
from starlette.types import ASGIApp, Message

from onceward.client.functions.connection import running_future
from onceward.logs import Log
from onceward.wire.http.asgi import GONE

RawHeaders = list[tuple[bytes, bytes]]
T = TypeVar("T")

log = Log(__name__)


class Exchange(Generic[T]):
    """`answer` gets what `build` makes of the whole response, or the error that a broken connection gives."""

    def __init__(
        self,
        method: str,
        target: bytes,
        headers: RawHeaders,
        body: bytes,
        build: Callable[[int, RawHeaders, bytes], T],
    ) -> None:
        self.answer: Future[T] = running_future()
        self._method, self._target, self._headers, self._build = method, target, headers, build
        self._body: bytes | None = body
        self._gone: asyncio.Future[None] | None = None
        self._start: Message = {}
        self._pieces: list[bytes] = []

    async def run(self, app: ASGIApp) -> None:
        self._gone = asyncio.get_running_loop().create_future()
        path, _, query = self._target.partition(b"?")
        scope = {
            "type": "http",
            "http_version": "1.1",
            "scheme": "http",
            "method": self._method,
            "path": unquote(path),
            "raw_path": path,
            "query_string": query,
            "headers": self._headers,
            GONE: self._gone,
        }
        try:
            await app(scope, self._receive, self._send)
        except Exception:
            log.exception("A request failed.")
        finally:
            if not self.answer.done():
                self.answer.set_exception(httpx.RemoteProtocolError("The response was cut off."))

    def hang_up(self) -> None:
        """Tell the application that nobody waits for the answer any more. Any thread may call this."""
        if gone := self._gone:
            with suppress(RuntimeError):  # The engine has stopped since.
                gone.get_loop().call_soon_threadsafe(gone.set_result, None)

    async def _receive(self) -> Message:
        body, self._body = self._body, None
        if body is not None:
            return {"type": "http.request", "body": body}
        assert self._gone
        await asyncio.shield(self._gone)
        return {"type": "http.disconnect"}

    async def _send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self._start = message
            return
        self._pieces.append(message.get("body", b""))
        if not message.get("more_body"):
            start = self._start
            self.answer.set_result(self._build(start["status"], start["headers"], b"".join(self._pieces)))
