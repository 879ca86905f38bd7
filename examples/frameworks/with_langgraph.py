"""A LangGraph agent that repeats neither a charge nor a mail, wherever it is killed. Its model is a script.

python examples/frameworks/with_langgraph.py ORDER [ANSWER]
"""

import smtplib
import sys
from email.message import EmailMessage

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, interrupt

from onceward.client import Client, for_model, workflow

INSTRUCTIONS = "You take payment for one order."
REVIEWED_FROM_CENTS = 10_000


def payment_tools(proxy: Client, mail_server: str = "127.0.0.1:8025"):
    """`proxy` is a sidecar's client, or `embedded(policy=...)`. Make these tools once for each client."""

    @tool
    @for_model
    def charge(customer: str, cents: int, description: str) -> str:
        """Charge a customer's card."""
        body = {"customer": customer, "amount": cents, "description": description}
        response = proxy.post("/v1/charges", json=body)
        if response.is_success and cents >= REVIEWED_FROM_CENTS:
            # On resuming, LangGraph runs this tool again from its first line. The proxy replays the charge.
            return f"{response.text}\nAsked whether to ship, a person said: {interrupt('Ship it?')}"
        return response.text

    @tool
    @for_model
    @proxy.once(name="send_mail", not_executed=(ValueError, ConnectionRefusedError))
    def send_mail(to: str, subject: str, body: str) -> str:
        """Send a mail to a customer."""
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = "shop@example.com", to, subject
        mail.set_content(body)
        with smtplib.SMTP(mail_server, local_hostname="localhost", timeout=30) as smtp:
            smtp.send_message(mail)
        return f"Sent {subject!r} to {to}."

    return [charge, send_mail]


def build_graph(model, tools, proxy: Client, checkpointer):
    """`model` is a chat model with `tools` bound to it."""

    def think(state: MessagesState):
        messages = state["messages"]
        turn = max(n for n, message in enumerate(messages) if isinstance(message, HumanMessage))
        # Earlier turns are dropped. The brief, read afresh, says what they did.
        prompt = [SystemMessage(f"{INSTRUCTIONS}\n\n{proxy.brief()}"), *messages[turn:]]
        return {"messages": [model.invoke(prompt)]}

    graph = StateGraph(MessagesState)
    graph.add_node("think", think)
    graph.add_node("tools", ToolNode(tools))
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
        state = graph.invoke(given, config, durability="sync")  # A tool call is saved before it runs.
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
        graph = build_graph(RunnableLambda(scripted_model), payment_tools(proxy), proxy, saver)
        print(run(graph, order, "Charge cus_1 25000 Annual plan", *answer))
