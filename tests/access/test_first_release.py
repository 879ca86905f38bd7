"""A call that the first release recorded with its secrets is still known to its retry, and to no one else."""

import json

import pytest

from tests.access.console import signed_in, walk_pages
from tests.access.first_release import BEARER, DONE, FOLDER, POLICY, PRESIGNED, TOKEN, UNFINISHED, post
from tests.access.people import API
from tests.formats.recordings import load
from tests.proxy.answers import verdict
from tests.support.proxy import operation_id
from tests.support.upstream import Upstream
from tests.support.virtual.proxy import proxy_for

pytestmark = pytest.mark.virtual_clock

SIGNED_AGAIN = PRESIGNED.replace("20300101", "20300102").replace("secret-old", "secret-new")


@pytest.fixture(scope="module")
def upstream(module_ledger_url):
    """One for each ledger, since the recorded calls have fixed paths."""
    with Upstream() as server:
        yield server


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, module_ledger_url, upstream):
    load(FOLDER, module_ledger_url)
    folder = tmp_path_factory.mktemp("proxy")
    with proxy_for(folder, POLICY, module_ledger_url, environment={"UPSTREAM": upstream.url}) as running:
        yield running


def as_another(call):
    return json.loads(json.dumps(call).replace("secret-mine", "secret-theirs").replace("AKID", "OTHER"))


@pytest.mark.parametrize(
    ("path", "call"),
    [
        *DONE.items(),
        ("/ignoring", ("api_key=secret-mine&note=b", {})),
        ("/global", ("api_key=secret-mine", {"workflow": "another"})),
        ("/bearer", ("", {"headers": BEARER | {"Cookie": "lb=2"}})),
        ("/presigned", (SIGNED_AGAIN, {})),
        ("/presigned-step", (SIGNED_AGAIN, {"step": "pay"})),
        ("/form", ("", {"data": {"csrf_token": "secret-new", "password": "secret-mine"}})),
    ],
)
def test_its_retry_is_replayed(proxy, upstream, path, call):
    retry = post(proxy, path, *call)

    assert (verdict(retry), retry.json()) == ("replayed", {"made": path, "client_secret": "secret-returned"})
    assert upstream.arrivals(path) == []


@pytest.mark.parametrize(
    ("path", "call"),
    [
        *((path, as_another(DONE[path])) for path in DONE if path not in ("/session", "/form", "/global")),
        ("/query", ("a=1&token=secret-mine", {})),
        ("/header", ("", {"step": "pay"})),
        ("/header", ("other=arguments", {"step": "pay", "headers": {"Private-Token": "secret-theirs"}})),
        ("/both", ("", {"headers": BEARER | {"Private-Token": "secret-theirs"}})),
    ],
)
def test_another_token_is_not_given_its_response(proxy, upstream, path, call):
    refused = post(proxy, path, *call)

    assert (verdict(refused), refused.json()["effect"]) == ("credential_changed", "done")
    assert "response" not in refused.json()
    assert upstream.arrivals(path) == []


def test_the_caller_api_gives_its_response_only_to_its_token(proxy):
    url = f"{API}/operations/{operation_id(post(proxy, '/header', *DONE['/header']))}/response"

    answers = [proxy.get(url, headers=each) for each in (TOKEN, as_another(TOKEN))]

    assert [verdict(each) for each in answers] == ["replayed", "credential_changed"]


def test_a_retry_that_the_policy_now_denies_is_told_of_its_effect(serve, tmp_path):
    load(FOLDER, ledger_url := f"sqlite:///{tmp_path / 'ledger.db'}")
    with Upstream() as upstream:
        policy = POLICY + "          denied: {match: POST /query, kind: deny}"
        denied = post(
            serve(policy, ledger_url, environment={"UPSTREAM": upstream.url}), "/query", *DONE["/query"]
        )

    assert (verdict(denied), denied.json()["effect"]) == ("denied", "done")


def test_other_arguments_are_named_without_its_credential(proxy):
    assert post(proxy, "/step", "api_key=secret-mine&b=2", {"step": "pay"}).json()["changed"] == ["b"]


@pytest.mark.parametrize("path", UNFINISHED)
def test_its_unfinished_work_is_sent_once_with_its_secrets(proxy, upstream, path):
    query, options = UNFINISHED[path]
    retry = post(proxy, path, query, options | {"wait": 30})

    proxy.operation_when(retry, state="succeeded")

    (arrival,) = upstream.arrivals(path)
    assert (arrival.target, arrival.headers.get_all("Private-Token")) == (f"{path}?{query}", ["secret-mine"])


def test_its_stored_plan_still_runs(proxy, upstream):
    assert proxy.post(f"{API}/workflows/plan/run").json()["state"] == "committed"
    assert [each.headers["Private-Token"] for each in upstream.arrivals("/planned")] == ["secret-mine"]


@pytest.mark.real_process
def test_the_secrets_that_it_stored_are_no_longer_shown(proxy):
    texts = [json.dumps(proxy.operation(op["id"])) for op in proxy.operations()]
    texts += [proxy.admin("GET", "/v1/workflows/task").text, proxy.get(f"{API}/workflows/task").text]
    with signed_in(proxy, proxy.token) as browser:
        texts += walk_pages(browser)

    shown = "".join(texts)
    assert "api_key" in shown
    assert "secret-" not in shown
