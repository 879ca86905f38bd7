"""Writes the parts of the manual that come from the source. `make docs` runs this."""

import ast
import inspect
import re
from itertools import pairwise
from typing import get_args, get_origin

import typer.main

from onceward.cli import app
from onceward.model.refusals import Code
from onceward.model.repeat_rules import Action, Rule
from onceward.policy.schema.follow_ups import FollowUp
from onceward.policy.schema.routes import RouteEntry
from onceward.policy.schema.top_level import PolicyEntry
from onceward.policy.schema.upstreams import UpstreamEntry
from onceward.policy.schema.values import Section
from tests.docs.pages import PAGES

NOT_EXPANDED = ("upstreams", "defaults", "routes", "confirm.undo")
"""These keys hold sections that the page describes elsewhere."""
STATED_DEFAULT = re.compile(r" Default:? (.*)\.$")
VERDICTS = {Action.ANSWER: "Answered from the ledger", Action.SEND: "Sent", Action.HOLD: "Held"}


def table(headings, rows):
    lines = ["| " + " | ".join(row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


# The policy


def policy_keys(section, first=()):
    rows = sorted(key_rows(section, ""), key=lambda row: row[0].strip("`") not in first)
    return table(("Key", "Default", "Meaning"), rows)


def key_rows(section, prefix):
    for name, field in section.model_fields.items():
        if prefix and issubclass(section, FollowUp) and name in FollowUp.model_fields:
            continue
        key, inner = prefix + (field.alias or name), section_in(field.annotation)
        if field.description:
            yield f"`{key}`", default_of(field), STATED_DEFAULT.sub("", field.description)
        else:
            assert inner, f"`{key}` needs a description"
        if inner and key not in NOT_EXPANDED:
            yield from key_rows(inner, f"{key}.NAME." if get_origin(field.annotation) is dict else f"{key}.")


def section_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return annotation
    return next(filter(None, map(section_in, get_args(annotation))), None)


def default_of(field):
    match field.default:
        case _ if field.is_required():
            return "required"
        case bool(value):
            return f"`{str(value).lower()}`"
        case float(seconds):
            units = {"d": 86400, "h": 3600, "s": 1}
            unit = next(unit for unit, length in units.items() if seconds > length and not seconds % length)
            return f"`{seconds / units[unit]:g}{unit}`"
        case int(size_bytes) if size_bytes % 2**20 == 0:
            return f"`{size_bytes // 2**20}MiB`"
        case int(value) | str(value) if value:
            return f"`{value}`"
    stated = STATED_DEFAULT.search(field.description)
    return stated[1] if stated else ""


# The commands


def commands():
    """A group of commands has one table, in which each option of its commands stands once."""
    sections = []
    for name, command in typer.main.get_command(app).commands.items():
        members = getattr(command, "commands", {})
        sections += [f"## `onceward {name}{arguments_of(command)}`", summary_of(command)]
        if members:
            rows = [
                (f"`{each}{arguments_of(member)}`", summary_of(member)) for each, member in members.items()
            ]
            sections.append(table(("Command", "What it does"), rows))
        if options := option_rows({name: command, **members}):
            sections.append(
                table(("Option", "Of", "Meaning"), options) if members else without_owner(options)
            )
    return "\n\n".join(sections)


def summary_of(command):
    return " ".join(command.help.split())


def arguments_of(command):
    return "".join(f" {each.metavar}" for each in command.params if each.param_type_name == "argument")


def option_rows(named_commands):
    owners = {}
    for name, command in named_commands.items():
        for option in command.params:
            if option.param_type_name == "option":
                owners.setdefault((spelling_of(option), meaning_of(option)), []).append(f"`{name}`")
    everyone = len(named_commands) - 1
    return [
        (spelling, "all" if len(names) == everyone > 2 else ", ".join(names), meaning)
        for (spelling, meaning), names in owners.items()
    ]


def without_owner(options):
    return table(("Option", "Meaning"), [(spelling, meaning) for spelling, _, meaning in options])


def spelling_of(option):
    value = "" if option.is_flag else f" {option.metavar or 'VALUE'}"
    return f"`{', '.join(option.opts)}{value}`"


def meaning_of(option):
    sentences = [option.help]
    if option.required:
        sentences.append("Required.")
    if option.default:
        sentences.append(f"Default: `{option.default}`.")
    if option.envvar:
        sentences.append(f"Variable: `{option.envvar}`.")
    return " ".join(sentences)


# Refusals and rules


def refusals():
    [definition] = ast.parse(inspect.getsource(Code)).body
    texts = {
        Code[assignment.targets[0].id]: inspect.cleandoc(following.value.value)
        for assignment, following in pairwise(definition.body)
        if isinstance(assignment, ast.Assign)
    }
    sections = []
    for code in Code:
        cause, cure = (" ".join(paragraph.split()) for paragraph in texts[code].split("\n\n"))
        sections.append(f"## `{code}`\n\n{code.status}. {cause}\n\n**Cure:** {cure}")
    return "\n\n".join(sections)


def rules():
    rows = [(f"`{rule}`", VERDICTS[rule.action], rule.meaning) for rule in Rule]
    return table(("Rule", "The call is", "Because"), rows)


GENERATED = {
    "policy.md": {
        "top": lambda: policy_keys(PolicyEntry, first=("version", "upstreams")),
        "upstream": lambda: policy_keys(
            UpstreamEntry, first=("url", "command", "protocol", "preset", "mount")
        ),
        "route": lambda: policy_keys(RouteEntry, first=("tool", "match", "when")),
        "follow-up": lambda: policy_keys(FollowUp),
    },
    "commands.md": {"commands": commands},
    "refusals.md": {"refusals": refusals, "rules": rules},
}


def current_text(page):
    """The page, with each part between `<!-- NAME: begin -->` and `<!-- NAME: end -->` made anew."""
    text = PAGES[page].read_text()
    for name, make in GENERATED[page].items():
        begin, end = f"<!-- {name}: begin -->", f"<!-- {name}: end -->"
        text = f"{text[: text.index(begin)]}{begin}\n\n{make()}\n\n{text[text.index(end) :]}"
    return text


if __name__ == "__main__":
    for each in GENERATED:
        PAGES[each].write_text(current_text(each))
