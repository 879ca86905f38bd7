"""Every policy in the manual, and every piece of one, goes through the real loader."""

import json
import re
import shutil

import pytest
from ruamel.yaml import YAML

from onceward.drills.drill.scenario import load_scenario
from onceward.policy.loading import load_policy
from onceward.policy.problems import PolicyError
from tests.docs.pages import PAGES, all_blocks, spans, the_block
from tests.upstream.authority import Authority

OTHERS_BLOCKS = {
    ("postgres.md", "synchronous_mode"): "Patroni's",
    ("deployment.md", "VirtualService"): "Istio's",
    ("monitoring.md", "scrape_configs"): "Prometheus's",
}
OTHERS_SPANS = {
    "onceward.mode: sidecar": "a Helm value",
}
BLOCKS = [
    block
    for block in all_blocks("yaml")
    if not any(block.page == page and words in block.text for page, words in OTHERS_BLOCKS)
]
SPANS = {span for page in PAGES for span in spans(page) if re.match(r"[a-z_.]+: ", span)}
URL = {"url": "https://api.example.com"}
ROUTE = {"match": "POST /things"}


def read(text):
    return YAML(typ="safe").load(text)


def policy(upstream):
    return {"version": 1, "upstreams": {"api": upstream}}


def routes(named):
    return policy(URL | {"routes": named})


def settings_around(piece):
    """The piece at each level of a policy where it might belong."""
    yield policy(URL) | piece
    yield policy(URL) | {"workflows": piece}
    yield policy(URL) | {"notify": [URL | piece]}
    yield policy(URL | piece)
    yield routes(piece)
    yield routes({"route": ROUTE | piece})
    yield routes({"route": ROUTE | {"kind": "read"} | piece})
    yield routes({"route": ROUTE | {"key": {"intent": ["id"]} | piece}})
    yield routes({"route": ROUTE | {"budget": {"sum": "args.amount"} | piece}})
    yield policy({"preset": "stripe", "routes": piece})
    yield policy({"preset": "github", "routes": {"create_issue": piece}})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It has the certificates that the reference names."""
    folder = tmp_path_factory.mktemp("policies")
    (folder / "bank").mkdir()
    authority = Authority(folder, "ca")
    cert, key = authority.issue("shop")
    for name, file in {"ca.crt": authority.cert, "tls.crt": cert, "tls.key": key}.items():
        shutil.copy(file, folder / "bank" / name)
    return folder


def environ_for(text):
    """Values that do for any token, key, secret or URL."""
    names = re.findall(r"\$\{(\w+)\}", text)
    return {
        name: URL["url"] if name.endswith("_URL") else f"whsec_{number:032}"
        for number, name in enumerate(names)
    }


def load(folder, text):
    (folder / "policy.yaml").write_text(text)
    return load_policy(folder / "policy.yaml", environ_for(text))


def load_piece(folder, piece):
    problems = []
    for whole in settings_around(piece):
        try:
            return load(folder, json.dumps(whole))
        except PolicyError as problem:
            problems.append(str(problem))
    raise AssertionError("\n".join(["It fits nowhere in a policy:", *problems]))


@pytest.mark.parametrize("block", BLOCKS, ids=str)
def test_each_block_loads(block, folder):
    written = read(block.text)
    if "calls" in written:
        upstreams = {
            call["upstream"]: URL | {"protocol": "mcp" if "tool" in call else "http"}
            for call in written["calls"].values()
        }
        fronted = load(folder, json.dumps({"version": 1, "upstreams": upstreams}))
        (folder / "scenario.yaml").write_text(block.text)
        assert load_scenario(folder / "scenario.yaml", fronted, {}).calls.keys() == written["calls"].keys()
    elif "version" in written:
        assert load(folder, block.text).upstreams.keys() == written["upstreams"].keys()
    else:
        assert load_piece(folder, written).upstreams


@pytest.mark.parametrize("span", sorted(SPANS - OTHERS_SPANS.keys()))
def test_each_setting_in_a_sentence_loads(span, folder):
    [(dotted, piece)] = read(span).items()
    for key in reversed(dotted.split(".")):
        piece = {key: piece}

    assert load_piece(folder, piece).upstreams


@pytest.mark.parametrize("wrong", ["unlistd: deny", "deliver: later", "approval: {when: amount > 5}"])
def test_a_wrong_setting_fits_nowhere(wrong, folder):
    with pytest.raises(AssertionError, match="fits nowhere"):
        load_piece(folder, read(wrong))


def test_what_is_no_policy_is_still_there_and_is_yaml():
    assert OTHERS_SPANS.keys() <= SPANS
    for page, words in OTHERS_BLOCKS:
        assert read(the_block(page, words, "yaml").text)
