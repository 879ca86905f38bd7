"""An upstream that keeps a list of what it really did, and a workflow as a test drives it."""

import textwrap
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, quote, urlsplit

from tests.support import clock
from tests.support.upstream import Upstream, answer
from tests.support.waiting import eventually

ROUTES = """
    version: 1
    upstreams:
      shop:
        url: ${UPSTREAM}
        mount: /
        defaults: {timeout: 20s}
        routes:
          book:
            match: POST /book/{flow}/{item}
            probe: &probe
              path: /effects
              query: {path: "{{ op.path }}"}
              found: reply.body.data.filter(each, op.id != '')
              absent: reply.status == 200
              settle: 300ms
            undo: {method: POST, path: "/cancel/{{ path.flow }}/{{ response.body.item }}"}
          cancel: {match: "POST /cancel/{flow}/{item}", probe: *probe}
          hold:
            match: POST /hold/{flow}/{item}
            undo: {method: POST, path: "/release/{{ path.flow }}/{{ path.item }}"}
            confirm:
              method: POST
              path: /capture/{{ path.flow }}/{{ path.item }}
              undo: {method: POST, path: "/refund/{{ path.flow }}/{{ reply.body.item }}"}
          blind:
            match: POST /blind/{flow}/{item}
            undo: {method: POST, path: "/unblind/{{ path.flow }}/{{ path.item }}"}
          mail: {match: "POST /mail/{flow}/{item}", deliver: on_commit}
          log: {match: "POST /log/{flow}/{item}", undo: not_needed}
"""


def policy(routes="", rest=""):
    """The shop's usual routes, with more of them and with other top-level settings."""
    more = textwrap.indent(textwrap.dedent(routes), " " * 6)
    return textwrap.dedent(ROUTES) + more + textwrap.dedent(rest)


class Shop(Upstream):
    """A write to `/VERB/FLOW/ITEM` takes effect unless a script says otherwise. `/effects` is the probe."""

    def __init__(self):
        super().__init__()
        self._done = []
        self.script("/effects", answer(body=self._found))

    def take(self, arrival):
        with self._lock:
            self._scripts.setdefault(arrival.path, [self.act()])
        return super().take(arrival)

    def act(self, then=None):
        """Take effect, and then answer in the usual way or as `then` does."""

        def action(handler, arrival):
            self._done.append(arrival.path)
            (then or answer(body=_thing(arrival.path)))(handler, arrival)

        return action

    def effects(self, flow):
        """In order, each as `VERB ITEM`."""
        parts = [path.split("/")[1:] for path in self._done]
        return [f"{verb} {item}" for verb, whose, item in parts if whose == flow]

    def _found(self, arrival):
        (wanted,) = parse_qs(urlsplit(arrival.target).query)["path"]
        return {"data": [_thing(path) for path in self._done if path == wanted]}


class Flow:
    """A workflow. Those of one `case` share a list of effects, so that their order shows."""

    def __init__(self, proxy, shop, case, name=None):
        self.proxy, self.shop, self.case, self.name = proxy, shop, case, name or case
        self._path = f"/workflows/{quote(self.name, safe='')}"

    def other(self, suffix):
        return Flow(self.proxy, self.shop, self.case, f"{self.case}-{suffix}")

    def child(self, suffix, **settings):
        child = self.other(suffix)
        child.define(parent=self.name, **settings).raise_for_status()
        return child

    def path(self, call):
        verb, item = call.split()
        return f"/{verb}/{self.case}/{item}"

    def step(self, name, call, **settings):
        return {"step": name, "upstream": "shop", "method": "POST", "path": self.path(call), **settings}

    def script(self, call, *actions):
        self.shop.script(self.path(call), *actions)

    def arrivals(self, call):
        return self.shop.arrivals(self.path(call))

    def wait_for(self, call, count=1):
        return self.shop.wait_for(self.path(call), count)

    def effects(self):
        return self.shop.effects(self.case)

    def write(self, call, **options):
        return self.proxy.post(self.path(call), workflow=self.name, **options)

    def do(self, *calls):
        return [self.write(call).raise_for_status() for call in calls]

    def define(self, **settings):
        return self.api("PUT", json=settings)

    def ask(self, action, **options):
        return self.api("POST", f"/{action}", **options)

    def api(self, method, rest="", **options):
        return self.proxy.request(method, f"/_onceward/v1{self._path}{rest}", **options)

    def operate(self, action):
        return self.proxy.admin("POST", f"/v1{self._path}/{action}", json={"reason": "checked"})

    def view(self):
        return self.api("GET").raise_for_status().json()

    def events(self):
        return self.proxy.admin("GET", f"/v1{self._path}").raise_for_status().json()["events"]

    def states(self):
        return [op["state"] for op in self.view()["operations"]]

    def when(self, state):
        try:
            return eventually(lambda: (view := self.view())["state"] == state and view)
        except AssertionError:
            raise AssertionError(f"never {state}: {self.view()}") from None


def outcome(response):
    """An answer's status, with its workflow's state or its refusal's code."""
    body = response.json()
    return response.status_code, body.get("code") or body.get("state")


def in_seconds(seconds):
    return (datetime.fromtimestamp(clock.time(), UTC) + timedelta(seconds=seconds)).isoformat()


def _thing(path):
    return {"item": path.rpartition("/")[2]}
