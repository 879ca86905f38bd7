"""Changing the one row that every commit depends on: holds, and the keys that the ledger is under."""

from dataclasses import replace

import orjson
import structlog

from onceward.ledger import control
from onceward.ledger.clock import ClockWatch
from onceward.ledger.documents import control_from
from onceward.ledger.keyring import Keyring
from onceward.ledger.store import Store, Transaction
from onceward.model.ledger_errors import Conflict, LedgerError, LedgerUnavailable, Restored
from onceward.model.records import Control

RACES = 20
INSTANT_S = 0.001

_KEYRING = "SELECT keyring FROM onceward_control"


async def read(store: Store) -> tuple[float, Control]:
    """The ledger's time, and the row."""
    [(now, *values)] = await store.query("control")
    return now, control_from(*values)


async def hold(store: Store, actor: str, *, restored: bool) -> None:
    """Once this returns, no commit that was decided before it can land."""
    if restored:
        await ClockWatch().catch_up(store)
    for _ in range(RACES):
        now, control = await read(store)
        if restored:
            control = replace(control, restoring=True, restored_at=next_time(control, now))
        if await _write(store, replace(control, held=True), now, actor, "held", restored=restored):
            return
    raise Conflict("The ledger kept changing, so it was not put on hold: run the command again.")


async def finish_restoring(store: Store, actor: str, operations: int) -> None:
    now, control = await read(store)
    if not await _write(store, replace(control, restoring=False), now, actor, "restored", unknown=operations):
        raise Conflict("The ledger's hold changed meanwhile: run the command again.")


async def release(store: Store, actor: str) -> bool:
    """False if it was not on hold."""
    now, control = await read(store)
    if control.restoring:
        raise LedgerError("`ledger hold --restored` was interrupted: run it again before you release.")
    try:
        await store.load(())
    except Restored as restored:
        raise LedgerError(
            f"{restored} Run `onceward ledger hold --restored` before you release it."
        ) from None
    if control.held and not await _write(
        store, replace(control, held=False, released_at=next_time(control, now)), now, actor, "released"
    ):
        raise Conflict("The ledger's hold changed meanwhile: run the command again.")
    return control.held


async def load_keys(store: Store, keys: Keyring) -> None:
    """Let the store read what is encrypted. Raises `MissingKey` without the ledger's newest key."""
    _, control = await read(store)
    store.encryption.keys = keys.with_earlier(control.keyring)


async def check_keys(store: Store, keys: Keyring) -> None:
    """Raises `MissingKey` without the ledger's newest key. It changes nothing, and reads any format."""
    [(wrapped,)] = await store.fetch(_KEYRING, _KEYRING)
    keys.with_earlier(wrapped)


async def adopt_keys(store: Store, keys: Keyring) -> None:
    """The same, for a process that writes. A first key that is new to the ledger becomes its newest."""
    for _ in range(RACES):
        now, control = await read(store)
        wrapped = keys.wrap(control.keyring)
        if wrapped == control.keyring:
            store.encryption.keys = keys.with_earlier(wrapped)
            return
        key_id = keys.first and keys.first.id
        await _write(store, replace(control, keyring=wrapped), now, "onceward", "key_added", key=key_id)
    raise Conflict("The ledger kept changing, so its secret key could not be recorded.")


async def record(
    transaction: Transaction, control: Control, now: float, actor: str, event: str, **detail: object
) -> None:
    """Write the row with an event, in an exclusive transaction. Every commit under way then starts again."""
    values = control.held, control.restoring, control.restored_at, control.released_at, control.keyring
    if not await transaction.query("set_control_if_unchanged", control.version, *values):
        raise Conflict("The ledger's hold or keys changed after they were read.")
    state = "held" if control.held else "running"
    await transaction.query("log_event", control.id, now, actor, event, state, orjson.dumps(detail).decode())


def next_time(control: Control, now: float) -> float:
    """Restores and releases stay in their order even across a step that no proxy has noticed."""
    return max(now + control.stepped_back_s, control.restored_at + INSTANT_S, control.released_at + INSTANT_S)


async def _write(
    store: Store, control: Control, now: float, actor: str, event: str, **detail: object
) -> bool:
    try:
        async with store.transaction("exclusive") as transaction:
            await record(transaction, control, now, actor, event, **detail)
    except Conflict:
        return False
    return True


ONCEWARD_ACTOR = "onceward"

log = structlog.get_logger()


async def hold_if_restored(store: Store) -> None:
    """Of several processes that notice at once, one holds it. Any running proxy then marks its operations."""
    for _ in range(control.RACES):
        # The row is read first, so that a hold which comes after the look below makes this one fail.
        now, row = await control.read(store)
        try:
            await store.load(())
        except Restored as restored:
            reason = str(restored)
        else:
            return
        await ClockWatch().catch_up(store)
        # Other processes know a new hold by its later time, so it must follow any that the restore lost.
        caught_up = (await control.read(store))[1]
        restored_at = max(
            control.next_time(caught_up, now), store.history.seen.restored_at + control.INSTANT_S
        )
        held = replace(row, held=True, restoring=True, restored_at=restored_at)
        try:
            async with store.transaction("exclusive") as transaction:
                await control.record(
                    transaction, held, now, ONCEWARD_ACTOR, "held", restored=True, cause=reason
                )
        except Conflict:
            continue
        log.error(
            f"{reason} It is now on hold, and all that is unsettled becomes unknown. A write that it lacks "
            'would be sent again by its retry: see "Restoring a backup" in the runbook, and then run '
            "`onceward ledger release`.",
            ledger=store.place,
        )
        return
    raise LedgerUnavailable("The ledger was restored, and kept changing, so it could not be put on hold.")
