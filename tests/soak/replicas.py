"""Three real `onceward serve` processes on one ledger, and the watch on their logs."""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path

from onceward.drills.proxy_process import ProxyProcess
from tests.soak.books import BROKEN
from tests.soak.plan import POLICY
from tests.support.postgres import free_port

COUNT = 3


class Replicas:
    def __init__(self, books, ledger_url, provider_url):
        self._books = books
        self._folder = Path(tempfile.mkdtemp(prefix="onceward-soak-"))
        (self._folder / "policy.yaml").write_text(POLICY)
        self.ports = [free_port() for _ in range(COUNT)]
        self.processes = []
        for port in self.ports:
            arguments = ["--policy", "policy.yaml", "--ledger", ledger_url]
            process = ProxyProcess(arguments, self._folder, {"PROVIDER": provider_url})
            # A port that the system picked could go to one of the many connections while its replica is down.
            process.url, process.admin_url = (f"http://127.0.0.1:{each}" for each in (port, free_port()))
            self.processes.append(process)

    async def __aenter__(self):
        try:
            for process in self.processes:
                await uninterrupted(process.start)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            process.kill()
        shutil.rmtree(self._folder)

    async def kill_and_restart(self, index):
        self._books.replica_killed()
        self.processes[index].kill()
        await uninterrupted(self.processes[index].start)

    def check_logs(self):
        """Report a traceback, and empty the logs, so that they do not grow with the run."""
        for log in self._folder.glob("proxy-*.log"):
            text = log.read_text(errors="replace")
            os.truncate(log, 0)
            if (at := text.find("Traceback")) >= 0:
                self._books.violation(BROKEN, f"a replica logged {text[max(0, at - 300) : at + 3000]}")


async def uninterrupted(work, *arguments):
    """Run `work` on a thread. A cancellation waits for it, so that no process starts after the cleanup."""
    running = asyncio.ensure_future(asyncio.to_thread(work, *arguments))
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.gather(running, return_exceptions=True)
        raise
