"""Decides who may use the operator API and the console.

A token is always needed, even on loopback, because the agent can reach loopback too. Tokens come from the
policy's `operators` and from an environment variable. With neither, Onceward generates one in a file.
"""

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
MIN_TOKEN_CHARS = 32


class AccessError(Exception):
    """No usable operator token could be set up at start. The message says why, in one sentence."""


@dataclass(frozen=True, slots=True)
class OperatorIdentity:
    """The holder of one token for the operator port."""

    name: str
    token: str = field(repr=False)
    may_act: bool = True
    """This is false for a viewer, who may only read."""

    @property
    def actor(self) -> str:
        """The name under which the audit trail records this operator's actions."""
        return f"operator:{self.name}"


@dataclass(frozen=True, slots=True)
class OperatorAccess:
    """Everyone who may use the operator port, and the checks of their tokens."""

    operators: list[OperatorIdentity]
    token_file: Path | None = None
    """The file that holds the token, if Onceward generated one."""

    def authorize(self, request: Request) -> OperatorIdentity:
        """Return who sent an API request. Raises `Refusal` for a wrong token, or for a viewer's POST."""
        operator = self.identify(request.headers.get("authorization", ""))
        if operator is None:
            raise Refusal(Code.UNAUTHENTICATED, "Send an operator's token, as `Authorization: Bearer TOKEN`.")
        if request.method == "POST" and not operator.may_act:
            raise Refusal(Code.DENIED, "Nothing was changed: this token is a viewer's.")
        return operator

    def identify(self, authorization: str) -> OperatorIdentity | None:
        """Return the holder of the token in an `Authorization` header, or None if nobody holds it."""
        return TokenTable((each.token, each) for each in self.operators).holder_of(
            bearer_token(authorization)
        )


def access_for(policy: Policy, environ: Mapping[str, str]) -> OperatorAccess:
    """Collect the operators from the policy and the environment, or generate a token if there are none.

    Raises `AccessError`.
    """
    operators = [
        OperatorIdentity(name, each.token, each.role == "operator") for name, each in policy.operators.items()
    ]
    if token := environ.get(TOKEN_VARIABLE, "").strip():
        if any(token == each.token for each in policy.callers.values()):
            raise AccessError(f"{TOKEN_VARIABLE} is also a caller's token: give the operator one of its own.")
        operators.append(OperatorIdentity("default", _checked_token(token, TOKEN_VARIABLE)))
    if operators:
        return OperatorAccess(operators)
    if policy.has_approvals:
        raise AccessError(
            "This policy has approvals, and an agent could read a generated token to approve its calls: "
            f"set {TOKEN_VARIABLE}, or list `operators` in the policy."
        )
    return OperatorAccess([OperatorIdentity("default", _generated_token())], TOKEN_FILE.absolute())


def _generated_token() -> str:
    """Return the token in `TOKEN_FILE`, which is created if it is missing and made private if it is not."""
    try:
        if not TOKEN_FILE.exists():
            _write_token()
        if TOKEN_FILE.stat().st_mode & 0o077:
            TOKEN_FILE.chmod(0o600)
        return _checked_token(TOKEN_FILE.read_text(errors="replace").strip(), f"The token in {TOKEN_FILE}")
    except OSError as error:
        raise AccessError(
            f"The operator token cannot be kept in {TOKEN_FILE.absolute()} ({error.strerror}): "
            f"set {TOKEN_VARIABLE} instead."
        ) from None


def _write_token() -> None:
    """Write a draft and link it into place, so that replicas which start together agree on one token."""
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


def _checked_token(token: str, source: str) -> str:
    """Return the token if it is fit for use. `source` names where it came from, for the error."""
    if not (token.isascii() and token.isprintable()):
        raise AccessError(f"{source} must be one line of printable ASCII, or no header could carry it.")
    if len(token) < MIN_TOKEN_CHARS:
        raise AccessError(
            f"{source} must be at least {MIN_TOKEN_CHARS} characters: try `openssl rand -hex 32`."
        )
    return token
