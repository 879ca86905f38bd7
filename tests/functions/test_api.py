"""The caller API's routes for functions, on real sockets, as a client in another language uses them.

Every answer is also held to the OpenAPI description.
"""

import json
import uuid
from urllib.parse import quote

import pytest
from jsonschema import Draft202012Validator

from tests.access.people import ANN, API, BOB, ENVIRONMENT, VIEWER, token
from tests.process.ledgers import locked
from tests.support.proxy import Proxy, operation_id, refusal
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite

CAT = VIEWER
LIMIT_BYTES = 2000
POLICY = """
    version: 1
    limits: {response: 2000}
    callers:
      ann: {token: "${ANN}"}
      bob: {token: "${BOB}", upstreams: [functions]}
      cat: {token: "${VIEWER}", upstreams: [shop]}
    upstreams:
      shop: {url: "${SHOP}"}
"""
MAIL = {"to": "a@example.com"}
OUTCOMES = ("succeeded", "not_executed", "unknown", "failed")


class Program:
    """One caller's requests, in one workflow."""

    def __init__(self, proxy, workflow, own_token=ANN):
        self.proxy, self.workflow, self._token = proxy, workflow, own_token
        self._description = proxy.admin("GET", "/openapi.json").json()

    def call(self, body=MAIL, query="", *, name="send", headers=None, wait=0):
        path = f"/functions/{quote(name, safe='')}?{query}"
        return self._post("/functions/{name}", path, body, headers, workflow=self.workflow, wait=wait)

    def job(self, *arguments, kind="run", **options):
        answer = self.call(*arguments, **options)
        assert (answer.status_code, answer.json().get("kind")) == (202, kind), answer.text
        return answer.json()

    def report(self, job, outcome, body=b""):
        return self._post(f"/jobs/{{id}}/{outcome}", f"/jobs/{job['id']}/{outcome}", body)

    def post(self, path, body):
        return self._post(path, path, body)

    def take(self, **wanted):
        """Waits until one is due."""
        return json.loads(eventually(lambda: self.post("/jobs/take", wanted).content))

    def missed(self, operation):
        return self._post("/operations/{id}/missed", f"/operations/{operation}/missed", b"")

    def abort(self):
        path = f"{API}/workflows/{self.workflow}/abort"
        return self.proxy.post(path, wait=0, headers=token(self._token)).json()

    def state(self, job):
        return self.proxy.operation(job["operation"])["state"]

    def _post(self, route, path, body, headers=None, **options):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = token(self._token) | (headers or {})
        answer = self.proxy.post(API + path, content=content, headers=headers, **options)
        self._check(self._description["paths"][API + route]["post"], content, answer)
        return answer

    def _check(self, call, content, answer):
        components = self._description["components"]

        def validate(part, media_type, value):
            schema = part["content"][media_type]["schema"]
            closed = {"unevaluatedProperties": False} if schema.get("$ref", "").endswith("/Job") else {}
            Draft202012Validator(schema | closed | {"components": components}).validate(value)

        described = call["responses"][str(answer.status_code) if answer.is_success else "default"]
        described = components["responses"].get(described.get("$ref", "").rpartition("/")[2], described)
        for name, header in described.get("headers", {}).items():
            assert name in answer.headers or not header.get("required")
        if answer.content or "content" in described:
            validate(described, answer.headers["content-type"], answer.json())
        if answer.is_success and content:
            validate(call["requestBody"], "application/json", json.loads(content))


@pytest.fixture(scope="module")
def environment(upstream):
    return ENVIRONMENT | {"SHOP": upstream.url}


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, module_ledger_url, environment):
    with Proxy(
        tmp_path_factory.mktemp("proxy"), POLICY, module_ledger_url, environment=environment
    ) as running:
        yield running


@pytest.fixture
def ann(proxy, case):
    return Program(proxy, case)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'ledger.db'}"


def test_a_call_gets_a_job_and_its_retry_gets_the_result_byte_for_byte(ann):
    result = b'{"id": 12345678901234567890123, "price": 1.10}'
    job = ann.job({"to": "a@example.com", "copies": 1})

    assert (job["result_limit"], ann.state(job)) == (LIMIT_BYTES, "in_flight")
    assert refusal(ann.call({"to": "a@example.com", "copies": 1})) == (409, "in_progress", "unknown")
    assert ann.post("/jobs/heartbeat", {"jobs": [job["id"]]}).status_code == 204
    assert ann.report(job, "succeeded", result).status_code == 204

    replay = ann.call(b' { "copies": 1, "to": "a@example.com" }')
    assert (replay.status_code, replay.content, operation_id(replay)) == (200, result, job["operation"])
    confirmation = {"Onceward-Again": replay.headers["onceward-again"]}
    assert (
        ann.job({"to": "a@example.com", "copies": 1}, headers=confirmation)["operation"] != job["operation"]
    )


@pytest.mark.parametrize("name", ["mail/send", "wyślij pocztę?", "send/undo", "100%25"])
def test_a_name_is_any_text_and_comes_back_as_it_was(ann, name):
    ann.report(ann.job(MAIL, "undo=true", name=name), "succeeded", 1)
    assert ann.call(MAIL, "undo=true", name=name).json() == 1

    ann.abort()

    assert ann.take(undos=[name])["function"] == name


def test_a_call_that_did_nothing_runs_again_and_one_that_may_have_acted_does_not(ann):
    first = ann.job()
    ann.report(first, "not_executed", {"error": "refused"})
    second = ann.job()
    ann.report(second, "unknown", {"error": "timed out"})

    assert (second["operation"], ann.state(second)) == (first["operation"], "unknown")
    assert refusal(ann.call()) == (409, "outcome_unknown", "unknown")


def test_an_empty_report_is_a_success_whose_retry_gets_no_result(ann):
    ann.report(ann.job(), "succeeded")

    assert refusal(ann.call()) == (410, "result_unavailable", "done")


def test_an_intent_refuses_a_retry_that_changes_another_argument(ann):
    ann.report(ann.job({"order": 1, "line": 1, "cents": 5}, "intent=order,line"), "succeeded", 1)

    changed = ann.call({"order": 1, "line": 1, "cents": 6}, "intent=order,line")

    assert (refusal(changed), changed.json()["changed"]) == ((422, "arguments_changed", "done"), ["cents"])
    ann.job({"order": 1, "line": 2, "cents": 5}, "intent=order,line")


def test_one_programs_calls_of_one_function_run_side_by_side(ann):
    jobs = [ann.job({"n": number}, "program=0123abcd") for number in range(3)]

    assert [ann.state(job) for job in jobs] == ["in_flight"] * 3


def test_after_a_missed_result_a_reworded_call_is_refused(ann):
    ann.report(ann.job({"n": 0}), "succeeded", 0)
    job = ann.job({"n": 1})
    ann.report(job, "succeeded", 1)

    assert ann.missed(job["operation"]).status_code == 204

    assert refusal(ann.call({"n": 2})) == (422, "arguments_changed", "done")


def test_a_retry_is_given_the_probe_and_then_what_the_probe_found(ann):
    ann.report(ann.job(MAIL, "settle=0"), "unknown")

    probe = ann.job(MAIL, "settle=0", kind="probe", wait=20)
    ann.report(probe, "succeeded", "mail-1")

    assert 0 < probe["wait"] <= 20
    assert ann.call(MAIL, "settle=0").json() == "mail-1"


def test_a_probe_that_finds_no_trace_lets_the_function_run_again(ann):
    ann.report(ann.job(MAIL, "settle=0"), "unknown")

    ann.report(ann.job(MAIL, "settle=0", kind="probe", wait=20), "not_executed")

    ann.job(MAIL, "settle=0", wait=20)


def test_a_due_probe_can_be_taken_with_the_calls_arguments(ann, case):
    job = ann.job(MAIL, "settle=0", name=case)
    ann.report(job, "unknown")

    probe = ann.take(probes=[case])
    assert (probe["kind"], probe["arguments"], probe["operation"]) == ("probe", MAIL, job["operation"])
    ann.report(probe, "succeeded", "mail-1")

    assert ann.call(MAIL, "settle=0", name=case).json() == "mail-1"


@pytest.mark.parametrize(("outcome", "ending"), [("succeeded", "compensated"), ("failed", "failed")])
def test_an_abort_gives_one_undo_with_the_calls_arguments_and_result(ann, case, outcome, ending):
    job = ann.job(MAIL, "undo=true", name=case)
    ann.report(job, "succeeded", {"id": 7})
    ann.abort()
    eventually(lambda: len(ann.proxy.operations(workflow=case)) == 2)

    assert Program(ann.proxy, case, BOB).post("/jobs/take", {"undos": [case]}).status_code == 204
    assert ann.post("/jobs/take", {"probes": [case], "undos": ["another"]}).status_code == 204
    undo = ann.take(undos=[case])
    assert ann.post("/jobs/take", {"undos": [case]}).status_code == 204
    ann.report(undo, outcome, {})

    given = [undo[name] for name in ("kind", "operation", "arguments", "result")]
    assert given == ["undo", job["operation"], MAIL, {"id": 7}]
    eventually(lambda: ann.proxy.admin("GET", f"/v1/workflows/{case}").json()["state"] == ending)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ({"body": b""}, "JSON object"),
        ({"body": b"to=a"}, "JSON object"),
        ({"body": b'["a"]'}, "JSON object"),
        ({"body": b'{"to": '}, "JSON"),
        ({"body": b'{"to": NaN}'}, "JSON"),
        ({"body": b'{"to": "\xff"}'}, "UTF-8"),
        ({"body": b'{"to": "a", "to": "b"}'}, "'to' is repeated"),
        ({"query": "colour=red"}, "colour"),
        ({"query": "program=short"}, "program"),
        ({"query": "settle=-1"}, "settle"),
        ({"query": "settle=nan"}, "settle"),
        ({"query": "undo=perhaps"}, "undo"),
        ({"query": "intent=a..b"}, "intent"),
        ({"query": "intent=to&intent=cc"}, "'intent' twice"),
        ({"name": "a\nb"}, "function's name"),
        ({"name": "x" * 1025}, "function's name"),
        ({"headers": {"Prefer": "respond-async"}}, "respond-async"),
        ({"headers": {"Onceward-Dry-Run": "true"}}, "Dry-Run"),
    ],
    ids=lambda each: str(each)[:40],
)
def test_a_bad_call_is_refused_with_its_cause_and_records_nothing(ann, call, cause):
    answer = ann.call(**call)

    assert refusal(answer) == (400, "bad_request", "none")
    assert cause in answer.json()["message"]
    assert ann.proxy.operations(workflow=ann.workflow) == []


def test_a_call_needs_a_workflow_and_the_arguments_of_its_intent(ann):
    assert refusal(Program(ann.proxy, None).call()) == (400, "identity_missing", "none")
    assert refusal(ann.call(MAIL, "intent=order")) == (400, "identity_missing", "none")


@pytest.mark.parametrize(
    ("outcome", "body", "status"),
    [("succeeded", b"sent", 400), ("failed", {}, 400), ("succeeded", "x" * (LIMIT_BYTES - 1), 413)],
    ids=["not JSON", "only for an undo", "too long"],
)
def test_a_refused_report_changes_nothing_and_can_be_corrected(ann, outcome, body, status):
    job, longest = ann.job(), "x" * (LIMIT_BYTES - 2)

    refused = ann.report(job, outcome, body)

    assert (refused.status_code, ann.state(job)) == (status, "in_flight")
    assert refused.json()["message"].startswith("Nothing was changed")
    ann.report(job, "succeeded", longest)
    assert ann.call().json() == longest


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/jobs/heartbeat", b"{"),
        ("/jobs/heartbeat", {"jobs": "one"}),
        ("/jobs/heartbeat", {"jobs": [""] * 10_001}),
        ("/jobs/take", []),
        ("/jobs/take", {"undo": ["send"]}),
        ("/jobs/take", {"probes": [1]}),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_heartbeat_or_request_for_work_is_refused(ann, path, body):
    assert refusal(ann.post(path, body))[:2] == (400, "bad_request")


def test_an_id_that_no_job_has_is_not_found(ann, upstream, case):
    job = ann.job()
    operation, _, claim = job["id"].split(".", 2)
    request = operation_id(ann.proxy.post(f"/shop/{case}", workflow=case, headers=token(ANN)))
    wrong = [
        "%00",
        operation,
        f"{uuid.uuid4()}.1.{claim}",
        f"{'-' * 36}.1.{claim}",
        f"{operation}.2.{claim}",
        f"{request}.1.{claim}",
    ]

    assert [ann.report({"id": each}, "not_executed").status_code for each in wrong] == [404] * len(wrong)
    assert [ann.missed(each).status_code for each in ("%00", uuid.uuid4())] == [404, 404]
    assert ann.post("/jobs/heartbeat", {"jobs": [operation]}).status_code == 404
    assert (ann.state(job), ann.proxy.operation(request)["state"]) == ("in_flight", "succeeded")


def test_a_caller_reaches_neither_the_job_nor_the_result_of_another(ann, case):
    job, bob = ann.job(), Program(ann.proxy, case, BOB)

    assert [bob.report(job, outcome).status_code for outcome in OUTCOMES] == [404] * 4
    assert (bob.missed(job["operation"]).status_code, ann.state(job)) == (404, "in_flight")
    ann.report(job, "succeeded", "for ann")
    bob.report(bob.job(), "succeeded", "for bob")

    assert [ann.call().json(), bob.call().json()] == ["for ann", "for bob"]


@pytest.mark.parametrize(
    ("own_token", "status"), [(CAT, 403), ("", 401)], ids=["other upstreams", "no token"]
)
def test_a_caller_without_access_to_functions_gets_no_job(proxy, case, own_token, status):
    outsider = Program(proxy, case, own_token)

    assert [outsider.call().status_code, outsider.post("/jobs/take", {}).status_code] == [status] * 2
    assert proxy.operations(workflow=case) == []


@pytest.mark.parametrize("second", ["succeeded", "not_executed", "unknown"])
def test_the_first_report_stands(ann, second):
    job = ann.job()
    ann.report(job, "succeeded", "first")

    assert ann.report(job, second, "second").status_code == 204

    assert ann.call().json() == "first"
    assert not ann.proxy.operation(job["operation"])["needs_review"]


def test_a_repeated_report_of_an_earlier_attempt_does_not_free_the_next(ann):
    first = ann.job()
    ann.report(first, "not_executed")
    second = ann.job()

    assert ann.report(first, "not_executed").status_code == 204

    assert refusal(ann.call()) == (409, "in_progress", "unknown")
    ann.report(second, "succeeded", 2)
    assert ann.call().json() == 2


def test_another_replica_takes_the_heartbeat_and_the_report(ann, tmp_path, module_ledger_url, environment):
    with Proxy(tmp_path, POLICY, module_ledger_url, environment=environment) as replica:
        elsewhere = Program(replica, ann.workflow)
        here, there = ann.job({"n": 1}, "program=0123abcd"), elsewhere.job({"n": 2}, "program=0123abcd")
        assert elsewhere.post("/jobs/heartbeat", {"jobs": [here["id"]]}).status_code == 204
        assert elsewhere.report(here, "succeeded", "first").status_code == 204

    assert ann.report(here, "not_executed").status_code == 204
    assert ann.report(there, "succeeded", "second").status_code == 204

    assert [ann.call({"n": number}).json() for number in (1, 2)] == ["first", "second"]


@pytest.mark.slow
def test_only_its_callers_heartbeats_keep_a_job_and_a_late_report_is_recorded(ann, case):
    kept, silent = ann.job(name="kept"), ann.job(name="silent")
    bob = Program(ann.proxy, case, BOB)

    def is_given_up():
        ann.post("/jobs/heartbeat", {"jobs": [kept["id"]]})
        bob.post("/jobs/heartbeat", {"jobs": [silent["id"]]})
        return ann.state(silent) == "unknown"

    eventually(is_given_up)

    assert ann.state(kept) == "in_flight"
    ann.report(silent, "succeeded", "late")
    assert ann.call(name="silent").json() == "late"


def test_an_http_upstream_that_is_named_functions_stays_one(serve, sqlite_url, upstream, case):
    proxy = serve(f"{{version: 1, upstreams: {{functions: {{url: '{upstream.url}'}}}}}}", sqlite_url)
    program = Program(proxy, case)

    for answer in (program.call(name=case), program.post("/jobs/take", {})):
        assert (answer.status_code, "another upstream" in answer.text) == (404, True)
    assert [proxy.post(f"/functions/{case}", workflow=case).json() for _ in range(2)] == [{"n": 1}] * 2


def test_an_observed_function_that_cannot_be_recorded_runs_with_an_id(serve, sqlite_url, upstream, case):
    program = Program(serve(None, sqlite_url, "--upstream", upstream.url, "--observe"), case)

    with locked(sqlite_url):
        jobs = [program.job(), program.job()]

    assert len({uuid.UUID(job["operation"]) for job in jobs}) == 2
    assert program.report(jobs[0], "succeeded", "sent").status_code == 204


@pytest.mark.slow
def test_an_observed_function_always_runs_and_its_record_counts_afterwards(serve, sqlite_url, upstream, case):
    observer = serve(None, sqlite_url, "--upstream", upstream.url, "--observe")
    program = Program(observer, case)

    for _ in range(2):
        assert program.report(program.job(), "succeeded", "sent").status_code == 204
    unnamed = Program(observer, None)
    assert unnamed.report(unnamed.job(), "succeeded", "sent").status_code == 204

    first, second = observer.operations(workflow=case)
    assert (first["observed"], second["state"], second["repeats"]) == (True, "succeeded", first["id"])
    observer.stop()
    assert Program(serve(None, sqlite_url, "--upstream", upstream.url), case).call().json() == "sent"
