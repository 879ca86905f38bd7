"""What writes cost the ledger and leave behind in memory, with the engine in this process."""

import asyncio
import time
from contextlib import asynccontextmanager
from random import Random

import httpx
import pytest

from onceward.engine.engine import Engine
from onceward.model.records import Process
from onceward.policy.loading import load_policy
from onceward.proxy.app import CallerApp
from onceward.transports import transports_for
from onceward.upstream.sender import HttpSender
from onceward.wire.http.asgi import GONE
from tests.ledger.rows import opened
from tests.process.ledgers import only_on
from tests.process.steps import effects, policy
from tests.support.upstream import answer, drop


@pytest.fixture
def running(tmp_path, upstream):
    """`async with running(store, **route_settings)` gives an engine and a function that writes."""

    @asynccontextmanager
    async def run(store, **settings):
        (tmp_path / "policy.yaml").write_text(policy(upstream, **settings))
        sender = HttpSender(time.monotonic)
        loaded = load_policy(tmp_path / "policy.yaml", {})
        engine = Engine(
            loaded, store, transports_for(loaded, sender, time.monotonic), time.monotonic, Random()
        )
        await engine.start()
        app, never = CallerApp(engine, on_loopback=True), asyncio.Future()
        transport = httpx.ASGITransport(lambda scope, *channels: app(scope | {GONE: never}, *channels))
        try:
            async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
                yield engine, lambda case, **body: client.post(f"/_w/{case}/{case}", json=body)
        finally:
            await engine.stop(5)
            await sender.close()

    return run


@pytest.mark.parametrize(
    "keys", [200, pytest.param(10_000, marks=[pytest.mark.slow, pytest.mark.timeout(600)])]
)
async def test_finished_writes_leave_no_waiter_and_no_claim(store, running, upstream, case, keys):
    upstream.script(f"/{case}", *[answer(), answer(402)] * (keys // 2))
    upstream.script(f"/{case}-lost", drop())
    async with running(store) as (engine, write):
        for start in range(0, keys, 50):
            await asyncio.gather(*(write(case, n=start + n // 2) for n in range(100)))
        await asyncio.gather(*(write(f"{case}-lost") for _ in range(5)))

        assert (len(engine._runtime.watcher), len(engine._runtime.claims)) == (0, 0)
        assert await store.claims() == []
    assert (effects(upstream, case), effects(upstream, f"{case}-lost")) == (keys, 1)


@pytest.mark.parametrize("key", ["{}", "{intent: [n]}", "{consecutive: true}"])
async def test_a_write_loads_no_more_rows_in_a_large_workflow_than_in_a_small_one(
    store, running, monkeypatch, case, key
):
    load, loaded = store.load, []

    async def watched(lookups):
        found = await load(lookups)
        loaded.extend(row for row in found.rows if not isinstance(row, Process))
        return found

    async def rows_for(n):
        loaded.clear()
        (await write(case, n=n)).raise_for_status()
        return len(loaded)

    monkeypatch.setattr(store, "load", watched)
    async with running(store, key=key) as (_, write):
        *_, in_a_small_one = [await rows_for(n) for n in range(3)]
        await asyncio.gather(*(write(case, n=n) for n in range(3, 100)))

        # A heartbeat that shares a batch can add a pass, but not a workflow's worth of rows.
        assert await rows_for(100) <= 2 * in_a_small_one < 50


@only_on("postgres")
async def test_writes_and_their_waiters_use_neither_notify_nor_listen(postgres, ledger_url, running, case):
    name = ledger_url.rpartition("/")[2]
    # From another database, or a pooler would keep a session that began before the setting.
    postgres.execute(postgres.url(), f"ALTER DATABASE {name} SET log_statement = 'all'")
    logged_before = len(postgres.log())

    async with opened(ledger_url) as store, running(store) as (_, write):
        await asyncio.gather(write(case), write(case))

    statements = postgres.log()[logged_before:].lower()
    assert "insert into onceward_operations" in statements
    assert "notify" not in statements
    assert "listen" not in statements


async def test_a_call_that_a_window_lets_through_runs_after_an_edit_of_its_intent(
    store, running, upstream, case
):
    """The old operation gives up its key and keeps its intent, in the commit that admits the new one."""
    for intent in ("[n]", "[m]"):
        async with running(store, key=f"{{intent: {intent}, window: 1ms}}") as (_, write):
            statuses = [(await write(case, n=n, m=n)).status_code for n in range(16)]

        assert statuses == [200] * 16
    assert effects(upstream, case) == 32


@pytest.mark.parametrize(
    "settings",
    [
        {"stamp": "{field: note, append: '{{ args.text }}'}"},
        {"outcome": "{failed: 'response.body[response.body.text] == 1'}"},
    ],
    ids=["stamp", "reason"],
)
async def test_a_nul_from_a_caller_or_an_upstream_does_not_break_a_commit(
    store, running, upstream, case, settings
):
    """Postgres stores no NUL in text, and none in JSON that it has to take apart."""
    upstream.script(f"/{case}", answer(body={"text": "a\0b"}))

    async with running(store, **settings) as (_, write):
        response = await write(case, text="a\0b", note="")

        assert response.status_code < 500
        assert await store.claims() == []
