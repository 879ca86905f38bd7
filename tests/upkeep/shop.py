"""A policy with a route for each kind of work, and the commands that look after its ledger."""

import os

from tests.process.ledgers import query
from tests.support.forking import run_onceward
from tests.support.waiting import eventually

POLICY = """
    version: 1
    upstreams:
      api:
        url: "${UPSTREAM}"
        mount: /
        routes:
          book:
            match: POST /book/{name}
            undo: {method: POST, path: "/cancel/{{ path.name }}", json: {id: "{{ response.body.n }}"}}
          reserve:
            match: POST /reserve/{name}
            confirm: {method: POST, path: "/confirm/{{ path.name }}"}
          keyed:
            match: POST /keyed/{name}
            provider_key: {header: Idempotency-Key, ttl: 1h}
          brief:
            match: POST /brief/{name}
            give_up_after: 2s
          probed:
            match: POST /probed/{name}
            probe: &probe
              path: "/find/{{ path.name }}"
              found: reply.body.data.filter(each, each == op.id)
              absent: reply.status == 200
              settle: 300ms
          approved:
            match: POST /approved/{name}
            approval: {}
            probe: *probe
          rent:
            match: POST /rent/{name}
            probe: *probe
            undo: {method: POST, path: "/probed/{{ path.name }}"}
"""
LATER = {"Prefer": "respond-async"}


def start(serve, upstream, ledger_url, *flags, more="", key=None):
    environment = {"UPSTREAM": upstream.url} | _key(key)
    return serve(f"{POLICY}    {more}\n", ledger_url, *flags, environment=environment)


def onceward(*arguments, ledger=None, key=None, **options):
    environment = os.environ | _key(key) | ({"ONCEWARD_LEDGER": ledger} if ledger else {})
    done = run_onceward(*arguments, env=environment, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def succeeds(*arguments, **options):
    done = onceward(*arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def act(proxy, workflow, action, wait=10):
    return proxy.post(f"/_onceward/v1/workflows/{workflow}/{action}", wait=wait)


def workflow_when(proxy, name, **wanted):
    def matching():
        workflow = proxy.admin("GET", f"/v1/workflows/{name}").json()
        return workflow if wanted.items() <= workflow.items() else None

    return eventually(matching)


def count(ledger_url, table, where="TRUE"):
    return query(ledger_url, f"SELECT count(*) FROM onceward_{table} WHERE {where}")[0][0]


def _key(key):
    return {} if key is None else {"ONCEWARD_SECRET_KEY": key}
