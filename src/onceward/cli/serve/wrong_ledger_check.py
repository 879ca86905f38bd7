"""Remembers which ledgers this user has served each policy and upstream on.

The default ledger is in the current folder. Without this, a start from another folder, or with
ONCEWARD_LEDGER forgotten, would make an empty ledger on which every retry runs again.

The record is one small file for each pair of a policy or upstream and a ledger. The file holds the ledger's
place, which has no password. Its name holds only hashes, since an upstream's URL may contain a secret.
"""

import fcntl
import os
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
import structlog

from onceward.cli.shared.output import BAD_USAGE, fail
from onceward.ledger.opening import is_postgres, place_of
from onceward.policy.schema import Policy

log = structlog.get_logger()


@contextmanager
def remembering(policy: Policy, file: Path | None, ledger_url: str, *, is_default: bool) -> Iterator[None]:
    """Surrounds the preparation of a ledger. Refuses a new default one where another is in use."""
    subjects, place = _subjects(policy, file), place_of(ledger_url)
    with ExitStack() as held:
        if is_default and not _exists(place):
            with suppress(OSError, RuntimeError):  # A data folder that cannot be used is reported below.
                held.enter_context(_locked(_folder()))
                _refuse_beside_another(subjects, place, ledger_url)
        yield
        try:
            for subject in subjects:
                _note(subject, place)
        except (OSError, RuntimeError) as error:
            # A container often has no home, and it names its ledger.
            if is_default:
                log.warning(
                    f"The ledger's place could not be noted in this user's data folder ({error}), so a start "
                    "from another folder would make a new ledger: give --ledger an absolute path."
                )


def _refuse_beside_another(subjects: dict[str, str], place: str, ledger_url: str) -> None:
    found = [
        (note.stat().st_mtime, other, subject)
        for subject in subjects
        for note, other in _notes(subject)
        if _exists(other)
    ]
    if not found:
        return
    _, other, subject = max(found)
    cure = "--ledger with its URL" if is_postgres(other) else f"--ledger {shlex.quote(f'sqlite:///{other}')}"
    fail(
        f"You have served {subjects[subject]} on the ledger at {other}, and on a new one at {place} its "
        f"retries would run again: give {cure}, or --ledger {ledger_url} to start an empty one.",
        BAD_USAGE,
    )


def _subjects(policy: Policy, file: Path | None) -> dict[str, str]:
    """The hash of each, and what to call it."""
    subjects = {
        _hash(each.origin + urlsplit(each.url).path): f"the upstream at {each.origin}"
        for each in policy.upstreams.values()
    }
    if file and file.is_file():  # A pipe has the same name for every policy.
        subjects[_hash(str(file.resolve()))] = f"the policy {file}"
    return subjects


def _note(subject: str, place: str) -> None:
    for note, other in _notes(subject):
        if not _exists(other):
            note.unlink(missing_ok=True)
    draft = _folder() / f"draft-{os.urandom(8).hex()}"
    try:
        draft.write_bytes(os.fsencode(place))
        draft.replace(_folder() / f"{subject}-{_hash(place)}")
    finally:
        draft.unlink(missing_ok=True)


def _notes(subject: str) -> Iterator[tuple[Path, str]]:
    for note in _folder().glob(f"{subject}-*"):
        with suppress(FileNotFoundError):  # Another start has just removed it.
            yield note, os.fsdecode(note.read_bytes())


def _exists(place: str) -> bool:
    """A Postgres ledger is taken to exist, since its password is not kept."""
    try:
        return is_postgres(place) or Path(place).stat().st_size > 0
    except OSError as error:
        return isinstance(error, PermissionError)


def _folder() -> Path:
    """Raises `RuntimeError` for a user who has no home."""
    folder = platformdirs.user_data_path("onceward", ensure_exists=True) / "served"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Of two first starts in different folders, the second must see the ledger of the first."""
    with (folder / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _hash(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:32]
