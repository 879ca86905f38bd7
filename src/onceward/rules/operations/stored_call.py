"""Joins a recorded operation with today's policy, to build the request that is sent and to read the reply.

The ledger holds a request without its secrets, and without its route's outcome rules. `StoredCall` supplies
both for each attempt. The functions after it prepare the calls that Onceward makes on a write's behalf: a
`before`, a probe, an undo or a confirm.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from onceward.model.messages import Headers, Request, quoted_like, without_headers
from onceward.model.records import Operation, OperationKind
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply
from onceward.model.snapshot import OPERATION, WORKFLOW, Snapshot
from onceward.model.states import State
from onceward.policy.expressions import ExpressionError
from onceward.policy.loading.pinning import PinnedDefinition
from onceward.policy.problems import PolicyError
from onceward.policy.router import Match
from onceward.policy.schema import Confirm, FollowUp, Route, Undo, Upstream
from onceward.rules import signatures
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments.query_secrets import parameters_of
from onceward.rules.evaluation import variables
from onceward.rules.evaluation.expectations import unmet_expectation
from onceward.rules.evaluation.variables import LazyVariables
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Call
from onceward.rules.identity.credentials import (
    credentials_for_follow_up,
    credentials_in,
    is_credential_header,
    require_withheld_secrets,
    restore_query_secrets,
    with_credentials,
)
from onceward.rules.identity.headers import Role, compared_headers
from onceward.rules.identity.writes import Write
from onceward.rules.operations import pending_undos, webhooks
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.payloads import response_in_payload, stored_request, stored_response
from onceward.rules.protocols.outcomes import Outcome, declared_outcome, outcome_of_failure, state_for_status
from onceward.rules.protocols.registry import PROTOCOLS
from onceward.rules.repeats import own_keys


class StoredCall:
    """An operation with its stored request. Its methods only read the snapshot, and never change it."""

    def __init__(
        self, policy: ActivePolicy, op: Operation, request: Request, credentials: Headers | None = None
    ) -> None:
        """`credentials` are those of the caller who is waiting, if there is one."""
        self.policy = policy
        self.op = op
        self.request = request
        self.credentials = credentials or policy.kept_credentials.of(op)

    @classmethod
    def load(cls, snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> "StoredCall":
        return cls(policy, op, stored_request(snapshot, op))

    @classmethod
    def for_write(cls, policy: ActivePolicy, op: Operation, request: Request, write: Write) -> "StoredCall":
        """Use what is known from a caller's write, in place of working out `match` and `call` again."""
        stored = cls(policy, op, request, write.credentials)
        stored.match = write.match
        if request is write.request and not write.call.request.query:
            stored.call = write.call
        return stored

    @cached_property
    def call(self) -> Call:
        """The stored request, parsed as today's policy would parse it on arrival."""
        location = self.policy.router.locate_in(self.op.upstream, self.request.method, self.request.path)
        request = replace(self.request, query=restore_query_secrets(self.request.query, self.credentials))
        return Call(location, request, self.policy.limits)

    @cached_property
    def match(self) -> Match | None:
        """The call's route in today's policy, or None if it has none.

        The route is found by the request, because its name may have changed.
        """
        try:
            return self.call.location.choose(self.call.expression_variable)
        except Refusal:
            return None

    @property
    def is_still_safe_to_resend(self) -> bool:
        return bool(self.match and self.match.route.safe_to_resend)

    def request_to_send(self, snapshot: Snapshot, permit: SendPermit) -> Request:
        """The attempt's request with its secrets and its signature. Raises `ExpressionError`."""
        upstream = self.policy.upstreams[self.op.upstream]
        request = self._with_secrets(snapshot, upstream, permit.outgoing)
        return self._signed(snapshot, upstream, request, permit) if upstream.sign else request

    def outcome(self, snapshot: Snapshot, reply: Reply) -> Outcome:
        """What the reply says about the effect of one attempt, by the protocol's and the route's rules."""
        if reply.failure or reply.response is None:
            return outcome_of_failure(reply)
        if self.match is None:
            return Outcome(
                State.UNKNOWN, "The upstream answered, but the policy no longer has a route for it."
            )
        response, route, params = reply.response, self.match.route, self.match.params

        def values(name: str) -> object:
            if name == "response":
                return variables.reply_variable(reply, self.policy.limits)()
            return self.variables(snapshot, params)(name)

        def declared() -> Outcome | None:
            return declared_outcome(response.status, route.outcome, values)

        outcome = self.call.protocol.classify(self.call, reply, self.op, declared)
        if self.op.is_undo_or_confirm:
            return self._follow_up_outcome(snapshot, reply, outcome)
        if own_keys.refuses_stamp(self.op, route, response, self.policy.limits):
            reason = (
                "The upstream knows its key from another request, which may be this one without its stamp."
            )
            return Outcome(State.UNKNOWN, reason, refuses_stamp=True)
        return (
            _with_expect_and_interim(outcome, route, values) if outcome.state is State.SUCCEEDED else outcome
        )

    def watch_request(self, snapshot: Snapshot) -> Request | None:
        """The read that shows how a pending undo stands, or None if its reply does not say where to look."""
        upstream = self.policy.upstreams[self.op.upstream]
        accepted = stored_response(snapshot, self.op)
        if accepted is None or not PROTOCOLS[upstream.protocol].can_watch_undo:
            return None
        request = pending_undos.watch_request(upstream, self.request, accepted, self.policy.limits)
        return request and self._with_secrets(snapshot, upstream, request)

    def variables(self, snapshot: Snapshot, params: dict[str, str]) -> LazyVariables:
        """The variables that an expression about this call sees. `params` are the path's parameters."""
        op, limits = self.op, self.policy.limits
        values = variables.for_operation(
            snapshot,
            op,
            self._fields,
            params,
            lambda: response_in_payload(snapshot, op.before_payload),
            limits,
        )
        return values.plus(
            response=variables.stored_response_variable(
                lambda: stored_response(snapshot, op), "response", limits
            )
        )

    def follow_up_variables(self, snapshot: Snapshot, pinned: PinnedDefinition) -> LazyVariables:
        """The variables for the operation's probe, undo or confirm. `reply` is its confirm's response."""

        def confirmation() -> object:
            confirm = snapshot.one(OPERATION, self.op.confirmed_by or "")
            return variables.stored_response_variable(
                lambda: stored_response(snapshot, confirm), "reply", self.policy.limits
            )()

        return self.variables(snapshot, pinned.params(self.op.path)).plus(reply=confirmation)

    def inherited_headers(self, upstream: str) -> Headers:
        """The account headers and credentials that a follow-up call inherits. Another upstream gets none."""
        if upstream != self.op.upstream:
            return []
        names = tuple(self.op.key_headers or ())
        if self.op.headers_hash is None and self.match:  # Format 1 listed only those of `key.headers`.
            names += tuple(compared_headers(self.request.headers, self.match.route, Role.ACCOUNT))
        stored = account_headers(self.request, names)
        return without_headers(stored, {name for name, _ in self.credentials}) + self.credentials

    def _with_secrets(self, snapshot: Snapshot, upstream: Upstream, request: Request) -> Request:
        """Add the credentials and secret headers that the ledger does not store. Raises `ExpressionError`.

        A caller's write takes them from the waiting caller. An undo or a confirm renders them again from its
        definition.
        """
        credentials, secrets = self.credentials, []
        if definition := self._follow_up_definition(snapshot):
            follow_up, values = definition
            rendered = follow_up.render(values)
            secrets = secret_headers(follow_up, rendered, upstream)
            original = StoredCall.load(
                snapshot, self.policy, snapshot.one(OPERATION, self.op.original_id or "")
            )
            inherited = without_headers(
                original.inherited_headers(upstream.name), set(dict(rendered.headers))
            )
            credentials = credentials_in(upstream, replace(rendered, headers=rendered.headers + inherited))
            request = with_own_idempotency_key(upstream, request, inherited, keys.provider_key(self.op))
        if self.op.needs_callers_credentials or self.op.is_undo_or_confirm:
            require_withheld_secrets(upstream, self.request, credentials)
        request = with_credentials(upstream, request, credentials)
        if secrets:
            request = replace(
                request, headers=without_headers(request.headers, {name for name, _ in secrets}) + secrets
            )
        return request

    def _signed(
        self, snapshot: Snapshot, upstream: Upstream, request: Request, permit: SendPermit
    ) -> Request:
        op = self.op
        return signatures.sign_request(
            upstream,
            request,
            permit.began_at,
            nonce=f"{op.id}.{permit.attempt}",
            caller=op.caller,
            workflow=op.workflow,
            parent=snapshot.one(WORKFLOW, op.workflow_id).parent,
            step=op.step,
            operation=op.id,
        )

    def _follow_up_outcome(self, snapshot: Snapshot, reply: Reply, outcome: Outcome) -> Outcome:
        """The outcome of an undo or a confirm, where `outcome` is what it would be for a caller's write."""
        if outcome.state is State.SUCCEEDED and self.op.undoes and reply.response:
            outcome = (
                pending_undos.unfinished_outcome(self.request, reply.response, self.policy.limits) or outcome
            )
        return (
            outcome
            if outcome.state is State.SUCCEEDED
            else self._outcome_if_already_undone(snapshot, reply) or outcome
        )

    def _outcome_if_already_undone(self, snapshot: Snapshot, reply: Reply) -> Outcome | None:
        """A success if this is an undo whose reply meets `undo.done`, and otherwise None."""
        # An `undo.done` that cannot be evaluated, as on a reply of another shape, counts as false.
        with suppress(ExpressionError):
            match self._follow_up_definition(snapshot):
                case Undo(done=done), values if done:
                    if done.holds(values.plus(reply=variables.reply_variable(reply, self.policy.limits))):
                        return Outcome(
                            State.SUCCEEDED, "The upstream says that it is already gone.", declared=True
                        )
        return None

    def _follow_up_definition(self, snapshot: Snapshot) -> tuple[FollowUp, LazyVariables] | None:
        """The definition from which this undo or confirm was made, with the variables that it may read.

        Returns None for any other operation.
        """
        if self.op.original_id is None:
            return None
        original = StoredCall.load(snapshot, self.policy, snapshot.one(OPERATION, self.op.original_id))
        try:
            pinned = self.policy.pinned(snapshot, original.op)
        except PolicyError as error:
            raise ExpressionError(str(error)) from None
        follow_up = undo_of(snapshot, original.op, pinned) if self.op.undoes else pinned and pinned.confirm
        if pinned and isinstance(follow_up, Undo | Confirm):
            return follow_up, original.follow_up_variables(snapshot, pinned)
        return None

    def _fields(self, variable: str) -> object:
        """The value of one of the request's variables. An unreadable request raises `ExpressionError`."""
        try:
            return self.call.expression_variable(variable)
        except Refusal as refusal:
            raise ExpressionError(refusal.message) from None


class StoredWebhook(StoredCall):
    """A webhook goes to a receiver and not to an upstream, so it has no route."""

    @property
    def is_still_safe_to_resend(self) -> bool:
        return True

    def request_to_send(self, snapshot: Snapshot, permit: SendPermit) -> Request:
        return webhooks.request_for(self.policy, permit)

    def outcome(self, snapshot: Snapshot, reply: Reply) -> Outcome:
        """Anything but a success is `unknown`, so that the webhook is sent again."""
        if reply.failure or reply.response is None:
            return outcome_of_failure(reply)
        status = reply.response.status
        state = State.SUCCEEDED if state_for_status(status) is State.SUCCEEDED else State.UNKNOWN
        return Outcome(state, f"The receiver answered {status}.")


def stored_call_of(policy: ActivePolicy, op: Operation, request: Request) -> StoredCall:
    """The `StoredCall` for an operation that a worker has taken up, which may be a webhook."""
    return (StoredWebhook if op.kind is OperationKind.WEBHOOK else StoredCall)(policy, op, request)


def undo_of(snapshot: Snapshot, op: Operation, pinned: PinnedDefinition | None) -> Undo | str | None:
    """The `undo` setting that applies to the operation. For a confirmed one, that is its confirm's `undo`."""
    if pinned is None:
        return None
    if op.confirmed_by and snapshot.one(OPERATION, op.confirmed_by).state is State.SUCCEEDED:
        return pinned.confirm.undo if pinned.confirm else None
    return pinned.undo


def secret_headers(follow_up: FollowUp, rendered: Request, upstream: Upstream) -> Headers:
    """The headers of a follow-up call that are never stored, and are rendered again for each attempt."""
    filled_in = {name for name, template in follow_up.headers.items() if "${" in template.source}
    return [
        pair for pair in rendered.headers if pair[0] in filled_in or is_credential_header(upstream, pair[0])
    ]


def account_headers(request: Request, key_headers: tuple[str, ...]) -> Headers:
    """The headers that say which account a call was for. A follow-up without them would go to another."""
    return [pair for pair in request.headers if pair[0] in key_headers]


def with_own_idempotency_key(upstream: Upstream, request: Request, inherited: Headers, key: str) -> Request:
    """Replace the idempotency key that a follow-up call inherited from its write with `key`.

    Under the write's key the upstream would replay the write's result. A probe keeps the write's key, because
    it may look for the write by that key.
    """
    key_headers = {pair for pair in inherited if upstream.holds_idempotency_key(pair[0])}
    headers = [
        (pair[0], quoted_like(pair[1], key)) if pair in key_headers else pair for pair in request.headers
    ]
    return replace(request, headers=headers)


def as_follow_up_read(request: Request, upstream: Upstream, inherited: Headers) -> Request:
    """Add the inherited headers and the upstream's credentials to a probe or a `before` request.

    The request's own headers and query parameters take precedence.
    """
    # A list of credentials names a query parameter with a leading `?`.
    own = {name for name, _ in request.headers} | {f"?{each.name}" for each in parameters_of(request.query)}
    others = with_credentials(
        upstream, replace(request, headers=[]), without_headers(credentials_for_follow_up(inherited), own)
    )
    return replace(others, headers=request.headers + without_headers(others.headers, own))


def _with_expect_and_interim(success: Outcome, route: Route, values: Callable[[str], object]) -> Outcome:
    """Apply the route's `expect` and `key.interim` to a success."""
    if route.expect and (failing := unmet_expectation(route.expect, values)):
        return Outcome(State.UNKNOWN, f"The upstream reported a success, but {failing}.", unmet=failing)
    if route.key.interim:
        # If `key.interim` cannot be evaluated, the success is final, so that the call is not sent again.
        with suppress(ExpressionError):
            success.interim = route.key.interim.holds(values)
    return success
