"""How pages read the ledger. Every query uses an index, and has a limit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import replace

from onceward.engine.engine import Engine
from onceward.model import refusals
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import OPERATION, WORKFLOW, Index, Snapshot, for_each
from onceward.rules import wording
from onceward.rules.display import views

R = TypeVar("R", Operation, Workflow)


@dataclass(frozen=True, slots=True)
class Evidence:
    """An operation with what was asked and answered, less what is hidden."""

    op: Operation
    path: str
    args: object
    key_headers: object
    response: dict[str, object] | None


@dataclass(frozen=True, slots=True)
class PageReader:
    engine: Engine

    async def rows(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        """`sql` is what both dialects have in common, with `$1` for a value."""
        return await self.engine.ledger.store.fetch(sql, sql.replace("$", "?"), *values)

    async def ids(self, sql: str, *values: object) -> list[str]:
        return [row[0] for row in await self.rows(sql, *values)]

    async def load(self, index: Index[R], ids: list[str]) -> list[R]:
        if not ids:
            return []
        return await self.engine.ledger.read(
            lambda snapshot: [record for each in ids if (record := snapshot.get(index, each))],
            *[(index, each) for each in ids],
        )

    async def operation(self, operation_id: str) -> Operation:
        for op in await self.load(OPERATION, [operation_id]):
            return op
        raise refusals.no_such_operation()

    async def workflow(self, workflow_id: str) -> Workflow:
        for workflow in await self.load(WORKFLOW, [workflow_id]):
            if workflow.name is not None:
                return workflow
        raise wording.no_such_workflow()

    async def evidence(self, ops: list[Operation]) -> list[Evidence]:
        """Without the arguments of large requests."""
        return await self._evidence(
            ops, lambda snapshot: views.operation_list(snapshot, ops, self.engine.policy)
        )

    async def in_full(self, op: Operation) -> Evidence:
        return (
            await self._evidence(
                [op], lambda snapshot: [views.operation_view(snapshot, op, self.engine.policy)]
            )
        )[0]

    async def _evidence(
        self, ops: list[Operation], view: Callable[[Snapshot], list[dict[str, Any]]]
    ) -> list[Evidence]:
        def question(snapshot: Snapshot) -> list[Evidence]:
            policy = self.engine.policy
            responses = for_each(ops, lambda op: views.quoted_response(snapshot, op, policy))
            accounts = for_each(ops, lambda op: views.account_view(snapshot, op, policy))
            return [
                Evidence(replace(op, reason=shown["reason"]), shown["path"], shown["args"], account, response)
                for op, shown, account, response in zip(ops, view(snapshot), accounts, responses, strict=True)
            ]

        return await self.engine.ledger.evaluate(question)


def placeholders(values: list[str]) -> str:
    return ", ".join(f"${number}" for number in range(1, len(values) + 1))
