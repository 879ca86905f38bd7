"""What a drill's agent calls: a real proxy, which one SIGKILL ends for many trials at once, or nothing."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import orjson

from onceward.drills.drill.errors import TrialError
from onceward.drills.drill.policy_copy import PolicyCopy
from onceward.drills.drill.relay import LARGEST_BODY_BYTES, Relay
from onceward.drills.drill.scratch_ledger import scratch_ledger
from onceward.drills.drill.tasks import run_to_completion
from onceward.drills.proxy_process import ProxyProcess
from onceward.model.messages import Request
from onceward.upstream.sender import Sender

API_TIMEOUT_S = 30

_OPERATIONS = "/v1/operations"
_CALLER_API = "/_onceward/v1"


class Target(Protocol):
    async def url_of(self, upstream: str) -> str: ...

    async def operation(self, workflow: str, step: str) -> dict[str, Any] | None:
        """As the operator API shows it, with its events."""

    async def approve(self, operation_id: str) -> None: ...

    async def crash(self, workflow: str) -> None: ...

    def leave(self, workflow: str) -> None:
        """This trial is over, so no kill need wait for it."""


class UnprotectedTarget:
    """The control, with no proxy between agent and relay: nothing is recorded, approved or killed."""

    def __init__(self, relay: Relay) -> None:
        self._relay = relay

    async def url_of(self, upstream: str) -> str:
        return self._relay.url_of(upstream)

    async def operation(self, workflow: str, step: str) -> None:
        return

    async def approve(self, operation_id: str) -> None:
        return

    async def crash(self, workflow: str) -> None:
        return

    def leave(self, workflow: str) -> None:
        return


class ProxyTarget:
    def __init__(
        self, policy: PolicyCopy, ledger_url: str, folder: Path, sender: Sender, victims: Collection[str]
    ) -> None:
        """`victims` are the workflows that the kill waits for."""
        self._policy = policy
        self._ledger_url = ledger_url
        self._folder = folder
        self._sender = sender
        self._awaited = set(victims)
        self._all_in_place = asyncio.Event()
        self._was_killed = False
        self._restarting = asyncio.Lock()
        self._proxy = self._new_proxy()

    async def start(self) -> None:
        await run_to_completion(asyncio.to_thread(self._proxy.start))

    def kill(self) -> None:
        self._proxy.kill()

    async def url_of(self, upstream: str) -> str:
        async with self._restarting:
            return self._proxy.url + self._policy.mounts[upstream]

    async def operation(self, workflow: str, step: str) -> dict[str, Any] | None:
        listed = await self._ask("GET", _OPERATIONS, f"workflow={workflow}")
        ids = [op["id"] for op in listed["data"] if op["step"] == step and not op["undoes"]]
        return await self._ask("GET", f"{_OPERATIONS}/{ids[0]}") if ids else None

    async def approve(self, operation_id: str) -> None:
        reason = b'{"reason": "A drill approves its own."}'
        await self._ask("POST", f"{_OPERATIONS}/{operation_id}/approve", body=reason)

    async def abort(self, workflow: str, within_s: float) -> dict[str, Any]:
        """The workflow once it has come to rest, or as it stands when the time is up."""
        reason = b'{"reason": "A drill audits its compensation."}'
        return await self._ask("POST", f"/v1/workflows/{workflow}/abort", body=reason, wait_s=ceil(within_s))

    async def verify(self, operation_id: str) -> bool | None:
        verdict = await self._ask("POST", f"{_CALLER_API}/operations/{operation_id}/verify")
        present: bool | None = verdict["present"]
        return present

    async def crash(self, workflow: str) -> None:
        self.leave(workflow)
        await self._all_in_place.wait()
        async with self._restarting:
            if not self._was_killed:
                self._was_killed = True
                self.kill()
                self._proxy = self._new_proxy()  # On new ports, since anything may take the old ones.
                await self.start()

    def leave(self, workflow: str) -> None:
        self._awaited.discard(workflow)
        if not self._awaited:
            self._all_in_place.set()

    def _new_proxy(self) -> ProxyProcess:
        # The policy and the ledger's URL may hold secrets, so neither is in a file or an argument.
        environment = {**self._policy.environment, "ONCEWARD_LEDGER": self._ledger_url}
        return ProxyProcess(
            ["--policy", "/dev/stdin", "--allow-data-loss"],
            self._folder,
            environment,
            standard_input=self._policy.text,
        )

    async def _ask(
        self, method: str, path: str, query: str = "", body: bytes = b"", wait_s: int = 0
    ) -> dict[str, Any]:
        async with self._restarting:
            proxy = self._proxy
        headers = [("content-type", "application/json"), ("prefer", f"wait={wait_s}")]
        as_caller = path.startswith(_CALLER_API)
        if not as_caller:
            headers.append(("authorization", f"Bearer {proxy.token}"))
        reply = await self._sender.send(
            proxy.url if as_caller else proxy.admin_url,
            Request(method, path, query, headers, body),
            ends_at=time.monotonic() + wait_s + API_TIMEOUT_S,
            buffer_bytes=LARGEST_BODY_BYTES,
        )
        if reply.failure and proxy is not self._proxy:
            return await self._ask(method, path, query, body, wait_s)  # The kill cut it short.
        if reply.failure or reply.response is None:
            raise TrialError(f"the proxy did not answer {method} {path}")
        if reply.response.status != 200:
            raise TrialError(f"the proxy answered {method} {path} with {reply.response.status}")
        return dict(orjson.loads(reply.response.body))


@asynccontextmanager
async def running_proxy(
    policy: PolicyCopy, ledger_url: str | None, sender: Sender, victims: Collection[str]
) -> AsyncIterator[ProxyTarget]:
    """A running proxy on a scratch ledger. Neither outlives the block."""
    async with scratch_ledger(ledger_url) as scratch_url:
        with TemporaryDirectory(prefix="onceward-drill-") as folder:
            stage = ProxyTarget(policy, scratch_url, Path(folder), sender, victims)
            try:
                await stage.start()
                yield stage
            finally:
                stage.kill()
