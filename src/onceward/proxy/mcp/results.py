"""Onceward's answers as tool results, which is the only form in which a model gets to read them."""

import json
from dataclasses import dataclass
from typing import Any

import orjson

from onceward.engine.calls import UNRECORDED
from onceward.model.messages import Response
from onceward.model.refusals import Refusal
from onceward.model.states import Effect, State
from onceward.wire import mcp
from onceward.wire.http.problems import problem
from onceward.wire.json_members import Members, join_members, members_of, members_or_none, text_in

OPERATION_META = "onceward/operation"
PROBLEM_META = "onceward/problem"

_REPLAYED = (
    "Onceward: this is a replay. The same call was made before{when}, and this is its stored answer; the "
    "tool did not run again. {meaning}"
)
_MEANINGS: dict[str, str] = {
    State.SUCCEEDED: "It took effect then. If a second, separate action was meant, that has not happened.",
    State.FAILED: "It counts as failed. To try anew, correct the arguments.",
    State.UNKNOWN: (
        "The tool may have acted before it reported this error, so do not repeat the action in any form "
        "until a read has shown that it did not happen. If you cannot tell, say so to the user."
    ),
}
_BEGUN = (
    "Another client has begun this call, and has not finished it. It may have acted, so do not repeat it."
)
_QUEUED = (
    "This call has been accepted, and has no result yet: Onceward will deliver it. Do not repeat it in "
    "another form. The identical call will return its result once it has finished."
)


@dataclass(frozen=True, slots=True)
class ResultEncoder:
    """Each method gives a result as JSON text, for one client."""

    is_sessionless: bool
    """It speaks 2026-07-28 or later."""
    asked_for_task: bool = False

    def fresh(self, result: Members, operation: str, state: str) -> str:
        return _with_meta(result, OPERATION_META, _about(operation, state, replayed=False))

    def stored(self, response: Response, operation: str, state: str, *, replayed: bool) -> str:
        result = members_or_none(response.body) or {}
        if mcp.asks_for_input(result):
            if not self.is_sessionless:
                return self._own(_BEGUN, OPERATION_META, _about(operation, state, replayed=replayed))
        elif task := mcp.task_id(result):
            if not self._can_follow(result):
                text = f"This call has already started the task {task}, so do not repeat it."
                return self._own(text, OPERATION_META, _about(operation, state, replayed=replayed))
        else:
            result = self._as_complete(result if _is_tool_result(result) else _wrapped(response.body))
            if replayed:
                note = _text_block(_replay_note(response, state))
                blocks = result.get("content", "[]")[1:-1].strip()
                result["content"] = f"[{blocks},{note}]" if blocks else f"[{note}]"
        return _with_meta(result, OPERATION_META, _about(operation, state, replayed=replayed))

    def refused(self, refusal: Refusal) -> str:
        return self._own(refusal.message, PROBLEM_META, problem(refusal, []).body.decode())

    def queued(self, operation: dict[str, Any]) -> str:
        return self._own(_QUEUED, OPERATION_META, _about(operation["id"], operation["state"], replayed=False))

    def dry_run(self, decision: dict[str, object]) -> str:
        text = f"This was a dry run, and nothing happened. The decision would be: {decision['decision']}."
        return self._own(text, "onceward/dry_run", json.dumps(decision))

    def _own(self, text: str, meta_name: str, meta: str) -> str:
        """With no `isError`, a client would check it against the tool's output schema, and raise."""
        result = {"content": f"[{_text_block(text)}]", "isError": "true"}
        return _with_meta(self._as_complete(result), meta_name, meta)

    def _as_complete(self, result: Members) -> Members:
        result.pop("resultType", None)
        return result | {"resultType": '"complete"'} if self.is_sessionless else result

    def _can_follow(self, handle: Members) -> bool:
        """Each revision has its own kind of handle."""
        return self.is_sessionless if "taskId" in handle else self.asked_for_task


def stored_error(response: Response, state: str, *, replayed: bool) -> str | None:
    """The JSON-RPC error that a stored response holds, if it holds one."""
    if response.status == 200:
        return None
    error = (members_or_none(response.body) or {}).get("error", "")
    if mcp.error_code(error) is None:
        return None
    if not replayed:
        return error
    members = members_of(error)
    message = f"{text_in(members, 'message') or ''}\n\n{_replay_note(response, state)}"
    return join_members(members | {"message": json.dumps(message)})


def _is_tool_result(members: Members) -> bool:
    """What a probe found, or an operator wrote down, may be anything."""
    if "content" not in members:
        return "structuredContent" in members or mcp.is_error(members)
    blocks = json.loads(members["content"], parse_int=str)
    return isinstance(blocks, list) and all(isinstance(each, dict) and "type" in each for each in blocks)


def _wrapped(body: bytes) -> Members:
    text = body.decode(errors="replace")
    result = {"content": f"[{_text_block(text)}]"}
    for structured in (text, f'{{"result":{text}}}'):
        if members_or_none(structured) is not None:
            return result | {"structuredContent": structured}
    return result


def _replay_note(response: Response, state: str) -> str:
    when = next((f" ({value})" for name, value in response.headers if name == "date"), "")
    return _REPLAYED.format(when=when, meaning=_MEANINGS[state])


def _text_block(text: str) -> str:
    return json.dumps({"type": "text", "text": text})


def _about(operation: str, state: str, *, replayed: bool) -> str:
    effect = Effect.UNKNOWN if state == UNRECORDED else State(state).effect
    return orjson.dumps({"id": operation, "state": state, "effect": effect, "replayed": replayed}).decode()


def _with_meta(result: Members, name: str, value: str) -> str:
    """No server can forge a member of Onceward's."""
    given = members_or_none(result["_meta"]) if "_meta" in result else None
    meta = {key: each for key, each in (given or {}).items() if not key.startswith("onceward/")}
    return join_members(result | {"_meta": join_members(meta | {name: value})})
