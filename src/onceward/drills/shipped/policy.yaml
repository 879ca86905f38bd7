# The policy of the shipped drill. Every upstream is the mock payment API, configured to test one feature.
# KEYED_URL is a mock that honours idempotency keys, and PLAIN_URL is a mock that ignores them.
version: 1

upstreams:
  # A write with an unknown outcome is recovered by sending it again under its idempotency key.
  key:
    url: ${KEYED_URL}
    defaults: &defaults
      timeout: 10s
      approval: {when: args.amount > 50000}
    routes:
      charge:
        match: POST /v1/charges
        provider_key: {header: Idempotency-Key, ttl: 24h}
        undo: &refund {method: POST, path: /v1/refunds, json: {charge: "{{ response.body.id }}"}}
      refund:
        match: POST /v1/refunds
        provider_key: {header: Idempotency-Key, ttl: 24h}

  # A write with an unknown outcome is recovered by looking it up.
  probe:
    url: ${PLAIN_URL}
    defaults: *defaults
    routes:
      charge:
        match: POST /v1/charges
        stamp: metadata.op
        probe:
          path: /v1/charges
          query: {customer: "{{ args.customer }}"}
          found: reply.body.data.filter(c, has(c.metadata.op) && c.metadata.op == op.id)
          absent: reply.status == 200 && !reply.body.has_more
          settle: 5s
        undo: *refund
      refund:
        match: POST /v1/refunds
        stamp: metadata.op
        probe:
          path: /v1/refunds
          query: {charge: "{{ args.charge }}"}
          found: reply.body.data.filter(r, has(r.metadata.op) && r.metadata.op == op.id)
          absent: reply.status == 200 && !reply.body.has_more
          settle: 5s

  # With neither a key nor a probe, a write with an unknown outcome waits for a person.
  neither:
    url: ${PLAIN_URL}
    defaults: *defaults
    routes:
      charge:
        match: POST /v1/charges

  # A charge here only reserves an amount, and is undone by voiding it. scenarios/saga.yaml uses it.
  holds:
    url: ${PLAIN_URL}
    defaults: *defaults
    routes:
      authorise:
        match: POST /v1/charges
        stamp: metadata.op
        probe:
          path: /v1/charges
          query: {customer: "{{ args.customer }}"}
          found: reply.body.data.filter(c, c.paid && has(c.metadata.op) && c.metadata.op == op.id)
          absent: reply.status == 200 && !reply.body.has_more
          settle: 5s
        undo:
          method: POST
          path: /v1/charges/{{ response.body.id }}/void
          done: reply.body.error.code == "charge_already_voided"
      void:
        match: POST /v1/charges/{id}/void
        safe_to_resend: true

  # The retry_storm trial makes the mock drop every call, so that this breaker opens.
  dead:
    url: ${PLAIN_URL}
    breaker: {failures: 5, cooldown: 10m}
    concurrency: 1                      # so that no call is already on its way when the breaker opens

  # These gates stop the read_loop and spending_loop trials.
  gated:
    url: ${PLAIN_URL}
    routes:
      search:
        match: GET /v1/charges
        max_repeats: 3
      charge:
        match: POST /v1/charges
        budget: {name: spending, sum: args.amount, max_sum: 5000}
