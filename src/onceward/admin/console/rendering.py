"""Turns the console's pages into HTTP responses, and has the links and filters that the templates use.

Pages show text that comes from agents and upstreams, who are not trusted. So every value is escaped,
invisible characters are spelt out, and every response carries a strict Content-Security-Policy.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

import orjson

from onceward.admin.console.actions import seen_marker
from onceward.admin.console.buttons import Context, next_step, offered_actions
from onceward.model.messages import Response
from onceward.model.records import Operation, Workflow
from onceward.model.repeat_rules import MEANINGS
from onceward.model.secret_texts import hide_in_text
from onceward.policy.schema import Policy
from onceward.rules.display.highlights import highlights
from onceward.wire.http.json_api import OPERATION_ID

if TYPE_CHECKING:
    from jinja2 import Environment

ROOT = "/_onceward/console"
"""The console's path, and its cookie's.

The caller port forwards nothing under `/_onceward`, so the cookie never reaches an upstream.
"""
STATIC_FILES = {"console.css": "text/css", "console.js": "text/javascript", "icon.svg": "image/svg+xml"}
MAX_FIELD_CHARS = 2000

_PACKAGE = "onceward.admin.console"
_PAGE_URL = re.compile(rf"{ROOT}/(?!sign-|bulk)[\w/-]*(\?[\w%&=+.~*:-]*)?", re.ASCII)
_UNITS_S = (("d", 86400), ("h", 3600), ("min", 60))
_SECURITY_HEADERS = [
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
    """The name of a file in `templates/`, without `.html`, and the values to render it with."""

    template: str
    values: dict[str, object]
    status: int = 200


class Renderer:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def render(self, page: Page, **common_values: object) -> Response:
        """Render a page. `common_values` are those that all pages use, such as who is signed in."""
        html = self._templates.get_template(f"{page.template}.html").render(common_values | page.values)
        headers = [("content-type", "text/html; charset=utf-8"), *_SECURITY_HEADERS]
        return Response(page.status, headers, html.encode())

    @cached_property
    def _templates(self) -> "Environment":
        return _jinja_environment(self._policy)


def redirect(location: str, *headers: tuple[str, str]) -> Response:
    return Response(303, [("location", location), *headers, *_SECURITY_HEADERS], b"")


@cache
def static_file(name: str) -> Response:
    content = (files(_PACKAGE) / "static" / name).read_bytes()
    headers = [("content-type", f"{STATIC_FILES[name]}; charset=utf-8"), *_SECURITY_HEADERS]
    return Response(200, headers, content)


def link(*segments: str, **query: object) -> str:
    """Return the URL of a console page, leaving out empty query parameters. `link()` is the inbox."""
    path = f"{ROOT}/{'/'.join(segments)}"
    query_string = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{query_string}" if query_string else path


def page_or_inbox(url: str) -> str:
    """Return `url` if it is a console page, and the inbox's otherwise, so no form can redirect elsewhere."""
    return url if _PAGE_URL.fullmatch(url) else link()


def _jinja_environment(policy: Policy) -> "Environment":
    import jinja2  # It is imported here, so that it costs nothing in a proxy whose console is never opened.

    class WithShownNames(jinja2.Environment):
        """Makes `record.caller` and `record.upstream` in a template give the names in the current policy.

        After a rename, a record still holds the old name.
        """

        def getattr(self, record: Any, attribute: str) -> Any:
            if attribute in ("caller", "upstream") and isinstance(record, Operation | Workflow):
                names = {"caller": record.caller, "upstream": getattr(record, "upstream", "")}
                return policy.with_shown_names(names)[attribute] or ""
            return super().getattr(record, attribute)

    environment = WithShownNames(
        loader=jinja2.PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: _spell_out_invisible(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        duration=_duration,
        utc_time=_utc_time,
        with_spaces=_with_spaces,
        operation_title=_operation_title,
        split_at_operation_ids=_split_at_operation_ids,
        flatten_json=_flatten_json,
        indented_json=_indented_json,
        highlights=highlights,
        rule_meaning=MEANINGS.get,
    )
    environment.globals.update(
        link=link,
        offered_actions=offered_actions,
        next_step=next_step,
        seen_marker=seen_marker,
        action_labels=_action_labels,
        max_field_chars=MAX_FIELD_CHARS,
    )
    return environment


def _spell_out_invisible(text: str) -> str:
    """Replace unprintable characters by their escapes. A direction mark could make an amount read wrongly."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text)


def _duration(seconds: float) -> str:
    for unit, size_s in _UNITS_S:
        if seconds >= size_s:
            return f"{seconds / size_s:.0f} {unit}"
    if seconds >= 1:
        return f"{seconds:.2g} s"
    return f"{max(0, seconds) * 1000:.0f} ms"


def _utc_time(at: float, pattern: str = "%Y-%m-%d %H:%M:%S UTC") -> str:
    return datetime.fromtimestamp(at, UTC).strftime(pattern)


def _with_spaces(name: str) -> str:
    return name.replace("_", " ")


def _operation_title(op: Operation) -> str:
    """Name an operation by its step, or else its route, or else its method and path."""
    if op.workflow and op.step:  # Outside a workflow, the step is only an idempotency key.
        return op.step
    if op.route:
        return op.route
    # The path of an undo or a confirm may hold a redacted value.
    return op.method if op.is_undo_or_confirm else f"{op.method} {op.shown_path}"


def _split_at_operation_ids(text: str) -> list[tuple[str, str]]:
    """Split a reason into pairs of plain text and the operation id after it, which is empty at the end.

    Every reason on a page passes through here, so this is also where secrets in it are hidden.
    """
    text = hide_in_text(text)
    return list(zip(OPERATION_ID.split(text), [*OPERATION_ID.findall(text), ""], strict=True))


def _action_labels(ops: Iterable[Operation], context: Context) -> list[str]:
    return list(dict.fromkeys(action.label for op in ops for action in offered_actions(op, context)))


def _flatten_json(value: object) -> list[tuple[str, str]]:
    """Return the dotted name and the text of each leaf of a JSON value, with the highlights first."""
    tree = json.loads(orjson.dumps(value), parse_int=str, parse_float=str)  # Numbers keep every digit.
    ranks = {name: rank for rank, (name, _) in enumerate(highlights(tree))}
    ranks.setdefault("currency", len(ranks))  # A highlight gives it only as a part of the amount.
    return sorted(_leaves("", tree), key=lambda leaf: ranks.get(leaf[0], len(ranks)))


def _indented_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()


def _leaves(name: str, value: object) -> Iterator[tuple[str, str]]:
    if value and isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{name}.{key}" if name else str(key), member)
        return
    yield name, value if value and isinstance(value, str) else json.dumps(value)
