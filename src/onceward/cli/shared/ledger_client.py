"""Answers a request to the operator API inside the command's own process, directly on a ledger.

The API's own handlers run on an engine that has no transports and is never started. So nothing is sent, no
duty runs, and the ledger gains no heartbeat and no name. This module is slow to load, so commands import it
only when they run.
"""

import logging
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import httpx

from onceward.admin.app import in_process_app
from onceward.cli.shared.ledger_access import command_actor, run_on_ledger
from onceward.cli.shared.operator_client import build_request, exit_if_refused
from onceward.cli.shared.output import print_note, printable
from onceward.cli.shared.settings import read_secret_keys
from onceward.engine.engine import Engine
from onceward.engine.telemetry import logs as change_logs
from onceward.engine.workflows import is_moving
from onceward.ledger import control, names
from onceward.ledger.audit.chain import seal_all
from onceward.ledger.store import Store
from onceward.model.records import Operation, Record, Workflow
from onceward.model.states import State
from onceward.policy.document import YamlDocument
from onceward.policy.schema import CallerSettings, Policy
from onceward.policy.substitution import Substitution


@dataclass(slots=True)
class LedgerClient:
    """An `OperatorClient` for the ledger at `url`."""

    url: str
    policy: Policy | None = None
    _changed: list[Record] = field(default_factory=list)
    """The records that the requests have changed."""
    _is_held: bool = False

    def call(
        self, method: str, path: str, *, query: dict[str, Any] | None = None, body: object = None
    ) -> dict[str, Any]:
        # The command prints its own result, so these would only repeat it.
        for name in ("httpx", change_logs.__name__):
            logging.getLogger(name).disabled = True
        request = build_request(method, f"http://ledger/v1{path}", query, body)
        with _interrupt_deferred():
            response = run_on_ledger(self.url, lambda store: self._respond(store, request))
        exit_if_refused(response)
        return dict(response.json())

    def print_work_left(self) -> None:
        """Say what the requests have left for a running process to send."""
        sentences = dict.fromkeys(filter(None, map(_work_left_in, self._changed)))
        if sentences:
            hold = ["The ledger is on hold: nothing is sent until `onceward ledger release`."]
            print_note(" ".join(["This command sent nothing.", *sentences, *(hold if self._is_held else [])]))

    async def _respond(self, store: Store, request: httpx.Request) -> httpx.Response:
        self._is_held = (await control.read(store))[1].held
        engine = await unstarted_engine(store, self.policy)
        engine.ledger.listen(lambda changes: self._changed.extend(changes.records.values()))
        transport = httpx.ASGITransport(in_process_app(engine, command_actor()))
        response = await transport.handle_async_request(request)
        await response.aread()
        if engine.ledger.well_since is not None:  # Something was committed.
            await seal_all(store)
        return response


async def unstarted_engine(store: Store, policy: Policy | None = None) -> Engine:
    """Return an engine on the open store, once it has made `unknown` what dead processes left in flight."""
    _, control_row = await control.read(store)
    # A key that the ledger does not have yet would make rows that the running processes cannot read.
    store.encryption.keys = read_secret_keys().only_wrapped(control_row.keyring)
    engine = Engine(policy or await _absent_policy(store), store, {}, time.monotonic, Random())
    await engine.free_abandoned()
    return engine


@contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """Let Ctrl-C take effect at the end of the block. A second Ctrl-C does not wait.

    Each request has an event loop of its own. An interrupt while asyncio makes or closes one prints a
    traceback, or is lost.
    """
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # A job in the background ignores the signal.
        return
    was_interrupted = False

    def note_interrupt(*_: object) -> None:
        nonlocal was_interrupted
        was_interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, note_interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if was_interrupted:
            raise KeyboardInterrupt


async def _absent_policy(store: Store) -> Policy:
    """Return a policy with no upstreams. It has the ledger's callers, so that their workflows are found."""
    known = await names.read(store, serves_anonymous=True)
    callers = {name: CallerSettings.model_construct(token="") for name in known["caller"] if name}
    return Policy.model_construct(
        version=1,
        callers=callers,
        upstreams={},
        renamed_upstreams={},
        renamed_callers={},
        document=YamlDocument("", {}),
        substitution=Substitution({}, Path()),
    )


def _work_left_in(record: Record) -> str | None:
    match record:
        case Operation(state=State.QUEUED, is_function=True, delayed=False):
            return "The function runs when its caller next calls it."
        case Operation(state=State.QUEUED, is_function=True):
            return "The undo is left to a running program that has registered its function."
        case Operation(state=State.QUEUED, needs_callers_credentials=True):
            return "A write that needs its caller's credentials is sent only by that caller's retry."
        case Operation(state=State.QUEUED):
            return (
                "A queued write is sent, when its turn comes, by the next running wrapper or proxy "
                f"that has the upstream `{printable(record.upstream)}`."
            )
        case Workflow() if is_moving(record):
            return (
                "The workflow's undos, confirms or steps are left to the next running wrapper or proxy "
                "that has their upstreams."
            )
    return None
