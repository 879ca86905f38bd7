"""The top level of a policy file, and `Policy`, which is the whole of it once loaded."""

from collections.abc import Iterator
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import Field, InstanceOf

from onceward.model.records import FUNCTIONS, RECEIVER_PREFIX
from onceward.policy.document import YamlDocument
from onceward.policy.schema import values
from onceward.policy.schema.access import CallerSettings, Operator, Receiver
from onceward.policy.schema.routes import Route
from onceward.policy.schema.upstreams import Tls, Upstream, UpstreamEntry
from onceward.policy.schema.values import Label, Section, Size, count
from onceward.policy.schema.workflows import WorkflowRules
from onceward.policy.substitution import Substitution, has_reference
from onceward.wire.certificates import Certificates, PemFiles


class Limits(Section):
    """Limits on the size of what Onceward parses and stores."""

    request: Size = Field(16 * 2**20, description="The longest body of a write.")
    response: Size = Field(
        16 * 2**20,
        description="The longest response that is stored. A longer one still reaches its first caller.",
    )
    depth: Annotated[int, count(200)] = Field(
        64, description="How deeply a write's arguments may nest, up to 200."
    )
    values: Annotated[int, count(100_000_000)] = Field(
        100_000, description="How many JSON values or form fields a write may have."
    )


class Retention(Section):
    """How long settled operations are kept. `forever` sets no limit."""

    bodies: values.DurationOrForever = Field(
        30 * 86400.0, description="How long requests and responses are kept. Default 30d."
    )
    keys: values.DurationOrForever = Field(
        None,
        description="How long a key is kept. After that, a retry is sent as a new call. Default forever.",
    )


def _parse_version(value: Any) -> int:
    if str(value) != "1":
        raise ValueError("this program reads only version 1; write `version: 1`, or upgrade")
    return 1


class PolicySettings(Section):
    """The top-level keys that are the same in the file and in the loaded policy."""

    version: Annotated[int, values.parsed(_parse_version, enum=[1, "1"])] = Field(description="Always 1.")
    limits: Limits = Field(default_factory=Limits)
    retention: Retention = Field(default_factory=Retention)
    callers: dict[Label, CallerSettings] = Field(
        default_factory=dict,
        min_length=1,
        description="The agents that may call, by name. If any is listed, every request needs a token.",
    )
    operators: dict[Label, Operator] = Field(
        default_factory=dict, description="The people who may use the operator port, by name."
    )
    workflows: WorkflowRules = Field(default_factory=WorkflowRules)
    notify: tuple[Receiver, ...] = Field((), description="A list of receivers for webhooks or Slack notices.")


class PolicyEntry(PolicySettings):
    """An Onceward policy."""

    upstreams: dict[values.UpstreamName, UpstreamEntry] = Field(
        min_length=1, description="The upstreams, by name. Calls are recorded under that name."
    )


class Policy(PolicySettings):
    """A loaded policy.

    The ledger knows a renamed upstream or caller by its first name, which the file gives as `was`. Everything
    here uses those recorded names, so keys, stored calls and totals need no translation, and replicas on the
    old and the new policy agree. The `shown_…` methods give the names in the file, for people to read.
    """

    upstreams: dict[str, Upstream]
    renamed_upstreams: dict[str, str]
    renamed_callers: dict[str, str]
    """These two map the name of each entry that has a `was` to that `was`."""
    before_renaming: "Policy | None" = Field(None, repr=False)
    first_origins: dict[str, str] = Field(default_factory=dict)
    """The origin at which the ledger first served each upstream. `serve` fills it in."""
    observe: bool = False
    """`--observe` was given, which is like `observe` on every route, and for calls that fit none."""
    wrapped: str | None = None
    """The upstream that `onceward mcp` wraps. Other wrappers, with other policies, may share the ledger."""
    launch: str | None = None
    """A hash of that wrapper's command and folder, or of the policy file and credentials of `onceward run`.

    On a shared ledger, one upstream's name may serve several projects and their data. It is empty for a
    program that embeds Onceward on a ledger that it has named, whose calls any replica may then finish.
    """
    origins_with_rules: frozenset[str] = frozenset()
    """For `onceward run`: the origins that its policy file has, or that of a launch around it."""
    upstreams_by_origin: dict[str, dict[str, str]] = Field(default_factory=dict)
    """For `onceward run`: each origin's upstreams by their first names, with a hash of each base path."""
    document: InstanceOf[YamlDocument] = Field(repr=False)
    substitution: Substitution = Field(repr=False)

    @property
    def servers(self) -> dict[str, Upstream]:
        """The upstreams that Onceward itself sends to, which are all but `functions`."""
        return {name: each for name, each in self.upstreams.items() if not each.is_functions}

    @property
    def shares_ledger(self) -> bool:
        """Whether this is the policy of `mcp`, `run` or `embedded`, whose ledger other policies use too."""
        return self.launch is not None

    @property
    def as_written(self) -> "Policy":
        """This policy under the file's own names. Use it to describe the file, and never to make keys."""
        return self.before_renaming or self

    def recorded_upstream(self, name: str) -> str:
        """Return the ledger's name for an upstream, given its new name or its old one."""
        return self.renamed_upstreams.get(name, name)

    def recorded_caller(self, name: str) -> str:
        return self.renamed_callers.get(name, name)

    def shown_upstream(self, name: str) -> str:
        """Return the file's name for an upstream, given the ledger's."""
        return next((new for new, old in self.renamed_upstreams.items() if old == name), name)

    def shown_caller(self, name: str) -> str:
        return next((new for new, old in self.renamed_callers.items() if old == name), name)

    def with_shown_names(self, view: dict[str, Any]) -> dict[str, Any]:
        """Return the view of an operation or a workflow with the file's names as `caller` and `upstream`."""
        is_webhook = view.get("upstream", "").startswith(RECEIVER_PREFIX)
        if is_webhook or not (self.renamed_upstreams or self.renamed_callers):
            return view
        shown = view | {"caller": self.shown_caller(view["caller"] or "") or None}
        if "upstream" in view:
            shown["upstream"] = self.shown_upstream(view["upstream"])
        return shown

    def lets(self, caller: str, upstream: str) -> bool:
        """Whether a caller may call an upstream.

        A policy with no `callers` lets everyone. Otherwise a caller that is not in the policy may call
        nothing.
        """
        if caller not in self.callers:
            return not self.callers
        allowed = self.callers[caller].upstreams
        return allowed is None or upstream in allowed

    @property
    def has_approvals(self) -> bool:
        """Whether any write or commit can be held for an operator's approval."""
        return bool(self.workflows.approval) or any(route.approval for route in _routes_of(self.upstreams))

    @property
    def has_observed_routes(self) -> bool:
        return any(route.observe for route in _routes_of(self.upstreams))

    @property
    def longest_timeout(self) -> float:
        """The upstream `functions` counts only if the file has it, since otherwise nothing is sent for it."""
        upstreams = self.servers if self.document.at(("upstreams", FUNCTIONS)) is None else self.upstreams
        return max((route.timeout for route in _routes_of(upstreams)), default=0.0)

    def shown_url(self, upstream: Upstream) -> str:
        """Return an upstream's URL in a form that is safe to print.

        Some providers take a key in the URL, so a query is left out, and so is the path of a URL that uses
        `${…}`. Of a `command`, only the program is shown.
        """
        if upstream.command:
            return f"the command {upstream.command[0]}"
        parts = urlsplit(upstream.url)
        if parts.path and has_reference(self.document.at(("upstreams", upstream.shown_name, "url"))):
            return f"{parts.scheme}://{parts.netloc}/..."
        return f"{upstream.url.partition('?')[0]}?..." if parts.query else upstream.url


def _routes_of(upstreams: dict[str, Upstream]) -> Iterator[Route]:
    for upstream in upstreams.values():
        yield upstream.defaults
        yield from upstream.routes.values()


def certificates_for(tls: Tls, policy: Policy) -> Certificates:
    """Load the PEM files of an upstream's `tls`, which are relative to the policy. Raises `ValueError`."""
    folder = policy.substitution.folder
    return Certificates(PemFiles(*(folder / file if file else None for file in (tls.ca, tls.cert, tls.key))))
