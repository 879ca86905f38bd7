"""Finds the host of a URL that is fit to be the ledger: the primary, with its past commits safe.

The store replaces all its connections after any failure, so these checks run again after each.
"""

import asyncio
import ssl
from collections import deque
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

import asyncpg
from asyncpg.connect_utils import SessionAttribute

from onceward.ledger.postgres.connections import (
    FOR_THE_SESSION,
    DirectConnection,
    PoolerConnection,
    UnconfirmedCommit,
)
from onceward.ledger.postgres.statements import WRITERS_LOCK
from onceward.model.ledger_errors import LedgerError

HEAD_START_S = 0.25
OUTAGES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

_ROLE = "SELECT pg_is_in_recovery(), current_setting('synchronous_standby_names') <> ''"
# A standby that has this commit has every earlier one. It writes to the log and to no table.
# A waiting backend outlives its client, so the lock keeps them from using up `max_connections`.
_BARRIER = f"""
    BEGIN; SET LOCAL lock_timeout = '2s';
    SELECT pg_advisory_xact_lock({WRITERS_LOCK + 1}), pg_logical_emit_message(true, 'onceward', ''),
        CASE current_setting('synchronous_commit')
            WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END;
    COMMIT"""


@dataclass(eq=False, slots=True)
class _Host:
    name: str
    url: str
    is_pooler: bool = False

    async def connect(self) -> DirectConnection:
        is_pooled = self.is_pooler  # Another attempt may find that out while this one connects.
        connection = await self._open()
        try:
            if not is_pooled:
                if await _has_own_session(connection):
                    await connection.execute(FOR_THE_SESSION)
                else:
                    connection.terminate()
                    self.is_pooler = True
                    connection = await self._open()
            await _check(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _open(self) -> DirectConnection:
        return await asyncpg.connect(
            self.url,
            connection_class=PoolerConnection if self.is_pooler else DirectConnection,
            statement_cache_size=0 if self.is_pooler else 100,
            server_settings={"application_name": "onceward"},  # A pooler refuses most others.
            target_session_attrs=SessionAttribute.any,
        )


class PrimaryFinder:
    def __init__(self, url: str) -> None:
        self._hosts = _hosts_of(url)

    async def connect(self) -> DirectConnection:
        """Ask the last primary first. A host that is slow keeps only a head start on the next."""
        untried = deque(self._hosts)
        trying: dict[asyncio.Task[DirectConnection], _Host] = {}
        failures: dict[_Host, Exception] = {}
        try:
            while untried or trying:
                if untried:
                    host = untried.popleft()
                    trying[asyncio.create_task(host.connect())] = host
                done, _ = await asyncio.wait(trying, timeout=HEAD_START_S, return_when="FIRST_COMPLETED")
                for attempt in done:
                    host = trying.pop(attempt)
                    try:
                        connection = attempt.result()
                    except OUTAGES as error:
                        failures[host] = error
                    else:
                        self._hosts.sort(key=lambda each: each is not host)
                        return connection
                if not done and not untried:
                    # While one host is silent, another may have been promoted.
                    untried.extend(host for host in failures if host not in trying.values())
        finally:
            for attempt in trying:
                attempt.cancel()
                attempt.add_done_callback(_drop)
        raise _together(failures)


def cause_of(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate failed to verify ({error.verify_message.rstrip('.')})"
    if isinstance(error, FileNotFoundError):
        return "a certificate, key or socket that its URL names does not exist"
    cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
    if isinstance(error, asyncpg.InsufficientPrivilegeError):
        return f"{cause}; run `onceward ledger migrate` as its owner, and grant this role its tables"
    return cause


def _hosts_of(url: str) -> list[_Host]:
    """One URL for each host, since asyncpg would wait on a silent one for as long as it is let."""
    parts = urlsplit(url)
    user, at, hosts = parts.netloc.rpartition("@")
    if "," in dict(parse_qsl(parts.query)).get("host", "") or ("," in hosts and "" in hosts.split(",")):
        raise LedgerError("List the ledger's hosts as in postgresql://user@first:5432,second:5432/database.")
    if "," not in hosts:
        return [_Host(hosts, url)]
    return [_Host(name, parts._replace(netloc=f"{user}{at}{name}").geturl()) for name in hosts.split(",")]


async def _has_own_session(connection: DirectConnection) -> bool:
    """A pooler greets its client with a process id that it made up."""
    status = await connection.execute(f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}")
    return status == "SELECT 1"


async def _check(connection: DirectConnection) -> None:
    ((is_standby, waits_for_standby),) = await connection.fetch(_ROLE)
    if is_standby:
        raise ConnectionError("it is a standby, not the primary")
    if waits_for_standby:
        # A commit becomes visible when its wait is cut short, by a cancel or a restart, and no
        # answer may rest on it yet. This also turns away an old primary whose standby has left it.
        try:
            await connection.execute(_BARRIER)
        except asyncpg.LockNotAvailableError:
            raise UnconfirmedCommit from None


def _drop(attempt: asyncio.Task[DirectConnection]) -> None:
    if not attempt.cancelled() and not attempt.exception():
        attempt.result().terminate()


def _together(failures: dict[_Host, Exception]) -> Exception:
    if len(failures) == 1:
        return next(iter(failures.values()))
    return ConnectionError("; ".join(f"at {host.name}, {cause_of(each)}" for host, each in failures.items()))
