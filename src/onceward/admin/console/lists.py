"""Lists of operations and workflows, and the search box."""

from dataclasses import replace

from pydantic import Field
from starlette.requests import Request

from onceward.admin.console.reader import PageReader
from onceward.admin.console.rendering import OPERATION_ID, Page, link, redirect
from onceward.admin.forms import OperationFilter, WorkflowFilter, next_cursor, read_filter
from onceward.model.messages import Response
from onceward.model.snapshot import OPERATION, WORKFLOW
from onceward.model.states import State, WorkflowState
from onceward.wire.http.json_api import Form

PAGE_SIZE = 50

# In the index's own order: by age, a prefix that most names share would have them all sorted.
_NAMED = f"""
    SELECT id FROM onceward_workflows
    WHERE name IS NOT NULL AND name >= $1 AND name < $2 AND (name, id) > ($1, $3)
    ORDER BY name, id LIMIT {PAGE_SIZE}"""


class _Query(Form):
    q: str = Field("", max_length=255, pattern=r"^[^\x00]*$")
    after: str = Field("", pattern=r"^[0-9a-f-]{1,64}$")


async def operations(records: PageReader, request: Request) -> Page:
    search = replace(read_filter(request, OperationFilter).search(records.engine.policy), limit=PAGE_SIZE)
    found = await records.engine.ledger.store.search_operations(search)
    return _listing("operations", request, found, list(State), next_cursor(found, PAGE_SIZE))


async def workflows(records: PageReader, request: Request) -> Page:
    search = replace(read_filter(request, WorkflowFilter).search(records.engine.policy), limit=PAGE_SIZE)
    found = await records.engine.ledger.store.search_workflows(search)
    return _listing("workflows", request, found, list(WorkflowState), next_cursor(found, PAGE_SIZE))


async def search(records: PageReader, request: Request) -> Page | Response:
    """By an operation's id, or by how a workflow's name begins."""
    query = read_filter(request, _Query)
    text = query.q.strip()
    if OPERATION_ID.fullmatch(text.lower()) and await records.load(OPERATION, [text.lower()]):
        return redirect(link("operations", text.lower()))
    start = (await records.workflow(query.after)).name if query.after else text
    found = await records.load(WORKFLOW, await records.ids(_NAMED, start, f"{text}\U0010ffff", query.after))
    if len(found) == 1 and found[0].name == text and not query.after:
        return redirect(link("workflows", found[0].id))
    more = link("search", q=text, after=found[-1].id) if len(found) == PAGE_SIZE else None
    return Page("search", {"query": text, "found": found, "more": more})


def _listing(name: str, request: Request, found: object, states: object, cursor: str | None) -> Page:
    filters = {key: value for key, value in request.query_params.items() if key != "cursor"}
    more = cursor and link(name, **filters, cursor=cursor)
    newest = link(name, **filters) if request.query_params.get("cursor") else None
    return Page(name, {"found": found, "states": states, "filters": filters, "more": more, "newest": newest})
