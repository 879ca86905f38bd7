"""A policy's gates apply to functions, and a setting that could not is refused."""

from decimal import Decimal
from urllib.parse import quote

import pytest

from onceward import embedded
from onceward.client import (
    ApprovalRequired,
    ArgumentsChanged,
    BudgetExceeded,
    Cancelled,
    CircuitOpen,
    Client,
    Denied,
    InProgress,
    OutcomeUnknown,
    OutOfOrder,
    WrongState,
    workflow,
)
from onceward.policy.loading import PolicyError, load_policy
from onceward.proxy.explanation import explain_request
from tests.console.support import ConsoleUser, text_of
from tests.functions.guards import DOORS, guarding
from tests.support.proxy import Proxy
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    upstreams:
      shop:
        url: URL
      functions:
        routes:
          pay:
            tool: "*.pay"
            budget: {sum: args.amount, max_sum: 100}
            require: [{that: args.currency == 'EUR', message: only euros}]
            redact: [iban]
          other: {tool: "*l"}
          ship: {tool: "*.ship", after: [pay]}
          wipe: {tool: "*.wipe", kind: deny}
          mail: {tool: mail, key: {intent: [to]}, approval: {}}
          light: {tool: "*.light", safe_to_resend: true}
          stuck: {tool: "*.stuck", wait: 0s, give_up_after: 1s}
          watched: {tool: "*.watched", observe: true}
          reserve:
            tool: "*.reserve"
            before: {upstream: shop, path: "/stock/{{ args.item }}"}
            undo: {upstream: shop, method: POST, path: "/release/{{ response.body.id }}"}
"""


@pytest.fixture(scope="module", params=DOORS)
def setting(request, tmp_path_factory, module_ledger_url, upstream):
    folder, policy = tmp_path_factory.mktemp("gates"), POLICY.replace("URL", upstream.url)
    with guarding(request.param, folder, module_ledger_url, policy) as setting:
        yield setting


@pytest.fixture
def ran():
    return []


@pytest.fixture
def tool(setting, case, ran):
    def make(name, result=None, **options):
        def function(*, to="", amount=0, currency="EUR", iban="", item="", text=""):
            ran.append(name)
            return result

        return setting.guard.once(function, name=f"{case}.{name}", **options)

    return make


def test_gates_stop_a_function_before_it_runs(tool, ran, setting, case):
    pay, ship, wipe = tool("pay"), tool("ship"), tool("wipe")

    with workflow(case):
        with pytest.raises(OutOfOrder):
            ship()
        with pytest.raises(Denied, match="only euros"):
            pay(amount=1, currency="USD")
        pay(amount=Decimal("60.50"), iban="DE02120300000000202051")
        with pytest.raises(BudgetExceeded):
            pay(amount=40, to="b")
        with pytest.raises(Denied):
            wipe()
        ship()

    assert ran == ["pay", "ship"]
    assert "DE02" not in str(setting.operations(case))


def test_only_the_callers_retry_runs_an_approved_function(tool, ran, setting, case):
    mail = tool("mail", "sent", undo=lambda: None)

    with workflow(case):
        held = {}
        for to in "ab":
            with pytest.raises(ApprovalRequired) as refused:
                mail(to=to)
            held[to] = refused.value.operation
        setting.proxy.decide(held["a"], "approve").raise_for_status()
        setting.proxy.decide(held["b"], "deny").raise_for_status()
        with pytest.raises(ArgumentsChanged):
            mail(to="a", text="other")
        with pytest.raises(Cancelled):
            mail(to="b")
        page = text_of(ConsoleUser(setting.proxy, setting.proxy.token).get(f"operations/{held['a']}"))
        assert "it is not sent until its caller makes the call again." in page
        assert ran == []
        assert mail(to="a") == mail(to="a") == "sent"

    assert ran == ["mail"]
    eventually(lambda: setting.proxy.operation(held["a"])["replays"]["count"] == 1)


def test_a_function_that_is_safe_to_resend_runs_again_after_an_error(setting, case, ran):
    @setting.guard.once(name=f"{case}.light", probe=lambda: pytest.fail("It was probed."))
    def light(on):
        ran.append(on)
        if len(ran) == 1:
            raise TimeoutError

    with workflow(case):
        with pytest.raises(TimeoutError):
            light(True)
        for on in (True, False, True):
            light(on)

    assert ran == [True, True, False, True]


def test_an_observed_function_runs_every_time_and_is_recorded(tool, ran, setting, case):
    watched = tool("watched")

    with workflow(case):
        watched()
        watched()

    assert ran == ["watched"] * 2
    assert [(op["state"], op["observed"]) for op in setting.operations(case)] == [("succeeded", True)] * 2


def test_a_policy_may_check_and_undo_a_function_at_another_upstream(tool, setting, case, upstream):
    with workflow(case):
        tool("reserve", {"id": case})(item=case)
        setting.guard.abort()

    assert len(upstream.arrivals(f"/stock/{case}")) == len(upstream.arrivals(f"/release/{case}")) == 1


def test_a_probe_that_no_program_runs_is_left_to_a_person_in_the_end(setting, case):
    with Client(setting.proxy.url, retries=0) as gone, workflow(case):
        stuck = gone.once(lambda: 1 / 0, name=f"{case}.stuck", probe=lambda: None)
        with pytest.raises(ZeroDivisionError):
            stuck()
        with pytest.raises(OutcomeUnknown, match="Onceward is finding out"):
            stuck()

    eventually(lambda: setting.operations(case)[0]["needs_review"])


def test_an_undo_that_no_program_runs_fails_its_workflow_in_the_end(tmp_path, ledger_url, case):
    policy = "{version: 1, upstreams: {functions: {defaults: {give_up_after: 1s}}}}"
    with Proxy(tmp_path, policy, ledger_url) as proxy:
        with Client(proxy.url) as gone, workflow(case):
            gone.once(lambda: None, undo=lambda: None)()

        refused = proxy.post(f"/_onceward/v1/workflows/{case}/abort").json()

    assert refused["workflow_state"] == "failed"
    assert "waiting for a program that has registered its function" in refused["message"]


def test_a_functions_defaults_do_not_apply_to_its_undo(tmp_path, ledger_url):
    policy = "{version: 1, upstreams: {functions: {defaults: {key: {intent: [room]}, safe_to_resend: true}}}}"
    undone = []
    with Proxy(tmp_path, policy, ledger_url) as proxy, Client(proxy.url) as guard, workflow("w"):
        guard.once(lambda room: None, undo=lambda room: undone.append(room) or 1 / 0)(12)

        with pytest.raises(WrongState, match="its undo is unknown"):
            guard.abort()

    assert undone == [12]


def test_on_the_users_ledger_an_undo_elsewhere_is_left_to_the_policy_that_gave_it(tmp_path, upstream, case):
    def program(name):
        (file := tmp_path / f"{name}.yaml").write_text(
            f"version: 1\nupstreams:\n  shop: {{url: '{upstream.url}', headers: {{Authorization: {name}}}}}\n"
            f"  functions: {{defaults: {{undo: {{upstream: shop, method: POST, path: /{case}}}}}}}"
        )
        return embedded(policy=file)

    with program("mine") as mine, workflow("w"):
        mine.once(lambda: None)()
    with program("other") as other, pytest.raises(InProgress):
        other.abort("w", wait_s=0.6)
    with program("mine") as mine:
        mine.abort("w")

    assert [each.headers["authorization"] for each in upstream.arrivals(f"/{case}")] == ["mine"]


def test_explain_shows_a_functions_route(tmp_path):
    (file := tmp_path / "policy.yaml").write_text(POLICY.replace("URL", "http://127.0.0.1:1"))

    facts = explain_request(load_policy(file, {}), "POST", "/functions/tools.mail", "", [], b"{}")

    assert (facts["function"], facts["route"]) == ("tools.mail", "mail (tool mail)")


@pytest.mark.parametrize(
    ("tool", "name", "is_matched"),
    [
        ("list_*", "app.list_users", True),
        ("list_*", "app.list_admin.delete_all", False),
        ("mail*", "app.Mailer.send", False),
        ("Mailer.*", "app.Mailer.send", True),
        ("app*", "app.Mailer.send", True),
        ("p*", "/srv/app.py:send", False),
        ("send", "/srv/app.py:main.<locals>.send", True),
    ],
)
def test_a_route_names_a_function_by_its_whole_name_or_its_end(tmp_path, tool, name, is_matched):
    policy = "{version: 1, upstreams: {functions: {routes: {a: {tool: 'TOOL'}}}}}"
    (file := tmp_path / "policy.yaml").write_text(policy.replace("TOOL", tool))

    path = "/functions/" + quote(name, safe="")
    facts = explain_request(load_policy(file, {}), "POST", path, "", [], b"{}")

    assert (facts["route"] == f"a (tool {tool})") == is_matched


def test_errors_open_the_breaker(tmp_path, ledger_url):
    policy = "{version: 1, upstreams: {functions: {breaker: {failures: 1}, defaults: {wait: 0s}}}}"
    with Proxy(tmp_path, policy, ledger_url) as proxy, Client(proxy.url, retries=0) as guard:
        send = guard.once(lambda: 1 / 0)
        with workflow("first"), pytest.raises(ZeroDivisionError):
            send()
        with workflow("second"), pytest.raises(CircuitOpen):
            send()


def test_calls_of_functions_are_never_taken_for_those_of_a_renamed_upstream(tmp_path, ledger_url, upstream):
    with Proxy(tmp_path, f"{{version: 1, upstreams: {{a: {{url: '{upstream.url}'}}}}}}", ledger_url) as proxy:
        with Client(proxy.url) as guard, workflow("w"):
            guard.once(lambda: None)()

        proxy.restart(f"{{version: 1, upstreams: {{b: {{url: '{upstream.url}'}}}}}}")

        assert "functions" not in proxy.log()
        assert proxy.post("/functions/x", workflow="w").status_code == 404


@pytest.mark.parametrize(
    ("functions", "cause"),
    [
        ("{mount: /f}", "this needs a `url`"),
        ("{was: old}", "this needs a `url`"),
        ("{defaults: {timeout: 5s}}", "no time limit"),
        ("{defaults: {deliver: on_commit}}", "runs when it is called"),
        ("{defaults: {kind: read}}", "take `once` off it"),
        ("{routes: {a: {match: POST /a}}}", "write `tool: NAME`"),
        ("{routes: {a: {tool: a, stamp: note}}}", "operation_id"),
        ("{routes: {a: {tool: a, key: {headers: [x-a]}}}}", "this is for requests"),
        ("{routes: {a: {tool: a, undo: {tool: b}}}}", "takes no call from Onceward"),
    ],
)
def test_a_setting_that_could_not_work_is_refused(tmp_path, functions, cause):
    (file := tmp_path / "policy.yaml").write_text(f"version: 1\nupstreams:\n  functions: {functions}\n")

    with pytest.raises(PolicyError, match=cause):
        load_policy(file, {})
