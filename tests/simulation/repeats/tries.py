"""Takes a try to an engine, with its headers read as the HTTP door reads them, or to the provider."""

import asyncio
import json

from onceward.model.messages import Request
from onceward.proxy.caller_request import CallerRequest, HeaderCaller
from onceward.rules.identity import calls
from tests.simulation.calls import answer_to
from tests.simulation.history import Call, Intent, Send, Wording
from tests.simulation.repeats.records import TRY_HEADER

UPSTREAM = "shop"


async def send(history, request, wait_s, engine, gone):
    route = request.action.route
    path = f"/{UPSTREAM}/{route.name}"
    parsed = CallerRequest(path, _headers(request))
    location = engine.policy.router.locate(route.method, path)
    body = json.dumps(request.arguments).encode()
    message = Request(route.method, location.raw_path, "", parsed.forwarded_headers, body)
    caller = HeaderCaller(parsed, gone)
    caller.wait_s = wait_s
    handling = engine.handle(calls.Call(location, message, engine.policy.limits), caller)
    request.answer = await answer_to(history, Call(_as_wording(request), request.began_at), handling)
    request.ended.set_result(None)
    return request.answer


async def send_directly(world, request, random):
    """As before a cutover or after a rollback. Return whether the agent heard of a success."""
    request.is_direct = True
    await asyncio.sleep(random.uniform(0.001, 0.03))
    now = world.history.now()
    direct = Send(
        _as_wording(request), now, request.arguments, request.key, None, request=request, meant=request
    )
    world.provider.write(direct, listed_at=now)
    if random.random() < 0.6:
        world.history.note("network", "direct reply lost", request.name)
        return False
    request.task.accepted[request.action] = request
    return True


def describe(request):
    words, action = request.words, request.action
    terms = {
        "run": request.run,
        "words": f"{words.format}/{words.prose}/{words.day}/{words.is_brief:d}",
        "state": action.facts.get("state"),
        "account": action.account,
        "region": words.region,
        "key": request.key and request.key[-6:],
        "foreign-token" if request.has_foreign_token else "token": request.token and request.token[-6:],
    }
    shown = " ".join(f"{name}={value}" for name, value in terms.items() if value is not None)
    return f"{request.name} {action.route.method} /{action.route.name} {shown}"


def _headers(request):
    task = request.task
    headers = {
        "content-type": "application/json",
        "onceward-workflow": task.name,
        "onceward-run": f"run-{request.run}" if task.has_runs else None,
        "onceward-again": request.token,
        "idempotency-key": request.key,
        "stripe-account": request.action.account,
        "x-region": request.words.region,
        TRY_HEADER: request.name,
    }
    return [(name, value) for name, value in headers.items() if value]


def _as_wording(request):
    """What an answer is about if it names no operation."""
    action = request.action
    return Wording(
        request.name, Intent(action.order, action.route, request.task.name, None), request.arguments
    )
