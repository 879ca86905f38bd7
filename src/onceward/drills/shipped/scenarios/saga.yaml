# The scenario for the undo audit, so its calls meet no fault. Each write is undone in a different way:
# by a void, by a refund that has a probe, and by a refund under an idempotency key.
version: 1

calls:
  reserve:
    upstream: holds
    method: POST
    path: /v1/charges
    json: {customer: "{{ workflow.id }}-reserve", amount: 5000, capture: false}
    remains:
      path: /v1/charges
      query: {customer: "{{ workflow.id }}-reserve"}
      count: size(reply.body.data.filter(c, c.paid))

  charge:
    upstream: probe
    method: POST
    path: /v1/charges
    json: {customer: "{{ workflow.id }}-charge", amount: 1250}
    remains:
      path: /_mock/effects
      query: {customer: "{{ workflow.id }}-charge"}
      # The count is charges minus refunds, so a duplicate refund would show as -1.
      count: &net size(reply.body.data.filter(e, e.kind == "charge")) - size(reply.body.data.filter(e, e.kind == "refund"))

  tip:
    upstream: key
    method: POST
    path: /v1/charges
    json: {customer: "{{ workflow.id }}-tip", amount: 200}
    remains:
      path: /_mock/effects
      query: {customer: "{{ workflow.id }}-tip"}
      count: *net
