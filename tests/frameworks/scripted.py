"""Runs each recipe with a scripted model.

A script is a generator: it yields the arguments of each call to one tool, and is sent what the tool said.
Each of `RECIPES` returns a function that makes one go of its agent, which starts with no history, as after a
restart. The frameworks are imported late, since they take seconds to load and every worker loads this module.
"""

import re
from uuid import uuid4


def calls(results, *arguments):
    """A script that makes these calls, and adds what the tool said to `results`."""
    for each in arguments:
        results.append((yield each))


def token_in(tool_result):
    return re.search(r'"onceward_again": "(\w+)"', tool_result)[1]


def next_call(script, tool_result):
    """Return the arguments of the script's next call, or None once it has ended."""
    try:
        return script.send(tool_result)
    except StopIteration:
        return None


def langgraph(client, order, tool, **options):
    from langchain_core.messages import AIMessage, ToolMessage
    from langchain_core.runnables import RunnableLambda
    from langgraph.checkpoint.memory import InMemorySaver

    from examples.frameworks.with_langgraph import build_graph, payment_tools, run

    tools, saver = payment_tools(client, **options), InMemorySaver()

    async def go(script, answer=None):
        def model(prompt):
            result = prompt[-1].content if isinstance(prompt[-1], ToolMessage) else None
            if arguments := next_call(script, result):
                return AIMessage("", tool_calls=[{"name": tool, "args": arguments, "id": uuid4().hex}])
            return AIMessage("Done.")

        # Only an answer resumes from the last go's checkpoints.
        if not answer:
            saver.delete_thread(order)
        return run(build_graph(RunnableLambda(model), tools, client, saver), order, "Take payment.", answer)

    return go


def openai_agents(client, order, tool, **options):
    from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call

    from examples.frameworks.with_openai_agents import build_agent, run

    agent = build_agent(client, **options)

    async def go(script):
        def respond(asked):
            if arguments := next_call(script, asked.input[-1].get("output")):
                # This SDK's strict schemas make a model fill in every argument.
                return [function_call(tool, {"onceward_again": None} | arguments, call_id=uuid4().hex)]
            return [assistant_message("Done.")]

        await run(agent, ScriptedModel([ModelStep.respond(respond)] * 9), order, "Take payment.")

    return go


def pydantic_ai(client, order, tool, **options):
    from pydantic_ai import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
    from pydantic_ai.models.function import FunctionModel

    from examples.frameworks.with_pydantic_ai import build_agent, run

    agent = build_agent(client, **options)

    async def go(script):
        async def model(messages, _):
            last = messages[-1].parts[-1]
            arguments = next_call(script, last.content if isinstance(last, ToolReturnPart) else None)
            return ModelResponse([ToolCallPart(tool, arguments) if arguments else TextPart("Done.")])

        await run(agent, FunctionModel(model), order, "Take payment.")

    return go


RECIPES = {each.__name__: each for each in (langgraph, openai_agents, pydantic_ai)}
