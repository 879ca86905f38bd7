"""Lets new TLS connections to a host resume a recent session, which saves checking its certificates again."""

import ssl
from dataclasses import dataclass
from typing import Any, cast


@dataclass(frozen=True, slots=True)
class ResumableSession:
    """A server that does not accept the session makes a full handshake instead. No early data is sent."""

    context: ssl.SSLContext
    session: ssl.SSLSession
    usable_until: float

    def as_context(self) -> ssl.SSLContext:
        """An event loop takes no session, but `wrap_bio` is all that it asks of a client's context."""
        return cast(ssl.SSLContext, self)

    def wrap_bio(self, *arguments: Any, **options: Any) -> ssl.SSLObject:
        options["session"] = self.session
        return self.context.wrap_bio(*arguments, **options)
