"""`onceward audit`: checking the record, and taking it elsewhere."""

import sys
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.shared.ledger_access import with_ledger
from onceward.cli.shared.output import (
    BAD_USAGE,
    CHECK_FAILED,
    JsonOption,
    fail,
    print_json,
    printable,
    progress_bars,
)
from onceward.cli.shared.settings import DEFAULT_LEDGER, LedgerOption, secret_keys

if TYPE_CHECKING:
    from onceward.ledger.audit.verification import AuditReport
    from onceward.ledger.store import Store

app = typer.Typer(help="Check and export the audit trail.", no_args_is_help=True)


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


@app.command()
def verify(
    ledger: LedgerOption = DEFAULT_LEDGER,
    head: Annotated[
        str | None, typer.Option(metavar="POSITION:HASH", help="A head that an earlier run printed.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check the chain, and the tables and stored bodies against the events. It changes nothing."""
    from onceward.ledger import control
    from onceward.ledger.audit import verification
    from onceward.ledger.audit.chain import ChainHead

    try:
        known = None if head is None else ChainHead.parse(head)
    except ValueError:
        fail("Give --head as `audit verify` printed it: a position, a colon and 64 hex digits.", BAD_USAGE)

    async def check(store: "Store") -> "AuditReport":
        await control.load_keys(store, secret_keys())
        with progress_bars() as show:
            return await verification.verify(store, known, partial(show, "Verifying"))

    report = with_ledger(ledger, check)
    if as_json:
        counts = ("operations", "workflows", "events", "unsealed", "pruned", "keyed_from", "faults")
        verdict = {"ok": not report.fault_count, "head": None if report.fault_count else str(report.head)}
        print_json(verdict | {name: getattr(report, name) for name in counts})
    else:
        _print(report)
    raise SystemExit(CHECK_FAILED if report.fault_count else 0)


@app.command()
def export(
    ledger: LedgerOption = DEFAULT_LEDGER,
    form: Annotated[Format, typer.Option("--format", help="JSON Lines, or CSV.")] = Format.JSONL,
) -> None:
    """Write every event to standard output."""
    from onceward.ledger import control
    from onceward.ledger.audit.export import write_csv, write_json_lines

    async def write(store: "Store") -> None:
        await control.load_keys(store, secret_keys())
        await (write_csv if form is Format.CSV else write_json_lines)(store, sys.stdout)

    with_ledger(ledger, write)


def _print(report: "AuditReport") -> None:
    for fault in report.faults:
        print(printable(fault))
    if report.fault_count:
        shown = f", of which the first {len(report.faults)} are above" * (
            report.fault_count > len(report.faults)
        )
        print(f"The audit failed. Faults: {report.fault_count:,}{shown}.")
        return
    keyed = f"under the secret key from position {report.keyed_from}" if report.keyed_from else "not keyed"
    print("The audit passed.")
    print(f"Operations: {report.operations:,}")
    print(f"Workflows:  {report.workflows:,}")
    print(
        f"Events:     {report.events:,} ({report.unsealed:,} not yet sealed; {report.pruned:,} more pruned)"
    )
    print(f"Chain:      {keyed}")
    print(f"Head:       {report.head}")
