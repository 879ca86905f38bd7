"""A pydantic-ai agent that charges a card and sends a mail once, unless its model confirms."""

import smtplib
from email.message import EmailMessage

from pydantic_ai import Agent, ModelMessage, UserPromptPart
from pydantic_ai.capabilities import ProcessHistory

from onceward.client import Client, for_model, workflow

INSTRUCTIONS = "You take payment for one order."


def build_agent(proxy: Client, mail_server: str = "127.0.0.1:8025") -> Agent:
    """`proxy` is a sidecar's client, or `embedded(policy=...)`. Build one agent for each client."""
    agent = Agent(instructions=INSTRUCTIONS, capabilities=[ProcessHistory(drop_earlier_turns)])

    @agent.tool_plain
    @for_model
    def charge(customer: str, cents: int, description: str) -> str:
        """Charge a customer's card."""
        body = {"customer": customer, "amount": cents, "description": description}
        return proxy.post("/v1/charges", json=body).text

    @agent.tool_plain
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

    @agent.instructions
    def brief() -> str:
        """Called before each request to the model, so the brief is fresh whatever was trimmed."""
        return proxy.brief()

    return agent


def drop_earlier_turns(messages: list[ModelMessage]) -> list[ModelMessage]:
    turn = max(
        n for n, message in enumerate(messages) for part in message.parts if isinstance(part, UserPromptPart)
    )
    return messages[turn:]


async def run(agent: Agent, model, order: str, request: str | None, history=None):
    """With no `request`, this finishes the turn that was cut off at the end of `history`."""
    # The order's number survives a restart, and the block makes each go of the agent a new run.
    with workflow(f"order-{order}"):
        return await agent.run(request, model=model, message_history=history)
