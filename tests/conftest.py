"""Fixtures for every suite: a clean environment, real ledgers and the mock payment API."""

import os
import uuid
from contextlib import ExitStack

import httpx
import pytest

from onceward.drills.payments import serving
from onceward.drills.payments.control import MockControl
from tests.support.parts import missing
from tests.support.postgres import Cluster
from tests.support.postgres_programs import INSTALL_COMMAND, PostgresUnavailable, find_programs
from tests.support.proxy import Proxy
from tests.support.upstream import Upstream


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        on_postgres = "postgres" in (given.get("ledger_url"), given.get("module_ledger_url"))
        if on_postgres and item.get_closest_marker("quick_on_sqlite"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _clean_environment():
    """Keep a developer's own ledger, database and HTTP proxy out of reach of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("ONCEWARD_", "PG", "OTEL_")) or name.upper().endswith("_PROXY"):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def postgres_programs():
    try:
        return find_programs()
    except PostgresUnavailable as reasons:
        missing(f"PostgreSQL ({reasons})", INSTALL_COMMAND)


@pytest.fixture(scope="session")
def postgres(postgres_programs):
    """The cluster that this worker's tests share. Never stop it."""
    with Cluster(programs=postgres_programs) as cluster:
        yield cluster


@pytest.fixture
def own_postgres(postgres_programs):
    """A running cluster that the test may stop or kill."""
    with Cluster(programs=postgres_programs) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgres"])
def ledger_url(request, tmp_path):
    """An empty ledger of each kind."""
    yield from _ledger(request, tmp_path)


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def module_ledger_url(request, tmp_path_factory):
    """The same, for a proxy that all of a module's tests share."""
    yield from _ledger(request, tmp_path_factory.mktemp("ledger"))


@pytest.fixture(scope="module")
def upstream():
    with Upstream() as server:
        yield server


@pytest.fixture
def case():
    """A name of this test's own, for its workflow, path or customer."""
    return f"case-{uuid.uuid4().hex[:12]}"


@pytest.fixture
def serve(tmp_path):
    """Starts proxies that last as long as the test: `serve(policy, ledger_url, *flags)`."""
    with ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(Proxy(tmp_path, *arguments, **options))


def _ledger(request, folder):
    if request.param == "sqlite":
        yield f"sqlite:///{folder / 'ledger.db'}"
        return
    cluster = request.getfixturevalue("postgres")
    url = cluster.create_database()
    yield url
    cluster.drop_database(url)


@pytest.fixture
async def payments():
    """The controls of a new mock payment API, which listens at `payments.url`."""
    async with serving() as url:
        with MockControl(url) as control:
            yield control


@pytest.fixture
async def payments_client(payments):
    """A client that calls that mock directly."""
    async with httpx.AsyncClient(base_url=payments.url, trust_env=False, timeout=30) as client:
        yield client
