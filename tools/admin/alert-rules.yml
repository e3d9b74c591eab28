# SPDX-License-Identifier: GPL-2.0
# These build on recording-rules.yml.
groups:
  - name: topoprobe-alerts
    rules:
      - alert: TopoprobeMemoryNearPeak
        expr: package:topoprobe_memory_share_of_peak:ratio5m > 0.7
        for: 15m
        labels:
          severity: info
        annotations:
          summary: >-
            Memory of package {{ $labels.package }} on {{ $labels.instance }}
            runs at {{ $value | humanizePercentage }} of its peak.

      # The peak leaves no room for headers and snoops, which share the links with data.
      - alert: TopoprobeQpiNearPeak
        expr: package:topoprobe_qpi_share_of_peak:ratio5m > 0.5
        for: 15m
        labels:
          severity: info
        annotations:
          summary: >-
            QPI of package {{ $labels.package }} on {{ $labels.instance }}
            runs at {{ $value | humanizePercentage }} of its peak.
          description: A job probably uses another package's memory. Check its pinning.

      # One short gap leaves the window before this fires. Switching the monitor off is no fault.
      - alert: TopoprobeCountingGaps
        expr: |
          package:topoprobe_coverage:ratio5m < 0.99
            unless ignoring (state) max_over_time(topoprobe_state{state="off"}[5m]) == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: >-
            Package {{ $labels.package }} on {{ $labels.instance }}
            is counted for only {{ $value | humanizePercentage }} of the time.
          description: Another tool may use the counters. Run 'topoprobe doctor' on the node.

      - alert: TopoprobeMetricsGone
        expr: |
          count by (job, instance) (last_over_time(topoprobe_state[1d]))
            and on (job, instance) up == 1
            unless on (job, instance) topoprobe_state
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is up, but no longer has topoprobe's metrics."
          description: A new kernel may lack the module. Run 'topoprobe doctor' on the node.
