"""A drill reaches its upstream as `serve` would: with the policy's `tls`, `proxy` and `sign`."""

from types import SimpleNamespace

from http_message_signatures import HTTPMessageVerifier, HTTPSignatureKeyResolver, algorithms

from tests.drills.drilling import PROBE, charge, drill, files, policy
from tests.support.upstream import answer
from tests.upstream.authority import Authority, TlsUpstream
from tests.upstream.egress_proxy import EgressProxy

SIGNING_KEY = "a-signing-key-and-only-for-these-tests"


class OneKey(HTTPSignatureKeyResolver):
    def resolve_public_key(self, key_id):
        return SIGNING_KEY.encode()


def verified(base_url, arrival):
    """Verify the signature of a request and return the result. Raises if the signature is invalid."""
    message = SimpleNamespace(
        method=arrival.method, url=base_url + arrival.target, headers=dict(arrival.headers), body=arrival.body
    )
    verifier = HTTPMessageVerifier(signature_algorithm=algorithms.HMAC_SHA256, key_resolver=OneKey())
    [result] = verifier.verify(message, body=arrival.body)
    return result


def test_calls_probes_and_counts_are_tunnelled_and_signed_and_show_a_client_certificate(tmp_path):
    (folder := tmp_path / "conf").mkdir()
    authority = Authority(folder, "bank")
    cert, key = authority.issue("agent")
    with (
        TlsUpstream(*authority.issue("localhost"), clients_of=authority) as bank,
        EgressProxy("agent:s3cret") as egress,
    ):
        written = policy(bank.url, probe=PROBE | {"path": "/found"})
        written["upstreams"]["payments"] |= {
            "tls": {"ca": authority.cert.name, "cert": cert.name, "key": key.name},
            "proxy": egress.url.replace("//", "//agent:s3cret@"),
            "sign": {"key_id": "one", "secret": SIGNING_KEY},
        }
        bank.script("/count", answer(body=lambda _: {"n": len(bank.arrivals("/v1/charges"))}))
        bank.script("/found", answer(body={"data": [{"id": "ch_1"}]}))
        call = charge("drop_reply", effect={"path": "/count", "count": "reply.body.n"})

        done = drill(tmp_path, *files(folder, written, charge=call))

    assert done.returncode == 0, done.stdout + done.stderr
    assert [each.path for each in bank.all_arrivals] == ["/count", "/v1/charges", "/found", "/count"]
    assert len(egress.all_arrivals) == len({each.client_port for each in bank.all_arrivals})
    _, of_the_charge, _, _ = (verified(bank.url, each) for each in bank.all_arrivals)
    assert of_the_charge.covered_components['"onceward-step"'] == "charge"
    assert of_the_charge.parameters["nonce"].endswith(".1")


def test_an_egress_proxy_beyond_loopback_needs_a_yes_and_its_password_is_not_shown(tmp_path, payments):
    """127.1 can only reach this machine, but it is not written as a loopback address, so it needs a yes."""
    port = payments.url.rpartition(":")[2]
    written = policy(payments.url)
    written["upstreams"]["payments"]["proxy"] = f"http://agent:s3cret@127.1:{port}"

    done = drill(tmp_path, *files(tmp_path, written, charge=charge("none")))

    assert (done.returncode, payments.count_arrivals()) == (2, 0)
    assert f"  127.1:{port} (egress proxy of payments, beyond loopback)\n" in done.stderr
    assert "s3cret" not in done.stderr
