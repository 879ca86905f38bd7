"""What keeps a large or hostile input from costing too much, and the two errors that reading raises.

The parsers in this package check the depth of an input and its number of values against the policy's limits.
They also work through long input in pieces, so that one body does not stall other callers.
"""

from collections.abc import Iterator
from typing import Protocol, TypeVar

MAX_DEPTH = 200
"""The most nesting that a policy can allow, since trees are walked by recursion and written by orjson."""
PIECE_LENGTH = 16 * 1024
"""How many bytes, characters or names `pieces_of` yields at a time."""

_Sliceable = TypeVar("_Sliceable", bytes, str, list[str])


class ReadLimits(Protocol):
    """The part of a policy's `limits` that reading needs."""

    @property
    def request(self) -> int:
        """The most bytes that a body may have, once it is decompressed."""

    @property
    def depth(self) -> int:
        """The most levels to which objects and arrays may nest."""

    @property
    def values(self) -> int:
        """The most object members and array elements that an input may hold, at all depths together."""


class UnreadableInput(ValueError):
    """The input is malformed, could be read in more than one way, or cannot take the edit that was asked for.

    The message is a clause that says why, to be quoted in a refusal.
    """


class LimitExceeded(ValueError):
    """The input is over a limit. The message is a clause that names the limit, to be quoted in a refusal."""


def check_depth(depth: int, limits: ReadLimits) -> None:
    if depth > limits.depth:
        raise LimitExceeded(f"it nests deeper than {limits.depth} levels (limits.depth)")
    if depth > MAX_DEPTH:
        raise LimitExceeded(f"it nests deeper than {MAX_DEPTH} levels (the most that limits.depth can allow)")


def check_values(count: int, limits: ReadLimits) -> None:
    if count > limits.values:
        raise LimitExceeded(f"it holds more than {limits.values} values (limits.values)")


def pieces_of(whole: _Sliceable) -> Iterator[_Sliceable]:
    """Yield consecutive slices of `whole`, so that long work on it can be done a slice at a time.

    A large body is read on a thread, but a call into C holds the GIL until it returns, which stalls every
    other caller. Between two pieces another thread can take the GIL.
    """
    for start in range(0, len(whole), PIECE_LENGTH):
        yield whole[start : start + PIECE_LENGTH]
