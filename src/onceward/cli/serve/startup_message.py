"""What `serve` prints once it is ready."""

import shlex
from pathlib import Path

from onceward.cli.serve.tls import PortCertificates
from onceward.cli.shared.addresses import Address
from onceward.cli.shared.settings import ADMIN_CERT
from onceward.policy.schema import Policy, Upstream


def welcome(
    policy: Policy,
    caller: Address,
    admin: Address,
    ledger: str,
    token_file: Path | None,
    tls: PortCertificates,
) -> str:
    caller_url, admin_url = caller.url_with(tls=bool(tls.caller)), admin.url_with(tls=bool(tls.admin))
    token = f" (token in {token_file})" if token_file else ""
    lines = [
        f"Onceward is listening on {caller_url}",
        f"  operators  {admin_url}{token}",
        f"  ledger     {ledger}",
        *(
            f"  upstream   {caller_url}{each.mount} -> {policy.shown_url(each)}"
            for each in policy.upstreams.values()
        ),
        "",
        "Check that it is up:",
        f"  curl {_for_curl(admin_url + '/readyz')}",
    ]
    if tls.admin:
        variable = f"{ADMIN_CERT}={shlex.quote(str(tls.admin.files.cert))}"
        lines += [
            "Commands need its certificate:",
            f"  {variable} onceward operations list --admin-listen {admin_url}",
        ]
    upstream = next(iter(policy.upstreams.values()))
    if upstream.speaks_mcp:
        lines += [
            "Point an MCP client at a URL that names its workflow, and a repeated tool call is a replay:",
            f"  {caller_url}/_w/order-1{upstream.mount}",
        ]
    elif path := _some_write(upstream):
        url = _for_curl(f"{caller_url}{upstream.mount}{path}")
        as_caller = ' -H "Onceward-Token: $TOKEN"' if policy.callers else ""
        lines += [
            "This is a real write. Make it twice, and the second answer is a replay:",
            f"  curl -i -X POST {url}{as_caller} -H 'Onceward-Workflow: order-1' "
            "-d amount=500 -d customer=cus_1",
        ]
    return "\n".join(lines)


def _for_curl(url: str) -> str:
    """A certificate seldom names the address that its server is bound to."""
    return f"{'--insecure ' if url.startswith('https:') else ''}{shlex.quote(url)}"


def _some_write(upstream: Upstream) -> str | None:
    """The path of a POST. People paste this, so it never makes up the id of something that may exist."""
    for route in upstream.routes.values():
        if route.match and route.match.method == "POST" and route.fixed_kind == "write":
            path = route.match.source.split(maxsplit=1)[1]
            if "{" not in path and "*" not in path:
                return path
    takes_any_write = upstream.unlisted == "allow" and upstream.defaults.kind_of("POST") == "write"
    return "/v1/charges" if takes_any_write else None
