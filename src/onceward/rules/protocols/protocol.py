"""What the rules need to know about the protocol that an upstream speaks.

This is the pure half of a transport. The half that sends is in `upstream/`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Protocol

from onceward.model.messages import Request, Response
from onceward.model.records import Operation
from onceward.model.replies import Reply
from onceward.policy.router import Location
from onceward.policy.schema import Limits
from onceward.rules.arguments import Arguments
from onceward.rules.protocols.outcomes import Outcome


class SentCall(Protocol):
    """The parts of a `Call` that are needed to classify its reply. `Call` itself imports this package."""

    location: Location
    request: Request
    limits: Limits

    @property
    def arguments(self) -> Arguments: ...


class ProtocolRules(ABC):
    """What the rules ask about an upstream's protocol. `registry.PROTOCOLS` has one instance for each."""

    query_is_address: ClassVar = False
    """The query belongs to the server's address, where it may choose an account, and holds no arguments."""
    has_own_keys: ClassVar = False
    """A caller's idempotency key comes from its program, and not from a model that invents one each time."""
    transport_signs: ClassVar = False
    """The transport wraps the stored request before sending it, so only the transport can sign it."""
    can_watch_undo: ClassVar = False
    """The reply to a pending undo can name an address at which to watch it."""

    @abstractmethod
    def classify(
        self, call: SentCall, reply: Reply, op: Operation, declared: Callable[[], Outcome | None]
    ) -> Outcome:
        """Decide what a complete reply says about the effect.

        `declared` evaluates the route's own `outcome` rules, and returns None if none of them matches.
        """

    def reports_error(self, response: Response) -> bool:
        """Whether a response reports an error although its status is a success."""
        return False

    def may_be_a_read(self, request: Request) -> bool:
        """Whether `is_a_read` could be true. This cheap test spares most writes the parsing of their body."""
        return False

    def is_a_read(self, request: Request, arguments: Arguments) -> bool:
        """Whether a call that no route names shows by its content that it only reads."""
        return False
