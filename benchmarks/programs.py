"""Finding, starting and watching the programs that take part."""

import os
import re
import shutil
import socket
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.failure import BenchFailed, require, wait_for

PEERS_BIN = Path(__file__).parents[1] / ".tools/peers/bin"
HOW_TO_INSTALL = "On Debian or Ubuntu: sudo apt-get install wrk nginx-light libnginx-mod-http-echo"


def find(program: str) -> str:
    # Debian puts nginx in a folder that only root has on its path.
    path = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    if path is None:
        raise BenchFailed(f"The benchmarks need {program}, which is not installed. {HOW_TO_INSTALL}")
    return path


def peer_program(name: str) -> Path:
    require((PEERS_BIN / name).exists(), f"{name} is not installed in .tools/peers: run `make bench`.")
    return PEERS_BIN / name


def said_by(program: str, option: str) -> str:
    said = subprocess.run([find(program), option], capture_output=True, text=True, check=False)
    return said.stdout + said.stderr


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serving(
    command: Sequence[str | Path], port: int, log_file: Path, environment: Mapping[str, str] | None = None
) -> Iterator[int]:
    """Run a server for the length of the block, which is given its process id.

    Of this process's variables it inherits only the path, so none can turn on a peer's telemetry.
    """
    with (
        log_file.open("w") as log,
        subprocess.Popen(
            command, env={"PATH": os.environ["PATH"], **(environment or {})}, stdout=log, stderr=log
        ) as server,
    ):
        try:
            wait_for(f"{command[0]} to listen", lambda: server.poll() is not None or _is_listening(port))
            require(server.poll() is None, f"{command[0]} did not start:\n{log_file.read_text()}")
            yield server.pid
        finally:
            server.kill()


def cpu_s(pid: int) -> float:
    """User and system time of a process and of its children, living or ended."""
    parent = psutil.Process(pid)
    total_s = 0.0
    for process in (parent, *parent.children()):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total_s += times.user + times.system + times.children_user + times.children_system
    return total_s


def reset_peak_memory(pid: int) -> None:
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def peak_memory_mb(pid: int) -> float:
    """The kernel's high-water mark of the resident set, which unlike sampling misses no spike."""
    [kib] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kib) * 1024 / 1e6


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
