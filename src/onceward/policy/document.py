"""Reads a YAML file into plain values, and keeps the line of each."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from onceward.policy.problems import Finding, Place, PolicyError, Problem

_MAX_FILE_BYTES = 1024 * 1024
_MAX_DEPTH = 48
_MAX_VALUES = 100_000
_MAX_CHARACTERS = 8 * _MAX_FILE_BYTES

_STANDARD_TAG = "tag:yaml.org,2002:"
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_FRACTION = re.compile(r"-?(0|[1-9][0-9]{0,17})\.[0-9]+")
_ODD_SPACE = re.compile(r"^ *(?:[\w-]+: *)?([\xa0\u2000-\u200b\u202f\u3000])", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")


class Fraction(float):
    """A number that keeps every digit that was written, for settings that count money."""

    def __init__(self, written: str) -> None:
        self.written = written


@dataclass(frozen=True, slots=True)
class Document:
    file: str
    written: Any = field(repr=False)
    """Dicts, lists and scalars, with aliases expanded and `${…}` still in place."""
    lines: dict[Place, int] = field(default_factory=dict, repr=False)

    def at(self, place: Place) -> Any:
        """What is written under these keys, or None."""
        value = self.written
        for key in place:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def problem(self, place: Place, message: str) -> Problem:
        """A problem at `place`, on the line of the nearest thing around it that the file has."""
        around = (place[:length] for length in range(len(place), -1, -1))
        line = next((self.lines[each] for each in around if each in self.lines), None)
        return Problem(self.file, line, f"{_label(place)}: {message}" if place else message)

    def refuse(self, findings: Iterable[Finding]) -> None:
        """Raise if anything was found."""
        if problems := [self.problem(*finding) for finding in findings]:
            raise PolicyError(problems) from None


def _label(place: Place) -> str:
    """A dotted name. A slip such as `{token:abc}` makes a secret part of a key, so odd keys are cut short."""
    parts = []
    for part in map(str, place):
        shown = re.split(r"[:=\s]", part, maxsplit=1)[0]
        if len(shown) >= (32 if place[0] == "operators" else 80):
            shown = ""
        parts.append(repr(shown)[1:-1] + ("" if shown == part else "…"))
    return ".".join(parts)


def read_document(path: Path) -> Document:
    builder = _Builder(str(path))
    root = builder.parse(_read_text(path))
    builder.lines[()] = _line(root)
    return Document(str(path), builder.value(root, (), 0), builder.lines)


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
        if len(data) <= _MAX_FILE_BYTES:
            return decode(data).replace("\r\n", "\n").replace("\r", "\n")
        line, message = None, "a policy may be at most 1MiB; is this the right file?"
    except OSError as error:
        line, message = None, f"cannot read the policy: {error.strerror}"
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        message = "this line is neither UTF-8 nor UTF-16; save the file as UTF-8"
    raise PolicyError([Problem(str(path), line, message)])


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


class _Builder:
    """Builds values from YAML's node graph, counting as it goes: an alias costs what it expands to."""

    def __init__(self, file: str) -> None:
        self.lines: dict[Place, int] = {}
        self._file = file
        self._values = 0
        self._characters = 0

    def parse(self, text: str) -> Node:
        # YAML takes these for letters, and so would blame another line or report a puzzling key.
        if odd := _ODD_SPACE.search(text):
            line = text.count("\n", 0, odd.end()) + 1
            self._refuse(line, f"U+{ord(odd[1]):04X} only looks like a space; type a plain one in its place")
        try:
            # ruamel warns of a reused anchor, which YAML allows, and quotes the file in doing so.
            with warnings.catch_warnings(action="ignore"):
                root: Node | None = YAML(typ="safe", pure=True).compose(text)
        except MarkedYAMLError as error:
            self._refuse(*_explain_syntax(error, text.split("\n")))
        except ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            self._refuse(line, f"the control character U+{error.character:04X} is not allowed; remove it")
        except RecursionError:
            self._refuse(1, f"the file nests more than {_MAX_DEPTH} levels deep; flatten it")
        except (YAMLError, ValueError, OverflowError, KeyError, AssertionError):
            self._refuse(1, "this is not valid YAML; check its `%` directives and `\\` escapes")
        if root is None:
            self._refuse(1, "the file is empty; a policy starts with `version: 1` and `upstreams:`")
        return root

    def value(self, node: Node, place: Place, depth: int) -> Any:
        self._count(node, depth)
        if not str(node.tag).startswith(_STANDARD_TAG):
            self._refuse(_line(node), "a value that starts with `!` is a YAML tag; put the value in quotes")
        if isinstance(node, ScalarNode):
            return self._scalar(node, place)
        if isinstance(node, SequenceNode):
            self.lines.update({(*place, index): _line(item) for index, item in enumerate(node.value)})
            return [self.value(item, (*place, index), depth + 1) for index, item in enumerate(node.value)]
        members = self._members(node, depth)
        self.lines.update({(*place, name): _line(key) for name, (key, _) in members.items()})
        return {name: self.value(item, (*place, name), depth + 1) for name, (_, item) in members.items()}

    def _members(self, node: Node, depth: int) -> dict[str, tuple[Node, Node]]:
        """A mapping's keys and values, with those merged in by `<<` first."""
        own: dict[str, tuple[Node, Node]] = {}
        for key, item in node.value:
            self._count(key, depth)
            if not isinstance(key, ScalarNode):
                self._refuse(_line(key), "a value that starts with `{{` needs quotes around it")
            name = self._text(key)
            if name in own:
                first = _line(own[name][0])
                self._refuse(
                    _line(key), f"`{_label((name,))}` is already on line {first}; keep one of the two"
                )
            own[name] = key, item
        if "<<" not in own:
            return own
        key, merged = own.pop("<<")
        inherited: dict[str, tuple[Node, Node]] = {}
        for source in merged.value if isinstance(merged, SequenceNode) else [merged]:
            self._count(source, depth + 1)
            if not isinstance(source, MappingNode):
                self._refuse(_line(key), "`<<` takes a mapping or a list of them, as in `<<: *name`")
            for name, member in self._members(source, depth + 1).items():
                inherited.setdefault(name, member)
        return inherited | own

    def _scalar(self, node: ScalarNode, place: Place) -> object:
        """Dates, `007` and `1e3` stay as they were written: in a policy they are names, not numbers."""
        text, kind = self._text(node), str(node.tag).removeprefix(_STANDARD_TAG)
        if kind == "null":
            # A bare `approval:` must not quietly mean that no approval is needed.
            if not text and place:
                cure = "give it one, remove it, or write `null` to clear a default"
                if not re.fullmatch(r"[\w-]+", str(place[-1])):
                    cure = "put a space after each colon, and quotes around a value that holds a comma"
                self._refuse(self.lines[place], f"{_label(place)}: this has no value; {cure}")
            return None
        if kind == "bool" and text.lower() in ("true", "false"):
            return text.lower() == "true"
        if kind == "int" and _INTEGER.fullmatch(text):
            return int(text)
        if kind == "float" and _FRACTION.fullmatch(text):
            return Fraction(text)
        return text

    def _text(self, node: ScalarNode) -> str:
        text = str(node.value)
        if not _SURROGATE.search(text):
            return text
        try:
            # JSON writers escape a character beyond U+FFFF as two halves.
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            self._refuse(
                _line(node), "a `\\u` escape here is half of a character; write the character itself"
            )

    def _count(self, node: Node, depth: int) -> None:
        self._values += 1
        self._characters += len(node.value)
        if depth > _MAX_DEPTH:
            self._refuse(_line(node), f"this nests more than {_MAX_DEPTH} levels deep, or contains itself")
        if self._values > _MAX_VALUES or self._characters > _MAX_CHARACTERS:
            limit = f"{_MAX_VALUES:,} keys and values, or 8MiB"
            self._refuse(_line(node), f"with its aliases expanded the file passes {limit}; use `defaults`")

    def _refuse(self, line: int, message: str) -> NoReturn:
        raise PolicyError([Problem(self._file, line, message)]) from None


def _explain_syntax(error: MarkedYAMLError, lines: list[str]) -> tuple[int, str]:
    """The line of a syntax error, and its likeliest cure. The line itself may hold a secret."""
    problem, context = str(error.problem), str(error.context)
    unfinished = "quoted scalar" in context or "simple key" in context
    mark = error.context_mark if unfinished else error.problem_mark or error.context_mark
    number = min(mark.line, len(lines) - 1)
    if "\t" in lines[number]:
        cure = "use spaces in place of tabs"
    elif lines[number].startswith("```"):
        cure = "remove the Markdown fence around the policy"
    elif "single document" in context:
        cure = "a policy is one document, so remove this `---`"
    elif "flow" in context:
        cure = (
            f"close what line {error.context_mark.line + 1} opens, and quote any value with `{{`, `[` or `,`"
        )
    else:
        cure = "check the indentation, and put quotes around a value that holds `: ` or starts with a symbol"
    problem = re.sub(r"(alias|handle) .*", r"\1", problem)
    return number + 1, f"this is not valid YAML ({problem}); {cure}"


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, told apart by a byte-order mark or, with none, by the zero half of an ASCII letter."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    return data.decode("utf-8").removeprefix("\ufeff")
