"""A probe that searches by time proves nothing if the ledger's clock was ahead of the upstream's."""

from email.utils import formatdate

import pytest

from tests.support import clock
from tests.support.upstream import answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
    version: 1
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          issue:
            match: POST /{case}/issues
            wait: 0s
            probe:
              path: /{{ path.case }}/list
              query: {since: "{{ op.created_at - 600 }}"}
              found: reply.body.data
              absent: reply.status == 200
              settle: 0s
"""


@pytest.mark.parametrize(("lead_s", "state"), [(60, "not_executed"), (3600, "unknown")])
def test_absent_is_believed_only_where_the_clocks_agree(proxy, upstream, case, lead_s, state):
    date = formatdate(clock.time() - lead_s, usegmt=True)
    upstream.script(f"/{case}/issues", drop())
    upstream.script(f"/{case}/list", answer(body={"data": []}, headers={"Date": date}))

    lost = proxy.post(f"/{case}/issues", workflow=case)
    upstream.wait_for(f"/{case}/list", 2 if state == "unknown" else 1)

    proxy.operation_when(lost, state=state)
    assert len(upstream.arrivals(f"/{case}/issues")) == 1
