"""One write, seen from both sides: what its caller is told, and what reaches the upstream."""

import time
from datetime import UTC, datetime

from tests.support import clock
from tests.support.proxy import operation_id
from tests.support.upstream import answer
from tests.support.waiting import eventually

ASYNC = {"Prefer": "respond-async"}
UNKNOWN = (409, "outcome_unknown", "unknown")
CANCELLED = (410, "cancelled", "none")
NEEDS_APPROVAL = (409, "approval_required", "none")

CLOCK_SLACK_S = 0.02
"""Events are shown to the millisecond, and a ledger reads its clock a moment before it decides."""


class Write:
    """It goes to `/ROUTE/NAME`, and its probe to `/look/NAME`."""

    def __init__(self, proxy, upstream, route, workflow, step="only"):
        self.proxy, self.upstream, self.workflow, self.step = proxy, upstream, workflow, step
        self.name = f"{workflow}-{step}"
        self.path, self.probe_path = f"/{route}/{self.name}", f"/look/{self.name}"
        self.id = None
        self.sent_at = []

    def script(self, *actions, probe=()):
        self.upstream.script(self.path, *map(self._timed, actions))
        if probe:
            self.script_probe(*probe)
        return self

    def script_probe(self, *actions):
        self.upstream.script(self.probe_path, *actions)

    def post(self, *, via=None, **options):
        if not {"json", "content", "data"} & options.keys():
            options["json"] = {"amount": 5}
        response = (via or self.proxy).post(self.path, workflow=self.workflow, step=self.step, **options)
        self.id = response.headers.get("onceward-operation", self.id)
        return response

    def queue(self, *, headers=None, **options):
        response = self.post(headers=ASYNC | (headers or {}), **options)
        assert response.status_code == 202, response.text
        return self

    @property
    def sent(self):
        return self.upstream.arrivals(self.path)

    @property
    def probes(self):
        return self.upstream.arrivals(self.probe_path)

    @property
    def operation(self):
        return self.proxy.operation(self.id)

    def becomes(self, state, **wanted):
        return self.proxy.operation_when(self.id, state=state, **wanted)

    def events(self, kind):
        return [event for event in self.operation["events"] if event["type"] == kind]

    def wait_for_events(self, kind, count=1):
        """Or for the operation to leave `unknown`, so that a wrong conclusion fails at once."""
        eventually(lambda: len(self.events(kind)) >= count or self.operation["state"] != "unknown")
        return self.events(kind)

    def entered_at(self, state):
        return seconds(next(event for event in self.events("changed") if event["state"] == state))

    def _timed(self, action):
        def act(handler, arrival):
            self.sent_at.append(clock.time())
            action(handler, arrival)

        return act


def listing(*objects, has_more=False):
    return answer(200, {"data": list(objects), "has_more": has_more})


def seconds(event):
    return datetime.fromisoformat(event["at"]).timestamp()


def deadline_in(delay_s):
    return {"Onceward-Deadline": datetime.fromtimestamp(clock.time() + delay_s, UTC).isoformat()}


def api(which, tail=""):
    """An operation's address in the caller API."""
    return f"/_onceward/v1/operations/{operation_id(which)}{tail}"


def let_the_queue_turn(write):
    """Return once a write queued after now has been delivered, so that whatever was due has had its turn."""
    bystander = Write(write.proxy, write.upstream, "plain", f"{write.name}-{time.monotonic_ns()}")
    bystander.queue().becomes("succeeded")
