"""Finds gates that name something that is not there, or that contradict the gates of another route.

Any of these stops a policy from loading.
"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from onceward.policy.problems import Finding, suggest
from onceward.policy.schema import Policy
from onceward.policy.schema.places import PlacedRoute, placed_routes
from onceward.policy.schema.routes import expressions_in


def gate_contradictions(policy: Policy) -> Iterator[Finding]:
    """Yield every contradiction among the `after`, `before` and `budget` settings of a policy."""
    routes = list(placed_routes(policy))
    named = {placed.name: placed for placed in routes if placed.route.name}
    for placed in routes:
        yield from _bad_after_targets(placed, named)
        yield from _missing_before(placed)
    yield from _after_cycle(named)
    yield from _conflicting_budgets(routes)


def _bad_after_targets(placed: PlacedRoute, named: dict[str, PlacedRoute]) -> Iterator[Finding]:
    """Find each entry of `after` that names no route, or a route whose calls are never recorded."""
    for index, name in enumerate(placed.route.after):
        place = placed.place_of("after", index)
        if name not in named:
            yield place, f"no such route; {suggest(name, named) if named else 'add it under `routes`'}"
        elif (kind := named[name].route.fixed_kind) in ("read", "deny"):
            yield place, f"`{name}` is a {kind} route, whose calls are never recorded; name a write"


def _after_cycle(named: dict[str, PlacedRoute]) -> Iterator[Finding]:
    """Find routes that wait for one another in a circle. Only the first such cycle is reported."""
    try:
        TopologicalSorter({name: placed.route.after for name, placed in named.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        yield (
            named[cycle[0]].place_of("after"),
            f"this is a cycle ({' after '.join(cycle)}), so none could go first; give one `after: []`",
        )


def _missing_before(placed: PlacedRoute) -> Iterator[Finding]:
    """Find the expressions that use the variable `before` where no `before` call is made."""
    route = placed.route
    if route.match is None and placed.upstream.unlisted == "deny":
        return
    whom = f"`{placed.name}`" if route.match else "an unlisted call"
    for setting, expression in expressions_in(route):
        if "before" not in expression.names:
            continue
        if route.before is None:
            hint = "add a `before` to it" if placed.may_write else "only a write can have one"
            yield placed.place_of(*setting), f"this uses `before`, and {whom} has none; {hint}"
        elif setting[0] == "require" and route.fixed_kind is None:
            yield (
                placed.place_of(*setting),
                "this uses `before`, and an unlisted read has none; "
                "move it to a route, or set `unlisted: deny`",
            )


def _conflicting_budgets(routes: list[PlacedRoute]) -> Iterator[Finding]:
    """Find the routes that share a budget's name but disagree about its caps."""
    first: dict[str, tuple[str, object]] = {}
    for placed in routes:
        if budget := placed.route.budget:
            caps = budget.max_calls, budget.max_sum, budget.per
            owner, agreed = first.setdefault(budget.name, (placed.name, caps))
            if caps != agreed:
                yield (
                    placed.place_of("budget"),
                    f"`{owner}` gives this budget another `max_calls`, `max_sum` or `per`; "
                    "make them agree, or give this one another `name`",
                )
