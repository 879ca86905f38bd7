"""Hides secrets in the parsed bodies that callers and operators are shown.

Fields that are named as secrets, and card numbers, are always hidden. A route's `redact` adds more fields.
`hide_fields` hides by name, and collects the values that it hid. `ValueHider` then hides those values
wherever else they appear, as when a response echoes one under another name.
"""

import html
import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote, quote_plus

import orjson

from onceward.model.records import KnownUpstream, Operation
from onceward.model.refusals import Refusal
from onceward.model.secret_names import Secret, is_secret_field, secret_named
from onceward.model.secret_texts import HIDDEN, MIN_SEARCHED_CHARS, hide_in_text, is_card_number
from onceward.model.snapshot import PAYLOAD, UPSTREAM, Lookup, Snapshot
from onceward.policy.loading.pinning import pinned_redactions
from onceward.policy.schema import Limits, Route, Upstream
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments import read_json
from onceward.rules.arguments.values import Value, printable
from onceward.rules.identity.credentials import known_secret_values

TOOL_TEXTS = ("content.text", "content.resource.text")
"""The parts of an MCP tool's result that are free text, and so may hold the value of any field."""
_MAX_SEARCHED_VALUES = 500
"""With more values than this to search for, `ValueHider` hides everything instead."""

_MIN_SEARCHED_MEMBER_CHARS = 12
"""An object such as `session` is hidden whole, but only its long members are searched for elsewhere.

Its short members are ordinary words, which other texts have too.
"""
_NUMBER = re.compile(r"-?[0-9][0-9.,]*")
_MONEY = re.compile(rf"(-?[$€£¥₹] ?|[A-Z]{{3}} ){_NUMBER.pattern}|{_NUMBER.pattern}( ?[$€£¥₹]| [A-Z]{{3}})")
_CLEARLY_A_SECRET = re.compile(
    r"pass(word|code|phrase|wd)|pwd|^(api|access|account|auth|client|private|secret).?(key|secret|token)",
    re.IGNORECASE,
)
"""Names that `_is_a_price` never takes for the name of a product."""
_PLACEHOLDER = "\uffff"
"""This replaces each value until the search ends, because a later value could match a part of `HIDDEN`."""
_MAX_NAME_PARTS = 32
_JSON_TEXT_LIMITS = Limits()
_MAX_NESTED_JSON_TEXTS = 3
_MAX_SEARCHED_CHARS = 2**20
"""Only this much of the text in one tree is searched, so that a large body does not hold up other callers."""


@dataclass(slots=True)
class RecordRedactions:
    """Records what the policy hides for an upstream, so that a command with no policy hides it too."""

    upstream: Upstream

    def needs(self) -> list[Lookup]:
        return [(UPSTREAM, self.upstream.name)]

    def decide(self, snapshot: Snapshot) -> None:
        upstream = self.upstream
        known = snapshot.get(UPSTREAM, upstream.name) or KnownUpstream(id=upstream.name)
        fields = {field for route in (upstream.defaults, *upstream.routes.values()) for field in route.redact}
        if not fields.issubset(known.redact):
            known.redact = sorted(fields.union(known.redact))
            snapshot.put(known)
        note_credentials(snapshot, upstream)


def note_credentials(snapshot: Snapshot, upstream: Upstream) -> None:
    """Record on the upstream's row, if it has one, that the policy gives it credentials."""
    known = snapshot.get(UPSTREAM, upstream.name) if upstream.headers or upstream.query else None
    if known and not known.has_credentials and known_secret_values(upstream, None):
        known.has_credentials = True
        snapshot.put(known)


def may_hold_unknown_credentials(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> bool:
    """Whether the operation's response may repeat a credential that only the absent policy could find.

    Format 1 did not record which upstreams have any.
    """
    if not policy.is_absent:
        return False
    known = snapshot.get(UPSTREAM, op.upstream)
    return known is None or known.has_credentials or not op.secrets_withheld


def redacted_fields(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> frozenset[str]:
    """Return the `redact` fields of the operation's route, both when it was recorded and today.

    So an edit of the policy can hide more, but never less. With no policy, this adds every field that
    `RecordRedactions` has recorded for the upstream.
    """
    pinned = pinned_fields(snapshot, op)
    if policy.is_absent and (known := snapshot.get(UPSTREAM, op.upstream)):
        return pinned.union(known.redact)
    return pinned.union(*(route.redact for route in _current_routes(policy, op)))


def pinned_fields(snapshot: Snapshot, op: Operation) -> frozenset[str]:
    """Return the `redact` fields that the operation's route had when it was recorded."""
    return frozenset(pinned_redactions(snapshot.one(PAYLOAD, op.definition).data) if op.definition else ())


def _current_routes(policy: ActivePolicy, op: Operation) -> list[Route]:
    """Return the routes that the operation has in today's policy.

    They are found by its path as well as by its route's name, which may have changed.
    """
    upstream = policy.upstreams.get(op.upstream)
    if upstream is None or not upstream.redacts:
        return []
    routes = [upstream.routes[op.route]] if op.route in upstream.routes else []
    with suppress(Refusal):
        routes += policy.router.locate_in(op.upstream, op.method, quote(op.path, safe="/%")).routes
    return routes or [upstream.defaults]


def passes_on_secrets(snapshot: Snapshot, op: Operation) -> bool:
    """Whether a template in the operation's follow-up calls reads a field that is named as a secret."""
    return op.definition is not None and _reads_secrets(snapshot.one(PAYLOAD, op.definition).data)


@lru_cache(maxsize=256)
def _reads_secrets(definition: bytes) -> bool:
    expressions = " ".join(re.findall(r"\{\{(.*?)\}\}", definition.decode()))
    return any(map(secret_named, re.findall(r"\w+", expressions.replace(".number", "_number"))))


def hide_fields(
    tree: Value, fields: Iterable[str], found: list[Value], *, from_caller: bool = False
) -> Value:
    """Return a copy of the tree with secrets and `fields` hidden, at any depth and in any letter case.

    `fields` are dotted names, and are also found in a text that holds JSON. The hidden values are appended to
    `found`. Set `from_caller` for a call's own arguments, for the reason that `hide_in_text` gives.
    """
    return _FieldHider(fields, found, from_caller=from_caller).walk(tree, set(), "", "")


class _FieldHider:
    """The state of one call of `hide_fields`."""

    def __init__(self, fields: Iterable[str], found: list[Value], *, from_caller: bool) -> None:
        self._names = {field.casefold() for field in fields}
        self._found = found
        self._from_caller = from_caller
        self._chars_left = _MAX_SEARCHED_CHARS
        self._json_texts_left = _MAX_NESTED_JSON_TEXTS if self._names or not from_caller else 0

    def walk(self, value: Value, remainders: set[str], name: str, parent: str) -> Value:
        """Hide one value. `name` is its own name, and `parent` that of the object around it.

        `remainders` has the rest of each dotted name whose start matches the way here. An empty one is a full
        match.
        """
        if "" in remainders:
            self._found.append(value)
            return HIDDEN
        if is_secret_field(name, value, parent) or _is_numeric_card_number(value):
            if isinstance(value, dict | list):
                self._found += (
                    text for text in _leaf_texts(value) if len(text) >= _MIN_SEARCHED_MEMBER_CHARS
                )
                self._walk_children(value, remainders, name)  # This adds any secrets inside it to `found`.
            else:
                self._found.append(value)
            return HIDDEN
        if isinstance(value, str):
            return self._walk_text(value, remainders, name)
        return self._walk_children(value, remainders, name)

    def _walk_text(self, text: str, remainders: set[str], name: str) -> str:
        searched, rest = text[: self._chars_left], text[self._chars_left :]
        chars_left_after = self._chars_left - len(searched)
        inner = shown = json_in(text) if self._json_texts_left and not rest else None
        if inner:
            self._json_texts_left -= 1
            shown = self._walk_children(inner, remainders, name)
            self._json_texts_left += 1
        self._chars_left = chars_left_after
        if shown != inner:
            searched = orjson.dumps(shown).decode()
        # JSON is searched as text too, for the secrets in its keys, and under a name that it gives twice.
        return hide_in_text(searched, from_caller=self._from_caller) + rest

    def _walk_children(self, value: Value, remainders: set[str], name: str) -> Value:
        if isinstance(value, dict):
            return {
                key: self.walk(
                    child, _remainders_after(key, remainders | self._names), _effective_name(key, value), name
                )
                for key, child in value.items()
            }
        if isinstance(value, list):
            return [
                self.walk(child, _remainders_after(str(index), remainders), "", name)
                for index, child in enumerate(value)
            ]
        return value


def json_in(text: str) -> Value:
    """Return the object or array that a text holds, as a tool's result often does, or else None."""
    with suppress(ValueError):
        if text.lstrip().startswith(("{", "[")):
            return printable(read_json(text.encode(), _JSON_TEXT_LIMITS))
    return None


def without_hidden_part(dotted_name: str, fields: Iterable[str]) -> str:
    """Cut a field's name after the first part that is hidden, since the keys of a map may be its secrets."""
    parts = dotted_name.split(".", _MAX_NAME_PARTS)
    tree: Value = ""
    for part in reversed(parts):
        tree = {part: tree}
    tree = hide_fields(tree, fields, [])
    for depth, part in enumerate(parts):
        if not isinstance(tree, dict):
            return ".".join(parts[:depth])
        tree = tree[part]
    return dotted_name


def _is_numeric_card_number(value: Value) -> bool:
    return isinstance(value, int) and 10**12 < value < 10**19 and is_card_number(str(value))


def _effective_name(key: str, members: dict[str, Value]) -> str:
    """Return the name by which a member is judged.

    Lists of headers and variables give a name as a value, as in `{"name": "API_KEY", "value": "…"}`. There
    `value` is judged as `API_KEY`.
    """
    named = members.get("name", members.get("key")) if key == "value" else None
    return named if isinstance(named, str) and not _is_a_price(named, members[key]) else key


def _is_a_price(name: str, value: Value) -> bool:
    """Whether a name and a value are a line of an order, whose amount an approver must be able to see.

    Such a line has the same shape as a variable, and a product's name may look like a secret's.
    """
    if isinstance(value, dict | list):
        return isinstance(value, dict) and ("amount" in value or "currency" in value)
    if _CLEARLY_A_SECRET.search(name):
        return False
    if not _NUMBER.fullmatch(str(value)):
        return _MONEY.fullmatch(str(value)) is not None
    if " " not in name:  # A name without a space is more likely a variable's, and variables hold texts.
        return name.lower() in ("token", "session") and not isinstance(value, str)
    return secret_named(name) is not Secret.ARGUMENT


def _remainders_after(key: str, names: set[str]) -> set[str]:
    """Return the rest of each dotted name that begins with `key`.

    A name may pick one element of an array, or leave the index out to mean every element.
    """
    if not names:
        return names
    step = f"{key.casefold()}."
    remainders = {name[len(step) :] for name in names if f"{name}.".startswith(step)}
    return remainders | names if key.isdigit() else remainders


class ValueHider:
    """Hides given values wherever they appear: echoed in a response, say, or passed on to an undo."""

    def __init__(self, values: list[Value], *, is_complete: bool = True) -> None:
        """`is_complete` is false if some values have expired. Any text could be one, so all is hidden."""
        self._values = set(_leaf_texts(values)) - {HIDDEN}
        long = [text for text in self._values if len(text) >= MIN_SEARCHED_CHARS]
        spellings = {form for text in long[: _MAX_SEARCHED_VALUES + 1] for form in _spellings(text)}
        self._searched_for = sorted(spellings, key=len, reverse=True)
        self._hides_all = not is_complete or len(self._searched_for) > _MAX_SEARCHED_VALUES

    def hide(self, tree: Value, shown_chars: float = math.inf) -> Value:
        """Return a copy of the tree with the values hidden in its names and its leaves.

        If only the first `shown_chars` characters will be shown, the rest is hidden without being searched.
        """

        def in_text(text: str) -> str:
            nonlocal shown_chars
            shown = self.hide_in(text)
            shown_chars -= len(shown)
            return shown

        def walk(value: Value) -> Value:
            if shown_chars <= 0:
                return HIDDEN
            if isinstance(value, dict):
                return {
                    key if self._hides_all or shown_chars <= 0 else in_text(key): walk(child)
                    for key, child in value.items()
                }
            if isinstance(value, list):
                return [walk(child) for child in value]
            text = next(_leaf_texts(value), None)
            return value if text is None or (shown := in_text(text)) == text else shown

        return walk(tree)

    def hide_in(self, text: str) -> str:
        """Return the text with the values hidden. A short value is hidden only if it is the whole text."""
        if text in self._values or self._hides_all:
            return HIDDEN
        for each in self._searched_for:
            text = text.replace(each, _PLACEHOLDER)
        return text.replace(_PLACEHOLDER, HIDDEN)


def _spellings(text: str) -> set[str]:
    """Return the text as it is, and as it would be escaped in a URL, in HTML and in JSON."""
    in_urls = quote(text, safe="", errors="replace"), quote_plus(text, errors="replace")
    return {text, *in_urls, html.escape(text), json.dumps(text)[1:-1]}


def _leaf_texts(tree: Value) -> Iterator[str]:
    """Yield each text and number in the tree as text."""
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from _leaf_texts(child)
    elif tree is not None and tree != "" and not isinstance(tree, bool):
        yield tree if isinstance(tree, str) else orjson.dumps(tree).decode()
