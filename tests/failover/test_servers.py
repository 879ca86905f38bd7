"""Postgres as others set it up: TLS, a role with few rights, and settings that lose commits."""

import json

import pytest

from onceward.ledger.postgres.durability import durability_warnings
from onceward.model.ledger_errors import LedgerUnavailable
from tests.ledger.rows import changes, opened, operation
from tests.process.ledgers import only_on, query
from tests.process.steps import effects, is_replay, policy, write
from tests.support.waiting import eventually
from tests.upstream.authority import Authority

GRANT = "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {}"


async def test_tls_is_verified_as_the_url_asks(primary, authority, tmp_path):
    async def is_encrypted(options, host="localhost"):
        async with opened(f"{primary.url().replace('127.0.0.1', host)}?{options}") as store:
            await store.commit(changes(operation(options)))
            return await store.fetch("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()", "") == [
                (True,)
            ]

    with pytest.raises(LedgerUnavailable, match="rejected SSL"):
        await is_encrypted("sslmode=require")
    cert, key = authority.issue("localhost")
    primary.configure(ssl_cert_file=primary.adopt(cert), ssl_key_file=primary.adopt(key), ssl="on")
    verified = "sslmode=verify-full&sslrootcert={}".format

    assert await is_encrypted(verified(authority.cert))
    assert await is_encrypted("sslmode=require")
    assert not await is_encrypted("sslmode=disable")
    with pytest.raises(LedgerUnavailable, match=r"failed to verify .*mismatch"):
        await is_encrypted(verified(authority.cert), "127.0.0.1")
    with pytest.raises(LedgerUnavailable, match="failed to verify"):
        await is_encrypted(verified(Authority(tmp_path, "other").cert))
    with pytest.raises(LedgerUnavailable, match="does not exist"):
        await is_encrypted(verified(tmp_path / "absent.pem"))


@only_on("postgres")
async def test_a_role_that_may_create_nothing_serves_a_migrated_ledger(
    serve, upstream, postgres, ledger_url, case
):
    role, as_role = f'"{case}"', ledger_url.replace("postgres@", f"{case}@")
    for statement in (
        f"CREATE ROLE {role} LOGIN",
        "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
        f"REVOKE TEMPORARY ON DATABASE {ledger_url.rpartition('/')[2]} FROM PUBLIC",
    ):
        postgres.execute(ledger_url, statement)
    with pytest.raises(LedgerUnavailable, match=r"permission denied.*`onceward ledger migrate`"):
        async with opened(as_role):
            pass
    async with opened(ledger_url):
        postgres.execute(ledger_url, GRANT.format(role))

    proxy = serve(policy(upstream), as_role)

    assert [is_replay(write(proxy, case)) for _ in range(2)] == [False, True]
    assert (effects(upstream, case), proxy.stop()) == (1, 0)
    assert {json.loads(line)["level"] for line in proxy.log().splitlines()} <= {"info"}


async def test_each_setting_that_can_lose_a_commit_has_its_warning(primary, standby):
    primary.execute(primary.url(), "CREATE ROLE plain LOGIN")
    async with opened(primary.url()):
        primary.execute(primary.url(), GRANT.format("plain"))

    async def warned_of(**settings):
        primary.configure(**settings)
        async with opened(primary.url().replace("postgres@", "plain@")) as store:
            return [
                each.split(". ")[0].removeprefix("Postgres has ") for each in await durability_warnings(store)
            ]

    assert await warned_of() == []
    assert await warned_of(synchronous_commit="local") == [
        "synchronous_commit = local, so it waits for no standby"
    ]
    assert await warned_of(synchronous_commit="on", synchronous_standby_names="") == [
        "only asynchronous standbys"
    ]
    standby.stop()
    eventually(lambda: not primary.execute(primary.url(), "SELECT FROM pg_stat_replication"))
    assert await warned_of(synchronous_commit="local") == []
    assert await warned_of(fsync="off", full_page_writes="off", synchronous_commit="off") == [
        "fsync = off",
        "full_page_writes = off",
        "synchronous_commit = off",
    ]


@only_on("postgres")
def test_a_warning_is_logged_once_and_the_proxy_starts(serve, upstream, ledger_url, case):
    query(ledger_url, f"ALTER DATABASE {ledger_url.rpartition('/')[2]} SET synchronous_commit = off")

    proxy = serve(policy(upstream), ledger_url, "--workers", "2")

    assert write(proxy, case).status_code == 200
    assert proxy.log().count("synchronous_commit = off") == 1
