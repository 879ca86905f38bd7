"""Commands that do not work, noise on the server's output, and messages that are broken or too long."""

import json
import os
import subprocess
import sys

import pytest

from onceward.upstream.stdio.process_group import windows_command_line
from tests.stdio.wrapping import HELLO, ONCEWARD
from tests.support.forking import run_onceward

pytestmark = pytest.mark.long_module

SMALL = {"limits": {"request": "64KiB", "response": "64KiB"}}
INITIALIZE = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}) + "\n"


@pytest.fixture
def finish(tmp_path):
    """Runs the wrapper on all of its input, in a new interpreter, whose exit a fork would not show."""

    def finish(*arguments, given):
        command = [*ONCEWARD, "mcp", *map(str, arguments)]
        done = subprocess.run(command, input=given, capture_output=True, text=True, cwd=tmp_path)
        assert "Traceback" not in done.stderr
        return done

    return finish


@pytest.fixture
def refused(tmp_path):
    """Runs a wrapper that must end before it reads any input."""

    def refused(*arguments, env):
        done = run_onceward("mcp", *arguments, cwd=tmp_path, env=os.environ | (env or {}))
        assert "Traceback" not in done.stderr
        return done

    return refused


@pytest.mark.parametrize(
    ("program", "cause"), [("no-such-server", "No such file"), ("install", None), ("./", "Permission denied")]
)
def test_a_command_that_cannot_start_is_named(refused, program, cause):
    done = refused("--", program, "--token=s3cret", env={"PATH": "/nowhere"})

    assert (done.returncode, done.stdout) == (127, "")
    assert f"`{program}` could not be started: {cause or 'No such file'}" in done.stderr
    assert "s3cret" not in done.stderr


DYING = [sys.executable, "-c", "import sys; sys.exit('No API key is set.')"]


@pytest.mark.parametrize("given", ["", INITIALIZE], ids=["no input", "a request"])
def test_a_server_that_dies_at_start_fails_the_wrapper(finish, given):
    done = finish("--", *DYING, given=given)

    assert done.returncode == 1
    assert done.stderr.count("No API key is set.") == 1
    assert "exited with the status 1 before it answered anything" in done.stderr


def test_a_client_that_waits_learns_that_its_server_died_at_start(start):
    wrapper = start("--", sys.executable, "-c", "input()")

    assert "ended before it answered" in wrapper.request("initialize", **HELLO)["error"]["message"]
    assert wrapper.process.wait(30) == 1


def test_a_script_that_closes_its_output_at_once_still_gets_its_answers(finish, bank):
    for amount in (1, 2):
        params = {"name": "pay", "arguments": {"amount": amount}}
        pay = {"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": params}

        done = finish("--", *bank.command, given=f"{INITIALIZE}\r\n{json.dumps(pay)}")

        assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == [1, 2]
        assert (done.returncode, len(bank.effects)) == (0, amount)


@pytest.mark.parametrize(
    ("options", "policy", "env", "message"),
    [
        (["--name", "a b"], None, None, "a name is 1 to 64 letters"),
        (["--ledger", "ledger.db"], None, None, "The ledger's URL must be"),
        ([], None, {"ONCEWARD_WORKFLOW": "a\nb"}, "ONCEWARD_WORKFLOW has a control character"),
        (["--name", "bnak"], {}, None, "`--name` must be one of these, and is `bnak`; did you mean `bank`"),
        ([], {}, None, "`--name` must be one of these"),
        (["--name", "bank"], {"retention": {"keys": "1d"}}, None, "run `onceward ledger prune`"),
        (["--name", "bank"], {"callers": {"a": {"token": "t" * 40}}}, None, "has no token to present"),
    ],
)
def test_bad_settings_are_refused_and_leave_no_server(refused, bank, tmp_path, options, policy, env, message):
    if policy is not None:
        upstreams = {"bank": {"command": ["other"]}}
        (tmp_path / "p.yaml").write_text(json.dumps({"version": 1, "upstreams": upstreams} | policy))
        options = [*options, "--policy", "p.yaml"]

    done = refused(*options, "--", *bank.command, env=env)

    assert (done.returncode, done.stdout, bank.is_running) == (2, "", False)
    assert message in done.stderr


@pytest.mark.parametrize("arguments", [[], ["--"], ["node", "server.js"]], ids=" ".join)
def test_a_missing_command_says_where_it_goes(refused, arguments):
    done = refused(*arguments, env={"COLUMNS": "200"})

    assert done.returncode == 2
    assert "`--`" in done.stderr


def test_noise_goes_to_stderr_and_never_to_the_client(wrap):
    wrapper = wrap()
    noises = [
        "Listening...\n\n",
        '{"level": 30, "id": 1}\n[1]\n',
        'Got {"jsonrpc": "2.0", "id": 9, "method": "ping"}\n',
        '{"jsonrpc": "2.0", "id": 999, "result": {}}\n',
        "no line end",
    ]

    for noise in noises:
        assert wrapper.call("pay", noise=noise).text == "pay done"

    assert wrapper.others == []
    assert all(each in wrapper.stderr for each in ("Listening...", '"level": 30', "Got {", "no line end"))


def test_a_broken_message_is_answered_and_not_passed_on(wrap, bank):
    wrapper = wrap()
    call = '"method": "tools/call", "params": {"name": "pay", "arguments": {}}'
    lines = {
        "not json": -32700,
        "\udcff": -32700,
        f'[{{"jsonrpc": "2.0", "id": 7, {call}}}]': -32600,
        f'{{"jsonrpc": "2.0", {call}}}': -32600,
        f'{{"jsonrpc": "2.0", "id": 7, "method": "ping", {call}}}': -32600,
    }

    for line, code in lines.items():
        wrapper.write(line.encode(errors="surrogateescape") + b"\n")
        assert wrapper.receive()["error"]["code"] == code

    assert wrapper.request("ping")["result"] == {}
    assert bank.got("tools/call") == []


def test_a_carriage_return_cannot_hide_a_call_in_another_message(wrap, bank):
    wrapper = wrap()
    hidden = '{"jsonrpc": "2.0", "id": 8, "method": "tools/call", "params": {"name": "pay", "arguments": {}}}'

    wrapper.write(f'{{"jsonrpc": "2.0", "id": 7, "method": "ping", "params":\r{hidden}\r}}\n'.encode())

    assert (wrapper.response_to(7)["result"], bank.effects) == ({}, [])


def test_messages_past_the_limits_are_refused_and_the_session_goes_on(wrap, bank):
    wrapper = wrap(top=SMALL)

    refused = wrapper.response_to(wrapper.begin_call("pay", memo="." * 500_000))
    assert ("longer than limits.request" in refused["error"]["message"], bank.effects) == (True, [])

    resource = wrapper.request("resources/read", uri="bank://a", padding=500_000)
    assert "longer than limits.response" in resource["error"]["message"]
    assert "longer than limits.response" in wrapper.call("look", padding=500_000).text
    assert wrapper.call("pay", noise="." * 60_000 + "\n").verdict == "sent"


@pytest.mark.parametrize(("tool", "effect"), [("pay", "done"), ("fail", "unknown")])
def test_a_write_whose_result_is_too_long_still_says_what_happened(wrap, bank, tool, effect):
    wrapper = wrap(top=SMALL)

    problems = [wrapper.call(tool, padding=500_000).problem for _ in range(2)]

    assert [(each["code"], each["effect"]) for each in problems] == [("result_unavailable", effect)] * 2
    assert len(bank.effects) == 1


def test_a_call_of_no_such_tool_is_known_to_have_had_no_effect(wrap, bank):
    wrapper = wrap()

    errors = [wrapper.response_to(wrapper.begin_call("typo"))["error"] for _ in range(2)]

    assert errors == [{"code": -32602, "message": "Unknown tool: typo"}] * 2
    assert len(bank.got("tools/call")) == 2


def test_the_server_gets_the_environment_less_the_secrets_of_onceward(wrap, bank, tmp_path):
    wrap(env={"BANK_KEY": "1", "ONCEWARD_SECRET_KEY": "k" * 64})

    [start] = bank.records("starts")
    assert (start["folder"], "BANK_KEY" in start["variables"]) == (str(tmp_path), True)
    assert not any(name.startswith("ONCEWARD") for name in start["variables"])


def test_an_answer_past_the_limit_is_refused_to_the_server_that_asked(wrap, bank):
    wrapper = wrap(top=SMALL)
    number = wrapper.begin_call("ask")

    wrapper.send(id=wrapper.receive()["id"], result={"content": "." * 500_000})

    assert (wrapper.result_of(number).verdict, wrapper.others) == ("sent", [])
    assert "longer than limits.request" in bank.records("messages")[-1]["error"]["message"]


def test_modules_on_the_servers_pythonpath_do_not_replace_the_wrappers(wrap, bank, tmp_path):
    (modules := tmp_path / "modules").mkdir()
    (modules / "secrets.py").write_text("API_KEY = 1")

    assert (
        wrap(env={"PYTHONPATH": f"{modules}{os.pathsep}{os.environ.get('PYTHONPATH', '')}"})
        .call("pay")
        .verdict
        == "sent"
    )
    assert "PYTHONPATH" in bank.records("starts")[0]["variables"]


def test_a_batch_files_arguments_mean_nothing_to_cmd(monkeypatch):
    monkeypatch.delenv("COMSPEC", raising=False)

    line = windows_command_line(["npx.CMD", "pkg@^1", "a=1&b=%X%", "dir\\", ""])

    assert line == r'''"cmd.exe" /d /s /c "npx.CMD ^"pkg@^^1^" ^"a=1^&b=^%X^%^" ^"dir\\^" ^"^""'''
    assert windows_command_line(["node.exe", "a&b", "c d"]) == 'node.exe a&b "c d"'
