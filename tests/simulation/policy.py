"""The policy, which describes the provider's routes truthfully."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from onceward.policy.loading import load_policy
from tests.simulation import routes
from tests.simulation.routes import DAY_S, DECLINED, FOLLOW_UP_ROUTES, GONE, NOT_NEEDED, SETTLE_S


@cache
def policy(*, is_gated):
    """A gated one has the caps and the breaker."""
    approval = {"when": f"args.amount > {routes.APPROVAL_ABOVE}", "expires": f"{routes.APPROVAL_EXPIRES_S}s"}
    provider = {
        "url": "http://provider.invalid",
        "defaults": {"approval": approval},
        "routes": {name: _recovery(route) | _saga(route) for name, route in routes.BY_NAME.items()},
    }
    shop = {
        "url": "http://shop.invalid",
        "routes": {each.name: _recovery(each) for each in routes.SHOP_ROUTES},
    }
    written = {"version": 1, "upstreams": {"provider": provider, "shop": shop}}
    if is_gated:
        provider["concurrency"] = routes.UPSTREAM_CAP
        provider["breaker"] = {
            "failures": routes.BREAKER_FAILURES,
            "cooldown": f"{routes.BREAKER_COOLDOWN_S}s",
        }
        written["workflows"] = {"concurrency": routes.WORKFLOW_CAP}
    with TemporaryDirectory() as folder:
        path = Path(folder, "policy.yaml")
        path.write_text(json.dumps(written))
        return load_policy(path, {})


def _recovery(route):
    settings = {
        "match": f"{route.method} /{route.name}",
        "timeout": f"{route.timeout_s}s",
        "give_up_after": f"{route.give_up_after_s}s",
        "safe_to_resend": route.safe_to_resend,
    }
    if route.key_ttl_s:
        settings["provider_key"] = {"header": "Idempotency-Key", "ttl": f"{route.key_ttl_s}s"}
    if route.has_intent:
        settings["key"] = {"intent": ["order"]}
    if route.declares_failure:
        settings["outcome"] = {"failed": f"response.status == {DECLINED}"}
    # The proxy words a follow-up itself, so only the stamp says which operation a request belongs to.
    if route.has_probe or route in FOLLOW_UP_ROUTES:
        settings["stamp"] = "stamp"
    if route.has_probe:
        settings["probe"] = {
            "path": "/charges",
            "query": {"order": "{{ args.order }}"},
            "found": "reply.body.data.filter(charge, charge.stamp == op.id)",
            "absent": "reply.status == 200 && !reply.body.has_more",
            "settle": f"{SETTLE_S}s",
        }
    return settings


def _saga(route):
    settings = {}
    if route.undo and route not in FOLLOW_UP_ROUTES:
        settings["undo"] = _undo(route.undo, "undo", "response")
    if confirm := route.confirm:
        settings["confirm"] = _follow_up(confirm, "confirm", "response")
        if confirm.undo:
            settings["confirm"]["undo"] = _undo(confirm.undo, "refund", "reply")
        if route.within_s:
            settings["confirm"]["within"] = f"{route.within_s}s"
    if route.on_commit:
        settings["deliver"] = "on_commit"
    if budget := route.budget:
        caps = {"max_calls": budget.max_calls, "sum": "args.amount", "max_sum": budget.max_sum}
        settings["budget"] = {"name": budget.name, **caps} | (
            {"per": f"{DAY_S}s"} if budget.is_per_caller else {}
        )
    return settings


def _undo(route, duty, source):
    if route == NOT_NEEDED:
        return route
    return _follow_up(route, duty, source) | ({"done": f"reply.status == {GONE}"} if route.says_gone else {})


def _follow_up(route, duty, source):
    body = {
        "order": "{{ args.order }}",
        "wording": "{{ args.wording }}",
        "duty": duty,
        "of": f"{{{{ {source}.body.id }}}}",
    }
    return {"method": "POST", "path": f"/{route.name}", "json": body}
