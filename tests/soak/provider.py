"""An upstream that books every effect and injects the faults that are planned for it.

It is a bare protocol, since it shares its cores with the replicas and their ledger.
"""

import asyncio
import time
from array import array

import httptools
import orjson

from tests.soak import plan
from tests.soak.books import charge_id

SLOW_S = (0.1, 1.0)
LATE_S = plan.SETTLE_S / 4


def _response(status, body):
    content = orjson.dumps(body)
    head = b"HTTP/1.1 %d \r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
    return head % (status, len(content)) + content


# The 429 has no Retry-After, which would pause the recovery of every other write on its route.
_ERRORS = {status: _response(status, {"error": "injected"}) for status in (429, 500, 504)}


class Provider:
    """It honours a key on the route `key` alone, and finds a charge by its stamp on the route `probe`."""

    def __init__(self, books):
        self._books = books
        self._names = array("q")
        """For each write, the hash of the key or the stamp under which it took effect."""
        self._late = {}
        """For each write whose effect is yet to come, when that is due, and its key or stamp."""
        self.connections = set()
        self.writes = self.probes = 0

    async def __aenter__(self):
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Connection(self), "127.0.0.1", 0, backlog=4096)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for transport in list(self.connections):
            transport.abort()

    def probe(self, transport, number, stamp):
        self.probes += 1
        # If this process was held up, a probe may be read before an overdue timer has run.
        if number in self._late and self._late[number][0] <= time.monotonic():
            self._charge_late(number)
        found = [{"id": charge_id(number), "stamp": stamp}] if self._has(number, stamp) else []
        transport.write(_response(200, {"data": found}))

    def write(self, transport, key, body):
        self.writes += 1
        number, fault = body["order"], None
        name = key if plan.route_of(number) == "key" else body.get("stamp")
        if write := self._books.open.get(number):
            if write.on_arrival:
                write.on_arrival()
            if write.providers_faults:
                self._books.fault(number, fault := write.providers_faults.pop(0))
        match fault:
            case plan.DROPPED:
                transport.abort()
            case plan.RATE_LIMITED:
                transport.write(_ERRORS[429])
            case plan.ERROR_BEFORE:
                transport.write(_ERRORS[500])
            case plan.LATE_EFFECT:
                transport.write(_ERRORS[504])
                self._charge_late(number)  # An earlier arrival's effect may still be to come.
                self._late[number] = (time.monotonic() + LATE_S, name)
                asyncio.get_running_loop().call_later(LATE_S, self._charge_late, number)
            case _:
                self._after_the_effect(transport, number, self._charge(number, name), fault, write)

    def _after_the_effect(self, transport, number, reply, fault, write):
        match fault:
            case plan.LOST_REPLY:
                transport.abort()
            case plan.CUT_REPLY:
                transport.write(reply[:-8])
                transport.close()
            case plan.ERROR_AFTER:
                transport.write(_ERRORS[500])
            case plan.SLOW_REPLY:
                delay_s = write.chance.uniform(*SLOW_S)
                asyncio.get_running_loop().call_later(delay_s, self._reply, transport, number, reply)
            case None:
                self._reply(transport, number, reply)

    def _reply(self, transport, number, reply):
        if not transport.is_closing():
            transport.write(reply)
            self._books.replied(number)

    def _has(self, number, name):
        return name is not None and number < len(self._names) and self._names[number] == hash(name)

    def _charge_late(self, number):
        if late := self._late.pop(number, None):
            self._charge(number, late[1])

    def _charge(self, number, name):
        if plan.route_of(number) == "key" and self._has(number, name):
            return _response(200, {"id": charge_id(number)})
        self._names.extend([0] * (number + 1 - len(self._names)))
        self._names[number] = hash(name)
        return _response(200, {"id": self._books.effect(number)})


class _Connection(asyncio.Protocol):
    def __init__(self, provider):
        self._provider = provider
        self._parser = httptools.HttpRequestParser(self)
        self._path, self._key, self._body = b"", None, b""

    def connection_made(self, transport):
        self._transport = transport
        self._provider.connections.add(transport)

    def connection_lost(self, _):
        self._provider.connections.discard(self._transport)
        self._parser = None

    def data_received(self, data):
        self._parser.feed_data(data)

    def on_url(self, part):
        self._path += part

    def on_header(self, name, value):
        if name.lower() == b"idempotency-key":
            self._key = value

    def on_body(self, part):
        self._body += part

    def on_message_complete(self):
        if self._body:
            self._provider.write(self._transport, self._key, orjson.loads(self._body))
        else:
            *_, number, stamp = self._path.decode().split("/")
            self._provider.probe(self._transport, int(number), stamp)
        self._path, self._key, self._body = b"", None, b""
