# An optional policy for the three agents in this folder. It fronts `onceward mock-payments`.
# It is stricter than no policy: a model cannot confirm a second charge to the same customer.
version: 1

upstreams:
  payments:
    url: http://127.0.0.1:8472
    mount: /
    routes:
      charge:
        match: POST /v1/charges
        key:
          intent: [customer]    # one charge for each customer in a workflow, whatever the amount
