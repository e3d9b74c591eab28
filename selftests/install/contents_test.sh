#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The packages, as far as they can be judged without installing them.
# shellcheck source=selftests/lib/tap.sh
. "$TEST_SOURCE/selftests/lib/tap.sh"

packages=$TEST_BUILD/selftests/install/test/packages

# has_everything LISTING: by name, as each distribution has its own folders.
has_everything()
{
	local wanted

	wanted=$(MAKEFLAGS='' make -sn -C "$TEST_SOURCE/tools" uninstall | head -n 1 |
		 grep -oP '[^/]+(?="( |$))' | sort -u)
	matches '^libtopoprobe.so$' "$wanted" &&
		same '' "$(comm -23 - <(grep -oP '[^/]+?(?=(\.gz)?$)' <<<"$1" | sort -u) <<<"$wanted")"
}

depends_on()
{
	local package

	package=$(dpkg -S "*/x86_64-linux-gnu/$1" | cut -d: -f1)
	matches "\\b$package\\b" "$(dpkg -f "$packages"/topoprobe_*.deb Depends)" &&
		matches "^$1" "$(rpm -qp --requires "$packages"/topoprobe-[0-9]*.rpm)"
}

check 'lintian' lintian --allow-root --fail-on error,warning "$packages"/*.deb
debs=$(for deb in "$packages"/*.deb; do dpkg --fsys-tarfile "$deb" | tar -t; done)
rpms=$(rpm -qlp "$packages"/*.rpm)
check 'the .debs have all that "make install" installs' has_everything "$debs"
check 'the RPMs have it too' has_everything "$rpms"
check 'the model is in no package' same '' "$(grep -E 'xeon_model|selftests' <<<"$debs$rpms")"
mapfile -t libraries < <(grep -rhoP 'tp_lazy_load\("\K[^"]+' "$TEST_SOURCE/tools" | sort -u)
for library in "${libraries[@]}"; do
	check "the packages ask for $library, which is loaded on first use" depends_on "$library"
done
finish
