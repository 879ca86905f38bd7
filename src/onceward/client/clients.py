"""`Client` and `AsyncClient`, the httpx clients for the proxy.

The two classes only send and wait. Their logic is shared: `headers` names the calls, `retries` decides when
to try again, `workflow_api` holds the calls to the proxy's own API, and `functions` guards functions.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any, TypeVar, overload

import httpx

from onceward.client import confirmations, workflow_api
from onceward.client.answers import raise_for_refusal, refusal_class_of
from onceward.client.functions.connection import Connection, HttpConnection, in_thread
from onceward.client.functions.program import Program
from onceward.client.functions.running import Errors
from onceward.client.headers import OncewardHeaders
from onceward.client.identity import workflow
from onceward.client.refusals import Refusal
from onceward.client.retries import RETRYABLE_ERRORS, Retries
from onceward.client.workflow_api import DEFAULT_WAIT_S, ApiCalls, Result

# The timeout allows for the proxy's defaults: 30 s for an attempt, and 30 s more for its recovery.
# `trust_env` is off because an HTTP proxy that the environment names would see the caller's token.
_HTTPX_DEFAULTS = {"timeout": httpx.Timeout(90, connect=5), "trust_env": False}

_OPTIONS_WITH_CODE = ("event_hooks", "mounts", "transport")
"""On an `AsyncClient` these hold async code, which the threads of a guarded function cannot run."""

OtherClient = TypeVar("OtherClient")
Guarded = TypeVar("Guarded", bound=Callable[..., Any])


class _ClientBase:
    """What both clients add to httpx, apart from the methods that send."""

    def __init__(self, url: str, *, token: str | None = None, retries: int = 3, **options: Any) -> None:
        """Create a client for the proxy at `url`. Nothing is sent yet.

        url:      The proxy's caller port, as scheme, host and port: `http://127.0.0.1:8470`.
        token:    The caller's token, for a policy that has `callers`.
        retries:  How many times a call may be tried again after its first try.
        options:  Passed to httpx. `timeout` defaults to 90 s (5 s to connect), and `trust_env` to False.
        """
        if not isinstance(retries, int) or retries < 0:
            raise ValueError(f"retries must be a whole number from 0, not {retries!r}.")
        self._retries = retries
        self._onceward_headers = OncewardHeaders(url, token)
        options = {**_HTTPX_DEFAULTS, **options, "base_url": url}
        super().__init__(**options)
        self._onceward_headers.attach(self)
        self._options = options
        self._program = Program(self._connector(options), {"onceward-token": token.encode()} if token else {})

    @overload
    def once(
        self,
        function: Guarded,
        /,
        *,
        name: str | None = None,
        intent: str | Sequence[str] | None = None,
        probe: Callable[..., Any] | None = None,
        undo: Callable[..., Any] | None = None,
        not_executed: Errors = (),
        settle_s: float = 60,
    ) -> Guarded: ...

    @overload
    def once(
        self,
        /,
        *,
        name: str | None = None,
        intent: str | Sequence[str] | None = None,
        probe: Callable[..., Any] | None = None,
        undo: Callable[..., Any] | None = None,
        not_executed: Errors = (),
        settle_s: float = 60,
    ) -> Callable[[Guarded], Guarded]: ...

    def once(
        self,
        function: Callable[..., Any] | None = None,
        /,
        *,
        name: str | None = None,
        intent: str | Sequence[str] | None = None,
        probe: Callable[..., Any] | None = None,
        undo: Callable[..., Any] | None = None,
        not_executed: Errors = (),
        settle_s: float = 60,
    ) -> Callable[..., Any]:
        """Guard a plain or async function, so that a retry gets the first call's result and does not run.

            @guard.once
            def send_mail(to: str, subject: str) -> str: ...

        name:          What the ledger calls it. Default: its module and qualified name, or a script's path.
        intent:        The parameters that identify the action. A retry that changes another is refused.
        probe:         Finds out whether a call took effect. It returns the result, or None if there is none.
        undo:          Reverses a call when its workflow is aborted.
        not_executed:  The exceptions that mean that nothing happened. Any other leaves the call unknown.
        settle_s:      How long an effect may take to show. Only after that is a probe's None believed.

        A probe or an undo takes any of the function's parameters, by name. An undo may take one more, which
        is the result. A call needs a `workflow`, and may raise a `Refusal`.
        """
        from onceward.client.functions.once import Settings, guard  # This loads pydantic, which is slow.

        if isinstance(self, httpx.AsyncClient) and (option := _async_option_in(self._options)):
            raise TypeError(f"Guarded functions cannot use an async `{option}`. Use `once` of a `Client`.")
        settings = Settings(name, intent, probe, undo, not_executed, settle_s)
        decorate = partial(guard, settings=settings, program=self._program, retries=self._retries)
        return decorate if function is None else decorate(function)

    def attach(self, client: OtherClient) -> OtherClient:
        """Make another HTTP client name its calls to the proxy, and return that client.

        `client` is a `requests.Session`, or a sync or async client of httpx or httpx2, such as one to hand to
        an SDK. It gains only the `Onceward-*` headers. Its retries stay its own, and a refusal is a response
        until you call `raise_for_refusal`. Attach it after mounting adapters or setting event hooks.
        """
        self._onceward_headers.attach(client)
        return client

    def _connector(self, options: dict[str, Any]) -> Callable[[], Connection]:
        return partial(HttpConnection, options)

    def _is_refusal(self, response: httpx.Response) -> bool:
        return (
            self._onceward_headers.is_proxy(response.url) and refusal_class_of(response.headers) is not None
        )


class Client(_ClientBase, httpx.Client):
    """An `httpx.Client` for the proxy, which names its calls, retries when that is safe, and raises refusals.

        proxy = Client("http://127.0.0.1:8470")
        with workflow("order-1042"):
            charge = proxy.post("/v1/charges", json={"customer": "cus_1", "amount": 1250})

    The upstream's own response is returned whatever its status, as httpx would. If Onceward answers in the
    upstream's place, a `Refusal` is raised. A method that is given no `name` acts on the current workflow.
    """

    def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        """Send a request as httpx does. A call to the proxy is also retried if safe, and may raise `Refusal`.

        It is retried after a refusal that invites a retry. It is retried after a timeout or a broken
        connection only if it has a workflow or an `Idempotency-Key`, by which the proxy recognises it.
        """
        if not self._onceward_headers.is_proxy(request.url):
            return super().send(request, **options)
        request.read()  # Keep the whole body: a retry with only the rest of a stream would be another call.
        retries = Retries(self._retries, request)
        while True:
            try:
                response = super().send(request, **options)
                if self._is_refusal(response):
                    response.read()
                    raise_for_refusal(response)
                confirmations.note_response(response)
                return response
            except RETRYABLE_ERRORS as error:
                time.sleep(retries.pause_s(error))

    def brief(self, name: str | None = None) -> str:
        """Return a short text for a model's prompt: what is done, unknown, waiting and forbidden.

        The text is empty if the workflow has not begun.
        """
        return self._run(workflow_api.brief(name))

    def commit(self, name: str | None = None, *, wait_s: float = DEFAULT_WAIT_S) -> None:
        """Make the workflow final, and return once the commit has finished.

        Raises `InProgress` if it has not finished after `wait_s` seconds. The proxy carries on, and you can
        call again to wait longer. Raises `NotFound` if the proxy has never seen the workflow.
        """
        self._run(workflow_api.commit(name, wait_s))

    def abort(self, name: str | None = None, *, wait_s: float = DEFAULT_WAIT_S) -> None:
        """Undo the workflow's writes, and return once the abort has finished.

        Raises `InProgress` if it has not finished after `wait_s` seconds. The proxy carries on, and you can
        call again to wait longer. Raises `WrongState` if effects remain.
        """
        self._run(workflow_api.abort(name, wait_s))

    @contextmanager
    def child(self, name: str) -> Iterator[str]:
        """Put the calls inside the block in a child of the current workflow, such as a sub-agent's.

        Yields the child's name, `parent/name`. The child can be aborted without its parent. Each time that
        the block is entered, the child has a new run.
        """
        with workflow(self._run(workflow_api.create_child(name))) as full_name:
            yield full_name

    @contextmanager
    def transaction(self, name: str | None = None) -> Iterator[str]:
        """Run the block as a workflow that commits on a clean exit and aborts on an error. Yields its name.

            with proxy.transaction("trip-77"):
                proxy.post("/flights", json=flight).raise_for_status()
                proxy.post("/hotels", json=hotel).raise_for_status()

        A cancellation, a timeout, a connection error or a `NotYet` leaves the workflow open. Run it again
        under the same name: what was done is replayed, and the rest is sent. An abort is final, so a new
        attempt needs a new name. If an invariant denies the commit, the workflow is aborted and `Denied` is
        raised.

        The block begins a run as `workflow` does. So to run it again, leave every block of that workflow.
        """
        with workflow(self._run(workflow_api.begin_transaction(name))) as workflow_name:
            try:
                yield workflow_name
            except Exception as error:
                self._run(workflow_api.abort_if_final(workflow_name, error))
                raise
            self._run(workflow_api.commit_transaction(workflow_name))

    def close(self) -> None:
        """Close the connections, once the probes and undos that are under way have finished."""
        self._program.close()
        super().close()

    def __exit__(self, *error: Any) -> None:
        self._program.close()
        super().__exit__(*error)

    def _run(self, calls: ApiCalls[Result]) -> Result:
        """Make each request that `calls` yields, give it the response or refusal, and return its result."""
        try:
            call = next(calls)
            while True:
                try:
                    with self._program.awaiting_workflow():
                        response = self.request(**call)
                    call = calls.send(response)
                except Refusal as refusal:
                    call = calls.throw(refusal)
        except StopIteration as end:
            result: Result = end.value
            return result


class AsyncClient(_ClientBase, httpx.AsyncClient):
    """An `httpx.AsyncClient` for the proxy, which does under asyncio all that `Client` does.

        async with AsyncClient("http://127.0.0.1:8470") as proxy:
            with workflow("order-1042"):
                charge = await proxy.post("/v1/charges", json={"customer": "cus_1", "amount": 1250})

    Await `brief`, `commit` and `abort`, and enter `transaction` and `child` with `async with`.
    """

    async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        """Send a request, retrying when that is safe and raising refusals. See `Client.send`."""
        if not self._onceward_headers.is_proxy(request.url):
            return await super().send(request, **options)
        await request.aread()
        retries = Retries(self._retries, request)
        while True:
            try:
                response = await super().send(request, **options)
                if self._is_refusal(response):
                    await response.aread()
                    raise_for_refusal(response)
                confirmations.note_response(response)
                return response
            except RETRYABLE_ERRORS as error:
                await asyncio.sleep(retries.pause_s(error))

    async def brief(self, name: str | None = None) -> str:
        """Return what is done, unknown, waiting and forbidden, for a model's prompt. See `Client.brief`."""
        return await self._run(workflow_api.brief(name))

    async def commit(self, name: str | None = None, *, wait_s: float = DEFAULT_WAIT_S) -> None:
        """Make the workflow final, waiting up to `wait_s` seconds for that. See `Client.commit`."""
        await self._run(workflow_api.commit(name, wait_s))

    async def abort(self, name: str | None = None, *, wait_s: float = DEFAULT_WAIT_S) -> None:
        """Undo the workflow's writes, waiting up to `wait_s` seconds for that. See `Client.abort`."""
        await self._run(workflow_api.abort(name, wait_s))

    @asynccontextmanager
    async def child(self, name: str) -> AsyncIterator[str]:
        """Put the calls inside the block in a child of the current workflow. See `Client.child`."""
        with workflow(await self._run(workflow_api.create_child(name))) as full_name:
            yield full_name

    @asynccontextmanager
    async def transaction(self, name: str | None = None) -> AsyncIterator[str]:
        """Commit the workflow on a clean exit, and abort it on an error. See `Client.transaction`."""
        with workflow(await self._run(workflow_api.begin_transaction(name))) as workflow_name:
            try:
                yield workflow_name
            except Exception as error:
                await self._run(workflow_api.abort_if_final(workflow_name, error))
                raise
            await self._run(workflow_api.commit_transaction(workflow_name))

    async def aclose(self) -> None:
        """Close the connections, once the probes and undos that are under way have finished."""
        await self._close_program()
        await super().aclose()

    async def __aexit__(self, *error: Any) -> None:
        await self._close_program()
        await super().__aexit__(*error)

    async def _close_program(self) -> None:
        if self._program.has_functions:  # It waits on a thread, since an async undo may need this loop.
            await asyncio.wrap_future(in_thread(self._program.close))

    async def _run(self, calls: ApiCalls[Result]) -> Result:
        try:
            call = next(calls)
            while True:
                try:
                    with self._program.awaiting_workflow():
                        response = await self.request(**call)
                    call = calls.send(response)
                except Refusal as refusal:
                    call = calls.throw(refusal)
        except StopIteration as end:
            result: Result = end.value
            return result


def _async_option_in(options: dict[str, Any]) -> str | None:
    auth = options.get("auth")
    if isinstance(auth, httpx.Auth) and type(auth).async_auth_flow is not httpx.Auth.async_auth_flow:
        return "auth"
    return next(filter(options.get, _OPTIONS_WITH_CODE), None)
