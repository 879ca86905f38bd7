"""Reads a response's body, and presents a response to the policy's expressions."""

from onceward.model.messages import Response, header
from onceward.policy.schema import Limits
from onceward.rules.arguments import read_json
from onceward.wire import codings


def decoded_body(response: Response, limits: Limits) -> bytes:
    """The body with its content coding undone. Raises `ValueError`."""
    return codings.decode(response.body, header(response.headers, "content-encoding"), limits.response)


def json_body(response: Response, limits: Limits) -> object:
    """None if the body is not JSON."""
    try:
        return read_json(decoded_body(response, limits), limits)
    except ValueError:
        return None
