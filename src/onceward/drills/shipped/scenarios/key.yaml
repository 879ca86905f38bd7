# An upstream that honours idempotency keys: a write with an unknown outcome is sent again under its key.
version: 1

calls:
  charge:
    upstream: key
    method: POST
    path: /v1/charges
    json: {customer: "{{ workflow.id }}", amount: 1250}
    effect:
      path: /_mock/effects
      query: {customer: "{{ workflow.id }}"}
      count: reply.body.count
    states: [in_flight, succeeded]
    under:
      drop_request: {states: [in_flight, unknown, succeeded]}
      drop_reply: {states: [in_flight, unknown, succeeded]}
      delay: {states: [in_flight, succeeded]}
      duplicate: {states: [in_flight, succeeded]}
      reorder: {states: [in_flight, unknown, succeeded]}
      kill_before_call: {states: [in_flight, succeeded]}
      kill_during_call: {states: [in_flight, unknown, succeeded]}
      kill_after_effect: {states: [in_flight, unknown, succeeded]}
      kill_after_result: {states: [in_flight, succeeded]}

  # This amount needs approval under the policy, so the proxy can be killed while the call awaits it.
  large:
    upstream: key
    method: POST
    path: /v1/charges
    json: {customer: "{{ workflow.id }}-large", amount: 99000}
    effect:
      path: /_mock/effects
      query: {customer: "{{ workflow.id }}-large"}
      count: reply.body.count
    states: [awaiting_approval, queued, in_flight, succeeded]
    faults: [kill_awaiting_approval]
    under:
      kill_awaiting_approval: {states: [awaiting_approval, queued, in_flight, succeeded]}
