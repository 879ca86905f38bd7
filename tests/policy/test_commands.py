"""`onceward policy check` and `schema`, and the examples that the project ships."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML
from typer.testing import CliRunner

from onceward.cli import app
from onceward.policy.loading import load_policy
from tests.policy.writing import ENVIRON, EXAMPLES, ROOT, route, upstream

REFERENCE = (ROOT / "docs/reference/policy.md").read_text()
SAMPLES = [*re.findall(r"```yaml\n(.*?)```", REFERENCE, re.DOTALL), *(path.read_text() for path in EXAMPLES)]


def run(*arguments):
    return CliRunner().invoke(app, ["policy", *map(str, arguments)], env=ENVIRON)


@pytest.fixture(scope="module")
def schema():
    schema = json.loads(run("schema").stdout)
    Draft202012Validator.check_schema(schema)
    return schema


def fits(schema, text):
    return Draft202012Validator(schema).is_valid(YAML(typ="safe").load(text))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_each_example_passes_with_no_warning(path):
    result = run("check", path)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "The policy is valid, with no warnings.")


def test_check_lists_the_routes_and_warns_without_failing(tmp_path):
    path = tmp_path / "policy.yaml"
    path.write_text(route("key: {intent: [a]}") + "    unlisted: deny")
    result = run("check", path)
    listed, unlisted, warning, verdict = result.stdout.splitlines()
    assert result.exit_code == 0
    assert listed == "api.r  POST /things    write  recovered by a person; intent [a]"
    assert unlisted == "api    any other call  deny"
    assert warning.startswith(f"{path}:6: warning: upstreams.api.routes.r: only a person")
    assert verdict == "The policy is valid, with 1 warning."


def test_check_lists_gates_and_undos():
    listing = run("check", ROOT / "policies/orders.yaml").stdout
    assert "has an undo; confirmed at commit; require args.capture" in listing
    assert "budget payments.authorize (3 calls and a sum of 100000 per workflow)" in listing
    assert "on_commit; after [payments.authorize]" in listing
    assert "breaker after 5 failures; concurrency 20" in listing


def test_check_exits_2_on_a_bad_policy(tmp_path):
    path = tmp_path / "policy.yaml"
    path.write_text(upstream("mout: /a"))
    result = run("check", path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr == f"{path}:5: upstreams.api.mout: unknown key; did you mean `mount`?\n"


@pytest.mark.parametrize(
    "text",
    [*SAMPLES, route("timeout: '${T}', deliver: '${D}', key: {window: null}, stamp: null, when: true")],
    ids=lambda _: "",
)
def test_the_loader_and_the_schema_both_accept_each_sample(load, schema, text):
    assert load(text, T="1s", D="async", **ENVIRON).upstreams
    assert fits(schema, text)


@pytest.mark.parametrize(
    "setting", ["timeout: 30", "undo: never", "name: a", "key: {intent: a}", "probe: {}"]
)
def test_the_schema_refuses_what_the_loader_does(refusal, schema, setting):
    assert refusal(route(setting))
    assert not fits(schema, route(setting))


def test_the_reference_names_every_key(schema):
    keys = {key for section in [schema, *schema["$defs"].values()] for key in section["properties"]}
    assert {key for key in keys if not re.search(rf"[`.]{key}[`.]", REFERENCE)} == set()


async def test_the_payments_example_finds_a_stamped_charge_and_no_other(payments_client):
    policy = load_policy(ROOT / "policies/payments.yaml", ENVIRON)
    probe = policy.upstreams["payments"].routes["charge"].probe
    args = {"customer": "cus 1&", "amount": "5"}
    await payments_client.post("/v1/charges", data=args)
    stamped = await payments_client.post("/v1/charges", data={**args, "metadata[op]": "mine"})

    request = probe.render({"args": args}.get)
    listed = await payments_client.request(request.method, f"{request.path}?{request.query}")
    reply = {"status": listed.status_code, "body": listed.json()}
    assert probe.found.evaluate({"reply": reply, "op": {"id": "mine"}}.get) == [stamped.json()]
    assert probe.found.evaluate({"reply": reply, "op": {"id": "lost"}}.get) == []
    assert probe.absent.holds({"reply": reply}.get)
