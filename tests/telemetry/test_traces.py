"""Spans follow an operation from its caller to its upstream, and to whatever is done about it later."""

import pytest

from onceward.engine.telemetry.telemetry import asks_for_traces
from tests.support.proxy import Proxy, operation_id
from tests.support.upstream import Hold, answer, drop
from tests.telemetry.collector import PATH, Collector
from tests.telemetry.watching import CALLERS_SPAN, POLICY, TRACE, TRACEPARENT, Scrape, logged
from tests.workflows.shop import Flow

pytestmark = pytest.mark.quick_on_sqlite

TRACED = {"traceparent": TRACEPARENT, "tracestate": "vendor=1"}
ENDPOINT = {"OTEL_EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:4318"}


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, module_ledger_url, shop, collector):
    environment = collector.environment(UPSTREAM=shop.url)
    with Proxy(
        tmp_path_factory.mktemp("proxy"), POLICY, module_ledger_url, environment=environment
    ) as started:
        yield started


@pytest.fixture
def flow(proxy, shop, case):
    return Flow(proxy, shop, case)


@pytest.fixture
def start(serve, sqlite_url, shop, case):
    """A workflow on a proxy of its own."""

    def started(environment, *flags):
        proxy = serve(POLICY, sqlite_url, *flags, environment={"UPSTREAM": shop.url, **environment})
        return Flow(proxy, shop, case)

    return started


def test_the_callers_trace_goes_on_to_the_upstream(flow, collector, case):
    first, _ = (flow.write("log a", step="note", headers=TRACED) for _ in range(2))

    write, replay = collector.wait_for_spans("write shop.log", case, 2)
    (attempt,) = collector.children(write)
    (arrival,) = flow.arrivals("log a")
    assert (write.trace, write.parent, write.failed) == (TRACE, CALLERS_SPAN, False)
    assert arrival.headers.get_all("traceparent") == [attempt.traceparent]
    assert arrival.headers["tracestate"] == "vendor=1"
    assert write.attributes == {
        "onceward.operation": operation_id(first),
        "onceward.workflow": case,
        "onceward.step": "note",
        "onceward.upstream": "shop",
        "onceward.route": "log",
        "onceward.state": "succeeded",
        "onceward.replayed": False,
    }
    assert (attempt.attributes["onceward.attempt"], attempt.attributes["http.response.status_code"]) == (
        1,
        200,
    )
    assert (replay.attributes["onceward.replayed"], collector.children(replay)) == (True, [])
    assert write.resource["service.name"] == "onceward"


@pytest.mark.parametrize("header", ["nonsense", f"00-{'0' * 32}-{'0' * 16}-01"])
def test_a_malformed_traceparent_begins_a_new_trace(flow, collector, case, header):
    flow.write("log a", headers={"traceparent": header}).raise_for_status()

    (write,) = collector.wait_for_spans("write shop.log", case)
    assert write.parent == ""
    assert write.trace in flow.arrivals("log a")[0].headers["traceparent"]


def test_recovery_links_to_the_write_and_the_log_has_its_ids(flow, collector, case):
    flow.script("book a", flow.shop.act(then=drop()))

    lost = flow.write("book a", wait=0, headers=TRACED)

    (write,) = collector.wait_for_spans("write shop.book", case)
    (recovery,) = collector.wait_for_spans("recover shop.book", case)
    (attempt,), (probe,) = collector.children(write), collector.children(recovery)
    assert (write.failed, write.attributes["onceward.refusal"]) == (True, "outcome_unknown")
    assert (attempt.failed, attempt.attributes["error.type"]) == (True, "broken")
    assert recovery.links_to(write)
    assert (recovery.parent, probe.name) == ("", "check shop")
    assert probe.id in flow.shop.arrivals("/effects")[-1].headers["traceparent"]
    line = logged(flow.proxy, "An operation's outcome is unknown.", operation=operation_id(lost))
    assert (line["workflow"], line["trace_id"], line["span_id"]) == (case, TRACE, write.id)


def test_a_resend_is_a_second_attempt(flow, collector, case):
    flow.script("again a", drop(), answer())

    flow.do("again a")

    (write,) = collector.wait_for_spans("write shop.again", case)
    (resend,) = collector.wait_for_spans("resend shop.again", case)
    (attempt,) = collector.children(resend)
    assert resend.links_to(write)
    assert (attempt.attributes["onceward.attempt"], resend.attributes["onceward.state"]) == (2, "succeeded")


def test_another_replica_links_its_undo_and_its_delivery(start, collector, case):
    first = start(collector.environment(OTEL_SERVICE_NAME="first"))
    first.write("book a", headers=TRACED)
    first.other("mail").write("mail a", headers=TRACED)
    first.proxy.stop()
    second = start(collector.environment(OTEL_SERVICE_NAME="second"))

    second.ask("abort")
    second.other("mail").ask("commit")

    for workflow, written, later, call in (
        (case, "write shop.book", "undo shop.cancel", "cancel a"),
        (f"{case}-mail", "write shop.mail", "deliver shop.mail", "mail a"),
    ):
        (write,), (span,) = (collector.wait_for_spans(name, workflow) for name in (written, later))
        (attempt,) = collector.children(span)
        assert span.links_to(write)
        assert (write.resource["service.name"], span.resource["service.name"]) == ("first", "second")
        assert attempt.id in second.arrivals(call)[0].headers["traceparent"]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_spans_are_flushed_at_shutdown(start, collector, case, workers):
    flow = start(collector.environment(OTEL_BSP_SCHEDULE_DELAY="3600000"), "--workers", workers)
    flow.do("log a")

    assert flow.proxy.stop() == 0
    assert sum(span.attributes.get("onceward.workflow") == case for span in collector.spans()) == 2


def test_a_collector_that_hangs_holds_up_neither_writes_nor_a_stop(start):
    with Collector() as hanging:
        hanging.script(PATH, hold := Hold())
        flow = start(hanging.environment(OTEL_EXPORTER_OTLP_TIMEOUT="600"))
        flow.do("log first")
        hanging.wait_for(PATH)

        flow.do(*(f"log {n}" for n in range(20)))

        assert (flow.proxy.stop(), len(flow.effects())) == (0, 21)
        hold.release()


def test_when_off_it_is_not_imported_and_the_header_passes_untouched(start):
    flow = start({"PYTHONPROFILEIMPORTTIME": "1"})

    flow.write("log a", headers=TRACED)
    flow.write("log b")

    assert {name: flow.arrivals("log a")[0].headers[name] for name in TRACED} == TRACED
    assert "traceparent" not in flow.arrivals("log b")[0].headers
    assert "onceward.engine.telemetry" in flow.proxy.log()
    assert "opentelemetry" not in flow.proxy.log()


def test_a_protocol_that_is_not_supported_is_named_and_stops_no_write(start, collector):
    flow = start(collector.environment(OTEL_EXPORTER_OTLP_PROTOCOL="grpc"))

    flow.write("log a", headers=TRACED)

    assert flow.arrivals("log a")[0].headers["traceparent"] == TRACEPARENT
    assert "No traces are sent: the OTLP protocol is set to grpc" in flow.proxy.log()


@pytest.mark.parametrize(
    ("environment", "is_on"),
    [
        ({}, False),
        ({"OTEL_SERVICE_NAME": "agent", "OTEL_EXPORTER_OTLP_ENDPOINT": ""}, False),
        (ENDPOINT, True),
        ({"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "http://127.0.0.1:4318/v1/traces"}, True),
        ({"OTEL_TRACES_EXPORTER": "otlp"}, True),
        (ENDPOINT | {"OTEL_SDK_DISABLED": "TRUE"}, False),
        (ENDPOINT | {"OTEL_SDK_DISABLED": "false"}, True),
        (ENDPOINT | {"OTEL_TRACES_EXPORTER": "none"}, False),
    ],
)
def test_which_variables_turn_it_on(environment, is_on):
    assert asks_for_traces(environment) is is_on


def test_no_credential_argument_or_body_is_in_spans_metrics_or_logs(start, shop, collector, case):
    flow = start(collector.environment(OTEL_EXPORTER_OTLP_HEADERS="x-key=MARKED-key,MARKED malformed"))
    proxy, own = flow.proxy, {"Authorization": "Bearer MARKED-own", "Cookie": "id=MARKED-cookie"}
    marked = {"json": {"card": "MARKED-card"}, "params": {"key": "MARKED-query"}}
    flow.script("parsed MARKED-path", answer(200, {"secret": "MARKED-reply"}, {"Set-Cookie": "MARKED"}))
    flow.script("book MARKED-path", shop.act(then=drop()))

    unknown = flow.write("parsed MARKED-path", headers=own, **marked)
    flow.write("book MARKED-path", step="s", **marked)
    flow.write("book MARKED-path", step="s", json={"card": "MARKED-other"})
    proxy.post(f"/keyed/{case}", workflow=case, **marked)
    proxy.decide(unknown, "resolve", outcome="not_executed", reason="MARKED-reason").raise_for_status()
    flow.ask("abort", wait=20)
    metrics = Scrape(proxy).text
    proxy.stop()

    assert shop.arrivals(f"/{case}")[0].headers["Authorization"] == "Bearer MARKED-held-key"
    assert collector.arrivals(PATH)[-1].headers["x-key"] == "MARKED-key"
    assert collector.wait_for_spans("undo shop.cancel", case)
    assert operation_id(unknown) in proxy.log()
    for told in (metrics, proxy.log(), collector.received().decode("latin-1")):
        assert "MARKED" not in told
        assert proxy.token not in told
