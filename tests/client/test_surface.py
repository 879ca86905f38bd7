"""The public names can never be withdrawn, and importing them costs no more than httpx."""

import inspect
import subprocess
import sys

import httpx

import onceward.client
from onceward.client import AsyncClient, Client, NotYet, Refusal

FINAL = """
    AlreadyDone
    ArgumentsChanged BadRequest BudgetExceeded Cancelled CredentialChanged CredentialsNotHeld Denied
    IdentityMissing InvalidResult LoopDetected NotFound ResultUnavailable TooLarge Unauthenticated Undone
    WorkflowClosed
"""
NOT_YET = """
    ApprovalRequired CircuitOpen InProgress LedgerUnavailable OnHold OutOfOrder OutcomeUnknown Overloaded
    UpstreamTimeout UpstreamUnreachable WorkflowPaused WrongState
"""
OTHERS = """
    AsyncClient Client NotYet Refusal again for_model mcp_meta operation_id raise_for_refusal step workflow
"""


def test_the_public_names_are_pinned():
    public = {
        name
        for name, value in vars(onceward.client).items()
        if not name.startswith("_") and not inspect.ismodule(value)
    }

    assert public == set(onceward.client.__all__) == set(f"{FINAL} {NOT_YET} {OTHERS}".split())


def test_which_refusals_mean_not_yet_is_pinned():
    assert {kind.__name__ for kind in NotYet.__subclasses__()} == set(NOT_YET.split())
    assert {kind.__name__ for kind in Refusal.__subclasses__()} == {"NotYet", *FINAL.split()}


def test_both_clients_add_the_same_methods_to_httpx():
    for ours, theirs in (Client, httpx.Client), (AsyncClient, httpx.AsyncClient):
        added = {name for name in set(dir(ours)) - set(dir(theirs)) if not name.startswith("_")}
        assert added == {"abort", "attach", "brief", "child", "commit", "once", "transaction"}
        for name in added:
            assert _parameters(ours, name) == _parameters(Client, name)


def test_importing_it_loads_httpx_and_nothing_of_the_server():
    script = (
        "import sys, httpx; had = set(sys.modules); import onceward.client; print(*sys.modules.keys() - had)"
    )

    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    packages = {".".join(name.split(".")[:2]) for name in loaded if not _is_standard(name)}
    assert packages == {"onceward", "onceward.client"}


def _parameters(client, method):
    return inspect.signature(getattr(client, method)).parameters


def _is_standard(module):
    return module.partition(".")[0] in sys.stdlib_module_names
