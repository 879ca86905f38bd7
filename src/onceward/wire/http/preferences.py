"""`Prefer` (RFC 7240)."""

import re
from dataclasses import dataclass, field

LONGEST_WAIT_S = 3600

_ENTRY = re.compile(r'(?:[^,"]|"(?:[^"\\]|\\.)*+"?)++', re.DOTALL)
"""A comma between quotes ends nothing."""
_WAIT = re.compile(r'wait\s*=\s*"?(\d{1,9}(?:\.\d+)?)"?', re.ASCII)


@dataclass(slots=True)
class Preferences:
    wait_s: float | None = None
    respond_async: bool = False
    others: list[str] = field(default_factory=list)
    """Those that are not meant for Onceward."""


def preferences_in(value: str) -> Preferences:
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
