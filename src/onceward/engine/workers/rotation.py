"""Reads the files behind headers and certificates again when they change, so that those need no restart.

Any other value from `${file:…}`, such as a caller's token, is read only when the policy is loaded.
Contents are compared, and not times, so that a symbolic link that Kubernetes swaps is noticed too.
"""

from collections.abc import Callable, Iterable
from functools import partial

from onceward.engine.duties import Duty
from onceward.logs import Log
from onceward.policy.schema import Policy
from onceward.wire.certificates import Certificates

PERIOD_S = 1.0

log = Log(__name__)


class Rotation:
    def __init__(self, policy: Policy, certificates: Iterable[Certificates | None]) -> None:
        self.duty = Duty("reread secret files", self._round, PERIOD_S, runs_while_stopping=True)
        self._problems: set[str] = set()
        self.switch_to(policy, certificates)
        # With `--workers`, a process that replaces a dead one inherits the files as they were at the load.
        self._reread()

    def switch_to(self, policy: Policy, certificates: Iterable[Certificates | None]) -> None:
        self._policy = policy
        self._certificates = list(certificates)

    async def _round(self) -> None:
        self._reread()

    def _reread(self) -> None:
        readers: list[Callable[[], None]] = [
            *(partial(self._read_headers, file) for file in self._policy.substitution.header_files),
            *(each.read_again for each in self._certificates if each),
        ]
        problems = set()
        for read_again in readers:
            try:
                read_again()
            except ValueError as error:
                problems.add(str(error))
        for problem in sorted(problems - self._problems):
            log.warning(f"The last good value stays in use: {problem}.")
        self._problems = problems

    def _read_headers(self, file: str) -> None:
        """Refresh the upstreams' `headers`. Those of follow-up calls are filled in anew for each call."""
        policy = self._policy
        if not policy.substitution.read_again(file):
            return
        for upstream in policy.upstreams.values():
            for header, written in (
                policy.document.at(("upstreams", upstream.shown_name, "headers")) or {}
            ).items():
                if isinstance(written, str):
                    upstream.headers[header.lower()] = policy.substitution.apply(written, []).strip(" ")
