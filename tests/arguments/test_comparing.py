"""Two calls have the same digest exactly when their arguments mean the same."""

import gzip

import pytest

from onceward.model.refusals import Code, Refusal
from tests.arguments.calls import FORM, JSON, form, multipart, part, read

FILE = '; filename="a.txt"\r\nContent-Type: text/plain'

# Each row is one meaning, in several spellings.
MEANINGS = [
    [read(), form(""), form("idempotency_key=1"), read(query="idempotencyKey=2"), read(coding="gzip")],
    [read("{}"), read('{"idempotency_key": 1, "idempotencyKey": 2}')],
    [read('{"a":{"idempotency_key":1}}')],
    [read('{"a":{"idempotency_key":2}}')],
    [
        read('{"a":1,"b":"é/"}'),
        read(' {"b" : "\\u00e9\\/",\r\n"\\u0061": 1.0}\n'),
        read('\ufeff{"a":1e0,"b":"é/"}', "Application/JSON; charset=UTF-8"),
        read('{"a":0.10E+1,"b":"é/"}', "application/vnd.api+json"),
        read(gzip.compress('{"a":1,"b":"é/"}'.encode()), coding="gzip"),
    ],
    [read('{"a":1,"b":"é/"}', FORM), read('{"b":"é/","a":1}', "text/plain"), read('{"a":1, "b":"é/"}', "")],
    [read('{"a":1,"b":"é/"}', "application/octet-stream")],
    [read('{"b":"é/","a":1}', "application/octet-stream")],
    [read("0"), read("-0"), read("-0.0"), read("0e999999999")],
    [read("1")],
    [read("true")],
    [read('"1"')],
    [read("null")],
    [read("[1,2]")],
    [read("[2,1]")],
    [read("18446744073709551616"), read("1.8446744073709551616e19")],
    [read("18446744073709551617")],
    [read("1." + "0" * 40 + "1")],
    [read("1e999999999"), read("10e999999998")],
    [read("1" + "0" * 5000), read("1e5000")],
    [read('"\\ud800"'), read('"\\uD800"')],
    [read('"\\ud801"')],
    [read('"\\ud83d\\ude00"'), read('"😀"')],
    [read(b'"\xff"')],
    [read(b'"\xfe"')],
    [read("[NaN]")],
    [read("[ NaN]")],
    [read("1e99999999999999999999")],
    [read('{"a":1,"a":2}'), read(gzip.compress(b'{"a":1,"a":2}'), coding="gzip")],
    [read('{"a":1, "a":2}')],
    [read('{"a":2}')],
    [read('{"a":2}', coding="gzip")],
    [form("a=x+y&b%5Bc%5D=%C3%A9"), form("b[c]=é&&%61=x%20y")],
    [read(query="a=1&b=2"), read(query="b=2&a=%31")],
    [read(query="a=%E2%82%AC"), read(query="a=€"), read(query="a=\xe2\x82\xac")],
    [form("a=1&b=2")],
    [form("a=1&b=0&a=2"), form("b=0&a=1&a=2")],
    [form("a=2&b=0&a=1")],
    [form("a[]=1&b=0&a[]=2")],
    [form("a[0]=1&b=0&a[1]=2"), form("a[1]=2&a[0]=1&b=0")],
    [form("a[][x]=1&a[][y]=2&a[][x]=3")],
    [form("a[][x]=1&a[][x]=3&a[][y]=2")],
    [form("a=%FF")],
    [form("a=%FE")],
    [form("a=\\x41%41"), form("a=%5Cx41A")],
    [form("a=AA")],
    [form("a=1&a[b]=2")],
    [form("a[b]=2&a=1")],
    [
        multipart(part("a", 1), part("f", "x", FILE)),
        multipart(part("f", "x", FILE + "\r\nContent-Length: 1"), part("a", 1), boundary="other one"),
    ],
    [multipart(part("a", 1), part("f", "y", FILE))],
    [multipart(part("a", 1), part("g", "x", FILE))],
    [multipart(part("a", 1), part("f", "x", FILE.replace("a.txt", "b.txt")))],
    [multipart(part("a", 1), part("f", "x", FILE.replace("plain", "csv")))],
    [multipart(part("a", 1), part("f", "x"))],
    [multipart(part("f", "x", "; filename*=utf-8''a"))],
    [multipart(part("f", "x", "; filename*=utf-8''b"))],
    [multipart("\r\nx", "\r\ny", subtype="related", boundary=boundary) for boundary in ("one", "two")],
    [multipart("\r\ny", "\r\nx", subtype="related")],
    [read(b"\x00\x01", "image/png"), read(gzip.compress(b"\x00\x01"), "image/png", coding="gzip")],
]


@pytest.mark.parametrize("spellings", [row for row in MEANINGS if len(row) > 1])
def test_spellings_of_one_meaning_are_equal(spellings):
    assert len({each.canonical() for each in spellings}) == 1
    assert spellings[0].changed_from(spellings[-1], (), {}) == []


def test_different_meanings_differ_and_say_where():
    firsts = [row[0] for row in MEANINGS]
    assert len({each.canonical() for each in firsts}) == len(firsts)
    assert all(one.changed_from(other, (), {}) for one in firsts for other in firsts if one is not other)


@pytest.mark.parametrize(
    ("field", "content_type", "one", "other", "equal"),
    [
        ("m.trace", JSON, '{"m":{"trace":1}}', "{}", True),
        ("m.trace", JSON, '{"m":{"trace":1}}', '{"m":{}}', True),
        ("m.trace", JSON, '{"m":{"trace":1,"a":1}}', '{"m":{"trace":1,"a":2}}', False),
        ("m.trace", JSON, '{"m":1}', '{"m":2}', False),
        ("m.trace", JSON, '{"other":{}}', "{}", False),
        ("m.trace", FORM, "a=1&m[trace]=1", "a=1", True),
        ("m.trace", FORM, "a=1&m.trace=1", "a=1", True),
        ("i.note", JSON, '{"i":[{"note":1},{"note":2}]}', '{"i":[{},{"note":3}]}', True),
        ("i.note", JSON, '{"i":[{"note":1},{"note":2}]}', '{"i":[{"note":1}]}', False),
        ("i.note", FORM, "i[0][note]=1&i[0][n]=1", "i[0][n]=1", True),
        ("i.0", JSON, '{"i":[1,2]}', '{"i":[3,2]}', True),
        ("i.0", JSON, '{"i":[1,2]}', '{"i":[1,3]}', False),
        ("i.5", JSON, '{"i":[1]}', '{"i":[2]}', False),
        ("note", JSON, '[{"note":1}]', '[{"note":2}]', True),
    ],
)
def test_ignored_fields_do_not_count(field, content_type, one, other, equal):
    assert (
        read(one, content_type).canonical([field]) == read(other, content_type).canonical([field])
    ) is equal


def test_rules_reach_the_query_and_leave_the_arguments_untouched():
    arguments = read('{"i":[{"n":" A","x":1}]}', query="t=1")
    assert arguments.canonical(["t", "i.x"], {"i.n": "text"}) == read('{"i":[{"n":"a"}]}').canonical()
    assert arguments.fields == {"t": "1", "i": [{"n": " A", "x": 1}]}


@pytest.mark.parametrize(
    ("rule", "one", "other", "equal"),
    [
        ("number", '"$1,250.00"', "1250", True),
        ("number", '" -$0.50 "', '"-.5"', True),
        ("number", '["1.0"]', "[1]", True),
        ("number", '"€1250"', "1250", False),
        ("number", '"12,50"', "1250", False),
        ("number", '"0,125"', "125", False),
        ("number", '"١"', "1", False),  # noqa: RUF001
        ("number", '"$"', '"."', False),
        ("text", '" Ann@Example.com\\n"', '"ann@example.com"', True),
        ("text", '"a b"', '"a  b"', False),
        ("time", '"2026-03-01T10:00"', '"2026-03-01 10:00:00.000"', True),
        ("time", '"2026-03-01T00:30+01:00"', '"2026-02-28T23:30:00Z"', True),
        ("time", '"T10:00"', '"10:00:00"', True),
        ("time", '"10:00Z"', '"10:00:00+0000"', True),
        ("time", '"10:00+01"', '"10:00-01"', False),
        ("time", '"2026-03-01T10:00"', '"2026-03-01T10:00Z"', False),
        ("time", '"2026-03-01T10:00:00.0000001"', '"2026-03-01T10:00"', False),
        ("time", '"2026-03-01"', '"2026-03-01T00:00"', False),
        ("time", '"2026-02-30T10:00"', '"2026-02-30T10:00:00"', False),
        ("time", '"0001-01-01T00:00+01:00"', '"soon"', False),
    ],
)
def test_normalizing_forgives_formatting_only(rule, one, other, equal):
    digests = {read(f'{{"a":{{"b":{value}}}}}').canonical((), {"a.b": rule}) for value in (one, other)}
    assert (len(digests) == 1) is equal


def test_an_intent_is_the_same_however_its_fields_came():
    calls = [
        read(query="order=5&o[paid]=true"),
        form("o[paid]=true&order=5&note=x"),
        read('{"order":5.0,"o":{"paid":true}}'),
        read('{"order":"5"}', query="o[paid]=true"),
        multipart(part("order", 5), part("o[paid]", "true")),
    ]
    assert {call.digest_of_fields(["order", "o.paid"], {}) for call in calls} == {
        calls[0].digest_of_fields(["o.paid", "order"], {})
    }


def test_intents_tell_values_apart():
    values = ["7", '"007"', '"1.1"', '"1.10"', "0", "false", "[7]", '"1e1"', "10", '"-0"']
    assert len({read(f'{{"a":{value}}}').digest_of_fields(["a"], {}) for value in values}) == len(values)


def test_an_intent_is_normalized_and_reaches_through_arrays():
    one, other = form("i[0][p]=$5.00&i[1][p]=6"), read('{"i":[{"p":5,"x":1},{"p":6}]}')
    assert one.digest_of_fields(["i.p"], {"i.p": "number"}) == other.digest_of_fields(["i.p"], {})
    assert one.digest_of_fields(["i.1.p"], {}) == other.digest_of_fields(["i.1.p"], {})
    assert one.digest_of_fields(["i.p"], {}) != other.digest_of_fields(["i.p"], {})


@pytest.mark.parametrize("value", ["1", "{}", '{"b":null}', '{"b":""}', '{"b":[]}', "[]", '[{"b":1},{}]'])
def test_an_intent_needs_each_of_its_fields(value):
    with pytest.raises(Refusal, match=r"'a\.b'") as refusal:
        read(f'{{"a":{value}}}').digest_of_fields(["a.b"], {})
    assert refusal.value.code is Code.IDENTITY_MISSING


def test_changes_are_named_by_their_dotted_fields():
    old = read('{"a":1,"m":{"x":1,"y":1},"i":[{"n":1}],"t":"A","gone":1,"skip":1}', query="q=1")
    new = read('{"a":true,"m":{"x":2,"y":1.0},"i":[{"n":2}],"t":"a","skip":2}', query="q=2")
    assert new.changed_from(old, ["skip"], {"t": "text"}) == ["a", "gone", "i.0.n", "m.x", "q"]


def test_changes_between_formats_name_the_fields_or_else_the_body():
    assert form("a=1&b=2").changed_from(read('{"a":1,"b":3}'), (), {}) == ["b"]
    assert form("a=1").changed_from(read('{"a":1}'), (), {}) == ["body"]
    assert read("{oops").changed_from(read('{"a":1}'), (), {}) == ["body"]


def test_changes_are_few_short_and_printable():
    many = form("&".join(f"n{index:03}=1" for index in range(99)))
    assert many.changed_from(form(""), (), {}) == [f"n{index:03}" for index in range(50)]
    assert form("%FF=1&" + "x" * 999).changed_from(form(""), (), {}) == ["\\udcff", "x" * 200 + "…"]
