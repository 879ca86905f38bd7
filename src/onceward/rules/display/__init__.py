"""What callers, operators and webhooks are shown of the ledger's records.

`views` builds the JSON objects for operations, workflows and events. `redaction` hides the secrets in them.
"""
