"""`onceward operations`, against a running proxy."""

import json
import uuid
from urllib.parse import quote

import pytest

from tests.process.steps import effects, is_replay, reserved_port, write
from tests.support.proxy import Proxy, operation_id, refusal
from tests.support.upstream import answer, drop

POLICY = """
    version: 1
    upstreams:
      api:
        url: {url}
        mount: /
        routes:
          guarded: {{match: "POST /guarded/{{case}}", approval: {{when: "true"}}}}
"""


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream):
    with Proxy(
        tmp_path_factory.mktemp("proxy"), POLICY.format(url=upstream.url), "sqlite:///ledger.db"
    ) as running:
        yield running


@pytest.fixture
def variables(proxy):
    return {
        "ONCEWARD_ADMIN_LISTEN": proxy.admin_url.removeprefix("http://"),
        "ONCEWARD_OPERATOR_TOKEN": proxy.token,
    }


@pytest.fixture
def operations(onceward):
    return lambda *arguments: onceward("operations", *arguments)


@pytest.fixture
def unknown(proxy, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    return operation_id(write(proxy, case))


@pytest.fixture
def awaiting(proxy, case):
    return operation_id(proxy.post(f"/guarded/{case}", workflow=case, json={"amount": 5}))


def failure(result):
    """The exit status of a command that said one thing, on standard error."""
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1), result.output
    return result.exit_code


def test_list_shows_the_newest_first_and_filters(operations, proxy, unknown, case):
    succeeded = operation_id(write(proxy, case, step="later"))

    def listed(*filters):
        return [
            line.split()[0] for line in operations("list", "--workflow", case, *filters).stdout.splitlines()
        ]

    assert listed() == ["ID", succeeded, unknown]
    assert listed("--state", "succeeded") == ["ID", succeeded]
    assert listed("--needs-review") == ["ID", unknown]


def test_an_empty_listing_is_no_failure(operations, case):
    text, as_json = operations("list", "--workflow", case), operations("list", "--workflow", case, "--json")

    assert (text.exit_code, as_json.exit_code) == (0, 0)
    assert "no such operations" in text.stdout
    assert json.loads(as_json.stdout) == {"data": [], "next": None}


def test_a_listing_continues_from_its_cursor(operations, proxy, case, monkeypatch):
    monkeypatch.setattr("onceward.cli.shared.listings.PAGE_SIZE", 2)
    ids = [operation_id(write(proxy, case, {"n": n})) for n in range(7)]

    first = json.loads(operations("list", "--workflow", case, "--limit", 5, "--json").stdout)
    rest = json.loads(operations("list", "--workflow", case, "--cursor", first["next"], "--json").stdout)

    assert [op["id"] for op in first["data"] + rest["data"]] == ids[::-1]
    assert (len(first["data"]), rest["next"]) == (5, None)
    assert f"--cursor {first['next']}" in operations("list", "--workflow", case, "--limit", 5).stdout


def test_show_gives_the_operation_and_its_events(operations, proxy, unknown, case):
    text = operations("show", unknown).stdout

    assert json.loads(operations("show", unknown, "--json").stdout) == proxy.operation(unknown)
    assert ["state", "unknown"] in [line.split() for line in text.splitlines()]
    assert case in text
    assert "in_flight" in text


def test_resolving_as_succeeded_sets_what_is_replayed(operations, proxy, upstream, unknown, case):
    response = ["--status", 201, "--response", '{"id": "ch_1", "serial": 18446744073709551617}']

    result = operations(
        "resolve", unknown, "--outcome", "succeeded", "--reason", "on the statement", *response
    )

    assert (result.exit_code, result.stdout) == (0, f"Operation {unknown} is now succeeded.\n")
    retry = write(proxy, case)
    assert (retry.status_code, retry.json(), is_replay(retry)) == (201, json.loads(response[-1]), True)
    last = proxy.operation(unknown)["events"][-1]
    assert (last["actor"], last["reason"]) == ("operator:default", "on the statement")
    assert effects(upstream, case) == 1


def test_resolving_as_not_executed_lets_the_retry_through(operations, proxy, upstream, unknown, case):
    result = operations("resolve", unknown, "--outcome", "not_executed", "--reason", "not there", "--json")

    assert json.loads(result.stdout)["state"] == "not_executed"
    assert (write(proxy, case).status_code, effects(upstream, case)) == (200, 2)


@pytest.mark.parametrize(
    "flags",
    [
        ["--outcome", "succeeded", "--reason", ""],
        ["--outcome", "succeeded", "--reason", "r", "--response", "{not json"],
        ["--outcome", "succeeded", "--reason", "r", "--response", "NaN"],
        ["--outcome", "succeeded", "--reason", "r", "--response", "{}", "--status", "500"],
        ["--outcome", "succeeded", "--reason", "r", "--status", "500"],
        ["--outcome", "succeeded", "--reason", "caf\udce9"],
        ["--outcome", "not_executed", "--reason", "r", "--response", "{}"],
    ],
    ids=lambda flags: ascii(" ".join(flags[1:])),
)
def test_a_bad_resolution_is_bad_usage_and_changes_nothing(operations, proxy, unknown, flags):
    result = operations("resolve", unknown, *flags)

    assert proxy.operation(unknown)["state"] == "unknown"
    assert failure(result) == 2, result.stderr


def test_approve_has_it_sent_once_and_a_second_decision_fails(operations, proxy, upstream, awaiting, case):
    assert operations("approve", awaiting).exit_code == 0

    proxy.operation_when(awaiting, state="succeeded")
    assert [failure(operations(action, awaiting)) for action in ("approve", "deny")] == [1, 1]
    assert effects(upstream, f"guarded/{case}") == 1


def test_deny_cancels_it(operations, proxy, upstream, awaiting, case):
    denied = json.loads(operations("deny", awaiting, "--reason", "too much", "--json").stdout)

    assert (denied["state"], denied["reason"]) == ("cancelled", "too much")
    assert refusal(proxy.post(f"/guarded/{case}", workflow=case, json={"amount": 5}))[1] == "cancelled"
    assert effects(upstream, f"guarded/{case}") == 0


@pytest.mark.parametrize("name", [str(uuid.UUID(int=0)), "", ".", "..", "a/b?c#d", "caf\udce9"], ids=ascii)
def test_an_id_that_names_no_operation_fails_in_one_sentence(operations, name):
    for command in ("show", "approve"):
        assert failure(operations(command, name)) in (1, 2)


def test_a_bad_cursor_is_bad_usage(operations):
    assert failure(operations("list", "--cursor", "nonsense")) == 2


def test_hostile_names_stay_text(operations, proxy, upstream, case):
    name = f"[red]{case}[/]\x9b2J\u202e\u2028\tx"
    upstream.script(f"/{case}", answer(500, b"\x1b[2J"))
    response = proxy.post(f"/_w/{quote(name, safe='')}/{case}", json={"\x1b]0;title\x07": "a\r\nb"})
    op = operation_id(response)
    operations("resolve", op, "--outcome", "undone", "--reason", "\x1b[2Jgone\nforged line")

    listed, shown = operations("list", "--workflow", name), operations("show", op)
    as_json = operations("show", op, "--json")

    assert len(listed.stdout.splitlines()) == 2
    assert all(f"[red]{case}[/]" in each.stdout for each in (listed, shown))
    assert all(each.stdout.replace("\n", "").isprintable() for each in (listed, shown, as_json))
    assert "\nforged" not in shown.stdout
    assert json.loads(as_json.stdout)["workflow"] == name


def test_the_token_comes_from_the_file_where_no_variable_gives_it(operations, variables, proxy, tmp_path):
    del variables["ONCEWARD_OPERATOR_TOKEN"]
    without = operations("list")
    (tmp_path / ".onceward").mkdir()
    (tmp_path / ".onceward/operator-token").write_text(f"{proxy.token}\n")

    assert (failure(without), operations("list").exit_code) == (2, 0)
    assert "ONCEWARD_OPERATOR_TOKEN" in without.stderr


def test_a_wrong_token_fails_without_being_shown(operations, variables):
    variables["ONCEWARD_OPERATOR_TOKEN"] = "s3cret" * 8

    result = operations("list")

    assert failure(result) == 1
    assert "s3cret" not in result.stderr


def test_with_no_proxy_it_says_where_it_looked(operations):
    with reserved_port(listening=False) as port:
        result = operations("list", "--admin-listen", f"127.0.0.1:{port}")

    assert failure(result) == 1
    assert f"127.0.0.1:{port}" in result.stderr


def test_another_server_on_that_port_fails_in_one_sentence(operations, upstream):
    assert failure(operations("list", "--admin-listen", upstream.url)) == 1


def test_the_callers_port_given_by_mistake_does_not_pass_the_token_upstream(
    operations, proxy, upstream, case
):
    upstream.script(f"/v1/operations/{case}", answer(404))

    result = operations("show", case, "--admin-listen", proxy.url)

    assert failure(result) in (1, 2)
    assert not any(proxy.token in str(each.headers) for each in upstream.arrivals(f"/v1/operations/{case}"))


def test_a_given_response_keeps_every_digit(operations, proxy, unknown, case):
    exact = '{"id": 18446744073709551617, "total": 12345678901234567.80}'
    resolve = ("resolve", unknown, "--outcome", "succeeded", "--reason", "seen", "--response")

    assert [failure(operations(*resolve, *bad)) for bad in (["NaN"], [exact, "--status", 0])] == [2, 2]
    assert operations(*resolve, exact).exit_code == 0
    assert write(proxy, case).text == exact


def test_an_action_whose_answer_is_lost_is_not_reported_as_never_made(operations, upstream):
    operation = str(uuid.uuid4())
    upstream.script(f"/v1/operations/{operation}/approve", drop(), answer(504, b"Gateway Timeout"))

    lost = [operations("approve", operation, "--admin-listen", upstream.url) for _ in range(2)]
    with reserved_port(listening=False) as port:
        unsent = operations("approve", operation, "--admin-listen", f"127.0.0.1:{port}")

    assert [failure(each) for each in (*lost, unsent)] == [1, 1, 1]
    assert ["may have gone through" in each.stderr for each in (*lost, unsent)] == [True, True, False]
