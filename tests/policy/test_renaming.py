"""`was` and `was_at`, as a policy is loaded."""

import json

import pytest
from typer.testing import CliRunner

from onceward.cli import app
from onceward.drills.drill.policy_copy import copy_behind_relay, load_for_drill
from onceward.policy.loading.pinning import read_pinned
from tests.policy.writing import TOKEN, upstream

RENAMED = """
version: 1
callers:
  ann: {token: "${TOKEN}", was: "", upstreams: [store]}
upstreams:
  store:
    was: shop
    url: https://shop.example.com/${PATH_KEY}
    defaults: {budget: {max_calls: 5}}
    routes:
      order:
        match: POST /orders
        before: {upstream: psp, path: /balance}
        confirm: {method: POST, path: /confirm, undo: {upstream: "${BANK}", method: POST, path: /refunds}}
        budget: {max_calls: 1}
      ship: {match: POST /ship, after: [order, psp.pay], budget: {name: psp, max_calls: 2}}
  psp:
    was: bank
    url: https://bank.example.com
    routes: {pay: {match: POST /pay}}
"""
ENVIRON = {"TOKEN": TOKEN, "BANK": "psp", "PATH_KEY": "s3cret"}


def test_the_loaded_policy_goes_by_the_ledgers_names(load):
    policy = load(RENAMED, **ENVIRON)
    shop = policy.upstreams["shop"]
    order, ship = shop.routes.values()

    assert (shop.name, shop.shown_name, shop.mount) == ("shop", "store", "/store")
    assert (policy.lets("", "shop"), policy.lets("", "bank")) == (True, False)
    assert (order.before.upstream, order.confirm.undo.upstream) == ("bank", "bank")
    assert json.loads(order.pinned)["confirm"]["undo"]["upstream"] == "bank"
    assert ship.after == ("shop.order", "bank.pay")
    assert [each.budget.name for each in (shop.defaults, order, ship)] == ["shop", "shop.order", "psp"]
    assert "s3cret" not in policy.shown_url(shop)


def test_names_map_both_ways(load):
    policy = load(RENAMED, **ENVIRON)
    webhook = {"caller": None, "upstream": "notify:0123"}

    assert list(map(policy.recorded_upstream, ("store", "shop", "gone"))) == ["shop", "shop", "gone"]
    assert (policy.shown_upstream("shop"), policy.recorded_caller("ann")) == ("store", "")
    assert policy.with_shown_names({"caller": None, "upstream": "bank"}) == {
        "caller": "ann",
        "upstream": "psp",
    }
    assert policy.with_shown_names(webhook) == webhook
    assert policy.upstreams["shop"].shown_callers == {"": "ann"}


def test_a_stored_call_whose_variable_now_gives_the_new_name_is_still_read(load):
    stored = {"key": {}, "undo": {"upstream": "${BANK}", "method": "POST", "path": "/refunds"}}

    assert read_pinned(json.dumps(stored), load(RENAMED, **ENVIRON)).undo.upstream == "bank"


def test_commands_and_drills_use_the_files_names(load, tmp_path):
    load(RENAMED, **ENVIRON)
    file = tmp_path / "policy.yaml"

    checked = CliRunner().invoke(app, ["policy", "check", str(file)], env=ENVIRON).output
    explained = CliRunner().invoke(
        app, ["policy", "explain", str(file), "POST", "/psp/pay", "--json"], env=ENVIRON
    )
    drilled = copy_behind_relay(load_for_drill(file, ENVIRON), "http://127.0.0.1:9/{}".format)

    assert ("store.order" in checked, "shop" in checked, "looks like a secret" in checked) == (
        True,
        False,
        False,
    )
    assert json.loads(explained.output)["upstream"] == "psp"
    assert list(load(drilled.text, **drilled.environment).upstreams) == ["store", "psp"]


@pytest.mark.parametrize(
    ("section", "entries", "expected"),
    [
        ("upstreams", {"a": "a"}, "its own name"),
        ("upstreams", {"a": None, "b": "a"}, "`a` is still in the policy"),
        ("upstreams", {"a": "b", "b": "a"}, "cannot be swapped"),
        ("upstreams", {"a": "old", "b": "old"}, "`a` has the same `was`"),
        ("upstreams", {"a": ""}, "a name is 1 to 64"),
        ("upstreams", {"a": ["first", "second"]}, "should be a text"),
        ("callers", {"a": "b", "b": "a"}, "cannot be swapped"),
        ("callers", {"a": "", "b": ""}, "`a` has the same `was`"),
        ("callers", {"a": "\u201c\u201d"}, 'or "" for the anonymous caller'),
    ],
)
def test_a_was_that_cannot_hold(refusal, section, entries, expected):
    def entry(name):
        return {"url": "https://api.example.com"} if section == "upstreams" else {"token": TOKEN + name}

    written = {section: {name: entry(name) | {"was": was} for name, was in entries.items()}}

    said = refusal(json.dumps({"version": 1, "upstreams": {"api": {"url": "https://example.com"}}} | written))

    assert ".was: " in said
    assert expected in said


def test_an_expression_may_not_wait_for_a_new_name(load, refusal):
    rule = "was: old\ndefaults: {{require: [{{that: \"workflow.operations.all(o, o.upstream != '{}')\"}}]}}"

    assert "policy.yaml:6" in (said := refusal(upstream(rule.format("api"))))
    assert "write 'old'" in said
    assert list(load(upstream(rule.format("old"))).upstreams) == ["old"]


def test_a_shared_budget_is_not_split_by_a_rename(load, refusal):
    sharing = RENAMED.replace("{name: psp, max_calls: 2}", "{name: NAME, max_calls: 5}")

    assert "write `shop` to share it" in refusal(sharing.replace("NAME", "store"), **ENVIRON)
    shop = load(sharing.replace("NAME", "shop"), **ENVIRON).upstreams["shop"]
    assert shop.routes["ship"].budget.name == shop.defaults.budget.name


def test_origins_have_one_spelling(load):
    earlier = ["HTTP://Old.Example.com/v1/", "https://API.example.com:443", "http://[::1]:8080/key?x=1"]

    [api] = load(upstream(f"was_at: {json.dumps(earlier)}")).upstreams.values()

    assert api.origin == "https://api.example.com:443"
    assert api.origins == {api.origin, "http://old.example.com:80", "http://[::1]:8080"}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("https://old.example.com", "this should be a list"),
        ("[old.example.com]", "write a URL such as"),
        ("[https://a.example.com/;https://b.example.com]", "each URL by itself"),
    ],
)
def test_a_was_at_that_is_no_list_of_urls(refusal, written, expected):
    assert expected in refusal(upstream(f"was_at: {written}"))
