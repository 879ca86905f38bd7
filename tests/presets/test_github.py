"""PyGithub against a stand-in that keeps issues, comments and pull requests."""

import time
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import parse_qs

import pytest
import requests
from github import Auth, Github, GithubException, RateLimitExceededException

from onceward.policy.presets import read_preset
from onceward.policy.schema import Probe
from tests.presets.standing_in import StandIn, abort, states
from tests.support.upstream import answer, drop

POLICY = """
    version: 1
    upstreams:
      github: {preset: github, url: $url, headers: {Authorization: Bearer held}}
      hasty:
        preset: github
        url: $url
        routes: {create_issue: {probe: {settle: 0s}}}
"""


class GitHub(StandIn):
    def __init__(self):
        super().__init__()
        self.made = defaultdict(list)
        self.renamed = {}

    def act(self, arrival):
        path = arrival.path
        if not arrival.headers["User-Agent"]:
            return answer(403, b"A User-Agent is required.")
        for old, (status, new) in self.renamed.items():
            if path.startswith(old + "/"):
                return answer(status, headers={"Location": self.url + arrival.target.replace(old, new)})
        if arrival.method == "GET":
            if path.count("/") == 3 and path.startswith("/repos/"):
                return answer(200, {"url": self.url + path})
            return answer(200, self.made[path])
        if arrival.method == "POST":
            return self._create(path, arrival.json())
        collection, _, number = path.rpartition("/")
        if arrival.method == "DELETE":
            self.made[collection.replace("/comments", "/1/comments")].pop(int(number) - 1)
            return answer(204, b"")
        self.made[collection][int(number) - 1] |= arrival.json()
        return answer(200, self.made[collection][int(number) - 1])

    def _create(self, path, fields):
        body = fields.get("body") or ""
        if len(body) > 65536 or (path.endswith("/comments") and not body.strip()):
            return answer(422, {"message": "Validation Failed"})
        number = len(self.made[path]) + 1
        made = fields | {"id": number, "number": number, "state": "open", "url": f"{self.url}{path}/{number}"}
        self.made[path].append(made)
        return answer(201, made)


@pytest.fixture(scope="module")
def provider():
    with GitHub() as server:
        yield server


def repository(base, name, **options):
    pauses = {"seconds_between_requests": None, "seconds_between_writes": None}
    return Github(base_url=base, **pauses, **options).get_repo(f"acme/{name}")


@pytest.fixture
def repo(proxy, case):
    return repository(f"{proxy.url}/_w/{case}/github", case, auth=Auth.Token("unused"))


@pytest.fixture
def at(case):
    return f"/repos/acme/{case}"


def test_without_the_proxy_a_lost_reply_opens_two_issues(provider, case, at):
    provider.lose_reply("POST", f"{at}/issues")

    repository(provider.url, case).create_issue("Broken")

    assert len(provider.made[f"{at}/issues"]) == 2


def test_lost_replies_are_found_by_probes_and_an_abort_takes_all_back(proxy, provider, repo, case, at):
    issues, comments, pulls = paths = f"{at}/issues", f"{at}/issues/1/comments", f"{at}/pulls"
    for path in paths:
        provider.lose_reply("POST", path)

    issue = repo.create_issue("Broken")
    comment = issue.create_comment("Seen it too")
    pull = repo.create_pull("main", "fix", title="Fix", body="Mends it")

    assert [len(provider.calls("POST", path)) for path in paths] == [1, 1, 1]
    assert (issue.title, pull.title) == ("Broken", "Fix")
    assert comment.body == f"Seen it too\n\n<!-- onceward:{proxy.operations(workflow=case)[1]['id']} -->"
    [since] = parse_qs(provider.calls("GET", issues)[0].target.partition("?")[2])["since"]
    assert datetime.strptime(since, "%Y-%m-%dT%H:%M:%S%z") < datetime.now(UTC)

    assert abort(proxy, case) == "compensated"
    assert [each["state"] for each in provider.made[issues] + provider.made[pulls]] == ["closed", "closed"]
    assert provider.made[comments] == []


def test_an_issue_that_never_arrived_is_sent_again(proxy, provider, case, at):
    provider.made[f"{at}/issues"].append(RECENT | {"body": None})
    provider.turn_away("POST", f"{at}/issues", drop())

    issue = repository(f"{proxy.url}/_w/{case}/hasty", case).create_issue("Broken")

    assert issue.number == len(provider.made[f"{at}/issues"]) == 2


def test_a_rate_limit_is_not_replayed(proxy, provider, case, at):
    repo = repository(f"{proxy.url}/_w/{case}/github", case, retry=None)
    provider.turn_away("POST", f"{at}/issues", answer(403, {"message": "API rate limit exceeded"}))

    with pytest.raises(RateLimitExceededException):
        repo.create_issue("Broken")

    assert repo.create_issue("Broken").number == 1


@pytest.mark.parametrize(("code", "made"), [("abuse", 1), ("invalid", 0)])
def test_of_the_422s_only_a_rate_limit_goes_again(provider, repo, at, code, made):
    provider.turn_away("POST", f"{at}/issues", answer(422, {"errors": [{"code": code, "field": "base"}]}))

    for _ in range(2):
        with suppress(GithubException):
            repo.create_issue("Broken")

    assert len(provider.made[f"{at}/issues"]) == made


def test_a_renamed_repository_keeps_its_stamps_probes_and_undos(proxy, provider, repo, case, at):
    provider.renamed[at] = 301, "/repositories/42"
    issues, comments, pulls = paths = [
        f"/repositories/42/{each}" for each in ("issues", "issues/1/comments", "pulls")
    ]
    for path in paths:
        provider.lose_reply("POST", path)

    for _ in range(2):
        repo.create_issue("Broken").create_comment("Seen it too")
        repo.create_pull("main", "fix", title="Fix", body="Mends it")

    assert [len(provider.calls("POST", path)) for path in paths] == [1, 1, 1]
    assert all("<!-- onceward:" in provider.made[path][0]["body"] for path in paths)
    assert abort(proxy, case) == "compensated"
    assert [each["state"] for each in provider.made[issues] + provider.made[pulls]] == ["closed", "closed"]
    assert provider.made[comments] == []


def test_a_307_to_a_renamed_repository_makes_one_issue(proxy, provider, case, at):
    provider.renamed[at] = 307, "/repositories/43"
    provider.lose_reply("POST", "/repositories/43/issues")

    url = f"{proxy.url}/_w/{case}/github{at}/issues"
    numbers = [requests.post(url, json={"title": "Broken"}, timeout=30).json()["number"] for _ in range(2)]

    assert (numbers, len(provider.made["/repositories/43/issues"])) == ([1, 1], 1)


def test_a_merged_pull_request_is_not_undone(proxy, provider, repo, case, at):
    repo.create_pull("main", "fix", title="Fix")
    provider.made[f"{at}/pulls"][0] |= {"state": "closed", "merged": True}

    assert abort(proxy, case) == "failed"


def test_a_404_does_not_pass_for_a_deleted_comment(proxy, provider, repo, case, at):
    repo.create_issue("Broken").create_comment("Seen it too")
    provider.turn_away("DELETE", f"{at}/issues/comments/1", answer(404, {"message": "Not Found"}))

    assert abort(proxy, case) == "compensated"
    assert provider.made[f"{at}/issues/1/comments"] == []


def test_the_stamp_neither_overfills_a_text_nor_lets_a_blank_one_in(repo):
    longest = "x" * 65536
    issue = repo.create_issue("Broken", longest)

    assert issue.body == issue.create_comment(longest).body == longest
    with pytest.raises(GithubException, match="422"):
        issue.create_comment(" ")


def test_a_graphql_query_is_a_read_and_a_mutation_with_errors_is_unknown(proxy, provider, case):
    provider.turn_away("POST", "/graphql", *[answer(200, {"data": None, "errors": [{"message": "x"}]})] * 2)

    for query in ("{ viewer { login } }", "mutation { addStar { id } }"):
        proxy.post("/github/graphql", workflow=case, json={"query": query})

    assert states(proxy, case) == ["unknown"]


PLACE = {"locations": [{"line": 1, "column": 9}]}


@pytest.mark.parametrize(
    "error",
    [
        {
            "path": ["mutation", "addComent"],
            "extensions": {"code": "undefinedField"},
            "message": "No field",
            **PLACE,
        },
        {
            "path": ["mutation", "addComment"],
            "extensions": {"code": "argumentNotAccepted"},
            "message": "No",
            **PLACE,
        },
        {"path": ["mutation Add"], "extensions": {"code": "variableNotUsed"}, "message": "Not used", **PLACE},
        {"extensions": {"value": {}, "problems": []}, "message": "Variable $a was provided invalid value"},
        {"message": 'Parse error on "}" (RCURLY) at [1, 9]', **PLACE},
        {"message": 'Expected NAME, actual: RCURLY ("}") at [1, 9]', **PLACE},
        {"type": "RATE_LIMIT", "code": "graphql_rate_limit", "message": "API rate limit already exceeded"},
        {"type": "RATE_LIMITED", "message": "API rate limit exceeded"},
        {"type": "INSUFFICIENT_SCOPES", "message": "Your token has not been granted the required scopes"},
    ],
)
def test_a_refused_mutation_blocks_neither_its_correction_nor_another(proxy, provider, case, error):
    done = answer(200, {"data": {"it": {"id": 1}}})
    provider.turn_away("POST", "/graphql", answer(200, {"errors": [error]}), done, done)
    requester = Github(base_url=f"{proxy.url}/_w/{case}/github", seconds_between_writes=None).requester
    before = len(provider.arrivals("/graphql"))

    with pytest.raises(GithubException):
        requester.graphql_query("mutation { addComent { id } }", {})
    for field in ("addComment", "addStar", "addComment"):
        requester.graphql_query(f"mutation {{ {field} {{ id }} }}", {})

    assert len(provider.arrivals("/graphql")) - before == 3
    assert states(proxy, case) == ["not_executed", "succeeded", "succeeded"]


NOW = int(time.time())
OTHER = {"title": "Other", "body": "other", "head": {"ref": "other", "label": "acme:other"}}
RECENT = OTHER | dict.fromkeys(("created_at", "updated_at"), datetime.fromtimestamp(NOW, UTC).isoformat())
OLD = OTHER | dict.fromkeys(("created_at", "updated_at"), "2020-01-01T00:00:00Z")
REWRITTEN = RECENT | {"title": "Fix", "head": {"ref": "fix", "label": "acme:fix"}, "updated_at": "later"}
NEXT_PAGE = {"link": '<http://127.0.0.1/?page=2>; rel="next"'}


@pytest.mark.parametrize("route", ["create_issue", "create_comment", "create_pull"])
def test_only_a_whole_list_shows_that_a_stamped_call_is_absent(route):
    absent = Probe.model_validate(read_preset("github")["routes"][route]["probe"]).absent

    def holds(listed, status=200, headers=None, body="text"):
        reply = {"status": status, "headers": headers or {}, "body": listed}
        args = {"title": "Fix", "head": "fix", "body": body}
        return absent.holds({"reply": reply, "args": args, "op": {"created_at": NOW}}.get)

    assert holds([RECENT])
    assert not holds([RECENT], headers=NEXT_PAGE)
    assert not holds([RECENT] * 100)
    assert not holds([RECENT, REWRITTEN])
    assert holds([REWRITTEN | {"body": "<!-- onceward:another -->"}])
    assert not holds({"message": "Not Found"}, status=404)
    assert not holds([], body="x" * 65001)
    assert holds([RECENT, OLD], headers=NEXT_PAGE) == (route == "create_pull")
