"""The proxy that the tests of one module share."""

import pytest

from tests.console.support import ConsoleProxy


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream):
    folder = tmp_path_factory.mktemp("console")
    with ConsoleProxy(folder, upstream, f"sqlite:///{folder}/ledger.db") as proxy:
        yield proxy
