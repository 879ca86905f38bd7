"""Deletes workflows and their operations for good, when retention says that their time is up.

Their events go too. Each event leaves its "remains" in the audit chain, so that the chain can still be
verified without it (see `audit/chain.py`).
"""

from collections.abc import Collection

from onceward.ledger import control
from onceward.ledger.audit.chain import digest_of, remains_of
from onceward.ledger.store import Store
from onceward.model.ledger_errors import Conflict
from onceward.model.records import Operation, Workflow


async def forget(store: Store, workflows: Collection[Workflow], operations: Collection[Operation]) -> None:
    """Delete whole workflow trees, with their operations, pointers, payloads and events, in one transaction.

    Raises `Conflict`, and deletes nothing, if a workflow has changed or an event is not yet sealed.
    """
    workflow_ids, operation_ids = [each.id for each in workflows], [each.id for each in operations]
    subjects = workflow_ids + operation_ids
    remains = await _remains_of_events(store, subjects)
    payload_ids = [
        f"{op.id}/{number}"
        for op in operations
        for number in range(op.expired_payloads + 1, op.payload_count + 1)
    ]
    # "0" is the character after "/", so each range holds the ids that begin with "WORKFLOW/plan/".
    plan_ranges = [(f"{each.id}/plan/", f"{each.id}/plan0") for each in workflows if each.plan]
    versions = {each.id: each.version for each in workflows}
    counts = {"workflows": len(workflows), "operations": len(operations)}
    now, control_row = await control.read(store)
    async with store.transaction("exclusive") as transaction:
        if dict(await transaction.query("workflow_versions", workflow_ids)) != versions:
            raise Conflict("A workflow changed after it was read.")
        # Writing the control row fails every commit that is under way, so none can put a deleted row back.
        await control.record(transaction, control_row, now, control.SYSTEM_ACTOR, "forgotten", **counts)
        await transaction.for_each("keep_remains", remains)
        await transaction.query("delete_events", subjects)
        await transaction.query("delete_payloads", payload_ids)
        await transaction.for_each("delete_payloads_between", plan_ranges)
        await transaction.query("delete_pointers", workflow_ids)
        await transaction.query("delete_operations", operation_ids)
        await transaction.query("delete_workflows", workflow_ids)


async def _remains_of_events(store: Store, subjects: list[str]) -> list[tuple[int, bytes]]:
    """Return the position in the chain, and the remains to keep there, for each event of the subjects."""
    remains = []
    for position, key_id, *event in await store.query("links_of_subjects", subjects):
        if position is None:
            raise Conflict("An event has yet to be sealed.")
        key = store.encryption.keys.key(key_id) if key_id else None
        remains.append((position, remains_of(position, digest_of(event), key)))
    return remains
