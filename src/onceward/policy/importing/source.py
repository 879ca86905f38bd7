"""Reads a JSON or YAML file that someone else wrote, one part at a time. It opens nothing else."""

import json
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from urllib.parse import unquote

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from onceward.policy.document import decode

_MAX_JSON_MIB = 128
_MAX_YAML_MIB = 16


class Unreadable(Exception):
    """Says where in the source, and why."""


@dataclass(frozen=True, slots=True)
class Part:
    value: object
    top: object = field(repr=False)
    pointer: str = "#"

    def refuse(self, reason: str) -> NoReturn:
        raise Unreadable(f"at {self.pointer[:300]}: {reason}")

    @property
    def text(self) -> str:
        """Empty for anything else: a description of the wrong type is no reason to stop."""
        return self.value if isinstance(self.value, str) else ""

    def items(self) -> list["Part"]:
        if self.value in (None, ""):
            return []
        if not isinstance(self.value, list):
            self.refuse("this should be a list")
        return [self._child(index, item) for index, item in enumerate(self.value)]

    def members(self) -> "Members":
        """With those that `$ref` and YAML's `<<` bring in. A `$ref` to another file is left as a member."""
        members, pending, seen = Members(self), [self], set()
        while pending:
            part = pending.pop()
            if id(part.value) in seen:
                continue
            seen.add(id(part.value))
            own = part._own_members()
            if "$ref" in own and own["$ref"].text.startswith("#"):
                pending.append(own.pop("$ref")._target())
            if merged := own.pop("<<", None):
                pending += reversed(merged.items()) if isinstance(merged.value, list) else [merged]
            for name, member in own.items():
                members.setdefault(name, member)
        return members

    def _own_members(self) -> dict[str, "Part"]:
        if self.value in (None, ""):
            return {}
        if not isinstance(self.value, dict) or not all(isinstance(name, str) for name in self.value):
            self.refuse("this should be a mapping of names to values")
        return {name: self._child(name, item) for name, item in self.value.items()}

    def _child(self, name: str | int, value: object) -> "Part":
        return Part(value, self.top, f"{self.pointer}/{str(name).replace('~', '~0').replace('/', '~1')}")

    def _target(self) -> "Part":
        value = self.top
        for escaped in unquote(self.text).split("/")[1:]:
            name = escaped.replace("~1", "/").replace("~0", "~")
            within = {str(n): item for n, item in enumerate(value)} if isinstance(value, list) else value
            if not isinstance(within, dict) or name not in within:
                self.refuse(f"the file has nothing at {self.text[:300]}")
            value = within[name]
        return Part(value, self.top, self.text)


class Members(dict[str, Part]):
    """One that is missing reads as an empty part."""

    def __init__(self, owner: Part) -> None:
        self._owner = owner

    def __missing__(self, name: str) -> Part:
        return self._owner._child(name, None)


def read_source(path: Path) -> Part:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_JSON_MIB * 2**20 + 1)
        if len(data) > _MAX_JSON_MIB * 2**20:
            raise Unreadable(f"the file is larger than {_MAX_JSON_MIB}MiB")
        text = decode(data)
        is_json = path.suffix not in (".yaml", ".yml") and text.lstrip().startswith(("{", "["))
        value = _parse_json(text) if is_json else _parse_yaml(text)
    except OSError as error:
        raise Unreadable(f"cannot read it: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise Unreadable(f"line {line}: this is neither UTF-8 nor UTF-16") from None
    except RecursionError:
        raise Unreadable("the file nests too deeply") from None
    return Part(value, value)


def _parse_json(text: str) -> object:
    try:
        # As with YAML, a number stays as it was written.
        return json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise Unreadable(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from None


def _parse_yaml(text: str) -> object:
    if len(text) > _MAX_YAML_MIB * 2**20:
        raise Unreadable(f"a YAML file may be at most {_MAX_YAML_MIB}MiB; convert it to JSON")
    try:
        # The base loader makes only texts, lists and mappings, and shares what an alias names.
        with warnings.catch_warnings(action="ignore"):
            return YAML(typ="base", pure=True).load(text)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = str(error.problem).partition(" with value")[0][:200]
        raise Unreadable(
            f"line {mark.line + 1}, column {mark.column + 1}: not valid YAML ({problem})"
        ) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise Unreadable(f"line {line}: YAML does not allow U+{error.character:04X}") from None
    except (YAMLError, ValueError, TypeError, OverflowError, KeyError, AssertionError):
        raise Unreadable("not valid YAML; check its keys, `%` directives and `\\` escapes") from None
