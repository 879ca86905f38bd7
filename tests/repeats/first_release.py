"""Calls with headers that now count, as the first release recorded them in `first-release/`.

To record them again, run `python -m tests.repeats.first_release` in a clone that has that release's commit.
"""

import subprocess
import tempfile
from pathlib import Path

from tests.formats.recordings import save
from tests.support.postgres import Cluster
from tests.support.postgres_programs import find_programs
from tests.support.proxy import Proxy
from tests.support.upstream import Upstream, answer, drop

COMMIT = "d65650149ac4aa3739fa2353b45983aa2031ea6a"
FOLDER = Path(__file__).parent / "first-release"
POLICY = """
    version: 1
    retention: {bodies: forever}
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        defaults: {give_up_after: 3650d}
        routes:
          keyed: {match: "POST /keyed/*", provider_key: {header: Idempotency-Key, ttl: 3650d}}
          chosen: {match: POST /chosen, key: {}}
"""
TENANT, OWN = {"Xero-Tenant-Id": "t1"}, {"Authorization": "Bearer mine", "Idempotency-Key": "mine"}

DONE = {
    "/action": {"headers": {"X-Amz-Target": "Purge"}},
    "/account": {"headers": TENANT, "step": "pay", "json": [1]},
    "/other": {"headers": {"X-Region": "a"}},
    "/chosen": {"headers": {"Idempotency-Key": "jan"}},
    "/own-key": {"headers": {"Idempotency-Key": "jan"}},
}
UNFINISHED = {
    "/lost": {"headers": TENANT, "json": [1]},
    "/keyed/lost": {"headers": OWN},
    "/keyed/refused": {"headers": OWN},
}
SENT_KEYS = {
    "/keyed/lost": "b774ee50-4f0c-4070-b7f6-d20c3dc4e68c",
    "/keyed/refused": "0c00d607-36a1-40c4-b9fa-55a3c8379778",
}
"""The keys that the first release sent in place of the caller's."""


def environment_of_first_release(folder):
    """Unpack that release's source. Raises `CalledProcessError` where git does not have it."""
    archive = subprocess.run(
        ["git", "archive", COMMIT, "src"], cwd=FOLDER.parents[2], capture_output=True, check=True
    )
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return {"PYTHONPATH": f"{folder}/src"}


def _record(ledger_url, scratch):
    with Upstream() as upstream:
        environment = environment_of_first_release(scratch) | {"UPSTREAM": upstream.url}
        with Proxy(scratch, POLICY, ledger_url, environment=environment) as proxy:
            for path, options in DONE.items():
                upstream.script(path, answer(201, {"made": path}))
                proxy.post(path, workflow="task", **options).raise_for_status()
            for path, options in UNFINISHED.items():
                upstream.script(path, answer(429) if path == "/keyed/refused" else drop())
                proxy.post(path, workflow="task", wait=0, **options)
            proxy.stop()
        assert {
            path: upstream.arrivals(path)[0].headers["Idempotency-Key"] for path in SENT_KEYS
        } == SENT_KEYS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Cluster(programs=find_programs()) as cluster:
        FOLDER.mkdir(exist_ok=True)
        for url in (f"sqlite:///{folder}/ledger.db", cluster.create_database()):
            _record(url, Path(folder))
            save(url, FOLDER, find_programs())
