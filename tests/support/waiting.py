"""Waiting for a condition instead of for a length of time."""

from tests.support import clock


def eventually(condition, timeout_s=30):
    """Poll until `condition()` is true, and answer with its value."""
    ends_at, pause_s = clock.monotonic() + timeout_s, 0.02
    while not (value := condition()):
        assert clock.monotonic() < ends_at, f"still {value!r} after {timeout_s} s"
        clock.sleep(pause_s)
        pause_s = min(pause_s * 1.2, clock.current().longest_poll_s)
    return value
