"""Long work, done a piece at a time.

A large body is read on a thread, but a call into C keeps the interpreter's lock until it returns, and so
shuts out every other caller. Between two pieces the lock can change hands.
"""

from collections.abc import Iterator
from typing import TypeVar

PIECE_LENGTH = 16 * 1024

_Whole = TypeVar("_Whole", bytes, str, list[str])


def pieces_of(whole: _Whole) -> Iterator[_Whole]:
    for start in range(0, len(whole), PIECE_LENGTH):
        yield whole[start : start + PIECE_LENGTH]
