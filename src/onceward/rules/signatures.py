"""`sign`: tells an upstream whose call this is, under an HTTP message signature (RFC 9421)."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from string import punctuation
from urllib.parse import quote, urlsplit

from onceward.model.messages import Request
from onceward.policy.schema import Sign, Upstream
from onceward.rules.protocols.registry import PROTOCOLS

LABEL = "onceward"

_AS_THEY_ARE = punctuation.replace("%", "")


@dataclass(slots=True)
class _Message:
    """A request as the signing library takes it. It adds its headers in place."""

    method: str
    url: str
    headers: dict[str, str]


def sign_request(
    upstream: Upstream, request: Request, at: float, nonce: str | None = None, **names: str | None
) -> Request:
    """The request with an `Onceward-…` header for each name, if the upstream has `sign`."""
    request = with_name_headers(upstream, request, **names)
    if PROTOCOLS[upstream.protocol].transport_signs:
        return request
    return with_signature(upstream, request, at, nonce)


def with_name_headers(upstream: Upstream, request: Request, **names: str | None) -> Request:
    if upstream.sign is None:
        return request
    if (caller := names.get("caller")) is not None:
        names["caller"] = upstream.shown_callers.get(caller, caller)
    added = [(f"onceward-{kind}", quote(name, safe=_AS_THEY_ARE)) for kind, name in names.items() if name]
    kept = [pair for pair in request.headers if not _could_pass_for_ours(pair[0])]
    return replace(request, headers=kept + added)


def with_signature(upstream: Upstream, request: Request, at: float, nonce: str | None) -> Request:
    """For a request that has been `named`, since it vouches for every `Onceward-…` header."""
    if upstream.sign is None:
        return request
    names = {name: value for name, value in request.headers if name.startswith("onceward-")}
    message = _Message(request.method, _target_uri(upstream, request), names)
    _sign(message, request.body, upstream.sign, at, nonce)
    kept = [pair for pair in request.headers if not _could_pass_for_ours(pair[0])]
    return replace(request, headers=kept + [(name.lower(), value) for name, value in message.headers.items()])


def _target_uri(upstream: Upstream, request: Request) -> str:
    base = urlsplit(upstream.url)
    uri = base._replace(path=base.path + request.path or "/", query=request.query).geturl()
    return quote(uri, safe=punctuation, encoding="latin-1")  # Only ASCII can be signed.


def _could_pass_for_ours(name: str) -> bool:
    """Servers in the CGI tradition read `_` as `-`."""
    name = name.replace("_", "-")
    return name.startswith("onceward-") or name in ("signature", "signature-input", "content-digest")


def _sign(message: _Message, body: bytes, sign: Sign, at: float, nonce: str | None) -> None:
    from http_message_signatures import HTTPMessageSigner, HTTPSignatureKeyResolver, algorithms

    class OneKey(HTTPSignatureKeyResolver):
        def resolve_private_key(self, key_id: str) -> bytes:
            return sign.secret.encode()

    signer = HTTPMessageSigner(signature_algorithm=algorithms.HMAC_SHA256, key_resolver=OneKey())
    signer.sign(
        message,
        key_id=sign.key_id,
        created=datetime.fromtimestamp(at, UTC),
        nonce=nonce,
        label=LABEL,
        covered_component_ids=("@method", "@target-uri", "content-digest", *message.headers),
        body=body,
    )
