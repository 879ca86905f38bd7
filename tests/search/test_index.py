"""The index across purges, keys, policies and replicas, and searches that it cannot answer at once."""

from dataclasses import replace
from itertools import count as count_up
from itertools import product

import pytest

from onceward.cli.shared.ledger_client import LedgerClient, unstarted_engine
from onceward.engine.search import LONGEST_CATCH_UP_S, WordSearch
from onceward.ledger import terms
from onceward.ledger.search import Cursor, Search
from onceward.model.records import Event
from onceward.model.refusals import Refusal
from onceward.model.states import State
from tests.ledger.rows import changes, opened, operation
from tests.process.ledgers import only_on, query, quick_on
from tests.search.test_words import found
from tests.support.proxy import operation_id
from tests.support.upstream import answer
from tests.support.waiting import eventually
from tests.upkeep.shop import count, start, succeeds

OLD_KEY, NEW_KEY = "o" * 32, "n" * 32


def has_plain_term(ledger_url, word):
    return count(ledger_url, "terms", f"term = {terms.term_of(word, None)}") > 0


def charge(proxy, upstream, name):
    upstream.script(f"/plain/{name}", answer(body={"id": f"ch_{name}"}))
    return operation_id(proxy.post(f"/plain/{name}", workflow=f"order-{name}", json={"buyer": f"cus_{name}"}))


@quick_on("postgres")
def test_a_proxy_indexes_by_itself_and_another_finds_a_write_at_once(serve, upstream, ledger_url):
    one, other = (start(serve, upstream, ledger_url) for _ in range(2))
    for name in "abcde":
        op = charge(one, upstream, name)
        assert found(other, f"ch_{name}") == [op]

    charge(one, upstream, "unasked")

    eventually(lambda: has_plain_term(ledger_url, "ch_unasked"))


@pytest.mark.virtual_clock
def test_what_retention_removes_leaves_the_index_with_it(serve, upstream, ledger_url):
    proxy = start(serve, upstream, ledger_url)
    op = charge(proxy, upstream, "a")
    assert found(proxy, "cus_a ch_a") == [op]
    assert has_plain_term(ledger_url, "cus_a")
    proxy.stop()

    proxy = start(serve, upstream, ledger_url, more="retention: {bodies: 1s}")
    eventually(lambda: proxy.operation(op)["args"] is None)
    assert not has_plain_term(ledger_url, "cus_a")
    assert (found(proxy, "cus_a"), found(proxy, "ch_a"), found(proxy, "order-a")) == ([], [], [op])
    assert not has_plain_term(ledger_url, "ch_a")
    proxy.stop()

    proxy = start(serve, upstream, ledger_url, more="retention: {bodies: 1s, keys: 1s}")
    eventually(lambda: not proxy.operations())
    assert count(ledger_url, "terms") == 0


@pytest.mark.virtual_clock
def test_a_field_that_is_redacted_later_is_not_found_while_it_is(serve, upstream, ledger_url):
    policy = f"{{version: 1, upstreams: {{api: {{url: '{upstream.url}', mount: /, routes: {{%s}}}}}}}}"
    proxy = serve(policy % "", ledger_url)
    upstream.script("/later", answer(body={"id": "ch_1", "echo": "buyer-7001"}))
    op = operation_id(proxy.post("/later", workflow="later", json={"buyer": "buyer-7001"}))
    assert found(proxy, "buyer-7001") == [op]

    proxy.restart(policy % "later: {match: POST /later, redact: [buyer]}")

    assert (found(proxy, "buyer-7001"), found(proxy, "ch_1")) == ([], [op])
    query(ledger_url, "UPDATE onceward_indexed SET position = 0")  # As after an upgrade or a copy.
    assert found(proxy, "buyer-7001") == []
    proxy.restart(policy % "")
    assert found(proxy, "buyer-7001") == [op]


@pytest.mark.slow
def test_terms_are_keyed_and_outlive_a_rotation(serve, upstream, ledger_url):
    ops = {}
    for name, key in (("plain", None), ("old", OLD_KEY), ("both", f"{NEW_KEY},{OLD_KEY}"), ("new", NEW_KEY)):
        proxy = start(serve, upstream, ledger_url, key=key)
        ops[name] = charge(proxy, upstream, name)
        assert {each: found(proxy, f"cus_{each}") for each in ops} == {each: [ops[each]] for each in ops}
        assert found(proxy, "plain") == list(ops.values())
        proxy.stop()

    assert [name for name in ops if has_plain_term(ledger_url, f"cus_{name}")] == ["plain"]


@pytest.mark.slow
@only_on("postgres")
def test_a_copied_ledger_is_searched_with_no_proxy(serve, upstream, ledger_url, tmp_path):
    source_url = f"sqlite:///{tmp_path / 'source.db'}"
    proxy = start(serve, upstream, source_url)
    op = charge(proxy, upstream, "a")
    assert found(proxy, "ch_a") == [op]
    proxy.stop()

    succeeds("ledger", "copy", "--to", ledger_url, ledger=source_url)

    assert LedgerClient(ledger_url).call("GET", "/operations", query={"q": "ch_a"})["data"][0]["id"] == op


@pytest.mark.virtual_clock
def test_a_damaged_body_keeps_no_other_operation_from_being_found(serve, upstream, ledger_url):
    proxy = start(serve, upstream, ledger_url)
    damaged, sound = charge(proxy, upstream, "a"), charge(proxy, upstream, "b")
    query(ledger_url, f"UPDATE onceward_payloads SET data = substr(data, 1, 3) WHERE id = '{damaged}/2'")

    assert (found(proxy, "ch_b"), found(proxy, "order-a")) == ([sound], [damaged])


async def fill(store, rows):
    """Store operations in threes that share a time. Each one's workflow is named after its divisors."""
    ops = [
        operation(
            f"{n * 7919 % 4096:03x}{n:05x}-0",
            created_at=1000.0 + n // 3,
            position=n % 2,
            workflow=" ".join(f"by{each}" for each in (1, 2, 3, 50) if n % each == 0),
            state=State.FAILED if n % 4 == 0 else State.SUCCEEDED,
        )
        for n in range(rows)
    ]
    await store.commit(changes(*ops, events=[Event(op.id, 0, "", "changed", "", {}) for op in ops]))
    return sorted(ops, key=Cursor.at, reverse=True)


@quick_on("sqlite")
async def test_windows_and_pages_neither_skip_nor_repeat(ledger_url, monkeypatch):
    monkeypatch.setattr(terms, "WINDOW_ROWS", 7)
    async with opened(ledger_url) as store:
        ops, engine = await fill(store, 150), await unstarted_engine(store)
        for words, state in product([("by1",), ("by2", "by3"), ("by1", "by50")], [None, State.FAILED]):
            search, listed = Search(22, state, words=words, since=1002.0), []
            while page := await engine.operations.search([search]):
                listed += [op.id for op in page]
                search = replace(search, after=Cursor.at(page[-1]))

            matching = [op for op in ops if {*words} <= {*op.workflow.split()} and state in (None, op.state)]
            assert listed == [op.id for op in matching if op.created_at >= 1002]


@quick_on("sqlite")
async def test_a_search_says_when_the_index_is_too_far_behind(ledger_url):
    async with opened(ledger_url) as store:
        ops, engine = await fill(store, 150), await unstarted_engine(store)

        async def search(**filters):
            slow_clock = count_up(step=LONGEST_CATCH_UP_S + 0.1).__next__
            word_search = WordSearch(engine.ledger, engine.policy, slow_clock)
            return await word_search.pages([Search(20, words=("by3",), **filters)])

        with pytest.raises(Refusal, match="index is 150 changes behind"):
            await search()
        [page] = await search(since=1048.0)

        assert [op.id for op in page] == [op.id for op in ops[:6] if "by3" in op.workflow]
