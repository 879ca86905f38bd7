"""An agent of the OpenAI Agents SDK that charges a card and sends a mail once, unless its model confirms."""

import asyncio
import smtplib
from email.message import EmailMessage

from agents import Agent, RunConfig, Runner, RunState, function_tool

from onceward.client import Client, for_model, workflow

INSTRUCTIONS = "You take payment for one order."

# With this, a tool's own error stops the run. By default the model would hear only that there was one.
tool = function_tool(failure_error_function=None)


def build_agent(proxy: Client, mail_server: str = "127.0.0.1:8025") -> Agent:
    """`proxy` is a sidecar's client, or `embedded(policy=...)`. Build one agent for each client."""

    @tool
    @for_model
    def charge(customer: str, cents: int, description: str) -> str:
        """Charge a customer's card."""
        body = {"customer": customer, "amount": cents, "description": description}
        return proxy.post("/v1/charges", json=body).text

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

    async def instructions(_context, _agent) -> str:
        """Called before each request to the model, so the brief is fresh whatever was trimmed."""
        return f"{INSTRUCTIONS}\n\n{await asyncio.to_thread(proxy.brief)}"

    return Agent(name="cashier", instructions=instructions, tools=[charge, send_mail])


def drop_earlier_turns(_history, this_turn):
    return this_turn


async def run(agent: Agent, model, order: str, request: str | RunState, session=None):
    """`request` starts a turn, or is the saved state of one to resume."""
    config = RunConfig(model=model, session_input_callback=drop_earlier_turns)
    # The order's number survives a restart, and the block makes each go of the agent a new run.
    with workflow(f"order-{order}"):
        return await Runner.run(agent, request, session=session, run_config=config)
