"""Several processes can create one SQLite ledger, lose no commit to a checkpoint, and keep its log short."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from onceward.ledger.opening import sqlite_url
from onceward.ledger.sqlite.checkpoints import CHECKPOINT_AT_BYTES
from onceward.ledger.sqlite.files import LedgerFiles
from onceward.model.records import Payload
from tests.ledger.rows import changes, opened
from tests.process.checkpoint_race import CANNOT_HOOK
from tests.process.ledgers import only_on, query
from tests.process.steps import effects, policy

ROOT = Path(__file__).parents[2]
MIB = 1024 * 1024


def race(file, mode, copied):
    """Return the number of committed rows that the race lost."""
    command = [sys.executable, "-m", "tests.process.checkpoint_race", file, mode, copied]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if ran.returncode == CANNOT_HOOK:
        pytest.skip("This build of SQLite cannot be stopped inside a checkpoint.")
    assert ran.returncode == 0, ran.stderr
    committed, found = map(int, ran.stdout.split())
    return committed - found


def log_bytes(ledger_url):
    return Path(f"{ledger_url.removeprefix('sqlite:///')}-wal").stat().st_size


def large(name):
    return changes(payloads=[Payload(str(name), bytes(MIB))])


@pytest.mark.parametrize("copied", ["earlier", "just_before"])
def test_a_commit_during_a_checkpoint_is_kept(tmp_path, copied):
    assert race(tmp_path / "guarded.db", "guarded", copied) == 0


@pytest.mark.parametrize("copied", ["earlier", "just_before"])
def test_the_same_race_loses_commits_to_sqlites_own_checkpoint(tmp_path, copied):
    lost = race(tmp_path / "plain.db", "plain", copied)

    if not lost:
        pytest.skip(f"This build of SQLite {sqlite3.sqlite_version} has the fix.")
    assert lost >= 40  # Those are the rows of the last commit.


@only_on("sqlite")
async def test_a_store_makes_every_checkpoint_itself_and_under_a_read(ledger_url, monkeypatch):
    connect, connections, was_reading = sqlite3.connect, [], []

    def note(statement):
        if "wal_checkpoint" in statement:
            was_reading.append(any(each.in_transaction for each in connections))

    def watched(*arguments, **options):
        connections.append(connect(*arguments, **options, check_same_thread=False))
        connections[-1].set_trace_callback(note)
        return connections[-1]

    monkeypatch.setattr(sqlite3, "connect", watched)
    async with opened(ledger_url) as store:
        for number in range(12):
            await store.commit(large(number))

        assert connections[0].execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    assert len(was_reading) >= 3  # One follows the migration, and one each 4 MiB.
    assert all(was_reading)


@only_on("sqlite")
async def test_the_log_shrinks_again_after_a_long_read(ledger_url):
    async with opened(ledger_url) as store:
        with closing(sqlite3.connect(ledger_url.removeprefix("sqlite:///"))) as audit:
            audit.executescript("BEGIN; SELECT count(*) FROM onceward_events")
            for number in range(12):
                await store.commit(large(number))
            assert log_bytes(ledger_url) > 12 * MIB

        for name in ("copies the log", "starts it again"):
            await store.commit(large(name))

        assert log_bytes(ledger_url) <= CHECKPOINT_AT_BYTES


@only_on("sqlite")
async def test_workers_and_another_process_keep_every_write_and_a_short_log(
    serve, upstream, ledger_url, callers, case
):
    proxy, sizes = serve(policy(upstream), ledger_url, "--workers", "2"), []

    def post(number):
        headers = {"Idempotency-Key": str(number), "Connection": "close"}
        status = proxy.post(f"/{case}", content=b"x" * (MIB // 2), headers=headers).status_code
        sizes.append(log_bytes(ledger_url))
        return status

    async with opened(ledger_url) as store:
        calls = [asyncio.wrap_future(callers.submit(post, number)) for number in range(100)]
        for number in range(30):
            await store.commit(large(number))
        assert set(await asyncio.gather(*calls)) == {200}
    assert proxy.stop() == 0

    assert max(sizes) < 25 * MIB  # Over 80 MiB was written.
    assert query(ledger_url, "PRAGMA integrity_check") == [("ok",)]
    assert query(ledger_url, "SELECT state, count(*) FROM onceward_operations GROUP BY 1") == [
        ("succeeded", 100)
    ]
    assert query(ledger_url, f"SELECT count(*) FROM onceward_payloads WHERE length(data) = {MIB}") == [(30,)]


@pytest.mark.parametrize("rounds", [2, pytest.param(50, marks=pytest.mark.slow)])
def test_ten_processes_create_and_use_one_ledger_at_the_same_moment(tmp_path, upstream, case, rounds):
    file, names = tmp_path / "new folder/ledger.db", [f"{case}/{number}" for number in range(10)]
    command = [sys.executable, "-m", "tests.process.opening_race", upstream.url, f"{case}/shared"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    with ExitStack() as running:
        racers = [
            running.enter_context(subprocess.Popen([*command, name], cwd=ROOT, **pipes)) for name in names
        ]
        assert {racer.stdout.readline() for racer in racers} == {"ready\n"}
        for _ in range(rounds):
            file.unlink(missing_ok=True)  # From the second round on, this leaves a `.seen` file behind.
            for racer in racers:
                print(sqlite_url(file), file=racer.stdin, flush=True)
            assert {racer.stdout.readline() for racer in racers} == {"succeeded succeeded\n"}
            # Of processes that close together, each may take another for the last, and leave the log behind.
            print(sqlite_url(file), file=racers[0].stdin, flush=True)
            assert racers[0].stdout.readline() == "succeeded succeeded\n"

    assert {effects(upstream, name) for name in (*names, f"{case}/shared")} == {rounds}
    assert query(sqlite_url(file), "SELECT count(*) FROM onceward_operations") == [(11,)]


async def test_a_ledger_that_another_process_has_just_made_is_not_taken_for_a_lost_one(
    tmp_path, upstream, case, monkeypatch
):
    url, read_seen_file = sqlite_url(tmp_path / "ledger.db"), LedgerFiles._read_seen_file

    def let_another_go_first(files):
        monkeypatch.undo()
        command = [sys.executable, "-m", "tests.process.opening_race", upstream.url, case]
        subprocess.run(command, cwd=ROOT, input=url, text=True, check=True)
        return read_seen_file(files)

    monkeypatch.setattr(LedgerFiles, "_read_seen_file", let_another_go_first)
    async with opened(url) as store:
        assert store.history.seen.events
    assert query(url, "SELECT state FROM onceward_operations") == [("succeeded",)]
