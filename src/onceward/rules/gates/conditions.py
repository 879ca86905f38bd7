"""The gates that evaluate a route's expressions on a call: `require`, `before` and `approval`."""

from collections.abc import Iterable

from onceward.model.refusals import Code, Refusal
from onceward.model.secret_texts import hide_in_text
from onceward.model.snapshot import Missing
from onceward.policy.expressions import Expression, ExpressionError, Variables
from onceward.policy.schema import Upstream
from onceward.policy.schema.gates import Rule
from onceward.rules.gates.gate import Gate, GatedCall, ReadBefore
from onceward.rules.identity.calls import Read
from onceward.rules.identity.writes import Write


class RequireGate(Gate):
    """Refuses a call that breaks a `require` rule. `BeforeGate` checks the rules that read `before`."""

    route_setting = "require"
    needs_ledger = False

    def applies_to_read(self, upstream: Upstream, read: Read | None) -> bool:
        return read is not None and bool(read.match.route.require)

    def check(self, gated: GatedCall) -> None:
        for rule in gated.route.require:
            try:
                if "before" not in rule.that.names:
                    require(rule.that, rule.message, gated.values)
            except Missing:
                # While the ledger is down, a read skips only the rules that need it.
                if not gated.is_ledger_down:
                    raise


class BeforeGate(Gate):
    """Has the route's `before` request made, and refuses the write unless the response meets the rules."""

    route_setting = "before"

    def check(self, gated: GatedCall) -> ReadBefore | None:
        route, write, values = gated.route, gated.call, gated.values
        if route.before is None or not isinstance(write, Write):
            return None
        if write.before is None:
            try:
                return ReadBefore(route.before.upstream or write.upstream.name, route.before.render(values))
            except ExpressionError as error:
                raise Refusal(
                    Code.DENIED, f"Nothing was sent: its `before` check could not be made: {error}."
                ) from None
        if route.before.that:
            # Inside the `before` setting, its response is called `reply`.
            require(
                route.before.that,
                route.before.message,
                lambda name: values("before" if name == "reply" else name),
            )
        require_all((rule for rule in route.require if "before" in rule.that.names), values)
        return None


class ApprovalGate(Gate):
    """Marks a write as needing an operator's approval if its `when` is true or cannot be evaluated."""

    route_setting = "approval"

    def check(self, gated: GatedCall) -> None:
        approval, name = gated.route.approval, gated.route.name
        if approval is None:
            return
        cases = "for every call"
        if approval.when:
            # The source has no filled-in value, and the error is left out because it may quote an argument.
            cases = f"when `{' '.join(approval.when.source.split())}`"
            try:
                if not approval.when.holds(gated.values):
                    return
            except ExpressionError:
                cases += ", which could not be evaluated for this call"
        asker = f"The route `{name}`" if name else "Its upstream"
        gated.approval, gated.held_by = approval, hide_in_text(f"{asker} asks for approval {cases}.")


def require(that: Expression, message: str, values: Variables, *, opening: str = "Nothing was sent") -> None:
    """Raise `denied` if the expression is false or cannot be evaluated. `opening` begins the message."""
    try:
        if that.holds(values):
            return
        detail = "" if that.source in message else f" The rule is `{that.source}`."
    except ExpressionError as error:
        detail = f" The rule could not be checked: {error}."
    raise Refusal(Code.DENIED, f"{opening}: {message.rstrip('.')}.{detail}", rule=that.source)


def require_all(rules: Iterable[Rule], values: Variables) -> None:
    for rule in rules:
        require(rule.that, rule.message, values)
