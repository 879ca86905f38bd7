"""A large body is read in pieces, and its digest is the one that the canonical form describes."""

import json
from decimal import Decimal
from hashlib import sha256
from random import Random
from urllib.parse import quote_plus

import pytest

from onceward.model.refusals import Refusal
from onceward.rules.arguments.bounds import PIECE_LENGTH
from tests.arguments.calls import form, multipart, part, read

TEXT = 'é😀 \\"[{%+x' * PIECE_LENGTH


def digest_of(kind, body):
    return sha256(b"[s4:form{}s%d:%b%b]" % (len(kind), kind, body)).digest()


@pytest.mark.parametrize("text", [TEXT, "😀" * 127, "😀" * 128], ids=len)
def test_a_long_text_is_the_same_in_every_kind_of_body(text):
    written = b"{s1:as%d:%b}" % (len(text.encode()), text.encode())

    assert read(json.dumps({"a": text}), depth=1, values=1).canonical() == digest_of(b"json", written)
    assert form(f"a={quote_plus(text)}").canonical() == digest_of(b"form", written)
    assert multipart(part("a", text)).canonical() == digest_of(b"form-data", written)


def test_many_members_are_put_in_order_and_counted_exactly():
    names = [f"{n:05}" for n in range(2 * PIECE_LENGTH + 1)]
    body = json.dumps({name: [] for name in Random(1).sample(names, len(names))})
    written = "{" + "".join(f"s5:{name}[]" for name in names) + "}"

    assert read(body, values=len(names)).canonical() == digest_of(b"json", written.encode())
    with pytest.raises(Refusal, match=r"limits\.values"):
        read(body, values=len(names) - 1)


def test_a_number_is_exact_whether_or_not_a_float_can_spell_it():
    spellings = ["0.1", "0.10", "0.10000000000000001", "1e-07", "1e+22", "1e+23", "5e-324", "4e-324", "-0.0"]
    arguments = read('{"a":[' + ",".join(spellings) + "]}")
    written = b"d1e-1;d1e-1;d10000000000000001e-17;d1e-7;d1e22;d1e23;d5e-324;d4e-324;d0e0;"

    assert arguments.canonical() == digest_of(b"json", b"{s1:a[%b]}" % written)
    assert list(map(repr, arguments.fields["a"])) == [repr(Decimal(each)) for each in spellings]
