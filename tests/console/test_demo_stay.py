"""`onceward demo --stay`, in a process of its own."""

import os
import signal
import subprocess
import sys
from itertools import takewhile
from types import SimpleNamespace

import httpx
import psutil

from tests.console.support import ConsoleUser, text_of


def test_the_demo_stays_with_a_filled_console_until_ctrl_c(tmp_path):
    with (
        subprocess.Popen(
            [sys.executable, "-m", "onceward", "demo", "--stay"],
            cwd=tmp_path,
            env=os.environ | {"TMPDIR": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as demo,
        httpx.Client(trust_env=False, timeout=30) as http,
    ):
        try:
            lines = [line.split() for line in takewhile(lambda line: "Ctrl-C" not in line, demo.stdout)]
            said = dict(words for words in lines if len(words) == 2)
            user = ConsoleUser(SimpleNamespace(admin_url=said["console"], http=http), said["token"])
            inbox, dashboard = text_of(user.get("")), text_of(user.get("dashboard"))
            children = psutil.Process(demo.pid).children(recursive=True)
        finally:
            os.killpg(demo.pid, signal.SIGINT)  # As a terminal does: to the demo, and to its proxy.
        _, errors = demo.communicate(timeout=60)

    assert "1 Call to approve 1 Unknown outcome 1 Failed workflow" in inbox
    assert "compensated 5" in dashboard
    assert (demo.returncode, errors) == (0, "")
    assert [each.is_running() for each in children] == [False]
    assert list(tmp_path.iterdir()) == []
