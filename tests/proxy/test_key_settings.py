"""Each setting under `key`."""

import pytest

from tests.proxy.answers import verdict, verdicts
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      other: {url: "${UPSTREAM}"}
      api:
        url: ${UPSTREAM}
        mount: /
        defaults: {provider_key: {header: Provider-Key, ttl: 1h}}
        routes:
          intent: {match: "POST /intent/{case}", key: {intent: [order.id]}}
          ignore: {match: "POST /ignore/{case}", key: {ignore: [note, meta.sent_at]}}
          normalize:
            match: POST /normalize/{case}
            key: {normalize: {amount: number, name: text, at: time}}
          payee: {match: "POST /payee/{case}", key: {intent: [name], normalize: {name: text}}}
          headers: {match: "POST /headers/{case}", key: {headers: [Stripe-Account]}}
          global: {match: "POST /global/{case}", key: {scope: global, intent: [order]}}
          once: {match: "POST /once/{case}", key: {scope: global}}
          switch: {match: "POST /switch/{case}", key: {consecutive: true}}
          lossy_switch: {match: "POST /lossy_switch/{case}", key: {consecutive: true}, provider_key: null}
          hour: {match: "POST /hour/{case}", key: {window: 1h}}
          window: {match: "POST /window/{case}", key: {window: 200ms}}
          lossy_window: {match: "POST /lossy_window/{case}", key: {window: 200ms}, provider_key: null}
          retry_failed: {match: "POST /retry_failed/{case}", key: {retry_failed: true}}
          named: {match: "POST /named/{case}", key: {require_workflow: true}}
"""
ON, OFF = {"on": True}, {"on": False}


class Route:
    """One route's path for one test, and what has arrived there."""

    def __init__(self, proxy, upstream, case, name):
        self._proxy, self._upstream, self._case = proxy, upstream, case
        self.path = f"/{name}/{case}"

    def post(self, body=None, **options):
        return self._proxy.post(self.path, json=body, **{"workflow": self._case, **options})

    def post_each(self, *bodies, **options):
        return verdicts(self.post(body, **options) for body in bodies)

    def post_until_sent(self, body, **options):
        return eventually(lambda: verdict(got := self.post(body, **options)) == "sent" and got)

    def script(self, *actions):
        self._upstream.script(self.path, *actions)

    def bodies(self):
        return [each.json() for each in self._upstream.arrivals(self.path)]

    def provider_keys(self):
        return {each.headers["provider-key"] for each in self._upstream.arrivals(self.path)}


@pytest.fixture
def route(proxy, upstream, case):
    return lambda name: Route(proxy, upstream, case, name)


@pytest.mark.real_process
def test_an_intent_allows_one_call_for_each_value_of_its_fields(route):
    intent = route("intent")
    first, changed, other = ({"order": {"id": order}, "amount": n} for order, n in [(1, 5), (1, 6), (2, 5)])

    assert intent.post_each(first, changed, other, first) == ["sent", "arguments_changed", "sent", "replayed"]
    assert intent.bodies() == [first, other]


def test_an_intent_is_taken_only_within_its_workflow_and_step(route, case):
    intent, body = route("intent"), {"order": {"id": 1}}

    answers = [intent.post(body), intent.post(body, step="again"), intent.post(body, workflow=f"{case}-2")]

    assert verdicts(answers) == ["sent"] * 3


def test_an_intent_field_is_found_in_a_form(route):
    intent = route("intent")

    answers = [intent.post(data={"order[id]": "1", "amount": amount}) for amount in ("5", "6")]

    assert verdicts(answers) == ["sent", "arguments_changed"]
    assert answers[1].json()["changed"] == ["amount"]


@pytest.mark.parametrize("body", [None, {}, {"order": {"id": None}}, {"order": 7}, [1]], ids=str)
def test_a_missing_or_null_intent_field_is_named_and_leaves_no_row(proxy, route, case, body):
    got = route("intent").post(body)

    assert refusal(got) == (400, "identity_missing", "none")
    assert "order.id" in got.json()["message"]
    assert proxy.operations(workflow=case) == []


def test_an_intent_field_with_two_values_is_refused(route):
    intent = route("intent")
    twice = b'{"order": {"id": 1, "id": 2}}'

    answers = [
        intent.post(content=twice, headers={"Content-Type": "application/json"}),
        intent.post({"order": {"id": 1}}, params={"order[id]": "2"}),
    ]

    assert (verdicts(answers), intent.bodies()) == (["bad_request"] * 2, [])


def test_ignored_fields_may_change_and_are_still_sent(route):
    ignore = route("ignore")
    first = {"note": "a", "meta": {"sent_at": 1, "tag": "x"}}
    retries = [{"note": "b", "meta": {"sent_at": 2, "tag": "x"}}, {"meta": {"tag": "x"}}]

    assert ignore.post_each(first, *retries, step="mail") == ["sent", "replayed", "replayed"]
    assert ignore.post({"note": "c", "meta": {"tag": "y"}}, step="mail").json()["changed"] == ["meta.tag"]
    assert ignore.bodies() == [first]


@pytest.mark.parametrize(
    ("field", "first", "same", "different"),
    [
        ("amount", "$1,250.00", 1250, "€1,250.00"),
        ("amount", "1250", "1,250.0", "12,50"),
        ("name", " Ann Lee ", "ANN LEE", "AnnLee"),
        ("at", "2030-01-31T10:00", "2030-01-31T10:00:00", "2030-01-31T10:00:01"),
    ],
)
def test_normalize_forgives_formatting_and_changes_nothing_that_is_sent(route, field, first, same, different):
    normalize = route("normalize")

    assert normalize.post_each({field: first}, {field: same}, {field: different}) == [
        "sent",
        "replayed",
        "sent",
    ]
    assert normalize.bodies() == [{field: first}, {field: different}]


def test_an_intent_field_is_normalized_too(route):
    assert route("payee").post_each({"name": "Ann"}, {"name": "ann ", "n": 2}) == [
        "sent",
        "arguments_changed",
    ]


def test_a_key_header_is_part_of_the_target(route):
    accounts = [{"Stripe-Account": "a"}, {"Stripe-Account": "b"}, {}, {"stripe-account": "a"}, {}]

    answers = [route("headers").post({}, step="pay", headers=each) for each in accounts]

    assert verdicts(answers) == ["sent", "sent", "sent", "replayed", "replayed"]


@pytest.mark.parametrize(("name", "changed"), [("global", "arguments_changed"), ("once", "sent")])
@pytest.mark.parametrize("step", [None, "pay"])
def test_a_global_call_is_made_once_whichever_run_asks(proxy, route, case, name, changed, step):
    shared, body = route(name), {"order": 1, "amount": 5}
    first = shared.post(body, step=step)

    others = [
        shared.post(body, workflow=f"{case}-2", step=step),
        shared.post(body, workflow=f"{case}-3", step="charge"),
        shared.post(body, workflow=None),
        shared.post(body, workflow=None, headers={"Idempotency-Key": "random"}),
    ]

    assert verdicts(others) == ["replayed"] * 4
    assert {operation_id(each) for each in others} == {operation_id(first)}
    assert (proxy.operation(first)["workflow"], shared.bodies()) == (case, [body])
    assert verdict(shared.post(body | {"amount": 6}, workflow=f"{case}-2", step=step)) == changed


def test_a_global_call_needs_no_name_at_all(route):
    bodies = [{"order": 1}, {"order": 1}, {"order": 2}]

    assert route("global").post_each(*bodies, workflow=None) == ["sent", "replayed", "sent"]


def test_a_global_call_that_was_turned_away_replays_the_run_that_got_through(route, case):
    shared = route("global")
    shared.script(answer(429), answer(201))

    answers = [shared.post({"order": 1}, workflow=name) for name in (case, f"{case}-2", case)]

    assert (verdicts(answers), answers[2].status_code) == (["sent", "sent", "replayed"], 201)


def test_without_consecutive_the_second_on_is_a_replay(route):
    assert route("unlisted").post_each(ON, OFF, ON) == ["sent", "sent", "replayed"]


def test_consecutive_lets_on_off_on_through_and_replays_each_retry(route):
    switch = route("switch")

    answers = [switch.post(body) for body in (ON, ON, OFF, OFF, ON, ON, OFF, ON)]

    assert switch.bodies() == [ON, OFF, ON, OFF, ON]
    assert operation_id(answers[5]) == operation_id(answers[4])
    assert len({operation_id(each) for each in answers}) == len(switch.provider_keys()) == 5


def test_only_a_write_to_that_upstream_in_that_workflow_ends_a_consecutive_run(proxy, route, case):
    switch = route("switch")
    switch.post(ON)

    proxy.get(f"/{case}", workflow=case)
    proxy.post(f"/other/{case}", workflow=case)
    switch.post(OFF, workflow=f"{case}-2")
    assert verdict(switch.post(ON)) == "replayed"

    proxy.post(f"/{case}", workflow=case)
    assert verdict(switch.post(ON)) == "sent"


def test_consecutive_never_lets_an_unknown_call_run_again(proxy, route, case):
    switch = route("lossy_switch")
    switch.script(drop(), answer())
    switch.post(ON)
    proxy.post(f"/{case}", workflow=case)

    assert (verdict(switch.post(ON)), switch.bodies()) == ("outcome_unknown", [ON])


def test_within_its_window_a_call_counts(route):
    assert route("hour").post_each(ON, ON, OFF, step="set") == ["sent", "replayed", "arguments_changed"]


@pytest.mark.parametrize("status", [200, 402])
def test_after_its_window_a_call_is_a_new_operation(route, status):
    window = route("window")
    window.script(answer(status))

    answers = [window.post_until_sent(ON) for _ in range(3)]

    assert len({operation_id(each) for each in answers}) == len(window.provider_keys()) == 3


def test_after_its_window_a_call_gives_up_its_intent(route):
    window = route("window")

    answers = [window.post_until_sent(body, step="set") for body in (ON, OFF, ON)]

    assert window.bodies() == [ON, OFF, ON]
    assert len({operation_id(each) for each in answers}) == 3


@pytest.mark.parametrize("step", [None, "set"])
def test_after_its_window_an_unknown_call_blocks_only_its_own_retry(route, step):
    window = route("lossy_window")
    window.script(drop(), answer())
    window.post(ON, step=step)

    window.post_until_sent(OFF, step=step)

    assert verdict(window.post(ON, step=step)) == "outcome_unknown"
    assert window.bodies() == [ON, OFF]


def test_retry_failed_sends_the_same_operation_under_a_new_provider_key(proxy, route):
    retried = route("retry_failed")
    retried.script(answer(402), answer(201))

    answers = [retried.post(ON) for _ in range(3)]

    assert [each.status_code for each in answers] == [402, 201, 201]
    assert len({operation_id(each) for each in answers}) == 1
    assert proxy.operation(answers[0])["attempts"] == len(retried.provider_keys()) == 2


def test_retry_failed_does_not_take_an_intent_back_from_the_corrected_call(route):
    retried = route("retry_failed")
    retried.script(answer(402), answer(201))

    assert retried.post_each(ON, OFF, ON, step="pay") == ["sent", "sent", "arguments_changed"]


def test_require_workflow_makes_a_bare_key_insufficient(route, case):
    named, key = route("named"), {"Idempotency-Key": case}

    answers = [named.post(ON, workflow=None, headers=key), named.post(ON, headers=key)]

    assert (verdicts(answers), named.bodies()) == (["identity_missing", "sent"], [ON])
