"""Proxies in front of the scripted upstream. A module with no `POLICY` has them run with no policy file."""

import pytest

from tests.support.virtual.proxy import proxy_for


@pytest.fixture(scope="module")
def proxy(request, tmp_path_factory, upstream, module_ledger_url):
    policy = getattr(request.module, "POLICY", None)
    flags = () if policy else ("--upstream", upstream.url)
    folder, environment = tmp_path_factory.mktemp("proxy"), {"UPSTREAM": upstream.url}
    with proxy_for(folder, policy, module_ledger_url, *flags, environment=environment) as running:
        yield running
