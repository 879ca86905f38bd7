"""Recording a result that came on a resumed stream, after its attempt had been given up."""

from dataclasses import dataclass

from onceward.model.snapshot import OPERATION, Lookup, Snapshot
from onceward.model.states import State
from onceward.rules.settlement import Settle


@dataclass(slots=True)
class SettleLate:
    settle: Settle

    def needs(self) -> list[Lookup]:
        return self.settle.needs()

    def decide(self, ledger: Snapshot) -> State:
        op, attempt = ledger.one(OPERATION, self.settle.send.op.id), self.settle.send.attempt
        # Since then a probe or an operator may have ruled it out, and proof of an effect overrules them.
        is_news = self.settle.outcome.state is State.SUCCEEDED and op.state not in (
            State.SUCCEEDED,
            State.UNDONE,
        )
        if op.last_heard == attempt and (op.state is State.UNKNOWN or is_news):
            op.last_heard -= 1  # What was recorded of this attempt was only that its stream broke off.
        return self.settle.decide(ledger)
