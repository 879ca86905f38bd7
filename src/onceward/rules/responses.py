"""Reads a response's body, and presents a response to the policy's expressions."""

from collections.abc import Callable
from functools import cache

from onceward.model.messages import Response, header
from onceward.model.replies import Reply
from onceward.policy.expressions import ExpressionError
from onceward.policy.schema import Limits
from onceward.rules.arguments import read_json
from onceward.wire import codings


def of_stored(response: Callable[[], Response | None], name: str, limits: Limits) -> Callable[[], object]:
    def source() -> object:
        if (found := response()) is None:
            raise ExpressionError(f"`{name}` was not kept, or has expired")
        return of_response(found, limits)

    return source


def of_reply(reply: Reply, limits: Limits) -> Callable[[], object]:
    """`response` or `reply`."""

    def source() -> object:
        if reply.response is None:
            raise ExpressionError("there is no response")
        return of_response(reply.response, limits, whole=reply.rest is None)

    return source


def content_of(response: Response, limits: Limits) -> bytes:
    """The body with its content coding undone. Raises `ValueError`."""
    return codings.decode(response.body, header(response.headers, "content-encoding"), limits.response)


def json_in(response: Response, limits: Limits) -> object:
    """None if the body is not JSON."""
    try:
        return read_json(content_of(response, limits), limits)
    except ValueError:
        return None


def of_response(response: Response, limits: Limits, *, whole: bool = True) -> dict[str, object]:
    @cache
    def content() -> bytes:
        if not whole:
            raise ExpressionError("the body is longer than limits.response")
        try:
            return content_of(response, limits)
        except ValueError as error:
            raise ExpressionError(f"the body cannot be decoded: {error}") from None

    def parsed() -> object:
        try:
            return read_json(content(), limits) if content().strip() else None
        except ValueError as error:
            raise ExpressionError(f"the body cannot be read as JSON: {error}") from None

    return {
        "status": response.status,
        "headers": lambda: {name: header(response.headers, name) for name, _ in response.headers},
        "text": lambda: content().decode(errors="replace"),
        "body": parsed,
        "content": content,
    }
