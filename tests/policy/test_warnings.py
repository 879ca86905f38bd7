"""Each risk gets one warning, on the right line, and following its advice silences it."""

import pytest

from onceward.policy.checks.warnings import find_warnings
from tests.policy.writing import TOKEN, route, routes, upstream

KEYED = "provider_key: {header: K, ttl: 1h}"
FOUND = "path: /a, found: 'reply.body.filter(x, x.op == op.id)'"
ABSENT = "absent: reply.status == 200"
SOUND = route(f"stamp: op, probe: {{{FOUND}, {ABSENT}}}")
CLEAR = upstream("headers: {Authorization: '${KEY}'}\n").replace("https:", "http:")
UNDO = "{method: POST, path: '/things/{{ response.body.id }}/back'}"
BACK = "  back: {match: 'POST /things/{id}/back', " + KEYED + "}\n"
HOOK = upstream() + "notify: [{url: 'https://hooks.example.org', secret: 'whsec_${HOOK}'}]"
APPROVED = route(f"{KEYED}, approval: {{}}")
MCP_UNDO = upstream(
    "routes: {pay: {tool: pay, undo: {tool: back, arguments: {k: '${KEY}'}}}, back: {tool: back}}\n"
    "defaults: {provider_key: {field: key, ttl: 1h}}\n"
    "protocol: mcp"
)


@pytest.fixture
def advice(load):
    def advice(text, **environ):
        closed = text.replace(".com\n", ".com\n    unlisted: deny\n", 1)
        return [
            (each.line, each.message)
            for each in find_warnings(load(closed, KEY=TOKEN, HOOK="a" * 32, **environ))
        ]

    return advice


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (route("timeout: 1s"), 7, "only a person could recover"),
        (route(f"stamp: op, probe: {{{FOUND}}}"), 7, "add `absent`"),
        (route(f"probe: {{path: /a, found: reply.body, {ABSENT}}}"), 7, "someone else's"),
        (route(f"probe: {{{FOUND}, {ABSENT}}}"), 7, "add `stamp`"),
        (SOUND.replace(ABSENT, "absent: true"), 7, "a first page"),
        (SOUND.replace(ABSENT, f"{ABSENT}, settle: 0s"), 7, "a slow write"),
        (SOUND.replace(ABSENT, f"{ABSENT}, settle: 2d"), 7, "raise `give_up_after`"),
        (SOUND.replace(ABSENT, f"{ABSENT}, headers: {{X-Token: abc}}"), 7, "looks like a secret"),
        (route(f"{KEYED}, stamp: op"), 7, "no probe looks for"),
        (route("provider_key: {header: K, ttl: 1m}"), 7, "no resend could finish"),
        (route("safe_to_resend: true"), 7, "acts twice"),
        (route(f"{KEYED}, key: {{scope: global}}"), 7, "add `intent`"),
        (route(f"{KEYED}, key: {{headers: [Authorization]}}"), 7, "renewed credential"),
        (route(f"{KEYED}, key: {{window: 10s}}"), 7, "miss this window"),
        (route("kind: read"), 7, "looks like a write"),
        (routes("search: {match: DELETE /search, kind: read}"), 7, "looks like a write"),
        (upstream("defaults: {kind: read}"), 6, "goes unprotected"),
        (APPROVED, 7, "nobody could approve"),
        (APPROVED + "operators: {a: {token: '${KEY}', role: viewer}}", 7, "nobody could approve"),
        (upstream() + "workflows: {approval: {}}", 6, "nobody could approve"),
        (route(f"{KEYED}, undo: {UNDO}"), 7, "only a person could recover this undo"),
        (route(f"{KEYED}, undo: not_needed, confirm: {UNDO[:-1]}, undo: not_needed}}"), 7, "this confirm"),
        (route(f"{KEYED}, confirm: {UNDO[:-1]}, undo: {UNDO}}}") + f"    {BACK}", 7, "the reservation"),
        (route(f"{KEYED}, undo: {UNDO}, confirm: {UNDO}") + f"    {BACK}", 7, "a later confirm"),
        (route(f"{KEYED}, undo: {UNDO[:-1]}, headers: {{X-Token: a}}}}") + f"    {BACK}", 7, "a secret"),
        (route(f"{KEYED}, undo: {UNDO[:-1]}, query: {{k: '${{KEY}}'}}}}") + f"    {BACK}", 7, "is stored"),
        (MCP_UNDO, 6, "is stored"),
        (route(KEYED) + "workflows: {reversible_only: true}", 7, "denies every call"),
        (HOOK.replace("${HOOK}", "a" * 32), 6, "looks like a secret"),
        (HOOK.replace("https://hooks", "http://hooks"), 6, "unencrypted"),
        (CLEAR, 4, "unencrypted"),
        (upstream(f"headers: {{Authorization: Bearer {TOKEN}}}"), 6, "looks like a secret"),
        (upstream() + f"operators: {{a: {{token: {TOKEN}}}}}", 6, "looks like a secret"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_risk_gets_one_warning(advice, text, line, says):
    ((warned_line, message),) = advice(text)
    assert warned_line == line
    assert says in message
    assert TOKEN not in message


@pytest.mark.parametrize(
    "text",
    [
        SOUND,
        route(KEYED),
        HOOK,
        route(f"{KEYED}, undo: {UNDO}") + f"    {BACK}",
        routes("r: {match: POST /v1/search, kind: read}"),
        routes("r: {match: PUT /a, safe_to_resend: true}"),
        APPROVED + "operators: {a: {token: '${KEY}'}}",
        CLEAR.replace("api.example.com", "localhost/.com"),
    ],
    ids=range(8),
)
def test_a_sound_policy_gets_none(advice, text):
    assert advice(text) == []


def test_a_short_webhook_key_is_a_risk(load):
    found = find_warnings(load(HOOK, HOOK="abcd"))
    assert ["could be guessed" in each.message for each in found if each.line == 5] == [True]


def test_the_operator_token_variable_can_approve(advice):
    assert advice(APPROVED, ONCEWARD_OPERATOR_TOKEN=TOKEN) == []


def test_unlisted_writes_with_no_recovery_are_a_risk(load):
    (warning,) = find_warnings(load(upstream()))
    assert warning.line == 3
    assert "unlisted write" in warning.message


def test_an_inherited_risk_is_reported_once_where_it_is_written(advice):
    text = (
        routes("a: {match: POST /a}", "b: {match: POST /b}")
        + f"    defaults: {{{KEYED}, key: {{window: 1s}}}}"
    )
    assert [line for line, _ in advice(text)] == [9]
