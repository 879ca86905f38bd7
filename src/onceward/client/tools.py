"""`for_model`, which lets a model read a tool's refusals and confirm its calls, in any agent framework."""

import functools
import inspect
import json
from collections.abc import Callable, Coroutine, Sequence
from inspect import Parameter
from typing import Annotated, Any, ForwardRef, ParamSpec, TypeVar, Union, overload

from onceward.client import identity
from onceward.client.confirmations import ARGUMENT, Writes, confirming_in_turn
from onceward.client.refusals import IdentityMissing, Refusal

P = ParamSpec("P")
R = TypeVar("R")

_SEPARATOR = "_"
"""Joins the tokens of a tool's several writes into one. No token of the proxy's contains it."""
_NO_TOKEN = ("", "none", "null", "false")
"""A strict schema makes a model fill in every argument, and it may then give one of these as text."""

_DESCRIPTION = (
    "Leave this out, or null. Set it only to a token that Onceward gave for this very call, to confirm that "
    "a second, separate effect is meant."
)
_REPLAYED = (
    "This is the answer to an earlier call, and nothing was done again. "
    "Confirm this call only if you mean it to be carried out a second time."
)
_PARTLY_REPLAYED = "Some of this tool's actions had been carried out before, and were not repeated."
_STOPPED_PARTWAY = (
    "This tool stopped partway, and what it did until then may have taken effect. "
    "The rest of this message is only about the action at which it stopped."
)
_NOT_CONFIRMABLE = "That action cannot be confirmed through this tool. If it is needed, tell the user."


@overload
def for_model(tool: Callable[P, Coroutine[Any, Any, R]], /) -> Callable[P, Coroutine[Any, Any, R | str]]: ...


@overload
def for_model(tool: Callable[P, R], /) -> Callable[P, R | str]: ...


def for_model(tool: Callable[..., Any], /) -> Callable[..., Any]:
    """Let a model read a tool's refusals, and confirm a call as a second effect.

        @tool  # The framework's own.
        @for_model
        @guard.once
        def send_mail(to: str, subject: str) -> str: ...

    The tool is a plain or async function or method, which is guarded, or makes its calls through guarded
    functions or a `Client`. It gains the optional argument `onceward_again`, for a token. A `Refusal` is
    returned as text, and so is a replay that has a token, with a note. Any other error is raised.
    """
    _check_tool(tool)

    def call(*args: Any, **kwargs: Any) -> Any:
        with confirming_in_turn(_take_tokens(kwargs)) as writes:
            try:
                return _mark_replay(tool(*args, **kwargs), writes)
            except Refusal as refusal:
                return _describe(refusal, writes)

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        with confirming_in_turn(_take_tokens(kwargs)) as writes:
            try:
                return _mark_replay(await tool(*args, **kwargs), writes)
            except Refusal as refusal:
                return _describe(refusal, writes)

    adapted = functools.wraps(tool)(call_async if inspect.iscoroutinefunction(tool) else call)
    _extend_signature(adapted)
    return adapted


def _check_tool(tool: Callable[..., Any]) -> None:
    if not (inspect.isfunction(tool) or inspect.ismethod(tool)):
        raise TypeError(
            f"`for_model` takes a function, not a {type(tool).__name__}. "
            "Put it below any `@tool`, `@staticmethod` or `@classmethod`."
        )
    if inspect.isgeneratorfunction(tool) or inspect.isasyncgenfunction(tool):
        raise TypeError("`for_model` takes no generator, since that acts after its call.")
    if ARGUMENT in inspect.signature(tool).parameters:
        raise TypeError(f"{tool.__name__} already has the parameter `{ARGUMENT}`, which `for_model` adds.")


def _extend_signature(tool: Any) -> None:
    """Frameworks take a tool's parameters from its signature, and their types from its annotations."""
    from pydantic import Field  # It is slow to load, but is the one description that all frameworks read.

    signature = inspect.signature(tool)
    annotation = Annotated[str | None, Field(description=_DESCRIPTION)]
    token = Parameter(ARGUMENT, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
    parameters = sorted([*signature.parameters.values(), token], key=lambda each: each.kind)
    annotations = {**tool.__annotations__, ARGUMENT: annotation}
    if (returned := signature.return_annotation) is not signature.empty:
        if isinstance(returned, str):  # Without its module, `Union` would cache one type for each name.
            returned = ForwardRef(returned, module=tool.__module__)
        returned = annotations["return"] = Union[returned, str]  # noqa: UP007
    tool.__signature__ = signature.replace(parameters=parameters, return_annotation=returned)
    tool.__annotations__ = annotations


def _take_tokens(arguments: dict[str, Any]) -> list[str]:
    given = str(arguments.pop(ARGUMENT, None))
    return [] if given.lower() in _NO_TOKEN else given.split(_SEPARATOR)


def _mark_replay(result: R, writes: Writes) -> R | str:
    """Without a note, a model that meant a second effect would think that it had made one."""
    if not any(writes.offers):
        return result
    if not all(writes.offers):
        return f"{result}\n{_PARTLY_REPLAYED}"
    return f"{result}\n{_REPLAYED}\n{_how_to_confirm(writes.offers)}"


def _describe(refusal: Refusal, writes: Writes) -> str:
    # A model can fill in an empty field of an intent, but only the programmer can add a workflow.
    if isinstance(refusal, IdentityMissing) and not identity.current_names():
        raise refusal
    made = len(writes.offers)
    lines = [_STOPPED_PARTWAY, str(refusal)] if made else [str(refusal)]
    if refusal.response and (body := refusal.response["body"]) is not None:
        lines.append(f"The earlier call's answer: {json.dumps(body, ensure_ascii=False)}")
    if refusal.again:
        # A confirmation makes the earlier writes again, and only their own tokens are sure to replay them.
        tokens = [*writes.tokens[:made], refusal.again]
        lines.append(_how_to_confirm(tokens) if len(tokens) > made else _NOT_CONFIRMABLE)
    return "\n".join(lines)


def _how_to_confirm(tokens: Sequence[str]) -> str:
    return (
        f'To confirm, make the same call with the added argument "{ARGUMENT}": "{_SEPARATOR.join(tokens)}".'
    )
