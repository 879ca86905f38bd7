"""What the person on call does, in Chromium. Effects are counted at the upstream."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.console.browsing import card, search, settle, sign_in
from tests.console.support import OPERATOR, ROOT, SECOND_OPERATOR, VIEWER, ConsoleProxy
from tests.console.tls_proxy import tls_proxy
from tests.process.ledgers import only_on
from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module


@pytest.fixture
def proxy(tmp_path, upstream):
    """Each test has an inbox of its own."""
    with ConsoleProxy(tmp_path, upstream, f"sqlite:///{tmp_path}/ledger.db") as proxy:
        yield proxy


def charge_each(proxy, case, names, amount):
    """Make one charge in each of these workflows, and return the answers."""
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(lambda name: proxy.charge(case, amount, workflow=name, order=name), names))


def leave_unknowns(proxy, case, count):
    names = [f"{case}-{number}" for number in range(count)]
    proxy.upstream.script(f"/{case}/charges", drop())
    answers = charge_each(proxy, case, names, 5)
    proxy.upstream.script(f"/{case}/charges", answer())
    assert {each.json()["code"] for each in answers} == {"outcome_unknown"}
    return names


def arrivals_by_order(proxy, case):
    return Counter(each.json()["order"] for each in proxy.charges(case))


def choose_all(page, section, action):
    page.locator(section).get_by_label("All ").click()
    page.locator(section).get_by_role("button", name=action, exact=True).click()
    expect(page.get_by_role("button", name="Confirm")).to_be_visible()
    page.wait_for_load_state()


def confirm(page):
    page.get_by_role("button", name="Confirm").click()


def rows(page):
    return page.locator(".row.operation")


@pytest.mark.slow
@only_on("postgres")
def test_two_operators_clear_an_outage_through_two_replicas(ledger_url, tmp_path, upstream, browser, case):
    lost, held, clicks = f"{case}-lost", f"{case}-held", []
    with (
        ConsoleProxy(tmp_path, upstream, ledger_url) as one,
        ConsoleProxy(tmp_path, upstream, ledger_url) as two,
        tls_proxy(tmp_path, [one.admin_url, two.admin_url]) as url,
        browser.new_context(base_url=url, ignore_https_errors=True) as first_browser,
        browser.new_context(base_url=url, ignore_https_errors=True) as second_browser,
    ):
        upstream.script(f"/{case}/charges", answer(body={"id": "ch_3NqA7x"}))
        for replica in [one, two] * 10 + [one]:
            paid = replica.charge(case, 42, customer="cus_Q8w1")
        unknowns, approvals = leave_unknowns(one, lost, 200), [f"{held}-{number}" for number in range(50)]
        charge_each(two, held, approvals, 900)
        eventually(lambda: one.operation(paid)["replays"]["count"] == 20)
        first_browser.expose_function("countClick", lambda: clicks.append(1))
        first_browser.add_init_script("addEventListener('click', () => countClick(), true)")
        first, second = first_browser.new_page(), second_browser.new_page()
        sign_in(first, OPERATOR)
        sign_in(second, SECOND_OPERATOR)

        search(first, "cus_Q8w1")
        expect(rows(first)).to_contain_text(["20 replays"])
        rows(first).get_by_role("link").first.click()
        expect(first.locator(".evidence")).to_contain_text("ch_3NqA7x")
        expect(first.locator("#history")).to_contain_text("20 replays")

        # The second operator's verdicts arrive after the calls were sent again, and lost again.
        first.get_by_role("link", name="Inbox", exact=True).click()
        for page in (first, second):
            choose_all(page, "#unknown", "It did not happen")
        confirm(first)
        expect(first.get_by_role("heading", level=1)).to_contain_text("200 done, 0 skipped")
        upstream.script(f"/{lost}/charges", drop())
        charge_each(two, lost, unknowns, 5)
        confirm(second)
        expect(second.get_by_role("heading", level=1)).to_contain_text("0 done, 200 skipped")
        expect(rows(second).filter(has_text="sent again")).to_have_count(200)
        charge_each(one, lost, unknowns, 5)

        # Both approve the same calls at once.
        for page in (first, second):
            page.get_by_role("link", name="Inbox", exact=True).click()
            choose_all(page, "#approvals", "Approve")
        for page in (first, second):
            page.get_by_role("button", name="Confirm").click(no_wait_after=True)
        for page in (first, second):
            expect(page.get_by_role("heading", level=1)).to_contain_text("skipped")
        assert sum(page.locator("#decided .row").count() for page in (first, second)) == 50
        eventually(lambda: len(one.operations(state="succeeded")) == 51)

    assert 8 <= len(clicks) < 20
    assert len(upstream.arrivals(f"/{case}/charges")) == 1
    assert arrivals_by_order(one, lost) == dict.fromkeys(unknowns, 2)
    assert arrivals_by_order(one, held) == dict.fromkeys(approvals, 1)
    assert len({line for line in (tmp_path / "replicas.log").read_text().splitlines() if "POST" in line}) == 2


@pytest.mark.slow
def test_the_search_box_finds_a_customer_a_charge_an_order_and_a_short_id(proxy, page, case):
    proxy.upstream.script(f"/{case}/charges", answer(body={"id": "ch_3NqA7x"}), answer())
    op = operation_id(proxy.charge(case, 42, workflow="order-5001", customer="cus_Q8w1"))
    proxy.charge(case, 43, workflow="order-5002", customer="cus_other1")
    sign_in(page, VIEWER)

    for text in ("cus_Q8w1", "CH_3NQA7X", "5001", op[:8]):
        search(page, text)

        expect(rows(page)).to_have_count(1)
        expect(rows(page)).to_contain_text("amount 42")
        expect(rows(page)).to_contain_text("customer cus_Q8w1")
        expect(rows(page)).to_contain_text(op[:8])
        expect(page.locator("main [method=post], main [type=checkbox]")).to_have_count(0)
    for text in ("%", "' OR 1=1 --", '"><img src=x>'):
        search(page, text)

        expect(page.get_by_role("heading", level=1)).to_contain_text(text)
        expect(page.locator("main img, .row")).to_have_count(0)


@pytest.mark.slow
def test_an_inbox_of_250_is_shared_out_keeps_its_place_and_is_cleared_at_once(proxy, page, browser, case):
    lost, held = f"{case}-lost", f"{case}-held"
    unknowns, approvals = leave_unknowns(proxy, lost, 200), [f"{held}-{number}" for number in range(50)]
    charge_each(proxy, held, approvals, 900)
    sign_in(page, OPERATOR)
    shown = page.locator("#unknown h3").all_inner_texts()
    with browser.new_context(base_url=proxy.admin_url) as other_browser:
        other = other_browser.new_page()
        sign_in(other, SECOND_OPERATOR)
        assert set(other.locator("#unknown h3").all_inner_texts()) != set(shown)

    sixth = page.locator("#unknown article").nth(5)
    sixth.get_by_text("It happened", exact=True).click()
    sixth.get_by_role("button", name="Confirm: It happened").click()

    expect(page.get_by_role("status")).to_be_in_viewport()
    expect(page.locator("h3:has(:focus)")).to_have_text(shown[6])
    expect(page.locator(":focus")).to_be_in_viewport()
    for section, action in (("#unknown", "It happened"), ("#approvals", "Approve")):
        choose_all(page, section, action)
        confirm(page)
        page.get_by_role("link", name="Go back").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing needs you")
    eventually(lambda: len(proxy.operations(state="succeeded", limit=500)) == 250)
    assert {each.status_code for each in charge_each(proxy, lost, unknowns, 5)} == {200}
    assert arrivals_by_order(proxy, lost) == dict.fromkeys(unknowns, 1)
    assert arrivals_by_order(proxy, held) == dict.fromkeys(approvals, 1)


@pytest.mark.slow
def test_an_approver_sees_the_amount_the_customer_the_rule_and_every_field(proxy, page, case):
    body = {f"line_{number}": number for number in range(1200)} | {"memo": "x" * 30_000 + "the end"}
    body |= {"currency": "eur", "customer": "cus_Q8w1", "amount": 900}
    op = operation_id(proxy.post(f"/{case}/charges", workflow=case, json=body))
    sign_in(page, OPERATOR)

    for path in ("/", f"{ROOT}/operations/{op}"):
        page.goto(path)
        page.get_by_text("Show all 1,204 fields").click()

        names = page.locator(".fields dt").all_inner_texts()
        assert (names[:2], "currency" in names[:5]) == (["amount", "customer"], True)
        expect(page.get_by_role("article")).to_contain_text("args.amount > 500")
        for text in ('"line_1199": 1199', "the end"):
            assert text in page.get_by_role("article").inner_text()


@pytest.mark.slow
def test_a_double_click_on_confirm_charges_once_and_says_so(proxy, page, case):
    op = proxy.approval(case)
    sign_in(page, OPERATOR)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    card(page, case).get_by_text("Approve", exact=True).click()

    card(page, case).get_by_role("button", name="Confirm: Approve").dblclick()

    expect(page.get_by_role("status")).to_contain_text("Done")
    proxy.operation_when(op, state="succeeded")
    [post] = posts
    again = page.request.fetch(post, max_redirects=0)  # As when Enter is pressed twice.
    assert again.headers["location"].endswith("#decided")
    assert len(proxy.charges(case)) == 1


def test_a_refused_answer_keeps_what_was_typed_and_can_be_mended(proxy, page, case):
    proxy.unknown(case)
    sign_in(page, OPERATOR)
    note, response = page.get_by_role("textbox", name="A note"), page.get_by_role("textbox", name="as JSON")
    page.get_by_text("It happened", exact=True).click()
    note.fill('Seen in <b>"billing"')
    response.fill('{\n\t"id": ch_1</textarea>')

    confirm(page)

    expect(page.get_by_role("alert")).to_contain_text("must be JSON")
    expect(note).to_have_value('Seen in <b>"billing"')
    expect(response).to_have_value('{\n\t"id": ch_1</textarea>')
    page.wait_for_load_state()
    response.fill('{"id": "ch_1"}')
    confirm(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing needs you")
    assert (proxy.charge(case).json(), len(proxy.charges(case))) == ({"id": "ch_1"}, 1)


@pytest.mark.slow
def test_ticked_calls_are_denied_by_keyboard_at_a_phones_width(proxy, page, case):
    ops = [proxy.approval(f"{case}-{number}", customer="cus_" + "long" * 15) for number in range(4)]
    page.set_viewport_size({"width": 375, "height": 700})
    sign_in(page, OPERATOR)
    settle(page, f"{case}-0", "Deny")

    def fits():
        page.wait_for_load_state()
        return page.evaluate("document.documentElement.scrollWidth") <= 375

    for path in ("", f"operations/{ops[1]}", f"search?q={case}", "operations"):
        page.goto(f"{ROOT}/{path}")
        assert fits(), path
    for key in ("j", "Shift+Tab", "Space", "j", "Shift+Tab", "Space"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Deny").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("2 operations")
    assert fits()
    page.get_by_label("A note").press("Enter")

    expect(page.get_by_role("heading", level=1)).to_contain_text("2 done")
    assert [op["id"] for op in proxy.operations(state="awaiting_approval")] == [ops[1]]
