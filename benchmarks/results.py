"""What a row hands back: every round's figures, and the targets that they are held to."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

from benchmarks.rig import Sample, Samples

_COMPARISONS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


@dataclass(frozen=True)
class Target:
    what: str
    rounds: list[float]
    comparison: Literal["at least", "at most", "under"]
    bound: float
    unit: str = "x"

    @property
    def wanted(self) -> str:
        return f"{self.comparison} {self.bound:g}{self.unit}"

    @property
    def is_met(self) -> bool:
        return bool(_COMPARISONS[self.comparison](median(self.rounds), self.bound))


@dataclass(frozen=True)
class Result:
    title: str
    samples: Samples
    targets: Sequence[Target] = ()
    """The row's own. The headline targets are in summary.py."""


def column(samples: list[Sample], heading: str) -> list[float]:
    return [sample[heading] for sample in samples]


def differences(ours: list[Sample], theirs: list[Sample], heading: str) -> list[float]:
    return [one[heading] - other[heading] for one, other in zip(ours, theirs, strict=True)]


def ratios(ours: list[Sample], theirs: list[Sample], heading: str) -> list[float]:
    """Round by round, so that a slow minute on the machine counts against both."""
    return [one[heading] / other[heading] for one, other in zip(ours, theirs, strict=True)]
