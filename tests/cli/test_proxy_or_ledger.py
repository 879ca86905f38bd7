"""Which proxy or ledger `onceward operations` works on. Each test moves the default address."""

import os
import subprocess
import sys

import pytest

from tests.process.steps import policy, reserved_port, write
from tests.support.proxy import Proxy

WITH_DEFAULT_ADDRESS = """
import sys
from onceward.cli import app
app(sys.argv[2:], default_map={"operations": {"list": {"admin": sys.argv[1]}}})
"""


@pytest.fixture(scope="module")
def data_folder(tmp_path_factory, upstream):
    """A user's data folder, whose ledger has a write in the workflow `wrapped`."""
    folder = tmp_path_factory.mktemp("data")
    with Proxy(folder, policy(upstream), f"sqlite:///{folder}/onceward/ledger.db") as proxy:
        write(proxy, "wrapped")
        proxy.stop()
    return folder


@pytest.fixture(scope="module")
def served_ledger(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('served')}/ledger.db"


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream, served_ledger):
    with Proxy(tmp_path_factory.mktemp("proxy"), policy(upstream), served_ledger) as running:
        write(running, "served")
        yield running


@pytest.fixture
def vacant():
    with reserved_port(listening=False) as port:
        yield f"127.0.0.1:{port}"


@pytest.fixture
def listing(tmp_path, data_folder, proxy):
    """Gives the exit status, the workflows that were listed, and standard error."""

    def listing(default_address, *flags, **variables):
        usual = {"XDG_DATA_HOME": str(data_folder), "ONCEWARD_OPERATOR_TOKEN": proxy.token}
        done = subprocess.run(
            [sys.executable, "-c", WITH_DEFAULT_ADDRESS, default_address, "operations", "list", *flags],
            cwd=tmp_path,
            env=os.environ | usual | variables,
            capture_output=True,
            text=True,
        )
        return done.returncode, [each for each in ("served", "wrapped") if each in done.stdout], done.stderr

    return listing


def test_with_no_proxy_it_uses_the_users_ledger_and_says_so(listing, vacant, data_folder):
    said = f"Using the ledger at {data_folder}/onceward/ledger.db directly, since no proxy is at {vacant}.\n"

    assert listing(vacant) == (0, ["wrapped"], said)


def test_the_ledger_of_a_stopped_serve_comes_last_and_is_named(listing, vacant, tmp_path, upstream):
    with Proxy(tmp_path, policy(upstream), f"sqlite:///{tmp_path}/.onceward/ledger.db") as stopped:
        write(stopped, "served-here")
        stopped.stop()

    status, listed, said = listing(vacant)

    assert (status, listed, "add --ledger sqlite:///.onceward/ledger.db" in said) == (0, ["wrapped"], True)
    assert listing(vacant, XDG_DATA_HOME=str(tmp_path / "data"))[:2] == (0, ["served"])


def test_the_variable_comes_before_the_users_ledger(listing, vacant, served_ledger):
    status, listed, said = listing(vacant, ONCEWARD_LEDGER=served_ledger)

    assert (status, listed) == (0, ["served"])
    assert served_ledger.removeprefix("sqlite:///") in said


def test_a_proxy_at_the_default_address_comes_before_any_ledger(listing, proxy, data_folder):
    wrappers_ledger = f"sqlite:///{data_folder}/onceward/ledger.db"

    status, listed, said = listing(proxy.admin_url.removeprefix("http://"), ONCEWARD_LEDGER=wrappers_ledger)

    assert (status, listed) == (0, ["served"])
    assert f"add --ledger {wrappers_ledger}" in said


def test_a_named_proxy_that_is_down_is_an_error_even_at_the_default_address(listing, vacant):
    by_flag, by_variable = (
        listing(vacant, "--admin-listen", vacant),
        listing(vacant, ONCEWARD_ADMIN_LISTEN=vacant),
    )

    assert by_flag == by_variable
    assert (by_flag[:2], "No operator API answered" in by_flag[2]) == ((1, []), True)


def test_the_ledger_flag_overrides_the_proxys_variable_and_conflicts_with_its_flag(
    listing, vacant, served_ledger
):
    assert listing(vacant, "--ledger", served_ledger, ONCEWARD_ADMIN_LISTEN=vacant) == (0, ["served"], "")
    assert listing(vacant, "--ledger", served_ledger, "--admin-listen", vacant)[0] == 2


def test_with_no_proxy_and_no_ledger_it_fails_and_creates_nothing(listing, vacant, tmp_path):
    status, _, said = listing(vacant, XDG_DATA_HOME=str(tmp_path / "data"))

    assert (status, "give --admin-listen or --ledger" in said) == (1, True)
    assert list(tmp_path.iterdir()) == []
