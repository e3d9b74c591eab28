# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
# Part of "setup": builds Debian's source with debug.config, into a folder like those of kernel.sh.

configure_debug_kernel()
{
	quiet_make -C build KCONFIG_ALLCONFIG="$runner/debug.config" allnoconfig
	! grep ^CONFIG_ "$runner/debug.config" | grep -vxFf build/.config >&2 ||
		die "this kernel does not take the above lines of debug.config"
}

# Of 2 GB, keeps what building a module takes.
prune_debug_kernel()
{
	mv build source
	(cd source && srctree=. SRCARCH=x86 KCONFIG_CONFIG=.config CC=gcc HOSTCC=gcc MAKE=make \
		scripts/package/install-extmod-build ../build)
	mv source/{.config,System.map} build/
	rm -r source
}

build_debug_kernel()
{
	local release

	use_release bookworm
	apt-get -qq download linux-source-6.12
	# The rest needs no apt, so other checkouts need not wait.
	flock -u 9
	mkdir build
	dpkg --fsys-tarfile ./*.deb | tar -xO --wildcards '*.tar.xz' | xz -dT0 |
		tar -x --no-same-owner --strip-components=1 -C build
	rm ./*.deb

	echo "Building the debug kernel, which takes about 20 minutes of processor time" >&2
	configure_debug_kernel
	renice 5 $BASHPID >/dev/null || true
	quiet_make -C build vmlinux modules
	release=$(quiet_make -C build kernelrelease | tee release)
	quiet_make -C build INSTALL_MOD_PATH="$PWD/root" modules_install
	rm "root/lib/modules/$release/build"
	cp build/vmlinux .
	make_initramfs "$release"
	prune_debug_kernel
}

fetch_debug_kernel()
{
	[ ! -d "$cache/linux-debug" ] || return 0
	install_packages "$runner/debug-packages"
	mkdir -p "$cache"
	exec 8>"$cache/debug.lock"
	flock 8
	cached linux-debug build_debug_kernel
}
