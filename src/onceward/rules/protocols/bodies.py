"""Decodes a response's body within the policy's limits, for the rules that judge it by its content."""

from onceward.model.messages import Response, header
from onceward.policy.schema import Limits
from onceward.rules.arguments import read_json
from onceward.wire import codings


def decoded_body(response: Response, limits: Limits) -> bytes:
    """Undo the body's `Content-Encoding`. Raises `ValueError` if the body is corrupt or too long."""
    return codings.decode(response.body, header(response.headers, "content-encoding"), limits.response)


def json_body(response: Response, limits: Limits) -> object:
    """Return the body parsed as JSON, or None if it cannot be read as JSON."""
    try:
        return read_json(decoded_body(response, limits), limits)
    except ValueError:
        return None
