"""CEL expressions. No other module touches the runtime."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from typing import Any

from cel_expr_python import cel  # type: ignore[import-untyped]
from cel_expr_python.ext import ext_strings  # type: ignore[import-untyped]

from onceward.model.secret_texts import hide_values_of
from onceward.policy.problems import suggest
from onceward.policy.substitution import Filled, as_written

Variables = Callable[[str], object]
"""Gives a variable's value by name. It is asked only for those that an expression uses.

A member that is costly may be a function in place of its value, which is called only if it is reached.
"""

REPLACEMENT = "\ufffd"
"""Stands for a NUL, at which the runtime would cut a text short, or a lone surrogate, which it rejects."""

MAX_MAPPED_ITEMS = 2_000
"""The runtime's `map` and `filter` take quadratic memory: 70 MB for this many items, 1.6 GB for 10,000."""

_MESSAGE_MEMBERS = ("status", "headers", "text", "body")
_MEMBERS = {
    "op": ("id", "step", "created_at", "upstream", "route", "method", "path"),
    "graphql": ("type", "fields"),
    "workflow": ("id", "operations"),
    "response": _MESSAGE_MEMBERS,
    "reply": _MESSAGE_MEMBERS,
    "before": _MESSAGE_MEMBERS,
}

STRING_LITERAL = r"""'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\"|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_NOT_CODE = re.compile(rf"{STRING_LITERAL}|`[^`]*`|(?P<comment>//[^\n]*)", re.DOTALL)
_CHAIN = re.compile(r"(?P<owner>[)\]}]\s*\.\s*)?(?P<names>\w+(?:\s*\.\s*\w+)*)(?P<call>\s*\()?")
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_STATUS = re.compile(r"^[A-Z_]+: (ERROR: <input>:\S+ )?| \(in container ''\)| \[[A-Z_]+\]$")

Selection = dict[str, "Selection"] | None
"""The members of a value that an expression can reach. None is all of it."""


class ExpressionError(Exception):
    """An expression or a template that does not compile, or that failed on the values it was given."""


class Expression:
    __slots__ = ("_chains", "_max_items", "_program", "_secrets", "_selections", "names", "source")

    def __init__(self, source: str, available: Iterable[str]) -> None:
        """Compile `source`, which may use the variables named in `available`."""
        scope = tuple(available)
        self.source = as_written(source)
        self._secrets = source.values if isinstance(source, Filled) else ()
        try:
            self._program = _environment(scope).compile(source)
        except UnicodeDecodeError:  # The compiler's complaint quoted half of a character.
            raise ExpressionError("the expression does not compile: check its escapes and quotes") from None
        except (RuntimeError, TypeError) as error:
            # The compiler quotes fragments of its input, which no search for a secret would find.
            reason = "check what `${…}` puts in it" if self._secrets else _explain_compile(error, scope)
            raise ExpressionError(f"the expression does not compile: {reason}") from None

        code = _NOT_CODE.sub(lambda found: " " if found["comment"] else "()", source)
        self.names = frozenset(name for name in scope if name in code and _needs(source, name, scope))
        self._chains = frozenset(chain for chain in _chains(code) if chain[0] in self.names)
        self._selections = {
            name: select([chain[1:] for chain in self._chains if chain[0] == name] or [()])
            for name in sorted(self.names)
        }
        self._max_items = MAX_MAPPED_ITEMS if re.search(r"\.\s*(map|filter)\s*\(", code) else math.inf
        for name, known in _MEMBERS.items():
            for member in sorted(self.members(name).difference(known)):
                raise ExpressionError(self._conceal(f"`{name}` has no `{member}`; {suggest(member, known)}"))

    def __repr__(self) -> str:
        return f"Expression({self.source!r})"

    def members(self, variable: str) -> frozenset[str]:
        """The members of a variable that are named outright, as `variable.member`."""
        return frozenset(chain[1] for chain in self._chains if chain[0] == variable and chain[1:])

    def reads(self, variable: str, field: str) -> bool:
        """Whether it names a dotted field of a variable, a part of that field, or something that holds it."""
        wanted = (variable, *field.split("."))
        return any(chain[: len(wanted)] == wanted[: len(chain)] for chain in self._chains)

    def is_boolean(self) -> bool | None:
        """Whether the result is true or false. None where the compiler cannot tell."""
        result_type = self._program.return_type()
        return None if result_type == cel.Type.DYN else bool(result_type == cel.Type.BOOL)

    def evaluate(self, variables: Variables) -> object:
        given = [(name, variables(name), selection) for name, selection in self._selections.items()]
        data: dict[str, object] = {}
        try:
            data = {name: self._narrow(value, selection) for name, value, selection in given}
            result = self._program.eval(data=data)
            if result.type() == cel.Type.ERROR:
                raise ValueError(result.value())
            return _from_cel(result.plain_value())
        except (RuntimeError, ValueError, OverflowError) as error:
            reason = hide_values_of(data, self._conceal(_explain_failure(error)))[:200]
            raise ExpressionError(f"`{self.source}` failed: {reason}") from None

    def holds(self, variables: Variables) -> bool:
        result = self.evaluate(variables)
        if not isinstance(result, bool):
            raise ExpressionError(f"`{self.source}` failed: its result is not true or false")
        return result

    def _narrow(self, value: object, selection: Selection) -> object:
        """Only what can be reached is converted, so the rest of a large body costs nothing."""
        value = value() if callable(value) else value
        if selection is None or not isinstance(value, dict):
            return self._to_cel(value)
        return {name: self._narrow(value[name], inner) for name, inner in selection.items() if name in value}

    def _to_cel(self, value: object) -> object:
        if isinstance(value, str):
            return _UNREADABLE.sub(REPLACEMENT, value)
        if isinstance(value, dict):
            return {self._to_cel(name): self._to_cel(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            if len(value) > self._max_items:
                raise ValueError(f"`map` and `filter` take lists of at most {MAX_MAPPED_ITEMS:,} items")
            return [self._to_cel(item) for item in value]
        if isinstance(value, Decimal) or (isinstance(value, int) and not -(2**63) <= value < 2**63):
            return _double(value)
        return self._to_cel(value()) if callable(value) else value

    def _conceal(self, message: str) -> str:
        for secret in self._secrets:
            message = message.replace(secret, "${…}")
        return message


@cache
def _environment(scope: tuple[str, ...]) -> cel.Env:
    return cel.NewEnv(variables=dict.fromkeys(scope, cel.Type.DYN), extensions=[ext_strings.ExtStrings()])


def _needs(source: str, name: str, scope: tuple[str, ...]) -> bool:
    """The compiler knows best: a variable is used if the expression does not compile without it."""
    try:
        _environment(tuple(other for other in scope if other != name)).compile(source)
    except RuntimeError:
        return True
    return False


def _chains(code: str) -> Iterator[tuple[str, ...]]:
    """Each dotted name, less a method called on it: `reply.body.data.size()` gives reply, body, data."""
    for found in _CHAIN.finditer(code):
        names = tuple(name.strip() for name in found["names"].split("."))
        chain = names[:-1] if found["call"] else names
        if chain and not found["owner"]:
            yield chain


def select(chains: list[tuple[str, ...]]) -> Selection:
    if () in chains:
        return None
    heads = {chain[0] for chain in chains}
    return {head: select([chain[1:] for chain in chains if chain[0] == head]) for head in heads}


def _double(number: int | Decimal) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _from_cel(value: Any) -> object:
    """Results are JSON's kinds of value, with times spelt as CEL's `string()` spells them."""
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
    reason = _STATUS.sub("", first_line)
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
    reason = _STATUS.sub("", str(error))
    reason = reason.replace("Key not found in map : ", "there is no field ")
    reason = reason.replace("No matching overloads found : ", "the types do not fit: ")
    return reason.replace("Iteration budget exceeded", "it takes more than 10,000 iterations")


CALL_SCOPE = ("args", "path", "graphql", "op", "workflow")


WRITE_SCOPE = (*CALL_SCOPE, "before")
