"""Agents, which want a few things done and retry, reword, hang up, race themselves and walk away."""

import asyncio
from functools import partial

from tests.simulation import calls
from tests.simulation.faults import STORM_S
from tests.simulation.history import Call, Intent, Wording
from tests.simulation.routes import APPROVAL_ABOVE, DECLINED, ROUTES

FINAL = ("cancelled", "undone", "workflow_closed", "budget_exceeded")


class Agent:
    def __init__(self, world, name):
        self.name = name
        self._world = world
        self._history = world.history
        self._random = world.random(name)
        # Few routes to an agent, so that its calls meet at the same target.
        self._routes = self._random.sample(ROUTES, 2)
        self._delay_chance = self._random.choice((0, 0, 0.3, 1))

    async def run(self):
        await asyncio.sleep(self._random.uniform(0, STORM_S / 2))
        pursuits = []
        for number in range(self._random.randint(2, 5)):
            pursuits.append(asyncio.create_task(self._pursue(self._intend(f"{self.name}{number}"))))
            await asyncio.wait(pursuits[-1:], timeout=self._random.uniform(0, 4))
        await asyncio.wait(pursuits)

    def _intend(self, order):
        chance, random = self._chance, self._random
        delayed, is_named = chance(self._delay_chance), chance(0.9)
        route = random.choice(self._routes)
        return Intent(
            order=order,
            route=route,
            workflow=f"task-{self.name}" if is_named else None,
            # With no step, a late call that sets a state is rightly a second operation. See `repeats/`.
            step=order if not is_named or chance(0.6) or route.safe_to_resend else None,
            delayed=delayed,
            deadline_at=self._world.wall_clock.date() + random.uniform(0.01, 12) if chance(0.15) else None,
            own_credentials=not delayed and chance(0.15),
        )

    async def _pursue(self, intent):
        """Ask until there is a final answer. Only a caller can recover a call on its own credentials."""
        wording = self._word(intent, self._card())
        may_reword = not intent.is_loose and not intent.own_credentials
        while True:
            if self._chance(0.2):
                rival = self._word(intent) if may_reword and self._chance(0.5) else wording
                self._history.note(self.name, "races itself", rival.name)
                self._world.loop.create_task(self._ask(rival))
            answer = await self._ask(wording)
            if answer and answer.kind.endswith(str(DECLINED)):
                wording = self._word(intent)
            elif answer and self._is_final(answer, intent):
                return
            elif not intent.own_credentials and self._chance(0.6 if answer and intent.delayed else 0.1):
                self._history.note(self.name, "walks away", wording.name)
                return
            elif may_reword and self._chance(0.15):
                wording = self._word(intent)
                self._history.note(self.name, "rewords", wording.name)
            await asyncio.sleep(self._random.uniform(0, 2))
            if answer and answer.operation and self._chance(0.2):
                await self._verify(wording, answer.operation)

    def _is_final(self, answer, intent):
        """A refusal may report the success of another order, which this one was mistaken for."""
        if answer.kind == "credential_changed":
            return True
        about = self._history.wording_of.get(answer.operation, answer.call.wording)
        is_held = answer.kind == "accepted" and intent.route.on_commit
        return about.intent is intent and (answer.effect == "done" or answer.kind in FINAL or is_held)

    def _card(self):
        return "expired" if self._chance(0.12) else "good"

    def _word(self, intent, card="good"):
        wordings = self._history.wordings
        name = f"{intent.order}.{sum(each.intent is intent for each in wordings.values())}"
        amount = self._random.randint(1, APPROVAL_ABOVE) + (APPROVAL_ABOVE if self._chance(0.15) else 0)
        arguments = {"order": intent.order, "wording": name, "amount": amount, "card": card}
        wordings[name] = Wording(name, intent, arguments)
        terms = {"route": intent.route.name, "amount": amount, "card": card} | {
            term: value
            for term, value in vars(intent).items()
            if value and term not in ("order", "route", "job")
        }
        self._history.note(self.name, "words", f"{name} {' '.join(f'{k}={v}' for k, v in terms.items())}")
        return wordings[name]

    async def _ask(self, wording):
        random, replica = self._random, self._random.choice(self._world.replicas)
        patience_s = random.choice((random.uniform(0, 0.08), random.uniform(0, 3), 12, 12))
        wait_s = random.choice((None, None, 0, 6))
        self._history.note(self.name, "calls", f"{wording.name} on {replica.name}")
        call = Call(wording, self._history.now())
        answer = await replica.request(partial(calls.write, self._history, call, wait_s), patience_s)
        if answer is None:
            self._history.note(self.name, "hangs up" if replica.is_listening else "is cut off", wording.name)
        return answer

    async def _verify(self, wording, operation):
        call = Call(wording, self._history.now())
        replica = self._random.choice(self._world.replicas)
        await replica.request(partial(calls.verify, self._history, call, operation), patience_s=3)

    def _chance(self, chance):
        return self._random.random() < chance
