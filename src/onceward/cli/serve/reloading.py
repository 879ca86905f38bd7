"""The steps of a reload, which every process of `serve` takes or none does.

The file is read once, and checked as at a start. Each process builds the policy, the ledger is checked, and
only then does each process switch, which cannot fail. A single process runs this for itself, and a
supervisor runs it for its workers.
"""

import asyncio
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from onceward.app import PreparedLedger, prepare_reload
from onceward.cli.serve.policy_checks import ServedPolicy, ServeOptions, UnservablePolicy
from onceward.cli.serve.policy_switch import Candidate
from onceward.cli.serve.policy_watch import POLL_S, PolicyWatch
from onceward.cli.serve.wrong_ledger_check import note_ledger_choice
from onceward.engine.renames import Name, UnsafePolicy, names_of
from onceward.engine.telemetry.counts import Counts
from onceward.logs import Log
from onceward.model.ledger_errors import LedgerError
from onceward.policy.document import read_document
from onceward.policy.loading import PolicyError
from onceward.policy.substitution import Substitution

log = Log(__name__)


class Reloadable(Protocol):
    """A process that serves calls. A reload begins with `prepare`, and ends with `apply` or `abandon`."""

    async def prepare(self, candidate: Candidate) -> str | None:
        """Build the policy without serving it. Returns the reason if that cannot be done."""

    async def stop_writes(self, names: set[Name]) -> bool:
        """Keep writes under these names waiting until the reload ends. Returns false if one is under way."""

    async def apply(self, first_origins: dict[str, str]) -> None: ...

    async def abandon(self) -> None: ...


class WriteUnderWay(Exception):
    """Whether the policy is safe depends on a write that is being decided."""


class Reloader:
    def __init__(
        self,
        served: ServedPolicy,
        ledger: PreparedLedger,
        options: ServeOptions,
        watch: PolicyWatch,
        counts: Counts,
    ) -> None:
        self.served, self.ledger = served, ledger
        """These two are those of the last good policy."""
        self._options, self._watch, self._counts = options, watch, counts
        self._served_names = set(names_of(served.policy))
        """The names of every policy so far, since a call under any of them may still be under way."""

    async def run(self, process: Reloadable) -> None:
        """Reload one process whenever that is due, until cancelled."""
        while True:
            await asyncio.sleep(POLL_S)
            if self._watch.take_due_reload():
                await self.reload([process])

    async def reload(self, processes: Sequence[Reloadable]) -> None:
        """Serve the file's policy, or else keep the present one. Either is logged and counted."""
        file, is_retry = self._watch.file, self._watch.is_retry
        if file is None or self._watch.is_pipe:
            log.warning(
                "There is no policy to reload: only a regular file that --policy names can be read again."
            )
            return
        try:
            if candidate := await asyncio.to_thread(self._load, file):
                await self._switch(candidate, processes)
        except (PolicyError, UnservablePolicy, UnsafePolicy) as error:
            self._counts.note_reload("refused")
            log.error("The new policy was refused, and the old one stays.", reason=str(error))
        except (LedgerError, WriteUnderWay) as error:
            self._watch.retry_later()
            if not is_retry:
                self._counts.note_reload("postponed")
                log.warning(
                    "The new policy cannot be checked yet, and will be tried again.", reason=str(error)
                )
        except Exception:
            self._counts.note_reload("refused")
            log.exception("The new policy was refused, and the old one stays.")

    def _load(self, file: Path) -> Candidate | None:
        """Returns None if the file changed while it was read, which may have given half of it."""
        try:
            document = read_document(file)
        except PolicyError:
            if self._watch.has_changed():
                return None
            raise
        if self._watch.has_changed():
            return None
        return Candidate.load(document, Substitution(os.environ, file.parent), self._options)

    async def _switch(self, candidate: Candidate, processes: Sequence[Reloadable]) -> None:
        served, options = candidate.served, self._options
        try:
            reasons = await asyncio.gather(*(each.prepare(candidate) for each in processes))
            if reason := next(filter(None, reasons), None):
                raise UnservablePolicy(reason)
            first_origins = await prepare_reload(
                served.policy,
                self.ledger.url,
                self._served_names,
                partial(_stop_writes, processes),
                allow_data_loss=options.allow_data_loss,
                ledger_flag=options.ledger_flag,
            )
        except Exception:
            await asyncio.gather(*(each.abandon() for each in processes))
            raise
        await asyncio.gather(*(each.apply(first_origins) for each in processes))
        self.served, self.ledger = served, self.ledger._replace(first_origins=first_origins)
        self._served_names.update(names_of(served.policy))
        self._counts.note_reload("applied")
        token_file = served.access.token_file
        log.info(
            "The policy was reloaded.", **({"operator_token_file": str(token_file)} if token_file else {})
        )
        await asyncio.to_thread(note_ledger_choice, served.policy, self._watch.file, self.ledger.url)


async def _stop_writes(processes: Sequence[Reloadable], names: set[Name]) -> None:
    if not all(await asyncio.gather(*(each.stop_writes(names) for each in processes))):
        raise WriteUnderWay("A write is under way for an upstream or a caller that the policy replaces.")
