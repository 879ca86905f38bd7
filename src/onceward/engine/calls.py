"""What a door gives to `Engine.handle` besides the call, and the answers that it gets back."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from onceward.model.messages import Response
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply, Stream
from onceward.policy.router import Match
from onceward.policy.schema import Route
from onceward.rules.functions import JobInputs
from onceward.rules.identity.calls import NO_OPTIONS, Call, Options, Read
from onceward.rules.identity.keys import Names
from onceward.rules.identity.writes import Write, as_write
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.retries import Accepted
from onceward.upstream.transport import Transport

UNRECORDED = "unrecorded"
"""A result has this in place of a state if the upstream answered while the ledger was down."""


class Hints(NamedTuple):
    """What an upstream says about a call, as an MCP server does in its list of tools."""

    is_read_only: bool
    is_idempotent: bool


class Session(Protocol):
    """A caller's own conversation with the upstream, in which its calls must be sent."""

    async def hints(self, timeout_s: float) -> Hints | None:
        """The upstream's hints about the call, or None if they could not be had."""

    def transport(self, route: Route, permit: SendPermit | None) -> Transport:
        """The transport for one attempt. A read has no permit."""


def never_done() -> asyncio.Future[None]:
    """The `gone` of a caller who cannot hang up."""
    return asyncio.get_running_loop().create_future()


@dataclass(slots=True)
class Caller:
    """Who makes a call, and how they want it handled.

    A door overrides the methods if it decodes some part of a request only for reads, or only for writes.
    """

    names: Names
    options: Options = NO_OPTIONS
    """Only the methods below read this. The HTTP and MCP doors override them, and read headers instead."""
    wait_s: float | None = None
    """How long the caller waits for a result that is not there yet. None leaves that to the route."""
    is_dry_run: bool = False
    gone: asyncio.Future[None] = field(default_factory=never_done)
    """The door completes this future when the caller hangs up."""
    session: Session | None = None
    fault: Refusal | None = None
    """The door's own refusal of the call, which it leaves to the engine only under `--observe`."""
    program: str | None = None
    """For a function's call, the id of the program that carries it out. It gets a `Job` for each permit."""

    def names_for_write(self) -> Names:
        return self.names

    def make_write(self, call: Call, match: Match) -> Write:
        return as_write(call, match, self.names_for_write(), self.options)

    def make_read(self, call: Call, match: Match) -> Read:
        return call.as_read(match, self.names, self.options.sequence)


class CallerGone(Exception):
    """The caller hung up, so there is nobody to answer."""


@dataclass(slots=True)
class WriteResult:
    """The upstream's response to a recorded call, either fresh or replayed from the ledger."""

    operation: str
    state: str
    response: Response
    replayed: bool = False
    rest: Stream | None = None
    """The remainder of a body that is still arriving. The door must close it."""
    timeout_s: float = 0
    """How long the door waits for each chunk of `rest`."""
    original: object = None
    """For a fresh response, this is `Reply.original`."""
    again: str | None = None
    """For a replay, this is the token with which the caller can have the call sent after all."""
    rule: str | None = None
    """For a replay, this is the rule that took the call for a retry."""
    is_retry: bool = True
    """For a replay, this is false if the call collects the result of a write that had to wait."""
    is_news: bool = False
    """The ledger counts this answer as the one from which a caller learns the outcome."""
    note_undelivered: Callable[[], None] = lambda: None
    """The door calls this if it left the response unfinished, since the caller may then reword its retry."""


@dataclass(slots=True)
class ReadResult:
    """The upstream's reply to a read or an observed call. It has a response, and the door must close it."""

    reply: Reply
    timeout_s: float
    """How long the door waits for each further chunk of the body."""
    is_observed: bool = False


@dataclass(slots=True)
class DryRunResult:
    decision: dict[str, object]
    """What would have happened, as the JSON object that the caller gets."""


@dataclass(frozen=True, slots=True)
class Job:
    """Work for the program that has a function. `Jobs.report` takes its outcome."""

    id: str
    kind: Literal["run", "probe", "undo"]
    operation: str
    """The id of the function's call, also for its undo."""
    wait_s: float = 0
    """After a probe the caller makes its call again. This is how much of its wait is left for that."""
    is_confirmed: bool = False
    """The call is a confirmed repeat, so its own writes are no retries of the earlier call's."""
    inputs: JobInputs | None = None


WriteAnswer = WriteResult | Accepted | Job
Answer = WriteAnswer | ReadResult | DryRunResult | Refusal
