"""What `serve` prints, for policies other than the examples."""

import pytest

from onceward.cli.serve.startup_message import startup_message
from onceward.cli.serve.tls import PortCertificates
from onceward.cli.shared.addresses import Address
from onceward.policy.loading import load_policy


@pytest.fixture
def printed_for(tmp_path):
    def printed_for(upstream, *, caller_tls=None):
        path = tmp_path / "policy.yaml"
        path.write_text(f"version: 1\nupstreams: {{api: {{{upstream}}}}}")
        policy, address = load_policy(path, {"KEY": "s3cret"}), Address("127.0.0.1", 1)
        return startup_message(
            policy, address, address, "here (new)", None, PortCertificates(caller_tls, None)
        )

    return printed_for


def test_a_key_in_an_upstreams_url_is_not_shown(printed_for):
    assert "-> https://api.example.com/...\n" in printed_for("url: 'https://api.example.com/bot${KEY}'")
    assert "-> https://api.example.com/v2\n" in printed_for("url: https://api.example.com/v2")


def test_an_mcp_client_is_pointed_at_the_scheme_that_is_served(printed_for):
    text = printed_for("url: https://api.example.com, protocol: mcp", caller_tls=object())
    assert text.endswith(" https://127.0.0.1:1/_w/order-1/api")


@pytest.mark.parametrize(
    "settings",
    [
        "unlisted: deny, routes: {a: {match: DELETE /users}, b: {match: 'POST /users/{id}/ban'}}",
        "defaults: {kind: deny}",
    ],
)
def test_no_write_is_suggested_that_would_be_denied_or_aim_at_something_real(printed_for, settings):
    lines = printed_for(f"url: http://localhost, {settings}").splitlines()
    [line] = [each for each in lines if "curl" in each]
    assert line.endswith("/readyz")
