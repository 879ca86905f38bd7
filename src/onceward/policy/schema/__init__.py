"""The keys of a policy, as pydantic models. Code outside this package imports the models from here.

Start at `top_level`, which leads to `upstreams` and then to `routes`. A class named `…Entry` is a part of the
policy as the file has it. The class without that suffix is the loaded form, with its defaults merged in.
Once loaded, durations are seconds, sizes are bytes, and header names are in lower case.

The docstring of a model and the `description` of a field are shown to users by `onceward policy schema`.
"""

from onceward.policy.schema.access import CallerSettings, Operator, Receiver
from onceward.policy.schema.follow_ups import FollowUp, Probe, ReadingCall
from onceward.policy.schema.gates import Approval, Before, Breaker, Budget, Expect, Rule
from onceward.policy.schema.routes import (
    KeyRules,
    Kind,
    OutcomeRules,
    ProviderKey,
    Route,
    RouteEntry,
    RouteSettings,
    Stamp,
)
from onceward.policy.schema.top_level import Limits, Policy, PolicyEntry, Retention
from onceward.policy.schema.upstreams import Sign, Tls, Upstream, UpstreamEntry
from onceward.policy.schema.workflows import Confirm, Undo, WorkflowRules

__all__ = [
    "Approval",
    "Before",
    "Breaker",
    "Budget",
    "CallerSettings",
    "Confirm",
    "Expect",
    "FollowUp",
    "KeyRules",
    "Kind",
    "Limits",
    "Operator",
    "OutcomeRules",
    "Policy",
    "PolicyEntry",
    "Probe",
    "ProviderKey",
    "ReadingCall",
    "Receiver",
    "Retention",
    "Route",
    "RouteEntry",
    "RouteSettings",
    "Rule",
    "Sign",
    "Stamp",
    "Tls",
    "Undo",
    "Upstream",
    "UpstreamEntry",
    "WorkflowRules",
]
