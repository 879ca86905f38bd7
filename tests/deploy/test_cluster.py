"""Installs, upgrades and uninstalls on a real API server, under the `restricted` standard."""

import pytest

from tests.deploy.charts import EXAMPLES, GATEWAY, ON_POSTGRES, SIDECAR, policy_for
from tests.deploy.cluster import control_plane
from tests.deploy.tools import ROOT, documents, from_conda_forge
from tests.support.waiting import eventually

# The first run downloads the programs.
pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

SITUATIONS = {
    **{file.stem: (GATEWAY, documents(file.read_text())[0]) for file in EXAMPLES},
    "sidecar": (SIDECAR, {}),
    "sidecars-on-postgres": (SIDECAR, {"replicas": 2, "onceward": ON_POSTGRES}),
}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    programs = from_conda_forge("kubernetes", "kubernetes-server", "kubernetes-client", "etcd")
    with control_plane(programs, tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def prometheus_kinds(cluster):
    """Stand-ins for the Prometheus operator's two kinds, which accept any fields."""
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    for kind in ("ServiceMonitor", "PrometheusRule"):
        names = {"kind": kind, "plural": f"{kind.lower()}s"}
        version = {"name": "v1", "served": True, "storage": True, "schema": schema}
        definition = {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": f"{names['plural']}.monitoring.coreos.com"},
            "spec": {
                "group": "monitoring.coreos.com",
                "scope": "Namespaced",
                "names": names,
                "versions": [version],
            },
        }
        cluster.apply([definition])
    cluster.kubectl("wait", "--for=condition=Established", "crd", "--all")


@pytest.fixture
def release(helm, cluster, case):
    cluster.make_restricted_namespace(case)
    return Release(helm, cluster, case)


class Release:
    def __init__(self, helm, cluster, namespace):
        self._helm, self._cluster, self._namespace = helm, cluster, namespace

    def helm(self, *arguments, values=None):
        return self._helm(
            *arguments, "-n", self._namespace, values=values, kubeconfig=self._cluster.kubeconfig
        )

    def deploy(self, chart=GATEWAY, values=None):
        self.helm("upgrade", "--install", "shop", chart, "-f", "-", values=values)

    def get(self, kinds):
        return self._cluster.get(self._namespace, kinds)

    def tokens(self):
        return [each["data"] for each in self.get("secrets") if each["type"] == "Opaque"]

    def policies_of_pods(self):
        """One for each pod that was admitted. The mock's is None."""
        return [pod["metadata"].get("annotations", {}).get("onceward/policy") for pod in self.get("pods")]

    def wait_for_all_pods(self):
        wanted = sum(each["spec"]["replicas"] for each in self.get("deployments"))
        assert wanted
        eventually(lambda: len(self.get("pods")) == wanted)


def test_the_defaults_keep_their_tokens_through_an_upgrade_and_their_ledger_for_good(release):
    release.deploy()
    release.wait_for_all_pods()
    [tokens], [claim] = release.tokens(), release.get("pvc")

    release.deploy(values={"policy": policy_for()})
    eventually(lambda: policy_for() in release.policies_of_pods())
    assert release.tokens() == [tokens]

    release.helm("uninstall", "shop")
    assert release.get("deployments,services,secrets") == []
    release.deploy()
    [kept] = release.get("pvc")
    assert (kept["metadata"]["uid"], kept["metadata"].get("deletionTimestamp")) == (
        claim["metadata"]["uid"],
        None,
    )


@pytest.mark.parametrize(
    ("chart", "command"), [(GATEWAY, "test shop --logs"), (SIDECAR, "logs deployment/shop")]
)
def test_the_notes_give_the_next_command_and_warn_of_a_meshs_retries(release, chart, command):
    notes = release.helm("install", "shop", chart, "--dry-run=client").partition("\nNOTES:")[2]

    assert command in notes
    assert "turn off its retries from the proxy to each upstream" in notes


@pytest.mark.usefixtures("prometheus_kinds")
@pytest.mark.parametrize("situation", SITUATIONS)
def test_each_example_installs_upgrades_and_uninstalls(helm, cluster, release, case, situation):
    chart, values = SITUATIONS[situation]
    # Unlike an install, this includes the pod of `helm test`.
    cluster.apply(helm.render(values, "-n", case, chart=chart), "--dry-run=server")
    release.deploy(chart, values)
    release.wait_for_all_pods()
    tokens, claims = release.tokens(), len(release.get("pvc"))

    edit = {"policy": policy_for()}
    release.deploy(
        chart, values | (edit if chart == GATEWAY else {"onceward": values.get("onceward", {}) | edit})
    )
    eventually(lambda: policy_for() in release.policies_of_pods())
    assert release.tokens() == tokens

    release.helm("uninstall", "shop")
    assert (
        release.get("deployments,services,secrets,pdb,hpa,networkpolicies,servicemonitors,prometheusrules")
        == []
    )
    assert [each["metadata"].get("deletionTimestamp") for each in release.get("pvc")] == [None] * claims


def test_while_a_new_pod_is_not_ready_the_old_ones_stay_with_their_own_policy(release):
    good, bad = policy_for(), policy_for() + "    unlistd: deny\n"
    release.deploy(values=ON_POSTGRES | {"replicas": 3, "policy": good})
    release.wait_for_all_pods()

    release.deploy(values=ON_POSTGRES | {"replicas": 3, "policy": bad})

    eventually(lambda: bad in release.policies_of_pods())
    assert sorted(release.policies_of_pods()) == [good, good, good, bad]


def test_the_agents_egress_policy_is_valid_and_selects_the_gateway(helm, cluster):
    [policy] = documents((ROOT / "deploy/agent-egress.yaml").read_text())
    wanted = policy["spec"]["egress"][0]["to"][0]["podSelector"]["matchLabels"]

    assert "created" in cluster.apply([policy], "--dry-run=server")
    assert wanted.items() <= helm.render().pod()["metadata"]["labels"].items()
