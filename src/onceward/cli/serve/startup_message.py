"""The message that `serve` prints once it is ready: where it listens, and some commands to try."""

import shlex
from pathlib import Path

from onceward.cli.serve.tls import PortCertificates
from onceward.cli.shared.addresses import Address
from onceward.cli.shared.settings import ADMIN_CERT_VARIABLE
from onceward.policy.schema import Policy, Upstream


def startup_message(
    policy: Policy,
    caller_address: Address,
    admin_address: Address,
    ledger_description: str,
    token_file: Path | None,
    tls: PortCertificates,
) -> str:
    """Return the message. `token_file` is where the operator's token is kept, if it is kept in a file."""
    caller_url = caller_address.client_url(tls=bool(tls.caller))
    admin_url = admin_address.client_url(tls=bool(tls.admin))
    token_hint = f" (token in {token_file})" if token_file else ""
    lines = [
        f"Onceward is listening on {caller_url}",
        f"  operators  {admin_url}{token_hint}",
        f"  ledger     {ledger_description}",
        *(
            f"  upstream   {caller_url}{upstream.mount} -> {policy.shown_url(upstream)}"
            for upstream in policy.servers.values()
        ),
        "",
        "Check that it is up:",
        f"  curl {_curl_arguments(admin_url + '/readyz')}",
    ]
    if tls.admin:
        variable = f"{ADMIN_CERT_VARIABLE}={shlex.quote(str(tls.admin.files.cert))}"
        lines += [
            "Commands need the operator port's certificate:",
            f"  {variable} onceward operations list --admin-listen {admin_url}",
        ]
    if policy.observe:
        return "\n".join(
            [*lines, "It is only observing, so it stops no duplicate. `onceward report` shows them."]
        )
    return "\n".join([*lines, *_replay_example(policy, caller_url)])


def _replay_example(policy: Policy, caller_url: str) -> list[str]:
    """Return lines that show how to get a replay from the first upstream, or none if no call is suitable."""
    upstream = next(iter(policy.servers.values()), None)
    if upstream is None:
        return []
    if upstream.speaks_mcp:
        return [
            "Point an MCP client at a URL that names its workflow, and a repeated tool call is a replay:",
            f"  {caller_url}/_w/order-1{upstream.mount}",
        ]
    path = _example_write_path(upstream)
    if not path or policy.has_observed_routes:
        return []
    target = _curl_arguments(f"{caller_url}{upstream.mount}{path}")
    token_header = ' -H "Onceward-Token: $TOKEN"' if policy.callers else ""
    return [
        "This is a real write, so use a path and body of your own. Make it twice to see a replay:",
        f"  curl -i -X POST {target}{token_header} -H 'Onceward-Workflow: order-1' "
        "-d amount=500 -d customer=cus_1",
    ]


def _example_write_path(upstream: Upstream) -> str | None:
    """Return a path on which a POST is a write, or None if there is no suitable one.

    People paste the example, so a route with a placeholder is skipped: a made-up id might name something
    that exists.
    """
    for route in upstream.routes.values():
        if route.match and route.match.method == "POST" and route.fixed_kind == "write":
            path = route.match.source.split(maxsplit=1)[1]
            if "{" not in path and "*" not in path:
                return path
    takes_any_write = upstream.unlisted == "allow" and upstream.defaults.kind_of("POST") == "write"
    return "/v1/charges" if takes_any_write else None


def _curl_arguments(url: str) -> str:
    """Quote a URL for curl. HTTPS gets `--insecure`, since a certificate seldom names the bound address."""
    return f"{'--insecure ' if url.startswith('https:') else ''}{shlex.quote(url)}"
