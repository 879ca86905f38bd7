"""The texts of the refusals that tell a caller about an operation. Each function returns a `Refusal`.

Models read these texts and act on them. A model that is told to "try again" mostly repeats the effect, and
one that is told that the call may already have succeeded mostly does not. So the text for an unknown outcome
never invites a retry, and when nothing happened the text says so first.
"""

from datetime import UTC, datetime
from typing import Any

from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal, ReplyLost
from onceward.model.repeat_rules import Rule
from onceward.model.replies import Failure, Reply
from onceward.model.states import UNSENT, Effect, State
from onceward.wire.mcp import LAUNCH_HEADER

_STATE_PHRASES = {
    State.AWAITING_APPROVAL: "is waiting for a person's approval",
    State.QUEUED: "is queued to be sent",
    State.IN_FLIGHT: "is still in progress and may already have succeeded",
    State.UNKNOWN: "has an unknown outcome and may already have succeeded",
    State.SUCCEEDED: "already succeeded",
    State.FAILED: "failed",
    State.NOT_EXECUTED: "was not executed",
    State.CANCELLED: "was cancelled",
    State.UNDONE: "took effect and was then undone",
}
"""Each phrase completes a sentence that begins "The call …"."""


# The state of the caller's own operation.


def in_progress(op: Operation) -> Refusal:
    return _refusal_about(
        op,
        Code.IN_PROGRESS,
        f"This same call {_STATE_PHRASES[op.state]}. Do not repeat it in another form. "
        f"The identical call will return its result once it has finished, and {_how_to_check(op)}.",
        retry_after_s=1,
    )


def outcome_unknown(op: Operation, response: object, recovering_in_s: float | None) -> Refusal:
    """`recovering_in_s` is the time until Onceward next tries to find out, or None if it has given up."""
    who = "An operator has to resolve it" if recovering_in_s is None else "Onceward is finding out"
    return _refusal_about(
        op,
        Code.OUTCOME_UNKNOWN,
        f"This action may already have succeeded, so do not repeat it in any form. {op.reason} {who}. "
        f"{_look_it_up(op)}; {_how_to_check(op)}.",
        retry_after_s=recovering_in_s,
        response=response,
    )


def unrecorded_unknown(op: Operation, reason: str) -> Refusal:
    """Refuse as `outcome_unknown` when the ledger could not record that state."""
    return Refusal(
        Code.OUTCOME_UNKNOWN,
        f"This action may already have succeeded, so do not repeat it in any form. {reason} "
        f"{_look_it_up(op)}.",
        operation=op.id,
        state=State.UNKNOWN,
    )


def without_result(op: Operation) -> Refusal:
    """Explain why an operation in this state has no result to give."""
    match op.state:
        case State.AWAITING_APPROVAL:
            return _refusal_about(
                op,
                Code.APPROVAL_REQUIRED,
                "Nothing has been sent: this call is waiting for a person's approval. Do not change or "
                "split it. Once they have decided, the identical call will return the result, and "
                f"{_how_to_check(op)}.",
                retry_after_s=15,
            )
        case State.CANCELLED:
            return _refusal_about(
                op, Code.CANCELLED, f"Nothing happened: this call was cancelled. {op.reason}"
            )
        case State.UNDONE:
            return _refusal_about(
                op, Code.UNDONE, "This call took effect and was then undone. It will not be sent again."
            )
    return wrong_state(op, "it has no stored response")


def result_unavailable(op: Operation) -> Refusal:
    outcome = {
        State.SUCCEEDED: "succeeded, so do not repeat it",
        State.FAILED: "failed, and had no effect",
        State.UNKNOWN: "ended in an error, perhaps after it had acted, so do not repeat it",
    }[op.state]
    why = f"It was answered {op.response_status}, but that response was too large to keep, or has expired."
    if op.is_function:
        why = "Its result could not be stored, or has expired."
    return _refusal_about(op, Code.RESULT_UNAVAILABLE, f"This call already {outcome}. {why}")


def result_too_long(operation_id: str, state: State) -> Refusal:
    """Answer the caller who sent a write, on a door that cannot pass a long result on."""
    outcome = "succeeded" if state is State.SUCCEEDED else "may have succeeded"
    return Refusal(
        Code.RESULT_UNAVAILABLE,
        f"This call {outcome}, so do not repeat it. Its result was dropped, being past limits.response.",
        operation=operation_id,
        state=state,
    )


def task_of_ended_process(operation_id: str, task: str, token: str | None) -> Refusal:
    """Refuse the retry of a call that started a task, in a server on stdio that may no longer know it."""
    advice = (
        " Confirm this call only once a read has shown that the task did not do its work." if token else ""
    )
    members: dict[str, Any] = {"again": token} if token else {}
    return Refusal(
        Code.RESULT_UNAVAILABLE,
        f"This call was not sent. It started the task {task} before, in another process of this server, "
        f"which may have ended before the task did.{advice}",
        operation=operation_id,
        effect=Effect.UNKNOWN,
        **members,
    )


def client_has_left() -> Refusal:
    """Answer a client on stdio that has closed its output, in case it still reads."""
    return Refusal(
        Code.OVERLOADED,
        "Onceward has stopped waiting for this call, because its client has left. If it is a write, it may "
        "already have succeeded, so do not change it: the identical call is safe to make later.",
        effect=Effect.UNKNOWN,
    )


def request_expired(op: Operation) -> Refusal:
    return _refusal_about(
        op,
        Code.RESULT_UNAVAILABLE,
        f"Nothing was sent: operation {op.id} is {op.state}, and its request has expired.",
    )


def wrong_state(op: Operation, obstacle: str) -> Refusal:
    """`obstacle` is a clause that completes "The operation is <state>, and …"."""
    return _refusal_about(
        op, Code.WRONG_STATE, f"Nothing was changed: the operation is {op.state}, and {obstacle}."
    )


# Calls that are, or may be, related to an earlier one.


def maybe_reworded(op: Operation, token: str | None) -> Refusal:
    """Refuse a call that may be a reworded retry of `op`, whose outcome is not known."""
    advice = " Confirm this call only if it is a different action." if token else ""
    where = "" if op.workflow_is_inferred else " in this workflow"
    earlier = f"call to {op.shown_path}" if op.is_function else f"{op.method} {op.path}"
    return _refusal_about(
        op,
        Code.OUTCOME_UNKNOWN,
        f"This call was not sent. An earlier {earlier}{where} may already have "
        f"succeeded, and this one could repeat it in other words. "
        f"{_look_it_up(op)}; {_how_to_check(op)}.{advice}",
        **_ruling(Rule.BESIDE_UNKNOWN, token),
    )


def held(op: Operation, rule: Rule, changed: list[str], response: object, token: str | None) -> Refusal:
    """Refuse a call that may be `op` again, or may be meant as a second effect.

    `changed` names the fields or the headers that differ, and `response` is that of `op` if it may be quoted.
    """
    outcome, to_confirm = _STATE_PHRASES[op.state], "if you mean a second, separate effect"
    if op.state is State.SUCCEEDED:
        advice = "If this was meant as that call, use its result." if response else "Do not repeat it."
    elif op.state in UNSENT:
        advice = f"Do not repeat it: {_how_to_check(op)}."
    else:
        advice = "Do not repeat it before a read has shown that it did not happen."
    if op.reply_is_the_answer:
        outcome, to_confirm = "ended in an error, perhaps after it had acted", "once you know that"
    if token:
        advice += f" Confirm this call, with its token, only {to_confirm}."
    elif rule is Rule.TOO_OLD:
        advice += " If it is meant to recur, the user can give its route a `key.window`."
    code = Code.ALREADY_DONE
    if op.state is State.IN_FLIGHT:
        code = Code.IN_PROGRESS
    elif op.state is State.UNKNOWN and rule is not Rule.OTHER_HEADER:
        code = Code.OUTCOME_UNKNOWN
    return _refusal_about(
        op,
        code,
        f"This call was not sent. An earlier call to {op.shown_path}, made at {_time_of(op)}, {outcome}. "
        f"{_difference(rule, changed)} {advice}",
        retry_after_s=1 if code is Code.IN_PROGRESS else None,
        changed=changed,
        **({"response": response} if response else {}),
        **_ruling(rule, token),
    )


def bad_token() -> Refusal:
    return Refusal(
        Code.BAD_REQUEST,
        "Nothing was sent: the token that confirms this call was not given for it. A token is good only for "
        "the very call that it was offered to, with the same arguments and in the same workflow. "
        "Leave it out of any other call.",
    )


def random_key_without_workflow() -> Refusal:
    return Refusal(
        Code.IDENTITY_MISSING,
        "Nothing was sent: this write has no workflow, and its Idempotency-Key looks made up by an SDK, so "
        "its retry after a restart could not be recognised. The program must send an Onceward-Workflow "
        "header, or put /_w/<workflow> before the path. If it keeps its keys across restarts, an operator "
        "can set `key.idempotency_key: step`.",
    )


def arguments_changed(
    op: Operation, changed: list[str], response: object, rule: Rule, token: str | None = None
) -> Refusal:
    """Refuse a call for the same action as `op` that has other arguments.

    Under `Rule.BESIDE_UNKNOWN` the call is only suspected of being a reworded retry, and may be repeated.
    """
    earlier = "An earlier call for the same action"
    if rule is Rule.BESIDE_UNKNOWN:
        earlier = f"An earlier call to {op.shown_path}, made at {_time_of(op)}, whose answer was lost,"
        if_same = "do not repeat it" if response is None else "use its result"
        advice = f"If this was meant as that call, {if_same}. If it is another action, make this call again."
    elif token:
        advice = "Confirm this call only once a read has shown that the earlier one did not happen."
    elif op.state is State.UNDONE:
        advice = "A new action needs its own step or key."
    else:
        advice = "To get its result, make the call with its original arguments."
    answered = f" (status {op.response_status})" if op.state is State.SUCCEEDED and not op.is_function else ""
    return _refusal_about(
        op,
        Code.ARGUMENTS_CHANGED,
        f"This call was not sent. {earlier} {_STATE_PHRASES[op.state]}{answered}, "
        f"and this one differs from it in: {', '.join(changed)}. {advice}",
        changed=changed,
        response=response,
        **_ruling(rule, token),
    )


def done_at_former_origin(op: Operation, former_origin: str, origin: str) -> Refusal:
    """Refuse the retry of a call whose upstream has since moved to another origin."""
    return _refusal_about(
        op,
        Code.ALREADY_DONE,
        f"This call was not sent. It was made before, to {former_origin}, where it "
        f"{_STATE_PHRASES[op.state]}. That upstream is now at {origin}, which has not had it from Onceward. "
        "Do not repeat it in another form: tell an operator, who can set `was_at` if the two are one API.",
    )


def being_undone(undo: Operation) -> Refusal:
    return _refusal_about(
        undo,
        Code.IN_PROGRESS,
        "This call was not sent. Another workflow made it before, and that effect is being undone. "
        "The identical call will go through once the undo has finished.",
        retry_after_s=1,
    )


def credential_changed(op: Operation) -> Refusal:
    return _refusal_about(
        op,
        Code.CREDENTIAL_CHANGED,
        f"This call was not sent. It concerns an operation that is {op.state}, which was made with other "
        "credentials and answers only to those. Do not repeat the action in another form.",
    )


def about_earlier_call(refusal: Refusal, op: Operation) -> Refusal:
    """Return the same refusal, adding the state of the call's earlier try."""
    earlier = (
        f"An earlier try of this same call {_STATE_PHRASES[op.state]}, so do not repeat it in another form."
    )
    message = f"{refusal.message} {earlier}"
    return _refusal_about(op, refusal.code, message, retry_after_s=refusal.retry_after_s, **refusal.members)


def maybe_a_retry(refusal: Refusal) -> Refusal:
    """Return the same refusal with an unknown effect, for a call that may have been made before."""
    message = f"{refusal.message} If this call was made before, that earlier try may have succeeded."
    return Refusal(
        refusal.code, message, effect=Effect.UNKNOWN, retry_after_s=refusal.retry_after_s, **refusal.members
    )


# Calls that had no effect.


def code_for_unsent(reply: Reply) -> Code:
    return Code.OVERLOADED if reply.is_local_fault else Code.UPSTREAM_UNREACHABLE


def upstream_unreachable(op: Operation, state: State, reason: str, reply: Reply) -> Refusal:
    message = f"Nothing was sent and nothing happened. {reason} It is safe to make the call again."
    return Refusal(code_for_unsent(reply), message, operation=op.id, state=state, retry_after_s=1)


def failed_read(reply: Reply) -> Refusal:
    code = Code.UPSTREAM_TIMEOUT if reply.failure is Failure.TIMEOUT else code_for_unsent(reply)
    return Refusal(
        code, f"The read failed: {reply.cause}. It changes nothing, so it is safe to repeat.", retry_after_s=1
    )


def failed_while_observing(reply: Reply) -> Refusal:
    """Tell the caller of an observed call that no reply came. Nothing is known of its earlier tries."""
    if reply.failure is Failure.UNREACHABLE:
        message = f"This call was not sent: {reply.cause}."
        return Refusal(code_for_unsent(reply), message, effect=Effect.UNKNOWN, retry_after_s=1)
    return ReplyLost(
        Code.OUTCOME_UNKNOWN,
        f"This call may already have succeeded, but {reply.cause}. A repeat of it would be sent too.",
        effect=Effect.UNKNOWN,
    )


def before_failed(reply: Reply) -> Refusal:
    """Refuse a write because its route's `before` check gave no usable response."""
    if reply.failure or reply.response is None:
        message = f"Nothing was sent, because the check that comes before this call failed: {reply.cause}."
        return Refusal(code_for_unsent(reply), message, retry_after_s=1)
    cause = "was too long" if reply.response.status < 500 else f"was a {reply.response.status}"
    return Refusal(Code.DENIED, f"Nothing was sent: the reply to the route's `before` check {cause}.")


def invalid_result(unmet: str) -> Refusal:
    """Refuse the answer to a call with no effect. `unmet` says which expectation it failed."""
    return Refusal(
        Code.INVALID_RESULT,
        f"The upstream reported a success, but the route's `expect` rejects its answer: {unmet}. Treat this "
        "call as failed, and do not act as if it had returned a result. It changed nothing.",
    )


def credentials_not_held(upstream: str, need: str, names: list[str]) -> Refusal:
    """Refuse a call that needs something for which a worker would need the caller's credentials."""
    return Refusal(
        Code.CREDENTIALS_NOT_HELD,
        f"Nothing was sent: this call needs {need}, and Onceward does not keep a caller's credentials "
        f"({', '.join(names)}). Put them in the policy, under upstreams.{upstream}.headers, or in the query "
        "of its url. A value that is only an argument can go in the body.",
    )


# Calls that could not be looked up in the ledger, so that their effect is unknown.


def ledger_unreadable() -> Refusal:
    return Refusal(
        Code.LEDGER_UNAVAILABLE,
        "This call was not sent, because Onceward's secret key (ONCEWARD_SECRET_KEY) does not open what its "
        "ledger holds. An earlier one like it may already have succeeded, so do not change it: "
        "tell an operator.",
        effect=Effect.UNKNOWN,
        retry_after_s=5,
    )


def ledger_unavailable() -> Refusal:
    return Refusal(
        Code.LEDGER_UNAVAILABLE,
        "This call was not sent, because Onceward cannot reach its ledger. An earlier one like it may "
        "already have succeeded, so do not change it: the identical call is safe to make later.",
        effect=Effect.UNKNOWN,
        retry_after_s=2,
    )


def overloaded(cause: str) -> Refusal:
    return Refusal(
        Code.OVERLOADED,
        f"This call was not sent, because Onceward {cause}. An earlier one like it may already "
        "have succeeded, so do not change it: the identical call is safe to make later.",
        effect=Effect.UNKNOWN,
        retry_after_s=1,
    )


# Workflows.


def no_such_workflow() -> Refusal:
    return Refusal(Code.NOT_FOUND, "There is no such workflow.")


def workflow_in_wrong_state(workflow: Workflow, obstacle: str) -> Refusal:
    """`obstacle` is a clause that completes "The workflow is <state>, and …"."""
    why = f" {workflow.reason}" if workflow.reason else ""
    return Refusal(
        Code.WRONG_STATE,
        f"The workflow is {workflow.state}, and {obstacle}.{why}",
        effect=Effect.UNKNOWN if workflow.failed_while else Effect.NONE,
        workflow_state=workflow.state,
    )


def upstreams_changed(origin: str, earlier_names: list[str]) -> Refusal:
    return Refusal(
        Code.WRONG_STATE,
        f"This call was not sent, because it may repeat one that would not be recognised. Its workflow wrote "
        f"to {origin} under other upstreams or base paths: {', '.join(earlier_names)}. Launch it as before, "
        "give the upstream its old name in `was`, or start afresh with a new --workflow.",
        effect=Effect.UNKNOWN,
    )


def too_many_constraints(most: int) -> Refusal:
    return Refusal(Code.TOO_LARGE, f"Nothing was changed: a workflow holds at most {most} constraints.")


# Helpers.


def _refusal_about(op: Operation, code: Code, message: str, **members: Any) -> Refusal:
    refusal = Refusal(code, message, operation=op.id, state=op.state, **members)
    refusal.attempts = op.attempts
    return refusal


def _how_to_check(op: Operation) -> str:
    """A program that embeds Onceward has no port at which to ask."""
    return f"`onceward operations show {op.id}` shows its state" if op.is_function else how_to_check(op.id)


def _look_it_up(op: Operation) -> str:
    where = "" if op.is_function else f" at the upstream `{op.upstream}`"
    return f"To check, look the result up{where} with a read"


def _time_of(op: Operation) -> str:
    return datetime.fromtimestamp(op.wall_sent_at or op.created_at, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def _difference(rule: Rule, changed: list[str]) -> str:
    """Say how a held call differs from the earlier one."""
    names = ", ".join(changed)
    match rule:
        case Rule.OVERTAKEN:
            return "This call is identical to it, and other writes since then may have changed what it did."
        case Rule.OTHER_CONVERSATION:
            return (
                "This call is identical to it, and was first made while another conversation waited for it."
            )
        case Rule.OBSERVED_NAMELESS:
            return "This call is identical to it, except that the earlier one named no workflow."
        case Rule.TOO_OLD:
            return "This call is identical to it, but comes too long after it to count as its retry."
        case Rule.OTHER_HEADER if changed == [LAUNCH_HEADER]:
            return (
                "It went to this server in another folder or with other arguments, so perhaps to other data."
            )
        case Rule.OTHER_HEADER if not changed:
            return "This call may differ from it in a header, but its request has expired."
        case Rule.OTHER_HEADER:
            return (
                f"This call differs from it only in the header {names}. An operator can list that in "
                "`key.headers` if it makes another call, or in `key.ignore_headers` if it does not."
            )
        case Rule.NEW_KEY:
            return (
                "This call differs from it only in its Idempotency-Key. If each key is meant as a separate "
                "action, an operator can set `key.idempotency_key: step`."
            )
        case Rule.FORMATTING:
            return f"This call is that action in another spelling{names and f', with changes in: {names}'}."
    return f"This call looks like the same action{names and f', and differs only in: {names}'}."


def _ruling(rule: Rule, token: str | None) -> dict[str, Any]:
    """The members that name the rule which decided, and give the token that confirms the call."""
    return {"rule": rule.value, "again": token} if token else {"rule": rule.value}


def how_to_check(operation_id: str) -> str:
    """A door that has no caller API replaces this clause in a refusal's message."""
    return f"GET /_onceward/v1/operations/{operation_id} shows its state"
