"""Each recipe names its workflow, shows a refusal to its model, and puts the brief back after trimming.

Every scripted model calls `charge` once a turn and then repeats what the tool said. The frameworks are
imported by the fixtures, since they take seconds to load and every worker collects this module.
"""

import json

import pytest

from onceward.client import Client


@pytest.fixture
def prompts():
    """What the model was given each time: its instructions, and the rest as text."""
    return []


@pytest.fixture
def langgraph(proxy, case, prompts):
    from langchain_core.runnables import RunnableLambda
    from langgraph.checkpoint.sqlite import SqliteSaver

    from examples.frameworks.with_langgraph import build_graph, payment_tools, run, scripted_model

    def model(prompt):
        prompts.append((prompt[0].content, str(prompt[1:])))
        return scripted_model(prompt)

    async def turn(cents):
        return run(graph, case, f"Charge {case} {cents} Annual plan")

    with Client(proxy.url) as client, SqliteSaver.from_conn_string(":memory:") as saver:
        graph = build_graph(RunnableLambda(model), payment_tools(client), client, saver)
        yield turn


@pytest.fixture
def openai_agents(proxy, case, prompts):
    from agents import SQLiteSession
    from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call

    from examples.frameworks.with_openai_agents import build_agent, run

    async def turn(cents):
        call = function_call(
            "charge",
            {"customer": case, "cents": cents, "description": "Annual plan"},
            call_id=f"call-{len(prompts)}",
        )
        repeat = ModelStep.respond(lambda asked: [assistant_message(asked.input[-1]["output"])])
        model = ScriptedModel([[call], repeat])
        result = await run(agent, model, case, f"Charge {case} {cents}", session)
        prompts.extend((each.system_instructions, str(each.input)) for each in model.calls)
        return result.final_output

    session = SQLiteSession(case)
    with Client(proxy.url) as client:
        agent = build_agent(client)
        yield turn
    session.close()


@pytest.fixture
def pydantic_ai(proxy, case, prompts):
    from pydantic_ai import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
    from pydantic_ai.models.function import FunctionModel

    from examples.frameworks.with_pydantic_ai import build_agent, run

    history = []

    async def model(messages, given):
        prompts.append((given.instructions, str([message.parts for message in messages])))
        last = messages[-1].parts[-1]
        if isinstance(last, ToolReturnPart):
            return ModelResponse([TextPart(last.content)])
        cents = int(last.content.split()[-1])
        return ModelResponse(
            [ToolCallPart("charge", {"customer": case, "cents": cents, "description": "Annual plan"})]
        )

    async def turn(cents):
        result = await run(agent, FunctionModel(model), case, f"Charge {case} {cents}", history)
        history.extend(result.new_messages())
        return result.output

    with Client(proxy.url) as client:
        agent = build_agent(client)
        yield turn


@pytest.fixture(params=["langgraph", "openai_agents", "pydantic_ai"])
def turn(request):
    return request.getfixturevalue(request.param)


async def test_a_model_that_has_forgotten_is_briefed_replayed_and_refused(
    turn, prompts, proxy, payments, case
):
    first, again, changed = await turn(1250), await turn(1250), await turn(1300)

    [charge] = payments.effects(case)
    assert json.loads(first)["id"] == json.loads(again)["id"] == charge["id"]
    assert changed.startswith("This call was not sent.")
    assert "differs from it in: amount" in changed
    assert len(proxy.operations(workflow=f"order-{case}")) == 1

    # Two prompts a turn: the first of the first turn, the one after its charge, and the first of the next.
    assert ["DONE (do not repeat)" in instructions for instructions, _ in prompts[:3]] == [False, True, True]
    assert [charge["id"] in rest for _, rest in prompts[:3]] == [False, True, False]
    assert charge["id"] in prompts[2][0]


async def test_an_unknown_outcome_reaches_the_model_as_text(turn, payments, case):
    payments.inject("lost_reply", customer=case, times=1)

    replies = [await turn(1250), await turn(1250)]

    assert all(reply.startswith("This action may already have succeeded") for reply in replies)
    assert payments.count_effects(case) == 1
