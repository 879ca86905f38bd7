"""What each write is, and which faults it is to meet. The seed and the write's number decide both."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field

ROUTES = ("key", "probe", "neither")
TIMEOUT_S = 10
SETTLE_S = 1
POLICY = f"""
version: 1
upstreams:
  key:
    url: ${{PROVIDER}}/key
    defaults:
      timeout: {TIMEOUT_S}s
      provider_key: {{header: Idempotency-Key, ttl: 23h}}
  probe:
    url: ${{PROVIDER}}/probe
    defaults:
      timeout: {TIMEOUT_S}s
      stamp: stamp
      probe:
        path: /charges/{{{{ args.order }}}}/{{{{ op.id }}}}
        found: reply.body.data.filter(c, c.stamp == op.id)
        absent: reply.status == 200
        settle: {SETTLE_S}s
  neither:
    url: ${{PROVIDER}}/neither
    defaults: {{timeout: {TIMEOUT_S}s}}
"""

LOST_REPLY = "reply lost after the effect"
DROPPED = "connection dropped before the effect"
CUT_REPLY = "reply cut off halfway"
ERROR_BEFORE = "500 before the effect"
ERROR_AFTER = "500 after the effect"
LATE_EFFECT = "504, and then the effect"
RATE_LIMITED = "429"
SLOW_REPLY = "slow reply"
NO_REPLY = "no reply until the timeout"
HANG_UP = "caller hangs up"
DUPLICATE = "duplicate at a second replica"
CALLERS_FAULTS = (HANG_UP, DUPLICATE)

DELAYED_SHARE = 0.03
UNNAMED_SHARE = 0.2
WAITING_SHARE = 0.05
"""Few callers wait at the proxy for a recovery, since each that does has the ledger polled for it."""


@dataclass(frozen=True)
class Mix:
    """`weights` say which fault comes. The two chances are those of a first fault and of each further one."""

    weights: Mapping[str, float]
    first_chance: float
    further_chance: float


EVERY_FAULT = Mix(
    {
        LOST_REPLY: 12,
        DROPPED: 3,
        CUT_REPLY: 2,
        ERROR_BEFORE: 3,
        ERROR_AFTER: 4,
        LATE_EFFECT: 1,
        RATE_LIMITED: 15,
        SLOW_REPLY: 19.5,
        NO_REPLY: 0.5,
        HANG_UP: 20,
        DUPLICATE: 20,
    },
    first_chance=1,
    further_chance=0.1,
)
A_FIFTH_OF_REPLIES_LOST = Mix({LOST_REPLY: 1}, first_chance=0.2, further_chance=0.2)


@dataclass(slots=True, eq=False)
class Write:
    number: int
    route: str
    chance: random.Random
    is_delayed: bool = False
    has_step: bool = True
    waits: bool = False
    callers_faults: list = field(default_factory=list)
    """One for each of its next tries, as `providers_faults` has one for each of its next arrivals."""
    providers_faults: list = field(default_factory=list)
    on_arrival: object = None
    """What to call when it next reaches the provider."""


def route_of(number):
    return ROUTES[number % len(ROUTES)]


def plan(seed, number, mix):
    chance = random.Random(seed << 40 | number)
    write = Write(number, route_of(number), chance)
    likelihood = mix.first_chance
    while chance.random() < likelihood:
        [fault] = chance.choices(list(mix.weights), mix.weights.values())
        (write.callers_faults if fault in CALLERS_FAULTS else write.providers_faults).append(fault)
        likelihood = mix.further_chance
    write.has_step = chance.random() >= UNNAMED_SHARE
    write.waits = chance.random() < WAITING_SHARE
    # Only a route that can recover promises to deliver a delayed write with no caller and no operator.
    if write.route != "neither" and not write.callers_faults:
        write.is_delayed = chance.random() < DELAYED_SHARE
    return write
