"""`onceward workflows`, against a running proxy."""

import json

import pytest
from typer.testing import CliRunner

from onceward.cli import app
from tests.support.upstream import answer
from tests.workflows.shop import outcome, policy

pytestmark = pytest.mark.quick_on_sqlite

POLICY = policy(rest="workflows: {approval: {}}")


@pytest.fixture
def workflows(proxy):
    variables = {"ONCEWARD_ADMIN_LISTEN": proxy.admin_url, "ONCEWARD_OPERATOR_TOKEN": proxy.token}
    return lambda *arguments: CliRunner(env=variables).invoke(
        app, ["workflows", *arguments], catch_exceptions=False
    )


def test_an_operator_finds_inspects_and_retries_a_failed_abort(workflows, flow, shop):
    flow.script("cancel a", answer(400), shop.act())
    child = flow.child("a/b")
    child.do("book a")

    assert workflows("abort", flow.name, "--reason", "Wrong order").exit_code == 0
    flow.when("failed")

    listed = json.loads(workflows("list", "--state", "failed", "--needs-review", "--json").output)
    assert {flow.name, child.name} <= {each["id"] for each in listed["data"]}
    assert "failed (review)" in workflows("list").output
    assert all(text in workflows("show", flow.name).output for text in ("Wrong order", child.name))
    assert flow.path("cancel a") in workflows("show", child.name).output
    assert json.loads(workflows("show", child.name, "--json").output)["parent"] == flow.name

    assert workflows("migrate", flow.name).exit_code == workflows("retry", flow.name).exit_code == 0
    flow.when("compensated")
    assert flow.effects() == ["book a", "cancel a"]


def test_an_operator_pauses_resumes_lifts_and_approves(workflows, flow):
    flow.define(reversible_only=True)

    assert workflows("pause", flow.name).output == f"Workflow {flow.name} is open, and paused.\n"
    assert outcome(flow.write("final a")) == (409, "workflow_paused")
    workflows("resume", flow.name)
    assert outcome(flow.write("final a")) == (403, "denied")
    workflows("lift", flow.name)
    flow.do("final a")
    flow.ask("commit", wait=0)

    assert json.loads(workflows("approve", flow.name, "--json").output)["state"] == "committed"


def test_a_refused_action_exits_1_and_bad_usage_2(workflows, flow):
    flow.do("book a")

    refused = workflows("retry", flow.name)

    assert (refused.exit_code, "only one that has failed" in refused.output) == (1, True)
    assert workflows("show", "never-seen").exit_code == 1
    assert workflows("show", flow.name, "--caller", "another").exit_code == 1
    assert workflows("list", "--state", "asleep").exit_code == 2


def test_the_operator_api_needs_its_token(proxy, flow):
    flow.do("book a")

    for method, path in (("GET", ""), ("GET", f"/{flow.name}"), ("POST", f"/{flow.name}/abort")):
        assert outcome(proxy.admin(method, f"/v1/workflows{path}", headers={})) == (401, "unauthenticated")
    assert flow.view()["state"] == "open"
