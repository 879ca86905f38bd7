"""A ledger that is restored from a dump holds itself, once."""

import asyncio
import time
from base64 import b64encode

import pytest

from onceward.ledger import control
from onceward.ledger.audit.chain import seal_all
from onceward.ledger.control import hold_if_restored
from onceward.ledger.forgetting import forget
from onceward.ledger.ledger import Ledger
from onceward.model.ledger_errors import Conflict, Restored
from onceward.model.records import Event, Workflow
from onceward.rules import holds as hold_rules
from tests.ledger.rows import bare, changes, opened, operation
from tests.process.ledgers import only_on, query, quick_on, states
from tests.process.steps import effects, frozen, is_replay, policy, readiness, write
from tests.support.proxy import refusal
from tests.support.upstream import Upstream, answer
from tests.support.waiting import eventually
from tests.upkeep.restores import ON_HOLD, UNAVAILABLE, holds, psql, release, run, until_held
from tests.upkeep.shop import LATER, start, succeeds

slow = pytest.mark.slow

FROM_A_DUMP = ("onceward", "The ledger was restored from a dump or a backup.")
SECRET = "whsec_" + b64encode(bytes(range(32))).decode()


def queue(proxy, upstream, case, **headers):
    """A write that stays queued until the upstream's script is changed."""
    upstream.script(f"/{case}", answer(429, headers={"Retry-After": "1"}))
    queued = write(proxy, case, headers=LATER | headers)
    proxy.operation_when(queued, state="queued", attempts=1)
    return queued


def event(subject):
    return Event(subject, time.time(), "test", "told", "open", {})


async def sql(url, statement):
    return await asyncio.to_thread(query, url, statement)


@only_on("postgres")
@pytest.mark.parametrize(
    "way",
    ["psql", *(pytest.param(way, marks=slow) for way in ("pg_restore", "same_database", "new_cluster"))],
)
def test_a_proxy_that_starts_on_a_restored_dump_holds_it(
    request, serve, upstream, postgres, postgres_programs, ledger_url, case, way
):
    proxy = serve(policy(upstream), ledger_url)
    queued = queue(proxy, upstream, case)
    dump = run(
        postgres_programs, "pg_dump", "--format=plain" if way == "psql" else "--format=custom", ledger_url
    )
    upstream.script(f"/{case}", answer())
    proxy.operation_when(queued, state="succeeded")
    write(proxy, f"{case}-later").raise_for_status()
    proxy.kill()
    sent = effects(upstream, case)

    cluster = request.getfixturevalue("own_postgres") if way == "new_cluster" else postgres
    url = ledger_url if way == "same_database" else cluster.create_database()
    if way == "psql":
        psql(postgres_programs, url, dump)
    else:
        options = ["--clean", "--if-exists", "--single-transaction", "--dbname", url]
        run(postgres_programs, "pg_restore", *options, input=dump)
    proxy = serve(policy(upstream), url)

    assert refusal(write(proxy, f"{case}-later")) == ON_HOLD
    assert (proxy.operation(queued)["state"], readiness(proxy)) == ("unknown", 200)
    assert FROM_A_DUMP[1] in proxy.log()
    release(url)
    proxy.restart()
    assert write(proxy, f"{case}-new").status_code == 200
    assert write(proxy, case).json()["code"] == "outcome_unknown"
    assert (effects(upstream, case), effects(upstream, f"{case}-later"), holds(url)) == (
        sent,
        1,
        [FROM_A_DUMP],
    )


@slow
@only_on("postgres")
def test_a_dump_that_is_loaded_under_running_proxies_is_held_once_it_is_whole(
    serve, upstream, postgres_programs, ledger_url, case
):
    proxies = [serve(policy(upstream), ledger_url) for _ in range(3)]
    queued = queue(proxies[0], upstream, case)
    dump = run(postgres_programs, "pg_dump", "--clean", ledger_url)
    write(proxies[0], f"{case}-later").raise_for_status()

    cut = dump.index(b"COPY public.onceward_operations")
    psql(postgres_programs, ledger_url, dump[:cut])
    assert [refusal(write(each, f"{case}-later")) for each in proxies] == [UNAVAILABLE] * 3
    assert holds(ledger_url) == []
    sent = effects(upstream, case)
    psql(postgres_programs, ledger_url, dump[cut:].partition(b"\\unrestrict")[0])

    for proxy in proxies:
        until_held(lambda proxy=proxy: write(proxy, f"{case}-later"))
    release(ledger_url)
    for n, proxy in enumerate(proxies):
        # Each connection from before the dump fails once, since its statements name the dropped types.
        eventually(lambda n=n, proxy=proxy: write(proxy, f"{case}-{n}").status_code == 200)
        assert effects(upstream, f"{case}-{n}") == 1
    proxies[0].operation_when(queued, state="unknown", needs_review=True)
    assert (effects(upstream, case), effects(upstream, f"{case}-later"), len(holds(ledger_url))) == (
        sent,
        1,
        1,
    )
    succeeds("audit", "verify", ledger=ledger_url)


@slow
@only_on("postgres")
def test_a_proxy_that_slept_through_a_restore_by_hand_does_not_hold_again(
    serve, upstream, postgres_programs, ledger_url, case
):
    proxy = serve(policy(upstream), ledger_url)
    dump = run(postgres_programs, "pg_dump", "--clean", ledger_url)
    write(proxy, case).raise_for_status()

    with frozen(proxy):
        psql(postgres_programs, ledger_url, dump)
        succeeds("ledger", "hold", "--restored", ledger=ledger_url)
        succeeds("ledger", "release", ledger=ledger_url)

    eventually(lambda: write(proxy, f"{case}-new").is_success)
    assert [cause for _, cause in holds(ledger_url)] == [None]


@slow
@only_on("postgres")
def test_a_pass_whose_proxy_is_killed_is_finished_by_the_next(
    serve, upstream, postgres_programs, ledger_url, case
):
    proxy = serve(policy(upstream), ledger_url)
    queued = queue(proxy, upstream, case)
    dump = run(postgres_programs, "pg_dump", "--clean", ledger_url)
    stall = b"""CREATE FUNCTION public.stall() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE 'not yet'; END $$;
        CREATE TRIGGER stall BEFORE UPDATE ON public.onceward_operations EXECUTE FUNCTION public.stall();"""
    with frozen(proxy):
        psql(postgres_programs, ledger_url, dump + stall)
    eventually(lambda: holds(ledger_url))
    proxy.kill()
    sent = effects(upstream, case)
    assert "unknown" not in states(ledger_url)

    query(ledger_url, "DROP FUNCTION stall CASCADE")
    proxy.start()

    assert proxy.operation(queued)["state"] == "unknown"
    succeeds("ledger", "release", ledger=ledger_url)
    assert write(proxy, f"{case}-new").status_code == 200
    assert (effects(upstream, case), len(holds(ledger_url))) == (sent, 1)


@quick_on("sqlite")
@pytest.mark.parametrize("is_running", [False, pytest.param(True, marks=slow)])
def test_what_a_restore_flags_is_announced_after_the_release(serve, upstream, ledger_url, case, is_running):
    def announced():
        events = [each.json() for each in receiver.arrivals("/hook")]
        return sorted((each["type"], each["data"]["id"]) for each in events)

    with Upstream() as receiver:
        events = "[operation.needs_review, approval.decided]"
        notify = f'notify: [{{url: "{receiver.url}/hook", secret: "{SECRET}", events: {events}}}]'
        proxy = start(serve, upstream, ledger_url, more=notify)
        proxy.post(f"/approved/{case}", workflow=f"{case}-approved")
        flagged = [queue(proxy, upstream, f"{case}-{n}") for n in range(2)]
        if not is_running:
            proxy.stop()
        assert "to settle: 3" in succeeds("ledger", "hold", "--restored", ledger=ledger_url)
        if not is_running:
            proxy.start()
        for each in flagged:
            proxy.operation_when(each, state="unknown", needs_review=True)
        assert announced() == []

        succeeds("ledger", "release", ledger=ledger_url)

        wanted = sorted(("operation.needs_review", each.json()["id"]) for each in flagged)
        eventually(lambda: len(announced()) >= 2)
        assert announced() == wanted


async def test_one_lost_commit_is_noticed_though_another_has_taken_its_place(ledger_url):
    async with opened(ledger_url) as writer, opened(ledger_url) as reader, opened(ledger_url) as other:
        await writer.commit(changes(events=[event("kept")]))
        await writer.commit(changes(events=[event("lost")]))
        await reader.load([])

        await sql(
            ledger_url, "UPDATE onceward_events SET subject = 'other', at = at + 1 WHERE subject = 'lost'"
        )
        await other.commit(changes(events=[event("later")]))

        for store in (writer, reader):
            with pytest.raises(Restored):
                await store.load([])
            with pytest.raises(Conflict):
                await store.commit(changes(operation("x")))
        await asyncio.gather(hold_if_restored(writer), hold_if_restored(reader))
        for store in (writer, reader, other):
            assert await Ledger(store, time.monotonic).read(hold_rules.is_held)
        assert len(await asyncio.to_thread(holds, ledger_url)) == 1


async def test_an_event_that_retention_removed_is_not_lost(ledger_url):
    async with opened(ledger_url) as proxy, opened(ledger_url) as pruner:
        workflow = bare(Workflow, id="old")
        await proxy.commit(changes(workflow, events=[event("old")]))
        await seal_all(pruner)

        await forget(pruner, [workflow], [])

        assert await proxy.events("old") == []
        assert not await Ledger(proxy, time.monotonic).read(hold_rules.is_held)
        await proxy.commit(changes(operation("x")))
        assert not (await control.read(proxy))[1].held


@only_on("postgres")
def test_rewriting_the_tables_is_no_restore(serve, upstream, ledger_url, case):
    proxy = serve(policy(upstream), ledger_url)
    write(proxy, case).raise_for_status()

    query(ledger_url, "VACUUM (FULL, FREEZE)")

    assert eventually(lambda: is_replay(write(proxy, case)))
    assert (write(proxy, f"{case}-new").status_code, holds(ledger_url)) == (200, [])
