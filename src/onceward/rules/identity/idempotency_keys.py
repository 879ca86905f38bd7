"""Finds the idempotency key that a caller sent itself, and judges whether a program chose it."""

import re
from dataclasses import dataclass, field

from onceward.model.messages import Headers, header
from onceward.model.names import read_name
from onceward.policy.schema import ProviderKey
from onceward.rules.arguments import Arguments
from onceward.rules.arguments.dotted_fields import find_field

KEY_HEADER = "idempotency-key"

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')
_RANDOM_END = re.compile(
    r"(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[0-9]*[a-f])[0-9a-f]{16,}"
    r"|(?<![0-9a-z])(?=[0-9]*[a-z])[0-7][0-9a-hjkmnp-tv-z]{25})$",
    re.IGNORECASE,
)
"""Finds a UUID, a long run of hex or a ULID at the end of a key. Some SDKs put their own name before it.

What follows such a part was chosen, as in `<order's id>-feb`, and so were digits alone.
"""
_SEARCHED_CHARS = 128
_MAX_FIELD_CHARS = 255


@dataclass(slots=True)
class OwnKey:
    written: str
    """The key as the caller wrote it, which in a header may be in quotes."""
    is_provider_key: bool
    """The key is in the header or the field that the route's `provider_key` names."""
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = unquoted(self.written)

    @property
    def random_part(self) -> str:
        found = _RANDOM_END.search(self.text[-_SEARCHED_CHARS:])
        return found[0] if found else ""

    @property
    def looks_random(self) -> bool:
        return bool(self.random_part)

    def as_step(self) -> str:
        """Return the key as a step's name. Raises `bad_request` if it cannot be one."""
        return read_name(self.text.encode("latin-1", "backslashreplace"), "Idempotency-Key")


def find_own_key(headers: Headers, arguments: Arguments, place: ProviderKey | None) -> OwnKey | None:
    """Return the key in the provider's own place for one, or else that in `Idempotency-Key`."""
    if place and place.field:
        value = find_field(arguments.readings[1].tree, place.field)
        if value and isinstance(value, str) and len(value) <= _MAX_FIELD_CHARS and value.isprintable():
            return OwnKey(value, is_provider_key=True)
    return find_in_headers(headers, place)


def find_in_headers(headers: Headers, place: ProviderKey | None) -> OwnKey | None:
    if place and place.header and (written := header(headers, place.header)):
        return OwnKey(written, is_provider_key=True)
    written = header(headers, KEY_HEADER)
    return OwnKey(written, is_provider_key=False) if written else None


def unquoted(key: str) -> str:
    """Return a key without the quotes and escapes that the IETF's form of the header has."""
    quoted = key.startswith('"') and _QUOTED.fullmatch(key)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else key
