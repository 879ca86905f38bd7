"""Fixtures for every suite: a clean environment, real ledgers and the mock payment API."""

import gc
import os
import uuid
from contextlib import ExitStack, nullcontext
from pathlib import Path

import httpx
import pytest

from onceward.drills.mock_payments.control_client import MockControl
from onceward.drills.mock_payments.server import running_mock
from tests.support import clock
from tests.support.forking import use_fork_server
from tests.support.parts import missing
from tests.support.postgres import Cluster
from tests.support.postgres_programs import INSTALL_COMMAND, PostgresUnavailable, find_programs
from tests.support.upstream import Upstream
from tests.support.virtual.proxy import proxy_for, virtual_time

# So that a failed comparison in these modules shows what differs.
pytest.register_assert_rewrite("tests.formats.reopening", "tests.formats.stage")

_LEDGER_KINDS = ("virtual", "sqlite", "postgres")
"""The first is SQLite on the virtual clock, for the tests that are marked `virtual_clock`."""

_INSTALLERS_FILES = {
    "PIP_CONFIG_FILE": ".config/pip/pip.conf",
    "PIP_CACHE_DIR": ".cache/pip",
    "NPM_CONFIG_USERCONFIG": ".npmrc",
    "NPM_CONFIG_CACHE": ".npm",
}
"""Tests that install something keep the developer's registry and cache, though their HOME is temporary."""


def pytest_addoption(parser):
    parser.addoption(
        "--fresh-interpreters",
        action="store_true",
        help="start every onceward process in a new interpreter, instead of forking it",
    )


def pytest_configure(config):
    if not config.getoption("--fresh-interpreters"):
        use_fork_server()
    # The SDKs that the tests import are large, and Python's default would walk them over and over.
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the virtual runs that tests ask for, mark the real runs that count as slow, and set the order."""
    items[:] = [item for item in items if _ledger_kind(item) != "virtual" or _has_virtual_run(item)]
    for item in items:
        kind = _ledger_kind(item)
        if (kind in ("sqlite", "postgres") and _has_virtual_run(item)) or (
            kind == "postgres" and item.get_closest_marker("quick_on_sqlite")
        ):
            item.add_marker(pytest.mark.slow)
    items.sort(key=_starts_early, reverse=True)


def _starts_early(item):
    """`make test` hands whole modules to its workers in this order, so the long ones must not come last."""
    return bool(item.get_closest_marker("long_module") and not item.get_closest_marker("slow"))


def _ledger_kind(item):
    given = item.callspec.params if hasattr(item, "callspec") else {}
    kinds = given.get("ledger_url"), given.get("module_ledger_url")
    return next((kind for kind in ("virtual", "postgres", "sqlite") if kind in kinds), None)


def _has_virtual_run(item):
    return item.get_closest_marker("virtual_clock") and not item.get_closest_marker("real_process")


@pytest.fixture(scope="session", autouse=True)
def _clean_environment(tmp_path_factory):
    """Keep a developer's own ledger, database, HTTP proxy and data folder out of reach of the tests."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("ONCEWARD_", "PG", "OTEL_")) or name.upper().endswith("_PROXY"):
                patch.delenv(name)
        for name, usual in _INSTALLERS_FILES.items():
            patch.setenv(name, os.environ.get(name) or str(Path.home() / usual))
        patch.setenv("HOME", str(home))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        yield home


@pytest.fixture(autouse=True)
def data_home(_clean_environment):
    """`serve` notes its ledgers here, and refuses a second one. So each test has a folder of its own."""
    folder = _clean_environment / f"data-{uuid.uuid4().hex}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def _real_clock(request):
    """A module's virtual ledger may still be open while another of its tests runs, which needs real time."""
    with nullcontext() if _ledger_kind(request.node) == "virtual" else clock.using(clock.RealClock()):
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


@pytest.fixture(params=_LEDGER_KINDS)
def ledger_url(request, tmp_path):
    """An empty ledger of each kind."""
    yield from _ledger(request, tmp_path)


@pytest.fixture(scope="module", params=_LEDGER_KINDS)
def module_ledger_url(request, tmp_path_factory):
    """The same, for a proxy that all of a module's tests share."""
    yield from _ledger(request, tmp_path_factory.mktemp("ledger"))


@pytest.fixture(scope="module")
def upstream():
    with Upstream() as server:
        yield server


@pytest.fixture(scope="session")
def localstripe():
    """The URL of this worker's only one, since its application cannot be started twice in a process."""
    from tests.support.stripe_server import running_localstripe

    with running_localstripe() as url:
        yield url


@pytest.fixture
def case():
    """A name of this test's own, for its workflow, path or customer."""
    return f"case-{uuid.uuid4().hex[:12]}"


@pytest.fixture
def serve(tmp_path):
    """Starts proxies that last as long as the test: `serve(policy, ledger_url, *flags)`."""
    with ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(proxy_for(tmp_path, *arguments, **options))


def _ledger(request, folder):
    if request.param != "postgres":
        with virtual_time() if request.param == "virtual" else nullcontext():
            yield f"sqlite:///{folder / 'ledger.db'}"
        return
    cluster = request.getfixturevalue("postgres")
    url = cluster.create_database()
    yield url
    cluster.drop_database(url)


@pytest.fixture
async def payments():
    """The controls of a new mock payment API, which listens at `payments.url`."""
    async with running_mock() as url:
        with MockControl(url) as control:
            yield control


@pytest.fixture
async def payments_client(payments):
    """A client that calls that mock directly."""
    async with httpx.AsyncClient(base_url=payments.url, trust_env=False, timeout=30) as client:
        yield client
