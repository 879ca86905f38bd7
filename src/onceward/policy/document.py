"""Reads a YAML file into plain dicts, lists and scalars, and remembers the line that each came from.

The values are built from ruamel's node graph, and not by its loader. That keeps the line numbers, bounds what
aliases can expand to, and leaves dates and numbers such as `007` as text. No error quotes a value.
"""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from onceward.policy.problems import Finding, Place, PolicyError, Problem

if TYPE_CHECKING:
    from ruamel.yaml.error import MarkedYAMLError
    from ruamel.yaml.nodes import Node

_MAX_FILE_BYTES = 1024 * 1024
_MAX_DEPTH = 48
_MAX_VALUES = 100_000
_MAX_CHARACTERS = 8 * _MAX_FILE_BYTES

_STANDARD_TAG = "tag:yaml.org,2002:"
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_FRACTION = re.compile(r"-?(0|[1-9][0-9]{0,17})\.[0-9]+")
_LOOKALIKE_SPACE = re.compile(r"^ *(?:[\w-]+: *)?([\xa0\u2000-\u200b\u202f\u3000])", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")

FileKind = Literal["policy", "scenario"]
_FIRST_SECTION: dict[FileKind, str] = {"policy": "upstreams", "scenario": "calls"}


class WrittenFloat(float):
    """A float that also keeps the digits that the file has, for settings that count money."""

    def __init__(self, written: str) -> None:
        self.written = written


@dataclass(frozen=True, slots=True)
class YamlDocument:
    """The contents of a YAML file, with what is needed to report a problem on the right line."""

    file: str
    written: Any = field(repr=False)
    """The file's dicts, lists and scalars, with aliases expanded and `${…}` still in place."""
    lines: dict[Place, int] = field(default_factory=dict, repr=False)
    presets: dict[str, str] = field(default_factory=dict)
    """The preset of each upstream whose preset has been merged into `written`."""

    def at(self, place: Place) -> Any:
        """Return the value that is written under these keys, or None if there is none."""
        value = self.written
        for key in place:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def problem(self, place: Place, message: str) -> Problem:
        """Make a problem at `place`. If the file lacks that place, use the line of its nearest parent."""
        place_and_parents = (place[:length] for length in range(len(place), -1, -1))
        line = next((self.lines[each] for each in place_and_parents if each in self.lines), None)
        return Problem(self.file, line, f"{_dotted_name(place)}: {message}" if place else message)

    def refuse(self, findings: Iterable[Finding]) -> None:
        """Raise a `PolicyError` that lists the findings, if there are any."""
        if problems := [self.problem(*finding) for finding in findings]:
            raise PolicyError(problems) from None


def read_document(path: Path, kind: FileKind = "policy") -> YamlDocument:
    """Read a YAML file. Raises `PolicyError` if it is unreadable, too large or not valid YAML."""
    builder = _ValueBuilder(str(path), kind)
    root = builder.parse(_read_text(path, kind))
    builder.lines[()] = _line_of(root)
    return YamlDocument(str(path), builder.value(root, (), 0), builder.lines)


def find_lookalike_space(text: str) -> tuple[int, str] | None:
    """Return the line and a message. YAML reads such a space as a letter, so its own error would mislead."""
    if odd := _LOOKALIKE_SPACE.search(text):
        line = text.count("\n", 0, odd.end()) + 1
        return line, f"U+{ord(odd[1]):04X} only looks like a space; type a plain one in its place"
    return None


def decode_text(data: bytes) -> str:
    """Decode a file that an editor saved as UTF-8 or UTF-16, with or without a byte-order mark."""
    return data.decode(json.detect_encoding(data))


def _dotted_name(place: Place) -> str:
    """Spell a place for a message, as in `upstreams.shop.url`.

    A typo such as `{token:abc}` makes a secret part of a key. So a key is cut at its first `:`, `=` or space,
    and a very long key is left out. Under `operators`, that is any key as long as a token.
    """
    parts = []
    for part in map(str, place):
        shown = re.split(r"[:=\s]", part, maxsplit=1)[0]
        if len(shown) >= (32 if place[0] == "operators" else 80):
            shown = ""
        parts.append(repr(shown)[1:-1] + ("" if shown == part else "…"))
    return ".".join(parts)


def _read_text(path: Path, kind: FileKind) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
        if len(data) <= _MAX_FILE_BYTES:
            return decode_text(data).replace("\r\n", "\n").replace("\r", "\n")
        line, message = None, f"a {kind} may be at most 1MiB; is this the right file?"
    except OSError as error:
        line, message = None, f"cannot read the {kind}: {error.strerror}"
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        message = "this line is neither UTF-8 nor UTF-16; save the file as UTF-8"
    raise PolicyError([Problem(str(path), line, message)])


def _line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _shape_of(node: Any) -> str:
    """Return `scalar`, `sequence` or `mapping`."""
    return str(node.id)


class _ValueBuilder:
    """Builds plain values from YAML's node graph, and records the line of each.

    A node is counted every time it is visited, so the size limits apply to the file with its aliases
    expanded.
    """

    def __init__(self, file: str, kind: FileKind) -> None:
        self.lines: dict[Place, int] = {}
        self._file = file
        self._kind = kind
        self._values = 0
        self._characters = 0

    def parse(self, text: str) -> Node:
        """Parse the text into a node graph, and return its root."""
        # These are imported here, so that a process with no policy file is spared their 2 MB.
        from ruamel.yaml import YAML
        from ruamel.yaml.error import MarkedYAMLError, YAMLError
        from ruamel.yaml.reader import ReaderError

        if odd := find_lookalike_space(text):
            self._refuse(*odd)
        try:
            # ruamel warns of a reused anchor, which YAML allows. The warning could quote a secret.
            with warnings.catch_warnings(action="ignore"):
                root: Node | None = YAML(typ="safe", pure=True).compose(text)
        except MarkedYAMLError as error:
            self._refuse(*_explain_syntax(error, text.split("\n"), self._kind))
        except ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            self._refuse(line, f"the control character U+{error.character:04X} is not allowed; remove it")
        except RecursionError:
            self._refuse(1, f"the file nests more than {_MAX_DEPTH} levels deep; flatten it")
        except (YAMLError, ValueError, OverflowError, KeyError, AssertionError):
            self._refuse(1, "this is not valid YAML; check its `%` directives and `\\` escapes")
        if root is None:
            start = f"`version: 1` and `{_FIRST_SECTION[self._kind]}:`"
            self._refuse(1, f"the file is empty; a {self._kind} starts with {start}")
        return root

    def value(self, node: Node, place: Place, depth: int) -> Any:
        """Convert a node, and everything below it, to plain values."""
        self._count(node, depth)
        if not str(node.tag).startswith(_STANDARD_TAG):
            self._refuse(
                _line_of(node), "a value that starts with `!` is a YAML tag; put the value in quotes"
            )
        if _shape_of(node) == "scalar":
            return self._scalar(node, place)
        if _shape_of(node) == "sequence":
            self.lines.update({(*place, index): _line_of(item) for index, item in enumerate(node.value)})
            return [self.value(item, (*place, index), depth + 1) for index, item in enumerate(node.value)]
        members = self._members(node, depth)
        self.lines.update({(*place, name): _line_of(key) for name, (key, _) in members.items()})
        return {name: self.value(item, (*place, name), depth + 1) for name, (_, item) in members.items()}

    def _members(self, node: Node, depth: int) -> dict[str, tuple[Node, Node]]:
        """Return a mapping's key node and value node by name. Its own members override those of `<<`."""
        own: dict[str, tuple[Node, Node]] = {}
        for key, item in node.value:
            self._count(key, depth)
            if _shape_of(key) != "scalar":
                self._refuse(_line_of(key), "a value that starts with `{{` needs quotes around it")
            name = self._text(key)
            if name in own:
                first = _line_of(own[name][0])
                self._refuse(
                    _line_of(key),
                    f"`{_dotted_name((name,))}` is already on line {first}; keep one of the two",
                )
            own[name] = key, item
        if "<<" not in own:
            return own
        key, merged = own.pop("<<")
        inherited: dict[str, tuple[Node, Node]] = {}
        for source in merged.value if _shape_of(merged) == "sequence" else [merged]:
            self._count(source, depth + 1)
            if _shape_of(source) != "mapping":
                self._refuse(_line_of(key), "`<<` takes a mapping or a list of them, as in `<<: *name`")
            for name, member in self._members(source, depth + 1).items():
                inherited.setdefault(name, member)
        return inherited | own

    def _scalar(self, node: Node, place: Place) -> object:
        """Convert a scalar. Dates, `007` and `1e3` stay text, since in a policy they are names."""
        text, kind = self._text(node), str(node.tag).removeprefix(_STANDARD_TAG)
        if kind == "null":
            # A bare `approval:` must not quietly mean that no approval is needed.
            if not text and place:
                hint = "give it one, remove it, or write `null` to clear a default"
                if not re.fullmatch(r"[\w-]+", str(place[-1])):
                    hint = "put a space after each colon, and quotes around a value that holds a comma"
                self._refuse(self.lines[place], f"{_dotted_name(place)}: this has no value; {hint}")
            return None
        if kind == "bool" and text.lower() in ("true", "false"):
            return text.lower() == "true"
        if kind == "int" and _INTEGER.fullmatch(text):
            return int(text)
        if kind == "float" and _FRACTION.fullmatch(text):
            return WrittenFloat(text)
        return text

    def _text(self, node: Node) -> str:
        text = str(node.value)
        if not _SURROGATE.search(text):
            return text
        try:
            # JSON writers escape a character beyond U+FFFF as a surrogate pair, which is joined here.
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            self._refuse(
                _line_of(node), "a `\\u` escape here is half of a character; write the character itself"
            )

    def _count(self, node: Node, depth: int) -> None:
        """Count a node against the limits on depth and size, and refuse the file if it passes one."""
        self._values += 1
        self._characters += len(node.value)
        if depth > _MAX_DEPTH:
            self._refuse(_line_of(node), f"this nests more than {_MAX_DEPTH} levels deep, or contains itself")
        if self._values > _MAX_VALUES or self._characters > _MAX_CHARACTERS:
            limit = f"{_MAX_VALUES:,} keys and values, or 8MiB"
            self._refuse(_line_of(node), f"with its aliases expanded the file passes {limit}; use `defaults`")

    def _refuse(self, line: int, message: str) -> NoReturn:
        raise PolicyError([Problem(self._file, line, message)]) from None


def _explain_syntax(error: MarkedYAMLError, lines: list[str], kind: FileKind) -> tuple[int, str]:
    """Return the line of a syntax error, and a message with its likeliest fix.

    The message never quotes the line, which may hold a secret.
    """
    problem, context = str(error.problem), str(error.context)
    unfinished = "quoted scalar" in context or "simple key" in context
    mark = error.context_mark if unfinished else error.problem_mark or error.context_mark
    number = min(mark.line, len(lines) - 1)
    if "\t" in lines[number]:
        hint = "use spaces in place of tabs"
    elif lines[number].startswith("```"):
        hint = f"remove the Markdown fence around the {kind}"
    elif "single document" in context:
        hint = f"a {kind} is one document, so remove this `---`"
    elif any(line.lstrip().startswith(("//", "/*")) for line in lines[: number + 1]):
        hint = "a comment starts with `#`"
    elif "flow" in context:
        hint = (
            f"close what line {error.context_mark.line + 1} opens, and quote any value with `{{`, `[` or `,`"
        )
    else:
        hint = "check the indentation, and put quotes around a value that holds `: ` or starts with a symbol"
    problem = re.sub(r"(alias|handle) .*", r"\1", problem)
    return number + 1, f"this is not valid YAML ({problem}); {hint}"
