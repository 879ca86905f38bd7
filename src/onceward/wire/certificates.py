"""TLS contexts made from PEM files, and made again when the files change."""

import ssl
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn

REFUSED_OURS = "the upstream refused the proxy's client certificate, or wanted one"

_ALERTS_ABOUT_OURS = (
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
    ca: Path | None = None
    cert: Path | None = None
    key: Path | None = None
    """None where `cert` holds it."""


class Certificates:
    def __init__(self, files: PemFiles, *, serving: bool = False) -> None:
        """Raises `ValueError`, which names the file at fault."""
        self.files, self._serving = files, serving
        self._contents = self._read()
        self.context = self._load()

    def read_again(self) -> None:
        """Raises `ValueError`, and keeps the old context, if the files have become unusable."""
        if (contents := self._read()) != self._contents:
            self.context, self._contents = self._load(), contents

    def for_listening(self) -> ssl.SSLContext:
        """A listener keeps its context for good, so this one hands each handshake to the newest."""

        def hand_over(connection: ssl.SSLSocket | ssl.SSLObject, *_: object) -> None:
            connection.context = self.context

        self.context.sni_callback = hand_over
        return self.context

    def _read(self) -> list[bytes]:
        try:
            return [path.read_bytes() for path in (self.files.ca, self.files.cert, self.files.key) if path]
        except OSError as error:
            raise ValueError(f"cannot read {error.filename} ({error.strerror})") from None

    def _load(self) -> ssl.SSLContext:
        ca, cert, key = self.files.ca, self.files.cert, self.files.key

        def no_passphrase() -> NoReturn:
            raise ValueError(f"{key or cert} is encrypted; give a key with no passphrase")

        purpose = ssl.Purpose.CLIENT_AUTH if self._serving else ssl.Purpose.SERVER_AUTH
        try:
            context = ssl.create_default_context(purpose, cafile=ca)
        except OSError:
            raise ValueError(f"{ca} holds no certificate; it should be PEM") from None
        try:
            if cert:
                context.load_cert_chain(cert, key, no_passphrase)
        except OSError as error:
            if "MISMATCH" in str(error):
                raise ValueError(f"the key in {key or cert} is not that of the certificate {cert}") from None
            raise ValueError(f"{cert} should hold a PEM certificate, and {key or 'also'} its key") from None
        return context


@cache
def system_context() -> ssl.SSLContext:
    return ssl.create_default_context()


def refuses_ours(error: Exception | None) -> bool:
    """Whether the server ended the handshake over the certificate that it was, or was not, shown."""
    return isinstance(error, ssl.SSLError) and str(getattr(error, "reason", "")).endswith(_ALERTS_ABOUT_OURS)
