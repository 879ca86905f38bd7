"""A private PostgreSQL cluster on a loopback port, for tests and benchmarks."""

import asyncio
import contextlib
import os
import pwd
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, Self

import asyncpg
import psutil

from tests.support.postgres_programs import Programs, find_programs

PATIENCE_S = 60
START_PATIENCE_S = 240
"""After a kill under a long load, the server has gigabytes of its log to replay."""
_STOP_SIGNALS = {"fast": signal.SIGINT, "immediate": signal.SIGQUIT}
_DEFAULT_SETTINGS = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", "max_connections": 200}
_recent_ports: deque[int] = deque(maxlen=100)
"""A caller may pick several ports before it binds any of them."""


class ClusterError(Exception):
    """The server did not do as asked. The message carries its own words."""


class Cluster:
    """`with Cluster({"work_mem": "8MB"}) as cluster:` starts one, and afterwards deletes it.

    Its port and data outlast `stop()` and `kill()`, so a URL works again after `start()`.
    """

    def __init__(self, settings: Mapping[str, object] | None = None, programs: Programs | None = None):
        self.programs = programs or find_programs()
        self.port = free_port()
        self._settings = {**_DEFAULT_SETTINGS, **(settings or {})}
        self._server: subprocess.Popen[bytes] | None = None
        self._account = unprivileged_account()
        self._folder = Path(tempfile.mkdtemp(prefix="onceward-postgres-"))
        self._data = self._folder / "data"
        self._log = self._folder / "server.log"

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def running(self) -> bool:
        return self._server is not None and self._server.poll() is None

    def start(self) -> None:
        """Return once the server accepts connections, crash recovery included."""
        if self.running:
            return
        if not self._data.exists():
            self._initialise()
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        self._server = self._spawn("postgres", "-p", str(self.port), *settings)
        _wait_until(lambda: not self.running or self._is_ready(), "the server to start", START_PATIENCE_S)
        if not self.running:
            raise ClusterError(f"PostgreSQL did not start:\n{self.log()}")

    def stop(self, mode: Literal["fast", "immediate"] = "fast") -> None:
        if self.running:
            self._server.send_signal(_STOP_SIGNALS[mode])
            self._server.wait(PATIENCE_S)

    def kill(self) -> None:
        """SIGKILL the server and each of its backends."""
        if not self.running:
            return
        server = psutil.Process(self._server.pid)
        # Frozen first, so that it forks no backend between the listing and the kill.
        server.suspend()
        _wait_until(lambda: server.status() == psutil.STATUS_STOPPED, "the server to freeze")
        backends = server.children(recursive=True)
        for process in (*backends, server):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self._server.wait(PATIENCE_S)
        # A new server refuses to start while an old backend holds the shared memory.
        _wait_until(lambda: all(map(has_ended, backends)), "the backends to end")

    def close(self) -> None:
        """Stop the server and delete its data."""
        try:
            if self._server and self._server.poll() == -signal.SIGKILL:
                self.start()  # which frees the shared memory that the killed server left behind
            self.stop("immediate")
        finally:
            shutil.rmtree(self._folder, ignore_errors=True)

    def standby(self, name: str = "standby") -> "Cluster":
        """A copy, not yet started, that will stream from this one under `name`."""
        source = f"host=127.0.0.1 port={self.port} user=postgres application_name={name}"
        copy = Cluster({"primary_conninfo": source}, self.programs)
        copy._give(copy._folder)
        if copy._spawn("pg_basebackup", "--dbname", source, "--checkpoint=fast", "--no-sync").wait(
            PATIENCE_S
        ):
            raise ClusterError(f"pg_basebackup failed:\n{copy.log()}")
        (copy._data / "standby.signal").touch()
        return copy

    def forget_primary(self) -> None:
        """Have a standby that has not yet started come up as a primary, as a restored snapshot does."""
        (self._data / "standby.signal").unlink()

    def upgrade(self) -> None:
        """Move the data into a new cluster with `pg_upgrade`, and start that on the same port."""
        self.stop()
        old = self._data.rename(self._folder / "old")
        self._initialise()
        options = [
            "-d",
            str(old),
            "-b",
            str(self.programs.bin),
            "-p",
            str(free_port()),
            "-P",
            str(free_port()),
        ]
        if self._spawn("pg_upgrade", *options).wait(PATIENCE_S):
            raise ClusterError(f"pg_upgrade failed:\n{self.log()}")
        self.start()

    def promote(self) -> None:
        self.execute(self.url(), "SELECT pg_promote()")

    def configure(self, **settings: str) -> None:
        """Return once new sessions have these settings."""
        for name, value in settings.items():
            self.execute(self.url(), f"ALTER SYSTEM SET {name} = '{value}'")
        self.execute(self.url(), "SELECT pg_reload_conf()")
        _wait_until(
            lambda: all(self.execute(self.url(), f"SHOW {name}") == [(to,)] for name, to in settings.items()),
            "the new settings",
        )

    def adopt(self, file: Path) -> str:
        """The path of a copy that the server alone may read, as it demands of a key."""
        copy = Path(shutil.copy(file, self._folder))
        copy.chmod(0o600)
        self._give(copy)
        return str(copy)

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def create_database(self) -> str:
        """Make an empty database and return its URL."""
        name = f"test_{uuid.uuid4().hex}"
        self.execute(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url: str) -> None:
        self.execute(self.url(), f"DROP DATABASE IF EXISTS {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, url: str, sql: str, *arguments: object) -> list[asyncpg.Record]:
        return execute(url, sql, *arguments)

    def disk_bytes(self) -> int:
        total = 0
        for file in self._folder.rglob("*"):
            with contextlib.suppress(FileNotFoundError):  # The server removes files as it runs.
                total += file.stat().st_size
        return total

    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def _give(self, path: Path) -> None:
        if self._account:
            os.chown(path, self._account["user"], self._account["group"])

    def _initialise(self) -> None:
        self._give(self._folder)
        # --no-sync spares only initdb's own last flush: the server runs with fsync on.
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        if self._spawn("initdb", *options).wait(PATIENCE_S):
            raise ClusterError(f"initdb failed:\n{self.log()}")

    def _spawn(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [self.programs.bin / program, "-D", self._data, *arguments],
                cwd=self._folder,
                env=self.programs.environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._account,
            )

    def _is_ready(self) -> bool:
        """Read the server's own word, as pg_ctl does. The file may be a killed predecessor's."""
        try:
            lines = (self._data / "postmaster.pid").read_text().splitlines()
        except FileNotFoundError:
            return False
        return len(lines) >= 8 and lines[0] == str(self._server.pid) and lines[7].strip() == "ready"


def execute(url: str, sql: str, *arguments: object) -> list[asyncpg.Record]:
    """Run one statement. Its rows are indexed by name or position, and compare equal to tuples."""
    # On a thread of its own, since the caller's may already be running an event loop.
    with ThreadPoolExecutor(max_workers=1) as thread:
        return thread.submit(asyncio.run, _fetch(url, sql, arguments)).result()


async def _fetch(url: str, sql: str, arguments: tuple[object, ...]) -> list[asyncpg.Record]:
    connection = await asyncpg.connect(url, ssl=False, timeout=PATIENCE_S)
    try:
        return await connection.fetch(sql, *arguments, timeout=PATIENCE_S)
    finally:
        await connection.close()


def unprivileged_account() -> dict[str, Any]:
    """Popen's arguments for leaving root, as which PostgreSQL refuses to run."""
    if os.geteuid() != 0:
        return {}
    try:
        account = pwd.getpwnam("postgres")
    except KeyError:
        account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


def free_port() -> int:
    """One below the ephemeral range, so that no other socket is handed it while the server is down."""
    for port in random.SystemRandom().sample(range(20_000, 32_000), 100):
        if port in _recent_ports:
            continue
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            _recent_ports.append(port)
            return port
    raise ClusterError("Found no free port on 127.0.0.1.")


def has_ended(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def _wait_until(condition: Callable[[], bool], what: str, patience_s: float = PATIENCE_S) -> None:
    deadline = time.monotonic() + patience_s
    while not condition():
        if time.monotonic() > deadline:
            raise ClusterError(f"Waited {patience_s} s for {what}.")
        time.sleep(0.01)
