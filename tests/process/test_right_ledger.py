"""`serve` starts on no ledger that could forget a write: a second, empty one, or one that loses commits."""

import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from onceward.cli.shared.output import BAD_USAGE
from onceward.ledger import names
from tests.drills import drilling
from tests.formats.recordings import folder_of, load
from tests.ledger.rows import opened
from tests.process.command import refused, spawn, started
from tests.process.ledgers import contents, only_on
from tests.process.steps import effects, is_replay, policy, write

pytestmark = pytest.mark.long_module

slow = pytest.mark.slow


@pytest.fixture
def folders(tmp_path):
    made = [tmp_path / name for name in ("the first", "second")]
    for each in made:
        each.mkdir()
    return made


def post(proxy, case):
    return httpx.post(f"{proxy.url}/{case}", headers={"Onceward-Workflow": case}).raise_for_status()


def test_a_start_from_another_folder_is_sent_to_the_first_ledger(folders, upstream, case):
    first, second = folders
    with started(first, "--upstream", upstream.url) as proxy:
        post(proxy, case)

    status, sentence = refused(second, "--upstream", f"{upstream.url}/")

    assert (status, list(second.iterdir())) == (BAD_USAGE, [])
    cure = shlex.split(sentence.partition("give ")[2].partition(", or")[0])
    assert cure == ["--ledger", f"sqlite:///{first}/.onceward/ledger.db"]
    with started(second, "--upstream", upstream.url, *cure) as proxy:
        assert (is_replay(post(proxy, case)), effects(upstream, case)) == (True, 1)


@slow
def test_a_policy_is_known_by_its_file_and_by_its_upstreams(folders, upstream):
    first, second = folders
    (first / "policy.yaml").write_text(policy(upstream))
    with started(first, "--policy", "policy.yaml"):
        shutil.copy(first / "policy.yaml", second)
    (first / "policy.yaml").write_text(policy(upstream).replace(upstream.url, f"{upstream.url}/moved"))

    assert "the policy" in refused(second, "--policy", f"../{first.name}/policy.yaml")[1]
    assert "the upstream" in refused(second, "--policy", "policy.yaml")[1]
    with started(second, "--upstream", f"{upstream.url}/another") as proxy:
        assert "(new)" in proxy.greeting


@slow
def test_a_new_ledger_may_be_asked_for_or_replace_one_that_is_gone(folders, upstream):
    first, second = folders
    with started(first, "--upstream", upstream.url):
        pass

    with started(second, "--upstream", upstream.url, "--ledger", "sqlite:///.onceward/ledger.db") as asked:
        assert "(new)" in asked.greeting
    for each in folders:
        shutil.rmtree(each / ".onceward")
    with started(second, "--upstream", upstream.url) as replaced:
        assert "(new)" in replaced.greeting


@only_on("postgres")
def test_a_forgotten_variable_is_caught_and_no_secret_is_kept(tmp_path, upstream, ledger_url, data_home):
    flags = ("--upstream", f"{upstream.url}/bot-s3cret")
    url = f"{ledger_url.replace('@', ':s3cret@')}?password=s3cret"
    with started(tmp_path, *flags, variables={"ONCEWARD_LEDGER": url}):
        pass

    _, sentence = refused(tmp_path, *flags)

    assert ledger_url.partition("@")[2] in sentence
    assert not list(tmp_path.rglob("*.db"))
    kept = [f"{file} {file.read_text()}" for file in data_home.rglob("*") if file.is_file()]
    assert kept
    assert "s3cret" not in " ".join([sentence, *kept])


@slow
def test_of_two_first_starts_at_once_one_is_refused(folders, upstream):
    with ExitStack() as running:
        processes = [running.enter_context(spawn(each, "--upstream", upstream.url)) for each in folders]
        for process in processes:
            running.callback(process.kill)

        assert sorted(bool(process.stdout.readline()) for process in processes) == [False, True]
    assert len(list(folders[0].parent.rglob("*.db"))) == 1


@slow
def test_a_home_that_cannot_be_written_stops_nothing(tmp_path, upstream):
    # Permissions do not bind root, but a file in the folder's place does.
    (tmp_path / "home").touch()
    homeless = {"HOME": str(tmp_path / "home"), "XDG_DATA_HOME": ""}

    with started(tmp_path, "--upstream", upstream.url, "--ledger", "sqlite:///named.db", variables=homeless):
        pass
    with spawn(tmp_path, "--upstream", upstream.url, variables=homeless) as process:
        greeting = process.stdout.readline()
        process.terminate()
        assert ("listening" in greeting, "give --ledger" in process.communicate()[1]) == (True, True)


@slow
def test_the_demo_leaves_no_note(tmp_path, data_home):
    subprocess.run([sys.executable, "-m", "onceward", "demo"], cwd=tmp_path, capture_output=True, check=True)

    assert not data_home.exists()


@slow
def test_a_drill_takes_a_renamed_policy_and_any_postgres_and_leaves_no_note(
    tmp_path, payments, own_postgres, data_home
):
    own_postgres.configure(fsync="off")
    renamed = drilling.policy(payments.url)
    renamed["upstreams"]["payments"]["was"] = "default"
    flags = drilling.files(tmp_path, renamed, charge=drilling.charge("duplicate"))

    done = drilling.drill(tmp_path, *flags, "--ledger", own_postgres.url())

    assert done.returncode == 0, done.stdout + done.stderr
    assert (len(payments.effects()), data_home.exists()) == (1, False)


def test_the_suite_has_a_home_of_its_own(tmp_path_factory, data_home):
    assert Path.home().is_relative_to(tmp_path_factory.getbasetemp())
    assert data_home.is_relative_to(Path.home())


def test_a_postgres_that_can_lose_commits_needs_a_flag(tmp_path, serve, upstream, own_postgres, case):
    empty, old = own_postgres.create_database(), own_postgres.create_database()
    load(folder_of(1), old)
    own_postgres.configure(fsync="off")

    for url in (empty, old):
        before = contents(url)
        status, sentence = refused(tmp_path, "--upstream", upstream.url, "--ledger", url)
        assert (status, contents(url)) == (1, before)
        assert "fsync = off" in sentence
        assert "--allow-data-loss" in sentence
    proxy = serve(policy(upstream), empty, "--allow-data-loss")

    assert (write(proxy, case).status_code, effects(upstream, case)) == (200, 1)
    assert "fsync = off" in proxy.log()


async def test_an_upstreams_first_origin_never_changes(ledger_url):
    async def serve(store, **origins):
        served = {("upstream", name): origin for name, origin in origins.items()}
        return await names.record_served(store, served, await names.read(store))

    async with opened(ledger_url) as store:
        await names.retire(store, "upstream", "mail", "test")
        assert await serve(store, api="https://staging:443") == {"api": "https://staging:443"}
        await names.retire(store, "upstream", "api", "test")

        assert await serve(store, api="https://live:443", mail="https://mail:443") == {
            "api": "https://staging:443",
            "mail": "https://mail:443",
        }
