# SPDX-License-Identifier: GPL-2.0
# Rates for each package and each node. They suit scrape intervals up to a minute.
groups:
  - name: topoprobe-rates
    rules:
      # The share of the window in which all of the package's totals were counting.
      - record: package:topoprobe_coverage:ratio5m
        expr: clamp_min(1 - rate(topoprobe_uncounted_seconds_total[5m]), 0)

      # A rate over a gap in counting is too low, so it is left out.
      - record: package:topoprobe_memory_read_bytes:rate5m
        expr: rate(topoprobe_memory_read_bytes_total[5m]) and package:topoprobe_coverage:ratio5m >= 0.99
      - record: package:topoprobe_memory_write_bytes:rate5m
        expr: rate(topoprobe_memory_write_bytes_total[5m]) and package:topoprobe_coverage:ratio5m >= 0.99
      - record: package:topoprobe_qpi_sent_bytes:rate5m
        expr: rate(topoprobe_qpi_sent_bytes_total[5m]) and package:topoprobe_coverage:ratio5m >= 0.99

      - record: package:topoprobe_memory_bytes:rate5m
        expr: package:topoprobe_memory_read_bytes:rate5m + package:topoprobe_memory_write_bytes:rate5m
      - record: package:topoprobe_memory_share_of_peak:ratio5m
        expr: package:topoprobe_memory_bytes:rate5m / topoprobe_memory_peak_bytes_per_second
      - record: package:topoprobe_qpi_share_of_peak:ratio5m
        expr: package:topoprobe_qpi_sent_bytes:rate5m / topoprobe_qpi_peak_bytes_per_second

      # Energy needs no counter and goes on through gaps. The package domain includes the cores.
      - record: package:topoprobe_power_watts:rate5m
        expr: |
          sum without (domain) (
            rate(topoprobe_energy_joules_total{domain=~"package|dram"}[5m])
              and topoprobe_energy_joules_total
          )

      # A node has a sum only while each of its packages has a rate.
      - record: instance:topoprobe_memory_bytes:rate5m
        expr: |
          sum without (package) (package:topoprobe_memory_bytes:rate5m)
            and count without (package) (package:topoprobe_memory_bytes:rate5m)
              == sum without (package, state) (topoprobe_state)
      - record: instance:topoprobe_power_watts:rate5m
        expr: |
          sum without (package) (package:topoprobe_power_watts:rate5m)
            and count without (package) (package:topoprobe_power_watts:rate5m)
              == sum without (package, state) (topoprobe_state)
