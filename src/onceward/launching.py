"""One launch of a command behind the forward proxy: `onceward run`, without its signals and printing.

Enter `open_launch`, start the command with `Launch.start`, and give it to `Launch.wait`.
"""

import asyncio
import os
import secrets
import subprocess
import tempfile
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from starlette.types import ASGIApp

from onceward import app
from onceward.engine.engine import Engine
from onceward.engine.held_writes import HeldWrites
from onceward.logs import Log
from onceward.model.ledger_errors import LedgerError, LedgerUnavailable
from onceward.model.records import Operation
from onceward.model.snapshot import Changes, Command
from onceward.model.states import State
from onceward.policy.command_words import command_in_folder
from onceward.policy.loading.launching import ORIGINS_WITH_RULES_VARIABLE
from onceward.policy.schema import Policy
from onceward.proxy.forward import environment as variables
from onceward.proxy.forward.authority import new_authority
from onceward.proxy.forward.door import ForwardDoor, LaunchNames
from onceward.proxy.forward.listener import Listener
from onceward.proxy.forward.outbound import Address, OuterProxies
from onceward.proxy.forward.passing import Passage
from onceward.rules.launches import BeginLaunch, EndLaunch, running_launches
from onceward.transports import egress_of
from onceward.upstream.pool import Egress
from onceward.upstream.sender import Sender
from onceward.wire.certificates import Certificates, PemFiles

SIGN_OF_LIFE_POLL_S = 0.1
OBSERVERS_PATIENCE_S = 2.0
"""How long a launch that only observes waits for the ledger to record its beginning or its end."""

T = TypeVar("T")

log = Log(__name__)


@dataclass(slots=True)
class Launch:
    engine: Engine
    door: ForwardDoor
    names: LaunchNames
    is_continued: bool
    """The workflow was inferred, and is that of an earlier launch."""
    environment: dict[str, str]
    """The command's whole environment."""
    _command: Sequence[str]
    _listener: Listener
    _end: EndLaunch
    _held: HeldWrites
    is_finished: bool = False
    """The command has exited with 0 and left no write unsettled or unanswered, so no launch continues it."""
    _has_ended: bool = False
    _unanswered: set[str] = field(default_factory=set)

    def start(self, **options: Any) -> subprocess.Popen[bytes]:
        """Start the command. `options` go to `Popen`. Raises `OSError`."""
        return subprocess.Popen(self._command, env=self.environment, **options)

    async def wait(self, child: subprocess.Popen[bytes]) -> int:
        """Wait for the command to end, finish its writes, and return its status as a shell would."""
        status = await asyncio.to_thread(child.wait)
        if status:  # Its retry may begin while the writes are still being finished.
            await self.end(is_clean=False)
        await self._listener.wait_for_hang_ups()
        if not self.engine.policy.observe:
            await self.engine.ledger.idle()
        # A command may ignore a refusal and exit with 0. A new workflow would then send the held call.
        if self._unanswered or self._held.keys:
            await self.end(is_clean=False)
        is_all_stored = await app.stop_engine(self.engine)
        await self.end(is_clean=is_all_stored and not self._unanswered)
        return status if status >= 0 else 128 - status

    async def end(self, *, is_clean: bool) -> None:
        """Record the launch's end, unless that has been done."""
        if not self._has_ended:
            self._has_ended = True
            try:
                self.is_finished = await _submit(self.engine, replace(self._end, is_clean=is_clean))
            except LedgerError as error:
                log.error(f"The end of this launch was not recorded, so the next may continue it. {error}")

    def note_commit(self, changes: Changes) -> None:
        """Keep track of the workflow's writes whose outcome the command has missed."""
        for op in changes.records.values():
            if isinstance(op, Operation) and op.workflow == self.names.workflow and not op.record_only:
                is_missed = op.caller_unaware and op.state is not State.NOT_EXECUTED
                (self._unanswered.add if is_missed else self._unanswered.discard)(op.id)


@asynccontextmanager
async def open_launch(
    policy: Policy,
    ledger: str,
    command: Sequence[str],
    *,
    workflow: str | None = None,
    environment: Mapping[str, str] = os.environ,
    outer: OuterProxies | None = None,
    wrap_door: Callable[[ASGIApp], ASGIApp] = lambda door: door,
    wrap_sender: Callable[[Sender], Sender] = lambda sender: sender,
) -> AsyncIterator[Launch]:
    """A launch whose proxy is listening, and whose command is ready to be started.

    `policy` comes from `policy_for_launch`. A drill gives `outer` and the two wrappers. Raises
    `LedgerError`, or `ValueError` if the environment names a proxy or a CA that cannot be used.
    """
    outer = outer or OuterProxies(environment)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="onceward-run-")))
        roots = variables.trusted_roots(environment)
        trusted = _as_certificates(roots, folder / "roots.pem")
        egress = _egress(policy, outer, trusted)
        engine = await stack.enter_async_context(
            app.open_engine(policy, ledger, egress=egress, wrap_sender=wrap_sender)
        )

        # The engine's process names the run, and its heartbeat shows that the launch is running.
        process, new_workflow = engine.process, workflow or new_workflow_name()
        command_id = command_in_folder(command)
        chosen = await _begin(engine, BeginLaunch(command_id, process, new_workflow, workflow is not None))
        names = LaunchNames(chosen, is_inferred=workflow is None, run=f"launch-{process}")

        passage = Passage(outer, trusted)
        stack.push_async_callback(passage.close)
        door = ForwardDoor(engine, names, egress, passage)
        authority = new_authority(
            {each.host for each, origin in door.guarded.items() if origin.startswith("https:")}
        )
        listener = Listener(door, wrap_door(door), authority.context)
        stack.push_async_callback(listener.close)
        with_rules = sorted(policy.origins_with_rules)
        childs_environment = {
            **environment,
            **variables.write_bundles(environment, roots, authority.certificate, folder),
            **variables.proxy_variables(
                environment, listener.url, [*door.guarded, *map(Address.of, with_rules)]
            ),
            ORIGINS_WITH_RULES_VARIABLE: " ".join(with_rules),
        }
        end = EndLaunch(command_id, process, chosen, is_clean=False)
        is_continued, held = chosen != new_workflow, HeldWrites(chosen)
        launch = Launch(engine, door, names, is_continued, childs_environment, command, listener, end, held)
        if is_continued:
            engine.on_answer = held.note
        engine.ledger.listen(launch.note_commit)
        try:
            yield launch
        finally:
            await launch.end(is_clean=False)
            if not engine.stopping.is_set():  # The writes must be finished before their requests are ended.
                await app.stop_engine(engine)


def new_workflow_name() -> str:
    """The name has nothing of the command, which may hold secrets."""
    return f"run-{secrets.token_hex(6)}"


def _as_certificates(roots: bytes, file: Path) -> Certificates:
    file.write_bytes(roots)
    try:
        return Certificates(PemFiles(file))
    except ValueError:
        raise ValueError("SSL_CERT_FILE or another CA variable names a damaged certificate.") from None


def _egress(policy: Policy, outer: OuterProxies, trusted: Certificates) -> dict[str, Egress]:
    """Return how each upstream and receiver is reached. The policy comes before the environment."""
    own = egress_of(policy)
    egress = {}
    for url in (*own, *(each.url for each in policy.notify)):
        certificates, proxy = (own[url].certificates, own[url].proxy) if url in own else (None, None)
        if certificates and not certificates.files.ca:
            certificates = Certificates(replace(certificates.files, ca=trusted.files.ca))
        proxy = proxy or outer.proxy_for(url.partition(":")[0].lower(), Address.of(url), is_guarded=True)
        egress[url] = Egress(certificates or trusted, proxy)
    return egress


async def _begin(engine: Engine, launch: BeginLaunch) -> str:
    """Record the launch, and return its workflow. One that only observes goes ahead without the ledger."""
    try:
        if not launch.is_named:
            await _wait_for_signs_of_life(engine, launch.command)
        return await _submit(engine, launch)
    except LedgerError:
        if not engine.policy.observe:
            raise
        return launch.workflow


async def _submit(engine: Engine, command: Command[T]) -> T:
    try:
        async with asyncio.timeout(OBSERVERS_PATIENCE_S if engine.policy.observe else None):
            return await engine.ledger.submit(command)
    except TimeoutError:
        raise LedgerUnavailable("The ledger did not answer in time.") from None


async def _wait_for_signs_of_life(engine: Engine, command_id: str) -> None:
    """Wait until each launch of the command that seems to be running has had a heartbeat, or is dead."""
    question = partial(running_launches, command_id)
    silent = await engine.ledger.read(question)
    while silent:
        await asyncio.sleep(SIGN_OF_LIFE_POLL_S)
        silent = dict(silent.items() & (await engine.ledger.read(question)).items())
