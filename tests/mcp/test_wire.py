"""What no SDK would send: bad messages from clients, and odd answers from a scripted server."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from onceward.upstream.mcp import McpError, list_tools
from tests.mcp.calling import HEADERS, messages_in, tool_call
from tests.mcp.replies import (
    DISCOVERED,
    DONE,
    LOG_LINE,
    PROGRESS,
    STREAM_HEAD,
    asking,
    by_name,
    error,
    never_ends,
    says,
    streams,
)
from tests.support.proxy import operation_id
from tests.support.upstream import Hold, answer, drop, raw
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    limits: {request: 256KiB, response: 64KiB, values: 5000}
    upstreams:
      mcp:
        url: ${SCRIPTED}/mcp
        protocol: mcp
        routes:
          brief: {tool: brief, timeout: 500ms}
          talkative: {tool: talkative, timeout: 2s}
          keyed: {tool: keyed, provider_key: {field: key, ttl: 1h}}
          ruled:
            tool: ruled
            outcome: {failed: response.body.structuredContent.status == "declined"}
            undo: {tool: reverse}
          probed:
            tool: probed
            wait: 0s
            probe: {tool: look, found: "[]", absent: "true", settle: 0s}
          vanished:
            tool: vanished
            wait: 0s
            probe: {tool: search, found: "[]", absent: "true", settle: 0s}
          judged:
            tool: judged
            outcome:
              not_executed: has(response.body.error) && response.body.error.code == -32042
              succeeded: has(response.body.error) && response.body.error.code == -32602
          setting: {tool: setting, safe_to_resend: true}
          checked: {tool: checked, kind: read, expect: {that: size(response.body.content) > 0}}
          thought: {tool: thought, kind: record}
      rooted: {url: "${SCRIPTED}", protocol: mcp}
      slashed: {url: "${SCRIPTED}/slashed", protocol: mcp}
"""


def test_each_kind_of_answer_leaves_the_state_that_it_proves(call, proxy, upstream, case):
    own_request = {"jsonrpc": "2.0", "id": 7, "method": "ping"}
    answers = {
        "a result": (says(result=DONE), "succeeded"),
        "a streamed result": (streams(PROGRESS, own_request, {"result": DONE}), "succeeded"),
        "isError": (says(result=DONE | {"isError": True}), "unknown"),
        "a question": (says(result={"resultType": "input_required", "inputRequests": {}}), "not_executed"),
        "a question with a state": (says(result=asking("a")), "unknown"),
        "invalid params": (says(error=error(-32602)), "unknown"),
        "invalid params as a 400": (says(400, error=error(-32602)), "unknown"),
        "an unknown code as a 403": (says(403, error=error(12)), "unknown"),
        "a missing capability": (says(400, error=error(-32021)), "unknown"),
        "a parse error that names the request": (says(400, error=error(-32700)), "unknown"),
        "a header mismatch with no cause": (says(400, error=error(-32020)), "unknown"),
        "another revision, though the list is given": (says(400, error=error(-32022)), "unknown"),
        "no tools at all": (says(404, error=error(-32601)), "not_executed"),
        "not signed in": (says(401, error=error(-32001)), "not_executed"),
        "a 404 with no session": (says(404, error=error(-32001)), "unknown"),
        "a 408": (answer(408, {"jsonrpc": "2.0", "id": None, "error": error(-32000)}), "unknown"),
        "a 499": (answer(499, b""), "unknown"),
        "a 409": (answer(409, b""), "unknown"),
        "a 301": (answer(301, b"", {"Location": f"{upstream.url}/elsewhere"}), "unknown"),
        "a 303": (answer(303, b"", {"Location": f"{upstream.url}/elsewhere"}), "unknown"),
        "a forged rejection": (answer(500, b"", {"Mcp-Onceward-Rejected": "no"}), "unknown"),
        "no session": (answer(400, {"jsonrpc": "2.0", "id": None, "error": error(-32000)}), "not_executed"),
        "not acceptable": (answer(406, b""), "not_executed"),
        "a redirect": (answer(307, b"", {"Location": f"{upstream.url}/elsewhere"}), "not_executed"),
        "a rejection after progress": (streams(PROGRESS, {"error": error(-32602)}), "unknown"),
        "a rejection after a log line": (streams(LOG_LINE, {"error": error(-32602)}), "unknown"),
        "an internal error": (says(error=error(-32603)), "unknown"),
        "a cancellation": (says(error=error(-32800)), "unknown"),
        "a stream with no answer": (streams(PROGRESS), "unknown"),
        "another request's result": (streams({"id": 8, "result": DONE}), "unknown"),
        "a result that is no object": (says(result="ok"), "unknown"),
        "a 202": (answer(202, b""), "unknown"),
        "a 503": (answer(503, b"down"), "unknown"),
        "a dropped connection": (drop(), "unknown"),
    }

    for step, (action, _) in answers.items():
        upstream.script("/mcp", action)
        response = call(step=step)
        assert "location" not in response.headers
        assert not response.content or messages_in(response)[-1]["id"] == 7, step

    states = {op["step"]: op["state"] for op in proxy.operations(workflow=case)}
    assert states == {step: state for step, (_, state) in answers.items()}


@pytest.mark.parametrize(
    ("tool", "event", "cause"),
    [("brief", b": ping\n\n", "in time"), ("act", b"data: " + b"x" * 9000, "limits.response")],
    ids=["quiet", "flooding"],
)
def test_a_stream_that_never_ends_is_cut_off_and_not_sent_again(call, sent, upstream, tool, event, cause):
    upstream.script("/mcp", never_ends(event))

    first, retry = (messages_in(call(tool))[-1]["result"] for _ in range(2))

    assert first["_meta"]["onceward/problem"]["code"] == retry["_meta"]["onceward/problem"]["code"]
    assert "may already have succeeded" in first["content"][0]["text"]
    assert cause in first["content"][0]["text"]
    assert len(sent()) == 1


def test_a_tool_that_reports_progress_may_run_past_the_timeout(call, upstream):
    def act(handler, arrival):
        handler.wfile.write(STREAM_HEAD)
        for _ in range(12):
            handler.wfile.write(f"data: {json.dumps(PROGRESS)}\n\n".encode())
            time.sleep(0.2)
        raw(f"data: {json.dumps({'id': arrival.json()['id'], 'result': DONE})}\n\n".encode())(
            handler, arrival
        )

    upstream.script("/mcp", act)

    assert messages_in(call("talkative"))[-1]["result"]["_meta"]["onceward/operation"]["effect"] == "done"


def test_a_retry_that_is_refused_early_is_never_told_that_nothing_happened(call, sent, proxy, upstream, case):
    upstream.script("/mcp", says(result=DONE))
    call()

    late = call(headers={"Onceward-Deadline": "soon"}).json()["result"]["_meta"]["onceward/problem"]
    misnamed = call(_meta={"onceward/step": 5}).json()["result"]["_meta"]["onceward/problem"]
    too_long = call(_meta={"padding": "x" * 300_000}).json()["error"]["data"]

    assert [each["effect"] for each in (late, misnamed, too_long)] == ["done", "unknown", "unknown"]
    assert len(sent()) == 1


def test_a_bad_message_gets_the_protocols_error_with_its_id_and_is_not_sent(proxy, upstream, case):
    def calling(params, start='"id":"a"'):
        return f'{{"jsonrpc":"2.0",{start},"method":"tools/call","params":{params}}}'

    good = calling('{"name":"act"}')
    cases = [
        ("", {}, None, -32700),
        ('{"jsonrpc":"2.0","id":4,"method":', {}, 4, -32700),
        (b'{"jsonrpc":"2.0","id":4,"method":"\xff"}', {}, 4, -32700),
        (calling("[" * 5000), {}, "a", -32700),
        (f"[{good}]", {}, None, -32600),
        ('{"id":5,"method":"ping"}', {}, 5, -32600),
        ('{"jsonrpc":"2.0","method":"tools/call","params":{"name":"act"}}', {}, None, -32600),
        (calling('{"name":"act"}', '"id":{}'), {}, None, -32600),
        (calling('{"name":"act"}', '"id":"onceward:1"'), {}, "onceward:1", -32600),
        (calling('{"name":"act"}', '"id":1,"method":"ping"'), {}, 1, -32600),
        ('{"jsonrpc":"2.0","id":1,"method":"ping","Method":"tools/call"}', {}, 1, -32600),
        (calling('{"name":"act","name":"other"}'), {}, "a", -32602),
        (calling('{"name":"act","Arguments":{}}'), {}, "a", -32602),
        (calling('{"name":5}'), {}, "a", -32602),
        (calling('{"name":"act","arguments":[]}'), {}, "a", -32602),
        (calling(f'{{"name":"act","arguments":{{"a":[{"[]," * 30000}0]}}}}'), {}, "a", -32600),
        (good + " " * 300_000, {}, None, -32600),
        (good, {"Mcp-Name": "other"}, "a", -32020),
        (good, {"Mcp-Method": "ping"}, "a", -32020),
        (good, {"Content-Type": "text/plain"}, "a", -32600),
        (good, {"Onceward-Stepp": "1"}, "a", -32600),
    ]
    arrivals = len(upstream.all_arrivals)

    for body, headers, request_id, code in cases:
        headers = HEADERS | {"Content-Type": "application/json"} | headers
        response = proxy.post("/mcp", workflow=case, content=body, headers=headers)
        assert 400 <= response.status_code < 500, body[:80]
        assert (response.json()["id"], response.json()["error"]["code"]) == (request_id, code), body[:80]

    assert proxy.post("/mcp/act", workflow=case, json={}).status_code == 404
    assert [each for each in upstream.all_arrivals[arrivals:] if b'"look"' not in each.body] == []


def test_arguments_and_results_keep_every_digit_and_a_replay_has_the_new_id(proxy, upstream, sent, case):
    arguments = f'{{ "case": "{case}", "n": 18446744073709551617.10 }}'
    result = '{"content":[ ],"structuredContent":{"n":1.000000000000000000001,"s":"\\ud800"}}'
    envelope = '{{"jsonrpc":"2.0","id":{},"result":' + "{}}}"
    upstream.script(
        "/mcp", answer(body=lambda it: envelope.format(json.dumps(it.json()["id"]), result).encode())
    )

    def call_as(request_id, meta):
        params = f'{{"name":"act","arguments":{arguments},"_meta":{json.dumps(meta)}}}'
        body = f'{{"jsonrpc":"2.0","id":{request_id},"method":"tools/call","params":{params}}}'
        return proxy.post("/mcp", content=body, headers={"Content-Type": "application/json"})

    first = call_as("1", {"onceward/workflow": case, "trace": "a"})
    retry = call_as(
        '"1"', {"onceward/workflow": case, "io.modelcontextprotocol/protocolVersion": "2026-07-28"}
    )

    assert [arguments.encode() in each.body for each in sent()] == [True]
    assert sent()[0].json()["params"]["_meta"] == {"trace": "a"}
    assert all('{"n":1.000000000000000000001,"s":"\\ud800"}' in each.text for each in (first, retry))
    assert (first.json()["id"], retry.json()["id"]) == (1, "1")
    assert retry.json()["result"]["resultType"] == "complete"


@pytest.mark.parametrize(("revision", "kind"), [("2026-07-28", "complete"), ("2025-11-25", None)])
def test_a_refusal_is_a_result_in_the_clients_revision(proxy, revision, kind):
    headers = HEADERS | {"Mcp-Protocol-Version": revision}

    result = proxy.post("/mcp", json=tool_call("act", {}), headers=headers).json()["result"]

    assert (result["isError"], result.get("resultType")) == (True, kind)
    assert result["_meta"]["onceward/problem"]["code"] == "identity_missing"


def test_a_resend_has_the_same_key_and_nothing_of_the_callers_session(call, sent, upstream):
    upstream.script("/mcp", by_name(keyed=[drop(), says(result=DONE)], discover=[says(result=DISCOVERED)]))

    result = call("keyed", headers={"Mcp-Session-Id": "theirs", "X-Team": "a"}).json()["result"]

    first, resend = sent()
    assert result["content"] == DONE["content"]
    assert first.json()["params"]["arguments"]["key"] == resend.json()["params"]["arguments"]["key"]
    assert (first.headers["mcp-session-id"], resend.headers["mcp-session-id"]) == ("theirs", None)
    assert resend.headers["x-team"] == "a"


def test_a_failed_handshake_means_that_nothing_was_sent(call, sent, proxy, upstream):
    def refuse_once(handler, arrival):
        if arrival.json()["method"] != "initialize":
            return says(error=error(-32601))(handler, arrival)
        upstream.script("/mcp", by_name(discover=[says(result=DISCOVERED)], act=[says(result=DONE)]))
        return drop()(handler, arrival)

    upstream.script("/mcp", refuse_once)

    op = proxy.operation_when(call(headers={"Prefer": "respond-async"}), state="succeeded")

    assert "unknown" not in [event["state"] for event in op["events"]]
    assert op["attempts"] > 1


@pytest.mark.parametrize(
    "probe", [says(result=DONE | {"isError": True}), answer(404, b"")], ids=["isError", "404"]
)
def test_a_probe_with_no_proper_result_rules_nothing_out(call, proxy, upstream, probe):
    upstream.script("/mcp", by_name(probed=[drop()], look=[probe], discover=[says(result=DISCOVERED)]))
    operation = call("probed")

    def probes():
        return [each for each in proxy.operation(operation)["events"] if each["type"] == "probe_inconclusive"]

    eventually(probes)

    assert proxy.operation(operation)["state"] == "unknown"
    proxy.decide(operation, "resolve", outcome="succeeded", response={"status": 200, "json": {"id": 4}})
    assert call("probed").json()["result"]["structuredContent"] == {"id": 4}


def test_a_task_handle_is_kept_and_never_undone_without_a_person(call, sent, proxy, upstream, case):
    handle = {"taskId": "t1", "status": "working", "ttl": None}
    upstream.script("/mcp", says(result={"task": handle}))

    first, retry, plain = (
        call("ruled", **asks).json()["result"] for asks in ({"task": {}}, {"task": {}}, {})
    )
    proxy.post(f"/_onceward/v1/workflows/{case}/abort")

    assert first["task"] == retry["task"] == handle
    assert "already started the task t1" in plain["content"][0]["text"]
    assert len(sent()) == 1
    assert proxy.get(f"/_onceward/v1/workflows/{case}").json()["state"] == "failed"


def test_a_routes_rules_read_results_alone(call, upstream):
    declined = says(result=DONE | {"structuredContent": {"status": "declined"}})
    upstream.script(
        "/mcp", answer(401, b"", {"WWW-Authenticate": "Bearer"}), declined, says(result={"content": []})
    )

    turned_away, failed, empty = call("ruled"), call("ruled"), call("checked")

    assert (turned_away.status_code, turned_away.headers["www-authenticate"]) == (401, "Bearer")
    assert [each.headers["onceward-state"] for each in (turned_away, failed)] == ["not_executed", "failed"]
    assert empty.json()["result"]["_meta"]["onceward/problem"]["code"] == "invalid_result"


def test_a_routes_outcome_decides_on_errors_too_unless_it_cannot_read_them(call, sent, upstream):
    upstream.script("/mcp", says(error=error(-32042)), says(error=error(-32602)))

    answers = [call("judged") for _ in range(3)] + [call("ruled")]

    assert [(each.json()["error"]["code"], each.headers["onceward-state"]) for each in answers] == [
        (-32042, "not_executed"),
        (-32602, "succeeded"),
        (-32602, "succeeded"),
        (-32602, "unknown"),
    ]
    assert len(sent()) == 3


def test_an_error_is_not_resent_under_a_provider_key_and_a_probe_decides_where_there_is_one(
    call, sent, proxy, upstream
):
    failing, done = [says(error=error(-32603))], [says(result=DONE)]
    discovered = [says(result=DISCOVERED)]
    upstream.script("/mcp", by_name(keyed=failing, probed=failing, look=done, discover=discovered))

    first, retry = (call("keyed").json() for _ in range(2))
    proxy.operation_when(call("probed"), state="not_executed")

    assert (first["error"], retry["id"], retry["error"]["code"]) == (error(-32603), 7, -32603)
    assert [each.json()["params"]["name"] for each in sent()] == ["keyed", "probed"]


@pytest.mark.parametrize(
    ("listed", "text"),
    [
        ([{"name": "act"}], "Unknown tool: act"),
        ([], "Error executing tool act: customer not found"),
        (None, "Unknown tool: act"),
        (
            [{"name": "act", "inputSchema": {"required": ["case"]}}],
            "Input validation error: Invalid arguments for tool act: no",
        ),
    ],
    ids=["it is listed", "it is hidden", "there is no list", "the arguments fit"],
)
def test_a_claim_that_the_tool_did_not_run_counts_only_if_the_list_agrees(
    call, sent, upstream, monkeypatch, listed, text
):
    monkeypatch.setitem(upstream.lists, "/mcp", drop() if listed is None else says(result={"tools": listed}))
    upstream.script("/mcp", says(result={"content": [{"type": "text", "text": text}], "isError": True}))

    assert [call().headers["onceward-state"] for _ in range(2)] == ["unknown"] * 2
    assert len(sent()) == 1


@pytest.mark.parametrize(
    ("message", "effect"),
    [
        ({"method": "resources/list"}, "none"),
        ({"method": "tasks/update"}, "unknown"),
        ({"result": {"action": "accept"}}, "unknown"),
    ],
    ids=["a read", "another request", "an answer to the server"],
)
def test_only_a_lost_message_that_reads_is_called_safe_to_repeat(
    proxy, sent, upstream, case, message, effect
):
    upstream.script("/mcp", says(result={}), drop())
    proxy.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "ping"})  # It leaves a connection to reuse.

    lost = proxy.post("/mcp", json={"jsonrpc": "2.0", "id": case, **message}).json()["error"]

    assert (lost["data"]["effect"], "safe to repeat" in lost["message"]) == (effect, effect == "none")
    assert len(sent()) == 1 or effect == "none"


def test_a_read_gets_a_result_that_is_as_expected_and_a_tools_own_error(call, upstream):
    failure = {"content": [], "isError": True}
    upstream.script("/mcp", says(result=DONE), says(result=failure))

    assert [call("checked").json()["result"] for _ in range(2)] == [DONE, failure]


def test_a_read_that_reports_an_error_does_not_move_the_sequence_on(call, upstream):
    upstream.script("/mcp", says(result=DONE | {"isError": True}), says(result=DONE))
    call("checked", headers={"Onceward-Sequence": "1"})

    second = call(headers={"Onceward-Sequence": "2", "Prefer": "wait=0"}).json()["result"]

    assert second["_meta"]["onceward/problem"]["code"] == "out_of_order"


def test_a_call_that_sets_a_state_is_not_sent_again_past_its_deadline(call, sent, upstream):
    upstream.script("/mcp", says(result=DONE | {"isError": True}))
    deadline = datetime.now(UTC) + timedelta(seconds=2)
    call("setting", headers={"Onceward-Deadline": deadline.isoformat()})
    eventually(lambda: datetime.now(UTC) > deadline)

    assert (call("setting").headers["onceward-state"], len(sent())) == ("unknown", 1)


def test_a_recorded_tool_passes_on_anything_but_a_success_as_it_is(call, sent, upstream):
    question = {"resultType": "input_required", "requestState": "a"}
    upstream.script("/mcp", says(error=error(-32602)), says(result=question), says(result=DONE))

    rejected, asked, _, replay = (call("thought").json() for _ in range(4))

    assert rejected["error"] == error(-32602)
    assert question.items() <= asked["result"].items()
    assert (replay["result"]["_meta"]["onceward/operation"]["replayed"], len(sent())) == (True, 3)


@pytest.mark.parametrize("ruled_out", ["before it resumes", "while it waits"])
def test_a_resumed_result_overrules_a_probe_that_found_nothing(call, proxy, upstream, case, ruled_out):
    probe = Hold(says(result=DONE))
    posted = by_name(vanished=[drop()], search=[probe], discover=[says(result=DISCOVERED)])
    upstream.script("/mcp", posted)
    operation = operation_id(call("vanished"))
    name = f"onceward:{operation}:1"
    stream = Hold(raw(STREAM_HEAD + f"data: {json.dumps({'id': name, 'result': DONE})}\n\n".encode()))
    upstream.script("/mcp", lambda handler, it: (stream if it.method == "GET" else posted)(handler, it))

    def rule_out():
        probe.release()
        proxy.operation_when(operation, state="not_executed")

    with ThreadPoolExecutor() as caller:
        if ruled_out == "before it resumes":
            rule_out()
        resumed = caller.submit(proxy.get, "/mcp", headers={"Last-Event-ID": f"{name}:Nw==:{case}"})
        eventually(lambda: case in [each.headers["last-event-id"] for each in upstream.arrivals("/mcp")], 10)
        rule_out()
        stream.release()

    assert messages_in(resumed.result())[-1]["result"]["content"] == DONE["content"]
    assert call("vanished").json()["result"]["_meta"]["onceward/operation"]["replayed"]


def test_a_waiting_retry_that_is_cancelled_is_let_go_and_the_write_goes_on(call, sent, proxy, upstream, case):
    hold = Hold(says(result=DONE))
    upstream.script("/mcp", hold)
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 7}}

    def is_let_go():
        proxy.post("/mcp", json=cancel, headers={"Mcp-Session-Id": case})
        return retry.done()

    with ThreadPoolExecutor() as callers:
        first = callers.submit(call)
        eventually(sent)
        retry = callers.submit(call, headers={"Mcp-Session-Id": case})
        eventually(is_let_go)
        hold.release()

    assert retry.result().json()["error"]["code"] == -32800
    assert (first.result().json()["result"]["content"], len(sent())) == (DONE["content"], 1)


def test_a_dry_run_sends_nothing(call, sent, proxy, case):
    result = call(headers={"Onceward-Dry-Run": "true"}).json()["result"]

    assert result["_meta"]["onceward/dry_run"]["decision"] == "send"
    assert (sent(), proxy.operations(workflow=case)) == ([], [])


def test_a_server_that_wants_a_trailing_slash_gets_one(proxy, upstream, case):
    upstream.script("/slashed", answer(307, b"", {"Location": f"{upstream.url}/slashed/?a=b"}))
    upstream.script("/slashed/", says(result=DONE))

    response = proxy.post("/slashed?a=b", workflow=case, json=tool_call("act", {}))

    assert (response.json()["result"]["content"], response.headers["onceward-state"]) == (
        DONE["content"],
        "succeeded",
    )


def test_a_redirect_from_a_server_at_the_root_is_no_request_for_a_slash(proxy, upstream, case):
    upstream.script("/", answer(307, b"", {"Location": f"{upstream.url}/sign-in/"}))

    proxy.post("/rooted", workflow=case, json=tool_call("act", {"case": case}))

    assert sum(case.encode() in each.body for each in upstream.arrivals("/")) == 1


async def test_a_list_of_tools_is_read_page_by_page(upstream, case):
    pages = [
        says(result={"tools": [{"name": "a"}], "nextCursor": "2"}),
        says(result={"tools": [{"name": "b"}]}),
    ]
    upstream.script(f"/{case}", says(result=DISCOVERED), answer(401, b""))
    upstream.lists[f"/{case}"] = by_name(list=pages)

    tools = await list_tools(f"{upstream.url}/{case}", {})

    assert tools == [{"name": "a"}, {"name": "b"}]
    assert upstream.list_requests[-1].json()["params"]["cursor"] == "2"
    with pytest.raises(McpError, match="answered 401"):
        await list_tools(f"{upstream.url}/{case}", {})
