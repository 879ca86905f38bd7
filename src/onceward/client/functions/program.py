"""Keeps this process's jobs: it sends their heartbeats, sees their reports recorded, and asks for more.

A job is what the proxy gives a program to do: to run a function, to probe it or to undo it.
"""

import atexit
import json
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from threading import Condition, Event
from typing import Any, Literal, NamedTuple
from weakref import WeakSet

import httpx

from onceward.client.answers import raise_for_refusal
from onceward.client.functions.connection import Answer, Connection, in_thread
from onceward.client.refusals import NotYet, Refusal

BEAT_EVERY_S = 0.5
BEAT_PATIENCE_S = 1.0
"""The next heartbeat does not wait longer than this for the last, since it may reach a better replica."""
ASK_FOR_WORK_EVERY_S = 0.5
BACKGROUND_JOBS_AT_ONCE = 8
GIVEN_UP_PATIENCE_S = 6.0
CLOSING_PATIENCE_S = 30.0
"""How long a program that ends waits for its probes and undos, and for its reports to be recorded."""

log = logging.getLogger("onceward")


class Report(NamedTuple):
    outcome: Literal["succeeded", "not_executed", "unknown", "failed"]
    body: bytes = b""


@dataclass(slots=True, eq=False, weakref_slot=True)
class Job:
    details: dict[str, Any]
    """The job as the caller API gives it."""
    accepted_at: float = field(default_factory=time.monotonic)
    report: Report | None = None
    is_being_reported: bool = False


class FollowUps(NamedTuple):
    """What carries out a function's probes and its undos, for each that it has."""

    probe: Callable[[Job], Report] | None
    undo: Callable[[Job], Report] | None


class Program:
    """One client's guarded functions, and the jobs that this process has for them."""

    def __init__(self, connect: Callable[[], Connection], headers: Mapping[str, bytes]) -> None:
        self._connect, self._headers = connect, headers
        self._functions: dict[str, FollowUps] = {}
        self._has_follow_ups = self._is_closed = False
        self._begin_in_this_process()
        _PROGRAMS.add(self)

    @property
    def has_functions(self) -> bool:
        return bool(self._functions)

    def register(self, name: str, follow_ups: FollowUps) -> None:
        """Raises `ValueError` if the name is taken."""
        with self._changed:
            if name in self._functions:
                raise ValueError(f"Another function is already guarded as `{name}`. Give one its own `name`.")
            if not self.has_functions:
                atexit.register(self.close)
            self._functions[name] = follow_ups
            self._has_follow_ups |= any(follow_ups)
        if any(follow_ups):
            self.start()

    def start(self) -> None:
        """Start the threads that this process lacks. A forked one has none until it makes a call."""
        with self._changed:
            if self._is_closed:
                raise RuntimeError("This client has been closed, so its functions cannot be called.")
            for work in (self._keep_jobs, self._ask_for_work) if self._has_follow_ups else (self._keep_jobs,):
                if work not in self._started:
                    self._started.append(work)
                    Context().run(in_thread, work)  # Their work belongs to no caller's workflow.

    def post(self, target: str, body: bytes, headers: Mapping[str, bytes] | None = None) -> Future[Answer]:
        return self._connection.post(f"/_onceward/v1{target}", {**self._headers, **(headers or {})}, body)

    def accept(self, answer: Answer) -> Job:
        """Return the job in this answer, and send heartbeats for it until its report has been recorded."""
        job = Job(json.loads(answer.content))
        with self._changed:
            self._jobs.add(job)
        return job

    def has(self, job: Job) -> bool:
        """False in a process that was forked during the job."""
        return job in self._jobs

    def report(self, job: Job, report: Report) -> Future[Answer]:
        """Report how the job ended. If that fails, it is repeated with each heartbeat."""
        job.report, job.is_being_reported = report, True
        self._unrecorded.add(job)
        sent = self.post(f"/jobs/{job.details['id']}/{report.outcome}", report.body)
        sent.add_done_callback(partial(self._after_report, job))
        return sent

    def when_answered(self, sent: Future[Answer], then: Callable[[Answer], None]) -> None:
        """Deal with the answer for a caller who has given up. A program that ends waits a little for it."""

        def wait_and_act() -> None:
            try:
                if is_soon := bool(wait([sent], GIVEN_UP_PATIENCE_S).done):
                    then(sent.result())
            finally:
                self._end_background_job()
            if not is_soon:
                then(sent.result())

        with self._changed:
            self._background_jobs += 1
        in_thread(wait_and_act)

    @contextmanager
    def awaiting_workflow(self) -> Iterator[None]:
        """The block may wait for an abort, whose undos perhaps only this process has."""
        self._awaited_actions.add(action := object())
        try:
            if self._has_follow_ups and not self._is_closed:
                self.start()
            yield
        finally:
            self._awaited_actions.discard(action)

    def close(self) -> None:
        """Take no more work, and give what has been taken some time to be finished and recorded."""
        atexit.unregister(self.close)
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
            if not self._changed.wait_for(self._has_nothing_to_finish, CLOSING_PATIENCE_S):
                log.error("A function's outcome could not be recorded in time, so it will become unknown.")
        self._connection.close()

    def _begin_in_this_process(self) -> None:
        self.id = os.urandom(8).hex()
        """The proxy takes a call with this id as a sign that the program's other calls are still awaited."""
        self._connection = self._connect()
        self._changed = Condition()
        self._should_ask = Event()
        self._jobs: WeakSet[Job] = WeakSet()
        """A job that its caller has dropped, as after an ill-timed signal, gets no more heartbeats."""
        self._unrecorded: set[Job] = set()
        self._awaited_actions: set[object] = set()
        self._closes_with_worker = False
        self._started: list[Callable[[], None]] = []
        self._background_jobs = 0
        """The number of probes and undos under way, and of requests that may yet bring a job."""

    def _has_nothing_to_finish(self) -> bool:
        return not (self._background_jobs or self._unrecorded)

    def _after_report(self, job: Job, sent: Future[Answer]) -> None:
        try:
            raise_for_refusal(sent.result())
        except (NotYet, httpx.HTTPError):
            job.is_being_reported = False
            return
        except Refusal as refusal:
            log.error("The outcome of operation %s was not recorded. %s", job.details["operation"], refusal)
        with self._changed:
            self._jobs.discard(job)
            self._unrecorded.discard(job)
            self._changed.notify_all()

    def _keep_jobs(self) -> None:
        while self._jobs or self._background_jobs or not self._is_closed:
            time.sleep(BEAT_EVERY_S)
            with self._changed:
                jobs, now = [*self._jobs], time.monotonic()
            for job in jobs:
                if job.report and not job.is_being_reported:
                    self.report(job, job.report)
            # Most jobs are over before they need a heartbeat, which costs a commit.
            if lasting := [job.details["id"] for job in jobs if now - job.accepted_at > BEAT_EVERY_S / 2]:
                wait([self.post("/jobs/heartbeat", json.dumps({"jobs": lasting}).encode())], BEAT_PATIENCE_S)

    def _ask_for_work(self) -> None:
        last_error, job = "", None
        while True:
            if job is None:
                self._should_ask.wait(ASK_FOR_WORK_EVERY_S)
            self._should_ask.clear()
            with self._changed:
                self._changed.wait_for(lambda: self._background_jobs < BACKGROUND_JOBS_AT_ONCE)
                if self._is_closed:
                    return
                self._background_jobs += 1
            try:
                job, last_error = self._take_job(), ""
            except (Refusal, httpx.HTTPError) as error:
                job = None
                if last_error != (last_error := f"{type(error).__name__}: {error}"):
                    log.warning("Probes and undos are waiting, since none could be fetched. %s", last_error)
            if job:
                in_thread(partial(self._carry_out, job))
            else:
                self._end_background_job()

    def _may_take_job(self) -> bool:
        """A pool kills its workers without warning, and any other worker ends without running `atexit`."""
        import multiprocessing.util

        if multiprocessing.parent_process() and not self._closes_with_worker:
            self._closes_with_worker = True
            multiprocessing.util.Finalize(None, self.close, exitpriority=100)
        return bool(self._awaited_actions) or not multiprocessing.current_process().daemon

    def _take_job(self) -> Job | None:
        if not self._may_take_job():
            return None
        functions = self._functions.copy()
        wanted = {
            "probes": [name for name, each in functions.items() if each.probe],
            "undos": [name for name, each in functions.items() if each.undo],
        }
        raise_for_refusal(answer := self.post("/jobs/take", json.dumps(wanted).encode()).result())
        return self.accept(answer) if answer.status == HTTPStatus.ACCEPTED else None

    def _carry_out(self, job: Job) -> None:
        report = Report("unknown")
        try:
            report = getattr(self._functions[job.details["function"]], job.details["kind"])(job)
        finally:
            wait([self.report(job, report)])
            self._end_background_job()
            self._should_ask.set()  # The next undo may have been waiting for this one.

    def _end_background_job(self) -> None:
        with self._changed:
            self._background_jobs -= 1
            self._changed.notify_all()


_PROGRAMS: WeakSet[Program] = WeakSet()


def _begin_in_child() -> None:
    """A forked process has none of its parent's threads, and must use none of its connections or jobs."""
    for program in _PROGRAMS:
        program._begin_in_this_process()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_begin_in_child)
