"""Tells the user of a desktop agent how to resolve an operation. A wrapper has no port, and so no console."""

from onceward.model.refusals import Code, Refusal
from onceward.model.states import State
from onceward.rules import wording

_FOR_THE_USER = "That is for the user to decide, so do not run these yourself. Ask them to run"


def add_commands(refusal: Refusal, ledger_flag: str) -> None:
    """Put commands into the refusal's message, in place of the caller API and after it."""
    if (operation := refusal.operation) is None:
        return

    def command(verb: str, options: str = "") -> str:
        return f"`onceward operations {verb} {operation}{options}{ledger_flag}`"

    refusal.message = refusal.message.replace(
        wording.how_to_check(operation), f"{command('show')} shows its state"
    )
    if refusal.state is State.AWAITING_APPROVAL:
        refusal.message += f" {_FOR_THE_USER} {command('approve')} or {command('deny')}."
    elif refusal.state is State.QUEUED:
        refusal.message += f" If it stays queued, the user can cancel it with {command('deny')}."
    elif refusal.code in (Code.OUTCOME_UNKNOWN, Code.ALREADY_DONE) and refusal.state is State.UNKNOWN:
        attempts = f" --attempts {refusal.attempts}" if refusal.attempts else ""
        happened = command("resolve", ' --outcome succeeded --reason "I checked"')
        did_not = command("resolve", f' --outcome not_executed{attempts} --reason "I checked"')
        refusal.message += (
            f" The outcome can be resolved by hand. {_FOR_THE_USER} {happened} if it happened, "
            f"or {did_not} if it did not."
        )
