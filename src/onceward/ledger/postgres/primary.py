"""Connects to whichever host of a Postgres URL is the primary, once its past commits are safe.

A URL may list several hosts. asyncpg would try them in turn, and wait on a silent one for the whole
timeout, so this file tries them with overlapping attempts. The store replaces all its connections after
any outage, so the checks here run again after each.

With asynchronous replication nothing tells two primaries apart, so the old one has to be stopped.
"""

import asyncio
import ssl
from collections import deque
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

import asyncpg

from onceward.ledger.postgres.connections import (
    SET_FOR_SESSION,
    DirectConnection,
    PoolerConnection,
    UnconfirmedCommit,
)
from onceward.ledger.postgres.statements import WRITERS_LOCK
from onceward.model.ledger_errors import LedgerError

HEAD_START_S = 0.25
"""How long a host has to answer before the next is tried as well."""
OUTAGES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
"""The errors that are taken to mean that the server cannot be used. `OSError` includes timeouts."""

_READ_ROLE = "SELECT pg_is_in_recovery(), current_setting('synchronous_standby_names') <> ''"
# This commit writes to the log and to no table. A standby that confirms it has every earlier commit too.
# A backend that waits for a standby outlives its client, so the lock lets only one wait at a time.
# Otherwise they would use up `max_connections`.
_WAIT_FOR_STANDBY = f"""
    BEGIN; SET LOCAL lock_timeout = '2s';
    SELECT pg_advisory_xact_lock({WRITERS_LOCK + 1}), pg_logical_emit_message(true, 'onceward', ''),
        CASE current_setting('synchronous_commit')
            WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END;
    COMMIT"""


class PrimaryFinder:
    """Opens connections to the primary, and remembers which host that was."""

    def __init__(self, url: str) -> None:
        self._hosts = _hosts_of(url)

    async def connect(self) -> DirectConnection:
        """Return a connection to the first host that proves to be the primary, or raise one of `OUTAGES`.

        The last primary is tried first. A slow host keeps only a head start on the next. Each host has one
        attempt at a time, and they go on while any host is silent, so the caller must set a time limit.
        """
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
                    # While one host is silent, a host that failed may have been promoted, so try it again.
                    untried.extend(host for host in failures if host not in trying.values())
        finally:
            for attempt in trying:
                attempt.cancel()
                attempt.add_done_callback(_close_if_connected)
        raise _combined_error(failures)


def describe_error(error: Exception) -> str:
    """Return a clause that says what went wrong, to follow a colon in a message."""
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


@dataclass(eq=False, slots=True)
class _Host:
    """One host of the URL, which may be Postgres itself or a pooler such as PgBouncer."""

    name: str
    url: str
    is_pooler: bool = False

    async def connect(self) -> DirectConnection:
        """Return a connection with the store's settings, or raise if the host is not a usable primary."""
        was_known_as_pooler = self.is_pooler  # Another attempt may change the field while this one connects.
        connection = await self._open()
        try:
            if not was_known_as_pooler:
                if await _has_own_session(connection):
                    await connection.execute(SET_FOR_SESSION)
                else:
                    connection.terminate()
                    self.is_pooler = True
                    connection = await self._open()
            await _check_primary(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _open(self) -> DirectConnection:
        connection: DirectConnection = await asyncpg.connect(
            self.url,
            connection_class=PoolerConnection if self.is_pooler else DirectConnection,
            statement_cache_size=0 if self.is_pooler else 100,
            server_settings={"application_name": "onceward"},  # A pooler refuses most other settings.
            # `_check_primary` picks the host, whatever the URL or the environment asks for. asyncpg documents
            # this string, while its type stubs want an enum from a private module.
            target_session_attrs="any",  # type: ignore[call-overload]
        )
        return connection


def _hosts_of(url: str) -> list[_Host]:
    """Split a URL that lists several hosts into one URL for each."""
    parts = urlsplit(url)
    user, at, hosts = parts.netloc.rpartition("@")
    if "," in dict(parse_qsl(parts.query)).get("host", "") or ("," in hosts and "" in hosts.split(",")):
        raise LedgerError("List the ledger's hosts as in postgresql://user@first:5432,second:5432/database.")
    if "," not in hosts:
        return [_Host(hosts, url)]
    return [_Host(name, parts._replace(netloc=f"{user}{at}{name}").geturl()) for name in hosts.split(",")]


async def _has_own_session(connection: DirectConnection) -> bool:
    """Return False behind a pooler, which greets its client with a process id that it made up."""
    status = await connection.execute(f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}")
    return status == "SELECT 1"


async def _check_primary(connection: DirectConnection) -> None:
    """Raise `ConnectionError` for a standby, or for a primary whose commits its standby may lack."""
    ((is_standby, waits_for_standby),) = await connection.fetch(_READ_ROLE)
    if is_standby:
        raise ConnectionError("it is a standby, not the primary")
    if waits_for_standby:
        # A commit becomes visible even if a cancel or a restart cuts short its wait for the standby.
        # No answer may rest on such a commit until the standby has it, so wait for that here. This
        # also turns away an old primary whose standby has left it.
        try:
            await connection.execute(_WAIT_FOR_STANDBY)
        except asyncpg.LockNotAvailableError:
            raise UnconfirmedCommit from None


def _close_if_connected(attempt: asyncio.Task[DirectConnection]) -> None:
    if not attempt.cancelled() and not attempt.exception():
        attempt.result().terminate()


def _combined_error(failures: dict[_Host, Exception]) -> Exception:
    if len(failures) == 1:
        return next(iter(failures.values()))
    return ConnectionError(
        "; ".join(f"at {host.name}, {describe_error(each)}" for host, each in failures.items())
    )
