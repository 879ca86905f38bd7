"""Hashes a call's arguments loosely, so that a twin (probably the same action, in other words) shares a hash.

One walk turns the arguments into three lists of fields: facts, dates and prose. Each value loses its
formatting, and its list is chosen by its name and its value alone. The hashes then leave out some of those
lists. "Twins" in docs/explanation/retry-or-new-action.md gives the rules as a user sees them.

The hashes are stored. Changing how they are made hides the twins of recorded calls, but no identical retry.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from hashlib import sha256
from typing import Literal
from zlib import crc32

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
_MAX_HELD_FIELDS = 1000
"""Beyond this many fields of a kind, only a sum of their hashes is kept, so a large body needs no copy."""
_UUID_CHARS = 36
_NUMBER_TYPES = (int, float, Decimal)

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_DIGIT = re.compile("[0-9]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_CURRENCY = "[$€£¥₹]|usd|eur|gbp|jpy|inr|chf|cad|aud|nzd|cny|sek|nok|dkk|pln|brl|mxn|zar|sgd|hkd|krw"
_NUMBER = re.compile(rf"([-+]?)({_CURRENCY})?([-+]?(?!0\d)[\d,.]+)({_CURRENCY})?")
"""Matches a text that has lost its case and spaces. One with a leading zero is a code, and not a number."""
_MAY_BE_FORMATTED = re.compile(rf"[-+.t ]?(?:{_CURRENCY})?[-+. ]*[0-9]+(?:$|[^0-9a-z]|[a-z]{{3}}$)")
"""A quick test that spares most ids and sentences the slower reading as a number or a time."""
_MIXED_CASE_ID = re.compile(r"(?=.*[0-9])(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9_-]{12,}")
"""Such an id keeps its case, since another id may differ from it in nothing else."""
_INVENTED = re.compile(r".*idempoten.*|client(request)?token|callerreference|nonce")
"""Fields that an SDK fills with a new UUID for each call, such as AWS's `ClientToken`."""
_CODE_OF_SIGN = {"$": "usd", "€": "eur", "£": "gbp", "¥": "jpy", "₹": "inr"}


_Kind = Literal["fact", "amount", "price", "date", "prose", "invented"]
"""What a field's name says that it holds. An amount and a price are facts too."""

_LAST_WORDS: dict[_Kind, str] = {
    "prose": "body caption comment comments content desc description details html markdown memo message "
    "msg narrative note notes purpose reason remark remarks subject summary text title",
    "date": "at date datetime day deadline due time timestamp when",
    "fact": "account author beneficiary cmd code command company customer email file filename id "
    "merchant mutation name path payee payer query recipient recipients script sql to url user vendor",
}
_KIND_BY_LAST_WORD = {word: kind for kind, words in _LAST_WORDS.items() for word in words.split()}
_AMOUNT_WORDS = frozenset({"amount", "amt", "cents", "fee", "sum", "total", "usd", "eur", "gbp"})
_PRICE_WORDS = frozenset({"price", "cost"})
"""A price describes a thing. Two things may cost the same, and no money moves."""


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
        if tree != {}:
            walk.add(tree, str(number), "")
    facts, dates, prose = walk.facts.spell(), walk.dates.spell(), walk.prose.spell()
    hasher = sha256(facts + b"\0" + dates)
    without_prose = hasher.hexdigest()
    hasher.update(b"\0" + prose)
    wording = hasher.hexdigest()
    has_values = facts or dates or prose
    qualifiers = " ".join(sorted(walk.currencies)).encode() if has_values else walk.empty_fields.spell()
    likeness = Likeness(
        wording[:8],
        without_prose if walk.has_amount and not keeps_prose else wording,
        sha256(qualifiers).hexdigest()[:8] if qualifiers else "",
    )
    if with_facts:
        likeness.facts = sha256(facts).hexdigest()
        if walk.facts.count <= MAX_HASHED_FIELDS:
            likeness.field_hashes = {_checksum(name): _checksum(text) for name, text in walk.facts.held}
    return likeness


def qualifiers_agree(ours: str, theirs: str) -> bool:
    return ours == theirs or not (ours and theirs)


def facts_agree(ours: dict[str, str] | None, theirs: dict[str, str] | None) -> bool:
    """Whether two calls give the same value to each fact that both have, and share one if they can."""
    if ours is None or theirs is None or (ours and theirs and ours.keys().isdisjoint(theirs)):
        return False
    return all(theirs.get(name, value) == value for name, value in ours.items())


class _Fields:
    """Pairs of a dotted name and a value. Their order does not count."""

    __slots__ = ("_sum", "count", "held")

    def __init__(self) -> None:
        self.held: list[tuple[str, str]] = []
        self.count = self._sum = 0

    def add(self, name: str, text: str) -> None:
        self.held.append((name, text))
        self.count += 1
        if self.count > _MAX_HELD_FIELDS:
            self._sum += sum(int.from_bytes(sha256(ascii(each).encode()).digest()) for each in self.held)
            self.held.clear()

    def spell(self) -> bytes:
        if self.count > _MAX_HELD_FIELDS:
            return b"%x" % self._sum
        return ascii(sorted(self.held)).encode() if self.held else b""


class _Walk:
    """Collects the dotted name and the unformatted value of each field, by its kind.

    A null, and an empty text, list or object, add no field.
    """

    __slots__ = ("currencies", "dates", "empty_fields", "facts", "has_amount", "prose")

    def __init__(self) -> None:
        self.facts, self.dates, self.prose = _Fields(), _Fields(), _Fields()
        self.has_amount = False
        self.currencies: set[str] = set()
        self.empty_fields = _Fields()

    def add(self, value: Value, path: str, name: str) -> None:
        """`path` is the value's dotted name, and `name` the last part of it that is no index."""
        if len(path) > _MAX_NAME_CHARS:  # Otherwise each field below a long name would copy it.
            path, name = _hash_text(path), name[-_MAX_NAME_CHARS:]
        value_type = type(value)
        if not value and value_type not in _NUMBER_TYPES and value is not False:
            self.empty_fields.add(path, "")
        elif value_type is str:
            self._add_text(value, path, name)
        elif value_type is dict:
            self._add_members(value, path, name)
        elif value_type in _NUMBER_TYPES:
            self._add_number(value, path, _kind_by_name(name))
        elif isinstance(value, list):
            for index, child in enumerate(value):  # A first element is named as a lone value would be.
                self.add(child, f"{path}.{index}" if index else path, name)
        else:  # True, false, an upload, or a body that is compared by its bytes.
            self.facts.add(path, str(value).lower() if value_type is bool else digest(value).hex())

    def _add_members(self, members: dict[str, Value], path: str, name: str) -> None:
        # Some payment APIs write an amount as `{"value": "5.00", "currency": "EUR"}`.
        is_money = "value" in members and ("currency" in members or _kind_by_name(name) == "amount")
        for member, child in members.items():
            self.add(child, f"{path}.{member}", "amount" if is_money and member == "value" else member)

    def _add_text(self, value: str, path: str, name: str) -> None:
        kind, words = _kind_by_name(name), value[:_MAX_LOOSENED_CHARS].split()
        text = " ".join(words).casefold() if len(value) <= _MAX_LOOSENED_CHARS else _hash_text(value)
        if not text or (kind == "invented" and len(text) == _UUID_CHARS):
            return
        if len(value) <= _MAX_FORMATTED_CHARS and _DIGIT.search(text):
            if _MAY_BE_FORMATTED.match(text) and self._add_formatted(text, path, kind):
                return
            # An IBAN or a phone number is written with or without spaces, and its groups are no words.
            text = value if value != text and _MIXED_CASE_ID.fullmatch(value) else text.replace(" ", "")
            words = [word for word in words if not _DIGIT.search(word)] if len(words) > 1 else words
        is_prose = kind == "prose" or (kind not in ("fact", "date") and len(words) >= PROSE_WORDS)
        (self.prose if is_prose else self.dates if kind == "date" else self.facts).add(path, text)

    def _add_formatted(self, text: str, path: str, kind: _Kind | None) -> bool:
        """Add a text such as `$1,250.50` or `T10:00` in one fixed spelling. Returns False for any other."""
        if _DATE.fullmatch(text) or TIME.fullmatch(text):
            (self.prose if kind == "prose" else self.dates).add(path, normalize_time(text))
            return True
        found = _NUMBER.fullmatch(text.replace(" ", ""))
        if found is None or isinstance(number := normalize_number(found[1] + found[3]), str):
            return False
        if currency := found[2] or found[4]:
            self.currencies.add(_CODE_OF_SIGN.get(currency, currency))
        self._add_number(number, path, "amount" if currency and kind not in ("price", "prose") else kind)
        return True

    def _add_number(self, number: int | float | Decimal, path: str, kind: _Kind | None) -> None:
        self.has_amount |= kind == "amount"
        fields = self.prose if kind == "prose" else self.dates if kind == "date" else self.facts
        fields.add(path, _spell_number(number))


@lru_cache(maxsize=1024)
def _kind_by_name(name: str) -> _Kind | None:
    """The last word of a name says what its field is, or the first in a name such as `note_to_payer`."""
    words = [word.lower() for word in _WORD.findall(name)] or [""]
    if _INVENTED.fullmatch("".join(words)):
        return "invented"
    if words[1:2] in (["to"], ["for"]) and _KIND_BY_LAST_WORD.get(words[0]) == "prose":
        return "prose"
    if kind := _KIND_BY_LAST_WORD.get(words[-1]):
        return kind
    if not _PRICE_WORDS.isdisjoint(words):
        return "price"
    return None if _AMOUNT_WORDS.isdisjoint(words) else "amount"


def _spell_number(number: int | float | Decimal) -> str:
    """Spell equal numbers alike, unless they are too long to write without an exponent."""
    if isinstance(number, int):
        return str(number)
    exact = to_decimal(number)
    if abs(exact.adjusted()) > _MAX_FORMATTED_CHARS:
        return str(exact)
    text = f"{exact:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _checksum(text: str) -> str:
    """A collision can only make a call look like a twin, so a short, quick hash is enough."""
    return f"{crc32(text.encode('utf-8', 'surrogatepass')):x}"


def _hash_text(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]
