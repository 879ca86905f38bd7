"""A DBOS workflow whose one step is the forwarder, and whose id is the call's idempotency key."""

import os

from dbos import DBOS, SetWorkflowID
from forwarder import forward, front


@DBOS.step()
async def step(*call):
    return await forward(*call)


@DBOS.workflow()
async def workflow(*call):
    return await step(*call)


async def handle(method, path, headers, body):
    with SetWorkflowID(headers["idempotency-key"]):
        return await workflow(method, path, headers, body)


def create_app():
    # It has no admin server, and reaches its makers' Conductor only if it is given a key.
    DBOS(
        config={
            "name": "bench",
            "system_database_url": os.environ["BENCH_DATABASE"],
            "enable_otlp": False,
            "log_level": "ERROR",
        }
    )
    DBOS.launch()
    return front(handle)
