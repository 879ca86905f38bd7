"""Adapts an upstream's response to the caller who gets it, and streams a long one.

A stored response may be replayed to a client that accepts other encodings than the first one did, or that
reaches the proxy at another address. So the ledger keeps the response as it came, and the changes are made
here, for each caller.
"""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.types import Send

from onceward.model.messages import (
    Headers,
    Response,
    header,
    is_json,
    media_type,
    without_headers,
    without_parameters_of,
)
from onceward.model.replies import Stream, StreamBroken
from onceward.wire import codings
from onceward.wire.budget import MEDIUM_BYTES
from onceward.wire.http.asgi import PacedWriter, start_response

_ENCODING_HEADERS = frozenset({"content-encoding", "content-length", "content-md5", "content-digest"})
"""These describe the encoded bytes of a body, so they are wrong once the body is decoded or changed."""
_LINK_HEADERS = ("location", "content-location", "link")


class LinkRewriter:
    """Points an upstream's links at the proxy, for SDKs that follow them. `rewrite_urls` turns this on."""

    def __init__(self, upstream_url: str, proxy_url: str) -> None:
        self._upstream_url = upstream_url
        self._proxy_url = proxy_url

    def rewrite_headers(self, headers: Headers) -> Headers:
        return [(name, self._rewrite_header(name, value)) for name, value in headers]

    def rewrite_json(self, body: bytes) -> bytes:
        """Rewrite the strings that begin with the upstream's URL. Text that only mentions it stays."""
        url = re.escape(self._upstream_url).replace("/", r"\\?/")
        replacement = json.dumps(self._proxy_url)[:-1].encode()
        return re.sub(rf'"(?<!\\"){url}(?=\\?/|[?#"{{])'.encode(), lambda _: replacement, body)

    def _rewrite_header(self, name: str, value: str) -> str:
        if name == "location":
            return self._rewrite_url(value)
        if name == "link":
            return re.sub(r"<([^<>]*)>", lambda found: f"<{self._rewrite_url(found[1])}>", value)
        return value

    def _rewrite_url(self, url: str) -> str:
        """Return the proxy's form of a URL or an absolute path that is within the upstream's URL."""
        is_from_root = url.startswith("/") and not url.startswith("//")
        base = urlsplit(self._upstream_url).path if is_from_root else self._upstream_url
        rest = url.removeprefix(base)
        return self._proxy_url + rest if url.startswith(base) and rest[:1] in ("", "/", "?", "#") else url


@dataclass(slots=True)
class ResponseRewriter:
    """Gives one caller a response in an encoding that it accepts, with links that it can follow."""

    request_headers: Headers
    limit_bytes: int
    """The most of a decoded body that is held in memory. Links in a longer body are not rewritten."""
    links: LinkRewriter | None = None

    def rewrite_headers(self, response: Response, own_headers: Headers) -> Response:
        """Return the response with its link headers rewritten and with `own_headers` added.

        Any `Onceward-…` header from the upstream is removed, so that an upstream cannot forge one.
        """
        own_names = {name for name, _ in own_headers}
        headers = [
            pair
            for pair in response.headers
            if pair[0] not in own_names and not pair[0].startswith("onceward-")
        ]
        if self.links:
            headers = self.links.rewrite_headers(headers)
        return Response(response.status, headers + own_headers, response.body)

    def rewrite_whole(self, response: Response, own_headers: Headers) -> tuple[Response, Stream | None]:
        """Rewrite the headers and the body of a response that has arrived completely.

        Returns the new response and None. If the body must be decoded and is then too long to hold, it
        returns the response with no body, and a stream that decodes the body piece by piece.
        """
        response = self.rewrite_headers(response, own_headers)
        if not response.body or not self.rewrites_body(response):
            return response, None
        coding = header(response.headers, "content-encoding")
        plain_headers = without_headers(response.headers, _ENCODING_HEADERS)
        try:
            content = codings.decode(response.body, coding, self.limit_bytes)
        except codings.ContentTooLong:
            if self._accepts(coding):
                return response, None
            pieces = codings.decode_in_pieces(response.body, coding, self.limit_bytes)
            return Response(response.status, plain_headers, b""), _DecodedStream(pieces)
        except codings.Undecodable:
            return response, None
        if self.links and _is_json(response.headers):
            content = self.links.rewrite_json(content)
        return Response(response.status, plain_headers, content), None

    def rewrites_body(self, response: Response) -> bool:
        """Whether this response's body has to be decoded, or searched for links."""
        if response.status == 206:  # A part of a body cannot be decoded by itself.
            return False
        is_accepted = self._accepts(header(response.headers, "content-encoding"))
        return not is_accepted or (self.links is not None and _is_json(response.headers))

    def _accepts(self, coding: str) -> bool:
        return not coding or codings.accepts(header(self.request_headers, "accept-encoding"), coding)


def operation_headers(
    operation: str, state: str, *, replayed: bool = False, again: str | None = None
) -> Headers:
    """Return the headers that tell a caller which operation its write is, and in what state."""
    headers = [("onceward-operation", operation), ("onceward-state", state)]
    if replayed:
        headers.append(("idempotent-replayed", "true"))
    if again:
        headers.append(("onceward-again", again))
    return headers


def without_policy_query(response: Response, policy_query: str, *, is_whole: bool) -> Response:
    """Remove from the response's links the query parameters that the policy adds to the upstream's `url`.

    Those parameters may hold an API key, and an upstream may repeat them in its links. `is_whole` says that
    the response has all of its body.
    """

    def cleaned(query: re.Match[str]) -> str:
        return f"?{kept}" if (kept := without_parameters_of(policy_query, query[1])) else ""

    headers = [
        (name, re.sub(r"\?([^#>\s]*)", cleaned, value) if name in _LINK_HEADERS else value)
        for name, value in response.headers
    ]
    # The body of a redirect is dropped, because it only repeats the `Location`, key included.
    is_redirect = is_whole and 300 <= response.status < 400 and header(headers, "location")
    return Response(response.status, headers, b"" if is_redirect else response.body)


async def stream_response(
    gone: asyncio.Future[None],
    send: Send,
    response: Response,
    rest: Stream,
    timeout_s: float,
    *,
    is_write: bool = False,
) -> None:
    """Send the response, and then the rest of its body as that arrives. `timeout_s` is for each chunk.

    If the upstream breaks off, the response is left unfinished, so the caller can tell. If the caller hangs
    up, which completes `gone`, the upstream's stream is closed. A response that begins with a long body keeps
    that in memory to the end, so its caller must keep up. So must the caller of a write, because one who has
    stopped reading may reword the call and make it again.
    """

    def stop_reading(_: object) -> None:
        rest.close()

    paced = PacedWriter(send) if is_write or len(response.body) > MEDIUM_BYTES else None
    gone.add_done_callback(stop_reading)
    try:
        await start_response(send, response.status, response.headers)
        with suppress(StreamBroken, TimeoutError):
            chunk = response.body or await rest.read(timeout_s)
            while chunk:
                if paced:
                    await paced.write(chunk)
                else:
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                chunk = await rest.read(timeout_s)
            await send({"type": "http.response.body"})
    finally:
        gone.remove_done_callback(stop_reading)
        rest.close()


@dataclass(slots=True)
class _DecodedStream:
    """A `Stream` over the decoded pieces of a compressed body."""

    pieces: Iterator[bytes]

    async def read(self, timeout_s: float) -> bytes:
        await asyncio.sleep(0)  # Decoding never waits, so yield to the other tasks on the loop.
        try:
            return next(filter(None, self.pieces), b"")
        except ValueError as error:
            raise StreamBroken from error

    def close(self) -> None:
        self.pieces = iter(())


def _is_json(headers: Headers) -> bool:
    return is_json(media_type(header(headers, "content-type")))
