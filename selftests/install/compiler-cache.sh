# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Compiling under emulation takes minutes for each kernel, so the host first
# runs the same commands into a cache. $out is this area's build folder.
# shellcheck disable=SC2154
export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$out/ccache CCACHE_NOHASHDIR=1 CCACHE_MAXSIZE=500M
export CCACHE_SLOPPINESS=file_stat_matches,include_file_ctime,include_file_mtime,locale
