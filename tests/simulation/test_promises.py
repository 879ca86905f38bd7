"""The promises hold on a fixed set of seeds, and those seeds reach the cases that matter."""

from collections import Counter

import pytest

from tests.simulation import report
from tests.simulation.checkers import violations
from tests.simulation.network import PROBE_FATES, WRITE_FATES
from tests.simulation.world import simulate

pytestmark = pytest.mark.long_module

MOMENTS = ("at random", "after a commit", "between a commit and its send", "after a send")
FAULTS = [
    *(f"{fault} {moment}" for fault in ("crash", "short freeze", "long freeze") for moment in MOMENTS),
    *("commit fails", "commit lands but fails", "a late commit has landed"),
    *("ledger outage", "ledger outage for one replica", "exits"),
    *("clock steps forward", "clock steps back"),
    *("no connection", "slow probe", "lists nothing, lagging", *WRITE_FATES, *PROBE_FATES),
    *("races itself", "hangs up", "is cut off"),
]
HABITS = ["rewords", "walks away"]
RESPONSES = [
    *("too late to send", "late_reply", "resent", "resend_inconclusive", "probe_inconclusive"),
    *("replays a key", "absorbs a repeat", "lists a charge", "needs_review"),
    *("approves", "denies", "resolves as succeeded", "resolves as not executed"),
    *(f"in_flight -> {state}" for state in ("succeeded", "failed", "not_executed", "queued", "unknown")),
    *(f"unknown -> {state}" for state in ("succeeded", "failed", "not_executed", "queued")),
    *("not_executed -> in_flight", "queued -> in_flight", "queued -> cancelled"),
    *("awaiting_approval -> queued", "awaiting_approval -> cancelled"),
]
ANSWERS = [
    *("fresh 201", "fresh 402", "fresh 429", "replayed 200", "replayed 201", "replayed 402", "accepted"),
    *("unrecorded", "in_progress", "outcome_unknown", "arguments_changed", "approval_required", "cancelled"),
    *("upstream_unreachable", "ledger_unavailable", "verified done", "verified none"),
]
GATES = ["breaker open", "breaker closed", "circuit_open", "overloaded"]
SAGAS = [
    *("UNDOS", "CONFIRMS", "REFUNDS", "says that it is gone", "declines the undo", "declines the confirm"),
    *("asks to run", "vanishes", "retries", "aborts", "undoes by hand", "failed -> queued"),
    *("workflow_closed", "undone", "budget_exceeded", "no commit", "no abort"),
    *(
        f"workflow {state} -> compensating"
        for state in ("planned", "open", "committing", "committed", "failed")
    ),
    *(f"workflow {state} -> failed" for state in ("committing", "compensating")),
    *("workflow committing -> committed", "workflow compensating -> compensated"),
    "workflow failed -> committing",
]
UNNAMED = [
    *("restarts from the top", "restarts from the middle", "gives up its run", "answer lost"),
    *(f"changes its {what}" for what in ("format", "prose", "region")),
    *(f"changes its {what} after a restart" for what in ("format", "prose", "day", "fields")),
    *(f"confirms after {answer}" for answer in ("a replay", "already_done", "outcome_unknown")),
    *("races a confirmation", "repeats a confirmation after a restart", "bad_request", "leaves it unknown"),
    *("goes straight to the provider", "direct reply lost", "replays a key", "failed -> in_flight"),
    *(f"rule {rule}" for rule in ("formatting", "same_amount", "reworded", "overtaken", "beside_unknown")),
    *(f"rule {rule}" for rule in ("other_header", "new_key", "own_key")),
    *("crash after a commit", "crash after a send", "is cut off"),
]


def seen_while_the_promises_hold(seeds, *, is_unnamed=False):
    seen = Counter()
    for seed in seeds:
        history = simulate(seed, is_unnamed=is_unnamed)
        if found := violations(history):
            pytest.fail(report.failure(seed, history, found), pytrace=False)
        seen += history.seen
    return seen


@pytest.mark.parametrize("first", [0, 1], ids=["single writes", "sagas"])
def test_the_promises_hold_through_crashes_and_freezes(first):
    """tests/simulation/README.md lists the planted faults that these seeds catch."""
    seen = seen_while_the_promises_hold(range(first, 40, 2))

    assert [fault for fault in FAULTS if fault.endswith("at random") and not seen[fault]] == []


def test_the_promises_hold_for_unnamed_calls():
    seen = seen_while_the_promises_hold(range(0, 40, 2), is_unnamed=True)

    assert [what for what in UNNAMED if not seen[what]] == []


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_the_promises_hold_for_unnamed_calls_through_every_kind_of_fault():
    seen = seen_while_the_promises_hold(range(0, 160, 2), is_unnamed=True)

    assert [what for what in FAULTS if not seen[what]] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seeds", "cases"),
    [(range(0, 160, 2), RESPONSES + ANSWERS), ([*range(1, 140, 2), 161, 285], SAGAS)],
    ids=["single writes", "sagas"],
)
@pytest.mark.timeout(300)
def test_the_promises_hold_through_every_kind_of_fault(seeds, cases):
    seen = seen_while_the_promises_hold(seeds)

    assert [what for what in FAULTS + HABITS + GATES + cases if not seen[what]] == []
