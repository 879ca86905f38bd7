"""A ledger that any release wrote opens whole in this one, and its keys still match.

Each `format-N` folder is what `python -m tests.formats.record` wrote when N was the last migration. Once that
is released, the folder never changes: if a test here fails, the product has broken its promise.
"""

import json
import shutil
import subprocess
from dataclasses import dataclass

import pytest

from onceward.model.states import State, WorkflowState
from tests.failover.test_ledger_suite import NEWEST, OLDEST
from tests.formats.recordings import LEDGER_FILES, current_format, folder_of, recorded_folders
from tests.formats.reopening import reopen
from tests.support.parts import missing
from tests.support.postgres import Cluster
from tests.support.postgres_programs import PostgresUnavailable, Programs, conda_release

pytestmark = pytest.mark.long_module

each_format = pytest.mark.parametrize("folder", recorded_folders(), ids=lambda folder: folder.name)


def on_each_ledger(folder):
    """`make test` has only the oldest format on Postgres, since that one goes through every migration."""
    marks = () if folder == folder_of(1) else pytest.mark.slow
    yield pytest.param("sqlite", folder, id=f"sqlite-{folder.name}")
    yield pytest.param("postgres", folder, id=f"postgres-{folder.name}", marks=marks)


@pytest.mark.parametrize(
    ("ledger_url", "folder"),
    [run for folder in recorded_folders() for run in on_each_ledger(folder)],
    indirect=["ledger_url"],
)
def test_it_replays_its_calls_and_finishes_its_work(folder, ledger_url, tmp_path):
    reopen(folder, ledger_url, tmp_path)


@pytest.mark.parametrize("kind", LEDGER_FILES)
def test_todays_format_is_recorded_in_every_state(kind):
    file = folder_of(current_format()) / f"{kind}.json"
    assert file.exists(), "A new migration is a new format: run `python -m tests.formats.record`."
    notes = json.loads(file.read_bytes())

    assert {op["state"] for op in notes["operations"]} == set(State)
    assert {workflow["state"] for workflow in notes["workflows"]} == set(WorkflowState)
    assert notes["audit"]["events"] > notes["audit"]["unsealed"] > 0
    assert notes["audit"]["pruned"] > 0
    assert notes["audit"]["keyed_from"] > 1


@pytest.mark.slow
@pytest.mark.timeout(900)
@each_format
@pytest.mark.parametrize("major", [OLDEST, NEWEST])
def test_the_dump_loads_on_the_oldest_and_the_newest_postgres(folder, major, tmp_path):
    try:
        programs = conda_release(major)
    except PostgresUnavailable as reasons:
        pytest.skip(f"PostgreSQL {major} comes from conda-forge: {reasons}")

    with Cluster(programs=programs) as cluster:
        reopen(folder, cluster.create_database(), tmp_path)


@pytest.mark.slow
@each_format
@pytest.mark.parametrize("kind", LEDGER_FILES)
@pytest.mark.parametrize("years", [5, 50])
def test_the_same_holds_years_from_now(folder, kind, years, postgres_programs, tmp_path):
    if not shutil.which("faketime"):
        missing("libfaketime", "apt-get install faketime")
    library = subprocess.check_output(["faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD"], text=True)
    clock = {"LD_PRELOAD": library.strip(), "FAKETIME": f"+{years}y"}

    with Cluster(programs=_Shifted(postgres_programs.bin, postgres_programs.tree, clock)) as cluster:
        ledger_url = cluster.create_database() if kind == "postgres" else f"sqlite:///{tmp_path}/ledger.db"
        has_lapsed = reopen(folder, ledger_url, tmp_path, clock)

    assert has_lapsed or years < 10


@dataclass(frozen=True)
class _Shifted(Programs):
    clock: dict | None = None

    def environment(self):
        return super().environment() | self.clock
