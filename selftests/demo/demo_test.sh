#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck source=selftests/lib/tap.sh
. "$TEST_SOURCE/selftests/lib/tap.sh"

# grows FILE: the tour showed it twice, and larger the second time.
grows()
{
	local values

	mapfile -t values < <(sed -n "s|^packages/$1:||p" <<<"$tour")
	same 2 ${#values[@]} && ((0 < values[0] && values[0] < values[1]))
}

tour=$(./tour 2>&1)
check 'the tour ends well' same 0 $?
check 'it says that the machine is a model' matches 'machine is a model' "$tour"
check 'it shows the processor' matches 'E5-2680 v3' "$tour"
for total in package{0,1}/memory_{read,write}_bytes; do
	check "$total moves" grows "$total"
done
finish
