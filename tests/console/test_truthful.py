"""In Chromium: each button's text and each count agrees with what the upstream received."""

import json
import re

import httpx
import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from onceward.drills.demo import POLICY, SAMPLE_UPSTREAMS, SampleTraffic
from onceward.drills.mock_payments.control_client import MockControl
from onceward.drills.mock_payments.server import running_mock
from tests.console.browsing import sign_in
from tests.console.support import OPERATOR, ROOT
from tests.support.clock import sleep
from tests.support.forking import run_onceward
from tests.support.proxy import operation_id
from tests.support.upstream import answer

pytestmark = pytest.mark.slow

LONG_ENOUGH_TO_SEND_S = 1.5


@pytest.fixture
def payments_url():
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(running_mock()) as url:
        yield url


def button(page, label):
    return page.locator("main summary").filter(has_text=label)


def press(page, label):
    button(page, label).click()
    page.get_by_role("button", name=f"Confirm: {label}").click()
    expect(page.get_by_role("status")).to_contain_text("Done")


def test_a_denied_call_says_that_a_button_withdraws_the_denial(proxy, page, case):
    op = proxy.approval(case)
    proxy.decide(op, "deny")
    sign_in(page, OPERATOR, f"{ROOT}/operations/{op}")
    expect(button(page, "Let its caller try again")).to_contain_text("Withdraws the cancellation")
    expect(button(page, "It did not happen")).to_have_count(0)

    press(page, "Let its caller try again")

    assert proxy.charge(case, 900).json()["code"] == "approval_required"
    assert proxy.charges(case) == []


def test_a_refused_undo_is_promised_no_resend(proxy, page, case):
    proxy.failed_undo(case)
    undo = proxy.operations(workflow=case)[-1]["id"]

    sign_in(page, OPERATOR, f"{ROOT}/operations/{undo}")

    expect(page.locator("main summary b")).to_have_text(["It happened after all"])
    expect(page.locator("main")).to_contain_text("retry its workflow")
    page.get_by_role("link", name=case).click()
    press(page, "Retry the undos")
    proxy.workflow_when(case, "compensated")
    assert len(proxy.refunds(case)) == 2


@pytest.mark.parametrize(
    ("stop", "go", "condition"),
    [("pause", "resume", "its workflow is resumed"), ("hold", "release", "the ledger's hold is released")],
)
def test_approve_says_what_the_call_will_wait_for(proxy, page, case, stop, go, condition):
    def act(action):
        if stop == "pause":
            proxy.admin("POST", f"/v1/workflows/{case}/{action}", json={}).raise_for_status()
        else:
            ledger_url = f"sqlite:///{proxy.policy_file.parent}/ledger.db"
            run_onceward("ledger", action, "--ledger", ledger_url).check_returncode()

    op = proxy.approval(case)
    act(stop)
    sign_in(page, OPERATOR, f"{ROOT}/operations/{op}")
    expect(button(page, "Approve")).to_contain_text(f"It is not sent until {condition}.")

    press(page, "Approve")

    sleep(LONG_ENOUGH_TO_SEND_S)
    assert proxy.charges(case) == []
    act(go)
    proxy.operation_when(op, state="succeeded")
    assert len(proxy.charges(case)) == 1


def test_a_charge_that_was_sent_twice_is_one_operation(proxy, page, case):
    proxy.upstream.script(f"/{case}/charges", answer(429), answer())
    proxy.charge(case)
    proxy.charge(case)

    sign_in(page, OPERATOR, f"{ROOT}/workflows")

    expect(page.locator(".row.workflow").filter(has_text=case)).to_contain_text(
        re.compile(r"\b1 operation\b")
    )
    assert len(proxy.charges(case)) == 2


def test_the_demos_dashboard_agrees_with_the_provider_and_the_report(serve, browser, tmp_path, payments_url):
    ledger_url = f"sqlite:///{tmp_path}/ledger.db"
    proxy = serve(POLICY + SAMPLE_UPSTREAMS, ledger_url, environment={"PAYMENTS_URL": payments_url})
    with (
        MockControl(payments_url) as payments,
        httpx.Client(base_url=proxy.url, trust_env=False, timeout=30) as agent,
        browser.new_context(base_url=proxy.admin_url) as context,
    ):
        SampleTraffic(payments, agent).send()  # Its orders are retried 12 times.
        waiting, lost = (proxy.operations(state=each)[0] for each in ("awaiting_approval", "unknown"))
        proxy.decide(waiting["id"], "approve")
        proxy.operation_when(waiting["id"], state="succeeded")
        for op in (waiting, lost):
            path = f"/{op['upstream']}{op['path']}"
            again = proxy.post(path, workflow=op["workflow"], step=op["step"], json=op["args"])
            assert operation_id(again) == op["id"]
        sleep(2 * LONG_ENOUGH_TO_SEND_S)
        page = context.new_page()

        sign_in(page, proxy.token, f"{ROOT}/dashboard")

        expect(page.locator("main")).to_contain_text("12 answered with the first result, 1 refused since")
        undos = (
            page.locator("section", has_text="Most frequent undos").locator("svg + span").all_inner_texts()
        )
        assert sum(map(int, undos)) == payments.count_effects(kind="refund") == 6
    assert json.loads(run_onceward("report", "--ledger", ledger_url, "--json").stdout)["duplicates"] == 13
