"""The HTTP client with which `onceward operations` and `onceward workflows` call a running proxy.

It finds the operator's token and the certificates to trust, and turns every failure into a one-line message.
"""

import os
import re
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol
from urllib.parse import quote

import orjson
import typer

from onceward.cli.shared.addresses import parse_address
from onceward.cli.shared.output import BAD_USAGE, CHECK_FAILED, fail, printable
from onceward.cli.shared.settings import ADMIN_CA_VARIABLE, ADMIN_CERT_VARIABLE

if TYPE_CHECKING:
    from ssl import SSLContext

    import httpx

TIMEOUT_S = 60

_PEM_CERTIFICATE = re.compile("-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)

ReasonOption = Annotated[str, typer.Option(help="Your reason, which is recorded in the audit trail.")]


class OperatorClient(Protocol):
    """A way to reach the operator API: `ProxyClient` or `LedgerClient`."""

    def call(
        self, method: str, path: str, *, query: dict[str, Any] | None = None, body: object = None
    ) -> dict[str, Any]:
        """Make one request, and return its JSON answer. Exits on any failure or refusal.

        `path` is the part of the route after `/v1`.
        """


@dataclass(frozen=True, slots=True)
class ProxyClient:
    """An `OperatorClient` for the proxy that `--admin-listen` names."""

    admin: str

    def call(
        self, method: str, path: str, *, query: dict[str, Any] | None = None, body: object = None
    ) -> dict[str, Any]:
        import httpx

        admin, tls = self.admin, _tls_context()
        url = admin if "://" in admin else parse_address(admin, "--admin-listen").client_url(tls=bool(tls))
        request = build_request(method, f"{url.rstrip('/')}/v1{path}", query, body, _operator_token())
        no_api_message = (
            f"No operator API answered at {url}: start `onceward serve`, or give --admin-listen, "
            "as an https:// URL if that port serves TLS."
        )
        lost_answer_message = no_api_message
        if method == "POST":
            lost_answer_message += " The action may have gone through: check with `show`."

        try:
            with httpx.Client(timeout=TIMEOUT_S, trust_env=False, verify=tls or True) as client:
                response = client.send(request)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.UnsupportedProtocol) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                fail(
                    f"The certificate of {url} failed to verify: "
                    f"set {ADMIN_CA_VARIABLE}, or {ADMIN_CERT_VARIABLE}."
                )
            fail(no_api_message)
        except (httpx.HTTPError, ValueError):
            fail(lost_answer_message)

        answer = _parse_answer(response)
        if answer is None:
            # A 5xx may come from a gateway that passed the request on to the proxy.
            fail(lost_answer_message if response.is_server_error else no_api_message)
        exit_if_refused(response)
        return answer


def quote_segment(name: str) -> str:
    """Escape a name as one path segment. Dots are escaped too, or httpx would resolve `.` and `..`."""
    return quote(name, safe="", errors="surrogateescape").replace(".", "%2E")


def build_request(
    method: str, url: str, query: dict[str, Any] | None, body: object, token: str = ""
) -> "httpx.Request":
    """Return a request to the operator API. A parameter that is None is left out."""
    import httpx

    headers = {
        b"authorization": f"Bearer {token}".encode(errors="surrogateescape"),
        b"content-type": b"application/json",
        # The caller port refuses any request with this header. So if `--admin-listen` names that port by
        # mistake, the operator's token is not forwarded to an upstream.
        b"onceward-operator": b"1",
    }
    params = {name: value for name, value in (query or {}).items() if value is not None}
    try:
        content = None if body is None else orjson.dumps(body)
        return httpx.Request(method, url, params=params, content=content, headers=headers)
    except (ValueError, orjson.JSONEncodeError, httpx.InvalidURL) as error:
        fail(f"An argument cannot be sent: {printable(str(error))}.", BAD_USAGE)


def exit_if_refused(response: "httpx.Response") -> None:
    """If the operator API has answered with a refusal, print its message and exit."""
    if response.is_error:
        is_bad_usage = response.status_code == HTTPStatus.BAD_REQUEST
        fail(printable(response.json().get("message")), BAD_USAGE if is_bad_usage else CHECK_FAILED)


def _parse_answer(response: "httpx.Response") -> dict[str, Any] | None:
    """Return the response's JSON object, or None if something other than the operator API answered."""
    try:
        answer = response.json()
    except ValueError:
        return None
    # A refusal has `code`, a page has `data`, and an operation or a workflow has `state`.
    expected_members = ("code",) if response.is_error else ("data", "state")
    if not isinstance(answer, dict) or answer.keys().isdisjoint(expected_members):
        return None
    is_from_caller_port = "Onceward-Operator" in str(answer.get("message"))
    return None if is_from_caller_port else answer


def _operator_token() -> str:
    """Return the token from the environment, or else from the file that `serve` wrote."""
    from onceward.admin.access import TOKEN_FILE, TOKEN_VARIABLE

    try:
        return os.environ.get(TOKEN_VARIABLE, "").strip() or TOKEN_FILE.read_text().strip()
    except (OSError, ValueError):
        fail(
            f"The proxy needs an operator's token. Set {TOKEN_VARIABLE}, or run this in the folder where the "
            f"proxy wrote {TOKEN_FILE}. To use a ledger with no proxy, give --ledger, or name no proxy in "
            "--admin-listen or ONCEWARD_ADMIN_LISTEN.",
            BAD_USAGE,
        )


def _tls_context() -> "SSLContext | None":
    """Return a context that trusts the certificates named in the environment, or None if it names none."""
    import ssl

    variable = ADMIN_CA_VARIABLE if os.environ.get(ADMIN_CA_VARIABLE) else ADMIN_CERT_VARIABLE
    file = os.environ.get(variable)
    if not file:
        return None
    try:
        if variable == ADMIN_CA_VARIABLE:
            return ssl.create_default_context(cafile=file)
        return _context_trusting_only(_PEM_CERTIFICATE.findall(Path(file).read_text())[0])
    except (OSError, ValueError, IndexError):
        fail(f"{variable} should name a readable file of PEM certificates.", BAD_USAGE)


def _context_trusting_only(certificate: str) -> "SSLContext":
    """Return a context that accepts the operator port's own certificate, under any host name.

    A command that runs beside the proxy reaches it at a local address, which a certificate would not name.
    """
    import ssl

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(cadata=certificate)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    context.check_hostname = False
    return context
