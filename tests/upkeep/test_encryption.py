"""With a secret key no body or argument is in the database's files, and without the key nothing is sent."""

import json
import secrets
from pathlib import Path

import pytest

from tests.process.ledgers import only_on, query, quick_on
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import answer
from tests.upkeep.shop import act, onceward, start, succeeds, workflow_when

OLD, NEW = "o" * 32, "n" * 32
QUOTING = """      quoting:
            match: POST /quoting/{name}
            stamp: {field: memo, append: " {{ args.mark }}"}
            budget: {name: daily, sum: args.amount, max_sum: 99999999999999, per: 24h}
            outcome: {failed: "response.body[response.body.mark] == 1"}
          counted:
            match: POST /counted/{name}
            budget: {name: all, sum: args.amount, max_sum: 99999999999999}
"""


def database_files(ledger_url):
    if ledger_url.startswith("sqlite:"):
        path = Path(ledger_url.removeprefix("sqlite:///"))
        return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    query(ledger_url, "CHECKPOINT")
    files = "SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class WHERE oid > 16383"
    return b"".join(data for (data,) in query(ledger_url, f"{files} AND relkind IN ('r', 't', 'i')"))


@pytest.mark.parametrize("key", [OLD, pytest.param(None, marks=pytest.mark.slow)], ids=["keyed", "plain"])
def test_marked_values_are_in_the_files_only_without_a_key(serve, upstream, ledger_url, key):
    places = [
        "body",
        "query",
        "header",
        "path",
        "response",
        "stamp",
        "member",
        "plan",
        "constraint",
        "reason",
    ]
    mark = {place: f"{place}{secrets.token_hex(8)}" for place in places} | {"amount": "7391582604917"}
    proxy = start(serve, upstream, ledger_url, more=QUOTING, key=key)
    upstream.script("/quoting/x", answer(body={"mark": mark["response"]}))
    book = {"workflow": "w", "step": "s", "params": {"q": mark["query"]}, "headers": {"X-N": mark["header"]}}
    spend = {"amount": int(mark["amount"]), "mark": mark["stamp"], "memo": "m"}
    step = {"step": "a", "upstream": "api", "method": "POST", "path": "/x", "json": {"v": mark["plan"]}}
    rule = {"that": f"op.path != '{mark['constraint']}'", "message": "no"}

    first = proxy.post(f"/book/{mark['path']}", json={"v": mark["body"]}, **book)
    proxy.post(f"/book/{mark['path']}", json={mark["member"]: 1}, **book)
    proxy.post("/counted/x", workflow="counted", json=spend)
    unknown = proxy.post("/quoting/x", workflow="quoting", json=spend)
    proxy.decide(unknown, "resolve", outcome="succeeded", reason=mark["reason"]).raise_for_status()
    proxy.request("PUT", "/_onceward/v1/workflows/plan", json={"steps": [step], "constraints": [rule]})
    act(proxy, "plan", "run").raise_for_status()
    retry = proxy.post(f"/book/{mark['path']}", json={"v": mark["body"]}, **book)
    act(proxy, "w", "abort")

    files = database_files(ledger_url)
    assert [place for place, text in mark.items() if text.encode() in files] == ([] if key else list(mark))
    assert (retry.content, len(upstream.arrivals(f"/book/{mark['path']}"))) == (first.content, 1)
    assert len(upstream.arrivals(f"/cancel/{mark['path']}")) == 1
    assert proxy.operation(first)["path"] == f"/book/{mark['path']}"
    assert proxy.operation(unknown)["events"][-1]["reason"] == mark["reason"]
    assert workflow_when(proxy, "plan", state="committed")["constraints"] == [rule]


@quick_on("sqlite")
@pytest.mark.slow
def test_a_key_can_be_added_rotated_and_retired_and_every_retry_is_still_replayed(
    serve, upstream, ledger_url, case, tmp_path
):
    answers = []
    for key in (None, OLD, f"{NEW}, {OLD}", NEW):
        proxy = start(serve, upstream, ledger_url, key=key)
        again = [proxy.post(f"/{case}", workflow=case, json={"n": n}).json() for n in range(len(answers) + 1)]
        assert again[:-1] == answers
        answers = again
        proxy.stop()

    assert len(upstream.arrivals(f"/{case}")) == 4
    assert json.loads(succeeds("audit", "verify", "--json", ledger=ledger_url, key=NEW))["keyed_from"] == 3
    for key, status in ((None, 1), (OLD, 1), ("short", 2)):
        ports = ("--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0")
        done = onceward("serve", "--upstream", upstream.url, *ports, ledger=ledger_url, key=key, cwd=tmp_path)
        assert (done.returncode, "ONCEWARD_SECRET_KEY" in done.stderr) == (status, True)


@only_on("sqlite")
def test_a_running_proxy_refuses_what_its_key_does_not_open_and_serves_the_rest(
    serve, upstream, ledger_url, case
):
    keyless = start(serve, upstream, ledger_url)
    stale = start(serve, upstream, ledger_url, key=OLD)
    current = start(serve, upstream, ledger_url, key=f"{NEW},{OLD}")
    first, second = (current.post(f"/{case}", workflow=name) for name in "ab")
    query(
        ledger_url,
        f"""UPDATE onceward_payloads SET data = (SELECT data FROM onceward_payloads
            WHERE id = '{operation_id(first)}/2') WHERE id = '{operation_id(second)}/2'""",
    )

    for proxy, workflow in ((keyless, "a"), (keyless, "new"), (stale, "a"), (current, "b")):
        refused = proxy.post(f"/{case}", workflow=workflow)
        assert refusal(refused) == (503, "ledger_unavailable", "unknown")
        assert "ONCEWARD_SECRET_KEY" in refused.json()["message"]
    assert len(upstream.arrivals(f"/{case}")) == 2
    assert stale.post(f"/{case}", workflow="other").status_code == 200
    assert current.post(f"/{case}", workflow="a").content == first.content
