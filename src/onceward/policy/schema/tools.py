"""Naming an MCP tool: in a route, where `*` may stand for part of the name, and in a follow-up call."""

from typing import Annotated, Any
from urllib.parse import quote

from onceward.policy.patterns import Pattern
from onceward.policy.schema.values import parsed, text
from onceward.policy.substitution import Filled, as_written
from onceward.wire.mcp import tool_path

_OF_HTTP_CALLS = ("method", "path", "query", "json", "form")


class ToolPattern(Pattern):
    __slots__ = ()

    def __init__(self, glob: str) -> None:
        if isinstance(glob, Filled) and "*" in "".join(glob.values):
            raise ValueError("a value from `${…}` cannot add a wildcard; write it in the policy")
        if "**" in glob or any(character in glob for character in "?[]{}"):
            raise ValueError("the only wildcard in a tool's name is a single `*`")
        super().__init__(f"POST /{quote(_name(glob), safe='*', errors='replace')}")
        self.source = f"tool {as_written(glob)}"


def _name(value: object) -> str:
    name = text(value)
    if not name.strip() or "{{" in name:
        raise ValueError("write the tool's name, as the server lists it")
    return name


ToolName = Annotated[str, parsed(_name, type="string")]
ToolGlob = Annotated[Pattern, parsed(lambda value: ToolPattern(text(value)), type="string")]


def as_http_call(written: Any) -> Any:
    """A follow-up call that names a tool, with the method and the path that the ledger has for it."""
    if not isinstance(written, dict):
        return written
    if written.get("tool") is None:
        if written.get("arguments") is not None:
            raise ValueError("`arguments` are a tool's; add `tool`, or use `json`")
        return written
    if clashing := [key for key in _OF_HTTP_CALLS if written.get(key) is not None]:
        raise ValueError(f"a call to a `tool` has no `{clashing[0]}`; it takes `arguments`")
    return written | {"method": "POST", "path": tool_path(str(written["tool"]))}


def allow_tool_in_schema(schema: dict[str, Any]) -> None:
    """Tell editors that `tool` takes the place of what an HTTP call requires."""
    required = schema.pop("required", [])
    without_tool = [key for key in required if key in _OF_HTTP_CALLS] or ["match"]
    schema["required"] = [key for key in required if key not in _OF_HTTP_CALLS]
    schema["anyOf"] = [{"required": without_tool}, {"required": ["tool"]}]
