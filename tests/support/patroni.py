"""Three Postgres servers under Patroni, with an etcd of their own, all on loopback in a temporary folder."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import httpx
import psutil

from tests.support.postgres import PATIENCE_S, execute, free_port, has_ended, unprivileged_account
from tests.support.waiting import eventually

INSTALL_COMMAND = "apt-get install patroni etcd-server python3-etcd"
MEMBERS = ("db1", "db2", "db3")
RECOVERY_PATIENCE_S = 240


def is_installed():
    """Whether there is a Patroni, and an etcd that has the v2 API."""
    if not (shutil.which("patroni") and shutil.which("etcd")):
        return False
    usage = subprocess.run([shutil.which("etcd"), "--help"], env={}, capture_output=True, text=True)
    return "--enable-v2" in usage.stdout + usage.stderr


class PatroniCluster:
    """`settings` are Patroni's dynamic configuration. `with` returns once the cluster is healthy."""

    def __init__(self, settings, programs):
        self.settings, self.programs = settings, programs
        self.folder = Path(tempfile.mkdtemp(prefix="onceward-patroni-"))
        self.http = httpx.Client(trust_env=False, timeout=2)
        self.etcd_address = f"127.0.0.1:{free_port()}"
        self.members = [Member(self, name) for name in MEMBERS]
        self._account = unprivileged_account()
        self._etcd = None

    def __enter__(self):
        try:
            if self._account:
                os.chown(self.folder, self._account["user"], self._account["group"])
            self._start_etcd()
            self.members[0].start()
            self._until(self.leader)
            for member in self.members[1:]:
                member.start()
            self.until_healthy()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with contextlib.ExitStack() as stack:
            stack.callback(shutil.rmtree, self.folder, ignore_errors=True)
            stack.callback(self.http.close)
            if self._etcd:
                stack.callback(self._etcd.wait, PATIENCE_S)
                stack.callback(self._etcd.kill)
            for member in self.members:
                stack.callback(member.close)

    @property
    def url(self):
        """Lists every member, as a ledger's URL would."""
        return f"postgresql://postgres@{','.join(each.address for each in self.members)}/postgres"

    def leader(self, besides=None):
        """The member that Patroni says is a running primary and holds the lock, or None."""
        return next((each for each in self.members if each is not besides and each.is_a("primary")), None)

    def until_replaced(self, old_leader):
        return self._until(lambda: self.leader(besides=old_leader))

    def until_healthy(self):
        """Return the leader, once both standbys stream from it and Patroni could promote one."""
        return self._until(self._healthy_leader)

    def switch_over(self, leader):
        # The answer may be a 503 that only says that it is taking long, so callers look at the outcome.
        answer = self.http.post(f"{leader.api}/switchover", json={"leader": leader.name}, timeout=PATIENCE_S)
        assert answer.status_code in (200, 503), answer.text

    def spawn(self, name, program, *arguments):
        """Its environment is made anew, so no variable can point it at another etcd, server or proxy."""
        with (self.folder / f"{name}.log").open("ab") as log:
            return subprocess.Popen(
                [shutil.which(program), *arguments],
                cwd=self.folder,
                env=self.programs.environment() | {"HOME": str(self.folder)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._account,
            )

    def _start_etcd(self):
        clients, peers = f"http://{self.etcd_address}", f"http://127.0.0.1:{free_port()}"
        self._etcd = self.spawn(
            "etcd",
            "etcd",
            "--name=only",
            "--enable-v2",
            "--data-dir=etcd",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=only={peers}",
        )
        self._until(lambda: self.answers(f"{clients}/health"))

    def answers(self, url):
        try:
            return self.http.get(url).status_code == 200
        except httpx.TransportError:
            return False

    def _healthy_leader(self):
        if not (leader := self.leader()):
            return None
        standbys = [each for each in self.members if each is not leader]
        streaming = "SELECT count(*) FROM pg_stat_replication WHERE state = 'streaming'"
        if not all(each.is_a("replica") for each in standbys) or leader.execute(streaming) != [(2,)]:
            return None
        if self.settings["synchronous_mode"] and not any(each.is_a("synchronous") for each in standbys):
            return None
        return leader

    def _until(self, condition):
        try:
            return eventually(condition, RECOVERY_PATIENCE_S)
        except AssertionError as error:
            logs = [f"{log.name}:\n{log.read_text()[-3000:]}" for log in sorted(self.folder.glob("*.log"))]
            raise AssertionError("\n".join([str(error), *logs])) from None


class Member:
    """One Patroni and its Postgres, which stand for one machine."""

    def __init__(self, cluster, name):
        self._cluster, self.name = cluster, name
        self.address, self._api_address = (f"127.0.0.1:{free_port()}" for _ in range(2))
        self.api, self.url = f"http://{self._api_address}", f"postgresql://postgres@{self.address}/postgres"
        self._data = cluster.folder / name
        self._patroni = None
        self._frozen = []

    def start(self):
        file = self._cluster.folder / f"{self.name}.yaml"
        file.write_text(json.dumps(self._configuration()))
        file.chmod(0o644)
        self._patroni = self._cluster.spawn(self.name, "patroni", file)

    def is_a(self, role):
        """Ask the health check of that name in Patroni's API."""
        return not self._frozen and self._cluster.answers(f"{self.api}/{role}")

    def execute(self, sql, *arguments):
        return execute(self.url, sql, *arguments)

    def freeze(self):
        """Stop Patroni and Postgres where they are, with their connections open."""
        self._freeze(self._patronis_process())
        self._freeze(self._postmaster())

    def stop_sending_to_standbys(self):
        for (pid,) in self.execute("SELECT pid FROM pg_stat_replication"):
            self._freeze(psutil.Process(pid))

    def thaw(self):
        self._signal_frozen(signal.SIGCONT)

    def kill(self):
        """SIGKILL Patroni and Postgres, as when the machine is lost."""
        self.freeze()
        self._kill_frozen()
        self._patroni.wait(PATIENCE_S)

    def kill_postgres(self):
        """Leave Patroni running."""
        self._freeze(self._postmaster())
        self._kill_frozen()

    def close(self):
        self.thaw()
        if self._patroni:
            self._freeze(self._patronis_process())
            self._kill_frozen()
            self._patroni.wait(PATIENCE_S)
        # Patroni detaches the server. A server that quits frees its shared memory, and a killed one does not.
        if postmaster := self._postmaster():
            postmaster.send_signal(signal.SIGQUIT)
            eventually(lambda: has_ended(postmaster), PATIENCE_S)

    def _freeze(self, parent):
        """The parent is first, so that it starts no child after they have been listed."""
        if parent is None:
            return
        parent.suspend()
        eventually(lambda: has_ended(parent) or parent.status() == psutil.STATUS_STOPPED)
        self._frozen.append(parent)
        for child in parent.children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                child.suspend()
                self._frozen.append(child)

    def _kill_frozen(self):
        killed = self._signal_frozen(signal.SIGKILL)
        eventually(lambda: all(map(has_ended, killed)), PATIENCE_S)

    def _signal_frozen(self, number):
        frozen, self._frozen = self._frozen, []
        for process in frozen:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return frozen

    def _patronis_process(self):
        return psutil.Process(self._patroni.pid) if self._patroni.poll() is None else None

    def _postmaster(self):
        """The file may be a killed server's, so its process counts only if it works in this data folder."""
        with contextlib.suppress(FileNotFoundError, ValueError, psutil.Error):
            process = psutil.Process(int((self._data / "postmaster.pid").read_text().partition("\n")[0]))
            if Path(process.cwd()) == self._data.resolve():
                return process
        return None

    def _configuration(self):
        cluster = self._cluster
        return {
            "scope": "ledger",
            "name": self.name,
            "restapi": {"listen": self._api_address, "connect_address": self._api_address},
            # Over the v3 API, Patroni 3.0.2 lets a leader that was frozen overwrite its successor's lock.
            "etcd": {"hosts": cluster.etcd_address},
            "watchdog": {"mode": "off"},
            "bootstrap": {
                "dcs": cluster.settings,
                "initdb": [{"encoding": "UTF8"}, {"locale": "C"}, "data-checksums"],
            },
            "postgresql": {
                "listen": self.address,
                "connect_address": self.address,
                "data_dir": str(self._data),
                "bin_dir": str(cluster.programs.bin),
                "pgpass": str(cluster.folder / f"{self.name}.pgpass"),
                "authentication": {
                    "superuser": {"username": "postgres"},
                    "replication": {"username": "replicator"},
                },
                "pg_hba": ["host all all 127.0.0.1/32 trust", "host replication all 127.0.0.1/32 trust"],
                "parameters": {"unix_socket_directories": "", "log_min_error_statement": "panic"},
                "basebackup": {"checkpoint": "fast"},
            },
        }
