"""TLS on the proxy's own ports: the options of `serve`, and what the other commands trust."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from onceward.cli.shared.output import BAD_USAGE, fail
from onceward.cli.shared.settings import ADMIN_CERT

if TYPE_CHECKING:
    from onceward.wire.certificates import Certificates


_KEY_HELP = "Its private key, unless that file holds it too."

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
