"""Drafts from the writes that a real proxy has recorded."""

import asyncio
import json
import os
import re
import sqlite3
import sys
import uuid
from contextlib import closing
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from onceward.drafting import draft as drafting
from onceward.policy.loading import load_policy
from tests.formats import recordings
from tests.formats.stage import secret_keys
from tests.mcp.calling import Session, tool_call
from tests.mcp.shop import Shop
from tests.stdio.bank import Bank
from tests.support.forking import run_onceward
from tests.support.proxy import refusal
from tests.support.upstream import Upstream, answer

TOKEN = "a-token-that-is-long-enough-for-a-caller"


class Traffic:
    """Records calls to one upstream on a ledger, and drafts from it."""

    def __init__(self, serve, importer, ledger_url, api):
        self.serve, self.importer, self.ledger_url, self.api = serve, importer, ledger_url, api

    def start(self, environment=None, **settings):
        policy = {"version": 1, "upstreams": {"api": {"url": self.api.url, "mount": "/"} | settings}}
        self.proxy = self.serve(json.dumps(policy), self.ledger_url, environment=environment)
        return self.proxy

    def write(self, path, body=None, method="POST", **options):
        """A write in a workflow of its own, unless it is given one."""
        return self.proxy.request(method, path, json=body or {}, **{"workflow": uuid.uuid4().hex} | options)

    def draft(self, **variables):
        result = self.importer.run("draft", "--ledger", self.ledger_url)
        assert (result.exit_code, result.stderr) == (0, ""), result.exception
        self.text = result.stdout
        return self.load(self.text, **variables)

    def load(self, text, **variables):
        self.policy = load_policy(self.importer.save(text, "draft.yaml"), variables)
        return next(iter(self.policy.upstreams.values())).routes

    def offered(self, setting):
        """The routes of the last draft, with this commented setting turned on."""
        return self.load(self.text.replace(f"# {setting}:", f"{setting}:"))

    def switch_to_draft(self, **variables):
        self.proxy.stop()
        self.proxy = self.serve(self.text, self.ledger_url, environment=variables)
        return self.proxy

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.ledger_url.removeprefix("sqlite:///"))) as db, db:
            return db.execute(statement, values).fetchall()


@pytest.fixture
def api():
    with Upstream() as server:
        yield server


@pytest.fixture
def traffic(serve, importer, tmp_path, api):
    return Traffic(serve, importer, f"sqlite:///{tmp_path / 'ledger.db'}", api)


def matches(routes):
    return sorted(route.match.source for route in routes.values())


def test_ids_and_names_in_paths_become_parameters(traffic):
    paths = {
        "/v1/charges": "/v1/charges",
        "/v1/charges/ch_3Nq81/capture": "/v1/charges/{id}/capture",
        "/v1/charges/7/capture": "/v1/charges/{id}/capture",
        "/v1/checkout/sessions": "/v1/checkout/sessions",
        "/users/james/mails": "/users/{id}/mails",
        "/user/zelda": "/user/{id}",
        "/repos/octavia/diary/issues": "/repos/{id}/{id3}/issues",
        "/mail/ann@example.com": "/mail/{id}",
        "/hooks/T0/xKqPzLmNbVcXrT": "/hooks/{id}/{id3}",
        "/jobs/nightly:cancel": "/jobs/*:cancel",
        "/parcels/1/weigh": "/parcels/{id}/weigh",
        "/parcels/2/weigh": "/parcels/{id}/weigh",
        "/chat.postMessage": "/chat.postMessage",
        **{f"/home/{name}/inbox": "/home/{id}/inbox" for name in ("amir", "bea", "carlo")},
        "/x/%24%7BHOME%7D%0A%22%3A%23": "/x/{id}",
    }
    traffic.start()
    traffic.api.script("/made/up", answer(404))
    for path in [*paths, "/made/up", "/77/8"]:
        traffic.write(path)
    traffic.write("/greet/yusuf", {"nickname": "yusuf"})
    traffic.write("/graphql", {"query": "mutation { pay }"})

    routes = traffic.draft()

    assert matches(routes) == sorted(f"POST {each}" for each in {*paths.values(), "/greet/{id}"})
    assert "Writes that got no route: 3." in traffic.text
    assert not re.search("james|zelda|octavia|diary|ann@|xKq|nightly|amir|yusuf|HOME", traffic.text)


def pay(traffic, order, description="The rent for May", **options):
    body = {"amount": 50, "payee": "ann", "metadata": {"order_id": order}, "description": description}
    return traffic.write("/payments", body, **options)


def test_a_held_rewording_gives_an_intent_that_stops_the_next_one(traffic):
    traffic.start()
    for order in range(10):
        pay(traffic, f"o{order}", workflow="rent")
    assert pay(traffic, "o0", "Rent, month of May", workflow="rent").status_code == 409

    route = traffic.draft()["post_payments"]

    assert route.key.intent == ("amount", "metadata", "payee")
    guide = (Path(__file__).parents[2] / "docs/how-to/importing.md").read_text()
    assert re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL)[-1] in traffic.text
    traffic.switch_to_draft()
    assert pay(traffic, "o3", workflow="rent").status_code == 200
    assert refusal(pay(traffic, "o4", "May's rent again", workflow="rent"))[1] == "already_done"
    assert pay(traffic, "new", workflow="rent").status_code == 200
    assert refusal(pay(traffic, "new", "May's rent again", workflow="rent"))[1] == "arguments_changed"
    assert len(traffic.api.all_arrivals) == 11


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ("012", "it takes 10 actions to show that `metadata.order_id` names one, and there were 3"),
        ("01234567899", "separate actions had the same `metadata.order_id`"),
    ],
)
def test_an_intent_that_might_stop_a_real_action_is_only_offered(traffic, orders, reason):
    traffic.start()
    for number, order in enumerate(orders):
        pay(traffic, order, workflow=f"w{number}")
    pay(traffic, "0", "Rent, month of May", workflow="w0")

    assert traffic.draft()["post_payments"].key.intent is None
    assert reason in traffic.text
    assert traffic.offered("key")["post_payments"].key.intent == ("amount", "metadata", "payee")


def test_a_rewording_that_got_through_is_found_but_two_messages_are_none(traffic):
    traffic.start()
    for words in ("The rent for May", "Rent, month of May"):
        # With no workflow, each key names a call of its own.
        pay(traffic, "o1", words, workflow=None, headers={"Idempotency-Key": str(uuid.uuid4())})
        traffic.write("/messages", {"channel": "c1", "text": words}, workflow="chat")
    traffic.draft()

    routes = traffic.offered("key")

    assert routes["post_payments"].key.intent == ("amount", "metadata", "payee")
    assert routes["post_messages"].key.intent is None
    assert len(traffic.api.all_arrivals) == 4


def test_an_observed_rewording_counts(traffic):
    traffic.start(defaults={"observe": True})
    for run, text in enumerate(("It has shipped", "It is on its way")):
        message = {"channel": "c1", "text": text}
        traffic.write("/messages", message, workflow="chat", headers={"Onceward-Run": f"run-{run}"})
    traffic.proxy.stop()

    traffic.draft()

    assert "Retries in other words: 1. They changed text." in traffic.text
    assert traffic.offered("key")["post_messages"].key.intent == ("channel",)


@pytest.mark.parametrize(("count", "status"), [(10, 200), (3, 400)])
def test_unnamed_calls_get_a_global_scope_only_if_a_field_tells_them_apart(traffic, count, status):
    traffic.start(defaults={"observe": True})
    for order in range(count):
        pay(traffic, f"o{order}", workflow=None)
    traffic.proxy.stop()

    assert traffic.draft()["post_payments"].key.window is None

    assert f"Calls that named no workflow: {count}." in traffic.text
    traffic.switch_to_draft()
    assert pay(traffic, "o1", workflow=None).status_code == status
    assert len(traffic.api.all_arrivals) == count


@pytest.mark.parametrize(
    ("status", "ids", "headers", "verdict"),
    [
        (200, "aab", {"Idempotent-Replayed": "true"}, "in force"),
        (201, "abc", {}, "ignored"),
        (201, "aaa", {}, "offered"),  # The id names no effect.
        (201, "aab", {}, "offered"),  # It may be the customer's.
        (201, "xxy", {}, "offered"),  # It only echoes the request.
    ],
)
def test_a_provider_key_is_in_force_only_if_the_provider_honoured_it(traffic, status, ids, headers, verdict):
    traffic.start()
    traffic.api.script("/charges", *(answer(status, {"id": each}, headers) for each in ids))
    for customer in "xxy":
        traffic.write("/charges", {"customer": customer}, headers={"X-Idempotency-Key": f"key-of-{customer}"})

    key = traffic.draft()["post_charges"].provider_key

    offered = traffic.offered("provider_key")["post_charges"].provider_key
    assert ("in force" if key else "offered" if offered else "ignored") == verdict
    assert offered is None or offered.header == "x-idempotency-key"
    assert "key-of" not in traffic.text


@pytest.mark.parametrize("is_observed", [True, False])
def test_a_repeat_counts_only_if_the_provider_got_the_callers_key(traffic, is_observed):
    traffic.start(defaults={"observe": is_observed})
    traffic.api.script("/charges", *(answer(201, {"id": each}) for each in "aab"))
    headers = {}
    for key in "1112" if not is_observed else "112":
        response = traffic.write("/charges", workflow=key, headers={"Idempotency-Key": key} | headers)
        # A repeat that is confirmed reaches the provider under a derived key.
        headers = {name: value for name, value in response.headers.items() if name == "onceward-again"}
    traffic.proxy.stop()

    assert len(traffic.api.all_arrivals) == 3
    assert bool(traffic.draft()["post_charges"].provider_key) == is_observed


def test_a_key_that_was_never_repeated_is_only_offered(traffic):
    traffic.start()
    traffic.api.script("/charges", *(answer(201, {"id": each}) for each in "ab"))
    for key in "12":
        traffic.write("/charges", {"idempotency_key": key})

    assert traffic.draft()["post_charges"].provider_key is None
    assert traffic.offered("provider_key")["post_charges"].provider_key.field == "idempotency_key"


def test_no_secret_or_personal_name_reaches_the_ledger_or_the_draft(traffic):
    url = f"{traffic.api.url}/s/Zx81kQ?key=in-the-query"
    traffic.start(url=url, headers={"X-Api-Key": "in-a-header"}, defaults={"redact": ["iban"]})
    body = {
        "amount": 5,
        "iban": "DE89",
        "password": "x",
        "ann@example.com": 1,
        "${HOME}\n": 1,
        "cuts": {"bob": 1},
    }
    for note in ("The first wording", "The second wording"):
        traffic.write("/payments", body | {"note": note}, workflow="w")

    traffic.draft(API_URL=url, API_X_API_KEY="new")

    assert "# key: {intent: [amount, cuts, iban]}" in traffic.text
    assert traffic.policy.upstreams["api"].defaults.redact == ("iban",)
    recorded = str(traffic.sql("SELECT * FROM onceward_names"))
    assert not re.search("Zx81|in-the-query|in-a-header|DE89|ann@|HOME|bob|wording", traffic.text + recorded)


def test_serve_starts_on_the_draft_and_knows_the_recorded_calls(
    serve, importer, ledger_url, api, monkeypatch
):
    traffic, keys = Traffic(serve, importer, ledger_url, api), secret_keys(["first"])
    invoice = {"match": "POST /invoices", "key": {"scope": "global", "window": "1h"}}
    with Shop() as shop:
        policy = {
            "version": 1,
            "callers": {"new-name": {"token": TOKEN, "was": ""}, "idle": {"token": TOKEN + "2"}},
            "upstreams": {
                "billing": {"url": f"{api.url}/api/v2", "was": "pay", "routes": {"invoice": invoice}},
                "tools": {"url": shop.url, "protocol": "mcp"},
                "unused": {"url": api.url},
            },
        }
        traffic.proxy = serve(json.dumps(policy), ledger_url, environment=keys)
        headers = {"Onceward-Token": TOKEN}

        def calls():
            message = tool_call("charge", {"customer": "ann", "amount": 5})
            session = Session(traffic.proxy, "/tools", headers=headers | {"Onceward-Workflow": "w"})
            return [
                traffic.write("/billing/invoices", headers=headers),
                traffic.write("/billing/orders/7", method="DELETE", workflow="w", headers=headers),
                session.post(traffic.proxy, message),
            ]

        first = calls()
        assert "ONCEWARD_SECRET_KEY" in importer.run("draft", "--ledger", ledger_url).stderr
        monkeypatch.setenv("ONCEWARD_SECRET_KEY", keys["ONCEWARD_SECRET_KEY"])
        tokens = {"ANONYMOUS_TOKEN": TOKEN, "IDLE_TOKEN": TOKEN + "2"}
        traffic.draft(**tokens)
        traffic.switch_to_draft(**tokens, **keys)

        retries = calls()

    assert [each.headers.get("idempotent-replayed") for each in first + retries] == [None] * 3 + ["true"] * 3
    assert [each.path for each in api.all_arrivals] == ["/api/v2/invoices", "/api/v2/orders/7"]
    assert list(traffic.policy.upstreams) == ["pay", "tools", "unused"]
    assert matches(traffic.policy.upstreams["tools"].routes) == ["tool charge"]
    assert TOKEN not in traffic.text


async def test_a_wrapper_takes_the_draft_of_its_own_calls(traffic, tmp_path):
    bank = Bank(tmp_path / "bank")

    async def pay_through_a_wrapper(*flags):
        flags = ("--ledger", traffic.ledger_url, "--name", "bank", *flags)
        arguments = ["-m", "onceward", "mcp", *flags, "--", *bank.command, "--token", "hunter2"]
        wrapper = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        async with Client(wrapper) as client:
            await client.call_tool("pay", {"to": "ann"})

    await pay_through_a_wrapper()
    routes = await asyncio.to_thread(traffic.draft)
    await pay_through_a_wrapper("--policy", str(tmp_path / "draft.yaml"))

    assert (matches(routes), len(bank.effects)) == (["tool pay"], 1)
    assert "hunter2" not in traffic.text + str(traffic.sql("SELECT * FROM onceward_names"))
    assert "this is a placeholder" in traffic.importer.run("check", tmp_path / "draft.yaml").stdout


def test_an_intent_has_nothing_that_the_next_retry_may_reword(traffic):
    traffic.start()
    for order, description in [*enumerate(["The rent for May"] * 10), (0, "Rent, month of May")]:
        body = {"order_id": f"o{order}", "amount": 5, "description": description, "memo": "Thanks"}
        traffic.write("/payments", body | {"lines": [{"sku": "a", "note": "Gift"}]}, workflow="w")

    assert traffic.draft()["post_payments"].key.intent == ("amount", "order_id")


@pytest.mark.parametrize(("order", "step"), [("The rent of flat {}", None), ("o{}", "pay")])
def test_an_intent_is_only_offered_for_steps_or_a_reference_in_prose(traffic, order, step):
    traffic.start()
    for number, description in [*enumerate(["The rent for May"] * 10), (0, "Rent, month of May")]:
        body = {"reference": order.format(number), "amount": 5, "description": description}
        traffic.write("/payments", body, workflow=f"w{number}", step=step)

    assert traffic.draft()["post_payments"].key.intent is None
    assert traffic.offered("key")["post_payments"].key.intent


def test_a_routes_settings_are_copied_only_to_a_route_that_is_no_wider(traffic):
    soon = {"key": {"window": "1s"}}
    routes = {
        "one_job": {"match": "POST /jobs/101", **soon},
        "one_task": {"match": "POST /tasks/101", **soon},
        "dry": {"match": "POST /orders", "when": "args.dry", "key": {"ignore": ["amount"]}},
        "pings": {"match": "POST /hosts/{id}/pings", **soon},
        "light": {"match": "POST /light", "safe_to_resend": True},
    }
    traffic.start(routes=routes)
    for path in ("jobs/101", "jobs/102", "tasks/101", "orders", "hosts/1/pings", "hosts/2/pings", "light"):
        traffic.write(f"/{path}", {"dry": True}).raise_for_status()

    drafted = {route.match.source: route for route in traffic.draft().values()}

    assert [match for match, route in drafted.items() if route.key.window] == ["POST /hosts/{id}/pings"]
    assert [match for match, route in drafted.items() if route.safe_to_resend] == ["POST /light"]
    assert not drafted["POST /orders"].key.ignore
    assert "# key: {ignore: [amount]}  # as recorded" in traffic.text


def test_a_preset_keeps_its_routes(traffic):
    traffic.start(preset="stripe")
    for description in ("The rent for May", "Rent, month of May"):
        traffic.write("/v1/charges", {"amount": 5, "description": description}, workflow="w")
    traffic.write("/v1/customers/cus_1", method="DELETE")
    traffic.write("/v1/customers")
    traffic.draft()

    routes = traffic.offered("key")

    assert (routes["charge"].key.intent, bool(routes["charge"].probe)) == (("amount",), True)
    assert (routes["delete"].provider_key, bool(routes["post_v1_customers"].provider_key)) == (None, True)
    assert "DELETE" not in traffic.text


def test_a_ledger_of_format_1_is_read_and_not_changed(serve, importer, ledger_url, api, monkeypatch):
    recordings.load(recordings.folder_of(1), ledger_url)
    traffic, keys = Traffic(serve, importer, ledger_url, api), secret_keys(["second"])
    monkeypatch.setenv("ONCEWARD_SECRET_KEY", keys["ONCEWARD_SECRET_KEY"])
    variables = {f"{name}_URL": api.url for name in ("SHOP", "OWN", "FRAGILE", "TOOLS")}
    variables |= {"AGENT_TOKEN": TOKEN, "ANONYMOUS_TOKEN": TOKEN + "2"}

    traffic.draft(**variables)

    upstreams = traffic.policy.upstreams
    assert [name for name, each in upstreams.items() if each.speaks_mcp] == ["tools"]
    global_routes = [name for name, each in upstreams["shop"].routes.items() if each.key.scope == "global"]
    assert global_routes
    assert all(name.endswith("invoices") for name in global_routes)
    assert "older format" in run_onceward("operations", "list", "--ledger", ledger_url).stderr
    serve(traffic.text, ledger_url, environment=variables | keys)


def test_only_the_newest_writes_are_read_and_nothing_is_written(traffic, monkeypatch):
    traffic.start()
    for path in ("/old", "/charges", "/refunds"):
        traffic.write(path, {"text": "long " * 20_000})
    traffic.proxy.stop()
    file = traffic.importer.save("").with_name("ledger.db")
    before = file.read_bytes()
    monkeypatch.setattr(drafting, "MAX_OPERATIONS", 2)

    assert matches(traffic.draft()) == ["POST /charges", "POST /refunds"]
    assert "the ledger's newest 2 writes" in traffic.text
    assert file.read_bytes() == before


def test_a_missing_or_empty_ledger_is_named(traffic, tmp_path, monkeypatch):
    def error():
        result = traffic.importer.run("draft")
        assert (result.exit_code, result.stdout) == (1, "")
        return result.stderr

    assert "give --ledger" in error()
    monkeypatch.setenv("ONCEWARD_LEDGER", traffic.ledger_url)
    assert f"There is no ledger at {tmp_path / 'ledger.db'}" in error()
    assert not (tmp_path / "ledger.db").exists()
    traffic.start()
    assert "has no writes to draft from" in error()
