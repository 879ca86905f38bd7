"""HTTP requests and responses as Onceward sends and stores them, and helpers for their headers and queries.

A message is shared by many parts of the proxy, so never change one in place: make a new one.
"""

from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote_plus

import orjson

Headers = list[tuple[str, str]]
"""A message's headers in order, with lower-case names. Each character stands for one byte (Latin-1)."""

HOP_BY_HOP = frozenset(
    {
        "connection",
        "keep-alive",
        "proxy-authenticate",
        "proxy-authorization",
        "proxy-connection",
        "te",
        "trailer",
        "transfer-encoding",
        "upgrade",
    }
)
"""The headers that describe one connection, and that a proxy therefore does not forward."""
OWN_CONNECTION = ("connection", "close")
"""A request with this header gets a new connection, which nothing else uses. The header is not sent."""
METHOD_OVERRIDES = frozenset({"x-http-method-override", "x-http-method", "x-method-override"})
"""The headers that ask a server to treat a request as if it had another method."""


@dataclass(slots=True)
class Request:
    """An HTTP request to an upstream."""

    method: str
    path: str
    """The path, still percent-encoded, and relative to the upstream's URL."""
    query: str
    """The query, still percent-encoded, and without the question mark."""
    headers: Headers
    body: bytes

    def with_headers_and_body(self, headers: Headers, body: bytes) -> "Request":
        """Return a copy with other headers and body, in a tenth of the time of `dataclasses.replace`."""
        return Request(self.method, self.path, self.query, headers, body)

    def pack(self) -> bytes:
        """Return the stored form: one line of JSON for everything but the body, and then the body."""
        return orjson.dumps([self.method, self.path, self.query, self.headers]) + b"\n" + self.body

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        head, _, body = data.partition(b"\n")
        method, path, query, headers = orjson.loads(head)
        return cls(method, path, query, list(map(tuple, headers)), body)


@dataclass(slots=True)
class Response:
    """An HTTP response, from an upstream or from Onceward itself."""

    status: int
    headers: Headers
    body: bytes

    @classmethod
    def of_json(cls, status: int, value: object, headers: Headers | None = None) -> Self:
        """Build a response whose body is `value` as JSON."""
        return cls(status, [("content-type", "application/json"), *(headers or ())], orjson.dumps(value))

    def pack(self) -> bytes:
        """Return the stored form: one line of JSON for the status and headers, and then the body."""
        return orjson.dumps([self.status, self.headers]) + b"\n" + self.body

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        head, _, body = data.partition(b"\n")
        status, headers = orjson.loads(head)
        return cls(status, list(map(tuple, headers)), body)


def header(headers: Headers, name: str) -> str:
    """Return the value of the header with this lower-case name, or "". Repeats are joined by commas."""
    found = None
    for key, value in headers:
        if key == name:
            found = value if found is None else f"{found}, {value}"
    return found or ""


def without_headers(headers: Headers, names: frozenset[str] | set[str]) -> Headers:
    return [pair for pair in headers if pair[0] not in names]


def end_to_end(headers: Headers, dropped: frozenset[str] = HOP_BY_HOP) -> Headers:
    """Return the headers to forward: all but those in `dropped` and those that `Connection` names."""
    named = header(headers, "connection")
    if named and named not in dropped:  # The usual value, `keep-alive`, names nothing new.
        dropped |= {name.strip().lower() for name in named.split(",")}
    return [pair for pair in headers if pair[0] not in dropped]


def media_type(content_type: str) -> str:
    """Return a Content-Type in lower case and without its parameters, such as `charset`."""
    return content_type.partition(";")[0].strip().lower()


def is_json(media: str) -> bool:
    """Whether a `media_type` is JSON's own, or one that is built on it with `+json`."""
    return media == "application/json" or media.endswith("+json")


def quoted_like(old_value: str, value: str) -> str:
    """Return `value` in quotes if `old_value` has them, since some servers refuse a bare idempotency key."""
    return f'"{value}"' if old_value.startswith('"') else value


def without_parameters_of(own: str, query: str) -> str:
    """Return `query` without the parameters that `own`, the query in an upstream's URL, sets itself."""
    if not (own and query):
        return query
    names = {_parameter_name(pair) for pair in own.split("&")}
    return "&".join(pair for pair in query.split("&") if _parameter_name(pair) not in names)


def with_parameters_of(own: str, query: str) -> str:
    """Return `query` with the parameters of `own` in front, replacing any that have the same names."""
    return "&".join(filter(None, (own, without_parameters_of(own, query))))


def _parameter_name(parameter: str) -> str:
    return unquote_plus(parameter.partition("=")[0])
