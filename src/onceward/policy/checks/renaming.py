"""Checks `was`, which renames an upstream or a caller.

The ledger knows a renamed upstream or caller by its first name for good, and so does a loaded `Policy`. These
checks make sure that each name has one meaning, and that no setting relies on a new name where only the first
name is ever seen.
"""

import re
from collections.abc import Iterator, Mapping

from onceward.policy.expressions import Expression
from onceward.policy.problems import Finding
from onceward.policy.schema import CallerSettings, Policy, Upstream
from onceward.policy.schema.places import placed_routes
from onceward.policy.schema.routes import expressions_in


def rename_contradictions(policy: Policy) -> Iterator[Finding]:
    """Yield the problems with `was` in a policy that still has the file's own names."""
    yield from _overlapping_names("upstreams", policy.upstreams)
    yield from _overlapping_names("callers", policy.callers)
    if not policy.renamed_upstreams:
        return
    for setting, expression in expressions_in(policy.workflows, ("workflows",)):
        if problem := new_name_problem(expression, policy):
            yield setting, problem
    for placed in placed_routes(policy):
        for setting, expression in expressions_in(placed.route):
            if problem := new_name_problem(expression, policy):
                yield placed.place_of(*setting), problem


def split_budgets(renamed: Policy) -> Iterator[Finding]:
    """Find the budgets that a rename would split in two.

    A budget with no `name` is named for its upstream's first name. A route that tried to share it by the new
    name would get a separate budget.
    """
    routes = zip(placed_routes(renamed.as_written), placed_routes(renamed), strict=True)
    budgets = [
        (written, written.route.budget.name, loaded.route.budget.name)
        for written, loaded in routes
        if written.route.budget and loaded.route.budget
    ]
    first_names = {name: recorded for _, name, recorded in budgets if name != recorded}
    for placed, name, recorded in budgets:
        if name == recorded and name in first_names:
            yield (
                placed.place_of("budget", "name"),
                f"the budget `{name}` keeps its first name; write `{first_names[name]}` to share it",
            )


def new_name_problem(expression: Expression, policy: Policy) -> str | None:
    """Return a message if an expression compares an operation's `upstream` with a new name, or else None.

    Expressions see the ledger's names, so that stored probes and constraints keep their meaning. A comparison
    with a new name would never be true, and could let a call past a gate.
    """
    if "upstream" in expression.source and not expression.names.isdisjoint(("op", "workflow")):
        for new, old in policy.renamed_upstreams.items():
            if re.search(f"[\"']{re.escape(new)}[\"']", expression.source):
                return f"an expression sees the upstream `{new}` under its first name; write '{old}'"
    return None


def _overlapping_names(section: str, entries: Mapping[str, Upstream | CallerSettings]) -> Iterator[Finding]:
    """Find each `was` that is also a current name, or that two entries share."""
    first: dict[str, str] = {}
    for name, entry in entries.items():
        place = (section, name, "was")
        if entry.was is None:
            continue
        if entry.was == name:
            yield place, "this is its own name; remove it"
        elif entry.was in entries:
            yield (
                place,
                f"`{entry.was}` is still in the policy, and a name cannot be swapped or used again; "
                "remove that entry, or give it a name that is new",
            )
        elif (other := first.setdefault(entry.was, name)) != name:
            yield place, f"`{other}` has the same `was`, and only one can keep those writes; remove the other"
