"""The OpenAPI description of the caller API and the operator API."""

from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML
from starlette.requests import Request

from onceward.model.messages import Response
from onceward.model.refusals import Code
from onceward.model.states import Effect, State, WorkflowState


async def openapi(request: Request) -> Response:
    """It holds nothing of a policy or a ledger, and so needs no token."""
    return Response.of_json(200, _description())


@cache
def _description() -> dict[str, Any]:
    description: dict[str, Any] = YAML(typ="safe").load((files(__package__) / "openapi.yaml").read_bytes())
    description["info"]["version"] = version("onceward")
    for words in (Code, Effect, State, WorkflowState):
        description["components"]["schemas"][words.__name__] = {"type": "string", "enum": list(words)}
    return description
