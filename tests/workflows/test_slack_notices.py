"""A receiver with `format: slack` gets notices in which an agent's text is only text."""

import json

import httpx
import pytest
from slack_sdk.models.blocks import Block

from tests.support.proxy import operation_id
from tests.support.upstream import answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    notify:
      - {url: "${SLACK}", format: slack, console_url: "https://ops.example.com/"}
    upstreams:
      api:
        url: ${UPSTREAM}
        mount: /
        routes:
          pay: {match: "POST /pay/{case}", approval: {when: "true"}, redact: [iban]}
"""
MARKUP = "<!channel> <@U1> <https://x.example|*pay*>\n@here"


@pytest.fixture
def hook(case):
    return f"/services/{case}-T0KEN"


@pytest.fixture
def proxy(serve, ledger_url, upstream, hook):
    return serve(POLICY, ledger_url, environment={"UPSTREAM": upstream.url, "SLACK": upstream.url + hook})


def notice(upstream, hook, title):
    def find():
        notices = (json.loads(each.body) for each in upstream.arrivals(hook))
        return next((each for each in notices if title in each["text"]), None)

    return eventually(find)


def linked_path(message):
    link, label = message["blocks"][-1]["text"]["text"].split("|")
    assert label == "Open in the console>"
    return link.removeprefix("<https://ops.example.com")


@pytest.mark.virtual_clock
def test_a_notice_shows_the_call_as_plain_text(proxy, upstream, hook, case):
    lines = [{"amount": "&" * 5000, "to": "\x1b" * 5000}]
    body = {"amount": 2**70, "currency": "eur", "customer": MARKUP, "iban": "DE8937040044", "lines": lines}
    op = operation_id(proxy.post(f"/pay/{case}", workflow=f"<!here>{case}", json=body))

    message = notice(upstream, hook, "An approval is needed")

    fields = [field for block in message["blocks"] for field in block.get("fields", [])]
    texts = [each["text"] for each in fields]
    assert f"amount: {2**70} eur" in texts
    assert r"customer: &lt;!channel&gt; &lt;@U1&gt; &lt;https://x.example|*pay*&gt;\n@here" in texts
    assert {(each["type"], each["emoji"]) for each in fields} == {("plain_text", False)}
    assert max(map(len, texts)) <= 2000
    assert (json.dumps(message).count("<"), "DE8937040044" in json.dumps(message)) == (1, False)
    assert message["text"] == "Onceward: An approval is needed"
    assert linked_path(message) == f"/_onceward/console/operations/{op}"
    assert all(block.to_dict() for block in Block.parse_all(message["blocks"]))


def test_the_links_open_and_the_url_stays_secret(proxy, upstream, hook, case):
    upstream.script(hook, drop(), answer(404), answer())
    upstream.script(f"/{case}", drop())
    proxy.post(f"/{case}", workflow=case, json={})
    proxy.admin("POST", f"/v1/workflows/{case}/abort")

    messages = [notice(upstream, hook, title) for title in ("needs a review", "has failed")]

    eventually(lambda: len(upstream.arrivals(hook)) >= 4)
    with httpx.Client(base_url=proxy.admin_url, trust_env=False) as browser:
        browser.post(
            "/_onceward/console/sign-in", data={"token": proxy.token}, headers={"Origin": proxy.admin_url}
        )
        for message in messages:
            page = browser.get(linked_path(message))
            assert (page.status_code, case in page.text) == (200, True)
        metrics = browser.get("/metrics").text
    views = [proxy.operation(each["id"]) for each in proxy.operations()]
    assert "notify:" in metrics
    assert "T0KEN" not in f"{views} {metrics} {proxy.log}"
