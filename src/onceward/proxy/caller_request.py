"""What a request says to Onceward itself, and what of it goes on to the upstream."""

import asyncio
import re
from datetime import datetime
from urllib.parse import unquote_to_bytes

from starlette.requests import Request

from onceward.engine.calls import Caller, never_done
from onceward.model.messages import HOP_BY_HOP, METHOD_OVERRIDES, Headers, end_to_end, header, without_headers
from onceward.model.names import bad_request, read_name
from onceward.policy.router import Match
from onceward.rules.identity.calls import NO_OPTIONS, Asker, Call, Options, Read, Write
from onceward.rules.identity.keys import ANONYMOUS, Names
from onceward.wire.http.preferences import Preferences, preferences_in

TOKEN_HEADER = "onceward-token"

DIRECTIVES = tuple(
    f"onceward-{name}"
    for name in ("workflow", "step", "parent", "subject", "deadline", "sequence", "dry-run", "token")
)
_TITLES = {name: name.title() for name in DIRECTIVES}
_NAMING = frozenset({"onceward-workflow", "onceward-step"})
_NOT_FORWARDED = HOP_BY_HOP | {"host", "content-length", "expect", *DIRECTIVES}
_NO_PREFERENCES = Preferences()
_PREFIX = re.compile(r"/+_w(?:/([^/]*)|$)")
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')
_SEQUENCE = re.compile(r"[1-9][0-9]{0,14}")
_TRACEPARENT = re.compile(r"00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}")
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", re.ASCII)


class CallerRequest:
    def __init__(
        self, raw_path: str, headers: Headers, caller: str = ANONYMOUS, *, as_bearer: bool = False
    ) -> None:
        """`as_bearer` says that the caller's token came in `Authorization`."""
        self.headers = headers
        self.caller = caller
        self.as_bearer = as_bearer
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
                raise bad_request(
                    f"the header {name.title()} would hide what the call does; use the real method"
                )
        self.forwarded = end_to_end(headers, _NOT_FORWARDED)

        prefix = _PREFIX.match(raw_path)
        self.prefix = prefix[0] if prefix else ""
        self.path = raw_path[len(self.prefix) :]
        self.workflow = self._name("onceward-workflow")
        self.step = self._name("onceward-step")
        if prefix:
            self._take_prefix(prefix[1] or "")

    @property
    def asker(self) -> Asker:
        return Asker(self.caller, self.headers)

    def names(self) -> Names:
        if self.workflow:
            return Names(self.caller, self.workflow, self.step)
        key = header(self.headers, "idempotency-key")
        if quoted := _QUOTED.fullmatch(key):
            key = re.sub(r"\\(.)", r"\1", quoted[1])
        return Names(self.caller, None, read_name(key.encode("latin-1"), "Idempotency-Key") if key else None)

    def options(self) -> Options:
        preferences = self.preferences
        if not (preferences.respond_async or self._traceparent) and _NAMING.issuperset(self._directives):
            return NO_OPTIONS
        deadline = self._directives.get("onceward-deadline")
        return Options(
            asks_for_delay=preferences.respond_async,
            deadline_at=read_time(deadline, "Onceward-Deadline") if deadline else None,
            parent=self._name("onceward-parent"),
            subject=self._name("onceward-subject"),
            sequence=self.sequence(),
            traceparent=self._traceparent,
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
        """What `Prefer` asks of Onceward."""
        if self._has_prefer and not self.forwards_prefer:
            return preferences_in(header(self.headers, "prefer"))
        return _NO_PREFERENCES

    def without_own_preferences(self, headers: Headers) -> Headers:
        """The headers with only that part of `Prefer` which is meant for the upstream."""
        preferences = self.preferences
        if not preferences.respond_async and preferences.wait_s is None:
            return headers
        others = [("prefer", ",".join(preferences.others).strip())] if preferences.others else []
        return without_headers(headers, {"prefer"}) + others

    def continue_trace(self, traceparent: str) -> None:
        """Take one that came in the body, in place of the header's."""
        if _TRACEPARENT.fullmatch(traceparent):
            self._traceparent = traceparent
            self.forwarded[:] = [
                *without_headers(self.forwarded, {"traceparent"}),
                ("traceparent", traceparent),
            ]

    def _take_directive(self, name: str, value: str) -> None:
        if name not in DIRECTIVES:
            known = ", ".join(_TITLES.values())
            raise bad_request(f"the header {name.title()} is not one that this Onceward knows ({known})")
        if value and self._directives.setdefault(name, value) != value:
            raise bad_request(f"the header {name.title()} has two different values")

    def _take_prefix(self, segment: str) -> None:
        named = read_name(unquote_to_bytes(segment), "The workflow in /_w/<workflow>")
        if self.workflow not in (None, named):
            raise bad_request("the /_w/ prefix and the Onceward-Workflow header name different workflows")
        self.workflow = named

    def _name(self, directive: str) -> str | None:
        value = self._directives.get(directive)
        return read_name(value.encode("latin-1"), _TITLES[directive]) if value else None


class HeaderCaller(Caller):
    """A caller who states its names and options in HTTP headers.

    A header that only a write uses is decoded only for a write, so a mistake in it never stops a read.
    """

    def __init__(self, incoming: CallerRequest, gone: asyncio.Future[None] | None = None) -> None:
        names = Names(incoming.caller, incoming.workflow, incoming.step)
        super().__init__(names, wait_s=incoming.preferences.wait_s, gone=gone or never_done())
        self.incoming = incoming

    def names_for_write(self) -> Names:
        return self.incoming.names()

    def make_write(self, call: Call, match: Match) -> Write:
        return call.as_write(match, self.incoming.names(), self.incoming.options())

    def make_read(self, call: Call, match: Match) -> Read:
        return call.as_read(match, self.names, self.incoming.sequence())


def without_refusable_headers(headers: Headers) -> Headers:
    """The headers without those that can get a request refused, other than the ones that name it."""
    return [
        (name, value)
        for name, value in without_headers(headers, METHOD_OVERRIDES)
        if not name.startswith("onceward-") or name in _NAMING or name == TOKEN_HEADER
    ]


def without_workflow_prefix(raw_path: str) -> str:
    prefix = _PREFIX.match(raw_path)
    return raw_path[prefix.end() :] if prefix else raw_path


def caller_request_of(request: Request) -> CallerRequest:
    incoming: CallerRequest = request.scope["onceward.incoming"]
    return incoming


def read_time(text: str, what: str) -> float:
    try:
        if _RFC_3339.fullmatch(text.upper()):
            return datetime.fromisoformat(text.upper()).timestamp()
    except (ValueError, OverflowError):
        pass
    raise bad_request(f"{what} must be an RFC 3339 time with an offset, such as 2030-01-31T12:00:00Z")
