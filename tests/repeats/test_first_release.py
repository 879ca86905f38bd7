"""A call that the first release recorded is still recognised, although its headers and its key now count."""

import subprocess

import pytest

from tests.formats.recordings import load
from tests.repeats.agent import outcome
from tests.repeats.first_release import (
    DONE,
    FOLDER,
    POLICY,
    SENT_KEYS,
    TENANT,
    UNFINISHED,
    environment_of_first_release,
)
from tests.support.upstream import Upstream
from tests.support.virtual.proxy import proxy_for


@pytest.fixture
def upstream():
    """One for each test, since the recorded calls have fixed paths."""
    with Upstream() as server:
        yield server


@pytest.fixture
def old_release(tmp_path):
    """The environment in which a proxy runs the first release's own code."""
    try:
        return environment_of_first_release(tmp_path)
    except subprocess.CalledProcessError:
        pytest.skip("This clone lacks the first release's commit: run `git fetch --unshallow`.")


@pytest.fixture
def post(tmp_path, ledger_url, upstream):
    load(FOLDER, ledger_url)
    policy = POLICY.replace("key: {}", "key: {idempotency_key: step}")
    with proxy_for(tmp_path, policy, ledger_url, environment={"UPSTREAM": upstream.url}) as proxy:
        yield lambda path, **options: outcome(proxy.post(path, workflow="task", **options))


def test_each_retry_is_replayed_with_or_without_a_run(post, upstream):
    for run in ({}, {"Onceward-Run": "new"}):
        for path, options in DONE.items():
            assert post(path, **options | {"headers": options["headers"] | run}) == "replayed", path
    assert post("/other", headers={"X-Region": "b"}) == "replayed"
    assert upstream.all_arrivals == []


@pytest.mark.virtual_clock
def test_its_step_and_its_unknown_outcome_still_hold_back_other_arguments(post, upstream):
    assert post("/account", headers=TENANT, step="pay", json=[2]) == "arguments_changed"
    assert [post("/lost", headers=TENANT, json=[n]) for n in (1, 2)] == ["outcome_unknown"] * 2
    assert upstream.all_arrivals == []


@pytest.mark.virtual_clock
def test_another_action_account_or_chosen_key_is_not_answered_from_it(post):
    other_tenant = {"Xero-Tenant-Id": "t2"}

    assert post("/action", headers={"X-Amz-Target": "Delete"}) == "sent"
    assert post("/account", headers=other_tenant, step="pay", json=[1]) == "sent"
    assert post("/lost", headers=other_tenant, json=[2]) == "sent"
    assert post("/chosen", headers={"Idempotency-Key": "feb"}) == "sent"
    assert post("/own-key", headers={"Idempotency-Key": "feb"}) == "new_key"
    assert post("/account", step="pay", json=[1]) == "other_header"
    assert [post(path, **options) for path, options in DONE.items()] == ["replayed"] * len(DONE)


@pytest.mark.virtual_clock
@pytest.mark.parametrize("path", SENT_KEYS)
def test_an_unfinished_call_keeps_the_key_that_it_was_first_sent_with(post, upstream, path):
    post(path, **UNFINISHED[path])

    assert [each.headers.get_all("Idempotency-Key") for each in upstream.arrivals(path)] == [
        [SENT_KEYS[path]]
    ]


@pytest.mark.slow
def test_an_old_replica_sends_nothing_once_a_new_one_has_migrated(serve, ledger_url, upstream, old_release):
    environment = {"UPSTREAM": upstream.url}
    old = serve(POLICY, ledger_url, environment=environment | old_release)
    assert outcome(old.post("/before", workflow="task", headers=TENANT)) == "sent"

    new = serve(POLICY, ledger_url, environment=environment)

    assert outcome(new.post("/after", workflow="task", headers=TENANT)) == "sent"
    assert outcome(new.post("/before", workflow="task", headers=TENANT)) == "replayed"
    for workflow, path in (("task", "/after"), ("another", "/new")):
        assert outcome(old.post(path, workflow=workflow, headers=TENANT)) == "ledger_unavailable"
    assert [each.path for each in upstream.all_arrivals] == ["/before", "/after"]


@pytest.mark.slow
@pytest.mark.parametrize("refunded", ["before the upgrade", "after it", "never"])
def test_its_charge_is_refunded_once_and_in_its_account(serve, ledger_url, upstream, old_release, refunded):
    policy = """
        version: 1
        upstreams:
          api:
            url: ${UPSTREAM}
            mount: /
            routes:
              charge: {match: POST /charges, undo: {method: POST, path: /refunds, json: {charge: 1}}}
    """
    environment, call = (
        {"UPSTREAM": upstream.url},
        {"workflow": "task", "headers": {"Stripe-Account": "acme"}},
    )
    old = serve(policy, ledger_url, environment=environment | old_release)
    old.post("/charges", **call)
    if refunded == "before the upgrade":
        old.post("/refunds", json={"charge": 1}, **call)
    old.stop()

    new = serve(policy, ledger_url, environment=environment)
    if refunded == "after it":
        new.post("/refunds", json={"charge": 1}, **call)

    assert new.post("/_onceward/v1/workflows/task/abort", wait=20).json()["state"] == "compensated"
    assert [each.headers["Stripe-Account"] for each in upstream.arrivals("/refunds")] == ["acme"]
