"""Templates: texts in which each `{{ … }}` is an expression, such as `/orders/{{ response.body.id }}`.

Stamps and follow-up calls are made of templates.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal

from onceward.policy.expressions.runtime import (
    REPLACEMENT,
    STRING_LITERAL,
    Expression,
    ExpressionError,
    Variables,
)
from onceward.policy.substitution import FilledText, as_written

# Matches a string, an escaped quote or a brace. An escaped quote is consumed so that it cannot open a string.
# Otherwise an unclosed string would be scanned again from each of them, which takes quadratic time.
_TOKEN = re.compile(rf"""{STRING_LITERAL}|\\['"]|[{{}}]""", re.DOTALL)
_MAX_EXACT_FLOAT = 2**53

_Compiler = Callable[[str, tuple[str, ...]], Expression]


class Template:
    """A compiled template. `parts` holds its literal texts and its expressions, in order."""

    __slots__ = ("expressions", "parts", "source")

    def __init__(self, text: str, available: Iterable[str], compiler: _Compiler = Expression) -> None:
        self.source = as_written(text)
        self.parts = tuple(part for part in _split(text, tuple(available), compiler) if part != "")
        self.expressions = tuple(part for part in self.parts if isinstance(part, Expression))

    def __repr__(self) -> str:
        return f"Template({self.source!r})"

    @property
    def outline(self) -> str:
        """The text, with `x` in place of each expression."""
        return "".join(part if isinstance(part, str) else "x" for part in self.parts)

    def render(self, variables: Variables) -> object:
        """Fill in the template. A lone expression keeps the type of its result, and all else gives a text."""
        if len(self.parts) == 1 and self.expressions:
            return self.expressions[0].evaluate(variables)
        return self.render_text(variables)

    def render_text(self, variables: Variables) -> str:
        """Fill in the template as a text. Raises `ExpressionError` if a result is not a scalar."""
        return "".join(
            part if isinstance(part, str) else as_text(part.evaluate(variables), part.source)
            for part in self.parts
        )


class ReloadingTemplate(Template):
    """A template that is compiled again whenever a `${file:…}` in it has changed.

    This is how the header of a follow-up call picks up a rotated secret.
    """

    __slots__ = ("_fill", "_make", "_text")

    def __init__(self, fill: Callable[[], str], make: Callable[[str], Template]) -> None:
        self._fill, self._make = fill, make
        self._compile(fill())

    def render_text(self, variables: Variables) -> str:
        if (text := self._fill()) != self._text:
            self._compile(text)
        return super().render_text(variables)

    def _compile(self, text: str) -> None:
        made = self._make(text)
        self._text, self.source = text, made.source
        self.parts, self.expressions = made.parts, made.expressions


def as_text(value: object, name: str) -> str:
    """Spell a scalar as text. `name` says which value it is, for the `ExpressionError`.

    A huge float or a text with a replaced character is refused, because it may differ from what the caller
    sent. A probe that searched for such a value would wrongly find nothing.
    """
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        if not abs(value) < _MAX_EXACT_FLOAT:
            raise ExpressionError(f"`{name}` is a number that cannot be written exactly")
        return format(Decimal(repr(value)), "f").removesuffix(".0")
    if isinstance(value, str):
        if REPLACEMENT in value:
            raise ExpressionError(f"`{name}` holds a NUL or text that is not valid Unicode")
        return value
    kind = "null" if value is None else "a list or a map"
    raise ExpressionError(f"`{name}` is {kind}, where a text, a number or a boolean is needed")


def _split(text: str, available: tuple[str, ...], compiler: _Compiler) -> Iterator[str | Expression]:
    """Yield the literal texts of a template and its compiled expressions, in order."""
    # Braces are looked for in the outline, so that a value from `${…}` cannot start an expression.
    outline = text.outline if isinstance(text, FilledText) else text
    position = 0
    for opening, closing in expression_spans(outline):
        source = text[opening + 2 : closing].strip()
        if isinstance(text, FilledText) and source != outline[opening + 2 : closing].strip():
            source = FilledText.of(source, text.written, source, text.values)
        yield text[position:opening]
        yield compiler(source, available)
        position = closing + 2
    yield text[position:]


def expression_spans(text: str, max_chars: int | None = None) -> Iterator[tuple[int, int]]:
    """Yield the position of each `{{` and of the `}}` that closes it.

    `max_chars` limits the length of an expression, and so the search for its end.
    """
    position = 0
    while (opening := text.find("{{", position)) >= 0:
        closing = _find_closing_braces(text, opening + 2, max_chars)
        yield opening, closing
        position = closing + 2


def _find_closing_braces(text: str, start: int, max_chars: int | None) -> int:
    """Return the position of the closing `}}`, skipping those in the expression's own strings and maps."""
    depth, end = 0, start + max_chars + 2 if max_chars else len(text)
    for token in _TOKEN.finditer(text, start, end):
        if depth == 0 and text.startswith("}}", token.start()):
            return token.start()
        depth += {"{": 1, "}": -1}.get(token[0], 0)
    if end < len(text):
        raise ExpressionError(
            f"a `{{{{` is not closed within {max_chars} characters, the limit of an expression"
        )
    raise ExpressionError("a `{{` is never closed; add `}}`, or write {{ '{{' }} for the two characters")
