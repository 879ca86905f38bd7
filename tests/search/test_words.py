"""What `q`, `since` and `until` find, and what `q` must not."""

import json
from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.support import clock
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import answer, drop
from tests.support.virtual.proxy import proxy_for

pytestmark = pytest.mark.virtual_clock

POLICY = """
    version: 1
    upstreams:
      api:
        url: {url}
        routes:
          signup: {{match: POST /signups, redact: [tax_number]}}
          probed:
            match: POST /probed
            probe:
              path: /found
              found: reply.body.filter(each, each.order == args.order)
"""


@pytest.fixture(scope="module")
def proxy(module_ledger_url, upstream, tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    with proxy_for(folder, POLICY.format(url=upstream.url), module_ledger_url) as running:
        yield running


@pytest.fixture(scope="module")
def charge(proxy, upstream):
    path = "/customers/cus_Path1/orders/77001.json"
    upstream.script(
        path,
        answer(body={"text": "word " * 9000, "id": "ch_3AbC", "source": {"id": 12345678901234567890123}}),
    )
    body = {"customer": "cus_Zoë", "email": "Ann@example.com", "note": "Refund of invoice #INV-88, please"}
    headers = {"Idempotency-Key": '"Key-41"'}
    return operation_id(
        proxy.post(f"/api{path}?store=st_9", workflow="Order-5001 (retry)", json=body, headers=headers)
    )


def found(proxy, q, **filters):
    return [op["id"] for op in proxy.operations(q=q, **filters)]


@pytest.mark.parametrize(
    "q",
    [
        *("cus_path1", "77001", "st_9", "CUS_ZOË", "cus_Zoe\u0308", "ann@example.com", "INV-88", "key-41"),
        *("CH_3ABC", "12345678901234567890123", "5001", "order-5001", "Order-5001 (retry)"),
        *(' "ch_3AbC", ', "ch_3abc 5001 st_9"),
    ],
)
def test_a_whole_value_finds_its_operation(proxy, charge, q):
    assert found(proxy, q) == [charge]


@pytest.mark.parametrize(
    "q",
    [
        *(
            "ch_3Ab",
            "500",
            "12345678901234567890124",
            "please",
            "ch_3abc 5002",
            "ch_%",
            "%",
            "_",
            "*",
            "'",
            '"',
        ),
        *("' OR 1=1 --", "<script>alert(1)</script>", "\0", "$1", "\\", "[redacted]", "x" * 1000),
    ],
)
def test_other_text_finds_nothing(proxy, charge, q):
    assert found(proxy, q) == []


def test_the_start_of_an_id_finds_its_operation(proxy, charge):
    for q in (charge[:6], charge[:8].upper(), charge[:13], charge, f"{charge[:8]} 5001"):
        assert found(proxy, q) == [charge]
    assert found(proxy, f"{charge[:8]} 5002") == found(proxy, charge[:8], state="failed") == []


def test_a_long_text_is_refused_with_the_limit(proxy):
    refused = proxy.admin("GET", "/v1/operations", params={"q": "x" * 10_000})

    assert refusal(refused) == (400, "bad_request", "none")
    assert "at most 1000 characters" in refused.text


def test_forms_and_text_responses_are_searched(proxy, upstream):
    upstream.script("/forms", answer(body=b"<order><id>or_71</id></order>"))
    op = operation_id(proxy.post("/api/forms", workflow="forms", data={"metadata[buyer]": "cus_form"}))

    assert found(proxy, "cus_form") == found(proxy, "or_71") == [op]


def test_json_in_a_text_is_searched_without_its_secrets(proxy, upstream):
    text = json.dumps({"plan": "gold", "password": "tr0ub4dor-7", "copy": "tr0ub4dor-7"})
    upstream.script("/tool", answer(body={"content": [{"type": "text", "text": text}]}))
    op = operation_id(proxy.post("/api/tool", workflow="tool", json={}))

    assert (found(proxy, "gold"), found(proxy, "tr0ub4dor-7")) == ([op], [])


def test_pages_and_filters_combine_with_words(proxy, upstream):
    upstream.script("/pages", *[answer(), answer(422)] * 23)
    ops = [
        operation_id(proxy.post("/api/pages", workflow=f"page-{n % 2}", json={"buyer": "cus_many", "n": n}))
        for n in range(46)
    ]

    listed, page = [], {"next": ""}
    while page["next"] is not None:
        query = {"q": "cus_many", "limit": 21, "cursor": page["next"]}
        page = proxy.admin("GET", "/v1/operations", params=query).json()
        listed += [op["id"] for op in page["data"]]

    assert listed == ops[::-1]
    assert (
        found(proxy, "cus_many", state="failed") == found(proxy, "cus_many", workflow="page-1") == ops[1::2]
    )


def test_a_response_that_comes_later_is_found(proxy, upstream):
    upstream.script("/lost", drop())
    upstream.script("/probed", drop())
    upstream.script("/found", answer(body=[{"order": "or_late", "id": "ch_probed"}]))
    lost = operation_id(proxy.post("/api/lost", workflow="lost", json={"order": "or_lost"}))
    assert found(proxy, "or_lost") == [lost]

    proxy.decide(
        lost, "resolve", outcome="succeeded", response={"json": {"id": "ch_given"}}
    ).raise_for_status()
    probed = operation_id(proxy.post("/api/probed", workflow="probed", json={"order": "or_late"}))

    assert (found(proxy, "ch_given"), found(proxy, "ch_probed")) == ([lost], [probed])


def test_what_is_hidden_is_not_found(proxy, upstream):
    token = "callers-own-token-0123456789"
    reply = {"id": "su_1", "echo": "TX-990011", "said": f"Hello, {token}", "client_secret": "cs_abcdef123456"}
    upstream.script("/signups", answer(body=reply))
    body = {
        "tax_number": "TX-990011",
        "password": "hunter2222",
        "pan": "4242424242424242",
    }
    op = operation_id(
        proxy.post(
            "/api/signups", workflow="signups", json=body, headers={"Authorization": f"Bearer {token}"}
        )
    )

    assert found(proxy, "su_1") == [op]
    for hidden in ("TX-990011", "hunter2222", "4242424242424242", "cs_abcdef123456", token):
        assert found(proxy, hidden) == []


@pytest.mark.parametrize(
    ("call", "word"),
    [
        ({"json": {"parent": "customers/cus_R1"}}, "cus_R1"),
        ({"json": {"id": "gid://shop/Order/450789"}}, "450789"),
        ({"json": {"ids": "ch_1a,ch_2b"}}, "ch_2b"),
        ({"json": {"ref": "order:6001"}}, "6001"),
        ({"json": {"items": {"sku_42": 2}}}, "sku_42"),
        ({"json": {"buyer": "cus_Pasted"}}, "\u200ecus_Pasted\u200b…"),
        (
            {"json": {"buyer": "cus_AlsoInSession", "session": {"of": "cus_AlsoInSession"}}},
            "cus_AlsoInSession",
        ),
        ({"json": {"order": 731, "cvc": 731}}, "731"),
        ({"path": "/Orders(7001)"}, "7001"),
        ({"workflow": "refund/cus_Named:ann@example.org"}, "ann@example.org"),
        ({"workflow": "refund-cus_Dashed"}, "cus_Dashed"),
    ],
)
def test_an_identifier_that_is_shown_is_found_within_a_longer_value(proxy, case, call, word):
    options = {"path": f"/{case}", "workflow": case, "json": {}} | call
    op = operation_id(proxy.post(f"/api{options.pop('path')}", **options))

    assert found(proxy, word) == [op]


@pytest.mark.parametrize("filler_chars", [100_000, 2**20])
def test_a_large_requests_secrets_are_neither_shown_nor_found(proxy, upstream, case, filler_chars):
    token, password = f"token-of-{case}", f"password-of-{case}"
    upstream.script(f"/{case}", answer(body={"id": "up_1", "said": token, "echo": password}))
    body = {"password": password, "filler": "x" * filler_chars}

    op = proxy.post(f"/api/{case}", workflow=case, json=body, headers={"Authorization": f"Bearer {token}"})

    assert proxy.operation(op)["response"]["body"] == {
        "id": "up_1",
        "said": "[redacted]",
        "echo": "[redacted]",
    }
    assert (found(proxy, token), found(proxy, password), found(proxy, case)) == ([], [], [operation_id(op)])


def test_json_in_a_text_is_shown_without_its_secrets(proxy, upstream, case):
    inner = {"plan": "gold", "tax_number": "TX-770011", "session": {"id": "se_0123456789ab"}}
    upstream.script("/signups", answer(body={"result": json.dumps(inner), "copy": "se_0123456789ab"}))

    op = proxy.post("/api/signups", workflow=case, json={"form": json.dumps({"tax_number": "TX-880011"})})

    shown = proxy.operation(op)
    assert json.loads(shown["args"]["form"]) == {"tax_number": "[redacted]"}
    assert shown["response"]["body"] == {
        "result": '{"plan":"gold","tax_number":"[redacted]","session":"[redacted]"}',
        "copy": "[redacted]",
    }


def test_secrets_stay_hidden_in_the_keys_of_such_json_and_in_a_text_within_it(proxy, upstream, case):
    inner = {"token": "abcdefgh", "4242424242424242": "ok", "more": json.dumps({"tax_number": "TX-660011"})}
    upstream.script("/signups", answer(body={"result": json.dumps(inner)}))

    op = proxy.post("/api/signups", workflow=case, json={})

    shown = proxy.operation(op)["response"]["body"]["result"]
    assert [each in shown for each in ("ok", "abcdefgh", "42424242", "TX-660011")] == [
        True,
        False,
        False,
        False,
    ]


def test_the_words_of_one_body_are_bounded_and_the_outermost_come_first(proxy, upstream):
    upstream.script("/long", answer(body={"id": "ch_long"}))
    body = {"lines": [f"sku_{n}" for n in range(1100)], "buyer": "cus_last"}
    op = operation_id(proxy.post("/api/long", workflow="long", json=body))

    assert found(proxy, "cus_last sku_998 ch_long") == [op]
    assert found(proxy, "sku_999") == []


def test_since_and_until_take_each_form(proxy):
    old = operation_id(proxy.post("/api/times", workflow="times", json={"n": 1}))
    clock.sleep(1.1)
    between = datetime.fromtimestamp(clock.time(), UTC)
    clock.sleep(1.1)
    new = operation_id(proxy.post("/api/times", workflow="times", json={"n": 2}))
    in_india = between.astimezone(timezone(timedelta(hours=5.5))).isoformat()

    for q in ("", "times"):
        for time in (f"{between:%Y-%m-%dt%H:%M:%Sz}", f"{between:%Y-%m-%dT%H:%M:%S}", in_india, "1s"):
            assert found(proxy, q, workflow="times", since=time) == [new]
            assert found(proxy, q, workflow="times", until=time) == [old]
    day = proxy.operation(new)["created_at"][:10]
    assert new in found(proxy, "times", since=day, until=day)
    assert found(proxy, "times", until=f"{day}T00:00") in ([], [old])


@pytest.mark.parametrize("time", ["yesterday", "24", "-1h", "2025-13-01", "99999d", "nan", "\0"])
def test_a_bad_time_names_the_forms(proxy, time):
    refused = proxy.admin("GET", "/v1/operations", params={"since": time})

    assert refusal(refused) == (400, "bad_request", "none")
    assert all(form in refused.text for form in ("since", "2025-01-31T12:00:00Z", "a date", "24h"))
