"""A JSON Schema of the policy file, for editors."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from onceward.policy.schema.top_level import PolicyEntry

_REFERENCE = {"type": "string", "pattern": r"\$\{"}
_NULL = {"type": "null"}


class _AsWritten(GenerateJsonSchema):
    """Describes the file rather than the loaded policy: `null` clears a setting, and `${…}` may give one."""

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


def json_schema() -> dict[str, Any]:
    schema = PolicyEntry.model_json_schema(schema_generator=_AsWritten)
    allow_overrides(schema["$defs"])
    return {"$schema": _AsWritten.schema_dialect, **schema, "title": "Onceward policy"}


def allow_overrides(definitions: dict[str, Any]) -> None:
    """Loosen the JSON Schema: beside a `preset` nothing is required, and a route may be `null`."""
    upstream, route = definitions["UpstreamEntry"], definitions["RouteEntry"]
    whole_route = {key: route.pop(key) for key in ("type", "required", "anyOf") if key in route}
    route["type"] = ["object", "null"]
    upstream["if"] = {"required": ["preset"]}
    upstream["else"] = {
        "required": upstream.pop("required"),
        "properties": {"routes": {"additionalProperties": whole_route}},
    }
