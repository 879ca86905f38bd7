"""`onceward policy`: checks a policy file, and describes its format."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.console import print_json, print_table
from onceward.cli.serve import policy_from

if TYPE_CHECKING:
    from onceward.policy.schema import Policy, Route, Upstream

app = typer.Typer(help="Check or draft a policy, explain a call, or print the schema.", no_args_is_help=True)


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="The policy.")]) -> None:
    """Load a policy, list its routes, and warn of what is legal but risky."""
    from onceward.policy.checks.warnings import find_warnings

    policy = policy_from(file, None).as_written
    print_table(_summary(policy))
    risks = find_warnings(policy)
    for risk in risks:
        print(f"{risk.file}:{risk.line}: warning: {risk.message}")
    print(f"The policy is valid, with {len(risks) or 'no'} warning{'' if len(risks) == 1 else 's'}.")


@app.command()
def schema() -> None:
    """Print the JSON Schema of a policy file, for editors."""
    from onceward.policy.schema.json_schema import json_schema

    print_json(json_schema())


def _summary(policy: "Policy") -> Iterator[tuple[str, str, str, str]]:
    for upstream in policy.upstreams.values():
        for name, route in upstream.routes.items():
            assert route.match
            kind = route.kind_of(route.match.method)
            calls = route.match.source + (" when …" if route.when else "")
            yield f"{upstream.name}.{name}", calls, kind, _traits(route, kind)
        by_default = "write" if upstream.speaks_mcp else "by method"
        kind_of_rest = "deny" if upstream.unlisted == "deny" else upstream.defaults.kind or by_default
        traits = (
            "" if kind_of_rest == "deny" else _traits(upstream.defaults, upstream.defaults.kind or "write")
        )
        yield upstream.name, "any other call", kind_of_rest, traits
        if shared := _upstream_gates(upstream):
            yield upstream.name, "every call", "", shared


def _upstream_gates(upstream: "Upstream") -> str:
    gates = []
    if upstream.breaker:
        gates.append(f"breaker after {upstream.breaker.failures} failures")
    if upstream.concurrency:
        gates.append(f"concurrency {upstream.concurrency}")
    return "; ".join(gates)


def _traits(route: "Route", kind: str) -> str:
    traits = [f"recovered by {route.recovered_by}"] if kind == "write" else []
    if route.key.intent is not None:
        traits.append(f"intent [{', '.join(route.key.intent)}]")
    if route.key.scope == "global":
        traits.append("global")
    if route.deliver != "direct":
        traits.append(route.deliver)
    if route.approval:
        traits.append("may need approval" if route.approval.when else "needs approval")
    if route.undo:
        traits.append("needs no undo" if route.undo == "not_needed" else "has an undo")
    if route.confirm:
        traits.append("confirmed at commit")
    return "; ".join(traits + route.gates)
