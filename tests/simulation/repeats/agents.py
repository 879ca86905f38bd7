"""Agents that name no step. They work through a task in order, and restart, reword and confirm."""

import asyncio
from dataclasses import dataclass
from functools import partial

from tests.simulation.faults import STORM_S
from tests.simulation.repeats import tries
from tests.simulation.repeats.records import Try, Words
from tests.simulation.repeats.tasks import PROSE, TaskMaker, arguments_for, needs_a_restart, reword
from tests.simulation.routes import DECLINED, MAILS

MOST_RESTARTS = 3


@dataclass
class Memory:
    """How the agent asks for one action at present."""

    words: Words
    run: int
    key: str | None = None
    token: str | None = None
    keeps_its_words: bool = False
    """Within a run. The contract recognises only one loose rewording for each restart."""


class UnnamedAgent:
    def __init__(self, world, name):
        self.name = name
        self._world = world
        self._history = world.history
        self._random = world.random(name)
        self._task = TaskMaker(name, self._random).make()
        self._history.tasks.append(self._task)
        self._run = 0
        self._memories = {}
        self._under_way = []
        self._direct_chance = self._random.choice((0, 0.3)) if self._task.keys else 0

    async def run(self):
        task, position = self._task, 0
        self._note("begins", f"runs={task.has_runs} keys={task.keys}")
        await asyncio.sleep(self._random.uniform(0, STORM_S / 4))
        while position < len(task.steps):
            is_done = await self._call(task.steps[position], position)
            await self._let_tries_end(task.steps[position])
            position += is_done
            if not is_done or self._will_restart(0.15):
                position = self._restart(position)
            await asyncio.sleep(self._random.uniform(0, 1))
        task.is_finished = True

    def _will_restart(self, chance):
        return self._run < MOST_RESTARTS and self._chance(chance)

    def _restart(self, position):
        self._run += 1
        is_from_the_top = position in (0, len(self._task.steps)) or self._chance(0.5)
        self._note(f"restarts from the {'top' if is_from_the_top else 'middle'}", f"as run {self._run}")
        return 0 if is_from_the_top else position

    async def _call(self, action, position):
        """Try until the step is over, and return True. Return False to restart."""
        memory = self._recall(action, position)
        while True:
            if self._chance(0.15):
                self._note("races a confirmation" if memory.token else "races itself", action.name)
                self._world.loop.create_task(self._ask(self._new_try(action, memory)))
                self._perhaps_reword(action, memory)
            request = self._new_try(action, memory)
            if self._may_go_direct(action):
                self._note("goes straight to the provider", request.name)
                is_over = await tries.send_directly(self._world, request, self._random)
            else:
                is_over = await self._ask(request) and self._heed(request, memory, position)
            if is_over:
                return True
            if self._will_restart(0.05 if request.heard_at <= self._history.now() else 0.3):
                self._note("gives up its run", request.name)
                return False
            self._perhaps_reword(action, memory)
            await asyncio.sleep(self._random.uniform(0, 1.5))

    def _recall(self, action, position):
        # Two mails differ in their prose, and two payments in nothing.
        words = Words(prose=action.number % len(PROSE) if action.route in MAILS else 0, region=action.region)
        memory = self._memories.setdefault(action, Memory(words, self._run))
        has_restarted, memory.run = memory.run != self._run, self._run
        if memory.token and has_restarted and self._chance(0.5):
            self._note("repeats a confirmation after a restart", action.name)
        else:
            memory.token = None
            if has_restarted and self._chance(0.5):
                self._reword(action, memory, has_restarted=self._task.has_runs)
        memory.key = self._random_key() if self._task.keys == "random" else None
        if self._task.keys == "chosen":
            memory.key = f"{self._task.name}-part-{position}"
        return memory

    def _heed(self, request, memory, position):
        """Act on an answer, and return whether the step is over."""
        answer, action = request.answer, request.action
        operation = self._history.wording_of.get(answer.operation)
        if operation is None or request.has_foreign_token:
            return False
        meant = answer.meant.action
        if answer.kind.endswith(str(DECLINED)):
            is_expected = position == action.number
            # The decline may be from before the new card, and its key would only fetch it again.
            was_told = any(self._was_declined(each, operation) for each in self._task.tries)
            if was_told and answer.again and not is_expected:
                self._confirm(request, memory)
            return is_expected
        if meant.number < action.number and not self._trusts(answer, action):
            if answer.again:
                self._confirm(request, memory)
            elif answer.rule == "own_key" and self._task.keys == "random":
                # The key was taken for a retry's, and now names the earlier action.
                memory.key = self._random_key()
            return False
        if answer.effect == "done" and (meant is action or _is_alike(meant, action)):
            # A held call that sets a state has set nothing, however well it went the last time.
            if action.sets_state and answer.kind == "already_done" and answer.again:
                self._confirm(request, memory)
                return False
            self._task.accepted[action] = request
            return True
        if answer.kind == "outcome_unknown" and self._is_alone(action) and self._chance(0.4):
            self._note("leaves it unknown", request.name)
            return True
        return False

    def _was_declined(self, request, operation):
        """In an earlier try of this run, so that the agent first gives the proxy a chance to send it."""
        is_earlier = request.run == self._run and request.heard_at < self._history.now()
        return is_earlier and self._history.wording_of.get(request.answer.operation) is operation

    def _trusts(self, answer, action):
        """Most programs that set a state look at nothing but the status."""
        return action.sets_state and answer.is_replay and self._chance(0.7)

    def _is_alone(self, action):
        return sum(each.order == action.order for each in self._task.steps) == 1

    def _confirm(self, request, memory):
        answer = request.answer
        self._note(f"confirms after {'a replay' if answer.is_replay else answer.kind}", request.name)
        memory.token = answer.again
        # To an SDK a confirmation is a new call, and to a retry loop it is one more try.
        if self._task.keys == "random" and self._chance(0.5):
            memory.key = self._random_key()

    def _perhaps_reword(self, action, memory):
        if not (memory.token or memory.keeps_its_words) and self._chance(0.3):
            self._reword(action, memory, has_restarted=False)

    def _reword(self, action, memory, *, has_restarted):
        what, memory.words = reword(action, memory.words, self._random, has_restarted=has_restarted)
        memory.keeps_its_words |= needs_a_restart(action, what)
        if what:
            what = {"is_brief": "fields"}.get(what, what)
            self._note(f"changes its {what}{' after a restart' if has_restarted else ''}", action.name)

    def _new_try(self, action, memory):
        task, words = self._task, memory.words
        name = f"{action.name}-{len(task.tries)}"
        terms = words, arguments_for(action, words), memory.key, memory.token, self._history.now()
        request = self._history.tries[name] = Try(name, task, action, self._run, *terms)
        confirmations = [each for each in task.tries if each.token and not each.has_foreign_token]
        foreign = [each.token for each in confirmations if each.action.order != action.order]
        if foreign and self._chance(0.05):
            request.token, request.has_foreign_token = foreign[-1], True
        task.tries.append(request)
        return request

    def _may_go_direct(self, action):
        is_keyed = action.route.key_ttl_s and not (action.sets_state or action.needs)
        return is_keyed and self._chance(self._direct_chance)

    async def _ask(self, request):
        """Return whether an answer came."""
        random, replica = self._random, self._random.choice(self._world.replicas)
        patience_s = random.choice((random.uniform(0, 0.08), random.uniform(0, 3), 12, 12, 12, 12))
        self._note("calls", f"{tries.describe(request)} on {replica.name}")
        if replica.is_listening:
            request.ended = self._world.loop.create_future()
            self._under_way.append((request, replica))
        handler = partial(tries.send, self._history, request, random.choice((None, None, 0, 6)))
        if await replica.request(handler, patience_s) is None:
            self._note("hangs up" if replica.is_listening else "is cut off", request.name)
        elif self._world.weather.pick({"answer lost": 0.12}):
            self._note("answer lost", request.name)
        else:
            request.heard_at = self._history.now()
            return True
        return False

    async def _let_tries_end(self, action):
        """A stale try that sets a state would undo the next step, with or without a proxy."""
        await asyncio.sleep(0)
        for request, replica in self._under_way if action.sets_state else ():
            await asyncio.wait([request.ended, replica.ended], return_when=asyncio.FIRST_COMPLETED)

    def _random_key(self):
        return f"{self._random.getrandbits(128):032x}"

    def _note(self, what, detail):
        self._history.note(self.name, what, detail)

    def _chance(self, chance):
        return self._random.random() < chance


def _is_alike(one, other):
    """A later action was begun only once the earlier one was done, so its answer stands for that too."""
    return (one.order, one.route, one.facts) == (other.order, other.route, other.facts)
