"""nginx as an upstream that costs next to nothing, and keeps its own list of effects."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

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


@dataclass
class Upstream:
    url: str
    folder: Path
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
    port = free_port()
    config = folder / "nginx.conf"
    text = Path(__file__).with_name("nginx.conf").read_text()
    for word, value in {"PORT": port, "DELAY_S": DELAY_S, "ECHO_MODULE": _echo_module()}.items():
        text = text.replace(word, str(value))
    config.write_text(text)
    with serving([find("nginx"), "-p", folder, "-c", config], port, folder / "nginx.log"):
        yield Upstream(f"http://127.0.0.1:{port}", folder)


def _echo_module() -> Path:
    folder = re.search(r"--modules-path=(\S+)", said_by("nginx", "-V"))
    module = Path(folder[1] if folder else "/usr/local/nginx/modules", "ngx_http_echo_module.so")
    require(module.exists(), f"The benchmarks need nginx's echo module, at {module}. {HOW_TO_INSTALL}")
    return module
