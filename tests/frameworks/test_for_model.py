"""What `for_model` gives a model, with no framework on top."""

import asyncio
import inspect
import subprocess
import sys
from dataclasses import dataclass

import pytest

from onceward.client import AsyncClient, IdentityMissing, for_model, workflow
from tests.frameworks.scripted import token_in

EARLIER = "This is the answer to an earlier call"


@pytest.fixture
def effects():
    return []


@pytest.fixture
def act(guard, effects):
    @guard.once
    def act(name: str) -> int:
        effects.append(name)
        return len(effects)

    return act


@pytest.fixture
def order(act):
    """A tool with three writes."""
    return for_model(lambda: [act(name) for name in ("charge", "ship", "mail")])


def test_a_first_result_is_unchanged_and_a_replay_can_be_confirmed(act, effects):
    tool = for_model(act)
    with workflow("w"):
        first, replay = tool("a"), tool("a")
        confirmed = tool("a", onceward_again=token_in(replay))
        after = act("b")

    assert (first, confirmed, after) == (1, 2, 3)
    assert replay.startswith(f"1\n{EARLIER}")


@pytest.mark.parametrize("token", [None, "", "null", "None", "false", False])
def test_a_word_for_no_token_confirms_nothing(act, effects, token):
    with workflow("w"):
        results = [for_model(act)("a", onceward_again=token) for _ in range(2)]

    assert results[0] == 1
    assert effects == ["a"]


@pytest.mark.parametrize("token", ["yes", "yes_please", "é\n", True, 4])
def test_a_made_up_token_is_refused(act, effects, token):
    with workflow("w"):
        assert for_model(act)("a", onceward_again=token).startswith("Nothing was sent: the token")
    assert effects == []


async def test_async_methods_that_run_together_keep_their_own_tokens(guard, effects):
    @dataclass
    class Shop:
        @for_model
        @guard.once
        async def act(self, name: str) -> str:
            """Act."""
            effects.append(name)
            return name

    tool = Shop().act
    with workflow("w"):
        await asyncio.gather(tool("a"), tool("b"))
    with workflow("w"):
        replays = await asyncio.gather(tool("a"), tool("b"))
        await asyncio.gather(*(tool(each[0], onceward_again=token_in(each)) for each in replays))

    assert sorted(effects) == ["a", "a", "b", "b"]
    assert (tool.__name__, tool.__doc__) == ("act", "Act.")
    assert list(inspect.signature(tool).parameters) == ["name", "onceward_again"]


def test_a_model_hears_of_an_empty_intent_and_only_the_program_of_a_missing_workflow(guard, effects):
    tool = for_model(guard.once(lambda to: effects.append(to), name="mail", intent="to"))

    with pytest.raises(IdentityMissing, match="with workflow"):
        tool("a@example.com")
    with workflow("w"):
        assert tool("").startswith("The field 'to' identifies this action")
    assert effects == []


def test_one_confirmation_repeats_all_of_a_replayed_tools_writes_once(order, effects):
    with workflow("w"):
        order()
    with workflow("w"):
        token = token_in(order())
        results = [order(onceward_again=token) for _ in range(2)]

    assert results[0] == [4, 5, 6]
    assert effects == ["charge", "ship", "mail"] * 2


def test_held_writes_are_confirmed_in_turn(order, effects):
    with workflow("w"):
        order()
        results = [order()]
        for _ in range(3):
            results.append(order(onceward_again=token_in(results[-1])))

    assert [each.startswith("This tool stopped partway") for each in results] == [False, True, True, False]
    assert effects == ["charge", "ship", "mail"] * 2


def test_a_tool_that_was_cut_off_is_finished_and_offers_no_repeat(act, order, effects):
    with workflow("w"):
        act("charge")
    with workflow("w"):
        result = order()

    assert (
        result == "[1, 2, 3]\nSome of this tool's actions had been carried out before, and were not repeated."
    )


def test_a_refusal_after_a_new_write_does_not_pass_for_the_whole_tools(act, order, effects):
    with workflow("w"):
        act("mail")
        result = order()

    assert result.startswith("This tool stopped partway")
    assert result.endswith("cannot be confirmed through this tool. If it is needed, tell the user.")
    assert effects == ["mail", "charge", "ship"]


def test_the_calls_inside_a_guarded_function_take_no_token(guard, act, effects):
    outer = guard.once(lambda: act(f"inner {len(effects)}"), name="outer")
    tool = for_model(lambda: [outer(), act("last")])
    with workflow("w"):
        tool()
    with workflow("w"):
        assert tool(onceward_again=token_in(tool())) == [3, 4]


async def test_a_read_between_http_writes_takes_no_token(proxy_without_routes, payments, case):
    @for_model
    async def charge_twice():
        for cents in (100, 200):
            (await client.get("/v1/charges", params={"customer": case})).raise_for_status()
            await client.post("/v1/charges", json={"customer": case, "amount": cents})
        return "Charged."

    async with AsyncClient(proxy_without_routes.url) as client:
        with workflow(case):
            await charge_twice()
        with workflow(case):
            assert await charge_twice(onceward_again=token_in(await charge_twice())) == "Charged."

    assert [each["amount"] for each in payments.effects(case)] == [100, 200] * 2


@pytest.mark.parametrize(
    ("tool", "cause"),
    [
        (staticmethod(print), "not a staticmethod"),
        (lambda: (yield), "no generator"),
        (lambda onceward_again: None, "already has the parameter"),
    ],
)
def test_what_cannot_be_a_tool_is_refused(tool, cause):
    with pytest.raises(TypeError, match=cause):
        for_model(tool)


def test_the_decorators_in_the_wrong_order_are_refused(guard):
    with pytest.raises(TypeError, match="Put `once` below `@for_model`"):
        guard.once(for_model(lambda: None))


TYPED = """
from typing import assert_type
from onceward.client import Client, for_model

@for_model
@Client("http://127.0.0.1:1").once
def count(to: str) -> int: return 1

class Shop:
    @for_model
    async def count(self, to: str) -> int: return 1

async def main() -> None:
    assert_type(count("a"), int | str)
    assert_type(await Shop().count(to="a"), int | str)
    count(1)  # type: ignore[arg-type]
"""


@pytest.mark.slow
def test_mypy_sees_the_tools_parameters_and_that_it_may_return_text(tmp_path):
    (tmp_path / "typed.py").write_text(TYPED)

    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "typed.py"], cwd=tmp_path, capture_output=True, text=True
    )

    assert checked.stdout.startswith("Success"), checked.stdout
