"""The routes of the simulated provider, and the gates in front of them."""

from dataclasses import dataclass

SETTLE_S = 3
DAY_S = 86400
APPROVAL_ABOVE = 500
APPROVAL_EXPIRES_S = 12
DECLINED = 402
GONE = 410
NOT_NEEDED = "not_needed"

UPSTREAM_CAP = 3
WORKFLOW_CAP = 1
BREAKER_FAILURES = 2
BREAKER_COOLDOWN_S = 1


@dataclass(frozen=True)
class Budget:
    name: str
    max_calls: int
    max_sum: int
    is_per_caller: bool = False


@dataclass(frozen=True)
class Route:
    name: str
    timeout_s: int = 2
    key_ttl_s: int | None = None
    has_probe: bool = False
    safe_to_resend: bool = False
    has_intent: bool = False
    declares_failure: bool = False
    give_up_after_s: int = DAY_S
    says_gone: bool = False
    """It answers a repeat with 410, which only `undo.done` reads as a success."""
    undo: "Route | str | None" = None
    confirm: "Route | None" = None
    """That route's own `undo` reverses the confirmed reservation."""
    within_s: int | None = None
    on_commit: bool = False
    budget: Budget | None = None
    method: str = "POST"


# A route that can resend all day declares its failures, or a declined resend would settle nothing.
# A timeout of 9 s outlasts the liveness limit: a replica can be taken for dead and still send.
ROUTES = (
    Route("key", key_ttl_s=DAY_S, declares_failure=True),
    Route("short-key", key_ttl_s=6, has_intent=True),
    Route("slow-key", timeout_s=9, key_ttl_s=20),
    Route("probe", has_probe=True, has_intent=True),
    Route("slow-probe", timeout_s=9, has_probe=True),
    Route("impatient-probe", has_probe=True, give_up_after_s=5),
    Route("both", key_ttl_s=8, has_probe=True),
    Route("safe", safe_to_resend=True, declares_failure=True),
    Route("neither", has_intent=True),
    Route("slow-neither", timeout_s=9),
)

_KEYED = {"key_ttl_s": DAY_S, "declares_failure": True}
_UNDO_BY_KEY = Route("undo-by-key", **_KEYED)
_UNDO_BY_PROBE = Route("undo-by-probe", has_probe=True)
_UNDO_TILL_GONE = Route("undo-till-gone", safe_to_resend=True, declares_failure=True, says_gone=True)
_UNDO_BLIND = Route("undo-blind")
_CAPTURE = Route("capture", **_KEYED, undo=_UNDO_BY_PROBE)
_ISSUE = Route("issue", has_probe=True, undo=_UNDO_BY_KEY)
_SEAL = Route("seal")
FOLLOW_UP_ROUTES = (_UNDO_BY_KEY, _UNDO_BY_PROBE, _UNDO_TILL_GONE, _UNDO_BLIND, _CAPTURE, _ISSUE, _SEAL)

_PER_TREE = Budget("per-tree", max_calls=2, max_sum=600)
_PER_CALLER = Budget("per-caller", max_calls=2, max_sum=700, is_per_caller=True)
SAGA_ROUTES = (
    Route("charge", **_KEYED, undo=_UNDO_BY_KEY, budget=_PER_TREE),
    Route("book", has_probe=True, undo=_UNDO_BY_PROBE, budget=_PER_TREE),
    Route("slow-book", timeout_s=9, has_probe=True, undo=_UNDO_TILL_GONE),
    Route("pay-out", key_ttl_s=6, undo=_UNDO_TILL_GONE, budget=_PER_CALLER),
    Route("blind", undo=_UNDO_BLIND),
    Route("ship", has_probe=True),
    Route("log", **_KEYED, undo=NOT_NEEDED),
    Route("authorise", **_KEYED, undo=_UNDO_TILL_GONE, confirm=_CAPTURE),
    Route("reserve", has_probe=True, undo=_UNDO_BY_KEY, confirm=_ISSUE, within_s=6),
    Route("draft", **_KEYED, undo=_UNDO_BY_KEY, confirm=_SEAL),
    Route("mail", **_KEYED, on_commit=True),
    Route("blind-mail", on_commit=True),
)

# The routes of the agents with unnamed calls. The first of each kind honours a key.
PAYMENTS = (Route("payments", **_KEYED), Route("listed-payments", has_probe=True), Route("blind-payments"))
MAILS = (Route("mails", **_KEYED), Route("blind-mails"))
LIGHTS = (Route("light", **_KEYED, method="PUT"), Route("blind-light", method="PUT"))
CARDS = Route("cards", **_KEYED)
SHOP_ROUTES = (*PAYMENTS, *MAILS, *LIGHTS, CARDS)

BY_NAME = {route.name: route for route in (*ROUTES, *FOLLOW_UP_ROUTES, *SAGA_ROUTES)}
