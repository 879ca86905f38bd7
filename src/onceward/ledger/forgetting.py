"""Deletes workflows and their operations for good, when retention says that their time is up.

Their events go too. Each event leaves its "remains" in the audit chain, so that the chain can still be
verified without it (see `audit/chain.py`).

Each function here is one short transaction. It raises `Conflict`, and deletes nothing, if one of the
workflows has changed since it was read or an event is not yet sealed.
"""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from onceward.ledger import control, sql
from onceward.ledger.audit.chain import digest_of, remains_of
from onceward.ledger.store import Store, Transaction
from onceward.model.ledger_errors import Conflict
from onceward.model.records import Operation, Workflow

POINTERS_AT_ONCE = 2000


async def forget(store: Store, workflows: Collection[Workflow], operations: Collection[Operation]) -> None:
    """Delete whole workflow trees, with their operations and all else that is kept about them."""
    workflow_ids = [each.id for each in workflows]
    remains = await _remains_of_events(store, workflow_ids + [op.id for op in operations])
    # "0" is the character after "/", so each range holds the ids that begin with "WORKFLOW/plan/".
    plan_ranges = [(f"{each.id}/plan/", f"{each.id}/plan0") for each in workflows if each.plan]
    async with _deleting(
        store, workflows, workflows=len(workflows), operations=len(operations)
    ) as transaction:
        await _delete_operations(transaction, operations, remains)
        await transaction.query("delete_events", workflow_ids)
        await transaction.for_each("delete_payloads_between", plan_ranges)
        await transaction.query("delete_pointers", workflow_ids)
        await transaction.query("delete_workflows", workflow_ids)


async def forget_operations(
    store: Store, tree: Collection[Workflow], operations: Collection[Operation]
) -> None:
    """Delete some of the operations of a tree that is too large for `forget`."""
    remains = await _remains_of_events(store, [op.id for op in operations])
    async with _deleting(store, tree, workflows=0, operations=len(operations)) as transaction:
        await _delete_operations(transaction, operations, remains)


async def forget_pointers(store: Store, tree: Collection[Workflow]) -> bool:
    """Delete some of the pointers of such a tree. Returns False if it had none left."""
    found = await store.query("pointers_of_workflows", [each.id for each in tree], POINTERS_AT_ONCE)
    if found:
        async with _deleting(store, tree, workflows=0, operations=0) as transaction:
            await transaction.query(
                "delete_pointers_by_id", [each.id for each in tree], [each for (each,) in found]
            )
    return bool(found)


@asynccontextmanager
async def _deleting(
    store: Store, unchanged: Collection[Workflow], /, **counts: int
) -> AsyncIterator[Transaction]:
    versions = {each.id: each.version for each in unchanged}
    now, control_row = await control.read(store)
    async with store.transaction("exclusive") as transaction:
        if dict(await transaction.query("workflow_versions", list(versions))) != versions:
            raise Conflict("A workflow changed after it was read.")
        # Writing the control row fails every commit that is under way, so none can put a deleted row back.
        await control.record(transaction, control_row, now, control.SYSTEM_ACTOR, "forgotten", **counts)
        yield transaction


async def _delete_operations(
    transaction: Transaction, operations: Collection[Operation], remains: list[tuple[int, bytes]]
) -> None:
    operation_ids = [op.id for op in operations]
    payload_ids = [
        f"{op.id}/{number}"
        for op in operations
        for number in range(op.expired_payloads + 1, op.payload_count + 1)
    ]
    await transaction.for_each("keep_remains", remains)
    await transaction.query("delete_events", operation_ids)
    await transaction.query("delete_payloads", payload_ids)
    await transaction.query("delete_terms", sql.no_terms(operation_ids))
    await transaction.query("delete_retry_counts", operation_ids)
    await transaction.query("delete_operations", operation_ids)


async def _remains_of_events(store: Store, subjects: list[str]) -> list[tuple[int, bytes]]:
    """Return the position in the chain, and the remains to keep there, for each event of the subjects."""
    remains = []
    for position, key_id, *event in await store.query("links_of_subjects", subjects):
        if position is None:
            raise Conflict("An event has yet to be sealed.")
        key = store.encryption.keys.key(key_id) if key_id else None
        remains.append((position, remains_of(position, digest_of(event), key)))
    return remains
