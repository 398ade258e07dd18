# promtool test rules infra/prometheus/alerts.test.yml
rule_files: [alerts.yml]
tests:
  - name: a quiet node raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="permit",instance="a"}', values: 1x60 }
      - { series: 'permit_store_up{job="permit",instance="a"}', values: 1x60 }
      - { series: 'permit_tenants_stopped{job="permit",instance="a"}', values: 0x60 }
      - { series: 'permit_approval_mismatches_total{job="permit",instance="a"}', values: 3x60 }
      - { series: 'permit_decisions_total{job="permit",instance="a",decision="allow"}', values: 0+600x60 }
      - { series: 'permit_decisions_total{job="permit",instance="a",decision="deny"}', values: 0+60x60 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 45m, exp_samples: [] }

  - name: a node in every kind of trouble raises each alert once
    interval: 1m
    input_series:
      - { series: 'up{job="permit",instance="b"}', values: 0x60 }
      - { series: 'permit_store_up{job="permit",instance="a"}', values: 0x60 }
      - { series: 'permit_tenants_stopped{job="permit",instance="a"}', values: 1x60 }
      - { series: 'permit_unknown_outcome_age_seconds{job="permit",instance="a"}', values: 0+60x60 }
      - { series: 'permit_approval_mismatches_total{job="permit",instance="a"}', values: 0x40 1x20 }
      - { series: 'permit_reviews_waiting{job="permit",instance="a"}', values: 2x60 }
      - { series: 'permit_decisions_total{job="permit",instance="a",decision="deny"}', values: 0+60x60 }
      - { series: 'permit_commit_duration_seconds_bucket{job="permit",instance="a",le="0.25"}', values: 0x60 }
      - { series: 'permit_commit_duration_seconds_bucket{job="permit",instance="a",le="1"}', values: 0+9x60 }
      - { series: 'permit_commit_duration_seconds_bucket{job="permit",instance="a",le="+Inf"}', values: 0+9x60 }
      - { series: 'permit_projection_lag_events{job="permit",instance="a"}', values: 39000x60 }
      - { series: 'permit_consumer_lag_messages{job="permit",instance="a",topic="permit.intents"}', values: 20000x60 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 45m
        exp_samples: [{ labels: "{}", value: 10 }]
