"""Warns of Postgres settings under which a confirmed commit can still be lost.

A write that the ledger forgets may be sent again, so a proxy checks these settings when it starts.
"""

from collections.abc import Iterator

from onceward.ledger.store import Store

# The last column says whether a standby is connected, as opposed to a backup tool or a logical subscriber.
# It ignores the connection's state, because an ordinary role can see only that the connection exists.
_READ_SETTINGS = """
    SELECT current_setting('fsync'), current_setting('full_page_writes'),
        current_setting('synchronous_commit'), current_setting('synchronous_standby_names') <> '',
        EXISTS (
            SELECT FROM pg_stat_replication AS sender
            WHERE application_name NOT IN ('pg_basebackup', 'pg_receivewal') AND NOT EXISTS (
                SELECT FROM pg_replication_slots WHERE active_pid = sender.pid AND slot_type = 'logical'))"""
_NO_ROWS = "SELECT 1 WHERE FALSE"
_CONSEQUENCE = "and a write that the ledger forgets may be sent again"
FSYNC_IS_OFF = f"Postgres has fsync = off. A power cut can lose commits, {_CONSEQUENCE}: turn it on."


async def durability_warnings(store: Store) -> list[str]:
    """Return a warning for each unsafe setting. A SQLite store has none."""
    return [warning for row in await store.fetch(_READ_SETTINGS, _NO_ROWS) for warning in _warnings(*row)]


async def has_fsync_off(store: Store) -> bool:
    """Return whether fsync is off, which no setup makes safe.

    The other settings can be safe, such as `full_page_writes = off` on a file system that never tears a page.
    """
    return any(fsync == "off" for fsync, *_ in await store.fetch(_READ_SETTINGS, _NO_ROWS))


def _warnings(
    fsync: str, full_page_writes: str, synchronous_commit: str, has_standby_names: bool, has_standby: bool
) -> Iterator[str]:
    if fsync == "off":
        yield FSYNC_IS_OFF
    if full_page_writes == "off":
        yield (
            f"Postgres has full_page_writes = off. A power cut can corrupt rows, {_CONSEQUENCE}: "
            "turn it on, unless the file system never tears a page."
        )
    if synchronous_commit == "off":
        yield (
            "Postgres has synchronous_commit = off. Onceward turns it on for each record of a write, but "
            "a crash can lose anything else, a migration included: turn it on for the ledger's database."
        )
    if synchronous_commit == "local" and (has_standby_names or has_standby):
        yield (
            "Postgres has synchronous_commit = local, so it waits for no standby. "
            f"A failover can lose commits, {_CONSEQUENCE}: set it to on."
        )
    if has_standby and not has_standby_names:
        yield (
            f"Postgres has only asynchronous standbys. A failover can lose commits, {_CONSEQUENCE}: "
            "set synchronous_standby_names."
        )
