"""A call's way from a request to a read or a write that the ledger can decide on."""

from collections.abc import AsyncIterator
from dataclasses import astuple, dataclass, field, replace
from typing import NamedTuple, Protocol

from onceward.model.messages import Headers, Request, Response, without_parameters_of
from onceward.model.records import Delivery
from onceward.model.refusals import Code, Refusal
from onceward.policy.router import Location, Match
from onceward.policy.schema import KeyRules, Limits, Policy, Route, Upstream
from onceward.rules.arguments import Arguments, read_arguments
from onceward.rules.identity.credentials import query_credentials, split_credentials, withhold_secrets
from onceward.rules.identity.keys import (
    Identity,
    Names,
    Target,
    identify,
    require_workflow,
    tally_id,
    workflow_id,
)
from onceward.rules.protocols.graphql import selected_operation
from onceward.rules.protocols.registry import PROTOCOLS
from onceward.rules.protocols.unlisted_reads import READING_METHODS
from onceward.wire import mcp


@dataclass(frozen=True, slots=True)
class Options:
    """What a caller asks of one call, beside its names."""

    asks_for_delay: bool = False
    deadline_at: float | None = None
    parent: str | None = None
    subject: str | None = None
    sequence: int | None = None
    planned: bool = False
    """It is a step of a plan, and so has no caller of its own."""
    traceparent: str | None = None
    request_state: str | None = None
    """It is the next round of an MCP call, and echoes this state from the tool's question."""


NO_OPTIONS = Options()


@dataclass(slots=True)
class Write:
    """A call that the ledger records. That is one of kind `record` too, and any step of a plan."""

    call: "Call"
    match: Match
    names: Names
    options: Options
    request: Request
    """Without the caller's credentials, which are never stored."""
    credentials: Headers
    """Those of its headers and of its query; see `rules.credentials`."""
    identity: Identity
    identity_with_secrets: Identity | None = None
    """With its credentials, signatures and CSRF tokens as arguments, where that makes a difference."""
    before: Response | None = None
    """The answer to its route's `before`, once that has been asked."""
    upstream: Upstream = field(init=False)
    route: Route = field(init=False)
    record_only: bool = field(init=False)

    def __post_init__(self) -> None:
        self.upstream, self.route = self.call.location.upstream, self.match.route
        self.record_only = self.match.kind != "write"

    @property
    def sets_state(self) -> bool:
        """Whether making it twice leaves things as making it once does."""
        return self.route.safe_to_resend or self.call.is_idempotent

    @property
    def sequence(self) -> int | None:
        return self.options.sequence

    @property
    def delivery(self) -> Delivery:
        if not self.record_only and self.route.deliver != "direct":
            return Delivery(self.route.deliver)
        is_delayed = self.options.planned or (self.options.asks_for_delay and not self.record_only)
        return Delivery.ASYNC if is_delayed else Delivery.DIRECT

    @property
    def delayed(self) -> bool:
        return self.delivery is not Delivery.DIRECT


@dataclass(slots=True)
class Read:
    call: "Call"
    match: Match
    names: Names
    sequence: int | None
    workflow_id: str
    repeat_id: str | None
    """Under this the identical read is counted, where `max_repeats` applies."""


class UnreadBody(Protocol):
    """The body of a request that is still arriving. A read may pass it on without ever holding all of it."""

    declared_bytes: int

    async def within(self, limit_bytes: int) -> bytes | None:
        """The whole body, or None if it is longer than the limit."""

    async def whole(self, limit_bytes: int, limit_name: str) -> bytes:
        """The whole body. Raises `too_large` if it is longer than the limit."""

    def stream(self) -> AsyncIterator[bytes]: ...

    def note_decoded_size(self, size_bytes: int) -> None:
        """Count the content of a compressed body against the memory limit. Raises `overloaded`."""


class Call:
    """A request whose upstream is known, as a door hands it to the engine.

    Its arguments are parsed only if something needs them.
    """

    def __init__(
        self, location: Location, request: Request, limits: Limits, unread_body: UnreadBody | None = None
    ) -> None:
        self.unread_body = unread_body
        """While this is set, `request.body` is empty. The engine fetches the body when it needs it."""
        self.protocol = PROTOCOLS[location.upstream.protocol]
        self.is_idempotent = False
        """The upstream says that making this call twice has the same effect as making it once."""
        self.location = location
        self.request = request
        self.limits = limits
        # Python 3.11's `cached_property` has one lock for all instances, which a large body would hold.
        self._arguments: Arguments | None = None
        self._graphql: object = None

    @property
    def arguments(self) -> Arguments:
        if self._arguments is None:
            arguments = read_arguments(self.request, self.limits)
            arguments.is_query_apart = self.protocol.query_is_address
            self._arguments = arguments
        return self._arguments

    def copy_address_query_to(self, follow_up: Request) -> Request:
        """A follow-up to this call's MCP server keeps its query, which may say whose account is meant."""
        return replace(follow_up, query=self.request.query) if self.protocol.query_is_address else follow_up

    def read_graphql(self) -> object:
        """The selected operation, or the `Refusal` that asking for it gets."""
        if self._graphql is None:
            try:
                self._graphql = selected_operation(self.request, self.arguments)
            except Refusal as refusal:
                self._graphql = refusal.with_traceback(None)
        return self._graphql

    def expression_variable(self, variable: str) -> object:
        """`args` or `graphql`. Raises `bad_request` where the request has no single reading."""
        value = self.read_graphql() if variable == "graphql" else self.arguments.fields
        if isinstance(value, Refusal):
            raise value
        return value

    def resolve_route_and_kind(self) -> Match:
        """Its route and its kind. This needs the whole request."""
        return self.detect_unlisted_read(self.find_route())

    def detect_unlisted_read(self, match: Match) -> Match:
        """An unlisted GraphQL query or OAuth token request is a read, though it comes as a POST."""
        if self.may_be_unlisted_read(match) and self.protocol.is_a_read(self.request, self.arguments):
            return Match(match.route, "read", match.params)
        return match

    def may_be_unlisted_read(self, match: Match) -> bool:
        return (
            match.kind == "write"
            and match.route.lets_reads_pass
            and self.protocol.may_be_a_read(self.request)
        )

    def find_route(self) -> Match:
        """Its route, and the kind that the route and the method give it."""
        match = self.location.choose(self.expression_variable)
        if match.kind == "write" and self.request.method in READING_METHODS and match.route.lets_reads_pass:
            return Match(match.route, "read", match.params)
        if match.kind == "deny":
            rule = (
                f"its route `{match.route.name}`" if match.route.name else "every call that it does not list"
            )
            raise Refusal(
                Code.DENIED, f"Nothing was sent: the policy for {self.location.upstream.name} denies {rule}."
            )
        return match

    def note_missing_hints(self) -> None:
        """Mark the stored request as one that counts as a write only because its upstream gave no hints."""
        headers = [*self.request.headers, (mcp.UNLISTED_HEADER, "true")]
        self.request = self.request.with_headers_and_body(headers, self.request.body)

    def as_write(self, match: Match, names: Names, options: Options = NO_OPTIONS) -> Write:
        route = match.route
        if route.reads_args:
            self.expression_variable("args")  # Refuses a body that has no single reading before it is sent.
        request, whole = self.request, self.arguments.with_secrets_compared()
        headers, credentials = split_credentials(self.location.upstream, request.headers)
        if own_query := self.location.upstream.query:
            request = replace(request, query=without_parameters_of(own_query, request.query))
        given = headers + credentials
        identity_with_secrets = identify(names, self._target, given, whole, route.key) if whole else None
        if options.planned:
            # Whatever a step carries is in the ledger already: in its plan, or in an earlier step's response.
            request, credentials = request.with_headers_and_body(given, request.body), []
            identity = identity_with_secrets or identify(
                names, self._target, given, self.arguments, route.key
            )
        else:
            in_query = query_credentials(request.query) if request.query else []
            credentials += in_query
            identity = identify(
                names, self._target, given + in_query if whole else given, self.arguments, route.key
            )
            request = (
                withhold_secrets(request, headers, credentials, salt=identity.key[:8])
                if credentials
                else request.with_headers_and_body(headers, request.body)
            )
        needs_workflow = route.deliver == "on_commit" or route.confirm or route.after
        if needs_workflow or options.parent or options.sequence:
            require_workflow(names)
        return Write(self, match, names, options, request, credentials, identity, identity_with_secrets)

    def identities(self, names: Names, rules: KeyRules) -> list[Identity]:
        """Today's, and the one that the first release gave it, if that is another."""
        headers, credentials = split_credentials(self.location.upstream, self.request.headers)
        readings = filter(None, (self.arguments, self.arguments.with_secrets_compared()))
        return [identify(names, self._target, headers + credentials, each, rules) for each in readings]

    def as_read(self, match: Match, names: Names, sequence: int | None) -> Read:
        if match.route.after or sequence:
            require_workflow(names)
        workflow = workflow_id(names.caller, names.workflow or "")
        repeat_id = None
        if match.route.max_repeats and names.workflow:
            repeat_id = tally_id("read", workflow, *astuple(self._target), self.arguments.canonical().hex())
        return Read(self, match, names, sequence, workflow, repeat_id)

    @property
    def _target(self) -> Target:
        return Target(self.location.upstream.name, self.request.method, self.location.path)


class ApiCaller(NamedTuple):
    """A caller who looks at its work, with the headers that hold its credentials for the upstream."""

    caller: str
    headers: Headers


def require_upstream_allowed(policy: Policy, caller: str, upstream: str) -> None:
    if not policy.lets(caller, upstream):
        shown = policy.shown_upstream(upstream)
        raise Refusal(Code.DENIED, f"Nothing was sent: the policy does not let this caller call {shown}.")
