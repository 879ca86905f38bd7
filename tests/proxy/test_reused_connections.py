"""Nothing below the ledger sends a write again when a connection that was kept alive is dropped."""

import threading

import pytest

from tests.support.proxy import refusal
from tests.support.upstream import answer, drop, raw
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        # Only a write that might be recovered reuses a connection. This key is too short-lived for a resend.
        defaults: {provider_key: {header: Idempotency-Key, ttl: 1s}}
        routes:
          declared: {match: "GET /write/{case}", kind: write}
"""


@pytest.mark.parametrize("reset", [False, True], ids=["FIN", "RST"])
@pytest.mark.parametrize("body", [b"", b"{}"], ids=["no body", "body"])
@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE", "GET"])
def test_a_write_on_a_dropped_connection_arrives_once(proxy, upstream, case, method, body, reset):
    def write_on_a_reused_connection():
        """Idle connections are kept only briefly, so a busy machine may need another go."""
        name = f"{case}-{len(upstream.all_arrivals)}"
        upstream.script(f"/write/{name}", drop(reset=reset), answer())
        proxy.post(f"/{name}", workflow=name)
        got = proxy.request(method, f"/write/{name}", workflow=name, content=body)
        opened, dropped = upstream.arrivals(f"/{name}")[0], upstream.arrivals(f"/write/{name}")[0]
        return opened.client_port == dropped.client_port and (name, got)

    name, first = eventually(write_on_a_reused_connection)
    retry = proxy.request(method, f"/write/{name}", workflow=name, content=body)

    assert refusal(first) == refusal(retry) == (409, "outcome_unknown", "unknown")
    assert len(upstream.arrivals(f"/write/{name}")) == 1


def test_a_connection_that_the_upstream_has_closed_costs_the_next_write_nothing(proxy, upstream, case):
    upstream.script(f"/{case}", answer(201, headers={"Connection": "close"}))

    answers = [proxy.post(f"/{case}", workflow=case, json=n) for n in range(3)]

    assert [each.status_code for each in answers] == [201] * 3
    assert len({each.client_port for each in upstream.arrivals(f"/{case}")}) == 3


def test_a_reply_that_nobody_asked_for_is_not_taken_for_the_next_writes(proxy, upstream, case):
    reply = b"HTTP/1.1 %d X\r\nContent-Length: 0\r\n\r\n"
    upstream.script(f"/{case}", raw(reply % 201 + reply % 408, close=False), answer(201))

    answers = [proxy.post(f"/{case}", workflow=case, json=n) for n in range(2)]

    assert [each.status_code for each in answers] == [201, 201]


def test_a_reply_that_comes_while_a_connection_is_idle_is_not_taken_for_the_next_writes(
    proxy, upstream, case
):
    """Some servers send a 408 before they close an idle connection."""
    answered, spoken = threading.Event(), threading.Event()

    def answer_and_speak_again(handler, arrival):
        answer(201)(handler, arrival)
        answered.wait(30)
        answer(408)(handler, arrival)
        spoken.set()

    upstream.script(f"/{case}", answer_and_speak_again, answer(201))
    proxy.post(f"/{case}", workflow=case, json=1)
    answered.set()
    spoken.wait(30)
    proxy.operations(workflow=case)

    assert proxy.post(f"/{case}", workflow=case, json=2).status_code == 201
