"""Setting a field of a body changes no other byte, and an edit that cannot be made is refused."""

import gzip
from dataclasses import replace

import pytest

from onceward.model.refusals import Code, Refusal
from onceward.rules.arguments import with_field
from tests.arguments.calls import FORM, JSON, MULTIPART, multipart_body, part, request


@pytest.mark.parametrize(
    ("content_type", "before", "after"),
    [
        (JSON, "", '{"m":{"op":"v"}}'),
        (JSON, "\ufeff { } ", '\ufeff {"m":{"op":"v"} } '),
        (JSON, '{ "é" : 1.50e0 }', '{ "é" : 1.50e0,"m":{"op":"v"} }'),
        (JSON, '{"x":{"m":"}"}, "\\u006d": {"a":[]}}', '{"x":{"m":"}"}, "\\u006d": {"a":[],"op":"v"}}'),
        (JSON, '{"m": {"op": [1] , "z":1}}', '{"m": {"op": "v" , "z":1}}'),
        (JSON, '{"m": null}', '{"m": {"op":"v"}}'),
        (FORM, '{"a":1}', '{"a":1,"m":{"op":"v"}}'),
        (FORM, "", "m[op]=v"),
        (FORM, "b=%7e&a=+", "b=%7e&a=+&m[op]=v"),
        (FORM, "m%5Bop%5D=1&a=1&m[op]=2", "m%5Bop%5D=v&a=1"),
        (FORM, "m[op][x]=1&m[opx]=2", "m[op]=v&m[opx]=2"),
        (FORM, "a=&m=&mm=", "a=&mm=&m[op]=v"),
        (FORM, "%6d", "m[op]=v"),
        (MULTIPART, "", multipart_body(part("m[op]", "v"))),
        (
            MULTIPART,
            "before\r\n" + multipart_body(part("a", 1)) + "after",
            "before\r\n" + multipart_body(part("a", 1), part("m[op]", "v")) + "after",
        ),
        (
            MULTIPART,
            multipart_body(part("m[op]", "old", "\r\nContent-Length: 3"), part("a", ""), part("m[op]", 2)),
            multipart_body(part("m[op]", "v"), part("a", "")),
        ),
        (MULTIPART, multipart_body(part("m[op]", 1, "; filename=a")), multipart_body(part("m[op]", "v"))),
    ],
)
def test_a_field_is_set_and_other_bytes_stay(content_type, before, after):
    assert with_field(request(before, content_type), "m.op", "v") == request(after, content_type)


@pytest.mark.parametrize(
    ("content_type", "before", "after"),
    [
        (JSON, '{"t":"\\u0061" }', '{"t":"\\u0061 \\"v\\"" }'),
        (JSON, "{}", '{"t":" \\"v\\""}'),
        (FORM, "t=%61&b=1", "t=%61+%22v%22&b=1"),
        (FORM, "t", "t=+%22v%22"),
        (MULTIPART, multipart_body(part("t", "a")), multipart_body(part("t", 'a "v"'))),
    ],
)
def test_text_is_appended_to(content_type, before, after):
    assert with_field(request(before, content_type), "t", ' "v"', append=True).body == after.encode()


def test_an_empty_object_at_any_depth_of_a_form_takes_the_field():
    assert with_field(request("a%5Bm%5D=&a[n]=", FORM), "a.m.op", "v").body == b"a[n]=&a[m][op]=v"


def test_a_number_picks_an_element():
    assert with_field(request('{"a":[{}, {}]}'), "a.1.t", "v").body == b'{"a":[{}, {"t":"v"}]}'


def test_an_empty_body_with_no_type_becomes_a_form():
    assert with_field(request("", "", query="q=1"), "t", "v") == request("t=v", FORM, query="q=1")


def test_a_compressed_body_goes_on_plain_and_without_its_old_length():
    call = request(gzip.compress(b'{"a":1}'), coding="gzip")
    call = replace(call, headers=[*call.headers, ("content-length", "27")])
    assert with_field(call, "t", "v") == request('{"a":1,"t":"v"}')


@pytest.mark.parametrize(
    ("call", "append", "cause"),
    [
        (request("[]"), False, "not a JSON object"),
        (request("<a/>", "text/xml"), False, "not a JSON object"),
        (request("", "text/xml"), False, "text/xml"),
        (request('{"a":1,"a":2}'), False, "repeated"),
        (request("{}", coding="gzip"), False, "compressed"),
        (request('{"m":"text"}'), False, "'m' is not an object"),
        (request('{"m":[]}'), False, "no element 'op'"),
        (request('{"m":{"op":5}}'), True, "'op' is not text"),
        (request("m=1", FORM), False, "clashes"),
        (request("m=&m=1", FORM), False, "clashes"),
        (request("m[op]=1&m[op]=2", FORM), True, "not one text"),
        (request(multipart_body(part("m[op]", 1, "; filename=a")), MULTIPART), True, "not text"),
    ],
)
def test_an_impossible_edit_is_refused_with_its_cause(call, append, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        with_field(call, "m.op", "v", append=append)
    assert refusal.value.code is Code.BAD_REQUEST


def test_a_value_cannot_add_a_part():
    with pytest.raises(Refusal, match="boundary"):
        with_field(request("", MULTIPART), "t", "\r\n--edge\r\n" + part("amount", 9))
