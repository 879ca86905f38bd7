"""Runs the simulation on seed after seed, until one fails or it is told to stop."""

import argparse
import math
import secrets
import sys
import time
from collections import Counter
from contextlib import suppress

from tests.simulation import report
from tests.simulation.checkers import violations
from tests.simulation.world import runs_of

PROGRESS_EVERY = 100


def main(arguments=None):
    options = _parser().parse_args(arguments)
    ends_at = time.monotonic() + options.minutes * 60
    clean, seen = 0, Counter()
    print(f"Starting at seed {options.seed}.", flush=True)
    with suppress(KeyboardInterrupt):
        while clean < options.seeds and time.monotonic() < ends_at:
            seed = options.seed + clean
            for history in runs_of(seed):
                if options.trace:
                    print(*history.trace, sep="\n")
                if found := violations(history):
                    print(report.failure(seed, history, found))
                    print(f"Seeds that ran clean before it: {clean}.")
                    return 1
                seen += history.seen
            clean += 1
            if clean % PROGRESS_EVERY == 0:
                print(f"{clean} clean", flush=True)
    print(
        f"Seeds that ran clean: {clean}, with {seen['calls']} calls, {seen['CHARGES']} effects, "
        f"{seen['UNDOS'] + seen['REFUNDS']} undos and {seen['CONFIRMS']} confirms."
    )
    return 0


def _parser():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation.soak", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=secrets.randbelow(10**9), help="the first seed (default: a random one)")
    add("--seeds", type=int, default=math.inf, help="stop after this many seeds")
    add("--minutes", type=float, default=math.inf, help="stop after this long")
    add("--trace", action="store_true", help="print everything that happens")
    return parser


if __name__ == "__main__":
    sys.exit(main())
