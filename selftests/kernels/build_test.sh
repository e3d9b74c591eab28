#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module builds without a warning, for kernels and compilers at both ends of the range.
# The guests' own modules, for 6.1 and 6.12, are built with -Werror too.
# shellcheck source=selftests/lib/tap.sh
. "$TEST_SOURCE/selftests/lib/tap.sh"

# Debian's configuration holds what it found out about gcc.
clang=(CC=clang-19 CONFIG_CC_IS_GCC= CONFIG_CC_IS_CLANG=y CONFIG_FTRACE_MCOUNT_USE_CC=
       'KCFLAGS=-Werror -Wno-unknown-warning-option')

# builds NAME KERNEL MAKE-ARGUMENT...
builds()
{
	local output

	"$TEST_SOURCE/selftests/runner/setup" kernel "$2" || return
	output=$(MAKEFLAGS='' make -s -C "$TEST_SOURCE" modules KDIR="$TEST_CACHE/linux-$2/build" \
		MODULE_BUILD="build/selftests/kernels/$1" KCFLAGS=-Werror "${@:3}" 2>&1) ||
		{ echo "$output" && return 1; }
	# objtool and modpost only warn. The tools' versions are no fault of the module's.
	! grep -i warning <<<"$output" | grep -v 'differs from the one used to build the kernel'
}

for kernel in 5.10 newest; do
	check "Linux $kernel" builds "$kernel" "$kernel"
done
check 'clang' builds clang 6.1 "${clang[@]}"
check 'no CPU hotplug and no NUMA' builds small 6.1 "KCFLAGS=-Werror -include $PWD/small_config.h"
finish
