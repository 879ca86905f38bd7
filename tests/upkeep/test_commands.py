"""Bad input to `ledger` and `audit`."""

import pytest
from typer.testing import CliRunner

from onceward.cli import app
from tests.process.ledgers import query


@pytest.fixture(autouse=True)
def _own_folder_and_logs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("onceward.cli.shared.logs.configure_logs", lambda: None)


def run(command, *more):
    return CliRunner().invoke(app, [*command.split(), *more])


def test_only_migrate_creates_a_ledger(ledger_url, tmp_path):
    for command in (
        "audit verify",
        "audit export",
        "ledger hold",
        "ledger release",
        "ledger prune --keys 1d",
    ):
        for flags in ((), ("--ledger", ledger_url)):
            done = run(command, *flags)
            assert (done.exit_code, "There is no ledger at" in done.stderr) == (1, True)

    assert list(tmp_path.iterdir()) == []
    assert "Created" in run("ledger migrate --ledger", ledger_url).stdout
    assert "up to date" in run("ledger migrate --ledger", ledger_url).stdout
    assert query(ledger_url, "SELECT count(*) FROM onceward_operations") == [(0,)]
    assert run("audit verify --ledger", ledger_url).exit_code == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("ledger migrate", "--ledger"),
        ("ledger prune", "--policy FILE"),
        ("ledger prune --bodies soon", "--bodies a duration"),
        ("ledger copy --to sqlite:///other.db", "to a postgresql://"),
        ("ledger hold --ledger mysql://x", "must be postgresql://"),
        ("audit verify --head 12:ab", "64 hex digits"),
    ],
)
def test_bad_usage_names_its_cause(command, cause):
    done = run(command)

    assert (done.exit_code, cause in done.stderr) == (2, True)
