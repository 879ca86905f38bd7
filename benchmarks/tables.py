"""Figures as Markdown that also reads well on a terminal."""

from collections.abc import Sequence
from statistics import median

TARGET_HEADINGS = ["Work", "Target", "Measured", "Verdict"]


def table(headings: list[str], lines: list[list[str]]) -> str:
    widths = [max(map(len, cells)) for cells in zip(headings, *lines, strict=True)]
    rule = ["-" * width for width in widths]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in (headings, rule, *lines))


def spread(rounds: Sequence[float], unit: str = "") -> str:
    middle, lowest, highest = (number(pick(rounds)) for pick in (median, min, max))
    return middle + unit if lowest == highest else f"{middle}{unit} ({lowest} to {highest})"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"
