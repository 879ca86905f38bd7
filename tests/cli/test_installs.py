"""Onceward as a user gets it: installed with no extras into an empty environment."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
from packaging.specifiers import SpecifierSet

from tests.docs.pages import spans
from tests.docs.reader import Reader
from tests.process.command import ready, spawn
from tests.process.steps import effects, is_replay
from tests.support.upstream import Upstream

REPOSITORY = Path(__file__).parents[2]
MCP_SERVER = """
from mcp.server.mcpserver import MCPServer
server = MCPServer("shop")
@server.tool()
def charge() -> None:
    {}
server.run()
"""
MCP_CLIENT = """
import asyncio, json, os
from mcp import Client, StdioServerParameters
async def charge():
    entry = json.load(open(".mcp.json"))["mcpServers"]["shop"]
    async with Client(StdioServerParameters(**entry, env=dict(os.environ))) as client:
        assert not (await client.call_tool("charge")).is_error
asyncio.run(charge())
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def programs(request, tmp_path_factory):
    """The `bin` of a new virtualenv that has only Onceward."""
    folder = tmp_path_factory.mktemp("install")
    if request.param == "git":
        if not (REPOSITORY / ".git").exists():
            pytest.skip("This copy of the source is not a Git repository.")
        package = f"git+{REPOSITORY.as_uri()}"
    else:
        run(sys.executable, "-m", "build", "--outdir", folder / "dist", REPOSITORY)
        package = next((folder / "dist").glob("*.whl"))
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", package)
    return folder / "venv/bin"


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_an_install_runs_the_demo_and_serves_on_postgres(programs, tmp_path, postgres, upstream, case):
    empty = tmp_path / "empty"
    empty.mkdir()

    story = run(programs / "onceward", "demo", cwd=empty)
    assert re.findall(r"(\d) charges? for", story)[:2] == ["2", "1"]
    assert list(empty.iterdir()) == []

    flags = ("--upstream", upstream.url, "--ledger", postgres.create_database())
    with ready(spawn(empty, *flags, program=[programs / "onceward"])) as proxy:
        answers = [httpx.post(f"{proxy.url}/_w/{case}/{case}", json={}) for _ in range(2)]
        listing = run(
            programs / "onceward", "operations", "list", "--admin-listen", proxy.admin_url, cwd=empty
        )

    assert [(each.status_code, is_replay(each)) for each in answers] == [(200, False), (200, True)]
    assert effects(upstream, case) == 1
    assert case in listing


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_an_install_takes_each_way_in_that_the_readme_gives(programs, tmp_path):
    def line(words):
        [found] = [span for span in spans("README.md") if words in span]
        return found

    with Upstream() as api, Reader("README.md", [], tmp_path, api) as reader:
        reader.shell(
            f"export PATH={programs}:$PATH HOME=$PWD; unset CLAUDE_CONFIG_DIR CODEX_HOME XDG_CONFIG_HOME"
        )

        reader.shell(f"{line('serve --upstream')} &")
        reader.shell(f"for n in 1 2; do curl {line('/_w/')}/served -d amount=5; done")

        post = "import urllib.request as http; http.urlopen('https://api.example.com/{}', b'amount=5')"
        reader.write("agent.py", f"{post.format('launched')}; raise SystemExit(3)")
        reader.shell(f"for n in 1 2; do {line('run --upstream')} || test $? = 3; done")

        function = f"{line('.once')}\ndef charge():\n    {post.format('called')}\n"
        imports = "import onceward\nfrom onceward.client import workflow\n"
        reader.write("tools.py", f"{imports}{function}{line('with workflow')} charge()")
        reader.shell("python tools.py; python tools.py")

        reader.write("server.py", MCP_SERVER.format(post.format("wrapped")))
        server = {"command": sys.executable, "args": ["server.py"]}
        reader.write(".mcp.json", json.dumps({"mcpServers": {"shop": server}}))
        reader.write("client.py", MCP_CLIENT)
        reader.shell(f"{line('mcp install')}; for n in 1 2; do {sys.executable} client.py; done")

        assert [len(api.arrivals(path)) for path in ("/served", "/launched", "/called", "/wrapped")] == [
            1
        ] * 4


def make_demo(folder, python):
    for name in ("Makefile", "pyproject.toml", "requirements.txt"):
        shutil.copy(REPOSITORY / name, folder)
    environment = os.environ | {"PYTHONPATH": str(folder), "MAKEFLAGS": ""}
    command = ["make", "demo", f"PYTHON={python}"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("disguise", "words"),
    [
        ("sys.version_info = (3, 15, 0)", "is 3.15, for which cel-expr-python has no wheel"),
        ("sys.version_info = (3, 10, 0)", "Python 3.11 to 3.14, but"),
        ("sys.platform = 'linux'; platform.libc_ver = lambda: ('', '')", "Alpine"),
        ("sys.platform = 'win32'", "WSL 2"),
        ("sysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1", "free-threaded"),
    ],
)
def test_make_says_why_a_system_will_not_do_before_it_installs_anything(tmp_path, disguise, words):
    (tmp_path / "sitecustomize.py").write_text(f"import platform, sys, sysconfig; {disguise}")

    done = make_demo(tmp_path, sys.executable)

    assert done.returncode != 0
    assert words in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_make_says_when_python_is_missing(tmp_path):
    assert "is missing. Name another with: make demo PYTHON=" in make_demo(tmp_path, "no-python").stderr


def test_the_package_declares_the_pythons_that_it_installs_on():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]

    allowed = SpecifierSet(project["requires-python"]).filter(f"3.{minor}" for minor in range(8, 20))

    assert list(allowed) == re.findall(r"Python :: (3\.\d+)", "\n".join(project["classifiers"]))
