"""Each framework reads the signature of an adapted tool, whose annotations are text here, and runs it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, get_type_hints

import pytest

from onceward.client import for_model, workflow
from tests.frameworks.scripted import token_in

if TYPE_CHECKING:
    from agents import RunContextWrapper
    from langchain_core.runnables import RunnableConfig
    from pydantic_ai import RunContext


@dataclass
class Receipt:
    number: int


@pytest.fixture
def send(guard):
    sent = []

    @guard.once
    async def send(to: str, **extra: str) -> Receipt:
        """Send a mail."""
        sent.append(to)
        return Receipt(len(sent))

    return send


def langchain_tool(send, monkeypatch):
    from langchain_core import runnables, tools

    monkeypatch.setitem(globals(), "RunnableConfig", runnables.RunnableConfig)

    @tools.tool
    @for_model
    async def mail(to: str, config: RunnableConfig) -> Receipt:
        """Send a mail."""
        assert config["tags"] == ["given"]
        return await send(to)

    schema = mail.tool_call_schema.model_json_schema()
    return mail, schema, lambda arguments: mail.ainvoke(arguments, {"tags": ["given"]})


def openai_tool(send, monkeypatch):
    import agents
    from agents.tool_context import ToolContext

    monkeypatch.setitem(globals(), "RunContextWrapper", agents.RunContextWrapper)

    @agents.function_tool
    @for_model
    async def mail(context: RunContextWrapper[str], to: str) -> Receipt:
        """Send a mail."""
        assert context.context == "given"
        return await send(to)

    def call(arguments):
        context = ToolContext(
            "given", tool_name="mail", tool_call_id="1", tool_arguments=json.dumps(arguments)
        )
        return mail.on_invoke_tool(context, context.tool_arguments)

    return mail, mail.params_json_schema, call


def pydantic_ai_tool(send, monkeypatch):
    import pydantic_ai

    monkeypatch.setitem(globals(), "RunContext", pydantic_ai.RunContext)

    @pydantic_ai.Tool
    @for_model
    async def mail(context: RunContext[str], to: str) -> Receipt:
        """Send a mail."""
        assert context == "given"
        return await send(to)

    schema = mail.function_schema
    return (
        mail,
        schema.json_schema,
        lambda given: schema.call(schema.validator.validate_python(given), "given"),
    )


@pytest.mark.parametrize("make", [langchain_tool, openai_tool, pydantic_ai_tool])
async def test_a_tool_with_a_context_has_the_described_argument_and_takes_it(make, send, monkeypatch):
    tool, schema, call = make(send, monkeypatch)

    with workflow("w"):
        first, replay = await call({"to": "a"}), await call({"to": "a"})
        second = await call({"to": "a", "onceward_again": token_in(replay)})

    assert (first, second) == (Receipt(1), Receipt(2))
    assert replay.startswith("Receipt(number=1)\n")
    assert (tool.name, tool.description) == ("mail", "Send a mail.")
    assert list(schema["properties"]) == ["to", "onceward_again"]
    added = schema["properties"]["onceward_again"]
    assert added["description"].startswith("Leave this out")
    assert added["anyOf"] == [{"type": "string"}, {"type": "null"}]
    assert ("onceward_again" in schema["required"]) == (make is openai_tool)  # Its schemas are strict.


async def test_a_tool_with_further_keywords_has_the_argument_and_is_not_given_it(send):
    from agents import function_tool
    from langchain_core.tools import tool
    from pydantic_ai import Tool

    mail = for_model(send)
    schemas = [
        tool(mail).tool_call_schema.model_json_schema(),
        function_tool(mail, strict_mode=False).params_json_schema,
        Tool(mail).function_schema.json_schema,
    ]
    with workflow("w"):
        await send("a", cc="b")
        replay = await mail("a", cc="b", onceward_again=None)

    assert all(each["properties"]["onceward_again"]["description"] for each in schemas)
    assert replay.startswith("Receipt(number=1)\n")
    assert get_type_hints(mail)["return"] == Receipt | str
    assert get_type_hints(send) == {"to": str, "extra": str, "return": Receipt}


async def test_a_retry_after_the_openai_sdk_has_hidden_an_error_hears_that_it_may_have_acted(guard):
    from agents import Agent, Runner, function_tool
    from agents.testing import ScriptedModel, assistant_message, function_call

    sent = []

    @function_tool
    @for_model
    @guard.once
    def mail(to: str) -> None:
        sent.append(to)
        raise TimeoutError

    steps = [[function_call("mail", {"to": "a"}, call_id=each)] for each in "12"]
    model = ScriptedModel([*steps, [assistant_message("Done.")]])
    with workflow("w"):
        await Runner.run(Agent(name="clerk", model=model, tools=[mail]), "Send it.")

    error, retry = (each.input[-1]["output"] for each in model.calls[1:])
    assert error == "An error occurred while running the tool."
    assert retry.startswith("This action may already have succeeded")
    assert sent == ["a"]
