"""Starts an agent in a process of its own, and kills it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]


@contextmanager
def agent_process(module, folder, **settings):
    """Runs a module of this folder, and sends it SIGKILL at the end of the block."""
    with subprocess.Popen(
        [sys.executable, "-m", f"tests.frameworks.{module}", json.dumps(settings)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{ROOT / 'src'}"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
