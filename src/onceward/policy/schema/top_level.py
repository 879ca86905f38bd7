"""The policy's keys. An `…Entry` is a part as the file has it; its namesake has the defaults merged in.

Durations are seconds, sizes are bytes, and header names are in lower case.
"""

from collections.abc import Iterator
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import Field, InstanceOf

from onceward.model.records import RECEIVER_PREFIX
from onceward.policy.document import Document
from onceward.policy.schema import values
from onceward.policy.schema.access import Caller, Operator, Receiver
from onceward.policy.schema.routes import Route
from onceward.policy.schema.upstreams import Tls, Upstream, UpstreamEntry
from onceward.policy.schema.values import Label, Section, Size, count
from onceward.policy.schema.workflows import WorkflowRules
from onceward.policy.substitution import Substitution, has_reference
from onceward.wire.certificates import Certificates, PemFiles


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


def certificates_for(tls: Tls, policy: Policy) -> Certificates:
    folder = policy.substitution.folder
    return Certificates(PemFiles(*(folder / file if file else None for file in (tls.ca, tls.cert, tls.key))))
