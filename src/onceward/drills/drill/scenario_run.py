"""A scenario as one workflow plays it: each call, filled in from the earlier answers, and its counts."""

import time
from dataclasses import replace

from onceward.drills.drill.agent import DrillContext, PlannedCall, is_success
from onceward.drills.drill.errors import TrialError
from onceward.drills.drill.scenario import EffectCounter, Scenario, ScenarioCall
from onceward.model.messages import Response, without_headers
from onceward.policy.schema import Policy
from onceward.policy.schema.places import placed_routes
from onceward.rules.responses import of_reply, of_response
from onceward.rules.signatures import signed
from onceward.rules.variables import Variables

SPARE_TIME_S = 30
"""For a restart, for the dead proxy's heartbeat to lapse, and for backoff."""


class ScenarioRun:
    def __init__(self, rig: DrillContext, scenario: Scenario, workflow: str) -> None:
        self.within_s = scenario.within or _time_to_recover_s(rig.policy)
        self._rig = rig
        self._workflow = workflow
        self._steps: dict[str, object] = {}
        self._variables = Variables(workflow=lambda: {"id": workflow}, steps=lambda: self._steps)

    def errand(self, step: str, call: ScenarioCall) -> PlannedCall:
        return PlannedCall(self._workflow, step, call.upstream, call.render(self._variables), self.within_s)

    def remember(self, step: str, answer: Response | None) -> None:
        if answer:
            self._steps[step] = of_response(answer, self._rig.policy.limits)

    async def count(self, call: ScenarioCall, counter: EffectCounter) -> int:
        """Asks the upstream itself, past both the proxy and the relay."""
        policy = self._rig.policy
        upstream = policy.upstreams[counter.upstream or call.upstream]
        request = counter.render(self._variables)
        fixed = without_headers(list(upstream.headers.items()), {name for name, _ in request.headers})
        reply = await self._rig.sender.send(
            upstream.url,
            signed(upstream, replace(request, headers=request.headers + fixed), time.time()),
            ends_at=time.monotonic() + policy.longest_timeout,
            buffer_bytes=policy.limits.response,
            repeatable=True,
        )
        reply.close()
        if reply.failure or reply.response is None:
            raise TrialError(f"its effects could not be counted: {reply.cause}")
        if not (is_success(reply.response) or reply.response.status == 404):
            raise TrialError(
                f"its effects could not be counted: the upstream answered {reply.response.status}"
            )
        count = counter.count.evaluate(self._variables.plus(reply=of_reply(reply, policy.limits)))
        if type(count) is not int:
            raise TrialError("`count` must give a whole number, as `size(reply.body.data)` does")
        return count


def _time_to_recover_s(policy: Policy) -> float:
    routes = [placed.route for placed in placed_routes(policy)]
    return SPARE_TIME_S + max(route.timeout + (route.probe.settle if route.probe else 0) for route in routes)
