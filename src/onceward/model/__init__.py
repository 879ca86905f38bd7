"""The values that all other packages share. Nothing here does I/O.

- `records.py` has the ledger's rows, `states.py` their states, and `snapshot.py` a rule's view of them.
- `messages.py` has requests and responses, and `replies.py` the result of sending one.
- `refusals.py` and `ledger_errors.py` are the errors, and `names.py` checks the names that callers give.
- `secret_names.py` and `secret_texts.py` recognise what must not be stored or shown.
"""
