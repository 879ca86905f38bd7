"""Reads the JSON or YAML file that a policy is drafted from.

Someone else wrote that file, so any part of it may be missing or have the wrong type. `SourceNode` checks
each part only when it is used. A `$ref` is followed within the file, and no other file or URL is ever opened.
"""

import json
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from urllib.parse import unquote

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from onceward.policy.document import decode_text

_MAX_JSON_MIB = 128
_MAX_YAML_MIB = 16


class UnusableSource(Exception):
    """No policy can be drafted from the source. The text says where in the source, and why."""


@dataclass(frozen=True, slots=True)
class SourceNode:
    """A value in the source.

    `pointer` locates it for messages, and `top` is the whole file, for following a `$ref`.
    """

    value: object
    top: object = field(repr=False)
    pointer: str = "#"

    def refuse(self, reason: str) -> NoReturn:
        raise UnusableSource(f"at {self.pointer[:300]}: {reason}")

    @property
    def text(self) -> str:
        """The value if it is a text, and otherwise empty.

        A description of the wrong type need not stop an import.
        """
        return self.value if isinstance(self.value, str) else ""

    def items(self) -> list["SourceNode"]:
        """Return the items of a list. A missing value counts as an empty list."""
        if self.value in (None, ""):
            return []
        if not isinstance(self.value, list):
            self.refuse("this should be a list")
        return [self._child(index, item) for index, item in enumerate(self.value)]

    def members(self) -> "SourceMapping":
        """Return the members of a mapping, with those that `$ref` and YAML's `<<` bring in.

        A `$ref` to another file is not followed, and stays among the members.
        """
        members, pending, seen = SourceMapping(self), [self], set()
        while pending:
            part = pending.pop()
            if id(part.value) in seen:
                continue
            seen.add(id(part.value))
            own = part._own_members()
            if "$ref" in own and own["$ref"].text.startswith("#"):
                pending.append(own.pop("$ref")._ref_target())
            if merged := own.pop("<<", None):
                pending += reversed(merged.items()) if isinstance(merged.value, list) else [merged]
            for name, member in own.items():
                members.setdefault(name, member)
        return members

    def _own_members(self) -> dict[str, "SourceNode"]:
        if self.value in (None, ""):
            return {}
        if not isinstance(self.value, dict) or not all(isinstance(name, str) for name in self.value):
            self.refuse("this should be a mapping of names to values")
        return {name: self._child(name, item) for name, item in self.value.items()}

    def _child(self, name: str | int, value: object) -> "SourceNode":
        return SourceNode(
            value, self.top, f"{self.pointer}/{str(name).replace('~', '~0').replace('/', '~1')}"
        )

    def _ref_target(self) -> "SourceNode":
        """Return the node that this node's text, a `$ref` within the file, points to."""
        value = self.top
        for escaped in unquote(self.text).split("/")[1:]:
            name = escaped.replace("~1", "/").replace("~0", "~")
            within = {str(n): item for n, item in enumerate(value)} if isinstance(value, list) else value
            if not isinstance(within, dict) or name not in within:
                self.refuse(f"the file has nothing at {self.text[:300]}")
            value = within[name]
        return SourceNode(value, self.top, self.text)


class SourceMapping(dict[str, SourceNode]):
    """The members of a mapping, by name. Looking up a missing member gives an empty node."""

    def __init__(self, owner: SourceNode) -> None:
        self._owner = owner

    def __missing__(self, name: str) -> SourceNode:
        return self._owner._child(name, None)


def read_source(path: Path) -> SourceNode:
    """Parse a JSON or YAML file, and return its top node. Raises `UnusableSource`."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_JSON_MIB * 2**20 + 1)
        if len(data) > _MAX_JSON_MIB * 2**20:
            raise UnusableSource(f"the file is larger than {_MAX_JSON_MIB}MiB")
        text = decode_text(data)
        is_json = path.suffix not in (".yaml", ".yml") and text.lstrip().startswith(("{", "["))
        value = _parse_json(text) if is_json else _parse_yaml(text)
    except OSError as error:
        raise UnusableSource(f"cannot read it: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise UnusableSource(f"line {line}: this is neither UTF-8 nor UTF-16") from None
    except RecursionError:
        raise UnusableSource("the file nests too deeply") from None
    return SourceNode(value, value)


def _parse_json(text: str) -> object:
    try:
        # As with YAML, a number stays as it was written.
        return json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise UnusableSource(
            f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})"
        ) from None


def _parse_yaml(text: str) -> object:
    if len(text) > _MAX_YAML_MIB * 2**20:
        raise UnusableSource(f"a YAML file may be at most {_MAX_YAML_MIB}MiB; convert it to JSON")
    try:
        # The base loader makes only texts, lists and mappings. It never copies an aliased value.
        with warnings.catch_warnings(action="ignore"):
            return YAML(typ="base", pure=True).load(text)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = str(error.problem).partition(" with value")[0][:200]
        raise UnusableSource(
            f"line {mark.line + 1}, column {mark.column + 1}: not valid YAML ({problem})"
        ) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise UnusableSource(f"line {line}: YAML does not allow U+{error.character:04X}") from None
    except (YAMLError, ValueError, TypeError, OverflowError, KeyError, AssertionError):
        raise UnusableSource("not valid YAML; check its keys, `%` directives and `\\` escapes") from None
