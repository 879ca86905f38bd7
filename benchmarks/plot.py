"""Chooses what the plot shows. draw.py draws it, in the virtualenv that has matplotlib."""

import json
import subprocess
from pathlib import Path
from statistics import median

from benchmarks.contenders import DIRECT, POSTGRES, SQLITE
from benchmarks.failure import require
from benchmarks.latest import Latest
from benchmarks.ledgers import WRITTEN
from benchmarks.programs import peer_program
from benchmarks.results import column
from benchmarks.rig import MEMORY, P50, RATE, Samples
from benchmarks.tables import number

FILE = Path(__file__).parents[1] / "docs/images/performance.svg"
LINK = f"![Onceward's writes, replays, time per write and memory, beside its peers'](../images/{FILE.name})"
BARS = {
    "writes": ("New writes a second, 64 connections", RATE),
    "replays": ("Replays a second, 64 connections", RATE),
    "latency": ("One caller's median time per write, ms", P50),
}


def draw(latest: Latest) -> str:
    """Gives the Markdown that shows the plot, or none if there is nothing to draw yet."""
    panels = [_bars(*BARS[row], latest[row].samples) for row in BARS if row in latest]
    if "memory" in latest:
        points = [(stage[WRITTEN], stage[MEMORY]) for [stage] in latest["memory"].samples.values()]
        panels.append({"title": "Peak memory in MB, by writes made", "points": points})
    if not panels:
        return ""
    command = [peer_program("python"), "-I", Path(__file__).with_name("draw.py"), FILE]
    done = subprocess.run(command, input=json.dumps(panels), capture_output=True, text=True, check=False)
    require(done.returncode == 0, f"The plot could not be drawn: {done.stderr}")
    return LINK


def _bars(title: str, heading: str, samples: Samples) -> dict[str, object]:
    """A direct call is left out, since it would flatten the rest."""
    figures = {name: column(rounds, heading) for name, rounds in samples.items() if name != DIRECT}
    bars = [
        {
            "name": name,
            "is_ours": name in (POSTGRES, SQLITE),
            "median": median(rounds),
            "range": (min(rounds), max(rounds)),
            "label": number(median(rounds)),
        }
        for name, rounds in figures.items()
    ]
    return {"title": title, "bars": bars}
