"""Which GraphQL operation a request selects: the `graphql` of expressions.

Routes tell reads from writes by it. So wherever servers could differ on what a request runs, it is refused.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from onceward.model.messages import Request, header, media_type
from onceward.model.refusals import Code, Refusal
from onceward.rules.arguments import Arguments
from onceward.rules.arguments.bounds import UnreadableInput
from onceward.rules.arguments.reading import Reading, content_type_of
from onceward.rules.arguments.values import name_for_message

if TYPE_CHECKING:
    from graphql import DocumentNode, OperationDefinitionNode, SelectionSetNode

MAX_BATCH = 100
MAX_FRAGMENT_DEPTH = 64
MAX_CHARS = 256 * 1024
MAX_TOKENS = 15_000
"""Like `MAX_CHARS`, for all of a batch's documents together."""

_MEMBERS = ("query", "operationName")
_REQUEST_MEMBERS = frozenset({*_MEMBERS, "variables", "extensions"})
_FOLDED_MEMBERS = {name.casefold(): name for name in _MEMBERS}
_STORED_DOCUMENT_IDS = ("documentId", "doc_id", "queryId")


class _Asked(NamedTuple):
    document: str
    operation_name: str | None


def selected_operation(request: Request, arguments: Arguments) -> dict[str, object]:
    """Its `type` and top-level `fields`. A batch has all its fields, and is a mutation if any part is."""
    try:
        return _selected(_asked_in(request, arguments))
    except UnreadableInput as error:
        message = f"This route reads the call as GraphQL, and {error}. Nothing was sent."
        raise Refusal(Code.BAD_REQUEST, message) from None


def may_be_graphql(request: Request) -> bool:
    """A quick look that spares most writes a reading of their fields."""
    return (
        b"query" in request.body
        or "query" in request.query
        or media_type(header(request.headers, "content-type")) == "application/graphql"
    )


def has_graphql_shape(request: Request, arguments: Arguments) -> bool:
    """Whether it holds a GraphQL request and nothing else, unlike a call that saves a query by name."""
    body = arguments.readings[1]
    parts = body.tree if isinstance(body.tree, list) else [body.tree]
    try:
        return all(_REQUEST_MEMBERS.issuperset(part) for part in parts if isinstance(part, dict)) and all(
            "{" in asked.document for asked in _asked_in(request, arguments)
        )
    except UnreadableInput:
        return False


def is_only_queries(request: Request, arguments: Arguments) -> bool:
    """Whether it is GraphQL whose documents hold no mutation or subscription, selected or not."""
    if not has_graphql_shape(request, arguments):
        return False
    try:
        return all(
            operation.operation.value == "query"
            for _, document in _documents(_asked_in(request, arguments))
            for operation in _operations(document)
        )
    except UnreadableInput:
        return False


def _documents(batch: list[_Asked]) -> Iterator[tuple[_Asked, "DocumentNode"]]:
    if sum(len(asked.document) for asked in batch) > MAX_CHARS:
        raise UnreadableInput(f"it has more than {MAX_CHARS:,} characters of GraphQL")
    tokens_left = MAX_TOKENS
    for asked in batch:
        document = _parse(asked.document, tokens_left)
        tokens_left -= document.token_count
        yield asked, document


def _selected(batch: list[_Asked]) -> dict[str, object]:
    types, fields = set(), list[str]()
    for asked, document in _documents(batch):
        operation = _operation(document, asked.operation_name)
        types.add(operation.operation.value)
        fields += _fields(operation, document)
    strongest = next(each for each in ("mutation", "subscription", "query") if each in types)
    return {"type": strongest, "fields": list(dict.fromkeys(fields))}


def _asked_in(request: Request, arguments: Arguments) -> list[_Asked]:
    query, body = arguments.readings
    if query.problem:
        raise UnreadableInput(f"its query string has no single reading: {query.problem}")
    url = _members(query.tree)
    if not body.content:
        return [_asked(url)]
    if media_type(content_type_of(request)) == "application/graphql":
        parts: list[object] = [url | {"query": _text(body)}]
    elif body.problem:
        raise UnreadableInput(f"its body has no single reading: {body.problem}")
    else:
        parts = body.tree if isinstance(body.tree, list) else [body.tree]
    if not 1 <= len(parts) <= MAX_BATCH:
        raise UnreadableInput(f"a batch holds 1 to {MAX_BATCH} requests")
    members = [_members(part) for part in parts]
    for name, value in url.items():
        if any(each.get(name) != value for each in members):
            raise UnreadableInput(f"its query string and its body disagree on `{name}`")
    return [_asked(each) for each in members]


def _text(body: Reading) -> str:
    if body.kind == "coded bytes":
        raise UnreadableInput(f"its body cannot be decoded: {body.problem}")
    try:
        return body.content.decode()
    except UnicodeDecodeError:
        raise UnreadableInput("its body is not valid UTF-8") from None


def _members(tree: object) -> dict[str, object]:
    if not isinstance(tree, dict):
        raise UnreadableInput("its body is not a JSON object with a `query`, or a list of those")
    for name in tree:
        # Some servers match a member's name in any letter case.
        if _FOLDED_MEMBERS.get(name.casefold(), name) != name:
            raise UnreadableInput(
                f"`{name_for_message(name)}` must be spelt `{_FOLDED_MEMBERS[name.casefold()]}`"
            )
    if any(tree.get(name) for name in _STORED_DOCUMENT_IDS):
        raise UnreadableInput("it names a persisted query, which cannot be read here; send only the document")
    return {name: tree[name] for name in _MEMBERS if tree.get(name) not in (None, "")}


def _asked(members: dict[str, object]) -> _Asked:
    document, name = members.get("query"), members.get("operationName")
    if document is None:
        raise UnreadableInput(
            "it has no document in `query`; a persisted query must be sent with its document"
        )
    if not isinstance(document, str) or not isinstance(name, str | None):
        raise UnreadableInput("its `query` and its `operationName` must each be one text")
    return _Asked(document, name)


def _parse(text: str, max_tokens: int) -> "DocumentNode":
    from graphql import ExecutableDefinitionNode, GraphQLError, parse

    try:
        document = parse(text, no_location=True, max_tokens=max_tokens, allow_empty_selection_sets=False)
    except GraphQLError as error:
        if f"more than {max_tokens} tokens" in error.message:
            raise UnreadableInput(f"it has more than {MAX_TOKENS:,} tokens of GraphQL") from None
        raise UnreadableInput(
            f"its document does not parse ({name_for_message(error.message).rstrip('.')})"
        ) from None
    if not all(isinstance(each, ExecutableDefinitionNode) for each in document.definitions):
        raise UnreadableInput("its document holds more than operations and fragments")
    return document


def _operations(document: "DocumentNode") -> list["OperationDefinitionNode"]:
    from graphql import OperationDefinitionNode

    return [each for each in document.definitions if isinstance(each, OperationDefinitionNode)]


def _operation(document: "DocumentNode", name: str | None) -> "OperationDefinitionNode":
    found = _operations(document)
    if name is not None:
        found = [each for each in found if each.name and each.name.value == name]
    if len(found) == 1:
        return found[0]
    count = "several operations" if found else "no operation"
    if name is not None:
        raise UnreadableInput(
            f"its document has {count} named `{name_for_message(name)}`, its `operationName`"
        )
    raise UnreadableInput(
        f"its document has {count}" + (", and no `operationName` picks one" if found else "")
    )


def _fields(operation: "OperationDefinitionNode", document: "DocumentNode") -> list[str]:
    """Each fragment is entered once, however often it is spread. `@skip` and `@include` hide nothing."""
    from graphql import FieldNode, FragmentDefinitionNode, FragmentSpreadNode, InlineFragmentNode

    definitions = [each for each in document.definitions if isinstance(each, FragmentDefinitionNode)]
    fragments = {each.name.value: each for each in definitions}
    if len(fragments) < len(definitions):
        raise UnreadableInput("two of its fragments have the same name")
    fields, finished = [], dict[str, bool]()

    def collect(selections: "SelectionSetNode", depth: int) -> None:
        if depth > MAX_FRAGMENT_DEPTH:
            raise UnreadableInput(f"its fragments nest more than {MAX_FRAGMENT_DEPTH} levels deep")
        for each in selections.selections:
            if isinstance(each, FieldNode):
                fields.append(each.name.value)
            elif isinstance(each, InlineFragmentNode):
                collect(each.selection_set, depth + 1)
            elif isinstance(each, FragmentSpreadNode) and not finished.get(name := each.name.value):
                if name in finished or name not in fragments:
                    fault = "spreads itself" if name in finished else "is not defined"
                    raise UnreadableInput(f"its fragment `{name_for_message(name)}` {fault}")
                finished[name] = False
                collect(fragments[name].selection_set, depth + 1)
                finished[name] = True

    collect(operation.selection_set, 0)
    return fields
