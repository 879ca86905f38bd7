# The policy of both examples. `stage.py` sets the two URLs.
version: 1

workflows:
  deadline: 15m                         # an order that its agent abandons is put back

upstreams:
  shop:
    url: ${SHOP_URL}
    defaults:
      provider_key: {header: Idempotency-Key, ttl: 23h}   # recovers the undos too
    routes:
      reserve:
        match: POST /stock
        undo: {method: DELETE, path: "/stock/{{ response.body.id }}", done: reply.status == 404}
      ship:
        match: POST /couriers
        undo: {method: DELETE, path: "/couriers/{{ response.body.id }}", done: reply.status == 404}
      receipt:
        match: POST /mails
        deliver: on_commit              # a mail cannot be taken back, so it waits

  payments:
    url: ${PAYMENTS_URL}
    defaults:
      provider_key: {header: Idempotency-Key, ttl: 23h}
    routes:
      authorize:
        match: POST /v1/charges
        undo: {method: POST, path: "/v1/charges/{{ response.body.id }}/void"}
        confirm:
          method: POST
          path: /v1/charges/{{ response.body.id }}/capture
          within: 7d
          undo: {method: POST, path: /v1/refunds, form: {charge: "{{ response.body.id }}"}}
