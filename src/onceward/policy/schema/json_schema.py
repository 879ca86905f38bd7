"""Generates the JSON Schema of the policy file, which `onceward policy schema` prints for editors.

Pydantic's own schema describes the models. It is adjusted here to describe what an author may write.
"""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from onceward.model.records import FUNCTIONS
from onceward.policy.schema.top_level import PolicyEntry
from onceward.policy.schema.upstreams import HTTP_ONLY_KEYS

_REFERENCE = {"type": "string", "pattern": r"\$\{"}
_NULL = {"type": "null"}


def json_schema() -> dict[str, Any]:
    """Return the JSON Schema of a policy file."""
    schema = PolicyEntry.model_json_schema(schema_generator=_WrittenFormGenerator)
    _allow_preset_overrides(schema["$defs"])
    _refuse_http_beside_command(schema["$defs"]["UpstreamEntry"])
    _require_address(schema["properties"]["upstreams"])
    return {"$schema": _WrittenFormGenerator.schema_dialect, **schema, "title": "Onceward policy"}


class _WrittenFormGenerator(GenerateJsonSchema):
    """Describes the policy as it is written, where `null` clears a setting and `${…}` may supply one."""

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        # Defaults are left out because they are in seconds and bytes, which is not how they are written.
        inner = self.generate_inner(schema["schema"])
        return inner if _NULL in inner.get("anyOf", ()) else {"anyOf": [inner, _NULL]}

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        inner = super().generate_inner(schema)
        if "enum" in inner or "pattern" in inner or inner.get("type") in ("boolean", "integer"):
            return {"anyOf": [inner, _REFERENCE]}
        return inner

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _refuse_http_beside_command(upstream: dict[str, Any]) -> None:
    unset: dict[str, Any] = {"enum": [None, False, {}]}
    has_command = {"required": ["command"], "properties": {"command": {"type": "array"}}}
    keys = dict.fromkeys(HTTP_ONLY_KEYS, unset) | {"protocol": {"not": {"const": "http"}}}
    upstream["allOf"] = [{"if": has_command, "then": {"properties": keys}}]


def _require_address(upstreams: dict[str, Any]) -> None:
    has_address = {"anyOf": [{"required": [key]} for key in ("url", "command", "preset")]}
    upstreams["allOf"] = [{"properties": {FUNCTIONS: True}, "additionalProperties": has_address}]


def _allow_preset_overrides(definitions: dict[str, Any]) -> None:
    """Loosen the schema of an upstream that has a `preset`: no key is required, and a route may be `null`."""
    upstream, route = definitions["UpstreamEntry"], definitions["RouteEntry"]
    whole_route = {key: route.pop(key) for key in ("type", "required", "anyOf") if key in route}
    route["type"] = ["object", "null"]
    upstream["if"] = {"required": ["preset"]}
    upstream["else"] = {"properties": {"routes": {"additionalProperties": whole_route}}}
