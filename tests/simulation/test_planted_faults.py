"""The checkers of unnamed calls notice a fault in the rules, on seeds that otherwise run clean."""

import pytest

from onceward.model.records import OwnKeyUse
from onceward.model.repeat_rules import Rule
from onceward.rules.identity import writes
from onceward.rules.repeats import confirmations, history, identical, own_keys, table, twins
from tests.simulation.checkers import repeats
from tests.simulation.world import simulate

pytestmark = pytest.mark.long_module

SEEDS = range(0, 40, 2)
_DECIDE, _RECORD_KEY = table.decide, own_keys.record


def _always(module, name, result):
    return module, name, lambda *_, **__: result


def _replay_in_place_of(rule):
    return table, "decide", lambda facts: Rule.NOT_OVERTAKEN if _DECIDE(facts) is rule else _DECIDE(facts)


def _replace_the_key(snapshot, write, op, **facts):
    _RECORD_KEY(snapshot, write, op, **facts)
    op.own_key_use = op.own_key_use and OwnKeyUse.REPLACED


def _accept_any_token(snapshot, write):
    return confirmations.Grant.SAME_CALL if write.options.again else confirmations.Grant.NOTHING


FAULTS = {
    "twins are never found": (
        _always(twins, "find_twin", None),
        repeats.no_action_has_more_effects_than_were_confirmed,
    ),
    "a new run is taken for the old one": (
        _always(history, "has_had_answer", True),
        repeats.no_action_has_more_effects_than_were_confirmed,
    ),
    "a token is not remembered": (
        _always(confirmations, "confirmed_operation", None),
        repeats.no_action_has_more_effects_than_were_confirmed,
    ),
    "no token is offered": (_always(confirmations, "token_for", None), repeats.a_held_call_has_a_way_on),
    "any token is good": (
        (confirmations, "grant_of", _accept_any_token),
        repeats.a_held_call_sends_nothing,
    ),
    "the caller's key is replaced": (
        (own_keys, "record", _replace_the_key),
        repeats.an_own_key_protects_as_it_would_with_no_proxy,
    ),
    "an overtaken PUT is replayed": (
        _replay_in_place_of(Rule.SETS_STATE),
        repeats.a_state_ends_as_it_was_last_set,
    ),
    "an overtaken charge is replayed": (
        _replay_in_place_of(Rule.OVERTAKEN),
        repeats.a_stored_answer_goes_only_to_a_retry,
    ),
    "an overtaken failure is replayed": (
        _replay_in_place_of(Rule.CAUSE_MAY_BE_GONE),
        repeats.a_stored_answer_goes_only_to_a_retry,
    ),
    "an unknown header is ignored": (
        _always(identical, "has_changed_header", False),
        repeats.a_stored_answer_goes_only_to_a_retry,
    ),
    "an account header is ignored": (
        _always(writes, "naming_headers", ()),
        repeats.only_a_call_like_an_earlier_one_is_held,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("fault", "checker"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_caught(fault, checker, monkeypatch):
    monkeypatch.setattr(*fault)

    assert any(list(checker(simulate(seed, is_unnamed=True))) for seed in SEEDS)
