"""The caller API, under `/_onceward/v1` on the caller port. docs/reference/api.md is its reference.

`operations` builds the application and serves a caller's operations. `workflows` serves its workflows, and
`functions` is the door for the functions that it guards.
"""
