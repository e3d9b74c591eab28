# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Makes the guest a small Debian node with DKMS and udev, outside the checkout.
# shellcheck source=selftests/lib/tap.sh
. "$TEST_SOURCE/selftests/lib/tap.sh"

[ -d /run/guest ] || { echo 'Bail out! This installs things, and runs only in a guest' && exit 1; }

out=$TEST_BUILD/selftests/install
version=$(sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' "$TEST_SOURCE/dkms.conf")
sysfs=/sys/kernel/topoprobe
PATH=/usr/local/bin:/usr/sbin:/usr/bin

# Only a few of its modules: depmod would read all of them for minutes.
add_kernel()
{
	local kernel=$TEST_CACHE/linux-$1 release

	release=$(<"$kernel/release")
	mkdir "/lib/modules/$release"
	(cd "$kernel/root/lib/modules/$release" &&
	 cp -r --parents modules.{order,builtin*} kernel/arch/x86/events "/lib/modules/$release")
	ln -s "$kernel/build" "/lib/modules/$release/build"
	depmod "$release"
}

# The host's packages satisfy dependencies, but their files and triggers are left out.
shrink_package_database()
{
	cp /var/lib/dpkg/status /run/
	mount -t tmpfs dpkg /var/lib/dpkg
	mkdir /var/lib/dpkg/{info,updates,triggers}
	grep -qx 'Package: dkms' /run/status ||
		printf '%s\n' 'Package: dkms' 'Status: install ok installed' 'Version: 3.0.10' \
			'Architecture: all' 'Maintainer: -' 'Description: -' '' >>/run/status
	cp /run/status /var/lib/dpkg/
	echo 1 >/var/lib/dpkg/info/format
	dpkg-query -Wf '/var/lib/dpkg/info/${binary:Package}.list\n' | xargs touch
}

# Everything in the overlay, bar what belongs to the test, DKMS, udev or the system's caches.
changed_files()
{
	find /run/guest/changes/{etc,usr} \( ! -type d -o -name '*topoprobe*' \) -printf '%p\n' |
		grep -vE '/(modules\.[^/]*|modules-load\.d|ld.so.cache|g?shadow-?|group-?|\.pwd\.lock)$' | sort
}

nothing_is_left()
{
	diff /run/files-before <(changed_files) && ! getent group topoprobe &&
		! grep topoprobe /proc/modules /lib/modules/*/modules.dep /etc/ld.so.cache &&
		same '' "$(dkms status topoprobe)"
}

as_user()
{
	setpriv --reuid 65534 --regid "$1" --clear-groups "${@:2}"
}

group_reads_totals()
{
	local gid total=$sysfs/packages/package1/memory_read_bytes

	gid=$(getent group topoprobe | cut -d: -f3)
	matches '^[1-9][0-9]*$' "$(as_user "$gid" cat $total)" && ! as_user 65534 cat $total &&
		same '640 topoprobe' "$(stat -c '%a %G' /dev/topoprobe)"
}

is_loaded()
{
	same "$1" "$(</sys/module/topoprobe/version)" && matches "$1" "$(topoprobe --version)"
}

cd / || exit
mkdir -p /var/lib/dkms
# ldconfig would read every library that the host has anywhere.
echo /usr/local/lib >/etc/ld.so.conf
# nm would load all of LLVM for each object.
rm -rf /usr/lib/bfd-plugins
umount "/lib/modules/$(uname -r)"
rm -r /lib/modules/*
add_kernel 6.12
shrink_package_database
tar -c -C "$TEST_CACHE/node/root" --exclude=./usr/share --exclude=hwdb.d . |
	tar -x --keep-directory-symlink -C /
echo run >/proc/xeon_model/control
changed_files >/run/files-before
