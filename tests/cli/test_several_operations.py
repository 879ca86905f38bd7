"""`onceward operations` with the starts of ids, with several ids, with filters, and with `--follow`."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version

import pytest

from tests.support.proxy import Proxy, operation_id
from tests.support.upstream import drop

POLICY = """
    version: 1
    upstreams:
      api:
        url: {url}
        mount: /
        routes:
          guarded: {{match: "POST /guarded/{{case}}", approval: {{when: "true"}}}}
          probed: {{match: "POST /probed/{{case}}", probe: {{path: /x, found: "[]", absent: "false"}}}}
"""


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream, module_ledger_url):
    with Proxy(
        tmp_path_factory.mktemp("proxy"), POLICY.format(url=upstream.url), module_ledger_url
    ) as running:
        yield running


@pytest.fixture
def variables(proxy):
    return {"ONCEWARD_ADMIN_LISTEN": proxy.admin_url, "ONCEWARD_OPERATOR_TOKEN": proxy.token}


@pytest.fixture
def operations(onceward):
    return lambda *arguments: onceward("operations", *arguments)


@pytest.fixture
def hold(proxy, case):
    """Make a write that awaits approval."""
    return lambda step, **body: operation_id(
        proxy.post(f"/guarded/{case}", workflow=case, step=str(step), json=body)
    )


@pytest.fixture
def process(variables, tmp_path):
    @contextmanager
    def process(*arguments, **options):
        command = [sys.executable, "-m", "onceward", "operations", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        # A shell ignores SIGINT for a job in the background, and its children inherit that.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen(
            command, env=os.environ | variables, cwd=tmp_path, **pipes, **options
        ) as running:
            try:
                yield running
            finally:
                running.kill()

    return process


pytestmark = pytest.mark.quick_on_sqlite


def test_version(onceward):
    assert onceward("--version").stdout == f"onceward {version('onceward')}\n"


def test_a_list_shows_what_matters_as_text_and_searches(operations, hold, case):
    op = hold(1, note="\x1b[2J\n", amount=500, currency="eur", customer=f"cus_{case}")
    hold(2, amount=1)

    _, row = operations("list", "--q", f"cus_{case}", "--since", "2020-01-01T00:00:00Z").stdout.splitlines()

    assert row.startswith(op)
    assert row.endswith(rf"amount=500 eur, customer=cus_{case}, note=\x1b[2J\n")
    assert "no such" in operations("list", "--workflow", case, "--until", "2020-01-01T00:00:00Z").stdout


def test_the_start_of_an_id_names_one_operation(operations, proxy, hold, monkeypatch):
    ids = [hold(step) for step in range(17)]
    hold("quoting", order=ids[0][:8])
    shared = max((each[0] for each in ids), key=[each[0] for each in ids].count)

    short = operations("deny", ids[1][:5])
    monkeypatch.setattr("onceward.cli.operations.deciding.SHORTEST_ID_CHARS", 1)
    ambiguous = operations("deny", ids[1], shared, "--yes")

    assert (short.exit_code, "at least 6 characters" in short.stderr) == (2, True)
    assert (ambiguous.exit_code, ambiguous.stdout) == (2, "")
    assert all(each in ambiguous.stderr for each in ids if each[0] == shared)
    assert {proxy.operation(each)["state"] for each in ids} == {"awaiting_approval"}
    assert json.loads(operations("show", ids[0][:8].upper(), "--json").stdout)["id"] == ids[0]
    assert operations("deny", ids[0][:8]).stdout == f"Operation {ids[0]} is now cancelled.\n"


def test_several_ids_each_get_a_result(operations, proxy, hold):
    fresh, approved, denied = map(hold, range(3))
    proxy.decide(approved, "approve")
    proxy.decide(denied, "deny")

    done = operations("approve", fresh[:13], approved, denied, "nothing", "--yes")

    *rows, total = done.stdout.splitlines()
    assert [row.split()[:2] for row in rows] == [
        [fresh, "done"],
        [approved, "already"],
        [denied, "refused"],
        ["nothing", "refused"],
    ]
    assert (done.exit_code, total) == (1, "1 done, 1 already so, 2 refused.")


def test_an_unclear_or_unconfirmed_selection_changes_nothing(operations, proxy, hold, case, monkeypatch):
    ids = [hold(step) for step in range(3)]

    unconfirmed = operations("approve", "--workflow", case)
    monkeypatch.setattr("onceward.cli.operations.deciding.MAX_OPERATIONS", 2)
    for arguments in ([], ["--workflow", ""], [ids[0], "--workflow", case], ["--workflow", case], ids):
        assert operations("approve", *arguments, "--yes").exit_code == 2

    assert (unconfirmed.exit_code, "approve 3 operations, add --yes" in unconfirmed.stderr) == (2, True)
    assert {proxy.operation(each)["state"] for each in ids} == {"awaiting_approval"}


def test_a_script_that_runs_twice_rules_out_one_attempt(operations, proxy, upstream, case):
    upstream.script(f"/{case}", drop(), drop(), drop())
    flags = ["--workflow", case, "--outcome", "not_executed", "--reason", "absent", "--yes"]
    proxy.post(f"/{case}", workflow=case, json={})
    for until in ([], ["--until", "1ms"], ["--until", "2999-01-01"]):
        assert "give --until the time at which you checked" in operations("resolve", *flags, *until).stderr
    flags += ["--until", datetime.now(UTC).isoformat()]
    totals = []

    for _ in range(2):
        totals.append(operations("resolve", *flags).stdout.splitlines()[-1][:6])
        proxy.post(f"/{case}", workflow=case, json={})
    newer = proxy.post(f"/{case}", workflow=case, step="newer", json={"amount": 1})

    assert (totals, len(upstream.arrivals(f"/{case}"))) == (["1 done", "0 done"], 3)
    assert "0 done" in operations("resolve", *flags, "--attempts", 2).stdout
    flags[-1] = datetime.now(UTC).isoformat()
    assert "1 done, 0 already so, 1 refused" in operations("resolve", *flags).stdout
    assert proxy.operation(newer)["state"] == "not_executed"
    assert "1 done" in operations("resolve", *flags, "--attempts", 2).stdout


def test_a_script_does_not_rule_out_an_older_write_that_was_sent_later(
    operations, proxy, upstream, hold, case
):
    upstream.script(f"/guarded/{case}", drop())
    op, checked_at = hold(1), datetime.now(UTC).isoformat()
    proxy.decide(op, "approve")
    proxy.operation_when(op, state="unknown")

    flags = ["--workflow", case, "--outcome", "not_executed", "--reason", "absent", "--yes"]
    ran = operations("resolve", *flags, "--until", checked_at)

    assert ("changed since --until: 1" in ran.stderr, proxy.operation(op)["state"]) == (True, "unknown")


def test_filters_leave_out_an_unknown_write_that_is_still_being_probed(operations, proxy, upstream, case):
    upstream.script(f"/probed/{case}", drop())
    op = proxy.post(f"/probed/{case}", workflow=case, json={}, wait=0)
    proxy.operation_when(op, state="unknown")
    flags = ["--workflow", case, "--outcome", "succeeded", "--reason", "seen", "--yes"]

    assert "No operation that is unknown and needs review" in operations("resolve", *flags).stderr
    assert "1 done" in operations("resolve", *flags, "--state", "unknown").stdout


@pytest.mark.slow
def test_a_confirmation_covers_only_what_was_listed(process, proxy, hold, case):
    listed, changed = hold(1), hold(2)
    keyboard, terminal = pty.openpty()

    with process("approve", "--workflow", case, "--json", stdin=terminal) as command:
        assert [command.stderr.readline().split()[0] for _ in range(3)] == ["ID", listed, changed]
        later = hold(3)
        proxy.decide(changed, "deny")
        os.write(keyboard, b"y\n")
        output, _ = command.communicate(timeout=30)
    os.close(keyboard)
    os.close(terminal)

    assert [each["result"] for each in json.loads(output)["data"]] == ["done", "refused"]
    assert (command.returncode, proxy.operation(later)["state"]) == (1, "awaiting_approval")


@pytest.mark.slow
@pytest.mark.parametrize("directly", [False, True])
def test_follow_prints_each_change_once(process, proxy, hold, case, module_ledger_url, directly):
    first = hold("first")
    flags = ["--ledger", module_ledger_url] if directly else []

    with process("list", "--follow", "--json", "--workflow", case, *flags) as command:

        def read(count):
            rows = [json.loads(command.stdout.readline()) for _ in range(count)]
            return [(each["id"], each["state"]) for each in rows]

        assert read(1) == [(first, "awaiting_approval")]
        proxy.post(f"/guarded/{case}", workflow=f"other-{case}", json={})
        ids = [hold(step) for step in range(150)]
        assert sorted(read(150)) == sorted((each, "awaiting_approval") for each in ids)
        proxy.decide(first, "deny")
        assert read(1) == [(first, "cancelled")]
        command.send_signal(signal.SIGINT)
        assert (command.stdout.read(), "Traceback" in command.stderr.read(), command.wait(30)) == (
            "",
            False,
            0,
        )


@pytest.mark.slow
def test_follow_ends_when_its_reader_has_gone(process, hold, case):
    op = hold(1)

    with process("list", "--follow", "--workflow", case) as command:
        assert [command.stdout.readline().split()[0] for _ in range(2)] == ["ID", op]
        command.stdout.close()
        assert (command.wait(30), command.stderr.read()) == (0, "")
