"""Parses the `Prefer` header (RFC 7240).

Onceward acts on two preferences: `wait=N` says how long to wait for a result, and `respond-async` asks for a
write to be queued. Any others are kept as written, so that they can go on to the upstream.
"""

import re
from dataclasses import dataclass, field

LONGEST_WAIT_S = 3600

_ENTRY = re.compile(r'(?:[^,"]|"(?:[^"\\]|\\.)*+"?)++', re.DOTALL)
"""Matches one entry of the comma-separated list. A comma between quotes does not end an entry."""
_WAIT = re.compile(r'wait\s*=\s*"?(\d{1,9}(?:\.\d+)?)"?', re.ASCII)


@dataclass(slots=True)
class Preferences:
    wait_s: float | None = None
    respond_async: bool = False
    others: list[str] = field(default_factory=list)
    """The other entries. A malformed `wait` is one, since the RFC says to ignore what is not understood."""


def preferences_in(value: str) -> Preferences:
    """Parse the value of a `Prefer` header. A wait is capped at `LONGEST_WAIT_S`."""
    preferences = Preferences()
    for entry in _ENTRY.findall(value) if value else ():
        preference = entry.partition(";")[0].strip().lower()
        if preference == "respond-async":
            preferences.respond_async = True
        elif wait := _WAIT.fullmatch(preference):
            preferences.wait_s = min(float(wait[1]), LONGEST_WAIT_S)
        else:
            preferences.others.append(entry)
    return preferences
