"""Splits a caller's request into what it says to Onceward and what goes on to the upstream.

A caller speaks to Onceward through the `Onceward-…` headers, called directives here, through `Prefer`, and
through a `/_w/<workflow>` prefix on the path. The doors on HTTP read these from `CallerRequest`.
"""

import asyncio
import re
from datetime import datetime
from urllib.parse import unquote_to_bytes

from starlette.requests import Request
from starlette.types import Scope

from onceward.engine.calls import Caller, never_done
from onceward.model.messages import HOP_BY_HOP, METHOD_OVERRIDES, Headers, end_to_end, header, without_headers
from onceward.model.names import bad_request, read_name
from onceward.model.refusals import Refusal
from onceward.policy.router import Match
from onceward.rules.identity.calls import NO_OPTIONS, ApiCaller, Call, Options, Read
from onceward.rules.identity.idempotency_keys import KEY_HEADER, unquoted
from onceward.rules.identity.keys import ANONYMOUS, Names
from onceward.rules.identity.writes import Write, as_write
from onceward.wire.http.preferences import Preferences, preferences_in

TOKEN_HEADER = "onceward-token"
SCOPE_KEY = "onceward.caller_request"
"""The key in the ASGI scope under which the caller API's handlers find the `CallerRequest`."""

DIRECTIVES = tuple(
    f"onceward-{name}"
    for name in [
        "workflow",
        "step",
        "run",
        "within",
        "again",
        "parent",
        "subject",
        "deadline",
        "sequence",
        "dry-run",
        "token",
    ]
)
"""The headers that are addressed to Onceward. None is forwarded, and any other `Onceward-…` is refused."""
_TITLES = {name: name.title() for name in DIRECTIVES}
_NAMING_DIRECTIVES = frozenset({"onceward-workflow", "onceward-step"})
_NOT_FORWARDED = HOP_BY_HOP | {"host", "content-length", "expect", *DIRECTIVES}
_NO_PREFERENCES = Preferences()
_WORKFLOW_PREFIX = re.compile(r"/+_w(?:/([^/]*)|$)")
_SEQUENCE = re.compile(r"[1-9][0-9]{0,14}")
_TRACEPARENT = re.compile(r"00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}")
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", re.ASCII)


class CallerRequest:
    """The path and headers of one request on the caller port. The body is read elsewhere.

    The constructor refuses a request whose workflow or step is invalid, or that has an unknown, contradictory
    or method-overriding header. With `is_observed` it keeps that refusal as `fault` instead. Other directives
    are checked by the method that returns them.
    """

    def __init__(
        self,
        raw_path: str,
        headers: Headers,
        caller: str = ANONYMOUS,
        *,
        token_is_bearer: bool = False,
        is_observed: bool = False,
    ) -> None:
        self.headers = headers
        self.fault: Refusal | None = None
        self._is_observed = is_observed
        self.caller = caller
        """The name of the authenticated caller."""
        self.token_is_bearer = token_is_bearer
        """Whether the caller's token came in `Authorization`, and not in `Onceward-Token`."""
        self.forwards_prefer = False
        """Whether `Prefer` is meant for the upstream alone."""
        self._directives: dict[str, str] = {}
        self._traceparent: str | None = None
        self._has_prefer = False
        for name, value in headers:
            if name.startswith("onceward-"):
                self._take_directive(name, value)
            elif name == "traceparent" and _TRACEPARENT.fullmatch(value):
                self._traceparent = value
            elif name == "prefer":
                self._has_prefer = True
            elif name in METHOD_OVERRIDES:
                self.refuse(
                    bad_request(
                        f"the header {name.title()} would hide what the call does; use the real method"
                    )
                )
        self.forwarded_headers = end_to_end(headers, _NOT_FORWARDED)
        """The headers that go on to the upstream."""

        prefix = _WORKFLOW_PREFIX.match(raw_path)
        self.prefix = prefix[0] if prefix else ""
        """The `/_w/<workflow>` at the start of the path, if there is one. `path` is what follows."""
        self.path = raw_path[len(self.prefix) :]
        self.workflow: str | None = None
        self.step: str | None = None
        self.within: str | None = None
        try:
            self.workflow = self._name_in("onceward-workflow")
            self.step = self._name_in("onceward-step")
            self.within = self._name_in("onceward-within")
            if prefix:
                self._take_prefix(prefix[1] or "")
        except Refusal as refusal:
            self.refuse(refusal)

    def refuse(self, refusal: Refusal) -> None:
        """Raise the refusal, unless the request is only observed."""
        if not self._is_observed:
            raise refusal
        self.fault = self.fault or refusal

    @property
    def api_caller(self) -> ApiCaller:
        return ApiCaller(self.caller, self.headers)

    @property
    def run(self) -> str | None:
        return self._name_in("onceward-run")

    def names(self) -> Names:
        """Return the names that identify a write. With no workflow, `Idempotency-Key` acts as the step."""
        if self.workflow:
            return Names(self.caller, self.workflow, self.step, self.within)
        key = unquoted(header(self.headers, KEY_HEADER))
        return Names(self.caller, None, read_name(key.encode("latin-1"), "Idempotency-Key") if key else None)

    def options(self) -> Options:
        """Return what the request asks for besides the call itself, such as a deadline or a delay."""
        preferences = self.preferences
        if not (preferences.respond_async or self._traceparent) and _NAMING_DIRECTIVES.issuperset(
            self._directives
        ):
            return NO_OPTIONS
        deadline = self._directives.get("onceward-deadline")
        return Options(
            asks_for_delay=preferences.respond_async,
            deadline_at=read_time(deadline, "Onceward-Deadline") if deadline else None,
            parent=self._name_in("onceward-parent"),
            subject=self._name_in("onceward-subject"),
            sequence=self.sequence(),
            traceparent=self._traceparent,
            run=self.run,
            again=self._directives.get("onceward-again"),
        )

    def sequence(self) -> int | None:
        value = self._directives.get("onceward-sequence")
        if value and not _SEQUENCE.fullmatch(value):
            raise bad_request("Onceward-Sequence must be a whole number, from 1")
        return int(value) if value else None

    def is_dry_run(self) -> bool:
        value = self._directives.get("onceward-dry-run", "false").lower()
        if value not in ("true", "false"):
            raise bad_request("Onceward-Dry-Run must be true or false")
        return value == "true"

    @property
    def preferences(self) -> Preferences:
        """What the `Prefer` header asks of Onceward. It is empty if the header is the upstream's alone."""
        if self._has_prefer and not self.forwards_prefer:
            return preferences_in(header(self.headers, "prefer"))
        return _NO_PREFERENCES

    def without_own_preferences(self, headers: Headers) -> Headers:
        """Return the headers with only the part of `Prefer` that is meant for the upstream."""
        preferences = self.preferences
        if not preferences.respond_async and preferences.wait_s is None:
            return headers
        others = [("prefer", ",".join(preferences.others).strip())] if preferences.others else []
        return without_headers(headers, {"prefer"}) + others

    def continue_trace(self, traceparent: str) -> None:
        """Use a `traceparent` from the request's body in place of the header's, if it is valid."""
        if _TRACEPARENT.fullmatch(traceparent):
            self._traceparent = traceparent
            self.forwarded_headers[:] = [
                *without_headers(self.forwarded_headers, {"traceparent"}),
                ("traceparent", traceparent),
            ]

    def scope_for_api(self, scope: Scope) -> Scope:
        """Return the scope for the caller API, which can neither observe a request nor make a dry run."""
        if self.fault:
            raise self.fault
        if self.is_dry_run() and scope["method"] != "GET":
            raise bad_request("Onceward-Dry-Run is for calls to an upstream, not for this API")
        return {**scope, "path": self.path, SCOPE_KEY: self}

    def _take_directive(self, name: str, value: str) -> None:
        if name not in DIRECTIVES:
            known = ", ".join(_TITLES.values())
            self.refuse(
                bad_request(f"the header {name.title()} is not one that this Onceward knows ({known})")
            )
        elif value and self._directives.setdefault(name, value) != value:
            self.refuse(bad_request(f"the header {name.title()} has two different values"))

    def _take_prefix(self, segment: str) -> None:
        workflow = read_name(unquote_to_bytes(segment), "The workflow in /_w/<workflow>")
        if self.workflow not in (None, workflow):
            raise bad_request("the /_w/ prefix and the Onceward-Workflow header name different workflows")
        self.workflow = workflow

    def _name_in(self, directive: str) -> str | None:
        value = self._directives.get(directive)
        return read_name(value.encode("latin-1"), _TITLES[directive]) if value else None


class HeaderCaller(Caller):
    """A caller who states its names and options in HTTP headers.

    A header that only a write uses is decoded only for a write, so a mistake in it never stops a read.
    """

    def __init__(self, request: CallerRequest, gone: asyncio.Future[None] | None = None) -> None:
        names = Names(request.caller, request.workflow, request.step, request.within)
        super().__init__(
            names, wait_s=request.preferences.wait_s, gone=gone or never_done(), fault=request.fault
        )
        self.request = request

    def names_for_write(self) -> Names:
        return self.request.names()

    def make_write(self, call: Call, match: Match) -> Write:
        return as_write(call, match, self.request.names(), self.request.options())

    def make_read(self, call: Call, match: Match) -> Read:
        return call.as_read(match, self.names, self.request.sequence())


def without_refusable_headers(headers: Headers) -> Headers:
    """Remove the headers that can get a request refused, except its token, workflow and step.

    What remains is enough to look up earlier tries of a request that has been refused.
    """
    return [
        (name, value)
        for name, value in without_headers(headers, METHOD_OVERRIDES)
        if not name.startswith("onceward-") or name in _NAMING_DIRECTIVES or name == TOKEN_HEADER
    ]


def without_workflow_prefix(raw_path: str) -> str:
    prefix = _WORKFLOW_PREFIX.match(raw_path)
    return raw_path[prefix.end() :] if prefix else raw_path


def caller_request_of(request: Request) -> CallerRequest:
    """Return the parsed form of a request to the caller API."""
    parsed: CallerRequest = request.scope[SCOPE_KEY]
    return parsed


def read_time(text: str, what: str) -> float:
    """Parse an RFC 3339 time into seconds since the epoch. `what` names the value in the refusal."""
    try:
        if _RFC_3339.fullmatch(text.upper()):
            return datetime.fromisoformat(text.upper()).timestamp()
    except (ValueError, OverflowError):
        pass
    raise bad_request(f"{what} must be an RFC 3339 time with an offset, such as 2030-01-31T12:00:00Z")
