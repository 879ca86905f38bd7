"""examples/typescript/once.ts on Node.js, and the page that shows it. Effects are counted at the upstream."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.access.people import ANN, API, token
from tests.docs.pages import ROOT, the_block
from tests.mcp.node import installed
from tests.support.proxy import Proxy
from tests.support.upstream import Hold, answer
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

EXAMPLE = ROOT / "examples/typescript/once.ts"
PAGE = "other-languages.md"
POLICY = """
    version: 1
    limits: {{response: 2000}}
    callers: {{ann: {{token: "{token}"}}}}
    upstreams: {{shop: {{url: "{url}", mount: /}}}}
"""


@pytest.fixture(scope="module")
def compiled(worker_id):
    """The folder of the example, the page's use of it and the tests' agent, which `tsc --strict` accepts."""
    folder = installed("functions", worker_id, Path(__file__).with_name("typescript"))
    shutil.copy(EXAMPLE, folder)
    (folder / "usage.ts").write_text(the_block(PAGE, 'from "./once.js"', "ts").text)
    options = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node", "--skipLibCheck"]
    command = [folder / "node_modules/.bin/tsc", *options, "agent.ts", "usage.ts"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


@pytest.fixture(scope="module")
def policy(upstream):
    return POLICY.format(token=ANN, url=upstream.url)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, policy, module_ledger_url):
    with Proxy(tmp_path_factory.mktemp("proxy"), policy, module_ledger_url) as running:
        yield running


@pytest.fixture
def start(compiled, proxy, upstream, case):
    """Starts a scenario of typescript/agent.ts."""

    def start(scenario, workflow=case, *, url=proxy.url, script="agent.js"):
        command = ["node", compiled / script, scenario, workflow, upstream.url]
        environment = os.environ | {"PROXY_URL": url, "CALLER_TOKEN": ANN}
        node = running.enter_context(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE))
        running.callback(node.kill)
        return node

    with ExitStack() as running:
        yield start


@pytest.fixture
def effects(upstream, case):
    return lambda: len(upstream.arrivals(f"/{case}"))


def outcomes(node):
    printed, _ = node.communicate(timeout=60)
    assert node.returncode == 0
    return json.loads(printed)


def test_the_pages_use_of_it_writes_one_line_and_makes_one_order(start, upstream, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    assert [outcomes(start("", script="usage.js")) for _ in range(2)] == [{"n": 1}] * 2

    assert (tmp_path / "invoices.txt").read_text().count("\n") == len(upstream.arrivals("/orders")) == 1


def test_a_repeat_and_a_restart_get_the_first_result(start, effects):
    assert [outcomes(start("twice")) for _ in range(2)] == [[1, 1], [1, 1]]
    assert effects() == 1


def test_a_fetch_is_sent_once_and_its_redirect_is_not_followed(start, effects, upstream, case):
    upstream.script(f"/{case}", answer(303, headers={"Location": f"/{case}-next"}))

    assert outcomes(start("fetch")) == [303, 303]
    assert (effects(), upstream.arrivals(f"/{case}-next")) == (1, [])


def test_a_thrown_error_reaches_its_caller_and_the_function_is_not_run_again(start, effects, upstream, case):
    upstream.script(f"/{case}", answer(500), answer())

    assert outcomes(start("twice")) == [
        "RangeError: The mail server answered 500.",
        "outcome_unknown, unknown",
    ]
    assert effects() == 1


@pytest.mark.slow
def test_nothing_runs_outside_a_workflow(start, effects):
    assert (outcomes(start("unnamed")), effects()) == (["identity_missing, none"] * 2, 0)


@pytest.mark.slow
def test_concurrent_calls_keep_their_own_workflows(start, effects, proxy, case):
    results = outcomes(start("together"))

    assert (results[0], results[3], len(set(results)), effects()) == (results[1], results[4], 4, 4)
    assert len(proxy.operations(workflow=f"{case} żółć")) == 2


@pytest.mark.slow
def test_entering_the_same_workflow_again_is_not_a_restart(start, effects):
    assert (outcomes(start("nested")), effects()) == ([1, 2, "already_done, done"], 2)


@pytest.mark.slow
@pytest.mark.parametrize("more", [{"circular": True}, {"text": "é" * 1000}], ids=["circular", "too long"])
def test_a_result_that_cannot_be_stored_is_still_a_success(start, effects, upstream, case, more):
    upstream.script(f"/{case}", answer(body={"n": 1, **more}))

    assert (outcomes(start("twice")), effects()) == ([1, "result_unavailable, done"], 1)


@pytest.mark.slow
def test_a_job_to_probe_does_not_run_the_function(start, effects, proxy, case):
    """Another version of the program, which had a probe, left the call unknown."""
    named = {"workflow": case, "headers": token(ANN)}
    job = proxy.post(f"{API}/functions/send mail?settle=0", json={"to": "a@example.com"}, **named).json()
    proxy.post(f"{API}/jobs/{job['id']}/unknown", **named).raise_for_status()

    [error] = outcomes(start("once"))

    assert ("needs a probe" in error, effects()) == (True, 0)
    assert proxy.operation(job["operation"])["state"] == "unknown"


@pytest.mark.slow
def test_a_report_is_repeated_until_the_proxy_is_back(
    start, effects, serve, policy, upstream, tmp_path, case
):
    own = serve(policy, f"sqlite:///{tmp_path / 'ledger.db'}")
    upstream.script(f"/{case}", hold := Hold(answer(body={"n": 1})))
    node = start("twice", url=own.url)
    upstream.wait_for(f"/{case}")

    own.kill()
    hold.release()
    own.start()

    assert (outcomes(node), effects()) == ([1, 1], 1)


@pytest.mark.slow
def test_a_killed_call_becomes_unknown_and_a_long_one_stays_in_flight(start, proxy, upstream, case):
    killed, lasting, hold = f"{case}-killed", f"{case}-lasting", Hold(answer(body={"n": 1}))
    nodes = {}
    for name in (killed, lasting):
        upstream.script(f"/{name}", hold)
        nodes[name] = start("once", name)
        upstream.wait_for(f"/{name}")

    nodes[killed].kill()
    time.sleep(11)
    eventually(lambda: proxy.operations(workflow=killed, state="unknown"))
    assert [each["state"] for each in proxy.operations(workflow=lasting)] == ["in_flight"]
    hold.release()

    assert outcomes(nodes[lasting]) == outcomes(start("once", lasting)) == [1]
    assert outcomes(start("once", killed)) == ["outcome_unknown, unknown"]
    assert [len(upstream.arrivals(f"/{name}")) for name in nodes] == [1, 1]
