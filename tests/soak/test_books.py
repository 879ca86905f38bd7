"""The checker reports each kind of violation, and nothing that is allowed."""

import pytest

from tests.soak.books import DOUBLED, LOST, UNTRUE, Books, charge_id
from tests.soak.plan import EVERY_FAULT, plan

KEY, PROBE, NEITHER = range(3)


@pytest.fixture
def books():
    books = Books()
    for number in (KEY, PROBE, NEITHER):
        books.begin(plan(1, number, EVERY_FAULT))
    return books


def test_a_second_effect_is_a_double(books):
    books.effect(KEY)
    assert books.violations == {}
    books.effect(KEY)
    assert books.violations == {DOUBLED: 1}


def test_a_success_must_name_the_effect_of_its_own_write(books):
    books.told_done(KEY, charge_id(KEY))
    assert books.violations == {UNTRUE: 1}
    books.told_done(KEY, books.effect(KEY))
    assert books.violations == {UNTRUE: 1}
    books.told_done(KEY, books.effect(PROBE))
    assert books.violations == {UNTRUE: 2}


@pytest.mark.parametrize("effect_comes", ["before the call", "during the call", "after the answer"])
@pytest.mark.parametrize("has_rival", [False, True])
def test_no_effect_is_untrue_unless_another_call_may_have_made_it(books, effect_comes, has_rival):
    def reach(moment):
        if moment == effect_comes:
            books.effect(KEY)

    if has_rival:
        books.rival(KEY)
    reach("before the call")
    effects_at_call = books.call(KEY)
    reach("during the call")
    books.told_none(KEY, effects_at_call)
    reach("after the answer")

    assert books.violations == ({} if has_rival and effect_comes != "before the call" else {UNTRUE: 1})


def test_a_retry_may_have_the_effect_that_an_earlier_answer_denied(books):
    books.told_none(KEY, books.call(KEY))
    books.call(KEY)
    books.told_done(KEY, books.effect(KEY))
    books.recorded(KEY, "succeeded", is_flagged=False)
    assert books.violations == {}


@pytest.mark.parametrize(
    ("number", "state", "is_flagged", "found"),
    [
        (KEY, None, False, {LOST: 1}),
        (KEY, "queued", False, {LOST: 1}),
        (KEY, "succeeded", False, {UNTRUE: 1}),
        (PROBE, "unknown", True, {LOST: 1}),
        (NEITHER, "unknown", False, {LOST: 1}),
        (NEITHER, "unknown", True, {}),
    ],
)
def test_only_a_write_with_no_way_to_recover_may_stay_unsettled(books, number, state, is_flagged, found):
    books.recorded(number, state, is_flagged)
    assert books.violations == found


def test_a_success_that_the_ledger_has_forgotten_is_lost(books):
    books.told_done(NEITHER, books.effect(NEITHER))
    books.recorded(NEITHER, "unknown", is_flagged=True)
    assert books.violations == {LOST: 1}


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_reply_may_be_lost_only_with_its_replica(books, is_killed):
    books.effect(NEITHER)
    books.replied(NEITHER)
    if is_killed:
        books.replica_killed()
    books.recorded(NEITHER, "unknown", is_flagged=True)
    assert books.violations == ({} if is_killed else {LOST: 1})


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_success_that_was_marked_unrecorded_may_be_lost_only_with_its_replica(books, is_killed):
    books.replied(NEITHER)
    books.told_done(NEITHER, books.effect(NEITHER), is_recorded=False)
    books.finish(books.open[NEITHER])
    if is_killed:
        books.replica_killed()
    books.recorded(NEITHER, "unknown", is_flagged=True)
    assert books.violations == ({} if is_killed else {LOST: 1})


def test_a_write_counts_as_faulted_only_once_a_fault_has_struck(books):
    books.fault(KEY, "429")
    for write in list(books.open.values()):
        books.finish(write)
    assert (books.finished, books.finished_faulted) == (3, 1)
