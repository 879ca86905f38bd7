"""Runs `serve --workers N`: forks the worker processes, replaces any that dies, and stops them on a signal.

The workers accept connections on the same two sockets, and each runs an engine of its own. To the ledger,
each worker is a separate replica. The supervisor itself serves no request. It alone watches the policy
file, so that all workers serve the same policy, including one that is forked later.
"""

import multiprocessing
import os
import signal
import socket
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import uvloop

from onceward.cli.serve.policy_watch import POLL_S
from onceward.cli.serve.process import (
    STOP_SIGNALS,
    ServeSetup,
    Supervision,
    run_process,
    run_until,
    set_when_readable,
)
from onceward.cli.serve.worker_channel import WorkerChannel
from onceward.cli.shared.output import CHECK_FAILED
from onceward.engine.telemetry.counts import Counts
from onceward.logs import Log

RESTART_PAUSE_S = 1.0
"""The wait before a dead worker is replaced, so that one which keeps dying does not cause a busy loop."""

log = Log(__name__)


def supervise(setup: ServeSetup, on_ready: Callable[[], None]) -> int:
    """Run the workers until a signal comes, and return the exit status.

    `on_ready` is called once, when all the workers have started.
    """
    supervisor = _Supervisor(setup)
    if not supervisor.start_workers():
        supervisor.stop_workers()
        return CHECK_FAILED
    on_ready()
    supervisor.run_until_signalled()
    return supervisor.stop_workers()


class _Supervisor:
    """The parent of the workers. Every event that it waits for is a pipe, so one `wait` can watch several."""

    def __init__(self, setup: ServeSetup) -> None:
        self._setup = setup
        self._counts = Counts(setup.served.policy, setup.options.workers)
        self._reloader = setup.make_reloader(self._counts)
        self._workers: list[BaseProcess] = []
        self._channels: dict[int, socket.socket] = {}
        """The supervisor's end of each worker's channel, by the worker's index."""
        # The workers stop when the supervisor's end of this pipe closes, which also happens if it is killed.
        self._stop_read_fd, self._stop_write_fd = os.pipe()
        # A worker writes one byte to this pipe when it is ready.
        self._ready_read_fd, self._ready_write_fd = os.pipe()
        # SIGTERM or SIGINT writes one byte to this pipe.
        self._signal_read_fd, signal_write_fd = os.pipe()
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: os.write(signal_write_fd, b"."))

    def start_workers(self) -> bool:
        """Start the workers one after another. Returns false if one ends before it is ready."""
        for index in range(self._setup.options.workers):
            worker = self._fork_worker(index)
            self._workers.append(worker)
            if self._ready_read_fd not in wait([self._ready_read_fd, worker.sentinel]):
                return False
            os.read(self._ready_read_fd, 1)
        return True

    def run_until_signalled(self) -> None:
        """Reload the policy when that is due, and replace the workers that die."""
        while not wait([self._signal_read_fd], POLL_S):
            if self._setup.watch.take_due_reload():
                # The loop ends with the reload, because a worker must not be forked from a running one.
                uvloop.run(self._reload())
                self._counts.label_for(self._reloader.served.policy)
            if all(worker.is_alive() for worker in self._workers):
                continue
            if wait([self._signal_read_fd], RESTART_PAUSE_S):
                return
            for index, worker in enumerate(self._workers):
                if not worker.is_alive():
                    log.error(
                        "A worker ended, and is being replaced.", pid=worker.pid, status=worker.exitcode
                    )
                    self._workers[index] = self._fork_worker(index)

    def stop_workers(self) -> int:
        """Tell the workers to stop, wait until they have, and return the exit status."""
        os.close(self._stop_write_fd)
        # The caller port refuses new connections only once every process has closed its copy of the socket.
        self._setup.caller_socket.close()
        for worker in self._workers:
            worker.join()
        return CHECK_FAILED if any(worker.exitcode for worker in self._workers) else 0

    async def _reload(self) -> None:
        workers = [WorkerChannel(self._channels[index], each) for index, each in enumerate(self._workers)]
        await run_until(set_when_readable(self._signal_read_fd), self._reloader.reload(workers))

    def _fork_worker(self, index: int) -> BaseProcess:
        if index in self._channels:
            self._channels[index].close()
        self._channels[index], workers_end = socket.socketpair()
        with workers_end:
            worker = multiprocessing.get_context("fork").Process(
                target=self._run_worker, args=(index, workers_end)
            )
            worker.start()
        return worker

    def _run_worker(self, index: int, channel: socket.socket) -> None:
        """Serve in the child process, counting metrics in this worker's row of the shared counters."""
        self._counts.take_row(index)
        os.close(self._stop_write_fd)  # The copy inherited from the supervisor would keep the pipe open.
        setup = replace(self._setup, served=self._reloader.served, ledger=self._reloader.ledger)
        supervision = Supervision(self._stop_read_fd, self._counts, channel)
        raise SystemExit(run_process(setup, self._report_ready, supervision))

    def _report_ready(self) -> None:
        os.write(self._ready_write_fd, b".")
