"""Either port of the proxy can serve TLS."""

import os
import re
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.process.command import refused, spawn
from tests.process.steps import is_replay
from tests.support.parts import missing
from tests.support.waiting import eventually
from tests.upstream.secret_volume import publish


def run(line, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path} | {name: str(value) for name, value in variables.items()}
    return subprocess.run(line, shell=True, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def startup_output(authority, upstream, tmp_path):
    """What a proxy prints at start-up, with TLS set by flags on one port and by variables on the other."""
    cert, key = authority.issue("localhost")
    publish(tmp_path / "tls", {"tls.crt": cert, "tls.key": key})
    flags = ("--upstream", upstream.url, "--tls-cert", "tls/tls.crt", "--tls-key", "tls/tls.key")
    variables = {"ONCEWARD_ADMIN_TLS_CERT": "tls/tls.crt", "ONCEWARD_ADMIN_TLS_KEY": "tls/tls.key"}
    with spawn(tmp_path, *flags, variables=variables) as process:
        try:
            assert process.stdout.buffer.peek(), process.stderr.read()
            yield process.stdout.buffer.read1().decode()
            process.terminate()
            assert ("Traceback" in process.communicate(timeout=60)[1], process.returncode) == (False, 0)
        finally:
            process.kill()


def test_the_printed_commands_work_and_check_whom_they_give_the_token(startup_output, authority, tmp_path):
    if not shutil.which("curl"):
        missing("curl", "apt-get install curl")
    ready, listing, write = (
        line for line in startup_output.splitlines() if re.match("  (curl|ONCEWARD)", line)
    )
    port = listing.rpartition(":")[2]
    by_name = f"onceward operations list --admin-listen localhost:{port}"

    assert run(f"{ready} --fail", tmp_path).returncode == 0
    assert ["idempotent-replayed" in run(write, tmp_path).stdout.lower() for _ in range(2)] == [False, True]
    assert "succeeded" in run(listing, tmp_path).stdout
    assert "succeeded" in run(by_name, tmp_path, ONCEWARD_ADMIN_TLS_CA=authority.cert).stdout
    sibling = authority.issue("sibling")[0]
    assert "failed to verify" in run(by_name, tmp_path, ONCEWARD_ADMIN_TLS_CERT=sibling).stderr


def test_both_ports_serve_only_tls_and_follow_their_files(
    startup_output, authority, upstream, tmp_path, case
):
    ports = re.findall(r"https://127.0.0.1:(\d+)", startup_output)[:2]
    trust = ssl.create_default_context(cafile=authority.cert)

    def write(scheme):
        headers = {"Onceward-Workflow": case}
        return httpx.post(f"{scheme}://localhost:{ports[0]}/{case}", headers=headers, verify=trust)

    write("https").raise_for_status()
    with pytest.raises(httpx.TransportError):
        write("http")
    cert, key = authority.issue("localhost")
    publish(tmp_path / "tls", {"tls.crt": cert, "tls.key": key})

    eventually(
        lambda: {ssl.get_server_certificate(("127.0.0.1", port)) for port in ports} == {cert.read_text()}
    )
    assert is_replay(write("https"))
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--admin-tls-cert", "absent.pem"], "--admin-tls-cert cannot be used: cannot read absent.pem"),
        pytest.param(["--tls-key", "key.pem"], "give --tls-cert too", marks=pytest.mark.slow),
    ],
)
def test_files_that_cannot_be_served_are_bad_usage(upstream, tmp_path, flags, message):
    status, sentence = refused(tmp_path, "--upstream", upstream.url, *flags)

    assert (status, message in sentence) == (2, True)
