"""What an agent with unnamed calls meant, and each request that it made for it."""

import math
from asyncio import Future
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tests.simulation.routes import Route

if TYPE_CHECKING:
    from tests.simulation.history import Answer, Charge, Wording

TRY_HEADER = "x-request-id"
"""It may change on any try, so it can tell the provider and the checkers whose request they see."""


@dataclass(eq=False)
class Action:
    """One effect that an agent means. Another action may be asked for in the very same words."""

    name: str
    number: int
    """Its place in the task."""
    order: str
    """Actions that could be mistaken for each other have the same order."""
    route: Route
    facts: dict
    """The arguments that no rewording changes."""
    account: str | None = None
    region: str | None = None
    needs: "Action | None" = None
    """The provider declines it until that one has had its effect."""
    effects: list["Charge"] = field(default_factory=list)

    @property
    def sets_state(self):
        return self.route.method == "PUT"


@dataclass(frozen=True)
class Words:
    """The ways in which two requests for one action can differ."""

    format: int = 0
    prose: int = 0
    day: int = 0
    is_brief: bool = False
    """It leaves out an optional field."""
    region: str | None = None


@dataclass(eq=False)
class Task:
    """A workflow. An action that is expected to be declined at first is among its steps twice."""

    name: str
    steps: list[Action]
    has_runs: bool
    keys: str | None
    """The agent's own idempotency keys are `random` or `chosen`, if it has any."""
    tries: list["Try"] = field(default_factory=list)
    operations: list["Wording"] = field(default_factory=list)
    accepted: dict[Action, "Try"] = field(default_factory=dict)
    """The try whose answer the agent last took to mean that an action was done."""
    is_finished: bool = False


@dataclass(eq=False)
class Try:
    """One request."""

    name: str
    task: Task
    action: Action
    run: int
    """How often the agent had restarted, whether or not it tells the proxy."""
    words: Words
    arguments: dict
    key: str | None
    token: str | None
    began_at: float
    has_foreign_token: bool = False
    is_direct: bool = False
    """It went straight to the provider."""
    operation: "Wording | None" = None
    """The operation that the ledger stored it for."""
    answer: "Answer | None" = None
    heard_at: float = math.inf
    """When the answer reached the agent."""
    ended: Future | None = None
    """Done once its replica has dealt with it, which may be long after the agent hung up."""

    def is_identical_to(self, other):
        """Keys and tokens aside."""
        return self._call == other._call

    @property
    def _call(self):
        return self.action.route, self.arguments, self.action.account, self.words.region
