"""A record says by its `review_code` why it needs review. Format 1 had no code, so its reason is read."""

import pytest

from onceward.model.records import ReviewCode, Workflow, needs_review_for
from onceward.model.snapshot import Snapshot
from onceward.policy.loading import policy_for_url
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.identity import keys
from onceward.rules.workflows.define import Define

RESTORED_IN_FORMAT_1 = (
    "The ledger was restored from a backup, and more may have been sent for this workflow than it shows. "
    "Check at the upstream, record what you find, and then retry or resume it."
)


def flagged(reason, code=None, needs_review=True):
    fields = {
        "id": keys.workflow_id("", "x"),
        "version": 1,
        "caller": "",
        "name": "x",
        "created_at": 1,
        "changed_at": 1,
    }
    return Workflow(**fields, needs_review=needs_review, reason=reason, review_code=code)


@pytest.mark.parametrize(
    ("record", "codes"),
    [
        (flagged("Any words at all.", ReviewCode.RESTORED), [ReviewCode.RESTORED]),
        (flagged(RESTORED_IN_FORMAT_1, ReviewCode.NOT_UNDONE), [ReviewCode.NOT_UNDONE]),
        (flagged("Any words at all.", ReviewCode.RESTORED, needs_review=False), []),
        (flagged(RESTORED_IN_FORMAT_1), [ReviewCode.RESTORED]),
        (flagged("It was not undone, because it has no undo."), [ReviewCode.NOT_UNDONE]),
        (flagged("Its deadline passed."), []),
    ],
)
def test_the_code_decides_and_a_row_of_format_1_is_known_by_its_reason(record, codes):
    assert [code for code in ReviewCode if needs_review_for(code, record)] == codes


@pytest.mark.parametrize(("code", "stays_flagged"), [(None, False), (ReviewCode.RESTORED, True)])
def test_a_new_deadline_does_not_take_a_restored_workflow_out_of_the_inbox(code, stays_flagged):
    workflow, policy = flagged("Look at it.", code), ActivePolicy.of(policy_for_url("http://127.0.0.1:9"))

    Define(policy, "", "x", deadline_at=100).decide(Snapshot((), [workflow], now=2, taken_at=0))

    assert (workflow.deadline_at, workflow.needs_review) == (100, stays_flagged)
