"""Walks a loaded policy's routes together with their places in the file.

A loaded route has its defaults merged in. The checks use `PlacedRoute` to report a problem on the line where
the setting was written, whether that is on the route or under `defaults`.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from onceward.policy.problems import Place
from onceward.policy.schema.routes import Route
from onceward.policy.schema.top_level import Policy
from onceward.policy.schema.upstreams import Upstream


@dataclass(frozen=True, slots=True)
class PlacedRoute:
    """A route, with the upstream and the policy that it belongs to and its place in the file."""

    policy: Policy
    upstream: Upstream
    route: Route
    place: Place

    @property
    def may_write(self) -> bool:
        """Whether any call on this route can be a write. Unlisted calls may come with any method."""
        if self.route.match:
            return self.route.kind_of(self.route.match.method) == "write"
        return self.upstream.unlisted == "allow" and self.route.kind in (None, "write")

    @property
    def name(self) -> str:
        """`UPSTREAM.ROUTE`, or `UPSTREAM.defaults` for the route of unlisted calls."""
        return f"{self.upstream.name}.{self.route.name or 'defaults'}"

    def place_of(self, *setting: str | int) -> Place:
        """Return where a setting is written: under `defaults` if it is inherited, or else on the route."""
        own, inherited = (*self.place, *setting), ("upstreams", self.upstream.name, "defaults", *setting)
        lines = self.policy.document.lines
        return inherited if own not in lines and inherited in lines else own


def placed_routes(policy: Policy) -> Iterator[PlacedRoute]:
    """Yield each upstream's route for unlisted calls, and then its named routes in file order."""
    for name, upstream in policy.upstreams.items():
        yield PlacedRoute(policy, upstream, upstream.defaults, ("upstreams", name, "defaults"))
        for route_name, route in upstream.routes.items():
            yield PlacedRoute(policy, upstream, route, ("upstreams", name, "routes", route_name))
