"""`onceward ledger`: migrates, prunes, copies, holds and releases a ledger, and retires names in it.

These commands work on the database directly, so they need no running proxy.
"""

import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.shared.ledger_access import command_actor, run_and_close, run_on_ledger, store_at
from onceward.cli.shared.output import BAD_USAGE, fail, progress_bars
from onceward.cli.shared.settings import DEFAULT_LEDGER, LedgerOption, load_policy_or_exit, read_secret_keys

if TYPE_CHECKING:
    from onceward.ledger.store import Store
    from onceward.policy.schema import Retention

app = typer.Typer(
    help="Maintain the ledger, which is the database of writes: migrate, prune, copy or hold it.",
    no_args_is_help=True,
)


@app.command()
def migrate(ledger: LedgerOption) -> None:
    """Create a ledger, or upgrade it to this version's format. `serve` also does this when it starts."""
    store = store_at(ledger)
    with progress_bars() as show_progress:
        show_progress("Migrating", 0, None)
        is_new = run_and_close(store.open(), store)
        show_progress("Migrating", 1, 1)
    print(
        f"Created a new ledger at {store.place}." if is_new else f"The ledger at {store.place} is up to date."
    )


@app.command()
def prune(
    ledger: LedgerOption = DEFAULT_LEDGER,
    policy_file: Annotated[
        Path | None,
        typer.Option(
            "--policy",
            envvar="ONCEWARD_POLICY",
            metavar="FILE",
            help="The policy whose `retention` says how long to keep things.",
        ),
    ] = None,
    bodies: Annotated[
        str | None,
        typer.Option(
            metavar="DURATION",
            help="How long to keep requests and responses, such as 30d or forever. Overrides the policy.",
        ),
    ] = None,
    keys: Annotated[
        str | None,
        typer.Option(
            metavar="DURATION",
            help="How long to remember a write, such as 365d or forever. After that, its retry is sent as a "
            "new call. Overrides the policy.",
        ),
    ] = None,
) -> None:
    """Delete the data that is past its retention period. A running proxy does this by itself."""
    from onceward.engine.workers.pruner import Pruning
    from onceward.ledger import control
    from onceward.ledger.audit.chain import seal_all
    from onceward.ledger.ledger import Ledger

    retention = _chosen_retention(policy_file, {"bodies": bodies, "keys": keys})

    async def run(store: "Store") -> Pruning:
        await control.load_keys(store, read_secret_keys())
        now, control_row = await control.read(store)
        if control_row.held:
            fail(f"The ledger at {store.place} is on hold, so nothing was pruned: release it first.")
        [(bodies_due,)] = await store.query("count_operations_to_expire", now - (retention.bodies or now))
        rows_done: Counter[str] = Counter()
        with progress_bars() as show_progress:

            def on_progress(stage: str, rows: int) -> None:
                rows_done[stage] += rows
                show_progress(f"Pruning {stage}", rows_done[stage], bodies_due if stage == "bodies" else None)

            pruning = Pruning(Ledger(store, time.monotonic), on_progress)
            await pruning.run(retention)
        await seal_all(store)
        return pruning

    pruned = run_on_ledger(ledger, run)
    print(f"Operations whose bodies expired: {pruned.bodies:,}")
    if retention.keys is not None:
        print(f"Operations removed: {pruned.operations:,}")
        print(f"Workflows removed: {pruned.workflows:,}")
        print(f"Tallies removed: {pruned.tallies:,}")


@app.command()
def copy(
    to: Annotated[str, typer.Option(metavar="URL", help="The empty Postgres database to copy to.")],
    ledger: LedgerOption = DEFAULT_LEDGER,
) -> None:
    """Copy a whole SQLite ledger to Postgres. Stop the proxies that use it first."""
    from onceward.ledger import copying
    from onceward.ledger.postgres.store import PostgresStore
    from onceward.ledger.sqlite.store import SqliteStore

    source, target = store_at(ledger), store_at(to)
    if not (isinstance(source, SqliteStore) and isinstance(target, PostgresStore)):
        fail("`ledger copy` goes from a sqlite:/// ledger to a postgresql:// one.", BAD_USAGE)

    async def run() -> bool:
        await source.open(migrate=False)
        try:
            with progress_bars() as show_progress:
                return await copying.copy(source, target, show_progress)
        finally:
            await target.close()

    was_copied = run_and_close(run(), source)
    if was_copied:
        print(f"Copied {source.place} to {target.place}.")
    else:
        print(f"The ledger at {target.place} already holds this copy.")
    print("Start no proxy on the old ledger again: it will not know what the new one has sent.")


@app.command()
def hold(
    ledger: LedgerOption = DEFAULT_LEDGER,
    restored: Annotated[
        bool,
        typer.Option(
            "--restored",
            help="Use this after restoring a backup. It also marks every unsettled operation as `unknown`, "
            "since it may have been sent after the backup was taken.",
        ),
    ] = False,
) -> None:
    """Stop every proxy on this ledger from sending writes, until `release`.

    Reads, replays, probes, observed calls and attempts that are under way continue.
    """
    from onceward.engine.workers.restoring import doubt_all
    from onceward.ledger import control
    from onceward.ledger.ledger import Ledger

    async def run(store: "Store") -> None:
        # The hold comes first, because it needs no secret key. A missing key must not leave a restored
        # ledger sending.
        await control.hold(store, command_actor(), restored=restored)
        print(f"The ledger at {store.place} is on hold.")
        if not restored:
            if under_way := len(await store.claims()):
                print(f"Attempts and probes that were already under way, and will finish: {under_way:,}")
            return
        await control.load_keys(store, read_secret_keys())
        with progress_bars() as show_progress:
            unknown_count = await doubt_all(
                Ledger(store, time.monotonic),
                command_actor(),
                lambda done: show_progress("Marking", done, None),
            )
        print(f"Operations now unknown, for a probe or an operator to settle: {unknown_count:,}")
        print("No restored workflow is undone, confirmed or continued until you retry or resume it.")

    run_on_ledger(ledger, run)


@app.command()
def release(ledger: LedgerOption = DEFAULT_LEDGER) -> None:
    """End a hold, so that the proxies send writes again."""
    from onceward.ledger import control

    async def run(store: "Store") -> None:
        was_held = await control.release(store, command_actor())
        print(f"The ledger at {store.place} {'is released' if was_held else 'was not on hold'}.")

    run_on_ledger(ledger, run)


@app.command()
def retire(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME", help='The name of the upstream or caller. Give "" for the anonymous caller.'
        ),
    ],
    ledger: LedgerOption = DEFAULT_LEDGER,
) -> None:
    """Declare that no more retries will come for an upstream or caller that you removed from the policy.

    Its writes stay in the ledger, but a retry of one under another name would run again.
    """
    from onceward.engine import renames

    store = store_at(ledger)
    for line in run_and_close(renames.retire(ledger, store, name, command_actor()), store):
        print(line)


def _chosen_retention(policy_file: Path | None, flags: dict[str, str | None]) -> "Retention":
    """Return the policy's retention, overridden by the flags that were given.

    Without a policy, whatever no flag mentions is kept forever.
    """
    from pydantic import ValidationError

    from onceward.policy.schema import Retention

    if policy_file:
        retention = load_policy_or_exit(policy_file).retention
    else:
        retention = Retention().model_copy(update={"bodies": None})
    given = {name: text for name, text in flags.items() if text is not None}
    if not policy_file and not given:
        fail("Say how long to keep things: give --policy FILE, or --bodies or --keys.", BAD_USAGE)
    try:
        overrides = Retention.model_validate(given)
    except ValidationError as error:
        flag = error.errors()[0]["loc"][0]
        fail(f"Give --{flag} a duration, such as 30d, or the word forever.", BAD_USAGE)
    return retention.model_copy(update={name: getattr(overrides, name) for name in given})
