"""A result comes back as it was or is not stored, and different arguments never have the same JSON."""

import io
import os
import subprocess
import sys
from collections import namedtuple
from dataclasses import InitVar, dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum, StrEnum
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict, Field, HttpUrl, PrivateAttr, RootModel, SecretStr

from onceward.client.functions.signatures import Signature
from onceward.client.functions.values import Unstorable

Item = TypeVar("Item")


class Colour(Enum):
    RED = "red"


@dataclass
class Line:
    amount: Decimal
    scan: bytes = b"\xff\x00"
    tags: frozenset[str] = field(default_factory=frozenset)


@dataclass
class SpecialLine(Line):
    reason: str = ""


@dataclass
class Refund:
    amount: Decimal


class Order(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    order_id: int = Field(alias="orderId")
    at: datetime
    link: HttpUrl | None = None
    internal: str = Field("", exclude=True)


class Point(NamedTuple):
    x: float
    day: date


class Size(Enum):
    SMALL = 1


@dataclass
class Account:
    host: InitVar[str] = "eu"
    note: Any = field(default=None, repr=False)

    def __post_init__(self, host):
        self.server = host


class Session(BaseModel):
    _host: str = "eu"


class Page(BaseModel, Generic[Item]):
    item: Item
    total: Decimal = 0
    _cache: dict = {}
    _seen: list = PrivateAttr(default_factory=list)


class Hosted:
    __slots__ = ("host",)


@dataclass(slots=True)
class Shop(Hosted):
    def __post_init__(self):
        self.host = "eu"


def session_at(host):
    session = Session()
    session._host = host
    return session


ORDER = Order(
    orderId=7, at=datetime(2030, 1, 1, tzinfo=UTC), link=HttpUrl("https://example.com/7"), internal="x"
)


def signature_of(parameter=Any, result=Any):
    def function(value): ...

    function.__annotations__ = {"value": parameter, "return": result}
    return Signature(function, "function", None)


def stored_argument(value):
    return signature_of().store_arguments({"value": value}, ())


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (Any, {"a": [1, 2.5, None, True, "é\0"]}),
        (int, 10**30),
        (float, float("inf")),
        (Decimal, Decimal("12.50")),
        (date, date(2030, 1, 31)),
        (datetime, datetime(2030, 1, 31, 12, 0, 0, 5)),
        (time, time(12, 30)),
        (timedelta, timedelta(days=2, microseconds=1)),
        (UUID, UUID(int=5)),
        (Path, Path("/tmp/a b")),
        (bytes, b"\xff\x00"),
        (Colour, Colour.RED),
        (Size, Size.SMALL),
        (Session, Session()),
        (dict[int, set[Colour]], {1: {Colour.RED}}),
        (tuple[Line, Order], (Line(Decimal(1), tags=frozenset("ab")), ORDER)),
        (Point, Point(1.5, date(2030, 1, 1))),
        (RootModel[list[date]], RootModel[list[date]]([date(2030, 1, 1)])),
        (Order | None, ORDER),
        ("list[Line]", [Line(Decimal(1))]),
        ("NotImportedAtRunTime", {"id": 1}),
    ],
)
def test_a_result_comes_back_as_its_annotated_type(annotation, value):
    signature = signature_of(result=annotation)

    replayed = signature.replayed_result(signature.store_result(value))

    assert (replayed, type(replayed)) == (value, type(value))


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (Any, Decimal(1)),
        (Any, (1, 2)),
        (Any, {1: "a"}),
        (Any, namedtuple("Pair", "a b")(1, 2)),
        (dict[str, Any], {"at": date(2030, 1, 1)}),
        (str, {"id": 1}),
        (int, True),
        (Any, StrEnum("Kind", "a").a),
        (Any, type("Charge", (dict,), {})(id=1)),
        (Account, Account("us")),
        (Account, Account(note=Decimal(1))),
        (Session, session_at("us")),
        (Line, SpecialLine(Decimal(1), reason="damaged")),
        (SecretStr, SecretStr("key")),
    ],
)
def test_a_result_that_would_come_back_changed_is_not_stored(annotation, value):
    with pytest.raises(Unstorable, match="`result`"):
        signature_of(result=annotation).store_result(value)


@pytest.mark.parametrize(
    ("annotation", "value"), [(Page[int], Page(item=1)), (Page, Page[int](item=1)), (Decimal, sum([]))]
)
def test_a_result_may_come_back_as_an_equal_value_of_its_annotated_type(annotation, value):
    signature = signature_of(result=annotation)

    assert signature.replayed_result(signature.store_result(value)) == value


def test_a_generic_model_with_untouched_private_attributes_is_one_argument():
    assert stored_argument(Page(item=1)) == stored_argument(Page[int](item=1))


def _loop():
    values = []
    values.append(values)
    return values


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"a": [object()]}, r"`value.a\[0\]` is of the type object"),
        (SecretStr("key"), "is a secret"),
        ({1: "a", "1": "b"}, "two keys"),
        (_loop(), "contains itself"),
        (Account(), "attribute `server`, which is none of its fields"),
        (session_at("us"), "attribute `_host`"),
        (Shop(), "attribute `host`"),
        (httpx.QueryParams("to=a&to=b"), "QueryParams"),
        (len, "has no form in JSON"),
        (10**5000, "`value`"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_an_argument_that_cannot_be_stored_is_named(value, cause):
    with pytest.raises(TypeError, match=cause):
        stored_argument(value)


def test_an_iterator_is_refused_without_being_used_up():
    file, numbers = io.StringIO("text"), (each for each in (1, 2))

    for each in (file, numbers):
        with pytest.raises(TypeError, match="cannot be stored"):
            stored_argument(each)

    assert (file.read(), [*numbers]) == ("text", [1, 2])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Refund(Decimal(1)), type("Charge", (Refund,), {})(Decimal(1))),
        (ORDER, ORDER.model_copy(update={"internal": "y"})),
        (namedtuple("Charge", "cents")(5), namedtuple("Refund", "cents")(5)),
        (Size.SMALL, Enum("Action", "charge").charge),
        (float("nan"), None),
        (10**30, 10**30 + 1),
    ],
)
def test_different_arguments_are_stored_differently(first, second):
    assert stored_argument(first) != stored_argument(second)


def test_a_set_is_stored_alike_in_every_process():
    script = (
        "from onceward.client.functions.values import as_json;"
        "print(as_json({'a', 'b', 'c', 'd', frozenset('xyz')}, 'value'))"
    )
    stored = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }

    assert len(stored) == 1


def test_a_default_that_cannot_be_stored_is_left_out_and_given_back():
    unset = object()
    signature = Signature(lambda to, cc=unset: None, "send", None)

    assert signature.store_arguments(signature.bind(["a"], {}), ["to", "cc"]) == b'{"to":"a"}'
    assert signature.restore_arguments({"to": "a"}, ["to", "cc"]) == {"to": "a", "cc": unset}


def test_an_argument_that_an_undo_would_get_changed_is_refused():
    for value in (ORDER, Size.SMALL, Point(1.5, date(2030, 1, 1))):
        assert signature_of(type(value)).store_arguments({"value": value}, ["value"])
    with pytest.raises(TypeError, match="annotate its exact type"):
        signature_of().store_arguments({"value": Decimal(1)}, ["value"])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.recursive(
        st.from_type(int | float | str | bool | None | bytes | date),
        lambda each: st.lists(each) | st.dictionaries(st.text() | st.just("__class__"), each),
        max_leaves=5,
    )
)
def test_whatever_is_stored_comes_back_equal(value):
    signature = signature_of()
    try:
        stored = signature.store_result(value)
    except Unstorable:
        return
    assert signature.replayed_result(stored) == value
