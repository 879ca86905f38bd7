"""Paths and routes against a reading by regular expressions, and the headers that the proxy takes apart."""

import json
import re
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote_to_bytes

from onceward.model.names import read_name
from onceward.model.refusals import Code, Refusal
from onceward.policy import paths
from onceward.policy.loading import load_policy, policy_for_url
from onceward.policy.patterns import Pattern
from onceward.policy.router import Router
from onceward.proxy.responses import LinkRewriter
from onceward.wire.http.preferences import LONGEST_WAIT_S, preferences_in
from tests.fuzz.target import Pairing, Target, sections
from tests.policy.writing import routes

MOST_SPECIFIC_FIRST = ["/v1/pay", "/v1/*a*b.x", "/v1/{id}/undo", "/v1/{id}", "/f/a%2Fb", "/f/{rest:path}"]
PATH_PAIRS = Pairing()


def router_with_routes():
    with TemporaryDirectory() as folder:
        file = Path(folder, "policy.yaml")
        file.write_text(
            routes(*(f"r{n}: {{match: 'POST {each}'}}" for n, each in enumerate(MOST_SPECIFIC_FIRST)))
        )
        return Router(load_policy(file, {}))


ROUTED, UNROUTED = router_with_routes(), Router(policy_for_url("http://127.0.0.1:9"))


def segments_of(raw):
    return tuple(unquote_to_bytes(each) for each in raw.split(b"/") if each)


def matches(written, segments):
    """By a regular expression over the segments in hex, with a space after each byte."""
    expression = ""
    for each in filter(None, written.split("/")):
        if each.endswith(":path}") and each.startswith("{"):
            expression += "(/.*)?"
        else:
            pieces = ["", ""] if each.startswith("{") else each.split("*")
            expression += "/" + "(?:[^/]. )*".join(in_hex(unquote_to_bytes(piece)) for piece in pieces)
    return bool(re.fullmatch(expression, "".join("/" + in_hex(each) for each in segments)))


def in_hex(data):
    return "".join(f"{byte:02x} " for byte in data)


def routed(router, raw):
    try:
        location = router.locate("POST", raw.decode("latin-1"))
        return location, location.choose({}.get)
    except Refusal as refusal:
        if refusal.code not in (Code.BAD_REQUEST, Code.NOT_FOUND):
            raise
        return None


def check_paths(data):
    segments, anywhere, found = segments_of(data), routed(UNROUTED, data), routed(ROUTED, b"/api" + data)
    if not anywhere:
        assert not found or not data.startswith(b"/")
        return
    assert not {b".", b".."} & {*segments, *re.split(rb"[/\\]", b"/".join(segments))}
    assert anywhere[0].raw_path.encode("latin-1") == data
    assert anywhere[0].path == paths.join(paths.split(data))
    PATH_PAIRS.add(anywhere[0].path, segments)
    respelt = routed(ROUTED, b"/%61pi" + "".join(f"//{quote(each, safe='')}" for each in segments).encode())
    assert bool(respelt) == bool(found)
    if not found:
        return
    assert (found[0].path, found[1]) == (anywhere[0].path, respelt[1])
    assert found[1].route.name == next((f"r{n}" for n in routes_of(segments)), None)
    # No server that ignores case, or drops `;parameters`, finds a better route.
    lax = tuple(filter(None, (each.lower().partition(b";")[0] for each in segments)))
    if better := routes_of(lax):
        assert min(routes_of(segments), default=len(MOST_SPECIFIC_FIRST)) <= better[0]


def routes_of(segments):
    return [n for n, each in enumerate(MOST_SPECIFIC_FIRST) if matches(each, segments)]


def fit(data):
    written, raw = sections(data, 2)
    with suppress(ValueError):
        pattern = Pattern("POST " + written.decode("ascii"))
        return pattern, pattern.params(paths.split(raw))
    return None


def check_patterns(data):
    written, raw = sections(data, 2)
    # A pattern's `*` takes whole characters, and the oracle's takes bytes. Many of them make the oracle slow.
    if (found := fit(data)) and unquote_to_bytes(written).isascii() and written.count(b"*") < 4:
        pattern, params = found
        assert (params is not None) == matches(written.decode().strip(), segments_of(raw[:200])) or len(
            raw
        ) > 200
        if params is not None:
            assert params.keys() == set(pattern.names)
            assert pattern.resembles(tuple(map(paths.fold_case, paths.split(raw))))


UPSTREAM, PROXY = "http://127.0.0.1:9/v1", "http://127.0.0.1:8/p"
LINKS = LinkRewriter(UPSTREAM, PROXY)


def read_headers(data):
    text = data.decode("latin-1")
    with suppress(Refusal):
        assert read_name(data, "A name").encode() == data
    return (
        preferences_in(text),
        LINKS.rewrite_headers([("link", text), ("location", text)]),
        LINKS.rewrite_json(data),
    )


def check_headers(data):
    text = data.decode("latin-1")
    preferences, links, _ = read_headers(data)
    assert 0 <= (preferences.wait_s or 0) <= LONGEST_WAIT_S
    left = preferences_in(",".join(preferences.others))
    assert (left.wait_s, left.respond_async) == (None, False)
    quoted = 'note="' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'
    assert preferences_in(quoted).others == [quoted]
    if "/v1" not in text:
        assert links == [("link", text), ("location", text)]
    rest = text.removeprefix(UPSTREAM)
    turned = PROXY + rest if rest != text and rest[:1] in ("", "/", "?", "#", "{") else text
    assert json.loads(LINKS.rewrite_json(json.dumps([text]).encode())) == [turned]


PATH_WORDS = [
    b"/",
    b".",
    b"%2e",
    b"%2F",
    b"%25",
    b"%5C",
    b";",
    b"%00",
    b"%20",
    b".json",
    b"%C4%B1",
    b"PAY",
    b"%",
]

TARGETS = {
    "paths": Target(
        check_paths,
        lambda data: routed(ROUTED, b"/api" + data),
        [b"/v1/pay", b"/v1/7/undo", b"/v1/xaxb.x", b"/f/a%2Fb", b"/f/%C3%A9/%ff//", b"/other"],
        PATH_WORDS,
        timed_bytes=900,
    ),
    "patterns": Target(
        check_patterns,
        fit,
        [b"/a/{id}/x*y*z|/a/1/xyyz", b"/a%2Fb/{rest:path}|/a%2fb/c/d", b"/ab*ba|/aba"],
        [*PATH_WORDS, b"*", b"{n}", b"{p:path}", b"a"],
    ),
    "headers": Target(
        check_headers,
        read_headers,
        [
            b'wait=5, respond-async;a, b="c,d"',
            f"{UPSTREAM}/a".encode(),
            f'<{UPSTREAM}?a>; rel="next"'.encode(),
        ],
        [b",", b'"', b"\\", b"<", b">", b"wait=1", b",respond-async,", UPSTREAM.encode(), b"/v1"],
    ),
}
