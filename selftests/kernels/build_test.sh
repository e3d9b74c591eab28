#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module builds without a warning, for kernels and compilers at both ends of the range.
# So do the tools, which users build with whatever compiler and C library they have.
# The guests' own modules, for 6.1 and 6.12, are built with -Werror too.
# shellcheck source=selftests/lib/tap.sh
. "$TEST_SOURCE/selftests/lib/tap.sh"

out=$TEST_BUILD/selftests/kernels
flags='-Werror -g0'
# Debian's configuration holds what it found out about gcc.
clang=(CC=clang-19 CONFIG_CC_IS_GCC= CONFIG_CC_IS_CLANG=y CONFIG_FTRACE_MCOUNT_USE_CC=)

# builds NAME KERNEL MAKE-ARGUMENT...
builds()
{
	local output

	"$TEST_SOURCE/selftests/runner/setup" kernel "$2" || return
	# objtool and modpost only warn. The tools' versions are no fault of the module's.
	output=$(MAKEFLAGS='' make -s -C "$TEST_SOURCE" modules KDIR="$TEST_CACHE/linux-$2/build" \
			MODULE_BUILD="$out/$1" KCFLAGS="$flags" "${@:3}" 2>&1) &&
		! grep -i warning <<<"$output" | grep -qv 'differs from the one used to build' &&
		return
	echo "$output"
	# Or the next run would not see the warning again.
	rm -rf "${out:?}/$1"
	return 1
}

gcc_of()
{
	echo "$TEST_CACHE/$1/root/bin/x86_64-conda-linux-gnu-gcc"
}

# tools_build NAME PACKAGE...: only the headers of libraries that are loaded later are this machine's.
tools_build()
{
	local root=$TEST_CACHE/$1/root

	"$TEST_SOURCE/selftests/runner/setup" conda "$@" binutils_impl_linux-64 jansson &&
		MAKEFLAGS='' make -s -C "$TEST_SOURCE/tools" BUILD="$out/$1" CC="$(gcc_of "$1")" \
			CFLAGS=-O2 CPPFLAGS="-isystem $root/include -idirafter /usr/include" \
			LDFLAGS="-L$root/lib -Wl,-rpath,$root/lib" &&
		same "$(topoprobe --version)" "$("$out/$1/topoprobe" --version)"
}

# A probe with a mistake in it fails everywhere.
every_probe_can_succeed()
{
	same "$(sed -n 's/^#ifdef PROBE_//p' "$TEST_SOURCE/module/probes.c" | sort)" \
	     "$(sed 's/.* HAVE_//' "$out"/{5.10,newest}/probes.h | sort -u)"
}

for kernel in 5.10 newest; do
	check "Linux $kernel" builds "$kernel" "$kernel"
done
check 'every probe succeeds on one of them' every_probe_can_succeed
# This probe fails on 5.10, and the others are not tried.
check 'every fallback, as for Linux 4.18' builds fallbacks 5.10 probes=CPUID_API_H
check 'clang, with no CPU hotplug and no NUMA' builds clang 6.1 "${clang[@]}" \
	KCFLAGS="$flags -Wno-unknown-warning-option -include $PWD/small_config.h"
check 'which then calls on neither' \
	same '' "$(nm -u "$out/clang/topoprobe.ko" 2>&1 | grep -E 'cpus_read_|numa_node|_to_node|No such')"

if command -v micromamba >/dev/null; then
	check "the tools, with RHEL 8's gcc 8.5, glibc 2.28 and 4.18's user headers" tools_build \
		gcc-8 gcc_impl_linux-64=8.5 sysroot_linux-64=2.28 kernel-headers_linux-64=4.18
	check 'the tools, with gcc 16' tools_build gcc-16 gcc_impl_linux-64=16
	check 'the module with every fallback, with gcc 8.5' \
		builds fallbacks-gcc-8 5.10 probes=CPUID_API_H CC="$(gcc_of gcc-8)"
else
	skip 'gcc 8.5 and gcc 16' 'they come from conda-forge, and micromamba is missing'
fi
finish
