"""Builds `/openapi.json`, which describes both the operator API and the caller API.

The operator API's paths, query parameters and request bodies are generated from its routes and their pydantic
models, and the enums from the code's own. `openapi.yaml` holds the rest: the responses, which have no models,
the routes that need no token, and the caller API, whose code is in a layer that `admin` may not import.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any, get_args

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema
from starlette.requests import Request

from onceward.engine.engine import Status
from onceward.model.messages import Response
from onceward.model.refusals import Code
from onceward.model.states import Effect, State, WorkflowState
from onceward.wire.http.json_api import Form, Handler

JsonObject = dict[str, Any]

_ENUMS = {enum.__name__: enum for enum in (Code, Effect, State, WorkflowState)}


@dataclass(frozen=True, slots=True)
class ApiRoute:
    """A route of the operator API: its handler, and what the description says about it."""

    method_and_path: str
    handler: Handler
    openapi_id: str
    """OpenAPI calls this the `operationId`. Generated clients name their methods after it."""
    summary: str
    _: KW_ONLY
    response: str
    """The name of the successful response, under `components.responses` in `openapi.yaml`."""
    parameters: tuple[str, ...] = ()
    """The names of the parameters that no model reads, under `components.parameters`."""
    query: type[Form] | None = None
    body: type[Form] | None = None


def description_handler(routes: Sequence[ApiRoute]) -> Handler:
    """Return the handler of `GET /openapi.json`. It builds the description when it is first asked."""
    description = cache(lambda: _describe_apis(routes))

    async def serve(request: Request) -> Response:
        return Response.of_json(200, description())

    return serve


def _describe_apis(routes: Sequence[ApiRoute]) -> JsonObject:
    from ruamel.yaml import YAML  # Few processes are ever asked for the description.

    description: JsonObject = YAML(typ="safe").load((files(__package__) / "openapi.yaml").read_bytes())
    description["info"]["version"] = version("onceward")
    for route in routes:
        method, path = route.method_and_path.split()
        description["paths"].setdefault(path, {})[method.lower()] = _describe_route(route)

    components = description["components"]
    components["schemas"] |= {name: {"type": "string", "enum": list(enum)} for name, enum in _ENUMS.items()}
    components["requestBodies"] = {}
    for form in dict.fromkeys(route.body for route in routes if route.body):
        schema = components["schemas"][form.__name__] = _json_schema(form)
        components["requestBodies"][form.__name__] = {
            "required": "required" in schema,
            "content": {"application/json": {"schema": _reference("schemas", form.__name__)}},
        }
    readiness = components["responses"]["Readiness"]["content"]["application/json"]["schema"]
    readiness["properties"]["status"]["enum"] = list(get_args(Status))
    return description


def _describe_route(route: ApiRoute) -> JsonObject:
    parameters = [_reference("parameters", name) for name in route.parameters]
    described = {
        "tags": ["operator"],
        "operationId": route.openapi_id,
        "summary": route.summary,
        "parameters": parameters + (_query_parameters(route.query) if route.query else []),
        "responses": {
            "200": _reference("responses", route.response),
            "default": _reference("responses", "Refusal"),
        },
    }
    if route.body:
        described["requestBody"] = _reference("requestBodies", route.body.__name__)
    return described


def _query_parameters(model: type[Form]) -> list[JsonObject]:
    parameters = []
    for name, schema in _json_schema(model)["properties"].items():
        described = {"description": schema.pop("description")} if "description" in schema else {}
        parameters.append({"name": name, "in": "query", "schema": schema, **described})
    return parameters


def _reference(section: str, name: str) -> JsonObject:
    return {"$ref": f"#/components/{section}/{name}"}


def _json_schema(model: type[Form]) -> JsonObject:
    """Return a model's schema with its nested models written in place, and its enums as references."""
    schema = model.model_json_schema(ref_template="{model}", schema_generator=_FormSchemaGenerator)
    definitions = schema.pop("$defs", {})

    def resolve(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        name = node.pop("$ref", None)
        if name in _ENUMS:
            return _reference("schemas", name) | node
        members = definitions[name] | node if name else node
        return {key: resolve(value) for key, value in members.items()}

    resolved: JsonObject = resolve(schema)
    return resolved


class _FormSchemaGenerator(GenerateJsonSchema):
    """Leaves out titles, and describes a field of type `X | None` as an `X` that may be omitted."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonObject:
        return {key: value for key, value in super().model_schema(schema).items() if key != "title"}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonObject:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonObject:
        if schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)
