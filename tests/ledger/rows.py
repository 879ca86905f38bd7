"""Helpers for tests of the stores: open one, build records and changes, and read a row back.

Records are built from their classes' fields, so that a new field is tested without being named here.
"""

from contextlib import asynccontextmanager
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from msgspec import Struct
from msgspec.structs import fields

from onceward.ledger.opening import store_for
from onceward.model.records import Operation
from onceward.model.snapshot import INDEXES, Changes

AWKWARD_TEXT = "'); DROP TABLE x; -- \"\\u0000 \\ {a,b} $1 ? %s \n\t é 日本 🧾"


@asynccontextmanager
async def opened(url):
    store = store_for(url)
    try:
        await store.open()
        yield store
    finally:
        await store.close()


def filled(kind, seed=0, **given):
    """Build a record in which every field has a value, different from the other fields'."""
    values = {field.name: _value(field.type, seed * 1000 + n) for n, field in enumerate(fields(kind))}
    return kind(**values | {"version": 1} | given)


def bare(kind, **given):
    """Build a minimal record: a field has its default if there is one, and else is null if it can be."""
    values = {
        field.name: None if NoneType in get_args(field.type) else _value(field.type, n)
        for n, field in enumerate(fields(kind))
        if field.required
    }
    return kind(**values | {"version": 1} | given)


def operation(name, **given):
    return bare(Operation, id=name, **given)


def changes(*records, payloads=(), events=()):
    return Changes({(type(each), each.id): each for each in records}, list(payloads), list(events))


async def stored(session, kind, name):
    """Load the row with this id, or return None."""
    index = next(index for index in INDEXES if index.kind is kind and index.column == "id")
    rows = (await session.load([(index, name)])).rows
    return rows[0] if rows else None


def _value(annotation, n):
    """Return a value of the annotated type that depends on `n`, and is awkward to store."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (UnionType, Union):
        return _value(parts[0], n)
    if origin is Literal:
        return parts[n % len(parts)]
    if origin is dict:
        return {f"z{AWKWARD_TEXT}": _value(parts[1], n), "a": _value(parts[1], n + 1)}
    if origin is list:
        return [_value(parts[0], n), _value(parts[0], n + 1)]
    if is_typeddict(annotation):
        return {name: _value(part, n) for name, part in get_type_hints(annotation).items()}
    if annotation is not Any and issubclass(annotation, Struct):
        return annotation(**{field.name: _value(field.type, n) for field in fields(annotation)})
    if annotation is not Any and issubclass(annotation, Enum):
        return list(annotation)[n % len(annotation)]
    return {
        str: f"{n}{AWKWARD_TEXT}",
        int: 2**31 - 1 - n,
        float: 1_900_000_000.123456789 + n / 7,
        bool: True,
        Any: [n, None, {"deep": AWKWARD_TEXT}],
    }[annotation]
