"""The policy's keys. An `…Entry` is a part as the file has it; its namesake has the defaults merged in.

Durations are seconds, sizes are bytes, and header names are in lower case.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import Field, InstanceOf

from onceward.model.records import RECEIVER_PREFIX
from onceward.model.secret_names import secret_named
from onceward.policy import values
from onceward.policy.access import Caller, Operator, Sign
from onceward.policy.document import Document
from onceward.policy.egress import ProxyUrl, Tls
from onceward.policy.gates import Approval, Before, Breaker, Budget, Expect, Rule
from onceward.policy.origins import Origin, origin_of
from onceward.policy.presets import PresetName
from onceward.policy.receivers import Receiver
from onceward.policy.routes import (
    KeyRules,
    Kind,
    OutcomeRules,
    ProviderKey,
    Route,
    RouteEntry,
    RouteSettings,
    Stamp,
)
from onceward.policy.substitution import Substitution, has_reference
from onceward.policy.values import Count, HeaderName, Label, Section, Size, count
from onceward.policy.workflows import Confirm, Undo, WorkflowRules

__all__ = [
    "Approval",
    "Before",
    "Breaker",
    "Budget",
    "Confirm",
    "Expect",
    "KeyRules",
    "Kind",
    "Limits",
    "OutcomeRules",
    "Policy",
    "PolicyEntry",
    "ProviderKey",
    "Receiver",
    "Retention",
    "Route",
    "Rule",
    "Stamp",
    "Undo",
    "Upstream",
    "UpstreamEntry",
    "WorkflowRules",
]

CREDENTIAL_HEADERS = frozenset({"authorization", "cookie", "x-api-key", "api-key"})
_IDEMPOTENCY_HEADER = re.compile(r"(idempoten(cy|ce|t)([-_]?(key|token|id))?|request[-_]?id)$")
"""The names that providers use, such as `Idempotency-Key` and `PayPal-Request-Id`."""


class UpstreamSettings(Section):
    url: values.Url
    was: values.UpstreamName | None = Field(None, description="Its first name, which the ledger keeps.")
    was_at: tuple[Origin, ...] = Field((), description="Earlier URLs of the same API.")
    protocol: Literal["http", "mcp"] = Field("http", description="With `mcp`, routes name tools.")
    headers: values.SentHeaders[values.HeaderValue] = Field(
        default_factory=dict, repr=False, description="Sent on every call, in place of the caller's."
    )
    tls: Tls | None = None
    proxy: ProxyUrl | None = Field(None, repr=False, description="An HTTP proxy to tunnel through.")
    unlisted: Literal["allow", "deny"] = Field("allow", description="For calls that match no route.")
    rewrite_urls: bool = Field(False, description="Turn the upstream's URL into the proxy's in responses.")
    forward_prefer: bool = Field(False, description="Pass `Prefer` on as it came, and do not act on it.")
    secret_headers: tuple[HeaderName, ...] = Field((), description="More headers that carry credentials.")
    credentials_rotate: bool = Field(False, description="Let a retry use another credential.")
    sign: Sign | None = None
    breaker: Breaker | None = None
    concurrency: Count | None = Field(None, description="The most writes in flight, across replicas.")


class UpstreamEntry(UpstreamSettings):
    preset: PresetName | None = Field(None, description="A provider's policy, which these settings override.")
    mount: values.Mount | None = Field(None, description="Its path on the proxy. Default: /NAME.")
    defaults: RouteSettings = Field(default_factory=RouteSettings)
    routes: dict[Label, RouteEntry] = Field(default_factory=dict)


class Upstream(UpstreamSettings):
    name: str
    """What the ledger knows it by: its `was`, if it has one."""
    shown_name: str
    """What the policy calls it, and people see."""
    shown_callers: dict[str, str]
    """Today's name for each renamed caller, by the ledger's. `sign` tells the upstream today's."""
    mount: str
    """With no trailing slash, so the root is the empty text."""
    defaults: Route
    routes: dict[str, Route]

    @property
    def speaks_mcp(self) -> bool:
        return self.protocol == "mcp"

    @cached_property
    def query(self) -> str:
        """The parameters in its `url`. They are sent on every call, in place of the caller's."""
        return self.url.partition("?")[2]

    @cached_property
    def origin(self) -> str:
        return origin_of(self.url)

    @cached_property
    def origins(self) -> frozenset[str]:
        """All that are this one API."""
        return frozenset((self.origin, *self.was_at))

    @cached_property
    def credential_headers(self) -> frozenset[str]:
        return CREDENTIAL_HEADERS.union(self.secret_headers)

    @cached_property
    def provider_key_headers(self) -> frozenset[str]:
        keys = (route.provider_key for route in (self.defaults, *self.routes.values()))
        return frozenset(key.header for key in keys if key and key.header)

    def holds_idempotency_key(self, header: str) -> bool:
        """Whether that header has a value for one call alone. A fixed header or a credential has not."""
        if header in self.headers or header in self.credential_headers:
            return False
        return header in self.provider_key_headers or _IDEMPOTENCY_HEADER.search(header) is not None

    @cached_property
    def holds_credential(self) -> bool:
        return any(name in self.credential_headers or secret_named(name) for name in self.headers)

    @cached_property
    def redacts(self) -> bool:
        return any(route.redact for route in (self.defaults, *self.routes.values()))


class Limits(Section):
    """Bounds on what is parsed and stored."""

    request: Size = 16 * 2**20
    response: Size = 16 * 2**20
    depth: Annotated[int, count(200)] = 64
    values: Annotated[int, count(100_000_000)] = 100_000


class Retention(Section):
    """How long what has settled is kept. None is forever."""

    bodies: values.DurationOrForever = Field(30 * 86400.0, description="Requests and responses. Default 30d.")
    keys: values.DurationOrForever = Field(None, description="After this a retry runs anew. Default forever.")


def _version(value: Any) -> int:
    if str(value) != "1":
        raise ValueError("this program reads only version 1; write `version: 1`, or upgrade")
    return 1


class PolicySettings(Section):
    version: Annotated[int, values.parsed(_version, enum=[1, "1"])]
    limits: Limits = Field(default_factory=Limits)
    retention: Retention = Field(default_factory=Retention)
    callers: dict[Label, Caller] = Field(default_factory=dict, min_length=1)
    operators: dict[Label, Operator] = Field(default_factory=dict)
    workflows: WorkflowRules = Field(default_factory=WorkflowRules)
    notify: tuple[Receiver, ...] = ()


class PolicyEntry(PolicySettings):
    """An Onceward policy."""

    upstreams: dict[values.UpstreamName, UpstreamEntry] = Field(min_length=1)


class Policy(PolicySettings):
    """Its upstreams and callers, and all references to them, go by the ledger's names: see `renaming`."""

    upstreams: dict[str, Upstream]
    renamed_upstreams: dict[str, str]
    renamed_callers: dict[str, str]
    """For each entry that has a `was`, its name in the file and then that `was`."""
    before_renaming: "Policy | None" = Field(None, repr=False)
    first_origins: dict[str, str] = Field(default_factory=dict)
    """The origin at which the ledger first served each upstream. `serve` fills it in."""
    document: InstanceOf[Document] = Field(repr=False)
    substitution: Substitution = Field(repr=False)

    @property
    def as_written(self) -> "Policy":
        """With the file's own names. It is for describing the file, and must not be used to make keys."""
        return self.before_renaming or self

    def recorded_upstream(self, name: str) -> str:
        """The ledger's name for an upstream that someone names, by its new name or its old one."""
        return self.renamed_upstreams.get(name, name)

    def recorded_caller(self, name: str) -> str:
        return self.renamed_callers.get(name, name)

    def shown_upstream(self, name: str) -> str:
        """Today's name for an upstream that the ledger names."""
        return next((new for new, old in self.renamed_upstreams.items() if old == name), name)

    def shown_caller(self, name: str) -> str:
        return next((new for new, old in self.renamed_callers.items() if old == name), name)

    def with_shown_names(self, view: dict[str, Any]) -> dict[str, Any]:
        """The view of an operation or a workflow, with today's `caller` and `upstream`."""
        is_webhook = view.get("upstream", "").startswith(RECEIVER_PREFIX)
        if is_webhook or not (self.renamed_upstreams or self.renamed_callers):
            return view
        shown = view | {"caller": self.shown_caller(view["caller"] or "") or None}
        return shown | {"upstream": self.shown_upstream(view["upstream"])} if "upstream" in view else shown

    def lets(self, caller: str, upstream: str) -> bool:
        """Whether a caller may call an upstream. One that the policy has lost may call none."""
        if caller not in self.callers:
            return not self.callers
        allowed = self.callers[caller].upstreams
        return allowed is None or upstream in allowed

    @property
    def has_approvals(self) -> bool:
        return bool(self.workflows.approval) or any(route.approval for route in self._routes())

    @property
    def longest_timeout(self) -> float:
        return max(route.timeout for route in self._routes())

    def shown_url(self, upstream: Upstream) -> str:
        """Some providers take a key in the URL's path or query, which must not be printed."""
        parts = urlsplit(upstream.url)
        if parts.path and has_reference(self.document.at(("upstreams", upstream.shown_name, "url"))):
            return f"{parts.scheme}://{parts.netloc}/..."
        return f"{upstream.url.partition('?')[0]}?..." if parts.query else upstream.url

    def _routes(self) -> Iterator[Route]:
        for upstream in self.upstreams.values():
            yield upstream.defaults
            yield from upstream.routes.values()
