"""With no routes, each recipe holds a restart that rewords, and lets its model confirm a second charge.

A model is scripted as a generator: it yields the arguments of each call to `charge`, and is sent what the
tool said. Each go of an agent starts with no history, as after a restart. The frameworks are imported by the
fixtures, since they take seconds to load and every worker collects this module.
"""

import json
import re
from uuid import uuid4

import pytest

from onceward.client import AsyncClient, Client


def next_call(script, tool_result):
    """Return the arguments of the script's next call, or None once it has ended."""
    try:
        return script.send(tool_result)
    except StopIteration:
        return None


def token_in(tool_result):
    return re.search(r'"onceward_again": "(\w+)"', tool_result)[1]


@pytest.fixture
def langgraph(proxy_without_routes, case):
    from langchain_core.messages import AIMessage, ToolMessage
    from langchain_core.runnables import RunnableLambda
    from langgraph.checkpoint.sqlite import SqliteSaver

    from examples.frameworks.with_langgraph import build_graph, run

    async def go(script, answer=None):
        def model(prompt):
            result = prompt[-1].content if isinstance(prompt[-1], ToolMessage) else None
            if arguments := next_call(script, result):
                return AIMessage("", tool_calls=[{"name": "charge", "args": arguments, "id": uuid4().hex}])
            return AIMessage("Done.")

        return run(build_graph(RunnableLambda(model), client, saver), case, "Take payment.", answer)

    with Client(proxy_without_routes.url) as client, SqliteSaver.from_conn_string(":memory:") as saver:
        yield go


@pytest.fixture
async def openai_agents(proxy_without_routes, case):
    from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call

    from examples.frameworks.with_openai_agents import run

    async def go(script):
        def respond(asked):
            if arguments := next_call(script, asked.input[-1].get("output")):
                # This SDK's strict schemas make a model fill in every argument.
                return [function_call("charge", {"onceward_again": None} | arguments, call_id=uuid4().hex)]
            return [assistant_message("Done.")]

        return await run(ScriptedModel([ModelStep.respond(respond)] * 9), client, case, "Take payment.")

    async with AsyncClient(proxy_without_routes.url) as client:
        yield go


@pytest.fixture
async def pydantic_ai(proxy_without_routes, case):
    from pydantic_ai import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
    from pydantic_ai.models.function import FunctionModel

    from examples.frameworks.with_pydantic_ai import run

    async def go(script):
        async def model(messages, _):
            last = messages[-1].parts[-1]
            arguments = next_call(script, last.content if isinstance(last, ToolReturnPart) else None)
            return ModelResponse([ToolCallPart("charge", arguments) if arguments else TextPart("Done.")])

        return (await run(FunctionModel(model), client, case, "Take payment.")).output

    async with AsyncClient(proxy_without_routes.url) as client:
        yield go


@pytest.fixture(params=["langgraph", "openai_agents", "pydantic_ai"])
def go(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def charge(case):
    return {"customer": case, "cents": 1250, "description": "Pro plan for March"}


def calls(results, *arguments):
    """A script that makes these calls, and adds what the tool said to `results`."""
    for each in arguments:
        results.append((yield each))


async def test_a_restart_that_rewords_is_held(go, charge, payments, case):
    results = []

    await go(calls(results, charge))
    await go(calls(results, charge | {"description": "March subscription"}))

    [effect] = payments.effects(case)
    assert results[1].startswith("This call was not sent.")
    assert "differs only in: description" in results[1]
    assert effect["id"] in results[1]


@pytest.mark.parametrize("change", [{}, {"description": "A second seat"}], ids=["replayed", "held"])
async def test_an_intended_second_charge_is_confirmed_and_made_once(go, charge, payments, case, change):
    counts, results = [], []

    def script():
        yield charge
        token = token_in((yield charge | change))
        counts.append(payments.count_effects(case))
        yield from calls(results, *[charge | change | {"onceward_again": token}] * 2)

    await go(script())

    _, second = payments.effects(case)
    assert counts == [1]
    assert [json.loads(each.splitlines()[0])["id"] for each in results] == [second["id"]] * 2


async def test_each_go_is_one_run(go, charge, payments, case):
    other, results = charge | {"cents": 300}, []

    await go(calls(results, charge, other, charge))
    await go(calls(results, charge, other))

    assert "This call is identical to it" in results[2]
    assert ["the answer to an earlier call" in each for each in results] == [False] * 3 + [True] * 2
    assert [each["amount"] for each in payments.effects(case)] == [1250, 300]


async def test_a_made_up_token_is_refused_and_an_empty_one_is_none(go, charge, payments, case):
    results = []

    await go(calls(results, charge | {"onceward_again": "yes\nplease"}, charge | {"onceward_again": ""}))

    assert results[0].startswith("Nothing was sent: the token")
    assert payments.count_effects(case) == 1


async def test_a_resume_from_a_checkpoint_is_a_new_run(
    langgraph, charge, payments, proxy_without_routes, case
):
    results = []
    script = calls(results, charge | {"cents": 25_000})
    assert await langgraph(script) == "Ship it?"
    # In the same run, this write would get the charge held when the resumed tool makes it again.
    with Client(proxy_without_routes.url, headers={"Onceward-Workflow": f"order-{case}"}) as other:
        other.post("/v1/customers", json={"email": f"{case}@example.com"}).raise_for_status()

    await langgraph(script, answer="yes")

    [effect] = payments.effects(case, kind="charge")
    assert json.loads(results[0].splitlines()[0])["id"] == effect["id"]
    assert results[0].endswith("a person said: yes")
