"""Runs the `onceward` command in a process of its own, without paying for its imports every time.

Nearly all of a start goes to importing. So the process is forked from a server that has imported Onceward and
done nothing else. It has its own ports, files and signals like any other. `pytest --fresh-interpreters`, as
in `make test-slow`, starts a new interpreter instead. So does an environment that a fork could not honour.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from tempfile import TemporaryFile

from onceward import cli
from onceward.cli.serve import process
from onceward.ledger.postgres import store as postgres_store

_READ_AT_EXEC = ("PYTHON", "LD_", "DYLD_")
"""The prefixes of the variables that take effect only when an interpreter starts."""

_fork_server = None


def use_fork_server():
    global _fork_server
    _fork_server = multiprocessing.get_context("forkserver")
    _fork_server.set_forkserver_preload([each.__name__ for each in (cli, process, postgres_store)])


def can_fork(environment):
    differing = environment.items() ^ os.environ.items()
    return bool(_fork_server) and not any(name.startswith(_READ_AT_EXEC) for name, _ in differing)


def run_onceward(*arguments, env=None, cwd=None, timeout=100):
    """Like `subprocess.run`, with the output captured as text."""
    arguments, env = [str(each) for each in arguments], env or dict(os.environ)
    if not can_fork(env):
        command = [sys.executable, "-m", "onceward", *arguments]
        return subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True, timeout=timeout)
    with TemporaryFile("w+") as stdout, TemporaryFile("w+") as stderr:
        with ForkedCommand(arguments, cwd or os.curdir, env, stderr, stdout) as command:
            status = command.wait(timeout)
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())


class ForkedCommand:
    """The part of `Popen` that `ProxyProcess` uses. Without a file for `stdout`, that is a pipe."""

    def __init__(self, arguments, folder, environment, stderr, stdout=None):
        reading, writing = os.pipe()
        self.stdout = os.fdopen(reading)
        if stdout:
            os.dup2(stdout.fileno(), writing)
        # A `Connection` is how multiprocessing passes a file descriptor.
        with Connection(writing) as out, Connection(os.dup(stderr.fileno())) as err:
            self._process = _fork_server.Process(
                target=_main, args=(arguments, folder, environment, out, err)
            )
            self._process.start()
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._process.join()
        self.stdout.close()

    def send_signal(self, number):
        if self._process.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired("onceward", timeout)
        return self._process.exitcode


def _main(arguments, folder, environment, stdout, stderr):
    for source, number in ((stdout, 1), (stderr, 2)):
        with source:
            os.dup2(source.fileno(), number)
    # The inherited streams remember what kind of file they were opened on.
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["onceward", *arguments]
    cli.main()
