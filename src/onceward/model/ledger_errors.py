"""The ways in which reading or writing the ledger can fail."""

from onceward.model.snapshot import UndecryptableRow


class LedgerError(Exception):
    """Says in one sentence what is wrong with the ledger."""


class LedgerUnavailable(LedgerError):
    """The ledger could not be read or written just now."""


class CommitInDoubt(LedgerUnavailable):
    """A commit was sent and its result lost: it may have been made, or may yet be."""


class MissingKey(LedgerUnavailable, UndecryptableRow):
    """Something is encrypted, and this process's secret keys do not open it."""


class CorruptRow(LedgerUnavailable):
    """A row is not a record that this release can read. The rest of the ledger is well."""


class Restored(LedgerUnavailable):
    """The ledger may lack writes that were sent, so nothing is decided on it until it has been held."""


class Conflict(LedgerError):
    """A row changed after it was read, or a unique value was taken. Nothing was committed."""


class Rejected(LedgerError):
    """The database will not take a value. Nothing was committed."""
