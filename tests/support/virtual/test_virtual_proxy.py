"""The virtual run skips waits, and is as strict about a proxy's exceptions as a run on a process."""

import asyncio
import time

import pytest
import structlog

from tests.support import clock
from tests.support.proxy import refusal
from tests.support.upstream import Hold
from tests.support.virtual.proxy import proxy_for, virtual_time

POLICY = """
    version: 1
    upstreams:
      shop: {url: "${UPSTREAM}", mount: /, defaults: {timeout: 50s}}
"""


@pytest.fixture
def proxy(tmp_path, upstream):
    """A proxy that has yet to be started."""
    with virtual_time():
        yield proxy_for(
            tmp_path, POLICY, f"sqlite:///{tmp_path}/ledger.db", environment={"UPSTREAM": upstream.url}
        )


def test_a_timeout_passes_on_the_virtual_clock_alone(proxy, upstream, case):
    upstream.script(f"/{case}", Hold())
    began_at, really_began_at = clock.time(), time.time()

    with proxy:
        assert refusal(proxy.post(f"/{case}", workflow=case)) == (409, "outcome_unknown", "unknown")

    assert time.time() - really_began_at < 50 <= clock.time() - began_at < 51
    assert len(upstream.arrivals(f"/{case}")) == 1


async def fail():
    raise ZeroDivisionError


async def log_a_failure():
    try:
        await fail()
    except ZeroDivisionError:
        structlog.get_logger().exception("It failed.")


async def abandon_a_failing_task():
    await asyncio.wait([asyncio.create_task(fail())])


async def schedule_a_failing_callback():
    asyncio.get_running_loop().call_soon(divmod, 1, 0)


@pytest.mark.parametrize("fault", [log_a_failure, abandon_a_failing_task, schedule_a_failing_callback])
def test_an_exception_on_the_proxys_loop_fails_the_test(proxy, fault):
    with pytest.raises((AssertionError, ExceptionGroup)) as raised, proxy:
        clock.current().run(fault())

    assert "ZeroDivisionError" in repr(raised.value)
