"""The Python client for Onceward: it names your calls, retries them when that is safe, and raises refusals.

    from onceward.client import Client, workflow

    proxy = Client("http://127.0.0.1:8470")
    with workflow("order-1042"):
        proxy.post("/v1/charges", json={"customer": "cus_1", "amount": 1250})

Run that twice, and the card is charged once. The names exported here and `onceward.embedded` are Onceward's
whole Python API; the modules of this package are private.
"""

from onceward.client.answers import raise_for_refusal
from onceward.client.clients import AsyncClient, Client
from onceward.client.confirmations import again
from onceward.client.functions.running import operation_id
from onceward.client.identity import mcp_meta, step, workflow
from onceward.client.refusals import (
    AlreadyDone,
    ApprovalRequired,
    ArgumentsChanged,
    BadRequest,
    BudgetExceeded,
    Cancelled,
    CircuitOpen,
    CredentialChanged,
    CredentialsNotHeld,
    Denied,
    IdentityMissing,
    InProgress,
    InvalidResult,
    LedgerUnavailable,
    LoopDetected,
    NotFound,
    NotYet,
    OnHold,
    OutcomeUnknown,
    OutOfOrder,
    Overloaded,
    Refusal,
    ResultUnavailable,
    TooLarge,
    Unauthenticated,
    Undone,
    UpstreamTimeout,
    UpstreamUnreachable,
    WorkflowClosed,
    WorkflowPaused,
    WrongState,
)
from onceward.client.tools import for_model

__all__ = [
    "AlreadyDone",
    "ApprovalRequired",
    "ArgumentsChanged",
    "AsyncClient",
    "BadRequest",
    "BudgetExceeded",
    "Cancelled",
    "CircuitOpen",
    "Client",
    "CredentialChanged",
    "CredentialsNotHeld",
    "Denied",
    "IdentityMissing",
    "InProgress",
    "InvalidResult",
    "LedgerUnavailable",
    "LoopDetected",
    "NotFound",
    "NotYet",
    "OnHold",
    "OutOfOrder",
    "OutcomeUnknown",
    "Overloaded",
    "Refusal",
    "ResultUnavailable",
    "TooLarge",
    "Unauthenticated",
    "Undone",
    "UpstreamTimeout",
    "UpstreamUnreachable",
    "WorkflowClosed",
    "WorkflowPaused",
    "WrongState",
    "again",
    "for_model",
    "mcp_meta",
    "operation_id",
    "raise_for_refusal",
    "step",
    "workflow",
]
