"""Records as documents: what they leave out, what becomes of a corrupt one, and the events beside them."""

import asyncio

import msgspec
import pytest
from msgspec.structs import fields

from onceward.ledger.audit.chain import seal_all
from onceward.ledger.audit.verification import verify
from onceward.ledger.documents import DECODE
from onceward.ledger.history import SeenHistory
from onceward.ledger.postgres.statements import write_changes
from onceward.ledger.search import Search
from onceward.model.records import RECORDS, Event, KnownUpstream, Operation, Pointer, Process, Tally, Workflow
from tests.ledger.rows import changes, operation
from tests.ledger.test_engine import running
from tests.process.ledgers import only_on, query
from tests.process.steps import effects

__all__ = ["running"]


def each(names, value):
    return dict.fromkeys(names.split(), value)


REQUIRED = {
    Operation: each("id workflow_id workflow step upstream route method path key", "x")
    | each("created_at changed_at", 1),
    Workflow: each("id caller name", "x") | each("created_at changed_at", 1),
    Process: {"id": "x", "beat_at": 1},
    KnownUpstream: {"id": "x"},
    Tally: {"id": "x"},
    Pointer: each("id workflow_id", "x"),
}
DEFAULTS = {
    Operation: {"state": "not_executed"}
    | each("reason caller arguments intent target request_payload", "")
    | each("needs_review untold safe_to_resend harmless on_commit held has_slots delayed", False)
    | each("version position generation refusals payloads request_bytes expired_payloads follow_ups", 0)
    | each("stepped_back_s stepped_forward_s response_bytes", 0)
    | each("secrets_withheld tool_error pending interim stamp_withheld is_function", False)
    | each("origins last_resend_payload ruled_out_attempt review_code", None)
    | each("run rule repeats token headers_hash own_key own_key_use field_hashes list_places", None)
    | each("answering launch likeness finding stand_ins held_by last_decision", None)
    | {"workflow_is_inferred": False, "warned": [], "credentials_kept": False, "observed": False}
    | {"answered_runs": [], "later_key_count": 0, "successes_seen": 0, "result_unfetched": False}
    | each("timeout_s give_up_after_s backoff_s attempts first_attempt last_heard provider_key_round", 0)
    | each("traceparent fingerprint key_headers held_intent credential private definition settle_s", None)
    | each("response_payload response_status response_sha256 before_payload stamp provider_key spend", None)
    | each("sequence undoes confirms undone_by confirmed_by unsafe_to_undo owner claim restored_from", None)
    | each("sent_at attempt_ends_at quiet_from provider_key_expires_at retry_at give_up_at deadline_at", None)
    | each("approval_expires_at ahead behind open_target due_at retained_from", None),
    Workflow: {"state": "open", "on_deadline": "abort", "reason": ""}
    | each("needs_review paused reversible_only running", False)
    | each(
        "version cleared_at tree_cleared_at operations sequence size last_sent_at successes last_delete", 0
    )
    | each("ancestors constraints plan_operations slots sweeps", [])
    | each("succeeded last_writes spent last_successes last_successes_of_runs", {})
    | each("parent root_id subject deadline_at approval failed_while plan last_in_line", None)
    | each("descendants first_entries late_successes wake_at due_at progress private review_code", None)
    | {"upstreams_by_origin": None, "recorded_again": 0},
    Process: {"version": 0, "stepped_forward_s": 0, "unwatched_s": 0, "clock": None},
    KnownUpstream: {"version": 0, "slots": [], "failures": 0, "paused_until": 0, "redact": []}
    | {"has_credentials": False}
    | each("open_until trial_owner trial_claim trial_ends_at", None),
    Tally: {"version": 0, "totals": {}, "changed_at": 0, "needed_until": 0, "private": None}
    | {"findings": []},
    Pointer: {"version": 0, "operation": None, "entries": [], "full_pages": 0, "reached": {}, "launches": []},
}
"""A stored document leaves out fields with these values. So a new field is added here, and none changes."""


@pytest.mark.parametrize("kind", RECORDS)
def test_what_a_document_leaves_out_always_means_the_same(kind):
    record = DECODE[kind](msgspec.json.encode(REQUIRED[kind]))

    by_stored_name = {each.encode_name: getattr(record, each.name) for each in fields(kind)}
    assert by_stored_name == REQUIRED[kind] | DEFAULTS[kind]
    assert msgspec.json.decode(msgspec.json.encode(record)) == REQUIRED[kind]


async def test_an_operation_stores_no_steps_of_a_clock_that_never_stepped(store, running, case):
    async with running(store) as (_, write):
        await write(case)

    [op] = await store.search_operations(Search(limit=1))
    assert (op.state, b"stepped" in msgspec.json.encode(op)) == ("succeeded", False)


async def test_a_corrupt_record_fails_only_its_own_call_and_is_not_taken_for_no_effect(
    store, ledger_url, running, upstream, case
):
    corruptions = {
        "operations": [
            "'[]'",
            """replace(CAST(record AS text), '"succeeded"', '"succeedeb"')""",
            """replace(CAST(record AS text), '"state"', '"stbte"')""",
        ],
        "workflows": ["""'{"id": 7}'"""],
    }
    cases = [(table, text) for table, texts in corruptions.items() for text in texts]
    cast = "{}" if ledger_url.startswith("sqlite:") else "CAST({} AS json)"
    async with running(store) as (_, write):
        for n, (table, text) in enumerate(cases):
            corrupt, intact = f"{case}-{n}", f"{case}-{n}-intact"
            op = (await write(corrupt)).headers["onceward-operation"]
            row = "id" if table == "operations" else "workflow_id"
            await asyncio.to_thread(
                query,
                ledger_url,
                f"UPDATE onceward_{table} SET record = {cast.format(text)}"
                f" WHERE id = (SELECT {row} FROM onceward_operations WHERE id = '{op}')",
            )

            before, retry, after = await asyncio.gather(
                write(intact, n=1), write(corrupt), write(intact, n=2)
            )

            assert (before.status_code, after.status_code, effects(upstream, intact)) == (200, 200, 2)
            assert (retry.json()["code"], retry.json()["effect"]) == ("ledger_unavailable", "unknown")
            assert effects(upstream, corrupt) == 1


async def test_a_corrupt_record_that_is_due_stops_no_other_delivery_and_no_listing(
    store, ledger_url, running, upstream, case
):
    await store.commit(changes(operation("corrupt", due_at=1.0)))
    await asyncio.to_thread(query, ledger_url, "UPDATE onceward_operations SET record = '[]'")

    async with running(store, deliver="async") as (engine, write):
        accepted = await write(case)
        await asyncio.to_thread(upstream.wait_for, f"/{case}")

        assert [op.id for op in await store.search_operations(Search(9))] == [accepted.json()["id"]]
        assert engine.status == "ready"


@only_on("postgres")
async def test_events_whose_ids_commit_out_of_order_are_all_sealed(store):
    def logged(*states):
        return changes(events=[Event("subject", 1, "test", "logged", state, {}) for state in states])

    async with store._connection() as slow, slow.transaction():
        await write_changes(slow, logged("a", "b"), SeenHistory())
        await store.commit(logged("c", "d"))
        await write_changes(slow, logged("e"), SeenHistory())
        await store.commit(logged("f"))
        await seal_all(store)
    await seal_all(store)

    chained = "SELECT state FROM onceward_chain JOIN onceward_events ON id = event_id ORDER BY position"
    report = await verify(store, None, lambda *_: None)
    assert "".join(state for (state,) in await store.fetch(chained, "")) == "cdfabe"
    assert (report.unsealed, report.head.position) == (0, 6)
    assert await store.query("events_outside_the_chain", 10) == []
