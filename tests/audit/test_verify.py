"""`audit verify` passes on an honest ledger, and names the place where one has been tampered with."""

import asyncio
import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from hashlib import sha256
from types import SimpleNamespace

import httpx
import pytest

from onceward.ledger import control
from onceward.ledger.audit import chain
from onceward.ledger.audit.verification import verify
from onceward.ledger.keyring import Keyring
from onceward.model.records import Event
from tests.ledger.rows import changes, opened
from tests.process.ledgers import query
from tests.support.proxy import Proxy, operation_id
from tests.support.upstream import answer, drop
from tests.upkeep.shop import LATER, act, count, onceward, start, succeeds

KEY = "k" * 32
KEYS = Keyring.from_environment({"ONCEWARD_SECRET_KEY": KEY})
FORMULA = "=cmd|'/c calc'!A1"


@pytest.fixture(scope="module")
def stormed(module_ledger_url, upstream, tmp_path_factory):
    """A ledger after duplicates, faults and aborts on two replicas, one of which was killed."""
    url, serve = module_ledger_url, partial(Proxy, tmp_path_factory.mktemp("storm"))
    upstream.script("/keyed/x", *[drop(), answer(), answer(500), answer()] * 20)
    upstream.script("/plain/x", *[answer(402), answer(429), drop(), answer()] * 20)
    with start(serve, upstream, url, key=KEY) as doomed, start(serve, upstream, url, key=KEY) as proxy:

        def agent(n):
            if n == 40:
                doomed.kill()
            with suppress(httpx.TransportError):
                for route in ("book", "keyed", "plain"):
                    send = partial((proxy, doomed)[n % 2].post, f"/{route}/x", workflow=f"w{n // 2}", wait=0)
                    send(headers=LATER if n % 7 == 0 else {})
                act(proxy, f"w{n // 2}", "commit" if n % 3 else "abort", wait=0)

        booked = proxy.post("/book/x", workflow=FORMULA, content=b"the request")
        with ThreadPoolExecutor(16) as agents:
            storm = agents.map(agent, range(60))
            live = onceward("audit", "verify", ledger=url, key=KEY)
            list(storm)
        proxy.stop()
    return SimpleNamespace(url=url, live=live, op=operation_id(booked))


def test_it_passes_during_a_storm_and_after_it_with_everything_sealed(stormed):
    report = json.loads(succeeds("audit", "verify", "--json", ledger=stormed.url, key=KEY))

    assert (stormed.live.returncode, "Head:" in stormed.live.stdout) == (0, True)
    assert (report["unsealed"], report["keyed_from"]) == (0, 1)
    assert report["head"].startswith(f"{count(stormed.url, 'events')}:")
    assert report["operations"] > 60


async def faults_after(url, *statements, known=None):
    """The tampering and the audit share a transaction, which is rolled back."""

    class RolledBack(Exception):
        pass

    async with opened(url) as store:
        await control.load_keys(store, KEYS)
        with suppress(RolledBack):
            async with store.transaction("alone") as ledger:
                run = ledger.fetch if url.startswith("sqlite:") else ledger._connection.execute
                for statement in statements:
                    await run(statement)

                @asynccontextmanager
                async def the_same(_access):
                    yield ledger

                tampered = SimpleNamespace(encryption=store.encryption, transaction=the_same)
                faults = (await verify(tampered, known, lambda *_: None)).faults
                raise RolledBack
    return "\n".join(faults)


def edited(table, old, new, where):
    record = f"replace(CAST(record AS text), '{old}', '{new}')"
    return f"UPDATE onceward_{table} SET record = {record}{AS_JSON} WHERE {where}"


AS_JSON = "::json"
OP_EVENT = "subject = '{op}' AND state = 'succeeded'"
TAMPERINGS = {
    "edited event": (
        [f"UPDATE onceward_events SET actor = 'someone' WHERE {OP_EVENT}"],
        "Event 3 (position 3), about {op}, does not match",
    ),
    "removed event": ([f"DELETE FROM onceward_events WHERE {OP_EVENT}"], "(position 3) has been removed"),
    "removed with its link": (
        ["DELETE FROM onceward_events WHERE id = 3", "DELETE FROM onceward_chain WHERE position = 3"],
        "follows position 2",
    ),
    "reordered events": (
        [
            f"UPDATE onceward_chain SET position = {new} WHERE position = {old}"
            for old, new in ((2, -1), (3, 2), (-1, 3))
        ],
        "Event 3 (position 2), about {op}, does not match",
    ),
    "passed off as pruned": (
        [
            "DELETE FROM onceward_events WHERE id = 3",
            "UPDATE onceward_chain SET remains = link WHERE position = 3",
        ],
        "(position 3) has been removed",
    ),
    "event outside the chain": (["DELETE FROM onceward_chain WHERE position = 3"], "is not in the chain"),
    "key taken off a link": (
        ["UPDATE onceward_chain SET key_id = NULL WHERE position = 3"],
        "(position 3) is not under the secret key",
    ),
    "edited state": (
        [edited("operations", "succeeded", "not_executed", "id = '{op}'")],
        "Operation {op} is not_executed, and its events say succeeded",
    ),
    "edited column": (
        ["UPDATE onceward_operations SET key = 'other' WHERE id = '{op}'"],
        "Operation {op} has key other, and its record says",
    ),
    "spoilt record": (
        ["UPDATE onceward_operations SET record = '[]' WHERE id = '{op}'"],
        "Operation {op} has a record that cannot be read",
    ),
    "edited workflow": (
        [edited("workflows", '"created_at"', '"state":"committed","created_at"', "name LIKE '=%'")],
        "is committed, and its events say open",
    ),
    "removed operation": (
        ["DELETE FROM onceward_operations WHERE id = '{op}'"],
        "{op} has events, and its row",
    ),
    "edited body": (["UPDATE onceward_payloads SET data = 'x' WHERE id = '{op}/2'"], "{op}/2 does not match"),
    "removed body": (["DELETE FROM onceward_payloads WHERE id = '{op}/1'"], "{op}/1 has been removed"),
    "swapped body": (
        [edited("operations", "{op}/2", "{op}/1", "id = '{op}'")],
        "{op}/1 does not match",
    ),
}


@pytest.mark.parametrize("tampering", TAMPERINGS)
async def test_it_names_the_place_of(stormed, tampering):
    statements, expected = TAMPERINGS[tampering]

    if stormed.url.startswith("sqlite:"):
        statements = [each.replace(AS_JSON, "") for each in statements]

    faults = await faults_after(stormed.url, *(each.format(op=stormed.op) for each in statements))

    assert expected.format(op=stormed.op) in faults


async def test_a_head_that_was_kept_exposes_a_cut_tail(stormed):
    async with opened(stormed.url) as store:
        [(position, link, _)] = await store.query("chain_head")
    head, everything = chain.ChainHead(position, link), ("chain", "events", "operations", "workflows")
    emptied = [f"DELETE FROM onceward_{table}" for table in everything]

    assert await faults_after(stormed.url, known=head) == await faults_after(stormed.url, *emptied) == ""
    assert "tail has been cut off" in await faults_after(stormed.url, *emptied, known=head)


def test_a_fault_or_a_missing_key_is_exit_status_1(stormed):
    rewritten = onceward("audit", "verify", "--head", f"2:{'0' * 64}", ledger=stormed.url, key=KEY)
    keyless = onceward("audit", "verify", ledger=stormed.url)

    assert (rewritten.returncode, "at position 2" in rewritten.stdout) == (1, True)
    assert (keyless.returncode, "ONCEWARD_SECRET_KEY" in keyless.stderr) == (1, True)


def test_an_export_has_every_event_with_its_hashes_and_no_formula(stormed):
    export = partial(succeeds, "audit", "export", ledger=stormed.url, key=KEY)

    lines = [json.loads(line) for line in export().splitlines()]
    rows = list(csv.DictReader(io.StringIO(export("--format", "csv"))))

    assert len(lines) == len(rows) == count(stormed.url, "events")
    assert (lines[1]["operation"], lines[1]["workflow"]) == (stormed.op, FORMULA)
    assert lines[1]["detail"]["request_sha256"] == sha256(b"the request").hexdigest()
    assert lines[2]["detail"]["reason"] == "The upstream answered 200."
    assert rows[1]["workflow"] == f"'{FORMULA}"


async def test_racing_sealers_make_one_chain(ledger_url):
    async with opened(ledger_url) as one, opened(ledger_url) as other:
        for n in range(10):
            await one.commit(changes(events=[Event("api", n, "a", "circuit", "open", {})] * 30))
            await asyncio.gather(chain.seal(one), chain.seal(other))
        report = await verify(one, None, lambda *_: None)

    assert (report.faults, report.head.position) == ([], 300)
    assert await asyncio.to_thread(query, ledger_url, "SELECT count(*) FROM onceward_chain") == [(300,)]


async def test_a_chain_that_was_made_without_the_key_does_not_pass_with_it(ledger_url):
    async with opened(ledger_url) as store:
        await store.commit(changes(events=[Event("api", 1, "a", "circuit", "open", {})]))
        await chain.seal(store)

    assert "no link is under it" in await faults_after(ledger_url)


def test_links_never_change_between_releases():
    digest = chain.digest_of((1, "op", 1.5, "caller", "changed", "in_flight", '{"was":"not_executed"}'))

    assert [
        chain.link_for(chain.ChainHead().link, 1, digest, key).hex()[:32] for key in (None, KEYS.first)
    ] == [
        "16a10b2f5a8924b6620de628cd77ec6b",
        "e253a860574e10b4f7c0997fcd6b1ada",
    ]
