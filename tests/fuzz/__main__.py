"""Fuzz the parsers with atheris, one target after another.

    pip install atheris
    python -m tests.fuzz [--seconds 60] [TARGET ...]

A failing input is printed, and kept under `.tools/fuzz` with the inputs that reached new code.
"""

import argparse
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from random import Random

import atheris

FOLDER = Path(__file__).parents[2] / ".tools" / "fuzz"
MAX_INPUT_BYTES = 600
INPUTS_PER_TIMING = 200
GROWTH = 8
NOTICEABLE_S = 0.01


def seconds_to_parse(target, data):
    start = time.process_time()
    target.parse(data)
    return time.process_time() - start


def check_growth(target, data, random):
    """Repeat a slice of the input. Eight times as many repeats must cost far less than 64 times as much."""
    start = random.randrange(len(data))
    unit = data[start : start + random.choice([1, 2, 3, 7, 20, 80])]
    head, tail = data[:start], random.choice([data[start:], b""])
    short, long = (
        head + unit * (size // len(unit)) + tail for size in (target.timed_bytes, target.timed_bytes * GROWTH)
    )
    for _ in range(4):
        long_s = seconds_to_parse(target, long)
        if long_s < NOTICEABLE_S or long_s < 3 * GROWTH * seconds_to_parse(target, short):
            return
    raise AssertionError(f"time grows faster than n in {head!r} + n * {unit!r} + {tail!r}")


def fuzz(name, target, seconds):
    corpus, words = FOLDER / name, FOLDER / f"{name}.words"
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(target.seeds):
        (corpus / f"seed-{index}").write_bytes(seed)
    words.write_text(
        "".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in target.words)
    )
    numbers, random = count(), Random()

    def check(data):
        target.check(data)
        if next(numbers) % INPUTS_PER_TIMING == 0 and data:
            check_growth(target, data, random)

    options = {
        "dict": words,
        "max_total_time": seconds,
        "max_len": MAX_INPUT_BYTES,
        "timeout": 60,
        "artifact_prefix": f"{FOLDER / name}-",
        "print_final_stats": 1,
        "verbosity": 0,
    }
    atheris.Setup([name, str(corpus), *(f"-{option}={value}" for option, value in options.items())], check)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("targets", nargs="*", help="all of them, if none is named")
    options = parser.parse_args()
    with atheris.instrument_imports(include=["onceward", "python_multipart"], enable_loader_override=False):
        from tests.fuzz.targets import TARGETS
    names = options.targets or list(TARGETS)
    if not TARGETS.keys() >= set(names):
        parser.error(f"the targets are {', '.join(TARGETS)}")
    if len(names) == 1:
        print(f"Fuzzing {names[0]}", flush=True)
        fuzz(names[0], TARGETS[names[0]], options.seconds)
    # libFuzzer ends the process that it runs in.
    command = [sys.executable, "-m", "tests.fuzz", f"--seconds={options.seconds}"]
    failed = [name for name in names if subprocess.run([*command, name], check=False).returncode]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
