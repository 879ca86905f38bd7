"""A workflow of many pages is shown, committed and aborted as a short one is, a bounded part at a time."""

import pytest

from onceward.ledger.sqlite.store import SqliteStore
from onceward.model.pages import PAGE_ROWS
from onceward.model.snapshot import SCANNED_PER_BATCH, Snapshot
from onceward.rules.evaluation import variables
from onceward.rules.workflows.aborts import UNDOS_AT_ONCE
from tests.support import clock
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually
from tests.workflows.shop import outcome, policy

pytestmark = [pytest.mark.virtual_clock, pytest.mark.long_module]

POLICY = policy("""
    short:
      match: POST /short/{flow}/{item}
      undo: {method: POST, path: "/release/{{ path.flow }}/{{ path.item }}"}
      confirm: {method: POST, path: "/capture/{{ path.flow }}/{{ path.item }}", within: 3s}
    later: {match: "POST /later/{flow}/{item}", deliver: async}
    counted:
      match: POST /counted/{flow}/{item}
      require: [{that: "size(workflow.operations) >= 0", message: Never.}]
    join:
      match: POST /join/{flow}/{item}
      undo: {method: POST, path: "/leave/{{ path.flow }}/{{ path.item }}", json: {user: ann}}
    leave: {match: "POST /leave/{flow}/{item}", key: {intent: [user]}, undo: not_needed}
""")
LONG = PAGE_ROWS + 30
PATIENT = {"Prefer": "wait=60"}


def calls(verb, count=LONG, start=0):
    return [f"{verb} {number}" for number in range(start, start + count)]


def pages_of(get):
    pages = [get({}).raise_for_status().json()]
    while pages[-1]["next"]:
        pages.append(get({"cursor": pages[-1]["next"]}).raise_for_status().json())
    return pages


def all_operations(flow):
    return [op for page in pages_of(lambda query: flow.api("GET", params=query)) for op in page["operations"]]


@pytest.fixture
def loads(monkeypatch):
    """The number of rows in each load of a proxy on the virtual clock."""
    sizes, load = [], SqliteStore.load

    async def counting(store, lookups):
        loaded = await load(store, lookups)
        sizes.append(len({(type(row), row.id) for row in loaded.rows}))
        return loaded

    monkeypatch.setattr(SqliteStore, "load", counting)
    return sizes


@pytest.fixture
def virtual_only(request):
    if request.node.callspec.params["module_ledger_url"] != "virtual":
        pytest.skip("It looks into the proxy's own process.")


def test_its_operations_come_in_pages_that_neither_skip_nor_repeat(flow, proxy):
    flow.do(*calls("log"))

    for pages in (
        pages_of(lambda query: flow.api("GET", params=query)),
        pages_of(lambda query: proxy.admin("GET", f"/v1/workflows/{flow.name}", params=query)),
    ):
        assert [len(page["operations"]) for page in pages] == [PAGE_ROWS, LONG - PAGE_ROWS]
        paths = [op["path"] for page in pages for op in page["operations"]]
        assert paths == [flow.path(call) for call in calls("log")]
    for cursor in ("abc", "1e999-1", "1-" + "9" * 30, "1.5-2'", "-"):
        assert outcome(flow.api("GET", params={"cursor": cursor})) == (400, "bad_request")


def test_the_brief_has_the_oldest_unsettled_writes_and_the_newest_results(flow):
    flow.script("blind first", drop())
    unknown = flow.write("blind first").json()["operation"]
    waiting = flow.write("mail first").json()["id"]
    flow.do(*calls("log"))

    brief = flow.view()["brief"]

    assert brief.index("UNKNOWN") < brief.index(unknown) < brief.index("WAITING") < brief.index(waiting)
    assert flow.path(f"log {LONG - 1}") in brief
    assert brief.endswith("Earlier writes are not listed, and may be done.")
    assert len(brief) < 2000


def test_an_abort_undoes_a_whole_tree_in_reverse_order_of_sending(flow):
    first, second = flow.child("a"), flow.child("b")
    for number, call in enumerate(calls("book")):
        (flow, first, second, first)[number % 4].do(call)
    second.write("mail last")

    flow.ask("abort", headers=PATIENT)

    flow.when("compensated")
    assert flow.effects() == calls("book") + calls("cancel")[::-1]
    assert second.view()["state"] == "compensated"
    assert [op["state"] for op in all_operations(second) if op["route"] == "mail"] == ["cancelled"]


def test_an_abort_finds_the_agents_own_undos_on_other_pages(flow):
    flow.do("book 0", "join 0", "book 1", *calls("log"), "cancel 0")
    flow.write("leave 0", json={"user": "ann", "why": "moved"}, headers={"X-Account": "7"}).raise_for_status()

    flow.ask("abort", headers=PATIENT)

    view = flow.when("failed")
    assert flow.effects()[-3:] == ["cancel 0", "leave 0", "cancel 1"]
    assert [op["state"] for op in view["operations"][:3]] == ["undone", "succeeded", "undone"]
    assert "may be the same action as its undo" in view["reason"]


def test_the_refunds_of_a_deep_tree_are_prepared_in_a_few_loads(flow):
    for number in range(35):
        middle = flow.child(f"middle{number}")
        leaf = middle.child(f"leaf{number}")
        leaf.do(f"hold {number}")
        leaf.ask("commit")
        middle.ask("commit")
    flow.script("capture last", answer(422))
    flow.do("hold last", *calls("log", 130))

    flow.ask("commit", headers=PATIENT)

    flow.when("compensated")
    assert flow.effects()[-36:] == ["release last", *calls("refund", 35)[::-1]]


def test_an_abort_cancels_on_every_page_before_it_waits(flow):
    flow.script("book 0", hold := Hold(flow.shop.act()))
    flow.write("book 0", headers={"Prefer": "respond-async"})
    flow.wait_for("book 0")
    flow.do(*calls("log"), "mail 0")

    assert outcome(flow.ask("abort", headers={"Prefer": "wait=2"})) == (202, "compensating")

    eventually(lambda: outcome(flow.write("mail 0")) == (410, "cancelled"))
    hold.release()
    flow.when("compensated")


@pytest.mark.parametrize("count", [UNDOS_AT_ONCE + 2, LONG])
def test_a_pending_undo_holds_back_no_later_ones_but_only_the_end(flow, shop, count):
    last = f"unblind {count - 1}"
    flow.script(last, answer(202, {"status": "pending", "id": "x"}))
    shop.script(f"{flow.path(last)}/x", answer(200, {"status": "pending"}))
    flow.do(*calls("blind", count))

    flow.ask("abort", headers={"Prefer": "wait=15"})

    eventually(lambda: flow.effects()[count:] == calls("unblind", count - 1)[::-1])
    assert flow.view()["state"] == "compensating"
    shop.script(f"{flow.path(last)}/x", answer(200, {"status": "succeeded"}))
    assert outcome(flow.ask("abort", headers=PATIENT)) == (200, "compensated")


@pytest.mark.usefixtures("virtual_only")
def test_a_batch_takes_only_a_few_commands_that_scan_a_workflow(flow, monkeypatch):
    flow.do(*calls("log"))
    scanned, scan = [], Snapshot.scan
    monkeypatch.setattr(
        Snapshot, "scan", lambda self, count: scan(self, count) or scanned.append(self.scanned)
    )

    with clock.thread_pool(20) as callers:
        writes = [callers.submit(flow.write, call) for call in calls("counted", 20)]

    assert [each.result().status_code for each in writes] == [200] * 20
    assert 2 * LONG <= max(scanned) < SCANNED_PER_BATCH + LONG + 20


def test_an_abort_counts_the_effects_that_remain_on_every_page(flow):
    flow.do(*calls("plain"), "book 0")

    flow.ask("abort", headers=PATIENT)

    assert flow.when("failed")["reason"].endswith(f"it has no undo; and {LONG - 5} more.")
    assert flow.effects()[LONG:] == ["book 0", "cancel 0"]


def test_a_retry_reaches_a_failed_undo_on_a_later_page(flow):
    flow.script("cancel 0", answer(422), flow.shop.act())
    flow.do(*calls("log"), "book 0")
    flow.ask("abort", headers=PATIENT)
    flow.when("failed")

    flow.operate("retry").raise_for_status()

    flow.when("compensated")
    assert flow.effects()[LONG:] == ["book 0", "cancel 0"]


def test_a_resume_reaches_a_queued_write_on_a_later_page(flow):
    flow.script("later 0", answer(429), flow.shop.act())
    flow.do(*calls("log"), "later 0")
    flow.ask("pause")
    clock.sleep(2)
    assert "later 0" not in flow.effects()

    flow.operate("resume").raise_for_status()

    eventually(lambda: flow.effects()[LONG:] == ["later 0"])


def test_a_commit_confirms_every_reservation_in_order_and_then_sends(flow):
    child = flow.child("a")
    flow.write("mail 0")
    for number, call in enumerate(calls("hold")):
        (flow, child)[number % 2].do(call)
    child.write("mail 1")
    flow.do("capture 4")
    assert outcome(child.ask("commit")) == (200, "committed")

    flow.ask("commit", headers=PATIENT)

    flow.when("committed")
    captures = [call for call in calls("capture") if call != "capture 4"]
    assert flow.effects() == [*calls("hold"), "capture 4", *captures, "mail 0", "mail 1"]


def test_a_commit_confirms_nothing_once_a_reservation_on_another_page_has_expired(flow):
    flow.do("hold 0", *calls("log"), "short 1")
    clock.sleep(3)

    flow.ask("commit", headers=PATIENT)

    assert "has expired" in flow.when("compensated")["reason"]
    assert flow.effects()[LONG + 2 :] == ["release 1", "release 0"]


def test_a_commit_is_refused_for_an_unknown_write_behind_a_page_of_waiting_ones(flow):
    flow.do(*calls("mail"))
    flow.script("blind 0", drop())
    unknown = flow.write("blind 0").json()["operation"]

    refused = flow.ask("commit", headers=PATIENT)

    assert outcome(refused) == (409, "wrong_state")
    assert unknown in refused.json()["message"]
    assert "- and more, which are not listed" in flow.view()["brief"]
    assert flow.effects() == []


@pytest.mark.usefixtures("virtual_only")
def test_no_load_grows_with_the_workflow(flow, loads):
    flow.do(*calls("log", 4 * PAGE_ROWS), *calls("book", 5))

    flow.view()
    flow.operate("migrate").raise_for_status()
    flow.ask("abort", headers=PATIENT)

    flow.when("compensated")
    assert 0 < max(loads) < 4 * PAGE_ROWS


@pytest.mark.usefixtures("virtual_only")
def test_adding_and_ending_a_child_does_not_load_its_siblings(flow, loads):
    for number in range(40):
        loads.clear()
        child = flow.child(number)
        child.do(f"book {number}")
        assert child.ask("abort" if number % 2 else "commit").status_code == 200

    assert 0 < max(loads) < 20


@pytest.mark.slow
def test_a_rule_over_all_operations_is_refused_past_its_limit(flow):
    flow.do(*calls("log", variables.MAX_OPERATIONS), "counted 0")

    refused = flow.write("counted 1")

    assert outcome(refused) == (403, "denied")
    assert f"limited to workflows of {variables.MAX_OPERATIONS} calls" in refused.json()["message"]
    assert flow.effects()[-1] == "counted 0"


def test_a_rule_over_all_operations_is_refused_past_its_limit_in_bytes(flow):
    for call in calls("log", 2):
        flow.write(call, content=bytes(variables.MAX_OPERATIONS_BYTES // 2 + 1)).raise_for_status()

    refused = flow.write("counted 0")

    assert outcome(refused) == (403, "denied")
    assert f"{variables.MAX_OPERATIONS_BYTES} bytes" in refused.json()["message"]
    assert flow.effects() == calls("log", 2)


def test_a_pending_undo_on_an_early_page_holds_up_only_the_end_of_the_abort(flow, shop):
    first, second = flow.child("a"), flow.child("b")
    first.script("unblind x", answer(202, {"status": "pending", "id": "x"}))
    shop.script(f"{first.path('unblind x')}/x", answer(200, {"status": "pending"}))
    first.do("blind x")
    second.do(*calls("book", LONG))
    first.ask("abort", headers={"Prefer": "wait=15"})

    assert flow.ask("abort", headers={"Prefer": "wait=25"}).json()["state"] == "compensating"

    assert len([each for each in flow.effects() if each.startswith("cancel")]) == LONG
    shop.script(f"{first.path('unblind x')}/x", answer(200, {"status": "succeeded"}))
    flow.when("compensated")
