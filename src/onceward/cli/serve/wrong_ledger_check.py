"""Keeps `serve` from starting on a new, empty ledger by mistake.

The default ledger is in the current folder. So a start from another folder, or with ONCEWARD_LEDGER
forgotten, would create an empty ledger, on which every retry would run again. To notice this, each start
leaves notes in the user's data folder that say which ledger its policy file and its upstreams were served on.

A note is one small file, named `SOURCE-LEDGER`: the hash of a policy file's path or an upstream's URL, and
the hash of the ledger's place. They are hashed because an upstream's URL may contain a secret. The file holds
the ledger's place, which is its path, or its URL without any password.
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

from onceward.cli.shared.output import BAD_USAGE, fail
from onceward.ledger.opening import is_postgres, place_of, sqlite_url
from onceward.logs import Log
from onceward.policy.schema import Policy

log = Log(__name__)


@contextmanager
def checking_ledger_choice(
    policy: Policy, policy_file: Path | None, ledger_url: str, *, is_default: bool
) -> Iterator[None]:
    """Check the choice of ledger before the block that prepares it, and write the notes afterwards.

    `is_default` means that the user named no ledger. In that case this exits if the default ledger would be
    new, and the policy file or one of its upstreams has been served on another ledger that still exists.
    """
    sources, place = _describe_sources(policy, policy_file), place_of(ledger_url)
    with ExitStack() as stack:
        if is_default and not _ledger_exists(place):
            with suppress(OSError, RuntimeError):  # A data folder that cannot be used is reported below.
                stack.enter_context(_lock_notes())
                _exit_if_served_elsewhere(sources, place, ledger_url)
        yield
        try:
            for source_hash in sources:
                _write_note(source_hash, place)
        except (OSError, RuntimeError) as error:
            # Only the default ledger gets a warning. A container often has no home folder, but it names
            # its ledger.
            if is_default:
                log.warning(
                    f"The ledger's place could not be noted in this user's data folder ({error}), so a start "
                    "from another folder would make a new ledger: give --ledger an absolute path."
                )


def note_ledger_choice(policy: Policy, policy_file: Path | None, ledger_url: str) -> None:
    """Write the notes for a policy that was reloaded, which may have new upstreams."""
    with checking_ledger_choice(policy, policy_file, ledger_url, is_default=False):
        pass


def _describe_sources(policy: Policy, policy_file: Path | None) -> dict[str, str]:
    """Map the hash of each upstream, and of the policy file, to the words that name it in a message."""
    sources = {
        _hash(upstream.origin + urlsplit(upstream.url).path): f"the upstream at {upstream.origin}"
        for upstream in policy.upstreams.values()
        if upstream.url
    }
    if policy_file and policy_file.is_file():  # A pipe has the same name for every policy.
        sources[_hash(str(policy_file.resolve()))] = f"the policy {policy_file}"
    return sources


def _exit_if_served_elsewhere(sources: dict[str, str], new_place: str, ledger_url: str) -> None:
    """Exit if any of the sources has a note of a ledger that exists. The message names the latest one."""
    earlier_starts = [
        (note.stat().st_mtime, place, source_hash)
        for source_hash in sources
        for note, place in _read_notes(source_hash)
        if _ledger_exists(place)
    ]
    if not earlier_starts:
        return
    _, place, source_hash = max(earlier_starts)
    flag = (
        "--ledger with its URL" if is_postgres(place) else f"--ledger {shlex.quote(sqlite_url(Path(place)))}"
    )
    fail(
        f"You have served {sources[source_hash]} on the ledger at {place}, and on a new one at {new_place} "
        f"its retries would run again: give {flag}, or --ledger {ledger_url} to start an empty one.",
        BAD_USAGE,
    )


def _write_note(source_hash: str, place: str) -> None:
    """Note that a source is served on the ledger at `place`, and remove its notes of deleted ledgers."""
    for note, noted_place in _read_notes(source_hash):
        if not _ledger_exists(noted_place):
            note.unlink(missing_ok=True)
    # The note is renamed into place, so that another start never reads half of it.
    draft = _notes_folder() / f"draft-{os.urandom(8).hex()}"
    try:
        draft.write_bytes(os.fsencode(place))
        draft.replace(_notes_folder() / f"{source_hash}-{_hash(place)}")
    finally:
        draft.unlink(missing_ok=True)


def _read_notes(source_hash: str) -> Iterator[tuple[Path, str]]:
    """Yield each of a source's notes, with the place of the ledger that it names."""
    for note in _notes_folder().glob(f"{source_hash}-*"):
        with suppress(FileNotFoundError):  # Another start has just removed the note.
            yield note, os.fsdecode(note.read_bytes())


def _ledger_exists(place: str) -> bool:
    """Whether there is a ledger at `place`. One that cannot be checked is taken to exist.

    That includes every Postgres ledger, since a note does not keep its password.
    """
    try:
        return is_postgres(place) or Path(place).stat().st_size > 0
    except OSError as error:
        return isinstance(error, PermissionError)


def _notes_folder() -> Path:
    """Return the notes' folder, creating it if needed. Raises `RuntimeError` without a home folder."""
    folder = platformdirs.user_data_path("onceward", ensure_exists=True) / "served"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def _lock_notes() -> Iterator[None]:
    """Make first starts take turns, so that of two in different folders the second sees the first's notes."""
    with (_notes_folder() / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _hash(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:32]
