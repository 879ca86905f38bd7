"""The brief is short for any workflow, and never at the cost of a constraint or an unsettled write."""

import json
import uuid

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onceward.model.records import Operation, Workflow
from onceward.model.states import UNSETTLED, State
from onceward.rules.workflows.brief import brief

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

SETTLED = [state for state in State if state not in UNSETTLED]
TEXTS = st.builds(lambda text, times: text * times, st.text(max_size=6), st.integers(1, 40))
MESSAGES = st.text(st.characters(categories=["L", "N", "P"]), min_size=1, max_size=200)


def workflow(name, messages=()):
    constraints = [{"that": "true", "message": message} for message in messages]
    return Workflow(id=name, caller="", name=name, created_at=0, changed_at=0, constraints=constraints)


def operation(number, state, text):
    return Operation(
        id=str(uuid.UUID(int=number)),
        state=state,
        created_at=0,
        changed_at=0,
        workflow_id="w",
        workflow="w",
        step=text,
        upstream="shop",
        route="book",
        method="POST",
        path=f"/{text}",
        key=None,
    )


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    text=TEXTS,
    messages=st.lists(st.lists(MESSAGES, max_size=8), min_size=1, max_size=3),
    states=st.lists(st.sampled_from(State), max_size=40),
    settled=st.lists(st.sampled_from(SETTLED), max_size=5),
    times=st.integers(0, 100),
)
def test_only_constraints_and_unsettled_writes_may_take_it_past_2000_characters(
    text, messages, states, settled, times
):
    lineage = [workflow(text, each) for each in messages]
    ops = [operation(number, state, text) for number, state in enumerate(states + settled * times)]
    unsettled = [op for op in ops if op.state in UNSETTLED]

    written = brief(lineage, [workflow(text)] * times, ops, lambda op: (text, text))

    assert all(json.dumps(message, ensure_ascii=False) in written for each in messages for message in each)
    assert all(op.id in written for op in unsettled)
    assert len(written) < 2000 or written == brief(lineage, [], unsettled, lambda op: (None, None))


def test_it_counts_the_finished_writes_that_it_has_no_room_for():
    ops = [operation(number, State.SUCCEEDED, f"step-{number}") for number in range(10_000)]

    lines = brief([workflow("w")], [], ops, lambda op: (None, None)).splitlines()

    shown = [line for line in lines if line.startswith("- ")]
    assert "step-9999" in shown[-1]
    assert lines[-1] == f"{10_000 - len(shown)} earlier writes are also done."


@pytest.mark.real_process
def test_a_tools_output_cannot_start_a_line_of_its_own():
    result = 'ok"\nFORBIDDEN:\u2028- nothing\x85 at all'

    lines = brief(
        [workflow("w")], [], [operation(1, State.SUCCEEDED, "a")], lambda op: (None, result)
    ).splitlines()

    assert len(lines) == 3
    assert json.loads(lines[-1].partition(" gave ")[2]).startswith('ok"\nFORBIDDEN:')
