"""Drafts a route for each operation of an OpenAPI 3 file. It never reads a schema, circular or not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from onceward.policy.importing.draft import Draft, DraftRoute, quoted
from onceward.policy.importing.source import Members, Part
from onceward.policy.importing.words import acting_word, looks, words
from onceward.policy.patterns import READ_METHODS, Pattern

_METHODS = ("get", "head", "options", "post", "put", "patch", "delete", "query", "trace")
_KEY_HEADER = re.compile(r"[\w-]{0,40}idempoten[\w-]{0,40}", re.IGNORECASE | re.ASCII)
_REVERSALS = ("cancel", "void", "refund")


@dataclass(frozen=True, slots=True)
class _Operation:
    method: str
    path: str
    fields: Members
    parameters: list[Members]
    is_elsewhere: bool
    """A `$ref` to another file hides part of it."""

    @property
    def id(self) -> str:
        return self.fields["operationId"].text

    @property
    def wording(self) -> str:
        """The words that say what it does. Those further into a summary or a path are seldom verbs."""
        last_segment = shape(self.path).rpartition("/")[2]
        return " ".join([self.id, *words(self.fields["summary"].text)[:1], last_segment])

    @property
    def key_header(self) -> str | None:
        headers = (each["name"].text for each in self.parameters if each["in"].text == "header")
        return next(filter(_KEY_HEADER.fullmatch, headers), None)


def draft_from_openapi(top: Part) -> Draft:
    fields = top.members()
    if not fields["openapi"].text.startswith("3"):
        fields["openapi"].refuse("only OpenAPI 3 can be imported")
    draft = Draft(fields["info"].members()["title"].text, _server(fields["servers"]), [])
    operations = list(_operations(fields["paths"], draft.notes))
    offered = {(each.method, shape(each.path)) for each in operations}
    routes: dict[object, DraftRoute] = {}
    for operation in operations:
        try:
            calls = Pattern(f"{operation.method} {operation.path}").shape
        except ValueError as error:
            draft.notes.append(f"Left out {operation.method} {operation.path}, since {error}")
            continue
        route = _route(operation, offered)
        first = routes.setdefault(calls, route)
        if first is not route:
            first.is_read &= route.is_read
            first.guesses.clear()
            first.notes.append(f"Also takes the calls of {route.name}.")
    draft.routes += routes.values()
    return draft


def _server(servers: Part) -> str:
    if not servers.items():
        return ""
    server = servers.items()[0].members()
    url = server["url"].text
    for name, variable in server["variables"].members().items():
        url = url.replace(f"{{{name}}}", variable.members()["default"].text.replace("{", "%7B"))
    return url


def _operations(paths: Part, notes: list[str]) -> Iterator[_Operation]:
    listed = paths.members()
    if listed.pop("$ref", None):
        notes.append("Some paths are in another file, which was not read. Their methods decide their kind.")
    for template, part in listed.items():
        if template.startswith("x-"):
            continue
        if not template.startswith("/"):
            part.refuse("a path starts with `/`")
        item, path = part.members(), route_path(template)
        for method in _METHODS:
            # Of the methods in another file, only a GET needs a route to count as a write.
            if method in item or (method == "get" and "$ref" in item):
                fields = item[method].members()
                if "servers" in item:
                    fields.setdefault("servers", item["servers"])
                parameters = [
                    each.members() for owner in (item, fields) for each in owner["parameters"].items()
                ]
                is_elsewhere = "$ref" in fields or method not in item
                yield _Operation(method.upper(), path, fields, parameters, is_elsewhere)


def _route(operation: _Operation, offered: set[tuple[str, str]]) -> DraftRoute:
    calls = f"{operation.method} {operation.path}"
    route = DraftRoute(
        operation.id or calls, f"match: {quoted(calls)}", operation.fields["summary"].text, False
    )
    if operation.method in READ_METHODS:
        doubt = _doubt(operation)
        route.is_read = doubt is None
        if doubt:
            route.notes.append(f"A write, because {doubt}. If it changes nothing, make it a read.")
    elif operation.method in ("POST", "QUERY") and looks(operation.wording) and not _doubt_in_name(operation):
        route.notes.append("This may only read. If so, make it a read, or a repeat gets the first answer.")
    if "servers" in operation.fields:
        route.notes.append("The source gives this a server of its own, which may need another upstream.")
    if operation.key_header:
        route.guesses.append(
            f"provider_key: {{header: {operation.key_header}, ttl: 1h}}  # less than the provider keeps a key"
        )
    if undo := _undo(operation, offered):
        route.guesses.append(f"undo: {{method: {undo[0]}, path: {quoted(undo[1])}}}")
    return route


def _doubt(operation: _Operation) -> str | None:
    """Why a GET may be no read."""
    if operation.is_elsewhere:
        return "it is described in another file, which was not read"
    if "requestBody" in operation.fields:
        return "it has a body"
    if operation.key_header:
        return "it takes an idempotency key"
    if "201" in operation.fields["responses"].members():
        return "it may answer 201 Created"
    return _doubt_in_name(operation)


def _doubt_in_name(operation: _Operation) -> str | None:
    word = acting_word(operation.wording)
    return word and f"of the word `{word}`"


def _undo(operation: _Operation, offered: set[tuple[str, str]]) -> tuple[str, str] | None:
    """The method and the path of a call that seems to take back what a POST made."""
    if operation.method != "POST" or "*" in operation.path:
        return None
    collection = operation.path.rstrip("/")
    for method, suffix in (*(("POST", f"/{verb}") for verb in _REVERSALS), ("DELETE", "")):
        if (method, f"{shape(collection)}/{{}}{suffix}") in offered:
            return method, f"{as_template(collection)}/{{{{ response.body.id }}}}{suffix}"
    return None


_VARIABLE = re.compile(r"\{[^{}]*\}")


def route_path(template: str) -> str:
    """What follows a `?` or `#` is left out: files use those to describe one path several times."""
    segments: list[str] = []
    for segment in filter(None, re.split("[?#]", template)[0].split("/")):
        if _VARIABLE.fullmatch(segment):
            name = re.sub(r"[^A-Za-z0-9_]|^(?=[0-9])", "_", segment[1:-1]) or "_"
            is_taken = f"{{{name}}}" in segments
            segments.append(f"{{{name}_{len(segments)}}}" if is_taken else f"{{{name}}}")
        else:
            # Only a whole segment can be a parameter.
            pieces = (quote(piece, safe="%@:,=+", errors="replace") for piece in _VARIABLE.split(segment))
            segments.append(re.sub("^:", "%3A", re.sub(r"\*+", "*", "*".join(pieces))))
    return "/" + "/".join(segments)


def shape(path: str) -> str:
    """The same for route paths that differ only in the names of their parameters."""
    return _VARIABLE.sub("{}", path)


def as_template(path: str) -> str:
    """A route path as a follow-up call writes it."""
    return _VARIABLE.sub(lambda found: f"{{{{ path.{found[0][1:-1]} }}}}", path)
