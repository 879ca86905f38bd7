"""The time as a test sees it: real, or virtual in the `virtual` run of a test marked `virtual_clock`.

A test that can run on both clocks reads the time, waits and starts threads only through this module and
`eventually`. `tests/support/virtual/__init__.py` explains the virtual run.
"""

import time as real_time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


class RealClock:
    is_virtual = False
    longest_poll_s = 0.02
    time = staticmethod(real_time.time)
    monotonic = staticmethod(real_time.monotonic)
    sleep = staticmethod(real_time.sleep)
    thread_pool = ThreadPoolExecutor

    def wait(self, event, timeout_s):
        return event.wait(timeout_s)


_clocks = [RealClock()]


def current():
    return _clocks[-1]


@contextmanager
def using(clock):
    """Make `clock` the current one until the block ends."""
    _clocks.append(clock)
    try:
        yield clock
    finally:
        _clocks.remove(clock)


def time():
    """Seconds since 1970, by the clock that the ledger reads."""
    return current().time()


def monotonic():
    return current().monotonic()


def sleep(duration_s):
    current().sleep(duration_s)


def wait(event, timeout_s):
    """Wait for a `threading.Event`, and return whether it was set in time."""
    return current().wait(event, timeout_s)


def thread_pool(size):
    """An executor for calls that must overlap."""
    return current().thread_pool(size)
