"""What goes wrong in a trial. To add a fault, subclass `Fault`, write its `strike`, and list it in `FAULTS`.

When `strike` returns, the agent makes its call, or goes on retrying it, until it has a final answer.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar

from onceward.drills.drill.agent import Agent
from onceward.model.states import State


class Fault(ABC):
    name: ClassVar[str]
    unprotected_effects: ClassVar[int]
    """What the control counts, where the same agent calls the upstream directly."""
    kills: ClassVar[bool] = False
    """Whether it calls `Agent.crash`."""
    needs: ClassVar[State | None] = None
    """A state that the call must pass through."""

    @abstractmethod
    async def strike(self, agent: Agent) -> None: ...

    def fits(self, states: Collection[State]) -> bool:
        return self.needs in states if self.needs else bool(states)


class NoFault(Fault):
    name, unprotected_effects = "none", 1

    async def strike(self, agent: Agent) -> None:
        return


class DropRequest(Fault):
    name, unprotected_effects = "drop_request", 1

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        request.drop()


class DropReply(Fault):
    name, unprotected_effects = "drop_reply", 2

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        await request.deliver()
        request.drop()


class Delay(Fault):
    """The reply comes only after the agent has given up on it and retried."""

    name, unprotected_effects = "delay", 2

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        await request.deliver()
        agent.start_over()
        await agent.pause(0.3, 0.6)
        request.answer()


class Duplicate(Fault):
    """Two more copies of the call race the first."""

    name, unprotected_effects = "duplicate", 3

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        copies = [agent.spawn(agent.call()) for _ in range(2)]
        await agent.pause(0.1, 0.4)
        await request.deliver()
        # Past the proxy only the upstream can stop a duplicate, so it gets one only if it is trusted to.
        if await agent.route_allows_resending():
            await request.deliver()
        request.answer()
        await asyncio.wait(copies)


class Reorder(Fault):
    """The connection breaks, and the request arrives after the probe or the resend that follows it."""

    name, unprotected_effects = "reorder", 2

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        request.drop()
        await agent.pause(1.0, 1.5)  # Recovery starts within a second.
        await request.deliver()


class KillBeforeCall(Fault):
    name, unprotected_effects, kills = "kill_before_call", 1, True

    async def strike(self, agent: Agent) -> None:
        unfinished = agent.spawn(agent.call_without_end())
        await agent.pause(0.1, 0.2)
        await agent.crash()
        unfinished.cancel()


class KillDuringCall(Fault):
    name, unprotected_effects, kills = "kill_during_call", 1, True

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        await agent.crash()
        request.drop()


class KillAfterEffect(Fault):
    name, unprotected_effects, kills = "kill_after_effect", 2, True

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        await request.deliver()
        await agent.crash()
        request.drop()


class KillAfterResult(Fault):
    name, unprotected_effects, kills = "kill_after_result", 2, True

    async def strike(self, agent: Agent) -> None:
        await agent.finish()
        await agent.crash()
        agent.start_over()


class KillAwaitingApproval(Fault):
    name, unprotected_effects, kills = "kill_awaiting_approval", 2, True
    needs = State.AWAITING_APPROVAL

    async def strike(self, agent: Agent) -> None:
        await agent.call()
        await agent.crash()


NO_FAULT = NoFault()

FAULTS: dict[str, Fault] = {
    fault.name: fault
    for fault in (
        *(NO_FAULT, DropRequest(), DropReply(), Delay(), Duplicate(), Reorder()),
        *(KillBeforeCall(), KillDuringCall(), KillAfterEffect(), KillAfterResult(), KillAwaitingApproval()),
    )
}
