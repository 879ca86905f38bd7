"""What the console's tests share: a proxy, a signed-in user, and functions that read a page's HTML."""

import html
import re

import httpx

from tests.support.proxy import Proxy, operation_id
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

ROOT = "/_onceward/console"
OPERATOR = "operator-token-for-the-console-tests"
SECOND_OPERATOR = "second-token-for-the-console-tests-0"
VIEWER = "viewer-token-for-the-console-tests-0"

POLICY = """
    version: 1
    operators:
      oncall: {token: "${OPERATOR}", role: operator}
      backup: {token: "${SECOND}", role: operator}
      auditor: {token: "${VIEWER}", role: viewer}
    workflows:
      approval: {when: workflow.id.endsWith('-big')}
    upstreams:
      shop:
        url: ${SHOP_URL}
        mount: /
        routes:
          charge:
            match: POST /{case}/charges
            key: {headers: [X-Account, Authorization]}
            redact: [card]
            approval: {when: args.amount > 500}
            undo: {method: POST, path: "/{{ path.case }}/refunds/{{ args.card }}"}
"""
CARD = "card-4242424242424242"


class ConsoleProxy(Proxy):
    """A proxy in front of a shop, with methods that leave each kind of item in the inbox."""

    def __init__(self, folder, upstream, ledger_url, *flags, operator=OPERATOR, **variables):
        environment = {
            "SHOP_URL": upstream.url,
            "OPERATOR": operator,
            "SECOND": SECOND_OPERATOR,
            "VIEWER": VIEWER,
        }
        super().__init__(folder, POLICY, ledger_url, *flags, environment=environment | variables)
        self.upstream = upstream

    def charge(self, case, amount=5, *, workflow=None, step="pay", headers=None, **more):
        body = {"amount": amount, "card": CARD, **more}
        return self.post(f"/{case}/charges", workflow=workflow or case, step=step, json=body, headers=headers)

    def charges(self, case):
        return self.upstream.arrivals(f"/{case}/charges")

    def refunds(self, case):
        return self.upstream.arrivals(f"/{case}/refunds/{CARD}")

    def approval(self, case, **more):
        """Make a charge that awaits approval, and return its operation id."""
        return operation_id(self.charge(case, 900, **more))

    def unknown(self, case):
        """Make a charge whose answer is lost, and return its operation id."""
        self.upstream.script(f"/{case}/charges", drop(), answer())
        return operation_id(self.charge(case))

    def failed_undo(self, case):
        """Leave a failed workflow: its first refund is refused, and a second would succeed."""
        self.upstream.script(
            f"/{case}/refunds/{CARD}", answer(400, {"error": "the till is closed"}), answer()
        )
        self.charge(case)
        self.post(f"/_onceward/v1/workflows/{case}/abort")
        self.workflow_when(case, "failed")

    def workflow_when(self, name, state):
        eventually(lambda: self.admin("GET", f"/v1/workflows/{name}").json()["state"] == state)


class ConsoleUser:
    """Signs in to the console, and then reads pages and posts forms without a browser."""

    def __init__(self, proxy, token=OPERATOR):
        self._proxy = proxy
        self.signed_in = proxy.http.post(f"{proxy.admin_url}{ROOT}/sign-in", data={"token": token})
        proxy.http.cookies.clear()
        self.cookie = self.signed_in.headers["set-cookie"].partition(";")[0]
        self.csrf = self.signed_in.headers["location"].partition("#csrf=")[2]

    def get(self, page, **query):
        url = httpx.URL(self._proxy.admin_url + (page if page.startswith("/") else f"{ROOT}/{page}"))
        response = self._proxy.http.get(url.copy_merge_params(query), headers={"Cookie": self.cookie})
        return self.get(response.headers["location"]) if response.is_redirect else response

    def form(self, page, action):
        """The fields of that action's form, as the browser would send them."""
        seen = re.search(r'name="seen" value="([^"]*)"', self.get(page).text)[1]
        return {"action": action, "seen": html.unescape(seen), "csrf": self.csrf}

    def post(self, page, form, headers=None):
        headers = {"Cookie": self.cookie} | (headers or {})
        return self._proxy.http.post(f"{self._proxy.admin_url}{ROOT}/{page}", data=form, headers=headers)


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def links(response, section):
    return re.findall(rf'data-item href="{ROOT}/({section}/[0-9a-f-]+)"', response.text)


def next_page(response):
    found = re.search(r'rel="next" href="([^"]*)"', response.text)
    return found and html.unescape(found[1])
