"""The least that forwards a call. It is raw ASGI, so that no framework's cost counts against a peer."""

import os
from functools import cache

import aiohttp

UPSTREAM = os.environ["BENCH_UPSTREAM"]
FORWARDED = (b"content-type", b"idempotency-key")


def front(handle):
    """An app that answers with what `handle` gives. That takes and gives what `forward` does."""

    async def app(scope, receive, send):
        body, more = b"", True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, more = body + message["body"], message.get("more_body")
        headers = {name.decode(): value.decode() for name, value in scope["headers"] if name in FORWARDED}
        status, content_type, content = await handle(scope["method"], scope["path"], headers, body)
        head = [(b"content-type", content_type.encode()), (b"content-length", b"%d" % len(content))]
        await send({"type": "http.response.start", "status": status, "headers": head})
        await send({"type": "http.response.body", "body": content})

    return app


async def forward(method, path, headers, body):
    async with _session().request(method, UPSTREAM + path, data=body, headers=headers) as reply:
        return reply.status, reply.content_type, await reply.read()


@cache
def _session():
    return aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
