"""The OpenAPI description and docs/reference/api.md, held to the product."""

import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from onceward.model.states import State, WorkflowState
from onceward.proxy.caller_request import DIRECTIVES
from tests.access.console import ROOT
from tests.access.people import ANN, API, ENVIRONMENT, policy_for, token
from tests.support.proxy import Proxy, operation_id

PAGE = (Path(__file__).parents[2] / "docs/reference/api.md").read_text()


@pytest.fixture(scope="module")
def proxy(one_ledger, upstream):
    with Proxy(one_ledger[0], policy_for(upstream), one_ledger[1], environment=ENVIRONMENT) as running:
        yield running


@pytest.fixture(scope="module")
def description(proxy):
    return proxy.http.get(f"{proxy.admin_url}/openapi.json").raise_for_status().json()


@pytest.fixture
def api_routes(routes):
    return {each for each in routes if ROOT not in each and each != "GET /"}


def calls_in(description):
    return {
        f"{method.upper()} {path}": call
        for path, item in description["paths"].items()
        for method, call in item.items()
        if method not in ("servers", "parameters")
    }


def follow(description, part):
    if "$ref" not in part:
        return part
    kind, name = part["$ref"].split("/")[2:]
    return description["components"][kind][name]


def check(description, schema, value):
    """Also that no member of an operation or a workflow goes undescribed."""
    named = schema.get("$ref", "").rpartition("/")[2]
    closed = {"unevaluatedProperties": False} if named not in ("", "Problem") else {}
    Draft202012Validator(schema | closed | {"components": description["components"]}).validate(value)


def test_the_description_is_valid_and_names_exactly_the_routes_that_exist(description, api_routes):
    OpenAPIV31SpecValidator(description).validate()

    assert calls_in(description).keys() == api_routes


def test_real_requests_and_answers_fit_the_description(proxy, description, case):
    plan = [{"step": "a", "upstream": "held", "method": "POST", "path": f"/bookings/{case}", "json": {}}]
    bodies = {
        "defineOwnWorkflow": {"deadline": "2999-01-01T00:00:00Z", "constraints": [{"that": "true"}]},
        "resolveOperation": {"outcome": "undone", "reason": "by hand"},
        "resolveOperations": {"outcome": "undone", "reason": "by hand"},
    }
    # tests/functions/test_api.py holds the routes for functions to the description.
    calls = {route: call for route, call in calls_in(description).items() if "functions" not in call["tags"]}
    succeeded = set()

    for number, (route, call) in enumerate(calls.items()):
        method, pattern = route.split()
        name, kind = f"{case}-{number}", "large" if pattern.endswith(("approve", "deny")) else "bookings"
        if pattern.endswith("/run"):
            proxy.request("PUT", f"{API}/workflows/{name}", json={"steps": plan}, headers=token(ANN))
        else:
            made = operation_id(proxy.post(f"/held/{kind}/{name}", workflow=name, headers=token(ANN)))
        body = None
        if "requestBody" in call:
            body = bodies.get(call["operationId"], {"reason": "checked"})
            if call["operationId"].endswith("Operations"):
                body |= {"items": [{"id": made, "revision": proxy.operation(made)["revision"]}]}
            wanted = follow(description, call["requestBody"])["content"]["application/json"]
            check(description, wanted["schema"], body)

        for subject in (name if "/workflows/" in pattern else made, "%00"):
            path = pattern.replace("{id}", subject)
            if API in path:
                answer = proxy.request(method, path, json=body, headers=token(ANN))
            else:
                answer = proxy.admin(method, path, json=body)
            described = call["responses"].get(str(answer.status_code)) or call["responses"]["default"]
            content = follow(description, described)["content"]
            media_type = answer.headers["content-type"].partition(";")[0]
            schema = (content.get("*/*") or content[media_type])["schema"]
            check(description, schema, answer.json() if "json" in media_type else answer.text)
            succeeded |= {route} if answer.is_success else set()

    # These need a workflow that is stuck, and answer as the other actions do.
    assert calls.keys() - succeeded <= {
        "POST /v1/workflows/{id}/retry",
        "POST /v1/workflows/{id}/approve",
    }


def rows(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| `([^`]+)` \| ([^|]*?) ?\|", section, re.MULTILINE)


def test_the_page_lists_every_state_header_and_route(api_routes):
    assert dict(rows("States of an operation")) == {state: state.effect for state in State}
    assert dict(rows("States of a workflow")).keys() == set(WorkflowState)
    assert {name.lower() for name, _ in rows("Request headers") if "Onceward" in name} == set(DIRECTIVES)
    callers = {route.replace(" ", f" {API}") for route, _ in rows("The caller API")}
    assert callers.union(dict(rows("The operator API"))) == api_routes
