"""Checks what a caller's expression contains, and works out which data it can reach.

`restricted` uses the result to estimate the expression's cost. The CEL library exposes no syntax tree, so
this module reads tokens. It accepts only spellings that it is sure to split as the compiler does, so that
nothing can look like a string here and be code to the compiler.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from onceward.policy.expressions.runtime import ExpressionError

MAX_CHARS = 500

Chain = tuple[str, ...]
"""A variable and a path of members below it. Everything under the last member counts as reached."""

# Two special steps in a chain. A name taken from an expression never has a backslash, so they cannot clash.
ITEMS = "\\items"
"""Every item of a list or a map."""
NOTHING = "\\nothing"
"""Follows `ITEMS` where the items are only counted or looped over, so their contents are not read."""

_MACROS = ("all", "exists", "exists_one", "filter")
_COPYING_FUNCTIONS = ("lowerAscii", "upperAscii", "trim", "substring", "string")
_ALLOWED_FUNCTIONS = (
    *("has", "size", "type", "int", "uint", "double", "bool", "timestamp", "duration"),
    *("startsWith", "endsWith", "contains", *_COPYING_FUNCTIONS, *_MACROS),
)
_TOKEN = re.compile(
    r"""(?<![rRbB'"])(?:'(?:\\.|[^'\\\r\n])*'|"(?:\\.|[^"\\\r\n])*")"""
    r"|\d*\.\d+(?:[eE][-+]?\d+)?|\w+|/(?!/)|[-+*%!=<>&|?:,.()\[\]{}]|\s+",
    re.ASCII,
)
_OPENING, _CLOSING = frozenset("([{"), frozenset(")]}")


class Reference(NamedTuple):
    """One place where the expression reads data."""

    chain: Chain
    repeats_with: Chain | None
    """The list that an enclosing macro loops over, if the data is read again for each of its items."""


class Loop(NamedTuple):
    """One use of a macro such as `all` or `filter`."""

    over: Chain
    """The data that the macro loops over. It is empty for a list that is written in the expression."""
    body: list[str]
    """The tokens of the macro's condition."""
    is_filter: bool


@dataclass(slots=True)
class Reach:
    """Everything about an expression that decides its cost."""

    references: list[Reference] = field(default_factory=list)
    loops: list[Loop] = field(default_factory=list)
    literal_items: int = 0
    """The length of the longest list that is written in the expression and that a macro loops over."""
    copies: int = 0
    """How many operators and functions may copy a text."""


def reach_of(source: str, scope: tuple[str, ...]) -> Reach:
    """Analyse a caller's expression.

    Raises `ExpressionError`, naming the rule, if it has anything forbidden.
    """
    if len(source) > MAX_CHARS:
        raise ExpressionError(f"the expression is longer than {MAX_CHARS} characters")
    tokens = _tokens(source)
    _check_calls(tokens)
    reader = _ReachFinder(tokens, scope)
    reader.read(0, len(tokens), {})
    reader.reach.copies = sum(token == "+" or token in _COPYING_FUNCTIONS for token in tokens)
    return reader.reach


def _tokens(source: str) -> list[str]:
    tokens, position = [], 0
    while position < len(source):
        found = _TOKEN.match(source, position)
        if not found:
            raise ExpressionError(
                f"the expression cannot be read at column {position + 1}; it may have plain quoted strings, "
                "but no raw, byte or triple-quoted ones, no backticks and no comments"
            )
        if not found[0].isspace():
            tokens.append(found[0])
        position = found.end()
    return tokens


def _check_calls(tokens: list[str]) -> None:
    """Refuse the functions that are not allowed, names that start with a dot, and `Type{…}` literals."""
    padded = ["(", *tokens, ")", ")", ")"]
    for index, token in enumerate(tokens, start=1):
        earlier, following = padded[index - 1], padded[index + 1]
        if token == "." and not (_is_name(earlier) or _is_string(earlier) or earlier in _CLOSING):
            raise ExpressionError("a name may not start with a dot")
        if _is_name(token) and following == "{":
            raise ExpressionError(f"`{token}{{…}}` is not allowed; write a plain map")
        if not _is_name(token) or following != "(":
            continue
        if token not in _ALLOWED_FUNCTIONS:
            raise ExpressionError(f"`{token}` is not allowed here; use only: {', '.join(_ALLOWED_FUNCTIONS)}")
        # A search can take the product of the two texts' lengths, so the text sought must be a short literal.
        if token == "contains" and not (_is_string(padded[index + 2]) and padded[index + 3] == ")"):
            raise ExpressionError("`contains` takes only a quoted text here")


class _ReachFinder:
    """Walks an expression's tokens, and records its references and loops in `reach`."""

    def __init__(self, tokens: list[str], scope: tuple[str, ...]) -> None:
        self._tokens = tokens
        self._scope = scope
        self.reach = Reach()

    def read(self, position: int, end: int, item: dict[str, Chain]) -> None:
        """Record what the tokens from `position` to `end` reach.

        Inside a macro, `item` maps the loop variable to the chain that it stands for. Elsewhere it is empty.
        """
        while position < end:
            token = self._at(position)
            is_member = self._at(position - 1) == "."
            if self._starts_macro(position):
                raise ExpressionError(
                    f"`{self._at(position + 1)}` must follow a field such as `args.items`, "
                    "a list of literals, or a `filter`"
                )
            if not is_member and (token in item or token in self._scope):
                position = self._read_reference(item.get(token, (token,)), position, position + 1, item)
            elif token == "[" and (after := self._end_of_literal_list(position)):
                self.reach.literal_items = max(self.reach.literal_items, (after - position) // 2)
                position = self._read_reference((), position, after, item)
            else:
                position += 1

    def _read_reference(self, chain: Chain, start: int, position: int, item: dict[str, Chain]) -> int:
        """Record the reference that begins at `start`, and return the position after it.

        `chain` is the part that has been read, up to `position`. It is empty for a list literal.
        """
        while True:
            if self._starts_macro(position):
                is_filter = self._at(position + 1) == "filter"
                position = self._read_macro(chain, position, item)
                if not is_filter:
                    return position
            elif step := self._member_at(position):
                chain, position = (*chain, step[0]) if chain else (), step[1]
            else:
                break
        if chain:
            rest = (ITEMS, NOTHING) if self._is_counted(start, position) else ()
            is_outer = item and self._at(start) not in item
            repeats_with = next(iter(item.values()))[:-1] if is_outer else None
            self.reach.references.append(Reference((*chain, *rest), repeats_with))
        return position

    def _read_macro(self, over: Chain, position: int, outer: dict[str, Chain]) -> int:
        """Record the macro whose dot is at `position`, and return the position after it."""
        name, variable = self._at(position + 1), self._at(position + 3)
        if outer:
            raise ExpressionError(f"macros do not nest here, and `{name}` is inside another")
        if variable in self._scope or not _is_name(variable) or self._at(position + 4) != ",":
            raise ExpressionError(f"`{name}` takes a new name and a condition, as in {name}(x, x > 0)")
        start, end = position + 5, self._closing_bracket(position + 2)
        self.read(start, end, {variable: (*over, ITEMS) if over else ()})
        self.reach.loops.append(Loop(over, self._tokens[start:end], is_filter=name == "filter"))
        if over:
            self.reach.references.append(Reference((*over, ITEMS, NOTHING), repeats_with=None))
        return end + 1

    def _member_at(self, position: int) -> tuple[str, int] | None:
        """If `.name`, `['name']` or `[0]` starts here, return its step in a chain and where it ends."""
        first, inner, last = (self._at(position + offset) for offset in range(3))
        if first == "." and _is_name(inner) and last != "(":
            return inner, position + 2
        if (first, last) == ("[", "]") and inner.isdigit():
            return ITEMS, position + 3
        if (first, last) == ("[", "]") and _is_string(inner) and "\\" not in inner:
            return inner[1:-1], position + 3
        return None

    def _end_of_literal_list(self, position: int) -> int | None:
        """If a list of numbers and texts starts here and a macro follows it, return the position after it."""
        earlier, end = self._at(position - 1), self._closing_bracket(position)
        if _is_name(earlier) or earlier in _CLOSING or not self._starts_macro(end + 1):
            return None
        inner = self._tokens[position + 1 : end]
        return None if any(_is_name(token) or token in _OPENING for token in inner) else end + 1

    def _is_counted(self, start: int, end: int) -> bool:
        """Whether the reference between these positions is only passed to `size`."""
        as_method = self._tokens[end : end + 4] == [".", "size", "(", ")"]
        return as_method or (self._at(start - 2), self._at(start - 1), self._at(end)) == ("size", "(", ")")

    def _starts_macro(self, position: int) -> bool:
        return (
            self._at(position) == "." and self._at(position + 1) in _MACROS and self._at(position + 2) == "("
        )

    def _closing_bracket(self, opening: int) -> int:
        depth = 0
        for position in range(opening, len(self._tokens)):
            depth += (self._tokens[position] in _OPENING) - (self._tokens[position] in _CLOSING)
            if depth == 0:
                return position
        raise ExpressionError(f"the expression does not compile: a `{self._at(opening)}` is never closed")

    def _at(self, position: int) -> str:
        return self._tokens[position] if 0 <= position < len(self._tokens) else ""


def _is_name(token: str) -> bool:
    """Whether a token is a word other than `in` or a number. `1map` counts, though CEL reads it as two."""
    return token != "in" and not token.isdigit() and bool(re.fullmatch(r"\w+", token))


def _is_string(token: str) -> bool:
    return token.startswith(("'", '"'))
