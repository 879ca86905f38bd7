"""`onceward serve`: checks its settings, prepares the ledger and starts the proxy."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.serve import tls
from onceward.cli.shared.addresses import bound_to, listen_on, read_address
from onceward.cli.shared.output import BAD_USAGE, fail
from onceward.cli.shared.settings import DEFAULT_ADMIN, DEFAULT_LEDGER, policy_from

if TYPE_CHECKING:
    pass


PolicyOption = Annotated[
    Path | None, typer.Option(envvar="ONCEWARD_POLICY", metavar="FILE", help="The policy.")
]
UpstreamOption = Annotated[
    str | None,
    typer.Option(envvar="ONCEWARD_UPSTREAM", metavar="URL", help="With no policy: one upstream, at /."),
]


def serve(
    context: typer.Context,
    policy: PolicyOption = None,
    upstream: UpstreamOption = None,
    ledger: Annotated[
        str, typer.Option(envvar="ONCEWARD_LEDGER", metavar="URL", help="sqlite:///PATH or postgresql://…")
    ] = DEFAULT_LEDGER,
    listen: Annotated[
        str, typer.Option(envvar="ONCEWARD_LISTEN", metavar="HOST:PORT", help="The port for agents.")
    ] = "127.0.0.1:8470",
    admin_listen: Annotated[
        str, typer.Option(envvar="ONCEWARD_ADMIN_LISTEN", metavar="HOST:PORT", help="The port for operators.")
    ] = DEFAULT_ADMIN,
    workers: Annotated[
        int, typer.Option(envvar="ONCEWARD_WORKERS", min=1, max=256, help="Processes to run.")
    ] = 1,
    allow_anonymous: Annotated[
        bool,
        typer.Option(
            "--allow-anonymous",
            envvar="ONCEWARD_ALLOW_ANONYMOUS",
            help="Listen beyond loopback with no `callers`.",
        ),
    ] = False,
    allow_data_loss: Annotated[
        bool,
        typer.Option(
            "--allow-data-loss",
            envvar="ONCEWARD_ALLOW_DATA_LOSS",
            help="Start on a Postgres that has fsync = off.",
        ),
    ] = False,
    tls_cert: tls.CertOption = None,
    tls_key: tls.KeyOption = None,
    admin_tls_cert: tls.AdminCertOption = None,
    admin_tls_key: tls.AdminKeyOption = None,
) -> None:
    """Run the proxy."""
    from onceward.admin.access import AccessError, access_for
    from onceward.cli.serve.process import Setup, prepare_ledger, run_process
    from onceward.cli.serve.startup_message import welcome
    from onceward.cli.serve.supervisor import supervise
    from onceward.cli.serve.wrong_ledger_check import remembering
    from onceward.cli.shared.logs import configure_logs
    from onceward.ledger.opening import check_url
    from onceward.transports import egress_of

    loaded = policy_from(policy, upstream)
    caller, admin = read_address(listen, "--listen"), read_address(admin_listen, "--admin-listen")
    if not caller.is_loopback and not loaded.callers and not allow_anonymous:
        fail(
            f"On {caller} anyone who can reach the port could call your upstreams: "
            "listen on loopback, list `callers` in the policy, or give --allow-anonymous.",
            BAD_USAGE,
        )
    ports = tls.PortCertificates(
        tls.port_certificates(tls_cert, tls_key, "--tls"),
        tls.port_certificates(admin_tls_cert, admin_tls_key, "--admin-tls"),
    )
    try:
        check_url(ledger)
        egress = egress_of(loaded)
    except ValueError as error:
        fail(str(error), BAD_USAGE)

    configure_logs()
    source = context.get_parameter_source("ledger")
    with remembering(loaded, policy, ledger, is_default=source is not None and source.name == "DEFAULT"):
        try:
            access = access_for(loaded, os.environ)
        except AccessError as error:
            fail(str(error), BAD_USAGE)
        sockets = listen_on(caller), listen_on(admin)
        is_default = ledger == (os.environ.get("ONCEWARD_LEDGER") or DEFAULT_LEDGER)
        prepared = prepare_ledger(loaded, ledger, allow_data_loss=allow_data_loss, is_default=is_default)
    setup = Setup(loaded, prepared, access, *sockets, caller.is_loopback, ports, egress)
    ledger_line = f"{prepared.place} ({'new' if prepared.is_new else 'existing'})"
    caller, admin = bound_to(setup.caller), bound_to(setup.admin)
    greeting = welcome(loaded, caller, admin, ledger_line, access.token_file, ports)

    def greet() -> None:
        print(greeting, flush=True)

    raise SystemExit(run_process(setup, greet) if workers == 1 else supervise(setup, workers, greet))
