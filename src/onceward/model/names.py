"""The names that callers give to workflows, steps and end users."""

import re

from onceward.model.refusals import Code, Refusal

NAME_BYTES = 255

_CONTROL = re.compile(r"[\0-\x08\n-\x1f\x7f]")


def read_name(raw: bytes, what: str) -> str:
    if not 1 <= len(raw) <= NAME_BYTES:
        raise bad_request(f"{what} must be 1 to {NAME_BYTES} bytes long, and is {len(raw)}")
    try:
        name = raw.decode()
    except UnicodeDecodeError:
        raise bad_request(f"{what} is not UTF-8") from None
    if _CONTROL.search(name):
        raise bad_request(f"{what} has a control character in it")
    return name


def bad_request(cause: str) -> Refusal:
    return Refusal(Code.BAD_REQUEST, f"Nothing was sent: {cause}.")
