"""Calls a function inside its own process, for the row `functions`. Both sides run this same code.

It reads a turn from each line of standard input, and answers with a line. It needs only the standard library,
since the peers' virtualenv runs it too.
"""

import asyncio
import json
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from itertools import count, cycle, islice

Charge = dict[str, object]

_effects: list[str] = []


def charge(order: str, amount: int) -> Charge:
    """The body of the function under test."""
    _effects.append(order)
    return {"order": order, "amount": amount, "paid": True}


def take_turns(call: Callable[[str], Charge], call_async: Callable[[str], Awaitable[Charge]]) -> None:
    """Each of the two calls `charge` for an order, in a workflow that is named after that order."""
    new_orders = (f"order-{number}" for number in count())
    recorded: list[str] = []
    with asyncio.Runner() as runner:
        for line in sys.stdin:
            match json.loads(line):
                case {"record": number, "callers": callers}:
                    recorded = list(islice(new_orders, number))
                    turn = _Turn(iter(recorded))
                case {"seconds": seconds, "callers": callers, "replays": replays}:
                    turn = _Turn(_for_seconds(seconds, cycle(recorded) if replays else new_orders))
            if callers == 1:
                turn.run(call)
            else:
                runner.run(turn.run_async(call_async, callers))
            print(json.dumps(turn.summary()), flush=True)


class _Turn:
    def __init__(self, orders: Iterator[str]) -> None:
        _effects.clear()
        self._orders, self._began_at = orders, time.perf_counter()
        self._times_s: list[float] = []
        self._wrong_results = 0

    def run(self, call: Callable[[str], Charge]) -> None:
        for order in self._orders:
            self._note(order, time.perf_counter(), call(order))

    async def run_async(self, call: Callable[[str], Awaitable[Charge]], callers: int) -> None:
        async def caller() -> None:
            for order in self._orders:
                self._note(order, time.perf_counter(), await call(order))

        await asyncio.gather(*(caller() for _ in range(callers)))

    def summary(self) -> dict[str, object]:
        return {
            "seconds": time.perf_counter() - self._began_at,
            "times_s": self._times_s,
            "wrong_results": self._wrong_results,
            "effects": len(_effects),
            "orders_charged": len(set(_effects)),
        }

    def _note(self, order: str, began_at: float, result: Charge) -> None:
        self._times_s.append(time.perf_counter() - began_at)
        self._wrong_results += result["order"] != order


def _for_seconds(seconds: float, orders: Iterator[str]) -> Iterator[str]:
    ends_at = time.perf_counter() + seconds
    while time.perf_counter() < ends_at:
        yield next(orders)
