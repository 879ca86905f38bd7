"""Turns arguments and results into JSON, and back into their annotated types.

Two calls are the same if their JSON is. So a value is written by what it is, and not by pydantic's own
serialiser, which hides secrets, drops excluded fields, uses up iterators and lists a set in any order.
"""

import dataclasses
import json
from base64 import urlsafe_b64encode
from collections import deque
from collections.abc import Iterator, Mapping
from collections.abc import Set as AbstractSet
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from functools import cached_property, partial
from math import isfinite, isnan
from typing import Any

from pydantic import BaseModel, ConfigDict, RootModel, TypeAdapter, ValidationError
from pydantic.fields import ModelPrivateAttr
from pydantic_core import to_jsonable_python

CLASS_MEMBER = "__class__"
"""Names the class of an object among the arguments, so that `Charge(5)` and `Refund(5)` are two calls."""

_VALUE_MEMBER = "__value__"
"""Holds the value of an enum's member beside its class, since most enums number their members alike."""
_OF_MULTIPLE_VALUES = ("getall", "getlist", "get_list")
"""A mapping with one of these methods can have several values for a key, of which `items` gives one."""
_LONGEST_INTEGER_BITS = 10_000
"""Python refuses to write an integer of more than 4,300 digits."""
_WIDENED_TO: dict[type, tuple[type, ...]] = {
    float: (int, float),
    Decimal: (int,),
    **{each: (each,) for each in (str, int, list, dict)},
}
"""For an annotated type, the types whose values may come back as one of it."""
_CONFIG = ConfigDict(val_json_bytes="base64", arbitrary_types_allowed=True)
_ENCODER = json.JSONEncoder(separators=(",", ":"))


class Unstorable(Exception):
    """The text is a clause that says which part of a value cannot be stored, and why."""


def as_json(value: object, place: str, *, names_classes: bool = False) -> object:
    """Return the value in JSON's own types. `place` is its name in a message. Raises `Unstorable`."""
    try:
        return _as_json(value, place, names_classes)
    except RecursionError:
        raise Unstorable(f"`{place}` contains itself") from None
    except Unstorable:
        raise
    except Exception as error:  # Reading a program's own mapping or dataclass may raise anything.
        raise Unstorable(f"`{place}` could not be read ({type(error).__name__})") from None


def as_text(tree: object) -> bytes:
    return _ENCODER.encode(tree).encode()


class Restorer:
    """Makes values of one annotated type from their JSON."""

    def __init__(self, annotation: Any) -> None:
        self._annotation = annotation
        self._adapter: TypeAdapter[Any] | None = None

    def restore(self, tree: object, place: str) -> Any:
        """Raises `Unstorable` if the JSON does not fit the type."""
        try:
            # Within a tuple, a dataclass or a model of the program's takes these settings too.
            self._adapter = self._adapter or TypeAdapter(tuple[self._annotation], config=_CONFIG)  # type: ignore[name-defined]
            text = as_text([_without_classes(tree)])
            return self._adapter.validate_json(text, by_alias=False, by_name=True)[0]
        except Exception as error:  # A model's own validator may raise anything.
            cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else type(error).__name__
            raise Unstorable(f"`{place}` does not fit its annotated type ({cause})") from None

    def check(self, value: object, tree: object, place: str) -> None:
        """Raise `Unstorable` unless the value's JSON gives the same value back."""
        restored = self.restore(tree, place)
        with suppress(Exception):  # A program's own `==` may raise, or give something that is no boolean.
            if _is_same(restored, value, is_annotated=self._annotation is not Any):
                return
        raise Unstorable(f"`{place}` would come back from JSON as another value; annotate its exact type")


def _as_json(value: object, place: str, names_classes: bool) -> object:
    match value:
        case Enum():
            tree = _as_json(value.value, place, names_classes)
            is_plain = isinstance(tree, str) or not names_classes
            return tree if is_plain else {CLASS_MEMBER: type(value).__qualname__, _VALUE_MEMBER: tree}
        case None | str():
            return value
        case int() | float():
            return _as_number(value, place)
        case bytes() | bytearray():
            return urlsafe_b64encode(value).decode()
        case list() | tuple() | deque() if not (names_classes and hasattr(value, "_asdict")):
            return [_as_json(item, f"{place}[{index}]", names_classes) for index, item in enumerate(value)]
        case Mapping() if not any(hasattr(type(value), each) for each in _OF_MULTIPLE_VALUES):
            return _as_object(value, place, names_classes)
        case AbstractSet():
            return sorted((_as_json(item, place, names_classes) for item in value), key=as_text)
        case RootModel():
            return _as_json(value.root, place, names_classes)
    if (fields := _fields_of(value)) is None:
        return _as_single_value(value, place)
    return _as_object(_identified(value, fields, place) if names_classes else fields, place, names_classes)


def _as_number(value: float, place: str) -> object:
    if isinstance(value, int) and value.bit_length() > _LONGEST_INTEGER_BITS:
        raise Unstorable(f"`{place}` is too long a number")
    return value if isinstance(value, int) or isfinite(value) else repr(value)


def _fields_of(value: object) -> dict[str, Any] | None:
    if isinstance(value, BaseModel):
        return {name: getattr(value, name) for name in type(value).model_fields} | (value.model_extra or {})
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return None


def _other_state(value: object, fields: Mapping[str, object]) -> dict[str, object]:
    """The attributes that an object has beyond its fields, less those that its class computes or presets."""
    if isinstance(value, BaseModel):
        presets = value.__private_attributes__
        return {
            name: each
            for name, each in (value.__pydantic_private__ or {}).items()
            if not _is_preset(each, presets[name])
        }
    state = object.__getstate__(value)  # It is a pair if the object has slots.
    in_dict, in_slots = state if isinstance(state, tuple) else (state, None)
    return {
        name: each
        for name, each in ((in_dict or {}) | (in_slots or {})).items()
        if not (
            name in fields
            or name.startswith("__")
            or isinstance(getattr(type(value), name, 0), cached_property)
        )
    }


def _is_preset(value: object, attribute: ModelPrivateAttr) -> bool:
    """Each model gets its own copy of a default, or what a factory makes."""
    factory: Any = attribute.default_factory
    preset = factory() if factory else attribute.default
    return value is preset or value == preset


def _identified(value: object, fields: dict[str, Any], place: str) -> dict[str, Any]:
    """Other state may tell two calls apart, or may change between a call and its retry. So it is refused."""
    if other := _other_state(value, fields):
        raise Unstorable(f"`{place}` has the attribute `{next(iter(other))}`, which is none of its fields")
    return {CLASS_MEMBER: _class_of(value).__qualname__} | fields


def _is_same(restored: Any, value: Any, *, is_annotated: bool) -> bool:
    """Like `==`, but types count too. An annotation may widen one of JSON's own, as `float` does an int."""
    kind = _class_of(restored)
    is_widened = isinstance(value, _WIDENED_TO.get(kind, ())) and not isinstance(value, bool)
    if kind is not _class_of(value) and not (is_annotated and is_widened):
        return False
    is_same = partial(_is_same, is_annotated=is_annotated)
    if (fields := _fields_of(value)) is not None:
        others = _fields_of(restored) or {}
        return is_same(others | _other_state(restored, others), fields | _other_state(value, fields))
    if isinstance(value, Mapping):
        return restored.keys() == value.keys() and all(is_same(restored[key], value[key]) for key in value)
    if isinstance(value, list | tuple | deque):
        return len(restored) == len(value) and all(map(is_same, restored, value))
    return bool(restored == value or (kind is float and isnan(restored) and isnan(value)))


def _class_of(value: object) -> type:
    """Pydantic makes `Page[int]` a class of its own, although `Page(x=1)` is the same value."""
    origin = value.__pydantic_generic_metadata__["origin"] if isinstance(value, BaseModel) else None
    return origin or type(value)


def _as_object(members: Mapping[Any, object], place: str, names_classes: bool) -> dict[str, object]:
    tree = {}
    for key, item in members.items():
        name = key if type(key) is str else _as_json(key, place, False)
        name = name if isinstance(name, str) else as_text(name).decode()
        tree[name] = _as_json(item, f"{place}.{name}", names_classes)
    if len(tree) < len(members):
        raise Unstorable(f"`{place}` has two keys that are the same as text")
    return tree


def _as_single_value(value: object, place: str) -> object:
    """Such as a decimal, a date, a UUID, a path, or the class that a class method gets."""
    if isinstance(value, type):
        return value.__qualname__
    if hasattr(value, "get_secret_value"):
        raise Unstorable(f"`{place}` is a secret, which does not belong in the ledger")
    if not isinstance(value, Iterator | Mapping):
        with suppress(ValueError, TypeError):
            return to_jsonable_python(value)
    raise Unstorable(f"`{place}` is of the type {type(value).__qualname__}, which has no form in JSON")


def _without_classes(tree: object) -> object:
    if isinstance(tree, dict) and CLASS_MEMBER in tree and _VALUE_MEMBER in tree:
        return _without_classes(tree[_VALUE_MEMBER])
    if isinstance(tree, dict):
        return {name: _without_classes(item) for name, item in tree.items() if name != CLASS_MEMBER}
    return [_without_classes(item) for item in tree] if isinstance(tree, list) else tree
