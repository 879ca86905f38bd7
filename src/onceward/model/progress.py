"""What a workflow's row remembers of work that takes several commits, so that any replica can carry it on.

These are stored inside a `Workflow`, so their names and defaults are part of the ledger's format.
"""

from enum import StrEnum

from msgspec import Struct


class Place(Struct, array_like=True, frozen=True, gc=False):
    """A place in a scan of a tree: just after the operation with this `created_at` and `position`.

    The defaults give the start of the workflow.
    """

    workflow_id: str
    created_at: float = 0
    position: int = 0


class Phase(StrEnum):
    """The phases of a long commit or abort. `rules.workflows.surveys` explains them."""

    CANCELLING = "cancelling"
    LOOKING = "looking"
    LISTING = "listing"
    WORKING = "working"


class EffectsLeft(Struct, array_like=True, gc=False):
    """The operations of one workflow that an abort could not undo."""

    count: int
    first_ids: list[str]


class Progress(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """How far a commit or an abort has come whose operations do not fit on one page."""

    phase: Phase = Phase.LOOKING
    scanned_to: Place | None = None
    is_outdated: bool = False
    """An operation has changed since the scan began."""
    in_hand: list[str] = []
    """The ids of the listed operations that are being worked on."""
    taken_to: str = ""
    """The last entry that has been taken from the work list."""
    expires_at: float | None = None
    """When the first of the listed reservations expires, on the timer clock."""
    effects_left: dict[str, EffectsLeft] = {}
    """What the scan has found so far, by the id of the workflow."""
    has_pending_undo: bool = False
    """The scan has passed an undo that the upstream has accepted and not finished."""
    only_awaits_undos: bool = False
    """The last scan found nothing but such undos, so this one waits at each."""


class SweepKind(StrEnum):
    RESUME = "resume"
    RETRY_COMMIT = "retry_commit"
    RETRY_ABORT = "retry_abort"
    MIGRATE = "migrate"


class Sweep(Struct, forbid_unknown_fields=True, gc=False):
    """An operator's action that has yet to reach all the operations of a workflow and its descendants."""

    kind: SweepKind
    workflow_id: str
    actor: str
    scanned_to: Place | None = None
