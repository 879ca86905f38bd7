"""Loads the operations and workflows that the console's pages show.

A page finds ids with a query from `ledger.reports`, and loads their records here. Arguments and responses go
through `rules.display.views`, as they do for the API, so a page never shows a redacted field.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import replace

from onceward.engine.engine import Engine
from onceward.ledger import retry_counts
from onceward.ledger.retry_counts import RetryAnswer, RetryCount
from onceward.ledger.store import Store
from onceward.model import refusals
from onceward.model.ledger_errors import CorruptRow, MissingKey
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import OPERATION, WORKFLOW, Index, Snapshot, for_each
from onceward.rules import wording
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import views

RecordT = TypeVar("RecordT", Operation, Workflow)
ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


@dataclass(frozen=True, slots=True)
class Evidence:
    """An operation with what was sent and what was answered, for a person to decide on.

    Redacted values are hidden in the other fields and in `op.reason`, but not in `op.path`.
    """

    op: Operation
    path: str
    args: object
    """This is None if the arguments have expired, or are too large for a list."""
    key_headers: object
    """The request's values for the route's `key.headers`, which say whose account the call is for."""
    response: dict[str, object] | None
    replays: RetryCount
    refusals: RetryCount


@dataclass(frozen=True, slots=True)
class PageReader:
    engine: Engine

    @property
    def store(self) -> Store:
        return self.engine.ledger.store

    async def load(self, index: Index[RecordT], ids: list[str]) -> list[RecordT]:
        """Return the records with these ids, in the same order, leaving out any that do not exist."""
        if not ids:
            return []
        return await self.engine.ledger.read(
            lambda snapshot: [record for each in ids if (record := snapshot.get(index, each))],
            *[(index, each) for each in ids],
        )

    async def operation(self, operation_id: str) -> Operation:
        """Return the operation with this id. Raises `Refusal` if there is none."""
        found = await self.load(OPERATION, [operation_id])
        if not found:
            raise refusals.no_such_operation()
        return found[0]

    async def workflow(self, workflow_id: str) -> Workflow:
        """Return the workflow with this id. Raises `Refusal` if there is none, or if it has no name."""
        found = await self.load(WORKFLOW, [workflow_id])
        if not found or found[0].name is None:
            raise wording.no_such_workflow()
        return found[0]

    async def brief_evidence(self, ops: list[Operation]) -> list[Evidence]:
        """Return evidence for a page of several operations. It omits the arguments of large requests."""
        policy = self.engine.policy

        async def load(some: list[Operation]) -> list[Evidence]:
            return await self._evidence(
                some, lambda snapshot: views.operation_list(snapshot, some, policy), views.listed_response
            )

        return await load_readable(ops, load, _without_bodies)

    async def full_evidence(self, op: Operation) -> Evidence:
        policy = self.engine.policy
        [evidence] = await self._evidence(
            [op], lambda snapshot: [views.operation_view(snapshot, op, policy)], views.response_view
        )
        return evidence

    async def _evidence(
        self,
        ops: list[Operation],
        make_views: Callable[[Snapshot], list[dict[str, Any]]],
        show_response: Callable[[Snapshot, Operation, ActivePolicy], dict[str, object] | None],
    ) -> list[Evidence]:
        policy = self.engine.policy
        counts = await retry_counts.read(self.store, [op.id for op in ops])

        def evidence_in(snapshot: Snapshot) -> list[Evidence]:
            responses = for_each(ops, lambda op: show_response(snapshot, op, policy))
            key_headers = for_each(ops, lambda op: views.account_view(snapshot, op, policy))
            parts = zip(ops, make_views(snapshot), key_headers, responses, strict=True)
            return [
                Evidence(
                    replace(op, reason=view["reason"]),
                    view["path"],
                    view["args"],
                    headers,
                    response,
                    replays=counts[op.id, RetryAnswer.REPLAYED],
                    refusals=counts[op.id, RetryAnswer.REFUSED],
                )
                for op, view, headers, response in parts
            ]

        return await self.engine.ledger.evaluate(evidence_in)


async def load_readable(
    items: list[ItemT],
    load: Callable[[list[ItemT]], Awaitable[list[ResultT]]],
    stand_in: Callable[[ItemT, str], ResultT],
) -> list[ResultT]:
    """Return a result for each item, so that one row which cannot be read does not take a whole page away.

    `stand_in` is given an item that needs such a row, and the cause.
    """
    try:
        return await load(items)
    except (CorruptRow, MissingKey) as error:
        if len(items) < 2:
            return [stand_in(each, str(error)) for each in items]
    half = len(items) // 2
    return [
        *await load_readable(items[:half], load, stand_in),
        *await load_readable(items[half:], load, stand_in),
    ]


def _without_bodies(op: Operation, cause: str) -> Evidence:
    """The reason and an undo's path are left out, since their secrets are known only from the bodies."""
    path = "" if op.is_undo_or_confirm else op.shown_path
    response: dict[str, object] = {"status": op.response_status, "body": None, "body_withheld": cause}
    shown = response if op.response_status else None
    return Evidence(replace(op, reason=cause), path, None, {}, shown, RetryCount(), RetryCount())
