"""Runs a real `onceward serve` in a child process, which can be killed and started again.

The demo, the drills, the tests and the benchmarks all start their proxies this way.
"""

import os
import re
import secrets
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TextIO

STOP_TIMEOUT_S = 30


class ProxyFailed(Exception):
    """The proxy did not start. The message is what it wrote to standard error."""


class ProxyProcess:
    """One `onceward serve`. It picks free ports when it first starts, and keeps them when it restarts."""

    def __init__(
        self,
        arguments: Sequence[str],
        folder: Path,
        environment: Mapping[str, str] | None = None,
        before_exec: Callable[[], None] | None = None,
        standard_input: str = "",
    ) -> None:
        """Prepare to run `serve` with `arguments` in `folder`. It inherits no `ONCEWARD_*` variable.

        `folder` is also the proxy's data folder, so that its ledger is not noted in the user's own.
        `before_exec` runs in the child process, just before the proxy starts.
        """
        self.token = secrets.token_hex(32)
        """The operator token."""
        self.url = self.admin_url = "http://127.0.0.1:0"
        self.arguments = list(arguments)
        self._folder = folder
        self._log_file = folder / f"proxy-{secrets.token_hex(4)}.log"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("ONCEWARD_")}
        own = {"ONCEWARD_OPERATOR_TOKEN": self.token, "XDG_DATA_HOME": str(folder.absolute())}
        self._environment = {**inherited, **own, **(environment or {})}
        self._before_exec = before_exec
        self._standard_input = standard_input
        self._process: subprocess.Popen[str] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def pid(self) -> int:
        assert self._process, "the proxy is not running"
        return self._process.pid

    def start(self) -> None:
        """Start the proxy and wait until it is ready. Raises ProxyFailed if it exits instead."""
        ports = [
            "--listen",
            self.url.removeprefix("http://"),
            "--admin-listen",
            self.admin_url.removeprefix("http://"),
        ]
        with self._log_file.open("a") as log:
            self._process = self._launch(["serve", *ports, *self.arguments], log)
        assert self._process.stdout
        if self._process.stdin:
            with suppress(BrokenPipeError), self._process.stdin as pipe:
                pipe.write(self._standard_input)
        # Once the proxy is ready, its first two lines of output give the caller URL and the admin URL.
        urls = re.findall(r"http://\S+", self._process.stdout.readline() + self._process.stdout.readline())
        if not urls:
            self._end(signal.SIGTERM)
            raise ProxyFailed(self.log().strip())
        self.url, self.admin_url = urls[:2]

    def kill(self) -> None:
        """End the proxy with SIGKILL, as a crash would. Does nothing if it is not running."""
        self._end(signal.SIGKILL)

    def stop(self) -> int | None:
        """Shut the proxy down with SIGTERM, and return its exit status, or None if it was not running."""
        return self._end(signal.SIGTERM)

    def send_signal(self, number: signal.Signals) -> None:
        assert self._process, "the proxy is not running"
        self._process.send_signal(number)

    def log(self) -> str:
        """Return all that the proxy has written to standard error, across restarts."""
        return self._log_file.read_text()

    def _launch(self, arguments: list[str], log: TextIO) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [sys.executable, "-m", "onceward", *arguments],
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            preexec_fn=self._before_exec,
        )

    def _end(self, number: signal.Signals) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        process.send_signal(number)
        with process:
            try:
                return process.wait(STOP_TIMEOUT_S)
            finally:
                process.kill()
