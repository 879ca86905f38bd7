"""A program is killed around a real effect, which never happens twice, and with a probe happens exactly once.

It takes seconds for a killed program to be taken for dead. So one program has every case under way at once.
"""

from typing import NamedTuple

import pytest

from onceward.client import OutcomeUnknown, Undone
from tests.functions.deployment import MODES, MODES_WITH_SLOW_SIDECAR, deployed
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite


class Case(NamedTuple):
    function: str
    moment: str

    @property
    def order(self):
        return f"{self.function}-{self.moment}"

    @property
    def effects_at_the_kill(self):
        """The server keeps a mail that it has not yet acknowledged. An uncommitted row is rolled back."""
        return int(self.moment == "after" or (self.moment == "during" and self.function.endswith("mail")))


def cases_of(*functions):
    return [Case(function, moment) for function in functions for moment in ("before", "during", "after")]


UNPROBED, PROBED = cases_of("mail", "row"), cases_of("probed_mail", "probed_row")


def kill_a_program_in(cases, deployment):
    program, effects = deployment.start_program(), deployment.effects
    for case in cases:
        deployment.begin_and_pause(program, case.function, case.order, case.moment)
    program.kill()
    for case in cases:
        assert len(effects.receipts(case.order)) == case.effects_at_the_kill, case


@pytest.mark.parametrize("mode", MODES_WITH_SLOW_SIDECAR)
def test_a_retry_after_a_kill_never_repeats_the_effect_and_a_probe_makes_it_exactly_one(
    tmp_path, ledger_url, mode
):
    with deployed(tmp_path, ledger_url, mode) as deployment:
        kill_a_program_in(UNPROBED + PROBED, deployment)

        successor, effects = deployment.start_program(), deployment.effects
        retries = {case: successor.begin(case.function, case.order) for case in UNPROBED + PROBED}

        for case in UNPROBED:
            with pytest.raises(OutcomeUnknown) as refused:
                retries[case].result()
            operation = successor.operation(case.order)
            assert (refused.value.effect, operation["state"]) == ("unknown", "unknown"), case
            assert operation["needs_review"], case
            assert len(effects.receipts(case.order)) == case.effects_at_the_kill, case
            assert effects.count(case.order, "run") == 1, case
        for case in PROBED:
            receipt = retries[case].result()
            assert successor.call(case.function, case.order) == receipt, case
            assert effects.receipts(case.order) == [receipt], case
            assert effects.count(case.order, "run") == (1 if case.effects_at_the_kill else 2), case


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_a_program_started_after_the_callers_death_replays_its_result_and_runs_its_undo(
    tmp_path, ledger_url, mode
):
    with deployed(tmp_path, ledger_url, mode) as deployment:
        caller, effects = deployment.start_program(), deployment.effects
        receipt = caller.call("row", "order")
        caller.kill()

        successor = deployment.start_program()
        assert [successor.call("row", "order")] == effects.receipts("order") == [receipt]
        successor.abort("order")

        assert effects.receipts("order") == []
        with pytest.raises(Undone):
            successor.call("row", "order")
        assert (effects.count("order", "run"), effects.count("order", "undo")) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_a_program_that_only_registered_the_function_probes_it_and_does_not_run_it(
    tmp_path, ledger_url, mode
):
    with deployed(tmp_path, ledger_url, mode) as deployment:
        bystander, effects = deployment.start_program(), deployment.effects
        kill_a_program_in(PROBED, deployment)

        for case in PROBED:
            bystander.wait_for_state(case.order, "succeeded" if case.effects_at_the_kill else "not_executed")
        probes = {case: effects.count(case.order, "probe") for case in PROBED}
        assert all(probes.values())
        assert [effects.count(case.order, "run") for case in PROBED] == [1] * len(PROBED)
        bystander.kill()

        successor = deployment.start_program()
        for case in PROBED:
            assert [successor.call(case.function, case.order)] == effects.receipts(case.order), case
            assert effects.count(case.order, "probe") == probes[case], case


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_an_abort_after_a_kill_undoes_only_the_effect_that_the_probe_finds(tmp_path, ledger_url, mode):
    cases = cases_of("probed_row")
    with deployed(tmp_path, ledger_url, mode) as deployment:
        kill_a_program_in(cases, deployment)

        successor, effects = deployment.start_program(), deployment.effects
        for abort in [successor.begin_abort(case.order) for case in cases]:
            abort.result()

        for case in cases:
            assert effects.receipts(case.order) == [], case
            assert effects.count(case.order, "undo") == case.effects_at_the_kill, case
            assert effects.count(case.order, "run") == 1, case


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_an_undo_that_was_killed_is_flagged_and_not_run_again(tmp_path, ledger_url, mode):
    with deployed(tmp_path, ledger_url, mode) as deployment:
        caller, effects = deployment.start_program(), deployment.effects
        receipt = caller.call("row", "order")
        effects.pause_at("order", "undo")
        caller.begin_abort("order")
        effects.wait_until_paused("order")
        caller.kill()

        successor = deployment.start_program()
        eventually(lambda: any(each["needs_review"] for each in successor.show("order")["operations"]))

        assert [each["state"] for each in successor.show("order")["operations"]] == ["succeeded", "unknown"]
        assert (effects.receipts("order"), effects.count("order", "undo")) == ([receipt], 1)
