"""Tells a refusal from an upstream's own error response."""

import json
from collections.abc import Mapping
from typing import Any, Protocol

from onceward.client.refusals import KINDS, NotYet, Refusal

# The proxy drops every Onceward-* header that an upstream sends, so none can forge this.
_CODE_HEADER = "onceward-refusal"


class Answer(Protocol):
    """A response of httpx, httpx2 or requests."""

    @property
    def headers(self) -> Mapping[str, str]: ...
    @property
    def content(self) -> bytes: ...


def raise_for_refusal(response: Answer) -> None:
    """Raise the `Refusal` that a response of httpx or requests holds, if it holds one."""
    if kind := kind_of(response.headers):
        retry_after = response.headers.get("retry-after", "")
        raise kind(
            _problem(response) | _of_a_write_that_redirected(response),
            should_retry=response.headers.get("x-should-retry") == "true",
            retry_after_s=float(retry_after) if retry_after.isdecimal() else None,
        )


def kind_of(headers: Mapping[str, str]) -> type[Refusal] | None:
    """Judged by the head alone, so that other responses can go on streaming."""
    if _CODE_HEADER not in headers:
        return None
    # A newer proxy may have codes that this client does not know.
    return KINDS.get(headers[_CODE_HEADER], NotYet if "retry-after" in headers else Refusal)


def _problem(response: Answer) -> dict[str, Any]:
    try:
        return dict(json.loads(response.content))
    except ValueError:  # The answer to a HEAD has no body.
        code = response.headers[_CODE_HEADER]
        return {"code": code, "effect": "unknown", "message": f"Onceward refused the call: {code}."}


def _of_a_write_that_redirected(response: Answer) -> dict[str, str]:
    """Where a 303 was followed, what is refused is the read after a write that has happened."""
    for hop in getattr(response, "history", ()):
        if hop.headers.get("onceward-state") == "succeeded":
            operation = hop.headers["onceward-operation"]
            message = (
                "The action succeeded, so do not repeat it. Only the page that it redirects to was refused."
            )
            return {"effect": "done", "operation": operation, "message": message}
    return {}
