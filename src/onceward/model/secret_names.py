"""Decides whether a name marks a secret, and of which kind.

Headers, cookies, queries, bodies and `policy check` all use this one list. A name is judged by how it ends,
whatever its case and punctuation: `X-Auth-Token` is a token, and `token_type` and `max_tokens` are not.

The list decides which query parameters are left out of a key. So moving a name into or out of `CREDENTIAL`,
`SIGNATURE` or `PER_TRY` changes the keys of recorded calls.
"""

import re
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate


class Secret(StrEnum):
    """The kinds of secret. The kind decides what happens when a call is repeated with another value."""

    CREDENTIAL = "credential"
    """Says who is calling. The same call with another credential is refused."""
    SESSION = "session"
    """May say who is calling, or what the call is about. In a query, another value makes another call."""
    ARGUMENT = "argument"
    """Says what the call is about, such as a card or a device. It is compared as a session is."""
    SIGNATURE = "signature"
    """Changes on every try, and may be the only proof of who is calling."""
    PER_TRY = "per_try"
    """Changes on every try, and does not say who is calling."""


_MAX_NAME_CHARS = 100
"""Only this many characters at the end of a name are looked at."""
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_SUFFIX = re.compile(r"[0-9]+|v|sha|ed|b|base|hex|value|string|hash|confirm|confirmation|again|repeat")
"""Words that may follow the one that marks a secret, as in `X-Hub-Signature-256` and `password_confirmation`.
"""

_NOT_SECRET = re.compile(
    "(?:((next|prev)?page|paging|pagination|next|prev|previous|continuation|cursor|sync|delta|idempotency|lock"
    "|per|first)token|^(max|min|stop|eos|bos|pad|unk|input|output)token"
    "|(e?mail|function|method|type)signature|(call|to)sign|(pos|ob)session|^preauth(orization)?"
    "|allowcredentials)$"
)
"""Endings that only look secret, such as `page_token`.

They must match from the start of a word, since `unlock_token` and `developer_token` are secrets.
"""

# A name is split into words, which are joined again in lower case: `X-Auth-Token` gives `xauthtoken`. Each
# pattern is matched against the end of that text, and the first that fits decides.
_ENDINGS = {
    "[cx]srf[a-z]*|(authenticity|requestverification|antiforgery)token|mcpsessionid": Secret.PER_TRY,
    "signature|hmac|^dpop|(^x|api|app|pay|access|auth|request|hmac)sign": Secret.SIGNATURE,
    "(device|push|card|payment|source|purchase|invite|invitation|reset|verification|upload|request)token"
    "|^clienttoken|new(password|secret|token)"
    "|(card|cc)(number|num|no)|cv[cvn]|(security|card|cardverification)code|verificationvalue|^(card)?pin"
    "|^(pan|csc|t?otp)": Secret.ARGUMENT,
    "session(id|key)?|sessid": Secret.SESSION,
    "token|secret|secretid|password(confirm|confirmation)?|passwd|passphrase|passcode|pwd|jwt|bearer"
    "|credentials?|auth|authorization|^x?authentication|^(set|session|auth)?cookies?"
    "|^(user|admin|db|smtp)?(pass|pw)|^(api|access|auth|refresh)tokens|^(secrets|passwords|apikeys)"
    "|(api|access|secret|private|subscription|auth|app|application|client|consumer|master|admin|license"
    "|service|functions|signing|encryption|encryptioncustomer|account|developer|^x)key"
    "|accesskeyid|(client|jwt|saml)assertion": Secret.CREDENTIAL,
}
_PATTERNS = [(re.compile(f"(?:{ending})$"), secret) for ending, secret in _ENDINGS.items()]
_SIGNATURE_WORDS = ("sig", "sign")
"""These mark a signature only as whole words, since `design` is no secret."""

# The rest is for names that ordinary arguments have too, where the shape of the value decides.
_API_KEY = re.compile(r"(?=.*[0-9A-Z])(?:[\w.=-]{20,}|[A-Za-z0-9+/]{32,}=*)", re.ASCII)
_FILE_ENDING = re.compile(r"\.([a-z]{2,4}|mp[34]|m4[av]|m3u8|3gp|7z|bz2|lz4|h5|hdf5|jp2)$", re.IGNORECASE)
"""A file's extension. Those with a digit are listed, since an API key can end in a region such as `.us1`."""
_LONG_RUN = re.compile(r"[A-Za-z0-9]{16}")
_ENCODED = re.compile(r"[\w+/=.:,~-]{16,}", re.ASCII)
_HEX_OR_PADDED = re.compile(r"[0-9a-f]{16}|[0-9a-f]{4}-[0-9a-f]{12}|=$", re.IGNORECASE)
_CHARACTER_CLASS_CHANGE = re.compile(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])")
_PADDED_BASE64 = re.compile(r"[A-Za-z0-9+/]{16,}={1,2}")
_SHORT_DIGEST = re.compile(r"[0-9a-f]{6,}", re.IGNORECASE)
_SIGNING_SCHEME = re.compile(r"x-|o?auth_", re.IGNORECASE)
"""A prefix, as in `X-Amz-Signature`, that makes a signature's name certain whatever its value is."""
_REQUEST_SIGNATURE = re.compile(
    r"(api|app|pay|access|auth|request|hmac|msg|url)?[-_.]?(sig|sign|signature|hmac)([-_]?(v|sha)?[0-9]+)?",
    re.IGNORECASE,
)
"""Names that can only mean the request's own signature, unlike `road_sign` and `customer_signature`."""
_MIN_CLASS_CHANGES = 4
_MIN_KEY_CHARS = 12
"""The least length at which a `key`, or a word under a signature's name, can be a secret."""
_MIN_TOKEN_CHARS = 8
_NOT_SECRET_VALUES = ("", "true", "false", "True", "False")


def secret_named(name: str) -> Secret | None:
    """Return the kind of secret that the name of a header or field marks, or None if it marks none."""
    return _classify_name(name[-_MAX_NAME_CHARS:])


def secret_in_cookie(name: str) -> Secret | None:
    """Like `secret_named`, but a cookie whose name ends in `sid` is a session too."""
    return secret_named(name) or (Secret.SESSION if name.lower().endswith("sid") else None)


def secret_in_parameter(name: str, value: str) -> Secret | None:
    """Return the kind of secret in a query's parameter, or None. The name and value must be unescaped.

    Where ordinary arguments share a secret's name, the value decides: `key=a.png`, `token=ETH` and
    `signature=adult` are no credentials.
    """
    if value in _NOT_SECRET_VALUES:
        return None
    if name.lower() == "key":
        return _secret_in_key(value)
    if name.lower() == "sid":
        return Secret.SESSION
    if name.lower() == "token" and len(value) < _MIN_TOKEN_CHARS:
        return Secret.ARGUMENT
    secret = secret_named(name)
    if secret is None and "[" in name:
        secret = next(filter(None, map(secret_named, name.split("["))), None)
    is_ambiguous = secret is Secret.SIGNATURE and not _SIGNING_SCHEME.match(name)
    return _secret_in_signature(name, value) if is_ambiguous else secret


def is_secret_field(name: str, value: object, parent: str = "") -> bool:
    """Whether a field of a request's or response's body holds a secret.

    A flag such as `has_password: true` does not. `parent` is the enclosing field's name, by which
    `card.number` is recognised.
    """
    if value is None or isinstance(value, bool) or value in _NOT_SECRET_VALUES:
        return False
    if name.lower() == "key":
        return isinstance(value, str) and _secret_in_key(value) is Secret.CREDENTIAL
    if name.lower() == "tokens":
        return isinstance(value, dict | list)
    if name.lower().endswith("sign") and secret_named(name):
        return isinstance(value, str) and bool(_looks_random(value) or _SHORT_DIGEST.fullmatch(value))
    return secret_named(f"{parent}.{name}" if name.lower() == "number" else name) is not None


def _secret_in_signature(name: str, value: str) -> Secret | None:
    """Classify, by its value, a parameter whose name suggests a signature but could be an argument's."""
    as_written = value.replace(" ", "+")  # A `+` that was not escaped has been read as a space.
    is_encoded = _looks_random(value) or _PADDED_BASE64.fullmatch(as_written)
    if is_encoded and _REQUEST_SIGNATURE.fullmatch(name):
        return Secret.SIGNATURE
    is_word_or_number = value.isdigit() or not any(map(str.isdigit, value))
    if is_word_or_number and not (is_encoded or _SHORT_DIGEST.fullmatch(value) or _looks_random(as_written)):
        return Secret.ARGUMENT if len(value) >= _MIN_KEY_CHARS else None
    # The value could be a signature or an id. Calling it a credential is safe either way, since the same call
    # with another value is then neither sent nor replayed.
    return Secret.CREDENTIAL


def _secret_in_key(value: str) -> Secret | None:
    """Classify the value of a `key`, which may be an API key, a record's id, a file's name or a word."""
    if len(value) < _MIN_KEY_CHARS or _FILE_ENDING.search(value):
        return None
    if _API_KEY.fullmatch(value) and (_LONG_RUN.search(value) or _looks_random(value)):
        return Secret.CREDENTIAL
    return Secret.ARGUMENT if any(map(str.isdigit, value)) else None


def _looks_random(value: str) -> bool:
    """Whether a value looks like hex or base64, which mix letters and digits as no word does."""
    return _ENCODED.fullmatch(value) is not None and (
        _HEX_OR_PADDED.search(value) is not None
        or len(_CHARACTER_CLASS_CHANGE.findall(value)) >= _MIN_CLASS_CHANGES
    )


@lru_cache(maxsize=4096)
def _classify_name(name: str) -> Secret | None:
    """Match a name's ending against the patterns, dropping one `_SUFFIX` word at a time until one fits."""
    words = [word.lower() for word in _WORD.findall(name)]
    while words:
        joined = "".join(words)
        if any(_NOT_SECRET.match(joined, start) for start in accumulate(map(len, words), initial=0)):
            return None
        if joined in _SIGNATURE_WORDS or words[-1] in _SIGNATURE_WORDS:
            return Secret.SIGNATURE
        for pattern, secret in _PATTERNS:
            if pattern.search(joined):
                return secret
        if not _SUFFIX.fullmatch(words.pop()):
            break
    return None
