/* SPDX-License-Identifier: GPL-2.0 */
/* Debian's configuration, less CPU hotplug, NUMA and what depends on them. */
#undef CONFIG_HOTPLUG_CPU
#undef CONFIG_NUMA
#undef CONFIG_ACPI_NUMA
#undef CONFIG_ACPI_HOTPLUG_CPU
#undef CONFIG_NODES_SHIFT
#undef CONFIG_NUMA_BALANCING
#undef CONFIG_USE_PERCPU_NUMA_NODE_ID
#undef CONFIG_NUMA_KEEP_MEMINFO
