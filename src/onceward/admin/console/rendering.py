"""Pages, redirects and files as responses, under one strict Content-Security-Policy."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

import orjson

from onceward.admin.console import actions
from onceward.model.messages import Response
from onceward.model.records import Operation, Workflow
from onceward.model.secret_texts import hide_in_text
from onceward.policy.schema import Policy

if TYPE_CHECKING:
    from jinja2 import Environment

ASSETS = {"console.css": "text/css", "console.js": "text/javascript", "icon.svg": "image/svg+xml"}

_PACKAGE = "onceward.admin.console"
_HEADERS = [
    (
        "content-security-policy",
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cache-control", "no-store"),
]


@dataclass(frozen=True, slots=True)
class Page:
    template: str
    values: dict[str, object]


class Renderer:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def render(self, page: Page, status: int = 200, **common: object) -> Response:
        html = self._templates.get_template(f"{page.template}.html").render(common | page.values)
        return Response(status, [("content-type", "text/html; charset=utf-8"), *_HEADERS], html.encode())

    @cached_property
    def _templates(self) -> "Environment":
        return _environment(self._policy)


def redirect(location: str, *headers: tuple[str, str]) -> Response:
    return Response(303, [("location", location), *headers, *_HEADERS], b"")


@cache
def asset(name: str) -> Response:
    content = (files(_PACKAGE) / "static" / name).read_bytes()
    return Response(200, [("content-type", f"{ASSETS[name]}; charset=utf-8"), *_HEADERS], content)


def _environment(policy: Policy) -> "Environment":
    import jinja2  # Here, so that a proxy whose console is never opened does not pay for it.

    class WithShownNames(jinja2.Environment):
        """A record holds the ledger's name for its upstream and its caller, and a page shows the policy's."""

        def getattr(self, record: Any, attribute: str) -> Any:
            if attribute in ("caller", "upstream") and isinstance(record, Operation | Workflow):
                names = {"caller": record.caller, "upstream": getattr(record, "upstream", "")}
                return policy.with_shown_names(names)[attribute] or ""
            return super().getattr(record, attribute)

    environment = WithShownNames(
        loader=jinja2.PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: visible(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(FILTERS)
    environment.globals.update(link=link, offers_for=actions.offers_for, seen=actions.seen)
    return environment


# Where the console's pages are.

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


# Values as people read them. The templates have each as a filter.

LONGEST_TEXT = 20_000

_UNITS_S = (("d", 86400), ("h", 3600), ("min", 60))


def duration(seconds: float) -> str:
    for unit, size_s in _UNITS_S:
        if seconds >= size_s:
            return f"{seconds / size_s:.0f} {unit}"
    if seconds >= 1:
        return f"{seconds:.2g} s"
    return f"{max(0, seconds) * 1000:.0f} ms"


def clock(at: float, pattern: str = "%Y-%m-%d %H:%M:%S UTC") -> str:
    return datetime.fromtimestamp(at, UTC).strftime(pattern)


def words(name: str) -> str:
    return name.replace("_", " ")


def title(op: Operation) -> str:
    """Outside a workflow the step is only an idempotency key. An undo's path may hold a hidden value."""
    return (
        (op.workflow and op.step) or op.route or (op.method if op.is_follow_up else f"{op.method} {op.path}")
    )


def visible(text: str) -> str:
    """Spell out what cannot be seen, since a direction mark could make an amount read as another."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in text)


def around_ids(text: str) -> list[tuple[str, str]]:
    """Each run of a text, with the operation id that follows it. Every reason is shown through this."""
    text = hide_in_text(text)
    return list(zip(OPERATION_ID.split(text), [*OPERATION_ID.findall(text), ""], strict=True))


def fields(value: object) -> list[tuple[str, str]]:
    """A JSON value's leaves, under their dotted names. Numbers keep every digit."""
    return list(_leaves("", json.loads(orjson.dumps(value), parse_int=str, parse_float=str)))


def _leaves(name: str, value: object) -> Iterator[tuple[str, str]]:
    if value and isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{name}.{key}" if name else str(key), member)
        return
    text = value if value and isinstance(value, str) else json.dumps(value)
    left_out = len(text) - LONGEST_TEXT
    yield name, f"{text[:LONGEST_TEXT]}… and {left_out:,} more characters" if left_out > 0 else text


FILTERS = {each.__name__: each for each in (duration, clock, words, title, around_ids, fields)}
