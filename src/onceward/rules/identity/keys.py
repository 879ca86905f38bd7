"""The hashes that say which calls are the same, and the ids that are derived from them.

A write gets four hashes. Each answers one question about the operations that the ledger already has.

The **key** answers "is this a retry?". It covers the caller, the workflow, the step, the upstream, the
method, the path and the arguments. The route's `key` settings can ignore or normalize arguments, and add
headers. A write with a known key is identical to that operation, and `rules.repeats` decides what it gets.

The **fingerprint** answers "was this identical call recorded under other `key` settings?". It covers what the
key would cover if the route had no such settings. Editing them changes keys but not fingerprints, so an edit
does not let a recorded call run again. Under `scope: global` an operation stores the global fingerprint,
which leaves out the workflow and the step.

The **intent** answers "is this the same action with other arguments?". It is like the key, but of the
arguments it covers only the `key.intent` fields. Without those it covers no arguments if the call has a step,
and otherwise all of them. Under `scope: global` it leaves out the workflow and the step, and so the step does
not replace the arguments. Only one operation that has had or may have an effect can hold an intent. A write
with a new key and a held intent is refused as `arguments_changed`.

The **target** answers "could this be a reworded retry?". It covers the workflow, upstream, method, path and
`key.headers`, and no arguments. It is the safety net for a call with no step, which is refused while another
call to the same target has an unknown outcome. In a conversation, `as_write` leaves the workflow out of it.

A header that says what is done or for whom, such as `X-Amz-Target`, counts in all four as if `key.headers`
named it. Format 1 left those out, so a call that has one is also looked up without it.

A guarded function that is confirmed makes its writes `within` that call. For one with no step and no intent,
this counts in all but the target, unless `key.again` is false. Otherwise the function would have the very
writes replayed that it is meant to repeat.

Ledgers outlive releases, so no function here may ever return another result for the same input. If one did,
recorded calls would run again. `tests/rules/test_keys.py` pins the results.
"""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from onceward.model.messages import Headers, header
from onceward.model.records import Operation, OwnKeyUse
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import BY_FINGERPRINT, BY_KEY, Lookup
from onceward.policy.schema import KeyRules
from onceward.rules.arguments import Arguments
from onceward.rules.identity.headers import Role, role_of

ANONYMOUS = ""
"""The caller's name when the policy has no `callers`."""

_HOW_TO_NAME_A_WORKFLOW = "Send an Onceward-Workflow header, or put /_w/<workflow> before the path"


@dataclass(frozen=True, slots=True)
class Names:
    """Who makes a call, and the names that they give to its task and its action."""

    caller: str
    workflow: str | None
    step: str | None
    """A call that has no workflow has its `Idempotency-Key` here."""
    within: str | None = None
    """The id of the confirmed call of a function that makes this call."""


@dataclass(frozen=True, slots=True)
class Target:
    """Where a call goes."""

    upstream: str
    method: str
    path: str


@dataclass(slots=True)
class Identity:
    """The hashes of one write. The top of this file explains them."""

    workflow_id: str
    key: str
    fingerprint: str
    global_fingerprint: str
    intent: str
    arguments_hash: str
    """The hash of the arguments alone, after `key.ignore` and `key.normalize`."""
    target: str
    """The hash of the `Target` and the `key.headers`, within this workflow."""
    twin_target: str
    """The same, or a hash of its own for the writes within a confirmed function."""
    address: str
    """The caller, the `Target` and the headers in the key, as a text from which more hashes are made."""
    intent_scope: str
    """The workflow and the step as such a text, or an empty one under `scope: global`."""
    outer_scope: str | None
    """For a write within a confirmed function, the `intent_scope` that it would have outside."""
    key_headers: dict[str, str] | None
    """A digest of each header that follow-up calls inherit, by the header's name. All are part of the key."""
    has_no_step_or_intent: bool
    """Only its arguments tell this call from others to its target, so a reworded retry looks new."""

    @property
    def lookups(self) -> list[Lookup]:
        """The lookups that would find an operation of this very call in the ledger."""
        return [
            (BY_KEY, self.key),
            (BY_FINGERPRINT, self.fingerprint),
            (BY_FINGERPRINT, self.global_fingerprint),
        ]


def identify(
    names: Names,
    target: Target,
    headers: Headers,
    arguments: Arguments,
    rules: KeyRules,
    naming_headers: tuple[str, ...] = (),
) -> Identity:
    """Compute a write's hashes under its route's `key` settings.

    `headers` includes the call's credentials, since the settings may name one. `naming_headers` count
    whatever the settings, unless `key.ignore_headers` has them. Raises `identity_missing` if the call lacks a
    name or a field that is needed to recognise its retry.
    """
    _require_names(names, rules)
    header_names = rules.headers
    if rules.intent:
        # A credential in the query is left out of the arguments, but counts if `key.intent` names it.
        header_names += tuple(
            name for name, _ in headers if name.startswith("?") and name[1:] in rules.intent
        )
    counted = naming_headers and tuple(name for name in naming_headers if name not in rules.ignore_headers)
    key_headers = digest_headers(headers, header_names + counted) if header_names or counted else None

    ignore, normalize, is_global = rules.ignore, rules.normalize, rules.scope == "global"
    key_args = _hash_digest(b"arguments", arguments.canonical(ignore, normalize))
    all_args = _hash_digest(b"arguments", arguments.canonical()) if ignore or normalize else key_args
    if rules.intent is not None:
        intent_args = _hash_digest(b"intent fields", arguments.digest_of_fields(rules.intent, normalize))
    else:
        intent_args = "" if names.step and not is_global else key_args

    caller, workflow_and_step = _frame_list(names.caller), _frame_list(names.workflow or "", names.step or "")
    outer_scope = None
    if names.within and rules.again and not (names.step or rules.intent or is_global):
        outer_scope = workflow_and_step
        workflow_and_step += _frame_list(names.within)
    intent_scope = "0:" if is_global else workflow_and_step
    address = _frame_address(target, digest_headers(headers, naming_headers) if naming_headers else None)
    address_and_headers = _frame_address(target, key_headers) if key_headers or naming_headers else address
    if counted and key_headers:
        inherited = (*header_names, *(name for name in counted if role_of(name) is Role.ACCOUNT))
        key_headers = {name: key_headers[name] for name in inherited} or None

    # `32:` is the frame of a short hash, and `0:` that of an empty text. See `_frame`.
    fingerprint = _short_hash("fingerprint", f"{caller}{workflow_and_step}{address}32:{all_args}")
    workflow = workflow_id_for_call(names, fingerprint)
    target_hash = _short_hash("target", f"32:{workflow}{address_and_headers}")
    return Identity(
        workflow_id=workflow,
        key=_hash("key", f"{caller}{workflow_and_step}{address_and_headers}32:{key_args}"),
        fingerprint=fingerprint,
        global_fingerprint=_short_hash("global fingerprint", f"{caller}{address}32:{all_args}"),
        intent=_short_hash(
            "intent", f"{caller}{intent_scope}{address_and_headers}{len(intent_args)}:{intent_args}"
        ),
        arguments_hash=key_args,
        target=target_hash,
        twin_target=pointer_id("within", target_hash, intent_scope) if outer_scope else target_hash,
        address=caller + address_and_headers,
        intent_scope=intent_scope,
        outer_scope=outer_scope,
        key_headers=key_headers,
        has_no_step_or_intent=names.step is None and rules.intent is None,
    )


def workflow_id(caller: str, name: str) -> str:
    return _short_hash("workflow", _frame_list(caller, name))


def workflow_id_for_call(names: Names, fingerprint: str) -> str:
    """Return the id of the call's workflow.

    A call that names none gets a nameless workflow, whose id comes from its `Idempotency-Key`, or else from
    its fingerprint.
    """
    if names.workflow:
        return workflow_id(names.caller, names.workflow)
    return _short_hash(
        "nameless workflow", _frame_list(names.caller, names.step or "", "" if names.step else fingerprint)
    )


@lru_cache(maxsize=1024)
def operation_id(key: str, generation: int) -> str:
    """Return the id of an operation. `generation` is the number of earlier operations that had this key."""
    return _format_as_uuid(_hash("operation", _frame(key) + _frame(str(generation))))


def provider_key(op: Operation) -> str:
    """Return the idempotency key that the upstream gets for the operation: the caller's, or a derived one."""
    if op.own_key and op.own_key_use is OwnKeyUse.PROVIDER_KEY:
        return op.own_key
    return _format_as_uuid(_hash("provider key", _frame(op.id) + _frame(str(op.provider_key_round))))


def tally_id(*names: str) -> str:
    """Return the id of the row that counts something, such as a caller's budget or a read's repeats."""
    return _short_hash("tally", _frame_list(*names))


def pointer_id(kind: str, *names: str) -> str:
    """Return the id of a pointer. `rules.repeats.pointers` lists the kinds.

    Only the last name may be a caller's text with a NUL in it, so joining them is enough to keep them apart.
    """
    return sha256("\0".join((kind, *names)).encode("utf-8", "surrogatepass")).hexdigest()[:32]


def own_key_pointer_id(identity: Identity, own_key: str) -> str:
    """A caller's own key names an operation for that caller and target, in any workflow."""
    return pointer_id("own key", identity.address, own_key)


@lru_cache(maxsize=1024)
def run_hash(run: str) -> str:
    """Return the short form of a run's name, for the rows that remember several."""
    return _hash("run", _frame(run))[:12]


def internal_key(*names: str) -> str:
    """Return the key of an operation that Onceward itself makes: an undo, a confirm or a webhook."""
    return _hash("own key", _frame_list(*names))


def digest_headers(headers: Headers, names: tuple[str, ...]) -> dict[str, str]:
    return {name: _short_hash("header", _frame_list(header(headers, name))) for name in names}


def salt_header_digests(op: Operation, digests: dict[str, str]) -> dict[str, str]:
    """Return the digests as the operation stores them. They are salted, since one may be of a secret."""
    return {
        name: _short_hash("stored header", _frame(op.id) + _frame(digest)) for name, digest in digests.items()
    }


def credential_hash(op: Operation, credentials: Headers) -> str | None:
    """Hash the credentials, or return None if there are none.

    The operation's id is the salt, so that equal credentials cannot be matched across rows.
    """
    if not credentials:
        return None
    return _hash(
        "credential",
        _frame(op.id) + _frame_list(*(part for pair in sorted(credentials) for part in pair)),
    )


def required_credential_hash(op: Operation, identifying: Headers) -> str | None:
    """Return the `credentials_hash` of an operation whose call had secrets.

    There is a hash even if none of those secrets identifies the caller. Its presence records that only a
    caller who has the secrets can have the call sent.
    """
    return credential_hash(op, identifying or [("", "")])


def require_workflow(names: Names) -> None:
    """Refuse a call that names no workflow."""
    if not names.workflow:
        raise Refusal(
            Code.IDENTITY_MISSING,
            f"Nothing was sent: this call must name its workflow. {_HOW_TO_NAME_A_WORKFLOW}.",
        )


def _require_names(names: Names, rules: KeyRules) -> None:
    """Refuse a write whose retry could not be recognised, or that lacks a workflow that its route needs."""
    if rules.require_workflow:
        require_workflow(names)
    if not names.workflow and names.step is None and rules.scope != "global":
        raise Refusal(
            Code.IDENTITY_MISSING,
            f"Nothing was sent: a retry of this write could not be recognised. {_HOW_TO_NAME_A_WORKFLOW}, "
            "or send an Idempotency-Key.",
        )


def _frame_address(target: Target, header_digests: dict[str, str] | None) -> str:
    headers = map(":".join, sorted(header_digests.items())) if header_digests else ()
    return _frame_list(target.upstream, target.method, target.path, *headers)


def _frame(text: str) -> str:
    """Prefix a text with its length in bytes and a colon, so that its end cannot be mistaken."""
    return f"{len(text.encode('utf-8', 'surrogatepass'))}:{text}"


def _frame_list(*texts: str) -> str:
    """Frame each text, and then the whole, so that no two lists give the same result."""
    framed = ""
    for text in texts:
        framed += f"{len(text)}:{text}"
    return f"{len(framed)}:{framed}" if framed.isascii() else _frame(framed)


def _hash(purpose: str, parts: str) -> str:
    """Hash framed parts after a purpose, which keeps hashes of different kinds apart."""
    return sha256(f"{len(purpose)}:{purpose}{parts}".encode("utf-8", "surrogatepass")).hexdigest()


def _short_hash(purpose: str, parts: str) -> str:
    """Return 128 bits of `_hash`, which is more than an operation's id holds, at half the index size."""
    return _hash(purpose, parts)[:32]


def _hash_digest(purpose: bytes, digest: bytes) -> str:
    """Like `_short_hash`, for one part that is 32 raw bytes."""
    return sha256(b"%d:%b32:%b" % (len(purpose), purpose, digest)).hexdigest()[:32]


def _format_as_uuid(digest: str) -> str:
    """Format the start of a hexadecimal digest as a version 4 UUID."""
    variant = "89ab"[int(digest[16], 16) & 3]
    return f"{digest[:8]}-{digest[8:12]}-4{digest[13:16]}-{variant}{digest[17:20]}-{digest[20:32]}"
