"""Compressed bodies are decoded within a limit, and `Accept-Encoding` decides which a caller may get."""

import gzip
import random
import zlib

import brotli
import pytest
import zstandard

from onceward.wire.codings import ContentTooLong, Undecodable, accepts, decode

CONTENT = random.Random(1).randbytes(30_000) + b"a" * 3_000_000
ROOMY = 1 << 23


@pytest.fixture(
    params=[
        ("gzip", gzip.compress),
        ("X-Gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("br", lambda data: brotli.compress(data, quality=2)),
        ("zstd", zstandard.compress),
        ("gzip, identity, br", lambda data: brotli.compress(gzip.compress(data))),
    ],
    ids=lambda pair: pair[0],
)
def coded(request):
    coding, compress = request.param
    return coding, compress(CONTENT)


def test_content_that_just_fits_is_decoded(coded):
    coding, body = coded
    assert decode(body, coding, len(CONTENT)) == CONTENT


def test_one_byte_past_the_limit_is_too_long(coded):
    coding, body = coded
    with pytest.raises(ContentTooLong):
        decode(body, coding, len(CONTENT) - 1)


@pytest.mark.parametrize(
    "damage",
    [lambda body: body[:-1], lambda body: body[:1], lambda body: body + b"more", lambda body: b"\xff" * 40],
    ids=["cut", "stub", "trailing", "garbage"],
)
def test_damaged_data_is_undecodable(coded, damage):
    coding, body = coded
    with pytest.raises(Undecodable):
        decode(damage(body), coding, ROOMY)


@pytest.mark.parametrize(("coding", "compress"), [("gzip", gzip.compress), ("zstd", zstandard.compress)])
def test_members_are_joined_up_to_a_limit(coding, compress):
    assert decode(compress(b"a") + compress(CONTENT) + compress(b"z"), coding, ROOMY) == b"a" + CONTENT + b"z"
    with pytest.raises(Undecodable, match="too many members"):
        decode(compress(b"") * 10_001, coding, ROOMY)


def test_a_plain_body_has_the_same_limit():
    assert decode(b"abc", "identity", 3) == b"abc"
    with pytest.raises(ContentTooLong):
        decode(b"abc", "", 2)


def test_an_empty_body_is_empty_in_any_coding():
    assert decode(b"", "gzip", 1) == b""


@pytest.mark.parametrize(
    ("coding", "cause"), [("compress", "'compress' is unknown"), ("gzip," * 5, "stacked")]
)
def test_unknown_or_endless_codings_are_undecodable(coding, cause):
    with pytest.raises(Undecodable, match=cause):
        decode(b"abc", coding, ROOMY)


@pytest.mark.parametrize(
    ("accepted", "coding", "expected"),
    [
        ("", "", True),
        ("", "identity", True),
        ("", "gzip", False),
        ("br", "", True),
        ("GZIP, br", "x-gzip", True),
        ("gzip ; q=0.001", "gzip", True),
        ("gzip;q=0.000", "gzip", False),
        ("gzip;q=nan", "gzip", False),
        ("*", "zstd", True),
        ("*, zstd;q=0", "zstd", False),
        ("*;q=0", "", False),
        ("*;q=0, identity", "", True),
        ("gzip", "gzip, br", False),
        ("br, gzip", "gzip, br", True),
    ],
)
def test_what_a_caller_accepts(accepted, coding, expected):
    assert accepts(accepted, coding) is expected
