"""Drafts a route for each operation of an OpenAPI 3 file.

Only paths, methods, names and parameters are used. Schemas are never read, so circular ones do no harm.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from onceward.policy.importing.draft import DraftRoute, PolicyDraft, quoted
from onceward.policy.importing.source import SourceMapping, SourceNode
from onceward.policy.importing.words import acting_word, has_reading_word, words
from onceward.policy.patterns import READ_METHODS, Pattern

_METHODS = ("get", "head", "options", "post", "put", "patch", "delete", "query", "trace")
_IDEMPOTENCY_HEADER = re.compile(r"[\w-]{0,40}idempoten[\w-]{0,40}", re.IGNORECASE | re.ASCII)
_REVERSING_VERBS = ("cancel", "void", "refund")


_VARIABLE = re.compile(r"\{[^{}]*\}")


@dataclass(frozen=True, slots=True)
class _ApiOperation:
    """One method of one path in the OpenAPI file."""

    method: str
    path: str
    fields: SourceMapping
    parameters: list[SourceMapping]
    is_in_another_file: bool
    """Whether part of the operation is behind a `$ref` to another file, which is not read."""

    @property
    def id(self) -> str:
        return self.fields["operationId"].text

    @property
    def wording(self) -> str:
        """The words that say what the operation does: its id, its summary's first word, and its last segment.

        Other words of a summary or a path are seldom verbs.
        """
        last_segment = _path_shape(self.path).rpartition("/")[2]
        return " ".join([self.id, *words(self.fields["summary"].text)[:1], last_segment])

    @property
    def key_header(self) -> str | None:
        """The name of the header in which the operation takes an idempotency key, if it has one."""
        headers = (each["name"].text for each in self.parameters if each["in"].text == "header")
        return next(filter(_IDEMPOTENCY_HEADER.fullmatch, headers), None)


def draft_from_openapi(top: SourceNode) -> PolicyDraft:
    """Draft a policy from the top of an OpenAPI file.

    Operations that match the same calls become one route, which is a read only if they all are.
    """
    fields = top.members()
    if not fields["openapi"].text.startswith("3"):
        fields["openapi"].refuse("only OpenAPI 3 can be imported")
    draft = PolicyDraft(fields["info"].members()["title"].text, _server_url(fields["servers"]), [])
    operations = list(_operations(fields["paths"], draft.notes))
    offered = {(each.method, _path_shape(each.path)) for each in operations}
    routes: dict[object, DraftRoute] = {}
    for operation in operations:
        try:
            calls = Pattern(f"{operation.method} {operation.path}").shape
        except ValueError as error:
            draft.notes.append(f"Left out {operation.method} {operation.path}, since {error}")
            continue
        route = _draft_route(operation, offered)
        first = routes.setdefault(calls, route)
        if first is not route:
            first.is_read &= route.is_read
            first.guesses.clear()
            first.notes.append(f"Also takes the calls of {route.name}.")
    draft.routes += routes.values()
    return draft


def _server_url(servers: SourceNode) -> str:
    """Return the URL of the first server, with its variables set to their defaults."""
    if not servers.items():
        return ""
    server = servers.items()[0].members()
    url = server["url"].text
    for name, variable in server["variables"].members().items():
        url = url.replace(f"{{{name}}}", variable.members()["default"].text.replace("{", "%7B"))
    return url


def _operations(paths: SourceNode, notes: list[str]) -> Iterator[_ApiOperation]:
    """Yield each operation under `paths`. A remark on what could not be read is appended to `notes`."""
    listed = paths.members()
    if listed.pop("$ref", None):
        notes.append("Some paths are in another file, which was not read. Their methods decide their kind.")
    for template, part in listed.items():
        if template.startswith("x-"):
            continue
        if not template.startswith("/"):
            part.refuse("a path starts with `/`")
        item, path = part.members(), _route_path(template)
        for method in _METHODS:
            # Another file may describe any method. Only a GET needs a route in order to count as a write.
            if method in item or (method == "get" and "$ref" in item):
                fields = item[method].members()
                if "servers" in item:
                    fields.setdefault("servers", item["servers"])
                parameters = [
                    each.members() for owner in (item, fields) for each in owner["parameters"].items()
                ]
                is_in_another_file = "$ref" in fields or method not in item
                yield _ApiOperation(method.upper(), path, fields, parameters, is_in_another_file)


def _draft_route(operation: _ApiOperation, offered: set[tuple[str, str]]) -> DraftRoute:
    """Draft one route. `offered` holds the method and the path shape of every operation in the file."""
    calls = f"{operation.method} {operation.path}"
    route = DraftRoute(
        operation.id or calls, f"match: {quoted(calls)}", operation.fields["summary"].text, False
    )
    if operation.method in READ_METHODS:
        doubt = _reason_to_doubt_read(operation)
        route.is_read = doubt is None
        if doubt:
            route.notes.append(f"A write, because {doubt}. If it changes nothing, make it a read.")
    elif (
        operation.method in ("POST", "QUERY")
        and has_reading_word(operation.wording)
        and not _doubt_from_wording(operation)
    ):
        route.notes.append("This may only read. If so, make it a read, or a repeat gets the first answer.")
    if "servers" in operation.fields:
        route.notes.append("The source gives this a server of its own, which may need another upstream.")
    if operation.key_header:
        route.guesses.append(
            f"provider_key: {{header: {operation.key_header}, ttl: 1h}}  # less than the provider keeps a key"
        )
    if undo := _guess_undo(operation, offered):
        route.guesses.append(f"undo: {{method: {undo[0]}, path: {quoted(undo[1])}}}")
    return route


def _reason_to_doubt_read(operation: _ApiOperation) -> str | None:
    """Return the reason why a GET may change something, or None if it looks like a plain read."""
    if operation.is_in_another_file:
        return "it is described in another file, which was not read"
    if "requestBody" in operation.fields:
        return "it has a body"
    if operation.key_header:
        return "it takes an idempotency key"
    if "201" in operation.fields["responses"].members():
        return "it may answer 201 Created"
    return _doubt_from_wording(operation)


def _doubt_from_wording(operation: _ApiOperation) -> str | None:
    word = acting_word(operation.wording)
    return word and f"of the word `{word}`"


def _guess_undo(operation: _ApiOperation, offered: set[tuple[str, str]]) -> tuple[str, str] | None:
    """Return the method and the path of a call that seems to reverse a POST, if the file offers one."""
    if operation.method != "POST" or "*" in operation.path:
        return None
    collection = operation.path.rstrip("/")
    for method, suffix in (*(("POST", f"/{verb}") for verb in _REVERSING_VERBS), ("DELETE", "")):
        if (method, f"{_path_shape(collection)}/{{}}{suffix}") in offered:
            return method, f"{_as_template(collection)}/{{{{ response.body.id }}}}{suffix}"
    return None


def _route_path(template: str) -> str:
    """Spell an OpenAPI path as a route's `match` needs it.

    What follows a `?` or `#` is left out, since files use those to describe one path several times.
    """
    segments: list[str] = []
    for segment in filter(None, re.split("[?#]", template)[0].split("/")):
        if _VARIABLE.fullmatch(segment):
            name = re.sub(r"[^A-Za-z0-9_]|^(?=[0-9])", "_", segment[1:-1]) or "_"
            is_taken = f"{{{name}}}" in segments
            segments.append(f"{{{name}_{len(segments)}}}" if is_taken else f"{{{name}}}")
        else:
            # Only a whole segment can be a parameter, so a variable within a segment becomes `*`.
            pieces = (quote(piece, safe="%@:,=+", errors="replace") for piece in _VARIABLE.split(segment))
            segments.append(re.sub("^:", "%3A", re.sub(r"\*+", "*", "*".join(pieces))))
    return "/" + "/".join(segments)


def _path_shape(path: str) -> str:
    """Return a route's path without the names of its parameters, so that paths can be compared."""
    return _VARIABLE.sub("{}", path)


def _as_template(path: str) -> str:
    """Spell a route's path for a follow-up call, with `{{ path.id }}` in place of `{id}`."""
    return _VARIABLE.sub(lambda found: f"{{{{ path.{found[0][1:-1]} }}}}", path)
