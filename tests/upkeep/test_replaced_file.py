"""A SQLite ledger is deleted, replaced or restored, under a proxy or between two."""

import re
import shutil
import subprocess
from contextlib import nullcontext
from pathlib import Path

import pytest

from onceward.drills.proxy_process import ProxyFailed
from onceward.model.ledger_errors import CommitInDoubt, LedgerUnavailable
from tests.ledger.rows import changes, opened, operation
from tests.process.ledgers import query
from tests.process.steps import effects, is_replay, policy, readiness, write
from tests.support.proxy import refusal
from tests.support.waiting import eventually
from tests.upkeep.restores import ON_HOLD, UNAVAILABLE, file_of, holds, release, sqlite_copy, until_held
from tests.upkeep.shop import onceward, succeeds

slow = pytest.mark.slow

REMOVALS = {
    "rm": lambda file, backup: file.unlink(),
    "mv": lambda file, backup: file.rename(file.with_name("elsewhere.db")),
    "rename_over": lambda file, backup: backup.replace(file),
    "rm_folder": lambda file, backup: shutil.rmtree(file.parent),
    "rm_wal": lambda file, backup: Path(f"{file}-wal").unlink(),
    "rm_shm": lambda file, backup: Path(f"{file}-shm").unlink(),
}


@pytest.fixture
def ledger_url(tmp_path):
    return f"sqlite:///{tmp_path / 'data' / 'ledger.db'}"


@pytest.fixture
def file(ledger_url):
    return file_of(ledger_url)


def cure_of_refused_start(proxy):
    """The command that the refusal names."""
    with pytest.raises(ProxyFailed) as refused:
        proxy.start()
    return re.findall(r"`((?:rm|mv) [^`]+)`", str(refused.value).splitlines()[-1])[-1]


def shell(command):
    subprocess.run(["sh", "-c", command], check=True)


@pytest.mark.parametrize("way", [way if way == "rm" else pytest.param(way, marks=slow) for way in REMOVALS])
def test_a_file_that_goes_under_a_proxy_stops_writes_and_loses_none(
    serve, upstream, ledger_url, file, tmp_path, case, way
):
    proxy = serve(policy(upstream), ledger_url)
    backup = sqlite_copy(file, tmp_path / "backup.db")
    write(proxy, case).raise_for_status()

    REMOVALS[way](file, backup)

    assert refusal(write(proxy, f"{case}-new")) == UNAVAILABLE
    assert (effects(upstream, f"{case}-new"), readiness(proxy)) == (0, 503)
    assert proxy.get("/read").status_code == 200
    eventually(lambda: "while it was in use. This proxy sends no more writes" in proxy.log())
    proxy.kill()
    shell(cure_of_refused_start(proxy))
    proxy.start()
    assert (is_replay(write(proxy, case)), effects(upstream, case), holds(ledger_url)) == (True, 1, [])
    assert query(ledger_url, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("way", REMOVALS)
@pytest.mark.parametrize("is_exclusive", [False, True])
async def test_a_commit_during_which_a_file_goes_is_not_confirmed(
    ledger_url, file, tmp_path, way, is_exclusive
):
    class Events(list):
        """The store asks for these in the middle of its transaction."""

        def __iter__(self):
            REMOVALS[way](file, tmp_path / "other.db")
            return super().__iter__()

    (tmp_path / "other.db").touch()
    decided = changes(operation("x"))
    decided.events = Events()

    async def commit():
        async with store.exclusive() if is_exclusive else nullcontext(store) as session:
            await session.commit(decided)

    async with opened(ledger_url) as store:
        with pytest.raises(CommitInDoubt, match="while it was in use"):
            await commit()
        with pytest.raises(LedgerUnavailable):
            await store.load([])


@pytest.mark.parametrize(
    "way", ["backup", *(pytest.param(way, marks=slow) for way in ("vacuum_into", "cp", "another_ledger"))]
)
def test_a_backup_that_is_copied_over_it_in_place_stops_writes(
    serve, upstream, ledger_url, file, tmp_path, case, way
):
    backup = tmp_path / "backup.db"
    proxy = serve(policy(upstream), ledger_url)
    if way == "another_ledger":
        succeeds("ledger", "migrate", ledger=f"sqlite:///{backup}")
    else:
        shutil.copyfile(file, backup) if way == "cp" else sqlite_copy(file, backup, way)
    write(proxy, case).raise_for_status()
    if way == "cp":  # Until a checkpoint the file equals its copy, and nothing would be lost.
        eventually(lambda: query(ledger_url, "SELECT 1 FROM onceward_chain"))
        eventually(lambda: len(set(query(ledger_url, "PRAGMA wal_checkpoint")[0][1:])) == 1)
        assert is_replay(write(proxy, case))

    shutil.copyfile(backup, file)

    assert (refusal(write(proxy, case)), readiness(proxy)) == (UNAVAILABLE, 503)
    eventually(lambda: "was overwritten while it was in use. This proxy" in proxy.log())
    proxy.stop()
    cure = cure_of_refused_start(proxy)
    shutil.copyfile(backup, file)
    shell(cure)
    proxy.start()
    assert (refusal(write(proxy, case)), effects(upstream, case)) == (ON_HOLD, 1)


def test_sqlites_own_restore_under_a_proxy_holds_the_ledger(
    serve, upstream, ledger_url, file, tmp_path, case
):
    proxy = serve(policy(upstream), ledger_url)
    backup = sqlite_copy(file, tmp_path / "backup.db")
    write(proxy, case).raise_for_status()

    sqlite_copy(backup, file)

    until_held(lambda: write(proxy, case))
    assert (effects(upstream, case), readiness(proxy)) == (1, 503)
    assert "has lost commits" in proxy.log()
    release(ledger_url)
    assert (write(proxy, f"{case}-new").status_code, len(holds(ledger_url))) == (200, 1)
    eventually(lambda: readiness(proxy) == 200)


@slow
def test_an_older_file_that_is_put_in_place_between_two_proxies_is_held(
    serve, upstream, ledger_url, file, tmp_path, case
):
    succeeds("ledger", "migrate", ledger=ledger_url)
    backup = shutil.copyfile(file, tmp_path / "backup.db")
    proxy = serve(policy(upstream), ledger_url)
    write(proxy, case).raise_for_status()
    proxy.stop()

    shutil.copyfile(backup, file)
    proxy.start()

    assert (refusal(write(proxy, case)), effects(upstream, case)) == (ON_HOLD, 1)
    release(ledger_url)
    proxy.restart()
    assert (write(proxy, f"{case}-new").status_code, len(holds(ledger_url))) == (200, 1)


@slow
def test_a_backup_is_not_opened_beside_the_log_that_a_killed_proxy_left(
    serve, upstream, ledger_url, file, tmp_path, case
):
    proxy = serve(policy(upstream), ledger_url)
    backup = sqlite_copy(file, tmp_path / "backup.db")
    write(proxy, case).raise_for_status()
    proxy.kill()

    shutil.copyfile(backup, file)

    cure = cure_of_refused_start(proxy)
    assert file.read_bytes() == backup.read_bytes()
    shell(cure)
    proxy.start()
    assert (refusal(write(proxy, case)), effects(upstream, case)) == (ON_HOLD, 1)


@pytest.mark.parametrize("loss", ["emptied", "deleted after a kill"])
def test_nothing_starts_on_a_ledger_that_was_lost(serve, upstream, ledger_url, file, tmp_path, case, loss):
    proxy = serve(policy(upstream), ledger_url)
    write(proxy, case).raise_for_status()
    backup = sqlite_copy(file, tmp_path / "backup.db")
    if loss == "emptied":
        proxy.stop()
        file.write_bytes(b"")
    else:
        proxy.kill()
        shell(f"rm {file}*")

    assert cure_of_refused_start(proxy) == f"rm {file.parent}/.ledger.db.seen"
    shutil.copyfile(backup, file)
    proxy.start()
    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (True, 1)


@pytest.mark.parametrize("name", ["/", "loop", "notes.txt"])
def test_a_path_that_is_no_ledger_is_refused_and_nothing_is_left_beside_it(tmp_path, name):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)

    refused = onceward("ledger", "migrate", ledger=f"sqlite:///{tmp_path / name}")

    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["loop", "notes.txt"]


@slow
@pytest.mark.parametrize("way", ["backup", "dump", "vacuum_into"])
def test_a_copy_that_sqlite_made_is_held_wherever_it_is_put(
    serve, upstream, postgres, ledger_url, file, tmp_path, case, way
):
    proxy = serve(policy(upstream), ledger_url)
    restored_url = f"sqlite:///{sqlite_copy(file, tmp_path / 'restored.db', way)}"
    write(proxy, case).raise_for_status()
    proxy.stop()

    succeeds("audit", "verify", ledger=restored_url)
    copying = onceward("ledger", "copy", "--to", postgres.url("none"), ledger=restored_url)
    releasing = onceward("ledger", "release", ledger=restored_url)
    proxy = serve(policy(upstream), restored_url)

    for refused in (copying, releasing):
        assert (refused.returncode, "hold --restored" in refused.stderr) == (1, True)
    assert (refusal(write(proxy, case)), effects(upstream, case)) == (ON_HOLD, 1)
    release(restored_url)
    proxy.restart()
    assert (write(proxy, f"{case}-new").status_code, len(holds(restored_url))) == (200, 1)


@slow
@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_with_no_proxy_a_ledger_may_be_vacuumed_moved_or_deleted(
    serve, upstream, ledger_url, file, tmp_path, case, ending
):
    proxy = serve(policy(upstream), ledger_url)
    write(proxy, case).raise_for_status()
    for statement in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)", "ANALYZE"):
        query(ledger_url, statement)
        assert write(proxy, case, {"after": statement}).status_code == 200
    getattr(proxy, ending)()

    moved = shutil.copytree(file.parent, tmp_path / "moved")
    elsewhere = serve(policy(upstream), f"sqlite:///{moved / file.name}")
    file.unlink()
    if ending == "kill":
        shell(cure_of_refused_start(proxy))
    proxy.start()

    assert is_replay(write(elsewhere, case))
    assert [write(each, f"{case}-{n}").status_code for n, each in enumerate([proxy, elsewhere])] == [200, 200]
