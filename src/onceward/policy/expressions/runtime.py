"""Compiles and evaluates CEL expressions. No other module uses the CEL library.

An `Expression` works out which parts of its variables it can reach, and converts only those for the library.
It also rewords the library's errors for a policy's author, and keeps secrets out of them.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from typing import Any

from onceward.model.secret_texts import hide_values_of
from onceward.policy.problems import suggest
from onceward.policy.substitution import FilledText, as_written

CALL_SCOPE = ("args", "path", "graphql", "op", "workflow")
"""The variables that describe a call."""
WRITE_SCOPE = (*CALL_SCOPE, "before")
"""The variables of a write, which adds the reply to the route's `before` call."""

Variables = Callable[[str], object]
"""A function that returns a variable's value by name. It is asked only for those that an expression uses.

A member that is costly to compute may be a function, which is called only if the expression reaches it.
"""

REPLACEMENT = "\ufffd"
"""Replaces a NUL, at which the CEL library would cut a text short, and a lone surrogate, which it rejects."""

MAX_MAPPED_ITEMS = 2_000
"""The library's `map` and `filter` take quadratic memory: 70 MB for this many items, 1.6 GB for 10,000."""

MESSAGE_MEMBERS = ("status", "headers", "text", "body")
"""What an expression can read of a response."""
_KNOWN_MEMBERS = {
    "op": ("id", "step", "created_at", "upstream", "route", "method", "path"),
    "graphql": ("type", "fields"),
    "workflow": ("id", "operations"),
    "response": MESSAGE_MEMBERS,
    "reply": MESSAGE_MEMBERS,
    "before": MESSAGE_MEMBERS,
}
"""The members of each variable that has a fixed set, so that a misspelt one fails at compile time."""

STRING_LITERAL = r"""'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\"|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_NOT_CODE = re.compile(rf"{STRING_LITERAL}|`[^`]*`|(?P<comment>//[^\n]*)", re.DOTALL)
"""Matches the strings, quoted names and comments in an expression."""
_CHAIN = re.compile(r"(?P<owner>[)\]}]\s*\.\s*)?(?P<names>\w+(?:\s*\.\s*\w+)*)(?P<call>\s*\()?")
"""Matches a dotted name. It has an `owner` if it follows a bracket, and so does not start at a variable."""
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_ERROR_NOISE = re.compile(r"^[A-Z_]+: (ERROR: <input>:\S+ )?| \(in container ''\)| \[[A-Z_]+\]$")
"""Matches the status codes and positions that the library puts around its error messages."""

Selection = dict[str, "Selection"] | None
"""The tree of members that an expression can reach in a value. None means the whole value."""


class ExpressionError(Exception):
    """An expression or a template that does not compile, or that failed on the values it was given."""


class Expression:
    """A compiled CEL expression.

    `source` is its text with any `${…}` still in place, and `names` holds the variables that it uses.
    """

    __slots__ = ("_chains", "_max_items", "_program", "_secrets", "_selections", "names", "source")

    def __init__(self, source: str, available: Iterable[str]) -> None:
        """Compile `source`, which may use the variables named in `available`. Raises `ExpressionError`."""
        scope = tuple(available)
        self.source = as_written(source)
        self._secrets = source.values if isinstance(source, FilledText) else ()
        try:
            self._program = _environment(scope).compile(source)
        except UnicodeDecodeError:  # The compiler's error message quoted half of a character.
            raise ExpressionError("the expression does not compile: check its escapes and quotes") from None
        except (RuntimeError, TypeError) as error:
            # The compiler may quote just a fragment of a secret, which `_hide_secrets` would not find.
            reason = "check what `${…}` puts in it" if self._secrets else _explain_compile(error, scope)
            raise ExpressionError(f"the expression does not compile: {reason}") from None

        code = _NOT_CODE.sub(lambda found: " " if found["comment"] else "()", source)
        self.names = frozenset(name for name in scope if name in code and _uses_variable(source, name, scope))
        self._chains = frozenset(chain for chain in _chains(code) if chain[0] in self.names)
        self._selections = {
            name: selection_for([chain[1:] for chain in self._chains if chain[0] == name] or [()])
            for name in sorted(self.names)
        }
        self._max_items = MAX_MAPPED_ITEMS if re.search(r"\.\s*(map|filter)\s*\(", code) else math.inf
        self._check_members()

    def __repr__(self) -> str:
        return f"Expression({self.source!r})"

    def members(self, variable: str) -> frozenset[str]:
        """Return the members of a variable that the expression names directly, as `variable.member`."""
        return frozenset(chain[1] for chain in self._chains if chain[0] == variable and chain[1:])

    def reads(self, variable: str, field: str) -> bool:
        """Whether the expression names a variable's dotted field, a part of it, or a parent of it."""
        wanted = (variable, *field.split("."))
        return any(chain[: len(wanted)] == wanted[: len(chain)] for chain in self._chains)

    def is_boolean(self) -> bool | None:
        """Whether the result has the type bool. None if the compiler cannot tell."""
        result_type = self._program.return_type()
        return None if result_type == _cel().Type.DYN else bool(result_type == _cel().Type.BOOL)

    def evaluate(self, variables: Variables) -> object:
        """Return the result as a JSON value. Raises `ExpressionError`, with secrets hidden, if it fails."""
        given = [(name, variables(name), selection) for name, selection in self._selections.items()]
        data: dict[str, object] = {}
        try:
            data = {name: self._convert_selected(value, selection) for name, value, selection in given}
            result = self._program.eval(data=data)
            if result.type() == _cel().Type.ERROR:
                raise ValueError(result.value())
            return _from_cel(result.plain_value())
        except (RuntimeError, ValueError, OverflowError) as error:
            reason = hide_values_of(data, self._hide_secrets(_explain_failure(error)))[:200]
            raise ExpressionError(f"`{self.source}` failed: {reason}") from None

    def holds(self, variables: Variables) -> bool:
        """Evaluate a condition. Raises `ExpressionError` if the result is not true or false."""
        result = self.evaluate(variables)
        if not isinstance(result, bool):
            raise ExpressionError(f"`{self.source}` failed: its result is not true or false")
        return result

    def _check_members(self) -> None:
        for name, known in _KNOWN_MEMBERS.items():
            if unknown := self.members(name).difference(known):
                member = min(unknown)
                message = f"`{name}` has no `{member}`; {suggest(member, known)}"
                raise ExpressionError(self._hide_secrets(message))

    def _convert_selected(self, value: object, selection: Selection) -> object:
        """Convert only the selected members, so that the rest of a large body costs nothing."""
        value = value() if callable(value) else value
        if selection is None or not isinstance(value, dict):
            return self._to_cel(value)
        return {
            name: self._convert_selected(value[name], inner)
            for name, inner in selection.items()
            if name in value
        }

    def _to_cel(self, value: object) -> object:
        """Convert a whole value for the library. Decimals, and integers beyond 64 bits, become floats."""
        if isinstance(value, str):
            return _UNREADABLE.sub(REPLACEMENT, value)
        if isinstance(value, dict):
            return {self._to_cel(name): self._to_cel(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            if len(value) > self._max_items:
                raise ValueError(f"`map` and `filter` take lists of at most {MAX_MAPPED_ITEMS:,} items")
            return [self._to_cel(item) for item in value]
        if isinstance(value, Decimal) or (isinstance(value, int) and not -(2**63) <= value < 2**63):
            return _to_float(value)
        return self._to_cel(value()) if callable(value) else value

    def _hide_secrets(self, message: str) -> str:
        """Remove from a message the values that `${…}` put into the expression."""
        for secret in self._secrets:
            message = message.replace(secret, "${…}")
        return message


@cache
def _cel() -> Any:
    """The library takes 9 MB, so a policy with no expression never loads it."""
    from cel_expr_python import cel  # type: ignore[import-untyped]

    return cel


@cache
def _environment(scope: tuple[str, ...]) -> Any:
    from cel_expr_python.ext import ext_strings  # type: ignore[import-untyped]

    cel = _cel()
    return cel.NewEnv(variables=dict.fromkeys(scope, cel.Type.DYN), extensions=[ext_strings.ExtStrings()])


def _uses_variable(source: str, name: str, scope: tuple[str, ...]) -> bool:
    """Whether the expression uses a variable, which is so if it fails to compile without that variable."""
    try:
        _environment(tuple(other for other in scope if other != name)).compile(source)
    except RuntimeError:
        return True
    return False


def _chains(code: str) -> Iterator[tuple[str, ...]]:
    """Yield each dotted name, less any method.

    For example, `reply.body.data.size()` gives `("reply", "body", "data")`.
    """
    for found in _CHAIN.finditer(code):
        names = tuple(name.strip() for name in found["names"].split("."))
        chain = names[:-1] if found["call"] else names
        if chain and not found["owner"]:
            yield chain


def selection_for(chains: list[tuple[str, ...]]) -> Selection:
    """Merge chains of member names into one `Selection`. An empty chain selects the whole value."""
    if () in chains:
        return None
    heads = {chain[0] for chain in chains}
    return {head: selection_for([chain[1:] for chain in chains if chain[0] == head]) for head in heads}


def _to_float(number: int | Decimal) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _from_cel(value: Any) -> object:
    """Convert a result to a JSON value. Times and durations are spelt as CEL's `string()` spells them."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [_from_cel(item) for item in value]
    if isinstance(value, dict) and all(isinstance(name, str) for name in value):
        return {name: _from_cel(item) for name, item in value.items()}
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, timedelta):
        return f"{value.total_seconds():f}".rstrip("0").rstrip(".") + "s"
    raise ValueError("its result has no JSON form; convert it with string()")


def _explain_compile(error: Exception, scope: tuple[str, ...]) -> str:
    if isinstance(error, TypeError):
        return "it is not valid Unicode"
    first_line = str(error).partition("\n")[0]
    reason = _ERROR_NOISE.sub("", first_line)
    if unknown := re.match(r"undeclared reference to '\.?(\w+)", reason):
        if re.search(rf"\b{unknown[1]}\s*\(", str(error)):
            return f"there is no function `{unknown[1]}`; see CEL's standard and string functions"
        return f"there is no `{unknown[1]}` here; {suggest(unknown[1], scope)}"
    if column := re.search(r"<input>:\d+:(\d+)", first_line):
        reason += f" at column {column[1]}"
    if reason.startswith("Syntax"):
        reason += "; CEL has ==, &&, || and !, straight quotes, and no {{ }} around a whole expression"
    return reason


def _explain_failure(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "a value is nested too deeply"
    reason = _ERROR_NOISE.sub("", str(error))
    reason = reason.replace("Key not found in map : ", "there is no field ")
    reason = reason.replace("No matching overloads found : ", "the types do not fit: ")
    return reason.replace("Iteration budget exceeded", "it takes more than 10,000 iterations")
