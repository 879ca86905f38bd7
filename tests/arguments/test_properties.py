"""Reading, comparing and editing arguments, checked on generated and on damaged bodies."""

import json
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from random import Random
from urllib.parse import quote, urlencode

import orjson
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from onceward.model.refusals import Refusal
from onceward.rules.arguments import read_arguments, with_field
from tests.arguments.calls import FORM, JSON, MULTIPART, Limits, form, multipart_body, part, read, request

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

texts = st.text('ab01 "\\,:[]{}&=%+\r\né😀', max_size=4)
numbers = st.builds(lambda digits, power: Decimal(f"{digits}e{power}"), st.integers(), st.integers(-30, 30))
trees = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)
names = st.sampled_from(["a", "b", "c[x]", "c[y]", "d[]", "e[0]", "e[1]", "f[0][x]", "é"])
pairs = st.lists(st.tuples(names, texts), max_size=6)
randoms = st.integers().map(Random)


def spell(tree, random):
    """One of the many JSON texts for a tree."""
    space = random.choice(["", " ", "\r\n\t"])
    if isinstance(tree, dict):
        members = random.sample(list(tree.items()), len(tree))
        inner = ",".join(f"{spell(name, random)}:{spell(value, random)}" for name, value in members)
        return f"{{{space}{inner}}}"
    if isinstance(tree, list):
        return f"[{','.join(spell(each, random) for each in tree)}{space}]"
    if isinstance(tree, Decimal):
        mantissa, exponent = f"{tree:e}".split("e")
        padded = f"{mantissa}{'' if '.' in mantissa else '.'}00E{exponent}"
        return space + random.choice([f"{tree:f}", f"{tree:e}", padded])
    return json.dumps(tree, ensure_ascii=random.random() < 0.5) + space


def meaning(tree):
    if isinstance(tree, dict):
        return frozenset((name, meaning(value)) for name, value in tree.items())
    if isinstance(tree, list):
        return tuple(map(meaning, tree))
    return Fraction(tree) if isinstance(tree, Decimal) else repr(tree)


def children(tree):
    return list(tree.values()) if isinstance(tree, dict) else tree if isinstance(tree, list) else []


def count(tree):
    return sum(1 + count(child) for child in children(tree))


def depth(tree):
    return isinstance(tree, dict | list) + max(map(depth, children(tree)), default=0)


def as_multipart(entries):
    return multipart_body(*(part(name, value) for name, value in entries))


def by_name(entries):
    return tuple(sorted(entries, key=lambda entry: entry[0]))


@seeded
@given(st.lists(trees, min_size=2, max_size=8), randoms)
def test_json_is_equal_exactly_when_its_meaning_is(samples, random):
    seen = {(meaning(tree), read(spell(tree, random)).canonical()) for tree in samples * 3}
    assert len(seen) == len({meant for meant, _ in seen}) == len({digest for _, digest in seen})


@seeded
@given(st.lists(pairs, min_size=2, max_size=5), randoms)
def test_forms_are_equal_exactly_when_each_name_has_the_same_values(samples, random):
    seen = set()
    for entries in samples:
        for order in (entries, by_name(entries), random.sample(entries, len(entries))):
            seen.add((by_name(order), form(urlencode(order)).canonical()))
            seen.add((by_name(order), form(urlencode(order, quote_via=quote, safe="[]\\")).canonical()))
    assert len(seen) == len({meant for meant, _ in seen}) == len({digest for _, digest in seen})


@seeded
@given(pairs)
def test_multipart_gives_the_fields_that_a_form_does(entries):
    assert read(as_multipart(entries), MULTIPART).fields == form(urlencode(entries)).fields


@seeded
@given(st.lists(trees, min_size=1), randoms)
def test_punctuation_gives_the_true_depth_and_count(tree, random):
    body, exact = spell(tree, random), {"depth": depth(tree), "values": count(tree)}
    assert read(body, **exact).canonical() == read(body).canonical()
    for limit, least in exact.items():
        with pytest.raises(Refusal, match=f"limits.{limit}"):
            read(body, **{limit: least - 1})


@seeded
@given(st.dictionaries(texts, trees, max_size=3), st.dictionaries(texts, trees, max_size=3), texts, randoms)
def test_setting_a_json_member_changes_it_alone(outer, inner, value, random):
    before = request(spell(outer | {"m": inner}, random))
    after = with_field(before, "m.a", value)
    assert read_arguments(after, Limits()).fields == outer | {"m": inner | {"a": value}}
    if "a" not in inner:
        added = b"," * bool(inner) + b'"a":' + json.dumps(value).encode()
        cuts = [index for index in range(len(after.body)) if after.body.startswith(added, index)]
        assert before.body in [after.body[:cut] + after.body[cut + len(added) :] for cut in cuts]


@seeded
@given(pairs, texts, st.sampled_from([(FORM, urlencode), (MULTIPART, as_multipart)]))
def test_setting_a_form_field_changes_it_alone(entries, value, kind):
    content_type, write = kind
    before = request(write(entries), content_type)
    after = with_field(with_field(before, "c.x", value), "c.x", "!", append=True)
    fields = read_arguments(before, Limits()).fields
    assert read_arguments(after, Limits()).fields == fields | {"c": fields.get("c", {}) | {"x": value + "!"}}


WHOLE = {
    JSON: b'{"a":[1.5e3,{"b":"\\ud800"}],"c":{"x":null}}',
    FORM: b"a[0][b]=%41&c[x]=1&d[]=2&d[]=3",
    MULTIPART: multipart_body(part("c[x]", 1), part("a", "", "; filename=f")).encode(),
}
NOISE = [bytes([byte]) for byte in b'\r\n-[]{}"\\%&=:;, \xff'] + [b"", b"--edge", b"\r\n--edge", b"\r\n"]
damage = st.lists(st.tuples(st.integers(0, 140), st.integers(0, 3), st.sampled_from(NOISE)), max_size=3)


@settings(seeded, max_examples=600)
@given(st.sampled_from(list(WHOLE)), damage)
def test_a_damaged_body_is_read_or_refused_and_an_edit_to_it_holds(content_type, edits):
    body = WHOLE[content_type]
    for position, length, noise in edits:
        position %= len(body)
        body = body[:position] + noise + body[position + length :]
    arguments = read(body, content_type)
    whole = read(WHOLE[content_type], content_type)
    assert bool(arguments.changed_from(whole, (), {})) == (arguments.canonical() != whole.canonical())
    assert orjson.dumps(arguments.shown())
    with suppress(Refusal):
        edited = read_arguments(with_field(request(body, content_type), "op", "v"), Limits())
        assert edited.fields == arguments.fields | {"op": "v"}
