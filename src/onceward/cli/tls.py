"""TLS on the proxy's own ports: the options of `serve`, and what the other commands trust."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from onceward.cli.console import BAD_USAGE, fail

if TYPE_CHECKING:
    from ssl import SSLContext

    from onceward.wire.certificates import Certificates

ADMIN_CERT = "ONCEWARD_ADMIN_TLS_CERT"
ADMIN_CA = "ONCEWARD_ADMIN_TLS_CA"

_KEY_HELP = "Its private key, unless that file holds it too."
_CERTIFICATE = re.compile("-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)

CertOption = Annotated[
    Path | None,
    typer.Option(envvar="ONCEWARD_TLS_CERT", metavar="FILE", help="Serve agents over TLS, with this chain."),
]
KeyOption = Annotated[Path | None, typer.Option(envvar="ONCEWARD_TLS_KEY", metavar="FILE", help=_KEY_HELP)]
AdminCertOption = Annotated[
    Path | None,
    typer.Option(envvar=ADMIN_CERT, metavar="FILE", help="Serve operators over TLS, with this chain."),
]
AdminKeyOption = Annotated[
    Path | None, typer.Option(envvar="ONCEWARD_ADMIN_TLS_KEY", metavar="FILE", help=_KEY_HELP)
]


class PortCertificates(NamedTuple):
    caller: "Certificates | None"
    admin: "Certificates | None"


def port_certificates(cert: Path | None, key: Path | None, prefix: str) -> "Certificates | None":
    """`prefix` is what the two options begin with."""
    from onceward.wire.certificates import Certificates, PemFiles

    if key and not cert:
        fail(f"{prefix}-key goes with a certificate: give {prefix}-cert too.", BAD_USAGE)
    try:
        return Certificates(PemFiles(cert=cert, key=key), serving=True) if cert else None
    except ValueError as error:
        fail(f"{prefix}-cert cannot be used: {error}.", BAD_USAGE)


def operator_trust() -> "SSLContext | None":
    """What a command checks the operator port against, if the environment says."""
    import ssl

    variable = next(filter(os.environ.get, (ADMIN_CA, ADMIN_CERT)), None)
    if variable is None:
        return None
    try:
        if variable == ADMIN_CA:
            return ssl.create_default_context(cafile=os.environ[variable])
        # Beside the proxy, its port has no name that a certificate would bear: accept exactly its own.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(cadata=_CERTIFICATE.findall(Path(os.environ[variable]).read_text())[0])
    except (OSError, ValueError, IndexError):
        fail(f"{variable} should name a readable file of PEM certificates.", BAD_USAGE)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    context.check_hostname = False
    return context
