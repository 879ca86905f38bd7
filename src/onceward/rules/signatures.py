"""Signs requests to an upstream that has `sign`, with an HTTP message signature (RFC 9421).

`Onceward-…` headers tell the upstream whose call this is, and the signature proves that they and the request
came from the proxy. For an upstream without `sign`, every function here returns the request unchanged.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from string import punctuation
from urllib.parse import quote, urlsplit

from onceward.model.messages import Request
from onceward.policy.schema import Sign, Upstream
from onceward.rules.protocols.registry import PROTOCOLS

LABEL = "onceward"
"""The signature's label in the `Signature` and `Signature-Input` headers."""

_UNESCAPED_PUNCTUATION = punctuation.replace("%", "")


@dataclass(slots=True)
class _SignableMessage:
    """A request in the form that the signing library takes. The library adds its headers in place."""

    method: str
    url: str
    headers: dict[str, str]


def sign_request(
    upstream: Upstream, request: Request, at: float, nonce: str | None = None, **names: str | None
) -> Request:
    """Add a header for each of `names`, and sign the request with `at` as the time of creation.

    An MCP request only gets the headers here, because its transport signs each message that it sends.
    """
    request = with_name_headers(upstream, request, **names)
    if PROTOCOLS[upstream.protocol].transport_signs:
        return request
    return with_signature(upstream, request, at, nonce)


def with_name_headers(upstream: Upstream, request: Request, **names: str | None) -> Request:
    """Add a header for each name, such as `Onceward-Step` for `step`, and drop any that the caller set."""
    if upstream.sign is None:
        return request
    if (caller := names.get("caller")) is not None:
        names["caller"] = upstream.shown_callers.get(caller, caller)
    added = [
        (f"onceward-{kind}", quote(name, safe=_UNESCAPED_PUNCTUATION)) for kind, name in names.items() if name
    ]
    kept = [pair for pair in request.headers if not _is_reserved_header(pair[0])]
    return replace(request, headers=kept + added)


def with_signature(upstream: Upstream, request: Request, at: float, nonce: str | None) -> Request:
    """Sign a request that has been through `with_name_headers`.

    That order matters: the signature covers every `Onceward-…` header, so none may be the caller's own.
    """
    if upstream.sign is None:
        return request
    names = {name: value for name, value in request.headers if name.startswith("onceward-")}
    message = _SignableMessage(request.method, _target_uri(upstream, request), names)
    _sign(message, request.body, upstream.sign, at, nonce)
    kept = [pair for pair in request.headers if not _is_reserved_header(pair[0])]
    return replace(request, headers=kept + [(name.lower(), value) for name, value in message.headers.items()])


def _target_uri(upstream: Upstream, request: Request) -> str:
    base = urlsplit(upstream.url)
    uri = base._replace(path=base.path + request.path or "/", query=request.query).geturl()
    return quote(uri, safe=punctuation, encoding="latin-1")  # Only ASCII can be signed.


def _is_reserved_header(name: str) -> bool:
    """Whether an upstream could take the header for one of Onceward's. CGI-style servers read `_` as `-`."""
    name = name.replace("_", "-")
    return name.startswith("onceward-") or name in ("signature", "signature-input", "content-digest")


def _sign(message: _SignableMessage, body: bytes, sign: Sign, at: float, nonce: str | None) -> None:
    """Add the digest and signature headers to the message."""
    from http_message_signatures import HTTPMessageSigner, HTTPSignatureKeyResolver, algorithms

    class SingleKeyResolver(HTTPSignatureKeyResolver):
        def resolve_private_key(self, key_id: str) -> bytes:
            return sign.secret.encode()

    signer = HTTPMessageSigner(signature_algorithm=algorithms.HMAC_SHA256, key_resolver=SingleKeyResolver())
    signer.sign(
        message,
        key_id=sign.key_id,
        created=datetime.fromtimestamp(at, UTC),
        nonce=nonce,
        label=LABEL,
        covered_component_ids=("@method", "@target-uri", "content-digest", *message.headers),
        body=body,
    )
