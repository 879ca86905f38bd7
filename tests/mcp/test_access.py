"""Tool calls under callers, signing, redaction, a secret key and holds."""

import hashlib
import hmac
import json
import os
import re
from base64 import b64encode
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.mcp.calling import HEADERS, Session, events_in, messages_in, tool_call
from tests.mcp.replies import DISCOVERED, DONE, STREAM_HEAD, by_name, says
from tests.support.forking import run_onceward
from tests.support.upstream import Hold, drop, raw
from tests.support.waiting import eventually
from tests.workflows.stored import stored_bytes

pytestmark = pytest.mark.quick_on_sqlite

SECRETS = {"BILLING": "b" * 40, "SUPPORT": "s" * 40, "SIGNING": "k" * 40, "ONCEWARD_SECRET_KEY": "5e" * 32}
BILLING = {"Authorization": f"Bearer {SECRETS['BILLING']}"}
SUPPORT = {"Onceward-Token": SECRETS["SUPPORT"]}
POLICY = """
    version: 1
    callers:
      billing: {token: "${BILLING}"}
      support: {token: "${SUPPORT}", upstreams: [shop, mcp]}
    upstreams:
      shop: &shop {url: "${SHOP}", protocol: mcp, headers: {Authorization: "Bearer ${SIGNING}"}}
      private: *shop
      mcp:
        url: ${SCRIPTED}/guarded
        protocol: mcp
        headers: {Authorization: "Bearer ${SIGNING}"}
        sign: {key_id: proxy-1, secret: "${SIGNING}"}
        routes:
          look: {tool: look, kind: read}
          later: {tool: later, deliver: async}
          pay: {tool: pay, redact: [iban]}
"""


@pytest.fixture(scope="module")
def environment(environment):
    return environment | SECRETS


@pytest.fixture
def call(proxy, upstream, case):
    upstream.script("/guarded", says(result=DONE))

    def send(tool="act", arguments=None, caller=BILLING, **params):
        message = tool_call(tool, {"case": case} | (arguments or {}), **params)
        return proxy.post("/mcp", workflow=case, json=message, headers=HEADERS | caller)

    return send


@pytest.fixture
def sent(upstream):
    earlier = len(upstream.arrivals("/guarded"))
    return lambda: upstream.arrivals("/guarded")[earlier:]


@pytest.fixture
def ledger(module_ledger_url):
    def run(*arguments):
        run_onceward(*arguments, "--ledger", module_ledger_url, env=os.environ | SECRETS).check_returncode()

    return run


def cancellation():
    return {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}


def meta(response, name):
    return messages_in(response)[-1]["result"]["_meta"][f"onceward/{name}"]


def charge(proxy, session, case):
    """Gives the id of its stream's first event."""
    with session.stream(
        proxy, tool_call("charge", {"customer": case, "amount": 5}, _meta={"onceward/workflow": case})
    ) as response:
        return next(event["id"] for event in list(events_in(response.iter_lines())) if "id" in event)


def test_no_path_forwards_a_token_or_reaches_an_upstream_that_is_not_the_callers(proxy, shop, case):
    earlier = len(shop.seen)
    session = Session(proxy, "/private", headers=BILLING | {"X-Api-Key": SECRETS["BILLING"]})
    bookmark = charge(proxy, session, case)
    session.post(proxy, cancellation())
    session.resume(proxy, bookmark)
    with proxy.http.stream("GET", f"{proxy.url}/private", headers=session.headers) as standing:
        assert standing.status_code == 200
    session.end(proxy).raise_for_status()
    seen = shop.seen[earlier:]

    session.headers = HEADERS | SUPPORT
    messages = [tool_call("charge", {}), {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, cancellation()]
    refused = [session.post(proxy, message) for message in messages]
    refused += [session.resume(proxy, bookmark), session.resume(proxy, "1"), session.end(proxy)]

    assert {method for method, _ in seen} == {"POST", "GET", "DELETE"}
    assert SECRETS["BILLING"] not in str(seen)
    assert {each.json()["error"]["data"]["code"] for each in refused} == {"denied"}
    assert (shop.seen[earlier:], len(shop.charges[case])) == (seen, 1)


def test_a_caller_cannot_use_anothers_session_or_resume_its_call(proxy, shop, case):
    mine, theirs = Session(proxy, "/shop", headers=BILLING), Session(proxy, "/shop", headers=SUPPORT)
    bookmark = charge(proxy, mine, case)

    assert meta(theirs.resume(proxy, bookmark), "problem")["code"] == "not_found"
    guessing = theirs.headers | {"Last-Event-ID": bookmark.rpartition(":")[2]}
    with proxy.http.stream("GET", f"{proxy.url}/shop", headers=guessing):
        assert "last-event-id" not in shop.seen[-1][1]
    theirs.headers |= {"Mcp-Session-Id": mine.id}
    refused = [theirs.post(proxy, cancellation()), theirs.resume(proxy, bookmark), theirs.end(proxy)]

    assert [each.status_code for each in refused] == [404] * 3
    assert meta(mine.resume(proxy, bookmark), "operation")["state"] == "succeeded"


def test_a_caller_cannot_cancel_anothers_call_under_the_same_names(call, sent, proxy, upstream, case):
    hold = Hold(says(result=DONE))
    upstream.script("/guarded", hold)

    with ThreadPoolExecutor() as callers:
        read = callers.submit(call, "look")
        eventually(sent)
        cancelled = proxy.post("/mcp", workflow=case, json=cancellation(), headers=SUPPORT, timeout=5)
        hold.release()

    assert (cancelled.status_code, read.result().json()["result"], len(sent())) == (202, DONE, 1)


def test_every_message_is_signed_as_it_is_sent(call, sent, proxy, upstream, case):
    done = [says(result=DONE)]
    upstream.script("/guarded", by_name(act=done, look=done, later=done, discover=[says(result=DISCOVERED)]))

    call(caller=BILLING | {"X-Case": case})
    call("look")
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {}}
    proxy.post("/mcp?team=a", workflow=case, json=listing, headers=BILLING | {"Onceward_Caller": "support"})
    proxy.operation_when(call("later"), state="succeeded")

    arrivals = sent() + [each for each in upstream.list_requests if each.headers["onceward-workflow"] == case]
    assert len({each.headers["signature-input"] for each in arrivals}) == len(arrivals) >= 6
    for arrival in arrivals:
        digest = b64encode(hashlib.sha256(arrival.body).digest()).decode()
        parts = {name.lower(): value for name, value in arrival.headers.items()}
        assert (parts["content-digest"], parts["onceward-caller"], parts["onceward-workflow"]) == (
            f"sha-256=:{digest}:",
            "billing",
            case,
        )
        assert "onceward_caller" not in parts
        parts |= {"@method": arrival.method, "@target-uri": upstream.url + arrival.target}
        parameters = parts["signature-input"].removeprefix("onceward=")
        covered = re.findall(r'"(.+?)"', parameters.partition(")")[0])
        assert {"content-digest", "onceward-caller"} <= set(covered)
        base = (
            "".join(f'"{name}": {parts[name]}\n' for name in covered) + f'"@signature-params": {parameters}'
        )
        signature = hmac.digest(SECRETS["SIGNING"].encode(), base.encode(), "sha256")
        assert parts["signature"] == f"onceward=:{b64encode(signature).decode()}:"


def test_redaction_hides_a_tools_arguments_and_the_text_of_its_result(call, proxy, upstream):
    text = {"type": "text", "text": json.dumps({"iban": "DE-of-the-payee"})}
    upstream.script("/guarded", says(result={"content": [text], "structuredContent": {"ref": "receipt-7"}}))

    paid = call("pay", {"iban": "DE-of-the-payer"})
    proxy.http.post(f"{proxy.admin_url}/_onceward/console/sign-in", data={"token": proxy.token})
    page = proxy.http.get(
        f"{proxy.admin_url}/_onceward/console/operations/{meta(paid, 'operation')['id']}"
    ).text
    proxy.http.cookies.clear()

    assert (paid.json()["result"]["content"], proxy.operation(paid)["args"]["iban"]) == ([text], "[redacted]")
    assert ("receipt-7" in page, "DE-of-the" in page) == (True, False)


def test_each_refusal_is_counted_once(call, proxy, case):
    def counts():
        found = re.findall(r'refusals_total\{code="(\w+)"\} (\S+)', proxy.admin("GET", "/metrics").text)
        return Counter({code: float(count) for code, count in found})

    before = counts()
    call(caller={})
    call(_meta={"onceward/step": 5})
    proxy.get("/mcp/below", headers=BILLING)
    proxy.get("/mcp", headers=BILLING | {"Last-Event-ID": f"onceward:{uuid4()}:1:MQ==:1"})

    assert counts() - before == {"unauthenticated": 1, "bad_request": 1, "not_found": 2}


def test_a_secret_key_keeps_a_call_out_of_the_ledger_and_it_is_still_replayed(
    call, sent, upstream, module_ledger_url, case
):
    upstream.script("/guarded", says(result={"content": [{"type": "text", "text": "marked-result"}]}))

    _, replay = (call(arguments={"note": "marked-argument"}) for _ in range(2))

    assert ("marked-result" in replay.text, len(sent())) == (True, 1)
    stored = stored_bytes(module_ledger_url)
    assert (case.encode() in stored, b"marked-" in stored) == (True, False)


def test_a_traceparent_goes_on_from_the_header_or_from_meta(call, sent):
    in_header, in_meta = (f"00-{digit * 32}-{digit * 16}-01" for digit in "12")

    call("act", caller=BILLING | {"traceparent": in_header})
    call("pay", _meta={"traceparent": in_meta})

    assert [each.headers["traceparent"] for each in sent()] == [in_header, in_meta]
    assert sent()[1].json()["params"]["_meta"] == {"traceparent": in_meta}


def test_a_hold_stops_new_writes_and_a_resumed_failure_settles_nothing_restored(
    call, sent, proxy, upstream, ledger
):
    call()
    upstream.script("/guarded", drop())
    unknown = meta(call("pay"), "problem")["operation"]
    upstream.script("/guarded", says(result=DONE))

    ledger("ledger", "hold", "--restored")
    held, replay, read = call("other"), call(), call("look")
    failure = {"id": f"onceward:{unknown}:1", "result": DONE | {"isError": True}}
    upstream.script("/guarded", raw(STREAM_HEAD + f"data: {json.dumps(failure)}\n\n".encode()))
    resumed = proxy.get("/mcp", headers=BILLING | {"Last-Event-ID": f"onceward:{unknown}:1:MQ==:1"})
    ledger("ledger", "release")

    assert (meta(held, "problem")["code"], meta(replay, "operation")["replayed"]) == ("on_hold", True)
    assert (read.json()["result"], [each.method for each in sent()]) == (DONE, ["POST"] * 3 + ["GET"])
    assert meta(resumed, "problem")["code"] == "outcome_unknown"
    assert "late_reply" in [event["type"] for event in proxy.operation(unknown)["events"]]
