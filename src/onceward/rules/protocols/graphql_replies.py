"""Decides what the `errors` of a GraphQL reply say about the effect. Servers send them even under a 200.

A reply with no `data` should mean that nothing ran, but servers also leave `data` out when they crash. So an
error proves that nothing ran only if its code or message is one of the known refusals below. Every other
reply with errors is `unknown`.
"""

import re

from onceward.model.messages import Response, header
from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.states import State
from onceward.rules.protocols.bodies import json_body
from onceward.rules.protocols.graphql import has_graphql_shape, may_be_graphql
from onceward.rules.protocols.outcomes import REFUSAL_STATUSES, Outcome
from onceward.rules.protocols.protocol import SentCall

# Codes are compared in lower case, without punctuation. Many that look alike, such as Hasura's
# `parse-failed`, can also follow execution.
_BAD_DOCUMENT_CODE = re.compile(
    r"graphql(parse|validation)failed|validation(failed|error)|invalidsyntax|syntaxerror|baduserinput"
    r"|operationresolutionfailure|maxcostexceeded|costestimatedtooexpensive|maxnodelimitexceeded"
)
_ACCESS_OR_RATE_CODE = re.compile(
    r"unauthenticated|unauthori[sz]ed(exception)?|forbidden|accessdenied|insufficientscopes|invalidjwt"
    r"|throttled|ratelimit(ed|exceeded)?|toomanyrequests|persistedquerynot(found|supported)"
)
_BAD_INPUT_CODE = re.compile(r"notfound|unprocessable|invalid(input|argument)|badrequest|conflict")
_BAD_DOCUMENT_MESSAGE = re.compile(
    r"syntax error|parse error on|cannot query field|unknown (argument|type|operation|fragment|directive)"
    r"|variable .?\$|must provide|(field|argument|fragment) ['\"]"
    r"|expected (value of type|one of|[A-Z_]+, actual)"
    r"|(string|int|float|boolean|id|enum \S+) cannot represent|value ['\"].* does not exist in",
    re.IGNORECASE,
)
_ACCESS_OR_RATE_MESSAGE = re.compile(
    r"unauthori[sz]ed|unauthenticated|not authori[sz]ed|throttled|(api )?rate limit", re.IGNORECASE
)
_SERVER_FAULT_CODE = re.compile(r"internal|unexpected|unavailable|timeout|execution|fetching")
_GRAPHQL_IN_A_PATH = re.compile(r"/graphql($|[/.])", re.IGNORECASE)
_ENDPOINT = re.compile(r"/graphql(/v[0-9][\w.]*|\.\w+)?/?$", re.IGNORECASE)
"""Matches a path that ends at a GraphQL endpoint, unlike `/teams/graphql/invites`."""
_OTHER_MEMBERS = ("variables", "extensions", "documentId", "doc_id", "queryId", "operations")
"""A GraphQL request that has no `query`, such as a persisted query or an upload, has one of these."""
_PLACE_IN_THE_DOCUMENT = re.compile(r"(query|mutation|subscription|fragment)( |$)")
"""Matches the start of an error's `path` that points into the document, and not into a result."""
_MAX_MESSAGE_CHARS = 500

_GraphqlError = dict[str, object]


def classify(call: SentCall, response: Response, op: Operation) -> Outcome | None:
    """Return the outcome of a GraphQL call whose reply has errors. For any other reply, return None."""
    may_have_errors = (
        b"errors" in response.body
        or b"\\u00" in response.body  # JSON may escape the letters of a name.
        or header(response.headers, "content-encoding")
    )
    if not (may_have_errors and _is_graphql(call)):
        return None
    body = json_body(response, call.limits)
    parts = [part for part in (body if isinstance(body, list) else [body]) if isinstance(part, dict)]
    errors = [error for part in parts for error in _errors_in(part)]
    if not errors:
        return None
    if response.status in REFUSAL_STATUSES and not any(part.get("data") for part in parts):
        return None
    answered = f"The upstream answered {response.status}, with GraphQL errors"
    if not any("data" in part for part in parts):
        is_refused = all(_is_about_the_document(error) or _is_about_access_or_rate(error) for error in errors)
        if is_refused and _is_surely_graphql(call):
            # A delayed write with a bad document would be resent again and again, with nobody to correct it.
            cannot_succeed = op.delayed and any(map(_is_about_the_document, errors))
            state = State.FAILED if cannot_succeed else State.NOT_EXECUTED
            return Outcome(state, f"{answered} that refuse the request before it runs.")
    elif all(map(_has_every_result, parts)) or all(map(_objects_to_the_request, errors)):
        # These errors tell the caller what went wrong, so its next call is not a blind retry of this one.
        return Outcome(State.UNKNOWN, f"{answered} beside its data.", reply_is_the_answer=not op.has_probe)
    return Outcome(State.UNKNOWN, f"{answered} that may have followed a change.")


def _is_graphql(call: SentCall) -> bool:
    """Whether the call may be GraphQL. That is enough to let its errors put a success in doubt."""
    path, request = call.location.path, call.request
    is_marked = bool(_GRAPHQL_IN_A_PATH.search(path)) or b'"persistedQuery"' in request.body
    if not (is_marked or may_be_graphql(request)):
        return False
    at_endpoint = _ENDPOINT.search(path) is not None
    try:
        arguments = call.arguments
    except Refusal:  # The limits have been lowered since the call was recorded.
        return at_endpoint
    body = arguments.readings[1].tree
    return (is_marked and _may_be_a_graphql_body(body, at_endpoint)) or has_graphql_shape(request, arguments)


def _is_surely_graphql(call: SentCall) -> bool:
    """Whether the call is certainly GraphQL, as it must be before its errors can prove that nothing ran.

    A REST call can have `graphql` in its path and `variables` in its body.
    """
    if _ENDPOINT.search(call.location.path) or b'"persistedQuery"' in call.request.body:
        return True
    return has_graphql_shape(call.request, call.arguments)


def _may_be_a_graphql_body(body: object, at_endpoint: bool) -> bool:
    """Whether the body resembles a GraphQL request. At an endpoint, a malformed one counts too."""
    if isinstance(body, list):
        return all(isinstance(part, dict) and _may_be_a_graphql_body(part, at_endpoint) for part in body)
    if not isinstance(body, dict):
        return at_endpoint
    has_a_document = "query" in body and (at_endpoint or "{" in str(body["query"]))
    return has_a_document or any(name in body for name in _OTHER_MEMBERS)


def _errors_in(part: dict[str, object]) -> list[_GraphqlError]:
    """Return the errors of one result as a list of objects, whatever shape the server gave them."""
    errors = part.get("errors") or []
    return [
        each if isinstance(each, dict) else {"message": each}
        for each in (errors if isinstance(errors, list) else [errors])
    ]


def _is_about_the_document(error: _GraphqlError) -> bool:
    """Whether the error comes from parsing or validating the document."""
    if _may_follow_execution(error):
        return False
    # Any path that is left leads into the document. That is how graphql-ruby reports such an error.
    return bool(
        error.get("path")
        or _has_code(error, _BAD_DOCUMENT_CODE)
        or _BAD_DOCUMENT_MESSAGE.match(_message(error))
    )


def _is_about_access_or_rate(error: _GraphqlError) -> bool:
    """Whether the error refuses the request for its authorisation or its rate, before it ran."""
    matches = _has_code(error, _ACCESS_OR_RATE_CODE) or _ACCESS_OR_RATE_MESSAGE.match(_message(error))
    return bool(matches) and not _may_follow_execution(error)


def _may_follow_execution(error: _GraphqlError) -> bool:
    """Whether the error points into a result, or has the code of a fault in the server."""
    path = error.get("path")
    names_a_result = path and not (isinstance(path, list) and _PLACE_IN_THE_DOCUMENT.match(str(path[0])))
    return bool(names_a_result) or any(map(_SERVER_FAULT_CODE.search, _codes_of(error)))


def _objects_to_the_request(error: _GraphqlError) -> bool:
    """Whether the error blames the request, rather than a fault in the server."""
    codes = (_BAD_DOCUMENT_CODE, _ACCESS_OR_RATE_CODE, _BAD_INPUT_CODE)
    return _is_about_the_document(error) or any(_has_code(error, each) for each in codes)


def _has_every_result(part: dict[str, object]) -> bool:
    """Whether every mutation gave a result, so that the errors concern only fields within those."""
    data = part.get("data")
    return isinstance(data, dict) and bool(data) and None not in data.values()


def _has_code(error: _GraphqlError, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.fullmatch, _codes_of(error)))


def _codes_of(error: _GraphqlError) -> list[str]:
    """Return the error's codes in lower case and without punctuation, from wherever servers put them."""
    extensions = error.get("extensions")
    places = [error, extensions] if isinstance(extensions, dict) else [error]
    codes = (place.get(name) for place in places for name in ("code", "type", "errorType", "classification"))
    return [re.sub("[^a-z]", "", code.lower()) for code in codes if isinstance(code, str)]


def _message(error: _GraphqlError) -> str:
    return str(error.get("message"))[:_MAX_MESSAGE_CHARS]
