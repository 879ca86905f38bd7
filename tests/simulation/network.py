"""A replica's way to the provider: a `Sender` that loses, delays and garbles, but never repeats.

It keeps the assumption behind `settle`. A request that takes effect at all shows in the provider's
list within `settle` of its 408, 5xx or reset or, where there was none, of its timeout.
"""

import asyncio
import json
from contextvars import ContextVar
from typing import NamedTuple
from urllib.parse import parse_qs

from onceward.model.messages import Response, header
from onceward.model.replies import Failure, Reply
from tests.simulation.history import Send
from tests.simulation.repeats.records import TRY_HEADER
from tests.simulation.routes import SETTLE_S

RECOVERS_WITHIN_S = 2
CURRENT_CALL = ContextVar("call", default=None)

_RESET = Reply(failure=Failure.BROKEN, cause="the connection was dropped")
_SILENCE = Reply(failure=Failure.TIMEOUT, cause="the upstream did not answer in time")
_UNREACHABLE = Reply(failure=Failure.UNREACHABLE, cause="no connection was made")


def _status(status, *headers):
    return Reply(Response.of_json(status, {"error": status}, list(headers)))


class Fate(NamedTuple):
    arrives: str
    """When the provider acts on the request: never, promptly, slowly (within its timeout) or late."""
    heard: Reply | None = None
    """What the replica gets in place of the provider's answer."""


_STEP_DURING_SETTLE = "clock steps forward before a late request arrives"
WRITE_FATES = {
    "request lost": Fate("never", _SILENCE),
    "reset before the effect": Fate("never", _RESET),
    "503 before the effect": Fate("never", _status(503)),
    "429": Fate("never", _status(429)),
    "429 with Retry-After": Fate("never", _status(429, ("retry-after", "2"))),
    "reply lost": Fate("promptly", _SILENCE),
    "reset after the effect": Fate("promptly", _RESET),
    "500 after the effect": Fate("promptly", _status(500)),
    "408 before the effect": Fate("never", _status(408)),
    "408 after the effect": Fate("promptly", _status(408)),
    "slow request": Fate("slowly"),
    "request outlives its timeout": Fate("late", _SILENCE),
    "request outlives its reset": Fate("late", _RESET),
    "request outlives its 504": Fate("late", _status(504)),
    _STEP_DURING_SETTLE: Fate("late", _RESET),
}
PROBE_FATES = {
    "probe lost": _SILENCE,
    "probe reset": _RESET,
    "probe gets 500": _status(500),
    "probe gets 404": _status(404),
    "probe gets nonsense": Reply(Response(200, [("content-type", "text/html")], b"<h1>Sign in</h1>")),
    "probe gets a first page": Reply(Response.of_json(200, {"data": [], "has_more": True})),
}
_WRITE_FAULTS = dict.fromkeys(WRITE_FATES, 0.045)
_PROBE_FAULTS = dict.fromkeys([*PROBE_FATES, "slow probe"], 0.04)


class Network:
    def __init__(self, world, replica):
        self._world = world
        self._replica = replica
        self._random = world.random(f"{replica.name}/network")
        self._sockets = []

    def in_flight(self):
        """Leaves out sends that the other replicas may rightly have written off, taking this one for dead."""
        now, trusted_from = self._world.loop.time(), self._replica.troubled_until + RECOVERS_WITHIN_S
        return [
            send
            for send, socket, ends_at in self._sockets
            if not socket.done() and now < ends_at and send.at > trusted_from
        ]

    async def send(self, base_url, request, *, ends_at, buffer_bytes, repeatable=False, upload=None):
        world, replica = self._world, self._replica
        if not repeatable:
            world.saboteur.tempt(replica, "between a commit and its send", within_callbacks=0)
        await asyncio.sleep(self._hop_s())
        left_s = ends_at - replica.clock()
        if left_s <= 0 or world.weather.pick({"no connection": 0.04}):
            world.history.note(replica.name, "too late to send" if left_s <= 0 else "no connection")
            return _UNREACHABLE

        socket = world.loop.create_future()
        (self._probe if repeatable else self._write)(request, left_s, socket)
        world.saboteur.tempt(replica, "after a send", within_callbacks=3)
        await asyncio.wait([socket], timeout=left_s)
        # A process that wakes to both a reply and its timeout may notice either first.
        if not socket.done() or (replica.clock() > ends_at and self._random.random() < 0.25):
            return _SILENCE
        return socket.result()

    def _write(self, request, left_s, socket):
        world = self._world
        body = json.loads(request.body)
        key = header(request.headers, "idempotency-key")
        carried = world.history.tries.get(header(request.headers, TRY_HEADER))
        wording = self._wording_of(body, carried)
        send = Send(wording, world.loop.time(), body, key or None, CURRENT_CALL.get())
        send.request, send.meant = carried, wording.meant
        wording.sends.append(send)
        self._sockets.append((send, socket, send.at + left_s))
        send.in_flight = [each for replica in world.replicas for each in replica.network.in_flight()]
        world.history.note(self._replica.name, "sends", wording.name)
        fault = world.weather.pick(_WRITE_FAULTS)
        if fault:
            world.history.note("network", fault, wording.name)
        arrives, heard = WRITE_FATES.get(fault, Fate("promptly"))

        there_s, given_up_s = self._hop_s(), left_s
        if heard and heard is not _SILENCE:
            given_up_s = min(left_s, there_s + self._hop_s())
            world.loop.call_outside(given_up_s, socket.set_result, heard)
        if arrives == "never":
            return
        shows_within_s = given_up_s + SETTLE_S
        if arrives == "slowly":
            there_s = self._random.uniform(0, left_s)
        elif arrives == "late":
            there_s = self._random.uniform(given_up_s, shows_within_s)
        lags = world.weather.pick({"lagging list": 0.3})
        listed_at = send.at + (self._random.uniform(there_s, shows_within_s) if lags else there_s)
        if fault == _STEP_DURING_SETTLE:
            world.loop.call_outside(
                self._random.uniform(given_up_s, there_s), world.saboteur.step_clock, True
            )
        send.in_transit = True
        world.loop.call_outside(there_s, self._arrive, send, listed_at, None if heard else socket)

    def _wording_of(self, body, carried):
        history = self._world.history
        if carried:
            # One that the ledger has not stored gets a wording with no attempt, which a checker reports.
            return carried.operation or history.add_operation(carried)
        return history.wording_of[body["stamp"]] if "duty" in body else history.wordings[body["wording"]]

    def _arrive(self, send, listed_at, socket):
        send.in_transit = False
        response = self._world.provider.write(send, listed_at)
        if socket:
            self._world.loop.call_outside(self._hop_s(), socket.set_result, Reply(response))

    def _probe(self, request, left_s, socket):
        world = self._world
        [order] = parse_qs(request.query)["order"]
        fault = world.weather.pick(_PROBE_FAULTS)
        if fault:
            world.history.note("network", fault, order)

        def arrive():
            reply = PROBE_FATES.get(fault) or Reply(world.provider.list_charges(order))
            back_s = self._random.uniform(0, left_s) if fault == "slow probe" else self._hop_s()
            if reply is not _SILENCE:
                world.loop.call_outside(back_s, socket.set_result, reply)

        world.loop.call_outside(self._hop_s(), arrive)

    def _hop_s(self):
        return self._random.uniform(0.001, 0.03)
