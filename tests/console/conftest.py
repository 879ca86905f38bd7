"""The proxy that the tests of one module share, and Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.console.support import ConsoleProxy
from tests.support.parts import missing

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream):
    folder = tmp_path_factory.mktemp("console")
    with ConsoleProxy(folder, upstream, f"sqlite:///{folder}/ledger.db") as proxy:
        yield proxy


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if path is None:
        missing("Chromium", "apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, proxy):
    """Fails its test if a script breaks, or if the page needs anything that its own policy forbids."""
    complaints = []
    with browser.new_context(base_url=proxy.admin_url) as context:
        page = context.new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda said: "Content Security" in said.text and complaints.append(said.text))
        yield page
    assert complaints == []
