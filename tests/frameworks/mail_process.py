"""A recipe in a process of its own, which sends a mail, or resumes from what it saved in the current folder.

Every model asks for the mail, and then repeats what the tool said.
"""

# ruff: noqa: ASYNC240

import asyncio
import json
import sys
from functools import wraps
from pathlib import Path

from onceward import embedded
from onceward.client import Client

REQUEST = "Send the receipt."
SAVED = Path("saved.json")


def langgraph(client, mail_server, order, mail):
    from langchain_core.messages import AIMessage, ToolMessage
    from langchain_core.runnables import RunnableLambda
    from langgraph.checkpoint.sqlite import SqliteSaver

    from examples.frameworks.with_langgraph import build_graph, payment_tools, run

    def model(prompt):
        if isinstance(prompt[-1], ToolMessage):
            return AIMessage(prompt[-1].content)
        return AIMessage("", tool_calls=[{"name": "send_mail", "args": mail, "id": "call-1"}])

    with SqliteSaver.from_conn_string("checkpoints.db") as saver:
        graph = build_graph(RunnableLambda(model), payment_tools(client, mail_server), client, saver)
        return run(graph, order, REQUEST)


def _openai_model(mail):
    from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call

    def respond(asked):
        if output := asked.input[-1].get("output"):
            return [assistant_message(output)]
        return [function_call("send_mail", mail | {"onceward_again": None}, call_id="call-1")]

    return ScriptedModel([ModelStep.respond(respond)] * 2)


async def openai_session(client, mail_server, order, mail):
    from agents import SQLiteSession

    from examples.frameworks.with_openai_agents import build_agent, run

    agent, session = build_agent(client, mail_server), SQLiteSession(order, "session.db")
    history = await session.get_items()
    request = history[-1]["content"] if history else REQUEST
    return (await run(agent, _openai_model(mail), order, request, session)).final_output


async def openai_state(client, mail_server, order, mail):
    from agents import RunState

    from examples.frameworks.with_openai_agents import build_agent, run

    agent, model = build_agent(client, mail_server), _openai_model(mail)
    agent.tools[-1].needs_approval = True  # The SDK gives a run's state when the run pauses.
    if not SAVED.exists():
        state = (await run(agent, model, order, REQUEST)).to_state()
        state.approve(*state.get_interruptions())
        SAVED.write_text(state.to_string())
    state = await RunState.from_string(agent, SAVED.read_text())
    return (await run(agent, model, order, state)).final_output


async def pydantic_ai(client, mail_server, order, mail):
    from pydantic_ai import ModelMessagesTypeAdapter, ModelResponse, TextPart, ToolCallPart, ToolReturnPart
    from pydantic_ai.models.function import FunctionModel

    from examples.frameworks.with_pydantic_ai import build_agent, run

    def model(messages, _):
        if isinstance(last := messages[-1].parts[-1], ToolReturnPart):
            return ModelResponse([TextPart(last.content)])
        response = ModelResponse([ToolCallPart("send_mail", mail)])
        SAVED.write_bytes(ModelMessagesTypeAdapter.dump_json([*messages, response]))
        return response

    agent = build_agent(client, mail_server)
    history = ModelMessagesTypeAdapter.validate_json(SAVED.read_bytes()) if SAVED.exists() else None
    return (await run(agent, FunctionModel(model), order, None if history else REQUEST, history)).output


def stop_after_guarded_calls(client):
    """The call is then in the ledger as a success, and the framework has not heard of it."""
    once = client.once

    def once_and_stop(**settings):
        def decorate(function):
            guarded = once(function, **settings)

            @wraps(guarded)
            def call(*args, **kwargs):
                print(guarded(*args, **kwargs), flush=True)
                sys.stdin.read()

            return call

        return decorate

    client.once = once_and_stop


def main(way, sidecar, mail_server, order, subject, stops=False):
    mail = {"to": f"{order}@example.com", "subject": subject, "body": "Thank you for your order."}
    with Client(sidecar) if sidecar else embedded(Path("ledger.db")) as client:
        if stops:
            stop_after_guarded_calls(client)
        reply = globals()[way](client, mail_server, order, mail)
        print(asyncio.run(reply) if asyncio.iscoroutine(reply) else reply)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
