"""Many writes at one instant, with each one's answer and time, which wrk does not give.

It is on bare sockets because a full client would take longer over them than the proxy does.
"""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

import uvloop

from benchmarks.load import PATH

DONE, NO_ANSWER = "done", "no answer"
TIMEOUT_S = 120
HEAD = (
    "POST {path} HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n"
    "Onceward-Workflow: {name}\r\nIdempotency-Key: {name}\r\n\r\n"
)


@dataclass(frozen=True)
class Answer:
    name: str
    outcome: str
    """`DONE`, `NO_ANSWER`, or a refusal's code."""
    time_ms: float


def burst(url: str, names: Sequence[str], body: bytes) -> list[Answer]:
    """Open a connection for each name, and then send one write on every one."""
    place = urlsplit(url)

    async def call(name: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> Answer:
        head = HEAD.format(path=place.path + PATH, host=place.netloc, length=len(body), name=name)
        started_at = time.perf_counter()
        try:
            writer.writelines([head.encode(), body])
            outcome = await asyncio.wait_for(_outcome(reader), TIMEOUT_S)
        except (OSError, EOFError):
            outcome = NO_ANSWER
        writer.transport.abort()
        return Answer(name, outcome, (time.perf_counter() - started_at) * 1e3)

    async def calls() -> list[Answer]:
        opened = {name: await asyncio.open_connection(place.hostname, place.port) for name in names}
        return await asyncio.gather(*(call(name, *streams) for name, streams in opened.items()))

    return uvloop.run(calls())


async def _outcome(reader: asyncio.StreamReader) -> str:
    head = await reader.readuntil(b"\r\n\r\n")
    if head.startswith(b"HTTP/1.1 200"):
        return DONE
    length = re.search(rb"content-length: (\d+)", head, re.I)
    if not length or b"problem+json" not in head:
        return head.partition(b"\r\n")[0].decode()
    return str(json.loads(await reader.readexactly(int(length[1])))["code"])
