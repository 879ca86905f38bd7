"""A retry finds its operation after the identical call of another account has taken its key."""

from contextlib import suppress
from random import Random

import httpx
import pytest

from onceward.rules.repeats.other_accounts import MAX_KEPT
from tests.process.ledgers import age_operations, only_on, query
from tests.repeats.agent import outcome, token_of
from tests.support.proxy import operation_id, post_and_lose, refusal
from tests.support.upstream import answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          pay: {match: "POST /*/pay", %s}
"""
OBSERVING, ENFORCING, BY_SHOP = (POLICY % each for each in ("observe: true", "", "key: {headers: [X-Shop]}"))


@pytest.fixture
def start(serve, ledger_url, environment):
    return lambda policy: serve(policy, ledger_url, environment=environment)


@pytest.fixture
def path(case):
    return f"/{case}/pay"


def user(name):
    return {"Authorization": f"Bearer {name}"}


def shop(name):
    return {"X-Shop": name}


def post_and_confirm(proxy, path, workflow, headers):
    reply = proxy.post(path, workflow=workflow, headers=headers)
    if reply.status_code == 409 and token_of(reply):
        proxy.post(path, workflow=workflow, headers=headers | {"Onceward-Again": token_of(reply)})


def expire_bodies(ledger_url, op):
    query(ledger_url, f"DELETE FROM onceward_payloads WHERE id LIKE '{op['id']}%'")


@pytest.mark.parametrize("observed_workflow", [None, "w"])
def test_each_observed_user_learns_of_its_own_call(start, upstream, path, observed_workflow):
    upstream.script(path, drop(), answer(429), answer())
    proxy = start(OBSERVING)
    post_and_lose(proxy, path, workflow=observed_workflow, headers=user("a"))
    for name in "abc":
        proxy.post(path, workflow=observed_workflow, headers=user(name))
    proxy.restart(ENFORCING)

    retries = [proxy.post(path, workflow="w", headers=user(name)) for name in "abc"]

    first, _, second, third = proxy.operations()
    assert refusal(retries[0])[1] == "outcome_unknown"
    assert list(map(operation_id, retries)) == [first["id"], second["id"], third["id"]]
    assert len(upstream.arrivals(path)) == 4


@only_on("sqlite")
def test_an_unknown_call_outlasts_any_number_of_other_users(start, ledger_url, upstream, path):
    upstream.script(path, drop(), answer())
    proxy = start(OBSERVING)
    post_and_lose(proxy, path, headers=user("first"))
    for number in range(MAX_KEPT + 2):
        proxy.post(path, headers=user(number)).raise_for_status()
    age_operations(ledger_url, 601)
    proxy.post(path, headers=user("last")).raise_for_status()
    proxy.restart(ENFORCING)
    age_operations(ledger_url, 601)

    held = proxy.post(path, workflow="w", headers=user("first"))
    assert (refusal(held)[1], len(upstream.arrivals(path))) == ("outcome_unknown", MAX_KEPT + 4)

    proxy.decide(held.json()["operation"], "resolve", outcome="not_executed").raise_for_status()
    assert proxy.post(path, workflow="w", headers=user("first")).status_code == 200


@only_on("sqlite")
def test_a_call_that_proves_to_have_had_no_effect_is_observed_again(start, ledger_url, upstream, path):
    upstream.script(path, drop(), answer())
    proxy = start(OBSERVING)
    post_and_lose(proxy, path, headers=user("a"))
    proxy.post(path, headers=user("b")).raise_for_status()
    proxy.decide(proxy.operations()[0]["id"], "resolve", outcome="not_executed").raise_for_status()
    age_operations(ledger_url, 601)

    proxy.post(path, headers=user("a")).raise_for_status()

    assert [op["state"] for op in proxy.operations()] == ["not_executed", "succeeded", "succeeded"]


@pytest.mark.parametrize(("policy", "workflow"), [(OBSERVING, None), (OBSERVING, "w"), (ENFORCING, "w")])
def test_a_header_that_joins_the_key_later_lets_no_call_run_again(start, upstream, path, policy, workflow):
    proxy = start(policy)
    for name in "abc":
        post_and_confirm(proxy, path, workflow, shop(name))
    recorded = [op["id"] for op in proxy.operations()]
    proxy.restart(BY_SHOP)

    retries = [proxy.post(path, workflow="w", headers=shop(name)) for name in "abc"]

    assert (list(map(operation_id, retries)), len(upstream.arrivals(path))) == (recorded, 3)
    assert proxy.post(path, workflow="w", headers=shop("d")).status_code == 200
    assert len(upstream.arrivals(path)) == 4


@pytest.mark.parametrize("key", ["{}", "{scope: global}"])
@pytest.mark.parametrize("observe", ["true", "false"])
def test_each_shop_is_replayed_its_own_answer(start, upstream, path, key, observe):
    upstream.script(path, answer(), answer(), answer(), answer(429), answer())
    proxy = start(POLICY % f"key: {key}, observe: {observe}")

    def workflow(name):
        return name if "global" in key else "w"

    for name in "abcdd":
        post_and_confirm(proxy, path, workflow(name), shop(name))
    succeeded = [op["id"] for op in proxy.operations(state="succeeded")]
    proxy.restart(POLICY % f"key: {key}")

    retries = [proxy.post(path, workflow=workflow("later"), headers=shop(name)) for name in "abcd"]

    assert [(outcome(each), operation_id(each)) for each in retries] == [("replayed", op) for op in succeeded]
    assert len(upstream.arrivals(path)) == 5


@pytest.mark.parametrize("sender", [user, shop])
def test_a_retry_in_another_workflow_is_about_its_senders_latest_call(start, upstream, case, path, sender):
    upstream.script(path, answer(), answer(), drop())
    proxy = start(POLICY % "key: {scope: global}, observe: true")
    proxy.post(f"/{case}/other", workflow="1").raise_for_status()
    proxy.post(path, workflow="1", headers=sender("a")).raise_for_status()
    proxy.post(path, workflow="2", headers=sender("b")).raise_for_status()
    post_and_lose(proxy, path, workflow="3", headers=sender("a"))
    proxy.restart(POLICY % "key: {scope: global}")

    retry = proxy.post(path, workflow="4", headers=sender("a"))

    assert (refusal(retry)[1], token_of(retry)) == ("outcome_unknown", None)


def test_an_expired_request_hides_no_later_shops_answer(start, ledger_url, upstream, path):
    proxy = start(ENFORCING)
    for name in "ab":
        post_and_confirm(proxy, path, "w", shop(name))
    expire_bodies(ledger_url, proxy.operations()[0])
    proxy.restart(BY_SHOP)

    answers = [outcome(proxy.post(path, workflow="w", headers=shop(name))) for name in "abc"]

    assert (answers, len(upstream.arrivals(path))) == (["other_header", "replayed", "other_header"], 2)


@pytest.mark.parametrize("policy", [OBSERVING, ENFORCING])
def test_a_shop_whose_call_had_no_effect_is_not_replayed_another_shops(start, upstream, path, policy):
    upstream.script(path, answer(), answer(429), answer())
    proxy = start(policy)
    for name in "ab":
        post_and_confirm(proxy, path, "w", shop(name))
    proxy.restart(BY_SHOP)

    answers = [outcome(proxy.post(path, workflow="w", headers=shop(name))) for name in "abb"]

    assert (answers, len(upstream.arrivals(path))) == (["replayed", "sent", "replayed"], 3)


def test_a_retry_is_about_the_latest_call_once_the_header_is_ignored(start, upstream, path):
    upstream.script(path, answer(), answer(), drop())
    proxy = start(ENFORCING)
    for headers in ({}, shop("a"), shop("b")):
        post_and_confirm(proxy, path, "w", headers)
    proxy.restart(POLICY % "key: {ignore_headers: [X-Shop]}")

    retry = proxy.post(path, workflow="w", headers=shop("b"))

    assert (refusal(retry)[1], token_of(retry)) == ("outcome_unknown", None)


def test_an_ignored_header_does_not_hide_a_shops_unknown_call(start, upstream, path):
    upstream.script(path, answer(), drop(), answer())
    proxy = start(OBSERVING)
    proxy.post(path, workflow="w", headers=shop("a")).raise_for_status()
    post_and_lose(proxy, path, workflow="w", headers=shop("a") | {"X-Tag": "1"})
    proxy.post(path, workflow="w", headers=shop("b")).raise_for_status()
    proxy.restart(POLICY % "key: {ignore_headers: [X-Tag]}")

    retry = proxy.post(path, workflow="w", headers=shop("a") | {"X-Tag": "1"})

    assert (refusal(retry)[1], token_of(retry)) == ("outcome_unknown", None)


def test_a_header_that_was_once_ignored_gives_no_shops_answer_away(start, path):
    proxy = start(POLICY % "key: {ignore_headers: [X-Shop]}")
    post_and_confirm(proxy, path, "w", shop("a"))
    proxy.restart(ENFORCING)
    post_and_confirm(proxy, path, "w", shop("b"))

    assert outcome(proxy.post(path, workflow="w")) == "other_header"


@pytest.mark.parametrize("tag", "12")
def test_an_expired_call_still_counts_after_its_repeat_came_to_nothing(
    start, ledger_url, upstream, path, tag
):
    upstream.script(path, answer(), answer(429), answer())
    headers = shop("a") | {"X-Tag": "1"}
    proxy = start(OBSERVING)
    proxy.post(path, workflow="w", headers=headers)
    proxy.post(path, workflow="w", headers=headers | {"X-Tag": tag})
    expire_bodies(ledger_url, proxy.operations()[0])
    proxy.restart(POLICY % "key: {headers: [X-Shop], ignore_headers: [X-Tag]}")

    retry = proxy.post(path, workflow="w", headers=headers)

    assert (outcome(retry), len(upstream.arrivals(path))) == ("other_header", 2)


def test_an_expired_call_under_an_old_key_hides_no_repeat(start, ledger_url, path):
    proxy = start(ENFORCING)
    proxy.post(path, workflow="w", headers=shop("a")).raise_for_status()
    proxy.restart(BY_SHOP)
    token = token_of(proxy.post(path, workflow="w", headers=shop("a")))
    repeat = proxy.post(path, workflow="w", headers=shop("a") | {"Onceward-Again": token})
    expire_bodies(ledger_url, proxy.operations()[0])

    retry = proxy.post(path, workflow="w", headers=shop("a"))

    assert (outcome(repeat), outcome(retry), retry.json()) == ("sent", "replayed", repeat.json())


def test_an_expired_call_with_no_such_header_leaves_every_shop_in_doubt(start, ledger_url, upstream, path):
    proxy = start(ENFORCING)
    proxy.post(path, workflow="w").raise_for_status()
    expire_bodies(ledger_url, proxy.operations()[0])
    proxy.restart(BY_SHOP)

    assert outcome(proxy.post(path, workflow="w", headers=shop("a"))) == "other_header"
    post_and_confirm(proxy, path, "w", shop("a"))

    assert (outcome(proxy.post(path, workflow="w")), len(upstream.arrivals(path))) == ("other_header", 2)


def test_an_expired_call_holds_back_no_shop_that_its_key_told_apart(start, ledger_url, path):
    proxy = start(BY_SHOP)
    proxy.post(path, workflow="w", headers=shop("a")).raise_for_status()
    expire_bodies(ledger_url, proxy.operations()[0])
    proxy.restart(POLICY % "key: {headers: [X-Shop, X-Region]}")

    answers = [outcome(proxy.post(path, workflow="w", headers=shop(name))) for name in "ab"]

    assert answers == ["other_header", "sent"]


def test_a_call_is_found_through_another_shops_repeat_that_came_to_nothing(start, upstream, path):
    upstream.script(path, answer(), answer(429), answer())
    proxy = start(POLICY % "key: {ignore_headers: [X-Shop]}, observe: true")
    for name in "ab":
        proxy.post(path, workflow="w", headers=shop(name))
    proxy.restart(BY_SHOP)

    assert outcome(proxy.post(path, workflow="w", headers=shop("a"))) == "replayed"


@only_on("sqlite")
def test_a_request_that_cannot_be_decrypted_stops_no_replay(serve, ledger_url, environment, path):
    proxy = serve(ENFORCING, ledger_url, environment=environment | {"ONCEWARD_SECRET_KEY": "k" * 32})
    for name in "ab":
        post_and_confirm(proxy, path, "w", shop(name))
    query(
        ledger_url,
        "UPDATE onceward_payloads SET data = substr(data, 1, length(data) - 1) WHERE id LIKE '%/1'",
    )
    proxy.restart(POLICY % "key: {ignore_headers: [X-Tag]}")

    assert [outcome(proxy.post(path, workflow="w", headers=shop(name))) for name in "ab"] == ["replayed"] * 2


def test_long_calls_of_several_shops_are_told_apart(start, path):
    body, proxy = {"text": "x" * 100_000}, start(OBSERVING)
    for name in "abc":
        proxy.post(path, workflow="w", headers=shop(name), json=body).raise_for_status()
    proxy.restart(POLICY % "key: {ignore_headers: [X-Tag]}")

    retries = [proxy.post(path, workflow="w", headers=shop(name), json=body) for name in "abc"]

    assert [(outcome(each), operation_id(each)) for each in retries] == [
        ("replayed", op["id"]) for op in proxy.operations()
    ]


@pytest.mark.parametrize("key", ["{}", "{ignore_headers: [X-Tag]}", "{headers: [X-Shop]}"])
def test_the_oldest_call_that_is_kept_is_found(start, path, key):
    proxy = start(ENFORCING)
    for number in range(MAX_KEPT + 1):
        post_and_confirm(proxy, path, "w", shop(str(number)))
    proxy.restart(POLICY % f"key: {key}")

    retry = proxy.post(path, workflow="w", headers=shop("0"))

    assert (outcome(retry), operation_id(retry)) == ("replayed", proxy.operations()[0]["id"])


@pytest.mark.parametrize("seed", range(30))
@only_on("virtual")
def test_no_account_is_sent_twice_unless_it_confirms(start, upstream, path, seed):
    random = Random(seed)
    settings = {"observe: true": True, "key: {headers: [X-Shop]}": False}
    proxy, may_have_acted = start(OBSERVING), set()
    for _ in range(25):
        if random.random() < 0.3:
            settings[random.choice(list(settings))] ^= True
            proxy.restart(POLICY % ", ".join(text for text, is_set in settings.items() if is_set))
        account, status = (
            (random.choice("aaab"), random.choice("xyz")),
            random.choice([*[200] * 6, 429, None]),
        )
        upstream.script(path, answer(status) if status else drop())
        is_confirming, before = random.random() < 0.5, len(upstream.arrivals(path))

        with suppress(httpx.TransportError):
            headers = user(account[0]) | shop(account[1])
            if is_confirming:
                post_and_confirm(proxy, path, "w", headers)
            else:
                proxy.post(path, workflow="w", headers=headers)

        if len(upstream.arrivals(path)) > before:
            assert account not in may_have_acted or is_confirming or settings["observe: true"]
            if status != 429:
                may_have_acted.add(account)
