"""Every host that a drill on a policy may call, worked out with no look-up and no connection."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import parse_qs, unquote, urlsplit

from onceward.policy.schema import FollowUp, Policy
from onceward.policy.schema.places import placed_routes


@dataclass(frozen=True, slots=True)
class Host:
    role: str
    address: str
    """HOST or HOST:PORT, or the folder of a local socket."""
    follow_ups: tuple[str, ...] = ()
    """The kinds of call that the proxy makes there of its own accord."""

    @property
    def is_loopback(self) -> bool:
        if self.address.startswith("/"):
            return True
        try:
            name = urlsplit(f"//{self.address}").hostname or ""
            return name == "localhost" or ip_address(name).is_loopback
        except ValueError:
            return False


def hosts_called(policy: Policy, ledger_url: str | None, environ: Mapping[str, str]) -> Iterator[Host]:
    """Calls, counts and follow-ups all go to an upstream of the policy, so these cover them."""
    follow_ups = set(_follow_ups(policy))
    for name, upstream in policy.upstreams.items():
        kinds = tuple(sorted(kind for to, kind in follow_ups if to == name))
        yield Host(f"upstream {name}", urlsplit(upstream.url).netloc, kinds)
        if upstream.proxy:
            yield Host(f"egress proxy of {name}", urlsplit(upstream.proxy).netloc.rpartition("@")[2])
    if ledger_url and not ledger_url.startswith("sqlite:"):
        place, _, query = ledger_url.partition("//")[2].partition("?")
        written = [unquote(place.rpartition("@")[2].partition("/")[0]), *parse_qs(query).get("host", [])]
        addresses = ",".join(filter(None, written)) or environ.get("PGHOST") or "localhost"
        yield from (Host("ledger", address) for address in addresses.split(","))


def _follow_ups(policy: Policy) -> Iterator[tuple[str, str]]:
    """The upstream and the kind of each."""
    for placed in placed_routes(policy):
        route = placed.route
        calls: list[tuple[str, object]] = [
            ("before", route.before),
            ("probe", route.probe),
            ("undo", route.undo),
        ]
        calls += [("confirm", route.confirm), ("undo", route.confirm.undo)] if route.confirm else []
        for kind, call in calls:
            if isinstance(call, FollowUp):
                yield call.upstream or placed.upstream.name, kind
