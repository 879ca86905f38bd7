# Stripe. Based on:
#   https://docs.stripe.com/api/idempotent_requests   keys, and how long they are kept
#   https://docs.stripe.com/error-low-level           which errors are stored under a key
#   https://docs.stripe.com/api/errors                statuses, and types of error
#   https://docs.stripe.com/search                    lists are immediate, and search is not
#   https://docs.stripe.com/metadata                  where the stamp goes
# Never tried at Stripe: its real keys and stored errors, the empty stamp beside 50 keys, Connect and API v2.
url: https://api.stripe.com

defaults:
  # Stripe may forget a key after 24 hours. The last hour is left for a resend that is held up on its way.
  provider_key: {header: Idempotency-Key, ttl: 23h}
  key:
    # These headers choose the account, so probes and undos must carry them too.
    headers: [Stripe-Account, Stripe-Context]
    # Stripe's SDKs make up a key for each call, and a restarted program would make up another.
    idempotency_key: invented
    # After 3-D Secure the same confirm has to be made again. An intent is paid or set up only once.
    interim: >-
      op.path.matches('^/v1/(payment|setup)_intents/[^/]+/confirm$') &&
      response.body.status in ['requires_action', 'requires_confirmation']
  outcome:
    # 409: a request with this key is still running. 424: something beyond Stripe broke.
    # idempotency_error: the key has been used, by a request whose result this reply does not give.
    unknown: >-
      response.status in [409, 424] ||
      response.status >= 400 && response.text.contains('"idempotency_error"')
    # Stripe asks for a retry when it could not begin, as when the object was locked.
    # A timeout proves nothing.
    not_executed: >-
      response.status >= 400 && response.status < 499 && response.status != 408 &&
      'stripe-should-retry' in response.headers && response.headers['stripe-should-retry'] == 'true'
    # A decline or a stored refusal is the key's own result, so it also settles a resend.
    failed: >-
      response.status == 402 ||
      response.status == 400 && 'idempotent-replayed' in response.headers

# Resending with the provider key recovers a lost reply. But Stripe stores a 500 under the key too, so after a
# 500 only a probe can find out what happened.
# No probe has `absent`: each reads just the newest 100 objects, and a call that got a 500 may yet
# take effect. A probe ignores a call with `expand`, since the objects in a list are not expanded.
routes:
  charge:
    match: POST /v1/charges
    stamp: &stamp
      field: metadata.onceward_op
      # An object has room for 50 keys, and an empty value adds none. A copied stamp is left as it is.
      append: >-
        {{ !has(args.metadata) || args.metadata == '' ||
        size(args.metadata) < 50 && !has(args.metadata.onceward_op) ? op.id : '' }}
    probe:
      path: /v1/charges
      query: {limit: 100}
      # Declined charges are listed too.
      found: >-
        reply.body.data.filter(c, !has(args.expand) && c.status in ['succeeded', 'pending'] &&
        has(c.metadata.onceward_op) && c.metadata.onceward_op == op.id)
    undo:
      method: POST
      path: /v1/refunds
      form: {charge: "{{ response.body.id }}"}
      done: &refunded reply.body.error.code == 'charge_already_refunded'

  payment_intent:
    match: POST /v1/payment_intents
    stamp: *stamp
    probe:
      path: /v1/payment_intents
      query: {limit: 100}
      # An intent whose confirmation was declined is listed too.
      found: >-
        reply.body.data.filter(p, !has(args.expand) &&
        (!has(args.confirm) || args.confirm in ['false', 'False'] ||
        !(p.status in ['requires_payment_method', 'canceled'])) &&
        has(p.metadata.onceward_op) && p.metadata.onceward_op == op.id)
    # Stripe refuses to refund an intent that has taken no money yet, so that undo is left to a person.
    undo: &refund_payment
      method: POST
      path: /v1/refunds
      form: {payment_intent: "{{ response.body.id }}"}
      done: *refunded

  confirm_payment_intent:
    match: POST /v1/payment_intents/{id}/confirm
    undo: *refund_payment

  refund:
    match: POST /v1/refunds
    stamp: *stamp
    probe:
      path: /v1/refunds
      query: {limit: 100}
      # A refund counts in any status, since Stripe would have answered with that refund too.
      found: >-
        reply.body.data.filter(r, !has(args.expand) &&
        has(r.metadata.onceward_op) && r.metadata.onceward_op == op.id)

  transfer:
    match: POST /v1/transfers
    undo: {method: POST, path: "/v1/transfers/{{ response.body.id }}/reversals"}

  preview_invoice:
    match: POST /v1/invoices/create_preview
    kind: read

  # A key does nothing on a v1 DELETE, so a resend could remove what has been made again since.
  delete:
    match: DELETE /v1/{rest:path}
    provider_key: null
