"""What `serve` does as it starts: its settings, its greeting, its ledger and its operator token."""

import re
import shutil
import stat
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from onceward.cli.shared.output import BAD_USAGE
from tests.process.command import ready, refused, spawn, started
from tests.process.ledgers import only_on, query, quick_on, states
from tests.process.steps import effects, policy
from tests.support.parts import missing

pytestmark = pytest.mark.long_module

POLICIES = Path(__file__).parents[2] / "policies"


def listing_status(proxy, token):
    return httpx.get(
        f"{proxy.admin_url}/v1/operations", headers={"Authorization": f"Bearer {token}"}
    ).status_code


def test_a_first_start_makes_a_private_ledger_and_token_and_a_second_reuses_them(tmp_path, upstream):
    ledger, token_file = tmp_path / ".onceward/ledger.db", tmp_path / ".onceward/operator-token"

    with started(tmp_path, "--upstream", upstream.url, umask=0) as first:
        token = token_file.read_text().strip()
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in ledger.parent.iterdir()}
        assert (listing_status(first, token), listing_status(first, token[::-1])) == (200, 401)
    with started(tmp_path, "--upstream", upstream.url) as second:
        assert listing_status(second, token) == 200

    assert set(modes.values()) == {0o600}, modes
    assert f"{ledger} (new)" in first.greeting
    assert f"{ledger} (existing)" in second.greeting
    assert str(token_file) in first.greeting
    assert token not in first.greeting


def test_a_policy_with_approvals_does_not_accept_a_generated_token(tmp_path, upstream):
    (tmp_path / "policy.yaml").write_text(policy(upstream, approval="{when: 'true'}"))
    (tmp_path / ".onceward").mkdir()
    (tmp_path / ".onceward/operator-token").write_text("t" * 64)

    status, sentence = refused(tmp_path, "--policy", "policy.yaml")

    assert status == BAD_USAGE
    assert "ONCEWARD_OPERATOR_TOKEN" in sentence


@only_on("postgres")
@pytest.mark.parametrize("where", ["userinfo", pytest.param("query", marks=pytest.mark.slow)])
def test_the_greeting_names_a_postgres_ledger_without_its_password(tmp_path, upstream, ledger_url, where):
    url = ledger_url.replace("@", ":s3cret@") if where == "userinfo" else f"{ledger_url}?password=s3cret"

    with started(tmp_path, "--upstream", upstream.url, "--ledger", url) as proxy:
        assert f"{ledger_url.partition('@')[2]} (new)" in proxy.greeting
        assert "s3cret" not in proxy.greeting


@pytest.mark.parametrize("example", [None, pytest.param("payments.yaml", marks=pytest.mark.slow)])
async def test_the_curl_lines_of_the_greeting_work(tmp_path, payments, example):
    if not shutil.which("curl"):
        missing("curl", "apt-get install curl")
    flags = ["--upstream", payments.url]
    variables = {"PAYMENTS_KEY": "sk_test", "FINANCE_TOKEN": "t" * 32}
    if example:
        text = re.sub(r"url: \S+", f"url: {payments.url}", (POLICIES / example).read_text())
        (tmp_path / example).write_text(text)
        flags = ["--policy", example]

    with started(tmp_path, *flags, variables=variables) as proxy:
        check, charge = (line for line in proxy.greeting.splitlines() if line.strip().startswith("curl "))
        health, first, second = map(shell, (check, charge, charge))

    assert "ready" in health
    assert first.startswith("HTTP/1.1 2"), first
    assert "idempotent-replayed: true" in second.lower()
    assert payments.count_effects("cus_1") == 1


def shell(line):
    return subprocess.run(line, shell=True, capture_output=True, text=True, check=True, timeout=30).stdout


def test_flags_come_from_variables_and_a_flag_beats_its_variable(tmp_path, upstream, case):
    variables = {
        "ONCEWARD_UPSTREAM": upstream.url,
        "ONCEWARD_LEDGER": "sqlite:///from-variable.db",
        "ONCEWARD_ADMIN_LISTEN": "not an address",
        "ONCEWARD_WORKERS": "2",
        "ONCEWARD_POLICY": "",
    }

    with started(tmp_path, "--admin-listen", "127.0.0.1:0", variables=variables) as proxy:
        httpx.post(f"{proxy.url}/{case}", headers={"Onceward-Workflow": case}).raise_for_status()

    ledger_url = f"sqlite:///{tmp_path}/from-variable.db"
    assert (states(ledger_url), effects(upstream, case)) == (["succeeded"], 1)
    assert query(ledger_url, "SELECT count(*) FROM onceward_processes") == [(2,)]


@quick_on("postgres")
def test_replicas_that_start_together_share_one_new_ledger_and_one_token(tmp_path, upstream, ledger_url):
    with ExitStack() as running:
        processes = [spawn(tmp_path, "--upstream", upstream.url, "--ledger", ledger_url) for _ in range(2)]
        for process in processes:
            running.callback(process.kill)
        replicas = [running.enter_context(ready(process)) for process in processes]
        token = (tmp_path / ".onceward/operator-token").read_text().strip()

        assert [listing_status(each, token) for each in replicas] == [200, 200]
        assert sum("(new)" in each.greeting for each in replicas) == 1
