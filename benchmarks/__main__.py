"""Runs the rows and prints their figures. A missed target is reported; a failed check is exit status 1."""

import argparse
import sys
import time
import traceback

from benchmarks import latest, plot, report
from benchmarks.failure import BenchFailed
from benchmarks.latest import Latest, Measured
from benchmarks.programs import find
from benchmarks.rig import Settings, set_up
from benchmarks.rows import ROWS, USUAL
from benchmarks.sizing import sizing
from benchmarks.summary import HEADLINES, costs, summary
from tests.support.postgres import ClusterError
from tests.support.postgres_programs import PostgresUnavailable


def main() -> None:
    options = _options()
    names = [name for name in ROWS if name in options.only or "all" in options.only]
    try:
        failed = _run(names, Settings(options.rounds, options.seconds, options.scale), options.update)
    except (BenchFailed, ClusterError, PostgresUnavailable) as failure:
        sys.exit(str(failure))
    if failed:
        sys.exit("\n".join(f"The row {name} failed. {why}" for name, why in failed.items()))


def _run(names: list[str], settings: Settings, update: bool) -> dict[str, Exception]:
    """A row that fails is left as it was, and the others go on. Gives those that failed."""
    find("wrk")
    headlines: Latest = {}
    failed: dict[str, Exception] = {}
    with set_up(settings) as rig:
        for name in names:
            print(f"Measuring {name}...", file=sys.stderr)
            started_at = time.monotonic()
            try:
                result = ROWS[name](rig)
            except Exception as failure:
                traceback.print_exc()
                failed[name] = failure
                rig.upstream.take_effects()
                continue
            print(f"That took {time.monotonic() - started_at:.0f} s.", end="\n\n", file=sys.stderr)
            section = report.figures(name, result, settings)
            print(section, end="\n\n", flush=True)
            if name in HEADLINES:
                headlines[name] = Measured(settings, result.samples)
            if update:
                report.update_page(report.FIGURES, name, section)
            if update and name == "writes":  # Its conditions include idemkit's pool.
                report.update_page(report.PAGE, "conditions", report.conditions(rig))
            if update and name in HEADLINES:
                _update_headlines(headlines)
        print(report.conditions(rig))
    if headlines:
        print("\n### Targets", summary(headlines), sep="\n\n")
    return failed


def _update_headlines(headlines: Latest) -> None:
    rows = latest.load() | headlines
    latest.save(rows)
    for name, make in {"summary": summary, "costs": costs, "sizing": sizing, "plot": plot.draw}.items():
        report.update_page(report.PAGE, name, make(rows))


def _options() -> argparse.Namespace:
    defaults = Settings()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--only", type=lambda names: names.split(","), default=USUAL, help=f"all, or any of {','.join(ROWS)}"
    )
    parser.add_argument("--rounds", type=int, default=defaults.rounds)
    parser.add_argument("--seconds", type=int, default=defaults.seconds, help="the length of a turn")
    parser.add_argument("--scale", type=float, default=defaults.scale, help="shrinks work of a fixed size")
    parser.add_argument("--update", action="store_true", help="write the figures into their pages")
    options = parser.parse_args()
    if unknown := [name for name in options.only if name not in (*ROWS, "all")]:
        parser.error(f"there is no row named {unknown[0]!r}; the rows are {', '.join(ROWS)}")
    if not all(value > 0 for value in (options.rounds, options.seconds, options.scale)):
        parser.error("ROUNDS, SECONDS and SCALE must be more than 0")
    return options


main()
