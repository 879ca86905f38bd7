"""Picks the settings of an upstream that a draft must keep, for a proxy to record when it starts.

They say where calls go, and which calls are retries of recorded ones. None can hold a secret: of a header
only the name is kept, of a command nothing, and of a URL only one that is made of plain words.
"""

import math
import re
from typing import Any, TypedDict
from urllib.parse import urlsplit

from onceward.policy.schema import KeyRules, Policy, Route, Upstream
from onceward.policy.schema.routes import RouteSettings
from onceward.policy.substitution import has_reference

_PLAIN_PATH = re.compile(
    r"(/([a-z]{1,12}([_.-][a-z]{1,12})?|v?[0-9]{1,2}[a-z.]{0,5}[0-9]?|20\d\d(-\d\d){1,2}))*"
)
"""Matches a path of short words and versions, such as `/rest/v1beta`. Any other may hold a token."""
_KEPT_SETTINGS = {"protocol", "was_at", "secret_headers", "credentials_rotate"}


class Served(TypedDict):
    url: str | None
    """This is None if the upstream is a command, or if its path or its query may hold a secret."""
    origin: str
    mount: str | None
    """This is None if a variable gives it, since that may be a secret."""
    headers: list[str]
    settings: dict[str, Any]
    """These are written into the draft as they are."""
    routes: dict[str, dict[str, Any]]
    """The `key` and `safe_to_resend` of each route that has its own, by the route's name."""
    conditional_routes: list[str]
    """The names of the routes that have a `when`, which is not recorded since it may quote anything."""


def served_settings(policy: Policy) -> dict[str, Served]:
    return {name: _settings_of(policy, upstream) for name, upstream in policy.servers.items()}


def _settings_of(policy: Policy, upstream: Upstream) -> Served:
    written = policy.document.at(("upstreams", upstream.shown_name)) or {}
    settings = upstream.model_dump(mode="json", include=_KEPT_SETTINGS, exclude_defaults=True)
    if preset := policy.document.presets.get(upstream.shown_name):
        settings["preset"] = preset
    routes, default_key = upstream.routes.values(), upstream.defaults.key
    timeout_s = upstream.defaults.timeout
    defaults = {
        "timeout": timeout_s != RouteSettings().timeout and f"{math.ceil(timeout_s)}s",
        "key": _differences(default_key, KeyRules()),
        "safe_to_resend": all(each.safe_to_resend for each in (upstream.defaults, *routes)),
        "redact": sorted({field for route in (upstream.defaults, *routes) for field in route.redact}),
    }
    if any(defaults.values()):
        settings["defaults"] = {name: value for name, value in defaults.items() if value}
    path, written_url = urlsplit(upstream.url).path, str(written.get("url"))
    is_path_written = not has_reference(written_url) or written_url.rstrip("/").endswith(path)
    is_plain = _PLAIN_PATH.fullmatch(path) and is_path_written and not upstream.query
    return Served(
        url=upstream.url if is_plain and not upstream.command else None,
        origin=upstream.origin,
        mount=None if has_reference(str(written.get("mount"))) else upstream.mount or "/",
        headers=list(upstream.headers),
        settings=settings,
        routes={
            name: own
            for name, route in upstream.routes.items()
            if route.fixed_kind in ("write", "record") and (own := _own_settings(route, default_key))
        },
        conditional_routes=[name for name, route in upstream.routes.items() if route.when],
    )


def _own_settings(route: Route, default_key: KeyRules) -> dict[str, Any]:
    settings = {"key": _differences(route.key, default_key), "safe_to_resend": route.safe_to_resend}
    return {name: value for name, value in settings.items() if value}


def _differences(key: KeyRules, inherited: KeyRules) -> dict[str, Any]:
    """Return the members of a `key` that it does not inherit, as a policy writes them.

    `interim` is left out, since an expression may quote anything.
    """
    ours, theirs = (each.model_dump(mode="json", exclude={"interim"}) for each in (key, inherited))
    own = {name: value for name, value in ours.items() if value != theirs[name]}
    return own | ({"window": f"{math.ceil(own['window'])}s"} if own.get("window") else {})
