"""The names of the upstreams and callers that a ledger has served.

These names are part of every key. If a policy renamed one unnoticed, a retry of an earlier write would get
a new key and be sent again. So the ledger remembers them, and a proxy compares them with its policy's
before it starts.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from onceward.ledger import control
from onceward.ledger.store import Store, Transaction
from onceward.model.records import FUNCTIONS

NameKind = Literal["upstream", "caller"]
KINDS: tuple[NameKind, ...] = ("upstream", "caller")

ANONYMOUS = ""
"""The caller of a write that was made without a caller's name."""


@dataclass(frozen=True, slots=True)
class KnownName:
    """What the ledger knows about the name of one upstream or caller."""

    position: int = 0
    """Orders names by when they were first served. It is 0 for a name that only the first release served,
    which kept no table of names."""
    origin: str | None = None
    """The origin of an upstream's URL when the name was first served. It never changes."""
    retired: bool = False
    """An operator has said that the name is gone for good."""
    has_writes: bool = False


KnownNames = dict[NameKind, dict[str, KnownName]]


async def read(store: Store, *, serves_anonymous: bool = False) -> KnownNames:
    """Return every name that was served or has writes. It works on a ledger of an older format too.

    `serves_anonymous` says that the policy accepts anonymous callers, which can spare a slow search.
    """
    [(has_table,)] = await store.query("has_names_table")
    async with store.transaction("reading") as transaction:
        names: KnownNames = {kind: {} for kind in KINDS}
        if has_table:
            for (kind, name), known in (await _read_table(transaction)).items():
                names[kind][name] = known
        written: dict[NameKind, list[str]] = {
            "upstream": [name for (name,) in await transaction.query("upstream_names")],
            "caller": [name for (name,) in await transaction.query("named_callers")],
        }
        if await _has_anonymous_writes(transaction, names["caller"], serves_anonymous):
            written["caller"].append(ANONYMOUS)
    if has_table and FUNCTIONS in written["upstream"] and FUNCTIONS not in names["upstream"]:
        written["upstream"].remove(FUNCTIONS)  # Every policy serves functions, so they are never gone.
    for kind in KINDS:
        for name in written[kind]:
            names[kind][name] = replace(names[kind].get(name, KnownName()), has_writes=True)
    return names


async def record_served(
    store: Store, served: Mapping[tuple[NameKind, str], str | None], known: KnownNames, *, is_all: bool = True
) -> dict[str, str]:
    """Record the names that a policy serves, and return the origin that each upstream first had.

    `served` gives the present origin of each name, or None if it has none. `known` comes from `read`.
    `is_all` is false if other policies serve other names on this ledger.
    """
    rows = await _read_table(store)
    position = 1 + max((each.position for each in rows.values()), default=0)
    new_rows = [
        (*key, position, origin)
        for key, origin in served.items()
        if key not in rows or rows[key].retired or not rows[key].position
    ]
    # Later starts search for anonymous writes only if this row is there, and is not retired.
    anonymous: tuple[NameKind, str] = ("caller", ANONYMOUS)
    written = {(kind, name) for kind in KINDS for name, each in known[kind].items() if each.has_writes}
    if anonymous in written and anonymous not in served and anonymous not in rows:
        new_rows.append((*anonymous, 0, None))
    # A name that left the policy with no writes is forgotten, so that it counts as new if it comes back.
    unused = [
        key for key, row in rows.items() if is_all and not (key in served or key in written or row.retired)
    ]
    if new_rows or unused:
        async with store.transaction("exclusive") as transaction:
            await transaction.for_each("serve_name", new_rows)
            await transaction.for_each("forget_name", unused)
            rows = await _read_table(transaction)
    return {name: each.origin for (_, name), each in rows.items() if each.origin}


async def count_unsettled(store: Store, kind: NameKind, name: str) -> tuple[int, int]:
    """Return how many of a name's operations, and how many of its workflows, still have something to do."""
    async with store.transaction("reading") as transaction:
        [(operations, workflows)] = await transaction.query(f"unsettled_of_{kind}", name)
    return operations, workflows


async def retire(store: Store, kind: NameKind, name: str, actor: str) -> None:
    """Record, with an event, that a name is gone for good, so that a policy may leave it out."""
    now, control_row = await control.read(store)
    async with store.transaction("exclusive") as transaction:
        await transaction.query("retire_name", kind, name)
        await control.record(transaction, control_row, now, actor, "retired", **{kind: name})


async def _read_table(source: Store | Transaction) -> dict[tuple[NameKind, str], KnownName]:
    return {
        (kind, name): KnownName(position, origin, bool(retired))
        for kind, name, position, origin, retired in await source.query("names")
    }


async def _has_anonymous_writes(
    transaction: Transaction, callers: dict[str, KnownName], serves_anonymous: bool
) -> bool:
    """Return whether the anonymous caller counts as having writes.

    No index covers anonymous writes, so a search that finds none reads every operation. The table of names
    usually makes the search unnecessary.
    """
    anonymous = callers.get(ANONYMOUS)
    if anonymous is None and any(each.position for each in callers.values()):
        return False  # `record_served` has run, and would have added a row for any such writes.
    if anonymous and (anonymous.retired or serves_anonymous):
        return not anonymous.retired
    return bool(await transaction.query("any_anonymous_write"))
