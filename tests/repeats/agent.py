"""An agent with a workflow and a part of the upstream to itself."""

from dataclasses import dataclass, replace

from tests.proxy.answers import verdict

NO_POLICY = """
    version: 1
    upstreams:
      api: {url: "${UPSTREAM}", mount: /}
"""


@dataclass
class Agent:
    proxy: object
    upstream: object
    case: str
    workflow: str | None
    run: str | None

    def in_run(self, run):
        return replace(self, run=run)

    def in_workflow(self, workflow):
        return replace(self, workflow=workflow and f"{self.case} {workflow}")

    def call(self, line, body=None, *, again=None, key=None, headers=(), **options):
        """`line` is a method and a path, such as `PUT light`."""
        method, path = line.split()
        own = {"Onceward-Run": self.run, "Onceward-Again": again, "Idempotency-Key": key}
        headers = {name: value for name, value in own.items() if value} | dict(headers)
        return self.proxy.request(
            method, f"/{self.case}/{path}", workflow=self.workflow, json=body, headers=headers, **options
        )

    def confirm(self, offer, line, body=None, **options):
        return self.call(line, body, again=token_of(offer), **options)

    def play(self, *calls):
        """Each call is a line, or a line and a body. Returns what became of each."""
        return [outcome(self.call(*([each] if isinstance(each, str) else each))) for each in calls]

    def script(self, path, *actions):
        self.upstream.script(f"/{self.case}/{path}", *actions)

    def arrivals(self, path):
        return self.upstream.arrivals(f"/{self.case}/{path}")

    def bodies(self, path):
        return [each.json() for each in self.arrivals(path)]


def outcome(answer):
    """`sent`, `replayed`, the rule that held the call, or the code of another refusal."""
    word = verdict(answer)
    return answer.json()["rule"] if word == "already_done" else word


def token_of(answer):
    if "onceward-refusal" in answer.headers:
        return answer.json().get("again")
    return answer.headers.get("onceward-again")
