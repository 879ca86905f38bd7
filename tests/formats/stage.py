"""Takes the steps of scenes.yaml on real proxies. The scenes of every earlier format must go on working here.

    send: PATH      A call to the shop, with `item` among its fields and, unless `step` is given, as its step.
    tool: NAME      The same, over MCP.
    define: BODY    A PUT of the workflow.
    expire_in_s: N  A PUT of its deadline.
    ask: ACTION     The caller's run, commit, abort or pause.
    operator: NAME  An operator's action on the workflow, or on the operation whose step is `of`.
    until: STATE    Waits for that one to be in this state, or to have `needs_review`.
    shop: PATH      What it `does` with the next requests there; see `Shop.faults`.

`gets` is a status, a refusal's code, `replay` or `nothing`; by default, a 200 that is no replay.
With `confirm`, a call is made twice, the second time with the token that the first was offered.
`workflow` names another one of the scene's. SCENE in any text is the scene's name.
"""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from ruamel.yaml import YAML

from tests.mcp.calling import HEADERS, tool_call
from tests.support.forking import run_onceward
from tests.support.proxy import Proxy
from tests.support.waiting import eventually

TOKEN = "the-token-of-a-caller-and-only-for-tests"
OTHER_TOKEN = "the-token-of-all-others-and-only-for-tests"


def read_runs(folder):
    return YAML(typ="safe", pure=True).load(folder / "scenes.yaml")


def scenes_in(runs):
    return {name: scene for run in runs for name, scene in run["scenes"].items()}


def secret_keys(names):
    keys = ",".join(f"the-{name}-secret-key-and-only-for-tests" for name in names)
    return {"ONCEWARD_SECRET_KEY": keys} if keys else {}


def onceward(ledger_url, environment, *arguments):
    """What the command prints."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ONCEWARD_")}
    done = run_onceward(
        *arguments, "--ledger", ledger_url, env=inherited | environment | {"LOGNAME": "operator"}
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def gist(response):
    """What no release may change about an answer. Onceward's own sentences are no part of that."""
    names = ("onceward-operation", "onceward-state", "onceward-refusal", "idempotent-replayed")
    kept = {"status": response.status_code} | {name: response.headers.get(name) for name in names}
    if kept["onceward-refusal"]:
        return kept | {"effect": response.json()["effect"]}
    if response.request.url.path == "/tools":
        result = response.json()["result"]
        kept["operation"] = result["_meta"].get("onceward/operation")
        return kept | {"result": result.get("structuredContent")}
    if response.status_code == 202:
        return kept
    return kept | {"type": response.headers["content-type"], "body": response.text}


class Stage(ExitStack):
    """One proxy at a time. Under a policy with no `callers`, a change of caller restarts it with one."""

    def __init__(self, folder, policy, ledger_url, shop, environment, recorded_at=None):
        """`recorded_at` is the URL that the shop had when the ledger was recorded."""
        super().__init__()
        self._folder, self._policy, self._ledger_url, self._shop = folder, policy, ledger_url, shop
        self._environment = environment | {
            "SHOP": shop.url,
            "SHOP_WAS_AT": recorded_at or shop.url,
            "SHOP_KEY": "the-key-of-the-shop",
        }
        self._names_callers = "\ncallers:" in policy
        self._unanswered = self.enter_context(ThreadPoolExecutor(32))
        self._proxy = self._caller = None

    def proxy(self, caller=None):
        token = TOKEN if caller else OTHER_TOKEN
        caller = None if self._names_callers else caller
        if self._proxy and caller != self._caller:
            self.stop()
        if self._proxy is None:
            policy = self._policy + (f"callers: {{{caller}: {{token: {TOKEN}}}}}\n" if caller else "")
            proxy = Proxy(self._folder, policy, self._ledger_url, environment=self._environment)
            self._proxy, self._caller = self.enter_context(proxy), caller
        self._proxy.http.headers["Onceward-Token"] = token
        return self._proxy

    def stop(self):
        assert self._proxy.stop() == 0
        self._proxy = None

    def listing(self, kind):
        """Every one of the `operations` or `workflows`, oldest first."""
        page = self.proxy().admin("GET", f"/v1/{kind}", params={"limit": 500}).raise_for_status().json()
        assert page["next"] is None
        return page["data"][::-1]

    def show(self, kind, listed):
        path = f"/v1/{kind}/{quote(listed['id'], safe='')}"
        whose = {"caller": listed["caller"] or ""} if kind == "workflows" else {}
        return self.proxy().admin("GET", path, params=whose).raise_for_status().json()

    def play(self, name, scene, part):
        for step in scene.get(part, ()):
            if step.get("gets") == "nothing":
                self._unanswered.submit(self.take, name, scene, step)
            elif response := self.take(name, scene, step):
                is_replay = "idempotent-replayed" in response.headers
                got = response.headers.get("onceward-refusal") or response.status_code
                got = "replay" if is_replay and got == 200 else got
                assert got == step.get("gets", 200), f"{name}: {step} got {got}: {response.text}"

    def take(self, name, scene, step):
        """Answers with the response, if the step has one."""
        step = json.loads(json.dumps(step).replace("SCENE", name))
        proxy, other = self.proxy(scene.get("caller")), step.get("workflow", "")
        workflow = None if other is None else f"{name}/{other}".rstrip("/")
        own = f"/_onceward/v1/workflows/{quote(workflow or '', safe='')}"
        match step:
            case {"confirm": True}:
                token = {"Onceward-Again": _call(proxy, name, workflow, step).json()["again"]}
                return _call(proxy, name, workflow, step | {"headers": step["headers"] | token})
            case {"send": _} | {"tool": _}:
                return _call(proxy, name, workflow, step)
            case {"define": body}:
                return proxy.request("PUT", own, json=body)
            case {"expire_in_s": seconds}:
                deadline = datetime.now(UTC) + timedelta(seconds=seconds)
                return proxy.request("PUT", own, json={"deadline": deadline.isoformat()})
            case {"ask": action}:
                return proxy.post(f"{own}/{action}", wait=step.get("wait"))
            case {"operator": action}:
                body = {"reason": "Checked."} | step.get("json", {})
                return proxy.admin("POST", f"{_subject(proxy, workflow, step)}/{action}", json=body)
            case {"until": _}:
                return _wait(proxy, workflow, step)
        self._shop.faults[f"/{name}/{step['shop']}"] = step["does"]
        return None


def _call(proxy, scene, workflow, step):
    fields = {"item": step["item"]} if "item" in step else {}
    names = {"workflow": workflow, "step": step.get("step", step.get("item")), "wait": step.get("wait")}
    if "tool" in step:
        message = tool_call(step["tool"], fields | {"scene": scene})
        return proxy.post("/tools", json=message, headers=HEADERS, **names)
    if "form" in step or "files" in step:
        files = {name: text.encode() for name, text in step.get("files", {}).items()}
        body = {"data": fields | step.get("form", {}), "files": files}
    else:
        body = {"json": fields | step.get("json", {}) or None}
    path = f"/{step.get('upstream', 'shop')}/{scene}/{step['send']}"
    return proxy.request(
        step.get("method", "POST"),
        path,
        headers=step.get("headers"),
        params=step.get("query"),
        **names,
        **body,
    )


def _subject(proxy, workflow, step):
    if "of" not in step:
        return f"/v1/workflows/{quote(workflow, safe='')}"
    [op] = [each for each in proxy.operations(workflow=workflow) if each["step"] == step["of"]]
    return f"/v1/operations/{op['id']}"


def _wait(proxy, workflow, step):
    path, wanted = _subject(proxy, workflow, step), step["until"]

    def has_arrived():
        subject = proxy.admin("GET", path).json()
        return subject["needs_review"] if wanted == "needs_review" else subject["state"] == wanted

    try:
        eventually(has_arrived)
    except AssertionError:
        raise AssertionError(f"{workflow}: never {step}: {proxy.admin('GET', path).text}") from None
