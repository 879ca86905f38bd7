"""A one-step DBOS workflow, for the row `functions`. Its arguments are the database and the pool's size."""

import sys

from dbos import DBOS, SetWorkflowID

from benchmarks.callers import charge, take_turns

step = DBOS.step()(charge)


@DBOS.step()
async def step_async(order, amount):
    return charge(order, amount)


@DBOS.workflow()
def workflow(order, amount):
    return step(order, amount)


@DBOS.workflow()
async def workflow_async(order, amount):
    return await step_async(order, amount)


def call(order):
    with SetWorkflowID(order):
        return workflow(order, 4200)


async def call_async(order):
    with SetWorkflowID(order):
        return await workflow_async(order, 4200)


# It has no admin server, and reaches its makers' Conductor only if it is given a key.
DBOS(
    config={
        "name": "bench",
        "system_database_url": sys.argv[1],
        "sys_db_pool_size": int(sys.argv[2]),
        # By default it pings a connection before each use, which Onceward does not do.
        "db_engine_kwargs": {"pool_pre_ping": False},
        "enable_otlp": False,
        "log_level": "ERROR",
    }
)
DBOS.launch()
take_turns(call, call_async)
