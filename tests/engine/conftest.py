from contextlib import asynccontextmanager

import pytest

from onceward.app import open_engine
from onceward.policy.loading import load_policy

POLICY = """
version: 1
upstreams:
  shop:
    url: {url}
    mount: /
    routes:
      refund: {{match: POST /*/refund, approval: {{expires: 1h}}}}
      capped: {{match: POST /*/capped, require: [{{that: args.amount < 10, message: Too much}}]}}
      step: {{match: POST /*/step, key: {{intent: [order]}}}}
      book: {{match: POST /*/book, undo: {{method: POST, path: "/{{{{ workflow.id }}}}/mail"}}}}
      mail: {{match: POST /*/mail, deliver: on_commit}}
      denied: {{match: POST /*/denied, kind: deny}}
  tools:
    url: {url}/mcp
    protocol: mcp
    routes:
      look: {{tool: look, kind: read}}
      act: {{tool: act}}
"""


@pytest.fixture
def opened(tmp_path, upstream, ledger_url):
    """`async with opened() as engine` gives an engine in this process, with no door."""

    @asynccontextmanager
    async def run(more_policy=""):
        (tmp_path / "policy.yaml").write_text(POLICY.format(url=upstream.url) + more_policy)
        async with open_engine(load_policy(tmp_path / "policy.yaml", {}), ledger_url) as engine:
            yield engine

    return run
