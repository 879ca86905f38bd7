"""Refuses a policy that has renamed an upstream or a caller without saying so.

These names are part of every key. Under a new name, the retry of a recorded write would not be recognised,
and would be sent again. The cures are `was:` in the policy, and `onceward ledger retire`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from onceward.drafting.served import served_settings
from onceward.ledger import names, sql, traffic
from onceward.ledger.names import ANONYMOUS, KINDS, KnownName, KnownNames, NameKind
from onceward.ledger.opening import open_unchanged
from onceward.ledger.store import Store
from onceward.model.ledger_errors import LedgerError
from onceward.policy.schema import Policy
from onceward.policy.schema.upstreams import COMMAND_ORIGIN

Name = tuple[NameKind, str]


class UnsafePolicy(LedgerError):
    """With this policy, the retry of a write that the ledger has would be sent again."""


@dataclass(frozen=True, slots=True)
class _Comparison:
    """Compares the ledger's names of one kind, upstreams or callers, with the policy's."""

    kind: NameKind
    known: Mapping[str, KnownName]
    served: Mapping[str, str]
    """This maps the ledger's name for each of the policy's entries to its name in the policy."""
    ledger_flag: str

    @property
    def gone(self) -> list[str]:
        """The names that have recorded writes, and that the policy no longer has."""
        return sorted(name for name in self.known if name not in self.served and self._has_writes(name))

    def refusals(self) -> Iterator[str]:
        for name, shown in self.served.items():
            if name != shown:
                yield from self._bad_was(name, shown)
        has_no_callers = self.served.get(ANONYMOUS) == ANONYMOUS
        for name in self.gone:
            yield from self._callers_removed(name) if has_no_callers else self._renamed(name)

    def warnings(self) -> Iterator[str]:
        for name in self.gone:
            yield (
                f"The ledger has {self._writes(name)}, which the policy does not serve. "
                f"If no retry will come, run `{self._retire(name)}`."
            )

    def _renamed(self, gone: str) -> Iterator[str]:
        if new := [shown for name, shown in self.served.items() if self._is_new(name, gone)]:
            yield (
                f"The ledger has {self._writes(gone)}, and the policy has {_quoted(new)} instead, so their "
                f"retries would run again: give {'it' if len(new) == 1 else 'the renamed one'} "
                f"`{_was(gone)}`, or run `{self._retire(gone)}` if no retry will come."
            )

    def _callers_removed(self, gone: str) -> Iterator[str]:
        # Format 1 did not record the order of names. If such a ledger has anonymous writes too, `callers`
        # may have been removed long ago, so it only gets a warning.
        if self.known[gone].position or not self._has_writes(ANONYMOUS):
            yield (
                f"The ledger has {self._writes(gone)}, and the policy has no `callers`, so their retries "
                f"would run again: put `callers` back, or run `{self._retire(gone)}` if no retry will come."
            )

    def _bad_was(self, was: str, shown: str) -> Iterator[str]:
        # A new ledger knows no names, and a policy with `was` must work on that too.
        if self.known and was not in self.known:
            cure = f"write `{_was(self.gone[0])}`" if len(self.gone) == 1 else "write one of those"
            yield (
                f"The {self.kind} `{shown}` has `{_was(was)}`, but the ledger knows only "
                f"{_quoted(sorted(self.known))}, each by its first name: {cure}, or remove `was`."
            )
        elif self._has_writes(shown):
            yield (
                f"The ledger has {self._writes(shown)} too, whose retries would run again under "
                f"`{_was(was)}`: remove `was`, or run `{self._retire(shown)}` if no retry will come."
            )

    def _has_writes(self, name: str) -> bool:
        known = self.known.get(name)
        return known is not None and known.has_writes and not known.retired

    def _is_new(self, name: str, gone: str) -> bool:
        """Whether `name` may be the new name of `gone`.

        The ledger may know it already, since one start can add the new entry and the next remove the old.
        """
        known = self.known.get(name)
        if known is None or known.retired:
            return True
        return not known.has_writes and known.position > self.known[gone].position

    def _retire(self, name: str) -> str:
        if name.startswith("-"):
            return f"onceward ledger retire{self.ledger_flag} -- {name}"
        return "onceward ledger retire " + (name or '""') + self.ledger_flag

    def _writes(self, name: str) -> str:
        if self.kind == "upstream":
            return f"writes to the upstream `{name}`"
        return f"writes of the caller `{name}`" if name else "anonymous writes"


async def known_names(store: Store, policy: Policy) -> KnownNames:
    return await names.read(store, serves_anonymous=ANONYMOUS in _callers(policy))


def refusal(known: KnownNames, policy: Policy, ledger_flag: str) -> str | None:
    """Why this policy would let a recorded write run again, with the cure."""
    reasons = [reason for each in _comparisons(known, policy, ledger_flag) for reason in each.refusals()]
    return next(iter([*reasons, *_exchanged_urls(known["upstream"], policy)]), None)


def warnings(known: KnownNames, policy: Policy, ledger_flag: str) -> list[str]:
    return [warning for each in _comparisons(known, policy, ledger_flag) for warning in each.warnings()]


def names_of(policy: Policy) -> dict[Name, str | None]:
    """The ledger's names for the policy's upstreams and callers, each upstream's with its origin."""
    served: dict[Name, str | None] = {
        ("upstream", name): each.origin for name, each in policy.servers.items()
    }
    return served | {("caller", name): None for name in _callers(policy)}


def must_stay_unwritten(known: KnownNames, policy: Policy, candidates: Iterable[Name]) -> set[Name]:
    """The names that have no writes, and for which a single write would have this policy refused."""
    served = names_of(policy)

    def is_refused_with_a_write(kind: NameKind, name: str) -> bool:
        entry = known[kind].get(name, KnownName())
        if entry.has_writes or ((kind, name), entry.origin) in served.items():
            return False
        written = known | {kind: known[kind] | {name: replace(entry, has_writes=True)}}
        return refusal(written, policy, "") is not None

    return {each for each in candidates if is_refused_with_a_write(*each)}


async def note_served(store: Store, known: KnownNames, policy: Policy) -> dict[str, str]:
    """Record the policy's names in the ledger. Returns each upstream's first origin."""
    await traffic.record_settings(store, served_settings(policy))
    return await names.record_served(store, names_of(policy), known, is_all=not policy.shares_ledger)


async def retire(url: str, store: Store, name: str, actor: str) -> list[str]:
    """Record that no retry will come for an upstream or a caller, and return the lines to print.

    The store is opened, and so migrated, only after the checks have passed.
    """
    async with open_unchanged(url) as (found, exists):
        if not exists:
            raise sql.NotReady(found.place, is_new=True)
        known = await names.read(found)
        kinds = [kind for kind in KINDS if name in known[kind]]
        if not kinds:
            listed = "; ".join(f"{kind}s: {_quoted(sorted(known[kind])) or 'none'}" for kind in KINDS)
            raise LedgerError(f"The ledger knows no upstream or caller {_quoted([name])}. It knows {listed}.")
        for kind in kinds:
            if any(counts := await names.count_unsettled(found, kind, name)):
                raise LedgerError(
                    f"The {kind} {_quoted([name])} has unsettled work (operations: {counts[0]:,}; "
                    f"workflows: {counts[1]:,}), so it was not retired: serve it, under that name or with "
                    f"`{_was(name)}`, until that work is finished, resolved or denied."
                )
    await store.open()
    for kind in kinds:
        if not known[kind][name].retired:
            await names.retire(store, kind, name, actor)
    return [
        f"The {kind} {_quoted([name])} is retired. Under another name, a retry of its writes would run again."
        for kind in kinds
    ]


def _comparisons(known: KnownNames, policy: Policy, ledger_flag: str) -> list[_Comparison]:
    if policy.shares_ledger:
        return []  # Each policy there has its own upstreams, so a name that this one lacks is not gone.
    upstreams = {name: policy.shown_upstream(name) for name in policy.servers}
    return [
        _Comparison("upstream", known["upstream"], upstreams, ledger_flag),
        _Comparison("caller", known["caller"], _callers(policy), ledger_flag),
    ]


def _callers(policy: Policy) -> dict[str, str]:
    return {name: policy.shown_caller(name) for name in policy.callers or [ANONYMOUS]}


def _exchanged_urls(known: Mapping[str, KnownName], policy: Policy) -> Iterator[str]:
    """Refusals for upstreams that have swapped names. No name is gone then, so only the origins show it."""
    if policy.shares_ledger:
        return
    for name, upstream in policy.servers.items():
        first = known.get(name, KnownName())
        if not first.has_writes or first.retired or first.origin in (None, COMMAND_ORIGIN, *upstream.origins):
            continue
        for other in policy.upstreams.values():
            was_always_there = known.get(other.name, KnownName()).origin == first.origin
            if other.origin == first.origin and other.was is None and not was_always_there:
                yield (
                    f"The ledger's writes to `{upstream.shown_name}` went to {first.origin}, which is now "
                    f"the `url` of `{other.name}`, where their retries would run again: give that `url` "
                    f"back to `{upstream.shown_name}`, and change its `mount` if its path is to change."
                )


def _quoted(entries: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" if name else '`""`' for name in entries)


def _was(name: str) -> str:
    return f"was: {name}" if name[:1].isalpha() else f'was: "{name}"'
