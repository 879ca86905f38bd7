"""Keeps the token with which a call is confirmed as a second effect, and not a retry.

The token has a context variable of its own, so that it holds whether the `workflow` block is outside the
`again` block or inside it.
"""

import string
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar, Token
from urllib.parse import quote

from onceward.client.answers import HttpResponse, raise_for_refusal
from onceward.client.refusals import Refusal

HEADER = "onceward-again"

_current: ContextVar[str | None] = ContextVar("onceward.again", default=None)
_replay_tokens: ContextVar[list[str] | None] = ContextVar("onceward.replays", default=None)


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
    # A model may pass any text. Escaping what a header cannot hold lets the proxy refuse it as a wrong token.
    before = _current.set(quote(_token_in(offer), safe=string.punctuation, errors="replace"))
    try:
        yield
    finally:
        _current.reset(before)


def current_token() -> str | None:
    return _current.get()


def set_aside() -> Token[str | None]:
    """Have no token until the result is given to its variable's `reset`."""
    return _current.set(None)


@contextmanager
def collecting_replays() -> Iterator[list[str]]:
    """Yield a list that gains the token of each replay in the block, for those that have one."""
    tokens: list[str] = []
    before = _replay_tokens.set(tokens)
    try:
        yield tokens
    finally:
        _replay_tokens.reset(before)


def note_replay(token: str | None) -> None:
    if token and (tokens := _replay_tokens.get()) is not None:
        tokens.append(token)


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
