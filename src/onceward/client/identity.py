"""Keeps the names of the current workflow, run and step, by which the proxy recognises a retry.

The names live in a context variable, so they follow asyncio tasks and `asyncio.to_thread`.
"""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar, Token
from typing import NamedTuple

NAME_BYTES = 255
"""The proxy's limit on a name's length. It is repeated here because the client imports nothing of the server.
"""

_CONTROL = re.compile(r"[\0-\x1f\x7f]")


class _Identity(NamedTuple):
    workflow: str | None = None
    step: str | None = None
    runs: Mapping[str, str] = {}
    """The run of each workflow whose block this code is inside, however many others lie between."""
    confirmed_calls: Mapping[str, str] = {}
    """By its workflow, the id of the confirmed call of a guarded function that this code is inside."""


_NAMELESS = _Identity()
_current = ContextVar("onceward.identity", default=_NAMELESS)


@contextmanager
def workflow(name: str) -> Iterator[str]:
    """Name the calls inside the block as one task. Yields the name.

        with workflow("order-1042"):
            proxy.post("/v1/charges", json=charge)

    A retried write in the same workflow gets the first one's result and is not carried out again. So
    choose a name that a restart of your program would choose again, such as an order number, and never a
    random one. A name is 1 to 255 bytes of UTF-8, with no control character and no space at either end.

    Entering the block begins a new run, unless this code is already inside that workflow. The proxy takes a
    new run for a restart, so put the block around the agent's run, and not around each tool.

    Entering and leaving the block send nothing. Threads of a pool do not inherit the name: submit
    `contextvars.copy_context().run`.
    """
    runs = _current.get().runs
    if checked_name(name) not in runs:
        # A program may seed `random`, which would then give the same run after a restart.
        runs = {**runs, name: os.urandom(16).hex()}
    with _using(_current.get()._replace(workflow=name, step=None, runs=runs)):
        yield name


@contextmanager
def step(name: str) -> Iterator[None]:
    """Name the calls inside the block as one action of the current workflow.

        with workflow("order-1043"), step("deposit"):
            proxy.post("/v1/charges", json=charge)

    A retry with other arguments then raises `ArgumentsChanged`, where it would otherwise be a new action.
    Nested steps are joined with a slash, as in `item-1/charge`. Raises `RuntimeError` outside a workflow.
    """
    outer = _current.get()
    joined = f"{outer.step}/{checked_name(name)}" if outer.step else name
    with _using(outer._replace(workflow=current_workflow(), step=checked_name(joined))):
        yield


def mcp_meta() -> dict[str, str]:
    """Return the current workflow, run and step as an MCP tool call's `_meta`. Empty outside a workflow.

    await tools.call_tool("charge", arguments, meta=mcp_meta())
    """
    return {f"onceward/{field}": name for field, name in current_names().items()}


def current_names() -> dict[str, str]:
    """Return the current names under the keys `workflow`, `run`, `step` and `within`, if they are set."""
    now = _current.get()
    if now.workflow is None:
        return {}
    names = {"workflow": now.workflow, "run": now.runs[now.workflow]}
    if within := now.confirmed_calls.get(now.workflow):
        names["within"] = within
    return names | {"step": now.step} if now.step else names


def enter_confirmed_call(operation: str) -> Token[_Identity]:
    """Make the current workflow's writes `within` the operation, until the result is given to `reset`."""
    now = _current.get()
    return _current.set(now._replace(confirmed_calls={**now.confirmed_calls, current_workflow(): operation}))


def current_workflow() -> str:
    name = _current.get().workflow
    if name is None:
        raise RuntimeError("There is no current workflow: do this inside `with workflow(name):`.")
    return name


def checked_name(name: str, most_bytes: int = NAME_BYTES) -> str:
    """Return the name, or raise if a header would drop or alter it.

    The proxy would not recognise the retries of calls that were made under such a name.
    """
    if not isinstance(name, str):
        raise TypeError(f"A name must be a str, not {type(name).__name__}.")
    if not 1 <= (length := len(name.encode())) <= most_bytes:
        raise ValueError(f"A name must be 1 to {most_bytes} bytes of UTF-8, and this one is {length}.")
    if _CONTROL.search(name) or name != name.strip(" "):
        raise ValueError(f"A name may have no control character, and no space at either end: {name!r}.")
    return name


@contextmanager
def _using(identity: _Identity) -> Iterator[None]:
    token = _current.set(identity)
    try:
        yield
    finally:
        _current.reset(token)
