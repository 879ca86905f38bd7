"""`onceward drill`: runs the shipped drill, the user's scenario or the user's agent, and reports on it.

No option of this command reads an environment variable, so a variable that is set for `serve` cannot point
a drill at a live ledger.
"""

import os
import re
import secrets
import signal
import sys
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from onceward.cli.shared.output import (
    BAD_USAGE,
    CHECK_FAILED,
    COMMAND_NOT_STARTED,
    JsonOption,
    fail,
    print_json,
    printable,
)

if TYPE_CHECKING:
    from onceward.drills.agent_drill.runner import AgentDrill
    from onceward.drills.drill.hosts import Host
    from onceward.drills.drill.runner import Drill, DrillResults, OnProgress

LAUNCH_TIMEOUT_S = 120

_Results = TypeVar("_Results")


def drill(
    command: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[-- COMMAND...]",
            help="Your own agent, to launch many times as `onceward run` would. Its writes are real.",
            show_default=False,
        ),
    ] = None,
    policy: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Test your own policy. The writes are real, so point it at a staging system."
        ),
    ] = None,
    scenario: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="With --policy: the file that lists the calls to make."),
    ] = None,
    upstream: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL", help="With a command: a host to guard with the default rules. Repeatable."
        ),
    ] = None,
    allow: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HOST", help="With a command: a host beyond loopback that it may call. Repeatable."
        ),
    ] = None,
    timeout: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=86_400,
            metavar="SECONDS",
            help=f"With a command: how long one launch may take. Default: {LAUNCH_TIMEOUT_S}.",
        ),
    ] = None,
    ledger: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Create the temporary ledgers in this Postgres database, or beside this SQLite file. An "
            "existing ledger is never opened. Default: SQLite in a temporary folder.",
        ),
    ] = None,
    yes: Annotated[
        bool,
        typer.Option(
            "--yes",
            help="Do not ask before starting a server's command, or calling hosts beyond loopback. With a "
            "command of your own, this also lets it call every host, not only those of --allow.",
        ),
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option(min=0, help="The seed that an earlier run printed, to repeat the timing of its faults."),
    ] = None,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the results as JUnit XML.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Test that faults cause no duplicate effects, on a mock payment API or with your own policy or agent.

    The drill loses, delays and repeats calls, kills the proxy, aborts workflows, and counts the effects.
    """
    from onceward.cli.shared.logs import configure_logs
    from onceward.drills.drill import report
    from onceward.drills.drill.hosts import hosts_called
    from onceward.drills.shipped import shipped_drill

    _check_ledger_and_junit(ledger, junit)
    if command:
        if scenario or seed is not None:
            fail("A drill of a command takes neither --scenario nor --seed.", BAD_USAGE)
        agent_drill = _prepare_agent_drill(command, policy, upstream or [], allow or [], yes, timeout, ledger)
        _drill_agent(agent_drill, junit, as_json)
        return
    if upstream or allow or timeout:
        fail("--upstream, --allow and --timeout need a command: onceward drill -- COMMAND.", BAD_USAGE)
    if bool(policy) != bool(scenario):
        fail(
            "Give both --policy FILE and --scenario FILE, or neither for the shipped drill. "
            "To drill your own agent, give -- COMMAND.",
            BAD_USAGE,
        )
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    if policy and scenario:
        own_drill = _load_drill(policy, scenario)
        trials = len(own_drill.fault_cases()) + len(own_drill.workflow_trials())
        _confirm_hosts(list(hosts_called(own_drill.policy, ledger, os.environ)), f"{trials} trials", yes)
        configure_logs()  # The death of a command is logged, by default to standard output.
        results = _run_drill(nullcontext(own_drill), ledger, seed)
    else:
        results = _run_drill(shipped_drill(), ledger, seed)

    if as_json:
        print_json(report.as_json(results, seed))
    else:
        print(_as_text(report.text_lines(results, seed)))
    if junit:
        _write_file(junit, report.as_junit(results, seed))
    if not results.passed:
        raise SystemExit(CHECK_FAILED)


def _check_ledger_and_junit(ledger: str | None, junit: Path | None) -> None:
    from onceward.ledger.opening import check_url

    if junit and (junit.is_dir() or not junit.parent.is_dir()):
        fail(f"--junit takes a file in a folder that exists, which {junit} is not.", BAD_USAGE)
    try:
        if ledger is not None:
            check_url(ledger)
    except ValueError as error:
        fail(str(error), BAD_USAGE)


def _load_drill(policy_file: Path, scenario_file: Path) -> "Drill":
    from onceward.drills.drill.policy_copy import load_for_drill
    from onceward.drills.drill.runner import Drill
    from onceward.drills.drill.scenario import load_scenario
    from onceward.policy.problems import PolicyError

    try:
        policy = load_for_drill(policy_file, os.environ)
        return Drill(policy, {scenario_file.stem: load_scenario(scenario_file, policy, os.environ)})
    except PolicyError as error:
        fail(str(error), BAD_USAGE)


def _prepare_agent_drill(
    command: list[str],
    policy_file: Path | None,
    urls: list[str],
    allow: list[str],
    yes: bool,
    timeout_s: int | None,
    ledger: str | None,
) -> "AgentDrill":
    """Load the policy, and have the user agree to its hosts and to those of `urls`."""
    from onceward.drills.agent_drill.runner import MAX_LAUNCHES, AgentDrill
    from onceward.drills.drill.hosts import hosts_called
    from onceward.policy.loading.launching import policy_for_launch
    from onceward.policy.problems import PolicyError
    from onceward.policy.schema.upstreams import origin_of
    from onceward.policy.schema.values import is_loopback_host

    allowed = {_host_name(each) for each in allow}
    try:
        policy = policy_for_launch(policy_file, urls, os.environ).model_copy(update={"notify": ()})
    except PolicyError as error:
        fail(str(error), BAD_USAGE)
    # Every launch guards the presets' hosts, so their being in the policy shows no wish to call them.
    origins = policy.origins_with_rules.union(map(origin_of, urls))
    named = {name: each for name, each in policy.upstreams.items() if each.command or each.origin in origins}
    called = list(hosts_called(policy.model_copy(update={"upstreams": named}), ledger, os.environ))
    others = "any host" if yes else ", ".join(["any host on loopback", *sorted(allowed)])
    _confirm_hosts(called, f"up to {MAX_LAUNCHES} launches", yes, allowed, others)
    allowed.update(each.name for each in called)
    return AgentDrill(
        policy,
        command,
        lambda host: yes or host in allowed or is_loopback_host(host),
        timeout_s or LAUNCH_TIMEOUT_S,
        ledger,
    )


def _host_name(written: str) -> str:
    name = written.lower().strip("[]").removesuffix(".")
    if not re.fullmatch(r"[\w.-]+|[\da-f.]*(:[\da-f.]*){2,}", name):
        fail(f"--allow takes a host alone, such as api.openai.com, and not {printable(written)}.", BAD_USAGE)
    return name


def _drill_agent(agent_drill: "AgentDrill", junit: Path | None, as_json: bool) -> None:
    from onceward.cli.shared.logs import configure_quiet_logs
    from onceward.drills.agent_drill import report

    configure_quiet_logs()  # The faults cause warnings and unknown outcomes.
    results = _run_until_signal(agent_drill.run)
    if not results.trials:
        fail(_as_text(report.why_no_trials(results)))
    if as_json:
        print_json(report.as_json(results))
    else:
        print(_as_text(report.text_lines(results)))
    if junit:
        _write_file(junit, report.as_junit(results))
    if not results.passed:
        raise SystemExit(CHECK_FAILED)


def _confirm_hosts(
    called: list["Host"], extent: str, yes: bool, allowed: Collection[str] = (), others: str = ""
) -> None:
    """List the hosts that the drill may call. Unless each is on loopback or allowed, the user must agree."""
    print(f"This drill makes real writes, in {extent}. It may call:", file=sys.stderr)
    for host in called:
        risk = ", which may act on anything" if host.is_command else ", beyond loopback"
        where = "" if host.is_loopback else risk
        follow_ups = f", also for: {', '.join(host.follow_ups)}" if host.follow_ups else ""
        print(printable(f"  {host.address} ({host.role}{where}){follow_ups}"), file=sys.stderr)
    if others:
        print(f"  {others}", file=sys.stderr)
    if yes or all(host.is_loopback or host.name in allowed for host in called):
        return
    if not (sys.stdin and sys.stdin.isatty()):
        what = "a command" if any(host.is_command for host in called) else "hosts beyond loopback"
        fail(f"Nothing was called. To call {what} with no terminal, give --yes.", BAD_USAGE)
    print("Go on? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        fail("Nothing was called.", BAD_USAGE)


def _run_drill(
    prepared: AbstractAsyncContextManager["Drill"], ledger: str | None, seed: int
) -> "DrillResults":
    async def run(on_progress: "OnProgress") -> "DrillResults":
        async with prepared as chosen:
            return await chosen.run(ledger, seed, on_progress)

    return _run_until_signal(run)


def _run_until_signal(run_drill: Callable[["OnProgress"], Awaitable[_Results]]) -> _Results:
    """A signal cancels the drill, which then cleans up."""
    import asyncio

    from onceward.drills.drill.errors import CommandNotStarted, DrillError
    from onceward.drills.proxy_process import ProxyFailed

    received_signals: list[int] = []

    def interrupt(number: int, task: "asyncio.Task[_Results]") -> None:
        # Only the first signal counts, so that a second one cannot cut the clean-up short.
        if not received_signals:
            received_signals.append(number)
            task.cancel()

    async def run(on_progress: "OnProgress") -> _Results:
        task = asyncio.current_task()
        assert task
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, interrupt, number, task)
        return await run_drill(on_progress)

    try:
        with _progress_bar() as on_progress:
            return asyncio.run(run(on_progress))
    except (asyncio.CancelledError, ProxyFailed) as error:
        if received_signals:  # Ctrl-C also reaches a proxy that is starting, which then fails.
            fail("The drill was interrupted.", 128 + received_signals[0])
        fail(f"The drill's proxy did not start: {error}")
    except CommandNotStarted as error:
        fail(printable(str(error)), COMMAND_NOT_STARTED)
    except DrillError as error:
        fail(str(error))


@contextmanager
def _progress_bar() -> Iterator["OnProgress"]:
    """Yield the callback that draws a progress bar on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    if not sys.stderr.isatty():
        yield lambda finished, total: None
        return
    columns = ("Trials", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task("", total=None)
        yield lambda finished, total: progress.update(bar, completed=finished, total=total)


def _as_text(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))


def _write_file(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        fail(f"Cannot write {file}: {error.strerror}.")
