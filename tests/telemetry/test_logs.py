"""The log has a line for what someone on call must know, and none for the rest."""

import os
import pty
import subprocess
import sys

import pytest

from tests.support.proxy import Proxy, operation_id
from tests.support.upstream import answer, drop
from tests.telemetry.watching import POLICY, TRACE, TRACEPARENT, log_lines, logged
from tests.workflows.shop import Flow


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, shop):
    folder = tmp_path_factory.mktemp("proxy")
    with Proxy(
        folder, POLICY, f"sqlite:///{folder / 'ledger.db'}", environment={"UPSTREAM": shop.url}
    ) as started:
        yield started


@pytest.fixture
def flow(proxy, shop, case):
    return Flow(proxy, shop, case)


def test_ordinary_work_is_not_logged(proxy, flow, case):
    flow.script("log declined", answer(402))

    flow.do("book a", "book a", "mail a")
    flow.write("log declined")

    assert flow.ask("commit", wait=20).json()["state"] == "committed"
    assert log_lines(proxy, workflow=case) == []


def test_an_unknown_is_logged_from_its_loss_to_its_settling(proxy, flow, case):
    flow.script("blind a", drop())

    lost = flow.write("blind a", step="pay", headers={"traceparent": TRACEPARENT})
    proxy.decide(lost, "resolve", outcome="not_executed").raise_for_status()

    ids = {"operation": operation_id(lost), "workflow": case, "step": "pay", "trace_id": TRACE}
    assert [(line["level"], line["state"], line["event"]) for line in log_lines(proxy, **ids)] == [
        ("warning", "unknown", "An operation's outcome is unknown."),
        ("error", "unknown", "An operation needs review."),
        ("info", "not_executed", "An unknown outcome was settled."),
    ]


def test_a_failed_workflow_an_approval_and_a_breaker_are_logged(proxy, flow, shop, case):
    shop.script(f"/{case}", answer(503))

    flow.do("other a")
    flow.ask("abort")
    flow.other("large").write("large a", wait=0)
    for _ in range(2):
        proxy.get(f"/flaky/{case}")

    assert logged(proxy, "A workflow failed, and effects of it remain.", workflow=case)["level"] == "error"
    assert logged(proxy, "An operation awaits approval.", workflow=f"{case}-large")["route"] == "large"
    assert logged(proxy, "An upstream's breaker opened.", upstream="flaky")["failures"] == 2


def test_a_name_that_looks_like_a_log_line_stays_a_name(proxy, flow):
    name = '"}{"level":"info","event":"%s {0} \\n <b>'
    flow.script("blind a", drop())

    lost = proxy.post(flow.path("blind a"), workflow=name)

    assert logged(proxy, "An operation needs review.", operation=operation_id(lost))["workflow"] == name


def test_on_a_terminal_a_name_carries_no_escape_sequence():
    program = (
        "import structlog; from onceward.cli.shared.logs import configure_logs; configure_logs();"
        r"structlog.get_logger().warning('A line.', workflow='a\x1b[2J\u202eb')"
    )
    screen, terminal = pty.openpty()

    subprocess.run([sys.executable, "-c", program], stderr=terminal, check=True)

    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert rb"'a\x1b[2J\u202eb'" in shown
