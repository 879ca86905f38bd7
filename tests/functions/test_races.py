"""Twenty processes make one call at once, on one ledger. It has one effect, and all get its result."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from threading import Barrier

import pytest

from tests.functions.deployment import deployed

RACERS = 20
ROUNDS = 3

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


def race(deployment, sidecars):
    """The programs are shared out among `sidecars`, where None stands for an embedded engine.

    They start at once too. So if no sidecar has created the ledger, they also race to do that.
    """
    effects, start = deployment.effects, Barrier(RACERS)

    def call(program, function, order):
        start.wait()
        return program.call(function, order)

    with ThreadPoolExecutor(RACERS) as threads:
        in_turn = islice(cycle(sidecars), RACERS)
        programs = list(threads.map(lambda each: deployment.start_program(sidecar=each), in_turn))
        assert len({each.pid for each in programs}) == RACERS

        for number, function in enumerate(["mail", "row", "probed_mail", "probed_row"] * ROUNDS):
            order = f"order-{number}"
            calls = [threads.submit(call, each, function, order) for each in programs]
            results = [each.result() for each in calls]

            [receipt] = effects.receipts(order)
            assert results == [receipt] * RACERS
            assert effects.count(order, "run") == programs[0].operation(order)["attempts"] == 1


def test_embedded_programs_race_to_one_effect(tmp_path, ledger_url):
    with deployed(tmp_path, ledger_url) as deployment:
        race(deployment, [None])


def test_the_programs_of_a_sidecar_with_two_workers_race_to_one_effect(tmp_path, ledger_url):
    with deployed(tmp_path, ledger_url) as deployment:
        race(deployment, [deployment.serve("--workers", "2")])


def test_embedded_programs_and_those_of_two_replicas_race_to_one_effect(tmp_path, ledger_url):
    with deployed(tmp_path, ledger_url) as deployment:
        race(deployment, [None, deployment.serve(), deployment.serve()])
