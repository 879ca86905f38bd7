"""What a fuzz target is, and the tools that the targets share."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from zlib import crc32

from onceward.rules.arguments import bounds, canonical, forms


@dataclass(frozen=True)
class Target:
    check: Callable[[bytes], None]
    """Raises if the parser does wrong by this input."""
    parse: Callable[[bytes], object]
    """The parser alone, so that it can be timed."""
    seeds: list[bytes]
    words: list[bytes]
    """Worth splicing into an input."""
    timed_bytes: int = 5000
    """Inputs of this size and eight times it must take the same path, for their times to compare."""


class Pairing:
    """Holds digests and meanings to one for one, over all the inputs of a run."""

    MOST = 100_000

    def __init__(self):
        self._meanings, self._digests = {}, {}

    def add(self, digest, meaning):
        if len(self._meanings) == self.MOST:
            self.__init__()
        assert self._meanings.setdefault(digest, meaning) == meaning, "two meanings share a digest"
        assert self._digests.setdefault(meaning, digest) == digest, "one meaning has two digests"


def choice(data, options):
    """One of the options, and always the same one for the same input."""
    return options[crc32(data) % len(options)]


def chunks(data):
    """The input, cut where the input itself decides. Some chunks are empty."""
    start, state = 0, crc32(data)
    while start < len(data):
        state = crc32(b"next", state)
        end = start + (0, 1, 1, 2, 3, 7, 80)[state % 7]
        yield data[start:end]
        start = end


def sections(data, count):
    """The input as so many inputs, which have a `|` between each two."""
    return (data.split(b"|", count - 1) + [b""] * count)[:count]


@contextmanager
def as_if_large(data):
    """Send a short input down the paths that a large body takes."""
    usual = bounds.PIECE_LENGTH, forms._SHORT_BYTES, canonical._SHORT_LENGTH
    bounds.PIECE_LENGTH, forms._SHORT_BYTES, canonical._SHORT_LENGTH = choice(data, (1, 2, 3, 5, 16)), 0, 0
    try:
        yield
    finally:
        bounds.PIECE_LENGTH, forms._SHORT_BYTES, canonical._SHORT_LENGTH = usual
