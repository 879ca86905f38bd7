"""What the chart renders, and what it refuses to."""

import json
import math
from unittest.mock import ANY

import pytest

from onceward.policy.loading import load_policy
from onceward.rules.active_policy import ActivePolicy
from tests.deploy.charts import EXAMPLES, GATEWAY, ON_POSTGRES, SIDECAR, policy_for
from tests.deploy.node import container_of, environment_of
from tests.deploy.tools import ROOT, documents

ON = {"enabled": True}
PEERS = [{"podSelector": {"matchLabels": {"role": "agent"}}}]


def test_the_charts_pass_a_strict_lint(helm):
    assert "2 chart(s) linted, 0 chart(s) failed" in helm("lint", "--strict", GATEWAY, SIDECAR)
    for example in EXAMPLES:
        assert "0 chart(s) failed" in helm("lint", "--strict", GATEWAY, "-f", example)


def test_the_chart_has_the_version_of_the_package():
    [chart] = documents((ROOT / "helm/onceward/Chart.yaml").read_text())

    assert f'\nversion = "{chart["appVersion"]}"\n' in (ROOT / "pyproject.toml").read_text()


def test_sqlite_has_one_pod_at_a_time_on_a_claim_that_it_may_write(helm):
    objects = helm.render({"image": {"repository": "registry.example:5000/onceward"}})
    deployment, pod = objects.one("Deployment")["spec"], objects.pod()
    proxy = container_of(pod, "onceward")

    assert (deployment["replicas"], deployment["strategy"]) == (1, {"type": "Recreate"})
    assert proxy["image"].startswith("registry.example:5000/onceward:")
    assert pod["spec"]["securityContext"]["fsGroup"] == proxy["securityContext"]["runAsGroup"]
    assert proxy["securityContext"]["readOnlyRootFilesystem"]
    temporary, writable = [each for each in proxy["volumeMounts"] if not each.get("readOnly")]
    assert temporary["mountPath"] == "/tmp"
    assert environment_of(objects, proxy)["ONCEWARD_LEDGER"] == f"sqlite:///{writable['mountPath']}/ledger.db"
    claim = {"name": writable["name"], "persistentVolumeClaim": {"claimName": "shop-onceward-ledger"}}
    assert claim in pod["spec"]["volumes"]


def test_on_postgres_no_pod_goes_until_a_new_one_is_ready_and_none_has_a_disk(helm):
    objects = helm.render(ON_POSTGRES | {"replicas": 3})

    assert objects.one("Deployment")["spec"]["strategy"]["rollingUpdate"]["maxUnavailable"] == 0
    [writable] = [
        each for each in container_of(objects.pod(), "onceward")["volumeMounts"] if not each.get("readOnly")
    ]
    assert {"name": writable["name"], "emptyDir": {}} in objects.pod()["spec"]["volumes"]
    assert not objects.all("PersistentVolumeClaim")


def test_each_service_leads_to_its_own_port_of_the_proxy_and_to_no_other_pod(helm):
    objects = helm.render()
    pods = [
        objects.pod(),
        objects.pod("shop-onceward-mock-payments"),
        objects.one("Pod", "shop-onceward-test"),
    ]
    ports = {each["name"]: each["containerPort"] for each in container_of(pods[0], "onceward")["ports"]}

    for name, port in {"shop-onceward": 8470, "shop-onceward-operator": 8471}.items():
        service = objects.one("Service", name)["spec"]
        assert [ports[each["targetPort"]] for each in service["ports"]] == [port]
        assert [
            pod for pod in pods if service["selector"].items() <= pod["metadata"]["labels"].items()
        ] == pods[:1]


def test_a_network_policy_with_no_operators_does_not_open_their_port_to_all(helm):
    objects = helm.render({"networkPolicy": ON | {"callers": PEERS}})
    callers, operators = objects.one("NetworkPolicy")["spec"]["ingress"]
    [test] = operators["from"]

    assert callers == {"ports": [{"port": 8470}], "from": [*PEERS, test]}
    assert test["podSelector"]["matchLabels"]["app.kubernetes.io/component"] == "test"


def test_the_alert_rules_are_the_projects_own(helm):
    rules = helm.render({"alerts": ON}).one("PrometheusRule")["spec"]

    expected = documents((ROOT / "monitoring/alerts.yaml").read_text())
    assert [rules] == expected, "copy monitoring/alerts.yaml to helm/onceward/files/"


def test_the_policy_reaches_the_pod_as_written(helm):
    policy = "---\n# é {{ .Values }} $(HOME) <&>\t\r\n" + policy_for() + "    mount: /on"

    assert helm.render({"policy": policy}).pod()["metadata"]["annotations"] == {"onceward/policy": policy}


def test_long_release_names_give_valid_names_that_differ(helm):
    first, second = (
        {each["metadata"]["name"] for each in helm.render(release="a" * 52 + end)} for end in "bc"
    )

    assert max(map(len, first)) <= 63
    assert first.isdisjoint(second)


def test_on_ipv6_only_a_sidecars_caller_port_keeps_its_address(helm):
    objects = helm.render({"onceward": {"ipFamily": "IPv6"}}, chart=SIDECAR)
    variables = environment_of(objects, container_of(objects.pod("shop"), "onceward"))

    assert (variables["ONCEWARD_LISTEN"], variables["ONCEWARD_ADMIN_LISTEN"]) == (
        "127.0.0.1:8470",
        "[::]:8471",
    )


@pytest.mark.parametrize(
    "upstreams",
    [
        "{a: {url: 'http://a', defaults: {timeout: 1500ms}}}",
        "{a: {url: 'http://a', defaults: {timeout: 5s}}, b: {url: 'http://b'}}",
        "{a: {url: 'http://a', defaults: &d {timeout: 1s}, routes: {x: {match: POST /x, timeout: 2.5 m}}},"
        " b: {url: 'http://b', defaults: *d}}",
        "{a: {preset: github}, b: {preset: resend}, c: {preset: slack}, d: {preset: stripe}}",
    ],
    ids=["short", "default", "a route's own", "presets"],
)
def test_the_grace_period_covers_the_longest_timeout_as_the_proxy_reads_it(helm, tmp_path, upstreams):
    file = tmp_path / "policy.yaml"
    file.write_text(f"version: 1\nupstreams: {upstreams}\n")
    pod = helm.render({"allowAnonymous": True}, "--set-file", f"policy={file}").pod()

    drain_s = int(container_of(pod, "onceward")["lifecycle"]["preStop"]["exec"]["command"][1])
    stop_s = 2 * math.ceil(ActivePolicy.of(load_policy(file, {})).longest_timeout) + 15
    assert pod["spec"]["terminationGracePeriodSeconds"] == drain_s + stop_s


def test_a_timeout_from_the_environment_takes_the_grace_period_that_is_given(helm):
    pod = helm.render(
        {"policy": policy_for(timeout="${TIMEOUT}"), "terminationGracePeriodSeconds": 300}
    ).pod()

    assert pod["spec"]["terminationGracePeriodSeconds"] == 300


def test_a_sidecar_starts_before_the_agent_and_has_time_to_stop_after_it(helm):
    values = {"agentStopSeconds": 40, "onceward": {"policy": policy_for(timeout="2m")}}
    objects = helm.render(values, chart=SIDECAR)
    pod = objects.pod("shop")["spec"]
    [sidecar], [agent] = pod["initContainers"], pod["containers"]

    assert (sidecar["restartPolicy"], sidecar["startupProbe"]["httpGet"]["path"]) == ("Always", "/readyz")
    assert pod["terminationGracePeriodSeconds"] == 40 + 2 * 120 + 15
    assert pod["securityContext"]["fsGroup"] == sidecar["securityContext"]["runAsGroup"]
    assert objects.one("Deployment", "shop")["spec"]["strategy"] == {"type": "Recreate"}
    assert environment_of(objects, agent) == {"PROXY_URL": "http://127.0.0.1:8470", "AGENT_TOKEN": ANY}
    assert sorted(each["kind"] for each in objects) == ["Deployment", "PersistentVolumeClaim", "Secret"]


def test_the_schema_allows_exactly_the_names_that_it_describes():
    sections = []
    text = (ROOT / "helm/onceward/values.schema.json").read_text()
    json.loads(text, object_hook=lambda each: sections.append(each) or each)

    described = [each for each in sections if "properties" in each]
    assert [each["propertyNames"]["enum"] for each in described] == [
        list(each["properties"]) for each in described
    ]


REFUSED = [
    ({"replcas": 2}, "'replicas'"),
    ({"persistence": {"enabled": False}}, "'ledger'"),
    ({"ledger": {"sqlite": {"emptyDir": True}}}, "'existingClaim'"),
    ({"networkPolicy": {"callers": [{"podSelector": {"role": "agent"}}]}}, "'matchLabels'"),
    ({"mode": "proxy"}, "'gateway', 'sidecar'"),
    ({"image": {"repository": "onceward:1"}}, "put the tag in image.tag"),
    ({"replicas": 2}, "Set ledger.postgres.existingSecret"),
    ({"autoscaling": ON}, "Set ledger.postgres.existingSecret"),
    ({"ledger": ON_POSTGRES["ledger"] | {"sqlite": {"existingClaim": "a"}}}, "not both"),
    ({"env": [{"name": "ONCEWARD_LEDGER", "value": "sqlite:////dev/shm/a.db"}]}, "set ledger instead"),
    ({"policy": {"version": 1}}, "Give policy as text"),
    ({"policy": "policy.yaml"}, "--set-file policy=FILE"),
    ({"policy": "version: 1\nupstreams: [a]"}, "it has no upstreams"),
    ({"policy": policy_for() + "#" * 131072}, "over 128KiB"),
    ({"policy": policy_for(callers=False)}, "Add callers"),
    ({"policy": policy_for(timeout="${TIMEOUT}")}, "set terminationGracePeriodSeconds"),
    ({"allowAnonymous": True}, "Set allowAnonymous to false"),
    ({"terminationGracePeriodSeconds": 0}, "Set terminationGracePeriodSeconds to 80 or more"),
    ({"podAnnotations": {"onceward/policy": ""}}, "set policy instead"),
    ({"podLabels": {"app.kubernetes.io/name": "a"}}, "out of podLabels"),
    (ON_POSTGRES | {"autoscaling": ON | {"minReplicas": 9}}, "Set autoscaling.maxReplicas"),
    (ON_POSTGRES | {"autoscaling": ON, "resources": {"requests": None}}, "Set resources.requests.cpu"),
    ({"networkPolicy": ON}, "Set networkPolicy.callers"),
    ({"networkPolicy": ON | {"callers": PEERS}, "serviceMonitor": ON}, "Set networkPolicy.operators"),
    ({"serviceMonitor": ON, "tls": {"operator": {"existingSecret": "a"}}}, "Set serviceMonitor.tlsConfig"),
]
REFUSED_BESIDE_AN_AGENT = [
    ({"replicas": 2}, "Set onceward.ledger.postgres.existingSecret"),
    ({"onceward": {"mode": "gateway"}}, "Set onceward.mode to sidecar"),
    ({"onceward": {"replicas": 2}}, "Set the replicas in the agent's chart"),
    ({"onceward": {"networkPolicy": ON}}, "Set networkPolicy.enabled to false"),
    ({"onceward": {"polcy": ""}}, "'policy'"),
]


@pytest.mark.parametrize(("values", "advice"), REFUSED, ids=[advice for _, advice in REFUSED])
def test_a_misspelt_or_contradictory_value_is_refused_with_what_to_set(helm, values, advice):
    assert advice in helm.refusal(values)


@pytest.mark.parametrize(("values", "advice"), REFUSED_BESIDE_AN_AGENT)
def test_so_is_one_for_a_sidecar(helm, values, advice):
    assert advice in helm.refusal(values, SIDECAR)
