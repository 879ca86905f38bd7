"""`embedded`, and the `Client` that it returns."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NoReturn

import httpx

from onceward.client import Client
from onceward.client.functions.connection import Answer, Connection
from onceward.embedding.engine_thread import EngineThread
from onceward.embedding.exchange import Exchange
from onceward.ledger.keyring import Keyring
from onceward.ledger.opening import check_url, is_postgres, sqlite_path, sqlite_url, user_ledger_path
from onceward.policy.loading.launching import policy_for_embedding

URL = "http://embedded.localhost"
"""Nothing listens here. It is the base of the client's requests, and of the links in their responses."""


def embedded(
    ledger: str | os.PathLike[str] | None = None, policy: str | os.PathLike[str] | None = None
) -> Client:
    """Return a `Client` on an engine inside this process, so that no sidecar is needed.

        guard = embedded()

        @guard.once
        def send_mail(to: str, subject: str) -> str: ...

    ledger:  A URL such as `postgresql://…` or `sqlite:///ledger.db`, or a SQLite file as a `Path`.
             Default: `ONCEWARD_LEDGER`, or else the ledger in your data folder.
    policy:  A policy file, for approvals, budgets and HTTP upstreams. Functions need none.

    A setting that cannot work raises an error that names it. A ledger that is only down does not: calls
    then raise `LedgerUnavailable` until it is back.
    """
    given = os.environ.get("ONCEWARD_LEDGER") or None if ledger is None else ledger
    Keyring.from_environment(os.environ)
    loaded = policy_for_embedding(
        None if policy is None else Path(policy).absolute(), os.environ, has_own_ledger=given is not None
    )
    if given is not None:  # It may be a proxy's too, whose policy keeps bodies for longer than the default.
        loaded = loaded.model_copy(update={"retention": loaded.retention.model_copy(update={"bodies": None})})
    engine = EngineThread(loaded, _ledger_url(given))
    engine.open()
    return _EmbeddedClient(engine)


def _ledger_url(given: str | os.PathLike[str] | None) -> str:
    """A SQLite file is named by its absolute path, since the program may change its folder."""
    if not isinstance(given, str):
        return sqlite_url(user_ledger_path() if given is None else Path(given))
    check_url(given)
    return given if is_postgres(given) else sqlite_url(sqlite_path(given))


class _EmbeddedClient(Client):
    def __init__(self, engine: EngineThread) -> None:
        self._in_process = _InProcess(engine)
        super().__init__(URL, transport=self._in_process)

    def attach(self, client: object) -> NoReturn:
        raise TypeError(
            "An embedded engine has no port that another client could reach. Run `onceward serve`."
        )

    def _connector(self, options: dict[str, Any]) -> Callable[[], Connection]:
        in_process = self._in_process
        return lambda: in_process


class _InProcess(httpx.BaseTransport):
    """Is both the client's transport and its functions' `Connection`."""

    def __init__(self, engine: EngineThread) -> None:
        self._engine = engine

    def post(self, target: str, headers: Mapping[str, bytes], body: bytes) -> Future[Answer]:
        raw_headers = [(name.encode(), value) for name, value in headers.items()]
        raw_headers.append((b"content-length", b"%d" % len(body)))
        return self._engine.submit(Exchange("POST", target.encode(), raw_headers, body, _as_answer))

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if request.url.netloc != httpx.URL(URL).netloc:
            raise httpx.UnsupportedProtocol(
                "An embedded client reaches only its policy's upstreams, by their paths."
            )
        headers = [(name.lower(), value) for name, value in request.headers.raw]
        exchange = Exchange(request.method, request.url.raw_path, headers, request.read(), _as_response)
        try:
            return self._engine.submit(exchange).result()
        except BaseException:
            exchange.hang_up()
            raise

    def close(self) -> None:
        self._engine.close()


def _as_answer(status: int, headers: list[tuple[bytes, bytes]], body: bytes) -> Answer:
    return Answer(status, {name.decode(): value.decode("latin-1") for name, value in headers}, body)


def _as_response(status: int, headers: list[tuple[bytes, bytes]], body: bytes) -> httpx.Response:
    return httpx.Response(status, headers=headers, stream=httpx.ByteStream(body))
