"""How long searches take over a million operations, beside ten thousand, on both ledgers."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median

import httpx

from benchmarks.contenders import EMPTY_LEDGERS, POSTGRES, proxy_process
from benchmarks.failure import require
from benchmarks.ledgers import MILLION, REAL_WRITES, UNKNOWN_WRITES
from benchmarks.load import Names, post_all
from benchmarks.results import Result, Target
from benchmarks.rig import Contender, Rig, Sample
from benchmarks.upstream import FAILING
from onceward.drills.proxy_process import ProxyProcess
from tests.process.ledgers import connected

SMALL = 10_000
ALLOWED_FACTOR = 3
TRIES = 5
COMMON_WORD = "cus_4QFJOjw2pOmAGJ"
"""Every operation has this customer."""
FEW, MANY = "Small ledger, ms", "Large ledger, ms"

_SAME_COLUMNS = "version, state, needs_review, changed_at, caller, workflow_id, position, upstream"


def run(rig: Rig) -> Result:
    sizes = [REAL_WRITES * max(2, rig.settings.scaled(each // REAL_WRITES)) for each in (SMALL, MILLION)]
    samples, targets = {}, []
    for kind, empty_ledger in EMPTY_LEDGERS.items():
        with ExitStack() as stack:
            few, many = (
                stack.enter_context(_searchable(rig, stack.enter_context(empty_ledger(rig)), size))
                for size in sizes
            )
            place = kind.removeprefix("Onceward ")
            taken = rig.interleave(
                {f"{name}, {place}": partial(_turn, few[name], many[name]) for name in few}
            )
        samples |= taken
        rounds = zip(*taken.values(), strict=True)
        slowest = [max(each[MANY] / each[FEW] for each in one_round) for one_round in rounds]
        targets.append(Target(f"The search that slows most, {place}", slowest, "at most", ALLOWED_FACTOR))
    return Result(f"Searches over {sizes[0]:,} and {sizes[1]:,} operations", samples, targets)


def _turn(few: Callable[[], float], many: Callable[[], float]) -> Sample:
    return {FEW: median(few() for _ in range(TRIES)), MANY: median(many() for _ in range(TRIES))}


@contextmanager
def _searchable(rig: Rig, ledger: str, operations: int) -> Iterator[dict[str, Callable[[], float]]]:
    """Fill the ledger, and give a way to time each search, by its name."""
    names = Names.fresh(REAL_WRITES).each()
    with proxy_process(rig, ledger) as proxy, _operator(proxy) as client:
        post_all(proxy.url + FAILING, {name: [name] for name in names[:UNKNOWN_WRITES]}, status=409)
        rig.write_once(Contender(POSTGRES, proxy.url), names[UNKNOWN_WRITES:])
        # A search brings the index up to date.
        [op] = client.get("/v1/operations", params={"q": names[-1]}).json()["data"]
        proxy.stop()
    _add_copies(ledger, operations // REAL_WRITES - 1)
    searches = {
        "One order": ({"q": names[-1]}, 1),
        "A word that none has": ({"q": "cus_nobody"}, 0),
        # A copy's id may be the same up to its version, which is the fifteenth character.
        "The start of an id": ({"q": op["id"][:15]}, 1),
        "A word that all have": ({"q": COMMON_WORD}, 100),
        "That word and one order": ({"q": f"{COMMON_WORD} {names[-1]}"}, 1),
        "That word among the unknown": ({"q": COMMON_WORD, "state": "unknown", "limit": "10"}, 10),
        "That word in the oldest copy": ({"q": COMMON_WORD, "until": "1970-01-03"}, 100),
    }
    with proxy_process(rig, ledger) as proxy, _operator(proxy) as client:
        yield {name: partial(_time_ms, client, *search) for name, search in searches.items()}


def _operator(proxy: ProxyProcess) -> httpx.Client:
    headers = {"Authorization": f"Bearer {proxy.token}"}
    return httpx.Client(base_url=proxy.admin_url, headers=headers, trust_env=False, timeout=60)


def _time_ms(client: httpx.Client, parameters: dict[str, str], wanted: int) -> float:
    started_at = time.perf_counter()
    answer = client.get("/v1/operations", params=parameters)
    elapsed_ms = (time.perf_counter() - started_at) * 1e3
    is_right = answer.status_code == 200 and len(answer.json()["data"]) == wanted
    require(is_right, f"{parameters} did not give {wanted} operations: {answer.text[:300]}")
    return elapsed_ms


def _add_copies(ledger: str, copies: int) -> None:
    """Copy the operations and their terms, under new ids and earlier times.

    A term that only one original has becomes another in each copy, as a new order's would. The copies'
    times are whole numbers, which a record's text and its column hold alike.
    """
    is_sqlite = ledger.startswith("sqlite:")
    with connected(ledger) as execute:
        if is_sqlite:
            execute("PRAGMA cache_size = -500000")
            execute("PRAGMA journal_mode = OFF")
        [(first_at,)] = execute("SELECT min(created_at) FROM onceward_operations")
        offset = f"CAST((created_at - {first_at}) * 1000 AS bigint)"
        execute(f"""
            CREATE TEMP TABLE originals AS SELECT *, {offset} AS later, CAST(record AS text) AS document
            FROM onceward_operations ORDER BY created_at""")
        execute(f"""
            CREATE TEMP TABLE original_terms AS
            SELECT DISTINCT term, {offset} AS later, substr(id_start, 1, 4) AS id_start,
                CASE WHEN count(*) OVER (PARTITION BY term) > 1 THEN 0 ELSE -term / abs(term) END AS step
            FROM onceward_terms ORDER BY 2, 3""")
        for copy in range(1, copies + 1):
            created_at, mark = f"later + {copy * 100_000}", f"{copy:03x}"
            # No real id has a `c` in the place of its version.
            new_id = f"substr(id, 1, 4) || '{mark}' || substr(id, 8, 7) || 'c' || substr(id, 16)"
            # Of two members with one name, the later counts.
            record = f"""substr(document, 1, length(document) - 1)
                || ',"created_at":' || ({created_at}) || ',"id":"' || {new_id} || '"}}'"""
            execute(f"""
                INSERT INTO onceward_operations (id, created_at, record, {_SAME_COLUMNS})
                SELECT {new_id}, {created_at}, {record if is_sqlite else f"CAST({record} AS json)"},
                    {_SAME_COLUMNS} FROM originals""")
            execute(f"""
                INSERT INTO onceward_terms (created_at, term, id_start)
                SELECT {created_at}, term + step * {copy}, id_start || '{mark}' FROM original_terms""")
        execute(
            "PRAGMA journal_mode = WAL" if is_sqlite else "VACUUM ANALYZE onceward_operations, onceward_terms"
        )
