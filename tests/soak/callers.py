"""Callers that make a write and retry it at any replica, and take every answer to the books."""

import asyncio

import orjson

from tests.soak import plan
from tests.soak.books import charge_id
from tests.soak.client import Client

PATIENCE_S = 300
"""A write that has no final answer after this long counts as lost."""
FIRST_PAUSE_S = 1.5
"""Recovery begins within a second, so a retry after this pause mostly finds its write settled."""
LONGEST_PAUSE_S = 5

CHARGED, ACCEPTED, NO_ANSWER, RATE_LIMITED = "charged", "accepted", "no answer", "the upstream's 429"
UNKNOWN, UNAVAILABLE, ON_HOLD = "outcome_unknown", "ledger_unavailable", "on_hold"
_WORTH_A_RETRY = {NO_ANSWER, RATE_LIMITED, UNKNOWN, UNAVAILABLE}
_WORTH_A_RETRY |= {"in_progress", "overloaded", "upstream_unreachable"}
_WITHOUT_EFFECT = (b"not_executed", b"failed", b"cancelled")


class Callers:
    def __init__(self, books, ports, calls_at_once):
        self._books = books
        self._clients = [Client(port) for port in ports]
        self._turns = asyncio.Semaphore(calls_at_once)

    def close(self):
        for client in self._clients:
            client.close()

    async def make(self, write):
        """Call until the answer is final, and return that answer."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                answer = await self._until_final(write)
                while answer == ACCEPTED and not self._books.effects[write.number]:  # noqa: ASYNC110
                    await asyncio.sleep(FIRST_PAUSE_S)
                return answer
        except TimeoutError:
            self._books.lost(write.number, f"has no final answer after {PATIENCE_S} s")
            return None

    async def repeat(self, write):
        """Make a finished write again, as an agent that has restarted would."""
        write.callers_faults.clear()
        write.is_delayed = False
        was_told_done = self._books.was_told_done(write.number)
        if (answer := await self.make(write)) != CHARGED and was_told_done:
            self._books.lost(write.number, f"was answered with a success, and later with {answer}")

    async def _until_final(self, write):
        pause_s = FIRST_PAUSE_S
        while True:
            answer = await self._try(write)
            if answer in (CHARGED, ACCEPTED) or (answer, write.route) == (UNKNOWN, "neither"):
                return answer
            if answer not in _WORTH_A_RETRY:
                self._books.unexpected(write.number, answer)
                return answer
            # Some retry at once, so that they meet their write while it is in flight or being recovered.
            await asyncio.sleep(pause_s * (write.chance.random() if write.waits else 1))
            pause_s = min(pause_s * 1.5, LONGEST_PAUSE_S)

    async def _try(self, write):
        """A caller's fault that could not strike, as during an outage, is kept for the next try."""
        fault = write.callers_faults[0] if write.callers_faults else None
        replica = write.chance.randrange(len(self._clients))
        async with self._turns:
            if fault != plan.DUPLICATE:
                return await self.call(write, replica, fault)
            self._books.rival(write.number)
            answers = await asyncio.gather(self.call(write, replica), self.call(write, replica - 1))
        if NO_ANSWER not in answers and UNAVAILABLE not in answers:
            self._books.fault(write.number, write.callers_faults.pop(0))
        return CHARGED if CHARGED in answers else answers[0]

    async def call(self, write, replica, fault=None):
        """Make one call, and return what kind of answer it had."""
        books, answer = self._books, None
        effects_at_call = books.call(write.number)
        if connection := await self._clients[replica].connect():

            def hang_up():
                write.on_arrival = None
                connection.transport.abort()
                books.rival(write.number)
                books.fault(write.number, write.callers_faults.pop(0))

            write.on_arrival = hang_up if fault == plan.HANG_UP else None
            answer = await connection.send(_request(write))
            write.on_arrival = None
        kind = self._check(write.number, answer, effects_at_call) if answer else NO_ANSWER
        books.answers[kind] += 1
        return kind

    def _check(self, number, answer, effects_at_call):
        try:
            body = orjson.loads(answer.body)
        except orjson.JSONDecodeError:
            return f"{answer.status} {answer.body[:100]}"
        if answer.status == 200:
            self._books.told_done(number, body.get("id"), is_recorded=answer.state != b"unrecorded")
            return CHARGED
        if answer.status == 202:
            return ACCEPTED
        if body.get("effect") == "none" or answer.status == 429 or answer.state in _WITHOUT_EFFECT:
            self._books.told_none(number, effects_at_call)
        elif body.get("effect") == "done":
            self._books.told_done(number, charge_id(number))
        if answer.status == 429:
            return RATE_LIMITED
        return body.get("code") or f"{answer.status} {body}"


def _request(write):
    body = f'{{"order":{write.number},"amount":500}}'
    prefer = "respond-async" if write.is_delayed else "wait=2" if write.waits else "wait=0"
    step = "Onceward-Step: charge\r\n" if write.has_step else ""
    return (
        f"POST /{write.route}/charges HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        f"Onceward-Workflow: order-{write.number}\r\n{step}Prefer: {prefer}\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}"
    ).encode()
