"""Works out where a redirect leads: within the upstream, where the proxy can follow it, or somewhere else.

`http.py` uses this to judge whether a redirected write took effect, and the HTTP door to rewrite `Location`.
"""

import re
from dataclasses import dataclass
from urllib.parse import SplitResult, parse_qsl, urljoin, urlsplit

from onceward.model.messages import Request, Response, header

_DEFAULT_PORTS = {"http": 80, "https": 443}
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
"""Matches between the words of a camelCase name."""
_LOGIN = re.compile(
    r"(?<![a-z])(?:(?:log|sign)[-_]?(?:in|on)|sso|saml|cas|o?auth|oidc|openid|idp|authori[sz]e|authenticate"
    r"|authentication|sessions?/new|expired)(?![a-z])"
)


@dataclass(frozen=True, slots=True)
class Destination:
    """The address in a redirect's `Location`, in relation to the upstream."""

    url: str
    """The absolute URL. It is empty if `Location` is not a valid URL."""
    is_own_origin: bool
    """The URL has the upstream's scheme, host and port."""
    within_upstream: str | None
    """The part after the upstream's `url`, with any query. It is None if the URL is outside that `url`."""


def destination_of(upstream_url: str, request: Request, response: Response) -> Destination | None:
    """Return where the response's `Location` leads, or None if it has no such header."""
    location = header(response.headers, "location")
    if not location:
        return None
    base = urlsplit(upstream_url)
    try:
        requested = base._replace(path=base.path + request.path or "/", query=request.query).geturl()
        url = urlsplit(urljoin(requested, location))
        is_own_origin = _is_same_origin(base, url)
    except ValueError:
        return Destination("", is_own_origin=False, within_upstream=None)
    within = None
    if is_own_origin and f"{url.path}/".startswith(f"{base.path}/"):
        within = url.path.removeprefix(base.path)
        within += f"?{url.query}" if url.query else ""
        within += f"#{url.fragment}" if url.fragment else ""
    return Destination(url.geturl(), is_own_origin, within)


def is_login(destination: Destination, request: Request) -> bool:
    """Whether the destination looks like a sign-in page.

    It does if it has a word such as `login` that the call's own path lacks, or a parameter that leads back to
    that path.
    """
    url = urlsplit(destination.url)
    if _login_words(f"{url.path}?{url.query}#{url.fragment}") - _login_words(request.path):
        return True
    # A login page is told where to send its user afterwards.
    own_path = request.path.rstrip("/")
    return bool(own_path) and any(
        value.partition("?")[0].rstrip("/").endswith(own_path) for _, value in parse_qsl(url.query)
    )


def is_a_move(destination: Destination, request: Request) -> bool:
    """Whether the destination is the same resource at another address.

    For `/orders`, both `/orders/` and `/v2/orders` are, and `/orders/1` is not.
    """
    within = destination.within_upstream
    path = urlsplit(destination.url).path if within is None else re.split("[?#]", within)[0]
    return _last_segment(path) == _last_segment(request.path)


def _login_words(text: str) -> set[str]:
    return {re.sub("[-_]", "", word) for word in _LOGIN.findall(_WORD_START.sub("-", text).lower())}


def _last_segment(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2].lower()


def _is_same_origin(upstream: SplitResult, other: SplitResult) -> bool:
    # A server behind a TLS terminator often writes its own address with `http`.
    if upstream.scheme == "https" and other.scheme == "http":
        other = other._replace(scheme="https")
    return _origin(upstream) == _origin(other)


def _origin(url: SplitResult) -> tuple[str, str | None, int | None]:
    return url.scheme, url.hostname, url.port or _DEFAULT_PORTS.get(url.scheme)
