"""The top-level `workflows` settings, and the calls that reverse or confirm a write: `undo` and `confirm`."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, GetPydanticSchema
from pydantic_core import core_schema

from onceward.policy.expressions import WRITE_SCOPE, Expression
from onceward.policy.schema.follow_ups import FollowUp, Method
from onceward.policy.schema.gates import Rule
from onceward.policy.schema.values import Count, Duration, Section, condition

_AFTER_WRITE_SCOPE = (*WRITE_SCOPE, "response")
_WorkflowCondition = Annotated[Expression, condition("workflow")]


def _or_not_needed(section: type[FollowUp]) -> GetPydanticSchema:
    """Accept either a call of this class or the word `not_needed`.

    A plain union would report each mistake twice, once for each of its sides.
    """

    def validate(written: object, as_call: core_schema.ValidatorFunctionWrapHandler) -> object:
        if written == "not_needed":
            return "not_needed"
        if not isinstance(written, dict):
            raise ValueError("write a call, with its `method` and `path`, or the word `not_needed`")
        return as_call(written)

    return GetPydanticSchema(
        lambda _type, handler: core_schema.no_info_wrap_validator_function(
            validate, handler.generate_schema(section)
        ),
        lambda schema, handler: {"anyOf": [handler(schema), {"const": "not_needed"}]},
    )


class Undo(FollowUp):
    """The call that reverses a write when its workflow is aborted."""

    scope: ClassVar[tuple[str, ...]] = _AFTER_WRITE_SCOPE

    method: Method
    done: Annotated[Expression, condition(*_AFTER_WRITE_SCOPE, "reply")] | None = Field(
        None, description="True for a reply that says the effect is already gone."
    )


class ConfirmUndo(Undo):
    """The call that reverses a confirmed reservation.

    In its templates, `reply` is the reply to the confirm.
    """

    scope = (*_AFTER_WRITE_SCOPE, "reply")


class Confirm(FollowUp):
    """The call that makes a reservation final when its workflow commits."""

    scope = _AFTER_WRITE_SCOPE

    method: Method
    within: Duration | None = Field(None, description="How long the upstream keeps the reservation.")
    undo: Annotated[Undo | Literal["not_needed"], _or_not_needed(ConfirmUndo)] | None = Field(
        None, description="The call that replaces `undo` once the reservation is confirmed."
    )


UndoOrNotNeeded = Annotated[Undo | Literal["not_needed"], _or_not_needed(Undo)]


class Invariant(Rule):
    """A condition that a workflow must meet to commit."""

    that: _WorkflowCondition = Field(
        description="A condition on `workflow`. A commit is denied unless it holds."
    )


class CommitApproval(Section):
    """Holds a commit until an operator decides. With no `when`, it holds every commit."""

    when: _WorkflowCondition | None = Field(
        None, description="A condition on `workflow` for which commits need approval. Default: all."
    )


class WorkflowRules(Section):
    """The settings that apply to every workflow."""

    deadline: Duration | None = Field(None, description="How long a workflow may stay open. Default: no end.")
    on_deadline: Literal["abort", "review"] = Field(
        "abort", description="`abort`, or `review` to leave it to an operator."
    )
    reversible_only: bool = Field(
        False, description="Deny a write that has no `undo` and is not `on_commit`."
    )
    invariants: tuple[Invariant, ...] = Field(
        (), description="A list of rules that a workflow must meet to commit."
    )
    approval: CommitApproval | None = Field(None, description="Hold commits for an operator.")
    concurrency: Count | None = Field(
        None, description="The most writes that one workflow may have in flight."
    )
