# Resend. Based on:
#   https://resend.com/docs/dashboard/emails/idempotency-keys
# Never tried at Resend: its real keys and its two 409s.
url: https://api.resend.com

# `provider_key` is not under `defaults`, because most other endpoints ignore it. A sent email has no undo.
routes:
  send_email: &send
    match: POST /emails
    # Resend keeps a key for 24 hours. The last hour is left for a resend that is held up on its way.
    provider_key: {header: Idempotency-Key, ttl: 23h}
    outcome:
      # A request with this key is still running (concurrent_idempotent_requests), or has been
      # made with another body (invalid_idempotent_request). Either may have sent an email.
      unknown: response.status == 409

  send_batch:
    <<: *send
    match: POST /emails/batch
