"""The settings of gates, workflows and webhooks: what they load as, and which mistakes stop the load."""

from decimal import Decimal
from hashlib import sha256

import pytest

from onceward.policy.loading import PolicyError
from onceward.policy.loading.pinning import read_pinned
from onceward.policy.router import Router
from tests.policy.writing import route, routes, upstream

CALL = "method: POST, path: /back"
SECRET = "whsec_" + "a" * 32
HOOK = f"{{url: 'https://hooks.example.com/a/?t=hush', secret: {SECRET}}}"
OTHER = "  other:\n    url: https://other.example.com\n    routes: {pay: {match: POST /pay}}\n"


def routes_of(policy):
    return policy.upstreams["api"].routes


def test_each_kind_inherits_only_its_own_settings(load):
    text = routes(
        "write: {match: POST /w}",
        "read: {match: GET /r}",
        "record: {match: POST /m, kind: record}",
        "deny: {match: POST /d, kind: deny}",
    ) + (
        "    defaults: {require: [{that: true}], budget: {max_calls: 2}, max_repeats: 3,"
        f" expect: {{not_empty: true}}, undo: {{{CALL}}}, deliver: on_commit}}"
    )
    loaded = routes_of(load(text))
    assert {name: [gate.split()[0] for gate in each.gates] for name, each in loaded.items()} == {
        "write": ["require", "budget", "expect"],
        "read": ["require", "max_repeats", "expect"],
        "record": ["require", "budget", "expect"],
        "deny": [],
    }
    assert [name for name, each in loaded.items() if each.pinned or each.deliver != "direct"] == ["write"]


def test_a_rule_quotes_its_expression_unless_it_has_a_message(load):
    text = route("require: [{that: \"args.a == '${KEY}'\"}, {that: args.b, message: Send b.}]")
    plain, worded = routes_of(load(text, KEY="hush"))["r"].require
    assert plain.message == "The policy requires that `args.a == '${KEY}'` holds."
    assert worded.message == "Send b."


def test_after_is_qualified(load):
    text = routes("v1.a: {match: POST /a}", "b: {match: POST /b, after: [v1.a, api.v1.a, other.pay]}") + OTHER
    assert routes_of(load(text))["b"].after == ("api.v1.a", "api.v1.a", "other.pay")


def test_a_budget_is_named_for_where_it_is_written(load):
    text = routes(
        "a: {match: POST /a}",
        "b: {match: POST /b, budget: {max_calls: 1}}",
        "c: {match: POST /c, budget: {name: pot, max_calls: 1}}",
    )
    api = load(text + "    defaults: {budget: {max_calls: 9}}").upstreams["api"]
    assert [each.budget.name for each in (api.defaults, *api.routes.values())] == [
        "api",
        "api",
        "api.b",
        "pot",
    ]


@pytest.mark.parametrize("written", ["0", "0.10", "12345678901234567.89", "'5.5'", "9" * 25])
def test_max_sum_is_exact(load, written):
    budget = routes_of(load(route(f"budget: {{sum: args.a, max_sum: {written}}}")))["r"].budget
    assert budget.max_sum == Decimal(written.strip("'"))


def test_a_receiver_keeps_its_url_whole_and_secret(load):
    policy = load(upstream() + f"notify: [{HOOK}]")
    (receiver,) = policy.notify
    assert receiver.url == "https://hooks.example.com/a/?t=hush"
    assert receiver.name == "notify:" + sha256(receiver.url.encode()).hexdigest()[:12]
    assert len(receiver.events) == 8
    assert "hush" not in repr(policy)
    assert SECRET not in repr(policy)


def test_an_approval_at_commit_counts_as_an_approval(load):
    assert not load(upstream()).has_approvals
    assert load(upstream() + "workflows: {approval: {}}").has_approvals


def test_a_route_is_chosen_by_graphql_only_when_it_is_needed(load):
    text = routes("q: {match: POST /g, when: graphql.type == 'query', kind: read}", "m: {match: POST /g}")
    router = Router(load(text))
    location = router.locate("POST", "/api/g")
    assert location.needs_args
    assert location.choose({"graphql": {"type": "query"}}.__getitem__).kind == "read"
    assert location.choose({"graphql": {"type": "mutation"}}.__getitem__).kind == "write"
    assert not router.locate("POST", "/api/other").needs_args


def test_undos_and_confirms_outlive_their_policy(load):
    text = routes(
        "r: {match: 'POST /a/{id}', before: {path: /old}, "
        "undo: {method: PUT, path: '/a/{{ path.id }}/{{ before.body.v }}', headers: {X-K: '${KEY}'}}, "
        f"confirm: {{{CALL}, within: 1h, undo: {{method: DELETE, path: '/c/{{{{ reply.body.id }}}}'}}}}}}"
    )
    recorded = routes_of(load(text, KEY="old-key"))["r"].pinned
    pinned = read_pinned(recorded, load(upstream(), KEY="new-key"))
    known = {"path": pinned.params("/a/7"), "before": {"body": {"v": 1}}, "reply": {"body": {"id": "c1"}}}.get
    undo = pinned.undo.render(known)
    assert "old-key" not in recorded
    assert (undo.method, undo.path, undo.headers) == ("PUT", "/a/7/1", [("x-k", "new-key")])
    assert (pinned.confirm.within, pinned.confirm.undo.render(known).path) == (3600, "/c/c1")
    assert pinned.probe is None


def test_not_needed_is_pinned_too(load):
    policy = load(route("undo: not_needed"))
    assert read_pinned(routes_of(policy)["r"].pinned, policy).undo == "not_needed"


def test_a_pinned_undo_needs_its_upstream(load):
    recorded = routes_of(load(route(f"undo: {{{CALL}, upstream: other}}") + OTHER))["r"].pinned
    with pytest.raises(PolicyError, match=r"undo\.upstream: the policy no longer has"):
        read_pinned(recorded, load(upstream()))


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (route("undo: {path: /a}"), 6, "add `method:`"),
        (route("undo: never"), 6, "the word `not_needed`"),
        (route(f"undo: {{{CALL}, don: true}}"), 6, "did you mean `done`?"),
        (route("undo: {method: POST, path: '/{{ reply.status }}'}"), 6, "there is no `reply` here"),
        (route(f"confirm: {{{CALL}, undo: {{{CALL}, upstream: apii}}}}"), 6, "did you mean `api`?"),
        (route(f"confirm: {{{CALL}, undo: {{{CALL}, pth: a}}}}"), 6, "did you mean `path`?"),
        (route("before: {method: DELETE, path: /a}"), 6, "must only read"),
        (route("before: {path: '/{{ before.status }}'}"), 6, "there is no `before` here"),
        (route("require: [{that: before.status == 200}]"), 6, "`api.r` has none"),
        (route("undo: {method: POST, path: '/{{ before.body.a }}'}"), 6, "`api.r` has none"),
        (
            upstream("defaults: {before: {path: /a}, require: [{that: before.body.ok}]}"),
            5,
            "an unlisted read",
        ),
        (route("require: [{message: a}]"), 6, "add `that:`"),
        (route("require: [{that: true, mesage: a}]"), 6, "did you mean `message`?"),
        (route("require: [args.a > 1]"), 6, "with keys from: that, message"),
        (route("require: [{that: graphql.typ == 'a'}]"), 6, "did you mean `type`?"),
        (route("after: [pay]") + OTHER, 6, "no such route"),
        (route("after: [r]"), 6, "api.r after api.r"),
        (routes("a: {match: POST /a, after: [b]}", "b: {match: POST /b, after: [a]}"), 6, "a cycle"),
        (routes("a: {match: POST /a, after: [b]}", "b: {match: GET /b}"), 6, "is a read route"),
        (routes("a: {match: POST /a, after: [b]}", "b: {match: PUT /b, kind: deny}"), 6, "is a deny route"),
        (route("budget: {per: 1h}"), 6, "caps nothing"),
        (route("budget: {sum: args.a}"), 6, "write both"),
        (route("budget: {sum: args.a > 1, max_sum: 1}"), 6, "not true or false"),
        (route("budget: {sum: args.a, max_sum: -1}"), 6, "zero or more"),
        (route("budget: {sum: args.a, max_sum: .inf}"), 6, "zero or more"),
        (
            routes(
                "a: {match: POST /a, budget: {name: n, max_calls: 1}}",
                "b: {match: POST /b, budget: {name: n, max_calls: 1, per: 1h}}",
            ),
            7,
            "`api.a` gives this budget another",
        ),
        (route("max_repeats: 2"), 6, "this is for reads"),
        (route("kind: read, budget: {max_calls: 1}"), 6, "kind is read"),
        (route("kind: record, undo: not_needed"), 6, "kind is record"),
        (route("expect: {}"), 6, "checks nothing"),
        (route("expect: {schema: schema.json}"), 6, "the JSON Schema itself"),
        (route("expect: {schema: {type: objet}}"), 6, "correct its `type`"),
        (route("expect: {schema: {pattern: '('}}"), 6, "correct its `pattern`"),
        (route("expect: {schema: {$schema: 'urn:mine'}}"), 6, "no known draft"),
        (route("expect: {schema: {items: {$ref: 'https://example.invalid/a'}}}"), 6, "ever fetched"),
        (route("expect: {schema: {items: {$ref: '#/x'}, x: {$ref: other.json}}}"), 6, "ever fetched"),
        (route("expect: {schema: {items: {$ref: '#/$defs/lost'}}}"), 6, "ever fetched"),
        (route("expect: {schema: {$ref: '#'}}"), 6, "back to itself"),
        (upstream("breaker: {failures: 0}"), 5, "a whole number"),
        (upstream() + "workflows: {invariants: [{that: args.a}]}", 5, "there is no `args` here"),
        (upstream() + f"notify: [{HOOK}, {HOOK}]", 5, "the same URL"),
        (upstream() + f"notify: [{HOOK.replace(SECRET, 'hush')}]", 5, "`whsec_` and then base64"),
        (upstream() + f"notify: [{HOOK.replace(SECRET, 'whsec_hush!')}]", 5, "`whsec_` and then base64"),
        (upstream() + f"notify: [{HOOK.replace('//', '//a:hush@')}]", 5, "no user or password"),
        (upstream() + f"notify: [{HOOK[:-1]}, events: [workflow.faild]}}]", 5, "`workflow.failed`?"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_setting_gets_one_line_with_its_cure(refusal, text, line, says):
    (message,) = refusal(text).splitlines()
    assert message.startswith(f"policy.yaml:{line}: ")
    assert says in message
    assert "hush" not in message
