"""A function that `embedded()` guards, for the row `functions`. Its argument is the ledger's URL."""

import sys

from benchmarks.callers import Charge, charge, take_turns
from onceward import embedded
from onceward.client import workflow

guard = embedded(sys.argv[1])
guarded = guard.once(charge)


@guard.once
async def guarded_async(order: str, amount: int) -> Charge:
    return charge(order, amount)


def call(order: str) -> Charge:
    with workflow(order):
        return guarded(order, 4200)


async def call_async(order: str) -> Charge:
    with workflow(order):
        return await guarded_async(order, 4200)


take_turns(call, call_async)
