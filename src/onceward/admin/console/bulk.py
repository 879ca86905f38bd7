"""One action on many operations: a page that says what will happen, and one with each operation's result.

The first page's form carries each operation's id and the revision that was shown. So any replica can take the
confirmation, and the commands skip an operation that has changed since.
"""

import re
from urllib.parse import parse_qsl

from onceward.admin.console.actions import FormFields, reason_for
from onceward.admin.console.buttons import OfferedAction, decision_for, load_context, offered_actions
from onceward.admin.console.inbox import OPERATION_SECTIONS
from onceward.admin.console.lists import matching_operations
from onceward.admin.console.reader import Evidence, PageReader
from onceward.admin.console.rendering import Page
from onceward.admin.forms import MAX_PAGE_SIZE
from onceward.ledger import reports
from onceward.model.records import Operation
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import OPERATION
from onceward.model.states import State
from onceward.wire.http.json_api import OPERATION_ID

_ITEM = re.compile(rf"(?P<id>{OPERATION_ID.pattern}) (?P<seen>[0-9a-f-]+)(?: (?P<action>\w+))?")


async def review(reader: PageReader, actor: str, form: FormFields) -> Page:
    """Show what the button with the form's `label` would do to each chosen operation. Nothing is changed."""
    label = form.get("label", "")
    if form.get("scope") == "all":
        ticked, ops = {}, await _all_that_match(reader, form)
    else:
        ticked = {item["id"]: item["seen"] for item in _items(form)}
        ops = await reader.load(OPERATION, list(ticked))
    has_more, ops = len(ops) > MAX_PAGE_SIZE, ops[:MAX_PAGE_SIZE]
    context = await load_context(reader.engine, ops)
    by_consequence: dict[str, list[tuple[Evidence, str]]] = {}
    left_out = []
    for item in await reader.brief_evidence(ops):
        op = item.op
        action = next((each for each in offered_actions(op, context) if each.label == label), None)
        if cause := _why_left_out(item, action, label, ticked.get(op.id)):
            left_out.append((item, op.id, cause))
        elif action:
            by_consequence.setdefault(action.consequence, []).append((item, action.name))
    values = {"by_consequence": by_consequence, "left_out": left_out, "has_more": has_more}
    return Page("bulk_confirm", values | {"label": label, "max_items": MAX_PAGE_SIZE})


async def confirm(reader: PageReader, actor: str, form: FormFields) -> Page:
    """Carry out what `review` showed. If the form is sent twice, the second page says the same."""
    label = form.get("label", "")
    reason = reason_for(label, form)
    results = await reader.engine.operations.decide_each(
        [decision_for(item["action"], item["id"], item["seen"], actor, reason) for item in _items(form)]
    )
    ops = await reader.load(OPERATION, [each.id for each in results])
    items = {item.op.id: item for item in await reader.brief_evidence(ops)}
    done, skipped = [], []
    for each in results:
        if each.decided_by == actor:
            done.append((items.get(each.id), each.id, ""))
        else:
            why = each.message.removeprefix("Nothing was changed: ")
            skipped.append((items.get(each.id), each.id, why[:1].upper() + why[1:]))
    return Page("bulk_results", {"label": label, "done": done, "skipped": skipped})


def _why_left_out(item: Evidence, action: OfferedAction | None, label: str, seen: str | None) -> str | None:
    """`seen` is the revision that was ticked, or None if the operation only matches a filter."""
    op = item.op
    if action and seen:  # Some decisions hold in spite of a change, and only the command knows which.
        is_stale = bool(decision_for(action.name, op.id, seen, actor="", reason="").change_since_seen(op))
    else:
        is_stale = seen not in (None, op.revision)
    if is_stale:
        return "It has changed since you ticked it."
    if action is None:
        return f"“{label}” does not apply to it."
    if action.name == "approve" and item.args is None:
        return "Its arguments cannot be shown here. Open it to approve it."
    if seen is None and op.state is State.UNKNOWN and not op.needs_review:
        return "Onceward has not given up finding out what happened. Tick it to decide it anyway."
    return None


async def _all_that_match(reader: PageReader, form: FormFields) -> list[Operation]:
    """Return the operations of an inbox section or a filter, with one more than fit if there are more."""
    if group := OPERATION_SECTIONS.get(form.get("section", "")):
        ids = await reports.oldest_operation_ids(reader.store, group, MAX_PAGE_SIZE + 1)
        return await reader.load(OPERATION, ids)
    return await matching_operations(reader, dict(parse_qsl(form.get("filters", ""))), MAX_PAGE_SIZE + 1)


def _items(form: FormFields) -> list[re.Match[str]]:
    items = [item for text in form.getlist("item") if (item := _ITEM.fullmatch(text))]
    if not items:
        raise Refusal(Code.BAD_REQUEST, "Nothing was changed: tick some operations, or choose all of them.")
    return items
