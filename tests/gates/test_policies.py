"""Gates that cannot work stop the load, and `policy explain` lists those that apply."""

import json
import re

import pytest
from typer.testing import CliRunner

from onceward.cli import app
from tests.policy.writing import route, routes, upstream

GATED = "workflows: {concurrency: 2}\n" + upstream("""
    breaker: {failures: 3, cooldown: 10s}
    concurrency: 4
    routes:
      pay: {match: POST /pay}
      ship:
        match: POST /ship
        require: [{that: args.n > 0}]
        before: {path: /stock}
        after: [pay]
        budget: {max_calls: 2}
        expect: {not_empty: true}
      search: {match: GET /search, max_repeats: 3}
""")


@pytest.fixture
def run(tmp_path):
    def command(name, policy, *arguments):
        (file := tmp_path / "policy.yaml").write_text(policy)
        return CliRunner().invoke(app, ["policy", name, str(file), *arguments], catch_exceptions=False)

    return command


def gates(run, method, path):
    """The first word of each."""
    explained = run("explain", GATED, method, path, "-H", "Onceward-Workflow: w", "--json")
    return [phrase.split()[0] for phrase in json.loads(explained.stdout)["gates"]]


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (route("expect: {schema: {type: strnig}}"), "schema"),
        (route("expect: {schema: {$ref: 'http://127.0.0.1:1/item.json'}}"), "$ref"),
        (route("after: [nothing]"), "no such route"),
        (route("after: [r]"), "cycle"),
        (routes("a: {match: POST /a, after: [b]}", "b: {match: POST /b, after: [a]}"), "cycle"),
        (route("budget: {sum: args.n, max_sum: -1}"), "max_sum"),
        (route("budget: {sum: args.n, max_sum: .inf}"), "max_sum"),
    ],
    ids=["bad schema", "remote $ref", "no such route", "after itself", "cycle", "negative cap", "no cap"],
)
def test_a_gate_that_cannot_work_stops_the_load(run, policy, cause):
    checked = run("check", policy)

    assert checked.exit_code == 2
    assert cause in checked.output
    assert re.search(r"policy\.yaml:[67]", checked.output)


def test_explain_lists_the_gates_of_a_route(run):
    assert set(gates(run, "POST", "/api/ship")) >= {"require", "before", "after", "budget", "expect"}
    assert "max_repeats" in gates(run, "GET", "/api/search")


def test_explain_lists_the_gates_of_the_upstream_too(run):
    assert gates(run, "POST", "/api/pay") == ["breaker", "concurrency", "workflows.concurrency"]
    assert set(gates(run, "GET", "/api/search")) == {"max_repeats", "breaker"}
