"""Finds out what became of an `unknown` operation, by probing it and, where that is safe, resending it.

The rules in `rules/operations/recovery.py` decide when a round may start, and what its finding means.
"""

from dataclasses import dataclass, field
from functools import partial

from onceward.engine.attempts import AttemptRunner
from onceward.engine.reads import Reader
from onceward.engine.runtime import Runtime
from onceward.model.records import Claim
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply
from onceward.policy.expressions import ExpressionError
from onceward.policy.loading.pinning import PinnedDefinition
from onceward.policy.problems import PolicyError
from onceward.policy.schema import Probe
from onceward.rules.evaluation import variables
from onceward.rules.identity.credentials import require_withheld_secrets
from onceward.rules.operations import pending_undos
from onceward.rules.operations.probes import (
    ProbeFinding,
    distrust_if_clock_was_ahead,
    read_probe,
    searches_by_time,
)
from onceward.rules.operations.recovery import ApplyProbeFinding, RecoveryPermit
from onceward.rules.operations.stored_call import StoredCall, as_follow_up_read


@dataclass(slots=True)
class Recovery:
    runtime: Runtime
    _last_reply: Reply | None = field(default=None, init=False)

    async def run_round(self, permit: RecoveryPermit, claim: Claim, stored: StoredCall) -> None:
        """Probe, commit the finding, and resend the operation if that commit permits it."""
        runtime = self.runtime
        with runtime.tracer.recovery_span(permit.op):
            finding = await self.probe(stored)
            probed = ApplyProbeFinding(
                runtime.policy, permit, claim, finding, stored.is_still_safe_to_resend, runtime.jitter()
            )
            if resend := await runtime.ledger.submit(probed, permit.op.request_bytes):
                await AttemptRunner(runtime, resend, claim, stored).deliver()
            elif self._last_reply:  # A round counts once, by its resend if it has one.
                runtime.pacing.note_reply(permit.op.upstream, self._last_reply)

    async def probe(self, stored: StoredCall) -> ProbeFinding | None:
        """Look for the operation's effect at the upstream. Returns None if there is no way to look."""
        runtime, op = self.runtime, stored.op
        if op.is_function:
            return ProbeFinding("The probe was not made, because it is in the function's own program.")
        if obstacle := runtime.policy.why_not_to_reach(op, op.upstream):
            return ProbeFinding(f"The probe was not made, because {obstacle}.")
        try:
            undo_status = await self._check_pending_undo(stored) if op.undo_pending else None
            if not op.has_probe or (undo_status and undo_status.matches):
                return undo_status
            pinned = await runtime.ledger.evaluate(lambda snapshot: runtime.policy.pinned(snapshot, op))
            return (
                await self._send_probe(stored, pinned, pinned.probe)
                if pinned and pinned.probe
                else undo_status
            )
        except (ExpressionError, PolicyError) as error:
            return ProbeFinding(f"The probe could not be made: {error}.")
        except Refusal:
            return ProbeFinding("The probe was not made, because the upstream's breaker is open.")

    async def _check_pending_undo(self, stored: StoredCall) -> ProbeFinding:
        """Ask the upstream how an undo stands that it has accepted but not finished."""
        runtime, op = self.runtime, stored.op
        request = await runtime.ledger.evaluate(stored.watch_request)
        if request is None:
            return ProbeFinding("Its reply does not say where to watch it.", cannot_be_watched=True)
        reply = await Reader(runtime).own_read(runtime.policy.upstreams[op.upstream], request, op.timeout_s)
        self._last_reply = reply
        return pending_undos.read_watch_reply(stored.request, request, reply, runtime.policy.limits)

    async def _send_probe(self, stored: StoredCall, pinned: PinnedDefinition, probe: Probe) -> ProbeFinding:
        runtime, op = self.runtime, stored.op
        if probe.upstream and (obstacle := runtime.policy.why_not_to_reach(op, probe.upstream)):
            return ProbeFinding(f"The probe was not made, because {obstacle}.")
        if op.needs_callers_credentials and op.upstream in runtime.policy.upstreams:
            # Without the caller's credentials, an upstream may report an existing object as absent.
            require_withheld_secrets(
                runtime.policy.upstreams[op.upstream], stored.request, stored.credentials
            )
        request = await runtime.ledger.evaluate(
            lambda snapshot: probe.render(stored.follow_up_variables(snapshot, pinned))
        )
        upstream = runtime.policy.upstreams[probe.upstream or op.upstream]
        inherited = stored.inherited_headers(upstream.name)
        request = as_follow_up_read(request, upstream, inherited)
        if upstream.name == op.upstream:
            request = stored.call.copy_address_query_to(request)
        reply = await Reader(runtime).own_read(upstream, request, op.timeout_s)
        self._last_reply = reply
        reply_variable = variables.reply_variable(reply, runtime.policy.limits)
        finding = await runtime.ledger.evaluate(
            lambda snapshot: read_probe(
                probe,
                reply,
                stored.follow_up_variables(snapshot, pinned).plus(reply=reply_variable),
                identifies=pinned.identifies,
            )
        )
        if finding.absent and op.stamp_withheld:
            return ProbeFinding("The probe found no trace of it, but it was sent without its stamp.")
        if finding.absent and reply.response and searches_by_time(probe):
            finding = await runtime.ledger.read(
                partial(distrust_if_clock_was_ahead, finding, reply.response, op)
            )
        return (
            pending_undos.with_undo_status(stored.request, finding, runtime.policy.limits)
            if op.undoes
            else finding
        )
