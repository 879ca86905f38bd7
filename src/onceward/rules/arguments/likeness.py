"""Hashes a call's arguments loosely, so that a twin (probably the same action, in other words) shares a hash.

One walk turns the arguments into a flat list of fields. Each value loses its formatting, and each field is
judged to be prose, a date, an amount or a plain fact, by its name and its value alone. The hashes then leave
out some of those kinds. "Twins" in docs/retry-or-new-action.md gives the rules as a user sees them.

The hashes are stored. Changing how they are made hides the twins of recorded calls, but no identical retry.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from hashlib import sha256

from onceward.rules.arguments.canonical import digest
from onceward.rules.arguments.normalize import TIME, normalize_number, normalize_time
from onceward.rules.arguments.values import Value, to_decimal

MAX_HASHED_FIELDS = 64
"""A call with more facts than this is not compared field by field, so its twin must have them all."""
PROSE_WORDS = 3
"""A text of this many words is prose, unless its field's name says otherwise."""

_MAX_FORMATTED_CHARS = 64
"""A longer text is never read as a number or a time."""
_MAX_LOOSENED_CHARS = 64 * 1024
"""A longer text keeps its case and spacing, since changing them would hold up other callers."""
_MAX_NAME_CHARS = 200
_UUID_CHARS = 36
_EMPTY: tuple[Value, ...] = (None, "", [], {})

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_DIGIT = re.compile("[0-9]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_CURRENCY = "[$€£¥₹]|usd|eur|gbp|jpy|inr|chf|cad|aud|nzd|cny|sek|nok|dkk|pln|brl|mxn|zar|sgd|hkd|krw"
_NUMBER = re.compile(rf"([-+]?)({_CURRENCY})?([-+]?(?!0\d)[\d,.]+)({_CURRENCY})?")
"""Matches a text that has lost its case and spaces. One with a leading zero is a code, and not a number."""
_MIXED_CASE_ID = re.compile(r"(?=.*[0-9])(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9_-]{12,}")
"""Such an id keeps its case, since another id may differ from it in nothing else."""
_INVENTED = re.compile(r".*idempoten.*|client(request)?token|callerreference|nonce")
"""Fields that an SDK fills with a new UUID for each call, such as AWS's `ClientToken`."""
_CODE_OF_SIGN = {"$": "usd", "€": "eur", "£": "gbp", "¥": "jpy", "₹": "inr"}


class _Kind(Enum):
    FACT = auto()
    AMOUNT = auto()
    DATE = auto()
    PROSE = auto()


_LAST_WORDS = {
    _Kind.PROSE: "body caption comment comments content desc description details html markdown memo message "
    "msg narrative note notes purpose reason remark remarks subject summary text title",
    _Kind.DATE: "at date datetime day deadline due time timestamp when",
    _Kind.FACT: "account author beneficiary cmd code command company customer email file filename id "
    "merchant mutation name path payee payer query recipient recipients script sql to url user vendor",
}
_KIND_BY_LAST_WORD = {word: kind for kind, words in _LAST_WORDS.items() for word in words.split()}
_AMOUNT_WORDS = frozenset({"amount", "amt", "cents", "fee", "sum", "total", "usd", "eur", "gbp"})
_PRICE_WORDS = frozenset({"price", "cost"})
"""A price describes a thing. Two things may cost the same, and no money moves."""

_Field = tuple[str, str, _Kind]
"""A field's dotted name, its value without formatting, and its kind."""


@dataclass(slots=True)
class Likeness:
    """The loose hashes of one call's arguments."""

    wording: str
    """Calls that differ only in formatting share this."""
    action: str
    """This is `wording`, but without the prose if the call moves an amount."""
    qualifiers: str
    """What tells two calls apart only if both have it, so that "$5" is like 5 but not like "€5".

    These are the currencies written within values or, if a call has only empty fields, their names.
    """
    facts: str = ""
    """Calls that differ only in formatting, prose and dates share this."""
    field_hashes: dict[str, str] | None = None
    """The same, field by field."""


def likeness_of(*trees: Value, keeps_prose: bool = False, with_facts: bool = False) -> Likeness:
    """Hash the trees, such as a query and a body.

    With `keeps_prose`, prose counts even beside an amount. `with_facts` adds what is needed to find a twin
    after a restart.
    """
    walk = _Walk()
    for number, tree in enumerate(trees):
        walk.add(tree, str(number), "")
    fields = sorted(walk.fields, key=lambda field: field[:2])
    wording = action = _hash(fields)
    kinds = [kind for _, _, kind in fields]
    if _Kind.AMOUNT in kinds and _Kind.PROSE in kinds and not keeps_prose:
        action = _hash([field for field in fields if field[2] is not _Kind.PROSE])
    qualifiers = walk.currencies if fields else walk.empty_fields
    likeness = Likeness(
        wording[:8], action, _hash_text(" ".join(sorted(qualifiers)))[:8] if qualifiers else ""
    )
    if with_facts:
        facts = [field for field in fields if field[2] in (_Kind.FACT, _Kind.AMOUNT)]
        likeness.facts = _hash(facts)
        if len(facts) <= MAX_HASHED_FIELDS:
            likeness.field_hashes = {_hash_text(name)[:8]: _hash_text(text)[:8] for name, text, _ in facts}
    return likeness


def qualifiers_agree(ours: str, theirs: str) -> bool:
    return ours == theirs or not (ours and theirs)


def facts_agree(ours: dict[str, str] | None, theirs: dict[str, str] | None) -> bool:
    """Whether two calls give the same value to each fact that both have, and share one if they can."""
    if ours is None or theirs is None or (ours and theirs and ours.keys().isdisjoint(theirs)):
        return False
    return all(theirs.get(name, value) == value for name, value in ours.items())


class _Walk:
    """Collects the fields of trees. A null, and an empty text, list or object, add none."""

    def __init__(self) -> None:
        self.fields: list[_Field] = []
        self.currencies: set[str] = set()
        self.empty_fields: set[str] = set()

    def add(self, value: Value, path: str, name: str) -> None:
        """`path` is the value's dotted name, and `name` the last part of it that is no index."""
        if len(path) > _MAX_NAME_CHARS:  # Otherwise each field below a long name would copy it.
            path, name = _hash_text(path), name[-_MAX_NAME_CHARS:]
        if name and value in _EMPTY:
            self.empty_fields.add(path)
        elif isinstance(value, str):
            self._add_text(value, path, name)
        elif isinstance(value, dict):
            self._add_members(value, path, name)
        elif isinstance(value, list):
            for index, child in enumerate(value):  # A first element is named as a lone value would be.
                self.add(child, f"{path}.{index}" if index else path, name)
        elif isinstance(value, bool):
            self.fields.append((path, "true" if value else "false", _Kind.FACT))
        elif isinstance(value, int | float | Decimal):
            self.fields.append((path, _spell_number(value), _kind_of_number(name, has_currency=False)))
        elif value is not None:  # An upload, or a body that is compared by its bytes.
            self.fields.append((path, digest(value).hex(), _Kind.FACT))

    def _add_members(self, members: dict[str, Value], path: str, name: str) -> None:
        # Some payment APIs write an amount as `{"value": "5.00", "currency": "EUR"}`.
        is_money = "value" in members and ("currency" in members or _is_amount(name))
        for member, child in members.items():
            self.add(child, f"{path}.{member}", "amount" if is_money and member == "value" else member)

    def _add_text(self, value: str, path: str, name: str) -> None:
        words, kind = value[:_MAX_LOOSENED_CHARS].split(), _kind_by_name(name)
        text = " ".join(words).casefold() if len(value) <= _MAX_LOOSENED_CHARS else _hash_text(value)
        if not text or (len(text) == _UUID_CHARS and _INVENTED.fullmatch("".join(_words_of(name)))):
            return
        if len(value) <= _MAX_FORMATTED_CHARS and _DIGIT.search(text):
            text, kind_of_value = self._read_formatted(value, text, name)
            kind = kind if kind is _Kind.PROSE else kind_of_value or kind
        self.fields.append((path, text, kind or (_Kind.PROSE if len(words) >= PROSE_WORDS else _Kind.FACT)))

    def _read_formatted(self, value: str, text: str, name: str) -> tuple[str, _Kind | None]:
        """Spell a short text with digits in one fixed way, and give its kind if it is a time or a number."""
        if _DATE.fullmatch(text) or TIME.fullmatch(text):
            return normalize_time(text), _Kind.DATE
        text = text.replace(" ", "")  # An IBAN, a phone number or "5 EUR" is written with or without spaces.
        found = _NUMBER.fullmatch(text)
        if found is None or isinstance(number := normalize_number(found[1] + found[3]), str):
            return value if _MIXED_CASE_ID.fullmatch(value) else text, None
        if currency := found[2] or found[4]:
            self.currencies.add(_CODE_OF_SIGN.get(currency, currency))
        return _spell_number(number), _kind_of_number(name, has_currency=bool(currency))


@lru_cache(maxsize=1024)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name)) or ("",)


@lru_cache(maxsize=1024)
def _kind_by_name(name: str) -> _Kind | None:
    """The last word of a name says what its field is, or the first in a name such as `note_to_payer`."""
    words = _words_of(name)
    if words[1:2] in (("to",), ("for",)) and _KIND_BY_LAST_WORD.get(words[0]) is _Kind.PROSE:
        return _Kind.PROSE
    return _KIND_BY_LAST_WORD.get(words[-1])


def _is_amount(name: str) -> bool:
    return not _AMOUNT_WORDS.isdisjoint(_words_of(name))


def _kind_of_number(name: str, *, has_currency: bool) -> _Kind:
    if (has_currency or _is_amount(name)) and _PRICE_WORDS.isdisjoint(_words_of(name)):
        return _Kind.AMOUNT
    return _Kind.DATE if _kind_by_name(name) is _Kind.DATE else _Kind.FACT


def _spell_number(number: int | float | Decimal) -> str:
    """Spell equal numbers alike, unless they are too long to write without an exponent."""
    if isinstance(number, int):
        return str(number)
    exact = to_decimal(number)
    if abs(exact.adjusted()) > _MAX_FORMATTED_CHARS:
        return str(exact)
    text = f"{exact:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _hash(fields: list[_Field]) -> str:
    return _hash_text("".join([f"{len(name)}:{name}{len(text)}:{text}" for name, text, _ in fields]))


def _hash_text(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]
