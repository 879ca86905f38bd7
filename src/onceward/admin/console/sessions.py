"""Signing in to the console, and out again.

A session is a cookie that is signed with its operator's token, so every replica can check it, and changing
the token ends it. The ledger holds only the sessions that were signed out.

Browsers send a cookie to every port of its host, and the agent may be listening on one of them. So the cookie
only lets its holder read. An action also needs the CSRF token, which no page contains: the browser gets it
once, at sign-in, and keeps it in `localStorage`, which belongs to this port alone.
"""

import hmac
import re
import secrets
from dataclasses import dataclass

from starlette.requests import Request

from onceward.admin.access import OperatorAccess, OperatorIdentity
from onceward.admin.console.rendering import ROOT
from onceward.ledger import sign_outs
from onceward.ledger.store import Store
from onceward.model.refusals import Code, Refusal

COOKIE = "onceward_console"
LIFETIME_S = 12 * 3600

_COOKIE_VALUE = re.compile(r"(?P<expires_at>[0-9]{1,12})\.(?P<nonce>[0-9a-f]{32})\.[0-9a-f]{64}")


@dataclass(frozen=True, slots=True)
class ConsoleSession:
    operator: OperatorIdentity
    expires_at: int
    nonce: str
    """A random id, which tells this session from the operator's other sessions."""

    @property
    def cookie(self) -> str:
        return f"{self.expires_at}.{self.nonce}.{self._signature('cookie')}"

    @property
    def csrf_token(self) -> str:
        return self._signature("csrf")

    def check_csrf(self, given: str) -> None:
        if not hmac.compare_digest(self.csrf_token.encode(), given.encode()):
            raise Refusal(
                Code.UNAUTHENTICATED,
                "Nothing was changed: the form came without this session's CSRF token. "
                "Sign in again, with JavaScript allowed.",
            )

    async def end(self, store: Store) -> None:
        """Record the sign-out in the ledger, so that no copy of the cookie works on any replica."""
        await sign_outs.add(store, self.operator.name, self.nonce, self.expires_at)

    async def has_ended(self, store: Store) -> bool:
        return await sign_outs.has_ended(store, self.operator.name, self.nonce, self.expires_at)

    def _signature(self, purpose: str) -> str:
        signed = f"onceward console {purpose} {self.expires_at} {self.nonce} {self.operator.name}"
        return hmac.new(self.operator.token.encode(), signed.encode(), "sha256").hexdigest()


def new_session(operator: OperatorIdentity, now: float) -> ConsoleSession:
    return ConsoleSession(operator, int(now) + LIFETIME_S, secrets.token_hex(16))


def session_from_cookie(request: Request, access: OperatorAccess, now: float) -> ConsoleSession | None:
    """Return the session in the request's cookie, if it has not expired and some operator's token signed it.

    The session may still have been signed out, which `has_ended` tells.
    """
    cookie = _COOKIE_VALUE.fullmatch(request.cookies.get(COOKIE, ""))
    if cookie is None or int(cookie["expires_at"]) <= now:
        return None
    for operator in access.operators:
        session = ConsoleSession(operator, int(cookie["expires_at"]), cookie["nonce"])
        if hmac.compare_digest(session.cookie, cookie.group()):
            return session
    return None


def cookie_header(request: Request, session: ConsoleSession | None) -> tuple[str, str]:
    """Return the header that stores a session in the browser, or removes it if `session` is None."""
    value, age_s = (session.cookie, LIFETIME_S) if session else ("", 0)
    # TLS may end in front of the proxy, so only the browser's `Origin` shows that TLS was used.
    secure = "; Secure" if request.headers.get("origin", "").startswith("https:") else ""
    return "set-cookie", f"{COOKIE}={value}; Path={ROOT}; Max-Age={age_s}; HttpOnly; SameSite=Strict{secure}"


def refuse_other_origins(request: Request) -> None:
    """Refuse a form from another origin. `SameSite` alone would admit a page on another port of this host."""
    if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise Refusal(Code.DENIED, "Nothing was changed: the form was sent from outside the console.")
