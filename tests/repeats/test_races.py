"""Copies of one confirmation that race each other on real replicas."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx

from tests.process.ledgers import quick_on
from tests.repeats.agent import NO_POLICY, Agent, outcome
from tests.support.upstream import Hold, answer
from tests.support.waiting import eventually

CHARGE = "POST charges", {"amount": 5}


@quick_on("postgres")
def test_fifty_copies_of_a_confirmation_on_two_replicas_with_a_kill_have_one_effect(
    serve, ledger_url, upstream, case
):
    proxies = [serve(NO_POLICY, ledger_url, environment={"UPSTREAM": upstream.url}) for _ in range(2)]
    agent = Agent(proxies[0], upstream, case, workflow=case, run="1")
    agent.script("charges", answer(201), hold := Hold(answer(201)))
    agent.play(CHARGE, "POST mails")
    held = agent.call(*CHARGE)

    def confirm(number):
        """A copy whose replica is killed goes to the other."""
        try:
            return replace(agent, proxy=proxies[number % 2]).confirm(held, *CHARGE, wait=2)
        except httpx.TransportError:
            return replace(agent, proxy=proxies[1]).confirm(held, *CHARGE, wait=2)

    with ThreadPoolExecutor(50) as pool:
        racing = pool.map(confirm, range(50))
        upstream.wait_for(f"/{case}/charges", 2)
        proxies[0].kill()
        hold.release()
        answers = list(racing)

    # Either replica may have been the one that sent it.
    survivor = replace(agent, proxy=proxies[1])
    eventually(lambda: outcome(survivor.confirm(held, *CHARGE, wait=0)) in ("replayed", "outcome_unknown"))
    assert len({each.headers["onceward-operation"] for each in answers}) == 1
    assert len(agent.arrivals("charges")) == 2
