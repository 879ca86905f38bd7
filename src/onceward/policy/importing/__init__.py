"""Drafts a policy from what an API says of itself. Whatever is doubtful is a write, and a guess is a comment.

`source` reads the file, `openapi` and `tools` turn it into a `Draft`, and `draft` writes that as YAML.
"""

from pathlib import Path

from onceward.policy.importing.draft import Draft
from onceward.policy.importing.openapi import draft_from_openapi
from onceward.policy.importing.source import Unreadable, read_source
from onceward.policy.importing.tools import draft_from_listing, draft_from_tools

__all__ = ["Draft", "Unreadable", "draft_from_file", "draft_from_tools"]


def draft_from_file(path: Path) -> Draft:
    """Raises `Unreadable`."""
    top = read_source(path)
    if isinstance(top.value, dict):
        if "openapi" in top.value:
            return draft_from_openapi(top)
        if "swagger" in top.value:
            raise Unreadable("this is Swagger 2; convert it to OpenAPI 3 first, with swagger2openapi for one")
        if "tools" in top.value or "result" in top.value:
            return draft_from_listing(top)
    raise Unreadable("this has neither `openapi` nor `tools` at its top; is it the right file?")
