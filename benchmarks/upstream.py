"""nginx as an upstream that costs next to nothing, and keeps its own list of effects."""

import os
import re
import signal
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks.failure import require
from benchmarks.programs import HOW_TO_INSTALL, find, free_port, said_by, serving

QUIET_S = 0.1
DELAY_S = 0.2

SLOW = "/slow"
"""Below this path an answer takes `DELAY_S`."""
READING = "/reading"
"""Below this one it waits for the whole body."""
FAILING = "/failing"
"""Below this one it is a 500."""
FILES = "/files"
"""`FILES/NAME/…` is answered with the file of that name."""

# nginx refuses a POST to a file, and serves the page for that error as a GET.
_FILES_LOCATION = """
    location ~ ^/files/(?<file>[^/]+)/ { error_page 405 =200 /file/$file; return 405; }
    location /file/ { alias ./; }
"""


@dataclass
class Upstream:
    url: str
    folder: Path
    pid: int = 0
    may_come_late: set[str] = field(default_factory=set)
    """Writes that wrk hung up on. After a stall they arrive in a later turn, and are no part of it."""

    def count_effects(self) -> int:
        return self._log.read_bytes().count(b"\n")

    def take_effects(self) -> list[str]:
        """The names of the writes that took effect since the last call, in order, once no more arrive."""
        size_bytes = -1
        while size_bytes != (size_bytes := self._log.stat().st_size):
            time.sleep(QUIET_S)
        effects = []
        for name in self._log.read_text().split():
            if name in self.may_come_late:
                self.may_come_late.remove(name)  # So a second arrival does count, and fails the check.
            else:
                effects.append(name)
        self._log.write_bytes(b"")
        return effects

    def take_effects_by_workflow(self) -> dict[str, list[str]]:
        """For writes whose names are their workflow's, a dot, and more."""
        arrived: dict[str, list[str]] = {}
        for name in self.take_effects():
            arrived.setdefault(name.partition(".")[0], []).append(name)
        return arrived

    def reload(self) -> None:
        """Have it replace its worker gracefully. Only one from `own_nginx` can."""
        os.kill(self.pid, signal.SIGHUP)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Within the block every call gets 429, and is told to come back in an hour."""
        flag = self.folder / "refusing"
        flag.touch()
        try:
            yield
        finally:
            flag.unlink()

    @property
    def _log(self) -> Path:
        return self.folder / "effects.log"


@contextmanager
def nginx(folder: Path) -> Iterator[Upstream]:
    with _running(folder, Path(__file__).with_name("nginx.conf").read_text()) as upstream:
        yield upstream


@contextmanager
def own_nginx(files: Mapping[str, bytes] | None = None) -> Iterator[Upstream]:
    """One for a single row, with a master process as in production. Below `FILES` it answers with `files`."""
    text = Path(__file__).with_name("nginx.conf").read_text().replace("master_process off;", "")
    text = text.replace("root .;", f"root .;\n{_FILES_LOCATION}")
    with tempfile.TemporaryDirectory(prefix="onceward-nginx-") as name:
        folder = Path(name)
        folder.chmod(0o755)  # Under root, the workers run as another user.
        for file, content in (files or {}).items():
            (folder / file).write_bytes(content)
        with _running(folder, text) as upstream:
            try:
                yield upstream
            finally:
                workers = psutil.Process(upstream.pid).children()
                os.kill(upstream.pid, signal.SIGTERM)  # Killing the master would leave its workers running.
                psutil.wait_procs(workers, timeout=10)


@contextmanager
def _running(folder: Path, text: str) -> Iterator[Upstream]:
    port = free_port()
    config = folder / "nginx.conf"
    for word, value in {"PORT": port, "DELAY_S": DELAY_S, "ECHO_MODULE": _echo_module()}.items():
        text = text.replace(word, str(value))
    config.write_text(text)
    with serving([find("nginx"), "-p", folder, "-c", config], port, folder / "nginx.log") as pid:
        yield Upstream(f"http://127.0.0.1:{port}", folder, pid)


def _echo_module() -> Path:
    folder = re.search(r"--modules-path=(\S+)", said_by("nginx", "-V"))
    module = Path(folder[1] if folder else "/usr/local/nginx/modules", "ngx_http_echo_module.so")
    require(module.exists(), f"The benchmarks need nginx's echo module, at {module}. {HOW_TO_INSTALL}")
    return module
