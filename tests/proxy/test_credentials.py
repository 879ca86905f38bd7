"""A caller's credentials pass through, are never kept, and guard the operation that they made."""

from pathlib import Path

import pytest

from tests.proxy.answers import verdict, verdicts
from tests.proxy.wire import exchange, read_answer, write
from tests.support.proxy import operation_id, refusal
from tests.support.upstream import Hold, answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      own:
        url: ${UPSTREAM}
        mount: /
        secret_headers: [X-Vendor-Token]
        routes:
          keyed: {match: "POST /keyed/{case}", key: {headers: [Authorization]}}
          global: {match: "POST /global/{case}", key: {scope: global}}
      closed: {url: "${CLOSED}", secret_headers: [X-Vendor-Token]}
      rotating: {url: "${UPSTREAM}", credentials_rotate: true}
      held:
        url: ${UPSTREAM}
        headers: {Authorization: Bearer secret-of-the-policy, X-Version: "2"}
"""
CREDENTIALS = ["Authorization", "Cookie", "X-Api-Key", "Api-Key", "X-Vendor-Token"]
MINE, THEIRS = {"Authorization": "Bearer mine"}, {"Authorization": "Bearer theirs"}
WHERE_THE_FILES_ARE = """
    SELECT current_setting('data_directory'), oid FROM pg_database WHERE datname = current_database()
"""


@pytest.fixture
def ledger_bytes(request, module_ledger_url):
    """Everything in the ledger's files, the old versions of rows included."""

    def read():
        if module_ledger_url.startswith("sqlite"):
            files = Path(module_ledger_url.removeprefix("sqlite:///")).parent.iterdir()
        else:
            cluster = request.getfixturevalue("postgres")
            cluster.execute(module_ledger_url, "CHECKPOINT")
            ((data, database),) = cluster.execute(module_ledger_url, WHERE_THE_FILES_ARE)
            files = Path(data, "base", str(database)).iterdir()
        return b"".join(each.read_bytes() for each in files)

    return read


@pytest.mark.parametrize("name", CREDENTIALS)
@pytest.mark.real_process
def test_an_operation_answers_only_the_credential_that_made_it(proxy, upstream, case, name):
    upstream.script(f"/{case}", answer(201, {"card": "private"}))

    answers = [
        proxy.post(f"/{case}", workflow=case, headers=headers)
        for headers in ({name: "mine"}, {name: "theirs"}, {}, {name: "mine"})
    ]

    assert verdicts(answers) == ["sent", "credential_changed", "credential_changed", "replayed"]
    assert "private" not in answers[1].text + answers[2].text
    assert [each.headers[name] for each in upstream.arrivals(f"/{case}")] == ["mine"]


def test_the_order_of_credential_headers_does_not_matter(proxy, case):
    headers = ["Authorization: a", "Cookie: b=1"]

    answers = [exchange(proxy, write(f"/{case}", case, *each)) for each in (headers, headers[::-1])]

    assert verdicts(answers) == ["sent", "replayed"]


@pytest.mark.parametrize(("status", "effect"), [(201, "done"), (500, "unknown")])
@pytest.mark.parametrize("amount", [5, 6], ids=["same call", "reworded"])
def test_another_credential_learns_nothing_of_the_result(proxy, upstream, case, status, effect, amount):
    upstream.script(f"/{case}", answer(status, {"card": "private"}))
    first = proxy.post(f"/{case}", workflow=case, step="pay", json={"amount": 5}, headers=MINE)

    answers = [
        proxy.post(f"/{case}", workflow=case, step="pay", json={"amount": amount}, headers=THEIRS),
        proxy.get(f"/_onceward/v1/operations/{operation_id(first)}", headers=THEIRS),
        proxy.get(f"/_onceward/v1/operations/{operation_id(first)}/response"),
    ]

    assert [refusal(each) for each in answers] == [(403, "credential_changed", effect)] * 3
    assert not any("private" in each.text or "amount" in each.text for each in answers)
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_another_credential_cannot_join_a_call_in_flight(proxy, upstream, case):
    hold = Hold()
    upstream.script(f"/{case}", hold)

    with proxy.connect() as connection:
        connection.sendall(write(f"/{case}", case, "Authorization: Bearer mine"))
        upstream.wait_for(f"/{case}")
        other = proxy.post(f"/{case}", workflow=case, json={}, headers=THEIRS)
        hold.release()

        assert verdicts([read_answer(connection), other]) == ["sent", "credential_changed"]


def test_another_credential_cannot_use_up_the_warning_that_a_rewording_is_owed(proxy, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    first = proxy.post(f"/{case}", workflow=case, json={"text": "Hello"}, headers=MINE)
    proxy.decide(first, "resolve", outcome="succeeded")

    answers = [
        proxy.post(f"/{case}", workflow=case, json={"text": "Hi"}, headers=each) for each in (THEIRS, MINE)
    ]

    assert verdicts(answers) == ["credential_changed", "arguments_changed"]
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_a_global_call_is_not_replayed_to_another_credential(proxy, case):
    proxy.post(f"/global/{case}", workflow=case, headers=MINE)

    assert (
        verdict(proxy.post(f"/global/{case}", workflow=f"{case}-2", headers=THEIRS)) == "credential_changed"
    )


def test_a_call_that_was_turned_away_is_sent_with_a_fresh_credential_and_is_then_its(proxy, upstream, case):
    upstream.script(f"/{case}", answer(401), answer(201))

    answers = [proxy.post(f"/{case}", workflow=case, headers=each) for each in (MINE, THEIRS, THEIRS, MINE)]

    assert verdicts(answers) == ["sent", "sent", "replayed", "credential_changed"]
    assert upstream.arrivals(f"/{case}")[1].headers["authorization"] == THEIRS["Authorization"]


@pytest.mark.parametrize("name", ["rotating", "held"])
def test_a_credential_may_change_where_it_rotates_or_is_replaced(proxy, upstream, case, name):
    answers = [proxy.post(f"/{name}/{case}", workflow=case, headers=each) for each in (MINE, THEIRS, {})]

    assert verdicts(answers) == ["sent", "replayed", "replayed"]
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_the_policys_headers_replace_the_callers(proxy, upstream, case, method):
    headers = MINE | {"x-version": "1", "Connection": "X-Version"}

    proxy.request(method, f"/held/{case}", workflow=case, headers=headers)

    (arrival,) = upstream.arrivals(f"/{case}")
    assert arrival.headers.get_all("authorization") == ["Bearer secret-of-the-policy"]
    assert arrival.headers.get_all("x-version") == ["2"]


def test_no_secret_reaches_the_ledger_the_log_or_an_operator(proxy, upstream, case, ledger_bytes):
    headers = [f"{name}: secret-of-{name}" for name in [*CREDENTIALS, "Proxy-Authorization"]]
    cookie = {"Set-Cookie": "id=secret-of-the-session"}
    for name, status in {"done": 201, "refused": 401, "lost": 500}.items():
        upstream.script(f"/{case}/{name}", answer(status, headers=cookie))
    paths = [f"/{case}/done", f"/{case}/refused", f"/{case}/lost", f"/keyed/{case}", f"/closed/{case}"]

    answers = [exchange(proxy, write(f"/held/{case}", case, "Authorization: secret-of-the-caller"))]
    answers += [exchange(proxy, write(path, case, *headers, "X-Plain: kept")) for path in paths]

    stored, shown = ledger_bytes(), str([proxy.operation(each) for each in answers])
    assert b'"x-plain","kept"' in stored
    assert b"secret-of-" not in stored
    assert "secret-of-" not in proxy.log() + shown
