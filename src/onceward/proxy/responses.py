"""Hands a response to the caller, in an encoding that it accepts and with links that it can follow."""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.types import Send

from onceward.model.messages import Headers, Response, header, without_headers, without_parameters_of
from onceward.model.replies import Stream, StreamBroken
from onceward.wire import codings
from onceward.wire.http.asgi import start_response

_OF_THE_BYTES = frozenset({"content-encoding", "content-length", "content-md5", "content-digest"})
_WITH_URLS = ("location", "content-location", "link")


class LinkRewriter:
    def __init__(self, upstream_url: str, proxy_url: str) -> None:
        self._upstream_url = upstream_url
        self._proxy_url = proxy_url

    def in_headers(self, headers: Headers) -> Headers:
        return [(name, self._in_header(name, value)) for name, value in headers]

    def in_json(self, body: bytes) -> bytes:
        """Only strings that begin with the URL: one that merely mentions it is somebody's text."""
        url = re.escape(self._upstream_url).replace("/", r"\\?/")
        replacement = json.dumps(self._proxy_url)[:-1].encode()
        return re.sub(rf'"(?<!\\"){url}(?=\\?/|[?#"{{])'.encode(), lambda _: replacement, body)

    def _in_header(self, name: str, value: str) -> str:
        if name == "location":
            return self._turn(value)
        if name == "link":
            return re.sub(r"<([^<>]*)>", lambda found: f"<{self._turn(found[1])}>", value)
        return value

    def _turn(self, url: str) -> str:
        is_from_root = url.startswith("/") and not url.startswith("//")
        base = urlsplit(self._upstream_url).path if is_from_root else self._upstream_url
        rest = url.removeprefix(base)
        return self._proxy_url + rest if url.startswith(base) and rest[:1] in ("", "/", "?", "#") else url


@dataclass(slots=True)
class ResponseRewriter:
    request_headers: Headers
    limit_bytes: int
    """A longer body is never held, and so goes on as it came."""
    links: LinkRewriter | None = None

    def head(self, response: Response, own_headers: Headers) -> Response:
        """The response with Onceward's own headers, which no upstream can forge."""
        own = {name for name, _ in own_headers}
        headers = [
            pair for pair in response.headers if pair[0] not in own and not pair[0].startswith("onceward-")
        ]
        if self.links:
            headers = self.links.in_headers(headers)
        return Response(response.status, headers + own_headers, response.body)

    def whole(self, response: Response, own_headers: Headers) -> tuple[Response, Stream | None]:
        """A body whose content is too long to hold is decoded as it is sent."""
        response = self.head(response, own_headers)
        if not response.body or not self.rewrites_body(response):
            return response, None
        coding, plain_headers = (
            header(response.headers, "content-encoding"),
            without_headers(response.headers, _OF_THE_BYTES),
        )
        try:
            content = codings.decode(response.body, coding, self.limit_bytes)
        except codings.ContentTooLong:
            if self._accepts(coding):
                return response, None
            pieces = codings.decode_in_pieces(response.body, coding, self.limit_bytes)
            return Response(response.status, plain_headers, b""), _Pieces(pieces)
        except codings.Undecodable:
            return response, None
        if self.links and _is_json(response.headers):
            content = self.links.in_json(content)
        return Response(response.status, plain_headers, content), None

    def rewrites_body(self, response: Response) -> bool:
        if response.status == 206:
            return False
        is_accepted = self._accepts(header(response.headers, "content-encoding"))
        return not is_accepted or (self.links is not None and _is_json(response.headers))

    def _accepts(self, coding: str) -> bool:
        return not coding or codings.accepts(header(self.request_headers, "accept-encoding"), coding)


def operation_headers(operation: str, state: str, *, replayed: bool = False) -> Headers:
    headers = [("onceward-operation", operation), ("onceward-state", state)]
    return [*headers, ("idempotent-replayed", "true")] if replayed else headers


def without_policy_query(response: Response, own_query: str, *, is_whole: bool) -> Response:
    """The query in an upstream's `url` may hold a key, which the upstream repeats in its links."""

    def cleaned(query: re.Match[str]) -> str:
        return f"?{kept}" if (kept := without_parameters_of(own_query, query[1])) else ""

    headers = [
        (name, re.sub(r"\?([^#>\s]*)", cleaned, value) if name in _WITH_URLS else value)
        for name, value in response.headers
    ]
    # The body of a redirect only repeats its `Location`.
    is_redirect = is_whole and 300 <= response.status < 400 and header(headers, "location")
    return Response(response.status, headers, b"" if is_redirect else response.body)


async def stream_response(
    gone: asyncio.Future[None], send: Send, response: Response, rest: Stream, silence_s: float
) -> None:
    """Pass a body on as it comes. One that breaks off is left unfinished, which the caller can see."""

    def hang_up(_: object) -> None:
        rest.close()

    gone.add_done_callback(hang_up)
    try:
        await start_response(send, response.status, response.headers)
        with suppress(StreamBroken):
            chunk = response.body or await rest.read(silence_s)
            while chunk:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
                chunk = await rest.read(silence_s)
            await send({"type": "http.response.body"})
    finally:
        gone.remove_done_callback(hang_up)
        rest.close()


@dataclass(slots=True)
class _Pieces:
    pieces: Iterator[bytes]

    async def read(self, timeout_s: float) -> bytes:
        await asyncio.sleep(0)  # Decoding never waits, so others must be given their turn.
        try:
            return next(filter(None, self.pieces), b"")
        except ValueError as error:
            raise StreamBroken from error

    def close(self) -> None:
        self.pieces = iter(())


def _is_json(headers: Headers) -> bool:
    media_type = header(headers, "content-type").partition(";")[0].strip().lower()
    return media_type == "application/json" or media_type.endswith("+json")
