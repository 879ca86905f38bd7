"""The LangGraph example in a process of its own, which stops at a chosen moment and waits to be killed."""

import json
import sys

import httpx
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.sqlite import SqliteSaver

from examples.frameworks.with_langgraph import build_graph, payment_tools, run, scripted_model
from onceward.client import Client


class WithoutOnceward(httpx.Client):
    def brief(self):
        return ""

    def once(self, **_):
        return lambda function: function


def say_and_wait(text):
    print(*text.splitlines(), flush=True)  # The test reads one line.
    sys.stdin.read()


def stop_after_a_charge(response):
    if response.request.method == "POST":
        say_and_wait(f"charged with {response.status_code}")


def main(url, is_proxy, order, request, answer=None, stops_after_charge=False):
    hooks = {"response": [stop_after_a_charge] if stops_after_charge else []}
    client = Client(url, event_hooks=hooks) if is_proxy else WithoutOnceward(base_url=url, event_hooks=hooks)
    with client, SqliteSaver.from_conn_string("checkpoints.db") as saver:
        graph = build_graph(RunnableLambda(scripted_model), payment_tools(client), client, saver)
        say_and_wait(run(graph, order, request, answer))


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
