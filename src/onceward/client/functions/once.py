"""The decorator, which takes a call of a guarded function from its start to its report.

The proxy answers a call with the stored result, with a refusal, or with a job. The job is to run the
function, or to probe it first if an earlier call's outcome is unknown.
"""

import asyncio
import functools
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from onceward.client import confirmations, identity
from onceward.client.answers import raise_for_refusal
from onceward.client.functions import follow_ups, running
from onceward.client.functions.callbacks import Callback
from onceward.client.functions.connection import Answer
from onceward.client.functions.program import FollowUps, Job, Program, Report, log
from onceward.client.functions.running import Errors
from onceward.client.functions.signatures import Function, Signature, default_name, signature_of
from onceward.client.functions.values import Unstorable
from onceward.client.functions.waiting import Awaiting, Blocking, Waiting, without_loop
from onceward.client.refusals import IdentityMissing, Refusal, ResultUnavailable
from onceward.client.retries import RETRYABLE_ERRORS, Retries

FUNCTION_NAME_BYTES = 1024
LONGEST_SETTLE_S = 86_400


@dataclass(frozen=True, slots=True)
class Settings:
    """The arguments of `once`, which its docstring describes."""

    name: str | None
    intent: str | Sequence[str] | None
    probe: Function | None
    undo: Function | None
    not_executed: Errors
    settle_s: float


@dataclass(slots=True)
class _Replay:
    result: Any


def guard(function: Function, settings: Settings, program: Program, retries: int) -> Function:
    """Return the guarded form of a function. Raises `TypeError` or `ValueError` if it cannot be guarded."""
    _check_function(function)
    guarded = _Guarded(function, settings, program, retries)

    # The function is called here, and not in a coroutine that both share, which would alter a StopIteration.
    def call(*args: Any, **kwargs: Any) -> Any:
        if _is_within_undo():
            return function(*args, **kwargs)
        job = without_loop(guarded.begin(args, kwargs, guarded.blocking))
        if isinstance(job, _Replay):
            return job.result
        try:
            with _WithinFunction(job):
                result = _unless_coroutine(function(*args, **kwargs))
        except BaseException as error:
            without_loop(guarded.report_error(job, error, guarded.blocking))
            raise
        without_loop(guarded.report_result(job, result, guarded.blocking))
        return result

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        if _is_within_undo():
            return await function(*args, **kwargs)
        waiting = guarded.awaiting()
        job = await guarded.begin(args, kwargs, waiting)
        if isinstance(job, _Replay):
            return job.result
        try:
            with _WithinFunction(job):
                result = await function(*args, **kwargs)
        except GeneratorExit as error:  # The task is being destroyed, so nothing can be awaited.
            guarded.program.report(job, Report("unknown", follow_ups.describe(error)))
            raise
        except BaseException as error:
            await guarded.report_error(job, error, waiting)
            raise
        await guarded.report_result(job, result, waiting)
        return result

    return functools.wraps(function)(call_async if _is_async(function) else call)


class _Guarded:
    def __init__(self, function: Function, settings: Settings, program: Program, retries: int) -> None:
        self.program, self.blocking, self._retries = program, Blocking(), retries
        self._last_awaiting: Awaiting | None = None
        self._name = name = default_name(function) if settings.name is None else settings.name
        identity.checked_name(name, FUNCTION_NAME_BYTES)
        intent = [settings.intent] if isinstance(settings.intent, str) else settings.intent
        self._not_executed = _checked_errors(settings.not_executed)
        self._signature = signature = Signature(function, name, intent)
        self._probe = probe = Callback(settings.probe, signature, "probe") if settings.probe else None
        self._undo = undo = Callback(settings.undo, signature, "undo") if settings.undo else None
        if not 0 <= settings.settle_s <= LONGEST_SETTLE_S:
            raise ValueError(f"settle_s must be from 0 to {LONGEST_SETTLE_S}, not {settings.settle_s}.")
        declared = {
            "intent": None if intent is None else ",".join(intent),
            "settle": settings.settle_s if probe else None,
            "undo": "true" if undo else None,
        }
        query = urlencode({key: value for key, value in declared.items() if value is not None})
        self._target = f"/functions/{quote(name, safe='').replace('.', '%2E')}?{query}{query and '&'}program="
        program.register(
            name, FollowUps(self._run_probe if probe else None, self._run_undo if undo else None)
        )

    def awaiting(self) -> Awaiting:
        self.blocking.loop = loop = asyncio.get_running_loop()
        last = self._last_awaiting
        self._last_awaiting = awaiting = last if last and last.loop is loop else Awaiting(loop)
        return awaiting

    async def begin(self, args: Sequence[Any], kwargs: Mapping[str, Any], waiting: Waiting) -> Job | _Replay:
        """Return the job to run the function, or an earlier call's result. Raises `Refusal`."""
        arguments, headers = self._signature.bind(args, kwargs), self._naming_headers()
        body = self._signature.store_arguments(arguments, self._undo.takes if self._undo else ())
        self.program.start()
        retries = Retries(self._retries)
        while True:
            try:
                answer = await self._announce(body, headers, waiting)
            except ResultUnavailable as refusal:
                if refusal.effect == "done" and self._signature.returns_nothing:
                    return self._replay_of(None, refusal.again)
                raise
            except RETRYABLE_ERRORS as error:
                await waiting.sleep(retries.pause_s(error))
                headers.pop("prefer", None)
                continue
            if answer.status != HTTPStatus.ACCEPTED:
                return self._replay_of(self._stored_result(answer), answer.headers.get(confirmations.HEADER))
            job = self.program.accept(answer)
            if job.details["kind"] == "run":
                confirmations.note_write()
                return job
            if "prefer" not in headers:
                message = "An earlier call of %s may have taken effect, so this one waits for its probe."
                log.warning(message, self._name)
            await self._probe_first(job, arguments, waiting)
            headers["prefer"] = b"wait=%.3f" % job.details["wait"]

    async def report_result(self, job: Job, result: object, waiting: Waiting) -> None:
        if not self.program.has(job):
            return
        report = Report("succeeded")
        try:
            report = follow_ups.success(self._signature, result, job)
        finally:  # Even after an interruption, or the job would stay in flight for as long as the process.
            sent = self.program.report(job, report)
        with self._if_given_up(sent, lambda _: self._note_missed(job.details["operation"])):
            await _first_try_of(sent, waiting)

    async def report_error(self, job: Job, error: BaseException, waiting: Waiting) -> None:
        if self.program.has(job):
            # An interruption can come at any point, so it never shows that nothing happened.
            had_no_effect = isinstance(error, Exception) and isinstance(error, self._not_executed)
            report = Report("not_executed" if had_no_effect else "unknown", follow_ups.describe(error))
            await _first_try_of(self.program.report(job, report), waiting)

    def _run_probe(self, job: Job) -> Report:
        assert self._probe
        return without_loop(follow_ups.run_probe(self._probe, self._signature, job, self.blocking))

    def _run_undo(self, job: Job) -> Report:
        assert self._undo
        return without_loop(follow_ups.run_undo(self._undo, self._signature, job, self.blocking))

    def _naming_headers(self) -> dict[str, bytes]:
        names = identity.current_names()
        if not names:
            message = (
                f"{self._name} was not run, because a retry could not be recognised. Call it inside "
                "`with workflow(name):`. A thread needs `contextvars.copy_context().run`."
            )
            raise IdentityMissing({"code": IdentityMissing.code, "effect": "none", "message": message})
        if token := confirmations.current_token():
            names["again"] = token
        return {f"onceward-{field}": name.encode() for field, name in names.items()}

    async def _announce(self, body: bytes, headers: dict[str, bytes], waiting: Waiting) -> Answer:
        sent = self.program.post(self._target + self.program.id, body, headers)
        with self._if_given_up(sent, self._give_back):
            answer = await waiting.result(sent)
        raise_for_refusal(answer)
        if answer.status == HTTPStatus.NO_CONTENT:
            raise httpx.DecodingError("The server answered a call with 204, which is not from Onceward.")
        return answer

    async def _probe_first(self, job: Job, arguments: Mapping[str, Any], waiting: Waiting) -> None:
        report = Report("unknown")  # The call may have been recorded by a version that had a probe.
        try:
            if self._probe:
                report = await follow_ups.run_probe(self._probe, self._signature, job, waiting, arguments)
        finally:
            sent = self.program.report(job, report)
        await _first_try_of(sent, waiting)

    def _stored_result(self, answer: Answer) -> Any:
        try:
            return (
                None if self._signature.returns_nothing else self._signature.replayed_result(answer.content)
            )
        except Unstorable as error:
            message = f"This call already succeeded, so do not repeat it. Its stored {error}."
            problem = {"code": ResultUnavailable.code, "effect": "done", "message": message}
            raise ResultUnavailable(problem | {"operation": answer.headers["onceward-operation"]}) from None

    def _replay_of(self, result: Any, token: str | None) -> _Replay:
        confirmations.note_write(token)
        return _Replay(result)

    @contextmanager
    def _if_given_up(self, sent: Future[Answer], then: Callable[[Answer], None]) -> Iterator[None]:
        """If the caller is cancelled or gets a signal in the block, give `then` the answer when it comes."""
        try:
            yield
        except BaseException as error:
            if not (sent.done() and sent.exception() is error):
                self.program.when_answered(sent, then)
            raise

    def _give_back(self, answer: Answer) -> None:
        if answer.status == HTTPStatus.ACCEPTED:
            job = self.program.accept(answer)
            self.program.report(job, Report("not_executed" if job.details["kind"] == "run" else "unknown"))
        elif answer.status == HTTPStatus.OK:
            self._note_missed(answer.headers["onceward-operation"])

    def _note_missed(self, operation: str) -> None:
        """A caller who never got its result may make the call again in other words."""
        self.program.post(f"/operations/{operation}/missed", b"")


class _WithinFunction:
    """Sets what the function's own code sees: its operation, and whether its call was confirmed."""

    def __init__(self, job: Job) -> None:
        self._running = running.Running(job.details["operation"])
        self._confirmed_call = job.details["operation"] if job.details["confirmed"] else None

    def __enter__(self) -> None:
        self._outer = [running.current.set(self._running), *confirmations.hide_from_function()]
        if self._confirmed_call:
            self._outer.append(identity.enter_confirmed_call(self._confirmed_call))

    def __exit__(self, *_: object) -> None:
        with suppress(ValueError):  # A task that is destroyed runs this in another context.
            for token in self._outer:
                token.var.reset(token)


async def _first_try_of(report: Future[Answer], waiting: Waiting) -> None:
    """Wait for a report's first try. The function has run, so its caller gets the outcome in any case."""
    with suppress(httpx.HTTPError, Refusal):
        await waiting.result(report)


def _is_async(function: Function) -> bool:
    return any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))


def _is_within_undo() -> bool:
    """An undo is itself run once, and its workflow takes no more writes. So what it calls is not guarded."""
    now = running.current.get()
    return now is not None and now.is_undo


def _unless_coroutine(result: Any) -> Any:
    if inspect.iscoroutine(result):
        result.close()
        raise TypeError("A guarded function returned a coroutine, which was not run. Make it an `async def`.")
    return result


def _check_function(function: object) -> None:
    if isinstance(function, classmethod | staticmethod):
        raise TypeError(f"Put `once` below `@{type(function).__name__}`.")
    if not callable(function) or isinstance(function, type):
        raise TypeError(
            f"`once` takes a function, not a {type(function).__name__}. Put it below any `@tool`."
        )
    if inspect.iscoroutinefunction(inspect.unwrap(function)) and not _is_async(function):
        raise TypeError("A plain decorator hides whether this function is async. Put `once` below it.")
    if confirmations.ARGUMENT in signature_of(function).parameters:
        # As an argument, any made-up token would turn a retry into a different call.
        raise TypeError(
            f"A guarded function cannot take `{confirmations.ARGUMENT}`. Put `once` below `@for_model`."
        )
    for each in (function, inspect.unwrap(function), type(function).__call__):
        if inspect.isgeneratorfunction(each) or inspect.isasyncgenfunction(each):
            raise TypeError(
                "A generator cannot be guarded, since it acts after its call. Return a list instead."
            )


def _checked_errors(errors: Errors) -> tuple[type[BaseException], ...]:
    listed = (errors,) if isinstance(errors, type) else tuple(errors)
    if not all(isinstance(each, type) and issubclass(each, BaseException) for each in listed):
        raise TypeError("`not_executed` takes classes of exceptions, such as ConnectionRefusedError.")
    return listed
