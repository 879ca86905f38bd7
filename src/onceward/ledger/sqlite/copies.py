"""Recognises a backup that SQLite made, so that a ledger which was restored from one is put on hold.

The file's path or inode cannot show this, because the original may have been moved or mounted again.
There are two other signs. `.backup` and `.dump` restart the file's schema version from a low number, so
the original's is set high. `VACUUM INTO` keeps the schema version, but gives a file that is not in WAL mode.
"""

import secrets
import sqlite3

from onceward.ledger.sqlite.statements import QUERIES

HIGH_SCHEMA_VERSION = 2**30


def flag_if_copy(db: sqlite3.Connection) -> None:
    """Record in the file that it is a copy, if it shows either sign.

    Call this before the file is put in WAL mode, which removes one of the signs.
    """
    if _single_value(db, QUERIES["has_identity_table"]) and _single_value(db, QUERIES["looks_like_a_copy"]):
        db.execute(QUERIES["set_is_copy"], (True,))


def is_marked(db: sqlite3.Connection) -> bool:
    """Return whether `mark_as_original` has run on this file, or on the file that it was copied from."""
    return bool(_single_value(db, QUERIES["is_marked"]))


def mark_as_original(db: sqlite3.Connection) -> None:
    """Set the file's header so that later copies of the file can be told from it."""
    if _single_value(db, "PRAGMA schema_version") < HIGH_SCHEMA_VERSION:
        db.execute(f"PRAGMA schema_version = {HIGH_SCHEMA_VERSION}")
    # The version is read back, because SQLite ignores the change in its defensive mode.
    db.execute(QUERIES["record_schema_version"], (_single_value(db, "PRAGMA schema_version"),))
    # A random application id lets files.py tell this ledger's header from another ledger's.
    if not _single_value(db, "PRAGMA application_id"):
        db.execute(f"PRAGMA application_id = {1 + secrets.randbelow(2**31 - 1)}")


def _single_value(db: sqlite3.Connection, statement: str) -> int:
    [(value,)] = db.execute(statement)
    return int(value)
