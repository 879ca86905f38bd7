"""A start that cannot work ends with one plain sentence, and damages nothing."""

import asyncio
import resource
from pathlib import Path

import pytest

from onceward.ledger.opening import store_for
from tests.process.command import refused, spawn, started
from tests.process.ledgers import only_on, query
from tests.process.steps import reserved_port

slow = pytest.mark.slow


@pytest.fixture
def refuse(tmp_path, upstream):
    return lambda *flags, **options: refused(tmp_path, "--upstream", upstream.url, *flags, **options)


@pytest.fixture
def migrated(ledger_url):
    async def migrate():
        store = store_for(ledger_url)
        await store.open()
        await store.close()

    asyncio.run(migrate())
    return ledger_url


def file_of(url):
    return Path(url.removeprefix("sqlite:///"))


@pytest.mark.parametrize("flag", ["--listen", pytest.param("--admin-listen", marks=slow)])
def test_a_taken_port(refuse, tmp_path, flag):
    with reserved_port(listening=True) as port:
        status, sentence = refuse(flag, f"127.0.0.1:{port}")

    assert status == 1
    assert f"127.0.0.1:{port}" in sentence
    assert "in use" in sentence
    assert not list(tmp_path.rglob("*.db"))


def test_listening_beyond_loopback_is_refused_before_binding(refuse):
    # The port is taken, so that no run of this test can ever listen there.
    with reserved_port(listening=True) as port:
        status, sentence = refuse("--listen", f"0.0.0.0:{port}")

    assert status == 2
    assert "--allow-anonymous" in sentence


@slow
@pytest.mark.parametrize(("value", "expected"), [("1", "in use"), ("false", "--allow-anonymous")])
def test_only_allow_anonymous_lets_it_try_to_bind_beyond_loopback(refuse, value, expected):
    with reserved_port(listening=True) as port:
        _, sentence = refuse("--listen", f"0.0.0.0:{port}", variables={"ONCEWARD_ALLOW_ANONYMOUS": value})

    assert expected in sentence


@slow
@pytest.mark.parametrize("address", ["8470", "127.0.0.1", "127.0.0.1:65536", "http://127.0.0.1:0"])
def test_an_address_that_is_not_one(refuse, address):
    status, sentence = refuse("--listen", address)

    assert status == 2
    assert "HOST:PORT" in sentence


def test_a_bad_policy_names_its_file_and_line_and_makes_nothing(tmp_path, upstream):
    (tmp_path / "policy.yaml").write_text(
        f"version: 1\nupstreams:\n  api:\n    url: {upstream.url}\n    ruotes: {{}}"
    )

    with spawn(tmp_path, "--policy", "policy.yaml") as process:
        printed, said = process.communicate(timeout=60)

    assert (process.returncode, printed) == (2, "")
    assert "policy.yaml:5" in said
    assert "routes" in said
    assert [file.name for file in tmp_path.iterdir()] == ["policy.yaml"]


@slow
@pytest.mark.parametrize(
    ("flags", "named"),
    [([], "--policy"), (["--policy", "absent.yaml"], "absent.yaml"), (["--upstream", "127.0.0.1"], "http")],
)
def test_no_usable_policy(tmp_path, flags, named):
    status, sentence = refused(tmp_path, *flags)

    assert status == 2
    assert named in sentence


@slow
def test_a_short_operator_token(refuse):
    status, sentence = refuse(variables={"ONCEWARD_OPERATOR_TOKEN": "s3cret"})

    assert status == 2
    assert "ONCEWARD_OPERATOR_TOKEN" in sentence
    assert "s3cret" not in sentence


@pytest.mark.parametrize("silent", [False, pytest.param(True, marks=slow)])
def test_an_unreachable_ledger(refuse, silent):
    with reserved_port(listening=silent) as port:
        status, sentence = refuse("--ledger", f"postgresql://agent:s3cret@127.0.0.1:{port}/ledger")

    assert status == 1
    assert f"127.0.0.1:{port}/ledger" in sentence
    assert "s3cret" not in sentence


@pytest.mark.parametrize(
    "url",
    [
        "ledger.db",
        *(
            pytest.param(url, marks=slow)
            for url in (
                "sqlite://ledger.db",
                "sqlite:///",
                "sqlite:///:memory:",
                "sqlite:///.",
                "sqlite:///ledger.db?mode=ro",
                "mysql://agent:s3cret@127.0.0.1:{port}/ledger",
                "postgresql://agent:s3cret@127.0.0.1:{port}x/ledger",
                "postgresql://agent:s3cret@127.0.0.1:{port_too_high}/ledger",
                "postgresql://agent:s3cret@[::1:{port}/ledger",
                "postgresql://agent:s3cret[1]@127.0.0.1:{port}/ledger",
                "postgresql://agent:s3cret@127.0.0.1:{port}/ledger?sslmode=sometimes",
                "postgresql://agent:s3cret@127.0.0.1:{port}/ledger?sslmode=verify-full&sslrootcert=absent.pem",
            )
        ),
    ],
)
def test_a_misnamed_ledger(refuse, url):
    with reserved_port(listening=False) as port:
        status, sentence = refuse("--ledger", url.format(port=port, port_too_high=port + 2**16))

    assert status in (1, 2)
    assert "ledger" in sentence
    assert "s3cret" not in sentence


@slow
def test_a_database_that_does_not_exist(refuse, postgres):
    status, sentence = refuse("--ledger", postgres.url("absent"))

    assert status == 1
    assert '"absent" does not exist' in sentence


@slow
@only_on("postgres")
def test_a_role_that_may_not_create_tables(refuse, ledger_url, case):
    query(ledger_url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    query(ledger_url, f'CREATE ROLE "{case}" LOGIN')

    status, sentence = refuse("--ledger", ledger_url.replace("postgres@", f"{case}@"))

    assert status == 1
    assert "permission denied" in sentence


@only_on("postgres")
@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=slow)])
def test_a_read_only_postgres_ledger(refuse, migrated, workers):
    query(migrated, f"ALTER DATABASE {migrated.rpartition('/')[2]} SET default_transaction_read_only = on")

    status, sentence = refuse("--ledger", migrated, "--workers", workers)

    assert status == 1
    assert "read-only" in sentence


@slow
@only_on("sqlite")
def test_a_read_only_sqlite_ledger(refuse, migrated):
    # Permissions do not bind root. A write format above 2, in the header, makes SQLite treat it the same.
    content = bytearray(file_of(migrated).read_bytes())
    content[18] = 3
    file_of(migrated).write_bytes(content)

    status, sentence = refuse("--ledger", migrated)

    assert status == 1
    assert "readonly" in sentence.replace("-", "")
    assert file_of(migrated).read_bytes() == content


@only_on("sqlite")
@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda content: b"These are someone's notes.\n" * 100, id="not-a-database"),
        pytest.param(lambda content: content[: len(content) // 2], id="cut-short", marks=slow),
        pytest.param(lambda content: content[:4096].ljust(len(content), b"\xff"), id="wiped", marks=slow),
    ],
)
def test_a_corrupt_ledger_is_left_as_it_is(refuse, migrated, spoil):
    content = spoil(file_of(migrated).read_bytes())
    file_of(migrated).write_bytes(content)

    status, sentence = refuse("--ledger", migrated)

    assert status == 1
    assert str(file_of(migrated)) in sentence
    assert file_of(migrated).read_bytes() == content


@only_on("sqlite")
@pytest.mark.parametrize("journal", ["wal", pytest.param("delete", marks=slow)])
def test_a_newer_sqlite_ledger_is_left_byte_for_byte(refuse, migrated, journal):
    query(migrated, "INSERT INTO onceward_migrations VALUES (9999)")
    query(migrated, f"PRAGMA journal_mode = {journal}")
    before = file_of(migrated).read_bytes()

    status, sentence = refuse("--ledger", migrated)

    assert status == 1
    assert "newer" in sentence
    assert [file.read_bytes() for file in file_of(migrated).parent.glob("ledger.db*")] == [before]


@slow
@only_on("postgres")
def test_a_newer_postgres_ledger_is_not_written_to(refuse, migrated):
    query(migrated, "INSERT INTO onceward_migrations VALUES (9999)")
    # Were it to write anything, it would fail with another sentence.
    query(migrated, f"ALTER DATABASE {migrated.rpartition('/')[2]} SET default_transaction_read_only = on")

    status, sentence = refuse("--ledger", migrated)

    assert status == 1
    assert "newer" in sentence


@pytest.mark.parametrize("room_bytes", [pytest.param(0, marks=slow), pytest.param(100, marks=slow), 40_000])
def test_a_full_disk_at_the_first_start_does_not_spoil_the_next(refuse, tmp_path, upstream, room_bytes):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes, room_bytes))

    status, sentence = refuse(preexec_fn=fill_the_disk, variables={"PYTHONDONTWRITEBYTECODE": "1"})

    assert status in (1, 2)
    assert str(tmp_path) in sentence
    with started(tmp_path, "--upstream", upstream.url) as proxy:
        assert "(new)" in proxy.greeting
