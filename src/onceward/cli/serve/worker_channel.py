"""Carries the steps of a reload from the supervisor to a worker, over a pair of sockets that only they have.

A message is a pickle behind its length. The supervisor sends a step's name and its argument, and waits for
the result.
"""

import asyncio
import pickle
import socket
import struct
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from onceward.cli.serve.policy_checks import ServeOptions, UnservablePolicy
from onceward.cli.serve.policy_switch import Candidate, PolicySwitch
from onceward.engine.renames import Name
from onceward.logs import Log
from onceward.policy.document import YamlDocument
from onceward.policy.loading import PolicyError
from onceward.policy.substitution import Substitution

STEP_TIMEOUT_S = 30.0
"""A worker that takes longer is stuck, and would keep all the others on the old policy."""
_LENGTH = struct.Struct("!I")

log = Log(__name__)


class WorkerChannel:
    """A worker as the supervisor's `Reloadable`.

    One that has ended or is stopping is passed over, since its replacement gets the last good policy.
    """

    def __init__(self, channel: socket.socket, worker: BaseProcess) -> None:
        channel.setblocking(False)
        self._channel, self._worker = channel, worker

    async def prepare(self, candidate: Candidate) -> str | None:
        # A loaded policy holds compiled expressions, which cannot be pickled.
        reason = await self._ask("prepare", candidate.document, candidate.served.policy.substitution)
        return str(reason) if reason else None

    async def stop_writes(self, names: set[Name]) -> bool:
        """A worker that is stopping may have such a write under way, so no answer counts as false."""
        return await self._ask("stop_writes", names) is True

    async def apply(self, first_origins: dict[str, str]) -> None:
        await self._ask("apply", first_origins)

    async def abandon(self) -> None:
        await self._ask("abandon")

    async def _ask(self, step: str, *arguments: object) -> object:
        try:
            async with asyncio.timeout(STEP_TIMEOUT_S):
                await _send(self._channel, (step, arguments))
                return await _receive(self._channel)
        except TimeoutError:
            log.error("A worker did not answer during a reload, and is being killed.", pid=self._worker.pid)
            self._worker.kill()
        except ConnectionError:
            pass
        return None


async def follow_supervisor(channel: socket.socket, switch: PolicySwitch, options: ServeOptions) -> None:
    """Take each step that the supervisor sends, until cancelled."""

    async def prepare(document: YamlDocument, substitution: Substitution) -> str | None:
        try:
            return await switch.prepare(
                await asyncio.to_thread(Candidate.load, document, substitution, options)
            )
        except (PolicyError, UnservablePolicy) as error:  # A certificate may have changed meanwhile.
            return str(error)

    channel.setblocking(False)
    with channel, suppress(ConnectionError):
        while True:
            step, arguments = await _receive(channel)
            await _send(channel, await (prepare if step == "prepare" else getattr(switch, step))(*arguments))


async def _send(channel: socket.socket, message: object) -> None:
    data = pickle.dumps(message)
    await asyncio.get_running_loop().sock_sendall(channel, _LENGTH.pack(len(data)) + data)


async def _receive(channel: socket.socket) -> Any:
    (length,) = _LENGTH.unpack(await _read_exactly(channel, _LENGTH.size))
    return pickle.loads(await _read_exactly(channel, length))


async def _read_exactly(channel: socket.socket, length: int) -> bytes:
    data = b""
    while len(data) < length:
        if not (piece := await asyncio.get_running_loop().sock_recv(channel, length - len(data))):
            raise ConnectionResetError
        data += piece
    return data
