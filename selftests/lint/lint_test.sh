#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Each linter really runs: in a small project of our own, it finds a planted fault.
# shellcheck source=selftests/lib/tap.sh
. "$TEST_SOURCE/selftests/lib/tap.sh"

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$TEST_SOURCE" || exit
cp -r --parents Makefile dkms.conf .gitignore selftests/{lint,runner} tools/packaging/build-packages "$project"
cd "$project" || exit
git init -q
mkdir module uapi
echo 'obj-m := module/fault.o' >Kbuild

# lint_module DECLARATION STATEMENT
lint_module()
{
	printf '%s\n' '// SPDX-License-Identifier: GPL-2.0' '#include <linux/module.h>' \
		'#include <linux/perf_event.h>' '' "$1" '' 'static int __init start(void)' '{' \
		$'\t'"$2" '}' 'module_init(start);' '' 'MODULE_DESCRIPTION("Fault");' \
		'MODULE_LICENSE("GPL");' >module/fault.c
	selftests/lint/lint module 2>&1 || echo failed
}

finds()
{
	matches "$1" "$2" && matches '^failed$' "$2"
}

check 'clean code passes' matches '^No findings' "$(lint_module 'static int *value;' 'return *value;')"
check 'sparse' finds 'noderef' "$(lint_module 'static int __user *value;' 'return *value;')"
check 'W=1' finds 'unused-const' "$(lint_module 'static const int value = 1;' 'return 0;')"
check 'checkpatch --strict' finds 'CHECK:SPACING' "$(lint_module 'static int value;' 'return value+1;')"
# shellcheck disable=SC2016
printf '#!/bin/sh\nrm $1\n' >script
check 'shellcheck' finds SC2086 "$(selftests/lint/lint script 2>&1 || echo failed)"
finish
