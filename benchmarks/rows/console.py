"""How long the console's pages take over a large ledger, beside a small one."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import httpx

from benchmarks.contenders import proxy_process
from benchmarks.failure import require
from benchmarks.ledgers import REAL_WRITES, loaded_in_bulk, small_ledger
from benchmarks.results import Result, Target
from benchmarks.rig import Rig, Sample
from onceward.admin.console.rendering import link

ALLOWED_FACTOR = 10
ALLOWED_MS = 200
SMALL, LARGE = "Small ledger, ms", "Large ledger, ms"
PAGES = (
    *("Inbox", "Dashboard", "Operations", "Their next page", "Unknown operations", "One operation"),
    *("Workflows", "A search that every workflow matches", "One workflow"),
)


def run(rig: Rig) -> Result:
    many = loaded_in_bulk(rig)
    with small_ledger(rig) as few, _console(rig, few) as small, _console(rig, many.url) as large:

        def turn(name: str) -> Sample:
            return {SMALL: small(name), LARGE: large(name)}

        for name in PAGES:
            turn(name)
        samples = rig.interleave({name: partial(turn, name) for name in PAGES})
    shares = [
        max(each[LARGE] / max(ALLOWED_FACTOR * each[SMALL], ALLOWED_MS) for each in one_round) * 100
        for one_round in zip(*samples.values(), strict=True)
    ]
    what = (
        f"The slowest console page, against {ALLOWED_FACTOR}x its time on a small ledger or {ALLOWED_MS} ms"
    )
    return Result(
        f"Console pages over {REAL_WRITES:,} and {many.operations:,} operations, on Postgres",
        samples,
        [Target(what, shares, "at most", 100, "%")],
    )


@contextmanager
def _console(rig: Rig, ledger: str) -> Iterator[Callable[[str], float]]:
    """Gives a way to time a page, by its name."""
    with (
        proxy_process(rig, ledger) as proxy,
        httpx.Client(base_url=proxy.admin_url, trust_env=False, timeout=60) as client,
    ):
        client.post(link("sign-in"), data={"token": proxy.token})
        pages = _pages(client)
        yield lambda name: _time_ms(client, pages[name])


def _pages(client: httpx.Client) -> dict[str, str]:
    def first(section: str, pattern: str) -> str:
        found = re.findall(pattern, client.get(link(section)).text)
        require(found, f"The console lists no {section}.")
        return str(found[0])

    addresses = [
        link(),
        link("dashboard"),
        link("operations"),
        first("operations", r'rel="next" href="([^"]+)'),
        link("operations", state="unknown"),
        first("operations", r'data-item href="([^"]+)'),
        link("workflows"),
        link("search", q=first("workflows", r"<bdi>(.)")),
        first("workflows", r'data-item href="([^"]+)'),
    ]
    return dict(zip(PAGES, addresses, strict=True))


def _time_ms(client: httpx.Client, page: str) -> float:
    started_at = time.perf_counter()
    status = client.get(page).status_code
    require(status == 200, f"The console answered {status} at {page}.")
    return (time.perf_counter() - started_at) * 1e3
