"""Reads and changes the control row: whether the ledger is on hold, and which secret keys it uses.

Every commit checks the version of this one row. So changing the row makes every commit that is under way
fail and be decided again, and nothing that was decided before the change can land after it.
"""

from dataclasses import replace

import orjson

from onceward.ledger.clock import ClockWatch
from onceward.ledger.documents import control_from
from onceward.ledger.keyring import Keyring
from onceward.ledger.store import Store, Transaction
from onceward.logs import Log
from onceward.model.ledger_errors import Conflict, LedgerError, LedgerUnavailable, Restored
from onceward.model.records import Control

SYSTEM_ACTOR = "onceward"
"""The actor of an event that no operator asked for."""

_TRIES = 20
"""How often a change is tried while other processes keep changing the row first."""
_SMALLEST_GAP_S = 0.001

log = Log(__name__)


async def read(store: Store) -> tuple[float, Control]:
    """Return the ledger's time and the control row."""
    [(now, *values)] = await store.query("control")
    return now, control_from(*values)


async def record(
    transaction: Transaction, control: Control, now: float, actor: str, event: str, **detail: object
) -> None:
    """Write the control row with the next version, and log an event, within an exclusive transaction.

    Raises `Conflict` if the row has changed since `control` was read.
    """
    values = control.held, control.restoring, control.restored_at, control.hold_released_at, control.keyring
    if not await transaction.query("set_control_if_unchanged", control.version, *values):
        raise Conflict("The ledger's hold or keys changed after they were read.")
    state = "held" if control.held else "running"
    await transaction.query("log_event", control.id, now, actor, event, state, orjson.dumps(detail).decode())


async def hold(store: Store, actor: str, *, restored: bool) -> None:
    """Put the ledger on hold. With `restored`, also note that its unsettled operations are in doubt."""
    if restored:
        await ClockWatch().catch_up(store)
    for _ in range(_TRIES):
        now, control = await read(store)
        if restored:
            control = replace(control, restoring=True, restored_at=_next_time(control, now))
        if await _try_to_record(store, replace(control, held=True), now, actor, "held", restored=restored):
            return
    raise Conflict("The ledger kept changing, so it was not put on hold: run the command again.")


async def hold_if_restored(store: Store) -> None:
    """Put a ledger that has gone back in time on hold, as `ledger hold --restored` would.

    If several processes notice at once, only one of them makes the hold. Any running proxy then marks the
    unsettled operations as unknown.
    """
    for _ in range(_TRIES):
        # The row is read before the check, so that this hold fails if another comes after the check.
        now, control = await read(store)
        reason = await _sign_of_restore(store)
        if reason is None:
            return
        await ClockWatch().catch_up(store)
        _, caught_up = await read(store)
        # Other processes recognise a new hold by its later time, so it must also be later than any hold
        # that was lost in the restore.
        restored_at = max(_next_time(caught_up, now), store.history.seen.restored_at + _SMALLEST_GAP_S)
        held = replace(control, held=True, restoring=True, restored_at=restored_at)
        if await _try_to_record(store, held, now, SYSTEM_ACTOR, "held", restored=True, cause=reason):
            log.error(
                f"{reason} It is now on hold, and all that is unsettled becomes unknown. A write that it "
                'lacks would be sent again by its retry: follow "Restore a backup" in '
                "docs/how-to/ledger.md, and then run `onceward ledger release`.",
                ledger=store.place,
            )
            return
    raise LedgerUnavailable("The ledger was restored, and kept changing, so it could not be put on hold.")


async def finish_restoring(store: Store, actor: str, operations: int) -> None:
    """Record that the hold after a restore has reached every unsettled operation, so it may be released."""
    now, control = await read(store)
    finished = replace(control, restoring=False)
    if not await _try_to_record(store, finished, now, actor, "restored", unknown=operations):
        raise Conflict("The ledger's hold changed meanwhile: run the command again.")


async def release(store: Store, actor: str) -> bool:
    """End a hold, and return whether there was one. Refuses while a restore has yet to be dealt with."""
    now, control = await read(store)
    if control.restoring:
        raise LedgerError("`ledger hold --restored` was interrupted: run it again before you release.")
    if reason := await _sign_of_restore(store):
        raise LedgerError(f"{reason} Run `onceward ledger hold --restored` before you release it.")
    if not control.held:
        return False
    released = replace(control, held=False, hold_released_at=_next_time(control, now))
    if not await _try_to_record(store, released, now, actor, "released"):
        raise Conflict("The ledger's hold changed meanwhile: run the command again.")
    return True


async def check_keys(store: Store, keys: Keyring) -> None:
    """Raise `MissingKey` unless `keys` include the ledger's newest. It works on a ledger of any format."""
    [(wrapped,)] = await store.query("keyring")
    keys.with_earlier(wrapped)


async def load_keys(store: Store, keys: Keyring) -> None:
    """Give the store these keys and the ledger's earlier ones. Raises `MissingKey` without the newest."""
    _, control = await read(store)
    store.encryption.keys = keys.with_earlier(control.keyring)


async def adopt_keys(store: Store, keys: Keyring) -> None:
    """Do as `load_keys` for a process that writes: a first key that is new becomes the ledger's newest."""
    for _ in range(_TRIES):
        now, control = await read(store)
        wrapped = keys.wrap(control.keyring)
        if wrapped == control.keyring:
            store.encryption.keys = keys.with_earlier(wrapped)
            return
        # The next round finds the key in the row, whichever process put it there.
        changed, key_id = replace(control, keyring=wrapped), keys.first and keys.first.id
        await _try_to_record(store, changed, now, SYSTEM_ACTOR, "key_added", key=key_id)
    raise Conflict("The ledger kept changing, so its secret key could not be recorded.")


async def _sign_of_restore(store: Store) -> str | None:
    """Return a sentence that says how the ledger shows that it was restored, or None if it does not."""
    try:
        await store.load(())
    except Restored as restored:
        return str(restored)
    return None


def _next_time(control: Control, now: float) -> float:
    """Return a time for a restore or a release that is later than that of every earlier one.

    They then stay in their order even across a step of the clock that no proxy has noticed.
    """
    latest_at = max(control.restored_at, control.hold_released_at)
    return max(now + control.stepped_back_s, latest_at + _SMALLEST_GAP_S)


async def _try_to_record(
    store: Store, control: Control, now: float, actor: str, event: str, **detail: object
) -> bool:
    """Do as `record` in a transaction of its own. Returns False if another process changed the row first."""
    try:
        async with store.transaction("exclusive") as transaction:
            await record(transaction, control, now, actor, event, **detail)
    except Conflict:
        return False
    return True
