"""A call's own secrets: kept out of the stored request, compared with a retry's, and put back for sending.

They travel as pairs. A header is its name and value. A query's parameter is `?` and its name, with its value
as it was written.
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
"""On a stored request, and never sent: the name and the mark of each header that was left out of it."""

_MOST_MARKS = 32
_SHORTEST_ECHO = 6
_SIGNING_HEADER = re.compile(r"(.*-)?(date|timestamp|nonce)|signature-input|amz-sdk-(invocation-id|request)")
"""What a signature covers and each try sets anew. A resend must have these from the try that signed it."""
_SIGNED_AUTHORIZATION = re.compile(
    r"(?:AWS4|GOOG4)-|(?:AWS|SharedKey\w*|Signature) |OAuth .*oauth_signature="
)
_SIGNER = re.compile(
    r"\bCredential=([^/,\s]+)|^(?:AWS|SharedKey\w*) ([^:\s]+):"
    r'|\b(?:key[iI]d|oauth_consumer_key|oauth_token)="([^"]+)'
)
_SCOPED_KEY_ID = re.compile(r"x-(amz|goog|oss)-credential")
_BALANCER_COOKIE = re.compile(r"AWS[AE]LB.*|GCI?LB|ARRAffinity.*|BIGipServer.*|__cf_bm|__cflb|_cfuvid")
_WORD_START = re.compile(r"(?<![0-9A-Za-z])\S")


def is_credential_header(upstream: Upstream, name: str) -> bool:
    return name in upstream.credential_headers or secret_named(name) is not None


def split_credentials(upstream: Upstream, headers: Headers) -> tuple[Headers, Headers]:
    """The headers that may be stored, and the caller's own credentials, less any that the policy replaces."""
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
    """Of a stored query, only those that it really holds."""
    secrets = (each for each in parameters_of(query) if each.secret and not each.is_withheld)
    return [(f"?{each.name}", each.written.partition("=")[2]) for each in secrets]


def credentials_in(upstream: Upstream, request: Request) -> Headers:
    return split_credentials(upstream, request.headers)[1] + query_credentials(request.query)


def api_callers_credentials(upstream: Upstream, headers: Headers) -> Headers:
    """Of a request to the caller API, whose headers include those meant for Onceward itself."""
    own = [pair for pair in headers if pair[0] not in HOP_BY_HOP and not pair[0].startswith("onceward-")]
    return split_credentials(upstream, own)[1] + [
        ("?key", quote(value)) for name, value in own if name == "key"
    ]


def with_query_secrets_from_headers(stored: Request, credentials: Headers, headers: Headers) -> Headers:
    """An asker's credentials, and the stored query's secrets that it has given as headers of their names."""
    given = {name.replace("_", "-"): value for name, value in headers}
    withheld = [(each.name, _as_header(each)[0]) for each in parameters_of(stored.query) if each.is_withheld]
    return credentials + [
        (f"?{name}", quote(given[spelt], safe="", encoding="latin-1"))
        for name, spelt in withheld
        if spelt in given
    ]


def withhold_secrets(request: Request, plain: Headers, credentials: Headers, salt: str) -> Request:
    """The request with only the `plain` headers, and with a mark in place of each secret."""
    query = request.query and "&".join(
        each.with_value(mark_of(each.secret, each.value, salt)) if each.secret else each.written
        for each in parameters_of(request.query)
    )
    marks = [
        f"{name}={mark_of(Secret.CREDENTIAL, value, salt)}"
        for name, value in _echoable(credentials)
        if not name.startswith("?")
    ]
    headers = [*plain, (WITHHELD_HEADER, " ".join(marks[:_MOST_MARKS]))] if marks else plain
    return Request(request.method, request.path, query, headers, request.body)


def with_credentials(upstream: Upstream, request: Request, credentials: Headers) -> Request:
    """The request with the caller's credentials put back, and the policy's in place of any others."""
    if not (credentials or upstream.headers or upstream.query or header(request.headers, WITHHELD_HEADER)):
        return request
    given = [pair for pair in credentials if not pair[0].startswith("?")]
    replaced = {WITHHELD_HEADER, *(name for name, _ in given)}
    headers = [pair for pair in request.headers if pair[0] not in replaced] + given
    if upstream.headers:
        headers = [pair for pair in headers if pair[0] not in upstream.headers]
        headers += [(name, value.encode().decode("latin-1")) for name, value in upstream.headers.items()]
    query = (
        restore_query_secrets(request.query, credentials) if len(given) < len(credentials) else request.query
    )
    if upstream.query:
        query = with_parameters_of(upstream.query, query)
    return Request(request.method, request.path, query, headers, request.body)


def restore_query_secrets(query: str, credentials: Headers) -> str:
    """Each secret goes back to its place, or else to the end. A mark that none replaces is left out."""
    waiting: dict[str, list[str]] = {}
    for name, value in credentials:
        waiting.setdefault(name, []).append(value)
    written = []
    for each in parameters_of(query):
        if each.secret and (values := waiting.get(f"?{each.name}")):
            written.append(each.with_value(values.pop(0)))
        elif not each.is_withheld:
            written.append(each.written)
    rest = _as_query([(name, value) for name, values in waiting.items() for value in values])
    return "&".join([*written, rest] if rest else written)


def require_withheld_secrets(upstream: Upstream, stored: Request, credentials: Headers) -> None:
    """Raises `ExpressionError` if a call was made with a secret that `credentials` cannot replace."""
    needed = {each.partition("=")[0] for each in header(stored.headers, WITHHELD_HEADER).split()}
    if stored.query:
        needed |= {f"?{each.name}" for each in parameters_of(stored.query) if each.is_withheld}
    # The cookies that matter are compared, and a caller that has restarted has lost its balancer's.
    if needed and (missing := needed.difference(dict(credentials), upstream.headers, ["cookie"])):
        raise ExpressionError(f"the call was made with `{min(missing)}`, which is not stored; send that too")


def credentials_for_follow_up(credentials: Headers) -> Headers:
    """Those that say who is calling. What the call is about is for the follow-up's own template to say."""
    return [
        (name, value)
        for name, value in credentials
        if not name.startswith("?")
        or secret_in_parameter(name[1:], unescape_parameter(value)) is not Secret.ARGUMENT
    ]


def identifying_credentials(upstream: Upstream, credentials: Headers) -> Headers:
    """What of them says who is calling, and so has to be the same in a retry.

    A parameter counts as the header of its name, so that the caller API can be given it as one.
    """
    if len(credentials) == 1 and credentials[0][0] == "authorization" and not _is_signature(*credentials[0]):
        return credentials
    parameters = parameters_of(_as_query(credentials))
    found = [_as_header(each) for each in parameters if each.secret is Secret.CREDENTIAL]
    signatures = [_as_header(each) for each in parameters if each.secret is Secret.SIGNATURE]
    cookies: Headers = []
    for name, value in credentials:
        if name == "cookie":
            cookies += _cookies(value)
        elif name == "signature-input" or _is_signature(name, value):
            signers = ["".join(groups) for groups in _SIGNER.findall(value)]
            found += [(f"{name} signer", each) for each in signers]
            if not signers:
                (found if name == "authorization" else signatures).append((name, value))
        elif not name.startswith("?") and _says_who_is_calling(upstream, name):
            found.append((name.replace("_", "-"), value))
    found += _compared_cookies(upstream, cookies, found)
    doubtful = [
        _as_header(each) for each in parameters if each.may_be_a_signature or each.may_be_a_signing_term
    ]
    names_the_caller = any(pair not in doubtful for pair in found)
    if not names_the_caller and not any(is_credential_header(upstream, name) for name in upstream.headers):
        return sorted(found + signatures)  # Nothing else tells one signer from another.
    if any(name == "authorization signer" or _SCOPED_KEY_ID.fullmatch(name) for name, _ in found):
        found = [pair for pair in found if pair[0] != "x-amz-security-token"]
    return sorted((name, _key_id(name, value)) for name, value in found)


def _echoable(credentials: Headers) -> Iterator[tuple[str, str]]:
    """Each with the part that an upstream might echo: a token without its scheme, or one cookie's value."""
    for name, value in credentials:
        if name == "cookie":
            yield from ((name, each) for _, each in _cookies(value)[: _MOST_MARKS // 2])
        else:
            yield name, unescape_parameter(value) if name.startswith("?") else value.rpartition(" ")[2]


def known_secret_values(upstream: Upstream, stored: Request | None) -> list[str]:
    """The policy's credentials for an upstream, and any that a stored request holds."""
    held = [pair for pair in upstream.headers.items() if is_credential_header(upstream, pair[0])]
    held += query_credentials(upstream.query)
    return [value for _, value in _echoable(held + (credentials_in(upstream, stored) if stored else []))]


def echoed_secrets(text: str, stored: Request) -> set[str]:
    """The secrets that were left out of a stored request, and that the text repeats."""
    found = set()
    starts = [start.start() for start in _WORD_START.finditer(text)]
    marks = list(MARK.finditer(f"{header(stored.headers, WITHHELD_HEADER)} {stored.query}"))
    for mark in marks[:_MOST_MARKS]:
        if (length := int(mark[2])) >= _SHORTEST_ECHO:
            words = {
                text[at : at + length] for at in starts if not text[at + length : at + length + 1].isalnum()
            }
            found |= {word for word in words if is_mark_of(mark[0], word)}
    return found


def _is_signature(name: str, value: str) -> bool:
    if name == "authorization":
        return _SIGNED_AUTHORIZATION.match(value) is not None
    return secret_named(name) is Secret.SIGNATURE


def _says_who_is_calling(upstream: Upstream, name: str) -> bool:
    return name in upstream.credential_headers or secret_named(name) not in (None, Secret.PER_TRY)


def _as_query(credentials: Headers) -> str:
    return "&".join(
        f"{quote(name[1:], safe='[]')}={value}" for name, value in credentials if name.startswith("?")
    )


def _as_header(parameter: QueryParameter) -> tuple[str, str]:
    return parameter.name.lower().replace("_", "-"), parameter.value


def _key_id(name: str, value: str) -> str:
    """After the id comes the day of signing."""
    return value.partition("/")[0] if _SCOPED_KEY_ID.fullmatch(name) else value


def _cookies(value: str) -> Headers:
    parts = (each.strip().partition("=") for each in value.split(";"))
    return [(name, content) if equals else ("", name) for name, equals, content in parts]


def _compared_cookies(upstream: Upstream, cookies: Headers, others: Headers) -> Headers:
    """Without `Authorization`, a cookie of any name may be what says who is calling."""
    if not cookies:
        return []
    names = [*upstream.headers, *(name.removesuffix(" signer") for name, _ in others)]
    kept = [pair for pair in cookies if secret_in_cookie(pair[0]) is not Secret.PER_TRY]
    if "authorization" in names:
        kept = [pair for pair in kept if secret_in_cookie(pair[0])]
    elif others or any(secret_in_cookie(name) for name, _ in kept):
        kept = [pair for pair in kept if not _BALANCER_COOKIE.fullmatch(pair[0])]
    return [(f"cookie {name}", value) for name, value in kept]
