"""Takes the public surface from the product, as the lines and headings of surface.txt."""

import inspect
import re
from enum import Enum
from pathlib import Path
from typing import get_args

from prometheus_client.parser import text_string_to_metric_families
from typer.main import get_command

import onceward
import onceward.client
from onceward.cli import app
from onceward.drills.drill.faults import FAULTS
from onceward.drills.drill.scenario import EffectCounter, FaultExpectation, Scenario, ScenarioCall
from onceward.model.refusals import Code
from onceward.policy.presets import PresetName, read_preset
from onceward.policy.schema.json_schema import json_schema
from onceward.proxy.caller_request import DIRECTIVES

POLICY = """
    version: 1
    callers: {agent: {token: the-token-of-a-caller-and-only-for-tests}}
    upstreams:
      api:
        url: ${UPSTREAM}
        breaker: {}
        sign: {key_id: one, secret: a-signing-key-and-only-for-these-tests}
"""


def surface(proxy, upstream):
    """`proxy` runs POLICY."""
    named = {"Onceward-Token": "the-token-of-a-caller-and-only-for-tests", "Onceward-Parent": "parent"}
    proxy.request("PUT", "/_onceward/v1/workflows/parent", json={}, headers=named).raise_for_status()
    answers = [proxy.post("/api/x", workflow="w", step="s", json=[n], headers=named) for n in (1, 1, 2)]
    answers += [proxy.post("/api/y", workflow="w", headers=named) for _ in range(2)]
    description = proxy.admin("GET", "/openapi.json").json()
    sections = {
        "Commands": _commands(get_command(app), "onceward"),
        "Environment variables": _in_the_source(r"\bONCEWARD_[A-Z_]+"),
        "Routes": _routes(description),
        "Bodies": _bodies(description),
        "Headers of requests": (name.title() for name in DIRECTIVES),
        "Headers of answers": (name for each in answers for name in _own(each.headers)),
        "Headers for an upstream that has `sign`": _own(upstream.arrivals("/x")[0].headers),
        "MCP `_meta`": _in_the_source(r'(?<=")onceward/\w+(?=")'),
        "Refusals": (f"{code} {code.status}" for code in Code),
        "Policy keys": _keys(json_schema(), "", json_schema()),
        "Routes of presets, which a policy overrides by name": _preset_routes(),
        "Drill scenarios": _scenario_words(),
        "Metrics": _metrics(proxy.admin("GET", "/metrics").text),
        "onceward": _signature("embedded", onceward.embedded),
        "onceward.client": _client(),
    }
    return {heading: set(lines) for heading, lines in sections.items()}


def _commands(command, name):
    yield name
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        spelt = f"argument {arguments.index(each) + 1}" if each in arguments else " ".join(each.opts)
        facts = (
            each.required and "required",
            each.envvar and f"${each.envvar}",
            each.default not in (None, False, "") and f"default {each.default}",
        )
        yield ", ".join(filter(None, (f"{name} {spelt}", *facts)))
        if isinstance(each.default, Enum):
            yield from (f"{name} {spelt} {choice.value}" for choice in type(each.default))
    for word, below in getattr(command, "commands", {}).items():
        yield from _commands(below, f"{name} {word}")


def _in_the_source(pattern):
    for file in Path(onceward.__file__).parent.rglob("*.py"):
        yield from re.findall(pattern, file.read_text(encoding="utf-8"))


def _routes(description):
    """Another test holds the description to the routes that exist. The console's pages are for people."""
    for path, item in description["paths"].items():
        for method in item.keys() - {"servers", "parameters"}:
            yield f"{path} {method.upper()}"
            for each in [*item.get("parameters", ()), *item[method].get("parameters", ())]:
                if (parameter := _followed(each, description))["in"] == "query":
                    yield f"{path} {method.upper()} ?{parameter['name']}"


def _bodies(description):
    for name, schema in description["components"]["schemas"].items():
        if name != "Code":
            yield from _keys(schema, name, description, into_others=False)


def _keys(schema, path, root, into_others=True):
    """Each member that a JSON Schema names, and each value where it lists them."""
    schema = _followed(schema, root) if into_others and isinstance(schema, dict) else schema
    if not isinstance(schema, dict):
        return
    for value in schema.get("enum", [schema["const"]] if "const" in schema else []):
        yield f"{path}: {value}"
    below = [(each, path) for word in ("anyOf", "oneOf", "allOf") for each in schema.get(word, ())]
    below += [(schema.get("items"), f"{path}[]"), (schema.get("additionalProperties"), f"{path}.*")]
    below += [(each, f"{path}.*") for each in schema.get("patternProperties", {}).values()]
    for name, each in schema.get("properties", {}).items():
        yield (member := f"{path}.{name}".lstrip("."))
        below.append((each, member))
    for each, place in below:
        yield from _keys(each, place, root, into_others)


def _followed(part, root):
    if "$ref" not in part:
        return part
    for name in part["$ref"].split("/")[1:]:
        root = root[name]
    return root


def _own(headers):
    words = ("onceward-", "idempotent-", "x-should-", "stripe-should-")
    return [name.title() for name in headers if name.lower().startswith(words)]


def _preset_routes():
    return (
        f"{name}.{route}" for name in get_args(PresetName) for route in read_preset(name).get("routes", ())
    )


def _scenario_words():
    yield from (f"fault {name}" for name in FAULTS)
    places = {
        "": Scenario,
        "calls.*.": ScenarioCall,
        "calls.*.effect.": EffectCounter,
        "calls.*.under.*.": FaultExpectation,
    }
    for place, model in places.items():
        keys = {field.alias or name for name, field in model.model_fields.items()}
        yield from (place + key for key in keys - {"tool", "arguments"})  # A scenario refuses those two.


def _metrics(text):
    for family in text_string_to_metric_families(text):
        for sample in family.samples:
            yield f"{sample.name} {family.type} {','.join(sorted(sample.labels))}".strip()


def _client():
    for name in onceward.client.__all__:
        thing = getattr(onceward.client, name)
        if not inspect.isclass(thing):
            yield from _signature(name, thing)
            continue
        base = next(each for each in thing.__mro__[1:] if not each.__name__.startswith("_"))
        yield f"{name} extends {'httpx.' * (base.__module__ == 'httpx')}{base.__name__}"
        if "code" in vars(thing):
            yield f"{name}.code = {thing.code}"
        for member in dir(thing):
            value = getattr(thing, member)
            if value is getattr(base, member, None) or (member.startswith("_") and member != "__init__"):
                continue
            if inspect.isfunction(value):
                yield from _signature(f"{name}.{member}", value)
            elif member != "code":
                yield f"{name}.{member}"
    yield from (f"Refusal.{name}" for name in vars(onceward.client.Refusal({"code": "", "effect": "none"})))


def _signature(name, function):
    """A line for each parameter, so that a new one changes no other line."""
    inner = inspect.unwrap(function)
    is_async = inspect.iscoroutinefunction(inner) or inspect.isasyncgenfunction(inner)
    yield f"{name}(){' async' * is_async}"
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        place = f"{position}: " if each.kind is each.POSITIONAL_OR_KEYWORD else ""
        if each.name != "self":
            yield f"{name}({place}{each.replace(annotation=each.empty)})"
