"""Picks what matters about a call from its arguments, for a list, an approval or a notice."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import orjson

MAX_AMOUNTS = 8
MAX_PARTIES = 4
"""Any amounts or parties beyond these are counted, so that none is left out unnoticed."""
USUAL_COUNT = 4
"""Other fields are added until there are this many highlights, and the rest are counted."""
MAX_TEXT_CHARS = 60

_AMOUNT_WORDS = {"amount", "total", "subtotal", "price", "cost", "fee", "tip", "sum", "cents"}
_CURRENCY_WORDS = {"currency", "ccy"}
_PAYER_OR_PAYEE_WORDS = {"customer", "recipient", "payee", "beneficiary", "destination", "iban", "to"}
_PARTY_WORDS = _PAYER_OR_PAYEE_WORDS | {"cc", "bcc", "email", "phone", "channel", "account", "user"}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NUMBER = re.compile(r"[0-9][0-9,]*(\.[0-9]+)?")
_NAME_PART = re.compile(r"[^.\[\]]+")


class _Field(NamedTuple):
    name: str
    text: str
    path: tuple[str, ...]
    """The parts of the name, whether the field was nested in JSON or written `a[b]` in a form."""
    words: frozenset[str]
    size: float
    """The first number in the text, without its sign, or else 0."""


def highlights(args: object) -> list[tuple[str, str]]:
    """Return names and values: the amounts with their currencies, whom the call is for, and a few more.

    `args` must be redacted already. Both texts come from an agent, so escape them. Show every pair, or an
    approver may miss an amount.
    """
    fields = sorted(_fields(args, ""), key=lambda field: len(field.path))
    currencies = [each for each in fields if each.words & _CURRENCY_WORDS and not _is_amount(each)]
    amounts = [each for each in fields if _is_amount(each)]
    rest = [each for each in fields if not (_is_amount(each) or each.words & _CURRENCY_WORDS)]
    parties = [each for each in rest if each.words & _PARTY_WORDS]
    parties.sort(key=lambda field: field.words.isdisjoint(_PAYER_OR_PAYEE_WORDS))
    others = [each for each in rest if not each.words & _PARTY_WORDS]

    if len(amounts) > MAX_AMOUNTS:
        amounts = _likeliest_totals_first(amounts)
    amounts[:MAX_AMOUNTS] = [_with_currency(each, currencies) for each in amounts[:MAX_AMOUNTS]]
    shown = _first(amounts, MAX_AMOUNTS, "more amounts") + _first(parties, MAX_PARTIES, "more parties")
    others = others if amounts else others + currencies
    return shown + _first(others, max(0, USUAL_COUNT - len(shown)), "more fields")


def _likeliest_totals_first(amounts: list[_Field]) -> list[_Field]:
    """Half the places go to the outermost amounts, and half to the largest, so neither is crowded out."""
    outermost = sorted(amounts, key=lambda field: (len(field.path), not field.words <= {"amount", "total"}))
    half = MAX_AMOUNTS // 2
    return outermost[:half] + sorted(outermost[half:], key=lambda field: -field.size)


def _first(fields: list[_Field], count: int, name_of_rest: str) -> list[tuple[str, str]]:
    rest = [(name_of_rest, str(len(fields) - count))] if len(fields) > count else []
    return [(each.name, each.text) for each in fields[:count]] + rest


def _fields(value: object, name: str) -> Iterator[_Field]:
    """Yield every value that is not empty, under its dotted name."""
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            # The end of a name says the most, and a bounded name keeps deep arguments cheap.
            yield from _fields(child, (f"{name}.{key}" if name else str(key))[-4 * MAX_TEXT_CHARS :])
    elif value is not None and value != "":
        text = _as_text(value)
        words = frozenset(word.lower() for word in _WORD.findall(name))
        yield _Field(
            name if len(name) <= MAX_TEXT_CHARS else "…" + name[-MAX_TEXT_CHARS:],
            # The end is kept too, since zeros or spaces may pad an amount.
            text if len(text) <= MAX_TEXT_CHARS else f"{text[: MAX_TEXT_CHARS - 20]}…{text[-20:]}",
            tuple(_NAME_PART.findall(name)),
            words | {word.removesuffix("s") for word in words},
            float(number[0].replace(",", "")) if (number := _NUMBER.search(text)) else 0,
        )


def _as_text(value: object) -> str:
    if isinstance(value, orjson.Fragment):
        return orjson.dumps(value).decode()
    return value if isinstance(value, str) else json.dumps(value)  # orjson refuses an integer over 64 bits.


def _is_amount(field: _Field) -> bool:
    """Whether the field is named as an amount. In `price.currency` or `price.product`, a word is none."""
    has_own_name = any(word.lower() in _AMOUNT_WORDS for word in _WORD.findall("".join(field.path[-1:])))
    is_a_value = field.path[-1:] == ("value",) and _NUMBER.fullmatch(field.text.removeprefix("-"))
    if (has_own_name and not field.words & _CURRENCY_WORDS) or is_a_value:
        return True
    return bool(field.words & _AMOUNT_WORDS) and any(map(str.isdigit, field.text))


def _with_currency(amount: _Field, currencies: list[_Field]) -> _Field:
    """Return the amount with the currency beside it, or else the nearest above it. All that tie are given."""
    above = [each for each in currencies if amount.path[: len(each.path) - 1] == each.path[:-1]]
    nearest = dict.fromkeys(each.text for each in above if len(each.path) == len(above[-1].path))
    return amount._replace(text=f"{amount.text} {'/'.join(nearest)[:MAX_TEXT_CHARS]}".rstrip())
