"""The calls that the clients make to the proxy's workflow API, written once for both sync and async.

Each function returns a generator, `ApiCalls`, that does no I/O itself. It yields each request that it wants
made, as keyword arguments for httpx's `request`. The client sends the response back in, or throws the refusal
in. A `name` of None means the current workflow.
"""

from collections.abc import Generator
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

from onceward.client import identity
from onceward.client.answers import refusal_class_of
from onceward.client.refusals import REFUSAL_CLASSES, Denied, InProgress, NotFound, NotYet, Refusal

DEFAULT_WAIT_S = 30
_ANSWER_MARGIN_S = 30
"""How much longer than `wait_s` the client waits for the proxy's answer."""

# The errors are listed by package and class name, so that none of these libraries has to be imported.
_TRANSPORT_ERRORS = {
    "builtins": {"ConnectionError", "TimeoutError"},
    "httpx": {"TransportError"},
    "httpx2": {"TransportError"},
    "requests": {"ConnectionError", "Timeout", "ChunkedEncodingError"},
}

Result = TypeVar("Result")
ApiCalls = Generator[dict[str, Any], httpx.Response, Result]


def commit(name: str | None, wait_s: float = DEFAULT_WAIT_S) -> ApiCalls[None]:
    return _post_action(name, "commit", wait_s)


def abort(name: str | None, wait_s: float = DEFAULT_WAIT_S) -> ApiCalls[None]:
    return _post_action(name, "abort", wait_s)


def brief(name: str | None) -> ApiCalls[str]:
    try:
        response = yield {"method": "GET", "url": _workflow_path(name)}
    except NotFound:
        return ""
    return str(response.raise_for_status().json()["brief"])


def create_child(name: str) -> ApiCalls[str]:
    """Create a child of the current workflow, and return its full name.

    The link to the parent is a call of its own, so that a child is in the tree even if it only delegates
    further or only uses MCP.
    """
    parent = identity.current_workflow()
    return _put_workflow(f"{parent}/{identity.checked_name(name)}", parent=parent)


def begin_transaction(name: str | None) -> ApiCalls[str]:
    """Create the workflow and return its name.

    The proxy commits only a workflow that it knows, and a transaction might end without any write.
    """
    return _put_workflow(_or_current(name))


def commit_transaction(name: str) -> ApiCalls[None]:
    """Commit the workflow. If an invariant denies that, abort it and raise `Denied`."""
    try:
        yield from commit(name)
    except Denied:
        yield from abort(name)
        raise


def abort_if_final(name: str, error: BaseException) -> ApiCalls[None]:
    """Abort the workflow, unless running the transaction again might get past `error`."""
    if _is_final(error):
        yield from abort(name)


def _put_workflow(name: str, **settings: str) -> ApiCalls[str]:
    response = yield {"method": "PUT", "url": _workflow_path(name), "json": settings}
    response.raise_for_status()
    return name


def _post_action(name: str | None, action: str, wait_s: float) -> ApiCalls[None]:
    """Ask for a `commit` or an `abort`. Raises `InProgress` if that has not finished within `wait_s`."""
    if not 0 <= wait_s <= 3600:
        raise ValueError(f"wait_s must be from 0 to 3600, not {wait_s}.")
    response = yield {
        "method": "POST",
        "url": f"{_workflow_path(name)}/{action}",
        "headers": {"Prefer": f"wait={wait_s:.3f}"},
        "timeout": wait_s + _ANSWER_MARGIN_S,
    }
    if response.raise_for_status().status_code == httpx.codes.ACCEPTED:
        state = response.json()["state"]
        message = f"The {action} has begun and not finished: the workflow is {state}. Onceward carries it on."
        raise InProgress(
            {"code": InProgress.code, "effect": "unknown", "message": message, "workflow_state": state}
        )


def _workflow_path(name: str | None) -> str:
    # A name of one or two dots would be taken for a relative path.
    segment = quote(identity.checked_name(_or_current(name)), safe="").replace(".", "%2E")
    return f"/_onceward/v1/workflows/{segment}"


def _or_current(name: str | None) -> str:
    return identity.current_workflow() if name is None else name


def _is_final(error: BaseException) -> bool:
    """Whether `error` should abort a transaction. An abort is final, so an error that may pass does not.

    Frameworks and SDKs wrap errors, so the error's causes and the members of an exception group count too.
    """
    unchecked, seen = [error], set()
    while unchecked:
        each = unchecked.pop()
        if id(each) in seen:
            continue
        seen.add(id(each))
        if _is_cancellation(each) or _is_transport_error(each) or _means_not_yet(each):
            return False
        unchecked += each.exceptions if isinstance(each, BaseExceptionGroup) else []
        unchecked += [each.__cause__] if each.__cause__ else []
    return True


def _is_cancellation(error: BaseException) -> bool:
    """Whether this is a `CancelledError`, a `KeyboardInterrupt`, a `SystemExit` or the like."""
    return not isinstance(error, Exception)


def _is_transport_error(error: BaseException) -> bool:
    return any(
        kind.__name__ in _TRANSPORT_ERRORS.get(kind.__module__.partition(".")[0], ())
        for kind in type(error).__mro__
    )


def _means_not_yet(error: BaseException) -> bool:
    """Whether the error is a `NotYet`, or stands for one.

    An SDK or `raise_for_status` turns a refusal into an error of its own, which keeps the response or the
    code.
    """
    if isinstance(error, Refusal):
        return isinstance(error, NotYet)
    headers = getattr(getattr(error, "response", None), "headers", None)
    if headers is None:
        refusal_class = REFUSAL_CLASSES.get(str(getattr(error, "code", "")))
    else:
        refusal_class = refusal_class_of(headers)
    return refusal_class is not None and issubclass(refusal_class, NotYet)
