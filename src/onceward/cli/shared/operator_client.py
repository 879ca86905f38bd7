"""How commands reach the operator API of a running proxy."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

import orjson
import typer

from onceward.cli.shared.addresses import read_address
from onceward.cli.shared.output import BAD_USAGE, CHECK_FAILED, fail, printable
from onceward.cli.shared.settings import ADMIN_CA, ADMIN_CERT

if TYPE_CHECKING:
    from ssl import SSLContext

    import httpx

TIMEOUT_S = 60

AdminOption = Annotated[
    str,
    typer.Option(
        "--admin-listen",
        envvar="ONCEWARD_ADMIN_LISTEN",
        metavar="HOST:PORT",
        help="The proxy's operator port, or its URL.",
    ),
]
CallerOption = Annotated[str | None, typer.Option(help="Whose, where the policy names callers.")]
ReasonOption = Annotated[str, typer.Option(help="Why, for the audit trail.")]


def ask(
    admin: str, method: str, path: str, *, query: dict[str, Any] | None = None, body: object = None
) -> dict[str, Any]:
    """The API's answer. Anything else ends the command."""
    import httpx

    trust = operator_trust()
    base_url = admin if "://" in admin else read_address(admin, "--admin-listen").url_with(tls=bool(trust))
    request = _request(method, f"{base_url.rstrip('/')}/v1{path}", query or {}, body)
    no_api = (
        f"No operator API answered at {base_url}: start `onceward serve`, or give --admin-listen, "
        "as an https:// URL if that port serves TLS."
    )
    in_doubt = f"{no_api} The action may have gone through: `show` will tell." if method == "POST" else no_api
    try:
        with httpx.Client(timeout=TIMEOUT_S, trust_env=False, verify=trust or True) as client:
            response = client.send(request)
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.UnsupportedProtocol) as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            fail(f"The certificate of {base_url} failed to verify: set {ADMIN_CA}, or {ADMIN_CERT}.")
        fail(no_api)
    except (httpx.HTTPError, ValueError):
        fail(in_doubt)
    answer = _answer_in(response)
    if answer is None:
        fail(in_doubt if response.is_server_error else no_api)
    if response.is_error:
        is_bad_usage = response.status_code == httpx.codes.BAD_REQUEST
        fail(printable(answer.get("message")), BAD_USAGE if is_bad_usage else CHECK_FAILED)
    return answer


def segment(name: str) -> str:
    """One path segment, whatever it holds. Dots are escaped too, or a client would fold `.` and `..` away."""
    return quote(name, safe="", errors="surrogateescape").replace(".", "%2E")


def _request(method: str, url: str, query: dict[str, Any], body: object) -> "httpx.Request":
    import httpx

    headers = {
        b"authorization": f"Bearer {_token()}".encode(errors="surrogateescape"),
        b"content-type": b"application/json",
        # The caller port refuses this header, and so never passes the token on should it be named by mistake.
        b"onceward-operator": b"1",
    }
    given = {name: value for name, value in query.items() if value is not None}
    try:
        content = None if body is None else orjson.dumps(body)
        return httpx.Request(method, url, params=given, content=content, headers=headers)
    except (ValueError, orjson.JSONEncodeError, httpx.InvalidURL) as error:
        fail(f"An argument cannot be sent: {printable(str(error))}.", BAD_USAGE)


def _answer_in(response: "httpx.Response") -> dict[str, Any] | None:
    """None if it comes from something other than the operator API."""
    try:
        answer = response.json()
    except ValueError:
        return None
    expected = ("code",) if response.is_error else ("data", "state")
    if not isinstance(answer, dict) or answer.keys().isdisjoint(expected):
        return None
    return None if "Onceward-Operator" in str(answer.get("message")) else answer


def _token() -> str:
    from onceward.admin.access import TOKEN_FILE, TOKEN_VARIABLE

    try:
        return os.environ.get(TOKEN_VARIABLE, "").strip() or TOKEN_FILE.read_text().strip()
    except (OSError, ValueError):
        fail(
            f"Set {TOKEN_VARIABLE}, or run this in the folder where the proxy wrote {TOKEN_FILE}.", BAD_USAGE
        )


_CERTIFICATE = re.compile("-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)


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
