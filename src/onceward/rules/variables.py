"""The values that a policy's expressions see. Each is worked out only if an expression reaches for it."""

from collections.abc import Callable

from onceward.model.messages import Response
from onceward.model.records import Operation
from onceward.model.snapshot import Snapshot
from onceward.policy.schema import Limits
from onceward.rules import views
from onceward.rules.identity.calls import Read
from onceward.rules.responses import of_stored


class Variables:
    def __init__(self, **sources: Callable[[], object]) -> None:
        self._sources = sources

    def __call__(self, name: str) -> object:
        return self._sources[name]()

    def plus(self, **sources: Callable[[], object]) -> "Variables":
        return Variables(**self._sources | sources)


def of_call(
    snapshot: Snapshot,
    op: Operation,
    fields: Callable[[str], object],
    params: dict[str, str],
    before: Callable[[], Response | None],
    limits: Limits,
) -> Variables:
    """`fields` gives `args` and `graphql`."""
    return Variables(
        args=lambda: fields("args"),
        graphql=lambda: fields("graphql"),
        path=lambda: params,
        op=lambda: {
            "id": op.id,
            "step": op.step,
            "created_at": int(op.created_at),
            "upstream": op.upstream,
            "route": op.route,
            "method": op.method,
            "path": op.path,
        },
        workflow=of_workflow(snapshot, op.workflow_id, op.workflow, limits),
        before=of_stored(before, "before", limits),
    )


def of_read(snapshot: Snapshot, read: Read) -> Variables:
    call = read.call
    return Variables(
        args=lambda: call.fields("args"),
        graphql=lambda: call.fields("graphql"),
        path=lambda: read.match.params,
        op=lambda: {
            "step": read.names.step,
            "upstream": call.location.upstream.name,
            "route": read.match.route.name,
            "method": call.request.method,
            "path": call.location.path,
        },
        workflow=of_workflow(snapshot, read.workflow_id, read.names.workflow, call.limits),
    )


def of_workflow(
    snapshot: Snapshot, workflow_id: str, name: str | None, limits: Limits
) -> Callable[[], object]:
    return lambda: {"id": name, "operations": lambda: views.for_expressions(snapshot, workflow_id, limits)}
