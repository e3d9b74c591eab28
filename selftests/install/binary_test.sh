#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The signed module's packages, and with them the set-up that every route shares.
# shellcheck source=selftests/install/node.sh
. "$TEST_SOURCE/selftests/install/node.sh"

packages=$out/test/packages
setup=/usr/libexec/topoprobe-setup
event=$sysfs/packages/package0/events/activates/count

# install_debs [WRAPPER...]
install_debs()
{
	"$@" dpkg -i "$packages"/{libtopoprobe*,topoprobe_*,topoprobe-modules-*}.deb
}

purge_debs()
{
	# shellcheck disable=SC2046
	dpkg -P $(dpkg-query -Wf '${Package}\n' '*topoprobe*') 2>&1
}

builds_a_program()
{
	printf '%s\n' '#include <libtopoprobe.h>' '#include <topoprobe.h>' \
		'int main(void) { return !topoprobe_version(); }' >/run/program.c
	# shellcheck disable=SC2046
	gcc -o /run/program /run/program.c $(pkgconf --cflags --libs topoprobe) && /run/program
}

keeps_the_load()
{
	local before

	before=$(<"$sysfs/load_id")
	"$setup" start && same "$before" "$(<"$sysfs/load_id")" && cat "$event"
}

loads_at_boot()
{
	rmmod topoprobe
	/lib/systemd/systemd-udevd --daemon >/dev/null 2>&1
	/etc/init.d/kmod start
	udevadm settle --timeout 300
	udevadm control --exit
	group_reads_totals && cat "$event"
}

stays_while_in_use()
{
	echo 'options topoprobe gid=7' >/etc/modprobe.d/topoprobe.conf
	matches 'in use' "$("$setup" start 2>&1 </dev/topoprobe)" &&
		group_reads_totals
}

# The image is this system under one more overlay, and sees the running kernel.
installs_into_an_image()
{
	local image=/run/image/root folder output

	mkdir -p /run/image/{root,upper,work}
	mount -t overlay -o lowerdir=/,upperdir=/run/image/upper,workdir=/run/image/work - "$image"
	mount -t tmpfs dpkg "$image/var/lib/dpkg"
	cp -r /var/lib/dpkg "$image/var/lib/"
	for folder in dev proc sys; do
		mount --bind "/$folder" "$image/$folder"
	done
	output=$(install_debs chroot "$image" 2>&1) || { echo "$output" && return 1; }
	matches 'next boot' "$output" &&
		matches 'topoprobe.ko gid=[1-9]' "$(chroot "$image" modprobe --show-depends topoprobe)"
}

check 'the .debs install' install_debs
check 'the module is loaded' is_loaded "$version"
check "the module has the site's signature" same 'Test site' "$(modinfo -F signer topoprobe)"
check 'only the group reads totals' group_reads_totals
check 'a program builds with the development files' builds_a_program
echo 'activates uncore_imc/event=0x01/' >>/etc/topoprobe/counters.conf
check 'set-up programs named events without a reload' keeps_the_load
check 'set-up can run twice' keeps_the_load
check "udev sets the device's group and the events at each load" loads_at_boot
check 'a module in use is not replaced' stays_while_in_use
"$setup" start
check "set-up keeps the site's options, and they win" same '7 7' \
	"$(</sys/module/topoprobe/parameters/gid) $(stat -c %g /dev/topoprobe)"
check "removal keeps the site's events" matches 'keeping /etc/topoprobe/counters.conf' "$(purge_debs)"
check "removal keeps the site's files" rm /etc/modprobe.d/topoprobe.conf /etc/topoprobe/counters.conf
rmdir /etc/topoprobe
check 'nothing else is left of the .debs' nothing_is_left

# rpm has no database on Debian, and so knows of no dependency.
check 'the RPMs install' rpm -i --nodeps "$packages"/topoprobe-{[0-9],modules}*.rpm
check "the RPM's module is signed" same 'Test site' "$(modinfo -F signer topoprobe)"
check "the RPM's module counts" group_reads_totals
check 'the RPMs are removed' rpm -e --nodeps topoprobe "topoprobe-modules-$(uname -r)"
check 'nothing is left of the RPMs' nothing_is_left

check 'the .debs install in a chroot' installs_into_an_image
check 'which leaves the running system alone' nothing_is_left

groupadd -g 4242 topoprobe
echo 1 >/sys/module/module/parameters/sig_enforce
output=$(install_debs 2>&1)
check 'installing succeeds while the key is not enrolled' same 0 $?
check 'it says why nothing is loaded' matches 'installed, but not loaded' "$output"
check 'an existing group is used' matches 'gid=4242' "$(modprobe --show-depends topoprobe)"
purge_debs >/dev/null
check 'an existing group is kept' getent group topoprobe
finish
