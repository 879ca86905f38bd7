"""The door for functions: the caller API's endpoints with which a program guards its own code.

A program announces a call, and gets a replay, a refusal or a job. It sends heartbeats while it works on a
job, and then reports the outcome. It also asks for the probes and undos that are due for its functions.
"""

import re
import secrets
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated
from urllib.parse import parse_qsl, unquote_to_bytes

import msgspec
import orjson
from pydantic import Field, ValidationError
from starlette.requests import Request as ApiRequest

from onceward.engine.calls import Job, WriteResult
from onceward.engine.engine import Engine
from onceward.model.messages import Request, Response
from onceward.model.names import bad_request, read_name
from onceward.model.records import FUNCTIONS
from onceward.model.refusals import Code, Refusal
from onceward.model.states import State
from onceward.policy import paths
from onceward.policy.router import Location, Match
from onceward.policy.schema import Route
from onceward.policy.schema.values import FieldName
from onceward.proxy.caller_request import CallerRequest, HeaderCaller, caller_request_of
from onceward.proxy.responses import operation_headers
from onceward.rules.functions import UNDO_SUFFIX, Declaration, note_own_key
from onceward.rules.identity.calls import Call, require_upstream_allowed
from onceward.rules.identity.writes import Write, as_write
from onceward.wire.http.asgi import Body, caller_gone
from onceward.wire.http.json_api import Form, Handler, bad_input, operation_in_path, read_model
from onceward.wire.mcp import tool_path

FUNCTION_NAME_BYTES = 1024
"""A script's function has the script's path in its name."""
MOST_LISTED = 10_000

_JSON = ("content-type", "application/json")
_NO_CONTENT = Response(204, [], b"")
_OUTCOMES = (State.SUCCEEDED, State.NOT_EXECUTED, State.UNKNOWN, State.FAILED)
_Program = Annotated[str, Field(pattern=r"^[0-9A-Za-z]{8,32}$")]
_Texts = Annotated[list[str], Field(default_factory=list, max_length=MOST_LISTED)]


class _CallForm(Form):
    """The query of a call."""

    program: _Program | None = None
    intent: tuple[FieldName, ...] | None = None
    settle: Annotated[float, Field(ge=0, le=86_400)] | None = None
    undo: bool = False


class _HeartbeatForm(Form):
    jobs: _Texts


class _TakeForm(Form):
    probes: _Texts
    undos: _Texts


@dataclass(slots=True)
class _Function:
    """What a call's path and query say, which is the same for all the calls of one function."""

    program: str | None
    location: Location
    routes: dict[str | None, Route]
    """By its name, each route that the policy may give the call, with the declaration added to it."""


class FunctionApi:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        limits = engine.policy.limits
        self._result_limit_bytes = min(limits.request, limits.response)
        self._function = lru_cache(maxsize=1024)(self._read_function)

    def handlers(self, root: str) -> dict[str, Handler]:
        """Return the handlers by `METHOD /path`, as `json_api` takes them."""
        return {
            f"POST {root}/functions/{{name}}": self._call,
            **{f"POST {root}/jobs/{{id}}/{each}": self._handler_for(each) for each in _OUTCOMES},
            f"POST {root}/jobs/heartbeat": self._heartbeat,
            f"POST {root}/jobs/take": self._take,
            f"POST {root}/operations/{{id}}/missed": self._missed,
        }

    async def _call(self, request: ApiRequest) -> Response:
        engine, caller_request = self._engine, caller_request_of(request)
        caller = _FunctionCaller(caller_request, caller_gone(request.scope))
        try:
            self._require_functions(caller_request)
            function = self._function(request.path_params["name"], request.scope["query_string"])
        except Refusal as refusal:
            raise engine.note_refusal(await engine.with_recorded_effect(refusal, None, caller)) from None
        caller.function, caller.program = function, function.program or _new_program()
        stored = Request("POST", function.location.raw_path, "", [_JSON], b"")
        body = Body(request.receive, caller_request.headers)
        call = Call(function.location, stored, engine.policy.limits, body)
        match answer := await engine.handle(call, caller):
            case Job():
                return await self._hand_over(answer, request)
            case WriteResult():
                if caller.gone.done():
                    answer.note_undelivered()
                headers = operation_headers(answer.operation, answer.state, replayed=True, again=answer.again)
                return Response(200, [_JSON, *headers], answer.response.body)
            case Refusal():
                raise answer
        raise AssertionError("a function's call is neither read nor delayed")

    async def _take(self, request: ApiRequest) -> Response:
        caller_request, form = caller_request_of(request), await read_model(request, _TakeForm)
        self._require_functions(caller_request)
        wanted = {paths.join((name,)) for name in form.probes}
        wanted.update(paths.join((name,)) + UNDO_SUFFIX for name in form.undos)
        job = await self._engine.jobs.take(caller_request.caller, _new_program(), wanted)
        return await self._hand_over(job, request) if job else _NO_CONTENT

    async def _heartbeat(self, request: ApiRequest) -> Response:
        form = await read_model(request, _HeartbeatForm)
        await self._engine.jobs.keep(caller_request_of(request).caller, form.jobs)
        return _NO_CONTENT

    async def _missed(self, request: ApiRequest) -> Response:
        op = await self._engine.operations.find(
            operation_in_path(request), caller_request_of(request).api_caller
        )
        self._engine.operations.note_missed(op.id)
        return _NO_CONTENT

    def _handler_for(self, outcome: State) -> Handler:
        async def report(request: ApiRequest) -> Response:
            caller_request = caller_request_of(request)
            body = await Body(request.receive, caller_request.headers).within(self._result_limit_bytes)
            if body is None:
                message = f"Nothing was changed: a report is at most {self._result_limit_bytes} bytes long."
                raise Refusal(Code.TOO_LARGE, message)
            if body and not _is_json(body):
                raise Refusal(Code.BAD_REQUEST, "Nothing was changed: a report is JSON, or else empty.")
            await self._engine.jobs.report(caller_request.caller, request.path_params["id"], outcome, body)
            return _NO_CONTENT

        return report

    async def _hand_over(self, job: Job, request: ApiRequest) -> Response:
        if caller_gone(request.scope).done():
            # The job reaches nobody. For a probe, `not_executed` would mean that it had found no trace.
            outcome = State.UNKNOWN if job.kind == "probe" else State.NOT_EXECUTED
            await self._engine.jobs.report(caller_request_of(request).caller, job.id, outcome, b"")
        view: dict[str, object] = {"id": job.id, "kind": job.kind, "operation": job.operation}
        view |= {
            "wait": round(job.wait_s, 3),
            "result_limit": self._result_limit_bytes,
            "confirmed": job.is_confirmed,
        }
        if inputs := job.inputs:
            stored = {"arguments": inputs.arguments, "result": inputs.result}
            view["function"] = inputs.function
            view |= {name: orjson.Fragment(text) for name, text in stored.items() if _is_json(text)}
        return Response.of_json(202, view, [("onceward-operation", job.operation or "")])

    def _require_functions(self, caller_request: CallerRequest) -> None:
        policy = self._engine.policy
        if not policy.upstreams[FUNCTIONS].is_functions:
            raise Refusal(
                Code.NOT_FOUND,
                f"Nothing was sent: this proxy guards no functions, because its policy gives the name "
                f"`{FUNCTIONS}` to another upstream.",
            )
        require_upstream_allowed(policy, caller_request.caller, FUNCTIONS)

    def _read_function(self, raw_name: str, query: bytes) -> _Function:
        name = read_name(
            unquote_to_bytes(raw_name.encode("latin-1")), "A function's name", FUNCTION_NAME_BYTES
        )
        given: dict[str, object] = {}
        for key, value in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
            if key in given:
                raise bad_request(f"the query has {key!r} twice; give a list as one value, with commas")
            given[key] = value
        if "intent" in given:
            given["intent"] = re.findall("[^,]+", str(given["intent"]))
        try:
            form = _CallForm.model_validate(given)
        except ValidationError as error:
            raise bad_input(error) from None
        declaration = Declaration(name, form.intent, form.settle, form.undo)
        location = self._engine.policy.router.locate_in(FUNCTIONS, "POST", tool_path(name))
        routes = (*location.routes, location.upstream.defaults)
        return _Function(form.program, location, {each.name: declaration.added_to(each) for each in routes})


class _FunctionCaller(HeaderCaller):
    function: _Function | None = None

    def make_write(self, call: Call, match: Match) -> Write:
        assert self.function
        if not call.request.body.lstrip().startswith(b"{"):
            raise bad_request("a function's arguments must be a JSON object")
        names, options = self.request.names(), self.request.options()
        note_own_key(call, names)
        if options.asks_for_delay:
            raise bad_request("a function cannot be queued, so leave out `Prefer: respond-async`")
        match = replace(match, route=self.function.routes[match.route.name])
        return as_write(call, match, names, options)


def _new_program() -> str:
    return secrets.token_hex(8)


def _is_json(text: bytes) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True
