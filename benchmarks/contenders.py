"""Two ways to reach the upstream: directly, and through a new Onceward process. `peers` has the others."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager

from benchmarks.rig import Contender, Rig
from onceward.drills.proxy_process import ProxyProcess

Upstreams = Mapping[str, Mapping[str, object]]
"""Those of a policy, without their `url`."""

DIRECT = "Direct"
POSTGRES = "Onceward on Postgres"
SQLITE = "Onceward on SQLite"
EMPTY_LEDGERS = {POSTGRES: Rig.database, SQLITE: Rig.sqlite_file}


@contextmanager
def started(
    rig: Rig, *starts: Callable[[Rig], AbstractContextManager[Contender]]
) -> Iterator[list[Contender]]:
    with ExitStack() as stack:
        yield [stack.enter_context(start(rig)) for start in starts]


@contextmanager
def direct(rig: Rig) -> Iterator[Contender]:
    yield Contender(DIRECT, rig.upstream.url)


@contextmanager
def on_postgres(
    rig: Rig, upstreams: Upstreams | None = None, *, log_statements: bool = False
) -> Iterator[Contender]:
    with rig.database() as database:
        if log_statements:
            name = database.rpartition("/")[2]
            rig.cluster.execute(database, f"ALTER DATABASE {name} SET log_statement = 'all'")
        with onceward(rig, POSTGRES, database, upstreams) as proxy:
            yield proxy


@contextmanager
def on_sqlite(rig: Rig) -> Iterator[Contender]:
    with rig.sqlite_file() as ledger, onceward(rig, SQLITE, ledger) as proxy:
        yield proxy


@contextmanager
def onceward(rig: Rig, name: str, ledger: str, upstreams: Upstreams | None = None) -> Iterator[Contender]:
    with proxy_process(rig, ledger, upstreams) as proxy:
        yield Contender(name, proxy.url, proxy.pid, ledger if ledger.startswith("postgresql:") else None)


def proxy_process(
    rig: Rig, ledger: str, upstreams: Upstreams | None = None, **policy: object
) -> ProxyProcess:
    """Not yet started. It has a policy only if it is given `upstreams`; `policy` is then the rest of it."""
    arguments = ["--upstream", rig.upstream.url]
    if upstreams is not None:
        placed = {name: {"url": rig.upstream.url, **settings} for name, settings in upstreams.items()}
        file = rig.folder / "policy.yaml"
        file.write_text(json.dumps({"version": 1, "upstreams": placed, **policy}))
        arguments = ["--policy", str(file)]
    # An installed package has its bytecode cached, and after its first start so has this one.
    return ProxyProcess([*arguments, "--ledger", ledger], rig.folder, {"PYTHONDONTWRITEBYTECODE": ""})
