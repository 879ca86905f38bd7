"""Reads a client's file, and replaces it safely."""

import os
import shutil
import stat
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

from onceward.cli.mcp.configs.entries import Entry, find_entries
from onceward.cli.mcp.configs.jsonc import parse_jsonc
from onceward.cli.mcp.configs.locations import Location
from onceward.cli.mcp.configs.syntax import ParseError
from onceward.cli.mcp.configs.toml import parse_toml
from onceward.ledger.opening import user_ledger_path


class ConfigError(Exception):
    """Says why a file could not be read or saved. The file is as it was."""


@dataclass(frozen=True)
class ConfigFile:
    location: Location
    text: str
    entries: list[Entry]


def read_config(location: Location) -> ConfigFile:
    parse = parse_toml if location.path.suffix.lower() == ".toml" else parse_jsonc
    try:
        text = location.path.read_bytes().decode()
        return ConfigFile(location, text, list(find_entries(location.path, parse(text))))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ConfigError(f"line {line}: The text is not UTF-8") from None
    except (ParseError, OSError) as error:
        raise ConfigError(error) from None


def save_config(config: ConfigFile, new_text: str) -> Path:
    """Back the file up and replace it in one step, unless it has changed. Return the backup's path."""
    path, old_bytes = config.location.path, config.text.encode()
    try:
        if not path.stat().st_mode & stat.S_IWUSR:
            raise ConfigError("It is read-only")
        backup = _back_up(path, old_bytes)
        with TemporaryDirectory(dir=path.parent, prefix=".onceward-") as folder:
            draft = _write_private_file(Path(folder), path.name, new_text.encode())
            shutil.copymode(path, draft)
            if path.read_bytes() != old_bytes:
                raise ConfigError("Another program changed the file meanwhile, so run the command again")
            draft.replace(path)
    except OSError as error:
        raise ConfigError(error) from None
    return backup


def _back_up(path: Path, content: bytes) -> Path:
    folder = user_ledger_path().with_name("backups")
    for each in (folder.parent, folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)
    return _write_private_file(folder, path.name, content)


def _write_private_file(folder: Path, name: str, content: bytes) -> Path:
    """Write a new file that only the user can read, since a client's file often holds tokens."""
    time = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    with NamedTemporaryFile(dir=folder, prefix=f"{time}-", suffix=f"-{name}", delete=False) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return Path(file.name)
