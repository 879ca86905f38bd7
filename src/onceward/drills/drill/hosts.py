"""Lists every host and command that a drill may call, so that the user can agree before any real write.

The list comes from the policy and the ledger's URL alone, with no DNS look-up and no connection.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import parse_qs, unquote, urlsplit

from onceward.policy.schema import Policy
from onceward.policy.schema.places import placed_routes
from onceward.policy.schema.routes import calls_in
from onceward.policy.schema.values import is_loopback_host


@dataclass(frozen=True, slots=True)
class Host:
    """A host that a drill may connect to, or a command that it may start."""

    role: str
    """What the host is to the drill, such as `upstream payments` or `ledger`."""
    address: str
    """HOST, HOST:PORT, the folder of a Postgres Unix socket, or a command's program."""
    follow_ups: tuple[str, ...] = ()
    """The kinds of call that the proxy may make there by itself, such as `probe` and `undo`."""
    is_command: bool = False

    @property
    def name(self) -> str:
        """The host without its port, or an empty text if the address has none."""
        try:
            return "" if self.is_command else (urlsplit(f"//{self.address}").hostname or "").removesuffix(".")
        except ValueError:
            return ""

    @property
    def is_loopback(self) -> bool:
        """Whether the address, as it is written, can only be this machine."""
        if self.is_command:
            return False  # It runs here, but nothing says what it acts on.
        return self.address.startswith("/") or is_loopback_host(self.name)


def hosts_called(policy: Policy, ledger_url: str | None, environ: Mapping[str, str]) -> Iterator[Host]:
    """Yield the host of every upstream and egress proxy in the policy, and those of a Postgres ledger.

    These are all that a drill can reach, since its calls, counts and follow-ups each go to an upstream.
    """
    follow_ups = set(_follow_ups(policy))
    for name, upstream in policy.servers.items():
        kinds = tuple(sorted(kind for destination, kind in follow_ups if destination == name))
        address = policy.shown_url(upstream) if upstream.command else urlsplit(upstream.url).netloc
        yield Host(f"upstream {name}", address, kinds, is_command=bool(upstream.command))
        if upstream.proxy:
            yield Host(f"egress proxy of {name}", urlsplit(upstream.proxy).netloc.rpartition("@")[2])
    if ledger_url and not ledger_url.startswith("sqlite:"):
        yield from (Host("ledger", address) for address in _postgres_addresses(ledger_url, environ))


def _postgres_addresses(url: str, environ: Mapping[str, str]) -> list[str]:
    """Return the hosts that a Postgres URL names, before its path or in `?host=`, or else the default."""
    location, _, query = url.partition("//")[2].partition("?")
    before_path = unquote(location.rpartition("@")[2].partition("/")[0])
    written = ",".join(filter(None, [before_path, *parse_qs(query).get("host", [])]))
    return (written or environ.get("PGHOST") or "localhost").split(",")


def _follow_ups(policy: Policy) -> Iterator[tuple[str, str]]:
    """Yield the upstream's name and the kind of call, for each follow-up call in the policy."""
    for placed in placed_routes(policy):
        for place, call in calls_in(placed.route):
            yield call.upstream or placed.upstream.name, str(place[-1])
