import pytest

from tests.console.desk import ConsoleProxy


@pytest.fixture(scope="module")
def desk(tmp_path_factory, upstream):
    folder = tmp_path_factory.mktemp("console")
    with ConsoleProxy(folder, upstream, f"sqlite:///{folder}/ledger.db") as proxy:
        yield proxy
