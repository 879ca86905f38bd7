"""Turns a webhook into a notice for a Slack incoming webhook.

Slack finds mentions, links and markup in a message's `text` and in `mrkdwn` objects, but not in `plain_text`
objects. So whatever an agent or an upstream wrote goes only into those.
"""

import html
import json
from typing import Any

import orjson

from onceward.policy.schema import Policy
from onceward.rules.display.highlights import highlights
from onceward.rules.display.text import one_line
from onceward.rules.identity import keys

FIELDS_PER_SECTION = 10
"""Slack refuses a section with more."""
MAX_TEXT_CHARS = 300
"""Slack takes 2,000 characters in a field, and escaping makes a character up to five."""

_TITLES = {
    "operation.settled": "A delayed write has ended",
    "operation.needs_review": "A write needs a review",
    "approval.requested": "An approval is needed",
    "approval.decided": "An approval is no longer needed",
    "workflow.committed": "A workflow was committed",
    "workflow.compensated": "A workflow was undone",
    "workflow.failed": "A workflow has failed, and needs an operator",
    "circuit.opened": "An upstream is failing, so its breaker has opened",
}


def notice(webhook_body: bytes, console_url: str | None, policy: Policy) -> bytes:
    """Return the message for a webhook. It links to the console if the console's URL is known."""
    # Numbers stay text, so that an amount keeps every digit.
    webhook = json.loads(webhook_body, parse_int=str, parse_float=str)
    title, data = f"Onceward: {_TITLES[webhook['type']]}", webhook["data"]
    blocks: list[object] = [{"type": "header", "text": {"type": "plain_text", "text": title}}]
    # The arguments have sections of their own, so that an agent's field cannot pass for one of Onceward's.
    blocks += _sections(_facts(data))
    if arguments := _arguments(data):
        blocks += [{"type": "context", "elements": [_plain("Arguments")]}, *_sections(arguments)]
    if console_url:
        link = f"<{html.escape(console_url + _console_path(data, policy), quote=False)}|Open in the console>"
        blocks.append({"type": "section", "text": {"type": "mrkdwn", "text": link, "verbatim": True}})
    return orjson.dumps({"text": title, "blocks": blocks, "unfurl_links": False, "unfurl_media": False})


def _is_operation(data: dict[str, Any]) -> bool:
    return "method" in data


def _facts(data: dict[str, Any]) -> list[tuple[str, str]]:
    if _is_operation(data):
        call = f"{data['upstream']} {data['method']} {data['path']}"
        facts = {"Call": call, "Operation": data["id"], "Workflow": data["workflow"]}
    else:
        facts = {"Workflow": data.get("id"), "Upstream": data.get("upstream")}
    facts |= {
        "Caller": data.get("caller"),
        "State": data.get("state"),
        "Reason": data.get("reason"),
        "By": data.get("actor"),
    }
    return [(name, value) for name, value in facts.items() if value]


def _arguments(data: dict[str, Any]) -> list[tuple[str, str]]:
    if _is_operation(data) and data["args"] is None:
        return [("Not shown", "They are too large for a notice, or have expired.")]
    return highlights(data.get("args"))


def _sections(pairs: list[tuple[str, str]]) -> list[object]:
    fields = [_plain(f"{name}: {value}") for name, value in pairs]
    return [
        {"type": "section", "fields": fields[start : start + FIELDS_PER_SECTION]}
        for start in range(0, len(fields), FIELDS_PER_SECTION)
    ]


def _plain(text: str) -> dict[str, object]:
    line = one_line(text[: MAX_TEXT_CHARS + 1])
    line = line if len(line) <= MAX_TEXT_CHARS else line[:MAX_TEXT_CHARS] + "…"
    return {"type": "plain_text", "text": html.escape(line, quote=False), "emoji": False}


def _console_path(data: dict[str, Any], policy: Policy) -> str:
    if _is_operation(data):
        return f"/operations/{data['id']}"
    if data.get("id"):
        caller = policy.recorded_caller(data["caller"] or keys.ANONYMOUS)
        return f"/workflows/{keys.workflow_id(caller, data['id'])}"
    return "/"
