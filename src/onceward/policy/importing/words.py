"""Guesses from the words in a name whether an OpenAPI operation or an MCP tool changes something.

A guess can turn a read into a write, which is safe. It never turns a write into a read.
"""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+")

_READING_VERBS = _WORD.findall(
    "check count describe download fetch find get list lookup query read retrieve search"
)
_ACTING_VERBS = _WORD.findall(
    """accept activate add approve buy cancel clear consume create deactivate delete dequeue destroy disable
    enable execute generate increment insert invoke logout pay publish purge reject remove resend reset
    restart revoke rotate send submit subscribe unsubscribe update upsert"""
)
_ACTING_VERBS_OR_NOUNS = _WORD.findall(
    """book capture charge close confirm deploy invite lock merge move order post refresh refund release
    reserve run set start stop sync transfer trigger upload verify void write"""
)


def words(name: str) -> list[str]:
    """Split a name in camelCase, snake_case or any other style into lower-case words."""
    return [word.lower() for word in _WORD.findall(name)]


def has_reading_word(name: str) -> bool:
    """Whether the name has a verb such as `get` or `list`."""
    return any(word in _READING_VERBS for word in words(name))


def acting_word(name: str) -> str | None:
    """Return the first word of the name that suggests a change, or None.

    A word that can also be a noun counts only if the name has no reading verb: `refund` is a verb in
    `refundCharge`, and a noun in `getRefund`.
    """
    acting = _ACTING_VERBS if has_reading_word(name) else _ACTING_VERBS + _ACTING_VERBS_OR_NOUNS
    return next((word for word in words(name) if word in acting), None)
