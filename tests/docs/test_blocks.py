"""Every shell and Python block of the manual is run here, or is in `NOT_RUN` with its reason."""

import json
import re
import shutil
from contextlib import closing

import pytest

from tests.docs.pages import PAGES, ROOT, RUNNABLE, all_blocks, blocks, the_block
from tests.docs.reader import Reader, shows
from tests.support.upstream import Upstream, answer, drop
from tests.support.waiting import eventually
from tests.upstream.authority import Authority

CLUSTER = "It needs a cluster that runs pods. tests/deploy installs the charts on an API server."
ENGINE = "It needs a container engine. tests/deploy runs the image and the Compose file's commands."
NOT_RUN = {
    ("deployment.md", "docker build"): ENGINE,
    ("deployment.md", "helm test"): CLUSTER,
    ("deployment.md", "helm upgrade"): CLUSTER,
    ("deployment.md", "kubectl apply"): CLUSTER,
    ("deployment.md", "helm install shop"): CLUSTER,
    ("deployment.md", "systemctl"): "It needs root and systemd. tests/deploy runs the unit's command.",
    ("deployment.md", "docker compose"): ENGINE,
    ("performance.md", "make bench"): "It needs an idle machine for many minutes.",
}
FOLLOWED = {}
"""How many blocks each page's test runs, so that a new block is noticed without the slow tests."""

TOKEN = "0123456789abcdef" * 2
SHOP = """
version: 1
upstreams:
  shop:
    url: https://shop.example.com
    defaults: {provider_key: {header: Idempotency-Key, ttl: 23h}}
"""
PAYMENTS = """
version: 1
upstreams:
  payments:
    url: http://127.0.0.1:8472
    defaults: {provider_key: {header: Idempotency-Key, ttl: 23h}}
    routes:
      charge:
        match: POST /v1/charges
        undo: {method: POST, path: /v1/refunds, form: {charge: "{{ response.body.id }}"}}
"""
APPROVALS = """
version: 1
upstreams:
  shop: {url: "https://shop.example.com", mount: /, routes: {refund: {match: POST /refunds, approval: {}}}}
"""
TRIPS = """
version: 1
upstreams:
  default: {url: "http://127.0.0.1:8472", mount: /}
  flights: {url: "https://trips.example.com/flights"}
  hotels: {url: "https://trips.example.com/hotels"}
  tools: {url: "${TOOLS}", protocol: mcp}
"""


def follows(page, *, blocks):
    FOLLOWED[page] = blocks
    return pytest.mark.parametrize("page", [page], indirect=True)


def to_run(page):
    excused = [the_block(page, words, *RUNNABLE) for name, words in NOT_RUN if name == page]
    return [block for block in blocks(page, *RUNNABLE) if block not in excused]


@pytest.fixture
def page(request, tmp_path):
    with Upstream() as upstream, Reader(request.param, to_run(request.param), tmp_path, upstream) as reader:
        yield reader
        assert [str(block) for block in reader.unread] == []


@pytest.fixture
def shop():
    from tests.mcp.shop import Shop  # The SDK takes a second to load.

    with Shop() as running:
        yield running


def test_each_block_is_run_or_has_its_reason():
    assert {page: len(to_run(page)) for page in PAGES if to_run(page)} == FOLLOWED
    assert {page for page, _ in NOT_RUN} <= set(PAGES)


def test_no_block_escapes_under_another_language():
    known = {*RUNNABLE, "yaml", "json", "text", "mermaid", "ts"}  # tests/functions runs the TypeScript.

    others = [block for block in all_blocks() if block.language not in known]

    assert [str(block) for block in others if "→" not in block.text] == [], "only a sketch may have none"


@pytest.mark.parametrize(
    ("shown", "expected"),
    [("b 2\n", True), ("a …\nb 2\n", True), ("a 1\n…\nd\n", True), ("b\n", False), ("b 2\na 1\n", False)],
)
def test_shown_output_is_whole_lines_in_order(shown, expected):
    assert shows("a 1\nb 2\nc\nd\n", shown) is expected


@pytest.mark.slow
@pytest.mark.timeout(600)
@follows("README.md", blocks=1)
def test_the_readme_in_a_clean_copy(page):
    for name in ("Makefile", "pyproject.toml", "README.md", "requirements.txt"):
        shutil.copy(ROOT / name, page.folder)
    shutil.copytree(ROOT / "src", page.folder / "src")

    assert "2 charges for order-1" in page.run("make demo", without="make test")
    assert page.shell(". .venv/bin/activate; command -v onceward").startswith(str(page.folder))


@follows("http.md", blocks=2)
def test_guarding_an_api_with_no_policy_and_then_with_one(page):
    page.run("onceward serve")
    assert ["idempotent-replayed" in each for each in (page.run("curl"), page.again())] == [False, True]

    page.shell("kill $!; wait $!")
    page.save("version: 1")
    page.serve()

    assert "idempotent-replayed" in page.again()
    assert [page.http.post("/v1/search").json() for _ in range(2)] == [{"n": 1}, {"n": 2}]
    assert [each.headers["Authorization"] for each in page.upstream.arrivals("/v1/charges")] == [
        "Bearer my-key"
    ]


@follows("run.md", blocks=1)
def test_a_program_that_crashes_after_its_charge(page):
    printed = page.run("onceward run")

    assert printed == '{"n": 1}It failed.\n{"n": 1}It failed again.\n'
    assert len(page.upstream.arrivals("/v1/charges")) == 1


@follows("quickstart.md", blocks=7)
def test_the_quickstart(page):
    page.run("onceward serve --upstream")
    assert page.run("order-1").count("idempotent-replayed: true") == 1
    assert '"changed":["amount"]' in page.run("order-2")
    assert re.search(r"outcome_unknown.*unknown \(review\)", page.run("order-3"), re.S)
    page.save("version: 1")
    assert re.search(r"The policy is valid.*key fields +amount, customer", page.run("policy check"), re.S)
    page.run("onceward serve --policy")
    assert '"paid":true' in page.run("order-4")
    assert [page.effects(f"cus_{number}") for number in range(1, 5)] == [1, 1, 1, 1]


@pytest.mark.slow
@pytest.mark.timeout(600)
@follows("own-api.md", blocks=7)
def test_protecting_kinto(page):
    """The page shows Kinto's own count after each step."""
    page.run("kinto start")
    assert '"id":"agent"' in page.run("/v1/accounts")
    page.save("upstreams:")
    page.run("onceward serve")
    page.run("kill -STOP")
    page.run("operations approve")
    page.run("/abort")
    page.save("calls:", "orders.yaml")
    page.run("onceward drill")


@pytest.mark.slow
@follows("recovery.md", blocks=1)
def test_asking_about_a_write_that_a_probe_found(page):
    page.save("stamp: metadata.op")
    page.serve()
    page.upstream.script("/orders", drop())
    page.upstream.script("/orders/R1", answer(body={"reference": "R1"}))
    lost = page.http.post("/_w/order-1/shop/orders", json={"reference": "R1"}, headers={"Prefer": "wait=0"})
    page.export(ID=lost.headers["onceward-operation"])

    assert re.match(r'\{"reference":"R1"\}.*"present":true', page.run("/verify"), re.S)
    assert len(page.upstream.arrivals("/orders")) == 1


@pytest.mark.slow
@follows("approvals.md", blocks=2)
def test_a_delayed_write_and_an_approval(page):
    page.export(SHOP_KEY="key", ONCEWARD_OPERATOR_TOKEN=TOKEN)
    page.save("version: 1")
    page.serve()

    assert re.search(r"202 Accepted.*location: /_onceward/v1/operations/", page.run("/shop/emails"), re.S)
    assert len(page.upstream.wait_for("/emails")) == 1

    held = page.http.post("/_w/order-1/shop/refunds", json={"charge": "ch_1", "amount": 60000})
    assert (held.json()["code"], page.upstream.arrivals("/refunds")) == ("approval_required", [])
    page.export(ID=held.headers["onceward-operation"])
    assert "60000" in page.run("operations approve")
    assert len(page.upstream.wait_for("/refunds")) == 1


@pytest.mark.slow
@follows("workflows.md", blocks=3)
def test_the_sagas_a_plan_and_a_constraint(page):
    page.copy_examples()
    printed = page.run("order_saga.py")
    assert [shows(printed, each.text) for each in blocks("workflows.md", "text")] == [True]

    page.export(SHOP_URL=page.upstream.url, PAYMENTS_URL=page.upstream.url)
    page.serve("--policy examples/policy.yaml")
    page.upstream.script("/stock", answer(201, {"id": "st_1"}))
    assert '"state":"committed"' in page.run("order-4/run")
    assert [each.json() for each in page.upstream.arrivals("/couriers")] == [{"parcel": "st_1"}]

    page.run("constraints")
    answers = [page.http.post("/_w/order-5/payments/v1/charges", data={"amount": n}) for n in (5001, 5000)]
    assert [each.status_code for each in answers] == [403, 200]


@pytest.mark.slow
@follows("gates.md", blocks=2)
def test_an_open_breaker_and_recorded_model_calls(page):
    page.save("breaker:")
    page.serve()
    page.upstream.script("/find", answer(500))
    assert [page.http.get("/search/find").status_code for _ in range(6)] == [500] * 5 + [503]
    page.run("/upstreams")

    page.export(OPENAI_API_KEY="key", ANTHROPIC_API_KEY="key")
    page.save("preset: openai")
    page.serve("--policy policy.yaml --ledger sqlite:///models.db")
    page.run("import OpenAI")
    prompt = {"model": "m", "messages": [{"role": "user", "content": "Plan the trip."}]}
    with page.names["gpt"] as gpt, page.names["claude"] as claude:
        for _ in range(2):
            gpt.chat.completions.create(**prompt)
            claude.messages.create(**prompt, max_tokens=9)
    assert [len(page.upstream.arrivals(path)) for path in ("/v1/chat/completions", "/v1/messages")] == [1, 1]


@pytest.mark.slow
@follows("python-client.md", blocks=9)
async def test_the_python_client(page, shop, capsys):
    from mcp import Client as McpClient

    page.run("onceward serve --upstream")
    page.run("import Client, workflow")
    page.again()
    once, again = capsys.readouterr().out.split()
    assert once == again
    page.run("deposit")
    page.run("except NotYet")
    page.run("with again(refusal)")
    page.again()
    assert page.effects("cus_5") == 2

    page.shell("kill $!; wait $!")
    page.write("policy.yaml", TRIPS)
    page.export(TOOLS=shop.url)
    page.serve()
    with closing(page.names["proxy"]) as proxy:
        page.names |= {"flight": {}, "hotel": {}, "book_a_hotel": lambda: proxy.post("/hotels")}
        page.run("trip-77")
        page.run("proxy.child")
        page.run("proxy.attach")
    for name in ("trip-77", "trip-78", "trip-78%2Fhotel"):
        assert page.http.get(f"/_onceward/v1/workflows/{name}").json()["state"] == "committed"
    assert [len(page.upstream.arrivals(path)) for path in ("/flights", "/hotels")] == [1, 2]
    assert page.names["response"].headers["idempotent-replayed"] == "true"
    assert [page.effects(f"cus_{number}") for number in (1, 2, 3)] == [1, 1, 1]

    async with McpClient(f"{page.url}/tools") as page.names["tools"]:
        await page.run("mcp_meta")
        await page.again()
    assert len(shop.charges["cus_4"]) == 1


@pytest.mark.slow
@follows("frameworks.md", blocks=3)
def test_a_tool_for_a_model_and_the_langgraph_recipe(page):
    sent = []
    page.names["deliver"] = lambda *mail: sent.append(mail)
    page.run("@for_model")
    with page.names["guard"], page.names["workflow"]("order-1042"):
        arguments = {"to": "a@example.com", "subject": "Your receipt"}
        results = [page.names["send_mail"].invoke(arguments) for _ in range(2)]
    assert len(sent) == 1
    assert ["onceward_again" in each for each in results] == [False, True]

    page.copy_examples()
    page.export(LANGSMITH_TRACING="false", LANGCHAIN_TRACING_V2="false")
    page.run("examples/frameworks/policy.yaml")
    assert re.match(r"Ship it\?\n.*a person said: yes\n", page.run("with_langgraph.py"), re.S)
    assert page.effects("cus_1") == 1


@pytest.mark.slow
@follows("mcp-http.md", blocks=1)
async def test_an_mcp_retry(page, shop):
    page.places["http://127.0.0.1:8000/mcp"] = shop.url
    page.write("policy.yaml", blocks("mcp-http.md", "yaml")[0].text)
    page.serve()

    await page.run("call_tool")

    assert len(shop.charges["cus_1"]) == 1


@pytest.mark.slow
@follows("mcp-stdio.md", blocks=2)
def test_wrapping_a_clients_server_and_restoring_it(page):
    page.shell(
        "unset XDG_CONFIG_HOME APPDATA LOCALAPPDATA CLAUDE_CONFIG_DIR CODEX_HOME; mkdir -p home/.cursor"
    )
    page.export(HOME=str(page.folder / "home"))
    file, [original] = page.folder / "home/.cursor/mcp.json", blocks("mcp-stdio.md", "json")
    file.write_text(original.text)

    page.run("mcp install")
    assert '"--", "npx", "-y"' in file.read_text()
    page.run("mcp uninstall")

    assert file.read_text() == original.text


@pytest.mark.slow
@follows("presets.md", blocks=4)
def test_each_providers_sdk_reaches_it_through_its_preset(page, monkeypatch):
    import resend

    for name in ("api_url", "api_key"):
        monkeypatch.setattr(resend, name, getattr(resend, name))
    page.export(STRIPE_KEY="key", GITHUB_TOKEN="key", SLACK_TOKEN="key", RESEND_KEY="key")
    page.upstream.script("/chat.postMessage", answer(body={"ok": True}))
    mail = {"from": "a@example.com", "to": "b@example.com", "subject": "Hi", "text": "Hi"}
    charge = {"amount": 500, "currency": "usd", "customer": "cus_123"}
    calls = {
        "stripe": ("/v1/charges", lambda: page.names["client"].v1.charges.create(charge)),
        "github": ("/user/repos", lambda: page.names["github"].get_user().create_repo("shop")),
        "slack": ("/chat.postMessage", lambda: page.names["slack"].chat_postMessage(channel="C1", text="Hi")),
        "resend": ("/emails", lambda: resend.Emails.send(mail)),
    }

    for preset, (path, call) in calls.items():
        [policy, *_] = [each for each in blocks("presets.md", "yaml") if f"preset: {preset}" in each.text]
        page.write("policy.yaml", policy.text)
        page.serve(f"--policy policy.yaml --ledger sqlite:///{preset}.db")
        page.run(f"/{preset}")
        call()
        call()
        assert [each.headers["Authorization"] for each in page.upstream.arrivals(path)] == ["Bearer key"]


@pytest.mark.slow
@follows("importing.md", blocks=2)
def test_each_way_to_import(page, shop):
    page.places["http://127.0.0.1:8000/mcp"] = shop.url
    page.write("openapi.yaml", "{openapi: 3.1.0, paths: {/orders: {post: {}}}}")
    page.write("server.py", "from mcp.server.mcpserver import MCPServer; MCPServer('shop').run()")
    page.write("tools.json", json.dumps({"tools": [{"name": "create_order", "inputSchema": {}}]}))

    assert re.search(r"create_order.*The policy is valid", page.run("policy import"), re.S)
    assert shop.seen
    page.serve("--upstream", page.upstream.url)
    page.http.post("/_w/order-1/payments")
    page.run("policy draft")
    assert 'match: "POST /payments"' in (page.folder / "policy.yaml").read_text()


@pytest.mark.slow
@pytest.mark.timeout(600)
@follows("drills.md", blocks=1)
def test_both_kinds_of_drill(page):
    page.shell("onceward mock-payments --honour-keys &")
    page.write("policy.yaml", PAYMENTS)
    page.save("path: /v1/charges", "order.yaml")

    assert re.findall(r"(\d+) passed, 0 failed", page.run("onceward drill")) == ["39", "11"]


@follows("adopting.md", blocks=11)
def test_adopting_it_through_to_a_rollback(page):
    page.run("cat > agent.sh")
    page.run("serve --observe")
    page.run("order-2")
    assert [page.effects("order-1"), page.effects("order-2")] == [1, 2]
    page.run("onceward report")
    assert "succeeded" in page.run("operations resolve")
    assert "The policy is valid" in page.run("policy draft")
    page.run("onceward drill")
    assert page.effects("order-3") == 4  # One for each task that the drill gave the agent.
    page.run("serve --policy")
    page.run("order-4")
    assert [page.effects("order-1"), page.effects("order-4")] == [1, 1]
    page.run("kill -HUP")
    assert page.effects("order-4") == 2
    assert page.run("--state").count("There are no such operations.") == 3


@follows("mock-payments.md", blocks=2)
def test_the_mock_charges_twice_when_a_reply_is_lost(page):
    page.run("onceward mock-payments")

    assert '"count":2' in page.run("lost_reply").replace(" ", "")
    [fault] = blocks("mock-payments.md", "json")
    assert page.http.post(f"{page.mock_url}/_mock/faults", content=fault.text).is_success


@pytest.mark.slow
@follows("postgres.md", blocks=2)
def test_a_list_of_hosts_over_tls_and_a_role_with_few_rights(page, own_postgres):
    authority = Authority(page.folder, "ca")
    cert, key = map(own_postgres.adopt, authority.issue("localhost"))
    own_postgres.configure(ssl_cert_file=cert, ssl_key_file=key, ssl="on")
    for statement in ("ROLE owner LOGIN", "ROLE onceward LOGIN", "DATABASE onceward OWNER owner"):
        own_postgres.execute(own_postgres.url(), f"CREATE {statement}")
    host, programs = f"localhost:{own_postgres.port}", own_postgres.programs
    libraries = programs.environment().get("LD_LIBRARY_PATH", "")
    page.shell(f"psql() {{ LD_LIBRARY_PATH='{libraries}' '{programs.bin}/psql' \"$@\"; }}")
    page.places = {
        "db1:5432,db2:5432": f"{host},{host}",
        "@db1/": f"@{host}/",
        "/etc/onceward/ca.pem": str(authority.cert),
    }
    page.write("policy.yaml", SHOP)

    page.unread.reverse()  # The role that serves may not create the tables.
    page.run("ledger migrate")
    page.run("onceward serve")

    assert [page.http.post("/_w/order-1/shop/orders").json() for _ in range(2)] == [{"n": 1}] * 2


@pytest.mark.slow
@follows("ledger.md", blocks=4)
def test_verifying_exporting_pruning_and_moving_to_postgres(page, postgres):
    page.places["postgresql://onceward@db/onceward"] = postgres.create_database()
    page.write("policy.yaml", SHOP + the_block("ledger.md", "retention:").text)
    page.serve()
    written = page.http.post("/_w/order-1/shop/orders").headers["onceward-operation"]
    page.shell("kill $served; wait $served")
    page.export(HEAD=json.loads(page.shell("onceward audit verify --json"))["head"])

    assert page.run("audit verify").count("Head:") == 2
    page.run("audit export")
    page.run("ledger prune")
    page.run("ledger copy")

    events = [json.loads(line) for line in (page.folder / "events.jsonl").read_text().splitlines()]
    assert [each["state"] for each in events if each["operation"] == written] == ["in_flight", "succeeded"]
    assert (page.folder / "events.csv").read_text().count(f'"{written}","order-1"') == 2
    assert [page.http.post(f"/_w/order-{n}/shop/orders").json() for n in (1, 2)] == [{"n": 1}, {"n": 2}]


@pytest.mark.slow
@follows("monitoring.md", blocks=1)
def test_traces_reach_a_collector(page):
    page.places["http://127.0.0.1:4318"] = page.upstream.url
    page.write("policy.yaml", SHOP)
    page.run("OTEL_EXPORTER_OTLP_ENDPOINT")

    page.http.post("/_w/order-1/shop/orders")

    eventually(lambda: any(b"write shop" in each.body for each in page.upstream.arrivals("/v1/traces")))


@pytest.mark.slow
@follows("runbook.md", blocks=4)
def test_resolving_searching_deciding_in_bulk_and_holding(page):
    page.export(ONCEWARD_OPERATOR_TOKEN=TOKEN)
    page.write("policy.yaml", APPROVALS)
    page.serve()
    for path in ("/charges", "/wages"):
        page.upstream.script(path, drop())
    page.export(ID=page.http.post("/_w/lost/charges", json={"amount": 5}).headers["onceward-operation"][:6])
    page.http.post("/_w/payroll/wages")
    for short_id, customer in {"3f9a0c27": "cus_4QFJ", "b41d77e0": "cus_other"}.items():
        held = page.http.post(f"/_w/{short_id}/refunds", json={"customer": customer})
        page.places[short_id] = held.headers["onceward-operation"][:8]

    assert "unknown (review)" in page.run("operations resolve")
    assert re.findall(r"customer=\w+", page.run("--q")) == ["customer=cus_4QFJ"]
    assert re.findall(r"(\d) done", page.run("operations approve")) == ["2", "1"]
    assert len(page.upstream.wait_for("/refunds", 2)) == 2
    page.run("ledger hold")

    assert page.http.post("/_w/lost/charges", json={"amount": 5}).json() == {"id": "ch_1"}
    assert page.http.post("/_w/next/orders").is_success
    assert len(page.upstream.arrivals("/charges")) == 1


@follows("functions.md", blocks=2)
def test_guarding_functions(page):
    try:
        page.run("send_mail")
        assert page.names["outbox"] == {"a@example.com": "Your receipt"}
        page.names["guard"].close()
        page.again()
        assert page.names["outbox"] == {}
        page.run("find_booking")
        assert page.names["bookings"] == {}
        assert "is compensated" in page.names["guard"].brief("trip-7")
    finally:
        page.names["guard"].close()
