"""Applies `retention`: it removes old bodies, and later whole workflows with their keys.

A pass works in small commits, so it can be interrupted at any point and run again.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

from onceward.engine.duties import Duty
from onceward.engine.workers import duplicates
from onceward.ledger.audit.chain import seal_all
from onceward.ledger.forgetting import forget, forget_operations, forget_pointers
from onceward.ledger.ledger import Ledger
from onceward.ledger.search import Cursor, Search
from onceward.model.ledger_errors import Conflict
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import SCANNED_PER_BATCH, WORKFLOW, Snapshot, for_each
from onceward.policy.schema import Retention
from onceward.rules import holds
from onceward.rules.upkeep.retention import ExpireBodies, ForgettablePage, RetentionCutoff, forgettable_page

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
    _long_trees_seen: set[str] = field(default_factory=set)
    """A long tree comes up once for each page of its operations, and is checked only the first time."""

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
            after = Cursor.at(rows[-1])
            workflow_ids = {row.workflow_id if isinstance(row, Operation) else row.id: None for row in rows}
            await self._forget(list(workflow_ids), cutoff)
            self.on_progress("keys", len(rows))

    async def _forget(self, workflow_ids: list[str], cutoff: RetentionCutoff) -> None:
        """Delete those of the workflows' trees that may go. Short ones are read and deleted together."""
        while workflow_ids:
            first_pages = await self.ledger.read(
                partial(_first_pages, workflow_ids, cutoff), *[(WORKFLOW, each) for each in workflow_ids]
            )
            by_root = {page.workflows[0].id: page for page in first_pages if page}
            short = [page for page in by_root.values() if page.next is None]
            with suppress(Conflict):  # One of them has changed meanwhile. The next pass tries them again.
                await self._delete(
                    [each for page in short for each in page.workflows],
                    [op for page in short for op in page.operations],
                )
            for root_id, page in by_root.items():
                if page.next and root_id not in self._long_trees_seen:
                    self._long_trees_seen.add(root_id)
                    with suppress(Conflict):
                        await self._forget_long_tree(page.workflows, cutoff)
            workflow_ids = workflow_ids[len(first_pages) :]

    async def _forget_long_tree(self, tree: list[Workflow], cutoff: RetentionCutoff) -> None:
        """Check every page, and then delete the oldest first. If the tree is used again, the rest stays."""
        async for _ in self._pages(tree[0], cutoff):
            pass
        while await forget_pointers(self.ledger.store, tree):
            pass
        async for page in self._pages(tree[0], cutoff):
            await forget_operations(self.ledger.store, tree, page.operations)
            self.operations += len(page.operations)
        await self._delete(tree, [])

    async def _pages(self, root: Workflow, cutoff: RetentionCutoff) -> AsyncIterator[ForgettablePage]:
        """Raises `Conflict` at a page that must stay."""
        after = None
        while True:
            page = await self.ledger.read(
                partial(forgettable_page, root.id, cutoff, after), (WORKFLOW, root.id)
            )
            if page is None:
                raise Conflict("The tree is still needed.")
            yield page
            if (after := page.next) is None:
                return

    async def _delete(self, workflows: list[Workflow], operations: list[Operation]) -> None:
        if workflows:
            await forget(self.ledger.store, workflows, operations)
            self.operations += len(operations)
            self.workflows += sum(each.name is not None for each in workflows)

    async def _forget_tallies(self, older_than: float, steady_now: float) -> None:
        query = partial(self.ledger.store.query, "delete_old_tallies")
        while gone := await query(older_than, steady_now, duplicates.TALLY_ID, 10 * AT_ONCE):
            self.tallies += len(gone)


def _first_pages(
    workflow_ids: list[str], cutoff: RetentionCutoff, snapshot: Snapshot
) -> list[ForgettablePage | None]:
    """Return the first page of each workflow's tree, for as many of them as one batch may scan."""
    in_turn = takewhile(
        lambda each: each == workflow_ids[0] or snapshot.scanned < SCANNED_PER_BATCH, workflow_ids
    )
    return for_each(in_turn, lambda each: forgettable_page(each, cutoff, None, snapshot))
