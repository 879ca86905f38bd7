"""idemkit's Postgres middleware around the forwarder."""

import os

from forwarder import forward, front
from idemkit import HttpConfig, IdempotencyMiddleware, PostgresBackend


def create_app():
    size = int(os.environ["BENCH_POOL"])
    backend = PostgresBackend.from_url(os.environ["BENCH_DATABASE"], min_size=size, max_size=size)
    return IdempotencyMiddleware(
        front(forward), backend=backend, config=HttpConfig(scope_mode="single_tenant")
    )
