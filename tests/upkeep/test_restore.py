"""A backup is restored after the work that it shows as waiting has been done."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing
from functools import partial

import pytest

from onceward.ledger import control
from onceward.model.ledger_errors import LedgerError
from tests.ledger.rows import opened
from tests.process.ledgers import only_on, quick_on
from tests.support.parts import missing
from tests.support.upstream import answer
from tests.support.waiting import eventually
from tests.upkeep.restores import holds
from tests.upkeep.shop import LATER, act, start, succeeds, workflow_when


@pytest.fixture
def backup(request, ledger_url, tmp_path):
    """Takes a backup, and gives the URL of a ledger that is restored from it."""

    def of_sqlite():
        path = tmp_path / "restored.db"
        with closing(sqlite3.connect(ledger_url.removeprefix("sqlite:///"))) as live:
            live.execute("VACUUM INTO ?", (str(path),))
        return f"sqlite:///{path}"

    def of_postgres():
        url = request.getfixturevalue("postgres").create_database()
        programs = request.getfixturevalue("postgres_programs")
        run = partial(subprocess.run, env=programs.environment(), capture_output=True, check=True)
        if not (programs.bin / "pg_dump").exists():
            missing("pg_dump", "apt-get install postgresql-client")
        run([programs.bin / "psql", "-q", url], input=run([programs.bin / "pg_dump", ledger_url]).stdout)
        return url

    return of_sqlite if ledger_url.startswith("sqlite:") else of_postgres


def paths_sent(upstream, case):
    return sorted(each.path for each in upstream.all_arrivals if each.method == "POST" and case in each.path)


@quick_on("sqlite")
def test_after_a_restore_nothing_is_sent_twice(serve, upstream, ledger_url, backup, case):
    proxy = start(serve, upstream, ledger_url)
    for name, route in {"undo-due": "book", "undone-later": "book", "confirmed-later": "reserve"}.items():
        proxy.post(f"/{route}/{case}-{name}", workflow=name)
    upstream.script(f"/find/{case}", answer(body={"data": []}))
    queued = {}
    for route in ("plain", "keyed", "probed"):
        upstream.script(f"/{route}/{case}", answer(429, headers={"Retry-After": "1"}))
        queued[route] = proxy.post(f"/{route}/{case}", workflow=route, headers=LATER)
    unapproved = proxy.post(f"/approved/{case}", workflow="unapproved")
    succeeds("ledger", "hold", ledger=ledger_url)
    act(proxy, "undo-due", "abort", wait=0)
    restored_url = backup()

    for route in queued:
        upstream.script(f"/{route}/{case}", answer())
    succeeds("ledger", "release", ledger=ledger_url)
    act(proxy, "undone-later", "abort")
    act(proxy, "confirmed-later", "commit")
    workflow_when(proxy, "undo-due", state="compensated")
    for each in queued.values():
        proxy.operation_when(each, state="succeeded")
    proxy.stop()
    upstream.script(f"/find/{case}", answer(body={"data": [queued["probed"].json()["id"]]}))
    sent = paths_sent(upstream, case)

    assert "to settle: 5" in succeeds("ledger", "hold", "--restored", ledger=restored_url)
    proxy = start(serve, upstream, restored_url)
    succeeds("ledger", "release", ledger=restored_url)
    act(proxy, "undone-later", "abort")
    act(proxy, "confirmed-later", "commit")

    for name in ("undo-due", "undone-later", "confirmed-later"):
        assert "restored from a backup" in workflow_when(proxy, name, state="failed")["reason"]
    proxy.operation_when(queued["probed"], state="succeeded")
    proxy.operation_when(unapproved, state="awaiting_approval")
    for route in ("plain", "keyed"):
        proxy.operation_when(queued[route], state="unknown", needs_review=True)
        assert proxy.post(f"/{route}/{case}", workflow=route).json()["code"] == "outcome_unknown"

    proxy.decide(proxy.operations(workflow="undo-due")[-1]["id"], "resolve", outcome="succeeded")
    proxy.decide(proxy.operations(workflow="undone-later")[0]["id"], "resolve", outcome="undone")
    for name, action in {"undo-due": "retry", "undone-later": "resume"}.items():
        proxy.admin("POST", f"/v1/workflows/{name}/{action}").raise_for_status()
        workflow_when(proxy, name, state="compensated")
    assert paths_sent(upstream, case) == sent
    assert [cause for _, cause in holds(restored_url)] == [None, None]
    succeeds("audit", "verify", ledger=restored_url)


@only_on("sqlite")
@pytest.mark.slow
def test_a_probe_does_not_take_undone_for_unsent_and_looks_for_an_undo_before_it_is_sent(
    serve, upstream, ledger_url, backup, case
):
    proxy = start(serve, upstream, ledger_url)
    upstream.script(f"/rent/{case}", answer(), answer(429, headers={"Retry-After": "1"}))
    upstream.script(f"/find/{case}", answer(body={"data": []}))
    proxy.post(f"/rent/{case}", workflow="done")
    queued = proxy.post(f"/rent/{case}", workflow="queued", headers=LATER)
    proxy.operation_when(queued, state="queued", attempts=1)
    restored_url = backup()
    act(proxy, "done", "abort")
    undo = proxy.operations(workflow="done")[-1]["id"]
    proxy.stop()
    upstream.script(f"/find/{case}", answer(body={"data": [undo]}))
    sent = paths_sent(upstream, case)

    for command in (("hold", "--restored"), ("release",)):
        succeeds("ledger", *command, ledger=restored_url)
    proxy = start(serve, upstream, restored_url)
    act(proxy, "done", "abort")
    proxy.admin("POST", "/v1/workflows/done/retry").raise_for_status()

    workflow_when(proxy, "done", state="compensated")
    assert "sent and undone" in proxy.operation_when(queued, state="unknown", needs_review=True)["reason"]
    assert paths_sent(upstream, case) == sent

    upstream.script(f"/rent/{case}", answer())
    proxy.decide(queued, "resolve", outcome="not_executed")
    eventually(lambda: proxy.operation(queued)["state"] == "succeeded")


async def test_a_restore_that_was_cut_off_cannot_be_released(ledger_url):
    async with opened(ledger_url) as store:
        await control.hold(store, "test", restored=True)

        with pytest.raises(LedgerError, match="run it again"):
            await control.release(store, "test")

        await asyncio.to_thread(succeeds, "ledger", "hold", "--restored", ledger=ledger_url)
        assert await control.release(store, "test")
