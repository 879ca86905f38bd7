"""`onceward audit`: verifies the audit trail, or exports it.

Both commands read the ledger directly, and change nothing in it. The work is done in `onceward.ledger.audit`.
"""

import sys
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.shared.ledger_access import run_on_ledger
from onceward.cli.shared.output import (
    BAD_USAGE,
    CHECK_FAILED,
    JsonOption,
    fail,
    print_json,
    printable,
    progress_bars,
)
from onceward.cli.shared.settings import DEFAULT_LEDGER, LedgerOption, read_secret_keys

if TYPE_CHECKING:
    from onceward.ledger.audit.verification import AuditReport
    from onceward.ledger.store import Store

app = typer.Typer(
    help="Verify or export the audit trail, which records every change of state in the ledger.",
    no_args_is_help=True,
)


class ExportFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


@app.command()
def verify(
    ledger: LedgerOption = DEFAULT_LEDGER,
    head: Annotated[
        str | None,
        typer.Option(
            metavar="POSITION:HASH",
            help="The `Head` that an earlier run printed. The check then also finds a trail that has been "
            "cut short or rewritten since then.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check that the audit trail is intact, and that the rest of the ledger agrees with it.

    The check changes nothing, and proxies may keep running meanwhile.
    """
    from onceward.ledger import control
    from onceward.ledger.audit import verification
    from onceward.ledger.audit.chain import ChainHead

    try:
        earlier_head = None if head is None else ChainHead.parse(head)
    except ValueError:
        fail("Give --head as `audit verify` printed it: a position, a colon and 64 hex digits.", BAD_USAGE)

    async def check(store: "Store") -> "AuditReport":
        await control.load_keys(store, read_secret_keys())
        with progress_bars() as show_progress:
            return await verification.verify(store, earlier_head, partial(show_progress, "Verifying"))

    report = run_on_ledger(ledger, check)
    if as_json:
        print_json(_report_as_json(report))
    elif report.fault_count:
        _print_faults(report)
    else:
        _print_passed(report)
    raise SystemExit(CHECK_FAILED if report.fault_count else 0)


@app.command()
def export(
    ledger: LedgerOption = DEFAULT_LEDGER,
    export_format: Annotated[
        ExportFormat, typer.Option("--format", help="`jsonl` for JSON Lines, or `csv`.")
    ] = ExportFormat.JSONL,
) -> None:
    """Write every event in the audit trail to standard output."""
    from onceward.ledger import control
    from onceward.ledger.audit.export import write_csv, write_json_lines

    async def write(store: "Store") -> None:
        await control.load_keys(store, read_secret_keys())
        write_events = write_csv if export_format is ExportFormat.CSV else write_json_lines
        await write_events(store, sys.stdout)

    run_on_ledger(ledger, write)


def _report_as_json(report: "AuditReport") -> dict[str, object]:
    passed = not report.fault_count
    return {
        "ok": passed,
        "head": str(report.head) if passed else None,
        "operations": report.operations,
        "workflows": report.workflows,
        "events": report.events,
        "unsealed": report.unsealed,
        "pruned": report.pruned,
        "keyed_from": report.keyed_from,
        "faults": report.faults,
    }


def _print_faults(report: "AuditReport") -> None:
    for fault in report.faults:
        print(printable(fault))
    printed = len(report.faults)
    remark = f", of which the first {printed} are above" if printed < report.fault_count else ""
    print(f"The audit failed. Faults: {report.fault_count:,}{remark}.")


def _print_passed(report: "AuditReport") -> None:
    keyed = f"under the secret key from position {report.keyed_from}" if report.keyed_from else "not keyed"
    print("The audit passed.")
    print(f"Operations: {report.operations:,}")
    print(f"Workflows:  {report.workflows:,}")
    print(
        f"Events:     {report.events:,} ({report.unsealed:,} not yet sealed; {report.pruned:,} more pruned)"
    )
    print(f"Chain:      {keyed}")
    print(f"Head:       {report.head}")
