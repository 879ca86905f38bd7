"""What the APIs and the console do with workflows: act on them, wait for them and show them."""

from dataclasses import dataclass
from typing import Any

from onceward.engine.runtime import Runtime
from onceward.ledger.search import Search
from onceward.model.messages import Headers
from onceward.model.records import Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import UPSTREAM, WORKFLOW, Snapshot
from onceward.model.states import COMMITTING_OR_COMPENSATING
from onceward.rules import wording
from onceward.rules.display import views
from onceward.rules.gates import breaker
from onceward.rules.identity import keys
from onceward.rules.identity.credential_checks import may_see_operation
from onceward.rules.workflows.actions import Action
from onceward.rules.workflows.overview import overview
from onceward.wire.budget import never_refuse_for_room


@dataclass(slots=True)
class Workflows:
    runtime: Runtime

    async def act(self, action: Action, wait_s: float) -> Workflow:
        """Commit an action such as an abort, and return the workflow when that is done or after `wait_s`."""
        runtime = self.runtime
        ends_at = runtime.clock() + wait_s
        workflow = await runtime.ledger.submit(action)
        never_refuse_for_room()
        lookup = (WORKFLOW, workflow.id)
        while is_moving(workflow) and (left_s := runtime.time_left_s(ends_at)) > 0:
            await runtime.watcher.wait(workflow, workflow.stage, left_s)
            workflow = await runtime.ledger.read(lambda snapshot: snapshot.one(*lookup), lookup)
        return workflow

    async def view(
        self, caller: str, name: str, headers: Headers | None = None, cursor: str | None = None
    ) -> dict[str, Any]:
        """The workflow with its children, and with the page of its operations that follows `cursor`.

        A caller passes its request's `headers`, and sees the details of only those operations whose
        credentials are in them. An operator passes none, and sees all.
        """
        policy, workflow_id = self.runtime.policy, keys.workflow_id(caller, name)

        def question(snapshot: Snapshot) -> dict[str, Any]:
            workflow = snapshot.get(WORKFLOW, workflow_id)
            if workflow is None:
                raise wording.no_such_workflow()
            view = overview(
                snapshot,
                policy,
                workflow,
                lambda op: headers is None or may_see_operation(op, policy, headers),
                cursor,
            )
            shown = policy.with_shown_names
            return shown(view) | {part: list(map(shown, view[part])) for part in ("children", "operations")}

        return await self.runtime.ledger.read(question, (WORKFLOW, workflow_id))

    async def view_with_events(self, caller: str, name: str, cursor: str | None = None) -> dict[str, Any]:
        view = await self.view(caller, name, cursor=cursor)
        events = await self.runtime.ledger.store.events(keys.workflow_id(caller, name))
        return view | {"events": [views.event_view(each) for each in events]}

    async def owner_of(self, name: str, caller: str | None) -> str:
        """Find the caller whose workflow an operator means, from its name and the `caller` given, if any.

        Each caller has its own workflow names. An ambiguous name is refused, because an abort of the
        wrong caller's workflow would create an empty one and report a success.
        """
        policy = self.runtime.policy
        known_callers, caller = policy.callers, caller and policy.recorded_caller(caller)
        if caller in known_callers or not (caller or known_callers):
            return caller or keys.ANONYMOUS
        candidates = list(dict.fromkeys([keys.ANONYMOUS, *known_callers])) if caller is None else [caller]
        lookups = {each: (WORKFLOW, keys.workflow_id(each, name)) for each in candidates}
        owners = await self.runtime.ledger.read(
            lambda snapshot: [each for each in candidates if snapshot.get(*lookups[each])], *lookups.values()
        )
        if not owners:
            raise wording.no_such_workflow()
        if len(owners) > 1:
            listed = ", ".join(
                policy.shown_caller(each) or "(empty, for the anonymous one)" for each in owners
            )
            raise Refusal(
                Code.BAD_REQUEST,
                f"Several callers have a workflow of this name. Say whose with `caller`: {listed}.",
            )
        return owners[0]

    async def search(self, search: Search) -> list[Workflow]:
        return await self.runtime.ledger.store.search_workflows(search)

    async def upstreams(self, caller: str) -> list[dict[str, object]]:
        """The upstreams that the caller may call, each with the state of its breaker."""
        policy = self.runtime.policy
        upstreams = [each for each in policy.servers.values() if policy.lets(caller, each.name)]

        def question(snapshot: Snapshot) -> list[dict[str, object]]:
            return [breaker.view(snapshot, each) | {"name": each.shown_name} for each in upstreams]

        return await self.runtime.ledger.read(question, *[(UPSTREAM, each.name) for each in upstreams])


def is_moving(workflow: Workflow) -> bool:
    """Whether workers are still carrying out the workflow's commit, abort or plan."""
    return workflow.state in COMMITTING_OR_COMPENSATING or workflow.running
