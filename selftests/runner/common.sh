# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Places and helpers that the scripts in this folder share.

runner=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)
source=${runner%/selftests/runner}
build=$source/build
cache=${XDG_CACHE_HOME:-$HOME/.cache}/topoprobe
base_packages=("$source/tools/packaging/build-packages" "$runner/packages")
default_kernel=6.12
PATH=$PATH:/usr/sbin:/sbin

# What every test may rely on, on the host and in a guest.
test_environment=("TEST_SOURCE=$source" "TEST_BUILD=$build" "TEST_CACHE=$cache")
test_environment+=(${ROW:+"ROW=$ROW"} ${PROFILE:+PROFILE=1})
TEST_SHARED=${TEST_SHARED-$source/../shared}
if [ -d "$TEST_SHARED" ]; then
	TEST_SHARED=$(realpath "$TEST_SHARED")
	test_environment+=("TEST_SHARED=$TEST_SHARED")
else
	unset TEST_SHARED
fi

die()
{
	echo "${0##*/}: $*" >&2
	exit 2
}

# A make of our own, whatever flags and variables an outer one was given.
quiet_make()
{
	MAKEFLAGS='' make -s --no-print-directory -j"$(nproc)" "$@"
}
