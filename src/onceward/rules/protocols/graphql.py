"""Works out which GraphQL operation a request selects. Expressions read the result as `graphql`.

Routes use it to tell reads from writes, so a mutation must never pass for a query. Wherever servers could
differ on what a request runs, the request is therefore refused. The parser is imported inside functions, to
keep start-up fast.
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
"""This limit and `MAX_CHARS` apply to all the documents of a batch together."""

_SELECTING_MEMBERS = ("query", "operationName")
"""The members of a request that decide which operation runs."""
_REQUEST_MEMBERS = frozenset({*_SELECTING_MEMBERS, "variables", "extensions"})
_MEMBER_SPELLINGS = {name.casefold(): name for name in _SELECTING_MEMBERS}
_STORED_DOCUMENT_IDS = ("documentId", "doc_id", "queryId")


class _GraphqlRequest(NamedTuple):
    """One GraphQL request. A call holds one of these, or a batch of them."""

    document: str
    operation_name: str | None


def selected_operation(request: Request, arguments: Arguments) -> dict[str, object]:
    """Return the `type` and the top-level `fields` of the operation that the request runs.

    A batch has the fields of all its requests, and is a mutation if any of them is. Raises `bad_request` if
    the request is malformed or ambiguous.
    """
    try:
        return _summarise_batch(_requests_in(request, arguments))
    except UnreadableInput as error:
        message = f"This route reads the call as GraphQL, and {error}. Nothing was sent."
        raise Refusal(Code.BAD_REQUEST, message) from None


def may_be_graphql(request: Request) -> bool:
    """Whether the request could be GraphQL. This cheap test spares most writes the parsing of their body."""
    return (
        b"query" in request.body
        or "query" in request.query
        or media_type(header(request.headers, "content-type")) == "application/graphql"
    )


def has_graphql_shape(request: Request, arguments: Arguments) -> bool:
    """Whether the call holds GraphQL requests and nothing else.

    A REST call that saves a query under a name also has a `query`, but has other members beside it.
    """
    body = arguments.readings[1]
    parts = body.tree if isinstance(body.tree, list) else [body.tree]
    try:
        return all(_REQUEST_MEMBERS.issuperset(part) for part in parts if isinstance(part, dict)) and all(
            "{" in entry.document for entry in _requests_in(request, arguments)
        )
    except UnreadableInput:
        return False


def is_only_queries(request: Request, arguments: Arguments) -> bool:
    """Whether the call is GraphQL, and its documents hold no mutation or subscription, selected or not."""
    if not has_graphql_shape(request, arguments):
        return False
    try:
        return all(
            operation.operation.value == "query"
            for _, document in _parse_batch(_requests_in(request, arguments))
            for operation in _operations_in(document)
        )
    except UnreadableInput:
        return False


def _parse_batch(batch: list[_GraphqlRequest]) -> Iterator[tuple[_GraphqlRequest, "DocumentNode"]]:
    """Yield each request with its parsed document, within the limits for the whole batch."""
    if sum(len(entry.document) for entry in batch) > MAX_CHARS:
        raise UnreadableInput(f"it has more than {MAX_CHARS:,} characters of GraphQL")
    tokens_left = MAX_TOKENS
    for entry in batch:
        document = _parse(entry.document, tokens_left)
        tokens_left -= document.token_count
        yield entry, document


def _summarise_batch(batch: list[_GraphqlRequest]) -> dict[str, object]:
    types, fields = set(), list[str]()
    for entry, document in _parse_batch(batch):
        operation = _select_operation(document, entry.operation_name)
        types.add(operation.operation.value)
        fields += _top_level_fields(operation, document)
    strongest = next(each for each in ("mutation", "subscription", "query") if each in types)
    return {"type": strongest, "fields": list(dict.fromkeys(fields))}


def _requests_in(request: Request, arguments: Arguments) -> list[_GraphqlRequest]:
    """Return the GraphQL requests in the call's body or query string. Raises `UnreadableInput`."""
    query, body = arguments.readings
    if query.problem:
        raise UnreadableInput(f"its query string has no single reading: {query.problem}")
    in_url = _selecting_members(query.tree)
    if not body.content:
        return [_request_from(in_url)]
    if media_type(content_type_of(request)) == "application/graphql":
        parts: list[object] = [in_url | {"query": _body_text(body)}]
    elif body.problem:
        raise UnreadableInput(f"its body has no single reading: {body.problem}")
    else:
        parts = body.tree if isinstance(body.tree, list) else [body.tree]
    if not 1 <= len(parts) <= MAX_BATCH:
        raise UnreadableInput(f"a batch holds 1 to {MAX_BATCH} requests")
    members = [_selecting_members(part) for part in parts]
    for name, value in in_url.items():
        if any(each.get(name) != value for each in members):
            raise UnreadableInput(f"its query string and its body disagree on `{name}`")
    return [_request_from(each) for each in members]


def _body_text(body: Reading) -> str:
    if body.kind == "coded bytes":
        raise UnreadableInput(f"its body cannot be decoded: {body.problem}")
    try:
        return body.content.decode()
    except UnicodeDecodeError:
        raise UnreadableInput("its body is not valid UTF-8") from None


def _selecting_members(tree: object) -> dict[str, object]:
    """Return a request's `query` and `operationName`, where it has them. Raises `UnreadableInput`."""
    if not isinstance(tree, dict):
        raise UnreadableInput("its body is not a JSON object with a `query`, or a list of those")
    for name in tree:
        # Some servers match a member's name in any letter case.
        if _MEMBER_SPELLINGS.get(name.casefold(), name) != name:
            raise UnreadableInput(
                f"`{name_for_message(name)}` must be spelt `{_MEMBER_SPELLINGS[name.casefold()]}`"
            )
    if any(tree.get(name) for name in _STORED_DOCUMENT_IDS):
        raise UnreadableInput("it names a persisted query, which cannot be read here; send only the document")
    return {name: tree[name] for name in _SELECTING_MEMBERS if tree.get(name) not in (None, "")}


def _request_from(members: dict[str, object]) -> _GraphqlRequest:
    document, name = members.get("query"), members.get("operationName")
    if document is None:
        raise UnreadableInput(
            "it has no document in `query`; a persisted query must be sent with its document"
        )
    if not isinstance(document, str) or not isinstance(name, str | None):
        raise UnreadableInput("its `query` and its `operationName` must each be one text")
    return _GraphqlRequest(document, name)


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


def _operations_in(document: "DocumentNode") -> list["OperationDefinitionNode"]:
    from graphql import OperationDefinitionNode

    return [each for each in document.definitions if isinstance(each, OperationDefinitionNode)]


def _select_operation(document: "DocumentNode", name: str | None) -> "OperationDefinitionNode":
    """Return the operation that `operationName` picks, or the document's only one if there is no name."""
    found = _operations_in(document)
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


def _top_level_fields(operation: "OperationDefinitionNode", document: "DocumentNode") -> list[str]:
    """Return the real names of the operation's top-level fields, including those in fragments.

    Each fragment is read once, however often it is spread. A field counts whatever `@skip` and `@include`
    say.
    """
    from graphql import FieldNode, FragmentDefinitionNode, FragmentSpreadNode, InlineFragmentNode

    definitions = [each for each in document.definitions if isinstance(each, FragmentDefinitionNode)]
    fragments = {each.name.value: each for each in definitions}
    if len(fragments) < len(definitions):
        raise UnreadableInput("two of its fragments have the same name")
    fields = []
    finished: dict[str, bool] = {}  # A fragment is false here while it is being read, which reveals a cycle.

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
