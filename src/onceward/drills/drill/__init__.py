"""`onceward drill`: makes calls through a real proxy, breaks them in known ways, and counts their effects.

    agent.py → the proxy (targets.py) → relay.py → the upstream

Start with `runner.py`. A drill plays each `scenario.py` many times, and each play is called a trial:
`fault_trials.py` applies one of the `faults.py` to one call, and `workflow_trials.py` aborts the workflow and
audits its undos. `report.py` formats the results. On MCP, the agent speaks through `tool_calls.py`,
and the relay through `mcp_relay.py`. docs/how-to/drills.md is the manual.
"""
