"""A function's call is an ordinary operation: an abort undoes it in its turn, and the console approves it."""

import time

import pytest

from onceward.client import ApprovalRequired, Cancelled
from onceward.client.functions.program import ASK_FOR_WORK_EVERY_S
from tests.console.support import ConsoleUser, links, text_of
from tests.functions.deployment import MODES, MODES_WITH_SLOW_SIDECAR, deployed
from tests.support.upstream import answer

pytestmark = pytest.mark.quick_on_sqlite

SHOP = """
    version: 1
    upstreams:
      shop:
        url: %s
        mount: /
        routes:
          charge:
            match: POST /{case}/charges
            undo: {method: POST, path: "/{{ path.case }}/refunds"}
"""
APPROVALS = """
    version: 1
    upstreams:
      functions:
        defaults: {wait: 0s}
        routes:
          mail: {tool: "*mail", approval: {}}
"""


@pytest.mark.parametrize("mode", MODES_WITH_SLOW_SIDECAR)
def test_an_abort_undoes_functions_and_an_http_write_in_reverse_order(
    tmp_path, ledger_url, mode, upstream, case
):
    with deployed(tmp_path, ledger_url, mode, SHOP % upstream.url) as deployment:
        program, effects, rows_at_each_refund = deployment.start_program(), deployment.effects, []

        def rows():
            return effects.receipts("first") + effects.receipts("last")

        upstream.script(f"/{case}/refunds", answer(body=lambda _: rows_at_each_refund.append(rows())))
        first = program.call("row", "first", case)
        program.post(f"/{case}/charges", case)
        last = program.call("row", "last", case)
        assert rows() == [first, last]

        program.abort(case)

        assert (rows_at_each_refund, rows()) == ([[first]], [])
        assert (effects.count("first", "undo"), effects.count("last", "undo")) == (1, 1)
        assert program.show(case)["state"] == "compensated"


def decide_in_the_console(deployment, program, action):
    """Make a call that needs approval, find it in the inbox, and press a button on its page."""
    console = deployment.sidecar or deployment.serve()
    with pytest.raises(ApprovalRequired) as refused:
        program.call("probed_mail", "order-42")
    user = ConsoleUser(console, console.token)
    [page] = links(user.get(""), "operations")
    assert (page, refused.value.effect) == (f"operations/{refused.value.operation}", "none")
    for shown in ("probed_mail", "order-42", "until its caller makes the call again"):
        assert shown in text_of(user.get(page))
    assert user.post(page, user.form(page, action)).status_code == 303


@pytest.mark.parametrize("mode", MODES_WITH_SLOW_SIDECAR)
def test_an_approval_in_the_console_lets_the_retry_run_and_nothing_runs_before_that(
    tmp_path, ledger_url, mode
):
    with deployed(tmp_path, ledger_url, mode, APPROVALS) as deployment:
        program, effects = deployment.start_program(), deployment.effects
        decide_in_the_console(deployment, program, "approve")

        time.sleep(3 * ASK_FOR_WORK_EVERY_S)  # The function has a probe, so its program asks for its jobs.
        assert (program.operation("order-42")["state"], effects.count("order-42", "run")) == ("queued", 0)

        receipt = program.call("probed_mail", "order-42")

        assert [program.call("probed_mail", "order-42")] == effects.receipts("order-42") == [receipt]


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_a_call_that_is_denied_in_the_console_never_runs(tmp_path, ledger_url, mode):
    with deployed(tmp_path, ledger_url, mode, APPROVALS) as deployment:
        program = deployment.start_program()
        decide_in_the_console(deployment, program, "deny")

        with pytest.raises(Cancelled):
            program.call("probed_mail", "order-42")

        assert deployment.effects.count("order-42", "run") == 0
