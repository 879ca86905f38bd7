"""The last measured rounds of the rows that the summary, the plot and the sizing are worked out from."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from benchmarks.rig import Samples, Settings

FILE = Path(__file__).with_name("latest.json")


@dataclass(frozen=True)
class Measured:
    settings: Settings
    samples: Samples


Latest = dict[str, Measured]
"""By the name of the row."""


def load() -> Latest:
    rows = json.loads(FILE.read_text()) if FILE.exists() else {}
    return {name: Measured(Settings(**row["settings"]), row["samples"]) for name, row in rows.items()}


def save(latest: Latest) -> None:
    lines = [f'"{name}": {json.dumps(asdict(row), ensure_ascii=False)}' for name, row in latest.items()]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
