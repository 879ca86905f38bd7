"""What the words of a name suggest. They can cast doubt on a read, and never make a write into one."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+")

_LOOKING = _WORD.findall(
    "check count describe download fetch find get list lookup query read retrieve search"
)
_ACTING = _WORD.findall(
    """accept activate add approve buy cancel clear consume create deactivate delete dequeue destroy disable
    enable execute generate increment insert invoke logout pay publish purge reject remove resend reset
    restart revoke rotate send submit subscribe unsubscribe update upsert"""
)
_ACTING_OR_THING = _WORD.findall(
    """book capture charge close confirm deploy invite lock merge move order post refresh refund release
    reserve run set start stop sync transfer trigger upload verify void write"""
)


def words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def looks(name: str) -> bool:
    return any(word in _LOOKING for word in words(name))


def acting_word(name: str) -> str | None:
    """`refund` acts in `refundCharge`, and is a thing in `getRefund`."""
    acting = _ACTING if looks(name) else _ACTING + _ACTING_OR_THING
    return next((word for word in words(name) if word in acting), None)
