"""Upstreams behind a private authority, a client certificate or an egress proxy."""

import json
import ssl
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from onceward.policy.loading import PolicyError, load_policy
from tests.process.steps import is_replay, reserved_port
from tests.support.proxy import Proxy, refusal
from tests.support.upstream import Upstream, drop, raw
from tests.upstream.authority import Authority, TlsUpstream, name_the_client
from tests.upstream.egress_proxy import EgressProxy

PASSWORD = "s3cret/@word"


@pytest.fixture(scope="module")
def network(authority, tmp_path_factory):
    """One proxy, with an upstream for each combination of TLS and egress settings, mounted at its name."""
    folder = tmp_path_factory.mktemp("egress")
    own = authority.issue("localhost")

    def tls(cert=None, key=None):
        return {"tls": {"ca": str(authority.cert)} | ({"cert": str(cert), "key": str(key)} if cert else {})}

    with ExitStack() as stack:
        egress = stack.enter_context(EgressProxy(f"agent:{PASSWORD}"))
        closed = stack.enter_context(reserved_port(listening=False))
        via = {"proxy": egress.url.replace("//", "//agent:s3cret%2F%40word@")}
        client, stranger = authority.issue("agent"), Authority(folder, "other").issue("agent")
        configurations = {
            "mutual": (TlsUpstream(*own, clients_of=authority), tls(*client)),
            "tunnelled": (TlsUpstream(*own, clients_of=authority), tls(*client) | via),
            "plain_tunnelled": (Upstream(), via),
            "direct": (Upstream(), {}),
            "untrusted": (TlsUpstream(*own), via),
            "misnamed": (TlsUpstream(*authority.issue("elsewhere")), tls()),
            "anonymous": (TlsUpstream(*own, clients_of=authority), tls()),
            "stranger": (TlsUpstream(*own, clients_of=authority), tls(*stranger)),
            "lapsed": (TlsUpstream(*own, clients_of=authority), tls(*authority.issue("old", days=-1))),
            "tls12": (TlsUpstream(*own, clients_of=authority, newest=ssl.TLSVersion.TLSv1_2), tls(*stranger)),
            "wrong_password": (Upstream(), {"proxy": egress.url.replace("//", "//agent:s3cret@")}),
            "no_proxy": (Upstream(), {"proxy": f"http://agent:s3cret@127.0.0.1:{closed}"}),
            "scripted": (Upstream(), via),
        }
        servers = {name: stack.enter_context(server) for name, (server, _) in configurations.items()}
        upstreams = {name: {"url": server.url} | keys for name, (server, keys) in configurations.items()}
        variables = dict.fromkeys(("HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "ALL_PROXY"), egress.url)
        policy = json.dumps({"version": 1, "upstreams": upstreams})
        with Proxy(folder, policy, "sqlite:///ledger.db", environment=variables) as proxy:
            yield SimpleNamespace(proxy=proxy, egress=egress, servers=servers)
            assert "s3cret" not in proxy.log() + json.dumps(proxy.operations())


def write(network, upstream_name, case):
    return network.proxy.post(f"/{upstream_name}/{case}", workflow=case, json={}, wait=0)


def tunnels_to(network, upstream_name):
    return len(network.egress.arrivals(network.servers[upstream_name].url.partition("//")[2]))


@pytest.mark.parametrize(
    ("upstream_name", "tunnels"), [("mutual", 0), ("tunnelled", 1), ("plain_tunnelled", 1), ("direct", 0)]
)
def test_a_write_goes_once_and_only_as_the_policy_says(network, case, upstream_name, tunnels):
    server = network.servers[upstream_name]
    if isinstance(server, TlsUpstream):
        server.script(f"/{case}", name_the_client)

    first, second = write(network, upstream_name, case), write(network, upstream_name, case)

    assert first.json() == ({"client": "agent"} if isinstance(server, TlsUpstream) else {"n": 1})
    assert is_replay(second)
    assert [each.headers["Proxy-Authorization"] for each in server.arrivals(f"/{case}")] == [None]
    assert tunnels_to(network, upstream_name) == tunnels


def assert_not_sent(network, upstream_name, case, cause):
    answer = write(network, upstream_name, case)

    assert refusal(answer) == (502, "upstream_unreachable", "none")
    assert cause in answer.json()["message"]
    assert "s3cret" not in answer.text
    assert network.proxy.operation(answer)["state"] == "not_executed"
    assert not network.servers[upstream_name].all_arrivals


@pytest.mark.parametrize(
    ("upstream_name", "cause"),
    [
        ("untrusted", "certificate failed to verify (unable to get local issuer"),
        ("misnamed", "certificate failed to verify (Hostname mismatch"),
        *(
            (upstream_name, "client certificate")
            for upstream_name in ("anonymous", "stranger", "lapsed", "tls12")
        ),
        ("wrong_password", "egress proxy refused the tunnel, with status 407"),
        ("no_proxy", "No connection to the egress proxy"),
    ],
)
def test_a_write_that_cannot_connect_is_not_executed_and_says_why(network, case, upstream_name, cause):
    assert_not_sent(network, upstream_name, case, cause)


@pytest.mark.parametrize(
    "action",
    [
        drop(),
        drop(reset=True),
        raw(b"HTTP/1.1 502 Bad Gateway\r\n\r\n"),
        raw(b"HTTP/1.1 200 OK\r\n\r\nHTTP/1.1 201 Created\r\nContent-Length: 0\r\n\r\n", close=False),
        raw(b"HTTP/1.1 200 OK\r\n" + b"A: b\r\n" * 20_000, close=False),
    ],
    ids=["closed", "reset", "502", "says-more", "endless"],
)
def test_nothing_that_an_egress_proxy_says_passes_for_the_upstreams_reply(network, case, action):
    network.egress.script(network.servers["scripted"].url.partition("//")[2], action)

    assert_not_sent(network, "scripted", case, "egress proxy")


def test_a_write_that_is_lost_after_the_handshake_is_unknown(network, case):
    network.servers["mutual"].script(f"/{case}", drop())

    assert refusal(write(network, "mutual", case))[1:] == ("outcome_unknown", "unknown")
    assert len(network.servers["mutual"].arrivals(f"/{case}")) == 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("tls: {ca: absent.pem}", "cannot read .*absent.pem"),
        ("tls: {ca: ca-a.key}", "ca-a.key holds no certificate"),
        ("tls: {ca: '${file:ca.pem}'}", "path of a PEM file, not its contents"),
        ("tls: {key: ca-a.key}", "add `cert`"),
        ("tls: {cert: ca-a.crt}", "and also its key"),
        ("tls: {cert: ca-a.crt, key: ca-b.key}", "is not that of the certificate"),
        ("tls: {cert: ca-locked.crt, key: ca-locked.key}", "is encrypted"),
        ("tls: {ca: ca.pem}, url: 'http://localhost'", "starts with https://"),
        ("tls: {ca: ca.pem}, url: 'https://localhost/first'", "`first` has the same URL"),
        ("proxy: 'socks5://a:s3cret@localhost:1080'", "no other scheme"),
        ("proxy: 'http://a:s3cret@localhost:3128/path'", "ends after its port"),
    ],
)
def test_unusable_tls_or_proxy_settings_stop_the_load(tmp_path, keys, message):
    authority = Authority(tmp_path, "ca")
    for name, passphrase in (("a", None), ("b", None), ("locked", b"s3cret")):
        authority.issue(name, passphrase=passphrase)
    keys += "" if "url" in keys else ", url: 'https://localhost'"
    file = tmp_path / "policy.yaml"
    file.write_text(f"version: 1\nupstreams:\n  first: {{url: 'https://localhost/first'}}\n  api: {{{keys}}}")

    with pytest.raises(PolicyError, match=f"policy.yaml:4: .*{message}") as raised:
        load_policy(file, {})

    assert "s3cret" not in str(raised.value)
