"""Keeps the token with which a call is confirmed as a second effect, and not a retry.

The token has a context variable of its own, so that it holds whether the `workflow` block is outside the
`again` block or inside it.
"""

import string
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar, Token
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import httpx

from onceward.client.answers import HttpResponse, raise_for_refusal
from onceward.client.refusals import Refusal

HEADER = "onceward-again"
ARGUMENT = "onceward_again"
"""The argument of a tool in which a model gives a token."""


@dataclass(slots=True)
class Writes:
    """The writes of one call of a tool, in their order. A token is good for only one of them."""

    tokens: Sequence[str]
    offers: list[str] = field(default_factory=list)
    """For each write so far, the token that its replay offered, or an empty text."""

    @property
    def next_token(self) -> str:
        made = len(self.offers)
        return self.tokens[made] if made < len(self.tokens) else ""


_current: ContextVar[str | None] = ContextVar("onceward.again", default=None)
_writes: ContextVar[Writes | None] = ContextVar("onceward.writes", default=None)


@contextmanager
def again(offer: Refusal | HttpResponse | str) -> Iterator[None]:
    """Confirm that the write inside the block is meant as a second effect, so that it is sent.

        try:
            proxy.post("/v1/charges", json=charge)
        except AlreadyDone as refusal:
            if the_customer_ordered_twice:
                with again(refusal):
                    proxy.post("/v1/charges", json=charge)

    `offer` is a refusal, a response that was replayed or refused, or the text of a token. Raises `ValueError`
    if it has no token. A token is good only for the call that it was offered to: repeating that call has one
    effect, any other write raises `BadRequest`, and a read ignores it.

    An MCP tool call takes the token as its argument `onceward_again` instead.
    """
    before = _current.set(_escaped(_token_in(offer)))
    try:
        yield
    finally:
        _current.reset(before)


def current_token() -> str | None:
    writes = _writes.get()
    return _current.get() or (writes and _escaped(writes.next_token)) or None


def hide_from_function() -> list[Token[Any]]:
    """Keep the caller's tokens from the writes that a guarded function makes, since they are not for those.

    That lasts until each result is given to its variable's `reset`.
    """
    return [_current.set(None), _writes.set(None)]


@contextmanager
def confirming_in_turn(tokens: Sequence[str]) -> Iterator[Writes]:
    """Give the first token to the first write in the block, and so on. An empty one confirms nothing."""
    writes = Writes(tokens)
    before = _writes.set(writes)
    try:
        yield writes
    finally:
        _writes.reset(before)


def note_write(offer: str | None = None) -> None:
    """Note a write that was not refused. `offer` is the token of its replay."""
    if writes := _writes.get():
        writes.offers.append(offer or "")


def note_response(response: httpx.Response) -> None:
    headers = (response.history or [response])[0].headers  # A write may redirect to a read.
    if "onceward-operation" in headers:
        note_write(headers.get(HEADER))


def _escaped(token: str) -> str:
    """A model may pass any text. Escaped to fit a header, it is refused by the proxy as a wrong token."""
    return quote(token, safe=string.punctuation, errors="replace")


def _token_in(offer: Refusal | HttpResponse | str) -> str:
    if isinstance(offer, str):
        if not offer:
            raise ValueError("There is no token to confirm with: the text is empty.")
        return offer
    if isinstance(offer, Refusal):
        if not offer.again:
            raise ValueError(f"This {offer.code} refusal has no token, so it cannot be confirmed. {offer}")
        return offer.again
    if not hasattr(offer, "headers"):
        raise TypeError(f"Expected a refusal, a response or a token's text, not {type(offer).__name__}.")
    try:
        raise_for_refusal(offer)
    except Refusal as refusal:
        return _token_in(refusal)
    if HEADER not in offer.headers:
        raise ValueError(
            "This response has no token, so it cannot be confirmed. Only a replay has one, and not if the "
            "call has a step, or its route has a `key.intent` or `key.again: false`."
        )
    return offer.headers[HEADER]
