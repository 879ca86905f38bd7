"""Calls that reach `Engine.handle` through no door, as those of a new door would."""

import json

from onceward.engine.calls import Caller, DryRunResult, ReadResult, WriteResult
from onceward.engine.workers.restoring import doubt_all
from onceward.ledger import control
from onceward.ledger.search import Search
from onceward.model.messages import Request
from onceward.model.records import Delivery, OperationKind
from onceward.model.refusals import Code
from onceward.rules.identity.calls import Call
from onceward.rules.identity.keys import ANONYMOUS, Names
from onceward.rules.operations.operators import Approve
from onceward.rules.workflows.actions import Abort
from tests.support.upstream import answer, drop


def call_to(engine, path, method="POST", **arguments):
    location = engine.policy.locate(method, path)
    body = json.dumps(arguments).encode() if method == "POST" else b""
    request = Request(method, location.raw_path, "", [("content-type", "application/json")], body)
    return Call(location, request, engine.policy.limits)


def handle(engine, workflow, path, method="POST", **arguments):
    return engine.handle(call_to(engine, path, method, **arguments), Caller(Names(ANONYMOUS, workflow, None)))


async def test_a_write_is_sent_once_and_then_replayed(opened, upstream, case):
    upstream.script(f"/{case}", answer(201, {"id": "ch_1"}))

    async with opened() as engine:
        first = await handle(engine, case, f"/{case}", amount=5)
    async with opened() as engine:
        retry = await handle(engine, case, f"/{case}", amount=5)

    assert (first.state, first.replayed, retry.replayed) == ("succeeded", False, True)
    assert (retry.operation, retry.response.status) == (first.operation, 201)
    assert json.loads(retry.response.body) == {"id": "ch_1"}
    assert len(upstream.arrivals(f"/{case}")) == 1


async def test_a_write_whose_reply_was_lost_is_unknown_and_is_not_sent_again(opened, upstream, case):
    upstream.script(f"/{case}", drop())

    async with opened() as engine:
        answers = [await handle(engine, case, f"/{case}", amount=5) for _ in range(2)]

    assert [(each.code, each.effect) for each in answers] == [(Code.OUTCOME_UNKNOWN, "unknown")] * 2
    assert len(upstream.arrivals(f"/{case}")) == 1


async def test_a_write_that_needs_an_approval_is_sent_only_after_it(opened, upstream, case):
    path = f"/{case}/refund"
    async with opened() as engine:
        held = await handle(engine, case, path, amount=5)
        assert (held.code, upstream.arrivals(path)) == (Code.APPROVAL_REQUIRED, [])

        await engine.operations.decide(Approve(held.operation, "operator", "checked"))
        result = await handle(engine, case, path, amount=5)

    assert isinstance(result, WriteResult)
    assert (result.operation, result.state) == (held.operation, "succeeded")
    assert len(upstream.arrivals(path)) == 1


async def test_a_read_is_sent_each_time_and_a_dry_run_never(opened, upstream, case):
    async with opened() as engine:
        for _ in range(2):
            read = await handle(engine, case, f"/{case}", "GET")
            assert isinstance(read, ReadResult)
            read.reply.close()
        caller = Caller(Names(ANONYMOUS, case, None), is_dry_run=True)
        dry_run = await engine.handle(call_to(engine, f"/{case}"), caller)

    assert isinstance(dry_run, DryRunResult)
    assert dry_run.decision["decision"] == "send"
    assert [each.method for each in upstream.arrivals(f"/{case}")] == ["GET", "GET"]


async def test_an_undo_is_no_on_commit_write_although_its_route_is_one(opened, upstream, case):
    async with opened() as engine:
        await handle(engine, case, f"/{case}/book")
        workflow = await engine.workflows.act(Abort(engine.policy, ANONYMOUS, case), wait_s=20)
        undo, _ = await engine.operations.search([Search(2, workflow_id=workflow.id)])

    assert (workflow.state, undo.kind, undo.delivery) == ("compensated", OperationKind.UNDO, Delivery.ASYNC)
    assert len(upstream.arrivals(f"/{case}/mail")) == 1


async def test_a_restore_is_not_announced_as_a_decision_on_an_approval(opened, upstream, case):
    receiver = f"notify: [{{url: '{upstream.url}/{case}/hook', secret: whsec_{'A' * 32}}}]"
    async with opened(receiver) as engine:
        held = await handle(engine, case, f"/{case}/refund", amount=5)
        await control.hold(engine.ledger.store, "test", restored=True)
        await doubt_all(engine.ledger, "test", lambda _: None)
        operations = await engine.operations.search([Search(10)])

    assert [op.state for op in operations if op.id == held.operation] == ["unknown"]
    webhooks = {op.step for op in operations if op.kind is OperationKind.WEBHOOK}
    assert webhooks - {"operation.needs_review"} == {"approval.requested"}
