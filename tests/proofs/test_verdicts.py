"""An operator's `not_executed` is about one attempt, and can be corrected until the next."""

import pytest

from tests.console.support import ConsoleProxy, ConsoleUser
from tests.proxy.answers import verdict
from tests.support.proxy import refusal
from tests.support.upstream import answer, drop

pytestmark = pytest.mark.virtual_clock


@pytest.fixture
def charge(proxy, case):
    return lambda **options: proxy.post(f"/{case}", workflow=case, **options)


def test_a_repeated_request_frees_nothing(proxy, charge, upstream, case):
    upstream.script(f"/{case}", drop(), drop(), answer())
    lost = charge()
    proxy.decide(lost, "resolve", outcome="not_executed").raise_for_status()
    charge()

    repeated = proxy.decide(lost, "resolve", outcome="not_executed")

    assert refusal(repeated) == (409, "wrong_state", "unknown")
    assert "give `attempts` as 2" in repeated.json()["message"]
    assert (verdict(charge()), len(upstream.arrivals(f"/{case}"))) == ("outcome_unknown", 2)
    proxy.decide(lost, "resolve", outcome="not_executed", attempts=2).raise_for_status()
    assert verdict(charge()) == "sent"


def test_it_can_be_corrected_to_a_success(proxy, charge, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    lost = charge()
    proxy.decide(lost, "resolve", outcome="not_executed").raise_for_status()

    proxy.decide(lost, "resolve", outcome="succeeded", response={"json": {"id": "ch_1"}}).raise_for_status()

    assert charge().json() == {"id": "ch_1"}
    assert len(upstream.arrivals(f"/{case}")) == 1


def test_so_can_a_delayed_write_that_is_back_in_the_queue(proxy, charge, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    lost = charge(headers={"Prefer": "respond-async"})
    proxy.operation_when(lost, needs_review=True)
    proxy.admin("POST", f"/v1/workflows/{case}/pause").raise_for_status()
    assert proxy.decide(lost, "resolve", outcome="not_executed").json()["state"] == "queued"

    proxy.decide(lost, "resolve", outcome="succeeded").raise_for_status()
    proxy.admin("POST", f"/v1/workflows/{case}/resume").raise_for_status()

    assert (verdict(charge()), len(upstream.arrivals(f"/{case}"))) == ("replayed", 1)


def test_once_it_has_been_sent_again_there_is_nothing_to_correct(proxy, charge, upstream, case):
    upstream.script(f"/{case}", drop(), answer(429))
    lost = charge()
    proxy.decide(lost, "resolve", outcome="not_executed").raise_for_status()
    charge()

    assert refusal(proxy.decide(lost, "resolve", outcome="succeeded"))[1] == "wrong_state"


@pytest.mark.quick_on_sqlite
def test_in_the_console_it_happened_overrules_it_did_not_happen(tmp_path, upstream, ledger_url, case):
    with ConsoleProxy(tmp_path, upstream, ledger_url) as desk:
        page, first, second = f"operations/{desk.unknown(case)}", ConsoleUser(desk), ConsoleUser(desk)
        did_not, did = first.form(page, "not_executed"), second.form(page, "succeeded")

        first.post(page, did_not)
        assert "It happened" in second.get(page).text
        second.post(page, did)

        assert (verdict(desk.charge(case)), len(desk.charges(case))) == ("replayed", 1)
