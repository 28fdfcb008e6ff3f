# Alerts for a Tenwide server. Name this file under rule_files in prometheus.yml, and call the scrape job tenwide.
groups:
  - name: tenwide
    rules:
      - alert: TenwideDown
        expr: up{job="tenwide"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer, or access.metrics does not admit Prometheus.

      - alert: TenwideRestarting
        expr: changes(process_start_time_seconds{job="tenwide"}[15m]) > 2
        labels: {severity: critical}
        annotations:
          summary: The server keeps restarting. Look for "internal error" in its log.

      - alert: TenwideStorageFailing
        expr: tenwide_storage_failing == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The database cannot be written. Do not restart, since unsaved results are in memory.

      - alert: TenwideResultsPilingUp
        expr: tenwide_unsaved_results > 1000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Results are not reaching the disk as fast as games end.

      - alert: TenwideSlowCommits
        expr: histogram_quantile(0.9, rate(tenwide_commit_duration_seconds_bucket[5m])) > 0.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over a tenth of the writes to the database take more than half a second.

      - alert: TenwideDiskNearlyFull
        expr: tenwide_disk_free_bytes < tenwide_database_size_bytes + 256 * 1024 * 1024
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The disk has hardly room for one more copy of the database.

      - alert: TenwideOverloaded
        expr: histogram_quantile(0.95, rate(tenwide_loop_lateness_seconds_bucket[5m])) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Pieces fall late, because the server's processor core is overloaded.

      - alert: TenwideStalled
        expr: >-
          increase(tenwide_loop_lateness_seconds_count[10m])
          > ignoring(le) increase(tenwide_loop_lateness_seconds_bucket{le="0.5"}[10m])
        labels: {severity: warning}
        annotations:
          summary: Every game stood still for over half a second in the last ten minutes.

      - alert: TenwideFull
        expr: increase(tenwide_refusals_by_code_total{code="SERVER_FULL"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Visitors were turned away. Raise limits.connections or the limit on open files.

      - alert: TenwideCannotAccept
        expr: increase(tenwide_accept_failures_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: The process or the machine has run out of file descriptors.

      - alert: TenwideOutputQueued
        expr: tenwide_queued_output_bytes > 64 * 1024 * 1024
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The outgoing network link is saturated.

      - alert: TenwideCertificateExpiring
        expr: tenwide_certificate_expiry_timestamp_seconds - time() < 14 * 24 * 3600
        labels: {severity: warning}
        annotations:
          summary: The certificate has under two weeks left. Renew it, and reload the server.

      - alert: TenwideCertificateExpired
        expr: tenwide_certificate_expiry_timestamp_seconds < time()
        labels: {severity: critical}
        annotations:
          summary: The certificate has expired. Renew it, and reload the server.

      - alert: TenwideReloadFailed
        expr: tenwide_last_reload_successful == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The configuration or the certificate is bad, so the next start would fail. The log says why.
