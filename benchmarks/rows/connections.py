"""What a connection for each write costs, and how the proxy fares when connections are under strain."""

import asyncio
import resource
import select
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from unittest.mock import patch
from urllib.parse import urlsplit

import uvloop

from benchmarks.burst import DONE, HEAD, burst
from benchmarks.contenders import on_postgres, proxy_process
from benchmarks.failure import require
from benchmarks.load import BODY, CONNECTIONS, PATH, Names
from benchmarks.programs import peak_memory_mb
from benchmarks.results import Result, Target, column
from benchmarks.rig import MEMORY, Contender, Rig, Sample
from benchmarks.rows.bodies import one_string
from benchmarks.upstream import READING, SLOW, own_nginx
from onceward.drills.proxy_process import ProxyProcess
from onceward.model.messages import Request
from onceward.upstream.sender import HttpSender

OWN, SHARED = "A new connection for each write", "Shared connections, with `safe_to_resend`"
RELOADS, DESCRIPTORS, STALLS = "nginx reloads", "600 callers, soft limit 1,024", "Four stalled uploads"
MOVED = "A busy connection whose host moves"
NOT_DONE, TIME, RELOAD_COUNT = "Not done", "Time, ms", "Reloads"
CUT_OFF = "Stalled callers cut off after, s"
RELOAD_EVERY_S = 0.2
STALLED_BYTES = 16 * 2**20


def run(rig: Rig) -> Result:
    shared = {"api": {"mount": "/", "defaults": {"safe_to_resend": True}}}
    with on_postgres(rig) as own, on_postgres(rig, shared) as sharing:
        samples = rig.race([replace(own, name=OWN), replace(sharing, name=SHARED)])
    turns = {RELOADS: _reloads, DESCRIPTORS: _descriptors, STALLS: _stalls}
    samples |= rig.interleave({name: partial(turn, rig) for name, turn in turns.items()})
    samples[MOVED] = [uvloop.run(_change_of_address(rig))]
    targets = [
        Target(f"Writes not done, {name}", column(samples[name], NOT_DONE), "at most", 0, "")
        for name in (RELOADS, DESCRIPTORS)
    ]
    targets.append(
        Target(
            f"A large write beside {STALLS.lower()}", column(samples[STALLS], TIME), "under", 15_000, " ms"
        )
    )
    return Result("Connections, on Postgres", samples, targets)


def _reloads(rig: Rig) -> Sample:
    outcomes: dict[str, str] = {}
    ended, reloads = threading.Event(), 0

    def keep_writing(url: str) -> None:
        while not ended.is_set():
            answers = burst(url, Names.fresh(CONNECTIONS).each(), BODY.encode())
            outcomes.update({answer.name: answer.outcome for answer in answers})

    with (
        own_nginx() as upstream,
        rig.database() as database,
        proxy_process(rig, database, {"api": {"mount": "/", "url": upstream.url}}) as proxy,
        ThreadPoolExecutor(1) as thread,
    ):
        writing, ends_at = thread.submit(keep_writing, proxy.url), time.monotonic() + rig.settings.seconds
        while time.monotonic() < ends_at:
            time.sleep(RELOAD_EVERY_S)
            upstream.reload()
            reloads += 1
        ended.set()
        writing.result()
        effects = Counter(upstream.take_effects())
    done = [name for name, outcome in outcomes.items() if outcome == DONE]
    require(all(effects[name] == 1 for name in done), "A write that was done had no effect, or two.")
    return {RELOAD_COUNT: reloads, "Done": len(done), NOT_DONE: len(outcomes) - len(done)}


def _descriptors(rig: Rig) -> Sample:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    lower_the_limit = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (1024, hard))
    with rig.database() as database:
        arguments = ["--upstream", rig.upstream.url, "--ledger", database]
        with ProxyProcess(arguments, rig.folder, before_exec=lower_the_limit) as proxy:
            answers = burst(proxy.url + SLOW, Names.fresh(600).each(), BODY.encode())
            done = [answer.name for answer in answers if answer.outcome == DONE]
            rig.require_effects(Contender(DESCRIPTORS, proxy.url), done)
            worst_ms, peak_mb = max(answer.time_ms for answer in answers), peak_memory_mb(proxy.pid)
    return {"Done": len(done), NOT_DONE: len(answers) - len(done), TIME: worst_ms, MEMORY: peak_mb}


def _stalls(rig: Rig) -> Sample:
    """A fifth caller drips a header meanwhile."""
    with rig.database() as database, proxy_process(rig, database) as proxy, ExitStack() as stack:
        place = urlsplit(proxy.url)
        lines = [
            stack.enter_context(socket.create_connection((place.hostname, place.port), 120)) for _ in range(5)
        ]
        dripping, *stalled = lines
        head = HEAD.format(path=PATH, host=place.netloc, length=STALLED_BYTES, name="stalled").encode()
        with ThreadPoolExecutor(len(lines)) as threads:
            began_at = time.monotonic()
            threads.submit(_drip, dripping)
            list(threads.map(lambda line: line.sendall(head + bytes(STALLED_BYTES // 2)), stalled))
            [answer] = burst(proxy.url + READING, Names.fresh(1).each(), one_string(8 * 2**20))
            require(
                answer.outcome == DONE, f"Beside the stalled uploads, a large write got {answer.outcome}."
            )
            require(
                all(line.recv(12) == b"HTTP/1.1 400" for line in lines), "A stalled caller was not refused."
            )
            cut_off_s = time.monotonic() - began_at
        rig.require_effects(Contender(STALLS, proxy.url), [answer.name])
        return {TIME: answer.time_ms, CUT_OFF: cut_off_s, MEMORY: peak_memory_mb(proxy.pid)}


async def _change_of_address(rig: Rig) -> Sample:
    """The proxy's HTTP client by itself, with a stand-in for DNS. A scaled-down run speeds its clock up."""
    with own_nginx() as old, own_nginx() as new:
        current = old

        async def look_up(*_: object, **__: object) -> list[object]:
            return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", urlsplit(current.url).port))]

        def clock() -> float:
            return time.monotonic() / min(1, rig.settings.scale)

        sender, request, began_at = HttpSender(clock), Request("GET", PATH, "", [], b""), clock()
        with patch.object(asyncio.get_running_loop(), "getaddrinfo", look_up):
            while not new.count_effects():
                require(clock() - began_at < 600, "The client never followed the change of address.")
                await sender.send(
                    "http://localhost", request, ends_at=clock() + 600, buffer_bytes=1000, repeatable=True
                )
                current = new
                await asyncio.sleep(0.1 * min(1, rig.settings.scale))
        await sender.close()
        return {TIME: (clock() - began_at) * 1e3}


def _drip(line: socket.socket) -> None:
    line.sendall(b"GET / HTTP/1.1\r\nName: ")
    while not select.select([line], [], [], 0.3)[0]:
        line.sendall(b"x")
