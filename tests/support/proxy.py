"""A real proxy process, and the calls that a test makes to the two ports of any proxy."""

import json
import socket
import textwrap
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import pytest

from onceward.drills.proxy_process import ProxyProcess
from tests.support.forking import ForkedCommand, can_fork
from tests.support.waiting import eventually


class ProxyClient:
    """What a test does with a proxy. A subclass runs it, and has its `url`, `admin_url` and `token`."""

    def __init__(self, folder, policy, http):
        self.http = http
        self.policy_file = folder / f"policy-{uuid.uuid4().hex[:8]}.yaml"
        if policy is not None:
            self.write_policy(policy)

    def write_policy(self, policy):
        self.policy_file.write_text(textwrap.dedent(policy))

    def restart(self, policy=None):
        self.stop()
        if policy:
            self.write_policy(policy)
        self.start()

    def request(self, method, path, *, workflow=None, step=None, wait=None, headers=None, **options):
        named = _headers(workflow, step, wait)
        return self.http.request(method, self.url + path, headers=named | (headers or {}), **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    @contextmanager
    def posting(self, path, *, workflow, step=None, body=None):
        """A JSON write whose answer is never read. Its caller hangs up when the block ends."""
        content = json.dumps(body or {}).encode()
        headers = _headers(workflow, step, None) | {"Content-Type": "application/json"}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(content)}\r\n{lines}\r\n"
        with self.connect() as connection:
            connection.sendall(head.encode() + content)
            yield connection

    def admin(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.http.request(method, self.admin_url + path, **{"headers": headers, **options})

    def operations(self, **filters):
        """Oldest first."""
        return self.admin("GET", "/v1/operations", params=filters).raise_for_status().json()["data"][::-1]

    def operation(self, which):
        """By its id, or by an answer that names it."""
        return self.admin("GET", f"/v1/operations/{operation_id(which)}").raise_for_status().json()

    def operation_when(self, which, timeout_s=30, **wanted):
        def matching():
            op = self.operation(which)
            return op if wanted.items() <= op.items() else None

        try:
            return eventually(matching, timeout_s)
        except AssertionError:
            raise AssertionError(f"never {wanted}: {self.operation(which)}") from None

    def decide(self, which, action, **body):
        """`resolve`, `approve` or `deny`."""
        return self.admin(
            "POST", f"/v1/operations/{operation_id(which)}/{action}", json={"reason": "checked"} | body
        )


class Proxy(ProxyClient, ProxyProcess):
    def __init__(self, folder, policy, ledger_url, *flags, **options):
        """`policy` is YAML text, or None where `flags` hold `--upstream`."""
        limits = httpx.Limits(max_connections=None)
        super().__init__(
            folder, policy, httpx.Client(trust_env=False, verify=False, timeout=60, limits=limits)
        )
        if policy is not None:
            flags = ("--policy", str(self.policy_file), *flags)
        ProxyProcess.__init__(self, ["--ledger", ledger_url, *flags], folder, **options)

    def __exit__(self, *failure):
        self.http.close()
        super().__exit__(*failure)
        assert "Traceback" not in self.log(), self.log()

    def _launch(self, arguments, log):
        """Fork where that is possible."""
        if self._before_exec or self._standard_input or not can_fork(self._environment):
            return super()._launch(arguments, log)
        return ForkedCommand([str(each) for each in arguments], self._folder, self._environment, log)

    def connect(self):
        address = urlsplit(self.url)
        return socket.create_connection((address.hostname, address.port), timeout=30)


def operation_id(which):
    return which if isinstance(which, str) else which.headers["onceward-operation"]


def post_and_lose(proxy, path, **options):
    with pytest.raises(httpx.TransportError):
        proxy.post(path, **options)


def refusal(response):
    """A refusal's status, code and effect, to compare at once."""
    return response.status_code, response.json().get("code"), response.json().get("effect")


def _headers(workflow, step, wait):
    prefer = None if wait is None else f"wait={wait}"
    named = {"Onceward-Workflow": workflow, "Onceward-Step": step, "Prefer": prefer}
    return {name: value for name, value in named.items() if value is not None}
