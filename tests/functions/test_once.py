"""`once` on both doors: which calls run, what their callers get, and what the ledger then says."""

import asyncio
import contextvars
import inspect
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import pytest

from onceward.client import (
    AlreadyDone,
    ArgumentsChanged,
    Client,
    IdentityMissing,
    OutcomeUnknown,
    ResultUnavailable,
    TooLarge,
    WrongState,
    again,
    operation_id,
    step,
    workflow,
)
from onceward.client.functions.waiting import Blocking
from tests.functions.guards import DOORS, guarding
from tests.support.waiting import eventually

pytestmark = pytest.mark.quick_on_sqlite


@dataclass
class Receipt:
    amount: Decimal
    day: date


RECEIPT = Receipt(Decimal("12.50"), date(2030, 1, 31))


@pytest.fixture(scope="module", params=DOORS)
def setting(request, tmp_path_factory, module_ledger_url, upstream):
    policy = f"{{version: 1, upstreams: {{shop: {{url: '{upstream.url}'}}}}}}"
    with guarding(request.param, tmp_path_factory.mktemp("once"), module_ledger_url, policy) as setting:
        yield setting


@pytest.fixture
def once(setting, case):
    """`once`, with names that no other test of the module uses."""

    def decorate(function=None, **options):
        if function is None:
            return lambda function: decorate(function, **options)
        return setting.guard.once(function, name=f"{case}.{function.__name__}", **options)

    return decorate


def test_a_call_is_the_same_by_position_by_name_and_by_default(once, setting, case):
    ran = []

    @once
    def charge(customer: str, cents: int = 1250, *, note: str = "") -> Receipt:
        ran.append(customer)
        return RECEIPT

    with workflow(case):
        results = [charge("cus_1"), charge("cus_1", 1250), charge(note="", cents=1250, customer="cus_1")]
    with workflow(case):
        results.append(charge("cus_1"))
        charge("cus_2", 700)

    assert ran == ["cus_1", "cus_2"]
    assert results[0] is RECEIPT
    assert results == [RECEIPT] * 4
    first = setting.operations(case)[0]
    assert (first["upstream"], first["state"]) == ("functions", "succeeded")
    assert first["path"] == f"{case}.charge"
    assert first["args"] == {"customer": "cus_1", "cents": 1250, "note": ""}


@pytest.mark.parametrize("name", ["signature", "token", "query"])
def test_a_parameter_with_a_secrets_name_is_compared(once, case, name):
    ran = []

    def send(**given):
        ran.append(given)

    send.__signature__ = inspect.Signature([inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY)])
    guarded = once(send)

    with workflow(case):
        guarded(**{name: "a1"})
        guarded(**{name: "b2"})

    assert len(ran) == 2


def test_a_call_with_another_chosen_key_is_not_answered_as_a_retry(once, case):
    ran = []
    pay = once(lambda cents, idempotency_key: ran.append(idempotency_key))

    with workflow(case):
        pay(900, "rent-jan")
        pay(900, "rent-jan")
        with pytest.raises(AlreadyDone) as held:
            pay(900, "rent-feb")
        with again(held.value):
            pay(900, "rent-feb")
    for name in ("order-47940", "order-110013"):  # Their ids begin alike.
        with workflow(name):
            pay(900, "rent-jan")

    assert ran == ["rent-jan", "rent-feb", "rent-jan", "rent-jan"]


@pytest.mark.parametrize("error", [ValueError("no"), StopIteration(3), KeyboardInterrupt(), SystemExit(2)])
def test_an_exception_reaches_its_caller_unchanged_and_the_call_never_runs_again(once, setting, case, error):
    ran = []

    @once
    def send(to):
        ran.append(to)
        raise error

    with workflow(case):
        with pytest.raises(type(error)) as raised:
            send("a")
        with pytest.raises(OutcomeUnknown) as retried:
            send("a")

    assert raised.value is error
    assert error.__context__ is None
    assert (ran, retried.value.effect, setting.states(case)) == (["a"], "unknown", ["unknown"])
    assert retried.value.response["body"]["error"].startswith(type(error).__name__)


def test_an_exception_that_means_nothing_happened_lets_the_retry_run(once, setting, case):
    errors = [ConnectionRefusedError()]

    @once(not_executed=ConnectionError)
    def send(to):
        if errors:
            raise errors.pop()
        return "sent"

    with workflow(case):
        with pytest.raises(ConnectionRefusedError):
            send("a")
        assert setting.states(case) == ["not_executed"]
        assert send("a") == send("a") == "sent"
    assert setting.operations(case)[0]["attempts"] == 2


def test_an_interruption_never_means_that_nothing_happened(once, setting, case):
    @once(not_executed=BaseException)
    def send():
        raise KeyboardInterrupt

    with workflow(case), pytest.raises(KeyboardInterrupt):
        send()

    assert setting.states(case) == ["unknown"]


def test_an_operator_settles_an_unknown_call(once, setting, case):
    ran = []

    @once
    def send(to) -> dict:
        ran.append(to)
        if ran.count(to) == 1:
            raise TimeoutError
        return {"to": to}

    verdicts = {
        "a": {"outcome": "not_executed"},
        "b": {"outcome": "succeeded", "response": {"json": {"by": "hand"}}},
        "c": {"outcome": "succeeded"},
    }
    for to, verdict in verdicts.items():
        with workflow(case), step(to), pytest.raises(TimeoutError):
            send(to)
        setting.proxy.decide(setting.operations(case)[-1]["id"], "resolve", **verdict).raise_for_status()

    with workflow(case):
        with step("a"):
            assert send("a") == {"to": "a"}
        with step("b"):
            assert send("b") == {"by": "hand"}
        with step("c"), pytest.raises(ResultUnavailable, match="already succeeded"):
            send("c")
    assert ran == ["a", "b", "c", "a"]


def test_a_call_with_no_workflow_or_an_unstorable_argument_does_not_run(once, setting, case):
    ran = []
    send = once(lambda to, attachment=None: ran.append(to))

    with pytest.raises(IdentityMissing, match="with workflow"):
        send("a")
    with workflow(case):
        with pytest.raises(TypeError, match=r"`attachment\[0\]` is of the type lock"):
            send("a", [threading.Lock()])
        with pytest.raises(TypeError, match="missing a required argument: 'to'"):
            send()
        with pytest.raises(TooLarge):
            send("a" * 17 * 2**20)

    assert ran == setting.operations(case) == []


@pytest.mark.parametrize(
    "result", [object(), iter([1]), "x" * 17 * 2**20], ids=["object", "iterator", "long"]
)
def test_a_result_that_cannot_be_stored_is_returned_and_its_retry_is_told(
    once, setting, case, caplog, result
):
    ran = []
    send = once(lambda: ran.append(1) or result)

    with workflow(case):
        assert send() is result
        with pytest.raises(ResultUnavailable, match="could not be stored") as refused:
            send()

    assert (ran, refused.value.effect, setting.states(case)) == ([1], "done", ["succeeded"])
    assert "a retry will get `ResultUnavailable`, because `result` is" in caplog.text


def test_a_result_that_no_longer_fits_its_annotation_is_not_passed_off_as_one(setting, case):
    def old() -> str:
        return "sent"

    def new() -> Receipt:
        raise AssertionError

    with workflow(case):
        setting.guard.once(old, name=case)()
    with Client(setting.proxy.url) as later, workflow(case), pytest.raises(ResultUnavailable) as refused:
        later.once(new, name=case)()

    assert refused.value.effect == "done"
    assert "does not fit its annotated type" in str(refused.value)


def test_an_intent_refuses_other_arguments(once, case):
    ran = []
    send = once(lambda to, text: ran.append(to), intent="to")

    with workflow(case):
        send("a", "Hello")
        send("b", "Hello")
        with pytest.raises(ArgumentsChanged) as refused:
            send("a", "Good morning")

    assert (ran, refused.value.changed) == (["a", "b"], ["text"])


def test_a_reworded_call_after_a_restart_is_held_until_it_is_confirmed(once, case):
    ran = []

    @once
    def log(line):
        ran.append(line)

    @once
    def send(to, body):
        ran.append(body)
        log(f"line-{len(ran)}")

    with workflow(case):
        send("a@example.com", "Your order has been shipped today.")
    with workflow(case):
        with pytest.raises(AlreadyDone) as held:
            send("a@example.com", "We have sent your order on its way.")
        assert len(ran) == 2
        for _ in range(2):
            with again(held.value):
                send("a@example.com", "We have sent your order on its way.")

    assert ran[2:] == ["We have sent your order on its way.", "line-3"]


def test_an_undo_writes_through_its_client_under_a_key(once, setting, case, upstream):
    send = once(
        lambda: 1,
        undo=lambda: setting.guard.post(f"/shop/{case}", headers={"Idempotency-Key": operation_id()}),
    )

    with workflow(case):
        send()
        setting.guard.abort()

    assert len(upstream.arrivals(f"/{case}")) == 1


def test_an_error_from_a_signal_before_the_function_leaves_it_free_to_run(once, setting, case, monkeypatch):
    ran = []
    send = once(lambda: ran.append(1))

    async def time_out(_self, _future):
        monkeypatch.undo()
        raise TimeoutError

    monkeypatch.setattr(Blocking, "result", time_out)
    with workflow(case):
        with pytest.raises(TimeoutError):
            send()
        eventually(lambda: setting.states(case) == ["not_executed"])
        send()
    assert ran == [1]


def test_threads_that_race_one_call_run_it_once(once, case):
    ran, started = [], threading.Barrier(8)

    @once
    def send(to) -> Receipt:
        ran.append(to)
        threading.Event().wait(0.1)
        return RECEIPT

    def call():
        started.wait()
        return send("a")

    with workflow(case), ThreadPoolExecutor(8) as pool:
        results = [pool.submit(contextvars.copy_context().run, call) for _ in range(8)]

    assert ([each.result() for each in results], ran) == ([RECEIPT] * 8, ["a"])


async def test_tasks_run_different_calls_side_by_side_and_the_same_call_once(once, case):
    ran, all_started = [], asyncio.Barrier(10)

    @once
    async def send(to: int) -> int:
        ran.append(to)
        await all_started.wait()
        return to

    async def send_or_use_earlier(to):
        # A call that arrives only after the others have finished is held, and told of their result.
        try:
            return await send(to)
        except AlreadyDone as refusal:
            return refusal.response["body"]

    with workflow(case):
        results = await asyncio.gather(*(send_or_use_earlier(number % 10) for number in range(120)))

    assert (results, sorted(ran)) == ([*range(10)] * 12, [*range(10)])


async def test_a_task_that_is_cancelled_in_the_function_leaves_it_unknown(once, setting, case):
    started = asyncio.Event()

    @once
    async def send():
        started.set()
        await asyncio.Event().wait()

    with workflow(case):
        task = asyncio.create_task(send())
    await started.wait()
    task.cancel()

    with pytest.raises(asyncio.CancelledError):
        await task
    assert setting.states(case) == ["unknown"]


async def test_a_task_that_is_cancelled_before_the_function_leaves_it_free_to_run(once, setting, case):
    ran = []

    @once
    async def send():
        ran.append(1)

    with workflow(case):
        task = asyncio.create_task(send())
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.to_thread(eventually, lambda: setting.states(case) == ["not_executed"])
        assert ran == []
        await send()
    assert ran == [1]


def test_a_plain_function_that_returns_a_coroutine_is_not_recorded_as_a_success(once, setting, case):
    send = once(lambda: asyncio.sleep(0))

    with workflow(case), pytest.raises(TypeError, match="async def"):
        send()

    assert setting.states(case) == ["unknown"]


def test_the_instance_of_a_method_is_an_argument(once, setting, case):
    ran, undone = [], []

    @dataclass
    class Mailer:
        account: str

        def recall(self, to):
            undone.append((self, to))

        @once(undo=recall)
        def send(self, to):
            ran.append(self)

    class Texter(Mailer):
        pass

    with workflow(case):
        for each in (Mailer("shop"), Mailer("shop"), Mailer("bank"), Texter("shop")):
            each.send("a")
        setting.guard.abort()

    assert ran == [Mailer("shop"), Mailer("bank"), Texter("shop")]
    assert undone == [(each, "a") for each in reversed(ran)]


def test_a_method_whose_instance_cannot_be_stored_needs_an_intent(once, setting, case):
    ran = []

    class Mailer:
        @once
        def unnamed(self, to):
            ran.append("unnamed")

        @once(intent="to")
        def named(self, to):
            ran.append("named")

        @once(intent="to", undo=lambda self: None)
        def undoable(self, to):
            ran.append("undoable")

        def bound(self, to):
            ran.append("bound")

        def recall(self, to):
            ran.append(f"recalled {to}")

    mailer = Mailer()
    bound = once(mailer.bound, intent="to", undo=mailer.recall)

    with workflow(case):
        with pytest.raises(TypeError, match=r"`self` is of the type .*give `once` an `intent`"):
            mailer.unnamed("a")
        with pytest.raises(TypeError, match="guard the bound method"):
            mailer.undoable("a")
        mailer.named("a")
        Mailer().named("a")
    with workflow(f"{case}-2"):
        bound("b")
        setting.guard.abort()

    assert ran == ["named", "bound", "recalled b"]


@pytest.mark.parametrize(("happened", "runs"), [(True, 1), (False, 2)])
def test_a_probe_settles_a_call_that_raised(once, case, happened, runs):
    ran, effects = [], {}

    @once(probe=lambda: effects.get(operation_id()), settle_s=0)
    def charge(customer) -> Receipt:
        ran.append(operation_id())
        if happened or len(ran) > 1:
            effects[operation_id()] = RECEIPT
        if len(ran) == 1:
            raise TimeoutError
        return RECEIPT

    with workflow(case):
        with pytest.raises(TimeoutError):
            charge("cus_1")
        assert charge("cus_1") == RECEIPT

    assert ran == [*effects] * runs


def test_a_probe_runs_with_no_caller_on_the_stored_arguments(once, setting, case):
    seen = []

    async def find(receipt):
        seen.append(receipt)
        return True

    @once(probe=find)
    def send(to: str, receipt: Receipt) -> None:
        raise TimeoutError

    with workflow(case):
        with pytest.raises(TimeoutError):
            send("a", RECEIPT)
        eventually(lambda: setting.states(case) == ["succeeded"])
        assert send("a", RECEIPT) is None

    assert seen == [RECEIPT]


@pytest.mark.parametrize("probe", [lambda: 1 / 0, list, lambda: 0], ids=["error", "empty", "zero"])
def test_a_probe_that_cannot_tell_settles_nothing(once, setting, case, probe):
    send = once(lambda: 1 / 0, probe=probe, settle_s=0)

    with workflow(case), pytest.raises(ZeroDivisionError):
        send()

    [op] = setting.operations(case)
    eventually(
        lambda: any(
            each["type"] == "probe_inconclusive" for each in setting.proxy.operation(op["id"])["events"]
        )
    )
    assert setting.states(case) == ["unknown"]


def test_a_probe_that_finds_nothing_is_not_believed_before_its_time_to_settle(once, setting, case):
    send = once(lambda: 1 / 0, probe=lambda: None)

    with workflow(case), pytest.raises(ZeroDivisionError):
        send()

    [op] = setting.operations(case)
    eventually(lambda: "may yet show" in str(setting.proxy.operation(op["id"])["events"]))
    assert setting.states(case) == ["unknown"]


def test_an_undo_gets_the_typed_result_and_may_be_a_guarded_function(once, setting, case):
    undone = []

    @once
    def refund(receipt, customer):
        undone.append((receipt, customer))

    @once(undo=refund)
    def charge(customer: str, cents: int) -> Receipt:
        return RECEIPT

    with pytest.raises(LookupError), setting.guard.transaction(case):  # noqa: PT012
        charge("cus_1", 1250)
        raise LookupError

    assert undone == [(RECEIPT, "cus_1")]
    assert setting.states(case) == ["undone", "succeeded"]


@pytest.mark.parametrize(
    ("result", "undo", "state"),
    [
        (1, lambda: 1 / 0, "unknown"),
        (1, lambda: {"status": "failed"}, "failed"),
        (1, lambda: {"status": "pending"}, "unknown"),
        (object(), lambda result: None, "failed"),
    ],
    ids=["raises", "says that it failed", "stays pending", "needs an unstored result"],
)
def test_an_undo_that_is_not_final_leaves_the_workflow_failed(once, setting, case, result, undo, state):
    send = once(lambda: result, undo=undo)

    with workflow(case):
        send()
        with pytest.raises(WrongState, match="Effects may remain"):
            setting.guard.abort()

    assert setting.states(case) == ["succeeded", state]


@pytest.mark.parametrize("blocks_its_loop", [False, True])
async def test_an_async_undo_runs_on_its_callers_loop_unless_that_is_blocked(
    once, setting, case, blocks_its_loop
):
    loops = []

    async def recall():
        loops.append(asyncio.get_running_loop())

    @once(undo=recall)
    async def send():
        pass

    with workflow(case):
        await send()
        setting.guard.abort() if blocks_its_loop else await asyncio.to_thread(setting.guard.abort)

    assert [each is asyncio.get_running_loop() for each in loops] == [not blocks_its_loop]


def test_the_brief_names_the_function(once, setting, case):
    with workflow(case):
        once(lambda to: "sent")("a")

        assert f'- function "{case}.<lambda>" with' in setting.guard.brief()
