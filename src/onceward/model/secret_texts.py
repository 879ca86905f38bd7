"""Hides the secrets in text that has no fields, such as an error page, a URL or a message.

A secret is found by its shape, as a card number or a bearer token is, or by the name in front of it, which
`secret_names` judges. `rules.display.redaction` hides the secrets in parsed bodies.
"""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from onceward.model.messages import Headers
from onceward.model.secret_names import is_secret_field, secret_in_parameter, secret_named

HIDDEN = "[redacted]"
MIN_SEARCHED_CHARS = 4
"""A shorter secret is hidden only where it stands alone, since it would match inside too many other words."""

_HIDDEN_IN_A_URL = "%5Bredacted%5D"
_WORTH_SEARCHING = re.compile("[=:>]|Bearer|[0-9]{4}")
"""A quick first test: a text with none of these holds nothing that `hide_in_text` would hide."""
_CARD_DIGITS = re.compile(
    r"(?<![0-9A-Za-z])(?<![0-9]\.)[2-6][0-9]{3}"
    r"(?:[0-9]{9,15}|([ -])[0-9]{4}\1[0-9]{4}\1[0-9]{4}|([ -])[0-9]{6}\2[0-9]{4,5})(?![0-9A-Za-z])"
)
_CARD_SCHEMES = re.compile(r"4.{12}(?:...){0,2}|3[47].{13}|3[0689].{12}|(?:2[2-7]|5.).{14}|(?:35|6.).{14,17}")
"""The first digits and the lengths that card numbers have. Timestamps and most numeric ids do not fit."""
_NAME = re.compile(r"""(?<![\w.%\[\]-])([\w.%\[\]-]{2,100}+)(=|\\?["']?[ \t]?[:=][ \t]?|>)""", re.ASCII)
"""A name and the separator after it, as in `name=`, `"name": ` or `<name>`."""
_QUOTED_VALUE = re.compile(r""""((?:[^"\\\n]|\\.)*+)|'([^'\n]*)|\\"([^"\\\n]*)""")
_BARE_VALUE = re.compile(r"""([^\s?&;,"'<>\\]+)""")
_ELEMENT_VALUE = re.compile(r"([^<>\n]+)</")
_NUMBER = re.compile(r"([0-9]+)\b")
_ONE_WORD_VALUE = re.compile(r"""["']?([\w.~%+/=@:!-]+)""", re.ASCII)
_BEARER_TOKEN_OR_URL_PASSWORD = re.compile(
    r"(\bBearer (?=[\w.~+/-]{12})|://[\w.%-]*:(?=[\w.~%+=!-]+@))[\w.~%+/=!-]+", re.ASCII
)


def hide_in_text(text: str, *, from_caller: bool = False) -> str:
    """Hide card numbers, bearer tokens, a URL's password, and the value after a secret's name.

    Set `from_caller` for text that a caller wrote. Only one word is then hidden after a name, so that a
    caller cannot conceal part of a command from the person who approves it.
    """
    if not _WORTH_SEARCHING.search(text):
        return text
    pieces, copied_to = [], 0
    for start, end in _secret_spans(text, from_caller):
        if start >= copied_to:
            pieces += [text[copied_to:start], HIDDEN]
            copied_to = end
    text = _BEARER_TOKEN_OR_URL_PASSWORD.sub(rf"\1{HIDDEN}", "".join([*pieces, text[copied_to:]]))
    return _CARD_DIGITS.sub(lambda found: HIDDEN if is_card_number(found[0]) else found[0], text)


def hide_in_reason(detail: dict[str, Any]) -> dict[str, Any]:
    """Return an event's detail with the secrets hidden in its `reason`, which is free text."""
    return detail | {"reason": hide_in_text(detail["reason"])} if detail.get("reason") else detail


def hide_values_of(tree: object, text: str) -> str:
    """Return `text`, a message about `tree`, with the values of the tree's secret fields hidden in it."""
    for value in sorted(set(_secret_values(tree, "", False)), key=len, reverse=True):
        if len(value) >= MIN_SEARCHED_CHARS:
            text = text.replace(value, HIDDEN)
        else:
            text = text.replace(f'"{value}"', f'"{HIDDEN}"')
    return hide_in_text(text)


def is_card_number(text: str) -> bool:
    """Whether the text has a card number's first digits, length and check digit."""
    digits = text.replace(" ", "").replace("-", "")
    if not (digits.isascii() and digits.isdigit() and _CARD_SCHEMES.fullmatch(digits)):
        return False
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(each, 10)) for each in weighted) % 10 == 0  # Luhn's check.


def hide_in_url(value: str) -> str:
    """Hide passwords and secret parameters in a header that may hold URLs, such as `Location` or `Link`."""
    if "://" not in value and "?" not in value:
        return value

    def hide_parameter(found: re.Match[str]) -> str:
        is_secret = secret_in_parameter(unquote(found[1]), unquote(found[2]))
        return f"{found[1]}={_HIDDEN_IN_A_URL}" if is_secret else found[0]

    value = re.sub(r"(?<=[?&#])([^=?&#\s]+)=([^&#>\s]*)", hide_parameter, value)
    return re.sub(r"(://[^/?#:@\s]*:)[^/?#@\s]+@", rf"\1{_HIDDEN_IN_A_URL}@", value)


def storable_headers(headers: Headers) -> Headers:
    """Return a response's headers without the secret ones, and with the secrets in their URLs hidden."""
    return [(name, hide_in_url(value)) for name, value in headers if not secret_named(name)]


def _secret_spans(text: str, from_caller: bool) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each value that follows a secret's name."""
    position = 0
    while named := _NAME.search(text, position):
        name, separator, position = unquote(named[1]), named[2], named.end()
        if not (secret_named(name) or "[" in name or name.lower() in ("key", "sid")):
            continue
        value = _value_at(text, position, separator, from_caller)
        if value is None or value.lastindex is None:
            continue
        given = value[value.lastindex]
        is_in_query = text[named.start() - 1 : named.start()] in ("?", "&")
        is_secret = secret_in_parameter(name, unquote(given)) if is_in_query else is_secret_field(name, given)
        if is_secret or value.re is not _QUOTED_VALUE:
            position = value.end()
        if is_secret:
            yield value.span(value.lastindex)


def _value_at(text: str, position: int, separator: str, from_caller: bool) -> re.Match[str] | None:
    """Match the value that starts at `position`, in the syntax that `separator` suggests.

    The value is the last group that matched. Returns None if no value follows.
    """
    is_quoted = text.startswith(('"', "'", '\\"'), position)
    if separator == ">":
        element = _ELEMENT_VALUE.match(text, position)
        return _ONE_WORD_VALUE.match(text, position) if element and from_caller else element
    if not is_quoted and "=" not in separator:
        # Unquoted text after a colon is prose, as in "Invalid token: it has expired", unless it is a number
        # after a quoted name, as in JSON.
        return _NUMBER.match(text, position) if '"' in separator else None
    return (_ONE_WORD_VALUE if from_caller else _QUOTED_VALUE if is_quoted else _BARE_VALUE).match(
        text, position
    )


def _secret_values(tree: object, name: str, is_secret: bool) -> Iterator[str]:
    """Yield every text and integer in a secret field. `name` and `is_secret` describe `tree` itself."""
    if isinstance(tree, dict):
        for key, child in tree.items():
            yield from _secret_values(child, key, is_secret or is_secret_field(key, child, name))
    elif isinstance(tree, list):
        for child in tree:
            yield from _secret_values(child, name, is_secret)
    elif is_secret and isinstance(tree, str | int):
        yield str(tree)
