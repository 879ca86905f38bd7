"""`onceward drill` with no policy: the crash matrix, and what it leaves alone."""

import asyncio
import os
import signal
from xml.etree import ElementTree

import psutil
import pytest

from onceward.drills.drill.policy_copy import load_for_drill
from onceward.drills.drill.runner import Drill
from onceward.drills.drill.scenario import load_scenario
from onceward.ledger.opening import store_for
from tests.drills.drilling import COUNTER, ROOT, charge, drill, files, finish, policy, start
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

SCHEMAS = "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'onceward%'"
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


@pytest.fixture
def database(postgres):
    url = postgres.create_database()
    yield url
    postgres.drop_database(url)


def table_after(heading, text):
    below = text.partition(f"{heading}\n")[2]
    return "|" + below.partition("\n|")[2].partition("\n\n")[0].strip()


def assert_as_documented(done):
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    for heading in ("After a crash", "With the proxy running", "Aborted after each call", "Runaway agents"):
        documented = table_after(f"## {heading}", (ROOT / "tests/drills/shipped_tables.md").read_text())
        assert "| ok " in documented
        assert table_after(heading, done.stdout) == documented


def test_on_sqlite_it_prints_the_documented_tables_and_ignores_onceward_variables(tmp_path):
    variables = {"ONCEWARD_LEDGER": f"sqlite:///{tmp_path}/live.db", "ONCEWARD_UPSTREAM": "nonsense"}

    done = drill(tmp_path, "--junit", "report.xml", environment=variables | {"ONCEWARD_WORKERS": "0"})

    assert_as_documented(done)
    suite = ElementTree.parse(tmp_path / "report.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), len(suite.findall("testcase"))) == ("39", "0", 39)
    assert sorted(each.name for each in tmp_path.rglob("*")) == ["report.xml", "tmp"]


@pytest.mark.slow
def test_on_postgres_it_prints_the_same_and_leaves_a_ledger_there_alone(tmp_path, postgres, database):
    async def make_ledger():
        store = store_for(database)
        await store.open()
        await store.close()

    def row_counts():
        tables = [name for (name,) in postgres.execute(database, TABLES)]
        return {name: postgres.execute(database, f"SELECT count(*) FROM {name}")[0][0] for name in tables}

    asyncio.run(make_ledger())
    before = row_counts()

    done = drill(tmp_path, "--ledger", f"{database}?search_path=public")

    assert_as_documented(done)
    assert before["onceward_events"] == 0
    assert row_counts() == before
    assert postgres.execute(database, SCHEMAS) == []


async def test_a_control_that_shows_no_damage_fails_its_trial(tmp_path, payments):
    blind = COUNTER | {"count": "size(reply.body.data) > 0 ? 1 : 0"}
    files(tmp_path, policy(payments.url), charge=charge("delay", effect=blind))
    loaded = load_for_drill(tmp_path / "policy.yaml", {})
    scenarios = {"blind": load_scenario(tmp_path / "scenario.yaml", loaded, {})}

    results = await Drill(loaded, scenarios, with_controls=True).run(None, 0, lambda finished, total: None)

    [result] = results.fault_trials
    assert result.problems == ["unprotected, charge: the count of its effects is 1, not 2"]


@pytest.mark.parametrize(
    ("number", "to_group", "busy"),
    [
        (signal.SIGINT, True, True),
        pytest.param(signal.SIGINT, True, False, marks=pytest.mark.slow),
        pytest.param(signal.SIGTERM, False, False, marks=pytest.mark.slow),
    ],
    ids=["ctrl-c among the trials", "ctrl-c while proxies start", "sigterm while proxies start"],
)
def test_an_interruption_leaves_no_process_schema_or_file(
    tmp_path, postgres, database, number, to_group, busy
):
    process = start(tmp_path, "--ledger", database, start_new_session=True)
    eventually(lambda: len(psutil.Process(process.pid).children()) == 2)
    if busy:
        written = "SELECT 1 FROM pg_class WHERE relname = 'onceward_events' AND pg_relation_size(oid) > 0"
        eventually(lambda: postgres.execute(database, written))
    assert len(postgres.execute(database, SCHEMAS)) == 2

    (os.killpg if to_group else os.kill)(process.pid, number)
    done = finish(process)

    assert (done.returncode, done.stdout) == (128 + number, "")
    assert done.stderr == "The drill was interrupted.\n"
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    assert postgres.execute(database, SCHEMAS) == []
    assert list((tmp_path / "tmp").iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        (["--policy", "policy.yaml"], 2, "Give both --policy FILE and --scenario FILE"),
        (["--ledger", "mysql://127.0.0.1/x"], 2, "The ledger's URL must be"),
        (["--junit", "nowhere/report.xml"], 2, "--junit takes a file in a folder that exists"),
        (["--ledger", "sqlite:///nowhere/ledger.db"], 1, "Cannot make a scratch ledger in nowhere"),
    ],
)
def test_a_bad_option_gets_one_sentence(tmp_path, flags, status, said):
    done = drill(tmp_path, *flags)

    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert done.stderr.startswith(said)


def test_a_database_that_cannot_be_used_gets_one_sentence(tmp_path, postgres):
    done = drill(tmp_path, "--ledger", postgres.url("absent"))

    assert done.returncode == 1
    assert done.stderr == 'Cannot make a scratch schema: database "absent" does not exist.\n'
