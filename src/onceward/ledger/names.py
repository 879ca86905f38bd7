"""The upstreams and callers that a ledger knows. Their names are part of every key."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from onceward.ledger import control
from onceward.ledger.store import Store, Transaction

NameKind = Literal["upstream", "caller"]
KINDS: tuple[NameKind, ...] = ("upstream", "caller")

ANONYMOUS = ""

_HAS_TABLE = (
    "SELECT to_regclass('onceward_names') IS NOT NULL",
    "SELECT count(*) FROM sqlite_master WHERE name = 'onceward_names'",
)


@dataclass(frozen=True, slots=True)
class KnownName:
    position: int = 0
    """Names that were first served later have a higher one. It is 0 if only the first release served it."""
    origin: str | None = None
    """An upstream's, when it was first served. It never changes."""
    retired: bool = False
    has_writes: bool = False


KnownNames = dict[NameKind, dict[str, KnownName]]


async def read(store: Store, *, serves_anonymous: bool = False) -> KnownNames:
    """It changes nothing, and reads a ledger of any format up to today's."""
    [(has_table,)] = await store.fetch(*_HAS_TABLE)
    async with store.transaction("reading") as ledger:
        names: KnownNames = {kind: {} for kind in KINDS}
        for (kind, name), known in _rows(await ledger.query("names") if has_table else []).items():
            names[kind][name] = known
        written: dict[NameKind, list[str]] = {
            "upstream": [name for (name,) in await ledger.query("upstream_names")],
            "caller": [name for (name,) in await ledger.query("named_callers")],
        }
        if await _has_anonymous_writes(ledger, names["caller"], serves_anonymous):
            written["caller"].append(ANONYMOUS)
    for kind in KINDS:
        for name in written[kind]:
            names[kind][name] = replace(names[kind].get(name, KnownName()), has_writes=True)
    return names


async def _has_anonymous_writes(
    ledger: Transaction, callers: dict[str, KnownName], serves_anonymous: bool
) -> bool:
    """No index holds them, so finding none reads every operation. The table of names usually spares that."""
    anonymous = callers.get(ANONYMOUS)
    if anonymous is None and any(each.position for each in callers.values()):
        return False
    if anonymous and (anonymous.retired or serves_anonymous):
        return not anonymous.retired
    return bool(await ledger.query("an_anonymous_write"))


async def record_served(
    store: Store,
    served: Mapping[tuple[NameKind, str], str | None],
    known: KnownNames,
) -> dict[str, str]:
    """Note the names of a policy, each with its origin. Gives the first origins."""
    rows = _rows(await store.query("names"))
    position = 1 + max((each.position for each in rows.values()), default=0)
    arrivals = [
        (*key, position, origin)
        for key, origin in served.items()
        if key not in rows or rows[key].retired or not rows[key].position
    ]
    # Later starts search for anonymous writes only if this row is there, and is not retired.
    anonymous: tuple[NameKind, str] = ("caller", ANONYMOUS)
    written = {(kind, name) for kind in KINDS for name, each in known[kind].items() if each.has_writes}
    if anonymous in written and anonymous not in served and anonymous not in rows:
        arrivals.append((*anonymous, 0, None))
    # A name that left with no writes is forgotten, so that it counts as new if it comes back.
    unused = [key for key, row in rows.items() if not (key in served or key in written or row.retired)]
    if arrivals or unused:
        async with store.transaction("exclusive") as ledger:
            await ledger.for_each("serve_name", arrivals)
            await ledger.for_each("forget_name", unused)
            rows = _rows(await ledger.query("names"))
    return {name: each.origin for (_, name), each in rows.items() if each.origin}


async def count_unsettled(store: Store, kind: NameKind, name: str) -> tuple[int, int]:
    """How many of its operations, and how many of its workflows, still have something to do."""
    async with store.transaction("reading") as ledger:
        [(operations, workflows)] = await ledger.query(f"unsettled_of_{kind}", name)
    return operations, workflows


async def retire(store: Store, kind: NameKind, name: str, actor: str) -> None:
    now, row = await control.read(store)
    async with store.transaction("exclusive") as ledger:
        await ledger.query("retire_name", kind, name)
        await control.record(ledger, row, now, actor, "retired", **{kind: name})


def _rows(rows: list[tuple[NameKind, str, int, str | None, bool]]) -> dict[tuple[NameKind, str], KnownName]:
    return {
        (kind, name): KnownName(position, origin, bool(retired))
        for kind, name, position, origin, retired in rows
    }
