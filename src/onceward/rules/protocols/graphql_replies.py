"""What the `errors` of a GraphQL reply say about the effect. Servers send them under a 200.

A reply with no `data` should mean that nothing ran, but servers also leave it out when they crash.
So an error counts as a refusal only where it shows that it is one.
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
_TURNED_AWAY_CODE = re.compile(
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
_TURNED_AWAY_MESSAGE = re.compile(
    r"unauthori[sz]ed|unauthenticated|not authori[sz]ed|throttled|(api )?rate limit", re.IGNORECASE
)
_FAULT_CODE = re.compile(r"internal|unexpected|unavailable|timeout|execution|fetching")
_GRAPHQL_IN_A_PATH = re.compile(r"/graphql($|[/.])", re.IGNORECASE)
_ENDPOINT = re.compile(r"/graphql(/v[0-9][\w.]*|\.\w+)?/?$", re.IGNORECASE)
"""Unlike `/teams/graphql/invites`, which belongs to a team of that name."""
_OTHER_MEMBERS = ("variables", "extensions", "documentId", "doc_id", "queryId", "operations")
"""A GraphQL request with no `query` has one of these, be it persisted or a file upload."""
_PLACE_IN_THE_DOCUMENT = re.compile(r"(query|mutation|subscription|fragment)( |$)")
_MESSAGE_CHARS = 500

Error = dict[str, object]


def classify(call: SentCall, response: Response, op: Operation) -> Outcome | None:
    """None unless the call is GraphQL and its reply has errors."""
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
        is_refused = all(_is_about_the_document(error) or _turns_it_away(error) for error in errors)
        if is_refused and _is_surely_graphql(call):
            # The proxy would send a delayed write again and again, and nobody is there to correct it.
            is_hopeless = op.delayed and any(map(_is_about_the_document, errors))
            state = State.FAILED if is_hopeless else State.NOT_EXECUTED
            return Outcome(state, f"{answered} that refuse the request before it runs.")
    elif all(map(_is_complete, parts)) or all(map(_is_an_answer, errors)):
        # The caller has been told what went wrong, so its next call is no blind retry of this one.
        return Outcome(State.UNKNOWN, f"{answered} beside its data.", tool_error=not op.has_probe)
    return Outcome(State.UNKNOWN, f"{answered} that may have followed a change.")


def _is_graphql(call: SentCall) -> bool:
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
    return (is_marked and _may_be_a_request(body, at_endpoint)) or has_graphql_shape(request, arguments)


def _is_surely_graphql(call: SentCall) -> bool:
    """A REST call can have `graphql` in its path and `variables` in its body. Its errors prove nothing."""
    if _ENDPOINT.search(call.location.path) or b'"persistedQuery"' in call.request.body:
        return True
    return has_graphql_shape(call.request, call.arguments)


def _may_be_a_request(body: object, at_endpoint: bool) -> bool:
    """At an endpoint, a malformed request counts too."""
    if isinstance(body, list):
        return all(isinstance(part, dict) and _may_be_a_request(part, at_endpoint) for part in body)
    if not isinstance(body, dict):
        return at_endpoint
    has_a_document = "query" in body and (at_endpoint or "{" in str(body["query"]))
    return has_a_document or any(name in body for name in _OTHER_MEMBERS)


def _errors_in(part: dict[str, object]) -> list[Error]:
    errors = part.get("errors") or []
    return [
        each if isinstance(each, dict) else {"message": each}
        for each in (errors if isinstance(errors, list) else [errors])
    ]


def _is_about_the_document(error: Error) -> bool:
    """Whether it is an error of parsing or validation."""
    if _may_follow_execution(error):
        return False
    # With graphql-ruby, such an error has a path that leads into the document.
    return bool(
        error.get("path")
        or _has_code(error, _BAD_DOCUMENT_CODE)
        or _BAD_DOCUMENT_MESSAGE.match(_message(error))
    )


def _turns_it_away(error: Error) -> bool:
    """Whether it is an error of authorisation or rate."""
    is_such = _has_code(error, _TURNED_AWAY_CODE) or _TURNED_AWAY_MESSAGE.match(_message(error))
    return bool(is_such) and not _may_follow_execution(error)


def _may_follow_execution(error: Error) -> bool:
    path = error.get("path")
    names_a_result = path and not (isinstance(path, list) and _PLACE_IN_THE_DOCUMENT.match(str(path[0])))
    return bool(names_a_result) or any(map(_FAULT_CODE.search, _codes_of(error)))


def _is_an_answer(error: Error) -> bool:
    """Whether it objects to the request, rather than reporting a fault of the server's."""
    codes = (_BAD_DOCUMENT_CODE, _TURNED_AWAY_CODE, _BAD_INPUT_CODE)
    return _is_about_the_document(error) or any(_has_code(error, each) for each in codes)


def _is_complete(part: dict[str, object]) -> bool:
    """Whether every mutation gave a result, so that the errors are about what was selected from those."""
    data = part.get("data")
    return isinstance(data, dict) and bool(data) and None not in data.values()


def _has_code(error: Error, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.fullmatch, _codes_of(error)))


def _codes_of(error: Error) -> list[str]:
    extensions = error.get("extensions")
    places = [error, extensions] if isinstance(extensions, dict) else [error]
    codes = (place.get(name) for place in places for name in ("code", "type", "errorType", "classification"))
    return [re.sub("[^a-z]", "", code.lower()) for code in codes if isinstance(code, str)]


def _message(error: Error) -> str:
    return str(error.get("message"))[:_MESSAGE_CHARS]
