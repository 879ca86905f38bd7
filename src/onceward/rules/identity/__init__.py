"""Decides which calls are the same, and so whether a call is a retry.

`keys` defines the hashes that identify a call, and is the place to start. `calls` and `writes` turn a request
into a read or a write, and `credentials` separates the caller's secrets from it. `headers` and
`idempotency_keys` read its other headers. `matching` finds the operation that a write repeats, with
`stored_credentials` for ledgers of format 1, and `credential_checks` says whether that operation may answer
the caller. `refused_retries` looks for an earlier try of a call that the policy refuses. `kept_credentials`
has those that `onceward run` holds in memory for its workers.
"""
