"""Which of an operation's fields are hidden from those who look at it, and the hiding.

Secrets and card numbers are always hidden. A route's `redact` adds to them.
"""

import html
import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote, quote_plus

import orjson

from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.secret_names import Secret, is_secret_field, secret_named
from onceward.model.secret_texts import HIDDEN as HIDDEN
from onceward.model.secret_texts import MIN_SEARCHED_CHARS, hide_in_text, is_card_number
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.policy.loading.pinning import pinned_redactions
from onceward.policy.schema import Route
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments.values import Value

TOOL_TEXTS = ("content.text", "content.resource.text")
"""The parts of a tool's result that may hold any field, as text."""
MOST_SOUGHT = 500
"""With more values than this to look for, everything is hidden instead."""

_SHORTEST_SOUGHT_MEMBER = 12
"""An object such as `session` is hidden whole, but its short members are words that other texts have too."""
_NUMBER = re.compile(r"-?[0-9][0-9.,]*")
_MONEY = re.compile(rf"(-?[$€£¥₹] ?|[A-Z]{{3}} ){_NUMBER.pattern}|{_NUMBER.pattern}( ?[$€£¥₹]| [A-Z]{{3}})")
_NOT_A_PRODUCT = re.compile(
    r"pass(word|code|phrase|wd)|pwd|^(api|access|account|auth|client|private|secret).?(key|secret|token)",
    re.IGNORECASE,
)
_FOUND = "\uffff"
"""Stands for a value until the search ends, since a later value could be a part of `HIDDEN`."""
_SEARCHED_CHARS = 2**20
"""Of the texts in one tree, so that a large body does not hold up other callers."""


def redacted_fields(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> frozenset[str]:
    """What it was recorded under, and what today's policy adds: an edit can hide more, but never less."""
    kept = pinned_redactions(snapshot.one(PAYLOAD, op.definition).data) if op.definition else ()
    return frozenset(kept).union(*(route.redact for route in _routes_today(policy, op)))


def passes_on_secrets(snapshot: Snapshot, op: Operation) -> bool:
    """Whether one of its follow-up calls is made from a field that is named as a secret."""
    return op.definition is not None and _reads_secrets(snapshot.one(PAYLOAD, op.definition).data)


@lru_cache(maxsize=256)
def _reads_secrets(definition: bytes) -> bool:
    expressions = " ".join(re.findall(r"\{\{(.*?)\}\}", definition.decode()))
    return any(map(secret_named, re.findall(r"\w+", expressions.replace(".number", "_number"))))


def hide_fields(tree: Value, fields: Iterable[str], found: list[Value], *, is_callers: bool = False) -> Value:
    """The tree with secrets and those fields hidden, at any depth and in any letter case.

    Their values go to `found`. `is_callers` is for a call's own arguments; see `hide_in_text`.
    """
    names, room = {field.casefold() for field in fields}, _SEARCHED_CHARS

    def walk(value: Value, begun: set[str], name: str, parent: str) -> Value:
        """`begun` holds what is left of each name whose start has led here."""
        nonlocal room
        if "" in begun:
            found.append(value)
            return HIDDEN
        if is_secret_field(name, value, parent) or (
            isinstance(value, int) and 10**12 < value < 10**19 and is_card_number(str(value))
        ):
            if isinstance(value, dict | list):
                found.extend(text for text in _texts(value) if len(text) >= _SHORTEST_SOUGHT_MEMBER)
                children(value, begun, name)
            else:
                found.append(value)
            return HIDDEN
        if isinstance(value, str):
            searched, rest, room = value[:room], value[room:], max(0, room - len(value))
            return hide_in_text(searched, from_caller=is_callers) + rest
        return children(value, begun, name)

    def children(value: Value, begun: set[str], name: str) -> Value:
        if isinstance(value, dict):
            return {
                key: walk(child, _past(key, begun | names), _name_of(key, value), name)
                for key, child in value.items()
            }
        if isinstance(value, list):
            return [walk(child, _past(str(index), begun), "", name) for index, child in enumerate(value)]
        return value

    return walk(tree, set(), "", "")


def _name_of(key: str, members: dict[str, Value]) -> str:
    """Lists of headers and variables give a name as a value: `{"name": "API_KEY", "value": "…"}`."""
    named = members.get("name", members.get("key")) if key == "value" else None
    return named if isinstance(named, str) and not _is_a_price(named, members[key]) else key


def _is_a_price(name: str, value: Value) -> bool:
    """A line of an order has the same shape, and an approver must see its amount."""
    if isinstance(value, dict | list):
        return isinstance(value, dict) and ("amount" in value or "currency" in value)
    if _NOT_A_PRODUCT.search(name):
        return False
    if not _NUMBER.fullmatch(str(value)):
        return _MONEY.fullmatch(str(value)) is not None
    if " " not in name:  # Such a name is more likely a variable's, and those hold texts.
        return name.lower() in ("token", "session") and not isinstance(value, str)
    return secret_named(name) is not Secret.ARGUMENT


def _past(key: str, names: set[str]) -> set[str]:
    """A name may pick one element of an array, or leave the index out to mean each."""
    if not names:
        return names
    step = f"{key.casefold()}."
    rests = {name[len(step) :] for name in names if f"{name}.".startswith(step)}
    return rests | names if key.isdigit() else rests


class ValueHider:
    """Finds hidden values under other names: echoed in a response, or passed on to an undo."""

    def __init__(self, values: list[Value], *, are_all: bool = True) -> None:
        """Where some of the values have expired, any text could be one of them."""
        self._texts = set(_texts(values)) - {HIDDEN}
        long = [text for text in self._texts if len(text) >= MIN_SEARCHED_CHARS]
        spellings = {form for text in long[: MOST_SOUGHT + 1] for form in _spellings(text)}
        self._sought = sorted(spellings, key=len, reverse=True)
        self._hides_all = not are_all or len(self._sought) > MOST_SOUGHT

    def hide(self, tree: Value, room: float = math.inf) -> Value:
        """What would be shown after the first `room` characters is hidden unread, which saves the search."""

        def in_text(text: str) -> str:
            nonlocal room
            shown = self.hide_in(text)
            room -= len(shown)
            return shown

        def walk(value: Value) -> Value:
            if room <= 0:
                return HIDDEN
            if isinstance(value, dict):
                return {
                    key if self._hides_all or room <= 0 else in_text(key): walk(child)
                    for key, child in value.items()
                }
            if isinstance(value, list):
                return [walk(child) for child in value]
            text = next(_texts(value), None)
            return value if text is None or (shown := in_text(text)) == text else shown

        return walk(tree)

    def hide_in(self, text: str) -> str:
        if text in self._texts or self._hides_all:
            return HIDDEN
        for each in self._sought:
            text = text.replace(each, _FOUND)
        return text.replace(_FOUND, HIDDEN)


def _spellings(text: str) -> set[str]:
    in_urls = quote(text, safe="", errors="replace"), quote_plus(text, errors="replace")
    return {text, *in_urls, html.escape(text), json.dumps(text)[1:-1]}


def _texts(tree: Value) -> Iterator[str]:
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from _texts(child)
    elif tree is not None and tree != "" and not isinstance(tree, bool):
        yield tree if isinstance(tree, str) else orjson.dumps(tree).decode()


def _routes_today(policy: ActivePolicy, op: Operation) -> list[Route]:
    """Found by its path as well as by its name, which may have changed."""
    upstream = policy.upstreams.get(op.upstream)
    if upstream is None or not upstream.redacts:
        return []
    routes = [upstream.routes[op.route]] if op.route in upstream.routes else []
    with suppress(Refusal):
        routes += policy.router.locate_in(op.upstream, op.method, quote(op.path, safe="/%")).routes
    return routes or [upstream.defaults]
