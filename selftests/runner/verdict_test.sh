#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The runner itself: whatever goes wrong in a program or a guest must fail the run.
# shellcheck source=selftests/lib/tap.sh
. "$TEST_SOURCE/selftests/lib/tap.sh"

./setup kernel 6.12
./setup kernel 6.1
MAKEFLAGS='' make -s -C "$TEST_SOURCE" build/tsc_khz
areas=$(mktemp -d)
trap 'rm -rf "$areas"' EXIT
mkdir "$areas/sample"

# verdict PLACE SCRIPT: the exit status and last line of a run of that one program.
verdict()
{
	local output

	printf '#!/bin/sh\n%s\n' "$2" >"$areas/sample/program"
	chmod +x "$areas/sample/program"
	echo "$1 program" >"$areas/sample/test.plan"
	output=$(TEST='' ON='' ARGS='' AREAS=$areas LOGS=$areas/logs ./run test)
	echo "$?: ${output##*$'\n'}"
}

# expect NAME STATUS PASSED FAILED SKIPPED PLACE SCRIPT
expect()
{
	check "$1" same "$2: $3 passed, $4 failed, $5 skipped" "$(verdict "$6" "$7")"
}

pass='echo 1..1; echo ok 1'
guest='guest smp=1x1x1'

expect 'a pass and a skip' 0 1 0 1 host 'echo 1..2; echo ok 1; echo "ok 2 # SKIP why"'
expect 'a program that skips whole' 0 0 0 1 host 'echo "1..0 # SKIP why"; exit 4'
expect 'a failed case' 1 1 1 0 host 'echo 1..2; echo ok 1; echo not ok 2'
expect 'no plan' 1 1 1 0 host 'echo ok 1'
expect 'no cases' 1 0 1 0 host 'echo 1..0'
expect 'a short plan' 1 1 1 0 host 'echo 1..2; echo ok 1'
expect 'a bad exit status' 1 1 1 0 host "$pass; exit 1"
expect 'a program that is not there' 1 1 1 0 'host absent' "$pass"
HOST_TIMEOUT=1 expect 'a timeout on the host' 1 0 1 0 host 'sleep 600'
expect 'a guest that leaves a daemon behind' 0 1 0 0 "$guest --" "sleep 9999 & $pass"
KERNEL=6.1 expect 'KERNEL moves guests, runs each once, and leaves out the rest' 0 1 0 0 \
	"host program; guest kernel=debug -- program; $guest kernel=5.10 -- program; $guest --" \
	"uname -r | grep -q '^6\\.1\\.' && $pass"
expect 'a kernel warning' 1 1 1 0 "$guest append=printk.devkmsg=on --" \
	"$pass; echo '<4>WARNING: planted' >/dev/kmsg; for i in \$(seq 300); do echo '<4>more' >/dev/kmsg; done"
check 'which is shown, however much follows it' grep -rq 'WARNING: planted' "$areas/logs"
check 'a guest that dies in boot is tried again, and fails in the end' \
	matches 'died in boot 3 of 3' "$(./guest build=0 smp=1x1x1 append=rdinit=/absent -- true 2>&1)"
oops="printf '<0>Oops: int3: 0000 [#1] RIP: 0010:%s' >/dev/kmsg"
expect "QEMU's stale breakpoint, once" 0 1 0 0 "$guest exchange=$areas --" \
	"$pass; ! mkdir /run/exchange/kernel || $oops __schedule+0x3/0xb"
expect 'a breakpoint in a module, once' 1 1 1 0 "$guest exchange=$areas --" \
	"$pass; ! mkdir /run/exchange/module || $oops 'poll+0x3/0xb [topoprobe]'"
expect 'a kernel panic' 1 0 1 0 "$guest --" 'echo c >/proc/sysrq-trigger'
expect 'a module that does not load' 1 0 1 0 "$guest load=absent --" "$pass"
expect 'a timeout in a guest' 1 0 1 0 "$guest timeout=1 --" 'sleep 600'
finish
