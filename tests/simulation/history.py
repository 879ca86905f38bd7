"""What happened in a run, as plain records for the checkers and as a trace for people.

Times are seconds since the run began. Dates are what the ledger's clock showed, which gets stepped.
"""

import math
from collections import Counter
from dataclasses import dataclass, field

from tests.simulation.repeats.records import Try
from tests.simulation.routes import Route


@dataclass(eq=False)
class Change:
    """A new state of a workflow, or of the breaker, that was committed to the ledger."""

    decided_at: float
    committed_at: float
    state: str


@dataclass(eq=False)
class Job:
    """A workflow that is to end in a commit or an abort."""

    name: str
    parent: "Job | None"
    deadline_at: float | None
    plan: list["Wording"] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    @property
    def lineage(self):
        """From the root down to itself."""
        return [*self.parent.lineage, self] if self.parent else [self]

    @property
    def state(self):
        return self.changes[-1].state if self.changes else "open"

    @property
    def aborted_at(self):
        return min(job.first_reached("compensating") for job in self.lineage)

    def first_reached(self, state):
        return min((each.committed_at for each in self.changes if each.state == state), default=math.inf)


@dataclass(eq=False)
class Intent:
    """One thing that an agent wants done once."""

    order: str
    route: Route
    workflow: str | None
    step: str | None
    delayed: bool = False
    deadline_at: float | None = None
    """A date."""
    expires_at: float | None = None
    """For a confirm, the time at which its reservation lapses."""
    own_credentials: bool = False
    job: Job | None = None
    snag: str | None = None
    """The duty whose first follow-up the provider refuses."""

    @property
    def is_loose(self):
        """Nothing but its arguments identifies it, so in other words it is another action."""
        return self.step is None and not self.route.has_intent


@dataclass(eq=False)
class Wording:
    """One way of asking for an intent, with all that came of it. The ledger has one operation for it."""

    name: str
    intent: Intent
    arguments: dict
    sends: list["Send"] = field(default_factory=list)
    charges: list["Charge"] = field(default_factory=list)
    entries: list["Entry"] = field(default_factory=list)
    approved_at: float | None = None
    """When the operator first asked for it to be approved."""
    origin: "Wording | None" = None
    """What it follows up. Its `duty` is to `undo` that, to `confirm` it, or to `refund` it once confirmed."""
    follow_ups: list["Wording"] = field(default_factory=list)
    undone_by_hand_at: float = math.inf
    meant: Try | None = None
    """For an agent with unnamed calls, the try whose purpose this operation serves."""
    stored: Try | None = None
    """The try whose request the ledger holds for it."""

    @property
    def state(self):
        return self.entries[-1].state if self.entries else None

    @property
    def effect_at(self):
        return self.charges[0].at if self.charges else math.inf

    @property
    def undos(self):
        return [each for each in self.follow_ups if each.arguments["duty"] != "confirm"]

    @property
    def reversed_at(self):
        """A confirm is reversed with its reservation."""
        if self.origin:
            return self.origin.reversed_at if self.arguments["duty"] == "confirm" else math.inf
        reversals = self.charges_of("refund" if self.charges_of("confirm") else "undo")
        return min([self.undone_by_hand_at, *(charge.at for charge in reversals)])

    @property
    def is_irreversible(self):
        route = self.intent.route
        return bool(self.charges) and (route.confirm if self.charges_of("confirm") else route).undo is None

    @property
    def is_refused(self):
        if self.origin is None:
            return self.arguments["card"] == "expired"
        duty = self.arguments["duty"]
        return self.origin.intent.snag == duty and self.origin.made_to(duty)[0] is self

    def store(self, request):
        """An operation that had no effect may be taken up for a later action, or by a confirmation."""
        request.operation, self.stored = self, request
        ranks = [(each.action.number, bool(each.token)) for each in (self.meant, request)]
        if ranks[1] >= ranks[0]:
            self.meant = request

    def made_to(self, duty):
        return [each for each in self.follow_ups if each.arguments["duty"] == duty]

    def charges_of(self, duty):
        return [charge for each in self.made_to(duty) for charge in each.charges]

    @property
    def attempts(self):
        return [entry for entry in self.entries if entry.starts_attempt]


@dataclass(eq=False)
class Call:
    wording: Wording
    began_at: float


@dataclass(eq=False)
class Send:
    """A write that left a replica."""

    wording: Wording
    at: float
    body: dict
    key: str | None
    call: Call | None
    """The call on whose behalf it was sent, unless a worker sent it."""
    in_transit: bool = False
    in_flight: list["Send"] = field(default_factory=list)
    """All that untroubled replicas were waiting on as it left, itself included."""
    request: Try | None = None
    """For an agent with unnamed calls, the try whose headers it carries."""
    replays: "Send | None" = None
    """The send whose answer the provider gave it, since they had one key."""
    meant: Try | None = None
    """The purpose of its operation as it left."""


@dataclass(eq=False)
class Charge:
    """An effect at the provider."""

    id: str
    send: Send
    at: float
    listed_at: float

    @property
    def shown(self):
        return {"id": self.id, "stamp": self.send.body.get("stamp")}


@dataclass(eq=False)
class Entry:
    """An event that was committed to the ledger."""

    wording: Wording
    decided_at: float
    committed_at: float
    type: str
    state: str
    date: float

    @property
    def starts_attempt(self):
        return self.type == "resent" or (self.type, self.state) == ("changed", "in_flight")


@dataclass(eq=False)
class Answer:
    """What a replica told a caller, or would have told one that had stayed."""

    call: Call
    at: float
    kind: str
    """A refusal's code, or a word for any other answer."""
    effect: str
    operation: str | None
    state: str | None = None
    charge: str | None = None
    again: str | None = None
    """The token that it offers."""
    rule: str | None = None
    quotes_a_response: bool = False
    meant: Try | None = None
    """The purpose of its operation as it was given."""

    @property
    def is_replay(self):
        return self.kind.startswith("replayed")


class History:
    def __init__(self, clock, wall_clock, *, is_gated):
        self.now = clock
        self.wall_clock = wall_clock
        self.is_gated = is_gated
        self.jobs = {}
        self.breaker = []
        self.wordings = {}
        self.wording_of = {}
        """By operation id."""
        self.tasks = []
        self.tries = {}
        self.entries = []
        self.answers = []
        self.final_states = {}
        self.unfinished = []
        """Whatever was still going on when the run's time was up."""
        self.errors = []
        self.trace = []
        self.seen = Counter()

    @property
    def follow_ups(self):
        return [wording for wording in self.wordings.values() if wording.origin]

    def writes_under(self, job):
        """Those of the workflow and of its descendants, without their follow-ups."""
        return [each for each in self.wordings.values() if each.intent.job and job in each.intent.job.lineage]

    def add_follow_up(self, origin, route, arguments):
        """The proxy has worded a call of its own, which is then held to every promise that an agent's is."""
        duty, first = arguments["duty"], origin.intent
        earlier = origin.made_to(duty)
        intent = earlier[0].intent if earlier else Intent(first.order, route, first.workflow, step=duty)
        if duty == "confirm" and first.route.within_s:
            sent_at = max(each.decided_at for each in origin.attempts if each.state == "in_flight")
            intent.expires_at = sent_at + first.route.within_s
        wording = Wording(f"{origin.name}/{duty}.{len(earlier)}", intent, arguments, origin=origin)
        origin.follow_ups.append(wording)
        self.wordings[wording.name] = wording
        return wording

    def add_operation(self, request):
        """The same words can make many operations, so each is a wording, held to every promise of one."""
        action, name = request.action, f"{request.action.order}#{len(request.task.operations)}"
        intent = Intent(action.order, action.route, request.task.name, step=name)
        self.wordings[name] = Wording(name, intent, request.arguments, meant=request)
        request.task.operations.append(self.wordings[name])
        self.note("ledger", "takes in", f"{request.name} as {name}")
        return self.wordings[name]

    def note(self, who, what, detail=""):
        """Add a line to the trace, and count `what` as having occurred."""
        self.seen[what] += 1
        self.trace.append(f"{self.now():8.3f}  {who:<11} {what}  {detail}".rstrip())
