"""`onceward policy explain` says what the running proxy does."""

import json
import os
import subprocess
import sys

import pytest

from tests.process.ledgers import query
from tests.support.proxy import Proxy, operation_id

POLICY = """
    version: 1
    upstreams:
      pay:
        url: {url}
        routes:
          charge:
            match: POST /charges
            key: {{intent: [customer], ignore: [note], normalize: {{amount: number}}, headers: [X-Account]}}
          wipe: {{match: DELETE /all, kind: deny}}
"""
JSON, FORM = {"Content-Type": "application/json"}, {"Content-Type": "application/x-www-form-urlencoded"}
CHARGE = '{"customer": "cus_1", "amount": "$1,250.00", "note": "é"}'


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('ledger')}/ledger.db"


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream, ledger):
    with Proxy(tmp_path_factory.mktemp("proxy"), POLICY.format(url=upstream.url), ledger) as running:
        yield running


@pytest.fixture
def explain(onceward, proxy):
    return lambda *arguments, **options: onceward(
        "policy", "explain", proxy.policy_file, *arguments, **options
    )


@pytest.mark.parametrize(
    ("path", "headers", "body"),
    [
        ("/pay/charges", JSON | {"Onceward-Workflow": "json", "X-Account": "acct_1"}, CHARGE),
        ("/pay/charges?b=2&a=é", FORM | {"Onceward-Workflow": "tâche", "Onceward-Step": "pay"}, "customer=c"),
        ("/_w/order%201/pay/notes/é", JSON, "[1, 2]"),
        ("/pay//notes/", JSON | {"Idempotency-Key": '"quoted"'}, "{malformed"),
        ("//pay/notes", {"Onceward-Workflow": "doubled"}, ""),
    ],
    ids=["json", "form", "prefix", "bare-key", "doubled-slash"],
)
def test_its_key_and_id_are_those_of_the_running_proxy(explain, proxy, ledger, path, headers, body):
    flags = [part for name, value in headers.items() for part in ("-H", f"{name}: {value}")]
    encoded = {name: value.encode() for name, value in headers.items()}

    facts = json.loads(explain("post", path, *flags, "-d", body, "--json").stdout)
    sent = operation_id(proxy.post(path, headers=encoded, content=body).raise_for_status())

    assert facts.get("operation") == sent, facts
    assert query(ledger, f"SELECT key FROM onceward_operations WHERE id = '{sent}'") == [(facts["key"],)]


def test_it_names_the_route_and_the_fields_of_the_key_and_sends_nothing(explain, upstream):
    arrivals = len(upstream.all_arrivals)

    result = explain("POST", "/_w/w/pay/charges", "-d", CHARGE)

    lines = {" ".join(line.split()) for line in result.stdout.splitlines()}
    assert {
        "route charge (POST /charges)",
        "kind write",
        "key fields amount, customer",
        "left out note",
    } <= lines
    assert (result.exit_code, len(upstream.all_arrivals)) == (0, arrivals)


def test_the_body_can_come_from_a_file_or_from_standard_input(explain, tmp_path):
    (tmp_path / "body.json").write_text(CHARGE)

    answers = {
        explain("POST", "/_w/w/pay/charges", "-d", data, input=CHARGE).stdout
        for data in (CHARGE, "@body.json", "@-")
    }

    assert len(answers) == 1
    assert "operation" in answers.pop()


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [
        ("POST", "/pay/notes", "identity_missing"),
        ("DELETE", "/pay/all", "denied"),
        ("GET", "/elsewhere", "not_found"),
        ("GET", "/pay/../x", "bad_request"),
    ],
)
def test_it_gives_the_refusal_that_a_call_would_get(explain, method, path, code):
    assert json.loads(explain(method, path, "--json").stdout)["refused"].startswith(code)


@pytest.mark.parametrize(
    "arguments",
    [("/pay/x", "-H", "no colon"), ("/pay/x", "-d", "@absent.json"), ("http://[::1/pay/x",)],
    ids=["header", "file", "url"],
)
def test_bad_usage_gets_one_sentence(explain, arguments):
    result = explain("POST", *arguments)

    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


def test_a_secret_in_the_upstreams_url_is_not_printed(onceward, tmp_path, monkeypatch):
    (tmp_path / "bot.yaml").write_text(
        "{version: 1, upstreams: {bot: {url: 'http://127.0.0.1:9/bot${KEY}'}}}"
    )
    monkeypatch.setenv("KEY", "s3cret")

    printed = onceward("policy", "explain", "bot.yaml", "GET", "/bot/me").output

    assert "GET http://127.0.0.1:9/.../me" in printed
    assert "s3cret" not in printed


def test_text_that_the_locale_lacks_is_escaped(proxy):
    command = [sys.executable, "-m", "onceward", "policy", "explain", proxy.policy_file, "POST", "/pay/notes"]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}

    ran = subprocess.run([*command, "-H", "Onceward-Workflow: tâche"], env=environment, capture_output=True)

    assert (ran.returncode, b"t\\xe2che" in ran.stdout) == (0, True)


def test_it_names_the_secrets_that_are_not_stored_and_prints_none(explain):
    path = "/_w/w/pay/charges?api_key=s3cret&session_id=s3cret"

    printed = explain("POST", path, "-H", "Private-Token: s3cret", "-d", CHARGE, "--json").stdout

    facts = json.loads(printed)
    assert facts["not stored"] == ["private-token", "?api_key", "?session_id"]
    assert ("api_key" in facts["left out"], "session_id" in facts["key fields"]) == (True, True)
    assert "s3cret" not in printed


def test_it_says_which_rule_would_decide_about_a_repeat(explain):
    def facts(method, *headers):
        flags = [part for each in headers for part in ("-H", each)]
        return json.loads(explain(method, "/_w/w/pay/light", *flags, "--json").stdout)

    in_a_run = facts("POST", "Onceward-Run: 1", "X-Tenant: t", "X-Region: eu", "Idempotency-Key: jan")

    assert {
        "key headers": ["x-tenant"],
        "must not change": ["x-region"],
        "own key": "looks chosen, and reaches the upstream",
        "if repeated": "replayed, by the rule not_overtaken",
        "after another write": "already_done, by the rule overtaken",
        "after a restart": "replayed, by the rule restart",
    }.items() <= in_a_run.items()
    assert facts("PUT")["after another write"] == "replayed, by the rule no_run"
    assert facts("PUT")["after one to its path"] == "sent again, by the rule sets_state"
