"""What must hold when today's release opens a recorded ledger."""

import json
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import groupby

from tests.formats.recordings import kind_of, load
from tests.formats.shop import Shop
from tests.formats.stage import Stage, gist, onceward, read_runs, scenes_in, secret_keys
from tests.process.ledgers import query
from tests.support.waiting import eventually

LONGEST_DURATION = timedelta(days=3650)
NEVER_CHANGES = (
    "id",
    "caller",
    "workflow",
    "step",
    "upstream",
    "route",
    "path",
    "args",
    "parent",
    "created_at",
)


def reopen(folder, ledger_url, scratch, environment=None):
    """Answers with whether, by the ledger's clock, the recording's longest durations had run out."""
    runs, notes = read_runs(folder), json.loads((folder / f"{kind_of(ledger_url)}.json").read_bytes())
    policy = (folder / "policy.yaml").read_text(encoding="utf-8")
    # The newest key alone must open what the earlier ones wrote.
    environment = (environment or {}) | secret_keys(runs[-1]["secret_keys"][:1])
    load(folder, ledger_url)
    _pretend_a_reboot(ledger_url)

    with (
        Shop(notes["effects"]) as shop,
        Stage(scratch, policy, ledger_url, shop, environment, notes.get("shop")) as stage,
    ):
        has_lapsed = _age(stage, notes) > LONGEST_DURATION
        by_caller = sorted(scenes_in(runs).items(), key=lambda named: named[1].get("caller", ""))
        scenes = {name: _today(scene, has_lapsed) for name, scene in by_caller}
        _check_all_is_there(stage, notes, {name for name, scene in scenes.items() if scene.get("under_way")})

        for _, of_one_caller in groupby(scenes.items(), lambda named: named[1].get("caller")):
            _replay_and_finish(stage, shop, notes, dict(of_one_caller))
        wanted = {name: scene["effects"] for name, scene in scenes.items() if scene.get("effects")}
        with suppress(AssertionError):  # A webhook goes in its own time.
            eventually(lambda: _new_effects(shop, notes) == wanted)
        stage.stop()
        assert _new_effects(shop, notes) == wanted

    before = notes["audit"]
    audit = json.loads(
        onceward(ledger_url, environment, "audit", "verify", "--json", "--head", before["head"])
    )
    assert (audit["ok"], audit["unsealed"]) == (True, 0)
    assert (audit["pruned"], audit["keyed_from"]) == (before["pruned"], before["keyed_from"])
    return has_lapsed


def _pretend_a_reboot(ledger_url):
    """On the very boot that made the recording, a faked uptime would look like a step of the clock."""
    changed = """replace(CAST(record AS text), '"boot":"', '"boot":"earlier ')"""
    record = changed if kind_of(ledger_url) == "sqlite" else f"CAST({changed} AS json)"
    query(ledger_url, f"UPDATE onceward_processes SET record = {record}")


def _age(stage, notes):
    now = stage.take("now", {}, {"define": {}}).json()["created_at"]
    return datetime.fromisoformat(now) - datetime.fromisoformat(notes["operations"][-1]["created_at"])


def _today(scene, has_lapsed):
    if has_lapsed and "lapsed" in scene:
        return scene | {"under_way": True, "effects": []} | scene["lapsed"]
    return scene


def _check_all_is_there(stage, notes, under_way):
    for kind, owner in ("operations", "workflow"), ("workflows", "id"):
        assert {each["id"] for each in notes[kind]} <= {each["id"] for each in stage.listing(kind)}
        for then in notes[kind]:
            now = stage.show(kind, then)
            now["events"] = now["events"][: len(then["events"])]
            is_moving = (then[owner] or "").partition("/")[0] in under_way
            kept = {name: then[name] for name in then if name in ("events", *NEVER_CHANGES) or not is_moving}
            assert _without_additions(now, kept) == kept
    for then in notes["operations"]:
        words = [then["workflow"] or "", *then["path"].split("/")[-1:]]
        assert then["id"] in [op["id"] for op in stage.proxy().operations(q=" ".join(words), limit=500)]


def _replay_and_finish(stage, shop, notes, scenes):
    at_rest = {name: scene for name, scene in scenes.items() if not scene.get("under_way")}
    for each in notes["replays"]:
        if scene := at_rest.get(each["scene"]):
            answer = gist(stage.take(each["scene"], scene, scene["recorded"][each["step"]]))
            assert _without_additions(answer, each["answer"]) == each["answer"], each["scene"]
    assert at_rest.keys() & _new_effects(shop, notes).keys() == set()

    for name, scene in scenes.items():
        stage.play(name, scene, "later")


def _new_effects(shop, notes):
    effects = defaultdict(list)
    for effect in shop.effects[len(notes["effects"]) :]:
        effects[effect["scene"]].append(effect["what"])
    return dict(effects)


def _without_additions(now, then):
    """A later release may show more members than the recording has."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: _without_additions(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(_without_additions, now, then))
    return now
