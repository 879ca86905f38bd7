"""A recorded operation, set against today's policy: how it is sent, and what its reply means."""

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
from onceward.rules import responses, signatures, variables
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments.query_secrets import parameters_of
from onceward.rules.expectations import unmet
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Call
from onceward.rules.identity.credentials import (
    credentials_in,
    for_follow_up,
    is_credential_header,
    query_with,
    require_withheld,
    with_credentials,
)
from onceward.rules.operations import pending_undos, webhooks
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.payloads import response_in, stored_request, stored_response
from onceward.rules.protocols.outcomes import Outcome, by_failure, by_rules, by_status
from onceward.rules.protocols.registry import PROTOCOLS
from onceward.rules.variables import Variables


class StoredCall:
    def __init__(
        self, policy: ActivePolicy, op: Operation, request: Request, credentials: Headers | None = None
    ) -> None:
        """`credentials` are those of the caller who is waiting, if one is."""
        self.policy = policy
        self.op = op
        self.request = request
        self.credentials = credentials or []

    @classmethod
    def load(cls, snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> "StoredCall":
        return cls(policy, op, stored_request(snapshot, op))

    @cached_property
    def call(self) -> Call:
        location = self.policy.router.locate_in(self.op.upstream, self.request.method, self.request.path)
        request = replace(self.request, query=query_with(self.request.query, self.credentials))
        return Call(location, request, self.policy.limits)

    @cached_property
    def match(self) -> Match | None:
        """Its route, found by the request rather than by a name, which may have changed."""
        try:
            return self.call.location.choose(self.call.fields)
        except Refusal:
            return None

    @property
    def is_still_safe_to_resend(self) -> bool:
        return bool(self.match and self.match.route.safe_to_resend)

    def variables(self, snapshot: Snapshot, params: dict[str, str]) -> Variables:
        op, limits = self.op, self.policy.limits
        values = variables.of_call(
            snapshot, op, self._fields, params, lambda: response_in(snapshot, op.before_payload), limits
        )
        return values.plus(
            response=responses.of_stored(lambda: stored_response(snapshot, op), "response", limits)
        )

    def follow_up_variables(self, snapshot: Snapshot, pinned: PinnedDefinition) -> Variables:
        def confirmation() -> object:
            confirm = snapshot.one(OPERATION, self.op.confirmed_by or "")
            return responses.of_stored(
                lambda: stored_response(snapshot, confirm), "reply", self.policy.limits
            )()

        return self.variables(snapshot, pinned.params(self.op.path)).plus(reply=confirmation)

    def inherited_headers(self, upstream: str) -> Headers:
        """What a follow-up call inherits, if it goes to the operation's own upstream."""
        if upstream != self.op.upstream:
            return []
        stored = account_headers(self.request, tuple(self.op.key_headers or ()))
        return without_headers(stored, {name for name, _ in self.credentials}) + self.credentials

    def request_to_send(self, snapshot: Snapshot, permit: SendPermit) -> Request:
        """The request as it is sent, with the secrets that are not stored. Raises `ExpressionError`."""
        upstream = self.policy.upstreams[self.op.upstream]
        request = self._with_secrets(snapshot, upstream, permit.outgoing)
        return self._signed(snapshot, upstream, request, permit) if upstream.sign else request

    def outcome(self, snapshot: Snapshot, reply: Reply) -> Outcome:
        if reply.failure or reply.response is None:
            return by_failure(reply)
        if self.match is None:
            return Outcome(
                State.UNKNOWN, "The upstream answered, but the policy no longer has a route for it."
            )
        response, route, params = reply.response, self.match.route, self.match.params

        def values(name: str) -> object:
            if name == "response":
                return responses.of_reply(reply, self.policy.limits)()
            return self.variables(snapshot, params)(name)

        def declared() -> Outcome | None:
            return by_rules(response.status, route.outcome, values)

        outcome = self.call.protocol.classify(self.call, reply, self.op, declared)
        if self.op.is_follow_up:
            return self._of_follow_up(snapshot, reply, outcome)
        return _checked(outcome, route, values) if outcome.state is State.SUCCEEDED else outcome

    def _of_follow_up(self, snapshot: Snapshot, reply: Reply, outcome: Outcome) -> Outcome:
        """The outcome of an undo or a confirm, where `outcome` is what it would be for a caller's write."""
        if outcome.state is State.SUCCEEDED and self.op.undoes and reply.response:
            outcome = (
                pending_undos.unfinished_outcome(self.request, reply.response, self.policy.limits) or outcome
            )
        return outcome if outcome.state is State.SUCCEEDED else self._already_gone(snapshot, reply) or outcome

    def watch_request(self, snapshot: Snapshot) -> Request | None:
        """The read that shows how a pending undo stands, if its reply says where to look."""
        upstream = self.policy.upstreams[self.op.upstream]
        accepted = stored_response(snapshot, self.op)
        if accepted is None or not PROTOCOLS[upstream.protocol].can_watch_undo:
            return None
        request = pending_undos.watch_request(upstream, self.request, accepted, self.policy.limits)
        return request and self._with_secrets(snapshot, upstream, request)

    def _with_secrets(self, snapshot: Snapshot, upstream: Upstream, request: Request) -> Request:
        credentials, secrets = self.credentials, []
        if source := self._source(snapshot):
            follow_up, values = source
            rendered = follow_up.render(values)
            secrets = secret_headers(follow_up, rendered, upstream)
            origin = StoredCall.load(
                snapshot, self.policy, snapshot.one(OPERATION, self.op.original_id or "")
            )
            inherited = without_headers(origin.inherited_headers(upstream.name), set(dict(rendered.headers)))
            credentials = credentials_in(upstream, replace(rendered, headers=rendered.headers + inherited))
            request = with_own_idempotency_key(upstream, request, inherited, keys.provider_key(self.op))
        if self.op.needs_callers_credentials or self.op.is_follow_up:
            require_withheld(upstream, self.request, credentials)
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
        return signatures.signed(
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

    def _already_gone(self, snapshot: Snapshot, reply: Reply) -> Outcome | None:
        # An `undo.done` that cannot be evaluated, on a reply of another shape, does not hold.
        with suppress(ExpressionError):
            match self._source(snapshot):
                case Undo(done=done), values if done:
                    if done.holds(values.plus(reply=responses.of_reply(reply, self.policy.limits))):
                        return Outcome(
                            State.SUCCEEDED, "The upstream says that it is already gone.", declared=True
                        )
        return None

    def _source(self, snapshot: Snapshot) -> tuple[FollowUp, Variables] | None:
        """For an undo or a confirm: the definition that it was made from, and what that may read."""
        if self.op.original_id is None:
            return None
        origin = StoredCall.load(snapshot, self.policy, snapshot.one(OPERATION, self.op.original_id))
        try:
            pinned = self.policy.pinned(snapshot, origin.op)
        except PolicyError as error:
            raise ExpressionError(str(error)) from None
        follow_up = undo_of(snapshot, origin.op, pinned) if self.op.undoes else pinned and pinned.confirm
        if pinned and isinstance(follow_up, Undo | Confirm):
            return follow_up, origin.follow_up_variables(snapshot, pinned)
        return None

    def _fields(self, variable: str) -> object:
        try:
            return self.call.fields(variable)
        except Refusal as refusal:
            raise ExpressionError(refusal.message) from None


class StoredWebhook(StoredCall):
    """A webhook goes to a receiver and not to an upstream, so it has no route."""

    @property
    def is_still_safe_to_resend(self) -> bool:
        return True

    def request_to_send(self, snapshot: Snapshot, permit: SendPermit) -> Request:
        return webhooks.signed_request(self.policy.receivers[self.op.upstream], permit)

    def outcome(self, snapshot: Snapshot, reply: Reply) -> Outcome:
        """Anything but a success is `unknown`, so that the webhook is sent again."""
        if reply.failure or reply.response is None:
            return by_failure(reply)
        status = reply.response.status
        state = State.SUCCEEDED if by_status(status) is State.SUCCEEDED else State.UNKNOWN
        return Outcome(state, f"The receiver answered {status}.")


def stored_call_of(policy: ActivePolicy, op: Operation, request: Request) -> StoredCall:
    """The stored call of an operation that a worker has taken up, which may be a webhook."""
    return (StoredWebhook if op.kind is OperationKind.WEBHOOK else StoredCall)(policy, op, request)


def _checked(success: Outcome, route: Route, values: Callable[[str], object]) -> Outcome:
    """Apply the route's `expect` and `key.interim` to a success."""
    if route.expect and (failing := unmet(route.expect, values)):
        return Outcome(State.UNKNOWN, f"The upstream reported a success, but {failing}.", unmet=failing)
    if route.key.interim:
        with suppress(ExpressionError):  # In doubt the success is final, so that it is not sent again.
            success.interim = route.key.interim.holds(values)
    return success


def undo_of(snapshot: Snapshot, op: Operation, pinned: PinnedDefinition | None) -> Undo | str | None:
    """A reservation that was confirmed is reversed by its confirm's undo."""
    if pinned is None:
        return None
    if op.confirmed_by and snapshot.one(OPERATION, op.confirmed_by).state is State.SUCCEEDED:
        return pinned.confirm.undo if pinned.confirm else None
    return pinned.undo


def secret_headers(follow_up: FollowUp, rendered: Request, upstream: Upstream) -> Headers:
    """Those of a follow-up's headers that are never stored, but rendered again for each attempt."""
    filled_in = {name for name, template in follow_up.headers.items() if "${" in template.source}
    return [
        pair for pair in rendered.headers if pair[0] in filled_in or is_credential_header(upstream, pair[0])
    ]


def account_headers(request: Request, key_headers: tuple[str, ...]) -> Headers:
    """The headers that say which account a call was for. A follow-up without them would go to another."""
    return [pair for pair in request.headers if pair[0] in key_headers]


def with_own_idempotency_key(upstream: Upstream, request: Request, inherited: Headers, key: str) -> Request:
    """A follow-up with `key` in place of its write's idempotency key, since one key gets one result.

    A probe does without this, since it may look for the write by that key.
    """
    spent = {pair for pair in inherited if upstream.holds_idempotency_key(pair[0])}
    headers = [(pair[0], quoted_like(pair[1], key)) if pair in spent else pair for pair in request.headers]
    return replace(request, headers=headers)


def as_follow_up_read(request: Request, upstream: Upstream, inherited: Headers) -> Request:
    """A follow-up read as it is sent. Its own headers and parameters come before any others."""
    own = {name for name, _ in request.headers} | {f"?{each.name}" for each in parameters_of(request.query)}
    others = with_credentials(
        upstream, replace(request, headers=[]), without_headers(for_follow_up(inherited), own)
    )
    return replace(others, headers=request.headers + without_headers(others.headers, own))
