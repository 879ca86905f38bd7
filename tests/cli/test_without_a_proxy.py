"""`onceward operations` and `onceward workflows`, directly on a ledger."""

import asyncio
import json
import os
from getpass import getuser
from textwrap import dedent

import pytest

from onceward.ledger.opening import store_for
from tests.formats import recordings
from tests.process.steps import effects, is_replay, write
from tests.support.forking import run_onceward
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          guarded: {match: "POST /guarded/{case}", approval: {when: "true"}}
          book: {match: "POST /book/{case}", undo: {method: POST, path: "/cancel/{{ path.case }}"}}
          hold: {match: "POST /hold/{case}", confirm: {method: POST, path: "/capture/{{ path.case }}"}}
          pay: {match: "POST /pay/{case}", redact: [iban]}
"""
KEY, NEWER_KEY = "a" * 32, "b" * 32

on_sqlite = pytest.mark.parametrize("ledger_url", ["sqlite"], indirect=True)


@pytest.fixture
def start(serve, ledger_url, upstream):
    def start(policy=POLICY, **variables):
        return serve(policy, ledger_url, environment={"UPSTREAM": upstream.url, **variables})

    return start


@pytest.fixture
def direct(ledger_url, tmp_path):
    def direct(*arguments, status=0, **variables):
        done = run_onceward(*arguments, "--ledger", ledger_url, cwd=tmp_path, env=os.environ | variables)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done

    return direct


def lose_answer(proxy, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    return operation_id(write(proxy, case))


def resolution(operation, outcome):
    return "operations", "resolve", operation, "--outcome", outcome, "--reason", "checked"


def wait_for_workflow(proxy, name, state):
    eventually(lambda: proxy.admin("GET", f"/v1/workflows/{name}").json()["state"] == state)


def processes_and_names(ledger_url):
    async def read():
        store = store_for(ledger_url)
        await store.open(migrate=False)
        try:
            processes = "SELECT id, version FROM onceward_processes ORDER BY id"
            return await store.fetch(processes, processes), await store.query("names")
        finally:
            await store.close()

    return asyncio.run(read())


def test_it_shows_what_the_proxy_showed(start, direct, upstream, case):
    proxy = start()
    unknown = lose_answer(proxy, upstream, case)
    commands = [
        ("operations", "list"),
        ("operations", "list", "--workflow", case, "--needs-review", "--json"),
        ("operations", "show", unknown),
        ("workflows", "list"),
        ("workflows", "show", case),
    ]
    variables = os.environ | {
        "ONCEWARD_ADMIN_LISTEN": proxy.admin_url,
        "ONCEWARD_OPERATOR_TOKEN": proxy.token,
    }
    expected = [run_onceward(*each, env=variables).stdout for each in commands]
    proxy.stop()

    results = [direct(*each) for each in commands]

    assert all(case in each for each in expected)
    assert [(each.stdout, each.stderr) for each in results] == [(each, "") for each in expected]


def test_a_success_is_replayed_and_the_ledger_gains_no_process_or_name(
    start, direct, ledger_url, upstream, case
):
    proxy = start()
    unknown = lose_answer(proxy, upstream, case)
    proxy.stop()
    before = processes_and_names(ledger_url)

    done = direct(*resolution(unknown, "succeeded"), "--response", '{"id": "ch_1"}')

    assert (done.stdout, done.stderr) == (f"Operation {unknown} is now succeeded.\n", "")
    assert processes_and_names(ledger_url) == before
    direct("audit", "verify")
    proxy.start()
    retry = write(proxy, case)
    assert (retry.json(), is_replay(retry), effects(upstream, case)) == ({"id": "ch_1"}, True, 1)
    assert proxy.operation(unknown)["events"][-1]["actor"] == f"command:{getuser()}"


def test_not_executed_frees_only_the_attempt_that_was_seen(start, direct, upstream, case):
    proxy = start()
    upstream.script(f"/{case}", drop())
    verdict = resolution(operation_id(write(proxy, case)), "not_executed")

    direct(*verdict)
    write(proxy, case)

    assert "more than once" in direct(*verdict, status=1).stderr
    assert "since you looked" in direct(*verdict, "--attempts", 1, status=1).stderr
    assert (refusal(write(proxy, case))[1], effects(upstream, case)) == ("outcome_unknown", 2)


def test_the_next_proxy_sends_what_was_approved_and_not_what_was_denied(start, direct, upstream, case):
    proxy = start()
    approved, denied = (operation_id(write(proxy, f"guarded/{case}-{n}")) for n in (1, 2))
    proxy.stop()

    approval, denial = direct("operations", "approve", approved), direct("operations", "deny", denied)

    assert "next running wrapper or proxy that has the upstream `api`" in approval.stderr
    assert (denial.stdout, denial.stderr) == (f"Operation {denied} is now cancelled.\n", "")
    assert effects(upstream, f"guarded/{case}-1") == 0
    proxy.start()
    proxy.operation_when(approved, state="succeeded")
    assert [effects(upstream, f"guarded/{case}-{n}") for n in (1, 2)] == [1, 0]


@on_sqlite
def test_it_says_when_an_approved_write_waits_for_its_caller_or_a_release(start, direct, case):
    awaiting = operation_id(write(start(), f"guarded/{case}", headers={"Authorization": "Bearer mine"}))
    direct("ledger", "hold")

    said = direct("operations", "approve", awaiting).stderr

    assert ("caller's retry" in said, "on hold" in said, "next running" in said) == (True, True, False)


def test_the_next_proxy_carries_out_an_abort_and_an_approved_commit(start, direct, upstream, case):
    proxy = start(POLICY + "    workflows: {approval: {}}")
    proxy.post(f"/book/{case}", workflow="a/b", json={})
    proxy.post(f"/hold/{case}", workflow="kept", json={})
    proxy.post("/_onceward/v1/workflows/kept/commit", wait=0)
    proxy.stop()

    abort, approval = direct("workflows", "abort", "a/b"), direct("workflows", "approve", "kept")

    assert abort.stdout + approval.stdout == "Workflow a/b is compensating.\nWorkflow kept is committing.\n"
    assert all("next running wrapper or proxy" in each.stderr for each in (abort, approval))
    assert [effects(upstream, f"{verb}/{case}") for verb in ("cancel", "capture")] == [0, 0]
    proxy.start()
    wait_for_workflow(proxy, "a%2Fb", "compensated")
    wait_for_workflow(proxy, "kept", "committed")
    assert [effects(upstream, f"{verb}/{case}") for verb in ("cancel", "capture")] == [1, 1]


@on_sqlite
def test_a_running_proxy_follows_a_pause_a_resume_and_a_lift(start, direct, upstream, case):
    proxy = start(POLICY + "    workflows: {reversible_only: true}")
    proxy.post(f"/book/{case}", workflow=case, json={})

    answers = []
    for action in ("pause", "resume", "lift"):
        direct("workflows", action, case)
        answers.append(write(proxy, case).json().get("code"))

    assert (answers, effects(upstream, case)) == (["workflow_paused", "denied", None], 1)


@on_sqlite
def test_migrate_needs_the_policy_and_a_retry_then_uses_its_undo(start, direct, upstream, case):
    proxy = start(POLICY.replace("/cancel/", "/wrong/"))
    upstream.script(f"/wrong/{case}", answer(400))
    proxy.post(f"/book/{case}", workflow=case, json={})
    direct("workflows", "abort", case)
    wait_for_workflow(proxy, case, "failed")
    proxy.stop()
    proxy.write_policy(POLICY)

    assert "--policy" in direct("workflows", "migrate", case, status=2).stderr
    direct("workflows", "migrate", case, "--policy", proxy.policy_file, UPSTREAM=upstream.url)
    direct("workflows", "retry", case)

    proxy.start()
    wait_for_workflow(proxy, case, "compensated")
    assert effects(upstream, f"cancel/{case}") == 1


@on_sqlite
def test_a_workflow_is_found_under_its_caller_and_none_is_created(start, direct, case):
    tokens = {"billing": "b" * 32, "support": "s" * 32}
    proxy = start(POLICY + f"    callers: {json.dumps({name: {'token': tokens[name]} for name in tokens})}")
    for caller, workflow in (("billing", "own"), ("billing", "shared"), ("support", "shared")):
        proxy.post(f"/{case}", workflow=workflow, headers={"Onceward-Token": tokens[caller]})
    proxy.stop()

    assert "billing" in direct("operations", "list", "--workflow", "own").stdout
    direct("workflows", "pause", "own")
    assert "Several callers" in direct("workflows", "abort", "shared", status=2).stderr
    for action in ("abort", "pause"):
        assert (
            "no such workflow" in direct("workflows", action, "own", "--caller", "support", status=1).stderr
        )


def test_a_write_in_flight_becomes_unknown_only_once_its_process_is_dead(start, direct, upstream, case):
    proxy, held = start(), Hold()
    upstream.script(f"/{case}", held)
    with proxy.posting(f"/{case}", workflow=case):
        upstream.wait_for(f"/{case}")
        [alive] = json.loads(direct("operations", "list", "--json").stdout)["data"]
        proxy.kill()
    held.release()

    dead = json.loads(direct("operations", "show", alive["id"], "--json").stdout)
    direct(*resolution(alive["id"], "succeeded"))

    assert (alive["state"], dead["state"], dead["needs_review"]) == ("in_flight", "unknown", True)
    proxy.start()
    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (True, 1)


@on_sqlite
def test_what_the_policy_hid_stays_hidden(start, direct, upstream, case):
    policy = POLICY.replace("mount: /", "mount: /\n        headers: {X-Api-Key: the-policys-credential}")
    proxy = start(policy)
    upstream.script(f"/{case}", answer(body={"echo": "the-policys-credential"}))
    write(proxy, case)
    paid = proxy.post(
        f"/pay/{case}", workflow=case, json={"iban": "DE02-first", "phone": "555-later", "n": 7}
    )
    proxy.restart(policy.replace("[iban]", "[phone]"))
    proxy.stop()

    operation = json.loads(direct("operations", "show", operation_id(paid), "--json").stdout)
    others = (
        direct("operations", "list", "--json").stdout + direct("workflows", "show", case, "--json").stdout
    )

    assert operation["args"] == {"iban": "[redacted]", "phone": "[redacted]", "n": 7}
    assert [each for each in ("DE02-first", "555-later", "the-policys-credential") if each in others] == []


@on_sqlite
def test_an_encrypted_ledger_needs_its_key(start, direct, upstream, case):
    unknown = lose_answer(start(ONCEWARD_SECRET_KEY=KEY), upstream, case)

    assert "ONCEWARD_SECRET_KEY" in direct("operations", "show", unknown, status=1).stderr
    assert f"/{case}" in direct("operations", "show", unknown, ONCEWARD_SECRET_KEY=KEY).stdout


@on_sqlite
@pytest.mark.parametrize("proxys_keys", [{}, {"ONCEWARD_SECRET_KEY": KEY}], ids=["plain", "encrypted"])
def test_it_encrypts_with_no_key_that_a_running_proxy_lacks(start, direct, upstream, case, proxys_keys):
    proxy = start(**proxys_keys)
    unknown = lose_answer(proxy, upstream, case)

    direct(*resolution(unknown, "succeeded"), ONCEWARD_SECRET_KEY=f"{NEWER_KEY},{KEY}")

    assert is_replay(write(proxy, case))
    direct("audit", "verify", **proxys_keys)


def test_a_ledger_is_neither_created_nor_migrated(direct, ledger_url, tmp_path):
    for _ in range(2):
        assert "There is no ledger" in direct("operations", "list", status=1).stderr
    assert list(tmp_path.iterdir()) == []

    recordings.load(recordings.folder_of(1), ledger_url)

    for _ in range(2):
        assert "onceward ledger migrate" in direct("workflows", "list", status=1).stderr


def test_filters_and_the_starts_of_ids_select_operations(start, direct, upstream, case):
    proxy = start()
    ids = [
        operation_id(
            proxy.post(f"/guarded/{case}", workflow=case, step=name, json={"customer": f"cus_{name}"})
        )
        for name in ("1001", "1002", "1003")
    ]
    proxy.stop()

    approved = direct("operations", "approve", "--q", "cus_1002", "--yes", "--json")
    denied = direct("operations", "deny", ids[0][:8], ids[2][:8], "--yes")

    assert [(each["id"], each["state"]) for each in json.loads(approved.stdout)["data"]] == [
        (ids[1], "queued")
    ]
    assert "2 done, 0 already so, 0 refused." in denied.stdout
    assert upstream.arrivals(f"/guarded/{case}") == []


@pytest.mark.parametrize("has_credentials", [False, True])
def test_show_gives_the_response_and_its_replays(start, direct, upstream, case, tmp_path, has_credentials):
    policy = POLICY.replace("mount: /", 'mount: /\n        headers: {Authorization: "Bearer ${KEY}"}')
    proxy = start(policy if has_credentials else POLICY, KEY=KEY)
    upstream.script(f"/{case}", answer(body={"id": "ch_77"}))
    [operation] = {operation_id(write(proxy, case)) for _ in range(3)}
    proxy.stop()
    (tmp_path / "given.yaml").write_text(dedent(policy))
    flags = ["--policy", "given.yaml"] if has_credentials else []

    shown = direct("operations", "show", operation[:8], *flags, KEY=KEY, UPSTREAM=upstream.url).stdout

    fields = dict(line.split(maxsplit=1) for line in shown.split("\n\n")[0].splitlines() if " " in line)
    assert fields["response.body"] == '{"id": "ch_77"}'
    assert fields["replays"].startswith("2, the last at ")
