"""A client that guards functions, embedded or on a sidecar, with an operator who sees the same ledger."""

import textwrap
from contextlib import contextmanager
from typing import NamedTuple

from onceward import embedded
from onceward.client import Client
from tests.support.proxy import Proxy

NO_POLICY = "{version: 1, upstreams: {functions: {}}}"
DOORS = ("embedded", "sidecar")


class Guarding(NamedTuple):
    guard: Client
    proxy: Proxy

    def operations(self, workflow):
        return self.proxy.operations(workflow=workflow)

    def states(self, workflow):
        return [op["state"] for op in self.operations(workflow)]


@contextmanager
def guarding(door, folder, ledger_url, policy=NO_POLICY, **environment):
    """The proxy is the sidecar, or for an embedded client only the operator's way to its ledger."""
    file = folder / "embedded.yaml"
    file.write_text(textwrap.dedent(policy))
    with Proxy(folder, policy, ledger_url, **environment) as proxy:
        given = None if policy == NO_POLICY else file
        with embedded(ledger_url, given) if door == "embedded" else Client(proxy.url) as guard:
            yield Guarding(guard, proxy)
