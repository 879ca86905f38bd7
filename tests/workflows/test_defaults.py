"""The policy's top-level `workflows` settings bind a workflow that was never defined."""

import pytest

from tests.support.waiting import eventually
from tests.workflows.shop import in_seconds, outcome, policy

pytestmark = pytest.mark.quick_on_sqlite

POLICY = policy(rest="workflows: {deadline: 1s, on_deadline: review, reversible_only: true}")


def test_they_hold_from_the_first_write_and_a_caller_cannot_loosen_a_restriction(flow):
    patient = flow.other("patient")
    patient.define(deadline=in_seconds(600)).raise_for_status()
    flow.do("book a")

    assert outcome(flow.write("final a")) == outcome(flow.define(reversible_only=False)) == (403, "denied")

    assert eventually(lambda: flow.view()["needs_review"])
    assert (flow.view()["state"], flow.effects()) == ("open", ["book a"])
    assert not patient.view()["needs_review"]
