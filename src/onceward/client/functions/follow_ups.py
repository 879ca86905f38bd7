"""Carries out a function's probe or undo, and says what to report."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from onceward.client.functions import running
from onceward.client.functions.callbacks import RESULT, Callback
from onceward.client.functions.program import Job, Report, log
from onceward.client.functions.signatures import Signature
from onceward.client.functions.values import Unstorable, as_json, as_text
from onceward.client.functions.waiting import Waiting

ERROR_CHARS = 500


async def run_probe(
    probe: Callback,
    signature: Signature,
    job: Job,
    waiting: Waiting,
    arguments: Mapping[str, Any] | None = None,
) -> Report:
    """`arguments` are those of a caller who is waiting. Without them, the stored ones are used."""
    try:
        if arguments is None:
            arguments = signature.restore_arguments(job.details["arguments"], probe.takes)
        found = await _call(probe, arguments, job, waiting)
        if found is None or found is False:
            return Report("not_executed")
        if isinstance(found, int | str | list | tuple | set | dict) and not found:
            raise ValueError(f"It returned {found!r}, which could be a result. For no effect, return None.")
    except Exception:
        log.exception("The probe of operation %s could not tell what happened.", job.details["operation"])
        return Report("unknown")
    return success(signature, None if signature.returns_nothing else found, job)


async def run_undo(undo: Callback, signature: Signature, job: Job, waiting: Waiting) -> Report:
    details = job.details
    try:
        if "arguments" not in details:
            raise Unstorable("the call's arguments have expired")
        arguments = signature.restore_arguments(details["arguments"], undo.takes)
        if undo.takes_result and "result" not in details and not signature.returns_nothing:
            raise Unstorable("the undo takes the call's result, which was not stored")
        if undo.takes_result:
            arguments[RESULT] = signature.restore_result(details.get("result"))
    except Unstorable as error:
        log.error("Operation %s was not undone, because %s.", details["operation"], error)
        return Report("failed", as_text({"error": str(error)}))
    try:
        result = await _call(undo, arguments, job, waiting)
    except BaseException as error:
        log.exception("The undo of operation %s raised an error.", details["operation"])
        return Report("unknown", describe(error))
    # The proxy reads the result only to see whether it says that the undo is pending or has failed.
    with suppress(Unstorable):
        return _within_limit(as_text(as_json(result, "result")), job)
    return Report("succeeded")


def success(signature: Signature, result: object, job: Job) -> Report:
    """The report for an effect that has happened, whether or not its result can be stored."""
    try:
        return _within_limit(signature.store_result(result), job)
    except Unstorable as error:
        log.warning(
            "Operation %s succeeded, but a retry will get `ResultUnavailable`, because %s.",
            job.details["operation"],
            error,
        )
        return Report("succeeded")


def describe(error: BaseException) -> bytes:
    text = type(error).__qualname__
    with suppress(Exception):  # An error's own `__str__` may raise.
        text += f": {error}"
    return json.dumps({"error": text[:ERROR_CHARS].encode(errors="replace").decode()}).encode()


def _within_limit(result: bytes, job: Job) -> Report:
    if len(result) > (limit_bytes := job.details["result_limit"]):
        raise Unstorable(f"`result` is longer than the limit of {limit_bytes} bytes")
    return Report("succeeded", result)


async def _call(callback: Callback, arguments: Mapping[str, Any], job: Job, waiting: Waiting) -> Any:
    outer = running.current.set(running.Running(job.details["operation"], job.details["kind"] == "undo"))
    try:
        return await waiting.call(partial(callback.call, arguments))
    finally:
        running.current.reset(outer)
