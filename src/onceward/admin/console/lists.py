"""The console's pages that list records: operations, workflows, and the results of the search box.

The first two take the same filters and cursors as the operator API's lists.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import Field, ValidationError
from starlette.requests import Request

from onceward.admin.console.buttons import load_context
from onceward.admin.console.reader import PageReader
from onceward.admin.console.rendering import Page, link, redirect
from onceward.admin.forms import OperationFilter, WorkflowFilter, next_cursor, read_query
from onceward.ledger import reports
from onceward.model.messages import Response
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Refusal
from onceward.model.snapshot import OPERATION, WORKFLOW
from onceward.model.states import State, WorkflowState
from onceward.wire.http.json_api import OPERATION_ID, Form, bad_input

PAGE_SIZE = 50


class _SearchQuery(Form):
    q: str = Field("", pattern=r"^[^\x00]*$")
    """The text in the search box."""
    after: str = Field("", pattern=r"^[0-9a-f-]{1,64}$")
    """The id of the previous page's last workflow."""


async def operations_page(reader: PageReader, request: Request) -> Page:
    return await _operation_list(reader, "operations", request.query_params)


async def workflows_page(reader: PageReader, request: Request) -> Page:
    search = read_query(request, WorkflowFilter).search(reader.engine.policy)
    found = await reader.store.search_workflows(replace(search, limit=PAGE_SIZE))
    values = _paging("workflows", request.query_params, found)
    return Page("workflows", values | {"found": found, "states": list(WorkflowState)})


async def search_page(reader: PageReader, request: Request) -> Page | Response:
    """List the operations that the text finds, and the workflows whose names start with it.

    An operation's whole id leads straight to its page.
    """
    query = read_query(request, _SearchQuery)
    text = query.q.strip()
    if OPERATION_ID.fullmatch(text.lower()) and await reader.load(OPERATION, [text.lower()]):
        return redirect(link("operations", text.lower()))
    page = Page("search", {}) if query.after else await _operation_list(reader, "search", {"q": text})
    after = ((await reader.workflow(query.after)).name or "", query.after) if query.after else None
    ids = await reports.workflow_ids_with_prefix(reader.store, text, after, PAGE_SIZE)
    more = link("search", q=text, after=ids[-1]) if len(ids) == PAGE_SIZE else None
    values = {"workflows": await reader.load(WORKFLOW, ids), "more_workflows": more}
    return replace(page, values=page.values | values)


async def matching_operations(reader: PageReader, query: Mapping[str, str], limit: int) -> list[Operation]:
    """Return the newest operations that match a list's query parameters. Raises `Refusal` for a bad one."""
    try:
        wanted = OperationFilter.model_validate({name: value for name, value in query.items() if value})
    except ValidationError as error:
        raise bad_input(error) from None
    searches = wanted.searches(reader.engine.policy)
    return await reader.engine.operations.search([replace(each, limit=limit) for each in searches])


async def _operation_list(reader: PageReader, template: str, query: Mapping[str, str]) -> Page:
    """A refused filter is shown on the list's own page, so that it can be mended."""
    try:
        ops, problem, status = await matching_operations(reader, query, PAGE_SIZE), "", 200
    except Refusal as refusal:
        ops, problem, status = [], refusal.message.removeprefix("Nothing was changed: "), refusal.code.status
    values = {
        "found": await reader.brief_evidence(ops),
        "context": await load_context(reader.engine, ops),
        "states": list(State),
        "problem": problem,
    }
    return Page(template, values | _paging("operations", query, ops), status)


def _paging(path: str, query: Mapping[str, str], found: Sequence[Operation | Workflow]) -> dict[str, object]:
    filters = {key: value for key, value in query.items() if value and key != "cursor"}
    cursor = next_cursor(found, PAGE_SIZE)
    return {
        "filters": filters,
        "next_page": link(path, **filters, cursor=cursor) if cursor else None,
        "first_page": link(path, **filters) if query.get("cursor") else None,
    }
