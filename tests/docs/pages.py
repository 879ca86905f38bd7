"""The manual's pages, taken apart into blocks, code spans, links and headings."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = {path.name: path for path in (ROOT / "README.md", *MANUAL)}
"""The README and the manual by file name, which is unique across the manual's folders."""
RUNNABLE = ("sh", "python")


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    text: str
    shown: str
    """The `text` block that follows it directly, which is what it prints."""

    def __str__(self):
        return f"{self.page}:{self.line}"


@cache
def _tokens(page):
    """`page` is a name in `PAGES`, or the path of any other Markdown file."""
    return MarkdownIt().enable("table").parse(PAGES.get(page, page).read_text())


def blocks(page, *languages):
    """Its blocks in those languages, or all of them. An indented block has no language."""
    tokens = _tokens(page)
    return [
        Block(page, each.map[0] + 1, each.info, each.content, after.content if after.info == "text" else "")
        for each, after in zip(tokens, [*tokens[1:], tokens[0]], strict=True)
        if each.type in ("fence", "code_block") and (each.info in languages or not languages)
    ]


def all_blocks(*languages):
    return [block for page in PAGES for block in blocks(page, *languages)]


def the_block(page, words, *languages):
    found = [block for block in blocks(page, *languages) if words in block.text]
    assert len(found) == 1, f"{page} has {len(found)} blocks with {words!r}"
    return found[0]


def _inline(page):
    return [child for token in _tokens(page) for child in token.children or ()]


def spans(page):
    return [each.content for each in _inline(page) if each.type == "code_inline"]


def links(page):
    return [each.attrs[name] for each in _inline(page) for name in ("href", "src") if name in each.attrs]


def anchors(page):
    """As GitHub makes them from the headings."""
    tokens = _tokens(page)
    headings = [tokens[at + 1].content for at, each in enumerate(tokens) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
