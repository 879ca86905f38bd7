"""The mock payment API: a stateful, Stripe-shaped upstream that counts its effects and fails on request.

`server.py` starts the mock. `api.py` handles the payment requests under /v1/, and `control_api.py` handles
the requests under /_mock/ that add faults and read counts. docs/reference/mock-payments.md describes both.
"""
