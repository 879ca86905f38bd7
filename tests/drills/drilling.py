"""Runs `onceward drill` as a user does, and writes the files that it takes."""

import json
import os
import subprocess
from pathlib import Path

from tests.support.forking import start_onceward

ROOT = Path(__file__).parents[2]

PROBE = {
    "path": "/v1/charges",
    "query": {"customer": "{{ args.customer }}"},
    "found": "reply.body.data",
    "absent": "reply.status == 200",
}
COUNTER = {
    "path": "/v1/charges",
    "query": {"customer": "{{ workflow.id }}"},
    "count": "size(reply.body.data)",
}


def start(folder, *flags, environment=None, **streams):
    """Start a drill in `folder`, with its temporary files in `folder/tmp`."""
    (folder / "tmp").mkdir(exist_ok=True)
    variables = {**os.environ, "TMPDIR": str(folder / "tmp"), **(environment or {})}
    return start_onceward(["drill", *flags], folder, variables, **streams)


def finish(process, timeout_s=100):
    with process:
        try:
            stdout, stderr = process.communicate(timeout=timeout_s)
        finally:
            process.terminate()
    assert "Traceback" not in (stderr or ""), stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def drill(folder, *flags, **options):
    return finish(start(folder, *flags, **options))


def policy(url, **route):
    charge = {"match": "POST /v1/charges", **route}
    return {"version": 1, "upstreams": {"payments": {"url": url, "routes": {"charge": charge}}}}


def charge(*faults, **settings):
    return {
        "upstream": "payments",
        "method": "POST",
        "path": "/v1/charges",
        "json": {"customer": "{{ workflow.id }}", "amount": 1250},
        "states": ["in_flight", "succeeded"],
        "effect": COUNTER,
        "faults": list(faults),
        **settings,
    }


def files(folder, policy, **calls):
    """Write a policy and a scenario into `folder`, and return the flags that name the two files."""
    (folder / "policy.yaml").write_text(json.dumps(policy))
    (folder / "scenario.yaml").write_text(json.dumps({"version": 1, "calls": calls}))
    return "--policy", folder / "policy.yaml", "--scenario", folder / "scenario.yaml"


def problems(done):
    """Return the problems of each trial, by call and fault, from a drill that ran with --json."""
    return {(each["call"], each["fault"]): each["problems"] for each in json.loads(done.stdout)["trials"]}
