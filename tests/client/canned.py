"""Mocked responses for respx. The proxy's own code builds the refusals, so they stay like the real ones."""

import httpx

from onceward.model.refusals import Code, Refusal
from onceward.wire.http.problems import problem

URL = "http://127.0.0.1:8470"
WORKFLOWS = f"{URL}/_onceward/v1/workflows"


def refused(code, headers=None, **details):
    answer = problem(Refusal(Code(code), f"Refused as {code}.", **details), [])
    return httpx.Response(answer.status, headers=dict(answer.headers) | (headers or {}), content=answer.body)


def refused_by_a_newer_proxy(code, **details):
    model = refused("overloaded", **details)
    headers = {name: value.replace("overloaded", code) for name, value in model.headers.items()}
    del headers["content-length"]
    return httpx.Response(503, headers=headers, text=model.text.replace("overloaded", code))


def labels(request):
    """Return a request's `Onceward-*` headers, by their names without that prefix."""
    raw = [(name.decode().lower(), value.decode()) for name, value in request.headers.raw]
    return {name.removeprefix("onceward-"): value for name, value in raw if name.startswith("onceward-")}
