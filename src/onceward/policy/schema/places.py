"""Walks a loaded policy's routes, keeping hold of where in the file each setting was written."""

from collections.abc import Iterator
from dataclasses import dataclass

from onceward.policy.problems import Place
from onceward.policy.schema.routes import Route
from onceward.policy.schema.top_level import Policy
from onceward.policy.schema.upstreams import Upstream


@dataclass(frozen=True, slots=True)
class PlacedRoute:
    policy: Policy
    upstream: Upstream
    route: Route
    place: Place

    @property
    def may_write(self) -> bool:
        """Unlisted calls come with any method."""
        if self.route.match:
            return self.route.kind_of(self.route.match.method) == "write"
        return self.upstream.unlisted == "allow" and self.route.kind in (None, "write")

    @property
    def name(self) -> str:
        return f"{self.upstream.name}.{self.route.name or 'defaults'}"

    def place_of(self, *setting: str | int) -> Place:
        """On the route, unless it is inherited."""
        own, inherited = (*self.place, *setting), ("upstreams", self.upstream.name, "defaults", *setting)
        lines = self.policy.document.lines
        return inherited if own not in lines and inherited in lines else own


def placed_routes(policy: Policy) -> Iterator[PlacedRoute]:
    """Each upstream's rule for unlisted calls, and then its routes in file order."""
    for name, upstream in policy.upstreams.items():
        yield PlacedRoute(policy, upstream, upstream.defaults, ("upstreams", name, "defaults"))
        for route_name, route in upstream.routes.items():
            yield PlacedRoute(policy, upstream, route, ("upstreams", name, "routes", route_name))
