"""No query scans a whole table. The database counts the work: Postgres in rows, and SQLite in steps."""

import asyncio
import json
import sqlite3
from functools import partial

import pytest
from msgspec.structs import replace

from onceward.ledger.audit.chain import seal_all
from onceward.ledger.search import Cursor, Search
from onceward.model import snapshot
from onceward.model.pages import LOADED_ROWS
from onceward.model.records import RECORDS, Event, Operation, Payload
from onceward.model.snapshot import INDEXES
from onceward.model.states import State
from tests.ledger.rows import bare, changes, opened
from tests.process.ledgers import query
from tests.support.waiting import eventually

ROWS = 3000
COMMON_TERM = -1
MIDDLE = Cursor(ROWS / 2, 0, "")
SEARCHES = {
    "all": Search(5),
    "deep page": Search(5, after=MIDDLE),
    "unknown": Search(5, state=State.UNKNOWN),
    "succeeded": Search(5, state=State.SUCCEEDED),
    "deep page of succeeded": Search(5, state=State.SUCCEEDED, after=MIDDLE),
    "to review": Search(5, needs_review=True),
    "not to review": Search(5, needs_review=False),
    "small workflow": Search(5, workflow_id="small"),
    "large workflow": Search(5, workflow_id="large"),
    "deep page of a workflow": Search(5, workflow_id="large", after=MIDDLE),
    "succeeded in a workflow": Search(5, state=State.SUCCEEDED, workflow_id="small"),
    "unknown to review": Search(5, state=State.UNKNOWN, needs_review=True),
    "a time": Search(5, since=10.0, until=20.0),
    "start of an id": Search(5, id_prefix="123"),
    "common term": Search(5, terms=(COMMON_TERM,), follows_first_term=True, since=1500.0, until=1550.0),
    "rare and common terms": Search(5, terms=(1000, COMMON_TERM), follows_first_term=True),
    "rare term that succeeded": Search(5, State.SUCCEEDED, terms=(1000,), follows_first_term=True),
    "common term among the unknown": Search(5, State.UNKNOWN, terms=(COMMON_TERM,)),
}


async def rows_found(index, values, store):
    return (await store.load([(index, json.dumps(values))])).rows


async def replace_terms(store):
    return [await store.query(name, '{"2000": [2000]}') for name in ("delete_terms", "insert_terms")]


PAGE_LOOKUPS = {
    snapshot.OPERATIONS_AFTER: ["large", ROWS - 5, 0],
    snapshot.NEWEST_OPERATIONS: ["small"],
    snapshot.OPERATIONS_IN_STATE: ["large", "queued"],
    snapshot.OPERATIONS_IN_FLIGHT: ["large"],
    snapshot.UNFINISHED_WRITES: ["large"],
    snapshot.POINTERS_BETWEEN: ["150", "151"],
}
QUERIES = {
    "lookups": lambda store: store.load([(index, "1") for index in INDEXES]),
    **{index.column: partial(rows_found, index, values) for index, values in PAGE_LOOKUPS.items()},
    "due": lambda store: store.due_operations(5),
    "claims": lambda store: store.claims(),
    "events": lambda store: store.events("1"),
    "window of a term": lambda store: store.query("nth_time_of_term", 1000, 0.0, float(ROWS), 0),
    "next to index": lambda store: store.query("operations_of_links", 1000, 1005),
    "replacing terms": replace_terms,
    **{
        name: lambda store, search=search: store.search_operations(search)
        for name, search in SEARCHES.items()
    },
}


@pytest.fixture(scope="module")
def large_ledger(module_ledger_url):
    """A ledger whose few unsettled operations are the oldest, so a scan from the newest meets them last."""

    def record(kind, n):
        indexed = {index.column: str(n) for index in INDEXES if index.kind is kind}
        if kind is not Operation:
            return bare(kind, **indexed)
        op = bare(kind, **indexed, created_at=float(n), position=n, state=State.SUCCEEDED)
        if n > 3:
            state = {ROWS // 2: State.QUEUED, ROWS // 2 + 1: State.IN_FLIGHT}.get(n, op.state)
            return replace(op, workflow_id="large", state=state)
        state = State.UNKNOWN if n else State.SUCCEEDED
        return replace(
            op, workflow_id="small", state=state, needs_review=True, due_at=1.0, owner="p", claim=n
        )

    async def fill():
        records = [record(kind, n) for kind in RECORDS for n in range(ROWS)]
        payloads = [Payload(str(n), b"x") for n in range(ROWS)]
        events = [Event(str(n), 1.0, "", "", "", {}) for n in range(ROWS)]
        async with opened(module_ledger_url) as store:
            await store.commit(changes(*records, payloads=payloads, events=events))
            await store.query("insert_terms", json.dumps({n: [n, COMMON_TERM] for n in range(ROWS)}))
            await seal_all(store)

    asyncio.run(fill())
    if not module_ledger_url.startswith("sqlite:"):
        query(module_ledger_url, "ANALYZE")  # As autovacuum would within a minute.
    return module_ledger_url


def postgres_rows_read(url):
    # A backend reports what it has read as it ends.
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    eventually(lambda: not query(url, f"SELECT pid {others}"))
    scanned = "SELECT sum(seq_tup_read) FROM pg_stat_user_tables"
    return query(url, f"SELECT ({scanned}) + sum(idx_tup_read) FROM pg_stat_user_indexes")[0][0]


def work_of(url, ask, monkeypatch):
    """Return the work that `ask(store)` takes, and its answer. A scan takes at least one unit a row."""
    connect, steps = sqlite3.connect, []

    def counting(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    async def run():
        async with opened(url) as store:
            steps.clear()
            return await ask(store)

    monkeypatch.setattr(sqlite3, "connect", counting)
    work = steps.__len__ if url.startswith("sqlite:") else lambda: postgres_rows_read(url)
    before = work()
    answer = asyncio.run(run())
    return work() - before, answer


@pytest.mark.parametrize("name", QUERIES)
def test_a_query_reads_little_more_than_it_returns(large_ledger, monkeypatch, name):
    work, answer = work_of(large_ledger, QUERIES[name], monkeypatch)

    assert answer
    assert 0 < work < ROWS / 2


@pytest.mark.parametrize(
    ("index", "values", "positions"),
    [
        (snapshot.OPERATIONS_AFTER, ["large", 100, 100], range(101, 101 + LOADED_ROWS)),
        (snapshot.NEWEST_OPERATIONS, ["large"], range(ROWS - LOADED_ROWS, ROWS)),
    ],
)
def test_a_page_of_a_long_workflow_does_not_read_the_rest(
    large_ledger, monkeypatch, index, values, positions
):
    work, rows = work_of(large_ledger, partial(rows_found, index, values), monkeypatch)

    assert sorted(op.position for op in rows) == list(positions)
    assert work < ROWS
