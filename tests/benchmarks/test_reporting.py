"""The benchmark's arithmetic and its page. Nothing here is timed."""

import json

import pytest

from benchmarks import latest, report
from benchmarks.contenders import POSTGRES, SQLITE
from benchmarks.latest import Measured
from benchmarks.peers import IDEMKIT
from benchmarks.rig import MEMORY, POSTGRES_CPU, RATE, Settings
from benchmarks.rows import ROWS, bodies
from benchmarks.rows.ready import HELP, SECONDS
from benchmarks.sizing import sizing
from benchmarks.summary import HEADLINES, costs, summary
from benchmarks.upstream import Upstream


def rounds(heading, *values):
    return [{heading: value} for value in values]


def cells(table, start):
    [line] = [line for line in table.splitlines() if line.startswith(f"| {start}")]
    return [cell.strip() for cell in line.split("|")[2:-1]]


def summed_up(row, samples, **settings):
    return cells(summary({row: Measured(Settings(**settings), samples)}), HEADLINES[row][0])


def test_a_ratio_is_the_median_of_the_rounds_ratios():
    samples = {POSTGRES: rounds(RATE, 300, 290, 900), IDEMKIT: rounds(RATE, 200, 100, 100)}

    assert summed_up("writes", samples) == ["at least 3x idemkit's", "2.9x (1.5 to 9)", "**missed**"]


@pytest.mark.parametrize(
    ("peaks_mb", "verdict"),
    [([50, 70, 73], "met"), ([70, 70, 74], "**missed**"), ([70, 70, 81, 70], "**missed**")],
)
def test_memory_has_to_be_both_small_and_flat(peaks_mb, verdict):
    samples = {f"Tenth {number}": rounds(MEMORY, peak) for number, peak in enumerate(peaks_mb)}

    assert summed_up("memory", samples)[2] == verdict


def test_a_verdict_from_a_short_run_says_so():
    samples = {name: rounds(SECONDS, 0.1) for name in (POSTGRES, SQLITE, HELP)}

    assert summed_up("ready", samples, rounds=1)[2] == "met, with ROUNDS=1 SCALE=1"


def test_replicas_follow_from_the_rate_and_the_cpu_per_write():
    measured = Measured(Settings(), {POSTGRES: [{RATE: 2000, POSTGRES_CPU: 250}]})

    carried = cells(sizing({"writes": measured}), "Busy")

    assert carried[:3] == ["0.5", "2 (4,000 a second)", "5 (10,000 a second)"]


def test_the_page_shows_the_committed_figures():
    page, rows = report.PAGE.read_text(), latest.load()

    assert summary(rows) in page
    assert costs(rows) in page
    assert sizing(rows) in page


def test_the_method_describes_every_row():
    page = report.FIGURES.with_name("README.md").read_text()

    assert [name for name in ROWS if f"| `{name}` |" not in page] == []


@pytest.mark.parametrize("make", bodies.SHAPES.values())
def test_a_body_is_json_of_the_size_asked_for(make):
    body = make(10_001)

    assert len(body) == 10_001
    assert json.loads(body)


def test_a_write_that_was_hung_up_on_may_arrive_late_but_only_once(tmp_path):
    upstream = Upstream("", tmp_path, may_come_late={"late", "doubled"})
    (tmp_path / "effects.log").write_text("late\ndoubled\nnew\ndoubled\n")

    assert upstream.take_effects() == ["new", "doubled"]
