"""Finds the secrets among a query's parameters, and makes the marks that are stored in their place.

The ledger does not keep a caller's secrets. A stored request has a mark where each secret was: a salted hash
by which the same value can be recognised later, but from which it cannot be read.
"""

import re
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from onceward.model.secret_names import Secret, secret_in_parameter, secret_named
from onceward.rules.arguments.forms import decode_losslessly

KINDS_IN_THE_KEY = (None, Secret.SESSION, Secret.ARGUMENT)
"""The kinds of parameter that go into a call's key. None is the kind of a parameter that is no secret."""
MARK = re.compile(rf"withheld~({'|'.join(Secret)})~([0-9]{{1,9}})~([0-9a-f]{{8}})~[0-9a-f]{{16}}")
"""Matches a mark. Its parts are the kind of secret, the value's length, a salt and a hash."""

_SIGNING_TERMS = re.compile(
    r"(x-(amz|goog|oss)-(date|expires))|(oauth_|auth_|signature)?(timestamp|nonce)|nonce_?str"
    r"|ts|expires|s[et]|sk[et]",
    re.IGNORECASE,
)
"""The names of a signature's date, nonce and expiry. Without a signature they are ordinary arguments."""
_SIGNER_IDS = re.compile(r"key-pair-id|googleaccessid|skoid", re.IGNORECASE)
"""The names under which a signed URL says whose key signed it. Beside a signature they are credentials."""


class QueryParameter(NamedTuple):
    """One parameter of a query, with its `name` and `value` unescaped, and the kind of secret that it is."""

    written: str
    """The whole `name=value`, exactly as it stands in the query."""
    name: str
    value: str
    secret: Secret | None

    def with_value(self, written_value: str) -> str:
        """Return `written` with another value, which is not escaped here."""
        return f"{self.written.partition('=')[0]}={written_value}"

    def matches_value(self, value: str) -> bool:
        """Whether this parameter holds `value`, or the mark of `value`."""
        return self.value == value or is_mark_of(self.value, value)

    @property
    def may_be_a_signature(self) -> bool:
        """Whether the name is a signature's, but the value could as well be an id."""
        return self.secret is Secret.CREDENTIAL and secret_named(self.name) is Secret.SIGNATURE

    @property
    def may_be_a_signing_term(self) -> bool:
        """Whether this is a date, nonce or expiry beside a parameter that `may_be_a_signature`."""
        return self.secret is Secret.CREDENTIAL and _SIGNING_TERMS.fullmatch(self.name) is not None

    @property
    def is_withheld(self) -> bool:
        """Whether this is a secret of a stored request, whose value has been replaced by a mark."""
        return self.secret is not None and MARK.fullmatch(self.value) is not None


def parameters_of(query: str) -> list[QueryParameter]:
    """Split a query into its parameters, and work out which of them are secrets.

    Joining their `written` texts with `&` gives the query back, even one that has no single reading.
    """
    parameters = [_parse_parameter(written) for written in query.split("&")] if query else []
    if any(each.secret is Secret.SIGNATURE for each in parameters):
        return [_reclassify_beside_signature(each, Secret.PER_TRY) for each in parameters]
    if any(each.may_be_a_signature for each in parameters):
        return [_reclassify_beside_signature(each, Secret.CREDENTIAL) for each in parameters]
    return parameters


def unescape_parameter(written: str) -> str:
    """Undo the escapes in a name or a value. Each character of `written` stands for one byte on the wire."""
    return decode_losslessly(
        unquote_to_bytes(written.replace("+", " ").encode("latin-1", "backslashreplace"))
    )


def mark_of(secret: Secret, value: str, salt: str) -> str:
    """Return the mark that is stored in place of a secret value."""
    digest = sha256(f"{salt}{value}".encode("utf-8", "surrogatepass")).hexdigest()
    return f"withheld~{secret}~{len(value)}~{salt}~{digest[:16]}"


def is_mark_of(mark: str, value: str) -> bool:
    parts = MARK.fullmatch(mark)
    return parts is not None and mark == mark_of(Secret(parts[1]), value, parts[3])


def _parse_parameter(written: str) -> QueryParameter:
    name, _, value = written.partition("=")
    name, value = unescape_parameter(name).encode(errors="replace").decode(), unescape_parameter(value)
    secret = secret_in_parameter(name, value)
    if secret and (mark := MARK.fullmatch(value)):
        secret = Secret(mark[1])  # The kind can depend on the original value, so the mark records it.
    return QueryParameter(written, name, value, secret)


def _reclassify_beside_signature(parameter: QueryParameter, kind_of_terms: Secret) -> QueryParameter:
    """In a signed query, make a date, nonce or expiry a `kind_of_terms`, and the signer's id a credential."""
    if parameter.value and _SIGNING_TERMS.fullmatch(parameter.name):
        return parameter._replace(secret=kind_of_terms)
    if parameter.value and _SIGNER_IDS.fullmatch(parameter.name):
        return parameter._replace(secret=Secret.CREDENTIAL)
    return parameter
