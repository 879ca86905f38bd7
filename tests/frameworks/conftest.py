"""A mail server, and proxies with and without the examples' policy before a mock payment API, on loopback."""

import asyncio
import os
import socket
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from onceward import embedded
from onceward.drills.mock_payments.control_client import MockControl
from onceward.drills.mock_payments.server import running_mock
from tests.frameworks.mail_server import MailServer
from tests.support.proxy import Proxy

POLICY_FILE = Path(__file__).parents[2] / "examples" / "frameworks" / "policy.yaml"

# Set before any framework is imported, and inherited by the agents' processes.
os.environ.update(
    LANGSMITH_TRACING="false",
    LANGSMITH_TRACING_V2="false",
    LANGCHAIN_TRACING_V2="false",
    OPENAI_AGENTS_DISABLE_TRACING="true",
    PYDANTIC_AI_NO_BANNER="1",
    PYDANTIC_AI_NO_VERSION_CHECK="1",
)


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    look_up, strangers = socket.getaddrinfo, []

    def only_loopback(host, *arguments, **options):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            strangers.append(host)
            raise socket.gaierror(f"{host} is not loopback")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    yield
    assert strangers == []


@pytest.fixture(scope="module")
def payments():
    """One mock for a module, in which each test has a customer of its own."""
    loop, running = asyncio.new_event_loop(), AsyncExitStack()
    with MockControl(loop.run_until_complete(running.enter_async_context(running_mock()))) as control:
        yield control
    loop.run_until_complete(running.aclose())
    loop.close()


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, payments):
    folder = tmp_path_factory.mktemp("proxy")
    policy = POLICY_FILE.read_text().replace("http://127.0.0.1:8472", payments.url)
    with Proxy(folder, policy, f"sqlite:///{folder / 'ledger.db'}") as running:
        yield running


@pytest.fixture(scope="module")
def proxy_without_routes(tmp_path_factory, payments):
    folder = tmp_path_factory.mktemp("proxy")
    policy = f"{{version: 1, upstreams: {{payments: {{url: '{payments.url}', mount: /}}}}}}"
    with Proxy(folder, policy, f"sqlite:///{folder / 'ledger.db'}") as running:
        yield running


@pytest.fixture(scope="module")
def mail():
    """One server for a module, in which each test has an address of its own."""
    with MailServer() as server:
        yield server


@pytest.fixture
def guard(tmp_path):
    with embedded(tmp_path / "ledger.db") as client:
        yield client
