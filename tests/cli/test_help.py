"""Every command explains itself."""

import os
import subprocess
import sys

import pytest
from typer.main import get_command

from onceward.admin.api import WORKFLOW_ACTIONS
from onceward.cli import app


def commands(command, path=()):
    yield pytest.param(path, command, id=" ".join(("onceward", *path)))
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))


@pytest.fixture
def variables():
    return {"COLUMNS": "200", "TERM": "dumb", "ONCEWARD_LEDGER": "postgresql://agent:s3cret@127.0.0.1/ledger"}


@pytest.mark.parametrize(("path", "command"), list(commands(get_command(app))))
def test_help_describes_the_command_and_shows_no_secret(onceward, tmp_path, path, command):
    result = onceward(*path, "--help")

    assert result.exit_code == 0
    assert command.help.split()[0] in result.stdout
    assert all(name in result.stdout for name in getattr(command, "commands", {}))
    assert "s3cret" not in result.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "arguments", [["sevre"], ["serve", "--workers", "0"], ["operations", "show"]], ids=" ".join
)
def test_bad_usage_exits_2(onceward, arguments):
    result = onceward(*arguments)

    assert (result.exit_code, result.stdout) == (2, "")
    assert "--help" in result.stderr


def test_every_flag_of_serve_has_a_variable_of_its_name():
    flags = {each.opts[0]: each.envvar for each in get_command(app).commands["serve"].params}

    assert "--listen" in flags
    assert flags == {flag: f"ONCEWARD_{flag[2:].upper().replace('-', '_')}" for flag in flags}


def test_every_action_on_a_workflow_has_a_command():
    assert get_command(app).commands["workflows"].commands.keys() == {"list", "show", *WORKFLOW_ACTIONS}


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["--help"], {"asyncio", "pydantic"}),
        (["mcp", "--", "cat"], {"cel_expr_python", "rich.console", "ruamel.yaml"}),
    ],
    ids=["help", "mcp"],
)
def test_a_start_does_not_load_the_large_libraries_that_it_has_no_use_for(tmp_path, arguments, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "onceward", *arguments]
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}

    ran = subprocess.run(command, input="", env=environment, capture_output=True, text=True, check=True)

    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert ("typer" in loaded, loaded & unneeded) == (True, set())
