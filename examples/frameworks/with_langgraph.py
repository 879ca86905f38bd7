"""A LangGraph agent that charges a card once, wherever it is killed. Its model is a script.

python examples/frameworks/with_langgraph.py ORDER [ANSWER]
"""

import json
import sys
from contextlib import nullcontext

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, interrupt

from onceward.client import Client, Refusal, again, workflow

INSTRUCTIONS = "You take payment for one order."
REVIEWED_FROM_CENTS = 10_000
HOW_TO_CONFIRM = 'To confirm, make the same call with the added argument "onceward_again": "{}".'
REPLAY_NOTE = "This is the answer to an earlier call. Confirm this one only if you mean a second charge."


def describe_refusal(refusal: Refusal) -> str:
    """ToolNode reads the annotation, so any other error still stops the run."""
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


def payment_tools(proxy):
    @tool
    def charge(customer: str, cents: int, description: str, onceward_again: str | None = None) -> str:
        """Charge a customer's card. Leave out `onceward_again`, unless this call was given a token."""
        body = {"customer": customer, "amount": cents, "description": description}
        with again(onceward_again) if onceward_again else nullcontext():
            response = proxy.post("/v1/charges", json=body)
        result = describe_response(response)
        if response.is_success and cents >= REVIEWED_FROM_CENTS:
            # On resuming, LangGraph runs this tool again from its first line. The proxy replays the charge.
            return f"{result}\nAsked whether to ship, a person said: {interrupt('Ship it?')}"
        return result

    return [charge]


def build_graph(model, proxy, checkpointer):
    """`model` is a chat model with `payment_tools` bound to it."""

    def think(state: MessagesState):
        messages = state["messages"]
        turn = max(n for n, message in enumerate(messages) if isinstance(message, HumanMessage))
        # Earlier turns are dropped. The brief, read afresh, says what they did.
        prompt = [SystemMessage(f"{INSTRUCTIONS}\n\n{proxy.brief()}"), *messages[turn:]]
        return {"messages": [model.invoke(prompt)]}

    graph = StateGraph(MessagesState)
    graph.add_node("think", think)
    graph.add_node("tools", ToolNode(payment_tools(proxy), handle_tool_errors=describe_refusal))
    graph.add_edge(START, "think")
    graph.add_conditional_edges("think", tools_condition)
    graph.add_edge("tools", "think")
    return graph.compile(checkpointer)


def run(graph, order, request, answer=None):
    """Finish the turn that was cut off, or else start one. Gives the reply, or a question for a person."""
    config = {"configurable": {"thread_id": order}}
    saved = graph.get_state(config)
    if saved.interrupts and answer:
        given = Command(resume=answer)
    else:
        given = None if saved.tasks else {"messages": [HumanMessage(request)]}

    # The order's number survives a restart, and the block makes each start or resume a new run.
    # This is no `transaction`: `invoke` also returns on an interrupt, and a commit then would close the
    # workflow with its work half done.
    with workflow(f"order-{order}"):
        state = graph.invoke(given, config)
    return state["__interrupt__"][0].value if "__interrupt__" in state else state["messages"][-1].content


def scripted_model(prompt):
    """Answers "Charge CUSTOMER CENTS DESCRIPTION" with a tool call, and a tool's result by repeating it."""
    if isinstance(prompt[-1], ToolMessage):
        return AIMessage(prompt[-1].content)
    _, customer, cents, description = prompt[-1].content.split(maxsplit=3)
    arguments = {"customer": customer, "cents": int(cents), "description": description}
    return AIMessage("", tool_calls=[{"name": "charge", "args": arguments, "id": prompt[-1].id}])


if __name__ == "__main__":
    order, *answer = sys.argv[1:] or sys.exit(__doc__)
    with Client("http://127.0.0.1:8470") as proxy, SqliteSaver.from_conn_string("checkpoints.db") as saver:
        graph = build_graph(RunnableLambda(scripted_model), proxy, saver)
        print(run(graph, order, "Charge cus_1 25000 Annual plan", *answer))
