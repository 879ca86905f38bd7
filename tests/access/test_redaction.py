"""`redact`: hidden wherever an operation is shown, and real wherever it is used."""

import pytest

from onceward.model.secret_texts import HIDDEN
from onceward.rules.display.redaction import ValueHider, hide_fields
from tests.access.console import signed_in, walk_pages
from tests.access.people import API
from tests.support.proxy import Proxy, operation_id
from tests.support.upstream import answer
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

CARD, VOUCHER = "4242424242424242", "voucher-5ec2e7"
ARGUMENTS = {"amount": 500, "card": {"number": CARD, "brand": "visa"}}
SHOWN = {"amount": 500, "card": {"number": HIDDEN, "brand": "visa"}}
RECEIPT = {"id": "ch_1", "data": [{"voucher": VOUCHER}], "note": f"paid with {CARD}"}


def policy_for(upstream, routes):
    return f"""
        version: 1
        notify: [{{url: "{upstream.url}/hooks", secret: whsec_{"a" * 32}}}]
        upstreams:
          api:
            url: {upstream.url}
            routes: {{{routes}}}
    """


ROUTES = """charge: {
              match: "POST /charges/*", redact: [card.number, voucher], key: {intent: [card.brand]},
              require: [{that: "args.card.number.startsWith('42')", message: Not a Visa.}],
              approval: {when: "int(args.amount) > 1000"},
              confirm: {method: POST, path: /capture, form: {pan: "{{ args.card.number }}"}},
              undo: {method: POST, path: "/refund/{{ response.body.data[0].voucher }}",
                     json: {to: "card {{ args.card.number }}", charge: "{{ response.body.id }}"}}}"""


@pytest.fixture(scope="module")
def proxy(one_ledger, upstream):
    with Proxy(one_ledger[0], policy_for(upstream, ROUTES), one_ledger[1]) as running:
        yield running


def all_that_is_shown(proxy, upstream):
    pages = [proxy.admin("GET", "/v1/operations").text, proxy.log()]
    pages += [proxy.admin("GET", f"/v1/operations/{op['id']}").text for op in proxy.operations()]
    for workflow in proxy.admin("GET", "/v1/workflows").json()["data"]:
        pages.append(proxy.admin("GET", f"/v1/workflows/{workflow['id']}").text)
        pages.append(proxy.get(f"{API}/workflows/{workflow['id']}").text)
    return "\n".join(pages + [each.body.decode() for each in upstream.arrivals("/hooks")])


def assert_hidden(text):
    assert HIDDEN in text
    assert CARD not in text
    assert VOUCHER not in text


def test_a_field_is_sent_and_replayed_but_shown_nowhere_nor_in_an_undo_or_a_confirm(proxy, upstream, case):
    path = f"/api/charges/{case}"
    upstream.script(f"/charges/{case}", answer(body=RECEIPT))
    upstream.script("/capture", answer(body={"captured": int(CARD)}))

    for end in ("abort", "commit"):
        made = proxy.post(path, workflow=f"{case}-{end}", json=ARGUMENTS)
        replay = proxy.post(path, workflow=f"{case}-{end}", json=ARGUMENTS)
        changed = proxy.post(path, workflow=f"{case}-{end}", json=ARGUMENTS | {"amount": 6})
        assert_hidden(proxy.get(f"{API}/workflows/{case}-{end}").json()["brief"])
        ended = proxy.post(f"{API}/workflows/{case}-{end}/{end}").raise_for_status()
        assert_hidden(changed.text + ended.text)
    proxy.post(path, workflow=case, data={"amount": 5000, "card[number]": CARD, "card[brand]": "visa"})
    queued = proxy.post(path, workflow=f"{case}-2", json=ARGUMENTS, headers={"Prefer": "respond-async"})
    for kind in (b"approval.requested", b"operation.settled"):
        eventually(lambda kind=kind: any(kind in each.body for each in upstream.arrivals("/hooks")))

    assert made.json() == replay.json() == RECEIPT
    assert upstream.arrivals(f"/refund/{VOUCHER}")[0].json() == {"to": f"card {CARD}", "charge": "ch_1"}
    assert upstream.arrivals("/capture")[0].body == f"pan={CARD}".encode()
    assert proxy.operation(made)["args"] == queued.json()["args"] == SHOWN
    undo = proxy.operations(workflow=f"{case}-abort")[1]
    assert (undo["path"], undo["args"]) == (f"/refund/{HIDDEN}", {"to": f"card {HIDDEN}", "charge": "ch_1"})
    assert_hidden(all_that_is_shown(proxy, upstream))
    with signed_in(proxy, proxy.token) as browser:
        assert_hidden("".join(walk_pages(browser)))


def test_a_response_that_is_not_json_is_withheld_from_a_refusal(proxy, upstream, case):
    upstream.script(f"/charges/{case}", answer(500, f"voucher={VOUCHER}".encode()))

    unknown = proxy.post(f"/api/charges/{case}", workflow=case, json=ARGUMENTS, wait=0)

    assert unknown.json()["code"] == "outcome_unknown"
    assert_hidden(unknown.text)


def test_a_caller_cannot_hide_an_amount_from_its_approver(proxy, case):
    arguments = {"amount": "42000", "card": {"number": "42000", "brand": "visa"}}

    held = proxy.post(f"/api/charges/{case}", workflow=case, json=arguments)

    assert proxy.operation(held)["args"]["amount"] == "42000"


def test_an_edit_of_the_policy_can_hide_more_but_not_less(serve, upstream, tmp_path, case):
    before = "a: {match: POST /a, redact: [iban]}, b: {match: POST /b}"
    proxy = serve(policy_for(upstream, before), f"sqlite:///{tmp_path / 'ledger.db'}")
    given, shown = {"payee": {"iban": "DE89"}}, {"payee": {"iban": HIDDEN}}
    made = [operation_id(proxy.post(path, workflow=case, json=given)) for path in ("/api/a", "/api/b")]
    assert [proxy.operation(each)["args"] for each in made] == [shown, given]

    proxy.restart(policy_for(upstream, "c: {match: POST /c}, d: {match: POST /b, redact: [payee.iban]}"))

    assert [proxy.operation(each)["args"] for each in made] == [shown, shown]


def test_an_undos_path_stays_hidden_once_the_values_to_look_for_have_expired(serve, upstream, tmp_path, case):
    policy = policy_for(upstream, ROUTES) + "    retention: {bodies: 1s}"
    proxy = serve(policy, f"sqlite:///{tmp_path / 'ledger.db'}")
    upstream.script(f"/charges/{case}", answer(body=RECEIPT))
    made = proxy.post(f"/api/charges/{case}", workflow=case, json=ARGUMENTS)
    proxy.post(f"{API}/workflows/{case}/abort").raise_for_status()

    proxy.operation_when(made, args=None)

    assert proxy.operations(workflow=case)[1]["path"] == HIDDEN


@pytest.mark.parametrize(
    ("field", "tree", "shown"),
    [
        ("a", {"A": {"b": 1}, "ab": 2, "c": [{"a": 3}]}, {"A": HIDDEN, "ab": 2, "c": [{"a": HIDDEN}]}),
        ("a.b", {"a": [{"b": 1}, {"c": 2}], "b": 3}, {"a": [{"b": HIDDEN}, {"c": 2}], "b": 3}),
        ("a.b", {"a.b": 1, "a": {"0": {"b": 2}}}, {"a.b": HIDDEN, "a": {"0": {"b": HIDDEN}}}),
        ("a.b", {"a": {"c": {"b": 1}}}, {"a": {"c": {"b": 1}}}),
        ("a.1", {"a": [1, 2]}, {"a": [1, HIDDEN]}),
    ],
)
def test_a_field_is_found_at_any_depth_and_in_each_element(field, tree, shown):
    assert hide_fields(tree, [field], []) == shown


def test_a_short_value_is_hidden_only_where_it_stands_alone():
    hider = ValueHider([{"cvc": 123, "mail": "a b@example.com", "saved": True}])

    shown = hider.hide(["123", "ch_1234", True, "/users/a%20b%40example.com/cards"])

    assert shown == [HIDDEN, "ch_1234", True, f"/users/{HIDDEN}/cards"]
