"""Values as people read them. The templates have each as a filter."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime

import orjson

from onceward.admin.console.links import OPERATION_ID
from onceward.model.records import Operation
from onceward.model.secret_texts import hide_in_text

LONGEST_TEXT = 20_000

_UNITS_S = (("d", 86400), ("h", 3600), ("min", 60))


def duration(seconds: float) -> str:
    for unit, size_s in _UNITS_S:
        if seconds >= size_s:
            return f"{seconds / size_s:.0f} {unit}"
    if seconds >= 1:
        return f"{seconds:.2g} s"
    return f"{max(0, seconds) * 1000:.0f} ms"


def clock(at: float, pattern: str = "%Y-%m-%d %H:%M:%S UTC") -> str:
    return datetime.fromtimestamp(at, UTC).strftime(pattern)


def words(name: str) -> str:
    return name.replace("_", " ")


def title(op: Operation) -> str:
    """Outside a workflow the step is only an idempotency key. An undo's path may hold a hidden value."""
    return (
        (op.workflow and op.step) or op.route or (op.method if op.is_follow_up else f"{op.method} {op.path}")
    )


def visible(text: str) -> str:
    """Spell out what cannot be seen, since a direction mark could make an amount read as another."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in text)


def around_ids(text: str) -> list[tuple[str, str]]:
    """Each run of a text, with the operation id that follows it. Every reason is shown through this."""
    text = hide_in_text(text)
    return list(zip(OPERATION_ID.split(text), [*OPERATION_ID.findall(text), ""], strict=True))


def fields(value: object) -> list[tuple[str, str]]:
    """A JSON value's leaves, under their dotted names. Numbers keep every digit."""
    return list(_leaves("", json.loads(orjson.dumps(value), parse_int=str, parse_float=str)))


def _leaves(name: str, value: object) -> Iterator[tuple[str, str]]:
    if value and isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{name}.{key}" if name else str(key), member)
        return
    text = value if value and isinstance(value, str) else json.dumps(value)
    left_out = len(text) - LONGEST_TEXT
    yield name, f"{text[:LONGEST_TEXT]}… and {left_out:,} more characters" if left_out > 0 else text


FILTERS = {each.__name__: each for each in (duration, clock, words, title, around_ids, fields)}
