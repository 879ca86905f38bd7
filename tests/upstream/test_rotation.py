"""Secrets and client certificates follow their files, with no restart."""

import itertools

from tests.support.waiting import eventually
from tests.upstream.authority import TlsUpstream, name_the_client
from tests.upstream.secret_volume import publish

POLICY = """
version: 1
upstreams:
  api:
    url: URL
    mount: /
    tls: {ca: secret/ca.crt, cert: secret/tls.crt, key: secret/tls.key}
    headers: {Authorization: "Bearer ${file:secret/token}", X-Fixed: "$${kept}", X-Number: 7}
    routes:
      write:
        match: POST /write
        before: {path: /before, headers: {X-Key: "${file:secret/token} {{ args.n }}"}}
        require: [{that: before.status == 200, message: It is closed.}]
"""


def test_a_rotated_secret_is_used_and_a_missing_or_invalid_one_is_not(serve, authority, tmp_path):
    def secret(token, cert, key):
        publish(
            tmp_path / "secret", {"token": token, "ca.crt": authority.cert, "tls.crt": cert, "tls.key": key}
        )

    def sent():
        """Make a write. Return the client certificate's name, its token, and that of its `before` read."""
        answer = proxy.post("/write", workflow=f"w{next(numbers)}", json={"n": "x"}).raise_for_status()
        write, before = server.arrivals("/write")[-1].headers, server.arrivals("/before")[-1].headers
        assert (write["X-Fixed"], write["X-Number"]) == ("${kept}", "7")
        return answer.json()["client"], write["Authorization"], before["X-Key"]

    numbers = itertools.count()
    first, second, third = map(authority.issue, ("first", "second", "third"))
    secret(b"one\n", *first)
    with TlsUpstream(*authority.issue("localhost"), clients_of=authority) as server:
        server.script("/write", name_the_client)
        proxy = serve(POLICY.replace("URL", server.url), "sqlite:///ledger.db")
        assert sent() == ("first", "Bearer one", "one x")

        secret(b"two {{ 1 }}\n", *second)
        rotated = ("second", "Bearer two {{ 1 }}", "two {{ 1 }} x")
        eventually(lambda: sent() == rotated)

        publish(tmp_path / "secret", {})
        eventually(lambda: proxy.log().count("cannot read") == 2)
        assert sent() == rotated

        secret(b"s3cret\r\nX-More: 1", third[0], first[1])
        eventually(lambda: "no longer one line" in proxy.log() and "is not that of" in proxy.log())
        assert sent() == rotated

        secret(b"three", *third)
        eventually(lambda: sent() == ("third", "Bearer three", "three x"))

    assert "s3cret" not in proxy.log()
