"""Who may call the proxy, who may operate it, and how it proves itself to an upstream."""

import re
from base64 import b64decode
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Literal, get_args

from pydantic import Field

from onceward.model.records import RECEIVER_PREFIX
from onceward.policy.schema.values import Section, Token, UpstreamName, parsed, split_url, text


def _first_name(value: object) -> str:
    if not re.fullmatch(r"[\w.@-]{0,128}", text(value)):
        raise ValueError('write the name that this caller had first, or "" for the anonymous caller')
    return str(text(value))


class Caller(Section):
    """An agent, or a fleet of them, with keys, workflows and budgets of its own."""

    token: Token = Field(repr=False)
    upstreams: tuple[UpstreamName, ...] | None = Field(None, description="Those it may call. Default: all.")
    was: Annotated[str, parsed(_first_name, type="string")] | None = Field(
        None, description='Its first name, which the ledger keeps. "" takes over the anonymous writes.'
    )


class Operator(Section):
    token: Token = Field(repr=False)
    role: Literal["viewer", "operator"] = "operator"


Event = Literal[
    "operation.settled",
    "operation.needs_review",
    "approval.requested",
    "approval.decided",
    "workflow.committed",
    "workflow.compensated",
    "workflow.failed",
    "circuit.opened",
]

_SECRET = r"^whsec_(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{4}|[A-Za-z0-9+/]{3}=?|[A-Za-z0-9+/]{2}(?:==)?)$"


def _url(value: object) -> str:
    if "#" in text(value):
        raise ValueError("a fragment is never sent; end the URL before the `#`")
    if "@" in split_url(text(value)).netloc:
        raise ValueError("a receiver's URL has no user or password; it knows a webhook by its signature")
    return str(value)


def _secret(value: object) -> str:
    if not re.fullmatch(_SECRET, text(value)):
        raise ValueError("a secret is `whsec_` and then base64; try `echo whsec_$(openssl rand -base64 32)`")
    return str(value)


class Receiver(Section):
    """An address that is sent Standard Webhooks."""

    url: Annotated[str, parsed(_url, type="string")] = Field(repr=False)
    secret: Annotated[str, parsed(_secret, type="string", pattern=_SECRET)] = Field(repr=False)
    events: frozenset[Event] = Field(frozenset(get_args(Event)), min_length=1, description="Default: all.")

    @cached_property
    def name(self) -> str:
        """What the ledger and the logs know it by."""
        return f"{RECEIVER_PREFIX}{sha256(self.url.encode()).hexdigest()[:12]}"

    @property
    def key_bytes(self) -> int:
        return len(b64decode(self.secret.removeprefix("whsec_") + "=="))
