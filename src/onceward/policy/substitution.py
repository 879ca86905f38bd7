"""Fills in the references in a policy: `${NAME}` from the environment, and `${file:PATH}` from a file.

A value that is filled in may be a secret, so no message quotes it. The result is a `FilledText`, which lets
later code show the text as it was written.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Self

from onceward.policy.document import decode_text
from onceward.policy.problems import Finding, Place

_REFERENCE = re.compile(
    r"\$\$\{"
    r"|\$\{(?P<name>[A-Za-z_][A-Za-z0-9_]*)\}"
    r"|\$\{file:(?P<file>[^}\0]+)\}"
    r"|\$\{[^}\0]*"  # A malformed reference. Consuming it whole keeps the search for `}` linear.
)
_MAX_FILE_BYTES = 64 * 1024


class FilledText(str):
    """A text with its references filled in, which remembers how it was written."""

    written: str
    outline: str
    """The text with each value replaced by as many `_`, so that only the policy's own syntax is left."""
    values: tuple[str, ...]
    """What each reference was replaced with."""
    fill_again: Callable[[], str] | None = None
    """Returns the text as filled from the latest values of its files. None if it refers to no file."""

    @classmethod
    def of(cls, text: str, written: str, outline: str, values: tuple[str, ...]) -> Self:
        filled = cls(text)
        filled.written, filled.outline, filled.values = written, outline, values
        return filled


def as_written(text: str) -> str:
    """Return the text with its references still in place, which is safe to show."""
    return text.written if isinstance(text, FilledText) else text


def has_reference(written: str) -> bool:
    """Whether the text has a `${NAME}` or a `${file:PATH}` in it."""
    return any(found["name"] or found["file"] for found in _REFERENCE.finditer(written))


class Substitution:
    """Fills in references from an environment, and from files that are relative to `folder`.

    It works on values that are already parsed, so nothing that it reads can add YAML structure.
    """

    def __init__(self, environ: Mapping[str, str], folder: Path) -> None:
        self.environ = dict(environ)
        self.folder = folder.absolute()
        self._files: dict[str, str] = {}

    def apply(self, value: Any, findings: list[Finding], place: Place = ()) -> Any:
        """Return a copy of `value` with the references in every text filled in.

        A text that cannot be filled in is left as it is, and the reason is appended to `findings`.
        """
        if isinstance(value, dict):
            return {key: self.apply(item, findings, (*place, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [self.apply(item, findings, (*place, index)) for index, item in enumerate(value)]
        if isinstance(value, str) and "${" in value:
            try:
                return self._fill(value)
            except ValueError as error:
                findings.append((place, str(error)))
        return value

    @property
    def header_files(self) -> list[str]:
        """The files read so far whose value could be sent in a header."""
        return [file for file, value in self._files.items() if _fits_a_header(value)]

    def read_again(self, file: str) -> bool:
        """Reload a file, and return whether its value has changed.

        Raises `ValueError`, and keeps the old value, if the new one is unusable.
        """
        value = _read_file(self.folder / file)
        if not _fits_a_header(value):
            raise ValueError(f"{self.folder / file} is no longer one line of printable ASCII")
        has_changed, self._files[file] = value != self._files[file], value
        return has_changed

    def _fill(self, written: str) -> str:
        text, outline, values, position = "", "", [], 0
        for found in _REFERENCE.finditer(written):
            literal, value = written[position : found.start()], ""
            if found[0] == "$${":
                literal += "${"
            else:
                value = self._read(found["name"], found["file"])
                values.append(value)
            text += literal + value
            outline += literal + "_" * len(value)
            position = found.end()
        rest = written[position:]
        if not values:
            return text + rest
        filled = FilledText.of(text + rest, written, outline + rest, tuple(values))
        if "${file:" in written:
            filled.fill_again = partial(self._fill, written)
        return filled

    def _read(self, name: str | None, file: str | None) -> str:
        if file:
            if file not in self._files:
                self._files[file] = _read_file(self.folder / file)
            return self._files[file]
        if not name:
            raise ValueError("`${` starts `${NAME}` or `${file:PATH}`; for the two characters, write `$${`")
        # An empty value is refused too, because that is what a failed `export KEY=$(…)` leaves behind.
        if not self.environ.get(name):
            state = "empty" if name in self.environ else "not set"
            raise ValueError(f"the environment variable {name} is {state}; export it before starting")
        return self.environ[name]


def _fits_a_header(value: str) -> bool:
    return value.isascii() and value.isprintable()


def _read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path} ({error.strerror}); paths start at the policy file") from None
    if len(data) > _MAX_FILE_BYTES:
        raise ValueError(f"{path} is larger than 64KiB; it should hold one value")
    try:
        value = decode_text(data).rstrip("\r\n")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not text; save it as UTF-8") from None
    if not value:
        raise ValueError(f"{path} is empty; it should hold one value")
    return value
