# SPDX-License-Identifier: GPL-2.0
# For "promtool test rules". Samples are a minute apart, so +6e11 is 10 GB/s.
rule_files:
  - ../../tools/admin/recording-rules.yml
  - ../../tools/admin/alert-rules.yml
group_eval_order: [topoprobe-rates, topoprobe-alerts]
evaluation_interval: 1m

tests:
  - name: a busy package beside a quiet one
    interval: 1m
    input_series:
      - {series: 'topoprobe_memory_read_bytes_total{instance="a",package="0"}', values: 0+18e11x30}
      - {series: 'topoprobe_memory_write_bytes_total{instance="a",package="0"}', values: 0+6e11x30}
      - {series: 'topoprobe_memory_read_bytes_total{instance="a",package="1"}', values: 0+6e11x30}
      - {series: 'topoprobe_memory_write_bytes_total{instance="a",package="1"}', values: 0+0x30}
      - {series: 'topoprobe_memory_peak_bytes_per_second{instance="a",package="0"}', values: 5e10x30}
      - {series: 'topoprobe_memory_peak_bytes_per_second{instance="a",package="1"}', values: 5e10x30}
      - {series: 'topoprobe_qpi_sent_bytes_total{instance="a",package="0"}', values: 0+6e11x30}
      - {series: 'topoprobe_qpi_sent_bytes_total{instance="a",package="1"}', values: 0+18e11x30}
      - {series: 'topoprobe_qpi_peak_bytes_per_second{instance="a",package="0"}', values: 4e10x30}
      - {series: 'topoprobe_qpi_peak_bytes_per_second{instance="a",package="1"}', values: 4e10x30}
      - {series: 'topoprobe_energy_joules_total{instance="a",package="0",domain="package"}', values: 0+6000x30}
      - {series: 'topoprobe_energy_joules_total{instance="a",package="0",domain="cores"}', values: 0+4200x30}
      - {series: 'topoprobe_energy_joules_total{instance="a",package="0",domain="dram"}', values: 0+1200x30}
      - {series: 'topoprobe_energy_joules_total{instance="a",package="1",domain="package"}', values: 0+3000x30}
      - {series: 'topoprobe_uncounted_seconds_total{instance="a",package="0"}', values: 0x30}
      - {series: 'topoprobe_uncounted_seconds_total{instance="a",package="1"}', values: 7x30}
      - {series: 'topoprobe_state{instance="a",package="0",state="ok"}', values: 1x30}
      - {series: 'topoprobe_state{instance="a",package="0",state="off"}', values: 0x30}
      - {series: 'topoprobe_state{instance="a",package="1",state="ok"}', values: 1x30}
    promql_expr_test:
      - expr: round(100 * package:topoprobe_memory_share_of_peak:ratio5m)
        eval_time: 10m
        exp_samples:
          - {labels: '{instance="a",package="0"}', value: 80}
          - {labels: '{instance="a",package="1"}', value: 20}
      - expr: round(instance:topoprobe_memory_bytes:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{instance="a"}', value: 5e10}]
      - expr: round(instance:topoprobe_power_watts:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{instance="a"}', value: 170}]
    alert_rule_test:
      - {eval_time: 14m, alertname: TopoprobeMemoryNearPeak}
      - eval_time: 25m
        alertname: TopoprobeMemoryNearPeak
        exp_alerts:
          - exp_labels: {severity: info, instance: a, package: 0}
            exp_annotations: {summary: Memory of package 0 on a runs at 80% of its peak.}
      - eval_time: 25m
        alertname: TopoprobeQpiNearPeak
        exp_alerts:
          - exp_labels: {severity: info, instance: a, package: 1}
            exp_annotations:
              summary: QPI of package 1 on a runs at 75% of its peak.
              description: A job probably uses another package's memory. Check its pinning.
      - {eval_time: 25m, alertname: TopoprobeCountingGaps}

  - name: gaps that go on in package 0, one gap in package 1, and the monitor off in package 2
    interval: 1m
    input_series:
      - {series: 'topoprobe_uncounted_seconds_total{instance="a",package="0"}', values: 0+15x30}
      - {series: 'topoprobe_uncounted_seconds_total{instance="a",package="1"}', values: 0x13 30x16}
      - {series: 'topoprobe_uncounted_seconds_total{instance="a",package="2"}', values: 0+60x30}
      - {series: 'topoprobe_memory_read_bytes_total{instance="a",package="0"}', values: 0+6e11x30}
      - {series: 'topoprobe_memory_write_bytes_total{instance="a",package="0"}', values: 0+6e11x30}
      - {series: 'topoprobe_memory_read_bytes_total{instance="a",package="1"}', values: 0+6e11x30}
      - {series: 'topoprobe_memory_write_bytes_total{instance="a",package="1"}', values: 0+6e11x30}
      - {series: 'topoprobe_energy_joules_total{instance="a",package="1",domain="package"}', values: 0+6000x8 stale}
      - {series: 'topoprobe_energy_joules_total{instance="a",package="2",domain="package"}', values: 0+3000x30}
      - {series: 'topoprobe_state{instance="a",package="0",state="ok"}', values: 1x30}
      - {series: 'topoprobe_state{instance="a",package="0",state="off"}', values: 0x30}
      - {series: 'topoprobe_state{instance="a",package="1",state="ok"}', values: 1x30}
      - {series: 'topoprobe_state{instance="a",package="2",state="off"}', values: 1x30}
    promql_expr_test:
      - expr: round(package:topoprobe_memory_bytes:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{instance="a",package="1"}', value: 2e10}]
      - {expr: 'package:topoprobe_memory_bytes:rate5m', eval_time: 16m}
      - {expr: 'instance:topoprobe_memory_bytes:rate5m', eval_time: 10m}
      - expr: round(package:topoprobe_power_watts:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{instance="a",package="2"}', value: 50}]
      - {expr: 'instance:topoprobe_power_watts:rate5m', eval_time: 10m}
    alert_rule_test:
      - &gaps
        eval_time: 18m
        alertname: TopoprobeCountingGaps
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, package: 0}
            exp_annotations:
              summary: Package 0 on a is counted for only 75% of the time.
              description: Another tool may use the counters. Run 'topoprobe doctor' on the node.
      - {<<: *gaps, eval_time: 25m}

  - name: node a loses the module, b goes down, c never had it and d is well
    interval: 1m
    input_series:
      - {series: 'topoprobe_state{job="n",instance="a",package="0",state="ok"}', values: 1x5 stale}
      - {series: 'topoprobe_state{job="n",instance="b",package="0",state="ok"}', values: 1x5 stale}
      - {series: 'topoprobe_state{job="n",instance="d",package="0",state="ok"}', values: 1x30}
      - {series: 'up{job="n",instance="a"}', values: 1x30}
      - {series: 'up{job="n",instance="b"}', values: 1x5 0x24}
      - {series: 'up{job="n",instance="c"}', values: 1x30}
      - {series: 'up{job="n",instance="d"}', values: 1x30}
    alert_rule_test:
      - {eval_time: 12m, alertname: TopoprobeMetricsGone}
      - eval_time: 20m
        alertname: TopoprobeMetricsGone
        exp_alerts:
          - exp_labels: {severity: warning, job: n, instance: a}
            exp_annotations:
              summary: a is up, but no longer has topoprobe's metrics.
              description: A new kernel may lack the module. Run 'topoprobe doctor' on the node.
