"""Signing out ends a session, whoever holds a copy of its cookie."""

import pytest

from onceward.ledger import sign_outs
from tests.console.support import ConsoleProxy, ConsoleUser, text_of
from tests.ledger.rows import opened


def sign_out(user):
    return user.post("sign-out", {"csrf": user.csrf})


@pytest.mark.quick_on_sqlite
def test_an_old_cookie_approves_nothing_on_any_replica(tmp_path, upstream, ledger_url, case):
    with (
        ConsoleProxy(tmp_path, upstream, ledger_url) as proxy,
        ConsoleProxy(tmp_path, upstream, ledger_url) as replica,
    ):
        approval, left, stayed = proxy.approval(case), ConsoleUser(proxy), ConsoleUser(proxy)
        page, elsewhere = f"operations/{approval}", ConsoleUser(replica)
        elsewhere.cookie = left.cookie
        form = left.form(page, "approve")
        assert elsewhere.get(page).status_code == 200

        assert sign_out(left).status_code == 303

        for each in (left, elsewhere):
            assert (each.post(page, form).status_code, each.get(page).status_code) == (401, 401)
        assert (proxy.operation(approval)["state"], proxy.charges(case)) == ("awaiting_approval", [])
        assert stayed.post(page, stayed.form(page, "approve")).status_code == 303
        assert len(upstream.wait_for(f"/{case}/charges")) == 1


@pytest.mark.slow
def test_with_the_ledger_away_nobody_is_let_in_or_told_that_they_have_left(tmp_path, upstream, own_postgres):
    with ConsoleProxy(tmp_path, upstream, own_postgres.url()) as proxy:
        user = ConsoleUser(proxy)
        own_postgres.stop()

        page, left = user.get("operations"), sign_out(user)

        assert (page.status_code, left.status_code, left.headers.get("set-cookie")) == (503, 503, None)
        assert "may still be signed in" in text_of(left)


async def test_the_record_is_bounded_and_forgets_no_sign_out(ledger_url, monkeypatch):
    monkeypatch.setattr(sign_outs, "KEPT_PER_OPERATOR", 3)
    ended = {"a": 10, "b": 20, "c": 20, "d": 20, "e": 30, "f": 5}

    async with opened(ledger_url) as store:
        for session, expires_at in ended.items():
            await sign_outs.add(store, "ann", session, expires_at)

        assert [await sign_outs.has_ended(store, "ann", *each) for each in ended.items()] == [True] * 6
        assert not await sign_outs.has_ended(store, "ann", "newer", 25)
        assert not await sign_outs.has_ended(store, "bob", "older", 1)
        count = "SELECT count(*) FROM onceward_sign_outs"
        assert await store.fetch(count, count) == [(3,)]
