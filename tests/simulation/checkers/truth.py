"""Whatever the proxy says or stores about an effect, held against what the provider did.

"Done" is true once the charge is made. "None" is true only if nothing sent up to then ever makes a
charge, so a request that is still on its way makes it false, or if that charge has been reversed.
"Unknown" is always true.
"""

import math

EFFECT_OF = {"succeeded": "done", "in_flight": "unknown", "unknown": "unknown"}
"""Every other state says that there was none."""


def every_answer_is_true(history):
    for answer in history.answers:
        call = answer.call
        about = history.wording_of.get(answer.operation, call.wording)
        told = f"{call.wording.name} was answered `{answer.kind}` at {answer.at:.3f}"
        made = [charge.id for charge in about.charges if charge.at <= answer.at]
        # An answer is true of some instant of its call. Another call may send the write a moment later.
        denied = [c.id for c in about.charges if c.send.at < call.began_at or c.send.call is call]
        if answer.effect == "done" and not made:
            yield f"{told}, but {about.name} had had no effect"
        # `verify` reports what the provider lists, and it goes on listing a charge that was refunded.
        claims_to_stand = answer.effect == "done" and answer.kind != "verified done"
        if claims_to_stand and _was_stored(about, "undone", call.began_at):
            yield f"{told}, but {about.name} had been undone"
        if answer.effect == "none" and denied and about.reversed_at > answer.at:
            yield f"{told}, but {about.name} made {denied[0]}"
        if answer.effect == "done" and answer.state and answer.charge not in made:
            yield f"{told} with the charge {answer.charge}, which is not its own"
        if answer.state not in (None, "unrecorded") and EFFECT_OF.get(answer.state, "none") != answer.effect:
            yield f"{told}, and the state `{answer.state}` beside it"
        if answer.state not in (None, "unrecorded") and not _was_stored(about, answer.state, answer.at):
            yield f"{told}, before the state `{answer.state}` was committed"


def every_stored_state_is_true(history):
    for entry in history.entries:
        at, charges = entry.committed_at, entry.wording.charges
        effect = EFFECT_OF.get(entry.state, "none")
        if effect == "done" and not any(charge.at <= at for charge in charges):
            yield f"{entry.wording.name} was stored as succeeded at {at:.3f}, with no effect"
        if entry.state == "undone":
            if entry.wording.reversed_at > at:
                yield f"{entry.wording.name} was stored as undone at {at:.3f}, but had not been reversed"
        elif effect == "none" and any(charge.send.at <= at for charge in charges):
            yield f"{entry.wording.name} was stored as {entry.state} at {at:.3f}, but made {charges[0].id}"


def the_ledger_ends_as_the_books_do(history):
    for wording, state in history.final_states.items():
        stands = wording.charges and wording.reversed_at == math.inf
        if EFFECT_OF.get(state, "none") == ("none" if stands else "done"):
            yield f"{wording.name} ended {state}, with {len(wording.charges)} charges"
        if state != wording.entries[-1].state:
            yield f"{wording.name} ended {state}, but its last event says {wording.entries[-1].state}"


def _was_stored(wording, state, by):
    return any(entry.state == state and entry.committed_at <= by for entry in wording.entries)
