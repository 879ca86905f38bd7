"""How a file's own settings and its preset come together. Nothing here sends a request."""

import re
from pathlib import Path
from textwrap import dedent, indent
from typing import get_args

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from onceward.drills.drill.policy_copy import copy_behind_relay
from onceward.policy import presets
from onceward.policy.checks.warnings import find_warnings
from onceward.policy.loading import PolicyError, load_policy
from onceward.policy.loading.pinning import read_pinned
from onceward.policy.schema.json_schema import json_schema

NAMES = get_args(presets.PresetName)
SECRETS = ("STRIPE_KEY", "GITHUB_TOKEN", "SLACK_TOKEN", "RESEND_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY")
ENVIRON = dict.fromkeys(SECRETS, "s3cret")
GUIDE = (Path(__file__).parents[2] / "docs/reference/presets.md").read_text()


def policy(settings="", preset="stripe"):
    """The preset is named on line 4, and the settings start on line 6."""
    head = f"version: 1\nupstreams:\n  api:\n    preset: {preset}\n    url: http://127.0.0.1:9\n"
    return head + indent(dedent(settings), "    ")


@pytest.fixture
def load(tmp_path):
    def load(text, **environ):
        (tmp_path / "policy.yaml").write_text(text)
        return load_policy(tmp_path / "policy.yaml", ENVIRON | environ)

    return load


def test_every_file_has_a_name():
    assert sorted(path.stem for path in Path(presets.__file__).parent.glob("*.yaml")) == list(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_preset_guesses_no_intent_keeps_a_margin_and_can_be_pinned(load, name):
    loaded = load(policy(preset="${WHICH}"), WHICH=name)
    upstream = loaded.upstreams["api"]

    assert upstream.url == "http://127.0.0.1:9"
    for route in [upstream.defaults, *upstream.routes.values()]:
        assert route.key.intent is None
        assert route.provider_key is None or route.provider_key.ttl <= 23 * 3600
        assert route.pinned is None or read_pinned(route.pinned, loaded).identifies
    assert {risk.line for risk in find_warnings(loaded)} <= {3, 4}


def test_the_file_overrides_setting_by_setting(load):
    settings = """\
        defaults: {timeout: 5s, key: {ignore: [description]}}
        routes:
          charge: {key: {intent: [customer]}, undo: null, probe: {settle: 2m}}
          refund: {kind: deny}
          transfer: null
          hold: {match: POST /v1/payment_intents, when: has(args.capture_method)}
    """
    routes = load(policy(settings)).upstreams["api"].routes
    charge = routes["charge"]

    assert (charge.timeout, charge.key.intent, charge.key.ignore) == (5, ("customer",), ("description",))
    assert charge.key.headers == ("stripe-account", "stripe-context")
    assert (charge.undo, charge.probe.settle, charge.probe.path.source) == (None, 120, "/v1/charges")
    assert routes["refund"].kind == "deny"
    assert "transfer" not in routes
    assert next(iter(routes)) == "hold"
    assert routes["hold"].provider_key == charge.provider_key


def test_denying_the_unlisted_also_drops_a_route_that_takes_any_path(load):
    assert "delete" not in load(policy("unlisted: deny")).upstreams["api"].routes
    assert "delete" in load(policy("unlisted: deny\nroutes: {delete: {}}")).upstreams["api"].routes


def github_routes(load, settings):
    return load(policy(settings, "github")).upstreams["api"].routes


def test_a_routes_settings_also_hold_for_a_repository_named_by_its_id(load):
    settings = """\
        routes:
          create_issue: {approval: {}, budget: {max_calls: 2}, probe: {absent: null}}
          create_issue_by_id: {timeout: 5s}
          create_pull: {kind: deny}
          delete_comment: null
    """
    routes = github_routes(load, settings)
    by_name, by_id = routes["create_issue"], routes["create_issue_by_id"]

    assert (by_id.approval, by_id.budget, by_id.probe.absent) == (by_name.approval, by_name.budget, None)
    assert (by_id.timeout, by_name.timeout) == (5, 30)
    assert by_id.probe.path.source.startswith("/repositories/")
    assert routes["create_pull_by_id"].kind == "deny"
    assert "delete_comment_by_id" not in routes


@pytest.mark.parametrize(
    "settings", ["{require: [{that: path.owner == 'acme'}]}", "{match: 'POST /repos/{owner}/{repo}/issues'}"]
)
def test_an_id_is_no_way_around_a_rule_on_the_repositorys_name(load, settings):
    routes = f"routes:\n  create_issue: {settings}"

    assert github_routes(load, routes)["create_issue_by_id"].kind == "deny"
    assert github_routes(load, routes + "\n  create_issue_by_id: {}")["create_issue_by_id"].kind is None


def test_denying_the_unlisted_also_drops_the_routes_by_id(load):
    routes = github_routes(load, "unlisted: deny\nroutes: {create_issue: {}, create_pull_by_id: {}}")

    assert [name for name in routes if name.endswith("_by_id")] == ["create_pull_by_id"]


@pytest.mark.parametrize("name", ["openai", "anthropic"])
def test_a_model_call_may_take_as_long_as_its_sdk_waits(load, name):
    assert {route.timeout for route in load(policy(preset=name)).upstreams["api"].routes.values()} == {600}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (policy(preset="strype"), 4, "did you mean `stripe`?"),
        (policy(preset="../stripe"), 4, "no such preset"),
        (policy(preset="[stripe]"), 4, "no such preset"),
        (policy(preset="${UNSET}"), 4, "UNSET is not set"),
        (policy("routes:\n  charge:\n    timeout: 5"), 8, "routes.charge.timeout: write a duration"),
        (policy("routes:\n  charge:\n    key: {intnet: [a]}"), 8, "did you mean `intent`?"),
        (policy("routes:\n  charge:\n    kind: [read]"), 8, "routes.charge.kind"),
        (policy("routes:\n  charges: {approval: {}}"), 7, "did you mean `charge`?"),
        (policy("routes:\n  charges: null"), 7, "did you mean `charge`?"),
        (policy("routes:\n  charge: deny"), 7, "should be a mapping"),
        (policy("routes:\n  pay: {match: POST /v1/charges}"), 7, "`charge` comes first"),
        (policy("routes:\n  charge:\n    stamp: metadata.mine"), 8, "looks for its own stamp"),
        (policy("routes: [charge]"), 6, "should be a mapping"),
        (policy("routes: null"), 6, "set a route to `null`"),
        (policy("defaults: null"), 6, "set a setting to `null`"),
        (policy("defaults: 5"), 6, "should be a mapping"),
        (policy("routes:\n  post_message: {approval: {}}", "slack"), 7, "`post_message_with_metadata` takes"),
        (policy("routes:\n  responses: {kind: deny}", "openai"), 7, "`responses_with_effects` takes"),
    ],
    ids=lambda each: each if isinstance(each, str) and "\n" not in each else "",
)
def test_a_mistake_is_reported_on_the_files_own_line(load, text, line, words):
    with pytest.raises(PolicyError) as raised:
        load(text)

    [problem] = raised.value.problems
    assert (Path(problem.file).name, problem.line) == ("policy.yaml", line)
    assert words in problem.message


def test_a_drills_copy_has_the_same_routes_behind_the_relay(load):
    original = load(policy("routes: {transfer: null, refund: {kind: deny}}"))

    copy = load(copy_behind_relay(original, lambda name: f"http://127.0.0.1:9/{name}").text).upstreams["api"]

    assert copy.url == "http://127.0.0.1:9/api"
    assert {name: route.pinned for name, route in copy.routes.items()} == {
        name: route.pinned for name, route in original.upstreams["api"].routes.items()
    }


def test_the_loader_and_the_schema_accept_the_guides_samples(load):
    validator, samples = (
        Draft202012Validator(json_schema()),
        re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL),
    )

    assert all(f"preset: {name}" in "".join(samples) for name in NAMES)
    for text in samples:
        validator.validate(YAML(typ="safe").load(text))
        assert load(re.sub(r"( +)preset: .*", r"\g<0>\n\1url: http://127.0.0.1:9", text)).upstreams


@pytest.mark.parametrize(
    "upstream", [{}, {"url": "http://127.0.0.1:9", "routes": {"a": None}}, {"preset": "x"}]
)
def test_without_a_known_preset_the_schema_asks_for_everything(upstream):
    assert not Draft202012Validator(json_schema()).is_valid({"version": 1, "upstreams": {"api": upstream}})
