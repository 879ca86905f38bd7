"""The steps that tests take in a browser."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def sign_in(page, token, at="/"):
    page.goto(at)
    page.get_by_label("Your token").fill(token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    page.wait_for_load_state()


def card(page, case):
    return page.get_by_role("article").filter(has_text=case)


def settle(page, case, choice):
    card(page, case).get_by_text(choice, exact=True).click()
    card(page, case).get_by_role("button", name=f"Confirm: {choice}").click()
    expect(page.get_by_role("status")).to_contain_text("Done")
    expect(card(page, case)).to_have_count(0)


def search(page, text):
    page.get_by_role("searchbox").fill(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")
