"""Describes a mistake in a policy: where it is in the file, and what its author should do about it.

A check yields a `Finding`. The `YamlDocument` adds the file and line to make a `Problem`, and all the
problems of a file are raised together as one `PolicyError`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

Place = tuple[str | int, ...]
"""The keys and list positions that lead from the top of the file to a value."""

Finding = tuple[Place, str]
"""A place in the file, and a message that says what is wrong there."""

_MAX_PROBLEMS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Problem:
    """An error or a warning, ready to print. `line` is None if it is about the whole file."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        where = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{where}: {self.message}"


class PolicyError(Exception):
    """A policy that cannot be used. Its text has one `file:line: message` for each problem."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_file_order(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:_MAX_PROBLEMS_SHOWN]]
        if self.problems[_MAX_PROBLEMS_SHOWN:]:
            lines.append(f"{self.problems[0].file}: and {len(self.problems) - _MAX_PROBLEMS_SHOWN} more")
        return "\n".join(lines)


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    """Sort problems by line, and drop repeats."""
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0)


def suggest(word: str, known: Iterable[str]) -> str:
    """Return a hint for a misspelt word: the closest known word, or else a list of them all."""
    by_lower_case = {each.lower(): each for each in known}
    if close := get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.7):
        return f"did you mean `{by_lower_case[close[0]]}`?"
    return f"use one of: {', '.join(by_lower_case.values())}"
