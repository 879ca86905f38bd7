"""The examples run as their page says. What they print of the world comes from the upstreams."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/how-to/workflows.md").read_text()


def run(example, folder):
    command = [sys.executable, ROOT / "examples" / example]
    finished = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=100)
    assert finished.returncode == 0, finished.stderr
    assert list(folder.iterdir()) == []
    return finished.stdout


def test_the_order_saga_undoes_one_order_and_commits_the_next(tmp_path):
    aborted, _, committed = run("order_saga.py", tmp_path).partition("order-2, to Lisbon:")

    assert f"```text\n{aborted}```" in PAGE
    assert committed.splitlines()[-3:] == [
        "  order-2 is committed",
        "  the shop holds: stock: lamp; couriers: Lisbon; mails: receipt for order-2",
        "  the card saw: authorization, void, authorization, capture",
    ]


def test_the_supervisor_takes_back_a_dead_sub_agents_share_and_delegates_again(tmp_path):
    assert run("supervisor.py", tmp_path).splitlines() == [
        "order-3-goods-1 is compensated. Its deadline passed.",
        "  its writes: reserve undone",
        "  the shop holds: nothing",
        "  the card saw: authorization",
        "order-3-goods-2 is committed. It stands or falls with its parent.",
        "  its writes: reserve succeeded, ship succeeded",
        "  the shop holds: stock: desk; couriers: Oslo",
        "  the card saw: authorization",
        "order-3 is committed.",
        "  the shop holds: stock: desk; couriers: Oslo",
        "  the card saw: authorization, capture",
    ]
