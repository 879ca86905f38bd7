"""`python -m tests.formats.record` plays scenes.yaml on both kinds of ledger, and keeps what they hold.

It writes the folder of today's format only once both ledgers have been opened again and have passed.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from onceward.engine.workers.duplicates import GATHER_S
from tests.formats.recordings import HERE, current_format, folder_of, kind_of, save
from tests.formats.reopening import reopen
from tests.formats.shop import Shop
from tests.formats.stage import Stage, gist, onceward, read_runs, scenes_in, secret_keys
from tests.support.postgres import Cluster
from tests.support.waiting import eventually


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--overwrite", action="store_true", help="only for a format that no release has written"
    )
    overwrite, target = parser.parse_args().overwrite, folder_of(current_format())
    if target.exists() and not overwrite:
        sys.exit(f"{target} exists. Give --overwrite only if no release has written this format.")
    for name in [name for name in os.environ if name.startswith(("PG", "OTEL_"))]:
        del os.environ[name]

    with tempfile.TemporaryDirectory() as place, Cluster() as cluster:
        scratch, draft = Path(place), Path(place, "draft")
        draft.mkdir()
        for name in ("policy.yaml", "scenes.yaml"):
            shutil.copyfile(HERE / name, draft / name)
        for ledger_url, copy_url in (
            (f"sqlite:///{scratch}/ledger.db", f"sqlite:///{scratch}/copy.db"),
            (cluster.create_database(), cluster.create_database()),
        ):
            notes = record(ledger_url, scratch)
            (draft / f"{kind_of(ledger_url)}.json").write_text(_one_entry_a_line(notes))
            save(ledger_url, draft, cluster.programs)
            reopen(draft, copy_url, scratch)
        _check_nothing_is_of_this_machine(draft, scratch)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(draft, target)
    print(f"Recorded {target}.")


def record(ledger_url, scratch):
    """Answers with notes of what the ledger and the shop then hold."""
    runs = read_runs(HERE)
    policy = (HERE / "policy.yaml").read_text(encoding="utf-8").replace("/moved", "/found")
    with Shop() as shop:
        for run in runs:
            keys = secret_keys(run.get("secret_keys", ()))
            with Stage(scratch, policy, ledger_url, shop, keys) as stage:
                if run is runs[-1]:
                    notes = {"replays": list(_replays(stage, scenes_in(runs)))}
                for name, scene in run["scenes"].items():
                    stage.play(name, scene, "recorded")
                shop.wait_for_every_fault()
                if run is runs[-1]:
                    notes |= _take_notes_and_kill(stage, run["scenes"])
                else:
                    stage.stop()
            if "then" in run:
                onceward(ledger_url, keys, *run["then"])
    # With no proxy to seal them, the events of these two stay unsealed, however the kill fell.
    onceward(ledger_url, keys, "ledger", "hold")
    onceward(ledger_url, keys, "ledger", "release")
    audit = json.loads(onceward(ledger_url, keys, "audit", "verify", "--json"))
    return {"audit": audit, **notes, "shop": shop.url, "effects": shop.effects}


def _take_notes_and_kill(stage, scenes):
    def webhooks():
        return {op["state"] for op in stage.listing("operations") if op["upstream"].startswith("notify:")}

    # A receiver is known by its URL, port and all, so no later shop could be sent one that was left waiting.
    eventually(lambda: webhooks() == {"succeeded"})
    time.sleep(3 * GATHER_S)  # The counts of replays and refusals reach the ledger late.
    notes = {}
    for kind in ("operations", "workflows"):
        notes[kind] = [stage.show(kind, each) for each in stage.listing(kind)]
    for workflow in notes["workflows"]:
        del workflow["brief"]  # It is worded anew each time.
        workflow["operations"] = [{"id": op["id"]} for op in workflow["operations"]]
    for name, scene in scenes.items():
        stage.play(name, scene, "last")
    stage.proxy().kill()
    return notes


def _replays(stage, scenes):
    """What each write at rest is answered when it comes again. One that was not executed would be sent."""
    for name, scene in scenes.items():
        for number, step in enumerate(() if scene.get("under_way") else scene["recorded"]):
            if step.keys() & {"send", "tool"} and "item" in step and step.get("gets") != 429:
                yield {"scene": name, "step": number, "answer": gist(stage.take(name, scene, step))}


def _one_entry_a_line(notes):
    def text(value):
        return (
            "[\n" + ",\n".join(map(json.dumps, value)) + "\n]"
            if isinstance(value, list)
            else json.dumps(value)
        )

    return "{\n" + ",\n".join(f'"{name}": {text(value)}' for name, value in notes.items()) + "\n}\n"


def _check_nothing_is_of_this_machine(draft, scratch):
    places = [str(each) for each in (scratch.parent, HERE.parents[1], Path(sys.prefix), Path.home())]
    for file in draft.iterdir():
        content = file.read_bytes()
        for word in (f"{place}/" for place in places if place != "/"):
            assert word.encode() not in content, f"{file.name} holds {word}"
            assert word.encode().hex().encode() not in content, f"{file.name} holds {word}"


if __name__ == "__main__":
    main()
