"""Which calls are the same.

Ledgers outlive releases, so nothing here may ever give another result; tests pin it with vectors.

- The key says that a call is a retry.
- The intent says that it aims at the same effect, perhaps in other words.
- The fingerprint is the key as it would be under no `key` settings. It finds a recorded call again
  after those settings have been edited. Under `scope: global` it leaves out the workflow and the step.
"""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from onceward.model.messages import Headers, header
from onceward.model.records import Operation
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import BY_FINGERPRINT, BY_KEY, Lookup
from onceward.policy.schema import KeyRules
from onceward.rules.arguments import Arguments

ANONYMOUS = ""
"""The caller, where the policy names none."""

_HOW = "Send an Onceward-Workflow header, or put /_w/<workflow> before the path"


@dataclass(frozen=True, slots=True)
class Names:
    caller: str
    workflow: str | None
    step: str | None
    """With no workflow, the `Idempotency-Key`."""


@dataclass(frozen=True, slots=True)
class Target:
    upstream: str
    method: str
    path: str


@dataclass(slots=True)
class Identity:
    workflow_id: str
    key: str
    fingerprint: str
    global_fingerprint: str
    intent: str
    arguments_hash: str
    target: str
    """The target within this workflow."""
    key_headers: dict[str, str] | None
    has_no_step_or_intent: bool
    """Nothing but its arguments tells it from other calls to its target."""

    @property
    def lookups(self) -> list[Lookup]:
        """Where the ledger would have an operation of this very call."""
        return [
            (BY_KEY, self.key),
            (BY_FINGERPRINT, self.fingerprint),
            (BY_FINGERPRINT, self.global_fingerprint),
        ]


def identify(
    names: Names, target: Target, headers: Headers, arguments: Arguments, rules: KeyRules
) -> Identity:
    _require_names(names, rules)
    named = rules.headers
    if rules.intent:
        # A query's credential is no argument, unless the route says that it identifies the action.
        named += tuple(name for name, _ in headers if name.startswith("?") and name[1:] in rules.intent)
    key_headers = digest_headers(headers, named) if named else None
    ignore, normalize, is_global = rules.ignore, rules.normalize, rules.scope == "global"
    compared = _of_digest(b"arguments", arguments.canonical(ignore, normalize))
    whole = _of_digest(b"arguments", arguments.canonical()) if ignore or normalize else compared
    if rules.intent is not None:
        meant = _of_digest(b"intent fields", arguments.digest_of_fields(rules.intent, normalize))
    else:
        meant = "" if names.step and not is_global else compared

    caller, task = _texts(names.caller), _texts(names.workflow or "", names.step or "")
    aim = place = _texts(target.upstream, target.method, target.path)
    if key_headers:
        aim = _texts(target.upstream, target.method, target.path, *map(":".join, sorted(key_headers.items())))
    fingerprint = _short("fingerprint", f"{caller}{task}{place}32:{whole}")
    workflow = workflow_id_for_call(names, fingerprint)
    return Identity(
        workflow_id=workflow,
        key=_hash("key", f"{caller}{task}{aim}32:{compared}"),
        fingerprint=fingerprint,
        global_fingerprint=_short("global fingerprint", f"{caller}{place}32:{whole}"),
        intent=_short("intent", f"{caller}{'0:' if is_global else task}{aim}{len(meant)}:{meant}"),
        arguments_hash=compared,
        target=_short("target", f"32:{workflow}{aim}"),
        key_headers=key_headers,
        has_no_step_or_intent=names.step is None and rules.intent is None,
    )


def workflow_id(caller: str, name: str) -> str:
    return _short("workflow", _texts(caller, name))


def tally_id(*names: str) -> str:
    return _short("tally", _texts(*names))


def internal_key(*names: str) -> str:
    """The key of an operation that the proxy makes of its own accord."""
    return _hash("own key", _texts(*names))


def salt_header_digests(op: Operation, digests: dict[str, str]) -> dict[str, str]:
    """Digests of headers as they are stored, since one of them may be a credential."""
    return {name: _short("stored header", _part(op.id) + _part(digest)) for name, digest in digests.items()}


@lru_cache(maxsize=1024)
def operation_id(key: str, generation: int) -> str:
    return _uuid(_hash("operation", _part(key) + _part(str(generation))))


def provider_key(op: Operation) -> str:
    return _uuid(_hash("provider key", _part(op.id) + _part(str(op.provider_key_round))))


def credential_hash(op: Operation, credentials: Headers) -> str | None:
    """Salted with the operation's id, so that equal credentials cannot be matched across rows."""
    if not credentials:
        return None
    return _hash(
        "credential",
        _part(op.id) + _texts(*(part for pair in sorted(credentials) for part in pair)),
    )


def required_credential_hash(op: Operation, compared: Headers) -> str | None:
    """For a call that has secrets. Though none be compared, only a caller who has them can have it sent."""
    return credential_hash(op, compared or [("", "")])


def digest_headers(headers: Headers, names: tuple[str, ...]) -> dict[str, str]:
    return {name: _short("header", _texts(header(headers, name))) for name in names}


def require_workflow(names: Names) -> None:
    if not names.workflow:
        raise Refusal(Code.IDENTITY_MISSING, f"Nothing was sent: this call must name its workflow. {_HOW}.")


def _require_names(names: Names, rules: KeyRules) -> None:
    if rules.require_workflow:
        require_workflow(names)
    if not names.workflow and names.step is None and rules.scope != "global":
        raise Refusal(
            Code.IDENTITY_MISSING,
            f"Nothing was sent: a retry of this write could not be recognised. {_HOW}, "
            "or send an Idempotency-Key.",
        )


def workflow_id_for_call(names: Names, fingerprint: str) -> str:
    if names.workflow:
        return workflow_id(names.caller, names.workflow)
    return _short(
        "nameless workflow", _texts(names.caller, names.step or "", "" if names.step else fingerprint)
    )


def _texts(*texts: str) -> str:
    """Texts as one part, joined so that no two lists give the same one."""
    framed = ""
    for text in texts:
        framed += f"{len(text)}:{text}"
    return f"{len(framed)}:{framed}" if framed.isascii() else _part(framed)


def _part(text: str) -> str:
    """What is hashed is a purpose and then parts, each after its length in bytes and a colon."""
    return f"{len(text.encode('utf-8', 'surrogatepass'))}:{text}"


def _hash(purpose: str, parts: str) -> str:
    return sha256(f"{len(purpose)}:{purpose}{parts}".encode("utf-8", "surrogatepass")).hexdigest()


def _short(purpose: str, parts: str) -> str:
    """128 bits, which is more than an operation's id holds, at half the cost in every index."""
    return _hash(purpose, parts)[:32]


def _of_digest(purpose: bytes, digest: bytes) -> str:
    return sha256(b"%d:%b32:%b" % (len(purpose), purpose, digest)).hexdigest()[:32]


def _uuid(digest: str) -> str:
    variant = "89ab"[int(digest[16], 16) & 3]
    return f"{digest[:8]}-{digest[8:12]}-4{digest[13:16]}-{variant}{digest[17:20]}-{digest[20:32]}"
