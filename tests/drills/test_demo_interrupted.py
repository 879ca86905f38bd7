"""However early the demo is ended, it leaves nothing behind."""

import os
import signal
import subprocess
import sys

import psutil

from tests.support.waiting import eventually


def test_a_kill_while_its_proxy_starts_ends_that_too(tmp_path):
    command = [sys.executable, "-m", "onceward", "demo"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as demo:
        [proxy] = eventually(psutil.Process(demo.pid).children)
        eventually(lambda: "serve" in proxy.cmdline() and psutil.Process(demo.pid).status() == "sleeping")
        demo.send_signal(signal.SIGTERM)

    left_running = proxy.is_running()
    if left_running:
        proxy.kill()
    assert (left_running, list(tmp_path.iterdir())) == (False, [])
