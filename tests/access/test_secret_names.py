"""Which names mark a secret, and what is taken out of texts."""

import random
from base64 import b64encode, urlsafe_b64encode

import pytest

from onceward.model.secret_names import Secret, secret_in_parameter, secret_named
from onceward.model.secret_texts import HIDDEN, hide_in_text, hide_values_of, storable_headers
from onceward.rules.display.redaction import ValueHider, hide_fields

NAMES = {
    Secret.CREDENTIAL: """
        token TOKEN access_token accessToken accesstoken Private-Token X-Auth-Token X-Vault-Token
        api_key apikey APIKey X-Goog-Api-Key Ocp-Apim-Subscription-Key X-RapidAPI-Key x-functions-key
        DD-APPLICATION-KEY client_secret SecretString aws_secret_access_key private_key password PassWord pwd
        passwd pass db_pass password2 password_confirmation passphrase jwt X-Amz-Credential auth Authorization
        Proxy-Authorization X-Amz-Security-Token refresh_token AWSAccessKeyId Set-Cookie auth.token
        developer-token super_token unlock_token X-Statuspage-Token appsync_token client_assertion
        Cf-Access-Jwt-Assertion""",
    Secret.SESSION: """
        session session_id sessionId X-Session-Id JSESSIONID PHPSESSID _gitlab_session job_session""",
    Secret.ARGUMENT: """
        device_token ClientToken new_password card_number card[number] cvc cvv2 cvn security_code""",
    Secret.SIGNATURE: """
        sig Signature X-Amz-Signature X-Hub-Signature-256 X-Signature-Ed25519 hmac DPoP API-Sign
        X-App-Sign x-ca-sign paySign appsign""",
    Secret.PER_TRY: "X-CSRF-Token X-XSRF-TOKEN csrfmiddlewaretoken _csrf authenticity_token Mcp-Session-Id",
    None: """
        max_tokens input_tokens maxOutputTokens token_type token_count page_token NextToken Idempotency-Key
        idempotency_token author authority X-Auth-Email WWW-Authenticate partition_key sort_key keyword monkey
        public_key Sec-WebSocket-Key secretary secret_name passenger compass boarding_pass design signal
        possession session_count email_signature Access-Control-Allow-Credentials X-OAuth-Scopes company
        x-ratelimit-remaining-tokens Stripe-Account shipping span number Lock-Token key
        nextpagetoken cost_per_token X-Call-Sign hash_to_sign dataToSign""",
}
CARD = "4242424242424242"


@pytest.mark.parametrize("secret", NAMES)
def test_names_in_their_usual_spellings(secret):
    assert [name for name in NAMES[secret].split() if secret_named(name) is not secret] == []


@pytest.mark.parametrize(
    ("name", "value", "secret"),
    [
        ("key", "AIzaSyD-0123456789_abcdefghijklmnopqrst", Secret.CREDENTIAL),
        ("key", "3f2b8c1e-9d4a-4b6f-8e2d-1a7c5b9e0f34", Secret.CREDENTIAL),
        ("key", "order-2030-0001-refund", Secret.ARGUMENT),
        ("key", "uploads/2030/photo.png", None),
        ("key", "invoice-2030-0001.pdf", None),
        ("key", "feature_flags", None),
        ("key", "live_ab12cd34ef56gh78.us1", Secret.CREDENTIAL),
        ("key", "9f86d081884c7d659a2feaa0c55ad015.m4a", None),
        ("key", "9f86d081884c7d659a2feaa0c55ad015.7z", None),
        ("call_sign", "UAL123", None),
        ("zodiac_sign", "leo", None),
        ("app_sign", "9f86d081884c7d659a2feaa0c55ad015", Secret.SIGNATURE),
        ("token", "ETH", Secret.ARGUMENT),
        ("signature", "adult", None),
        ("require_signature", "1", None),
        ("signature", "AdultSignatureRequired", Secret.ARGUMENT),
        ("key", "user-42", None),
        ("user[password]", "x", Secret.CREDENTIAL),
        ("credentials[user]", "x", Secret.CREDENTIAL),
        ("api_key[]", "x", Secret.CREDENTIAL),
        ("tags[0][key]", "x", None),
        ("off_session", "true", None),
    ],
)
def test_a_parameter_is_judged_by_its_value_and_its_brackets_too(name, value, secret):
    assert secret_in_parameter(name, value) is secret


@pytest.mark.parametrize("size", [16, 20, 32, 64])
def test_a_digest_counts_as_a_signature_in_each_encoding(size):
    chance = random.Random(size)
    digests = [chance.randbytes(size) for _ in range(300)]
    texts = [each.hex() for each in digests] + [b64encode(each).decode() for each in digests]
    texts += [urlsafe_b64encode(each).decode().rstrip("=") for each in digests if size >= 20]

    assert [text for text in texts if secret_in_parameter("sig", text) is not Secret.SIGNATURE] == []


@pytest.mark.parametrize(
    "text",
    [
        "POST /v1/x?a=1&api%5Fkey={}&b=2 was not found",
        "ok=1&oauth_token={}",
        'data: {{"error": "no", "password": "{}"}}',
        r'{{"text": "{{\"client_secret\":\"{}\"}}"',
        "{{'token': '{}'}}",
        "<Credentials><SessionToken>{}</SessionToken></Credentials>",
        "Authorization: Bearer {} is wrong",
        "postgres://app:{}@db/shop",
    ],
)
def test_a_secret_is_taken_out_of_a_text_and_the_rest_is_left(text):
    assert hide_in_text(text.format("s3cret-0123456789")) == text.format(HIDDEN)


@pytest.mark.parametrize(
    "number", [CARD, "4242 4242 4242 4242", "5555-5555-5555-4444", "3782 822463 10005", "2223003122003222"]
)
def test_a_card_number_is_known_by_its_digits(number):
    assert hide_in_text(f"paid with {number}.") == f"paid with {HIDDEN}."


@pytest.mark.parametrize(
    "text",
    [
        "Invalid token: it has expired",
        "max_tokens=5&page_token=abc",
        '{"has_password": true, "key": "colour"}',
        f"4242424242424241 ch_{CARD}x 0.{CARD} 1893456000007 20301231120004",
    ],
)
def test_an_ordinary_text_is_left_alone(text):
    assert hide_in_text(text) == text


def test_a_secrets_name_does_not_hide_a_command_from_its_approver():
    shown = hide_fields({"command": 'echo token="x$(rm -r data)"'}, [], [], from_caller=True)

    assert "$(rm -r data)" in shown["command"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Gift token", "250000"),
        ("Gift token", "$250,000"),
        ("Gift token", "250000 USD"),
        ("Gift token", "1000000000000000000"),
        ("Early access token", 250000),
        ("Bus pass", 2500.5),
        ("Therapy session", {"amount": 250000, "currency": "USD"}),
        ("Therapy session #3", 25000),
        ("Prior authorization", "150.00"),
        ("token", 250000),
    ],
)
def test_a_secrets_name_does_not_hide_an_amount_from_its_approver(name, value):
    order = {"lines": [{"name": name, "value": value}], "sign": "-", "zodiac_sign": "leo", "tokens": 500}

    assert hide_fields(order, [], [], from_caller=True) == order


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DB Password", "s3cretpw99"),
        ("DB Password", "123456"),
        ("password", "$12345"),
        ("DB_PASSWORD", "ABC 1234"),
        ("API Key", "8493021177345521009"),
        ("Client Secret", "99887766554433"),
        ("Security code", 123),
        ("cvv", 123),
        ("secret", 834921),
        ("token", "123456"),
    ],
)
def test_a_value_is_hidden_under_the_name_beside_it(name, value):
    assert hide_fields({"name": name, "value": value}, [], []) == {"name": name, "value": HIDDEN}


def test_hidden_values_are_sought_only_as_far_as_a_response_is_quoted():
    hider = ValueHider(["hunter22", "redact"])

    shown = hider.hide({"a": "is hunter22", "b": ["x" * 20, "hunter22 again", {"c": "d"}]}, shown_chars=30)

    assert shown == {"a": f"is {HIDDEN}", "b": ["x" * 20, HIDDEN, HIDDEN]}


def test_fields_are_hidden_by_name_and_by_digits_with_no_redact():
    secret = {"Password": "a", "card": {"number": "1", "cvc": 2}, "ref": int(CARD), "session": {"id": 3}}
    secret["api_sign"] = "9f86d0818e"
    plain = {"number": 7, "sid": "SM1", "off_session": "true", "token": None, "usage": {"input_tokens": 5}}
    listed = [{"name": "API_KEY", "value": "b"}, {"key": "colour", "value": "red"}]

    assert hide_fields(secret | plain | {"env": listed}, [], []) == plain | {
        "Password": HIDDEN,
        "card": {"number": HIDDEN, "cvc": HIDDEN},
        "ref": HIDDEN,
        "session": HIDDEN,
        "api_sign": HIDDEN,
        "env": [{"name": "API_KEY", "value": HIDDEN}, listed[1]],
    }


def test_a_message_loses_the_values_of_secret_fields():
    values = {"args": {"password": "hunter22", "card": {"cvc": "123"}, "plan": "gold"}}

    assert hide_values_of(values, 'no "hunter22", "123" or gold') == f'no "{HIDDEN}", "{HIDDEN}" or gold'


def test_a_responses_headers_are_stored_without_secrets():
    headers = [
        ("set-cookie", "a=1"),
        ("x-subject-token", "t"),
        ("x-ratelimit-remaining-tokens", "9"),
        ("location", "https://me:pw@example.com/a?page=2&api_key=k#access_token=t"),
        ("link", '</a?sig=0123456789abcdef>; rel="next"'),
    ]

    assert storable_headers(headers) == [
        ("x-ratelimit-remaining-tokens", "9"),
        (
            "location",
            "https://me:X@example.com/a?page=2&api_key=X#access_token=X".replace("X", "%5Bredacted%5D"),
        ),
        ("link", '</a?sig=%5Bredacted%5D>; rel="next"'),
    ]
