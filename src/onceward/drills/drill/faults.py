"""The faults that a drill applies to a call: lost, late and repeated messages, and kills of the proxy.

Each fault is a short script that steers the agent, the relay and the proxy. They work with any upstream,
unlike the mock payment API's own faults. To add one, subclass `Fault` and list it in `FAULTS`.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar

from onceward.drills.drill.agent import Agent
from onceward.model.states import State


class Fault(ABC):
    """One way for a call to go wrong."""

    name: ClassVar[str]
    """The fault's name in scenario files and reports."""
    unprotected_effects: ClassVar[int]
    """How many effects the fault causes in a control, where the same agent has no proxy."""
    kills: ClassVar[bool] = False
    """Whether `strike` calls `Agent.crash_proxy`."""
    required_state: ClassVar[State | None] = None
    """A state that a call must pass through for this fault to apply to it."""

    @abstractmethod
    async def strike(self, agent: Agent) -> None:
        """Cause the fault. Afterwards the agent makes or retries its call until the answer is final."""

    def applies_to(self, states: Collection[State]) -> bool:
        """Return whether the fault can strike a call with these `states`. A call with none meets no fault."""
        return self.required_state in states if self.required_state else bool(states)


class NoFault(Fault):
    """Nothing goes wrong."""

    name = "none"
    unprotected_effects = 1

    async def strike(self, agent: Agent) -> None:
        return


class DropRequest(Fault):
    """The connection breaks, and the upstream never gets the request."""

    name = "drop_request"
    unprotected_effects = 1

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        request.drop()


class DropReply(Fault):
    """The upstream acts, and the connection breaks before its reply is passed on."""

    name = "drop_reply"
    unprotected_effects = 2

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        await request.deliver()
        request.drop()


class Delay(Fault):
    """The upstream acts, but its reply comes only after the agent has given up on it and retried."""

    name = "delay"
    unprotected_effects = 2

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        await request.deliver()
        agent.start_over()
        await agent.pause(0.3, 0.6)
        request.answer()


class Duplicate(Fault):
    """Two more copies of the call race the first."""

    name = "duplicate"
    unprotected_effects = 3

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        copies = [agent.spawn(agent.call()) for _ in range(2)]
        await agent.pause(0.1, 0.4)
        await request.deliver()
        # Only the upstream can stop a duplicate that arises beyond the proxy. So the relay sends one only
        # if the policy claims that the upstream copes with it.
        if await agent.route_allows_resending():
            await request.deliver()
        request.answer()
        await asyncio.wait(copies)


class Reorder(Fault):
    """The connection breaks, and the request arrives late, after the proxy's probe or resend."""

    name = "reorder"
    unprotected_effects = 2

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        request.drop()
        await agent.pause(1.0, 1.5)  # The proxy starts its recovery within a second.
        await request.deliver()


class KillBeforeCall(Fault):
    """The proxy is killed while it is still reading the call."""

    name = "kill_before_call"
    unprotected_effects = 1
    kills = True

    async def strike(self, agent: Agent) -> None:
        unfinished = agent.spawn(agent.call_with_unfinished_body())
        await agent.pause(0.1, 0.2)
        await agent.crash_proxy()
        unfinished.cancel()


class KillDuringCall(Fault):
    """The proxy is killed after sending the request, which never reaches the upstream."""

    name = "kill_during_call"
    unprotected_effects = 1
    kills = True

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        await agent.crash_proxy()
        request.drop()


class KillAfterEffect(Fault):
    """The proxy is killed after the upstream has acted, and before the reply arrives."""

    name = "kill_after_effect"
    unprotected_effects = 2
    kills = True

    async def strike(self, agent: Agent) -> None:
        request = await agent.call_and_intercept()
        await request.deliver()
        await agent.crash_proxy()
        request.drop()


class KillAfterResult(Fault):
    """The proxy is killed after storing the result, and the agent then makes the call again."""

    name = "kill_after_result"
    unprotected_effects = 2
    kills = True

    async def strike(self, agent: Agent) -> None:
        await agent.finish()
        await agent.crash_proxy()
        agent.start_over()


class KillAwaitingApproval(Fault):
    """The proxy is killed while the call waits for an operator's approval."""

    name = "kill_awaiting_approval"
    unprotected_effects = 2
    kills = True
    required_state = State.AWAITING_APPROVAL

    async def strike(self, agent: Agent) -> None:
        await agent.call()
        await agent.crash_proxy()


NO_FAULT = NoFault()

FAULTS: dict[str, Fault] = {
    fault.name: fault
    for fault in (
        NO_FAULT,
        DropRequest(),
        DropReply(),
        Delay(),
        Duplicate(),
        Reorder(),
        KillBeforeCall(),
        KillDuringCall(),
        KillAfterEffect(),
        KillAfterResult(),
        KillAwaitingApproval(),
    )
}
"""Every fault by name, in the order of the report."""
