"""Where the console's pages are."""

import re
from urllib.parse import urlencode

ROOT = "/_onceward/console"
"""Also the cookie's path. The caller port forwards nothing under `/_onceward`, so no upstream sees it."""

OPERATION_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")

_PAGE = re.compile(rf"{ROOT}/(?!sign-)[\w/-]*(\?[\w%&=+.~-]*)?", re.ASCII)


def link(*segments: str, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{ROOT}/{'/'.join(segments)}{'?' if given else ''}{given}"


def page_or_inbox(target: str) -> str:
    """A form says where to go next, and may name only a page of the console."""
    return target if _PAGE.fullmatch(target) else link()
