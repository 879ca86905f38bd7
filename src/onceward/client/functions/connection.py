"""The way to the caller API for guarded functions.

A request returns a future, so that threads and tasks wait for it alike, and neither can break it off.
"""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextvars import copy_context
from threading import Lock, Thread
from typing import Any, NamedTuple, Protocol, TypeVar

import httpx

T = TypeVar("T")


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    content: bytes


class Connection(Protocol):
    def post(self, target: str, headers: Mapping[str, bytes], body: bytes) -> Future[Answer]:
        """`target` is a path with its query. The future fails only with an error of httpx's."""

    def close(self) -> None: ...


class HttpConnection:
    """Reaches a proxy. It does not share its client's pool, where a heartbeat could wait for a free place."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = {
            **options,
            "limits": httpx.Limits(max_connections=None, max_keepalive_connections=20),
        }
        self._lock = Lock()
        self._client: httpx.Client | None = None

    def post(self, target: str, headers: Mapping[str, bytes], body: bytes) -> Future[Answer]:
        def send() -> Answer:
            with self._lock:
                client = self._client = self._client or httpx.Client(**self._options)
            raw_headers = [(name.encode(), value) for name, value in headers.items()]
            response = client.post(target, headers=raw_headers, content=body, follow_redirects=False)
            # An answer from a load balancer, or from a server at the wrong port, must not pass for a replay.
            is_ours = "onceward-refusal" in response.headers or "onceward-operation" in response.headers
            if not (is_ours or response.status_code == httpx.codes.NO_CONTENT):
                message = f"The answer {response.status_code} from {client.base_url} is not Onceward's."
                raise httpx.HTTPStatusError(message, request=response.request, response=response)
            return Answer(response.status_code, response.headers, response.content)

        return in_thread(send)

    def close(self) -> None:
        with self._lock:
            client, self._client = self._client, None
        if client:
            client.close()


def running_future() -> Future[Any]:
    """Return a future that cannot be cancelled."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future


def in_thread(work: Callable[[], T]) -> Future[T]:
    """Do the work on a new daemon thread. A pool would refuse it once the main thread has returned."""
    future = running_future()

    def run() -> None:
        try:
            result = work()
        except BaseException as error:
            future.set_exception(error)
        else:
            future.set_result(result)

    Thread(target=copy_context().run, args=[run], name="onceward", daemon=True).start()
    return future
