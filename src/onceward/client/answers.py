"""Tells a refusal by Onceward from an upstream's own error response, and raises it as an exception."""

import json
from collections.abc import Mapping
from typing import Any, Protocol

from onceward.client.refusals import REFUSAL_CLASSES, NotYet, Refusal

# The proxy drops every Onceward-* header that an upstream sends, so no upstream can forge this one.
_CODE_HEADER = "onceward-refusal"


class HttpResponse(Protocol):
    """The part of a response that is needed here. Responses of httpx, httpx2 and requests all have it."""

    @property
    def headers(self) -> Mapping[str, str]: ...
    @property
    def content(self) -> bytes: ...


def raise_for_refusal(response: HttpResponse) -> None:
    """Raise the matching `Refusal` if Onceward refused the call, and otherwise do nothing.

    `Client` does this itself. Call it on the responses of an httpx client or a requests session that you
    passed to `Client.attach`. An upstream's own error, such as a 402 or a 500, is no refusal.
    """
    if refusal_class := refusal_class_of(response.headers):
        retry_after = response.headers.get("retry-after", "")
        raise refusal_class(
            _problem_document(response) | _correction_after_redirect(response),
            should_retry=response.headers.get("x-should-retry") == "true",
            retry_after_s=float(retry_after) if retry_after.isdecimal() else None,
        )


def refusal_class_of(headers: Mapping[str, str]) -> type[Refusal] | None:
    """Return the class of the refusal that a response's headers announce, or None if it is no refusal.

    Only the headers are needed, so the body of any other response can go on streaming.
    """
    if _CODE_HEADER not in headers:
        return None
    # A newer proxy may have codes that this client does not know.
    return REFUSAL_CLASSES.get(headers[_CODE_HEADER], NotYet if "retry-after" in headers else Refusal)


def _problem_document(response: HttpResponse) -> dict[str, Any]:
    try:
        return dict(json.loads(response.content))
    except ValueError:  # The answer to a HEAD has no body.
        code = response.headers[_CODE_HEADER]
        return {"code": code, "effect": "unknown", "message": f"Onceward refused the call: {code}."}


def _correction_after_redirect(response: HttpResponse) -> dict[str, str]:
    """Return the members to overrule in a refusal that was met while following a write's 303.

    What was refused is then only the read of the next page. The write itself has happened.
    """
    for hop in getattr(response, "history", ()):
        if hop.headers.get("onceward-state") == "succeeded":
            operation = hop.headers["onceward-operation"]
            message = (
                "The action succeeded, so do not repeat it. Only the page that it redirects to was refused."
            )
            return {"effect": "done", "operation": operation, "message": message}
    return {}
