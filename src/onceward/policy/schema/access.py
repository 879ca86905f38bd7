"""The parties that a policy names: its `callers`, its `operators`, and the webhook receivers in `notify`."""

import re
from base64 import b64decode
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from onceward.model.records import RECEIVER_PREFIX
from onceward.policy.schema.values import Section, Token, UpstreamName, parsed, split_url, text

WebhookEvent = Literal[
    "operation.settled",
    "operation.needs_review",
    "approval.requested",
    "approval.decided",
    "workflow.committed",
    "workflow.compensated",
    "workflow.failed",
    "circuit.opened",
]
CONSOLE_PATH = "/_onceward/console"
_WEBHOOK_SECRET = (
    r"^whsec_(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{4}|[A-Za-z0-9+/]{3}=?|[A-Za-z0-9+/]{2}(?:==)?)$"
)


def _parse_first_name(value: object) -> str:
    if not re.fullmatch(r"[\w.@-]{0,128}", text(value)):
        raise ValueError('write the name that this caller had first, or "" for the anonymous caller')
    return str(text(value))


class CallerSettings(Section):
    """An agent, or a fleet of agents, with keys, workflows and budgets of its own."""

    token: Token = Field(repr=False, description="The caller's own secret, of 32 characters or more.")
    upstreams: tuple[UpstreamName, ...] | None = Field(
        None, description="The upstreams that this caller may call. Default: all."
    )
    was: Annotated[str, parsed(_parse_first_name, type="string")] | None = Field(
        None,
        description="The name that this caller had before it was first renamed, which the ledger keeps. "
        'With "", it takes over the writes of the anonymous caller.',
    )


class Operator(Section):
    """Someone who may use the operator API and the console."""

    token: Token = Field(repr=False, description="The operator's own secret, of 32 characters or more.")
    role: Literal["viewer", "operator"] = Field(
        "operator", description="`operator`, or `viewer` for someone who can change nothing."
    )


def _parse_receiver_url(value: object) -> str:
    if "#" in text(value):
        raise ValueError("a fragment is never sent; end the URL before the `#`")
    if "@" in split_url(text(value)).netloc:
        raise ValueError("a receiver's URL has no user or password; it knows a webhook by its signature")
    return str(value)


def _parse_webhook_secret(value: object) -> str:
    if not re.fullmatch(_WEBHOOK_SECRET, text(value)):
        raise ValueError("a secret is `whsec_` and then base64; try `echo whsec_$(openssl rand -base64 32)`")
    return str(value)


def _parse_console_url(value: object) -> str:
    if "@" in split_url(text(value)).netloc or re.search("[?#|]", text(value)):
        raise ValueError(
            "write the console's URL with no user, query or fragment, as in https://ops.example.com"
        )
    return str(value).rstrip("/").removesuffix(CONSOLE_PATH) + CONSOLE_PATH


class Receiver(Section):
    """An address that is sent Standard Webhooks, or notices for Slack.

    Its URL often holds a token, so it is treated as a secret.
    """

    url: Annotated[str, parsed(_parse_receiver_url, type="string")] = Field(
        repr=False, description="Where to send them. It is treated as a secret."
    )
    format: Literal["standard", "slack"] = Field(
        "standard", description="`slack` sends a notice for people to a Slack incoming webhook."
    )
    secret: Annotated[str, parsed(_parse_webhook_secret, type="string", pattern=_WEBHOOK_SECRET)] | None = (
        Field(
            None,
            repr=False,
            description="The key that signs each webhook: `whsec_` and then base64. Only "
            "`format: slack` needs none.",
        )
    )
    console_url: Annotated[str, parsed(_parse_console_url, type="string")] | None = Field(
        None, description="With `format: slack`: where people open the console, for a link in each notice."
    )
    events: frozenset[WebhookEvent] = Field(
        frozenset(get_args(WebhookEvent)), min_length=1, description="The events to send. Default: all."
    )

    @model_validator(mode="after")
    def _keys_fit_the_format(self) -> Self:
        if self.format == "standard" and self.secret is None:
            raise ValueError("a receiver needs a `secret`, unless it has `format: slack`")
        if self.format == "standard" and self.console_url:
            raise ValueError("only a notice has a link; add `format: slack`, or remove `console_url`")
        return self

    @cached_property
    def name(self) -> str:
        """The name by which the ledger and the logs know this receiver. It does not reveal the URL."""
        return f"{RECEIVER_PREFIX}{sha256(self.url.encode()).hexdigest()[:12]}"

    @property
    def key_bytes(self) -> int:
        """The length of the signing key, once it is decoded."""
        return len(b64decode((self.secret or "").removeprefix("whsec_") + "=="))
