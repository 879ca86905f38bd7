"""A program that was taken for dead comes back, with its function still running or just ended."""

import json

import pytest

from tests.support.clock import sleep
from tests.support.proxy import refusal
from tests.support.waiting import eventually

pytestmark = pytest.mark.virtual_clock

API = "/_onceward/v1"
POLICY = "{version: 1, upstreams: {functions: {}}}"


@pytest.fixture
def proxy(serve, ledger_url):
    return serve(POLICY, ledger_url)


def announce(proxy, case, query="", **arguments):
    return proxy.post(f"{API}/functions/mail{query}", workflow=case, wait=0, json=arguments)


def silent_job(proxy, case, query=""):
    job = announce(proxy, case, query, to="a").json()
    proxy.operation_when(job["operation"], state="unknown")
    return job


def test_a_late_success_is_known_to_its_caller(proxy, case):
    job = silent_job(proxy, case)

    proxy.post(f"{API}/jobs/{job['id']}/succeeded", json="sent").raise_for_status()

    assert announce(proxy, case, to="b").json()["kind"] == "run"
    assert announce(proxy, case, to="a").json() == "sent"


def test_a_late_error_starts_the_time_to_settle_again(proxy, case):
    job = silent_job(proxy, case, "?settle=5")
    sleep(6)

    proxy.post(f"{API}/jobs/{job['id']}/unknown").raise_for_status()

    def state_after_a_probe_finds_nothing():
        taken = eventually(lambda: proxy.post(f"{API}/jobs/take", json={"probes": ["mail"]}).content)
        proxy.post(f"{API}/jobs/{json.loads(taken)['id']}/not_executed").raise_for_status()
        return proxy.operation(job["operation"])["state"]

    assert state_after_a_probe_finds_nothing() == "unknown"
    sleep(5)
    assert state_after_a_probe_finds_nothing() == "not_executed"


def test_no_operator_rules_out_a_function_that_is_still_running(proxy, case):
    job = silent_job(proxy, case)

    proxy.post(f"{API}/jobs/heartbeat", json={"jobs": [job["id"]]}).raise_for_status()

    assert "still running" in proxy.operation(job["operation"])["reason"]
    assert refusal(proxy.decide(job["operation"], "resolve", outcome="not_executed"))[1] == "wrong_state"
    proxy.post(f"{API}/jobs/{job['id']}/unknown").raise_for_status()
    assert proxy.decide(job["operation"], "resolve", outcome="not_executed").is_success
