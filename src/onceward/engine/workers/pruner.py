"""Applies `retention`: it removes old bodies, and later whole workflows with their keys.

A pass works in small commits, so it can be interrupted at any point and run again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from onceward.engine.duties import Duty
from onceward.engine.workers import duplicates
from onceward.ledger.audit.chain import seal_all
from onceward.ledger.forgetting import forget
from onceward.ledger.ledger import Ledger
from onceward.ledger.search import Cursor, Search
from onceward.model.ledger_errors import Conflict
from onceward.model.records import Operation, Workflow
from onceward.policy.schema import Retention
from onceward.rules import holds
from onceward.rules.upkeep.retention import ExpireBodies, RetentionCutoff, forgettable_tree

AT_ONCE = 100
PASSES_PER_PERIOD = 20
SHORTEST_PAUSE_S = 0.5
LONGEST_PAUSE_S = 3600.0
FIRST_PASS_WITHIN_S = 60.0


def pruning_duties(ledger: Ledger, retention: Retention) -> list[Duty]:
    """The duty that applies `retention`, or no duty if the policy keeps everything."""
    periods_s = [each for each in (retention.bodies, retention.keys) if each is not None]
    if not periods_s:
        return []
    pause_s = min(max(min(periods_s) / PASSES_PER_PERIOD, SHORTEST_PAUSE_S), LONGEST_PAUSE_S)
    first_pause_s = min(pause_s, FIRST_PASS_WITHIN_S)
    return [Duty("apply retention", lambda: Pruning(ledger).run(retention), pause_s, first_pause_s)]


@dataclass(slots=True)
class Pruning:
    """One pass over the ledger. Its counters say how much it has removed."""

    ledger: Ledger
    on_progress: Callable[[str, int], None] = lambda _what, _rows: None
    """This is called with `bodies` or `keys`, and the number of further rows that have been looked at."""
    bodies: int = 0
    """The number of operations whose bodies were removed."""
    operations: int = 0
    workflows: int = 0
    tallies: int = 0

    async def run(self, retention: Retention) -> None:
        store = self.ledger.store
        now, steady_now, is_held = await self.ledger.read(
            lambda snapshot: (snapshot.now, snapshot.steady_now, holds.is_held(snapshot))
        )
        if is_held:
            return  # A hold means an incident, during which old records may be needed as evidence.
        if retention.keys is not None:
            await seal_all(store)
            for search in (store.search_operations, store.search_workflows):
                await self._forget_all(
                    search, RetentionCutoff(now - retention.keys, steady_now - retention.keys)
                )
            await self._forget_tallies(now - retention.keys, steady_now)
        if retention.bodies is not None:
            await self._expire_bodies(RetentionCutoff(now - retention.bodies, steady_now - retention.bodies))

    async def _expire_bodies(self, cutoff: RetentionCutoff) -> None:
        while due := await self.ledger.store.query("operations_to_expire", cutoff.date, AT_ONCE):
            commands = [ExpireBodies(operation, workflow_id, cutoff) for operation, workflow_id in due]
            self.bodies += sum(await asyncio.gather(*map(self.ledger.submit, commands)))
            self.on_progress("bodies", len(due))

    async def _forget_all(
        self, search: Callable[[Search], Awaitable[Sequence[Operation | Workflow]]], cutoff: RetentionCutoff
    ) -> None:
        after = Cursor(cutoff.date, 0, "")
        while rows := await search(Search(AT_ONCE, after=after)):
            last = rows[-1]
            after = Cursor(last.created_at, last.position if isinstance(last, Operation) else 0, last.id)
            workflow_ids = {row.workflow_id if isinstance(row, Operation) else row.id: None for row in rows}
            with suppress(Conflict):  # One of them has changed meanwhile. The next pass tries them again.
                await self._forget(list(workflow_ids), cutoff)
            self.on_progress("keys", len(rows))

    async def _forget(self, workflow_ids: list[str], cutoff: RetentionCutoff) -> None:
        questions = (self.ledger.read(partial(forgettable_tree, each, cutoff)) for each in workflow_ids)
        trees = {tree.workflows[0].id: tree for tree in await asyncio.gather(*questions) if tree}
        workflows = [each for tree in trees.values() for each in tree.workflows]
        operations = [each for tree in trees.values() for each in tree.operations]
        if workflows:
            await forget(self.ledger.store, workflows, operations)
            self.operations += len(operations)
            self.workflows += sum(each.name is not None for each in workflows)

    async def _forget_tallies(self, older_than: float, steady_now: float) -> None:
        query = partial(self.ledger.store.query, "delete_old_tallies")
        while gone := await query(older_than, steady_now, duplicates.TALLY_ID, 10 * AT_ONCE):
            self.tallies += len(gone)
