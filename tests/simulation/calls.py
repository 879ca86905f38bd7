"""The caller's port without its HTTP: hands a call to an engine, and records what the answer claims."""

import json

from onceward.engine.calls import Caller, CallerGone
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.messages import Request
from onceward.model.refusals import Refusal
from onceward.rules.identity import calls
from onceward.rules.identity.calls import ApiCaller
from onceward.rules.identity.keys import ANONYMOUS, Names
from onceward.rules.operations.retries import Accepted
from onceward.rules.workflows.actions import Abort, Commit, Run
from onceward.rules.workflows.define import Define
from tests.simulation.clock import EPOCH
from tests.simulation.history import Answer
from tests.simulation.network import CURRENT_CALL


async def write(history, call, wait_s, engine, gone):
    handling = engine.handle(_as_call(engine, call.wording), _as_caller(call.wording, wait_s, gone))
    return await answer_to(history, call, handling)


async def answer_to(history, call, handling):
    CURRENT_CALL.set(call)
    try:
        result = await handling
    except CallerGone:
        return None
    if isinstance(result, Refusal):
        members = result.members
        terms = {"again": members.get("again"), "rule": members.get("rule")}
        terms["quotes_a_response"] = bool(members.get("response"))
        return _record(history, call, result.code.value, result.effect.value, result.operation, **terms)
    if isinstance(result, Accepted):
        shown = result.operation
        return _record(history, call, "accepted", shown["effect"], shown["id"], shown["state"])
    # A caller believes the status, whatever the state beside it says.
    status, state = result.response.status, str(result.state)
    effect = "done" if status < 300 else "none" if status < 500 else "unknown"
    kind = "unrecorded" if state == "unrecorded" else f"{'replayed' if result.replayed else 'fresh'} {status}"
    charge = json.loads(result.response.body).get("id")
    return _record(history, call, kind, effect, result.operation, state, charge, again=result.again)


async def verify(history, call, operation, engine, _gone):
    asker = ApiCaller(ANONYMOUS, _credentials(call.wording.intent))
    try:
        present = (await engine.operations.verify(operation, asker))["present"]
    except (Refusal, LedgerUnavailable):
        return None
    effect = {True: "done", False: "none", None: "unknown"}[present]
    return _record(history, call, f"verified {effect}", effect, operation)


async def act(history, job, action, engine, _gone):
    """Whether the proxy agreed. None if it could not say."""
    whose = engine.policy, ANONYMOUS, job.name
    if action == "define":
        command = Define(
            *whose,
            parent=job.parent and job.parent.name,
            deadline_at=job.deadline_at and EPOCH + job.deadline_at,
            plan=json.dumps([_as_step(each) for each in job.plan]).encode() if job.plan else None,
        )
    else:
        command = {"run": Run, "commit": Commit, "abort": Abort}[action](*whose)
    try:
        await engine.workflows.act(command, wait_s=0)
    except LedgerUnavailable:
        return None
    except Refusal as refusal:
        history.note("answer", f"no {action}", f"{job.name}: {refusal.message}")
        return False
    return True


def _as_step(wording):
    call = {"upstream": "provider", "method": "POST", "path": f"/{wording.intent.route.name}"}
    return {"step": wording.intent.step, **call, "json": wording.arguments}


def _as_call(engine, wording):
    intent = wording.intent
    location = engine.policy.router.locate("POST", f"/provider/{intent.route.name}")
    headers = [("content-type", "application/json"), *_credentials(intent)]
    request = Request("POST", location.raw_path, "", headers, json.dumps(wording.arguments).encode())
    return calls.Call(location, request, engine.policy.limits)


def _as_caller(wording, wait_s, gone):
    intent = wording.intent
    parent = intent.job and intent.job.parent and intent.job.parent.name
    options = calls.Options(intent.delayed, intent.deadline_at and EPOCH + intent.deadline_at, parent=parent)
    return Caller(Names(ANONYMOUS, intent.workflow, intent.step), options, wait_s, gone=gone)


def _credentials(intent):
    return [("authorization", "Bearer of-the-agent")] if intent.own_credentials else []


def _record(history, call, kind, effect, operation, state=None, charge=None, **terms):
    about = history.wording_of.get(operation, call.wording)
    answer = Answer(call, history.now(), kind, effect, operation, state, charge, meant=about.meant, **terms)
    history.answers.append(answer)
    whose = "" if about is call.wording else f" of {about.name}"
    detail = f"{call.wording.name}, asked at {call.began_at:.3f}: the effect{whose} is {effect}"
    history.note("answer", kind, f"{detail}, by the rule {answer.rule}" if answer.rule else detail)
    if answer.rule:
        history.seen[f"rule {answer.rule}"] += 1
    return answer
