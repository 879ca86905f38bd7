"""slack_sdk against a stand-in that keeps messages."""

import inspect
import json
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from onceward.policy.loading import load_policy
from onceward.policy.presets import read_preset
from onceward.policy.router import Router
from onceward.policy.schema import OutcomeRules
from onceward.rules.protocols.outcomes import declared_outcome
from tests.presets.standing_in import StandIn, abort, states
from tests.support.proxy import refusal
from tests.support.upstream import answer, drop

POLICY = """
    version: 1
    upstreams:
      slack: {preset: slack, url: $url, headers: {Authorization: Bearer held}}
"""
POST = "POST", "/chat.postMessage"


class Slack(StandIn):
    def __init__(self):
        super().__init__()
        self.messages = defaultdict(list)
        self.uploads = {}
        self.files = defaultdict(list)

    def act(self, arrival):
        if arrival.path in self.uploads:
            self.uploads[arrival.path] = arrival.body
            return answer(200, b"OK")
        fields = dict(parse_qsl(arrival.target.partition("?")[2]))
        fields |= arrival.json() if arrival.body[:1] == b"{" else dict(parse_qsl(arrival.body.decode()))
        messages = self.messages[fields.get("channel")]
        match arrival.path:
            case "/chat.postMessage":
                if isinstance(fields.get("metadata"), str):
                    fields["metadata"] = json.loads(fields["metadata"])
                messages.append(fields | {"ts": f"1700000000.{len(messages):06}"})
                return answer(200, {"ok": True, "channel": fields["channel"], "ts": messages[-1]["ts"]})
            case "/files.getUploadURLExternal":
                name = f"F{len(self.uploads)}"
                self.uploads[f"/{name}"] = None
                return answer(200, {"ok": True, "file_id": name, "upload_url": f"{self.url}/{name}"})
            case "/files.completeUploadExternal":
                files = json.loads(fields["files"])
                self.files[fields["channel_id"]] += [self.uploads[f"/{each['id']}"] for each in files]
                return answer(200, {"ok": True, "files": files})
            case "/chat.delete":
                messages[:] = [each for each in messages if each["ts"] != fields["ts"]]
            case "/conversations.history" | "/conversations.replies":
                thread = fields["ts"] if arrival.path.endswith("replies") else None
                hidden = None if fields.get("include_all_metadata") == "true" else "metadata"
                listed = [
                    {name: value for name, value in each.items() if name != hidden}
                    for each in messages
                    if each.get("thread_ts") == thread
                ]
                return answer(200, {"ok": True, "messages": listed, "has_more": False})
        return answer(200, {"ok": True})


@pytest.fixture(scope="module")
def provider():
    with Slack() as server:
        yield server


@pytest.fixture
def sdk(proxy, case):
    return WebClient("unused", base_url=f"{proxy.url}/_w/{case}/slack/")


def error(name):
    return answer(200, {"ok": False, "error": name})


def test_without_the_proxy_a_lost_reply_posts_twice(provider, case):
    provider.lose_reply(*POST)

    WebClient("own", base_url=f"{provider.url}/").chat_postMessage(channel=case, text="Shipped")

    assert len(provider.messages[case]) == 2


def test_a_lost_reply_and_an_internal_error_are_settled_by_the_probe(proxy, provider, sdk, case):
    provider.lose_reply(*POST)
    provider.lose_reply(*POST, error("internal_error"))

    first = sdk.chat_postMessage(channel=case, text="Shipped")
    reply = sdk.chat_postMessage(channel=case, text="Delivered", thread_ts=first["ts"])

    assert [(each["text"], each["ts"]) for each in provider.messages[case]] == [
        ("Shipped", first["ts"]),
        ("Delivered", reply["ts"]),
    ]
    assert abort(proxy, case) == "compensated"
    assert provider.messages[case] == []


def test_a_history_without_the_stamp_proves_nothing(provider, sdk, case):
    sdk.headers["Prefer"] = "wait=1"
    provider.turn_away(*POST, drop())

    with pytest.raises(SlackApiError, match="outcome_unknown"):
        sdk.chat_postMessage(channel=case, text="Shipped")

    assert provider.messages[case] == []


ERRORS = {
    "failed": ["msg_too_long", "is_archived", "already_reacted", "invalid_blocks", "unknown_method"],
    "not_executed": [
        *("canvas_editing_locked", "action_already_in_progress", "migration_in_progress", "ratelimit"),
        *("too_many_requests", "token_expired", "not_in_channel", "access_denied"),
    ],
    "unknown": [
        *("fatal_error", "canvas_editing_failed", "could_not_create_channel", "cannot_create_dialog"),
        *("error_adding_collaborators", "not_allowed_to_create_automation_rule", "datastore_error"),
        *("duplicate_message_not_found", "not_heard_of_before", None),
    ],
}


@pytest.mark.parametrize(("name", "state"), [(name, state) for state in ERRORS for name in ERRORS[state]])
def test_only_an_error_that_may_pass_lets_the_call_go_again(proxy, provider, sdk, case, name, state):
    provider.turn_away("POST", "/canvases.edit", error(name))
    before = len(provider.arrivals("/canvases.edit"))

    with pytest.raises(SlackApiError):
        sdk.canvases_edit(canvas_id=case, changes=[])
    assert states(proxy, case) == [state]
    with suppress(SlackApiError):
        sdk.canvases_edit(canvas_id=case, changes=[])

    assert len(provider.arrivals("/canvases.edit")) - before == (2 if state == "not_executed" else 1)


def test_no_error_that_may_pass_is_taken_for_unknown():
    rules = OutcomeRules.model_validate(read_preset("slack")["defaults"]["outcome"])
    names = re.findall(r"'(\w+)'", rules.not_executed.source)

    def state(name):
        values = {"args": {}, "response": {"status": 200, "body": {"ok": False, "error": name}}}
        return declared_outcome(200, rules, values.get).state

    assert {state(name) for name in names} == {"not_executed"}


def test_a_forced_invitation_that_reports_errors_may_have_reached_the_others(proxy, provider, sdk, case):
    reply = answer(200, {"ok": False, "error": "user_not_found", "errors": [{"user": "U2"}]})
    provider.turn_away("POST", "/conversations.invite", reply, reply)

    for force in (None, True):
        with pytest.raises(SlackApiError):
            sdk.conversations_invite(channel=case, users=["U1", "U2"], force=force)

    assert states(proxy, case) == ["failed", "unknown"]


def test_two_uploads_of_one_name_and_length_make_two_files(provider, sdk, case):
    for content in ("Mon", "Tue"):
        sdk.files_upload_v2(channel=case, filename="report.txt", content=content)

    assert provider.files[case] == [b"Mon", b"Tue"]


def test_an_upload_whose_last_reply_is_lost_is_not_shared_again(provider, sdk, case):
    provider.lose_reply("POST", "/files.completeUploadExternal")

    for _ in range(2):
        with pytest.raises(SlackApiError, match="outcome_unknown"):
            sdk.files_upload_v2(channel=case, filename="report.txt", content="Mon")

    assert provider.files[case] == [b"Mon"]


def test_with_a_step_a_repeated_upload_is_not_shared_again(provider, sdk, case):
    sdk.headers["Onceward-Step"] = "report"
    sdk.files_upload_v2(channel=case, filename="report.txt", content="Mon")

    with pytest.raises(SlackApiError, match="arguments_changed"):
        sdk.files_upload_v2(channel=case, filename="report.txt", content="Mon")

    assert provider.files[case] == [b"Mon"]


READS = set(Path(__file__).with_name("slack_reads.txt").read_text().split())


@pytest.mark.parametrize("verb", ["GET", "POST"])
def test_of_all_methods_just_the_listed_ones_are_reads(proxy, verb):
    methods = READS.union(re.findall(r'api_call\(\s*"([\w.]+)"', inspect.getsource(WebClient)))
    router = Router(load_policy(proxy.policy_file, {}))

    kinds = {name: router.locate(verb, f"/slack/{name}").choose(lambda _: {}).kind for name in methods}

    assert len(kinds) > 400
    assert {name for name, kind in kinds.items() if kind == "read"} == READS


def test_searches_sockets_and_tokens_are_never_replayed(proxy, provider, sdk, case):
    provider.all_arrivals.clear()

    for _ in range(2):
        sdk.assistant_search_context(query="refunds")
        sdk.dnd_teamInfo(users=["U1"])
        sdk.admin_conversations_getTeams(channel_id="C1")
        sdk.apps_connections_open(app_token="unused")
        sdk.oauth_v2_access(client_id="1", client_secret="s", grant_type="refresh_token", refresh_token="r")

    # A probe for an earlier test's message may arrive meanwhile.
    arrivals = [each for each in provider.all_arrivals if "conversations.history" not in each.path]
    assert (len(arrivals), states(proxy, case)) == (10, [])


def test_reads_stay_fresh_and_the_callers_metadata_stays_its_own(proxy, provider, sdk, case):
    metadata = {"event_type": "order_shipped", "event_payload": {"order": "7"}}

    assert sdk.conversations_history(channel=case)["messages"] == []
    sdk.auth_test()
    sdk.users_list()
    sdk.chat_postMessage(channel=case, text="Shipped", metadata=metadata)

    assert len(sdk.conversations_history(channel=case)["messages"]) == 1
    assert provider.messages[case][0]["metadata"] == metadata
    assert states(proxy, case) == ["succeeded"]


def test_a_get_is_no_way_around(proxy, provider, case):
    for _ in range(2):
        proxy.get("/slack/dnd.setSnooze", workflow=case)
    posted = proxy.get("/slack/chat.postMessage", workflow=case, params={"channel": case})

    assert len(provider.arrivals("/dnd.setSnooze")) == 1
    assert refusal(posted)[:2] == (403, "denied")
