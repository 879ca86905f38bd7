"""An agent of the OpenAI Agents SDK that charges a card once, unless its model confirms a second charge."""

import json
from contextlib import nullcontext

from agents import Agent, RunConfig, RunContextWrapper, Runner, function_tool

from onceward.client import AsyncClient, Refusal, again, workflow

INSTRUCTIONS = "You take payment for one order."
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


def tell_the_model(_context, error: Exception) -> str:
    """Left to itself the SDK says only that an error occurred, which invites a retry."""
    if isinstance(error, Refusal):
        return describe_refusal(error)
    raise error


@function_tool(failure_error_function=tell_the_model)
async def charge(
    context: RunContextWrapper[AsyncClient],
    customer: str,
    cents: int,
    description: str,
    onceward_again: str | None = None,
) -> str:
    """Charge a customer's card. Leave out `onceward_again`, unless this call was given a token."""
    body = {"customer": customer, "amount": cents, "description": description}
    with again(onceward_again) if onceward_again else nullcontext():
        response = await context.context.post("/v1/charges", json=body)
    return describe_response(response)


async def instructions(context: RunContextWrapper[AsyncClient], _agent) -> str:
    """Called before each request to the model, so the brief is fresh whatever was trimmed."""
    return f"{INSTRUCTIONS}\n\n{await context.context.brief()}"


def drop_earlier_turns(_history, this_turn):
    return this_turn


agent = Agent(name="cashier", instructions=instructions, tools=[charge])


async def run(model, proxy: AsyncClient, order: str, request: str, session=None) -> str:
    config = RunConfig(model=model, session_input_callback=drop_earlier_turns)
    # The order's number survives a restart, and the block makes each go of the agent a new run.
    with workflow(f"order-{order}"):
        result = await Runner.run(agent, request, context=proxy, session=session, run_config=config)
    return result.final_output
