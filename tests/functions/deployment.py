"""Programs that guard the functions of `effects`, each in a process of its own, on one ledger."""

import multiprocessing
import os
import signal
import textwrap
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.managers import BaseManager

import pytest

from onceward import embedded
from onceward.client import Client, workflow
from tests.functions.effects import effects_in
from tests.support.proxy import Proxy
from tests.support.waiting import eventually

MODES = ["embedded", "sidecar"]
MODES_WITH_SLOW_SIDECAR = ["embedded", pytest.param("sidecar", marks=pytest.mark.slow)]
NO_SETTINGS = "{version: 1, upstreams: {functions: {}}}"


class _Agent:
    """What runs in a program's process. Each call of a method has a thread, and a run, of its own."""

    def __init__(self, log_file, sidecar_url, ledger_url, policy_file, effects, settle_s):
        with log_file.open("w") as log:
            os.dup2(log.fileno(), 2)
        self._guard = guard = Client(sidecar_url) if sidecar_url else embedded(ledger_url, policy_file)
        declared = {
            "mail": (effects.send_mail, {}),
            "row": (effects.insert_row, {"undo": effects.delete_row}),
            "probed_mail": (effects.send_mail, {"probe": effects.find_mail}),
            "probed_row": (effects.insert_row, {"probe": effects.find_row, "undo": effects.delete_row}),
        }
        self._functions = {
            name: guard.once(function, name=name, settle_s=settle_s, **options)
            for name, (function, options) in declared.items()
        }

    def call(self, function, order, workflow_name=None):
        with workflow(workflow_name or order):
            return self._functions[function](order)

    def post(self, path, workflow_name):
        with workflow(workflow_name):
            return self._guard.post(path, json={}).raise_for_status().json()

    def abort(self, workflow_name):
        self._guard.abort(workflow_name)

    def show(self, workflow_name):
        return self._guard.get(f"/_onceward/v1/workflows/{workflow_name}").json()

    def pid(self):
        return os.getpid()


class _AgentProcess(BaseManager):
    """Passes calls to an `_Agent`, and its results and exceptions back."""


_AgentProcess.register("Agent", _Agent)


class Program:
    """A program as its test sees it. A call's workflow is named after its order, unless one is given."""

    def __init__(self, folder, *settings):
        self._log_file = folder / f"program-{uuid.uuid4().hex[:8]}.log"
        self._threads = ThreadPoolExecutor(32)
        # This is the fork server of `tests.support.forking`, which has usually imported Onceward already.
        self._process = _AgentProcess(ctx=multiprocessing.get_context("forkserver"))
        self._process.start()
        agent = self._process.Agent(self._log_file, *settings)
        self.call, self.post, self.abort, self.show = agent.call, agent.post, agent.abort, agent.show
        self.pid = agent.pid()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        log = self._log_file.read_text()
        assert "Traceback" not in log, log

    def begin(self, *call):
        """Like `call`, but returns a future."""
        return self._threads.submit(self.call, *call)

    def begin_abort(self, workflow_name):
        return self._threads.submit(self.abort, workflow_name)

    def operation(self, order):
        [operation] = self.show(order)["operations"]
        return operation

    def wait_for_state(self, order, state):
        eventually(lambda: self.operation(order)["state"] == state)

    def kill(self):
        if pid := self.pid:
            self.pid = None
            os.kill(pid, signal.SIGKILL)
            self._process.join()
            self._threads.shutdown()


class Deployment:
    def __init__(self, folder, ledger_url, mode, policy, running):
        self._folder, self._ledger_url, self._policy, self._running = folder, ledger_url, policy, running
        self._policy_file = folder / "policy.yaml" if policy else None
        if policy:
            self._policy_file.write_text(textwrap.dedent(policy))
        self.effects = running.enter_context(effects_in(folder / "effects"))
        self.sidecar = self.serve() if mode == "sidecar" else None

    def serve(self, *flags):
        """Start an `onceward serve` on the ledger."""
        proxy = Proxy(self._folder, self._policy or NO_SETTINGS, self._ledger_url, *flags)
        return self._running.enter_context(proxy)

    def start_program(self, *, settle_s=0.5, sidecar=None):
        sidecar = sidecar or self.sidecar
        settings = sidecar and sidecar.url, self._ledger_url, self._policy_file, self.effects, settle_s
        return self._running.enter_context(Program(self._folder, *settings))

    def begin_and_pause(self, program, function, order, moment):
        """Return the future of a call, once that call waits at the moment."""
        self.effects.pause_at(order, moment)
        call = program.begin(function, order)
        self.effects.wait_until_paused(order)
        return call


@contextmanager
def deployed(folder, ledger_url, mode="embedded", policy=None):
    """Yield a `Deployment`. Every process that it starts is killed when the block ends.

    `mode` says how a program reaches the ledger, unless it is given a sidecar of its own.
    """
    with ExitStack() as running:
        yield Deployment(folder, ledger_url, mode, policy, running)
