"""Says, for `onceward report`, why a call was held, and which setting or name would remove the doubt."""

from typing import NamedTuple

from onceward.model.records import Finding
from onceward.model.refusals import Code
from onceward.model.repeat_rules import MEANINGS, Rule
from onceward.rules.findings import REPLAY


class Explanation(NamedTuple):
    why: str
    cure: str


_OWN_STEP = "If they are separate actions, give each its own `Onceward-Step`."
_REWORDED = f"If they are retries, name the fields that identify the action in `key.intent`. {_OWN_STEP}"
_NAME_THE_TASK = "Name each task, with ONCEWARD_WORKFLOW or `run --workflow`."
_RECOVERY = (
    "To have Onceward find out by itself, give the route a `provider_key` or a `probe`. "
    "A function's probe goes to `once`."
)

UNKNOWN_CURE = (
    "Look each one up at its upstream, and settle it with `onceward operations resolve ID`. Until then its "
    f"retries are refused, and so are other calls to its path that have no step. {_RECOVERY}"
)

_CURES_BY_RULE: dict[str, str] = {
    Rule.OVERTAKEN: f"{_OWN_STEP} If the call only sets a state, give its route `safe_to_resend: true`.",
    Rule.TOO_OLD: f"{_NAME_THE_TASK} If the call is meant to recur, give its route a `key.window`.",
    Rule.OTHER_CONVERSATION: _NAME_THE_TASK,
    Rule.OBSERVED_NAMELESS: "This ends by itself ten minutes after the earlier call is settled. "
    "If that one is `unknown`, resolve it.",
    Rule.OTHER_HEADER: "If the header makes it another call, list it in `key.headers`. If a retry may change "
    "it, list it in `key.ignore_headers`.",
    Rule.NEW_KEY: "If each key is a separate action, give the route `key.idempotency_key: step`.",
    Rule.FORMATTING: f"If they are retries, list the fields in `key.normalize`. {_OWN_STEP}",
    Rule.SAME_AMOUNT: _REWORDED,
    Rule.REWORDED: _REWORDED,
    Rule.BESIDE_UNKNOWN: f"{_OWN_STEP} {_RECOVERY}",
}

_BY_DECISION: dict[str, Explanation] = {
    REPLAY: Explanation(
        "It repeats a call that failed, so it gets that failure again.",
        "If such a failure can pass, give the route `key.retry_failed: true`.",
    ),
    Code.IDENTITY_MISSING: Explanation(
        "It names no workflow, or has only a key that its SDK made up, so its retry cannot be recognised.",
        "Send an `Onceward-Workflow` header, put `/_w/WORKFLOW` before the path, or start the program with "
        "`onceward run`. If some fields identify the action, a route with `key.intent` and "
        "`key.scope: global` needs no name.",
    ),
    Code.ARGUMENTS_CHANGED: Explanation(
        "Its step, intent or idempotency key names an earlier call, which had other arguments.",
        f"If a retry may change these fields, list them in `key.ignore`. {_OWN_STEP}",
    ),
    Code.CREDENTIAL_CHANGED: Explanation(
        "It repeats a call that was made with other credentials.",
        "If one caller's tokens change between tries, give the upstream `credentials_rotate: true`.",
    ),
    Code.ALREADY_DONE: Explanation(
        "It was made before, when its upstream had another address.",
        "If the two addresses are one API, list the old one in `was_at`.",
    ),
    Code.DENIED: Explanation(
        "The policy denies it.", "See the route's `kind` and `require`, and `unlisted`."
    ),
    Code.BUDGET_EXCEEDED: Explanation("It does not fit a budget.", "Raise the route's `budget`."),
    Code.APPROVAL_REQUIRED: Explanation(
        "It needs a person's approval.", "Narrow the route's `approval.when`."
    ),
    Code.LOOP_DETECTED: Explanation("Its workflow has made this read too often.", "Raise `max_repeats`."),
    Code.OUT_OF_ORDER: Explanation(
        "A call that must come first has not succeeded.", "See the route's `after`, or `Onceward-Sequence`."
    ),
    Code.TOO_LARGE: Explanation("It is past a limit on size.", "Raise the policy's `limits`."),
    Code.UPSTREAM_TIMEOUT: Explanation("Its reply takes longer than its `timeout`.", "Raise the `timeout`."),
    Code.ON_HOLD: Explanation("The ledger was on hold.", "Run `onceward ledger release`."),
    Code.CIRCUIT_OPEN: Explanation("Its upstream kept failing.", "See the upstream's `breaker`."),
}


def explain(finding: Finding) -> Explanation:
    decision, rule = finding["decision"], finding.get("rule", "")
    if decision != REPLAY and rule in _CURES_BY_RULE:
        return Explanation(MEANINGS[rule], _CURES_BY_RULE[rule])
    return _BY_DECISION.get(decision) or Explanation(
        f"It is refused as `{decision}`.", "Make the call with `Onceward-Dry-Run: true` to read the refusal."
    )
