"""Turns a refusal into an HTTP response with a problem document (RFC 9457).

The caller is often a provider's SDK that knows nothing of Onceward. So the document repeats its message in
the members where common SDKs look for one, and the headers tell those SDKs whether to retry by themselves.
"""

import math
import random

import orjson

from onceward.model.messages import Headers, Response, header, media_type
from onceward.model.refusals import Code, Refusal


def problem(refusal: Refusal, request_headers: Headers) -> Response:
    """Return the response for a refusal. The request's headers only choose its media type."""
    code, message = refusal.code, refusal.message
    document: dict[str, object] = {
        "type": f"urn:onceward:problem:{code}",
        "title": code.replace("_", " ").capitalize(),
        "status": code.status,
        "detail": message,
        "code": code.value,
        "effect": refusal.effect,
        "message": message,
        "docs": code.docs,
        "ok": False,
        "error": {"type": "onceward_error", "code": code.value, "message": message},
    }
    should_retry = "true" if refusal.should_retry else "false"
    headers = [
        ("content-type", _media_type(request_headers)),
        ("cache-control", "no-store"),
        ("onceward-refusal", code.value),
        ("stripe-should-retry", should_retry),
        ("x-should-retry", should_retry),
    ]
    if refusal.operation and refusal.state:
        document |= {"operation": refusal.operation, "state": refusal.state}
        headers += [("onceward-operation", refusal.operation), ("onceward-state", refusal.state)]
    if refusal.retry_after_s is not None:
        # The jitter keeps callers that were refused together from all retrying together.
        retry_after_s = max(1, refusal.retry_after_s) * random.uniform(0.6, 1.6)
        headers.append(("retry-after", str(math.ceil(retry_after_s))))
    if code is Code.UNAUTHENTICATED:
        headers.append(("www-authenticate", "Bearer"))
    return Response(code.status, headers, orjson.dumps(document | refusal.members))


def _media_type(request_headers: Headers) -> str:
    """Return the problem media type, unless the client accepts nothing but plain JSON."""
    accepted = {media_type(entry) for entry in header(request_headers, "accept").split(",")}
    return "application/json" if accepted == {"application/json"} else "application/problem+json"
