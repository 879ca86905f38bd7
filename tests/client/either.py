"""Lets one async test drive both `Client` and `AsyncClient`."""

import inspect
from contextlib import AbstractAsyncContextManager, AbstractContextManager, asynccontextmanager


class Either:
    """Wraps either client, so that each method is awaited and each context entered with `async with`."""

    def __init__(self, client):
        self.client = client

    def __getattr__(self, name):
        def call(*arguments, **options):
            result = getattr(self.client, name)(*arguments, **options)
            if inspect.isawaitable(result) or isinstance(result, AbstractAsyncContextManager):
                return result
            return _entered(result) if isinstance(result, AbstractContextManager) else _given(result)

        return call


@asynccontextmanager
async def _entered(manager):
    with manager as value:
        yield value


async def _given(value):
    return value
