"""Reads the times by which a list is filtered."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator

from onceward.policy.schema.values import parse_positive_seconds

TIME_FORMS = (
    "a time such as 2025-01-31T12:00:00Z or 2025-01-31T12:00, which is UTC unless it has an offset, "
    "a date such as 2025-01-31, or an age such as 30m, 24h or 7d"
)


def read_time(text: str, *, ends_the_day: bool = False) -> float | timedelta:
    """Return Unix seconds, or an age. A date is its own start, or with `ends_the_day` its end."""
    text = text.strip()
    with suppress(ValueError, OverflowError):
        return timedelta(seconds=parse_positive_seconds(text))
    with suppress(ValueError):
        day = datetime.combine(date.fromisoformat(text), datetime.min.time(), UTC)
        return day.timestamp() + (timedelta(days=1).total_seconds() if ends_the_day else 0)
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.upper())
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    raise ValueError(f"give {TIME_FORMS}")


def _checked(text: str) -> str:
    read_time(text)
    return text


Time = Annotated[str, AfterValidator(_checked)]
"""A text that `read_time` accepts. It is kept as it was typed, so that a form can show it again."""
