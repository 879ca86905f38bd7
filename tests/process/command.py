"""`onceward serve` as someone at a terminal meets it: what it prints, and how it ends."""

import os
import re
from contextlib import contextmanager
from dataclasses import dataclass

from tests.support.forking import start_onceward

FREE_PORTS = {"ONCEWARD_LISTEN": "127.0.0.1:0", "ONCEWARD_ADMIN_LISTEN": "127.0.0.1:0"}


def spawn(folder, *flags, variables=None, **options):
    return start_onceward(["serve", *flags], folder, os.environ | FREE_PORTS | (variables or {}), **options)


def refused(folder, *flags, **options):
    """The exit status and the one line of a `serve` that must not start."""
    with spawn(folder, *flags, **options) as process:
        try:
            assert process.stdout.readline() == "", "it started"
            _, said = process.communicate(timeout=60)
        finally:
            process.kill()
    assert len(said.splitlines()) == 1, said
    return process.returncode, said.strip()


@dataclass
class Started:
    greeting: str
    url: str
    admin_url: str


@contextmanager
def ready(process):
    """Waits for the greeting. Afterwards stops the proxy, which must have had nothing to complain of."""
    with process:
        try:
            assert process.stdout.buffer.peek(), process.stderr.read()
            greeting = process.stdout.buffer.read1().decode()
            yield Started(greeting, *re.findall(r"http://\S+", greeting)[:2])
            process.terminate()
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


def started(folder, *flags, **options):
    return ready(spawn(folder, *flags, **options))
