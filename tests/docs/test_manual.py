"""The manual holds together, and its diagram is the product's."""

import re

import pytest

from onceward.model.states import TRANSITIONS
from tests.docs.pages import PAGES, ROOT, anchors, blocks, links


def test_the_state_diagram_is_the_state_table():
    [diagram] = blocks("architecture.md", "mermaid")

    drawn = set(re.findall(r"(\w+) --> (\w+)", diagram.text))

    assert drawn == {(old, new) for old, following in TRANSITIONS.items() for new in following}


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs/architecture.md").read_text())
    files = [f"/{each.relative_to(ROOT)}" for top in ("src", "tests") for each in (ROOT / top).rglob("*.py")]

    assert len(named) > 30
    assert [name for name in named if not any(each.endswith(f"/{name}") for each in files)] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = PAGES[page].parent / path if path else PAGES[page]
        return target.exists() and (not anchor or anchor in anchors(target.name))

    assert [link for link in links(page) if not link.startswith("https:") and not leads_somewhere(link)] == []


def test_the_readme_lists_every_page():
    listed = links("README.md")

    assert [page for page in PAGES if f"docs/{page}" not in listed] == ["README.md"]


def test_the_pages_that_other_files_name_exist():
    folders = ("benchmarks", "deploy", "examples", "helm", "monitoring", "policies", "src")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()]

    named = {
        name for path in files for name in re.findall(rb"(?<![/\w])docs/([\w-]+\.md)", path.read_bytes())
    }

    assert named
    assert {name.decode() for name in named} <= set(PAGES)
