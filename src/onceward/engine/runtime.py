"""What every part of the engine shares. The world comes in through here, so a simulation can supply it."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from random import Random
from typing import Any, TypeVar

import structlog

from onceward.engine.claims import Claims
from onceward.engine.signing import SigningSender
from onceward.engine.telemetry.counts import Counts
from onceward.engine.telemetry.journal import log_changes
from onceward.engine.telemetry.meter import Meter
from onceward.engine.telemetry.telemetry import Telemetry
from onceward.engine.waiting import Watcher
from onceward.ledger.ledger import Ledger
from onceward.ledger.store import Store
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.policy.schema import Policy
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations.webhooks import Announcing
from onceward.upstream.mcp.client import McpClient
from onceward.upstream.mcp.endpoint import Endpoint
from onceward.upstream.sender import Sender

T = TypeVar("T")

log = structlog.get_logger()


class Runtime:
    def __init__(
        self,
        policy: Policy,
        store: Store,
        sender: Sender,
        clock: Callable[[], float],
        random: Random,
        telemetry: Telemetry | None = None,
    ) -> None:
        self.policy = ActivePolicy.of(policy)
        self._sender = sender
        self.mcp_clients = {
            name: McpClient(
                Endpoint(
                    SigningSender(sender, upstream) if upstream.sign else sender,
                    upstream.url,
                    clock,
                    policy.limits.response,
                    upstream.holds_idempotency_key,
                )
            )
            for name, upstream in policy.upstreams.items()
            if upstream.speaks_mcp
        }
        self.clock = clock
        """Monotonic seconds. Times that are stored come from the ledger."""
        self.jitter = random.random
        self.ledger = Ledger(store, clock, partial(Announcing, policy=self.policy) if policy.notify else None)
        self.claims = Claims(f"{random.getrandbits(64):016x}")
        self.watcher = Watcher(self.ledger)
        telemetry = telemetry or Telemetry(Meter(Counts(policy)))
        self.meter, self.tracer = telemetry.meter, telemetry.tracer
        self.ledger.listen(self.meter.committed)
        self.ledger.listen(log_changes)
        self.stopping = False
        self.told_to_stop = asyncio.Event()
        self.tasks: dict[asyncio.Task[Any], None] = {}

    def sender_for(self, upstream: str) -> Sender:
        return self.mcp_clients.get(upstream, self._sender)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start work that must finish even if whoever asked for it does not wait."""
        task = asyncio.create_task(work)
        self.tasks[task] = None
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        del self.tasks[task]
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, LedgerUnavailable):  # The ledger reports its own outages.
            log.error("A background task failed.", exc_info=error)
