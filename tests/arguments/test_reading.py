"""Which fields a query or body gives, which input is refused as ambiguous, and where the limits lie."""

import gzip
from dataclasses import replace
from decimal import Decimal, localcontext
from hashlib import sha256

import orjson
import pytest

from onceward.model.refusals import Code, Refusal
from onceward.rules.arguments import read_arguments, read_json
from tests.arguments.calls import (
    FORM,
    JSON,
    MULTIPART,
    Limits,
    form,
    multipart,
    multipart_body,
    part,
    read,
    request,
)


def test_integers_that_fit_64_bits_are_ints_and_other_numbers_decimals():
    numbers = read_json(b"[9223372036854775807,-9223372036854775808,9223372036854775808,1.0,-0]", Limits())
    assert numbers == [2**63 - 1, -(2**63), 2**63, 1, 0]
    assert [type(number) for number in numbers] == [int, int, Decimal, Decimal, int]


def test_the_decimal_context_has_no_say():
    bodies = ["[1.23456789]", "[1e99999999999999999999]"]
    expected = [read(body).canonical() for body in bodies]
    with localcontext(prec=2, traps=[], capitals=0):
        assert [read(body).canonical() for body in bodies] == expected


@pytest.mark.parametrize(
    "data", [b"", b"[1", b"Infinity", b'{"a":1,"a":1}', b"[[[]]]", b"[1,2,3]", b'"\xff"']
)
def test_an_unreadable_reply_is_a_value_error(data):
    with pytest.raises(ValueError, match=r"JSON|UTF-8|limits"):
        read_json(data, Limits(depth=2, values=2))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a[b][c]=1&a[d]=2&flag", {"a": {"b": {"c": "1"}, "d": "2"}, "flag": ""}),
        ("a=1&a=2&a=3&b[]=4", {"a": ["1", "2", "3"], "b": ["4"]}),
        ("a[1][b]=2&a[0][b]=1", {"a": [{"b": "1"}, {"b": "2"}]}),
        ("a[][b][0]=1&a[][]=2", {"a": [{"b": ["1"]}, ["2"]]}),
        ("a[0]=1&a[999999999]=2&0=3", {"a": {"0": "1", "999999999": "2"}, "0": "3"}),
        ("a[0].b=1&c[=2", {"a[0].b": "1", "c[": "2"}),
    ],
)
def test_form_names_nest(body, expected):
    assert form(body).fields == read(query=body).fields == expected


def test_multipart_fields_nest_and_files_are_described():
    arguments = multipart(
        part("a[b]", "é\r\n", "\r\nContent-Type: text/plain; charset=utf-8"),
        part("none", ""),
        part("f", "abc", "; filename=a.csv\r\nContent-Type: text/csv"),
    )
    file = {"filename": "a.csv", "content_type": "text/csv", "size": 3, "sha256": sha256(b"abc").hexdigest()}
    assert arguments.fields == arguments.shown() == {"a": {"b": "é\r\n"}, "none": "", "f": file}


@pytest.mark.parametrize("content_type", [JSON, FORM, "", "text/plain", "application/octet-stream"])
def test_gates_see_a_json_object_under_any_label(content_type):
    assert read(' {"amount":9,"to":"Tom & Jerry"}', content_type).fields == {"amount": 9, "to": "Tom & Jerry"}


@pytest.mark.parametrize(("body", "content_type"), [("[1]", JSON), ("<a/>", "text/xml"), ("[INFO] up", "")])
def test_other_bodies_add_no_fields(body, content_type):
    assert read(body, content_type, query="q=1").fields == {"q": "1"}


def test_query_and_body_merge_where_they_agree():
    assert read('{"a":5,"m":{"x":1}}', query="a=5&m[y]=2").fields == {"a": 5, "m": {"x": 1, "y": "2"}}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (read('{"a":1,"b":1,"a":1}'), "'a' is repeated"),
        (read('{"a":1,"a":2,"b":1}', "text/plain"), "'a' is repeated"),
        (read('{"a":1} x', "application/octet-stream"), "not valid JSON"),
        (read('{"a":[1,2]}', "application/octet-stream", values=1), "limits.values"),
        (read('{"a":NaN}'), "NaN"),
        (read(b'{"a":"\xff"}'), "UTF-8"),
        (read("{}", coding="br"), "compressed"),
        (read('{"m":{"a":1}}', query="m[a]=2"), "'m.a' different values"),
        (read(query="a=1&a[b]=2"), "query has no single reading"),
        (form('{"amount":1,"x":"&amount=99999&"}'), "both as JSON and as a form"),
        (form("[x=1&amount=99999"), "not valid JSON"),
        (form("amount=1&[amount]=99999"), "starts with a bracket"),
        (form("a[]=1&a[0]=2"), "clashes"),
        (form("a[b]=1&a=2"), "clashes"),
        (form("a=50%"), "hex digits"),
        (read("x", "multipart/form-data"), "no boundary"),
        (read("--edge!", MULTIPART), "not valid multipart"),
        (read(multipart_body(part("a", 1))[:-6], MULTIPART), "closing boundary"),
        (read(multipart_body(part("a", 1)) * 2, MULTIPART), "does not separate"),
        (multipart(part("a", "1\n--edge\n" + part("b", 2))), "does not separate"),
        (multipart(part("a", 1, '; name="b"')), "repeated"),
        (multipart(part("a", 1, "\r\nContent-Disposition: form-data; name=b")), "repeats its header"),
        (multipart("\r\nx"), "one plain name"),
    ],
)
def test_fields_need_a_single_reading(arguments, cause):
    for ask in (lambda: arguments.fields, lambda: arguments.digest_of_fields(["a"], {})):
        with pytest.raises(Refusal, match=cause) as refusal:
            ask()
        assert refusal.value.code is Code.BAD_REQUEST
    assert orjson.loads(orjson.dumps(arguments.shown())).keys() <= {"query", "body"}


def test_two_content_types_leave_no_single_reading():
    call = replace(request("{}"), headers=[("content-type", JSON), ("content-type", FORM)])
    with pytest.raises(Refusal, match="two different Content-Type"):
        _ = read_arguments(call, Limits()).fields


@pytest.mark.parametrize(
    ("body", "options", "limit", "least"),
    [
        ("[" * 64 + "]" * 64, {}, "depth", 64),
        ('{"a":[{"[[[":"\\"{{{\\\\"}],"b":[]}', {}, "depth", 3),
        ("[[1]]", {"content_type": ""}, "depth", 2),
        ("a[b]%5Bc%5D=[[[", {"content_type": FORM}, "depth", 3),
        ("", {"query": "a[b][]=1"}, "depth", 3),
        (multipart_body(part("a[b]", 1)), {"content_type": MULTIPART}, "depth", 2),
        ('[",,,", [ ], {"a,": 0}]', {}, "values", 4),
        ("a=1&b=2&c=3", {"content_type": FORM}, "values", 3),
        ("a[b][c]=1&d=2", {"content_type": FORM}, "values", 4),
        (multipart_body(part("a", 1), part("b", 2)), {"content_type": MULTIPART}, "values", 2),
        (gzip.compress(b" " * 998 + b"{}", mtime=0), {"coding": "gzip"}, "request", 1000),
    ],
)
def test_limits_are_exact_and_named(body, options, limit, least):
    assert read(body, **options, **{limit: least}).canonical() == read(body, **options).canonical()
    with pytest.raises(Refusal, match=f"limits.{limit}") as refusal:
        read(body, **options, **{limit: least - 1})
    assert refusal.value.code is Code.TOO_LARGE


@pytest.mark.parametrize("depth", [64, 1_000_000])
def test_endless_nesting_is_refused_whatever_the_policy_allows(depth):
    with pytest.raises(Refusal, match="nests deeper"):
        read("[" * 500_000, depth=depth)


def test_the_deepest_tree_can_be_compared_and_shown():
    one, other = (read('{"a":' * 200 + leaf + "}" * 200, depth=200) for leaf in "12")
    assert one.digest_of_fields(["a"], {}) != other.digest_of_fields(["a"], {})
    assert len(one.changed_from(other, (), {})) == 1
    assert orjson.loads(orjson.dumps(one.shown())) == one.fields


def test_listings_keep_every_digit_and_survive_broken_text():
    shown = read('{"n":[18446744073709551617,0.10],"\\ud800":"\\udc00"}', query="q=1").shown()
    assert orjson.dumps(shown) == rb'{"q":"1","n":[18446744073709551617,0.10],"\\ud800":"\\udc00"}'


def test_listings_describe_a_body_that_has_no_fields():
    digest = sha256(b"abc").hexdigest()
    assert read("abc", "image/png").shown() == {"body": {"size": 3, "sha256": digest}}
    assert read("[1]", query="q=1").shown() == {"query": {"q": "1"}, "body": [1]}
