"""Runs the `onceward` command in a process of its own, without paying for its imports every time.

Nearly all of a start goes to importing. So the process is forked from a server that has imported Onceward and
run `preloading.py`. It has its own ports, files and signals like any other. `pytest --fresh-interpreters`, as
in `make test-slow`, starts a new interpreter instead. So does an environment that a fork could not honour.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import FileIO
from multiprocessing.connection import Connection

from onceward.__main__ import main

_READ_AT_EXEC = ("PYTHON", "LD_", "DYLD_")
"""The prefixes of the variables that take effect only when an interpreter starts."""

_PRELOADED = (
    "onceward.cli.mcp.serving",
    "onceward.cli.run.process",
    "onceward.cli.serve.process",
    "onceward.cli.shared.ledger_client",
    "onceward.drills.agent_drill.runner",
    "onceward.drills.shipped",
    "onceward.ledger.postgres.store",
    "onceward.ledger.sqlite.store",
    "tests.support.forking",
    "tests.support.preloading",
)

_fork_server = None


def use_fork_server():
    global _fork_server
    _fork_server = multiprocessing.get_context("forkserver")
    _fork_server.set_forkserver_preload(list(_PRELOADED))


def can_fork(environment):
    differing = environment.items() ^ os.environ.items()
    return bool(_fork_server) and not any(name.startswith(_READ_AT_EXEC) for name, _ in differing)


def start_onceward(arguments, cwd, env, program=None, **options):
    """Like `subprocess.Popen`, with both outputs as text. A `program` or `options` rule out a fork."""
    arguments = [str(each) for each in arguments]
    if program or options or not can_fork(env):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [*(program or (sys.executable, "-m", "onceward")), *arguments]
        return subprocess.Popen(command, cwd=cwd, env=env, text=True, **streams | options)
    return ForkedCommand(arguments, cwd, env)


def run_onceward(*arguments, env=None, cwd=None, timeout=100):
    """Like `subprocess.run`, with the output captured as text."""
    with start_onceward(arguments, cwd or os.curdir, env or dict(os.environ)) as process:
        try:
            stdout, stderr = process.communicate(timeout=timeout)
        finally:
            process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


class ForkedCommand:
    """The part of `Popen` that the tests use. Without a `log` file, standard error is a pipe too.

    With `interactive`, so is standard input, and both it and standard output are unbuffered bytes.
    """

    def __init__(self, arguments, folder, environment, log=None, *, interactive=False):
        self.args, self.stdin = arguments, None
        (reading_out, writing_out), (reading_err, writing_err) = os.pipe(), os.pipe()
        if interactive:
            reading_in, writing_in = os.pipe()
            self.stdin, self.stdout = FileIO(writing_in, "w"), FileIO(reading_out)
        else:
            reading_in, self.stdout = os.open(os.devnull, os.O_RDONLY), os.fdopen(reading_out)
        self.stderr = os.fdopen(reading_err)
        if log:
            os.dup2(log.fileno(), writing_err)
        with ExitStack() as opened:
            # A `Connection` is how multiprocessing passes a file descriptor.
            streams = [
                opened.enter_context(Connection(each)) for each in (reading_in, writing_out, writing_err)
            ]
            self._process = _fork_server.Process(target=_main, args=(arguments, folder, environment, streams))
            self._process.start()
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for stream in filter(None, (self.stdin, self.stdout, self.stderr)):
            stream.close()
        self._process.join()

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def communicate(self, timeout):
        with ThreadPoolExecutor(2) as readers:
            outputs = [readers.submit(pipe.read) for pipe in (self.stdout, self.stderr)]
            try:
                self.wait(timeout)
            finally:
                self.kill()
        return [each.result() for each in outputs]

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def send_signal(self, number):
        if self._process.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired("onceward", timeout)
        return self._process.exitcode


def _main(arguments, folder, environment, streams):
    for number, source in enumerate(streams):
        with source:
            os.dup2(source.fileno(), number)
    # The inherited streams remember what kind of file they were opened on.
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["onceward", *arguments]
    main()
