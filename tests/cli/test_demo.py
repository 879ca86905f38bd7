"""`onceward demo`, in a process of its own."""

import os
import re
import subprocess
import sys

import psutil


def test_the_demo_tells_its_story_and_touches_nothing_of_the_users(tmp_path, upstream):
    here, scratch = tmp_path / "here", tmp_path / "scratch"
    here.mkdir()
    scratch.mkdir()
    variables = {
        "ONCEWARD_LEDGER": f"sqlite:///{tmp_path}/users.db",
        "ONCEWARD_UPSTREAM": upstream.url,
        "ONCEWARD_POLICY": "absent.yaml",
        "ONCEWARD_LISTEN": "nonsense",
        "ONCEWARD_WORKERS": "many",
        "ONCEWARD_OPERATOR_TOKEN": "short",
        "HTTP_PROXY": upstream.url,
        "TMPDIR": str(scratch),
    }
    never_written, held_open = os.pipe()  # A question would wait for ever.

    with os.fdopen(never_written) as stdin, os.fdopen(held_open, "w"):
        demo = subprocess.run(
            [sys.executable, "-m", "onceward", "demo"],
            cwd=here,
            env=os.environ | variables,
            stdin=stdin,
            capture_output=True,
            text=True,
            timeout=100,
        )

    assert (demo.returncode, demo.stderr) == (0, "")
    assert re.findall(r"(\d) charges? for", demo.stdout) == ["2", "1", "1", "1", "1", "2"]
    assert "Idempotent-Replayed: true" in demo.stdout
    assert "arguments_changed: amount" in demo.stdout
    reworded, confirmed = re.split(r"\n[56]\. ", demo.stdout)[1:]
    assert re.findall(r"  (\d{3} (?:ch|already_done))", reworded) == ["200 ch", "409 already_done"]
    assert re.findall(r"  (\d{3} (?:ch|already_done))", confirmed) == ["409 already_done", "200 ch"]
    assert sorted(tmp_path.rglob("*")) == [here, scratch]
    assert upstream.all_arrivals == []
    assert not [each for each in psutil.process_iter(["cwd"]) if str(scratch) in (each.info["cwd"] or "")]
