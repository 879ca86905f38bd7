"""What one process makes of loads that are slow, overlap, or already show another replica's totals."""

from dataclasses import dataclass, field

import pytest

from onceward.ledger.clock import ClockWatch
from onceward.model.records import Control


@dataclass
class Host:
    uptime_s: float = 100
    ahead_s: float = 1_800_000_000
    watch: ClockWatch = field(init=False)

    def __post_init__(self):
        self.watch = ClockWatch(lambda: self.uptime_s, "boot")
        self.load()

    def begin_load(self, back_s=0, forward_s=0, padded_s=0):
        """Reads the ledger at once, and gives a function that hands the result to the watch."""
        reference, began_at, now = self.watch.reference, self.uptime_s, self.uptime_s + self.ahead_s
        control = Control("ledger", 1, False, False, 0, 0, None, back_s, forward_s, padded_s=padded_s)

        def finish(after_s=0.001):
            self.uptime_s += after_s
            self.watch.correct(control, now, began_at, reference)
            return pytest.approx((control.stepped_back_s, control.stepped_forward_s), abs=0.01)

        return finish

    def load(self, **stored):
        self.uptime_s += 1
        return self.begin_load(**stored)()


def test_a_slow_load_and_drift_are_no_steps():
    host = Host()

    assert host.begin_load()(after_s=30) == (0, 0)
    for _ in range(1000):
        host.ahead_s += 0.001
        assert host.load() == (0, 0)


@pytest.mark.parametrize(("by_s", "totals"), [(-60, (60, 0)), (60, (0, 60))])
def test_a_step_counts_once_whoever_records_it(by_s, totals):
    early, late = Host(), Host()
    early.ahead_s = late.ahead_s = early.ahead_s + by_s
    stored = {"back_s": totals[0], "forward_s": totals[1]}

    assert [early.load() for _ in range(100)] == [totals] * 100
    assert [host.load(**stored) for host in (early, late, late)] == [totals] * 3


def test_a_load_that_is_overtaken_by_a_step_is_not_taken_for_another():
    host = Host()
    finish = host.begin_load()
    host.ahead_s -= 60

    assert host.load() == (60, 0)
    assert finish() == (0, 0)
    assert host.load() == (60, 0)


def test_a_replica_that_was_paused_makes_no_other_record_a_step_back():
    paused, other = Host(), Host()
    paused.ahead_s += 60

    assert paused.load() == (0, 60)
    assert [host.load(forward_s=60) for host in (other, paused, other)] == [(0, 60)] * 3


def test_a_step_forward_that_was_taken_back_unseen_counts_both_ways():
    host = Host()
    host.uptime_s += 10

    assert [host.load(forward_s=60), host.load(back_s=60, forward_s=60)] == [(60, 60)] * 2


def test_a_step_back_is_not_hidden_by_steps_that_others_recorded_during_a_freeze():
    host = Host()
    host.uptime_s += 15
    host.ahead_s += -7200 + 3600 - 60

    # The last minute is added to both totals, so that no wait which another process began is cut short.
    assert host.load(back_s=7200, forward_s=3600) == (7260, 3660)


def test_what_another_process_added_to_both_totals_is_not_added_again():
    host = Host()
    host.uptime_s += 15
    host.ahead_s += -7200 + 3600 - 60

    assert host.load(back_s=7260, forward_s=3660, padded_s=60) == (7260, 3660)
