"""Keys and ids never change, and no two different calls share one.

Ledgers outlive releases. If a vector fails, recorded calls would run again: mend the code, not the vector.
"""

from itertools import combinations_with_replacement, pairwise
from types import SimpleNamespace
from uuid import RFC_4122, UUID

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from onceward.policy.schema import KeyRules
from onceward.rules.identity import keys
from onceward.rules.identity.keys import Names, Target
from tests.arguments.calls import FORM, JSON, read

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

ORDER = Names("", "order-1", None)
STEP = Names("", "order-1", "pay")
CHARGES = Target("payments", "POST", "/v1/charges")
BODY = '{"customer": "cus_1", "amount": 1250, "note": "Thanks"}'


def identify(names=ORDER, target=CHARGES, body=BODY, content_type=JSON, query="", sent=(), **rules):
    arguments = read(body, content_type, query=query)
    return keys.identify(names, target, list(sent), arguments, KeyRules.model_validate(rules))


def provider_key(operation_id, round_number):
    return keys.provider_key(SimpleNamespace(id=operation_id, provider_key_round=round_number, own_key=None))


CALLS = {
    "workflow": {},
    "step": {"names": STEP},
    "bare key": {"names": Names("", None, "k-1")},
    "caller and UTF-8": {
        "names": Names("billing", "注文-1", "é😀"),
        "target": Target("shop", "PUT", "/é%2F"),
    },
    "no body": {"body": "", "target": Target("default", "DELETE", "/")},
    "form and query": {"body": "amount=5&metadata[a]=b+c", "content_type": FORM, "query": "expand=x"},
    "bytes": {"body": b"\xff\0", "content_type": "application/octet-stream"},
    "intent": {"intent": ["customer"]},
    "ignore and normalize": {"ignore": ["note"], "normalize": {"amount": "number", "customer": "text"}},
    "headers": {"headers": ["Stripe-Account", "Region"], "sent": [("stripe-account", "acct_1")]},
    "global": {"names": Names("", None, None), "scope": "global", "intent": ["customer"]},
}
# The key, the fingerprint, the intent and the operation's id.
VECTORS = {
    "workflow": (
        "44c045acad2ff9f6cee05df4efe654e516d1e33984f539105d22fdee73454e28",
        "529c8f719f32c2e0f262ef7d578311e4",
        "8381d4aed1459c74c3f5021b8a670c6a",
        "43bf8e8e-a624-4de2-bb24-e51764db134c",
    ),
    "step": (
        "a4ba73dd930d3ddc8734d129d8daeb8929e8de4d0f023f8d4e3bec87d86304ba",
        "af35873f1f410b544cb93262b87dd2b7",
        "a79c0fc096b1d8de9544da9180fa61da",
        "b8bdd113-d256-4601-8634-82c01d4e17c1",
    ),
    "bare key": (
        "a9b9c26f280ed957f2172fe307aa68e03addb1fa658c1f1c6b74b8f7cf1babd3",
        "ecc2049f83acba474dff951408fbc5e6",
        "7ebfd469f3d1b05295f793ce421f4b99",
        "5a7e8098-5b76-446b-8cc5-b8dbdc640064",
    ),
    "caller and UTF-8": (
        "d04ea3d41383a15cd48d1359ac6e68dcc300f3e0debad841fafa6c7d74a11708",
        "1274d077c8222188faf8bbbf1a5daebe",
        "a4662ab9419955941e54bc11bf09b521",
        "f72d9978-fa4c-4060-a62a-57218e3b0bbe",
    ),
    "no body": (
        "b5f993c4a7ea8725c8cd1391e2199fd03a9519575f5d076cf3e30e9b62a50f36",
        "91eff20888248e89380e773e8c221863",
        "b6998f2a905e29b697630ba887a598df",
        "08fee582-3020-4d73-a831-ec11a5eaf294",
    ),
    "form and query": (
        "78ad3f53ffb702f4fd7a6acc46f9443766c4ac0c76a8be90fecf6e0c4f028a71",
        "9e5bd7e0b20d6907fadec7fc2bfe0567",
        "b2ef0ec29776ef5cb0aef48fc7cb1471",
        "690509e8-65d2-4223-88bf-a40c5c8af5e6",
    ),
    "bytes": (
        "6c0b6574c372be6cde64a8d2790d824877703cf5fce1c4a6e2ae45cd5d0f89ae",
        "658ed745f4eadd3cf7368f62da1b396a",
        "87632d16a7a53980b64ca8dcadd184bf",
        "62131a1a-1ef2-44f7-bf2b-f595ce870594",
    ),
    "intent": (
        "44c045acad2ff9f6cee05df4efe654e516d1e33984f539105d22fdee73454e28",
        "529c8f719f32c2e0f262ef7d578311e4",
        "8bc5fa00185eef232086414742fda8a4",
        "43bf8e8e-a624-4de2-bb24-e51764db134c",
    ),
    "ignore and normalize": (
        "c897392f4c4335a17bd0e1a196f02564991c8e08c102726df62c483a055ef22d",
        "529c8f719f32c2e0f262ef7d578311e4",
        "285095edcae92623f7bebcddfef75a5c",
        "99b935e7-2a2b-4d91-9e80-47c1ea5718b1",
    ),
    "headers": (
        "f943e786e6584b8828add123dc77a8294d4270f5e5f7c7cd547ac6b6b82ff937",
        "529c8f719f32c2e0f262ef7d578311e4",
        "b8a41fbe284e5da0887b663295549282",
        "0a868eaf-48f1-44f4-840c-aa9b41799c9e",
    ),
    "global": (
        "62c77834903130001dcb0db38040cace1096aaab8abbb002ee6209fb1137be04",
        "1f3870703ba3e1dec9649e4390d197e5",
        "943be4da4eb4ba09adaa8856f8a72fb3",
        "df894fb3-2684-4c54-8f7f-2a2fe7b204a1",
    ),
}


@pytest.mark.parametrize("call", CALLS)
def test_a_calls_hashes_and_id_never_change(call):
    identity = identify(**CALLS[call])

    operation_id = keys.operation_id(identity.key, 0)
    assert (identity.key, identity.fingerprint, identity.intent, operation_id) == VECTORS[call]


def test_the_other_stored_hashes_never_change():
    identity = identify()
    op = SimpleNamespace(id=keys.operation_id(identity.key, 0))
    credential = keys.credential_hash(op, [("authorization", "Bearer a"), ("cookie", "b=1")])

    assert identity.workflow_id == "1ac4da53e27a10a2c390185da046ac7f"
    assert identity.target == "ebb63f20490d2214915b6321a098f098"
    assert identity.arguments_hash == "1e3e6c97462bea96c2a49eda52b99d6f"
    assert identify(Names("", None, "k-1")).workflow_id == "4077adb2efd00a84506a2270f7bbdacd"
    assert keys.operation_id(identity.key, 1) == "cff0f8c1-5739-4a5d-91c6-02487346b8fc"
    assert provider_key(op.id, 0) == "56bacd44-e3f8-482d-8688-2a092801a673"
    assert provider_key(op.id, 1) == "0e4ae535-5164-44b4-81c1-0b5e8e513aa8"
    assert credential == "57992f6cf8e622c8b00af59acee419beccb48600b06dc37aadc35b68d58838b8"


# The alphabet is small and has the characters of a frame, so that a weak framing would give collisions.
texts = st.text("a1:2,\0é", max_size=6)
any_names = st.builds(Names, texts, texts.filter(bool), st.none() | texts.filter(bool))


@settings(seeded, max_examples=30)
@given(st.text("a1:2,\0é", min_size=2, max_size=5))
def test_however_a_text_is_shared_among_the_names_and_the_target_no_two_calls_collide(text):
    calls = {
        (Names(caller, workflow or None, step or None), Target(*target))
        for cuts in combinations_with_replacement(range(len(text) + 1), 5)
        for caller, workflow, step, *target in [[text[a:b] for a, b in pairwise((0, *cuts, len(text)))]]
        if workflow or step
    }

    identities = [identify(names, target) for names, target in calls]

    for field in ("key", "fingerprint", "intent"):
        assert len({getattr(each, field) for each in identities}) == len(calls)


@seeded
@given(texts)
def test_however_a_text_is_shared_between_key_headers_no_two_calls_collide(text):
    cuts = range(len(text) + 1)

    found = {identify(sent=[("a", text[:cut]), ("b", text[cut:])], headers=["a", "b"]).key for cut in cuts}

    assert len(found) == len(cuts)


@seeded
@given(texts.filter(bool))
def test_no_two_callers_or_names_share_a_workflow(text):
    named = [Names(text[:cut], text[cut:], None) for cut in range(len(text))]
    nameless = [Names(each.caller, None, each.workflow) for each in named]

    assert len({identify(names).workflow_id for names in named + nameless}) == 2 * len(text)


@seeded
@given(any_names, st.sampled_from(["intent", "ignore and normalize", "headers"]))
def test_no_key_setting_changes_the_fingerprint(names, call):
    assert identify(names, **CALLS[call]).fingerprint == identify(names).fingerprint
    assert identify(names, scope="global").fingerprint == identify(names).fingerprint


@seeded
@given(any_names)
def test_other_arguments_keep_the_intent_only_under_a_step_or_key_intent(names):
    other = '{"customer": "cus_1", "amount": 1}'

    assert identify(names).key != identify(names, body=other).key
    assert (identify(names).intent == identify(names, body=other).intent) == (names.step is not None)
    assert (
        identify(names, intent=["customer"]).intent == identify(names, body=other, intent=["customer"]).intent
    )


@seeded
@given(any_names, any_names, st.sampled_from([None, ["customer"]]))
def test_a_global_intent_is_shared_by_all_of_a_callers_runs_and_by_no_one_else(one, other, intent):
    intents = {identify(names, scope="global", intent=intent).intent for names in (one, other)}

    assert (len(intents) == 1) == (one.caller == other.caller)


def test_the_order_in_which_a_policy_lists_fields_or_headers_does_not_matter():
    sent = [("a", "1"), ("b", "2")]

    one = identify(sent=sent, intent=["customer", "amount"], headers=["a", "b"])
    other = identify(sent=sent[::-1], intent=["amount", "customer"], headers=["b", "a"])

    assert (one.key, one.intent) == (other.key, other.intent)


@seeded
@given(any_names)
def test_ids_and_provider_keys_are_distinct_version_4_uuids(names):
    ids = [keys.operation_id(identify(names).key, generation) for generation in range(3)]
    ids += [provider_key(each, round_number) for each in ids for round_number in range(3)]

    assert len(set(ids)) == 12
    assert all(
        (str(UUID(each)), UUID(each).version, UUID(each).variant) == (each, 4, RFC_4122) for each in ids
    )
