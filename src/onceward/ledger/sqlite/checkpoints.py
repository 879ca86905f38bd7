"""Copies the write-ahead log into the main file, in a way that is safe beside other processes.

SQLite before 3.51.3 has a race that loses commits. A checkpoint reads the length of the log, another
connection then starts the log again from its beginning, and the checkpoint records the old length as copied.
Later checkpoints skip that many pages of the new log.

So SQLite's automatic checkpoints are off, and each checkpoint here runs while a second connection has a read
open. If that read uses the log, nobody can start the log again. If it does not, because all of the log had
been copied, it holds the lock that a checkpoint needs to copy or record anything. A read holds up no writer.
The modes FULL and RESTART would not do: when a writer is active, they go on without the write lock.

This is done on every version, since a version's number does not show whether its packager added the fix.
The methods block, so they run on the connection's thread.
"""

import sqlite3
from pathlib import Path

CHECKPOINT_AT_BYTES = 4 * 1024 * 1024
"""About the 1,000 pages at which SQLite would make a checkpoint by itself."""
CATCH_UP_AT_BYTES = 2 * CHECKPOINT_AT_BYTES
"""The log starts again only when all of it has been copied, which never happens while other processes commit
during each checkpoint. So past this size, every process waits after its commit until the copying is done."""
LONGEST_CATCH_UP_S = 0.5
"""Copying what a long read has held back can take much longer, and heartbeats must go on meanwhile."""
CATCH_UP_PAUSE_S = 0.002


def turn_off_automatic(db: sqlite3.Connection) -> None:
    """Call this before the connection's first write."""
    db.execute("PRAGMA wal_autocheckpoint = 0").fetchall()
    # The file is cut back to this size when the log starts again, so a larger file means a longer log.
    db.execute(f"PRAGMA journal_size_limit = {CHECKPOINT_AT_BYTES}").fetchall()


class Checkpointer:
    def __init__(self) -> None:
        self._reader: sqlite3.Connection | None = None
        self._copied_pages = 0

    def open(self, path: Path) -> None:
        """Connect now to a file that is in WAL mode, because the path may lead to another file later."""
        self._reader = self._reader or sqlite3.connect(path, timeout=0, isolation_level=None)
        open_log(self._reader)

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = None

    def checkpoint(self, db: sqlite3.Connection) -> bool:
        """Copy as much of the log as no reader still needs. `db` must have no transaction open.

        Returns whether the copying is done: no other process is at it, and there was no more to copy.
        """
        if self._reader is None:
            return True
        self._reader.execute("BEGIN")
        try:
            open_log(self._reader)
            [(is_busy, _, copied_pages)] = db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        finally:
            self._reader.rollback()
        earlier_pages, self._copied_pages = self._copied_pages, copied_pages
        return not is_busy and copied_pages == earlier_pages


def open_log(db: sqlite3.Connection) -> None:
    """Make the smallest read, which opens the -wal and -shm files and takes a reader's lock in them."""
    db.execute("PRAGMA schema_version").fetchall()
