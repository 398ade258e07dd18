# Alert rules for Permit Ledger. They expect each node to be scraped with its metrics token, under the job "permit".
# Every node reports the same reviews, unknown outcomes and consumer lag, so those are taken with max, not sum.
groups:
  - name: permit-ledger
    rules:
      - alert: PermitNodeDown
        expr: up{job="permit"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped. Agents that use it are refused."

      - alert: PermitTenantStopped
        expr: max by (job) (permit_tenants_stopped) > 0
        labels: { severity: critical }
        annotations:
          summary: "A tenant's log is damaged, and it allows nothing. Run permit verify, then permit recover."

      - alert: PermitCannotRecord
        expr: permit_store_up == 0 or increase(permit_commit_failures_total[2m]) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot use its store, and refuses calls."

      - alert: PermitUnknownOutcomeOld
        expr: max by (job) (permit_unknown_outcome_age_seconds) > 900
        labels: { severity: warning }
        annotations:
          summary: "An outcome has been unknown for over 15 minutes. See permit calls --state unknown."

      - alert: PermitApprovalMismatch
        expr: sum by (job) (increase(permit_approval_mismatches_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "An agent changed an action that was put to a person. See permit log --type call.decided."

      - alert: PermitReviewsWaiting
        expr: max by (job) (permit_reviews_waiting) > 0
        for: 30m
        labels: { severity: info }
        annotations:
          summary: "Reviews have been waiting for 30 minutes. Each lapses after an hour. See permit calls --state review."

      - alert: PermitManyRefusals
        expr: |
          sum by (job) (rate(permit_decisions_total{decision="deny"}[5m]))
            / sum by (job) (rate(permit_decisions_total[5m])) > 0.5
          and sum by (job) (rate(permit_decisions_total{decision="deny"}[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Most calls are refused. See permit calls --state denied --since 15m."

      - alert: PermitCommitsSlow
        expr: histogram_quantile(0.99, sum by (job, instance, le) (rate(permit_commit_duration_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The store of {{ $labels.instance }} is slow, and every decision waits for it."

      - alert: PermitProjectionBehind
        expr: permit_projection_lag_events > 30000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} writes its projection too slowly. At 40,000 events behind, decisions wait."

      - alert: PermitConsumerBehind
        expr: max by (job, topic) (permit_consumer_lag_messages) > 10000
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.topic }} is falling behind. An intent that waits five minutes is refused."
