"""What is read about a subject or a backlog is bounded, however much the ledger has gathered."""

import asyncio
import sqlite3
import threading

import pytest
from msgspec.structs import replace

from onceward.ledger import reports
from onceward.ledger.audit import record_checks
from onceward.ledger.audit.verification import verify
from onceward.ledger.store import EVENTS_OMITTED, FIRST_EVENTS, LAST_EVENTS
from onceward.model.records import Event, Operation
from onceward.model.states import State
from tests.console.support import ConsoleProxy, ConsoleUser, text_of
from tests.ledger.rows import bare, changes, opened
from tests.ledger.test_indexes import work_of
from tests.process.ledgers import only_on, query
from tests.support.proxy import operation_id

MOST = FIRST_EVENTS + LAST_EVENTS


def events(subject, count):
    return [Event(subject, float(n), "onceward", "note", "succeeded", {"n": n}) for n in range(count)]


async def add(ledger_url, *records, events=()):
    async with opened(ledger_url) as store:
        await store.commit(changes(*records, events=events))


@pytest.mark.parametrize("extra", [0, 1, 500])
async def test_a_long_history_gives_its_two_ends_and_counts_the_rest(ledger_url, extra):
    written = events("long", MOST + extra)
    await add(ledger_url, events=[*written, *events("other", 5)])

    async with opened(ledger_url) as store:
        read = await store.events("long")

    assert (read[:FIRST_EVENTS], read[-LAST_EVENTS:]) == (written[:FIRST_EVENTS], written[-LAST_EVENTS:])
    between = [(each.type, each.detail["count"]) for each in read[FIRST_EVENTS:-LAST_EVENTS]]
    assert between == ([(EVENTS_OMITTED, extra)] if extra else [])


def test_the_api_and_the_console_say_how_many_events_they_leave_out(tmp_path, upstream, case):
    sqlite_url = f"sqlite:///{tmp_path}/ledger.db"
    with ConsoleProxy(tmp_path, upstream, sqlite_url) as proxy:
        op = operation_id(proxy.charge(case))
        own = len(proxy.admin("GET", f"/v1/operations/{op}").json()["events"])
        asyncio.run(add(sqlite_url, events=events(op, 1500 - own)))

        shown = proxy.admin("GET", f"/v1/operations/{op}").json()["events"]
        page = text_of(ConsoleUser(proxy).get(f"operations/{op}"))

    assert (len(shown), shown[FIRST_EVENTS]["count"]) == (MOST + 1, 500)
    assert "`onceward audit export` has them all" in shown[FIRST_EVENTS]["reason"]
    assert "1300 earlier events are left out" in page


@pytest.mark.parametrize("at_once", [1, 3, 4])
async def test_the_audit_replays_each_event_once_across_pages(ledger_url, monkeypatch, at_once):
    monkeypatch.setattr(record_checks, "EVENTS_AT_ONCE", at_once)
    states = ["not_executed", "queued", "in_flight", "unknown", "succeeded"]
    moves = [
        Event(name, 1.0, "onceward", "changed", state, {"was": states[step]})
        for step, state in enumerate(states[1:])
        for name in "abc"
        if (name, state) != ("b", "in_flight")
    ]
    ops = [bare(Operation, id=name, state=State.SUCCEEDED) for name in "abc"]
    await add(ledger_url, *ops, events=moves)

    async with opened(ledger_url) as store:
        faults = (await verify(store, None, lambda *_: None)).faults

    assert [each.split(", ")[1] for each in faults if "does not follow" in each] == ["about b"]
    assert not [each for each in faults if ", and its events say" in each]


def test_a_scrape_finds_what_is_unsettled_without_reading_every_error_of_a_tool(ledger_url, monkeypatch):
    def unknown(name, created_at, **given):
        return replace(model, id=name, created_at=created_at, changed_at=created_at, **given)

    model = bare(Operation, state=State.UNKNOWN)
    errors = [unknown(str(n), 10.0 + n) for n in range(4000)]
    waiting = [
        unknown("flagged", 1.0, needs_review=True),
        unknown("to be probed", 2.0, due_at=5.0),
        unknown("being probed", 3.0, owner="process", due_at=None),
        unknown("in every index", 9000.0, needs_review=True, due_at=5.0, owner="process"),
    ]
    asyncio.run(add(ledger_url, *errors, *waiting))
    if not ledger_url.startswith("sqlite:"):
        query(ledger_url, "ANALYZE")
    monkeypatch.setattr(reports, "MAX_COUNTED", 20)

    async def ask(store):
        return await reports.unfinished_work(store), await reports.count_recovering(store)

    work, (unfinished, recovering) = work_of(ledger_url, ask, monkeypatch)

    assert (unfinished.unknown, unfinished.oldest_unknown_at, recovering) == (4, 1.0, 2)
    assert 0 < work < len(errors)


@only_on("sqlite")
async def test_a_slow_search_holds_up_no_commit(ledger_url, monkeypatch):
    connect, began, may_end = sqlite3.connect, threading.Event(), threading.Event()

    def with_slow_function(*arguments, **options):
        db = connect(*arguments, **options)
        db.create_function("slow", 0, lambda: began.set() or may_end.wait(10))
        return db

    monkeypatch.setattr(sqlite3, "connect", with_slow_function)
    async with opened(ledger_url) as store:
        search = asyncio.create_task(store.fetch("", "SELECT slow() FROM onceward_control"))
        await asyncio.to_thread(began.wait, 10)
        await store.commit(changes(events=events("during", 1)))
        may_end.set()

        assert await search == [(True,)]
        assert await store.fetch("", "SELECT subject FROM onceward_events") == [("during",)]
