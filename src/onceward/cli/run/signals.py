"""Passes signals on to the launched command, so that it gets each exactly once.

The command shares this process's group, and so its terminal and job control. A signal that was sent to the
whole group, as Ctrl-C is, has reached it already, and one that was sent to this process alone has not. macOS
cannot say who sent a signal. So a witness waits in the group with the signals blocked, and is asked whether
it got the signal too.
"""

import asyncio
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

PASSED_ON = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2)
WITNESS_GETS_IT_WITHIN_S = 0.02

_WITNESS = """
import os, signal
while asked := os.read(0, 1):
    was_sent = asked[0] in signal.sigpending() and signal.sigwait(asked)
    os.write(1, b"y" if was_sent else b"n")
"""


@contextmanager
def passing_signals(start: Callable[[], subprocess.Popen[bytes]]) -> Iterator[subprocess.Popen[bytes]]:
    """Start the command, and pass signals on to it until the block ends."""
    loop = asyncio.get_running_loop()
    # A signal that is ignored, as under `nohup`, stays so for the command.
    numbers = [each for each in PASSED_ON if signal.getsignal(each) is not signal.SIG_IGN]
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, numbers)
    witness = subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _WITNESS],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        bufsize=0,
    )
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    waiting: set[int] = set()

    def pass_on_soon(number: int) -> None:
        # uvloop can report a signal twice, if it arrives while another is being read.
        if number not in waiting:
            waiting.add(number)
            loop.call_later(WITNESS_GETS_IT_WITHIN_S, pass_on, number)

    def pass_on(number: int) -> None:
        waiting.remove(number)
        if child.poll() is None:
            with suppress(ProcessLookupError):
                if not (_has_seen(witness, number) and os.getpgid(child.pid) == os.getpgrp()):
                    child.send_signal(number)

    with witness:
        for number in numbers:
            loop.add_signal_handler(number, pass_on_soon, number)
        child = start()
        yield child


def _has_seen(witness: subprocess.Popen[bytes], number: int) -> bool:
    assert witness.stdin
    assert witness.stdout
    with suppress(BrokenPipeError):
        witness.stdin.write(bytes([number]))
    return witness.stdout.read(1) == b"y"
