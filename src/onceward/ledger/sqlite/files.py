"""The ledger's files: whether they are still the ones that were opened, and what is kept beside them.

SQLite goes on committing to a file that has been deleted or replaced, and reports no error.

`.ledger.db.seen` holds the last event that a process saw, so that the next one notices an older ledger, or
one that went while it was in use.
`ledger.db.saved` is what a proxy still had open when the files went. While it is there, nothing starts.
"""

import os
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path
from shlex import quote
from tempfile import NamedTemporaryFile
from typing import NamedTuple
from weakref import WeakValueDictionary, finalize

from onceward.ledger import sql
from onceward.ledger.history import SeenHistory
from onceward.ledger.sqlite import copies
from onceward.model.ledger_errors import LedgerError

OVERWRITTEN = "was overwritten"

_HEADER = struct.Struct(">18xB9xI8xI16xI4xI")
_SEEN = struct.Struct(">Qdd5I")
_CLOSED = b"c"
_IN_USE = b"u"
"""One of these two follows what was seen."""
_WAL_FORMAT = 2


class _Header(NamedTuple):
    """Fields of the first page as it is in the main file, whatever the write-ahead log holds."""

    write_format: int
    pages: int
    schema_version: int
    user_version: int
    """The store keeps the length of the audit chain here."""
    application_id: int

    @classmethod
    def parse(cls, data: bytes) -> "_Header":
        return cls(*_HEADER.unpack(data.ljust(_HEADER.size, b"\0")))

    def can_follow(self, earlier: "_Header") -> bool:
        """Whether checkpoints can have led here. VACUUM and `.restore` raise the schema version."""
        if earlier.write_format != _WAL_FORMAT:
            return True
        if self.write_format != _WAL_FORMAT or earlier.application_id not in (0, self.application_id):
            return False
        return self._progress >= earlier._progress

    @property
    def _progress(self) -> tuple[int, int, int]:
        return self.schema_version, self.user_version, self.pages


class _Descriptor:
    def __init__(self, path: Path, flags: int) -> None:
        self.number = os.open(path, flags, 0o600)
        finalize(self, os.close, self.number)


# Closing any descriptor of a file drops the locks that SQLite holds on it in this process. So the stores
# of a process share one for each ledger, which is closed after the last of them.
_MAIN_FILES: WeakValueDictionary[tuple[int, int] | None, _Descriptor] = WeakValueDictionary()


class LedgerFiles:
    def __init__(self, path: Path, *, may_create: bool) -> None:
        """Comes before SQLite opens them. Raises `LedgerError` if it must not, or `OSError`."""
        self._path = path
        # SQLite keeps its own files beside the target of a link.
        real = self._real = Path(os.path.realpath(path))
        self._wal, self._shm = Path(f"{real}-wal"), Path(f"{real}-shm")
        self._seen_file, self._saved = real.parent / f".{real.name}.seen", Path(f"{real}.saved")
        if self._saved.exists():
            raise LedgerError(f"The ledger at {path} was removed or replaced under a proxy. {self.cure()}")
        if not (may_create or path.exists()):
            raise sql.NotReady(str(path), is_new=True)
        if not _size(path):
            self._begin_anew()
        self._make_private()
        inode = _inode(str(path))
        self._main = _MAIN_FILES.get(inode) or _MAIN_FILES.setdefault(inode, _Descriptor(path, os.O_RDONLY))
        self._inodes = {str(path): inode}
        self._notes: _Descriptor | None = None
        noted = self._noted()
        self._header = self._read_header()
        self._sound_bytes: bytes | None = None
        self.seen_earlier = self._read_notes(noted)

    def opened(self) -> None:
        """SQLite has now made its own two files, and keeps them for as long as it is connected."""
        self._inodes |= {name: inode for name in map(str, (self._wal, self._shm)) if (inode := _inode(name))}
        self._header = self._read_header()
        with suppress(OSError):  # A snapshot may be mounted read-only.
            self._notes = _Descriptor(self._seen_file, os.O_RDWR | os.O_CREAT)
            self._give_to_owner(self._seen_file)
        self.note(self.seen_earlier)

    def closed(self) -> None:
        """SQLite removes the write-ahead log when the last process closes the ledger."""
        if not self._wal.exists():
            self._write_notes(_CLOSED, _SEEN.size)

    def note(self, seen: SeenHistory) -> None:
        """It is not flushed. One that is behind after a power cut notices less, and is never wrong."""
        self._write_notes(_SEEN.pack(*seen.last_event, seen.restored_at, *self._header) + _IN_USE, 0)

    def what_happened(self) -> str | None:
        """None while they are the files that were opened, and only SQLite has written to them."""
        for name, inode in self._inodes.items():
            if (now := _inode(name)) != inode:
                what = "was replaced" if now else "was deleted or moved"
                return what if name == str(self._path) else f"has a {name[-4:]} file that {what}"
        return OVERWRITTEN if self.was_overwritten() else None

    def was_overwritten(self) -> bool:
        data = os.pread(self._main.number, _HEADER.size, 0)
        if data == self._sound_bytes:
            return False
        header = _Header.parse(data)
        if not header.can_follow(self._header):
            return True
        self._header, self._sound_bytes = header, data
        return False

    def save(self, db: sqlite3.Connection | None) -> None:
        """Keep the next proxy from starting on a ledger that knows less. With no `db`, only that."""
        self._saved.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._saved.touch(mode=0o600)
        self._write_notes(_CLOSED, _SEEN.size)  # From here on, that file is what refuses a start.
        if db is None:
            return
        with NamedTemporaryFile(dir=self._saved.parent, prefix=self._saved.name, delete=False) as file:
            draft = Path(file.name)
        try:
            with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
                db.backup(copy)
                copies.mark(copy)
            draft.replace(self._saved)
        finally:
            draft.unlink(missing_ok=True)

    def cure(self) -> str:
        real, saved, wal, shm = (quote(str(each)) for each in (self._real, self._saved, self._wal, self._shm))
        if _size(self._saved):
            return (
                f"All that it held is saved in {self._saved}. With every proxy stopped, put that back: "
                f"`rm -f {wal} {shm} && mv {saved} {real}`. Delete it only to forget every write in it."
            )
        return (
            "What it held could not be saved, and what is left may be damaged. With every proxy stopped, "
            f"put a backup in its place, and run `rm -f {wal} {shm} {saved}`."
        )

    def _read_header(self) -> _Header:
        return _Header.parse(os.pread(self._main.number, _HEADER.size, 0))

    def _begin_anew(self) -> None:
        """Whoever deletes a ledger that was closed means to start afresh. Any other loss may be a slip."""
        noted = self._noted()
        had_events = len(noted) > _SEEN.size and _SEEN.unpack_from(noted)[0]
        if had_events and (self._path.exists() or not noted.endswith(_CLOSED)):
            raise LedgerError(
                f"The ledger at {self._path} had recorded writes, and is now empty or gone, so their retries "
                f"would run again. Put it back, or forget them: `rm {quote(str(self._seen_file))}`."
            )
        self._seen_file.unlink(missing_ok=True)
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.touch(mode=0o600)

    def _noted(self) -> bytes:
        try:
            return self._seen_file.read_bytes()
        except FileNotFoundError:
            return b""

    def _write_notes(self, data: bytes, offset: int) -> None:
        if self._notes:
            with suppress(OSError):
                os.pwrite(self._notes.number, data, offset)

    def _read_notes(self, noted: bytes) -> SeenHistory:
        if len(noted) < _SEEN.size:
            return SeenHistory()
        event_id, event_at, restored_at, *header = _SEEN.unpack_from(noted)
        if _size(self._wal) and not self._header.can_follow(_Header(*header)):
            wal, shm, seen = (quote(str(each)) for each in (self._wal, self._shm, self._seen_file))
            raise LedgerError(
                f"The ledger at {self._path} was replaced, and a write-ahead log is beside it. If that came "
                f"with the backup, keep it: run `rm {seen}`, and then `onceward ledger hold --restored`. "
                f"If the ledger before left it, it would damage this one: `mv {wal} {wal}.old; rm -f {shm}`."
            )
        return SeenHistory(
            read=frozenset([(event_id, event_at)] if event_id else ()), restored_at=restored_at
        )

    def _make_private(self) -> None:
        """A file that was restored from a backup is readable by all, and its companions take after it."""
        for file in (self._real, self._wal, self._shm):
            with suppress(OSError):  # It may be someone else's, or on a read-only disk.
                if file.is_file() and (mode := file.stat().st_mode) & 0o077:
                    file.chmod(mode & 0o700)

    def _give_to_owner(self, file: Path) -> None:
        """A command that root runs must not leave a file that the proxy cannot open."""
        ledger = os.fstat(self._main.number)
        with suppress(PermissionError):
            os.chown(file, ledger.st_uid, ledger.st_gid, follow_symlinks=False)


def _inode(name: str) -> tuple[int, int] | None:
    try:
        status = os.stat(name)  # noqa: PTH116 - This runs at every commit, and pathlib costs more.
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
