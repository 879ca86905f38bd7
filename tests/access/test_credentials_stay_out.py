"""After a run with marked credentials, none is in the ledger's files, the logs, the metrics or an answer."""

import secrets
from pathlib import Path

import pytest

from tests.access.console import signed_in, walk_pages
from tests.access.people import ANN, API, BOB, ENVIRONMENT, VIEWER, bearer, token
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

OWN = {name: secrets.token_hex(20) for name in ("Authorization", "Cookie", "X-Api-Key", "X-Tenant-Secret")}
OTHERS = {name: secrets.token_hex(20) for name in ("UNDO", "HOOK_PATH", "HOOK_KEY", "SET_COOKIE", "WRONG")}
CONTROL = "an-argument-that-is-stored"


def policy_for(upstream):
    return f"""
        version: 1
        callers: {{ann: {{token: "${{ANN}}"}}, bob: {{token: "${{BOB}}"}}}}
        operators: {{vic: {{token: "${{VIEWER}}", role: viewer}}}}
        notify: [{{url: "{upstream.url}/hooks/${{HOOK_PATH}}", secret: "whsec_${{HOOK_KEY}}"}}]
        upstreams:
          own:
            url: {upstream.url}
            secret_headers: [X-Tenant-Secret]
            defaults: {{key: {{headers: [X-Tenant-Secret]}}}}
          held:
            url: {upstream.url}
            headers: {{Authorization: "Bearer ${{KEY}}"}}
            sign: {{key_id: one, secret: "${{SIGNING}}"}}
            defaults:
              provider_key: {{header: Idempotency-Key, ttl: 1h}}
              undo: {{method: POST, path: /undo, headers: {{X-Undo: "${{UNDO}}"}}}}
    """


def use_every_credential(proxy, upstream, case):
    """Answers with all that the proxy showed on the way."""
    upstream.script(f"/{case}/own", answer(headers={"Set-Cookie": OTHERS["SET_COOKIE"]}), drop())
    upstream.script(f"/{case}/held", drop(), answer())
    own, held = f"/own/{case}/own", f"/held/{case}/held"
    answers = [
        proxy.post(own, workflow=case, json={"note": CONTROL}, headers=token(BOB) | OWN),
        proxy.post(own, workflow=case, step="lost", wait=0, headers=token(BOB) | OWN),
        proxy.post(own, workflow=case, step="lost", headers=token(BOB) | OWN | bearer(OTHERS["WRONG"])),
        proxy.get(own, headers=token(BOB) | OWN),
        proxy.post(held, workflow=case, headers=bearer(ANN) | {"X-Sdk-Key": ANN}),
        proxy.post(held, workflow=case, step="later", headers=token(ANN) | {"Prefer": "respond-async"}),
        proxy.post(f"{API}/workflows/{case}/abort", headers=token(ANN)),
        proxy.post(held, workflow=case, headers=token(OTHERS["WRONG"])),
        proxy.admin("GET", "/v1/operations", headers=bearer(OTHERS["WRONG"])),
        proxy.admin("GET", "/v1/operations", headers=bearer(VIEWER)),
        proxy.admin("GET", "/metrics"),
    ]
    assert [each.status_code for each in answers] == [200, 409, 403, 502, 200, 202, 200, 401, 401, 200, 200]
    eventually(lambda: upstream.arrivals(f"/hooks/{OTHERS['HOOK_PATH']}"))
    assert upstream.arrivals("/undo")[-1].headers["X-Undo"] == OTHERS["UNDO"]
    with signed_in(proxy, proxy.token) as browser:
        return "".join([*(each.text for each in answers), *walk_pages(browser)]).encode()


def files_of(ledger_url, request):
    if ledger_url.startswith("sqlite"):
        ledger = Path(ledger_url.removeprefix("sqlite:///"))
        return list(ledger.parent.glob(f"{ledger.name}*"))
    # Every row that is written passes through the write-ahead log.
    ((folder,),) = request.getfixturevalue("postgres").execute(ledger_url, "SHOW data_directory")
    return list(Path(folder).glob("pg_wal/0*"))


def test_no_credential_is_stored_logged_traced_or_shown(serve, upstream, ledger_url, case, request):
    traces = {"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": f"{upstream.url}/traces/{case}"}
    proxy = serve(policy_for(upstream), ledger_url, environment=ENVIRONMENT | OTHERS | traces)

    shown = use_every_credential(proxy, upstream, case)
    stored = b"".join(each.read_bytes() for each in files_of(ledger_url, request))
    proxy.stop()

    traced = b"".join(each.body for each in upstream.wait_for(f"/traces/{case}"))
    assert CONTROL.encode() in stored
    assert case.encode() in traced
    places = {"ledger": stored, "log": proxy.log().encode(), "traces": traced, "answers": shown}
    marked = ENVIRONMENT | OWN | OTHERS | {"operator": proxy.token}
    assert [
        (what, place) for what in marked for place in places if marked[what].encode() in places[place]
    ] == []
