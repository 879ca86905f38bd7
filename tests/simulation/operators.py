"""An honest operator, who decides approvals, resolves as the provider's books say, and retries workflows."""

import asyncio
from contextlib import suppress
from functools import partial

from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.messages import Response
from onceward.model.refusals import Refusal
from onceward.model.states import State
from onceward.rules.identity.keys import ANONYMOUS
from onceward.rules.operations.operators import Approve, Deny, Resolve
from onceward.rules.workflows.actions import Abort, Retry

NAME = "operator"


class Operator:
    def __init__(self, world):
        self._world = world
        self._history = world.history
        self._random = world.random(NAME)

    async def run(self):
        while True:
            await asyncio.sleep(self._random.uniform(0, 3))
            for operation, wording in list(self._history.wording_of.items()):
                if decision := self._decide(operation, wording):
                    replica = self._random.choice(self._world.replicas)
                    await replica.request(partial(_submit, decision))
            for job in list(self._history.jobs.values()):
                if job.state == "failed" and self._random.random() < 0.6:
                    await self._revive(job)

    async def _revive(self, job):
        """A commit that has failed may also be given up."""
        action = Abort if job.changes[-2].state == "committing" and self._random.random() < 0.4 else Retry
        self._history.note(NAME, "retries" if action is Retry else "aborts", job.name)
        replica = self._random.choice(self._world.replicas)
        await replica.request(partial(_submit, action(replica.engine.policy, ANONYMOUS, job.name, NAME)))

    def _decide(self, operation, wording):
        state, roll = wording.state, self._random.random()
        if state == "awaiting_approval" and roll < 0.3:
            self._history.note(NAME, "approves", wording.name)
            wording.approved_at = wording.approved_at or self._history.now()
            return Approve(operation, NAME, "")
        if state in ("awaiting_approval", "queued") and (roll > 0.97 or _is_flagged(wording)):
            self._history.note(NAME, "denies", wording.name)
            return Deny(operation, NAME, "")
        if state == "unknown" and _is_flagged(wording):
            return self._resolve(operation, wording)
        if state == "succeeded" and _must_be_undone_by_hand(wording):
            self._history.note(NAME, "undoes by hand", wording.name)
            wording.undone_by_hand_at = min(wording.undone_by_hand_at, self._history.now())
            return Resolve(operation, NAME, "It was reversed by hand.", State.UNDONE, None)
        return None

    def _resolve(self, operation, wording):
        if wording.charges:
            self._history.note(NAME, "resolves as succeeded", wording.name)
            response = Response.of_json(200, wording.charges[0].shown)
            return Resolve(operation, NAME, "It is in the books.", State.SUCCEEDED, response)
        may_be_sent_until = wording.attempts[-1].decided_at + wording.intent.route.timeout_s
        if self._history.now() <= may_be_sent_until or any(send.in_transit for send in wording.sends):
            return None
        self._history.note(NAME, "resolves as not executed", wording.name)
        return Resolve(
            operation, NAME, "It is not in the books.", State.NOT_EXECUTED, None, len(wording.attempts)
        )


def _must_be_undone_by_hand(wording):
    job = wording.intent.job
    is_stuck = job and job.state == "failed" and job.changes[-2].state == "compensating"
    is_in_doubt = any(each.state == "unknown" for each in wording.follow_ups)
    return is_stuck and wording.is_irreversible and not is_in_doubt


def _is_flagged(wording):
    marks = [entry.type for entry in wording.entries if entry.type in ("changed", "needs_review", "retried")]
    return marks[-1] == "needs_review"


async def _submit(decision, engine, _gone):
    with suppress(LedgerUnavailable, Refusal):
        await engine.ledger.submit(decision)
