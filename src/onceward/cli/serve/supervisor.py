"""`--workers`: several processes on the same two sockets. To the ledger, each is a replica."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import structlog

from onceward.cli.serve.process import STOP_SIGNALS, Setup, run_process
from onceward.cli.shared.output import CHECK_FAILED
from onceward.engine.telemetry.counts import Counts

RESTART_PAUSE_S = 1.0

log = structlog.get_logger()


def supervise(setup: Setup, count: int, on_ready: Callable[[], None]) -> int:
    supervisor = _Supervisor(setup, count)
    if not supervisor.start():
        supervisor.stop()
        return CHECK_FAILED
    on_ready()
    supervisor.replace_the_dead_until_signalled()
    return supervisor.stop()


class _Supervisor:
    def __init__(self, setup: Setup, count: int) -> None:
        self._setup = setup
        self._count = count
        self._counts = Counts(setup.policy, count)
        self._workers: list[BaseProcess] = []
        # Workers stop when this pipe closes, which it also does if the supervisor is killed.
        self._lifeline_out, self._lifeline_in = os.pipe()
        self._ready_out, self._ready_in = os.pipe()
        self._signal_out, signal_in = os.pipe()
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: os.write(signal_in, b"."))

    def start(self) -> bool:
        """False if a worker ends before it is ready."""
        for place in range(self._count):
            self._workers.append(self._fork(place))
            if self._ready_out not in wait([self._ready_out, self._workers[-1].sentinel]):
                return False
            os.read(self._ready_out, 1)
        return True

    def replace_the_dead_until_signalled(self) -> None:
        while self._signal_out not in wait(
            [self._signal_out, *(worker.sentinel for worker in self._workers)]
        ):
            if wait([self._signal_out], RESTART_PAUSE_S):
                return
            for place, worker in enumerate(self._workers):
                if not worker.is_alive():
                    log.error(
                        "A worker ended, and is being replaced.", pid=worker.pid, status=worker.exitcode
                    )
                    self._workers[place] = self._fork(place)

    def stop(self) -> int:
        os.close(self._lifeline_in)
        self._setup.caller.close()
        for worker in self._workers:
            worker.join()
        return CHECK_FAILED if any(worker.exitcode for worker in self._workers) else 0

    def _fork(self, place: int) -> BaseProcess:
        worker = multiprocessing.get_context("fork").Process(target=self._work, args=(place,))
        worker.start()
        return worker

    def _work(self, place: int) -> None:
        self._counts.take_row(place)
        os.close(self._lifeline_in)
        raise SystemExit(run_process(self._setup, self._report_ready, self._lifeline_out, self._counts))

    def _report_ready(self) -> None:
        os.write(self._ready_in, b".")
