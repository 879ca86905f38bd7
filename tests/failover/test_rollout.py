"""Replicas are restarted one by one, under load, to a policy that names and keys a route differently."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from onceward.drills.proxy_process import ProxyFailed
from tests.failover.load import Load, effects_by_call, slowly, until_answered
from tests.process.ledgers import only_on, query, states
from tests.process.steps import is_replay, readiness

OLD = "charge: {match: POST /CASE, key: {ignore: [note]}}"
NEW = "create_charge: {match: POST /CASE, key: {intent: [n], ignore: [memo], normalize: {amount: number}}}"


@only_on("postgres")
@pytest.mark.slow
def test_a_rolling_restart_leaves_nothing_unknown_and_doubles_nothing(serve, upstream, ledger_url, case):
    def policy(route):
        api = f"url: '{upstream.url}', mount: /, routes: {{{route.replace('CASE', case)}}}"
        return f"version: 1\nupstreams:\n  api: {{{api}}}"

    upstream.script(f"/{case}", slowly)
    replicas = [serve(policy(OLD), ledger_url) for _ in range(3)]
    serving = list(replicas)

    def write(n, replica):
        body = {"n": n, "amount": "$1,250.00", "note": "a", "memo": "b"}
        try:
            return replica.post(f"/{case}", workflow=f"{case}-{n}", json=body)
        except httpx.TransportError:
            return None

    def pick(index):
        ready = list(serving)
        return ready[index % len(ready)]

    def race(n):
        """The same call at three replicas at once, each retried wherever a load balancer would send it."""
        return list(racers.map(lambda k: until_answered(lambda: write(n, pick(n + k))), range(3)))

    with ThreadPoolExecutor(12) as racers, Load(race, callers=3) as load:
        for replica in replicas:
            load.wait_for_more(9)
            assert replica.stop() == 0
            serving.remove(replica)
            replica.restart(policy(NEW))
            serving.append(replica)
        load.wait_for_more(9)

    for n, answers in load.results.items():
        again = write(n, replicas[n % 3])
        assert is_replay(again)
        assert {(each.status_code, each.content) for each in answers} == {(200, again.content)}
    assert effects_by_call(upstream, f"/{case}") == dict.fromkeys(load.results, 1)
    assert states(ledger_url) == ["succeeded"] * len(load.results)
    assert set(query(ledger_url, "SELECT route FROM onceward_operations")) == {
        ("charge",),
        ("create_charge",),
    }


@pytest.mark.slow
@only_on("postgres")
def test_after_a_migration_an_old_replica_serves_on_but_cannot_start_again(serve, upstream, ledger_url, case):
    old = serve(None, ledger_url, "--upstream", upstream.url)
    old.post(f"/{case}", workflow=case, json={"n": 0}).raise_for_status()

    query(ledger_url, "ALTER TABLE onceward_operations ADD COLUMN later text NOT NULL DEFAULT ''")
    query(ledger_url, "INSERT INTO onceward_migrations SELECT max(version) + 1 FROM onceward_migrations")

    answers = [old.post(f"/{case}", workflow=case, json={"n": n}) for n in (0, 1)]
    assert [(each.status_code, is_replay(each)) for each in answers] == [(200, True), (200, False)]
    assert (effects_by_call(upstream, f"/{case}"), readiness(old)) == ({0: 1, 1: 1}, 200)
    with pytest.raises(ProxyFailed, match="upgrade Onceward"):
        old.restart()
