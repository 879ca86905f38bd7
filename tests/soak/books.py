"""What really happened to each write, against which every answer and the ledger are checked.

It imports nothing of the product. A finished write costs two bytes.
"""

from collections import Counter

from tests.soak.plan import route_of

DOUBLED, UNTRUE, LOST, BROKEN = "doubled", "untrue", "lost", "broken"
EXAMPLES_KEPT = 20

_FAULTED = 1
_TOLD_DONE = 2
_DENIED = 4
"""Its last answer said that there is no effect, and no call has been made since."""
_HAS_RIVAL = 8
"""A duplicate or an abandoned call may send it at any time, unseen by the call that is being answered."""
_REPLIED = 16
"""The provider has sent a replica a whole reply with the effect."""
_OUTLIVED_A_REPLICA = 32


def charge_id(number, ordinal=1):
    return f"ch_{number}_{ordinal}"


class Books:
    def __init__(self):
        self.effects = bytearray()
        self._marks = bytearray()
        self.open = {}
        """The writes whose callers have no final answer yet, by number."""
        self._unrecorded = []
        """The writes whose success was told as `unrecorded` since a replica was last killed."""
        self.finished = self.finished_faulted = 0
        self.faults, self.answers, self.endings, self.violations = Counter(), Counter(), Counter(), Counter()
        self.examples = []

    @property
    def begun(self):
        return len(self.effects)

    def begin(self, write):
        self.effects.append(0)
        self._marks.append(0)
        self.open[write.number] = write

    def finish(self, write):
        del self.open[write.number]
        self.finished += 1
        self.finished_faulted += self._marks[write.number] & _FAULTED

    def violation(self, kind, what):
        self.violations[kind] += 1
        if len(self.examples) < EXAMPLES_KEPT:
            self.examples.append(f"{kind}: {what}")

    def _violation_by(self, number, kind, what):
        self.violation(kind, f"order-{number}, on the route `{route_of(number)}`, {what}")

    def fault(self, number, name):
        """Count a fault that has struck. One that was only planned counts for nothing."""
        self.faults[name] += 1
        self._marks[number] |= _FAULTED

    def rival(self, number):
        self._marks[number] |= _HAS_RIVAL

    def replied(self, number):
        self._marks[number] |= _REPLIED

    def replica_killed(self):
        """A reply that only a killed replica had read is rightly unknown."""
        for number in (*self.open, *self._unrecorded):
            self._marks[number] |= _OUTLIVED_A_REPLICA
        self._unrecorded.clear()

    def effect(self, number):
        """Book a charge, and return its id."""
        self.effects[number] = ordinal = min(self.effects[number] + 1, 255)
        if ordinal > 1:
            self._violation_by(number, DOUBLED, f"has {ordinal} effects")
        if self._marks[number] & _DENIED:
            self._violation_by(number, UNTRUE, "took effect after its caller was told that it had none")
        return charge_id(number, ordinal)

    def call(self, number):
        """Note that a call sets out. What it returns goes to `told_none`."""
        self._marks[number] &= ~_DENIED
        return self.effects[number]

    def told_done(self, number, charge, *, is_recorded=True):
        if is_recorded:
            self._marks[number] |= _TOLD_DONE
        else:
            self._unrecorded.append(number)
        if charge not in [charge_id(number, n + 1) for n in range(self.effects[number])]:
            self._violation_by(number, UNTRUE, f"was answered with {charge}, which is no effect of it")

    def told_none(self, number, effects_at_call):
        has_rival = self._marks[number] & _HAS_RIVAL
        if effects_at_call if has_rival else self.effects[number]:
            self._violation_by(number, UNTRUE, "has an effect, and its caller was told that it had none")
        elif not has_rival:
            self._marks[number] |= _DENIED

    def was_told_done(self, number):
        return bool(self._marks[number] & _TOLD_DONE)

    def unexpected(self, number, answer):
        self._violation_by(number, BROKEN, f"was answered with {answer}")

    def lost(self, number, why):
        self._violation_by(number, LOST, why)

    def recorded(self, number, state, is_flagged):
        """Check the state in which the ledger has a write once all is calm. None says that it has none."""
        route, effects, marks = route_of(number), self.effects[number], self._marks[number]
        self.endings[route, state, effects] += 1
        if state == "succeeded":
            if not effects:
                self._violation_by(number, UNTRUE, "is recorded as succeeded, and has no effect")
        elif marks & _TOLD_DONE:
            self.lost(number, f"was answered with a success, and is recorded as {state}")
        elif state == "not_executed" and effects:
            self._violation_by(number, UNTRUE, "is recorded as not_executed, and has an effect")
        elif state == "not_executed" and route == "neither":
            pass  # Its caller left at `outcome_unknown`, and the sender then showed that it had sent nothing.
        elif (route, state, is_flagged) != ("neither", "unknown", True):
            self.lost(number, f"is left as {state}")
        elif marks & _REPLIED and not marks & _OUTLIVED_A_REPLICA:
            self.lost(number, "is unknown, although a replica that lived on had its reply")
