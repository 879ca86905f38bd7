"""The rules of `key.normalize`, which let differently formatted numbers, texts and times compare as equal.

Text that a rule cannot read is left unchanged. The results go into keys, so the accepted formats are spelled
out here as patterns: what Python's own parsers accept changes between its versions.
"""

import re
from collections.abc import Callable, Mapping
from datetime import datetime, time, timedelta
from decimal import Decimal

from onceward.rules.arguments.dotted_fields import convert_field
from onceward.rules.arguments.values import Value

_NUMBER = re.compile(
    r"(?:[-+]?\$?|\$[-+])(?=\.?\d)(?:[1-9]\d{0,2}(?:,\d{3}){1,100}|\d*)(?:\.\d*)?(?:[eE][-+]?\d{1,9})?",
    re.ASCII,
)
TIME = re.compile(
    r"(?:(?P<date>\d{4}-\d\d-\d\d)[T ]|T)?"
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?"
    r"(?P<zone>Z|(?P<sign>[-+])(?P<hours>[01]\d|2[0-3])(?::?(?P<minutes>[0-5]\d))?)?",
    re.ASCII | re.IGNORECASE,
)


def normalized(tree: Value, rules: Mapping[str, str]) -> Value:
    """Return the tree with `rules` applied. They map a dotted field to `number`, `text` or `time`."""
    for field in sorted(rules):
        tree = convert_field(tree, field, _RULES[rules[field]])
    return tree


def normalize_number(text: str) -> Value:
    """Turn text such as `$1,250.50` into a Decimal."""
    match = _NUMBER.fullmatch(text.strip())
    return Decimal(match[0].replace("$", "").replace(",", "")) if match else text


def normalize_text(text: str) -> str:
    return text.strip().casefold()


def normalize_time(text: str) -> str:
    """Spell an ISO 8601 time in one fixed way. One that has both a date and a zone is converted to UTC."""
    match = TIME.fullmatch(text.strip())
    if not match:
        return text
    offset_minutes = int(match["hours"] or 0) * 60 + int(match["minutes"] or 0)
    offset_minutes *= -1 if match["sign"] == "-" else 1
    fraction = f".{match['fraction'] or ''}".rstrip("0").rstrip(".")
    try:
        clock = time(int(match["hour"]), int(match["minute"]), int(match["second"] or 0))
        if match["date"]:
            moment = datetime.fromisoformat(f"{match['date']}T{clock}") - timedelta(minutes=offset_minutes)
            return moment.isoformat() + fraction + ("Z" if match["zone"] else "")
    except (ValueError, OverflowError):
        return text
    # A time with no date names no instant, so it keeps its offset and is not converted to UTC.
    hours, minutes = divmod(abs(offset_minutes), 60)
    zone = f"{'-' if offset_minutes < 0 else '+'}{hours:02}:{minutes:02}" if match["zone"] else ""
    return f"{clock}{fraction}{zone}"


_RULES: dict[str, Callable[[str], Value]] = {
    "number": normalize_number,
    "text": normalize_text,
    "time": normalize_time,
}
