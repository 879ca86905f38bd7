"""Ctrl-C in a command that works directly on a ledger."""

import signal

import pytest

from onceward.cli.shared import ledger_client


@pytest.fixture
def handler(request):
    earlier = signal.signal(signal.SIGINT, request.param)
    yield request.param
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize(
    ("handler", "presses", "expected"),
    [
        (signal.default_int_handler, 0, ["answered"]),
        (signal.default_int_handler, 1, ["answered", "interrupted"]),
        (signal.default_int_handler, 2, ["interrupted"]),
        (signal.SIG_IGN, 2, ["answered"]),
    ],
    indirect=["handler"],
)
def test_the_first_interrupt_waits_for_the_request(handler, presses, expected):
    events = []
    try:
        with ledger_client._interrupt_deferred():
            for _ in range(presses):
                signal.raise_signal(signal.SIGINT)
            events.append("answered")
    except KeyboardInterrupt:
        events.append("interrupted")

    assert (events, signal.getsignal(signal.SIGINT)) == (expected, handler)
