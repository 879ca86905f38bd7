"""Content codings: decompresses gzip, deflate, Brotli and zstd, and reads `Accept-Encoding`.

A few compressed bytes can expand to gigabytes, so every decoder yields its output in bounded pieces, and
`decode` stops at the first piece that passes the limit.
"""

import re
import zlib
from collections.abc import Callable, Iterator
from typing import Protocol

# A body can stack several codings, and gzip and zstd data can be a series of compressed streams, called
# members. Each coding and each member costs time however little it holds, so both are limited.
_MAX_CODINGS = 4
_MAX_MEMBERS = 10_000

# Input is fed in pieces small enough that none expands to much more than 8 MiB.
_ZLIB_PIECE_BYTES = 8192
_ZSTD_PIECE_BYTES = 256
_BROTLI_OUTPUT_BYTES = 1 << 20

_WEIGHT = re.compile(r"\s*q\s*=\s*(0\.\d*|1\.0*|0|1)\s*", re.ASCII)


class Undecodable(ValueError):
    """The coding is unknown, or the data is corrupt or cut short."""


class ContentTooLong(ValueError):
    """The decompressed content is longer than the limit."""


class _Decompressor(Protocol):
    """What the decompressor objects of zlib and zstandard have in common."""

    @property
    def eof(self) -> bool: ...

    @property
    def unused_data(self) -> bytes: ...

    def decompress(self, data: bytes, /) -> bytes: ...


def decode(body: bytes, content_encoding: str, limit_bytes: int) -> bytes:
    """Return a body's content, with every coding in `content_encoding` undone.

    Raises `Undecodable` or `ContentTooLong`. An empty body, such as the reply to a HEAD, is valid in any
    coding.
    """
    if body and content_encoding:
        codings = _parse_codings(content_encoding)
        if len(codings) > _MAX_CODINGS:
            raise Undecodable(f"more than {_MAX_CODINGS} content codings are stacked")
        for coding in reversed(codings):
            body = _join_within_limit(_decompress(body, coding), limit_bytes)
    if len(body) > limit_bytes:
        raise ContentTooLong(f"the content is longer than {limit_bytes} bytes")
    return body


def decode_in_pieces(body: bytes, content_encoding: str, limit_bytes: int) -> Iterator[bytes]:
    """Yield the content of a compressed body in pieces, however long the content is.

    The limit applies only where codings are stacked, to the intermediate results that must be held whole.
    """
    first, *others = _parse_codings(content_encoding)
    yield from _decompress(decode(body, ",".join(others), limit_bytes) if others else body, first)


def accepts(accept_encoding: str, content_encoding: str) -> bool:
    """Whether a caller that sent `accept_encoding` can take a body that has `content_encoding`.

    A caller that names no coding takes only uncompressed bodies.
    """
    weights = {}
    for entry in accept_encoding.lower().split(","):
        name, has_weight, parameter = entry.partition(";")
        weight = _WEIGHT.fullmatch(parameter if has_weight else "q=1")
        weights[_canonical_name(name)] = float(weight[1]) if weight else 0.0
    codings = _parse_codings(content_encoding)
    if not codings:
        return weights.get("identity", weights.get("*", 1.0)) > 0
    return all(weights.get(coding, weights.get("*", 0.0)) > 0 for coding in codings)


def _canonical_name(coding: str) -> str:
    name = coding.strip().lower()
    return "gzip" if name == "x-gzip" else name


def _parse_codings(content_encoding: str) -> list[str]:
    """Return the codings that a Content-Encoding header names, in the order in which they were applied."""
    return [
        name for name in map(_canonical_name, content_encoding.split(",")) if name not in ("", "identity")
    ]


def _decompress(data: bytes, coding: str) -> Iterator[bytes]:
    if coding not in _DECODERS:
        raise Undecodable(f"the content coding {coding!r} is unknown")
    return _DECODERS[coding](data)


def _join_within_limit(pieces: Iterator[bytes], limit_bytes: int) -> bytes:
    content = bytearray()
    for piece in pieces:
        if len(content) + len(piece) > limit_bytes:
            raise ContentTooLong(f"the content is longer than {limit_bytes} bytes")
        content += piece
    return bytes(content)


def _decompress_members(
    data: bytes, new_decompressor: Callable[[], _Decompressor], piece_bytes: int, most: int
) -> Iterator[bytes]:
    """Decompress up to `most` members that follow one another and together fill `data`."""
    position = 0
    for _ in range(most):
        member = new_decompressor()
        while not member.eof:
            piece = data[position : position + piece_bytes]
            if not piece:
                raise Undecodable("the compressed data is cut short")
            position += len(piece)
            yield member.decompress(piece)
        position -= len(member.unused_data)
        if position == len(data):
            return
    raise Undecodable("the compressed data goes on past its end, or has too many members")


def _inflate(data: bytes, window_bits: int, most_members: int) -> Iterator[bytes]:
    try:
        yield from _decompress_members(
            data, lambda: zlib.decompressobj(window_bits), _ZLIB_PIECE_BYTES, most_members
        )
    except zlib.error as error:
        raise Undecodable("the compressed data is corrupt") from error


def _gzip(data: bytes) -> Iterator[bytes]:
    return _inflate(data, 16 + zlib.MAX_WBITS, _MAX_MEMBERS)


def _deflate(data: bytes) -> Iterator[bytes]:
    # The standard asks for a zlib header, but many senders leave it out.
    has_header = len(data) > 1 and data[0] & 0x0F == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
    return _inflate(data, zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS, 1)


def _brotli(data: bytes) -> Iterator[bytes]:
    import brotli  # type: ignore[import-untyped]

    stream = brotli.Decompressor()
    try:
        while not stream.is_finished():
            piece = stream.process(data, output_buffer_limit=_BROTLI_OUTPUT_BYTES)
            if not (data or piece or stream.is_finished()):
                raise Undecodable("the compressed data is cut short")
            data = b""
            yield piece
    except brotli.error as error:
        raise Undecodable("the compressed data is corrupt") from error


def _zstd(data: bytes) -> Iterator[bytes]:
    import zstandard

    try:
        yield from _decompress_members(
            data, zstandard.ZstdDecompressor().decompressobj, _ZSTD_PIECE_BYTES, _MAX_MEMBERS
        )
    except zstandard.ZstdError as error:
        raise Undecodable("the compressed data is corrupt") from error


_DECODERS = {"gzip": _gzip, "deflate": _deflate, "br": _brotli, "zstd": _zstd}
