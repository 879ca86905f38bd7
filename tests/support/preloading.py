"""What the fork server does once, so that the processes that it forks need not."""

import gc
from importlib import import_module

from onceward.policy.loading import policy_for_url

_MODULES = (
    "onceward.cli.mcp.serving",
    "onceward.cli.run.process",
    "onceward.cli.serve.process",
    "onceward.cli.shared.ledger_client",
    "onceward.drills.agent_drill.runner",
    "onceward.drills.shipped",
    "onceward.ledger.postgres.store",
    "onceward.ledger.sqlite.store",
    "tests.support.forking",
)

for name in _MODULES:
    import_module(name)
# Pydantic builds the policy's validators on their first use, which is half of a forked start.
policy_for_url("http://127.0.0.1:9")
# A collection writes to every object that it visits, so each fork would copy the server's memory.
gc.freeze()
