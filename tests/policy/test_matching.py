"""Which upstream and route a call gets, and that no spelling of a path slips past a route."""

import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onceward.model.refusals import Code, Refusal
from onceward.policy.loading import policy_for_url
from onceward.policy.patterns import Pattern
from onceward.policy.router import Router
from tests.policy.writing import routes, upstream

seeded = settings(derandomize=True, deadline=None, database=None)
ANYWHERE = Router(policy_for_url("http://127.0.0.1:9"))


def unasked(name):
    raise AssertionError(f"{name} was asked for")


def choose(router, path, method="POST", **args):
    return router.locate_in("api", method, path).choose({"args": args}.get if args else unasked)


def code_of(call, *arguments, **keywords):
    with pytest.raises(Refusal) as raised:
        call(*arguments, **keywords)
    return raised.value.code


@pytest.fixture
def router_of(load):
    def router_of(*matches):
        return Router(load(routes(*(f"r{n}: {{match: '{match}'}}" for n, match in enumerate(matches)))))

    return router_of


@pytest.mark.parametrize(
    ("sent", "name", "raw_path", "path"),
    [
        ("/api", "api", "", "/"),
        ("/api/", "api", "/", "/"),
        ("//%61pi//a%20b/", "api", "//a%20b/", "/a b"),
        ("/api/v2/a", "deep", "/a", "/a"),
        ("/api/v22", "api", "/v22", "/v22"),
        ("/apis/a", "root", "/apis/a", "/apis/a"),
        ("/api%2Fv2", "root", "/api%2Fv2", "/api%2Fv2"),
    ],
)
def test_the_longest_mount_wins_and_the_rest_is_kept_as_sent(load, sent, name, raw_path, path):
    text = upstream() + "  root: {url: http://h, mount: /}\n  deep: {url: http://h, mount: /api/v2}"
    location = Router(load(text)).locate("GET", sent)
    assert (location.upstream.name, location.raw_path, location.path) == (name, raw_path, path)


def test_a_call_outside_every_mount_is_not_found(load):
    router = Router(load(upstream()))
    assert code_of(router.locate, "GET", "/other") is Code.NOT_FOUND
    assert code_of(router.locate_in, "other", "GET", "/") is Code.NOT_FOUND


@pytest.mark.parametrize(
    ("sent", "path"),
    [
        ("/a%2fb", "/a%2Fb"),
        ("/a%252Fb", "/a%252Fb"),
        ("/%41%c3%a9", "/Aé"),
        ("/\xc3\xa9", "/é"),
        ("/%ff/%fe", "/%FF/%FE"),
        ("/%25FF", "/%25FF"),
        ("/a%00", "/a%00"),
        ("/100%", "/100%25"),
        ("/a+b;c", "/a+b;c"),
    ],
)
def test_the_path_that_keys_hash_is_fixed(sent, path):
    assert ANYWHERE.locate("POST", sent).path == path


@seeded
@given(st.lists(st.binary(max_size=6).map(lambda data: b"x" + data.replace(b".", b"")), max_size=3))
def test_a_normalised_path_loses_nothing(segments):
    sent = "".join("/" + quote(segment, safe="") for segment in segments) or "/"
    normalised = ANYWHERE.locate("POST", sent).path
    assert quote(normalised, safe="/%") == sent


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("path", "best", "params"),
    [
        ("/a/b", "/a/b", {}),
        ("/a//%62/", "/a/b", {}),
        ("/a/x.list", "/a/*.list", {}),
        ("/a/x.lit", "/a/*t", {}),
        ("/a/x%2Fy", "/a/{id}", {"id": "x/y"}),
        ("/a/x/c", "/a/{rest:path}", {"rest": "x/c"}),
        ("/a", "/a", {}),
        ("/z/b", "/{any}/b", {"any": "z"}),
        ("/only", "/only/{rest:path}", {"rest": ""}),
    ],
)
def test_the_most_specific_route_wins_in_any_file_order(router_of, order, path, best, params):
    patterns = [
        "/a/b",
        "/a/*.list",
        "/a/*t",
        "/a/{id}",
        "/a/{rest:path}",
        "/a",
        "/{any}/b",
        "/only/{rest:path}",
    ]
    match = choose(router_of(*[f"POST {each}" for each in patterns[::order]]), path)
    assert (match.route.match.source, match.params) == (f"POST {best}", params)


@seeded
@given(
    st.from_regex(r"\*?([ab]{1,2}\*){0,3}[ab]{1,2}\*?", fullmatch=True), st.text("ab", min_size=1, max_size=9)
)
def test_a_star_means_any_text_within_the_segment(glob, segment):
    expected = re.fullmatch(glob.replace("*", ".*"), segment) is not None
    assert (Pattern(f"GET /{glob}").params((segment,)) is not None) == expected


def test_many_stars_cope_with_a_long_path(router_of):
    assert choose(router_of("POST /" + "*a" * 30 + "*b"), "/" + "a" * 8000).route.name is None


def test_the_method_decides_the_kind_unless_the_policy_does(load):
    router = Router(load(routes("a: {match: POST /a, kind: read}", "b: {match: GET /b, kind: write}")))
    calls = [("POST", "/a"), ("PUT", "/a"), ("GET", "/b"), ("GET", "/c"), ("OPTIONS", "/b"), ("FROB", "/b")]
    kinds = [choose(router, path, method).kind for method, path in calls]
    assert kinds == ["read", "write", "write", "read", "read", "write"]


def test_unlisted_calls_get_the_defaults_or_a_denial(load):
    allowed = choose(Router(load(upstream("defaults: {timeout: 1s}"))), "/a")
    assert (allowed.route.name, allowed.route.timeout, allowed.kind, allowed.params) == (None, 1, "write", {})
    assert choose(Router(load(upstream("unlisted: deny"))), "/a", "GET").kind == "deny"


def test_head_follows_get_unless_a_route_names_it(load):
    text = routes("a: {match: GET /a, kind: deny}", "b: {match: GET /b, kind: deny}", "c: {match: HEAD /b}")
    router = Router(load(text))
    assert [choose(router, path, "HEAD").kind for path in ("/a", "/b")] == ["deny", "read"]


@pytest.fixture
def conditional(load):
    text = routes(
        "big: {match: POST /a, when: args.n > 9}",
        "some: {match: POST /a, when: args.n > 0}",
        "mine: {match: 'POST /{id}', when: path.id == 'me'}",
        "rest: {match: 'POST /{rest:path}'}",
    )
    return Router(load(text))


def test_equal_routes_are_tried_in_file_order_and_then_the_next_best(conditional):
    assert [choose(conditional, "/a", n=n).route.name for n in (10, 1, 0)] == ["big", "some", "rest"]


def test_arguments_are_asked_for_only_where_a_condition_uses_them(conditional):
    assert [conditional.locate_in("api", "POST", path).needs_args for path in ("/a", "/me")] == [True, False]
    assert choose(conditional, "/me").route.name == "mine"


def test_a_condition_that_fails_is_a_bad_request(conditional):
    assert code_of(choose, conditional, "/a", other=1) is Code.BAD_REQUEST


def test_a_refusal_to_give_the_arguments_passes_through(conditional):
    def refuse(_):
        raise Refusal(Code.TOO_LARGE, "Too large.")

    assert code_of(conditional.locate_in("api", "POST", "/a").choose, refuse) is Code.TOO_LARGE


@pytest.mark.parametrize(
    "path",
    [
        *("/a/../b", "/./a", "/a/..", "/%2e%2E/a", "/.%2e", "/%252e%252e/a", "/a/..;x/b", "/a%2F..%2Fb"),
        *("/a\\..\\b", "/a%5c..", "/..%20/a", "/..%00/a", "*", "@host/a", "/a#b", "/a b", "/" + "a" * 8192),
    ],
    ids=lambda path: path[:20],
)
def test_dot_segments_and_what_is_no_path_are_refused(path):
    assert code_of(ANYWHERE.locate, "GET", path) is Code.BAD_REQUEST
    assert code_of(ANYWHERE.locate_in, "default", "GET", path) is Code.BAD_REQUEST


@pytest.mark.parametrize("fallback", [(), ("POST /{rest:path}",)])
@pytest.mark.parametrize(
    "path",
    [
        *(
            "/v1/Charges",
            "/v1/charge%C5%BF",
            "/v1/charges;x",
            "/v1;a=b/charges",
            "/v1/;/charges",
            "/v1\\charges",
        ),
        *("/v1%5Ccharges", "/v1%2Fcharges", "/v1/%2563harges", "/v1/charges%00/x", "/v1/charges%20"),
        *("/v1/charges%09", "/v1/charges.", "/v1/charges.json", "/v1/charges.XML;x", "/v1/charges%2F"),
        *("/v1/charges/a%2Fb/Void", "/v1/charges/a%2Fb/void;x", "/v1/charges/a%2Fvoid"),
    ],
)
def test_a_path_that_an_upstream_could_take_for_a_route_is_refused(router_of, path, fallback):
    router = router_of("POST /v1/charges", "POST /v1/charges/{id}/void", *fallback)
    assert code_of(choose, router, path) is Code.BAD_REQUEST


@pytest.mark.parametrize("value", ["CH_1", "a;b", "a%2Fb", "a%5Cb", "a.json", "...", "a%20", ".well-known"])
def test_an_odd_parameter_is_fine_where_no_other_route_is_in_question(router_of, value):
    assert choose(router_of("POST /v1/{id}/void", "POST /v1/{id}"), f"/v1/{value}/void").route.name == "r0"


def test_a_lookalike_with_a_route_of_its_own_is_fine(router_of):
    router = router_of("POST /a/{id}", "POST /A/{id}", "POST /b", "POST /b.json")
    assert [choose(router, path).route.name for path in ("/a/1", "/A/1", "/b.json")] == ["r0", "r1", "r3"]
