"""No edit of the policy lets a recorded call run again, unless it adds a setting that is meant to."""

import json

import pytest

from tests.proxy.answers import verdict, verdicts
from tests.support.proxy import operation_id
from tests.support.upstream import Upstream, answer, drop
from tests.support.virtual.proxy import proxy_for

pytestmark = pytest.mark.virtual_clock

KEY_EDITS = {
    "add-intent": ({}, {"intent": ["order"]}),
    "drop-intent": ({"intent": ["order"]}, {}),
    "change-intent": ({"intent": ["order"]}, {"intent": ["amount"]}),
    "add-ignore": ({}, {"ignore": ["note"]}),
    "drop-ignore": ({"ignore": ["note"]}, {}),
    "change-ignore": ({"ignore": ["note"]}, {"ignore": ["amount"]}),
    "add-normalize": ({}, {"normalize": {"amount": "number"}}),
    "drop-normalize": ({"normalize": {"amount": "number"}}, {}),
    "add-headers": ({}, {"headers": ["Account"]}),
    "drop-headers": ({"headers": ["Account"]}, {}),
    "change-headers": ({"headers": ["Account"]}, {"headers": ["Region"]}),
    "add-credential-header": ({}, {"headers": ["Authorization"]}),
    "add-global": ({}, {"scope": "global"}),
    "drop-global": ({"scope": "global"}, {}),
    "add-require-workflow": ({}, {"require_workflow": True}),
    "drop-consecutive": ({"consecutive": True}, {}),
    "drop-window": ({"window": "1ms"}, {}),
    "drop-retry-failed": ({"retry_failed": True}, {}),
}
REPEATING_EDITS = {
    "add-window": ({}, {"window": "1ms"}),
    "add-consecutive": ({}, {"consecutive": True}),
    "add-retry-failed": ({}, {"retry_failed": True}),
}
GLOBAL = {"scope": "global", "intent": ["order"]}
GLOBAL_EDITS = {
    "global-change-intent": (GLOBAL, GLOBAL | {"intent": ["order", "amount"]}),
    "global-add-ignore": (GLOBAL, GLOBAL | {"ignore": ["note"]}),
    "global-add-headers": (GLOBAL, GLOBAL | {"headers": ["Account"]}),
}
EDITS = KEY_EDITS | REPEATING_EDITS | GLOBAL_EDITS | {"by-region": ({}, {"headers": ["Region"]})}
REPLIES = {"succeeded": answer(201), "failed": answer(402), "unknown": drop()}
BODY = {"order": 1, "amount": "$5.00", "note": "Thanks"}
HEADERS = {"Account": "a", "Region": "eu", "Authorization": "Bearer mine"}


def policy(url, *, edited, **settings):
    """The edit also renames every route, moves the mount, and loses the upstream `mail`."""
    routes = {
        f"{name}-{edited:d}": {"match": f"POST /{name}/{{state}}", "key": keys[edited]}
        for name, keys in EDITS.items()
    }
    upstreams = {"shop": {"url": url, "mount": "/new" if edited else "/old", "routes": routes} | settings}
    return json.dumps({"version": 1, "upstreams": upstreams | ({} if edited else {"mail": {"url": url}})})


class Edited:
    """A proxy that has recorded a call of each outcome on each route, and then restarted with the edit."""

    def __init__(self, proxy, old, new):
        self.proxy, self.new, self._mount = proxy, new, "/old"
        self.ids = {}
        for edit in EDITS:
            for state, reply in REPLIES.items():
                old.script(f"/{edit}/{state}", reply)
                self.ids[edit, state] = operation_id(self.post(edit, state))
        proxy.post("/mail/send", workflow="mail").raise_for_status()
        self.log_before = proxy.log()
        proxy.restart(policy(f"{new.url}/v2", edited=True, was_at=[old.url]))
        self._mount = "/new"

    def post(self, edit, state, **options):
        options = {"workflow": edit, "json": BODY, "headers": HEADERS} | options
        return self.proxy.post(f"{self._mount}/{edit}/{state}", **options)

    def arrivals(self, edit, state):
        return len(self.new.arrivals(f"/v2/{edit}/{state}"))


@pytest.fixture(scope="module")
def edited(tmp_path_factory, upstream, module_ledger_url):
    folder = tmp_path_factory.mktemp("proxy")
    with Upstream() as new, proxy_for(folder, policy(upstream.url, edited=False), module_ledger_url) as proxy:
        yield Edited(proxy, upstream, new)


@pytest.mark.parametrize("edit", KEY_EDITS)
def test_a_recorded_call_is_still_known(edited, edit):
    retries = [edited.post(edit, state) for state in REPLIES]

    assert verdicts(retries) == ["replayed", "replayed", "outcome_unknown"]
    assert [operation_id(each) for each in retries] == [edited.ids[edit, state] for state in REPLIES]
    assert [edited.arrivals(edit, state) for state in REPLIES] == [0, 0, 0]


@pytest.mark.parametrize("edit", GLOBAL_EDITS)
def test_a_recorded_global_call_is_still_known_whichever_run_asks(edited, edit):
    retry = edited.post(edit, "succeeded", workflow="another run")

    assert (verdict(retry), edited.arrivals(edit, "succeeded")) == ("replayed", 0)


@pytest.mark.parametrize(
    ("edit", "state"),
    [("add-window", "succeeded"), ("add-consecutive", "succeeded"), ("add-retry-failed", "failed")],
)
def test_a_setting_that_allows_repeats_applies_to_recorded_calls_unless_unknown(edited, edit, state):
    assert verdicts([edited.post(edit, state), edited.post(edit, "unknown")]) == ["sent", "outcome_unknown"]
    assert (edited.arrivals(edit, state), edited.arrivals(edit, "unknown")) == (1, 0)


def test_an_added_key_header_tells_a_new_call_from_the_recorded_one(edited):
    got = edited.post("by-region", "succeeded", headers=HEADERS | {"Region": "us"})

    assert verdict(got) == "sent"


def test_the_proxy_warns_of_an_upstream_that_the_policy_has_lost(edited):
    assert "`mail`" not in edited.log_before
    assert "`mail`" in edited.proxy.log()
    assert "`shop`" not in edited.proxy.log()
