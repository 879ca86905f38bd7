"""When an unnamed call may be replayed, by docs/explanation/retry-or-new-action.md.

The proxy cannot know that an answer was lost, and decides at some instant within a call. So a condition
counts here only if it was certain before the try began, and in any doubt a replay is allowed.
"""

import math


def may_be_replayed(history, request, operation):
    first, task = request.answer.meant, request.task
    if not request.is_identical_to(first):
        return False
    if _key_may_name(history, request, operation):
        return True
    if request.token:
        return request.token == first.token or _settled_at(operation) > request.began_at
    heard = [each for each in task.tries if _has_heard(history, each, operation, by=request.began_at)]
    if not heard:
        return True
    run_has_had_it = task.has_runs and any(each.run == request.run for each in heard)
    if operation.charges and (task.keys == "chosen" or (task.keys == "random" and run_has_had_it)):
        return False

    later = overtakers(operation, by=request.began_at)
    if task.has_runs and not run_has_had_it:
        return not any(_is_wholly_of_run(each, request.run) for each in later)
    if task.has_runs or not operation.charges:
        return not later
    return not (request.action.sets_state and any(each.intent.route is first.action.route for each in later))


def overtakers(operation, by):
    """The writes of its workflow that began after it had its result, and had succeeded by then."""
    settled_at = _settled_at(operation)
    return [
        other
        for other in operation.meant.task.operations
        if settled_at < other.entries[0].decided_at and _reached(other, "succeeded") < by
    ]


def _settled_at(operation):
    return min(_reached(operation, "succeeded"), _reached(operation, "failed"))


def _reached(operation, state):
    return min((each.committed_at for each in operation.entries if each.state == state), default=math.inf)


def _is_wholly_of_run(operation, run):
    return operation.meant.run == run and all(send.request.run == run for send in operation.sends)


def _has_heard(history, request, operation, by):
    if request.heard_at >= by or history.wording_of.get(request.answer.operation) is not operation:
        return False
    return request.answer.state in ("succeeded", "failed")


def _key_may_name(history, request, operation):
    """A key names the operation that it made, or that it was taken for a retry of."""
    for other in request.task.tries:
        if request.key and other.key == request.key and other is not request and not other.is_direct:
            answer = other.answer
            if other.operation is operation or answer is None or answer.operation is None:
                return True
            if history.wording_of.get(answer.operation) is operation and answer.kind != "already_done":
                return True
    return False
