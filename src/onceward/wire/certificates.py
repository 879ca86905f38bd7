"""Builds TLS contexts from PEM files, and builds them again when the files change.

The proxy's own ports and its connections to upstreams both use these, so a certificate can be renewed without
a restart.
"""

import ssl
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn

CLIENT_CERTIFICATE_REFUSED = "the upstream refused the proxy's client certificate, or wanted one"
"""The cause that is reported for an error of which `is_client_certificate_refusal` is true."""

_CLIENT_CERTIFICATE_ALERTS = (
    "ALERT_BAD_CERTIFICATE",
    "ALERT_CERTIFICATE_EXPIRED",
    "ALERT_CERTIFICATE_REQUIRED",
    "ALERT_CERTIFICATE_REVOKED",
    "ALERT_CERTIFICATE_UNKNOWN",
    "ALERT_UNKNOWN_CA",
    "ALERT_UNSUPPORTED_CERTIFICATE",
)


@dataclass(frozen=True, slots=True)
class PemFiles:
    """The files that one TLS context is built from."""

    ca: Path | None = None
    """The authorities to trust. None means the system's."""
    cert: Path | None = None
    key: Path | None = None
    """The private key. None if the `cert` file holds it too."""


class Certificates:
    """A TLS `context` that `read_again` keeps up to date with its files."""

    def __init__(self, files: PemFiles, *, serving: bool = False) -> None:
        """Load the files, for a listening port if `serving` is set, and otherwise for outgoing connections.

        Raises a `ValueError` that names the file at fault.
        """
        self.files, self._serving = files, serving
        self._contents = self._read_files()
        self.context = self._build_context()

    def read_again(self) -> None:
        """Rebuild `context` if a file has changed.

        If the files have become unusable, this raises `ValueError` and keeps the old context.
        """
        if (contents := self._read_files()) != self._contents:
            self.context, self._contents = self._build_context(), contents

    def for_listening(self) -> ssl.SSLContext:
        """Return the context to give to a listening socket.

        A listener never changes its context, so this one switches each handshake to the current `context`.
        """

        def use_current_context(connection: ssl.SSLSocket | ssl.SSLObject, *_: object) -> None:
            connection.context = self.context

        self.context.sni_callback = use_current_context
        return self.context

    def _read_files(self) -> list[bytes]:
        try:
            return [path.read_bytes() for path in (self.files.ca, self.files.cert, self.files.key) if path]
        except OSError as error:
            raise ValueError(f"cannot read {error.filename} ({error.strerror})") from None

    def _build_context(self) -> ssl.SSLContext:
        ca, cert, key = self.files.ca, self.files.cert, self.files.key

        def refuse_passphrase() -> NoReturn:
            raise ValueError(f"{key or cert} is encrypted; give a key with no passphrase")

        purpose = ssl.Purpose.CLIENT_AUTH if self._serving else ssl.Purpose.SERVER_AUTH
        try:
            context = ssl.create_default_context(purpose, cafile=ca)
        except OSError:
            raise ValueError(f"{ca} holds no certificate; it should be PEM") from None
        try:
            if cert:
                context.load_cert_chain(cert, key, refuse_passphrase)
        except OSError as error:
            if "MISMATCH" in str(error):
                raise ValueError(f"the key in {key or cert} is not that of the certificate {cert}") from None
            raise ValueError(f"{cert} should hold a PEM certificate, and {key or 'also'} its key") from None
        return context


@cache
def system_context() -> ssl.SSLContext:
    """Return the shared context for outgoing connections that trust the system's authorities."""
    return ssl.create_default_context()


def is_client_certificate_refusal(error: Exception | None) -> bool:
    """Whether a server ended the handshake because our client certificate was bad or missing."""
    return isinstance(error, ssl.SSLError) and str(getattr(error, "reason", "")).endswith(
        _CLIENT_CERTIFICATE_ALERTS
    )
