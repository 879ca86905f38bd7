"""Paged listings of operations and workflows."""

from dataclasses import dataclass
from typing import NamedTuple

from onceward.model.states import State, WorkflowState


class Cursor(NamedTuple):
    """A place in a listing, which runs from the newest. Workflows have no position."""

    created_at: float
    position: int
    id: str


@dataclass(frozen=True, slots=True)
class Search:
    limit: int
    state: State | WorkflowState | None = None
    workflow_id: str | None = None
    needs_review: bool | None = None
    after: Cursor | None = None
    caller: str | None = None
    name_prefix: str | None = None
    """For workflows."""
