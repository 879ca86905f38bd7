"""Gates are the checks that may stop a call, such as budgets, approvals and breakers.

`gate.py` defines what a gate is, and `registry.py` lists the gates in the order in which they are checked.
A gate's refusal is never stored as a call's outcome, and no gate blocks a replay.
"""
