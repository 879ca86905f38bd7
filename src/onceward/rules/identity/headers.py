"""Says what it means when two calls differ in a header, judging by the header's name.

A name that is not known here gets the cautious meaning: the call is neither sent nor replayed. So a gap in
these patterns causes a refusal that names the header, and never a second effect or a wrong answer.
Credentials are compared apart, in `credential_checks`.

The headers of the roles `ACCOUNT` and `ACTION` are part of a call's key. So moving a name into or out of
those changes the keys of recorded calls, whose retries would then be sent again.
"""

import re
from enum import Enum, auto
from functools import lru_cache
from hashlib import sha256

from onceward.model.messages import Headers, header, is_json, media_type
from onceward.policy.schema import Route
from onceward.rules.identity.idempotency_keys import OwnKey


class Role(Enum):
    PER_TRY = auto()
    """It may change on any try, so a difference means nothing."""
    ACCOUNT = auto()
    """It says for whom the call is. Another value makes another call, and follow-up calls inherit it."""
    ACTION = auto()
    """It says what is done. Another value makes another call."""
    PRECONDITION = auto()
    """Another value corrects a call that failed, and means nothing after a success."""
    OTHER = auto()


_PER_TRY = (
    # Framing and encoding.
    r"accept.*|content-(length|encoding|md5|digest)|(repr-|want-.*)?digest|expect|priority|cache-control|pragma",
    r"x-amz-(content-sha256|checksum-.*|trailer|decoded-content-length)|x-goog-hash|x-ms-content-.*",
    # Forwarding.
    r"forwarded|via|cdn-loop|origin|referer|sec-.*|dnt|(x-)?(.*-)?(real|client|connecting)-ip",
    r"x-(original-)?forwarded-.*|x-envoy-.*|l5d-.*|cf-.*|fly-.*|x-vercel-.*|x-amz-cf-.*|x-azure-.*",
    # Tracing and request ids.
    r"trace(parent|state)|baggage|b3|x-b3-.*|x-datadog-.*|newrelic|x-newrelic-.*|sw8.*|x-instana-.*|ot-.*",
    r"(.*-)?(trace|span|correlation|invocation)(-?(id|context|bin))?|(.*-)?(?<!pull-)(?<!merge-)request-?id",
    r".*-traceparent|x-request-start|uberctx-.*|x-dynatrace|repeatability-.*",
    # Dates, retry counts and signatures.
    r"(x-((amz|ms|goog|oss|request)-)?)?date|(.*-)?(timestamp|nonce|timeout|timeout-ms|deadline|signature-input)",
    r"(.*-)?((re)?try|(re)?tries|attempts?)(-?(count|num|number|reason))?",
    # The client and its telemetry.
    r"prefer|(.*-)?user-agent|x-requested-with|(.*-)?telemetry.*|x-stainless-.*|x-fern-.*|(x-)?amz-sdk-.*",
    r"x-goog-(api-client|gcs-idempotency-token)|(.*-)?(sdk|client|lib)-(version|name|info)|sdkversion",
    # These belong to one MCP session, are Onceward's own, or have rules of their own.
    r"mcp-.*|last-event-id|onceward-.*|idempotency-key",
)
_KEY_HEADERS = re.compile(r".+-idempoten(cy|ce|t)(-?(key|token|id))?|paypal-request-id")
"""Other providers' names for an idempotency key. Only a value that looks chosen is compared."""
_PATTERNS = {
    Role.ACTION: r"x-amz-target|x-(amz|goog|ms)-copy-source(-range)?|soapaction|destination|content-range"
    r"|dropbox-api-arg",
    Role.ACCOUNT: r"(.*-)?(account|tenant|org|organi[sz]ation|project)(-?(id|uuid|sid|name|slug|number))?"
    r"|host|stripe-context|dropbox-api-(select-user|select-admin|path-root)",
    Role.PRECONDITION: r"(.*-)?if(-(none-)?match|-(un)?modified-since|-range|-(meta)?generation-match)?",
    Role.PER_TRY: f"(?!{_KEY_HEADERS.pattern})({'|'.join(_PER_TRY)})",
}
_ROLES = [(re.compile(pattern), role) for role, pattern in _PATTERNS.items()]
_NAMING = (Role.ACCOUNT, Role.ACTION)
_MAX_NAME_CHARS = 100
_PARSED_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


@lru_cache(maxsize=1024)
def role_of(name: str) -> Role:
    spelled = name[-_MAX_NAME_CHARS:].replace("_", "-")
    return next((role for pattern, role in _ROLES if pattern.fullmatch(spelled)), Role.OTHER)


def naming_headers(headers: Headers) -> tuple[str, ...]:
    """Return the names of the headers that say what is done or for whom, with no setting to tell so."""
    return tuple(sorted({name for name, value in headers if value and role_of(name) in _NAMING}))


def compared_headers(headers: Headers, route: Route, role: Role) -> dict[str, str]:
    """Return the values of the headers of one role, less those that the route's settings name."""
    values = {}
    for name, _ in headers:
        if role_of(name) is role and (value := _compared_part(name, header(headers, name))):
            rules, key_header = route.key, route.provider_key and route.provider_key.header
            if not (name in rules.ignore_headers or name in rules.headers or name == key_header):
                values[name] = value
    return values


def headers_hash(headers: Headers, route: Route) -> str:
    """Hash the headers of the role `OTHER`. Most calls have none, and get an empty text."""
    values = compared_headers(headers, route, Role.OTHER)
    return sha256(repr(sorted(values.items())).encode()).hexdigest()[:16] if values else ""


def differing_headers(ours: Headers, theirs: Headers, route: Route, role: Role) -> list[str]:
    """Return the names of the headers of one role that differ between two calls."""
    values, others = compared_headers(ours, route, role), compared_headers(theirs, route, role)
    return sorted({name for name, _ in values.items() ^ others.items()})


def has_same_naming_headers(ours: Headers, theirs: Headers, route: Route) -> bool:
    return not any(differing_headers(ours, theirs, route, role) for role in _NAMING)


def _compared_part(name: str, value: str) -> str:
    if name == "content-type":
        return _without_format(value)
    is_invented_key = _KEY_HEADERS.fullmatch(name) and OwnKey(value, is_provider_key=False).looks_random
    return "" if is_invented_key else value


@lru_cache(maxsize=64)
def _without_format(content_type: str) -> str:
    """Drop what the key already compares by meaning: a charset, a boundary, and the usual types.

    What is left can change a call's meaning, as with the two kinds of JSON patch.
    """
    media = media_type(content_type)
    is_usual = media in _PARSED_TYPES or (is_json(media) and "patch" not in media)
    return "" if is_usual else media
