"""What both stores must do: keep rows exactly, and commit all of a change or none of it."""

import asyncio

import pytest
from msgspec.structs import astuple, replace

from onceward.ledger import control
from onceward.ledger.search import Cursor, Search
from onceward.ledger.store import Claimed
from onceward.model.ledger_errors import Conflict, Rejected
from onceward.model.records import (
    RECORDS,
    Control,
    Event,
    Operation,
    Payload,
    Process,
    Workflow,
)
from onceward.model.snapshot import INDEXES, OPERATION, WORKFLOW
from onceward.model.states import State
from tests.ledger.rows import AWKWARD_TEXT, bare, changes, filled, operation, stored

KEY_CONSTRAINTS = {"key": "onceward_one_operation_per_key", "held_intent": "onceward_one_holder_per_intent"}


async def test_every_field_of_every_record_is_kept_on_insert_and_on_update(store):
    for kind in RECORDS:
        full = filled(kind)
        versions = [full, bare(kind, id=full.id, version=2), filled(kind, seed=1, id=full.id, version=3)]
        for record in versions:
            await store.commit(changes(record))

            assert await stored(store, kind, record.id) == record


async def test_values_come_back_with_their_types(store):
    for kind in RECORDS:
        record = filled(kind)
        await store.commit(changes(record))

        found = await stored(store, kind, record.id)

        assert list(map(type, astuple(found))) == list(map(type, astuple(record)))


async def test_a_whole_number_of_seconds_and_text_that_looks_like_a_number_are_kept(store):
    op = operation(
        "007", created_at=1e9, workflow="1e3", step="null", reason="", key="0x10", request_bytes=2**40
    )
    await store.commit(changes(op))

    assert await stored(store, Operation, "007") == op
    assert await stored(store, Operation, "7") is None


async def test_every_index_finds_its_rows_and_no_others(store):
    records = {kind: [filled(kind, seed) for seed in range(2)] for kind in RECORDS}
    records[Payload] = [Payload(f"{n}{AWKWARD_TEXT}", b"x") for n in range(2)]
    await store.commit(
        changes(*(each for kind in RECORDS for each in records[kind]), payloads=records[Payload])
    )

    records[Control] = [(await control.read(store))[1]]

    for index in INDEXES:
        wanted = records[index.kind][0]
        loaded = await store.load([(index, getattr(wanted, index.column)), (index, "absent")])

        assert loaded.rows == [wanted]


async def test_payloads_keep_every_byte_and_never_change(store):
    payloads = [Payload("empty", b""), Payload("all", bytes(range(256)) * 8192)]
    await store.commit(changes(payloads=payloads))
    await store.commit(changes(payloads=[Payload("all", b"other")] * 2))

    assert [await stored(store, Payload, each.id) for each in payloads] == payloads


async def test_events_come_back_whole_and_in_the_order_written(store):
    events = [
        Event("op", 9.5 - n, AWKWARD_TEXT, "changed", "unknown", {AWKWARD_TEXT: [n, None]}) for n in range(6)
    ]
    await store.commit(changes(events=[*events[:4], replace(events[0], subject="other")]))
    await store.commit(changes(events=events[4:]))

    assert await store.events("op") == events


@pytest.mark.parametrize("version", [1, 3], ids=["stale", "ahead"])
async def test_a_version_conflict_commits_nothing(store, version):
    for kind in RECORDS:
        first = bare(kind, id="contended")
        await store.commit(changes(first))
        neighbours = [bare(other, id="neighbour") for other in RECORDS]
        extras = {"payloads": [Payload("neighbour", b"x")], "events": [Event("neighbour", 1, "", "", "", {})]}

        with pytest.raises(Conflict):
            await store.commit(changes(filled(kind, id=first.id, version=version), *neighbours, **extras))

        assert await stored(store, kind, first.id) == first
        assert (await store.load([(index, "neighbour") for index in INDEXES])).rows == []
        assert await store.events("neighbour") == []


@pytest.mark.parametrize("column", KEY_CONSTRAINTS)
async def test_a_unique_value_has_one_holder(store, column):
    await store.commit(
        changes(operation("first", **{column: "taken"}), operation("none-1"), operation("none-2"))
    )
    named = rf"{KEY_CONSTRAINTS[column]}|\.{column}$"  # SQLite names the column.

    with pytest.raises(Conflict, match=named):
        await store.commit(changes(operation("second", **{column: "taken"})))
    with pytest.raises(Conflict, match=named):
        await store.commit(changes(operation("none-1", version=2, **{column: "taken"})))
    with pytest.raises(Conflict, match=named):
        await store.commit(changes(*(operation(name, **{column: "new"}) for name in ("a", "b"))))

    assert len(await store.search_operations(Search(10))) == 3


@pytest.mark.parametrize(
    ("before", "after", "taken"),
    [
        pytest.param(("k", "i"), ("k", None), ("l", "i"), id="intent"),
        pytest.param(("k", None), (None, None), ("k", "i"), id="key"),
        pytest.param(("k", "i"), (None, None), ("k", "i"), id="both"),
        pytest.param(("k", "i"), (None, "i"), ("k", "j"), id="key-beside-a-lower-intent"),
        pytest.param(("k", "j"), (None, "j"), ("k", "i"), id="key-beside-a-higher-intent"),
    ],
)
async def test_a_key_or_an_intent_is_handed_over_within_one_commit(store, before, after, taken):
    def holding(name, values, **rest):
        key, intent = (value and f"{giver}/{value}" for value in values)
        return operation(name, key=key, held_intent=intent, **rest)

    for giver, taker in (("a", "b"), ("d", "c")):
        await store.commit(changes(holding(giver, before)))

        await store.commit(changes(holding(taker, taken), holding(giver, after, version=2)))

        assert await stored(store, Operation, taker) == holding(taker, taken)


async def test_text_that_cannot_be_stored_is_rejected_and_commits_nothing(store):
    with pytest.raises(Rejected):
        await store.commit(changes(operation("good"), operation("bad", reason="\ud800")))

    assert await store.search_operations(Search(10)) == []


async def test_of_stores_that_race_for_one_version_exactly_one_wins(open_store):
    stores = [await open_store() for _ in range(4)]

    for version in range(1, 11):
        rivals = [bare(Workflow, id="hot", version=version, caller=str(n)) for n in range(4)]
        commits = (store.commit(changes(rival)) for store, rival in zip(stores, rivals, strict=True))
        errors = await asyncio.gather(*commits, return_exceptions=True)

        assert sum(isinstance(error, Conflict) for error in errors) == 3
        assert await stored(stores[0], Workflow, "hot") == rivals[errors.index(None)]


async def test_a_load_sees_all_of_a_commit_or_none(open_store):
    writer, reader = await open_store(), await open_store()

    async def write():
        for version in range(1, 101):
            await writer.commit(
                changes(operation("x", version=version), bare(Workflow, id="x", version=version))
            )

    writing, seen = asyncio.create_task(write()), []
    while not writing.done():
        seen.append([row.version for row in (await reader.load([(OPERATION, "x"), (WORKFLOW, "x")])).rows])
    await writing

    assert all(versions[:1] == versions[1:] for versions in seen)


async def test_an_exclusive_session_keeps_other_commits_out_until_it_ends(open_store):
    holder, rival = await open_store(), await open_store()

    async with holder.exclusive() as session:
        racing = asyncio.create_task(rival.commit(changes(operation("x", reason="rival"))))
        for _ in range(20):
            assert await stored(session, Operation, "x") is None
        await session.commit(changes(operation("x", reason="holder")))

    with pytest.raises(Conflict):
        await racing


async def test_an_exclusive_session_that_fails_lets_go_quietly(open_store, caplog):
    holder, rival = await open_store(), await open_store()
    await holder.commit(changes(operation("x")))

    with pytest.raises(Conflict):
        async with holder.exclusive() as session:
            await session.commit(changes(operation("x")))

    await rival.commit(changes(operation("x", version=2)))
    await holder.commit(changes(operation("x", version=3)))
    assert caplog.messages == []


async def test_pages_of_a_listing_neither_skip_nor_repeat_operations_of_one_instant(store):
    ops = [operation(f"{n:02}", created_at=1.9e9 + n // 8 / 3, position=n // 2 % 4) for n in range(24)]
    await store.commit(changes(*ops))

    listed, after = [], None
    while page := await store.search_operations(Search(5, after=after)):
        listed += page
        after = Cursor(page[-1].created_at, page[-1].position, page[-1].id)

    assert listed == ops[::-1]


async def test_filters_of_a_listing_combine(store):
    ops = [
        operation(f"{state}/{workflow}/{flag}", state=state, workflow_id=workflow, needs_review=flag)
        for state in State
        for workflow in ("a", AWKWARD_TEXT)
        for flag in (True, False)
    ]
    await store.commit(changes(*ops))

    for op in ops:
        assert await store.search_operations(Search(9, op.state, op.workflow_id, op.needs_review)) == [op]


async def test_work_is_found_by_the_ledgers_clock(store):
    now = (await store.load([])).now
    due = [operation(name, due_at=now - ago_s) for name, ago_s in (("b", 30), ("a", 20), ("c", 10))]
    later = operation("later", due_at=now + 3600, owner="process", claim=7)
    beats = [Process(id="old", version=1, beat_at=now - 7200), Process(id="new", version=1, beat_at=now)]
    await store.commit(changes(*due, later, operation("never"), *beats))

    await store.forget_processes(3600)

    assert [await store.due_operations(limit) for limit in (2, 9)] == [due[:2], due]
    assert await store.due_operations(9, [due[0].upstream]) == []
    assert await store.due_operations(9, ["other"]) == due
    assert await store.claims() == [Claimed("later", "process", 7)]
    assert [await stored(store, Process, each.id) for each in beats] == [None, beats[1]]
