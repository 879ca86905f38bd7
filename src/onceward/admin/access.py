"""Who may use the operator API. A token is always needed, since the agent shares the proxy's loopback."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from starlette.requests import Request

from onceward.model.refusals import Code, Refusal
from onceward.policy.schema import Policy
from onceward.wire.http.tokens import TokenTable, bearer_token

TOKEN_VARIABLE = "ONCEWARD_OPERATOR_TOKEN"
TOKEN_FILE = Path(".onceward/operator-token")
SHORTEST_TOKEN = 32


class AccessError(Exception):
    """Says in one sentence why no operator could be set up."""


@dataclass(frozen=True, slots=True)
class OperatorIdentity:
    name: str
    token: str = field(repr=False)
    may_act: bool = True

    @property
    def actor(self) -> str:
        return f"operator:{self.name}"


@dataclass(frozen=True, slots=True)
class OperatorAccess:
    operators: list[OperatorIdentity]
    token_file: Path | None = None
    """Set where the token was generated."""

    def actor_of(self, request: Request) -> str:
        return self.check(request.headers.get("authorization", ""), to_act=request.method == "POST").actor

    def check(self, authorization: str, *, to_act: bool) -> OperatorIdentity:
        found = TokenTable((each.token, each) for each in self.operators).holder_of(
            bearer_token(authorization)
        )
        if found is None:
            raise Refusal(Code.UNAUTHENTICATED, "Send an operator's token, as `Authorization: Bearer TOKEN`.")
        if to_act and not found.may_act:
            raise Refusal(Code.DENIED, "Nothing was changed: this token is a viewer's.")
        return found


def access_for(policy: Policy, environ: Mapping[str, str]) -> OperatorAccess:
    operators = [
        OperatorIdentity(name, each.token, each.role == "operator") for name, each in policy.operators.items()
    ]
    if token := environ.get(TOKEN_VARIABLE, "").strip():
        if any(token == each.token for each in policy.callers.values()):
            raise AccessError(f"{TOKEN_VARIABLE} is also a caller's token: give the operator one of its own.")
        operators.append(OperatorIdentity("default", _usable(token, TOKEN_VARIABLE)))
    if operators:
        return OperatorAccess(operators)
    if policy.has_approvals:
        raise AccessError(
            "This policy has approvals, and an agent could read a generated token to approve its calls: "
            f"set {TOKEN_VARIABLE}, or list `operators` in the policy."
        )
    return OperatorAccess([OperatorIdentity("default", _generated_token())], TOKEN_FILE.absolute())


def _generated_token() -> str:
    try:
        if not TOKEN_FILE.exists():
            _write_token()
        if TOKEN_FILE.stat().st_mode & 0o077:
            TOKEN_FILE.chmod(0o600)
        return _usable(TOKEN_FILE.read_text(errors="replace").strip(), f"The token in {TOKEN_FILE}")
    except OSError as error:
        raise AccessError(
            f"The operator token cannot be kept in {TOKEN_FILE.absolute()} ({error.strerror}): "
            f"set {TOKEN_VARIABLE} instead."
        ) from None


def _write_token() -> None:
    """Link a finished file into place, so that replicas which start together agree on one token."""
    TOKEN_FILE.parent.mkdir(mode=0o700, exist_ok=True)
    draft = TOKEN_FILE.with_suffix(f".{os.getpid()}")
    try:
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_hex(32) + "\n")
        os.link(draft, TOKEN_FILE)
    except FileExistsError:
        return
    finally:
        draft.unlink(missing_ok=True)


def _usable(token: str, source: str) -> str:
    if not (token.isascii() and token.isprintable()):
        raise AccessError(f"{source} must be one line of printable ASCII, or no header could carry it.")
    if len(token) < SHORTEST_TOKEN:
        raise AccessError(
            f"{source} must be at least {SHORTEST_TOKEN} characters: try `openssl rand -hex 32`."
        )
    return token
