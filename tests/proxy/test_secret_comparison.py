"""Hiding a value never merges two calls, and what changes on every try never splits one."""

import random

import pytest

from tests.proxy.answers import verdict, verdicts
from tests.proxy.wire import exchange, write
from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      rotating: {url: "${UPSTREAM}", credentials_rotate: true}
      keyed: {url: "${UPSTREAM}?key=held-0123456789abcdef", credentials_rotate: true}
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          resent: {match: "POST /resent/{case}", safe_to_resend: true}
          large: {match: "POST /large/{case}", approval: {}}
          redeem: {match: "POST /redeem/{case}", key: {intent: [token]}}
          probed:
            match: POST /probed/{case}
            before: {path: "/before/{{ path.case }}"}
            probe:
              path: /list/{{ path.case }}
              query: {limit: "5"}
              found: reply.body.filter(each, each.session == args.session_id)
              absent: "true"
              settle: 0s
"""
BEARER = {"Authorization": "Bearer mine"}
KEY = "AIzaSyD-0123456789_abcdefghijklmnopqrs"
SIGNATURE = "5d672d79c15b13162d9279b0855cfba"
AGAIN, OTHER_CALLER, OTHER_CALL = "replayed", "credential_changed", "sent"


def sigv4(key_id, day):
    scope = f"{key_id}/2030010{day}/us-east-1/sqs/aws4_request"
    value = f"AWS4-HMAC-SHA256 Credential={scope}, SignedHeaders=host;x-amz-date, Signature=5d67{day}"
    return {"Authorization": value, "X-Amz-Date": f"2030010{day}T000000Z", "X-Amz-Security-Token": f"t{day}"}


def presigned(key_id, day):
    return (
        f"X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential={key_id}%2F2030010{day}%2Fus-east-1%2Fs3%2Faws4_request"
        f"&X-Amz-Date=2030010{day}T000000Z&X-Amz-Expires=6{day}&X-Amz-SignedHeaders=host&X-Amz-Signature={SIGNATURE}{day}"
    )


def oauth1(token, nonce):
    signed = f'oauth_nonce="{nonce}", oauth_signature="s{nonce}"'
    return {"Authorization": f'OAuth oauth_consumer_key="app", oauth_token="{token}", {signed}'}


def cookie(value, others=BEARER):
    return others | {"Cookie": value}


# Two calls, each as its query, its headers or both, and what the second gets.
PAIRS = {
    "private token": ({"Private-Token": "a"}, {"Private-Token": "b"}, OTHER_CALLER),
    "private token left out": ({"Private-Token": "a"}, {}, OTHER_CALLER),
    "private token added": (BEARER, BEARER | {"Private-Token": "a"}, OTHER_CALLER),
    "session header": ({"X-Session-Id": "a"}, {"X-Session-Id": "b"}, OTHER_CALLER),
    "query token": ("access_token=a", "access_token=b", OTHER_CALLER),
    "query token left out": ("access_token=a", "", OTHER_CALLER),
    "query token respelt": ("x=1&api_key=a%2Db", "api%5Fkey=a-b&x=1", AGAIN),
    "api key": (f"key={KEY}a", f"key={KEY}b", OTHER_CALLER),
    "record's key": ("key=uploads/2030/a.png", "key=uploads/2030/b.png", OTHER_CALL),
    "session": ("session_id=A", "session_id=B", OTHER_CALL),
    "device": ("api_key=a&device_token=A", "api_key=a&device_token=B", OTHER_CALL),
    "expiry with no signature": ("api_key=a&expires=1", "api_key=a&expires=2", OTHER_CALL),
    "balancer": (cookie("lb=1"), cookie("lb=2"), AGAIN),
    "balancer's first": (BEARER, cookie("AWSALB=2"), AGAIN),
    "balancer beside a session": (cookie("sid=a; AWSALB=1", {}), cookie("AWSALB=2; sid=a", {}), AGAIN),
    "session cookie": (cookie("lb=1; JSESSIONID=a"), cookie("lb=1; JSESSIONID=b"), OTHER_CALLER),
    "cookie alone": (cookie("u=ann", {}), cookie("u=bob", {}), OTHER_CALLER),
    "csrf cookie": (cookie("u=ann; csrftoken=1", {}), cookie("u=ann; csrftoken=2", {}), AGAIN),
    "csrf": (("_csrf=1", {"X-CSRF-Token": "1"}), ("_csrf=2", {"X-CSRF-Token": "2"}), AGAIN),
    "mcp session": ({"Mcp-Session-Id": "1"}, {"Mcp-Session-Id": "2"}, AGAIN),
    "sigv4": (sigv4("AKIDANN", 1), sigv4("AKIDANN", 2), AGAIN),
    "sigv4 of another": (sigv4("AKIDANN", 1), sigv4("AKIDBOB", 1), OTHER_CALLER),
    "presigned": (presigned("AKIDANN", 1), presigned("AKIDANN", 2), AGAIN),
    "presigned by another": (presigned("AKIDANN", 1), presigned("AKIDBOB", 1), OTHER_CALLER),
    "oauth 1": (oauth1("ann", 1), oauth1("ann", 2), AGAIN),
    "oauth 1 of another": (oauth1("ann", 1), oauth1("bob", 1), OTHER_CALLER),
    "signature with a token": ((f"ts=1&sig={SIGNATURE}a", BEARER), (f"ts=2&sig={SIGNATURE}b", BEARER), AGAIN),
    "signature alone": (f"se=1&sig={SIGNATURE}a", f"se=2&sig={SIGNATURE}b", OTHER_CALLER),
    "a parcel's signature": (("signature=adult", BEARER), ("signature=none", BEARER), OTHER_CALL),
    "expiry beside a flag": (
        ("signature=1&expires=1", BEARER),
        ("signature=1&expires=2", BEARER),
        OTHER_CALL,
    ),
    "a signature or an id": (("signature=sig_1", BEARER), ("signature=sig_2", BEARER), OTHER_CALLER),
    "a short signature": (("ts=1&sig=9f86d0818e", BEARER), ("ts=2&sig=1b4f0e9851", BEARER), OTHER_CALLER),
    "a signature with a plus": (
        ("ts=1&sig=n4bQgYhMfW+aL+qgxVrQFQ==", BEARER),
        ("ts=2&sig=G08OmFGXGZ+ufHSgSWh3Rg==", BEARER),
        AGAIN,
    ),
    "a signature in digits": (("ts=1&sig=9f86d081", BEARER), ("ts=2&sig=14309851", BEARER), OTHER_CALLER),
    "a signature in letters": (("ts=1&sig=9f86d081", BEARER), ("ts=2&sig=fedcbabc", BEARER), OTHER_CALLER),
    "an app's signature": (
        (f"timestamp=1&app_sign={SIGNATURE}a", BEARER),
        (f"timestamp=2&app_sign={SIGNATURE}b", BEARER),
        AGAIN,
    ),
    "a payment's signature": (
        (f"timeStamp=1&nonceStr=a&paySign={SIGNATURE}a", BEARER),
        (f"timeStamp=2&nonceStr=b&paySign={SIGNATURE}b", BEARER),
        AGAIN,
    ),
    "what is to be signed": (
        (f"hash_to_sign={SIGNATURE}a", BEARER),
        (f"hash_to_sign={SIGNATURE}b", BEARER),
        OTHER_CALL,
    ),
    **{
        f"a signature or an id, under {name}": (
            (f"{name}={SIGNATURE}a", BEARER),
            (f"{name}={SIGNATURE}b", BEARER),
            OTHER_CALLER,
        )
        for name in ("road_sign", "hash_for_sign", "customer_signature")
    },
    "another signer beside an id that looks like a signature": (
        f"customer_signature={SIGNATURE}&sig={SIGNATURE}a",
        f"customer_signature={SIGNATURE}&sig={SIGNATURE}b",
        OTHER_CALLER,
    ),
    "the end of a letter": (
        ("signature=A+McDonald,+B2B+Sales.+Sent+from+my+iPhone", BEARER),
        ("signature=B+McDonald,+B2B+Sales.+Sent+from+my+iPhone", BEARER),
        OTHER_CALLER,
    ),
    "a coin": (("token=ETH", BEARER), ("token=BTC", BEARER), OTHER_CALL),
    "signature header alone": ({"X-Signature": "a"}, {"X-Signature": "b"}, OTHER_CALLER),
}


def post(proxy, path, workflow, call, **options):
    query, headers = call if isinstance(call, tuple) else (call, {}) if isinstance(call, str) else ("", call)
    return proxy.post(f"{path}?{query}" if query else path, workflow=workflow, headers=headers, **options)


@pytest.mark.parametrize("pair", PAIRS)
def test_what_a_second_call_gets(proxy, upstream, case, pair):
    first, second, gets = PAIRS[pair]

    answers = [post(proxy, f"/{case}", case, each, json={"amount": 5}) for each in (first, second, first)]

    assert verdicts(answers) == ["sent", gets, "replayed"]
    assert len(upstream.arrivals(f"/{case}")) == (2 if gets == OTHER_CALL else 1)
    assert answers[2].json() == {"n": 1}


@pytest.mark.parametrize("pair", ["api key", "private token"])
def test_a_failure_is_replayed_only_to_the_credential_that_had_it(proxy, upstream, case, pair):
    wrong, right, _ = PAIRS[pair]
    upstream.script(f"/{case}", answer(400), answer(201))

    answers = [post(proxy, f"/{case}", case, each) for each in (wrong, wrong, right, right, wrong)]

    assert verdicts(answers) == ["sent", "replayed", "sent", "replayed", "credential_changed"]
    assert (answers[3].status_code, len(upstream.arrivals(f"/{case}"))) == (201, 2)


@pytest.mark.parametrize(
    "query", ["token%FF=%FE&session=%FF", "api_key=%zz&a=%", "&&pwd=a=b&pwd=c&jwt&sig=+"]
)
def test_an_odd_query_is_sent_as_it_came_and_replayed(proxy, upstream, case, query):
    answers = [exchange(proxy, write(f"/{case}?{query}", case)) for _ in range(2)]

    assert verdicts(answers) == ["sent", "replayed"]
    assert [each.target for each in upstream.arrivals(f"/{case}")] == [f"/{case}?{query}"]
    assert proxy.operation(answers[0])["state"] == "succeeded"


def test_a_forms_csrf_token_is_not_compared(proxy, upstream, case):
    answers = [proxy.post(f"/{case}", workflow=case, data={"a": 1, "csrf_token": each}) for each in "12"]

    assert verdicts(answers) == ["sent", "replayed"]
    assert [each.body for each in upstream.arrivals(f"/{case}")] == [b"a=1&csrf_token=1"]


def test_a_token_that_a_routes_intent_names_is_an_argument(proxy, upstream, case):
    answers = [post(proxy, f"/redeem/{case}", case, f"token={KEY}{each}") for each in "aba"]

    assert verdicts(answers) == ["sent", "sent", "replayed"]
    assert len(upstream.arrivals(f"/redeem/{case}")) == 2


@pytest.mark.parametrize("name", ["token", "key"])
def test_a_token_rotates_only_where_it_is_the_sole_credential(proxy, upstream, case, name):
    def calls(path, *pairs):
        return verdicts(
            post(proxy, f"/rotating/{case}/{path}", case, (f"{name}={KEY}{value}", headers))
            for value, headers in pairs
        )

    renewed = {"Authorization": "Bearer renewed"}
    assert calls("alone", ("a", {}), ("b", {})) == ["sent", "replayed"]
    assert calls("beside", ("a", BEARER), ("b", BEARER), ("a", renewed)) == ["sent", OTHER_CALLER, "replayed"]
    assert [len(upstream.arrivals(f"/{case}/{path}")) for path in ("alone", "beside")] == [1, 1]


@pytest.mark.parametrize(
    "other", ["signature=sig_2&expires=100", "signature=sig_1&expires=999", "signature=sig_1", ""]
)
def test_a_signature_that_may_be_an_id_does_not_rotate_nor_does_its_date(proxy, upstream, case, other):
    first = "signature=sig_1&expires=100"

    answers = [post(proxy, f"/rotating/{case}", case, (each, BEARER)) for each in (first, other, first)]

    assert verdicts(answers) == ["sent", OTHER_CALLER, AGAIN]
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize("status", [201, 400])
def test_a_key_that_the_upstreams_url_replaces_is_not_compared(proxy, upstream, case, status):
    upstream.script(f"/{case}", answer(status))

    answers = [post(proxy, f"/keyed/{case}", case, (f"a=1&key={KEY}", BEARER)) for _ in range(2)]

    assert verdicts(answers) == ["sent", AGAIN]
    assert [each.target for each in upstream.arrivals(f"/{case}")] == [
        f"/{case}?key=held-0123456789abcdef&a=1"
    ]


@pytest.mark.parametrize("query", ["signature=10000", f"token={KEY}"])
def test_a_token_does_not_rotate_beside_a_key_in_the_upstreams_url(proxy, upstream, case, query):
    answers = [post(proxy, f"/keyed/{case}", case, query + each) for each in "121"]

    assert verdicts(answers) == ["sent", OTHER_CALLER, AGAIN]
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_a_corrected_key_is_sent_where_credentials_rotate(proxy, upstream, case):
    upstream.script(f"/{case}", answer(400), answer(201))

    answers = [post(proxy, f"/rotating/{case}", case, (f"key={KEY}{each}", BEARER)) for each in "ab"]

    assert [each.status_code for each in answers] == [400, 201]


def test_calls_that_differ_only_in_a_hidden_value_are_never_answered_as_one(proxy, upstream, case):
    chance = random.Random(1)
    names = ["api key", "access token", "session id", "password", "jwt", "signature", "card number", "key"]
    for number in range(60):
        words = chance.choice(names).split()
        name = chance.choice("-_.").join(words) if number % 4 else "".join(map(str.title, words))
        name = chance.choice([name, name.upper()])
        place = chance.choice(["params", "json", "data"] + (["headers"] if words != ["key"] else []))
        values = [f"{chance.getrandbits(chance.choice([16, 60, 128])):x}"] * 2
        values[1] = chance.choice([values[0] + "0", values[0].upper() + "A", "1" + values[0]])
        path, step = f"/{case}/{number}", chance.choice([None, "pay"])

        answers = [proxy.post(path, workflow=case, step=step, **{place: {name: each}}) for each in values]

        assert verdict(answers[1]) in ("sent", "credential_changed", "arguments_changed"), (place, name)
        assert len(upstream.arrivals(path)) == verdicts(answers).count("sent")


@pytest.mark.parametrize(
    ("query", "password", "changed"),
    [
        ("session_id=B&user[device_token]=d&n=1", "p", ["session_id"]),
        ("session_id=A&user[device_token]=e&n=1", "p", ["user.device_token"]),
        ("session_id=A&user[device_token]=d&n=2", "p", ["n"]),
        ("session_id=A&user[device_token]=d&n=1", "q", ["password"]),
    ],
)
def test_arguments_changed_names_just_the_field_that_differs(proxy, case, query, password, changed):
    first = f"key={KEY}&session_id=A&user[device_token]=d&n=1&sig={SIGNATURE}1"
    post(proxy, f"/{case}", case, first, step="pay", json={"password": "p"})

    refused = post(
        proxy,
        f"/{case}",
        case,
        f"{query}&sig={SIGNATURE}2&key={KEY}",
        step="pay",
        json={"password": password},
    )

    assert refused.json()["changed"] == changed


@pytest.mark.parametrize("call", ["api_key=a", "session_id=a", {"Private-Token": "a"}, {"X-CSRF-Token": "a"}])
def test_a_call_is_not_queued_without_its_secrets(proxy, upstream, case, call):
    query, headers = (call, {}) if isinstance(call, str) else ("", call)

    refused = post(proxy, f"/{case}", case, (query, headers | {"Prefer": "respond-async"}))

    assert (verdict(refused), upstream.arrivals(f"/{case}")) == ("credentials_not_held", [])


def test_a_call_with_names_that_only_look_secret_is_queued(proxy, upstream, case):
    query = "max_tokens=5&author=ann&partition_key=p&page_token=n&key=user-42&off_session=true"
    headers = {"Idempotency-Key": "k", "X-Author": "ann", "Prefer": "respond-async"}

    post(proxy, f"/{case}", case, (query, headers))

    assert upstream.wait_for(f"/{case}")[0].target == f"/{case}?{query}"


def test_a_resend_has_the_signature_and_the_dates_of_the_try_that_drives_it(proxy, upstream, case):
    path, tries = f"/resent/{case}", [(f"a=1&{presigned('AKID', day)}", sigv4("AKID", day)) for day in (1, 2)]
    upstream.script(path, drop(), answer(201))

    answers = [post(proxy, path, case, tries[0], wait=0), post(proxy, path, case, tries[1])]

    assert [each.status_code for each in answers] == [409, 201]
    for arrival, (query, headers) in zip(upstream.arrivals(path), tries, strict=True):
        assert arrival.target == f"{path}?{query}"
        assert {name: arrival.headers.get_all(name) for name in headers} == {n: [headers[n]] for n in headers}


@pytest.mark.parametrize("secret", ["_csrf=1", {"X-CSRF-Token": "1"}])
def test_an_approved_call_is_not_sent_without_a_secret_that_was_not_compared(proxy, upstream, case, secret):
    path = f"/large/{case}"
    proxy.decide(post(proxy, path, case, secret), "approve").raise_for_status()

    without = post(proxy, path, case, "")
    assert (verdict(without), upstream.arrivals(path)) == ("upstream_unreachable", [])
    assert "csrf" in without.json()["message"]

    assert post(proxy, path, case, secret).json() == {"n": 1}


def test_a_before_and_a_probe_get_the_querys_credentials(proxy, upstream, case):
    path, query = f"/probed/{case}", "api_key=a%2Fb&session_id=s&device_token=d"
    upstream.script(path, drop())
    upstream.script(f"/list/{case}", answer(body=[{"session": "other"}, {"session": "s"}]))

    found = post(proxy, path, case, query)

    assert (found.json(), len(upstream.arrivals(path))) == ({"session": "s"}, 1)
    assert upstream.arrivals(f"/before/{case}")[0].target == f"/before/{case}?api_key=a%2Fb&session_id=s"
    assert upstream.arrivals(f"/list/{case}")[0].target == f"/list/{case}?limit=5&api_key=a%2Fb&session_id=s"

    def verified(**headers):
        url = f"/_onceward/v1/operations/{operation_id(found)}/verify"
        return proxy.post(url, headers={"api_key": "a/b"} | headers).json()["present"]

    assert [verified(), verified(session_id="s", device_token="d")] == [None, True]


@pytest.mark.parametrize("name", ["api_key", "key"])
def test_the_caller_api_takes_a_querys_credential_as_a_header(proxy, case, name):
    url = f"/_onceward/v1/operations/{operation_id(post(proxy, f'/{case}', case, f'{name}={KEY}'))}/response"

    answers = [
        proxy.get(url, headers=each) for each in ({}, {name: KEY + "x"}, {name.replace("_", "-"): KEY})
    ]

    assert verdicts(answers) == ["credential_changed", "credential_changed", "replayed"]
