"""With no ledger no write is sent, reads go on, and the proxy resumes by itself."""

import json
import resource

import pytest

from tests.process.ledgers import FIRST_COMMIT, SECOND_COMMIT, locked, only_on, query, states
from tests.process.steps import effects, is_replay, policy, readiness, write
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

UNAVAILABLE = (503, "ledger_unavailable", "unknown")


def assert_only_reads_go_on(proxy, upstream, callers, case):
    answers = list(callers.map(lambda n: write(proxy, case, {"n": n}), range(10)))

    assert {refusal(each) for each in answers} == {UNAVAILABLE}
    assert all("retry-after" in each.headers for each in answers)
    assert effects(upstream, case) == 0
    assert proxy.get("/read").status_code == 200
    assert (readiness(proxy), proxy.admin("GET", "/healthz").status_code) == (503, 200)


def assert_it_resumes(proxy, upstream, case):
    eventually(lambda: readiness(proxy) == 200)

    assert write(proxy, case, {"n": 0}).status_code == 200
    assert effects(upstream, case) == 1


def errors(proxy):
    entries = map(json.loads, proxy.log().splitlines())
    return [entry["event"] for entry in entries if entry["level"] == "error"]


@pytest.mark.parametrize("way", ["stop", pytest.param("kill", marks=pytest.mark.slow)])
def test_postgres_stopped(serve, upstream, own_postgres, callers, case, way):
    proxy = serve(policy(upstream), own_postgres.url())
    write(proxy, f"{case}-before").raise_for_status()

    getattr(own_postgres, way)()
    assert_only_reads_go_on(proxy, upstream, callers, case)
    assert refusal(proxy.admin("GET", "/v1/operations"))[:2] == UNAVAILABLE[:2]
    own_postgres.start()

    assert_it_resumes(proxy, upstream, case)
    assert is_replay(write(proxy, f"{case}-before"))
    assert len(errors(proxy)) == 1


@only_on("postgres")
def test_postgres_read_only(serve, upstream, postgres, ledger_url, callers, case):
    proxy = serve(policy(upstream), ledger_url)
    name = ledger_url.rpartition("/")[2]

    query(postgres.url(), f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    query(postgres.url(), f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
    assert_only_reads_go_on(proxy, upstream, callers, case)
    # Sessions that are open stay read-only, as those to a demoted primary do.
    query(postgres.url(), f"ALTER DATABASE {name} RESET default_transaction_read_only")

    assert_it_resumes(proxy, upstream, case)


@only_on("postgres")
def test_postgres_gone_silent(serve, upstream, relay, callers, case):
    proxy = serve(policy(upstream), relay.url)
    write(proxy, f"{case}-before").raise_for_status()

    relay.go_silent()
    assert_only_reads_go_on(proxy, upstream, callers, case)
    relay.resume()

    assert_it_resumes(proxy, upstream, case)


@pytest.mark.slow
def test_a_ledger_that_someone_else_keeps_locked(serve, upstream, ledger_url, callers, case):
    proxy = serve(policy(upstream), ledger_url)

    with locked(ledger_url):
        assert_only_reads_go_on(proxy, upstream, callers, case)

    assert_it_resumes(proxy, upstream, case)


@pytest.mark.slow
@only_on("postgres")
def test_connections_that_postgres_closed_while_idle_are_replaced(serve, upstream, ledger_url, case):
    proxy = serve(policy(upstream), ledger_url)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"

    for n in range(20):
        query(ledger_url, f"SELECT pg_terminate_backend(pid) {others}")
        eventually(lambda n=n: write(proxy, case, {"n": n}).is_success)

    assert sorted(each.json()["n"] for each in upstream.arrivals(f"/{case}")) == list(range(20))


def test_a_result_is_handed_over_unrecorded_and_stored_once_the_ledger_is_back(
    serve, upstream, own_postgres, callers, case
):
    success, lost = Hold(answer(201, {"id": "ch_1"})), Hold(drop())
    upstream.script(f"/{case}", success)
    upstream.script(f"/{case}-lost", lost)
    proxy = serve(policy(upstream), own_postgres.url())
    calls = [callers.submit(write, proxy, name, wait=1) for name in (case, f"{case}-lost")]
    upstream.wait_for(f"/{case}")
    upstream.wait_for(f"/{case}-lost")

    own_postgres.stop()
    success.release()
    lost.release()
    answered, unanswered = (call.result() for call in calls)
    assert (answered.json(), answered.headers["onceward-state"]) == ({"id": "ch_1"}, "unrecorded")
    assert refusal(unanswered) == (409, "outcome_unknown", "unknown")
    assert refusal(write(proxy, case)) == UNAVAILABLE
    own_postgres.start()

    eventually(lambda: sorted(states(own_postgres.url())) == ["succeeded", "unknown"])
    retry = write(proxy, case)
    assert (retry.status_code, retry.json(), is_replay(retry)) == (201, {"id": "ch_1"}, True)
    assert effects(upstream, case) == effects(upstream, f"{case}-lost") == 1


@only_on("postgres")
@pytest.mark.parametrize("lost", ["reply", pytest.param("request", marks=pytest.mark.slow)])
def test_a_first_commit_in_doubt_sends_nothing_and_its_retry_has_one_effect(
    serve, upstream, ledger_url, relay, case, lost
):
    proxy = serve(policy(upstream), relay.url)
    relay.cut(lost, FIRST_COMMIT)

    assert (refusal(write(proxy, case)), effects(upstream, case)) == (UNAVAILABLE, 0)

    assert (write(proxy, case).status_code, effects(upstream, case)) == (200, 1)
    assert states(ledger_url) == ["succeeded"]


@pytest.mark.slow
@only_on("postgres")
def test_a_first_commit_that_lands_after_it_was_given_up_is_freed(serve, upstream, ledger_url, relay, case):
    proxy = serve(policy(upstream), relay.url)
    commit = relay.cut("request", FIRST_COMMIT)
    assert refusal(write(proxy, case)) == UNAVAILABLE

    commit.release()
    eventually(lambda: states(ledger_url) == ["not_executed"])

    assert (write(proxy, case).status_code, effects(upstream, case)) == (200, 1)


@pytest.mark.slow
@only_on("postgres")
def test_a_first_commit_in_doubt_is_freed_before_the_proxy_stops(serve, upstream, ledger_url, relay, case):
    """Only this process knows that nothing was sent, and an operator would have to find that out."""
    proxy = serve(policy(upstream), relay.url)
    relay.cut("reply", FIRST_COMMIT)
    assert refusal(write(proxy, case)) == UNAVAILABLE

    assert proxy.stop() == 0

    assert states(ledger_url) == ["not_executed"]


@only_on("postgres")
@pytest.mark.parametrize("lost", ["reply", pytest.param("request", marks=pytest.mark.slow)])
def test_a_second_commit_in_doubt_is_repeated_and_recorded_once(serve, upstream, relay, case, lost):
    proxy = serve(policy(upstream), relay.url)
    commit = relay.cut(lost, SECOND_COMMIT)

    first = write(proxy, case)

    commit.wait()
    assert (first.status_code, first.headers["onceward-state"], is_replay(first)) == (200, "succeeded", False)
    assert [event["state"] for event in proxy.operation(first)["events"]] == ["in_flight", "succeeded"]
    assert effects(upstream, case) == 1


@only_on("sqlite")
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
@pytest.mark.parametrize("large", ["request", pytest.param("response", marks=pytest.mark.slow)])
def test_a_full_disk_loses_nothing(serve, upstream, ledger_url, case, large):
    padding = {large: "x" * 50_000}
    upstream.script(f"/{case}", answer(201, {"padding": padding.get("response")}))
    proxy = serve(policy(upstream), ledger_url)

    def numbered(n):
        return write(proxy, case, {"n": n, "padding": padding.get("request")}, wait=0)

    room = resource.prlimit(proxy.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(proxy.pid, resource.RLIMIT_FSIZE, (700_000, room[1]))
    answers = [numbered(n) for n in range(20)]
    sent = [n for n, each in enumerate(answers) if each.is_success]

    assert sent
    assert {refusal(each) for each in answers if not each.is_success} == {UNAVAILABLE}
    assert effects(upstream, case) == len(sent) == len(states(ledger_url))
    assert proxy.get("/read").status_code == 200
    assert errors(proxy)
    assert all("disk" in sentence and "\n" not in sentence for sentence in errors(proxy))

    resource.prlimit(proxy.pid, resource.RLIMIT_FSIZE, room)
    eventually(lambda: set(states(ledger_url)) == {"succeeded"})
    proxy.kill()
    proxy.start()
    assert [n for n in range(20) if is_replay(numbered(n))] == sent
    assert sorted(each.json()["n"] for each in upstream.arrivals(f"/{case}")) == list(range(20))
    assert query(ledger_url, "PRAGMA integrity_check") == [("ok",)]
