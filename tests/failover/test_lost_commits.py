"""A standby that lagged is promoted: the ledger holds itself before a retry can be sent again."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from onceward.ledger.postgres.failover_wait import LONGEST_ABSENCE_S
from tests.failover.load import until_answered, with_hosts
from tests.process.steps import effects, frozen, is_replay, policy, write
from tests.support.postgres_pooler import pooler
from tests.support.proxy import refusal
from tests.support.tcp_relay import TcpRelay
from tests.support.upstream import Hold, answer
from tests.support.waiting import eventually
from tests.upkeep.restores import UNAVAILABLE, holds, release, until_held
from tests.upkeep.shop import succeeds

slow = pytest.mark.slow


@pytest.fixture
def standby(primary):
    """An asynchronous one."""
    with primary.standby() as standby:
        yield standby


def catch_up(primary, standby):
    [(position,)] = primary.execute(primary.url(), "SELECT pg_current_wal_flush_lsn()::text")
    has_it = f"SELECT pg_last_wal_replay_lsn() >= '{position}'"
    eventually(lambda: standby.execute(standby.url(), has_it) == [(True,)])


def fall_behind(primary, standby):
    """The standby has every commit so far, and gets no more."""
    catch_up(primary, standby)
    standby.stop()


def fail_over(primary, standby):
    primary.kill()
    standby.start()
    standby.promote()


def test_a_lost_write_is_not_sent_again_by_either_replica(serve, upstream, primary, standby, case):
    sender, other = (serve(policy(upstream), with_hosts(primary.url(), standby.url())) for _ in range(2))
    write(sender, f"{case}-kept").raise_for_status()
    fall_behind(primary, standby)

    with ExitStack() as sender_frozen:
        with frozen(other):  # So that it never sees the write.
            write(sender, case).raise_for_status()
            sender_frozen.enter_context(frozen(sender))
            fail_over(primary, standby)
        assert [refusal(write(other, case)) for _ in range(3)] == [UNAVAILABLE] * 3

    for proxy in (other, sender):
        until_held(lambda proxy=proxy: write(proxy, case))
    assert is_replay(write(other, f"{case}-kept"))
    assert "has lost commits" in sender.log()
    release(standby.url())
    assert [write(each, f"{case}-{n}").status_code for n, each in enumerate([sender, other])] == [200, 200]
    assert (effects(upstream, case), len(holds(standby.url()))) == (1, 1)


@slow
def test_a_replica_that_missed_a_failover_and_the_old_primarys_return_waits_too(
    serve, upstream, primary, standby, case
):
    with TcpRelay(primary.url()) as relay, ExitStack() as sender_frozen:
        sender = serve(policy(upstream), with_hosts(relay.url, standby.url()))
        other = serve(policy(upstream), primary.url())
        write(other, f"{case}-kept").raise_for_status()

        with frozen(other):  # So that it only ever sees one server, which never restarts.
            relay.go_silent()
            catch_up(primary, standby)
            standby.promote()
            until_answered(lambda: write(sender, case)).raise_for_status()
            sender_frozen.enter_context(frozen(sender))
            standby.stop("immediate")
            relay.resume()
            time.sleep(LONGEST_ABSENCE_S)
        assert [refusal(write(other, case)) for _ in range(3)] == [UNAVAILABLE] * 3
        sender_frozen.close()

        for proxy in (other, sender):
            until_held(lambda proxy=proxy: write(proxy, case))
    assert effects(upstream, case) == 1


@slow
def test_it_is_noticed_after_a_new_replica_has_written_more_than_was_lost(
    serve, upstream, primary, standby, case
):
    ledger_url = with_hosts(primary.url(), standby.url())
    sender = serve(policy(upstream), ledger_url)
    fall_behind(primary, standby)
    write(sender, case).raise_for_status()

    with frozen(sender):
        fail_over(primary, standby)
        newcomer = serve(policy(upstream), ledger_url)
        for n in range(40):
            write(newcomer, f"{case}-{n}").raise_for_status()

    for proxy in (sender, newcomer):
        until_held(lambda proxy=proxy: write(proxy, case))
    assert effects(upstream, case) == 1


@slow
def test_a_write_that_is_lost_while_in_flight_is_recorded_again_with_its_reply(
    serve, upstream, primary, standby, case
):
    reply = Hold(answer(201, {"id": "ch_1"}))
    upstream.script(f"/{case}", reply)
    proxy = serve(policy(upstream), with_hosts(primary.url(), standby.url()))
    fall_behind(primary, standby)

    with ThreadPoolExecutor(2) as callers:
        call = callers.submit(write, proxy, case)
        upstream.wait_for(f"/{case}")
        waiting = callers.submit(write, proxy, case, wait=5)
        fail_over(primary, standby)
        eventually(lambda: holds(standby.url()))
        assert waiting.result().status_code in (409, 503)
        reply.release()
        assert (call.result().status_code, call.result().headers["onceward-state"]) == (201, "succeeded")

    release(standby.url())
    retry = write(proxy, case)
    assert (retry.json(), is_replay(retry), effects(upstream, case)) == ({"id": "ch_1"}, True, 1)
    succeeds("audit", "verify", ledger=standby.url())


@slow
@pytest.mark.parametrize("other_is", ["alive", "killed"])
def test_a_failover_that_lost_only_heartbeats_holds_nothing(
    serve, upstream, primary, standby, case, other_is
):
    proxy, other = (serve(policy(upstream), with_hosts(primary.url(), standby.url())) for _ in range(2))
    write(proxy, case).raise_for_status()
    fall_behind(primary, standby)
    beats = "SELECT max(beat_at) FROM onceward_processes"
    last_beat = primary.execute(primary.url(), beats)
    eventually(lambda: primary.execute(primary.url(), beats) != last_beat)
    if other_is == "killed":
        other.kill()

    fail_over(primary, standby)

    assert is_replay(until_answered(lambda: write(proxy, case)))
    assert until_answered(lambda: write(proxy, f"{case}-new")).status_code == 200
    assert (effects(upstream, case), holds(standby.url())) == (1, [])


@slow
def test_behind_a_pooler_a_crash_holds_nothing_and_a_restored_snapshot_does(serve, upstream, primary, case):
    with pooler(primary) as through_pooler:
        proxy = serve(policy(upstream), through_pooler(primary.url()))
        write(proxy, f"{case}-kept").raise_for_status()
        primary.kill()
        primary.start()
        snapshot = primary.standby()
        assert (until_answered(lambda: write(proxy, case)).status_code, holds(primary.url())) == (200, [])

        primary.stop()
        snapshot.port = primary.port
        snapshot.forget_primary()
        with snapshot:
            until_held(lambda: write(proxy, case))
            assert effects(upstream, case) == 1


@slow
def test_pg_upgrade_holds_nothing(serve, upstream, primary, case):
    proxy = serve(policy(upstream), primary.url())
    write(proxy, case).raise_for_status()

    primary.upgrade()

    assert is_replay(until_answered(lambda: write(proxy, case)))
    assert (write(proxy, f"{case}-new").status_code, holds(primary.url())) == (200, [])
