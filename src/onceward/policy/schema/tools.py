"""The `tool` key, which names an MCP tool in a route or in a follow-up call.

Inside Onceward a tool call is `POST /NAME`, so that routes, keys and the ledger treat it like any other call.
This module translates the policy's `tool` into that form.
"""

from typing import Annotated, Any
from urllib.parse import quote

from onceward.policy.patterns import Pattern
from onceward.policy.schema.values import parsed, text
from onceward.policy.substitution import FilledText, as_written
from onceward.wire.mcp import tool_path

_HTTP_ONLY_KEYS = ("method", "path", "query", "json", "form")


class ToolPattern(Pattern):
    """A route's `tool`, as a pattern for `POST /NAME`. A `*` stands for any part of the name."""

    __slots__ = ()

    def __init__(self, glob: str) -> None:
        if isinstance(glob, FilledText) and "*" in "".join(glob.values):
            raise ValueError("a value from `${…}` cannot add a wildcard; write it in the policy")
        if "**" in glob or any(character in glob for character in "?[]{}"):
            raise ValueError("the only wildcard in a tool's name is a single `*`")
        super().__init__(f"POST /{quote(_parse_tool_name(glob), safe='*', errors='replace')}")
        self.source = f"tool {as_written(glob)}"


def _parse_tool_name(value: object) -> str:
    name = text(value)
    if not name.strip() or "{{" in name:
        raise ValueError("write the tool's name, as the server lists it")
    return name


ToolName = Annotated[str, parsed(_parse_tool_name, type="string")]
ToolGlob = Annotated[Pattern, parsed(lambda value: ToolPattern(text(value)), type="string")]


def as_http_call(written: Any) -> Any:
    """Add the `method` and `path` that the ledger uses to a written follow-up call that names a `tool`.

    Anything else is returned unchanged. Raises `ValueError` if the call mixes the keys of a tool and of HTTP.
    """
    if not isinstance(written, dict):
        return written
    if written.get("tool") is None:
        if written.get("arguments") is not None:
            raise ValueError("`arguments` are a tool's; add `tool`, or use `json`")
        return written
    if clashing := [key for key in _HTTP_ONLY_KEYS if written.get(key) is not None]:
        raise ValueError(f"a call to a `tool` has no `{clashing[0]}`; it takes `arguments`")
    return written | {"method": "POST", "path": tool_path(str(written["tool"]))}


def allow_tool_in_schema(schema: dict[str, Any]) -> None:
    """Edit a model's JSON Schema so that `tool` may take the place of the keys that HTTP requires."""
    required = schema.pop("required", [])
    without_tool = [key for key in required if key in _HTTP_ONLY_KEYS] or ["match"]
    schema["required"] = [key for key in required if key not in _HTTP_ONLY_KEYS]
    schema["anyOf"] = [{"required": without_tool}, {"required": ["tool"]}]
