"""`python -m benchmarks.episodes FILE` replays recorded agents through a real proxy that has no policy.

FILE has one episode on each line, as JSON with an `id`, a `source` and `calls`. A call has a `run`, a `tool`,
its `args`, what the tool `told` the agent (`ok` or `error`), and what to `expect`: `effect` for an intended
call, `repeat` for the same action again, or `none` for one that failed.

Each episode is a workflow. The agent confirms a refused call only if it intended it, and never confirms a
replayed success, because it would believe it. Effects are counted at the upstream.
"""

import argparse
import json
import tempfile
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import httpx

from onceward.drills.proxy_process import ProxyProcess

COLUMNS = ("Repeats", "Doubled", "Intended", "Swallowed", "Confirmed", "Blocked")

Episode = dict[str, Any]


class Tools(ThreadingHTTPServer):
    """Answers each call as the recording says, and counts those that it carries out."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.refuses = False
        self.effects = 0

    def handle_error(self, *_: object) -> None:
        """The proxy resets its idle connections when it ends."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Tools

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.effects += not self.server.refuses
        self.send_response(400 if self.server.refuses else 200)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")

    def log_message(self, *_: object) -> None:
        pass


def replay(
    episodes: list[Episode], *, with_runs: bool, ledger_url: str | None = None
) -> dict[str, Counter[str]]:
    """Return the counts of `COLUMNS` for each source."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with _proxy_and_tools(ledger_url) as (http, tools):
        for episode in episodes:
            for call in episode["calls"]:
                headers = {"Onceward-Workflow": f"{episode['id']} {'with' if with_runs else 'without'} runs"}
                if with_runs:
                    headers["Onceward-Run"] = str(call["run"])
                counts[episode["source"]].update(_play(http, tools, call, headers))
    return counts


def _play(http: httpx.Client, tools: Tools, call: dict[str, Any], headers: dict[str, str]) -> Iterator[str]:
    """Make one call, and yield the columns in which it counts."""
    tools.refuses, effects_before = call["told"] == "error", tools.effects
    answer = http.post(f"/{call['tool']}", json=call["args"], headers=headers)
    is_refused = "onceward-refusal" in answer.headers
    if is_refused and answer.status_code not in (409, 422):
        raise SystemExit(f"The proxy could not take a call to {call['tool']}: {answer.json()['message']}")
    if call["expect"] == "repeat":
        yield "Repeats"
        if tools.effects > effects_before:
            yield "Doubled"
    elif call["expect"] == "effect":
        yield "Intended"
        if is_refused and (token := answer.json().get("again")):
            http.post(f"/{call['tool']}", json=call["args"], headers=headers | {"Onceward-Again": token})
        if is_refused:
            yield "Confirmed" if tools.effects > effects_before else "Blocked"
        elif tools.effects == effects_before:
            yield "Swallowed"


@contextmanager
def _proxy_and_tools(ledger_url: str | None) -> Iterator[tuple[httpx.Client, Tools]]:
    with tempfile.TemporaryDirectory() as folder, Tools() as tools:
        threading.Thread(target=tools.serve_forever, args=(0.02,), daemon=True).start()
        arguments = ["--upstream", tools.url, "--ledger", ledger_url or f"sqlite:///{folder}/ledger.db"]
        try:
            with (
                ProxyProcess(arguments, Path(folder)) as proxy,
                httpx.Client(base_url=proxy.url, trust_env=False) as http,
            ):
                yield http, tools
        finally:
            tools.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--ledger", help="an empty ledger to use in place of a temporary SQLite file")
    options = parser.parse_args()
    try:
        episodes = [json.loads(line) for line in options.file.read_bytes().splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        parser.error(f"{options.file} could not be read as JSON lines: {error}")
    print(f"| Runs | Source | {' | '.join(COLUMNS)} |\n|---|---|{'--:|' * len(COLUMNS)}")
    for with_runs in (True, False):
        counts = replay(episodes, with_runs=with_runs, ledger_url=options.ledger)
        for source, each in [*sorted(counts.items()), ("**All**", sum(counts.values(), Counter()))]:
            cells = " | ".join(str(each[column]) for column in COLUMNS)
            print(f"| {'Yes' if with_runs else 'No'} | {source} | {cells} |")


if __name__ == "__main__":
    main()
