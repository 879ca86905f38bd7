"""A pydantic-ai agent that charges a card once, unless its model confirms a second charge."""

import json
from contextlib import nullcontext

from pydantic_ai import Agent, ModelMessage, RunContext, ToolFailed, UserPromptPart
from pydantic_ai.capabilities import ProcessHistory

from onceward.client import AsyncClient, Refusal, again, workflow

HOW_TO_CONFIRM = 'To confirm, make the same call with the added argument "onceward_again": "{}".'
REPLAY_NOTE = "This is the answer to an earlier call. Confirm this one only if you mean a second charge."


def describe_refusal(refusal: Refusal) -> str:
    lines = [str(refusal)]
    if refusal.response:
        lines.append(f"The earlier call's answer: {json.dumps(refusal.response['body'])}")
    if refusal.again:
        lines.append(HOW_TO_CONFIRM.format(refusal.again))
    return "\n".join(lines)


def describe_response(response) -> str:
    """A replay is marked as one, or a model that meant a second charge would think that it had made it."""
    if token := response.headers.get("onceward-again"):
        return f"{response.text}\n{REPLAY_NOTE}\n{HOW_TO_CONFIRM.format(token)}"
    return response.text


def drop_earlier_turns(messages: list[ModelMessage]) -> list[ModelMessage]:
    turn = max(
        n for n, message in enumerate(messages) for part in message.parts if isinstance(part, UserPromptPart)
    )
    return messages[turn:]


agent = Agent(
    deps_type=AsyncClient,
    instructions="You take payment for one order.",
    capabilities=[ProcessHistory(drop_earlier_turns)],
)


@agent.instructions
async def brief(context: RunContext[AsyncClient]) -> str:
    """Called before each request to the model, so the brief is fresh whatever was trimmed."""
    return await context.deps.brief()


@agent.tool
async def charge(
    context: RunContext[AsyncClient],
    customer: str,
    cents: int,
    description: str,
    onceward_again: str | None = None,
) -> str:
    """Charge a customer's card. Leave out `onceward_again`, unless this call was given a token."""
    body = {"customer": customer, "amount": cents, "description": description}
    try:
        with again(onceward_again) if onceward_again else nullcontext():
            response = await context.deps.post("/v1/charges", json=body)
    except Refusal as refusal:
        # ModelRetry would add an instruction to try again.
        raise ToolFailed(describe_refusal(refusal)) from refusal
    return describe_response(response)


async def run(model, proxy: AsyncClient, order: str, request: str, history=None):
    # The order's number survives a restart, and the block makes each go of the agent a new run.
    with workflow(f"order-{order}"):
        return await agent.run(request, model=model, deps=proxy, message_history=history)
