"""The console in Chromium. Effects are counted at the upstream."""

import pytest
from playwright.sync_api import expect

from tests.console.browsing import card, settle, sign_in
from tests.console.support import OPERATOR, ROOT, VIEWER
from tests.support.upstream import answer

pytestmark = pytest.mark.long_module


def test_an_operator_settles_each_kind_of_item_in_two_clicks(proxy, page, case):
    charge, lost, trip = f"{case}-charge", f"{case}-lost", f"{case}-trip"
    approval, _ = proxy.approval(charge), proxy.unknown(lost)
    proxy.failed_undo(trip)
    sign_in(page, OPERATOR)
    expect(card(page, charge)).to_contain_text("900")
    expect(card(page, lost)).to_contain_text("it will happen twice")
    expect(card(page, trip)).to_contain_text("the till is closed")
    assert (len(proxy.charges(charge)), len(proxy.charges(lost)), len(proxy.refunds(trip))) == (0, 1, 1)

    settle(page, charge, "Approve")
    settle(page, lost, "It did not happen")
    settle(page, trip, "Retry the undos")

    events = proxy.operation_when(approval, state="succeeded")["events"]
    proxy.workflow_when(trip, "compensated")
    assert proxy.charge(lost).status_code == 200
    assert (len(proxy.charges(charge)), len(proxy.charges(lost)), len(proxy.refunds(trip))) == (1, 2, 2)
    assert "operator:oncall" in [event["actor"] for event in events]


def test_a_viewer_sees_the_evidence_and_no_action(proxy, page, case):
    proxy.approval(f"{case}-charge")
    proxy.unknown(f"{case}-lost")
    proxy.failed_undo(f"{case}-trip")

    sign_in(page, VIEWER)

    expect(card(page, case)).to_have_count(3)
    expect(page.locator("main form, main summary")).to_have_count(0)
    for number in range(3):
        card(page, case).nth(number).get_by_role("link").first.click()
        expect(page.get_by_role("heading", name="Events")).to_be_visible()
        expect(page.locator("main form, main summary")).to_have_count(0)
        page.goto("/")


def test_markup_from_an_agent_or_an_upstream_shows_as_text(proxy, page, case):
    markup = f'<img src=x id="{case}">'
    name = f"{case}{markup}"
    proxy.upstream.script(f"/{case}/charges", answer(500, {markup: markup}))
    proxy.charge(case, workflow=name, step=markup, **{markup: markup, "payee": "\u202eevil"})
    sign_in(page, OPERATOR)
    expect(card(page, case)).to_contain_text("\\u202eevil")
    pages = [each.get_attribute("href") for each in card(page, case).get_by_role("link").all()]

    for each in ("/", *pages, f"{ROOT}/operations", f"{ROOT}/workflows", f"{ROOT}/search?q={case}"):
        page.goto(each)

        expect(page.locator("main")).to_contain_text(name)
        expect(page.locator("main img")).to_have_count(0)


def test_the_keyboard_alone_finds_and_denies_a_call(proxy, page, case):
    approval = proxy.approval(case)
    sign_in(page, OPERATOR)

    page.keyboard.press("/")
    page.keyboard.type(f"{case}\n")
    page.wait_for_url(f"**{ROOT}/search?*")
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{approval}")
    page.locator("summary", has_text="Deny").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("just not ok\n")

    assert proxy.operation_when(approval, state="cancelled")["reason"] == "just not ok"
    assert proxy.charges(case) == []


def test_the_cookie_reaches_no_upstream_and_no_script_and_goes_at_sign_out(proxy, page, case):
    sign_in(page, OPERATOR, at=f"{ROOT}/dashboard")
    assert page.url == f"{proxy.admin_url}{ROOT}/dashboard"
    assert page.evaluate("document.cookie") == ""
    [cookie] = page.context.cookies()

    for path in (f"/{case}", f"{ROOT}/{case}", f"{ROOT}/..%2F..%2F{case}", f"{ROOT}/../../{case}"):
        page.goto(proxy.url + path)

    assert len(proxy.upstream.arrivals(f"/{case}")) == 2
    assert not [each for each in proxy.upstream.all_arrivals if cookie["value"] in str(each.headers)]
    assert page.evaluate("localStorage.length") == 0
    page.goto("/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Your token")).to_be_visible()
    assert page.context.cookies() == []
