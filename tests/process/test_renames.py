"""A renamed upstream or caller: `serve` refuses until the policy or the operator says what became of it."""

import json
import shlex

import pytest

from onceward.cli.shared.output import BAD_USAGE, CHECK_FAILED
from onceward.drills.proxy_process import ProxyFailed
from tests.console.support import ConsoleUser, text_of
from tests.formats.recordings import folder_of, load
from tests.formats.stage import read_runs, secret_keys
from tests.mcp.calling import HEADERS, tool_call
from tests.process.command import refused
from tests.process.ledgers import contents, only_on, query, quick_on
from tests.process.steps import effects, is_replay
from tests.support.forking import run_onceward
from tests.support.proxy import refusal
from tests.support.upstream import Upstream, answer, drop
from tests.support.waiting import eventually

pytestmark = pytest.mark.long_module

slow = pytest.mark.slow

TOKEN, OTHER_TOKEN = "a" * 32, "b" * 32
AS_CALLER = {"Onceward-Token": TOKEN}


def policy(upstreams, callers=None):
    return json.dumps({"version": 1, "upstreams": upstreams} | ({"callers": callers} if callers else {}))


def at_root(upstream, name="api", **settings):
    return {name: {"url": upstream.url, "mount": "/", **settings}}


def caller(name, token=TOKEN, **settings):
    return {name: {"token": token, **settings}}


def write(proxy, case, mount="", **options):
    return proxy.post(f"{mount}/{case}", workflow=case, json={}, headers=AS_CALLER, **options)


def onceward(ledger_url, *words):
    return run_onceward(*words[:2], "--ledger", ledger_url, *words[2:])


def follow(sentence, ledger_url):
    """Runs the command that a refusal names."""
    [command] = [span for span in sentence.split("`") if span.startswith("onceward ")]
    words = [ledger_url if word == "URL" else word for word in shlex.split(command)]
    done = run_onceward(*words[1:])
    assert done.returncode == 0, done.stderr


@pytest.fixture
def refuse(tmp_path, ledger_url):
    """The sentence with which this policy is refused. The ledger must be left as it was."""

    def refuse(text, expected_status=BAD_USAGE):
        (tmp_path / "refused.yaml").write_text(text)
        before = contents(ledger_url)
        status, sentence = refused(tmp_path, "--policy", "refused.yaml", "--ledger", ledger_url)
        assert (status, contents(ledger_url)) == (expected_status, before)
        return sentence

    return refuse


@pytest.fixture
def written(serve, ledger_url, case):
    """A proxy that has made one write under this policy, and has stopped."""

    def written(text, *flags, mount=""):
        proxy = serve(text, ledger_url, *flags)
        write(proxy, case, mount).raise_for_status()
        assert proxy.stop() == 0
        return proxy

    return written


@pytest.mark.quick_on_sqlite
def test_from_one_url_to_a_policy_is_a_rename(written, refuse, serve, upstream, ledger_url, case):
    written(None, "--upstream", upstream.url)

    sentence = refuse(policy({"shop": {"url": upstream.url}}))
    proxy = serve(policy({"shop": {"url": upstream.url, "was": "default"}}), ledger_url)

    assert "`was: default`" in sentence
    assert "`onceward ledger retire default --ledger " in sentence
    assert (is_replay(write(proxy, case, "/shop")), effects(upstream, case), proxy.log()) == (True, 1, "")


@quick_on("postgres")
def test_callers_over_anonymous_writes(written, refuse, upstream, case):
    proxy = written(policy(at_root(upstream)))

    sentence = refuse(policy(at_root(upstream), caller("ann")))
    proxy.restart(policy(at_root(upstream), caller("ann", was="") | caller("bob", OTHER_TOKEN)))

    assert '`was: ""`' in sentence
    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (True, 1)
    assert refusal(proxy.post(f"/{case}", workflow=case, json={}))[:2] == (401, "unauthenticated")
    other = proxy.get(f"/_onceward/v1/workflows/{case}", headers={"Onceward-Token": OTHER_TOKEN})
    assert other.status_code == 404
    assert [op["caller"] for op in proxy.operations(workflow=case)] == ["ann"]
    assert proxy.admin("GET", f"/v1/workflows/{case}").json()["caller"] == "ann"


@quick_on("sqlite")
def test_a_name_that_left_with_no_writes_is_new_when_it_comes_back(
    serve, written, refuse, upstream, ledger_url
):
    earlier = policy(at_root(upstream), caller("ann"))
    serve(earlier, ledger_url).stop()
    written(policy(at_root(upstream)))

    assert '`was: ""`' in refuse(earlier)


@slow
def test_callers_removed_over_named_writes(written, refuse, upstream, ledger_url, case):
    proxy = written(policy(at_root(upstream)))
    proxy.restart(policy(at_root(upstream), caller("ann", was="") | caller("bob", OTHER_TOKEN)))
    proxy.post("/other", workflow=case, headers={"Onceward-Token": OTHER_TOKEN}).raise_for_status()
    proxy.stop()

    sentence = refuse(policy(at_root(upstream)))
    follow(sentence, ledger_url)
    proxy.restart(policy(at_root(upstream)))

    assert "`bob`" in sentence
    assert "put `callers` back" in sentence
    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (True, 1)


@slow
def test_callers_may_be_added_where_nothing_was_written(serve, upstream, ledger_url):
    proxy = serve(policy(at_root(upstream)), ledger_url)

    proxy.restart(policy(at_root(upstream, "shop"), caller("ann")))

    assert proxy.log() == ""


@slow
def test_a_second_rename_a_misspelt_was_and_a_deleted_one(written, refuse, upstream, case):
    proxy = written(policy(at_root(upstream), caller("ann")))
    proxy.restart(policy(at_root(upstream, "second", was="api"), caller("anne", was="ann")))
    proxy.stop()

    for upstreams, callers, cure in [
        (at_root(upstream, "second"), caller("anne", was="ann"), "give it `was: api`"),
        (at_root(upstream, "second", was="api"), caller("anne"), "give it `was: ann`"),
        (at_root(upstream, "third", was="second"), caller("ann"), "knows only `api`"),
        (at_root(upstream, "third", was="apu"), caller("ann"), "write `was: api`"),
        (at_root(upstream), caller("anna", was="an"), "knows only `ann`"),
        (at_root(upstream), caller("anna", was=""), "knows only `ann`"),
    ]:
        assert cure in refuse(policy(upstreams, callers))
    proxy.restart(policy(at_root(upstream, "third", was="api"), caller("anna", was="ann")))

    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (True, 1)


@slow
def test_a_rename_in_two_steps(written, refuse, upstream, case):
    proxy = written(policy(at_root(upstream)))
    proxy.restart(policy(at_root(upstream) | {"shop": {"url": upstream.url}}))
    proxy.stop()

    assert "`was: api`" in refuse(policy(at_root(upstream, "shop")))
    proxy.restart(policy(at_root(upstream, "shop", was="api")))
    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (True, 1)
    proxy.stop()
    assert "`was: api`" in refuse(policy(at_root(upstream, "third", was="shop")))


@slow
def test_a_was_may_not_hide_the_new_names_own_writes(written, refuse, upstream, ledger_url, case):
    proxy = written(policy(at_root(upstream) | {"shop": {"url": upstream.url}}))
    proxy.start()
    write(proxy, f"{case}-own", "/shop").raise_for_status()
    proxy.stop()
    renamed = policy(at_root(upstream, "shop", was="api"))

    follow(sentence := refuse(renamed), ledger_url)
    proxy.restart(renamed)

    assert "`onceward ledger retire shop --ledger " in sentence
    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (True, 1)


@slow
def test_swapped_names_are_told_by_their_origins(written, refuse, upstream, case):
    with Upstream() as other:
        shop, mail = {"url": upstream.url}, {"url": other.url}
        proxy = written(policy({"a": shop, "b": mail}), mount="/a")

        assert "back to `a`" in refuse(policy({"a": mail, "b": shop}))
        assert "back to `a`" in refuse(policy({"a": mail, "c": shop}))
        proxy.restart(policy({"a": shop | {"mount": "/b"}, "b": mail | {"mount": "/a"}}))

        assert (is_replay(write(proxy, case, "/b")), effects(upstream, case)) == (True, 1)


@slow
def test_an_upstream_that_only_leaves_is_warned_of(written, upstream):
    proxy = written(policy(at_root(upstream) | {"search": {"url": upstream.url}}))

    proxy.restart(policy({"search": {"url": upstream.url}}))

    assert "`onceward ledger retire api --ledger " in proxy.log()


@slow
def test_old_and_new_policies_run_side_by_side(serve, upstream, ledger_url, case):
    old = serve(policy(at_root(upstream)), ledger_url)
    new = serve(policy({"shop": {"url": upstream.url, "was": "api"}}, caller("ann", was="")), ledger_url)
    first = [write(old, f"{case}-1"), write(new, f"{case}-2", "/shop")]

    old.restart()
    new.restart()
    retries = [write(new, f"{case}-1", "/shop"), write(old, f"{case}-2")]

    assert list(map(is_replay, first + retries)) == [False, False, True, True]
    assert (effects(upstream, f"{case}-1"), effects(upstream, f"{case}-2")) == (1, 1)


@quick_on("sqlite")
def test_retiring_waits_for_unsettled_work_and_is_audited(serve, refuse, upstream, ledger_url, case):
    proxy = serve(policy(at_root(upstream)), ledger_url)
    upstream.script(f"/{case}", drop(), answer())
    lost = write(proxy, case)

    early = onceward(ledger_url, "ledger", "retire", "api")
    proxy.decide(lost, "resolve", outcome="succeeded").raise_for_status()
    proxy.stop()
    follow(refuse(policy(at_root(upstream, "shop"))), ledger_url)
    proxy.restart(policy(at_root(upstream, "shop")))

    assert (early.returncode, "unsettled work (operations: 1;" in early.stderr) == (1, True)
    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (False, 2)
    [(detail,)] = query(ledger_url, "SELECT detail FROM onceward_events WHERE type = 'retired'")
    assert json.loads(detail) == {"upstream": "api"}


@slow
def test_a_retired_name_that_is_served_again_is_guarded_again(written, refuse, upstream, ledger_url, case):
    proxy = written(policy(at_root(upstream)))
    unknown = onceward(ledger_url, "ledger", "retire", "apu")
    for name in ("api", ""):
        assert onceward(ledger_url, "ledger", "retire", name).returncode == 0

    proxy.start()
    assert is_replay(write(proxy, case))
    proxy.stop()

    assert (unknown.returncode, "upstreams: `api`" in unknown.stderr) == (1, True)
    assert "`was: api`" in refuse(policy(at_root(upstream, "shop")))
    assert '`was: ""`' in refuse(policy(at_root(upstream), caller("ann")))
    assert onceward(ledger_url, "audit", "verify").returncode == 0


@quick_on("sqlite")
def test_a_ledger_of_the_first_release_is_checked_before_it_is_migrated(
    refuse, upstream, ledger_url, monkeypatch
):
    load(folder_of(1), ledger_url)
    assert "ONCEWARD_SECRET_KEY" in refuse(policy(at_root(upstream, "shop")), CHECK_FAILED)
    for name, value in secret_keys(read_runs(folder_of(1))[-1]["secret_keys"]).items():
        monkeypatch.setenv(name, value)
    kept = {name: {"url": upstream.url} for name in ("fragile", "own", "tools")}

    assert "`was: shop`" in refuse(policy(kept | at_root(upstream)))
    assert '`was: ""`' in refuse(policy(kept | at_root(upstream, was="shop"), caller("ann")))
    assert "unsettled" in onceward(ledger_url, "ledger", "retire", "shop").stderr
    assert query(ledger_url, "SELECT max(version) FROM onceward_migrations") == [(1,)]
    assert onceward(ledger_url, "ledger", "retire", "agent").returncode == 0


@slow
@only_on("sqlite")
def test_names_and_origins_survive_a_copy(written, serve, upstream, ledger_url, postgres, case):
    written(policy(at_root(upstream), caller("ann")))
    target = postgres.create_database()
    serve(policy({"api": {"url": "http://127.0.0.1:9"}}), target).stop()

    assert onceward(ledger_url, "ledger", "copy", "--to", target).returncode == 0
    with pytest.raises(ProxyFailed, match="`was: api`"):
        serve(policy(at_root(upstream, "shop"), caller("ann")), target)
    proxy = serve(policy(at_root(upstream, "shop", was="api"), caller("anne", was="ann")), target)

    assert (is_replay(write(proxy, case)), effects(upstream, case)) == (True, 1)
    assert query(target, "SELECT origin FROM onceward_names WHERE kind = 'upstream'") == [(upstream.url,)]


def shop_and_bank(url, shop, bank, ann, renamed):
    """One policy, under either set of names."""

    def was(name):
        return {"was": name} if renamed else {}

    routes = {
        "order": {
            "match": "POST /{case}/orders",
            "budget": {"max_calls": 1},
            "undo": {"upstream": bank, "method": "POST", "path": "/{{ path.case }}/refunds"},
        },
        "ship": {"match": "POST /{case}/ship", "after": [f"{shop}.order"]},
        "large": {"match": "POST /{case}/large", "approval": {}},
        "keyed": {"match": "POST /{case}/keyed", "provider_key": {"header": "Idempotency-Key", "ttl": "1h"}},
        "daily": {"match": "POST /{case}/daily", "budget": {"max_calls": 1, "per": "1d"}},
    }
    upstreams = {
        shop: {"url": url, "routes": routes, "breaker": {"failures": 1000}, **was("shop")},
        bank: {"url": url, **was("bank")},
        "tools": {"url": f"{url}/mcp", "protocol": "mcp"},
    }
    return policy(upstreams, caller(ann, upstreams=[shop, bank, "tools"], **was("ann")))


@pytest.mark.virtual_clock
def test_everything_goes_on_under_was(serve, upstream, ledger_url, case):
    old = shop_and_bank(upstream.url, "shop", "bank", "ann", renamed=False)
    proxy = serve(old, ledger_url)
    proxy.http.headers.update(AS_CALLER)

    def call(mount, what, workflow=case, **body):
        return proxy.post(f"/{mount}/{case}/{what}", workflow=workflow, json=body, wait=0)

    def sent(what):
        return len(upstream.arrivals(f"/{case}/{what}"))

    def plan(name, bank):
        steps = [{"step": "pay", "upstream": bank, "method": "POST", "path": f"/{case}/{name}"}]
        return proxy.request("PUT", f"/_onceward/v1/workflows/{name}", json={"steps": steps})

    def ping(**headers):
        return proxy.post("/tools", json=tool_call("", {}) | {"method": "ping"}, headers=HEADERS | headers)

    upstream.script(
        "/mcp", answer(body={"jsonrpc": "2.0", "id": 1, "result": {}}, headers={"Mcp-Session-Id": "s1"})
    )
    session = ping().headers["mcp-session-id"]
    upstream.script(f"/{case}/keyed", drop())
    call("shop", "orders").raise_for_status()
    call("shop", "daily", "monday").raise_for_status()
    held, lost = call("shop", "large", "held"), call("shop", "keyed", "lost")
    plan("early", "bank").raise_for_status()

    proxy.restart(shop_and_bank(upstream.url, "store", "psp", "anne", renamed=True))

    assert is_replay(call("store", "orders"))
    assert call("store", "orders", more=1).json()["code"] == "budget_exceeded"
    assert call("store", "daily", "tuesday").json()["code"] == "budget_exceeded"
    assert call("store", "ship").status_code == 200
    upstream.script(f"/{case}/keyed", answer())
    proxy.decide(held, "approve").raise_for_status()
    for each in (held, lost):
        proxy.operation_when(each, state="succeeded", upstream="store", caller="anne")
    assert len({each.headers["Idempotency-Key"] for each in upstream.arrivals(f"/{case}/keyed")}) == 1
    assert plan("early", "psp").status_code == 200
    assert proxy.post("/_onceward/v1/workflows/early/run").json()["state"] == "committed"
    assert proxy.admin("POST", f"/v1/workflows/{case}/pause", params={"caller": "anne"}).json()["paused"]
    assert proxy.admin("POST", f"/v1/workflows/{case}/resume", params={"caller": "ann"}).status_code == 200
    proxy.post(f"/_onceward/v1/workflows/{case}/abort")
    eventually(lambda: sent("refunds"))
    assert ping(**{"Mcp-Session-Id": session}).status_code == 200
    assert (session != "s1", upstream.arrivals("/mcp")[-1].headers["Mcp-Session-Id"]) == (True, "s1")
    assert [sent(what) for what in ("orders", "daily", "ship", "large", "early", "refunds")] == [1] * 6

    assert {(op["caller"], op["upstream"]) for op in proxy.operations(caller="anne")} == {
        ("anne", "store"),
        ("anne", "psp"),
    }
    workflows = proxy.admin("GET", "/v1/workflows", params={"caller": "anne"}).json()["data"]
    assert {each["caller"] for each in workflows} == {"anne"}
    assert [each["name"] for each in proxy.get("/_onceward/v1/upstreams").json()["data"]] == [
        "store",
        "psp",
        "tools",
    ]
    metrics = proxy.admin("GET", "/metrics").text
    assert ('upstream="store"' in metrics, 'upstream="shop"' in metrics) == (True, False)
    visitor = ConsoleUser(proxy, proxy.token)
    for page in ("operations", "dashboard"):
        text = text_of(visitor.get(page, caller="anne"))
        assert ("on store" in text, "on shop" in text) == (True, False)
    assert "by anne" in text_of(visitor.get("workflows", caller="anne"))
    constraint = {"constraints": [{"that": "op.upstream != 'psp'"}]}
    assert "write 'bank'" in proxy.request("PUT", "/_onceward/v1/workflows/bound", json=constraint).text

    # What was recorded under the new names goes on after a rollback, as it would after a second rename.
    proxy.post(f"/store/{case}-2/orders", workflow="late", json={}).raise_for_status()
    plan("planned", "psp").raise_for_status()
    proxy.restart(old)
    assert proxy.post("/_onceward/v1/workflows/late/abort").json()["state"] == "compensated"
    assert proxy.post("/_onceward/v1/workflows/planned/run").json()["state"] == "committed"
    assert (len(upstream.arrivals(f"/{case}-2/refunds")), sent("planned")) == (1, 1)


@slow
def test_the_caller_and_the_upstream_are_told_the_new_names(serve, upstream, ledger_url, case):
    signing = at_root(upstream, "shop", was="api", sign={"key_id": "k", "secret": "s" * 32})
    proxy = serve(policy(signing, caller("ann", was="")), ledger_url)

    queued = proxy.post(f"/{case}", workflow=case, headers=AS_CALLER | {"Prefer": "respond-async"}).json()
    shown = proxy.get(f"/_onceward/v1/operations/{queued['id']}", headers=AS_CALLER).json()

    assert {(each["caller"], each["upstream"]) for each in (queued, shown)} == {("ann", "shop")}
    assert upstream.wait_for(f"/{case}")[0].headers["Onceward-Caller"] == "ann"
