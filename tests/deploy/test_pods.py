"""The rendered command, environment and policy, run as real processes."""

import json
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.deploy.charts import EXAMPLES, ON_POSTGRES, SIDECAR, policy_for, secret
from tests.deploy.cluster import write_certificate
from tests.deploy.node import Node, container_of, environment_of
from tests.deploy.tools import ROOT, attempt, documents, need, run
from tests.support.parts import missing
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

TOKENS = {"agent-token": "a" * 32, "operator-token": "o" * 32}


def helm_test(node, objects):
    """Its exit status and its output."""
    process = node.start(objects, objects.one("Pod", "shop-onceward-test"), "test")
    output = process.communicate(timeout=90)[0]
    return process.returncode, output


def write(node, objects, name, **options):
    headers = {
        "Onceward-Token": objects.secret("shop-onceward-tokens")["agent-token"],
        "Onceward-Workflow": name,
    }
    return httpx.post(f"{node.url(8470)}/api/{name}", headers=headers, **{"timeout": 60} | options)


def test_the_default_values_give_an_authenticated_proxy_that_passes_the_helm_test(helm, node):
    objects = helm.render()
    node.start_mock(objects)
    node.start_proxy(objects, objects.pod())

    status, output = helm_test(node, objects)

    assert status == 0, output
    assert "ok: a call with no token is refused" in output
    assert "ok: the customer is charged once" in output


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda file: file.stem)
def test_each_example_starts_and_passes_the_helm_test_and_the_health_check(
    helm, node, postgres, tmp_path, example
):
    [values] = documents(example.read_text())
    objects = helm.render(values)
    certificate = write_certificate(tmp_path)
    # This server has no TLS, and a URL overrules PGSSLMODE.
    ledger = {"uri": postgres.create_database() + "?sslmode=disable"}
    objects += [
        *(secret("ledger", ledger), secret("ledger-app", ledger), secret("onceward-access", TOKENS)),
        *(secret("ledger-ca", {"ca.crt": certificate["tls.crt"]}), secret("onceward-tls", certificate)),
        *(secret("stripe", {"key": "sk_test_1"}), secret("onceward-key", {"secret-key": "ab" * 32})),
    ]
    if "policy" not in values:
        node.start_mock(objects)
    node.start_proxy(objects, objects.pod())

    status, output = helm_test(node, objects)

    assert status == 0, output
    variables = environment_of(objects, container_of(objects.pod(), "onceward"))
    assert node.spawn(["python3", str(ROOT / "deploy/healthcheck.py")], variables).wait(30) == 0


@pytest.mark.slow
def test_the_helm_test_fails_on_a_proxy_that_lets_anyone_in(helm, node):
    anonymous = helm.render({"policy": policy_for(callers=False), "allowAnonymous": True})
    node.start_proxy(anonymous, anonymous.pod())

    status, output = helm_test(node, helm.render({"policy": policy_for()}))

    assert (status, "FAILED: a call with no token is refused" in output) == (1, True)
    assert helm_test(node, anonymous)[0] == 0


@pytest.mark.slow
def test_a_bad_policy_stops_the_new_pod_while_the_old_one_serves(helm, node, postgres, upstream, case):
    old = helm.render(ON_POSTGRES | {"policy": policy_for(upstream.url)})
    new = helm.render(ON_POSTGRES | {"policy": policy_for(upstream.url) + "    unlistd: deny\n"})
    old.append(secret("ledger", {"uri": postgres.create_database()}))
    node.start_proxy(old, old.pod())

    failing = node.start(old, new.pod(), "onceward")

    assert "unlistd" in failing.communicate(timeout=60)[0]
    assert failing.returncode == 2
    assert write(node, old, case).status_code == 200


@pytest.mark.slow
def test_a_sidecar_that_outlives_its_agent_stores_the_call_that_was_in_flight(helm, node, upstream, case):
    hold = Hold(answer(201, {"id": "ch_1"}))
    upstream.script(f"/{case}", hold)
    objects = helm.render({"onceward": {"policy": policy_for(upstream.url)}}, chart=SIDECAR)
    sidecar = node.start_proxy(objects, objects.pod("shop"))
    with pytest.raises(httpx.ReadTimeout):
        write(node, objects, case, timeout=httpx.Timeout(60, read=1))
    upstream.wait_for(f"/{case}")

    sidecar.terminate()
    eventually(lambda: httpx.get(node.url(8471) + "/readyz").status_code == 503)
    hold.release()
    assert sidecar.wait(60) == 0
    node.start_proxy(objects, objects.pod("shop"))
    retry = write(node, objects, case)

    assert (retry.json(), retry.headers["idempotent-replayed"]) == ({"id": "ch_1"}, "true")
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.slow
def test_with_nothing_below_it_that_retries_a_dropped_write_arrives_once(helm, node, upstream, case):
    upstream.script(f"/{case}", drop(), answer())
    objects = helm.render({"policy": policy_for(upstream.url)})
    node.start_proxy(objects, objects.pod())
    write(node, objects, f"{case}-opens-the-connection")

    answers = [refusal(write(node, objects, case)) for _ in range(2)]

    assert answers == [(409, "outcome_unknown", "unknown")] * 2
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.slow
def test_the_example_agent_charges_once_through_its_sidecar(helm, node):
    objects = helm.render(chart=SIDECAR)
    node.start_mock(objects)
    node.start_proxy(objects, objects.pod("shop"))

    agent = node.start(objects, objects.pod("shop"), "agent")
    first, second = agent.stdout.readline(), agent.stdout.readline()

    assert second == first.replace("sent", "replayed") != first
    assert httpx.get(node.url(8472) + "/_mock/effects").json()["count"] == 1
    agent.terminate()
    assert agent.wait(30) == 0


POD_ADDRESS = "192.0.2.10"
STATUSES = """
import json, sys, httpx

def status(url):
    try:
        return httpx.get(url).status_code
    except httpx.ConnectError:
        return None

print(json.dumps([status(url) for url in sys.argv[1:]]))
"""


class IsolatedNode(Node):
    """Leaves addresses as they were rendered, and gives its process a network with no way out."""

    move = Node.move_paths

    def __init__(self, folder):
        super().__init__(folder)
        self._unshare = [need("unshare", "util-linux"), "--map-root-user", "--net"]
        if (tried := attempt(*self._unshare, "true")).returncode:
            missing(f"A network namespace ({tried.stderr.strip()})", "a kernel that allows user namespaces")

    def spawn(self, command, environment):
        ip = need("ip", "iproute2")
        script = f'{ip} link set lo up && {ip} address add {POD_ADDRESS}/32 dev lo && echo && exec "$@"'
        process = super().spawn(command, environment, [*self._unshare, "sh", "-c", script, "sh"])
        assert process.stdout.readline() == "\n"
        assert not Path(f"/proc/{process.pid}/ns/net").samefile("/proc/self/ns/net")
        return process

    def statuses(self, process, *urls):
        assert process.poll() is None, process.stdout.read()
        inside = ["nsenter", f"--target={process.pid}", "--user", "--net", "--preserve-credentials"]
        return json.loads(run(*inside, sys.executable, "-c", STATUSES, *urls))


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["gateway", "sidecar"])
def test_probes_reach_the_pods_own_address_where_a_sidecars_caller_port_is_closed(helm, tmp_path, mode):
    if mode == "gateway":
        objects = helm.render({"policy": policy_for()})
        pod, expected = objects.pod(), [401, 401]
    else:
        objects = helm.render({"onceward": {"policy": policy_for(callers=False)}}, chart=SIDECAR)
        pod, expected = objects.pod("shop"), [None, 200]
    container = container_of(pod, "onceward")
    assert environment_of(objects, container)["ONCEWARD_ADMIN_LISTEN"] == "0.0.0.0:8471"
    probes = [value["httpGet"] for name, value in container.items() if name.endswith("Probe")]
    probe_urls = [f"http://{POD_ADDRESS}:{probe['port']}{probe['path']}" for probe in probes]
    caller_urls = [f"http://{host}:8470/_onceward/v1/upstreams" for host in (POD_ADDRESS, "127.0.0.1")]

    with closing(IsolatedNode(tmp_path)) as node:
        proxy = node.start(objects, pod, "onceward")

        eventually(lambda: set(node.statuses(proxy, *probe_urls)) == {200}, 60)
        assert node.statuses(proxy, *caller_urls) == expected
