"""An operation keeps the probe that it was recorded under, and the ledger keeps no secret."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

from tests.recovery.writes import NEEDS_APPROVAL, UNKNOWN, Write, api, listing
from tests.support.proxy import refusal
from tests.support.upstream import answer, drop, raw
from tests.support.waiting import eventually

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

BEFORE = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    routes:
      edited:
        match: POST /edited/{name}
        probe: &probe {path: "/look/{{ path.name }}", found: reply.body.data, absent: "true", settle: 1h}
      removed: {match: "POST /removed/{name}", probe: *probe}
      safe: {match: "POST /safe/{name}", safe_to_resend: true}
      held: {match: "POST /held/{name}", approval: {}}
"""

AFTER = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    defaults:
      probe: {path: /new-probe, found: "[]", absent: "true", settle: 0s}
    routes:
      renamed: {match: "POST /edited/{other}"}
      bare:
        match: POST /bare/{name}
        safe_to_resend: true
        provider_key: {header: Idempotency-Key, ttl: 1h}
"""

WITH_SECRETS = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}/${URL_TOKEN}
    mount: /
    headers: {Authorization: "Bearer ${KEY}"}
    routes:
      probed:
        match: POST /probed/{name}
        probe:
          path: /look/{{ path.name }}
          query: {token: "${PROBE_TOKEN}"}
          headers: {X-Token: "${PROBE_TOKEN}"}
          found: reply.body["${PROBE_TOKEN}"]
"""


def test_an_edit_changes_no_recorded_probe_adds_no_way_and_can_withdraw_one(own_proxy, upstream, case):
    proxy = own_proxy(BEFORE)
    edited, removed, safe, bare, held = (
        Write(proxy, upstream, route, case, route) for route in ("edited", "removed", "safe", "bare", "held")
    )
    for write in (edited, removed, safe, bare):
        assert refusal(write.script(drop(), probe=[listing()]).post(wait=0)) == UNKNOWN
    held.post()

    proxy.stop()
    resends = len(safe.sent)
    proxy.restart(AFTER)

    assert proxy.post(api(edited.id, "/verify")).json()["present"] is None
    for write in (edited, removed):
        write.script_probe(listing({"id": "ch_1"}))
        assert write.post().json() == {"id": "ch_1"}
    assert [refusal(write.post()) for write in (safe, bare, held)] == [UNKNOWN, UNKNOWN, NEEDS_APPROVAL]
    assert safe.operation["needs_review"]
    assert proxy.post(api(bare.id, "/verify")).json()["present"] is None
    assert [len(write.sent) for write in (edited, removed, safe, bare, held)] == [1, 1, resends, 1, 0]
    assert upstream.arrivals("/new-probe") == []


def test_no_secret_reaches_the_ledger_the_log_or_a_caller(request, own_proxy, upstream, ledger_url, case):
    proxy = own_proxy(WITH_SECRETS, URL_TOKEN="hush-url", KEY="hush-key", PROBE_TOKEN="hush-probe")
    garbled = raw(b"HTTP/1.1 abc\r\n\r\n")
    replies = [garbled, drop(), answer(200, {}), answer(200, b"{}", {"Content-Length": "x"})]
    writes = [Write(proxy, upstream, "probed", case, str(n)) for n in range(len(replies))]
    told, mine = [], {"X-Api-Key": "hush-caller"}

    def has_been_probed(write):
        told.append(write.post(wait=0.2, headers=mine).text)
        return write.events("probe_inconclusive")

    for write, reply in zip(writes, replies, strict=True):
        upstream.script(f"/hush-url{write.path}", garbled)
        upstream.script(f"/hush-url{write.probe_path}", reply)
        told.append(write.post(wait=0, headers=mine).text)
    for write in writes:
        eventually(partial(has_been_probed, write))
        told.append(proxy.post(api(write.id, "/verify"), headers=mine).text)
    proxy.stop()

    stored = everything_in(ledger_url, request)

    assert upstream.arrivals(f"/hush-url{writes[0].probe_path}")[0].headers["X-Token"] == "hush-probe"
    assert "${PROBE_TOKEN}" in stored
    assert [line for line in [*told, *stored.splitlines(), proxy.log()] if "hush" in line] == []


def everything_in(ledger_url, request):
    """Every row of every table, one to a line."""
    if ledger_url.startswith("sqlite"):
        with closing(sqlite3.connect(ledger_url.removeprefix("sqlite:///"))) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            rows = [row for (table,) in tables for row in database.execute(f"SELECT * FROM {table}")]
    else:
        execute = request.getfixturevalue("postgres").execute
        tables = execute(ledger_url, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        rows = [row for (table,) in tables for row in execute(ledger_url, f"SELECT * FROM {table}")]
    return "\n".join(repr(tuple(row)) for row in rows)
