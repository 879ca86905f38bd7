"""The options with which `serve` puts TLS on its own two ports, and the loading of their certificates."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from onceward.cli.shared.output import BAD_USAGE, fail
from onceward.cli.shared.settings import ADMIN_CERT_VARIABLE

if TYPE_CHECKING:
    from onceward.wire.certificates import Certificates

CertOption = Annotated[
    Path | None,
    typer.Option(
        envvar="ONCEWARD_TLS_CERT",
        metavar="FILE",
        help="Serve HTTPS to agents, with the certificate chain in this PEM file.",
    ),
]
KeyOption = Annotated[
    Path | None,
    typer.Option(
        envvar="ONCEWARD_TLS_KEY",
        metavar="FILE",
        help="The private key for --tls-cert, if it is in a separate file.",
    ),
]
AdminCertOption = Annotated[
    Path | None,
    typer.Option(
        envvar=ADMIN_CERT_VARIABLE,
        metavar="FILE",
        help="Serve HTTPS to operators, with the certificate chain in this PEM file.",
    ),
]
AdminKeyOption = Annotated[
    Path | None,
    typer.Option(
        envvar="ONCEWARD_ADMIN_TLS_KEY",
        metavar="FILE",
        help="The private key for --admin-tls-cert, if it is in a separate file.",
    ),
]


class PortCertificates(NamedTuple):
    """The certificates of the caller port and the operator port. A port with None serves plain HTTP."""

    caller: "Certificates | None"
    admin: "Certificates | None"


def load_port_certificates(cert: Path | None, key: Path | None, flag_prefix: str) -> "Certificates | None":
    """Load one port's certificate and key, if it has any. Exits if they cannot be used.

    `flag_prefix` is `--tls` or `--admin-tls`, so that a message can name the right option.
    """
    from onceward.wire.certificates import Certificates, PemFiles

    if key and not cert:
        fail(f"{flag_prefix}-key goes with a certificate: give {flag_prefix}-cert too.", BAD_USAGE)
    try:
        return Certificates(PemFiles(cert=cert, key=key), serving=True) if cert else None
    except ValueError as error:
        fail(f"{flag_prefix}-cert cannot be used: {error}.", BAD_USAGE)
