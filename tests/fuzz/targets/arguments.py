"""Bodies and queries: their digests against independent readings, their codings, and edits to them."""

import gzip
import re
import zlib
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from urllib.parse import quote, unquote_to_bytes

import brotli
import orjson
import zstandard

from onceward.model.refusals import Code, Refusal
from onceward.rules.arguments import read_arguments, read_json, with_field
from onceward.wire.codings import ContentTooLong, Undecodable, decode, decode_in_pieces
from tests.arguments.calls import FORM, JSON, MULTIPART, Limits, multipart_body, part, read, request
from tests.fuzz import plain_json
from tests.fuzz.target import Pairing, Target, as_if_large, choice, sections

INVENTED = ("idempotency_key", "idempotencyKey")
HUGE_EXPONENT = re.compile(rb"[eE][-+]?\d{18}")
JSON_PAIRS, FORM_PAIRS, PART_PAIRS = Pairing(), Pairing(), Pairing()


def digest(data, content_type=JSON, **options):
    """None for a call that is too large, which is the one refusal that reading may give."""
    try:
        return read(data, content_type, **options).canonical()
    except Refusal as refusal:
        if refusal.code is not Code.TOO_LARGE:
            raise
        return None


def examined(data, content_type):
    """The body's reading, once every question has been put to it; None if it is too large."""
    found = digest(data, content_type)
    with as_if_large(data):
        assert digest(data, content_type) == found or not is_readable(data, content_type)
    if found is None:
        return None
    arguments = read(data, content_type)
    orjson.dumps([arguments.shown(), list(arguments.names())])
    assert arguments.changed_from(read(data, content_type)) == []
    assert bool(arguments.changed_from(read())) == (found != read().canonical())
    arguments.canonical(["a.b", "c.0"], {"a": "number", "b": "time", "c": "text"})
    with suppress(Refusal):
        arguments.digest_of_fields(["a", "c.x"], {"a": "number"})
    return arguments.readings[1]


def is_readable(data, content_type):
    with suppress(Refusal):
        return not read(data, content_type, depth=200).readings[1].problem
    return False


def check_json(data):
    examined(data, choice(data, ("", "text/plain", "image/png")))
    reading = examined(data, JSON)
    if not data or HUGE_EXPONENT.search(data) or data.count(b"[") + data.count(b"{") > 150:
        return
    try:
        value = plain_json.parse(data.decode("utf-8-sig"))
    except (plain_json.Malformed, UnicodeDecodeError):
        value = None
    if value is None or plain_json.repeats_a_member(value):
        assert reading is None or reading.problem
        if reading:
            JSON_PAIRS.add(digest(data), data)
        return
    least = {"depth": plain_json.depth(value), "values": plain_json.count(value)}
    found = digest(data, **least)
    with as_if_large(data):
        assert found
        assert digest(data, **least) == found
        for limit in filter(least.get, least):
            assert digest(data, **least | {limit: least[limit] - 1}) is None
    if isinstance(value, plain_json.Object):
        assert repr(read(data, **least).fields) == repr(read_json(data, Limits(**least)))
        value = plain_json.Object(member for member in value if member[0] not in INVENTED)
    JSON_PAIRS.add(found, plain_json.spelt(value))
    assert digest(plain_json.spelt(value), **least) == found


def meaning_of_pairs(pairs):
    """Each name's values in order. The `[]` names of one array share an order, whatever follows the `[]`."""
    groups = defaultdict(list)
    for name, value in pairs:
        is_nested = re.fullmatch(rb"[^][]+(\[[^][]*\])+", name)
        if (name.partition(b"[")[0] if is_nested else name).decode("latin-1") not in INVENTED:
            groups[b"".join(name.partition(b"[]")[:2]) if is_nested else name].append((name, value))
    return tuple(pair for _, group in sorted(groups.items()) for pair in group)


def check_form(data):
    reading = examined(data, FORM)
    in_query = digest(b"", query=data.decode("latin-1"))
    if not reading or re.match(rb"(\xef\xbb\xbf)?[ \t\r\n]*[\[{]", data):
        return
    if reading.problem:
        assert b"[" in unquote_to_bytes(data) or re.search(rb"%(?![0-9a-fA-F]{2})", data)
        FORM_PAIRS.add(digest(data, FORM), data)
        return
    entries = [entry.partition(b"=")[::2] for entry in data.replace(b"+", b" ").split(b"&") if entry]
    meaning = meaning_of_pairs([tuple(map(unquote_to_bytes, entry)) for entry in entries])
    FORM_PAIRS.add(digest(data, FORM), meaning)
    respelt = "&".join(f"{quote(name)}={quote(value)}" for name, value in meaning)
    assert digest(respelt, FORM) == digest(data, FORM)
    assert digest(b"", query=respelt) == in_query


def check_multipart(data):
    examined(data, "multipart/mixed; boundary=edge")
    reading = examined(data, MULTIPART)
    if not reading or reading.kind != "form-data":
        return
    found = digest(data, MULTIPART)
    _, *parts, closing = (b"\r\n" + data).split(b"\r\n--edge")
    assert closing.startswith(b"--")
    moved = b"".join(b"--other-edge" + each + b"\r\n" for each in parts) + b"--other-edge--"
    if b"other-edge" not in data:
        assert digest(moved, "multipart/form-data; boundary=other-edge") == found
    plain = rb'\r\nContent-Disposition: form-data; name="([^"\\\r\n]+)"\r\n\r\n(.*)'
    fields = [re.fullmatch(plain, each, re.DOTALL) for each in parts]
    if all(fields):
        PART_PAIRS.add(found, meaning_of_pairs([each.groups() for each in fields]))
    for index, each in enumerate(parts):
        if b"idempotency" not in each and b"\r\n\r\n" in each:
            altered = [*parts[:index], each + b"!", *parts[index + 1 :]]
            assert (
                digest(b"".join(b"--edge" + one + b"\r\n" for one in altered) + b"--edge--", MULTIPART)
                != found
            )


CODERS = {
    "gzip": lambda data: gzip.compress(data, mtime=0),
    "deflate": zlib.compress,
    "br": lambda data: brotli.compress(data, quality=1),
    "zstd": zstandard.compress,
}
MOST_CONTENT_BYTES = 4096


def decoded(data, coding):
    with suppress(Undecodable, ContentTooLong):
        return decode(data, coding, MOST_CONTENT_BYTES)
    return None


def check_codings(data):
    for coding in CODERS:
        if data and (content := decoded(data, coding)) is not None:
            assert len(content) <= MOST_CONTENT_BYTES
            assert b"".join(decode_in_pieces(data, coding, 0)) == content
            assert digest(data, coding=coding) == digest(content)
            assert coding != "gzip" or len(data) < 4 or data[3] & 2 or gzip.decompress(data) == content
    inner, outer = choice(data, list(CODERS)), choice(data + b"!", list(CODERS))
    coded = CODERS[outer](CODERS[inner](data))
    assert digest(coded, coding=f"{inner}, {outer}") == digest(data)
    assert decoded(coded[:-1] or b"!", outer) is None
    assert decoded(coded + b"!", outer) is None


def edit(data):
    field, value, body = sections(data, 3)
    content_type = MULTIPART if b"--edge" in body else JSON if body[:1] == b"{" else FORM
    field = choice(field, ("op", "a", "c.x", "c.x.y", "a.1.b")) if field != b"c.x" else "c.x"
    before, append = request(body, content_type), value.startswith(b"+")
    value = value.decode(errors="surrogateescape")
    with suppress(Refusal):
        read_arguments(before, Limits())
        return before, with_field(before, field, value, append=append), field.split("."), value, append
    return None


def check_editing(data):
    if not (made := edit(data)):
        return
    before, after, (*steps, last), value, append = made
    expected = node = numbered(deepcopy(read_arguments(before, Limits()).fields))
    for step in steps:
        node[step] = node.get(step) or {}
        node = node[step]
    node[last] = (node.get(last) or "") + value if append else value
    assert numbered(read_arguments(after, Limits(depth=200)).fields) == expected
    if not append:
        assert with_field(after, ".".join([*steps, last]), value) == after


def numbered(tree):
    """With arrays as objects, since a form's `a[0]` is one or the other by what else the form holds."""
    if isinstance(tree, list):
        tree = {str(index): each for index, each in enumerate(tree)}
    return {name: numbered(each) for name, each in tree.items()} if isinstance(tree, dict) else tree


JSON_SEEDS = [
    b'{"a":[1.5e3,{"b":"\\ud800"}],"c":{"x":null},"idempotency_key":1}',
    b'\xef\xbb\xbf [9223372036854775807,-9223372036854775809,0.1,1e-07,-0.0,"\\ud83d\\ude00\\\\\\"[",true] ',
    b'{"a":"$1,250.00","b":"2026-03-01T10:00+01:00","c":[" \xc3\xa9",[ ],{}],"":false}',
    b'{"a":1,"\\u0061":1}',
    b"[" * 64 + b"]" * 64,
]
JSON_WORDS = [*(bytes([byte]) for byte in b'[]{}",:\\ .-e09'), b"\\u", b"\\udc00", b"NaN", b'"a":1,', b"null"]
FORM_SEEDS = [b"a[0][b]=%41&a[1][b]=+&c[x]=1&d[]=2&d[][e]=3", b"a=1&a=%C3%A9%FF&b&c%5Bx%5D=%26%3d\\x41"]
FORM_WORDS = [b"&", b"=", b"%", b"[", b"]", b"[]", b"[0]", b"[1]", b"&a", b"&c[x]", b"%5B", b"\xe2\x82", b"+"]
PART_SEEDS = [
    multipart_body(part("c[x]", 1), part("a", "", "; filename=f\r\nContent-Type: text/csv")).encode(),
    multipart_body(part("a", "é\r\n--"), part("a", 2), part("op", 3, "\r\nContent-Length: 1")).encode(),
]
PART_WORDS = [
    b"\r\n",
    b"\n",
    b"--",
    b"--edge",
    b"\r\n--edge\r\n",
    b'"',
    b"; ",
    b"[]",
    b": ",
    b"\t",
    b"x:y\r\n",
]

TARGETS = {
    "json": Target(check_json, lambda data: (digest(data), digest(data, "")), JSON_SEEDS, JSON_WORDS),
    "forms": Target(check_form, lambda data: digest(data, FORM), FORM_SEEDS, FORM_WORDS),
    "multipart": Target(check_multipart, lambda data: digest(data, MULTIPART), PART_SEEDS, PART_WORDS),
    "codings": Target(
        check_codings,
        lambda data: [decoded(data, coding) for coding in CODERS],
        [code(JSON_SEEDS[0]) * times for code in CODERS.values() for times in (1, 2)],
        [b"\x1f\x8b\x08", b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18", b"\0\0\0\0"],
    ),
    "editing": Target(
        check_editing,
        edit,
        [
            start + body
            for start in (b"c.x|v|", b"|+v|")
            for body in JSON_SEEDS[::2] + FORM_SEEDS + PART_SEEDS
        ],
        JSON_WORDS + FORM_WORDS + PART_WORDS,
    ),
}
