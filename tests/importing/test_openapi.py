"""Drafts from OpenAPI files. The fixture puts each draft through `policy check`."""

import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from tests.support.forking import run_onceward

SHOP = """\
openapi: 3.1.0
info: {title: Shop}
servers:
  - url: https://{region}.example.com/v1
    variables: {region: {default: eu}}
paths:
  /users/{user-id}/orders:
    get: {operationId: listOrders}
    post:
      operationId: createOrder
      summary: Place an order
      parameters: [$ref: "#/components/parameters/Key"]
  /users/{user-id}/orders/{id}:
    delete: {operationId: deleteOrder}
  /search:
    post: {operationId: searchOrders}
  /logout:
    get: {operationId: logout}
components:
  parameters:
    Key: {name: Idempotency-Key, in: header}
"""


def spec(paths, **more):
    return {"openapi": "3.0.3", "paths": paths, **more}


def test_json_and_yaml_in_any_encoding_give_the_draft_that_the_guide_shows(importer):
    drafts = {
        importer.draft(content).text
        for content in (SHOP, SHOP.encode("utf-16"), "\ufeff" + json.dumps(YAML(typ="safe").load(SHOP)))
    }

    [text] = drafts
    guide = (Path(__file__).parents[2] / "docs/how-to/importing.md").read_text()
    assert re.search(r"```yaml\n(.*?)```", guide, re.DOTALL)[1] in text


def test_guesses_are_comments_that_work_once_they_are_turned_on(importer):
    drafted = importer.draft(SHOP)
    assert drafted.upstream.url == "https://eu.example.com/v1"
    assert not any(route.undo or route.provider_key for route in drafted.upstream.routes.values())

    turned_on = importer.checked(re.sub("# (undo|provider_key):", r"\1:", drafted.text))

    route = turned_on.upstream.routes["create_order"]
    undo = route.undo.render({"path": {"user_id": "u1"}, "response": {"body": {"id": 7}}}.get)
    assert (undo.method, undo.path) == ("DELETE", "/users/u1/orders/7")
    assert route.provider_key.header == "idempotency-key"


def test_whatever_is_doubtful_is_a_write(importer):
    doubtful = {
        "/a": {"get": {"operationId": "getOrCreateCart"}},
        "/b": {"get": {"summary": "Refund a charge"}},
        "/c/send": {"get": {}},
        "/d": {"get": {"requestBody": {}}},
        "/e": {"get": {"responses": {"201": {}}}},
        "/f": {"get": {}, "parameters": [{"name": "X-Idempotency-Key", "in": "header"}]},
        "/g": {"post": {"operationId": "search"}},
        "/h/{id}": {"get": {}},
        "/h/{name}#again": {"get": {"operationId": "deleteIt"}},
    }
    drafted = importer.draft(spec(doubtful | {"/refunds/{id}": {"get": {"operationId": "getRefund"}}}))

    assert list(drafted.kinds.values()) == ["write"] * 8 + ["read"]


def test_paths_are_spelt_as_routes_need(importer):
    paths = {
        "/compare/{base}...{head}": "/compare/*...*",
        "/files/{a}{b}/{1st}/{1st}/": "/files/*/{_1st}/{_1st_3}",
        "/jobs/{id}:run?mode=1": "/jobs/*:run",
        "/:me/a b/*/é/$batch": "/%3Ame/a%20b/%2A/%C3%A9/%24batch",
    }
    drafted = importer.draft(spec({path: {"put": {"operationId": "same"}} for path in [*paths, "/a/../b"]}))

    assert [route.match.source for route in drafted.upstream.routes.values()] == [
        f"PUT {path}" for path in paths.values()
    ]
    assert "# Left out PUT /a/../b" in drafted.text


def test_circular_references_and_multiplying_aliases_import(importer):
    bomb = "".join(f"x-{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60))
    drafted = importer.draft(
        f"openapi: 3.0.0\nx-0: &a0 {{post: {{operationId: merged}}}}\n{bomb}"
        + """\
paths:
  /a: {$ref: "#/paths/~1b", get: {parameters: [$ref: "#/components/Loop"]}}
  /b: {$ref: "#/paths/~1a"}
  /c: *a60
components:
  Loop: {$ref: "#/components/Loop"}
"""
    )

    assert drafted.kinds == {"get_a": "read", "get_b": "read", "merged": "write"}


def test_local_files_are_followed_from_the_file_that_names_them(importer):
    key = {"name": "Idempotency-Key", "in": "header"}
    importer.save({"Key": {"$ref": "#/Own"}, "Own": key}, "shared parts.json")
    importer.save(
        "get: {$ref: list.yaml}\npost: {$ref: '#/x-post'}\n"
        "x-post: {parameters: [$ref: '../shared%20parts.json#/Key']}",
        "orders/item.yaml",
    )
    importer.save("{$ref: item.yaml#/get, operationId: listOrders}", "orders/list.yaml")
    importer.save({"/orders": {"$ref": "orders/item.yaml"}, "$ref": "source#/paths"}, "paths.json")

    drafted = importer.draft(spec({"$ref": "./paths.json"}))

    assert drafted.kinds == {"list_orders": "read", "post_orders": "write"}
    assert "provider_key: {header: Idempotency-Key" in drafted.text


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("{url}/a.json?token=s3cret", "only a relative path is"),
        ("{folder}/beside.json", "only a relative path is"),
        ("file:beside.json", "only a relative path is"),
        ("gone.yaml", "there is no file gone.yaml"),
        ("pipe", "there is no file pipe"),
        ("a%00b", "there is no file a"),
        ("broken.json", "broken.json: line 1, column 2: not valid JSON"),
        ("beside.json#/gone", "the file has nothing at #/gone"),
        ("#anchor", "neither a file's path nor a JSON pointer"),
    ],
)
def test_a_reference_that_is_not_followed_is_named_and_hides_a_write(
    importer, upstream, tmp_path, reference, cause
):
    importer.save({}, "beside.json")
    importer.save("{,", "broken.json")
    os.mkfifo(tmp_path / "pipe")
    hidden = {"$ref": reference.format(url=upstream.url, folder=tmp_path)}
    paths = {"/a": hidden, "/b": {"get": hidden}, "/c": {"get": {"parameters": [hidden]}}, "/d": {"get": {}}}

    drafted, warnings = importer.partial_draft(spec(paths))

    assert list(drafted.kinds.values()) == ["write", "write", "write", "read"]
    assert warnings.startswith("The $ref at #/paths/~1a was not followed: ")
    assert cause in warnings
    assert "s3cret" not in drafted.text
    assert upstream.all_arrivals == []


def test_a_description_is_never_fetched(importer, upstream):
    assert importer.run("import", f"{upstream.url}/openapi.json").exit_code == 2
    assert upstream.all_arrivals == []


def test_the_limit_on_size_is_for_all_files_together(importer):
    for name in "ab":
        importer.save(" " * 2**26 + "{}", f"{name}.json")

    drafted, warnings = importer.partial_draft(spec({f"/{n}": {"get": {"$ref": f"{n}.json"}} for n in "ab"}))

    assert drafted.kinds == {"get_a": "read", "get_b": "write"}
    assert "at most 128MiB in all" in warnings


def test_a_faulty_schema_is_named_and_does_not_stop_the_import(importer):
    body = {"content": {"application/json": {"schema": {"$ref": "#/gone"}}}}

    drafted, warnings = importer.partial_draft(spec({"/a": {"post": {"requestBody": body}}}))

    assert drafted.kinds == {"post_a": "write"}
    assert "the file has nothing at #/gone" in warnings


@pytest.mark.parametrize(
    ("path", "name", "kind"),
    [
        ("/bots.uninstall", "bots_uninstall", "write"),
        ("/docs/{id}/share", "", "write"),
        ("/tasks.stepDone", "tasks_stepDone", "write"),
        ("/jobs/{id}:preempt", "", "write"),
        ("/bills/{bill_id}/void", "void_bill_bills__bill_id__void_get", "write"),
        ("/bills/{id}/state", "captureUsingGET_1", "write"),
        ("/bills/{id}", "findAndRefund", "write"),
        ("/members", "list_add_member", "write"),
        ("/send-mails", "getSendMails", "write"),
        ("/bills/{bill_id}/refund", "get_refund_bills__bill_id__refund_get", "read"),
        ("/refund", "Refund_Get", "read"),
        ("/Installed/AddOns/{sid}", "FetchAddOn", "read"),
        ("/delete-requests", "listDeleteRequests", "read"),
        ("/team.members", "team_members", "read"),
        ("/Calls/{sid}.json", "", "read"),
    ],
)
def test_a_get_is_judged_by_its_words(importer, path, name, kind):
    drafted = importer.draft(spec({path: {"get": {"operationId": name}}}))

    assert list(drafted.kinds.values()) == [kind]
    assert ("# A write, because" in drafted.text) == (kind == "write")


def header(name, **more):
    return {"name": name, "in": "header", **more}


def json_body(schema):
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


def test_only_a_header_that_says_for_whom_is_put_in_the_key(importer):
    names = ["Shop-Tenant-Id", "X-Operation", "X-Request-Id", "X-Timestamp", "X-Account-Token"]
    parameters = [*(header(name, required=True) for name in names), header("WorkspaceId")]

    drafted = importer.draft(spec({"/bills": {"post": {"parameters": parameters}}}))

    assert drafted.upstream.routes["post_bills"].key.headers == ("shop-tenant-id", "workspaceid")
    assert re.findall(r"It requires (\S+)\.", drafted.text) == ["X-Operation"]


@pytest.mark.parametrize(
    ("operation", "place"),
    [
        ({"parameters": [header("Bank-Request-Id")]}, "header: Bank-Request-Id"),
        ({"parameters": [header("X-Request-Id")]}, None),
        ({"parameters": [header("X-Request-Id", description="For idempotency")]}, "header: X-Request-Id"),
        (json_body({"properties": {"idempotencyKey": True}}), "field: idempotencyKey"),
        (json_body({"allOf": [True, {"$ref": "#/x-loop"}]}), "field: ClientToken"),
        (json_body({"properties": {"idempotency}, a: {b": {}}}), None),
    ],
)
def test_a_provider_key_is_offered_where_the_provider_seems_to_take_one(importer, operation, place):
    loop = {"properties": {"ClientToken": {}}, "anyOf": [{"$ref": "#/x-loop"}] * 2}

    drafted = importer.draft(spec({"/bills": {"post": operation}}) | {"x-loop": loop})

    assert re.findall(r"# provider_key: \{(.*), ttl", drafted.text) == [place] * bool(place)
    assert drafted.upstream.routes["post_bills"].provider_key is None


@pytest.mark.parametrize("token_url", ["login", "/login", "/v2/login", "https://example.com/v2/login"])
def test_a_token_endpoint_is_a_read(importer, tmp_path, token_url):
    schemes = {"oauth": {"flows": {"password": {"tokenUrl": token_url}}}}
    asks_for_a_grant = json_body({"properties": {"grant_type": {}}})
    paths = {
        "/login": {"post": {"operationId": "oauthLogin"}},
        "/auth/token": {"post": asks_for_a_grant},
        "/cards/token": {"post": {}},
        "/clients": {"post": asks_for_a_grant},
    }
    servers = [{"url": "https://example.com/v2"}]

    drafted = importer.draft(spec(paths, servers=servers, components={"securitySchemes": schemes}))

    assert list(drafted.kinds.values()) == ["read", "read", "write", "write"]
    assert "looks like a write" not in importer.run("check", tmp_path / "policy.yaml").stdout


def test_a_graphql_endpoint_gets_no_route_that_would_make_its_queries_writes(importer):
    drafted = importer.draft(spec({"/graphql": {"post": {}}}))

    assert (drafted.kinds, "Left out POST /graphql" in drafted.text) == ({}, True)


@pytest.mark.parametrize(
    ("source", "url"),
    [
        ({"servers": [{"url": "/api/v2/"}]}, "https://api.invalid/api/v2"),
        ({"servers": [{"url": "v2"}]}, "https://api.invalid/v2"),
        ({"servers": [{"url": "https://{tenant}.example.com/v2"}]}, "https://api.invalid/v2"),
        ({"servers": [{"url": "https://${HOST}"}]}, "https://api.invalid"),
        ({"servers": [{"url": "https://me:s3cret@example.com"}]}, "https://api.invalid"),
        ({"servers": [{"url": "//example.com/v2"}]}, "https://example.com/v2"),
        ({"servers": [{"url": "example.com/v2"}]}, "https://example.com/v2"),
        ({"swagger": "2.0", "basePath": "/v2"}, "https://api.invalid/v2"),
        ({"swagger": "2.0", "host": "example.com", "schemes": ["http", "https"]}, "https://example.com"),
        ({"swagger": "2.0", "host": "example.com", "schemes": ["http"]}, "http://example.com"),
        ({"swagger": "2.0", "host": "localhost:8000", "basePath": "/"}, "http://localhost:8000"),
    ],
)
def test_the_base_path_is_kept_and_check_names_a_placeholder_host(importer, tmp_path, source, url):
    drafted = importer.draft(spec({}) | source)

    assert drafted.upstream.url == url
    assert "s3cret" not in drafted.text
    checked = importer.run("check", tmp_path / "policy.yaml").stdout
    assert ("`api.invalid` is a placeholder" in checked) == ("invalid" in url)


@pytest.mark.parametrize(("own", "is_noted"), [(["/x", "https://example.com/"], False), (["/x"], True)])
def test_only_another_server_is_noted(importer, own, is_noted):
    paths = {"/a": {"get": {}, "servers": [{"url": url} for url in own]}}

    drafted = importer.draft(spec(paths, servers=[{"url": "https://example.com"}]))

    assert ("a server of its own" in drafted.text) == is_noted


def test_swagger_2_is_imported(importer):
    drafted = importer.draft(
        """\
swagger: 2.0
host: example.com
basePath: /v2
securityDefinitions: {oauth: {tokenUrl: "https://example.com/v2/login"}}
definitions: {Bill: {properties: {idempotency_key: {type: string}}}}
paths:
  /login: {post: {}}
  /bills:
    get: {}
    post: {parameters: [{in: body, name: bill, schema: {$ref: "#/definitions/Bill"}}]}
  /mails: {get: {parameters: [{in: formData, name: client_token}]}}
"""
    )

    assert drafted.upstream.url == "https://example.com/v2"
    assert list(drafted.kinds.values()) == ["read", "read", "write", "write"]
    assert re.findall(r"field: (\w+)", drafted.text) == ["idempotency_key", "client_token"]


PIECES = [
    "\n    unlisted: deny",
    "\r",
    "\x85",
    "\u2028",
    "\xa0",
    "\x1b[2J",
    "\0",
    "\ud800",
    "${HOME}",
    "{{ x }}",
]
TEXTS = st.lists(st.sampled_from([*PIECES, *"\"'\\#:{}*/%.<> a1é"]), max_size=8).map("".join)


@settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(path=TEXTS, text=TEXTS)
def test_text_from_the_source_stays_text(importer, path, text):
    parameters = [{"in": "header", "name": f"Idempotency{text}"}]
    operation = {"operationId": text, "summary": text, "parameters": parameters}
    paths = {f"/x{path}": {"post": operation}, f"/x{path}/{{id}}": {"delete": operation}}

    drafted = importer.draft(spec(paths, info={"title": text}, servers=[{"url": f"https://h/{text}"}]))

    assert drafted.text.replace("\n", "").isprintable()
    assert drafted.upstream.unlisted == "allow"
    assert set(drafted.kinds.values()) <= {"write"}
    assert (
        importer.checked(re.sub("(?m)^( +)# (undo|provider_key):", r"\1\2:", drafted.text)).kinds
        == drafted.kinds
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"openapi": "3.0.0",\n "paths": }', "line 2, column 11: not valid JSON"),
        ("openapi: 3.0.0\npaths:\n\t/a: {}", "line 3, column 1: not valid YAML"),
        ("openapi:\xa03.0.0\npaths: {}", "line 1: U+00A0 only looks like a space"),
        ("openapi: 3.0.0\nopenapi: 3.0.1", "line 2, column 1: not valid YAML"),
        ("openapi: 3.0.0\ninfo: \x01", "line 2: YAML does not allow U+0001"),
        (b"openapi: 3.0.0\n\xff", "line 2: this is neither UTF-8 nor UTF-16"),
        ("[" * 100_000, "the file nests too deeply"),
        ("a: " + "b" * 2**24, "YAML may be at most 16MiB"),
        ("", "the file is empty"),
        ("```json\n{}\n```", "line 1: remove the Markdown fence"),
        ("a: b", "this has no `openapi`, `swagger` or `tools`"),
        ('/* saved */ {"openapi": "3.0.0"}', "line 1, column 1: not valid JSON (JSON has no comments"),
        ('{\n// saved\n"openapi": "3.0.0"}', "line 2, column 1: not valid JSON (JSON has no comments"),
        ("<!DOCTYPE html>\n<title>a: b: c</title>", "this is HTML or XML"),
        ({"swagger": "1.2"}, "at #/swagger: only OpenAPI 3 and Swagger 2.0"),
        ({"openapi": "4.0.0"}, "at #/openapi: only OpenAPI 3"),
        (spec([1]), "at #/paths: this should be a mapping"),
        (spec({"a\x1b": {}}), "at #/paths/a\\x1b: a path starts with `/`"),
        (spec({"/a": {"get": {"parameters": {}}}}), "at #/paths/~1a/get/parameters: this should be a list"),
        (spec({"/a": {"$ref": "#/gone"}}), "at #/paths/~1a/$ref: the file has nothing at #/gone"),
        (spec({f"/{n}": {"get": {}} for n in range(10_001)}), "its 10,001 routes would not fit"),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_what_cannot_be_read_is_reported_with_its_place(importer, content, message):
    assert importer.error(content).startswith(message)


def test_a_missing_file_is_named(importer, tmp_path):
    result = importer.run("import", tmp_path / "gone.yaml")

    assert (result.exit_code, result.stdout) == (2, "")
    assert "gone.yaml: cannot read it" in result.stderr


def test_an_empty_scenario_is_not_called_a_policy(importer):
    policy = importer.save({"version": 1, "upstreams": {"api": {"url": "http://127.0.0.1:1"}}}, "policy.yaml")

    done = run_onceward("drill", "--policy", policy, "--scenario", importer.save("# To do.\n"))

    assert done.returncode == 2
    assert "the file is empty; a scenario starts with `version: 1` and `calls:`" in done.stderr
