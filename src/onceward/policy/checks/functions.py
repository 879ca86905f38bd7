"""Finds settings that would do nothing for the upstream `functions`, which Onceward does not send to.

Any of these stops a policy from loading.
"""

from collections.abc import Iterator

from onceward.model.records import FUNCTIONS
from onceward.policy.problems import Finding
from onceward.policy.schema import Policy
from onceward.policy.schema.places import PlacedRoute, placed_routes

_UPSTREAM_KEYS = ("defaults", "routes", "unlisted", "breaker", "concurrency")
_ONLY_FOR_REQUESTS = "this is for requests, and a function is called in its own program; remove it"
_WHY_NOT: dict[tuple[str, ...], str] = {
    ("timeout",): "a function has no time limit, and stays in flight while its process lives; remove this",
    ("probe",): "give the probe to `once`, since it runs in the function's own program",
    ("outcome",): "a function succeeds by returning; give `once` the exceptions that mean `not_executed`",
    ("deliver",): "a function runs when it is called, since its caller needs the result; remove this",
    ("stamp",): "a function can write `operation_id()` into its effect itself; remove this",
    ("provider_key",): "a function can pass `operation_id()` on as a key itself; remove this",
    ("expect",): _ONLY_FOR_REQUESTS,
    ("max_repeats",): _ONLY_FOR_REQUESTS,
    ("key", "headers"): _ONLY_FOR_REQUESTS,
    ("key", "ignore_headers"): _ONLY_FOR_REQUESTS,
}


def function_contradictions(policy: Policy) -> Iterator[Finding]:
    if FUNCTIONS not in policy.upstreams or not policy.upstreams[FUNCTIONS].is_functions:
        return
    for key, value in policy.document.at(("upstreams", FUNCTIONS)).items():
        if key not in _UPSTREAM_KEYS and value is not None:
            yield ("upstreams", FUNCTIONS, key), f"this needs a `url`; without one, remove `{key}`"
    for placed in placed_routes(policy):
        if placed.upstream.is_functions:
            yield from _unusable_settings(placed)


def _unusable_settings(placed: PlacedRoute) -> Iterator[Finding]:
    written = placed.policy.document
    for setting, why in _WHY_NOT.items():
        if written.at((*placed.place, *setting)) is not None:
            yield (*placed.place, *setting), why
    if placed.route.kind in ("read", "record"):
        yield placed.place_of("kind"), "a guarded function is a `write`; to let one pass, take `once` off it"
