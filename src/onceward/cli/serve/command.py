"""The options of `onceward serve`, and the steps of a start.

The command checks its settings and opens its ports first, so that a bad setting or a busy port leaves the
ledger untouched. It then prepares the ledger, and serves in this process or in `--workers` child processes.
"""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.serve import tls
from onceward.cli.serve.policy_watch import PolicyWatch
from onceward.cli.shared.addresses import bound_address, listen_on, parse_address
from onceward.cli.shared.output import BAD_USAGE, fail
from onceward.cli.shared.settings import (
    DEFAULT_ADMIN_LISTEN,
    DEFAULT_LEDGER,
    OBSERVE_HELP,
    LedgerOption,
    load_policy_or_exit,
    read_secret_keys,
)

if TYPE_CHECKING:
    from onceward.app import PreparedLedger
    from onceward.cli.serve.policy_checks import ServeOptions
    from onceward.cli.serve.process import ServeSetup
    from onceward.policy.schema import Policy


def serve(
    context: typer.Context,
    policy_file: Annotated[
        Path | None,
        typer.Option(
            "--policy",
            envvar="ONCEWARD_POLICY",
            metavar="FILE",
            help="The policy: a YAML file that lists the upstream APIs and the rules for their routes. "
            "It is loaded again when it changes, and on SIGHUP.",
        ),
    ] = None,
    upstream_url: Annotated[
        str | None,
        typer.Option(
            "--upstream",
            envvar="ONCEWARD_UPSTREAM",
            metavar="URL",
            help="Instead of --policy: put the proxy in front of this one API, with the default rules. The "
            "upstream is named `default`, and mounted at the root.",
        ),
    ] = None,
    ledger: LedgerOption = DEFAULT_LEDGER,
    listen: Annotated[
        str,
        typer.Option(
            envvar="ONCEWARD_LISTEN", metavar="HOST:PORT", help="Where to listen for agents' calls."
        ),
    ] = "127.0.0.1:8470",
    admin_listen: Annotated[
        str,
        typer.Option(
            envvar="ONCEWARD_ADMIN_LISTEN",
            metavar="HOST:PORT",
            help="Where to serve the operator API, the console, health checks and metrics.",
        ),
    ] = DEFAULT_ADMIN_LISTEN,
    workers: Annotated[
        int,
        typer.Option(
            envvar="ONCEWARD_WORKERS",
            min=1,
            max=256,
            help="How many processes to run. They share both ports and the ledger.",
        ),
    ] = 1,
    allow_anonymous: Annotated[
        bool,
        typer.Option(
            "--allow-anonymous",
            envvar="ONCEWARD_ALLOW_ANONYMOUS",
            help="Let --listen go beyond loopback even if the policy has no `callers`. Anyone who can reach "
            "the port can then call your upstreams.",
        ),
    ] = False,
    allow_data_loss: Annotated[
        bool,
        typer.Option(
            "--allow-data-loss",
            envvar="ONCEWARD_ALLOW_DATA_LOSS",
            help="Start even if Postgres has fsync = off. A power cut can then lose the record of "
            "a write, whose retry would run again.",
        ),
    ] = False,
    observe: Annotated[bool, typer.Option("--observe", envvar="ONCEWARD_OBSERVE", help=OBSERVE_HELP)] = False,
    tls_cert: tls.CertOption = None,
    tls_key: tls.KeyOption = None,
    admin_tls_cert: tls.AdminCertOption = None,
    admin_tls_key: tls.AdminKeyOption = None,
) -> None:
    """Run the proxy, with either --policy or --upstream."""
    watch = PolicyWatch(policy_file)
    context.with_resource(watch.handling_sighup())

    from onceward.cli.serve.policy_checks import ServedPolicy, ServeOptions, UnservablePolicy, finish_policy
    from onceward.cli.serve.process import ServeSetup
    from onceward.cli.serve.wrong_ledger_check import checking_ledger_choice
    from onceward.cli.shared.logs import configure_logs
    from onceward.ledger.opening import check_url

    policy = load_policy_or_exit(policy_file, upstream_url)
    caller_address = parse_address(listen, "--listen")
    admin_address = parse_address(admin_listen, "--admin-listen")
    options = ServeOptions(
        workers=workers,
        caller_address=caller_address,
        on_loopback=caller_address.resolves_to_loopback(),
        allow_anonymous=allow_anonymous,
        allow_data_loss=allow_data_loss,
        observe=observe,
        ledger_flag=_ledger_flag(ledger),
    )
    certificates = tls.PortCertificates(
        tls.load_port_certificates(tls_cert, tls_key, "--tls"),
        tls.load_port_certificates(admin_tls_cert, admin_tls_key, "--admin-tls"),
    )
    try:
        policy = finish_policy(policy, options)
        check_url(ledger)
    except (UnservablePolicy, ValueError) as error:
        fail(str(error), BAD_USAGE)

    configure_logs()
    ledger_source = context.get_parameter_source("ledger")
    is_default_ledger = ledger_source is not None and ledger_source.name == "DEFAULT"
    with checking_ledger_choice(policy, policy_file, ledger, is_default=is_default_ledger):
        try:
            served = ServedPolicy.of(policy)
        except UnservablePolicy as error:
            fail(str(error), BAD_USAGE)
        sockets = listen_on(caller_address), listen_on(admin_address)
        prepared_ledger = _prepare_ledger(policy, ledger, options)
    setup = ServeSetup(served, prepared_ledger, options, watch, *sockets, certificates)
    raise SystemExit(_run_until_stopped(setup))


def _prepare_ledger(policy: "Policy", url: str, options: "ServeOptions") -> "PreparedLedger":
    """Check the ledger against the policy, and create or migrate it. Exits if it cannot be served."""
    import uvloop

    from onceward.app import prepare_ledger
    from onceward.engine.renames import UnsafePolicy
    from onceward.model.ledger_errors import LedgerError

    read_secret_keys()  # A malformed key is reported as bad usage, before the ledger is touched.
    try:
        return uvloop.run(
            prepare_ledger(
                policy, url, allow_data_loss=options.allow_data_loss, ledger_flag=options.ledger_flag
            )
        )
    except UnsafePolicy as error:
        fail(str(error), BAD_USAGE)
    except LedgerError as error:
        fail(str(error))


def _ledger_flag(url: str) -> str:
    """Return the `--ledger` flag, if any, that a command recommended in a message needs for this ledger."""
    from onceward.ledger.opening import is_postgres

    if url == (os.environ.get("ONCEWARD_LEDGER") or DEFAULT_LEDGER):
        return ""
    # A Postgres URL may hold a password, so no message repeats it.
    return " --ledger URL" if is_postgres(url) else f" --ledger {shlex.quote(url)}"


def _run_until_stopped(setup: "ServeSetup") -> int:
    """Serve, print the start-up message once every process is ready, and return the exit status."""
    from onceward.cli.serve.process import run_process
    from onceward.cli.serve.startup_message import startup_message
    from onceward.cli.serve.supervisor import supervise

    message = startup_message(
        setup.served.policy,
        bound_address(setup.caller_socket),
        bound_address(setup.admin_socket),
        f"{setup.ledger.place} ({'new' if setup.ledger.is_new else 'existing'})",
        setup.served.access.token_file,
        setup.tls,
    )

    def on_ready() -> None:
        print(message, flush=True)

    return run_process(setup, on_ready) if setup.options.workers == 1 else supervise(setup, on_ready)
