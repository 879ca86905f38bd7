# Alert rules for Onceward. Load them with `rule_files`; docs/how-to/monitoring.md says what to do about each.
# Every replica reports the same gauges for the ledger that they share, so rules take the max over a job.
groups:
  - name: onceward
    rules:
      - alert: OncewardDown
        expr: up{job=~".*onceward.*"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: OncewardLedgerDown
        expr: onceward_ledger_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach its ledger, and sends no write."

      - alert: OncewardNeedsReview
        expr: max by (job, kind) (onceward_needs_review) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} {{ $labels.kind }}(s) can be settled only by a person."

      - alert: OncewardOnHold
        expr: max by (job) (onceward_on_hold) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Every write has been on hold for 15 minutes."

      - alert: OncewardOutcomeUnknown
        expr: max by (job) (onceward_oldest_unknown_age_seconds) > 900
        labels: {severity: warning}
        annotations:
          summary: "An outcome has been unknown for {{ $value | humanizeDuration }}."

      - alert: OncewardManyUnknown
        expr: |
          sum by (job, upstream) (increase(onceward_operations_total{outcome="unknown"}[10m])) >= 5
          and
          sum by (job, upstream) (rate(onceward_operations_total{outcome="unknown"}[10m]))
            > 0.05 * sum by (job, upstream) (rate(onceward_attempts_total[10m]))
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of the attempts at {{ $labels.upstream }} end with no known outcome."

      - alert: OncewardBreakerOpen
        expr: min by (job, upstream) (onceward_breaker_state{state="closed"}) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The breaker of {{ $labels.upstream }} has not closed for 5 minutes."

      - alert: OncewardQueueStalled
        expr: max by (job) (onceward_queue_lag_seconds) > 300
        labels: {severity: warning}
        annotations:
          summary: "Queued work has been due for {{ $value | humanizeDuration }}."

      - alert: OncewardApprovalWaiting
        expr: max by (job) (onceward_awaiting_approval) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Approvals have been waiting for 30 minutes."

      - alert: OncewardOverloaded
        expr: sum by (job, instance) (rate(onceward_refusals_total{code="overloaded"}[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is turning writes away."

      - alert: OncewardDutyFailing
        expr: sum by (job, instance, duty) (increase(onceward_duty_failures_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Background work on {{ $labels.instance }} has failed: {{ $labels.duty }}."

      - alert: OncewardPolicyOutdated
        expr: onceward_policy_outdated == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has not taken its changed policy."
