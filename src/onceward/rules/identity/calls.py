"""`Call`, which every door hands to the engine, and the `Write` or `Read` that it becomes.

The other rules decide on a `Write` or a `Read`. Those have a route and the caller's names, and a `Write` has
its keys too.
"""

from collections.abc import AsyncIterator
from dataclasses import astuple, dataclass, field, replace
from typing import NamedTuple, Protocol

from onceward.model.messages import Headers, Request, Response, header, without_parameters_of
from onceward.model.records import Delivery
from onceward.model.refusals import Code, Refusal
from onceward.policy.router import Location, Match
from onceward.policy.schema import KeyRules, Limits, Policy, Route, Upstream
from onceward.rules.arguments import Arguments, read_arguments
from onceward.rules.arguments.likeness import Likeness, likeness_of
from onceward.rules.identity.credentials import query_credentials, split_credentials, withhold_secrets
from onceward.rules.identity.headers import headers_hash, naming_headers
from onceward.rules.identity.keys import (
    Identity,
    Names,
    Target,
    identify,
    require_workflow,
    tally_id,
    workflow_id,
)
from onceward.rules.identity.own_keys import KEY_HEADER, OwnKey, find_own_key
from onceward.rules.protocols.graphql import selected_operation
from onceward.rules.protocols.registry import PROTOCOLS
from onceward.rules.protocols.unlisted_reads import READING_METHODS
from onceward.wire import mcp

SLOW_GRAPHQL_BYTES = 2 * 1024
"""GraphQL is slow to parse, so the engine parses a call of more than this on a thread."""


@dataclass(frozen=True, slots=True)
class Options:
    """What a caller asks for one call, besides naming it. Most of these come from `Onceward-…` headers."""

    asks_for_delay: bool = False
    """The caller wants the write queued, and will not wait for its result."""
    deadline_at: float | None = None
    parent: str | None = None
    """The name of the parent of the call's workflow."""
    subject: str | None = None
    """The end user on whose behalf the call is made."""
    sequence: int | None = None
    """The call's number within its workflow, from `Onceward-Sequence`."""
    planned: bool = False
    """The call is a step of a plan, so no caller waits for it."""
    traceparent: str | None = None
    run: str | None = None
    """The name of this go at the workflow, which is new after a restart."""
    again: str | None = None
    """A token with which the caller confirms that it means a second effect."""
    request_state: str | None = None
    """If the call is the next round of an MCP call, this is the state that it echoes from the last."""


NO_OPTIONS = Options()


class UnreadBody(Protocol):
    """The body of a request that is still arriving. A read may pass it on without ever holding all of it."""

    declared_bytes: int
    """The request's `Content-Length`, or 0 if it has none."""

    async def within(self, limit_bytes: int) -> bytes | None:
        """Return the whole body, or None if it is longer than the limit."""

    async def whole(self, limit_bytes: int, limit_name: str) -> bytes:
        """Return the whole body. Raises `too_large` if it is longer than the limit."""

    def stream(self) -> AsyncIterator[bytes]:
        """Yield the body's chunks as they arrive."""

    def note_decoded_size(self, size_bytes: int) -> None:
        """Count the content of a compressed body against the memory limit. Raises `overloaded`."""


class Call:
    """A request whose upstream is known, as a door hands it to the engine.

    Every door uses this one form, so an MCP tool call is a `Request` here too. A call takes three steps:

    - `find_route` gives its `Match`, which is a route and a kind.
    - `detect_unlisted_read` may change that kind from a write to a read.
    - `as_write` or `as_read` adds the caller's names.

    The first two are separate so that the engine can fetch the body between them, and parse a large one on a
    thread. Code that already has the body calls `resolve_route_and_kind`, which does both. The arguments are
    parsed only when something needs them, and only once.
    """

    def __init__(
        self, location: Location, request: Request, limits: Limits, unread_body: UnreadBody | None = None
    ) -> None:
        self.unread_body = unread_body
        """While this is set, `request.body` is empty. The engine fetches the body when it needs it."""
        self.protocol = PROTOCOLS[location.upstream.protocol]
        """The rules of the protocol that the upstream speaks."""
        self.is_idempotent = False
        """The engine sets this if the upstream says that making the call twice is the same as once."""
        self.location = location
        """The upstream, the path within it, and the routes that may apply."""
        self.request = request
        self.limits = limits
        # These caches are filled by hand. In Python 3.11 all instances share the lock of a `cached_property`,
        # and parsing a large body would hold it.
        self._arguments: Arguments | None = None
        self._graphql: object = None

    @property
    def arguments(self) -> Arguments:
        """The parsed query and body. Raises `too_large` if either is over a limit."""
        if self._arguments is None:
            arguments = read_arguments(self.request, self.limits)
            arguments.is_query_apart = self.protocol.query_is_address
            self._arguments = arguments
        return self._arguments

    def resolve_route_and_kind(self) -> Match:
        """Return the call's route and its final kind. The body must have been fetched."""
        return self.detect_unlisted_read(self.find_route())

    def find_route(self) -> Match:
        """Return the call's route, with the kind that the route and the method give it.

        Raises `denied` if the policy denies the call. The body must have been fetched if
        `location.needs_args`.
        """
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

    def may_be_unlisted_read(self, match: Match) -> bool:
        """Whether `detect_unlisted_read` could change the kind. This test is cheap, and parses nothing."""
        return (
            match.kind == "write"
            and match.route.lets_reads_pass
            and self.protocol.may_be_a_read(self.request)
        )

    def detect_unlisted_read(self, match: Match) -> Match:
        """Return the match, changed to a read if no route lists the call and its content shows a read.

        A GraphQL query and an OAuth token request are such reads, although they come as a POST.
        """
        if self.may_be_unlisted_read(match) and self.protocol.is_a_read(self.request, self.arguments):
            return Match(match.route, "read", match.params)
        return match

    def as_write(self, match: Match, names: Names, options: Options = NO_OPTIONS) -> "Write":
        """Take the caller's secrets out of the request, and compute its identity.

        Raises a `Refusal` if the call lacks a name that it needs, or if its route reads arguments that are
        ambiguous.
        """
        route = match.route
        if route.reads_args:
            self.expression_variable("args")  # This refuses an ambiguous body before anything is sent.
        request, arguments_with_secrets = self.request, self.arguments.with_secrets_compared()
        plain_headers, credentials = split_credentials(self.location.upstream, request.headers)
        if policy_query := self.location.upstream.query:
            request = replace(request, query=without_parameters_of(policy_query, request.query))
        all_headers = plain_headers + credentials
        identity_with_secrets = None
        if arguments_with_secrets:
            identity_with_secrets = identify(
                names, self._target, all_headers, arguments_with_secrets, route.key
            )

        own_key, format_1 = None, None
        if options.planned:
            # A plan's step keeps its secrets, because they are in the ledger already: in the plan, or in an
            # earlier step's response.
            request, credentials = request.with_headers_and_body(all_headers, request.body), []
            identity = identity_with_secrets or identify(
                names, self._target, all_headers, self.arguments, route.key
            )
        else:
            in_query = query_credentials(request.query) if request.query else []
            credentials += in_query
            # If secrets were left out of the arguments, `key.intent` can still name one in the query.
            for_key = all_headers + in_query if arguments_with_secrets else all_headers
            naming = naming_headers(all_headers)
            own_key = self._own_key(match, plain_headers)
            is_step = own_key and route.key.idempotency_key == "step" and names.step is None
            if naming or is_step:
                format_1 = Format1Identity(
                    identify(names, self._target, for_key, self.arguments, route.key), bool(is_step)
                )
            if own_key and is_step:
                names = replace(names, step=own_key.as_step())
            identity = identify(names, self._target, for_key, self.arguments, route.key, naming)
            request = (
                withhold_secrets(request, plain_headers, credentials, salt=identity.key[:8])
                if credentials
                else request.with_headers_and_body(plain_headers, request.body)
            )

        needs_workflow = route.deliver == "on_commit" or route.confirm or route.after
        if needs_workflow or options.parent or options.sequence:
            require_workflow(names)
        write = Write(self, match, names, options, request, credentials, identity, identity_with_secrets)
        write.own_key, write.format_1 = own_key, format_1
        if not options.planned:
            write.headers_hash, write.likeness = headers_hash(plain_headers, route.key), _likeness_for(write)
        return write

    def as_read(self, match: Match, names: Names, sequence: int | None) -> "Read":
        """Add what gates need to know about a read. Refuses one that needs a workflow and names none."""
        if match.route.after or sequence:
            require_workflow(names)
        workflow = workflow_id(names.caller, names.workflow or "")
        repeat_id = None
        if match.route.max_repeats and names.workflow:
            repeat_id = tally_id("read", workflow, *astuple(self._target), self.arguments.canonical().hex())
        return Read(self, match, names, sequence, workflow, repeat_id)

    def identities(self, names: Names, rules: KeyRules) -> list[Identity]:
        """Return the call's identity under these settings, and its identity in format 1 if that differs."""
        plain_headers, credentials = split_credentials(self.location.upstream, self.request.headers)
        headers, key = plain_headers + credentials, header(plain_headers, KEY_HEADER)
        todays_names = names
        if key and rules.idempotency_key == "step" and names.step is None:
            todays_names = replace(names, step=OwnKey(key, is_provider_key=False).as_step())
        return [
            identify(todays_names, self._target, headers, self.arguments, rules, naming_headers(headers)),
            identify(
                names, self._target, headers, self.arguments.with_secrets_compared() or self.arguments, rules
            ),
        ]

    def expression_variable(self, name: str) -> object:
        """Return `args` or `graphql` for an expression. Raises `bad_request` if the call is ambiguous."""
        value = self._read_graphql() if name == "graphql" else self.arguments.fields
        if isinstance(value, Refusal):
            raise value
        return value

    @property
    def is_slow_to_inspect(self) -> bool:
        """Whether `detect_unlisted_read` may take long enough to hold up other callers."""
        return len(self.request.body) + len(self.request.query) > SLOW_GRAPHQL_BYTES

    @property
    def has_slow_variables(self) -> bool:
        """Whether a route that may apply reads a variable that is slow to parse for this call."""
        location = self.location
        return self.is_slow_to_inspect and any(
            route.reads_graphql for route in (*location.routes, location.upstream.defaults)
        )

    def parse_slow_variables(self) -> None:
        """Parse them now, so that `expression_variable` is quick later."""
        self._read_graphql()

    def _read_graphql(self) -> object:
        """Parse the call as GraphQL, once. Return the selected operation, or the `Refusal` for the call."""
        if self._graphql is None:
            try:
                self._graphql = selected_operation(self.request, self.arguments)
            except Refusal as refusal:
                self._graphql = refusal.with_traceback(None)
        return self._graphql

    def copy_address_query_to(self, follow_up: Request) -> Request:
        """Give this call's query to a follow-up request, if the query is part of the upstream's address.

        That is so for an MCP server, where the query may say whose account is meant.
        """
        return replace(follow_up, query=self.request.query) if self.protocol.query_is_address else follow_up

    def note_missing_hints(self) -> None:
        """Mark the request as one that counts as a write only because its upstream's hints were missing.

        The mark is stored, so that a retry may be treated as a read once the hints say so.
        """
        headers = [*self.request.headers, (mcp.UNLISTED_HEADER, "true")]
        self.request = self.request.with_headers_and_body(headers, self.request.body)

    def _own_key(self, match: Match, plain_headers: Headers) -> OwnKey | None:
        if match.kind != "write" or not self.protocol.has_own_keys:
            return None
        return find_own_key(plain_headers, self.arguments, match.route.provider_key)

    @property
    def _target(self) -> Target:
        return Target(self.location.upstream.name, self.request.method, self.location.path)


class Format1Identity(NamedTuple):
    """A call's identity without what format 1 did not count: its naming headers, and its key as a step."""

    identity: Identity
    key_is_step: bool


@dataclass(slots=True)
class Write:
    """A call that the ledger records: a write, a call of kind `record`, or any step of a plan."""

    call: Call
    match: Match
    names: Names
    options: Options
    request: Request
    """The request as the ledger stores it, without the caller's credentials."""
    credentials: Headers
    """The secrets that were taken out of the headers and the query. `credentials.py` describes the pairs."""
    identity: Identity
    identity_with_secrets: Identity | None = None
    """The identity that counts credentials, signatures and CSRF tokens as arguments, if the call has any.

    Format 1 recorded every call that way, so a retry is looked up under this identity too.
    """
    format_1: Format1Identity | None = None
    """This is set if the call has a header that format 1 did not count. A retry is looked up under it too."""
    own_key: OwnKey | None = None
    headers_hash: str | None = None
    """The hash of the headers whose meaning Onceward does not know. A plan's step has none."""
    likeness: Likeness | None = None
    """The hashes by which a twin is found, if the call can have one."""
    before: Response | None = None
    """The response to the route's `before` check, once the engine has fetched it."""
    upstream: Upstream = field(init=False)
    route: Route = field(init=False)
    record_only: bool = field(init=False)
    """The call has no effect, and is recorded only for its answer."""

    def __post_init__(self) -> None:
        self.upstream, self.route = self.call.location.upstream, self.match.route
        self.record_only = self.match.kind != "write"

    @property
    def is_safe_to_repeat(self) -> bool:
        """Whether making the call twice has the same effect as making it once."""
        return self.route.safe_to_resend or self.call.is_idempotent

    @property
    def sets_a_state(self) -> bool:
        return self.request.method in ("PUT", "DELETE") or self.is_safe_to_repeat

    @property
    def is_named(self) -> bool:
        """Whether a step or the route's `key.intent` says which action the call is."""
        return not self.identity.has_no_step_or_intent

    @property
    def may_be_reworded(self) -> bool:
        """Whether the call could be, in other words, an earlier one whose outcome was missed."""
        return self.names.step is None and not self.record_only

    @property
    def has_only_an_invented_key(self) -> bool:
        """Whether nothing names the call but a random key, on a route whose callers' SDKs make those up."""
        rules = self.route.key
        if rules.idempotency_key != "invented" or self.names.workflow or rules.scope == "global":
            return False
        return self.own_key is not None and self.own_key.looks_random

    @property
    def run(self) -> str | None:
        return self.options.run if self.names.workflow else None

    @property
    def sequence(self) -> int | None:
        return self.options.sequence

    @property
    def delivery(self) -> Delivery:
        """When the call is to be sent. The route's `deliver` comes before the caller's wish."""
        if not self.record_only and self.route.deliver != "direct":
            return Delivery(self.route.deliver)
        is_delayed = self.options.planned or (self.options.asks_for_delay and not self.record_only)
        return Delivery.ASYNC if is_delayed else Delivery.DIRECT

    @property
    def delayed(self) -> bool:
        return self.delivery is not Delivery.DIRECT


@dataclass(slots=True)
class Read:
    """A call that has no effect. It is passed on to the upstream, and gets no operation in the ledger."""

    call: Call
    match: Match
    names: Names
    sequence: int | None
    workflow_id: str
    repeat_id: str | None
    """The id of the tally that counts identical reads, if the route's `max_repeats` applies."""


class ApiCaller(NamedTuple):
    """Someone who asks the caller API about their operations."""

    caller: str
    headers: Headers
    """The request's headers, which hold the caller's credentials for the upstream."""


def _likeness_for(write: Write) -> Likeness | None:
    """A call can have a twin by the fields of its `key.intent`, or if it is unnamed and sets no state."""
    arguments, rules = write.call.arguments, write.route.key
    if write.record_only:
        return None
    # `key.normalize` is not applied. It would drop a currency, and it forgives nothing that a likeness does
    # not.
    if rules.intent:
        return likeness_of(arguments.picked_fields(rules.intent, {}), keeps_prose=True)
    if write.is_named or write.sets_a_state or not write.names.workflow:
        return None
    return likeness_of(*arguments.compared_trees(rules.ignore, {}), with_facts=bool(write.run))


def require_upstream_allowed(policy: Policy, caller: str, upstream: str) -> None:
    """Refuse a caller whose `upstreams` in the policy leave this upstream out."""
    if not policy.lets(caller, upstream):
        shown = policy.shown_upstream(upstream)
        raise Refusal(Code.DENIED, f"Nothing was sent: the policy does not let this caller call {shown}.")
