"""A row's figures and the run's conditions as sections of Markdown, and their place in the two pages."""

import os
import platform
import re
import sqlite3
from datetime import date
from importlib.metadata import version
from itertools import chain
from pathlib import Path

import psutil

from benchmarks.programs import said_by
from benchmarks.results import Result
from benchmarks.rig import Rig, Sample, Settings
from benchmarks.tables import TARGET_HEADINGS, spread, table, verdict

PAGE = Path(__file__).parents[1] / "docs/explanation/performance.md"
"""For users: the headline targets."""
FIGURES = Path(__file__).with_name("figures.md")
"""Each row's own table."""


def figures(name: str, result: Result, settings: Settings) -> str:
    """One row's part of the page: what was measured, its targets, and the command that did it."""
    samples = [sample for rounds in result.samples.values() for sample in rounds]
    # The fullest sample sets the order of the columns.
    headings = list(dict.fromkeys(chain(*sorted(samples, key=len, reverse=True))))
    lines = [[who, *(_cell(rounds, each) for each in headings)] for who, rounds in result.samples.items()]
    command = (
        f"make bench ONLY={name} ROUNDS={settings.rounds} SECONDS={settings.seconds} SCALE={settings.scale:g}"
    )
    origin = f"`{command}`, on {date.today()}, on {_processor()} with {os.cpu_count()} cores."
    parts = [f"### {result.title}", table(["", *headings], lines), _targets(result), origin]
    return "\n\n".join(filter(None, parts))


def _cell(rounds: list[Sample], heading: str) -> str:
    found = [sample[heading] for sample in rounds if heading in sample]
    return spread(found) if found else ""


def _targets(result: Result) -> str:
    lines = [
        [target.what, target.wanted, spread(target.rounds, target.unit), verdict(target.is_met)]
        for target in result.targets
    ]
    return table(TARGET_HEADINGS, lines) if lines else ""


def conditions(rig: Rig) -> str:
    pins = Path(__file__).with_name("requirements.txt").read_text()
    versions = [
        f"Onceward {version('onceward')}",
        *(f"{name} {number}" for name, number in re.findall(r"^(\w+)\S*==(\S+)", pins, re.M)),
        f"Python {platform.python_version()}",
        f"PostgreSQL {rig.value(None, 'SHOW server_version').split()[0]}",
        f"SQLite {sqlite3.sqlite_version}",
        *(f"{name} {version(name)}" for name in ("uvicorn", "uvloop", "httptools", "asyncpg")),
        *(f"{name} {_version_of(name)}" for name in ("wrk", "nginx")),
    ]
    memory_gb = psutil.virtual_memory().total / 1e9
    lines = [
        f"{_processor()}, {os.cpu_count()} cores, {memory_gb:.0f} GB of memory, {platform.system()}.",
        f"{', '.join(versions)}.",
        *rig.notes,
    ]
    return "### Conditions\n\n" + "\n".join(f"- {line}" for line in lines)


def update_page(file: Path, name: str, section: str) -> None:
    """Replace one section of a page, or add it after the others."""
    page = file.read_text()
    begin, end = f"<!-- {name}: begin -->", f"<!-- {name}: end -->"
    if begin not in page:
        page += f"\n{begin}{end}\n"
    before, _, rest = page.partition(begin)
    file.write_text(f"{before}{begin}\n\n{section}\n\n{end}{rest.partition(end)[2]}")


def _version_of(program: str) -> str:
    number = re.search(r"\d+(\.\d+)+", said_by(program, "-v"))
    return number[0] if number else "of an unknown version"


def _processor() -> str:
    model = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M)
    return model[1] if model else platform.machine()
