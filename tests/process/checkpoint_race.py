"""A program that has another process start SQLite's log again at the worst moment of a checkpoint.

    python -m tests.process.checkpoint_race FILE plain|guarded earlier|just_before

The last word says when the other process copies the whole log, without which it could not start it again.
The program prints the number of rows that were committed, and the number that the file has afterwards.

A checkpoint drops its memory map of the file just after it has read the length of the log, which is where
the race begins. SQLite lets a program replace its system calls, so this one acts from within `munmap`.
"""

import _sqlite3
import ctypes
import sqlite3
import subprocess
import sys
from pathlib import Path

from onceward.ledger.sqlite import checkpoints

CANNOT_HOOK = 77
Munmap = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)
SetSystemCall = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, Munmap)


class Vfs(ctypes.Structure):
    """The start of `sqlite3_vfs`, as far as `xSetSystemCall`."""

    _fields_ = (("numbers", ctypes.c_int * 3), ("earlier", ctypes.c_void_p * 16), ("set_call", SetSystemCall))


def replace_munmap(munmap):
    """A null pointer puts the system's own function back."""
    try:
        find = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
    except AttributeError:
        sys.exit(CANNOT_HOOK)
    find.restype = ctypes.POINTER(Vfs)
    vfs = find(None)
    if vfs.contents.set_call(vfs, b"munmap", munmap):
        sys.exit(CANNOT_HOOK)


def in_another_process(file, script):
    program = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
    subprocess.run([sys.executable, "-Sc", program, file, script], check=True)


def insert(table, rows):
    return f"INSERT INTO {table} VALUES {', '.join(['(zeroblob(3000))'] * rows)};"


def main(file, mode, copied):
    waiting = []

    @Munmap
    def munmap(address, size):
        if waiting:
            in_another_process(file, waiting.pop())
        return ctypes.CDLL(None).munmap(ctypes.c_void_p(address), ctypes.c_size_t(size))

    replace_munmap(munmap)
    db, checkpointer = sqlite3.connect(file, isolation_level=None), checkpoints.Checkpointer()
    checkpoints.turn_off_automatic(db)
    db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE a (x); CREATE TABLE b (x); CREATE TABLE c (x)")
    checkpointer.open(Path(file))
    db.executescript("PRAGMA wal_checkpoint; PRAGMA mmap_size = 1000000; SELECT * FROM a")
    in_another_process(file, insert("a", 20))
    if copied == "earlier":
        in_another_process(file, "PRAGMA wal_checkpoint")
    else:
        db.set_trace_callback(lambda _: in_another_process(file, "PRAGMA wal_checkpoint"))

    waiting.append(insert("b", 1))
    if mode == "guarded":
        checkpointer.checkpoint(db)
    else:
        db.execute("PRAGMA wal_checkpoint").fetchall()
    replace_munmap(Munmap())
    if waiting:
        sys.exit(CANNOT_HOOK)

    in_another_process(file, insert("c", 40))
    checkpointer.close()
    db.close()
    try:
        counts = "SELECT (SELECT count(*) FROM a) + (SELECT count(*) FROM b) + (SELECT count(*) FROM c)"
        [(found,)] = sqlite3.connect(file).execute(counts)
    except sqlite3.DatabaseError:
        found = 0
    print(20 + 1 + 40, found)


if __name__ == "__main__":
    main(*sys.argv[1:])
