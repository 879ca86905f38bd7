"""Whether each upstream's `tls` and `proxy` can be put to use."""

from collections.abc import Iterator

from onceward.policy.egress import Tls
from onceward.policy.problems import Finding
from onceward.policy.schema import Policy, Upstream
from onceward.wire.certificates import Certificates, PemFiles


def egress_contradictions(policy: Policy) -> Iterator[Finding]:
    first_at: dict[str, Upstream] = {}
    for name, upstream in policy.upstreams.items():
        # Connections are kept by URL, and one made with another's certificate would act as that other.
        first = first_at.setdefault(upstream.url, upstream)
        if (first.tls, first.proxy) != (upstream.tls, upstream.proxy):
            yield (
                ("upstreams", name, "url"),
                f"`{first.name}` has the same URL; give both the same `tls` and `proxy`, "
                "or spell one URL with its port",
            )
        if upstream.tls and not upstream.url.startswith("https:"):
            yield ("upstreams", name, "tls"), "this needs a `url` that starts with https://"
        elif upstream.tls:
            try:
                certificates_for(upstream.tls, policy)
            except ValueError as error:
                yield ("upstreams", name, "tls"), str(error)


def certificates_for(tls: Tls, policy: Policy) -> Certificates:
    folder = policy.substitution.folder
    return Certificates(PemFiles(*(folder / file if file else None for file in (tls.ca, tls.cert, tls.key))))
