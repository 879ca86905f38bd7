"""What a drill's agent sends its calls to: a real proxy, or, in a control, the relay with no proxy at all.

Both have the same interface, so a trial and its control run exactly the same agent and the same fault.
"""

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

OperationJson = dict[str, Any]
"""An operation as the operator API shows it."""


class AgentTarget(Protocol):
    """Where an agent's calls go, and what a trial can ask of whatever is there."""

    async def url_of(self, upstream: str) -> str:
        """Return the base URL at which the agent calls this upstream."""

    async def find_operation(self, workflow: str, step: str) -> OperationJson | None:
        """Return the operation that a step created, with its events, or None if none was recorded."""

    async def approve(self, operation_id: str) -> None:
        """Approve an operation, as an operator would."""

    async def crash(self, workflow: str) -> None:
        """Wait until every trial is ready for the kill, and return once the proxy has been restarted."""

    def allow_kill(self, workflow: str) -> None:
        """Stop the kill from waiting for this workflow, because its trial is ready or has ended."""


class UnprotectedTarget:
    """The target of a control. The agent calls the relay, so nothing is recorded, approved or killed."""

    def __init__(self, relay: Relay) -> None:
        self._relay = relay

    async def url_of(self, upstream: str) -> str:
        return self._relay.url_of(upstream)

    async def find_operation(self, workflow: str, step: str) -> None:
        return

    async def approve(self, operation_id: str) -> None:
        return

    async def crash(self, workflow: str) -> None:
        return

    def allow_kill(self, workflow: str) -> None:
        return


class ProxyTarget:
    """A real `onceward serve` process, which many trials share.

    The proxy is killed at most once. Each workflow in `kill_waits_for` gets to the moment at which its fault
    wants the crash and waits there, and then one SIGKILL serves them all.
    """

    def __init__(
        self,
        policy: PolicyCopy,
        ledger_url: str,
        folder: Path,
        sender: Sender,
        kill_waits_for: Collection[str],
    ) -> None:
        self._policy = policy
        self._ledger_url = ledger_url
        self._folder = folder
        self._sender = sender
        self._kill_waits_for = set(kill_waits_for)
        self._ready_to_kill = asyncio.Event()
        self._was_killed = False
        self._restarting = asyncio.Lock()
        """Held during the restart, so that nobody reads the address of a proxy that is not yet up."""
        self._proxy = self._new_proxy()

    async def start(self) -> None:
        await run_to_completion(asyncio.to_thread(self._proxy.start))

    def kill(self) -> None:
        self._proxy.kill()

    async def url_of(self, upstream: str) -> str:
        async with self._restarting:
            return self._proxy.url + self._policy.mounts[upstream]

    async def find_operation(self, workflow: str, step: str) -> OperationJson | None:
        listed = await self._call_api("GET", _OPERATIONS, f"workflow={workflow}")
        ids = [op["id"] for op in listed["data"] if op["step"] == step and not op["undoes"]]
        return await self._call_api("GET", f"{_OPERATIONS}/{ids[0]}") if ids else None

    async def approve(self, operation_id: str) -> None:
        reason = b'{"reason": "A drill approves its own."}'
        await self._call_api("POST", f"{_OPERATIONS}/{operation_id}/approve", body=reason)

    async def abort(self, workflow: str, within_s: float) -> dict[str, Any]:
        """Abort a workflow, and return it once its undos have ended or `within_s` has passed."""
        reason = b'{"reason": "A drill audits its undos."}'
        path = f"/v1/workflows/{workflow}/abort"
        return await self._call_api("POST", path, body=reason, wait_s=ceil(within_s))

    async def verify(self, operation_id: str) -> bool | None:
        """Return whether the operation's probe finds its effect, or None if the probe cannot tell."""
        verdict = await self._call_api("POST", f"{_CALLER_API}/operations/{operation_id}/verify")
        present: bool | None = verdict["present"]
        return present

    async def crash(self, workflow: str) -> None:
        self.allow_kill(workflow)
        await self._ready_to_kill.wait()
        async with self._restarting:
            if not self._was_killed:
                self._was_killed = True
                self.kill()
                # The new proxy takes new ports, since any other process may have taken the old ones.
                self._proxy = self._new_proxy()
                await self.start()

    def allow_kill(self, workflow: str) -> None:
        self._kill_waits_for.discard(workflow)
        if not self._kill_waits_for:
            self._ready_to_kill.set()

    def _new_proxy(self) -> ProxyProcess:
        # The policy and the ledger's URL may hold secrets, so neither is put in a file or an argument.
        environment = {**self._policy.environment, "ONCEWARD_LEDGER": self._ledger_url}
        return ProxyProcess(
            ["--policy", "/dev/stdin", "--allow-data-loss"],
            self._folder,
            environment,
            standard_input=self._policy.text,
        )

    async def _call_api(
        self, method: str, path: str, query: str = "", body: bytes = b"", wait_s: int = 0
    ) -> dict[str, Any]:
        """Call the proxy's caller API or operator API, as `path` requires. Raises TrialError unless 200."""
        async with self._restarting:
            proxy = self._proxy
        headers = [("content-type", "application/json"), ("prefer", f"wait={wait_s}")]
        is_caller_api = path.startswith(_CALLER_API)
        if not is_caller_api:
            headers.append(("authorization", f"Bearer {proxy.token}"))
        reply = await self._sender.send(
            proxy.url if is_caller_api else proxy.admin_url,
            Request(method, path, query, headers, body),
            ends_at=time.monotonic() + wait_s + API_TIMEOUT_S,
            buffer_bytes=LARGEST_BODY_BYTES,
        )
        if reply.failure and proxy is not self._proxy:
            # The kill cut the request short, so ask the restarted proxy.
            return await self._call_api(method, path, query, body, wait_s)
        if reply.failure or reply.response is None:
            raise TrialError(f"the proxy did not answer {method} {path}")
        if reply.response.status != 200:
            raise TrialError(f"the proxy answered {method} {path} with {reply.response.status}")
        return dict(orjson.loads(reply.response.body))


@asynccontextmanager
async def running_proxy(
    policy: PolicyCopy, ledger_url: str | None, sender: Sender, kill_waits_for: Collection[str] = ()
) -> AsyncIterator[ProxyTarget]:
    """Start a proxy on a scratch ledger beside `ledger_url`. Both are removed when the block ends."""
    async with scratch_ledger(ledger_url) as scratch_url:
        with TemporaryDirectory(prefix="onceward-drill-") as folder:
            target = ProxyTarget(policy, scratch_url, Path(folder), sender, kill_waits_for)
            try:
                await target.start()
                yield target
            finally:
                target.kill()
