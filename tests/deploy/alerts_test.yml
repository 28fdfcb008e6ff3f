# For `promtool test rules`. In each case the alert fires for the instance "ill" and not for "well".
rule_files: [../../deploy/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{instance="ill", job="tenwide"}', values: 0x10}
      - {series: 'up{instance="well", job="tenwide"}', values: 1 1 1 1 0 1x5}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideDown", alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{instance="ill", job="tenwide"}', values: 0 0 100 100 200 200 300x4}
      - {series: 'process_start_time_seconds{instance="well", job="tenwide"}', values: 0x4 300x5}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideRestarting", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_storage_failing{instance="ill"}', values: 0 0 1x8}
      - {series: 'tenwide_storage_failing{instance="well"}', values: 0x4 1 0x4}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideStorageFailing", alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_unsaved_results{instance="ill"}', values: 0+500x10}
      - {series: 'tenwide_unsaved_results{instance="well"}', values: 40x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideResultsPilingUp", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_commit_duration_seconds_bucket{instance="ill", le="0.5"}', values: 0+80x10}
      - {series: 'tenwide_commit_duration_seconds_bucket{instance="ill", le="1"}', values: 0+100x10}
      - {series: 'tenwide_commit_duration_seconds_bucket{instance="ill", le="+Inf"}', values: 0+100x10}
      - {series: 'tenwide_commit_duration_seconds_bucket{instance="well", le="0.5"}', values: 0+95x10}
      - {series: 'tenwide_commit_duration_seconds_bucket{instance="well", le="1"}', values: 0+100x10}
      - {series: 'tenwide_commit_duration_seconds_bucket{instance="well", le="+Inf"}', values: 0+100x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideSlowCommits", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_disk_free_bytes{instance="ill"}', values: 1000000000x10}
      - {series: 'tenwide_database_size_bytes{instance="ill"}', values: 900000000x10}
      - {series: 'tenwide_disk_free_bytes{instance="well"}', values: 1000000000x10}
      - {series: 'tenwide_database_size_bytes{instance="well"}', values: 1000000x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideDiskNearlyFull", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_loop_lateness_seconds_bucket{instance="ill", le="0.1"}', values: 0+500x10}
      - {series: 'tenwide_loop_lateness_seconds_bucket{instance="ill", le="0.25"}', values: 0+600x10}
      - {series: 'tenwide_loop_lateness_seconds_bucket{instance="ill", le="+Inf"}', values: 0+600x10}
      - {series: 'tenwide_loop_lateness_seconds_bucket{instance="well", le="0.1"}', values: 0+590x10}
      - {series: 'tenwide_loop_lateness_seconds_bucket{instance="well", le="0.25"}', values: 0+600x10}
      - {series: 'tenwide_loop_lateness_seconds_bucket{instance="well", le="+Inf"}', values: 0+600x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideOverloaded", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_loop_lateness_seconds_count{instance="ill"}', values: 0+600x10}
      - {series: 'tenwide_loop_lateness_seconds_bucket{instance="ill", le="0.5"}', values: 0+600x4 2999+600x5}
      - {series: 'tenwide_loop_lateness_seconds_count{instance="well"}', values: 0+600x10}
      - {series: 'tenwide_loop_lateness_seconds_bucket{instance="well", le="0.5"}', values: 0+600x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideStalled", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_refusals_by_code_total{instance="ill", code="SERVER_FULL"}', values: 0x4 3x5}
      - {series: 'tenwide_refusals_by_code_total{instance="well", code="SERVER_FULL"}', values: 3x10}
      - {series: 'tenwide_refusals_by_code_total{instance="well", code="BANNED"}', values: 0+1x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideFull", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_accept_failures_total{instance="ill"}', values: 0x4 3x5}
      - {series: 'tenwide_accept_failures_total{instance="well"}', values: 3x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideCannotAccept", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_queued_output_bytes{instance="ill"}', values: 100000000x10}
      - {series: 'tenwide_queued_output_bytes{instance="well"}', values: 0x8 100000000x1}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideOutputQueued", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_certificate_expiry_timestamp_seconds{instance="ill"}', values: 1200000x10}
      - {series: 'tenwide_certificate_expiry_timestamp_seconds{instance="well"}', values: 1300000x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideCertificateExpiring", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_certificate_expiry_timestamp_seconds{instance="ill"}', values: 500x10}
      - {series: 'tenwide_certificate_expiry_timestamp_seconds{instance="well"}', values: 700x10}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideCertificateExpired", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]

  - interval: 1m
    input_series:
      - {series: 'tenwide_last_reload_successful{instance="ill"}', values: 1 0x9}
      - {series: 'tenwide_last_reload_successful{instance="well"}', values: 1 0 0 1x7}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="TenwideReloadFailed", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="ill"}', value: 1}]
