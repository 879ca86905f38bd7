"""The console's pages that list records: operations, workflows, and the results of the search box.

The first two take the same filters and cursors as the operator API's lists.
"""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field
from starlette.requests import Request

from onceward.admin.console.reader import PageReader
from onceward.admin.console.rendering import Page, link, redirect
from onceward.admin.forms import OperationFilter, WorkflowFilter, next_cursor, read_query
from onceward.ledger import reports
from onceward.model.messages import Response
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import OPERATION, WORKFLOW
from onceward.model.states import State, WorkflowState
from onceward.wire.http.json_api import OPERATION_ID, Form

PAGE_SIZE = 50


class _SearchQuery(Form):
    q: str = Field("", max_length=255, pattern=r"^[^\x00]*$")
    """The text in the search box."""
    after: str = Field("", pattern=r"^[0-9a-f-]{1,64}$")
    """The id of the previous page's last workflow."""


async def operations_page(reader: PageReader, request: Request) -> Page:
    searches = read_query(request, OperationFilter).searches(reader.engine.policy)
    ops = await reader.engine.operations.search([replace(each, limit=PAGE_SIZE) for each in searches])
    return _list_page("operations", request, ops, list(State))


async def workflows_page(reader: PageReader, request: Request) -> Page:
    search = read_query(request, WorkflowFilter).search(reader.engine.policy)
    workflows = await reader.store.search_workflows(replace(search, limit=PAGE_SIZE))
    return _list_page("workflows", request, workflows, list(WorkflowState))


async def search_page(reader: PageReader, request: Request) -> Page | Response:
    """List the workflows whose names start with the text.

    If the text is an operation's id, or the whole name of the only match, redirect to that record's page.
    """
    query = read_query(request, _SearchQuery)
    text = query.q.strip()
    if OPERATION_ID.fullmatch(text.lower()) and await reader.load(OPERATION, [text.lower()]):
        return redirect(link("operations", text.lower()))
    after = ((await reader.workflow(query.after)).name or "", query.after) if query.after else None
    ids = await reports.workflow_ids_with_prefix(reader.store, text, after, PAGE_SIZE)
    found = await reader.load(WORKFLOW, ids)
    if len(found) == 1 and found[0].name == text and not after:
        return redirect(link("workflows", found[0].id))
    next_page = link("search", q=text, after=found[-1].id) if len(found) == PAGE_SIZE else None
    return Page("search", {"query": text, "found": found, "next_page": next_page})


def _list_page(
    name: str, request: Request, found: Sequence[Operation | Workflow], states: Sequence[str]
) -> Page:
    """`name` is both the page's path and its template. `states` are the choices of its filter."""
    filters = {key: value for key, value in request.query_params.items() if key != "cursor"}
    cursor = next_cursor(found, PAGE_SIZE)
    values: dict[str, object] = {
        "found": found,
        "states": states,
        "filters": filters,
        "next_page": link(name, **filters, cursor=cursor) if cursor else None,
        "first_page": link(name, **filters) if request.query_params.get("cursor") else None,
    }
    return Page(name, values)
