"""Makes the C library give the memory of large bodies back to the system."""

import ctypes
import platform

MAPPED_BYTES = 2**20
"""A block of this size or more gets a mapping of its own, which is removed when the block is freed."""

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def return_large_blocks_at_once() -> None:
    """By default glibc raises its threshold to the largest block yet freed, and has a heap for each thread.

    Each of those heaps then keeps several large bodies' worth of free memory.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, MAPPED_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 4 * MAPPED_BYTES)
        mallopt(_M_ARENA_MAX, 2)
