"""From SQLite to Postgres."""

import json

import pytest

from onceward.ledger import copying
from onceward.ledger.audit.chain import seal_all
from onceward.ledger.audit.verification import verify
from onceward.ledger.opening import store_for
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import RECORDS, Event, Payload
from tests.ledger.rows import changes, filled, opened, operation, stored
from tests.process.ledgers import only_on
from tests.upkeep.shop import act, onceward, start, succeeds

KEY = "k" * 32

pytestmark = only_on("postgres")


@pytest.fixture
def source_url(tmp_path):
    return f"sqlite:///{tmp_path / 'source.db'}"


async def copy(source_url, target_url, on_progress=lambda *_: None):
    target = store_for(target_url)
    try:
        async with opened(source_url) as source:
            return await copying.copy(source, target, on_progress)
    finally:
        await target.close()


def test_after_a_copy_a_retry_is_replayed_and_the_chain_goes_on(
    serve, upstream, source_url, ledger_url, case
):
    proxy = start(serve, upstream, source_url, key=KEY)
    first = proxy.post(f"/book/{case}", workflow=case)
    proxy.post(f"/book/{case}", workflow=case)
    in_use = onceward("ledger", "copy", "--to", ledger_url, ledger=source_url)
    proxy.stop()
    head = json.loads(succeeds("audit", "verify", "--json", ledger=source_url, key=KEY))["head"]

    succeeds("ledger", "copy", "--to", ledger_url, ledger=source_url)

    assert (in_use.returncode, "is in use" in in_use.stderr) == (1, True)
    proxy = start(serve, upstream, ledger_url, key=KEY)
    assert proxy.operation(first)["replays"]["count"] == 1
    assert proxy.post(f"/book/{case}", workflow=case).content == first.content
    assert act(proxy, case, "abort").json()["state"] == "compensated"
    assert [len(upstream.arrivals(f"/{route}/{case}")) for route in ("book", "cancel")] == [1, 1]
    proxy.stop()
    report = json.loads(succeeds("audit", "verify", "--json", "--head", head, ledger=ledger_url, key=KEY))
    assert report["unsealed"] == 0


async def test_an_interrupted_copy_can_be_run_again_and_keeps_every_column(source_url, ledger_url):
    def interrupt(table, *_):
        if table == "events":
            raise InterruptedError

    records, payload = (
        [filled(kind) for kind in RECORDS if kind.__name__ != "Process"],
        Payload("p", b"\0\xff"),
    )
    async with opened(source_url) as source:
        events = [Event("upstream", n / 7, "é", "circuit", "open", {"n": n}) for n in range(2500)]
        await source.commit(changes(*records, payloads=[payload], events=events[:1000]))
        await seal_all(source)
        await source.commit(changes(events=events[1000:]))

    with pytest.raises(LedgerError):
        await copy(source_url, ledger_url, interrupt)
    assert [await copy(source_url, ledger_url) for _ in range(2)] == [True, False]

    async with opened(ledger_url) as target:
        for row in (*records, payload):
            assert await stored(target, type(row), row.id) == row
        await seal_all(target)
        report = await verify(target, None, lambda *_: None)
        assert report.head.position == 2500
        assert not [fault for fault in report.faults if fault.startswith("Event")]


async def test_a_target_that_holds_something_else_is_left_alone(source_url, ledger_url):
    async with opened(ledger_url) as target:
        await target.commit(changes(operation("theirs")))

    with pytest.raises(LedgerError, match="not empty"):
        await copy(source_url, ledger_url)
