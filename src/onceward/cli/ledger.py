"""`onceward ledger`: looking after the ledger itself."""

import getpass
import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.shared.ledger_access import run_and_close, store_at, with_ledger
from onceward.cli.shared.output import BAD_USAGE, fail, progress_bars
from onceward.cli.shared.settings import DEFAULT_LEDGER, LedgerOption, policy_from, secret_keys

if TYPE_CHECKING:
    from onceward.ledger.store import Store
    from onceward.policy.schema import Retention

app = typer.Typer(
    help="Migrate, prune, copy, hold or release the ledger, or retire a name.", no_args_is_help=True
)

DurationOption = Annotated[
    str | None, typer.Option(metavar="DURATION", help="In place of the policy's: such as 30d, or forever.")
]


@app.command()
def migrate(ledger: LedgerOption) -> None:
    """Bring a ledger to this version's format, or create it. `serve` does so too."""
    store = store_at(ledger)
    with progress_bars() as show:
        show("Migrating", 0, None)
        is_new = run_and_close(store.open(), store)
        show("Migrating", 1, 1)
    print(
        f"Created a new ledger at {store.place}." if is_new else f"The ledger at {store.place} is up to date."
    )


@app.command()
def prune(
    ledger: LedgerOption = DEFAULT_LEDGER,
    policy: Annotated[
        Path | None, typer.Option(envvar="ONCEWARD_POLICY", metavar="FILE", help="For its `retention`.")
    ] = None,
    bodies: DurationOption = None,
    keys: DurationOption = None,
) -> None:
    """Remove now what is past its retention. A running proxy does so by itself."""
    from onceward.engine.workers.pruner import Pruning
    from onceward.ledger import control
    from onceward.ledger.audit.chain import seal_all
    from onceward.ledger.ledger import Ledger

    retention = _retention(policy, {"bodies": bodies, "keys": keys})

    async def run(store: "Store") -> Pruning:
        await control.load_keys(store, secret_keys())
        now, row = await control.read(store)
        if row.held:
            fail(f"The ledger at {store.place} is on hold, so nothing was pruned: release it first.")
        [(due,)] = await store.query("count_operations_to_expire", now - (retention.bodies or now))
        done: Counter[str] = Counter()
        with progress_bars() as show:

            def advance(what: str, rows: int) -> None:
                done[what] += rows
                show(f"Pruning {what}", done[what], due if what == "bodies" else None)

            pruning = Pruning(Ledger(store, time.monotonic), advance)
            await pruning.run(retention)
        await seal_all(store)
        return pruning

    pruned = with_ledger(ledger, run)
    print(f"Operations whose bodies expired: {pruned.bodies:,}")
    if retention.keys is not None:
        print(f"Operations removed: {pruned.operations:,}")
        print(f"Workflows removed: {pruned.workflows:,}")
        print(f"Tallies removed: {pruned.tallies:,}")


@app.command()
def copy(
    to: Annotated[str, typer.Option(metavar="URL", help="An empty Postgres database.")],
    ledger: LedgerOption = DEFAULT_LEDGER,
) -> None:
    """Copy a SQLite ledger to Postgres, with every key and the audit chain. Stop its proxies first."""
    from onceward.ledger import copying
    from onceward.ledger.postgres.store import PostgresStore
    from onceward.ledger.sqlite.store import SqliteStore

    source, target = store_at(ledger), store_at(to)
    if not (isinstance(source, SqliteStore) and isinstance(target, PostgresStore)):
        fail("`ledger copy` goes from a sqlite:/// ledger to a postgresql:// one.", BAD_USAGE)

    async def run() -> bool:
        await source.open(migrate=False)
        try:
            with progress_bars() as show:
                return await copying.copy(source, target, show)
        finally:
            await target.close()

    if run_and_close(run(), source):
        print(f"Copied {source.place} to {target.place}.")
    else:
        print(f"The ledger at {target.place} already holds this copy.")
    print("Start no proxy on the old ledger again: it will not know what the new one has sent.")


@app.command()
def hold(
    ledger: LedgerOption = DEFAULT_LEDGER,
    restored: Annotated[
        bool, typer.Option("--restored", help="It is from a backup: make all that is unsettled unknown.")
    ] = False,
) -> None:
    """Stop every send, on all replicas, until `release`. Replays, reads and probes go on."""
    from onceward.engine.workers.restoring import doubt_all
    from onceward.ledger import control
    from onceward.ledger.ledger import Ledger

    async def run(store: "Store") -> None:
        # First, since it needs no key: a key that is missing must not leave a restored ledger sending.
        await control.hold(store, _actor(), restored=restored)
        print(f"The ledger at {store.place} is on hold.")
        if not restored:
            if under_way := len(await store.claims()):
                print(f"Attempts and probes that were already under way, and will finish: {under_way:,}")
            return
        await control.load_keys(store, secret_keys())
        with progress_bars() as show:
            doubted = await doubt_all(
                Ledger(store, time.monotonic), _actor(), lambda done: show("Marking", done, None)
            )
        print(f"Operations now unknown, for a probe or an operator to settle: {doubted:,}")
        print("No workflow in it is undone, confirmed or run on until you retry or resume it.")

    with_ledger(ledger, run)


@app.command()
def release(ledger: LedgerOption = DEFAULT_LEDGER) -> None:
    """End a hold."""
    from onceward.ledger import control

    async def run(store: "Store") -> None:
        was_held = await control.release(store, _actor())
        print(f"The ledger at {store.place} {'is released' if was_held else 'was not on hold'}.")

    with_ledger(ledger, run)


@app.command()
def retire(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help='An upstream or a caller, or "" for the anonymous caller.')
    ],
    ledger: LedgerOption = DEFAULT_LEDGER,
) -> None:
    """Say that no retry will come for a name that has left the policy. Its writes stay in the ledger."""
    from onceward.engine import renames

    store = store_at(ledger)
    for line in run_and_close(renames.retire(ledger, store, name, _actor()), store):
        print(line)


def _retention(policy: Path | None, flags: dict[str, str | None]) -> "Retention":
    from pydantic import ValidationError

    from onceward.policy.schema import Retention

    retention = policy_from(policy, None).retention if policy else Retention()
    try:
        given = Retention.model_validate({name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fail(f"Give --{error.errors()[0]['loc'][0]} a duration, such as 30d, or the word forever.", BAD_USAGE)
    if policy is None and not given.model_fields_set:
        fail("Say how long to keep things: give --policy FILE, or --bodies or --keys.", BAD_USAGE)
    if policy is None:
        retention = retention.model_copy(update={"bodies": None})
    return retention.model_copy(update={name: getattr(given, name) for name in given.model_fields_set})


def _actor() -> str:
    try:
        return f"command:{getpass.getuser()}"
    except (KeyError, OSError):  # A container's user may have no name.
        return "command"
