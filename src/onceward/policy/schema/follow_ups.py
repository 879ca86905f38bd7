"""Follow-up calls: the requests that Onceward makes itself, such as probes, undos and the steps of a plan.

A call is written as templates. Rendering encodes each value for the place where it goes, so a value from an
agent or an upstream can never add a path segment, a parameter or a header.
"""

import json
import re
from collections.abc import Iterator
from contextvars import ContextVar
from decimal import Decimal
from functools import partial
from typing import Annotated, ClassVar, Self
from urllib.parse import quote, urlencode

from pydantic import ConfigDict, Field, ModelWrapValidatorHandler, field_validator, model_validator

from onceward.model.messages import Headers, Request
from onceward.policy import paths
from onceward.policy.document import WrittenFloat
from onceward.policy.expressions import CALL_SCOPE, Expression, ExpressionError, Variables
from onceward.policy.expressions.templates import ReloadingTemplate, Template, as_text
from onceward.policy.patterns import method_named
from onceward.policy.schema.tools import ToolName, allow_tool_in_schema, as_http_call
from onceward.policy.schema.values import (
    DurationOrZero,
    Section,
    SentHeaders,
    UpstreamName,
    condition,
    expression,
    parsed,
    text,
)
from onceward.policy.substitution import FilledText

_MAX_NAME_CHARS = 1024
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\n-\x1f\x7f]")

_class_being_parsed: ContextVar[type["FollowUp"]] = ContextVar("class_being_parsed")
"""The subclass of `FollowUp` that is being validated.

Each subclass compiles templates with its own variables, and pydantic does not tell a field's validator which
model the field belongs to.
"""


def _parse_template(value: object) -> Template:
    return _class_being_parsed.get().template(text(value))


def _parse_header(value: object) -> Template:
    if isinstance(value, FilledText) and value.fill_again:
        return ReloadingTemplate(value.fill_again, _class_being_parsed.get().template)
    return _parse_template(value)


def _parse_path(value: object) -> Template:
    path = _parse_template(value)
    outline = path.outline
    if not outline.startswith("/"):
        raise ValueError("write a path that starts with `/`; it is added to the upstream's URL")
    if "?" in outline or "#" in outline:
        raise ValueError("a path has no `?` or `#`; put parameters under `query`")
    if "{" in outline or "}" in outline:
        raise ValueError("an expression takes two braces on each side, as in {{ path.id }}")
    if _has_dot_segment(outline):
        raise ValueError("the path has a `.` or `..` segment; write the path that it stands for")
    return path


def _has_dot_segment(path: str) -> bool:
    return paths.has_dot_segment(paths.readings(paths.split(path.encode())))


def _parse_tree(value: object, *, as_texts: bool) -> object:
    """Return a copy of a JSON value with each text compiled as a template.

    A number that would not be sent as it is written is refused. `as_texts` is for a query or a form, where
    numbers are sent as text, so that even a trailing zero counts.
    """
    if isinstance(value, dict):
        return {name: _parse_tree(item, as_texts=as_texts) for name, item in value.items()}
    if isinstance(value, list):
        return [_parse_tree(item, as_texts=as_texts) for item in value]
    if isinstance(value, WrittenFloat):
        sent = as_text(value, "this")
        if sent != value.written and (as_texts or Decimal(sent) != Decimal(value.written)):
            raise ValueError("a number here would lose digits when it is sent; put it in quotes")
    return _parse_template(value) if isinstance(value, str) else value


_Json = Annotated[object, parsed(partial(_parse_tree, as_texts=False))]
_Parameter = Annotated[object, parsed(partial(_parse_tree, as_texts=True))]
_Header = Annotated[Template, parsed(_parse_header, type=["string", "integer", "boolean"])]
Method = Annotated[str, parsed(lambda value: method_named(text(value)), type="string")]


class FollowUp(Section):
    """A request that Onceward makes itself. Its texts are templates."""

    model_config = ConfigDict(json_schema_extra=allow_tool_in_schema)

    scope: ClassVar[tuple[str, ...]] = CALL_SCOPE
    """The variables that the call's templates may use."""
    max_bytes: ClassVar[int] = 2**29
    """The largest that the call may be once it is rendered."""

    upstream: UpstreamName | None = Field(
        None, description="The upstream to send this call to. Default: the route's own."
    )
    method: Method = Field("GET", description="The HTTP method. An `undo` or a `confirm` must give one.")
    path: Annotated[Template, parsed(_parse_path, type="string")] = Field(
        description="The path, which is added to the upstream's `url`. A call with a `tool` has none."
    )
    query: dict[str, _Parameter] = Field(default_factory=dict, description="The query's parameters.")
    headers: SentHeaders[_Header] = Field(
        default_factory=dict, repr=False, description="More headers. A `${…}` in one is never stored."
    )
    json_body: _Json = Field(None, alias="json", description="A JSON body.")
    form: dict[str, _Parameter] | None = Field(None, description="A form body, in place of `json`.")
    tool: ToolName | None = Field(
        None, description="On MCP, the tool to call, in place of `method` and `path`."
    )
    arguments: dict[str, _Json] = Field(default_factory=dict, description="The tool's arguments.")

    @classmethod
    def template(cls, written: str) -> Template:
        """Compile one of the call's texts."""
        return Template(written, cls.scope)

    @model_validator(mode="wrap")
    @classmethod
    def _with_own_templates(cls, written: object, read: ModelWrapValidatorHandler[Self]) -> Self:
        outer = _class_being_parsed.set(cls)
        try:
            return read(as_http_call(written))
        finally:
            _class_being_parsed.reset(outer)

    @model_validator(mode="after")
    def _has_at_most_one_body(self) -> Self:
        if self.json_body is not None and self.form is not None:
            raise ValueError("a call has one body; keep either `json` or `form`")
        if self.method in ("GET", "HEAD") and (self.json_body is not None or self.form is not None):
            raise ValueError(f"a {self.method} has no body; use `query`, or add `method: POST`")
        return self

    @property
    def summary(self) -> str:
        return f"tool {self.tool}" if self.tool else f"{self.method} {self.path.source}"

    def render(self, variables: Variables) -> Request:
        """Fill in the templates, and return the request.

        Raises `ExpressionError` if a value cannot be sent.
        """
        headers = [(name, _render_header(name, each, variables)) for name, each in self.headers.items()]
        body_headers, body = self._render_body(variables)
        headers += [pair for pair in body_headers if pair[0] not in self.headers]
        # A query takes only scalars, because a list or a map from the call's arguments would add parameters.
        query = _urlencode(_render_tree(self.query, variables, as_texts=True), self.max_bytes)
        path = _render_path(self.path, variables)
        _check_size(sum(map(len, (path, query, body, *(value for _, value in headers)))), self.max_bytes)
        return Request(self.method, path, query, headers, body)

    def _render_body(self, variables: Variables) -> tuple[Headers, bytes]:
        if self.form is not None:
            form = _urlencode(_render_tree(self.form, variables, as_texts=False), self.max_bytes)
            return [("content-type", "application/x-www-form-urlencoded")], form.encode()
        if self.tool or self.json_body is not None:
            value = _render_tree(self.arguments if self.tool else self.json_body, variables, as_texts=False)
            _require_exact(value, "arguments" if self.tool else "json")
            return [("content-type", "application/json")], json.dumps(value, separators=(",", ":")).encode()
        return [], b""


class ReadingCall(FollowUp):
    """A follow-up call that may be repeated freely, and so must only read."""

    @field_validator("method")
    @classmethod
    def _only_reads(cls, method: str) -> str:
        if method not in ("GET", "HEAD", "POST", "QUERY", "SEARCH", "REPORT", "PROPFIND"):
            raise ValueError(
                "this call is repeated freely, so it must only read; use GET, or POST for a search"
            )
        return method


class Probe(ReadingCall):
    """A read that finds out whether a write took effect."""

    found: Annotated[Expression, expression(*CALL_SCOPE, "reply")] = Field(
        description="Gives the objects in a 2xx reply that are this operation's effect."
    )
    absent: Annotated[Expression, condition(*CALL_SCOPE, "reply")] | None = Field(
        None,
        description="True if a reply that found nothing is complete enough to prove the effect absent.",
    )
    settle: DurationOrZero = Field(
        60.0,
        description="The longest that a write may take to show up. A slower one may be taken for absent, "
        "and sent again. Default 60s.",
    )

    @field_validator("found")
    @classmethod
    def _gives_objects(cls, found: Expression) -> Expression:
        if found.is_boolean():
            raise ValueError("this gives the matching objects, not true or false; use `filter`")
        return found


def _render_path(path: Template, variables: Variables) -> str:
    """Fill in a path, with each value percent-encoded so that it stays within its segment."""
    pieces = []
    for part in path.parts:
        if isinstance(part, str):
            pieces.append(quote(part, safe="/%:@!$&'()*+,;="))
            continue
        value = as_text(part.evaluate(variables), part.source)
        if not value or _has_dot_segment(encoded := quote(value, safe="")):
            raise ExpressionError(
                f"`{part.source}` is empty or has a `.` or `..` segment, so it cannot be in a path"
            )
        pieces.append(encoded)
    return "".join(pieces)


def _render_header(name: str, template: Template, variables: Variables) -> str:
    """Fill in a header's value, and return it with one character for each byte of its UTF-8."""
    value = template.render_text(variables)
    if _CONTROL_CHARACTER.search(value):
        raise ExpressionError(f"the header `{name}` would hold a line break or another control character")
    return value.strip(" \t").encode().decode("latin-1")


def _render_tree(tree: object, variables: Variables, *, as_texts: bool) -> object:
    if isinstance(tree, dict):
        return {name: _render_tree(item, variables, as_texts=as_texts) for name, item in tree.items()}
    if isinstance(tree, list):
        return [_render_tree(item, variables, as_texts=as_texts) for item in tree]
    if isinstance(tree, Template):
        return tree.render_text(variables) if as_texts else tree.render(variables)
    return tree


def _require_exact(value: object, name: str) -> None:
    """Raise `ExpressionError` if a JSON value has a number or a text that may have been altered."""
    if isinstance(value, dict):
        for member, item in value.items():
            _require_exact(item, f"{name}.{as_text(member, name)}"[:_MAX_NAME_CHARS])
    elif isinstance(value, list):
        for item in value:
            _require_exact(item, name)
    elif value is not None:
        as_text(value, name)


def _check_size(size_bytes: int, max_bytes: int) -> None:
    if size_bytes > max_bytes:
        raise ExpressionError(f"the call would be larger than {max_bytes // 1024:,}KiB")


def _urlencode(fields: object, max_bytes: int) -> str:
    """Encode a query or a form.

    The size is checked as it grows, since a nested name is repeated for each value below it.
    """
    assert isinstance(fields, dict)
    pairs, size_bytes = [], 0
    for name, value in fields.items():
        for pair in _flatten(name, value):
            pairs.append(urlencode([pair], quote_via=quote))
            size_bytes += len(pairs[-1])
            _check_size(size_bytes, max_bytes)
    return "&".join(pairs)


def _flatten(name: str, value: object) -> Iterator[tuple[str, str]]:
    """Yield the parameters for a value.

    A map nests as `a[b]`. A list repeats its name, or numbers its items (`a[0][b]`) if they nest further.
    """
    if len(name) > _MAX_NAME_CHARS:
        raise ExpressionError(f"a parameter's name would be longer than {_MAX_NAME_CHARS:,} characters")
    if isinstance(value, dict):
        for member, item in value.items():
            if not member or "[" in member or "]" in member:
                raise ExpressionError(f"a member of `{name}` has an empty name, or a bracket in it")
            yield from _flatten(f"{name}[{as_text(member, name)}]", item)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _flatten(f"{name}[{index}]" if isinstance(item, dict | list) else name, item)
    else:
        yield name, as_text(value, name)
