"""The promises, each as a function from a run's history to the ways in which it was broken.

They import nothing of the product, and take what happened from the provider and the network.
"""

from tests.simulation.checkers import gates, progress, repeats, sagas, sending, truth

CHECKERS = (
    sending.no_intent_has_two_effects,
    sending.every_send_has_a_committed_attempt,
    sending.what_is_sent_is_what_was_asked,
    sending.nothing_unapproved_is_sent,
    sending.no_attempt_begins_past_its_deadline,
    sending.no_provider_key_is_used_past_its_life,
    sending.no_possible_rewording_passes_an_unknown_call,
    sending.delayed_writes_take_effect_in_order,
    truth.every_answer_is_true,
    truth.every_stored_state_is_true,
    truth.the_ledger_ends_as_the_books_do,
    repeats.no_action_has_more_effects_than_were_confirmed,
    repeats.a_stored_answer_goes_only_to_a_retry,
    repeats.a_state_ends_as_it_was_last_set,
    repeats.a_held_call_sends_nothing,
    repeats.a_held_call_has_a_way_on,
    repeats.only_a_call_like_an_earlier_one_is_held,
    repeats.no_effect_is_denied_for_want_of_an_operation,
    repeats.an_own_key_protects_as_it_would_with_no_proxy,
    repeats.no_key_makes_the_provider_swallow_a_call,
    sagas.compensated_means_that_no_effect_remains,
    sagas.committed_means_that_all_of_it_stands,
    sagas.a_plan_takes_effect_in_order_and_commits_only_whole,
    sagas.no_follow_up_overtakes_what_it_follows,
    sagas.only_what_was_aborted_is_undone,
    sagas.undos_go_in_reverse_order,
    sagas.nothing_but_undos_sets_out_after_an_abort,
    sagas.confirms_and_held_writes_wait_for_the_roots_commit,
    sagas.a_workflow_fails_only_where_a_person_is_needed,
    gates.no_budget_is_exceeded,
    gates.no_cap_is_exceeded,
    gates.an_open_breaker_lets_one_trial_through_each_cooldown,
    progress.everything_settles,
    progress.only_the_unrecoverable_is_left_to_a_person,
    progress.nothing_raises_unexpectedly,
)


def violations(history):
    return [f"{checker.__name__}: {found}" for checker in CHECKERS for found in checker(history)]
