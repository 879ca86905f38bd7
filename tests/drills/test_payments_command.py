"""`onceward mock-payments` as a process."""

import signal
import socket
import subprocess
import sys

import httpx
import pytest

COMMAND = [sys.executable, "-m", "onceward", "mock-payments"]
CAPTURE = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.mark.parametrize(
    ("flags", "charges", "ending"),
    [
        ([], 2, signal.SIGINT),
        (["--honour-keys"], 1, signal.SIGTERM),
    ],
)
def test_it_serves_at_the_url_that_it_prints_and_ends_quietly(flags, charges, ending):
    with subprocess.Popen([*COMMAND, "--listen", "127.0.0.1:0", *flags], **CAPTURE) as process:
        try:
            with httpx.Client(base_url=process.stdout.readline().split()[-1], trust_env=False) as client:
                for _ in range(2):
                    client.post("/v1/charges", data={"amount": 5}, headers={"Idempotency-Key": "k"})
                assert client.get("/_mock/effects").json()["count"] == charges
            process.send_signal(ending)
            assert process.communicate(timeout=30) == ("", "")
            assert process.returncode == 0
        finally:
            process.kill()


def test_a_taken_port_is_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        done = subprocess.run([*COMMAND, "--listen", address], **CAPTURE)
    assert (done.returncode, done.stderr) == (1, f"Cannot listen on {address}: address already in use.\n")


@pytest.mark.parametrize("address", ["8472", ":8472", "127.0.0.1:65536"])
def test_a_malformed_address_is_bad_usage(address):
    done = subprocess.run([*COMMAND, "--listen", address], **CAPTURE)
    assert done.returncode == 2
    assert done.stderr.startswith("--listen takes HOST:PORT")
