"""`rewrite_urls` keeps an SDK that follows links on the proxy, and in its workflow."""

import gzip
import json

import pytest

from tests.proxy.answers import verdict
from tests.support.upstream import answer

pytestmark = pytest.mark.quick_on_sqlite

POLICY = """
    version: 1
    upstreams:
      hub: {url: "${UPSTREAM}/v3", rewrite_urls: true}
      root: {url: "${UPSTREAM}", mount: /, rewrite_urls: true}
      plain: {url: "${UPSTREAM}/v3"}
"""


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("prefix", ["", "/_w/order%201"])
@pytest.mark.parametrize(("mount", "base"), [("/hub", "/v3"), ("", "")], ids=["mounted", "at the root"])
def test_location_link_and_json_strings_point_at_the_proxy(
    proxy, upstream, case, method, prefix, mount, base
):
    def links(url):
        headers = {"Location": f"{url}/a/1", "Link": f'<{url}/a?page=2>; rel="next", <{url}/a>; rel="first"'}
        return {"url": f"{url}/a/1", "more": [{"url": f"{url}/a{{/id}}"}, url]}, headers

    upstream.script(f"{base}/{case}", answer(201, *links(upstream.url + base)))

    got = proxy.request(method, f"{prefix}{mount}/{case}", workflow="order 1")

    body, headers = links(proxy.url + prefix + mount)
    assert got.json() == body
    assert {name: got.headers[name] for name in headers} == headers


def test_a_followed_link_stays_in_the_workflow(proxy, upstream, case):
    upstream.script(f"/v3/{case}", answer(200, {"url": f"{upstream.url}/v3/{case}/comments"}))

    link = proxy.get(f"/_w/{case}/hub/{case}").json()["url"]
    answers = [proxy.http.post(link, json={}) for _ in range(2)]

    assert [proxy.operation(each)["workflow"] for each in answers] == [case, case]
    assert len(upstream.arrivals(f"/v3/{case}/comments")) == 1


def test_a_replay_is_rewritten_for_the_caller_that_asks(proxy, upstream, case):
    upstream.script(f"/v3/{case}", answer(201, {"url": f"{upstream.url}/v3/a"}))

    proxy.post(f"/hub/{case}", workflow=case)
    retry = proxy.post(f"/_w/{case}/hub/{case}", headers={"Host": "localhost:9"})

    assert (verdict(retry), retry.json()) == ("replayed", {"url": f"http://localhost:9/_w/{case}/hub/a"})


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_compressed_json_with_escaped_slashes_is_rewritten(proxy, upstream, case, method):
    content = json.dumps({"url": f"{upstream.url}/v3/a"}).replace("/", "\\/").encode()
    upstream.script(f"/v3/{case}", answer(200, gzip.compress(content), {"Content-Encoding": "gzip"}))

    assert proxy.request(method, f"/hub/{case}", workflow=case).json() == {"url": f"{proxy.url}/hub/a"}


def test_a_location_from_the_upstreams_root_gains_the_mount(proxy, upstream, case):
    upstream.script(f"/v3/{case}", answer(303, headers={"Location": "/v3/a/1"}))

    got = proxy.post(f"/_w/{case}/hub/{case}")

    assert got.url.join(got.headers["location"]) == f"{proxy.url}/_w/{case}/hub/a/1"


def test_everything_else_keeps_its_bytes(proxy, upstream, case):
    url = f"{upstream.url}/v3"
    texts = json.dumps([f"{url}0/a", f"{upstream.url}/v4/a", f"see {url}/a", f'say "{url}/a"'])
    body = b'{ "n": 1.10, "big": 18446744073709551617, "texts": %b }' % texts.encode()
    upstream.script(f"/v3/{case}", answer(200, body, {"Location": f"{url}0/a", "X-Url": url}))

    got = proxy.get(f"/hub/{case}")

    assert (got.content, got.headers["location"], got.headers["x-url"]) == (body, f"{url}0/a", url)


@pytest.mark.parametrize(("mount", "content_type"), [("hub", "text/plain"), ("plain", "application/json")])
def test_only_json_is_rewritten_and_only_where_asked(proxy, upstream, case, mount, content_type):
    body = {"url": f"{upstream.url}/v3/a"}
    upstream.script(f"/v3/{case}", answer(200, body, {"Content-Type": content_type}))

    assert proxy.get(f"/{mount}/{case}").json() == body
