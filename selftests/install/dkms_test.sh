#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The life of a DKMS installation: install, upgrade, a second kernel, removal.
#
# ROUTE is git, deb or rpm. Unless COMPILE is set, DKMS gets the module that the
# host has built from the same sources for the same kernel.
# shellcheck source=selftests/install/node.sh
. "$TEST_SOURCE/selftests/install/node.sh"
# shellcheck source=selftests/install/compiler-cache.sh
. "$TEST_SOURCE/selftests/install/compiler-cache.sh"

route=${ROUTE:?}
work=$out/slow
clone=/dev/shm/clone
second=$(<"$TEST_CACHE/linux-6.1/release")
export PREBUILT=$work/modules
[ -n "${COMPILE-}" ] || PATH=$TEST_SOURCE/selftests/install/prebuilt:$PATH

install_git()
{
	[ -d "$clone" ] || as_user 65534 git clone -q "file://$work/tree" "$clone" || return
	as_user 65534 git -C "$clone" checkout -q "$1" && make -C "$clone" -j2 install &&
		same '' "$(find "$clone" -user root)"
}

remove_git()
{
	make -C "$clone" uninstall
}

install_deb()
{
	dpkg -i "$work/$1"/topoprobe{,-dkms}_*.deb
}

remove_deb()
{
	dpkg -P topoprobe topoprobe-dkms
}

install_rpm()
{
	rpm -U --replacepkgs --nodeps --define "_install_script_path $PATH" \
		"$work/$1"/topoprobe{,-dkms}-[0-9]*.rpm
}

remove_rpm()
{
	rpm -e --nodeps topoprobe topoprobe-dkms
}

# As the kernel's package does when it is installed.
builds_for_second_kernel()
{
	add_kernel 6.1
	dkms autoinstall -k "$second" &&
		matches "^$second " "$(modinfo -k "$second" -F vermagic topoprobe)"
}

# The compiler cache knows the sources by their path.
mkdir "$work/dkms"
rm -r /var/lib/dkms
ln -s "$work/dkms" /var/lib/dkms
echo "dkms_tree=$work/dkms" >>/etc/dkms/framework.conf
export CCACHE_READONLY=1 CCACHE_NOSTATS=1 CCACHE_TEMPDIR=/dev/shm HOME=/dev/shm
git config --global safe.directory '*'
changed_files >/run/files-before

check 'install' "install_$route" old
check 'the module is loaded' is_loaded 0.0.1
check 'only the group reads totals' group_reads_totals
[ -z "${COMPILE-}" ] || finish
check 'upgrade' "install_$route" new
check 'the new module is loaded' is_loaded "$version"
check 'DKMS has only the new version' \
	same "topoprobe/$version, $(uname -r), x86_64: installed" "$(dkms status topoprobe)"
# A package manager would build the module once more.
if [ "$route" = git ]; then
	load_id=$(<"$sysfs/load_id")
	check 'install again' install_git new
	check 'which keeps the totals' same "$load_id" "$(<"$sysfs/load_id")"
fi
check 'another architecture is skipped' matches 'only for x86-64' \
	"$(dkms build "topoprobe/$version" -k "$(uname -r)" -a aarch64 2>&1)"
check 'a second kernel' builds_for_second_kernel
check 'remove' "remove_$route"
rm -r "/lib/modules/$second/"{build,kernel}
check 'nothing is left' nothing_is_left
finish
