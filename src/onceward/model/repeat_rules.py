"""The names of the rules that decide about a call which is like an earlier one.

Refusals, events, dry runs and the console show these names. `rules.repeats` applies the rules.
"""

from enum import Enum, StrEnum, auto
from typing import Self


class Action(Enum):
    ANSWER = auto()
    """Answer from the recorded operation: with its result, or else with its present state."""
    SEND = auto()
    HOLD = auto()
    """Neither send the call nor pretend to have. Its caller may be able to confirm it."""


class Rule(StrEnum):
    action: Action
    meaning: str
    """A sentence for a person, about the new call."""

    def __new__(cls, value: str, action: Action, meaning: str) -> Self:
        member = str.__new__(cls, value)
        member._value_, member.action, member.meaning = value, action, meaning
        return member

    OWN_KEY = "own_key", Action.ANSWER, "Its idempotency key names the earlier call."
    SAME_TOKEN = "same_token", Action.ANSWER, "It repeats a confirmation."
    NAMED = "named", Action.ANSWER, "Its step or its intent names the earlier call."
    RECORD = "record", Action.ANSWER, "It has no effect, and the earlier call's answer is stored."
    OPEN = "open", Action.ANSWER, "The earlier call has no result that a caller has heard of."
    RESTART = (
        "restart",
        Action.ANSWER,
        "Another run made the earlier call, and this run has not had its answer.",
    )
    NOT_OVERTAKEN = "not_overtaken", Action.ANSWER, "No other write to its upstream has succeeded since."
    NO_RUN = "no_run", Action.ANSWER, "It has no run, and nothing suggests that it is meant anew."

    NO_EFFECT = "no_effect", Action.SEND, "The earlier try had no effect, and may be made again."
    CORRECTED = "corrected", Action.SEND, "The earlier try had no effect, and a header has changed since."
    CAUSE_MAY_BE_GONE = (
        "cause_may_be_gone",
        Action.SEND,
        "It failed before, and another write to its upstream has succeeded since.",
    )
    SETS_STATE = "sets_state", Action.SEND, "It sets a state that a later write may have changed."
    OLD_AND_HARMLESS = (
        "old_and_harmless",
        Action.SEND,
        "The earlier call is too old to be replayed, and making it again does no harm.",
    )
    CONFIRMED = "confirmed", Action.SEND, "Its caller confirmed that a second effect is meant."

    OVERTAKEN = (
        "overtaken",
        Action.HOLD,
        "It is identical to an earlier call, and other writes to its upstream came in between.",
    )
    TOO_OLD = "too_old", Action.HOLD, "It is identical to an earlier call that is too old to be replayed."
    OTHER_CONVERSATION = (
        "other_conversation",
        Action.HOLD,
        "It is identical to a call that another conversation was still waiting for.",
    )
    OBSERVED_NAMELESS = (
        "observed_nameless",
        Action.HOLD,
        "It is identical to a call that was observed shortly before with no workflow and no key.",
    )
    OTHER_HEADER = "other_header", Action.HOLD, "It differs from an earlier call only in a header."
    NEW_KEY = "new_key", Action.HOLD, "It differs from an earlier call only in its idempotency key."
    FORMATTING = "formatting", Action.HOLD, "It differs from an earlier call only in formatting."
    SAME_AMOUNT = "same_amount", Action.HOLD, "It moves the same amount as an earlier call, in other words."
    REWORDED = "reworded", Action.HOLD, "It is like a call that another run made, in other words."
    BESIDE_UNKNOWN = "beside_unknown", Action.HOLD, "An earlier call to its target may have succeeded unseen."


MEANINGS = {rule.value: rule.meaning for rule in Rule}
