"""Handles the secrets that a caller sends for the upstream, which the ledger must not store.

They are taken out of a request before it is stored, and a mark (a salted hash) is left for each. They are put
back when the request is sent. Those that identify the caller are compared with a retry's.

Here `credentials` always means a list of name and value pairs. A header is its name and its value. A query
parameter is `?` and its name, with its value still escaped as it was written.
"""

import re
from collections.abc import Iterator
from urllib.parse import quote

from onceward.model.messages import HOP_BY_HOP, Headers, Request, header, with_parameters_of
from onceward.model.secret_names import Secret, secret_in_cookie, secret_in_parameter, secret_named
from onceward.model.secret_texts import hide_in_url
from onceward.policy.expressions import ExpressionError
from onceward.policy.schema import Upstream
from onceward.rules.arguments.query_secrets import (
    MARK,
    QueryParameter,
    is_mark_of,
    mark_of,
    parameters_of,
    unescape_parameter,
)

WITHHELD_HEADER = "onceward-withheld"
"""This header of a stored request lists the name and mark of each withheld header. It is never sent."""

_MAX_MARKS = 32
_MIN_ECHO_CHARS = 6
"""A shorter secret is not searched for in a response."""
_SIGNING_HEADER = re.compile(r"(.*-)?(date|timestamp|nonce)|signature-input|amz-sdk-(invocation-id|request)")
"""A signature covers these headers, and each try renews them. So they are withheld along with it."""
_SIGNED_AUTHORIZATION = re.compile(
    r"(?:AWS4|GOOG4)-|(?:AWS|SharedKey\w*|Signature) |OAuth .*oauth_signature="
)
"""Matches an `Authorization` that is a signature rather than a token."""
_SIGNER_ID = re.compile(
    r"\bCredential=([^/,\s]+)|^(?:AWS|SharedKey\w*) ([^:\s]+):"
    r'|\b(?:key[iI]d|oauth_consumer_key|oauth_token)="([^"]+)'
)
"""Finds the id of the signing key within a signature's header."""
_SCOPED_KEY_ID = re.compile(r"x-(amz|goog|oss)-credential")
"""Names whose value is a key's id, followed by a slash and the day of signing."""
_BALANCER_COOKIE = re.compile(r"AWS[AE]LB.*|GCI?LB|ARRAffinity.*|BIGipServer.*|__cf_bm|__cflb|_cfuvid")
"""Cookies that well-known load balancers set. They do not say who is calling."""
_WORD_START = re.compile(r"(?<![0-9A-Za-z])\S")


# Taking secrets out of a request.


def is_credential_header(upstream: Upstream, name: str) -> bool:
    """Whether the upstream lists the header as secret, or its name marks it as one."""
    return name in upstream.credential_headers or secret_named(name) is not None


def split_credentials(upstream: Upstream, headers: Headers) -> tuple[Headers, Headers]:
    """Split headers into those that may be stored and the caller's credentials.

    A header that the upstream's `headers` replace is in neither list. A header whose value is a URL with a
    secret counts as a credential, and so do the date and nonce beside a signature.
    """
    plain: Headers = []
    credentials: Headers = []
    listed, replaced = upstream.credential_headers, upstream.headers
    for pair in headers:
        name, value = pair
        if name not in replaced:
            is_secret = name in listed or secret_named(name) or hide_in_url(value) != value
            (credentials if is_secret else plain).append(pair)
    if credentials and any(_is_signature(*pair) for pair in credentials):
        credentials += [pair for pair in plain if _SIGNING_HEADER.fullmatch(pair[0])]
        plain = [pair for pair in plain if not _SIGNING_HEADER.fullmatch(pair[0])]
    return plain, credentials


def query_credentials(query: str) -> Headers:
    """Return the secrets in a query. A mark in a stored query is not a secret, and is skipped."""
    secrets = (each for each in parameters_of(query) if each.secret and not each.is_withheld)
    return [(f"?{each.name}", each.written.partition("=")[2]) for each in secrets]


def credentials_in(upstream: Upstream, request: Request) -> Headers:
    """Return the secrets in a request's headers and query."""
    return split_credentials(upstream, request.headers)[1] + query_credentials(request.query)


def withhold_secrets(request: Request, plain: Headers, credentials: Headers, salt: str) -> Request:
    """Return the request as it is stored: with only the `plain` headers, and a mark for each secret."""
    query = request.query and "&".join(
        each.with_value(mark_of(each.secret, each.value, salt)) if each.secret else each.written
        for each in parameters_of(request.query)
    )
    marks = [
        f"{name}={mark_of(Secret.CREDENTIAL, value, salt)}"
        for name, value in _echoable_values(credentials)
        if not name.startswith("?")
    ]
    headers = [*plain, (WITHHELD_HEADER, " ".join(marks[:_MAX_MARKS]))] if marks else plain
    return Request(request.method, request.path, query, headers, request.body)


# Putting secrets back.


def with_credentials(upstream: Upstream, request: Request, credentials: Headers) -> Request:
    """Return the request as it is sent, with the caller's credentials and the policy's headers and query.

    Where both give the same name, the policy's value wins.
    """
    if not (credentials or upstream.headers or upstream.query or header(request.headers, WITHHELD_HEADER)):
        return request
    given = [pair for pair in credentials if not pair[0].startswith("?")]
    replaced = {WITHHELD_HEADER, *(name for name, _ in given)}
    headers = [pair for pair in request.headers if pair[0] not in replaced] + given
    if upstream.headers:
        headers = [pair for pair in headers if pair[0] not in upstream.headers]
        # Each character of a header stands for one byte, and the policy's values are sent as UTF-8.
        headers += [(name, value.encode().decode("latin-1")) for name, value in upstream.headers.items()]
    query = (
        restore_query_secrets(request.query, credentials) if len(given) < len(credentials) else request.query
    )
    if upstream.query:
        query = with_parameters_of(upstream.query, query)
    return Request(request.method, request.path, query, headers, request.body)


def restore_query_secrets(query: str, credentials: Headers) -> str:
    """Put the secrets back into a stored query.

    Each goes to its original place, or else to the end. A mark for which no secret is given is dropped.
    """
    unplaced: dict[str, list[str]] = {}
    for name, value in credentials:
        unplaced.setdefault(name, []).append(value)
    written = []
    for each in parameters_of(query):
        if each.secret and (values := unplaced.get(f"?{each.name}")):
            written.append(each.with_value(values.pop(0)))
        elif not each.is_withheld:
            written.append(each.written)
    rest = _as_query([(name, value) for name, values in unplaced.items() for value in values])
    return "&".join([*written, rest] if rest else written)


def with_query_secrets_from_headers(stored: Request, credentials: Headers, headers: Headers) -> Headers:
    """Add the secrets that the stored query lacks, where the caller API was given them as headers.

    For example, the header `Api-Key` supplies `?api_key`.
    """
    given = {name.replace("_", "-"): value for name, value in headers}
    withheld = [(each.name, _as_header(each)[0]) for each in parameters_of(stored.query) if each.is_withheld]
    return credentials + [
        (f"?{name}", quote(given[header_name], safe="", encoding="latin-1"))
        for name, header_name in withheld
        if header_name in given
    ]


def require_withheld_secrets(upstream: Upstream, stored: Request, credentials: Headers) -> None:
    """Raise `ExpressionError` if the call was made with a secret that `credentials` do not supply."""
    needed = {each.partition("=")[0] for each in header(stored.headers, WITHHELD_HEADER).split()}
    if stored.query:
        needed |= {f"?{each.name}" for each in parameters_of(stored.query) if each.is_withheld}
    # Cookies are not required. Those that matter have been compared already, and a caller that has restarted
    # has lost its load balancer's.
    if needed and (missing := needed.difference(dict(credentials), upstream.headers, ["cookie"])):
        raise ExpressionError(f"the call was made with `{min(missing)}`, which is not stored; send that too")


def credentials_for_follow_up(credentials: Headers) -> Headers:
    """Return the credentials that a probe or another follow-up call inherits.

    A secret parameter that says what the call is about, such as a card number, is left out. The follow-up's
    own template decides on its arguments.
    """
    return [
        (name, value)
        for name, value in credentials
        if not name.startswith("?")
        or secret_in_parameter(name[1:], unescape_parameter(value)) is not Secret.ARGUMENT
    ]


# Comparing one caller's secrets with another's.


def api_callers_credentials(upstream: Upstream, headers: Headers) -> Headers:
    """Return the upstream's credentials from a request to the caller API, without Onceward's own headers.

    A header named `key` stands for the parameter `?key`.
    """
    own = [pair for pair in headers if pair[0] not in HOP_BY_HOP and not pair[0].startswith("onceward-")]
    return split_credentials(upstream, own)[1] + [
        ("?key", quote(value)) for name, value in own if name == "key"
    ]


def identifying_credentials(upstream: Upstream, credentials: Headers) -> Headers:
    """Return the parts of the credentials that say who is calling, and so must be the same in a retry.

    Whatever changes on each try is left out. A signature is reduced to the id of its key, where it names one.
    A query parameter becomes the header of the same name, so that the caller API can be given it as a header.
    The result is hashed and stored, so it must not change for the same input.
    """
    # The usual call has one bearer token and nothing else.
    if len(credentials) == 1 and credentials[0][0] == "authorization" and not _is_signature(*credentials[0]):
        return credentials
    parameters = parameters_of(_as_query(credentials))
    found = [_as_header(each) for each in parameters if each.secret is Secret.CREDENTIAL]
    signatures = [_as_header(each) for each in parameters if each.secret is Secret.SIGNATURE]
    cookies: Headers = []
    for name, value in credentials:
        if name == "cookie":
            cookies += _parse_cookies(value)
        elif name == "signature-input" or _is_signature(name, value):
            signers = ["".join(groups) for groups in _SIGNER_ID.findall(value)]
            found += [(f"{name} signer", each) for each in signers]
            if not signers:
                (found if name == "authorization" else signatures).append((name, value))
        elif not name.startswith("?") and _identifies_caller(upstream, name):
            found.append((name.replace("_", "-"), value))
    found += _identifying_cookies(upstream, cookies, found)
    ambiguous = [
        _as_header(each) for each in parameters if each.may_be_a_signature or each.may_be_a_signing_term
    ]
    has_clear_credential = any(pair not in ambiguous for pair in found)
    if not has_clear_credential and not any(
        is_credential_header(upstream, name) for name in upstream.headers
    ):
        # Nothing else tells one caller from another, so the signatures themselves are compared.
        return sorted(found + signatures)
    # Where the key's id identifies the caller, AWS's session token is not compared.
    if any(name == "authorization signer" or _SCOPED_KEY_ID.fullmatch(name) for name, _ in found):
        found = [pair for pair in found if pair[0] != "x-amz-security-token"]
    return sorted((name, _without_signing_scope(name, value)) for name, value in found)


def _identifying_cookies(upstream: Upstream, cookies: Headers, others: Headers) -> Headers:
    """Return the cookies that may say who is calling. `others` are the call's other credentials.

    Beside `Authorization`, only a cookie that is named as a secret counts. Without it, a cookie of any name
    may be the credential.
    """
    if not cookies:
        return []
    names = [*upstream.headers, *(name.removesuffix(" signer") for name, _ in others)]
    kept = [pair for pair in cookies if secret_in_cookie(pair[0]) is not Secret.PER_TRY]
    if "authorization" in names:
        kept = [pair for pair in kept if secret_in_cookie(pair[0])]
    elif others or any(secret_in_cookie(name) for name, _ in kept):
        kept = [pair for pair in kept if not _BALANCER_COOKIE.fullmatch(pair[0])]
    return [(f"cookie {name}", value) for name, value in kept]


def _identifies_caller(upstream: Upstream, name: str) -> bool:
    return name in upstream.credential_headers or secret_named(name) not in (None, Secret.PER_TRY)


def _without_signing_scope(name: str, value: str) -> str:
    """Cut a scoped key id down to the id, since the rest holds the day of signing."""
    return value.partition("/")[0] if _SCOPED_KEY_ID.fullmatch(name) else value


# Finding secrets in a text that is about to be shown.


def known_secret_values(upstream: Upstream, stored: Request | None) -> list[str]:
    """Return the policy's credentials for an upstream, and any that the stored request still holds."""
    held = [pair for pair in upstream.headers.items() if is_credential_header(upstream, pair[0])]
    held += query_credentials(upstream.query)
    return [
        value for _, value in _echoable_values(held + (credentials_in(upstream, stored) if stored else []))
    ]


def echoed_secrets(text: str, stored: Request) -> set[str]:
    """Return the withheld secrets of a stored request that appear in the text.

    Only their marks are known. A mark gives the secret's length, so each word of that length is hashed and
    compared with it.
    """
    found = set()
    starts = [start.start() for start in _WORD_START.finditer(text)]
    marks = list(MARK.finditer(f"{header(stored.headers, WITHHELD_HEADER)} {stored.query}"))
    for mark in marks[:_MAX_MARKS]:
        if (length := int(mark[2])) >= _MIN_ECHO_CHARS:
            words = {
                text[at : at + length] for at in starts if not text[at + length : at + length + 1].isalnum()
            }
            found |= {word for word in words if is_mark_of(mark[0], word)}
    return found


def _echoable_values(credentials: Headers) -> Iterator[tuple[str, str]]:
    """Yield each name with the part that an upstream might echo: a bare token, or one cookie's value."""
    for name, value in credentials:
        if name == "cookie":
            yield from ((name, each) for _, each in _parse_cookies(value)[: _MAX_MARKS // 2])
        else:
            yield name, unescape_parameter(value) if name.startswith("?") else value.rpartition(" ")[2]


# Helpers for all of the above.


def _is_signature(name: str, value: str) -> bool:
    if name == "authorization":
        return _SIGNED_AUTHORIZATION.match(value) is not None
    return secret_named(name) is Secret.SIGNATURE


def _as_query(credentials: Headers) -> str:
    """Join the query parameters among the credentials into a query."""
    return "&".join(
        f"{quote(name[1:], safe='[]')}={value}" for name, value in credentials if name.startswith("?")
    )


def _as_header(parameter: QueryParameter) -> tuple[str, str]:
    """Return the parameter as the header that stands for it."""
    return parameter.name.lower().replace("_", "-"), parameter.value


def _parse_cookies(value: str) -> Headers:
    parts = (each.strip().partition("=") for each in value.split(";"))
    return [(name, content) if equals else ("", name) for name, equals, content in parts]
