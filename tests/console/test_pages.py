"""What the pages say, on both ledgers."""

import re
import sqlite3
import uuid
from contextlib import closing

import pytest

from tests.console.support import CARD, ROOT, VIEWER, ConsoleProxy, ConsoleUser, links, next_page, text_of
from tests.support.forking import run_onceward
from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream, module_ledger_url):
    with ConsoleProxy(tmp_path_factory.mktemp("console"), upstream, module_ledger_url) as proxy:
        yield proxy


@pytest.fixture
def user(proxy):
    return ConsoleUser(proxy)


def test_a_new_ledger_starts_empty_and_then_counts_what_happened(ledger_url, tmp_path, upstream, case):
    with ConsoleProxy(tmp_path, upstream, ledger_url) as proxy:
        user = ConsoleUser(proxy)
        empty = [text_of(user.get(page)) for page in ("", "operations", "workflows", "dashboard")]
        upstream.script(f"/{case}-declined/charges", answer(402))
        for _ in range(3):
            proxy.charge(case)
            proxy.charge(f"{case}-declined")
        eventually(lambda: "2 answered with the first result" in text_of(user.get("dashboard")))
        proxy.charge(case, amount=6)
        proxy.restart()
        proxy.failed_undo(f"{case}-trip")

        dashboard = text_of(user.get("dashboard"))

        assert "1 thing needs you" in text_of(user.get(""))
    for page, words in zip(
        empty, ("Nothing needs you", "No operations", "No workflows", "No step"), strict=True
    ):
        assert words in page
    assert len(proxy.charges(case)) == 1
    assert re.search(r"prevented 3 2 answered with the first result, 0 refused .*, and 1 refused", dashboard)
    assert re.search(r"open 2 .* failed 1 Time per step .* pay on shop \d.* No undo has succeeded", dashboard)


def test_an_operation_shows_its_attempts_and_what_a_refused_retry_changed(proxy, user, case):
    proxy.upstream.script(f"/{case}/charges", answer(429), answer(body=b'{"total": 12345678901234567890.10}'))
    proxy.charge(case)
    op = operation_id(proxy.charge(case))
    proxy.charge(case, amount=6)

    page = text_of(user.get("search", q=f" {op.upper()} "))

    assert re.search(r"Attempt 1 not executed .*429.* Attempt 2 succeeded", page)
    assert "It had changed amount" in page
    assert "12345678901234567890.1" in page


def test_a_workflow_draws_its_steps_children_and_undos(proxy, user, case):
    proxy.charge(case, step="fee")
    proxy.charge(case, workflow=f"{case}/hotel", step="deposit", headers={"Onceward-Parent": case})
    proxy.post(f"/_onceward/v1/workflows/{case}/abort")
    [root, _] = links(user.get("search", q=case[:-1]), "workflows")

    page = text_of(user.get(root))

    order = [
        "fee undone",
        "undo fee succeeded",
        f"{case}/hotel compensated",
        "deposit undone",
        "undo deposit",
    ]
    assert re.search(".*".join(order), page), page


def test_no_page_shows_a_redacted_field(proxy, user, case):
    proxy.upstream.script(f"/{case}/charges", answer(body={"card": CARD}))
    proxy.failed_undo(case)
    operations = links(user.get("operations", workflow=case), "operations")
    pages = ["", "operations", "dashboard", f"search?q={case}", *operations]

    shown = [user.get(page).raise_for_status().text for page in pages]

    assert len(operations) == 2
    assert not [page for page, text in zip(pages, shown, strict=True) if CARD in text]


def test_the_inbox_holds_a_commit_a_missed_deadline_and_an_effect_that_was_not_undone(proxy, user, case):
    commit, late, kept = f"{case}-big", f"{case}-late", f"{case}-kept"
    proxy.charge(commit)
    proxy.post(f"/_onceward/v1/workflows/{commit}/commit", wait=0)
    missed = {"deadline": "2020-01-01T00:00:00Z", "on_deadline": "review"}
    proxy.request("PUT", f"/_onceward/v1/workflows/{late}", json=missed).raise_for_status()
    no_card = operation_id(proxy.charge(kept, card=None))
    proxy.post(f"/_onceward/v1/workflows/{kept}/abort")
    eventually(lambda: late in user.get("").text)

    inbox = text_of(user.get(""))
    pages = {name: links(user.get("search", q=name[:-1]), "workflows")[0] for name in (commit, late, kept)}
    for page, action in (
        (pages[commit], "approve"),
        (pages[late], "abort"),
        (f"operations/{no_card}", "undone"),
        (pages[kept], "retry"),
    ):
        assert user.post(page, user.form(page, action)).status_code == 303

    order = ["Commits to approve", commit, "Flagged operations", kept, "Workflows to review", late]
    assert re.search(".*".join(order), inbox), inbox
    for name, state in ((commit, "committed"), (late, "compensated"), (kept, "compensated")):
        proxy.workflow_when(name, state)
    assert case not in user.get("").text


def test_the_inbox_says_when_the_ledger_is_on_hold(user, module_ledger_url):
    def inbox_after(command):
        run_onceward("ledger", command, "--ledger", module_ledger_url).check_returncode()
        return text_of(user.get(""))

    held, released = inbox_after("hold"), inbox_after("release")

    assert ("The ledger is on hold" in held, "on hold" in released) == (True, False)


def test_paging_gives_each_row_once(proxy, user, case):
    for number in range(53):
        proxy.charge(case, workflow=f"{case}-{number:02}")

    for start, section in (
        ("operations", "operations"),
        ("workflows", "workflows"),
        (f"search?q={case}", "workflows"),
    ):
        pages = [user.get(start)]
        while following := next_page(pages[-1]):
            pages.append(user.get(following))

        rows = [row for page in pages for row in links(page, section)]
        listed = [page.text.rpartition("Workflows whose names")[2] for page in pages]
        names = [name for text in listed for name in re.findall(rf"<bdi>({case}-\d+)", text)]
        assert (len(pages) > 1, len(set(rows))) == (True, len(rows))
        assert sorted(names) == [f"{case}-{number:02}" for number in range(53)]


def test_a_decision_about_an_earlier_attempt_is_refused(proxy, user, case):
    proxy.upstream.script(f"/{case}/charges", drop())
    op = operation_id(proxy.charge(case))
    stale = user.form(f"operations/{op}", "not_executed")
    proxy.decide(op, "resolve", outcome="not_executed")
    proxy.charge(case)

    refused = user.post(f"operations/{op}", stale | {"reason": "Not in <billing>"})

    assert (refused.status_code, "has been sent again" in text_of(refused)) == (409, True)
    assert 'value="Not in &lt;billing&gt;"' in refused.text
    assert proxy.charge(case).json()["code"] == "outcome_unknown"
    assert len(proxy.charges(case)) == 2


def test_an_answer_given_with_a_success_is_what_a_retry_gets(proxy, user, case):
    page = f"operations/{proxy.unknown(case)}"
    form = user.form(page, "succeeded")
    exact = '{"id": "ch_9", "total": 12345678901234567.80}'
    bad = [{"response": "{oops"}, {"reason": "x" * 2001}, {"reason": "\0"}, {"action": "approve"}]

    assert [user.post(page, form | each).status_code for each in bad] == [400] * len(bad)
    assert user.post(page, form | {"response": exact}).status_code == 303
    assert (proxy.charge(case).text, len(proxy.charges(case))) == (exact, 1)


@pytest.mark.parametrize(
    ("page", "status"),
    [
        ("workflows?colour=red", 400),
        ("search?q=%00", 400),
        (f"operations/{uuid.UUID(int=0)}", 404),
        ("workflows/%00", 404),
    ],
)
def test_bad_input_gets_a_page_that_says_so(user, page, status):
    refused = user.get(page)

    assert (refused.status_code, "Go to the inbox" in refused.text) == (status, True)


@pytest.mark.parametrize(
    ("page", "query", "advice"),
    [
        ("operations", {"q": "cus_1", "since": "last tuesday"}, "an age such as 30m"),
        ("operations", {"state": "sleepy"}, "awaiting_approval"),
        ("search", {"q": "x" * 10_000}, "at most 1000 characters"),
    ],
)
def test_a_refused_filter_says_why_and_keeps_what_was_typed(user, page, query, advice):
    refused = user.get(page, **query)

    assert (refused.status_code, advice in text_of(refused)) == (400, True)
    assert all(f'name="{name}" value="{value}"' in refused.text for name, value in query.items())


def test_a_bulk_action_takes_what_its_filter_matches_and_skips_what_has_changed(proxy, user, case):
    kept, denied = (proxy.approval(f"{case}-{number}", customer=case) for number in range(2))
    other, _ = proxy.approval(f"{case}-other"), proxy.charge(f"{case}-paid", customer=case)
    form = {"csrf": user.csrf, "label": "Approve"}
    review = user.post("bulk/review", form | {"scope": "all", "filters": f"q={case}&since=1h"})
    items = re.findall(r'name="item" value="([^"]*)"', review.text)
    proxy.decide(denied, "deny")

    results = [text_of(user.post("bulk/confirm", form | {"item": items})) for _ in range(2)]

    assert re.search("Approve: 2 operations .* 1 will be left out", text_of(review))
    for page in results:
        assert re.search(f"1 done, 1 skipped .*{denied[:8]}.* changed since you looked.*{kept[:8]}", page)
    proxy.operation_when(kept, state="succeeded")
    assert [len(proxy.charges(f"{case}-{name}")) for name in (0, 1, "other")] == [1, 0, 0]
    assert user.post("bulk/review", form).status_code == 400
    viewer = ConsoleUser(proxy, VIEWER)
    assert viewer.post("bulk/confirm", form | {"csrf": viewer.csrf, "item": items}).status_code == 403
    proxy.decide(other, "deny")


def test_a_bulk_approval_leaves_out_a_call_whose_arguments_it_cannot_show(proxy, user, case):
    large = proxy.approval(case, note="x" * 70_000)

    review = user.post(
        "bulk/review", {"csrf": user.csrf, "label": "Approve", "scope": "all", "filters": f"workflow={case}"}
    )

    assert re.search("Approve: 0 operations .* Open it to approve it", text_of(review))
    proxy.decide(large, "deny")


def test_a_ticked_success_overrules_a_verdict_that_the_same_attempt_had_no_effect(proxy, user, case):
    op = proxy.unknown(case)
    form = {"csrf": user.csrf, "label": "It happened"}
    ticked = f"{op} {proxy.operation(op)['revision']}"
    proxy.decide(op, "resolve", outcome="not_executed", reason="Not seen")

    review = user.post("bulk/review", form | {"item": ticked})
    user.post("bulk/confirm", form | {"item": re.findall(r'name="item" value="([^"]*)"', review.text)})

    assert "Overrules “It did not happen”" in text_of(review)
    assert (proxy.charge(case).status_code, len(proxy.charges(case))) == (200, 1)


def test_a_form_whose_session_has_ended_keeps_what_was_typed(proxy, user, case):
    page = f"operations/{proxy.unknown(case)}"
    form = user.form(page, "succeeded") | {"response": '{"id": "<b>ch_1"}'}
    user.post("sign-out", {"csrf": user.csrf})

    asked = user.post(page, form)

    assert (asked.status_code, "<b>ch_1" in asked.text) == (401, False)
    assert re.search('Your token .* You typed: {"id": "<b>ch_1"}', text_of(asked))


def test_a_second_click_on_a_workflow_does_not_say_that_nothing_was_changed(proxy, user, case):
    proxy.charge(case)
    [page] = links(user.get("search", q=case), "workflows")
    form = user.form(page, "pause") | {"reason": "Looks wrong"}

    first, second = user.post(page, form), user.post(page, form)

    assert first.status_code == 303
    assert re.search("Your last decision on it is recorded .* You typed: Looks wrong", text_of(second))


def test_an_answer_of_any_depth_breaks_no_page(proxy, user, case):
    proxy.upstream.script(f"/{case}/notes", answer(500, b"[" * 1000 + b"]" * 1000))
    refused = proxy.post(f"/{case}/notes", workflow=case)

    pages = [user.get(page) for page in ("", f"operations/{operation_id(refused)}")]

    assert [page.status_code for page in pages] == [200, 200]
    assert refused.json()["code"] == "outcome_unknown"


def test_signing_in_after_a_late_sign_out_leads_to_the_inbox(proxy):
    asked = proxy.http.post(f"{proxy.admin_url}{ROOT}/sign-out")

    assert re.search(r'name="back" value="([^"]*)"', asked.text)[1] == f"{ROOT}/"


def test_an_approver_is_shown_whose_account_it_is_for(proxy, user, case):
    held = proxy.approval(case, headers={"X-Account": "acct_<b>7"})

    assert "acct_<b>7" in text_of(user.get(f"operations/{held}"))
    assert proxy.admin("GET", f"/v1/operations/{held}").json()["key_headers"] == {"x-account": "acct_<b>7"}


def test_a_row_that_cannot_be_read_is_not_shown_as_an_outage(tmp_path, upstream, case):
    with ConsoleProxy(tmp_path, upstream, f"sqlite:///{tmp_path}/ledger.db") as proxy:
        op = operation_id(proxy.charge(case))
        with closing(sqlite3.connect(tmp_path / "ledger.db", isolation_level=None)) as db:
            db.execute("UPDATE onceward_operations SET record = '[]'")

        page = ConsoleUser(proxy).get(f"operations/{op}")

    assert page.status_code == 503
    assert "A row of the ledger cannot be read" in page.text


def test_a_body_that_cannot_be_read_leaves_the_rest_of_a_list(tmp_path, upstream, case):
    with ConsoleProxy(
        tmp_path, upstream, f"sqlite:///{tmp_path}/ledger.db", ONCEWARD_SECRET_KEY="k" * 44
    ) as proxy:
        proxy.approval(f"{case}-lost")
        with closing(sqlite3.connect(tmp_path / "ledger.db", isolation_level=None)) as db:
            db.execute("UPDATE onceward_payloads SET data = substr(data, 1, length(data) - 1)")
        proxy.restart()
        proxy.post(f"/{case}/notes", workflow=case, json={"customer": "cus_readable"})

        inbox, listed = (ConsoleUser(proxy).get(page) for page in ("", "operations"))

    assert (inbox.status_code, f"{case}-lost" in inbox.text, "been altered" in inbox.text) == (
        200,
        True,
        True,
    )
    assert re.search(f"cus_readable.*{case}-lost", text_of(listed))


def test_an_operation_says_which_rule_held_or_sent_a_call_like_it(proxy, user, case):
    def post(text, **headers):
        return proxy.post(f"/{case}/notes", workflow=case, json={"text": text}, headers=headers)

    first, held = post("Hello"), post("hello")
    second = post("hello", **{"Onceward-Again": held.json()["again"], "Onceward-Run": "<b>2"})

    pages = [text_of(user.get(f"operations/{operation_id(each)}")) for each in (first, second)]
    assert "Nothing was sent. It differs from an earlier call only in formatting. formatting" in pages[0]
    assert "Sent because Its caller confirmed that a second effect is meant. confirmed" in pages[1]
    assert "Run <b>2" in pages[1]
