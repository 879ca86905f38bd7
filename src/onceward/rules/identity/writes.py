"""`Write`, which is a call that the ledger records, and `as_write`, which gives a call its keys."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from onceward.model.messages import Headers, Request, Response, without_parameters_of
from onceward.model.records import Delivery
from onceward.model.snapshot import POINTER, Lookup
from onceward.policy.router import Match
from onceward.policy.schema import KeyRules, Route, Upstream
from onceward.rules.arguments.likeness import Likeness, likeness_of
from onceward.rules.identity.calls import NO_OPTIONS, Call, Options
from onceward.rules.identity.credentials import query_credentials, split_credentials, withhold_secrets
from onceward.rules.identity.headers import headers_hash, naming_headers
from onceward.rules.identity.idempotency_keys import OwnKey, find_own_key
from onceward.rules.identity.kept_credentials import can_be_kept
from onceward.rules.identity.keys import (
    Identity,
    Names,
    identify,
    own_key_pointer_id,
    pointer_id,
    require_workflow,
)

ENDLESS_RUN = "endless"
"""The one run of a conversation."""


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
    headers_hash: str = ""
    """The hash of the headers whose meaning Onceward does not know."""
    likeness: Likeness | None = None
    """The hashes by which a twin is found, if the call can have one."""
    before_intent: tuple[Likeness, Sequence[str]] | None = None
    """The `likeness` and `twin_list_ids` that find twins from before the route had its `key.intent`."""
    outer_list_id: str = ""
    """Within a confirmed function, the id of the list in which calls outside it look for their twins."""
    own_key_id: str = ""
    path_id: str = ""
    twin_list_ids: Sequence[str] = ()
    """These three hold the ids of the pointers that `rules.repeats` looks up for a new write."""
    before: Response | None = None
    """The response to the route's `before` check, once the engine has fetched it."""
    credentials_are_kept: bool = False
    """This process keeps the credentials in memory, so that its workers can probe, resend and undo."""
    upstream: Upstream = field(init=False)
    route: Route = field(init=False)
    record_only: bool = field(init=False)
    """The call has no effect, and is recorded only for its answer."""

    def __post_init__(self) -> None:
        self.upstream, self.route = self.call.location.upstream, self.match.route
        self.record_only = self.match.kind != "write"

    @property
    def fingerprint(self) -> str:
        """The fingerprint that the call's operation stores."""
        is_global = self.route.key.scope == "global"
        return self.identity.global_fingerprint if is_global else self.identity.fingerprint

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
    def is_in_conversation(self) -> bool:
        """Whether its workflow was inferred by a wrapper, and so has one run and shares missed answers."""
        return self.options.workflow_is_inferred and not self.options.is_from_launch

    @property
    def run(self) -> str | None:
        if self.is_in_conversation:
            return ENDLESS_RUN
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


def as_write(call: Call, match: Match, names: Names, options: Options = NO_OPTIONS) -> Write:
    """Take the caller's secrets out of the request, and compute its identity.

    Raises a `Refusal` if the call lacks a name that it needs, or if its route reads arguments that are
    ambiguous.
    """
    route, request = match.route, call.request
    if route.reads_args:
        call.expression_variable("args")  # This refuses an ambiguous body before anything is sent.
    if policy_query := call.location.upstream.query:
        request = replace(request, query=without_parameters_of(policy_query, request.query))
    make = _as_step_of_plan if options.planned else _as_callers_write
    write = make(call, match, names, options, request)
    if route.deliver == "on_commit" or route.confirm or route.after or options.parent or options.sequence:
        require_workflow(names)
    if options.is_from_launch:
        write.credentials_are_kept = can_be_kept(write.upstream, write.credentials)
    if write.is_in_conversation:
        # A missed answer must be found from a later conversation too, which is another workflow.
        write.identity.target = pointer_id("inferred target", write.identity.address)
    if not write.record_only:
        _add_likeness(write)
    if names.workflow and not write.record_only:
        write.path_id = pointer_id(
            "path", write.identity.workflow_id, write.upstream.name, call.location.path.rstrip("/")
        )
    return write


def lookups_for_earlier_try(call: Call, names: Names, route: Route, rules: KeyRules) -> list[Lookup]:
    """Return where an earlier try of the call would be under these `key` settings, today or in format 1."""
    plain_headers, credentials = split_credentials(call.location.upstream, call.request.headers)
    headers, arguments = plain_headers + credentials, call.arguments
    own_key = (
        find_own_key(plain_headers, arguments, route.provider_key) if call.protocol.has_own_keys else None
    )
    todays_names = _with_key_as_step(names, own_key, rules)
    identity = identify(todays_names, call.target, headers, arguments, rules, naming_headers(headers))
    in_format_1 = identify(names, call.target, headers, arguments.with_secrets_compared() or arguments, rules)
    by_own_key: list[Lookup] = [(POINTER, own_key_pointer_id(identity, own_key.text))] if own_key else []
    return identity.lookups + in_format_1.lookups + by_own_key


def _as_step_of_plan(call: Call, match: Match, names: Names, options: Options, request: Request) -> Write:
    """A plan's step keeps its secrets. They are in the ledger already: in the plan, or in a response."""
    plain_headers, credentials = split_credentials(call.location.upstream, request.headers)
    headers, with_secrets = plain_headers + credentials, call.arguments.with_secrets_compared()
    arguments, naming, rules = with_secrets or call.arguments, naming_headers(headers), match.route.key
    identity = identify(names, call.target, headers, arguments, rules, naming)
    in_format_1 = identify(names, call.target, headers, arguments, rules) if naming else identity
    request = request.with_headers_and_body(headers, request.body)
    write = Write(call, match, names, options, request, [], identity, in_format_1 if with_secrets else None)
    write.format_1 = Format1Identity(in_format_1, key_is_step=False) if naming else None
    write.headers_hash = headers_hash(plain_headers, match.route)
    return write


def _as_callers_write(call: Call, match: Match, names: Names, options: Options, request: Request) -> Write:
    arguments, target, rules = call.arguments, call.target, match.route.key
    plain_headers, credentials = split_credentials(call.location.upstream, request.headers)
    headers = plain_headers + credentials
    naming = naming_headers(headers)
    in_query = query_credentials(request.query) if request.query else []
    credentials += in_query
    identity_with_secrets = None
    if with_secrets := arguments.with_secrets_compared():
        identity_with_secrets = identify(names, target, headers, with_secrets, rules)
        headers += in_query  # These were left out of the arguments, but `key.intent` can still name one.

    has_own_keys = match.kind == "write" and call.protocol.has_own_keys
    own_key = find_own_key(plain_headers, arguments, match.route.provider_key) if has_own_keys else None
    todays_names = _with_key_as_step(names, own_key, rules)
    identity = identify(todays_names, target, headers, arguments, rules, naming)
    stored = (
        withhold_secrets(request, plain_headers, credentials, salt=identity.key[:8])
        if credentials
        else request.with_headers_and_body(plain_headers, request.body)
    )

    write = Write(call, match, todays_names, options, stored, credentials, identity, identity_with_secrets)
    if naming or todays_names is not names:
        write.format_1 = Format1Identity(
            identify(names, target, headers, arguments, rules), todays_names is not names
        )
    write.own_key, write.headers_hash = own_key, headers_hash(plain_headers, match.route)
    if own_key:
        write.own_key_id = own_key_pointer_id(identity, own_key.text)
    return write


def _twin_list_ids(identity: Identity, likeness: Likeness) -> list[str]:
    """The id of the list for the write's action, and then of any for its facts and its target."""
    ids = [pointer_id("action", identity.address, identity.intent_scope, likeness.action)]
    if likeness.facts:
        ids += [pointer_id("facts", identity.twin_target, likeness.facts), identity.twin_target]
    return ids


def _with_key_as_step(names: Names, own_key: OwnKey | None, rules: KeyRules) -> Names:
    is_step = own_key and rules.idempotency_key == "step" and names.step is None
    return replace(names, step=own_key.as_step()) if own_key and is_step else names


def _add_likeness(write: Write) -> None:
    """A call can have a twin by the fields of its `key.intent`, or if it is unnamed and sets no state."""
    arguments, rules = write.call.arguments, write.route.key
    # `key.normalize` is not applied: it would drop a currency, and a likeness is looser in any case.
    if write.names.workflow and not (write.names.step or write.sets_a_state):
        has_several_runs = bool(write.run) and not write.is_in_conversation
        write.likeness = likeness_of(*arguments.compared_trees(rules.ignore, {}), with_facts=has_several_runs)
    if rules.intent:
        if write.likeness:
            write.before_intent = write.likeness, _twin_list_ids(write.identity, write.likeness)
        write.likeness = likeness_of(arguments.picked_fields(rules.intent, {}), keeps_prose=True)
    if write.likeness:
        write.twin_list_ids = _twin_list_ids(write.identity, write.likeness)
        if scope := write.identity.outer_scope:
            write.outer_list_id = pointer_id("action", write.identity.address, scope, write.likeness.action)
