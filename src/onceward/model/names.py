"""Checks the names that callers give to workflows, steps and end users.

Such a name can arrive in a header, a path, a JSON body or an MCP call's `_meta`. The same rule holds for all.
"""

import re

from onceward.model.refusals import Code, Refusal

NAME_BYTES = 255
"""The greatest length of a name, in bytes of UTF-8."""

_CONTROL = re.compile(r"[\0-\x08\n-\x1f\x7f]")
"""Every ASCII control character but the tab."""


def read_name(raw: bytes, what: str, most_bytes: int = NAME_BYTES) -> str:
    """Decode a name, or refuse the call as `bad_request`. `what` is how the refusal refers to the name."""
    if not 1 <= len(raw) <= most_bytes:
        raise bad_request(f"{what} must be 1 to {most_bytes} bytes long, and is {len(raw)}")
    try:
        name = raw.decode()
    except UnicodeDecodeError:
        raise bad_request(f"{what} is not UTF-8") from None
    if _CONTROL.search(name):
        raise bad_request(f"{what} has a control character in it")
    return name


def bad_request(cause: str) -> Refusal:
    """Return the refusal for a malformed request. `cause` is a clause that says what is wrong."""
    return Refusal(Code.BAD_REQUEST, f"Nothing was sent: {cause}.")
