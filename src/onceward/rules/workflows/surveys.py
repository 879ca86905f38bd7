"""Carries a commit or an abort through more operations than fit on a page.

A short one sees all its operations in every command, and remembers nothing. A long one goes through three
phases, over and over, and keeps its place in `Workflow.progress`:

1. **Looking.** A scan looks for an operation that needs an undo, a confirm or a release. If a whole scan
   finds none, the commit or the abort ends.
2. **Listing.** Otherwise another scan writes each such operation into a work list. An entry is a pointer
   whose id gives its place in the order, so the database does the sorting.
3. **Working.** The list is worked off, a few operations at a time.

Before those, an abort makes one scan that only cancels what has not been sent.

A scan counts only if no operation has changed since it began (see `trees.note_change`), and is repeated
otherwise. So it shows the operations as of one instant, as a single page does.
"""

from collections.abc import Callable, Iterable

from onceward.model.progress import Phase, Progress
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import OPERATION, Snapshot
from onceward.rules import scans, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.identity import keys
from onceward.rules.scans import Page
from onceward.rules.workflows import equivalents, ordered_lists


def next_page(snapshot: Snapshot, top: Workflow, is_included: Callable[[Workflow], bool]) -> Page:
    """Return the page at which the scan of `top` and its descendants stands."""
    after = top.progress.scanned_to if top.progress else None
    return scans.next_page(snapshot, trees.subtree(snapshot, top), after, is_included)


def is_only_page(top: Workflow, page: Page) -> bool:
    return top.progress is None and page.next is None


def progress_of(top: Workflow) -> Progress:
    top.progress = top.progress or Progress()
    return top.progress


def end_page(
    snapshot: Snapshot, policy: ActivePolicy, top: Workflow, page: Page, work: Iterable[tuple[str, Operation]]
) -> bool:
    """Move the scan past a page, and return True if that ends a scan which found nothing to do.

    `work` has the page's operations that need something, each after a text by which the list is sorted.
    """
    progress, entries = progress_of(top), list(work)
    if progress.phase is Phase.LISTING:
        listed = [(_list_id(top), rank, op) for rank, op in entries]
        ordered_lists.add(snapshot, listed + equivalents.list_entries(snapshot, policy, page.ops))

    if progress.phase is Phase.LOOKING and entries:
        top.progress = Progress(Phase.LISTING)
    elif page.next:
        progress.scanned_to = page.next
    elif progress.is_outdated:
        top.progress = Progress(progress.phase)
    elif progress.phase is Phase.LISTING:
        top.progress = Progress(Phase.WORKING, expires_at=progress.expires_at)
    else:
        return True
    trees.wake(snapshot, top)
    return False


def end_page_if_cancelling(snapshot: Snapshot, top: Workflow, page: Page) -> bool:
    """Move an abort's first scan past a page. Returns False if that scan is over, or has only one page."""
    if is_only_page(top, page) or (top.progress and top.progress.phase is not Phase.CANCELLING):
        return False
    top.progress = Progress(Phase.CANCELLING, page.next) if page.next else Progress(Phase.LOOKING)
    trees.wake(snapshot, top)
    return True


def is_working(top: Workflow) -> bool:
    return top.progress is not None and top.progress.phase is Phase.WORKING


def work_on_list(
    snapshot: Snapshot, top: Workflow, at_once: int, take_step: Callable[[list[Operation]], bool]
) -> None:
    """Give `take_step` the next operations of the list. It returns False once they need nothing more."""
    progress = progress_of(top)
    if not progress.in_hand:
        entries = ordered_lists.entries(snapshot, _list_id(top), progress.taken_to)[:at_once]
        taken = scans.within_page_bytes(ordered_lists.operations(snapshot, entries))
        if not taken:
            begin_again(snapshot, top)
            return
        progress.in_hand, progress.taken_to = (
            [op.id for op in taken],
            ordered_lists.rank_of(entries[len(taken) - 1]),
        )
        trees.save(snapshot, top)
    snapshot.scan(len(progress.in_hand))
    snapshot.require([(OPERATION, each) for each in progress.in_hand])
    ops = [snapshot.one(OPERATION, each) for each in progress.in_hand]
    snapshot.require([(OPERATION, each) for op in ops for each in (op.undone_by, op.confirmed_by) if each])
    if not take_step(ops):
        progress.in_hand = []
        trees.wake(snapshot, top)


def begin_again(snapshot: Snapshot, top: Workflow, *, only_awaits_undos: bool = False) -> None:
    top.progress = Progress(Phase.LOOKING, only_awaits_undos=only_awaits_undos)
    trees.wake(snapshot, top)


def _list_id(top: Workflow) -> str:
    return keys.pointer_id("work", top.id, top.state)
