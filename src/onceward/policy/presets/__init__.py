"""Policies for well-known providers. Each YAML file here is one upstream, as a policy would write it."""

from pathlib import Path
from typing import Any, Literal

from onceward.policy.document import read_document

PresetName = Literal["anthropic", "github", "openai", "resend", "slack", "stripe"]


def read_preset(name: str) -> dict[str, Any]:
    written: dict[str, Any] = read_document(Path(__file__).with_name(f"{name}.yaml")).written
    return written
