"""Keeps the names of the current workflow and step, by which the proxy recognises a retry.

The names live in a context variable, so they follow asyncio tasks and `asyncio.to_thread`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

NAME_BYTES = 255
"""The proxy's limit on a name's length. It is repeated here because the client imports nothing of the server.
"""

_CONTROL = re.compile(r"[\0-\x1f\x7f]")


class _Identity(NamedTuple):
    workflow: str | None = None
    step: str | None = None


_NAMELESS = _Identity()
_current = ContextVar("onceward.identity", default=_NAMELESS)


@contextmanager
def workflow(name: str) -> Iterator[str]:
    """Name the calls inside the block as one task. Yields the name.

        with workflow("order-1042"):
            proxy.post("/v1/charges", json=charge)

    An identical write in the same workflow gets the first one's result and is not carried out again. So
    choose a name that a restart of your program would choose again, such as an order number, and never a
    random one. A name is 1 to 255 bytes of UTF-8, with no control character and no space at either end.

    Entering and leaving the block send nothing. Threads of a pool do not inherit the name: submit
    `contextvars.copy_context().run`.
    """
    with _using(_Identity(checked_name(name))):
        yield name


@contextmanager
def step(name: str) -> Iterator[None]:
    """Name the calls inside the block as one action of the current workflow.

        with workflow("order-1043"), step("deposit"):
            proxy.post("/v1/charges", json=charge)

    A retry with other arguments then raises `ArgumentsChanged`, where it would otherwise be a new action.
    Nested steps are joined with a slash, as in `item-1/charge`. Raises `RuntimeError` outside a workflow.
    """
    outer = _current.get().step
    joined = f"{outer}/{checked_name(name)}" if outer else name
    with _using(_Identity(current_workflow(), checked_name(joined))):
        yield


def mcp_meta() -> dict[str, str]:
    """Return the current workflow and step as the `_meta` of an MCP tool call. Empty outside a workflow.

    await tools.call_tool("charge", arguments, meta=mcp_meta())
    """
    return {f"onceward/{field}": name for field, name in current_names().items()}


def current_names() -> dict[str, str]:
    """Return the current names under the keys `workflow` and `step`, leaving out any that is not set."""
    return {field: name for field, name in _current.get()._asdict().items() if name}


def current_workflow() -> str:
    name = _current.get().workflow
    if name is None:
        raise RuntimeError("There is no current workflow: do this inside `with workflow(name):`.")
    return name


def checked_name(name: str) -> str:
    """Return the name, or raise if a header would drop or alter it.

    The proxy would not recognise the retries of calls that were made under such a name.
    """
    if not isinstance(name, str):
        raise TypeError(f"A name must be a str, not {type(name).__name__}.")
    if not 1 <= (length := len(name.encode())) <= NAME_BYTES:
        raise ValueError(f"A name must be 1 to {NAME_BYTES} bytes of UTF-8, and this one is {length}.")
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
