# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Part of "setup": turns Debian's kernel packages into a folder of the cache, with
#   release          what uname -r prints
#   build            the headers, for kbuild
#   root             the packages' files, and another release's compiler if need be
#   vmlinux, initramfs.cpio    what a guest boots

# QEMU starts a plain ELF kernel directly; decompressing in the guest takes seconds.
extract_vmlinux()
{
	local image=$1 sectors offset length start tool=xz

	read -r sectors < <(od -An -tu1 -j $((0x1f1)) -N 1 "$image")
	read -r offset length < <(od -An -tu4 -j $((0x248)) -N 8 "$image")
	start=$(((sectors + 1) * 512 + offset))
	grep -q ^CONFIG_KERNEL_ZSTD=y build/.config && tool=zstd
	# The payload's last four bytes are its size.
	dd if="$image" iflag=skip_bytes,count_bytes skip=$start count=$((length - 4)) bs=1M \
		status=none | $tool -d >vmlinux
}

# Busybox, and the modules that it takes to mount the host's root.
make_initramfs()
{
	local release=$1 module name number=10

	mkdir -p initramfs/{bin,modules}
	cp /bin/busybox initramfs/bin/
	for module in $(modprobe -d "$PWD/root" -S "$release" -C /dev/null --show-depends \
			-a virtio_pci 9pnet_virtio 9p overlay |
			awk '$1 == "insmod" && !seen[$2]++ { sub(/.*\/lib\/modules/, "", $2); print $2 }'); do
		name=$((number++))-${module##*/}
		xz -dcf "root/lib/modules$module" >"initramfs/modules/${name%.xz}"
	done
	(cd initramfs && find . | busybox cpio -o -H newc -R 0:0) >initramfs.cpio 2>/dev/null
	rm -r initramfs
}

# A newer release's programs need its C library, so each is started through its loader.
bring_compiler()
{
	local root=$1 headers=$2 compiler program libraries

	compiler=$(depends_on "$headers" gcc-)
	compiler=${compiler%-for-host}-x86-64-linux-gnu
	# shellcheck disable=SC2046
	unpack $(apt-get -s install --no-install-recommends "$compiler" libelf1t64 |
		 awk '$1 == "Inst" { print $2 }')
	libraries=$root/usr/lib/x86_64-linux-gnu
	find root/usr/{bin/x86_64-linux-gnu-*,libexec/gcc,lib/linux-kbuild-*} -type f -executable |
	while read -r program; do
		readelf -l "$program" 2>&1 | grep INTERP >/dev/null || continue
		mv "$program" "$program.real"
		cat >"$program" <<-EOF
			#!/bin/sh
			PATH="$root/usr/bin:\$PATH"
			exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries" \\
				--argv0 "\$0" "$root/${program#root/}.real" "\$@"
		EOF
		chmod +x "$program"
	done
	sed -i "s|CROSS_COMPILE = |&$root/usr/bin/|" build/.kernelvariables
	ln -s x86_64-linux-gnu-as root/usr/bin/as
}

# fetch_kernel VERSION FINAL-FOLDER
fetch_kernel()
{
	local meta=linux-headers-amd64 headers release image

	case $1 in
	5.10) use_release bullseye ;;
	6.1) use_release bookworm ;;
	6.12) use_release bookworm && meta=linux-headers-6.12-amd64 ;;
	newest) use_release trixie backports && meta+=/trixie-backports ;;
	*) die "no kernel $1: there are 5.10, 6.1, 6.12 and newest" ;;
	esac
	headers=$(depends_on $meta linux-headers-)
	release=${headers#linux-headers-}
	[ -n "$release" ] || die "the Debian mirror has no $meta"
	image=linux-image-$release
	mkdir -p root/usr/lib
	ln -s usr/lib root/lib
	# shellcheck disable=SC2046
	unpack "$headers" $(depends_on "$headers" 'linux-\(headers\|kbuild\|base\)-') \
	       "$image" $(depends_on "$image" 'linux-\(binary\|modules\)-')

	echo "$release" >release
	ln -s "root/usr/src/$headers" build
	sed -i "s|/usr/src/|$2/root&|" build/Makefile
	# Without it kbuild makes no BTF, and so needs no pahole.
	rm -f build/vmlinux
	case $1 in
	5.10) sed -i 's/gcc-10/gcc-12/' build/.kernelvariables ;;
	newest) bring_compiler "$2/root" "$headers" ;;
	esac
	depmod -b root "$release"
	extract_vmlinux "$(find root -type f -name 'vmlinuz*')"
	make_initramfs "$release"
}
