"""Removing workflow trees for good, so that the audit chain still holds without their events."""

from collections.abc import Collection

from onceward.ledger import control
from onceward.ledger.audit.chain import digest_of, remains_of
from onceward.ledger.store import Store
from onceward.model.ledger_errors import Conflict
from onceward.model.records import Operation, Workflow


async def forget(store: Store, workflows: Collection[Workflow], operations: Collection[Operation]) -> None:
    """Raises `Conflict`, with nothing removed, if any has changed or has an event that is not yet sealed."""
    workflow_ids, operation_ids = [each.id for each in workflows], [each.id for each in operations]
    subjects = workflow_ids + operation_ids
    remains = await _remains(store, subjects)
    payloads = [
        f"{op.id}/{number}"
        for op in operations
        for number in range(op.expired_payloads + 1, op.payload_count + 1)
    ]
    plans = [(f"{each.id}/plan/", f"{each.id}/plan0") for each in workflows if each.plan]
    now, row = await control.read(store)
    async with store.transaction("exclusive") as ledger:
        if dict(await ledger.query("workflow_versions", workflow_ids)) != {
            w.id: w.version for w in workflows
        }:
            raise Conflict("A workflow changed after it was read.")
        # This fails every commit under way, so none can write back a row that it read before it went.
        await control.record(
            ledger, row, now, "onceward", "forgotten", workflows=len(workflows), operations=len(operations)
        )
        await ledger.for_each("keep_remains", remains)
        await ledger.query("delete_events", subjects)
        await ledger.query("delete_payloads", payloads)
        await ledger.for_each("delete_payloads_between", plans)
        await ledger.query("delete_operations", operation_ids)
        await ledger.query("delete_workflows", workflow_ids)


async def _remains(store: Store, subjects: list[str]) -> list[tuple[int, bytes]]:
    remains = []
    for position, key_id, *event in await store.query("links_of_subjects", subjects):
        if position is None:
            raise Conflict("An event has yet to be sealed.")
        key = store.encryption.keys.key(key_id) if key_id else None
        remains.append((position, remains_of(position, digest_of(event), key)))
    return remains
