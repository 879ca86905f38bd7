"""A call that went to one origin is not answered, probed, resent or undone at another, without `was_at`."""

import pytest

from onceward.client import AlreadyDone, raise_for_refusal
from tests.proxy.answers import verdict
from tests.support.proxy import refusal
from tests.support.upstream import Upstream, answer, drop
from tests.support.waiting import eventually

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: {url}
        was_at: [{was_at}]
        mount: /
        routes:
          charge: {{match: POST /charges, undo: {{method: POST, path: /refunds}}}}
          keyed: {{match: POST /keyed, wait: 0s, provider_key: {{header: Idempotency-Key, ttl: 1h}}}}
          probed:
            match: POST /probed
            wait: 0s
            probe: {{path: /look, found: reply.body.data, absent: reply.status == 200, settle: 0s}}
          model: {{match: POST /model, kind: record}}
"""


@pytest.fixture
def staging():
    with Upstream() as server:
        yield server


@pytest.fixture
def production():
    with Upstream() as server:
        yield server


def at(upstream, was_at=None):
    return POLICY.format(url=upstream.url, was_at=was_at.url if was_at else "")


@pytest.mark.real_process
def test_with_no_policy_stagings_answer_is_not_given_for_production(serve, ledger_url, staging, production):
    first = serve(None, ledger_url, "--upstream", staging.url)
    first.post("/charges", workflow="order").raise_for_status()
    first.stop()
    second = serve(None, ledger_url, "--upstream", production.url)

    retry, new = (second.post("/charges", workflow=name) for name in ("order", "other"))

    assert refusal(retry) == (409, "already_done", "done")
    assert staging.url in retry.json()["message"]
    assert production.url in retry.json()["message"]
    assert (retry.json().get("response"), verdict(new), len(production.all_arrivals)) == (None, "sent", 1)
    assert verdict(second.post("/charges", workflow="other")) == "replayed"
    with pytest.raises(AlreadyDone):
        raise_for_refusal(retry)
    second.stop()
    back = serve(None, ledger_url, "--upstream", staging.url)
    assert [verdict(back.post("/charges", workflow=name)) for name in ("order", "other")] == [
        "replayed",
        "already_done",
    ]


def test_nothing_follows_a_call_to_the_new_origin_until_was_at_says_so(
    serve, ledger_url, staging, production
):
    proxy = serve(at(staging), ledger_url)
    for path in ("/keyed", "/probed", "/look"):
        staging.script(path, drop())
    staging.script("/declined", answer(402))
    production.script("/look", answer(body={"data": [{"id": 1}]}))

    def post(path, **options):
        return proxy.post(path, workflow=path[1:], step="one", **options)

    made = {path: post(path) for path in ("/charges", "/declined", "/model", "/keyed", "/probed")}
    proxy.restart(at(production))

    assert proxy.post("/_onceward/v1/workflows/charges/abort").json()["workflow_state"] == "failed"
    for path in ("/keyed", "/probed"):
        eventually(lambda path=path: "was_at" in proxy.operation(made[path])["reason"])
        assert refusal(post(path)) == (409, "already_done", "unknown")
    assert refusal(post("/charges", json={"in": "other words"})) == (409, "already_done", "done")
    assert proxy.post(f"/_onceward/v1/operations/{proxy.operation(made['/probed'])['id']}/verify").is_success
    assert production.all_arrivals == []
    assert [verdict(post(path)) for path in ("/declined", "/model")] == ["sent"] * 2

    proxy.restart(at(production, was_at=staging))

    assert verdict(post("/charges")) == "replayed"
    proxy.admin("POST", "/v1/workflows/charges/retry").raise_for_status()
    proxy.operation_when(made["/charges"], state="undone")
    for path in ("/keyed", "/probed"):
        proxy.operation_when(made[path], state="succeeded")
    assert [len(production.arrivals(path)) for path in ("/refunds", "/keyed", "/probed")] == [1, 1, 0]
