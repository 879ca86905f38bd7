"""Checks a successful response against its route's `expect`: its size, emptiness, schema and condition.

A response that fails the check is not passed on as a success.
"""

from typing import Any, cast

from onceward.policy.expressions import ExpressionError, Variables
from onceward.policy.schema import Expect

_JSON_BLANKS = " \t\r\n"


def unmet_expectation(expect: Expect, variables: Variables) -> str | None:
    """Return a clause that says which expectation the response fails, or None if it meets them all.

    An expectation that cannot be checked counts as failed.
    """
    try:
        return _first_unmet(expect, variables)
    except ExpressionError as error:
        return f"it could not be checked, because {error}"


def _first_unmet(expect: Expect, variables: Variables) -> str | None:
    response = cast(dict[str, Any], variables("response"))
    if expect.max_size is not None and (size_bytes := len(response["content"]())) > expect.max_size:
        return f"the body has {size_bytes} bytes, and `max_size` is {expect.max_size}"
    if expect.not_empty and _is_empty(response["text"]()):
        return "the body is empty"
    if expect.schema and (mismatch := expect.schema.mismatch(response["body"]())):
        return f"the body does not fit the schema: {mismatch}"
    if expect.that and not expect.that.holds(variables):
        return f"`{expect.that.source}` does not hold"
    return None


def _is_empty(text: str) -> bool:
    """Whether the body is blank, or is JSON's null, empty text, empty list or empty object.

    This looks at the text and does not parse it, since a body need not be JSON to have content.
    """
    body = text.removeprefix("\ufeff").strip()
    if body in ("", "null", '""'):
        return True
    return body[0] + body[-1] in ("[]", "{}") and not body[1:-1].strip(_JSON_BLANKS)
