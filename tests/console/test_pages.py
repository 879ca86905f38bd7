"""What the pages say, on both ledgers."""

import re
import subprocess
import sys
import uuid

import pytest

from tests.console.desk import CARD, ROOT, ConsoleProxy, ConsoleUser, links, next_page, text_of
from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def desk(tmp_path_factory, upstream, module_ledger_url):
    with ConsoleProxy(tmp_path_factory.mktemp("console"), upstream, module_ledger_url) as proxy:
        yield proxy


@pytest.fixture
def visitor(desk):
    return ConsoleUser(desk)


def test_a_new_ledger_starts_empty_and_then_counts_what_happened(ledger_url, tmp_path, upstream, case):
    with ConsoleProxy(tmp_path, upstream, ledger_url) as desk:
        visitor = ConsoleUser(desk)
        empty = [text_of(visitor.get(page)) for page in ("", "operations", "workflows", "dashboard")]
        upstream.script(f"/{case}-declined/charges", answer(402))
        for _ in range(3):
            desk.charge(case)
            desk.charge(f"{case}-declined")
        eventually(lambda: "2 answered with the first result" in text_of(visitor.get("dashboard")))
        desk.charge(case, amount=6)
        desk.restart()
        desk.failed_undo(f"{case}-trip")

        dashboard = text_of(visitor.get("dashboard"))

        assert "1 thing needs you" in text_of(visitor.get(""))
    for page, words in zip(
        empty, ("Nothing needs you", "No operations", "No workflows", "No step"), strict=True
    ):
        assert words in page
    assert len(desk.charges(case)) == 1
    assert "Duplicates prevented 3 2 answered with the first result, and 1 refused" in dashboard
    assert re.search(
        r"open 2 .* failed 1 Time per step .* pay on shop \d.* undo was made. pay on shop 1", dashboard
    )


def test_an_operation_shows_its_attempts_and_what_a_refused_retry_changed(desk, visitor, case):
    desk.upstream.script(f"/{case}/charges", answer(429), answer(body=b'{"total": 12345678901234567890.10}'))
    desk.charge(case)
    op = operation_id(desk.charge(case))
    desk.charge(case, amount=6)

    page = text_of(visitor.get("search", q=f" {op.upper()} "))

    assert re.search(r"Attempt 1 not executed .*429.* Attempt 2 succeeded", page)
    assert "It had changed amount" in page
    assert "12345678901234567890.1" in page


def test_a_workflow_draws_its_steps_children_and_undos(desk, visitor, case):
    desk.charge(case, step="fee")
    desk.charge(case, workflow=f"{case}/hotel", step="deposit", headers={"Onceward-Parent": case})
    desk.post(f"/_onceward/v1/workflows/{case}/abort")
    [root, _] = links(visitor.get("search", q=case[:-1]), "workflows")

    page = text_of(visitor.get(root))

    order = [
        "fee undone",
        "undo fee succeeded",
        f"{case}/hotel compensated",
        "deposit undone",
        "undo deposit",
    ]
    assert re.search(".*".join(order), page), page


def test_no_page_shows_a_redacted_field(desk, visitor, case):
    desk.upstream.script(f"/{case}/charges", answer(body={"card": CARD}))
    desk.failed_undo(case)
    operations = links(visitor.get("operations", workflow=case), "operations")
    pages = ["", "operations", "dashboard", f"search?q={case}", *operations]

    shown = [visitor.get(page).raise_for_status().text for page in pages]

    assert len(operations) == 2
    assert not [page for page, text in zip(pages, shown, strict=True) if CARD in text]


def test_the_inbox_holds_a_commit_a_missed_deadline_and_an_effect_that_was_not_undone(desk, visitor, case):
    commit, late, kept = f"{case}-big", f"{case}-late", f"{case}-kept"
    desk.charge(commit)
    desk.post(f"/_onceward/v1/workflows/{commit}/commit", wait=0)
    missed = {"deadline": "2020-01-01T00:00:00Z", "on_deadline": "review"}
    desk.request("PUT", f"/_onceward/v1/workflows/{late}", json=missed).raise_for_status()
    no_card = operation_id(desk.charge(kept, card=None))
    desk.post(f"/_onceward/v1/workflows/{kept}/abort")
    eventually(lambda: late in visitor.get("").text)

    inbox = text_of(visitor.get(""))
    pages = {name: links(visitor.get("search", q=name[:-1]), "workflows")[0] for name in (commit, late, kept)}
    for page, action in (
        (pages[commit], "approve"),
        (pages[late], "abort"),
        (f"operations/{no_card}", "undone"),
        (pages[kept], "retry"),
    ):
        assert visitor.post(page, visitor.form(page, action)).status_code == 303

    order = ["Commits to approve", commit, "Flagged operations", kept, "Workflows to review", late]
    assert re.search(".*".join(order), inbox), inbox
    for name, state in ((commit, "committed"), (late, "compensated"), (kept, "compensated")):
        desk.workflow_when(name, state)
    assert case not in visitor.get("").text


def test_the_inbox_says_when_the_ledger_is_on_hold(visitor, module_ledger_url):
    def inbox_after(command):
        subprocess.run(
            [sys.executable, "-m", "onceward", "ledger", command, "--ledger", module_ledger_url], check=True
        )
        return text_of(visitor.get(""))

    held, released = inbox_after("hold"), inbox_after("release")

    assert ("The ledger is on hold" in held, "on hold" in released) == (True, False)


def test_paging_gives_each_row_once(desk, visitor, case):
    for number in range(53):
        desk.charge(case, workflow=f"{case}-{number:02}")

    for start, section in (
        ("operations", "operations"),
        ("workflows", "workflows"),
        (f"search?q={case}", "workflows"),
    ):
        pages = [visitor.get(start)]
        while following := next_page(pages[-1]):
            pages.append(visitor.get(following))

        rows = [row for page in pages for row in links(page, section)]
        names = [name for page in pages for name in re.findall(rf"<bdi>({case}-\d+)", page.text)]
        assert (len(pages) > 1, len(set(rows))) == (True, len(rows))
        assert sorted(names) == [f"{case}-{number:02}" for number in range(53)]


def test_a_decision_about_an_earlier_attempt_is_refused(desk, visitor, case):
    desk.upstream.script(f"/{case}/charges", drop())
    op = operation_id(desk.charge(case))
    stale = visitor.form(f"operations/{op}", "not_executed")
    desk.decide(op, "resolve", outcome="not_executed")
    desk.charge(case)

    refused = visitor.post(f"operations/{op}", stale)

    assert (refused.status_code, "has moved on" in text_of(refused)) == (409, True)
    assert desk.charge(case).json()["code"] == "outcome_unknown"
    assert len(desk.charges(case)) == 2


def test_an_answer_given_with_a_success_is_what_a_retry_gets(desk, visitor, case):
    page = f"operations/{desk.unknown(case)}"
    form = visitor.form(page, "succeeded")
    exact = '{"id": "ch_9", "total": 12345678901234567.80}'
    bad = [{"response": "{oops"}, {"reason": "x" * 2001}, {"reason": "\0"}, {"action": "approve"}]

    assert [visitor.post(page, form | each).status_code for each in bad] == [400] * len(bad)
    assert visitor.post(page, form | {"response": exact}).status_code == 303
    assert (desk.charge(case).text, len(desk.charges(case))) == (exact, 1)


@pytest.mark.parametrize(
    ("page", "status"),
    [
        ("operations?cursor=nonsense", 400),
        ("operations?state=sleepy", 400),
        ("workflows?colour=red", 400),
        ("search?q=%00", 400),
        (f"operations/{uuid.UUID(int=0)}", 404),
        ("workflows/%00", 404),
    ],
)
def test_bad_input_gets_a_page_that_says_so(visitor, page, status):
    refused = visitor.get(page)

    assert (refused.status_code, "Go to the inbox" in refused.text) == (status, True)


def test_an_answer_of_any_depth_breaks_no_page(desk, visitor, case):
    desk.upstream.script(f"/{case}/notes", answer(500, b"[" * 1000 + b"]" * 1000))
    refused = desk.post(f"/{case}/notes", workflow=case)

    pages = [visitor.get(page) for page in ("", f"operations/{operation_id(refused)}")]

    assert [page.status_code for page in pages] == [200, 200]
    assert refused.json()["code"] == "outcome_unknown"


def test_signing_in_after_a_late_sign_out_leads_to_the_inbox(desk):
    asked = desk.http.post(f"{desk.admin_url}{ROOT}/sign-out")

    assert re.search(r'name="back" value="([^"]*)"', asked.text)[1] == f"{ROOT}/"


def test_an_approver_is_shown_whose_account_it_is_for(desk, visitor, case):
    held = desk.approval(case, headers={"X-Account": "acct_<b>7"})

    assert "acct_<b>7" in text_of(visitor.get(f"operations/{held}"))
    assert desk.admin("GET", f"/v1/operations/{held}").json()["key_headers"] == {"x-account": "acct_<b>7"}
