"""Makes a transport for each upstream and each webhook receiver in a policy.

It is not in `upstream`, because that package lies below the policy and the rules, and may import neither.
"""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass

from onceward.model.messages import Request
from onceward.model.replies import Reply
from onceward.policy.schema import Policy, Upstream
from onceward.policy.schema.top_level import certificates_for
from onceward.rules.signatures import with_signature
from onceward.upstream.mcp.endpoint import McpEndpoint
from onceward.upstream.mcp.transport import McpTransport
from onceward.upstream.pool import Egress, EgressProxy
from onceward.upstream.sender import Sender
from onceward.upstream.stdio.process import Command
from onceward.upstream.stdio.transport import CommandTransport
from onceward.upstream.transport import HttpTransport, Transport


def transports_for(policy: Policy, sender: Sender, clock: Callable[[], float]) -> dict[str, Transport]:
    """The transports, by the name that an operation has as its `upstream`."""
    transports: dict[str, Transport] = {each.name: HttpTransport(sender, each.url) for each in policy.notify}
    for name, upstream in policy.servers.items():
        http = HttpTransport(sender, upstream.url)
        if upstream.command:
            transports[name] = _for_command(upstream, policy, clock)
        else:
            transports[name] = _mcp_over(http, upstream, policy, clock) if upstream.speaks_mcp else http
    return transports


def carry_over(
    earlier: Mapping[str, Transport], earlier_policy: Policy, transports: dict[str, Transport], policy: Policy
) -> None:
    """Give a reloaded policy's transports what the earlier ones hold for servers that have not changed."""
    for name in policy.servers.keys() & earlier_policy.servers.keys():
        old, new = earlier[name], transports[name]
        was, upstream = earlier_policy.upstreams[name], policy.upstreams[name]
        if upstream.command:
            # A server's output is read with the limit that it was started with.
            if (upstream.command, policy.limits.response) == (was.command, earlier_policy.limits.response):
                transports[name] = old
        elif isinstance(old, McpTransport) and isinstance(new, McpTransport) and upstream.url == was.url:
            # A stream that is still open reports a changed list of tools to the earlier transport's cache.
            new.hints = old.hints


def egress_of(policy: Policy) -> dict[str, Egress]:
    """Each upstream's `tls` and `proxy` settings, by its URL, in the form that the sender takes.

    Raises `ValueError` if a certificate file has become unusable since the policy was loaded.
    """
    return {
        upstream.url: Egress(
            certificates_for(upstream.tls, policy) if upstream.tls else None,
            EgressProxy(upstream.proxy) if upstream.proxy else None,
        )
        for upstream in policy.upstreams.values()
        if upstream.url
    }


async def stop_commands(transports: Mapping[str, Transport]) -> None:
    """End the MCP servers that the transports have started."""
    await asyncio.gather(
        *(each.close() for each in transports.values() if isinstance(each, CommandTransport))
    )


def _for_command(upstream: Upstream, policy: Policy, clock: Callable[[], float]) -> Transport:
    """A policy's command runs in the policy's folder, and a wrapper's in the wrapper's own."""
    command = Command(upstream.command, None if policy.wrapped else policy.substitution.folder)
    transport = CommandTransport(command, clock, policy.limits.response)
    transport.may_open_session = not policy.wrapped
    return transport


def _mcp_over(http: Transport, upstream: Upstream, policy: Policy, clock: Callable[[], float]) -> Transport:
    if upstream.sign:
        http = _SigningTransport(http, upstream)
    limit_bytes = policy.limits.response
    return McpTransport(McpEndpoint(http, upstream.url, clock, limit_bytes, upstream.holds_idempotency_key))


@dataclass(slots=True)
class _SigningTransport:
    """Signs each message to an MCP server as it leaves, because its bytes are not known earlier."""

    unsigned: Transport
    upstream: Upstream

    def send(
        self,
        request: Request,
        *,
        ends_at: float,
        buffer_bytes: int,
        repeatable: bool = False,
        upload: AsyncIterator[bytes] | None = None,
    ) -> Awaitable[Reply]:
        # One attempt may take several messages, so the attempt's number cannot be the nonce.
        signed = with_signature(self.upstream, request, time.time(), secrets.token_hex(16))
        return self.unsigned.send(
            signed, ends_at=ends_at, buffer_bytes=buffer_bytes, repeatable=repeatable, upload=upload
        )
