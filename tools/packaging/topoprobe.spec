# SPDX-License-Identifier: GPL-2.0
# Built by "make rpm", which defines topoprobe_version.
%global places PREFIX=%{_prefix} LIBDIR=%{_libdir} LIBEXECDIR=%{_libexecdir} SYSTEMDIR=%{_prefix}/lib
%global setup_script %{_libexecdir}/topoprobe-setup

Name:		topoprobe
Version:	%{topoprobe_version}
Release:	1%{?dist}
Summary:	Processor topology and Xeon uncore counters
License:	GPL-2.0-only AND LGPL-2.1-or-later
Source0:	%{name}-%{version}.tar.gz
ExclusiveArch:	x86_64
BuildRequires:	gcc gcc-gfortran make jansson-devel muParser-devel libpfm-devel ncurses-devel
Requires:	kmod util-linux libmuparser.so.2()(64bit) libpfm.so.4()(64bit) libncursesw.so.6()(64bit)
Recommends:	acl
Requires(post):	/usr/sbin/groupadd
Requires(preun): /usr/sbin/groupdel

%description
topoprobe publishes a node's processors, caches, memory traffic and energy in
sysfs, and lends the uncore counters of Xeon E5 v1 to v4 to programs. This
package has the command, the library, and files for Prometheus and Slurm.

%package dkms
Summary:	Source of the topoprobe module, for DKMS
BuildArch:	noarch
Requires:	%{name} >= %{version} dkms
Requires(preun): %{name} dkms

%description dkms
Has DKMS build the topoprobe module for each kernel, and loads it.

%package devel
Summary:	Development files for topoprobe
Requires:	%{name} = %{version}-%{release}

%description devel
The headers of libtopoprobe and of /dev/topoprobe.

%prep
%setup -q

%build
%set_build_flags
%make_build tools %{places}

%install
%make_install %{places}

%post
/sbin/ldconfig
%{setup_script} configure

%preun
[ "$1" != 0 ] || %{setup_script} remove

%postun -p /sbin/ldconfig

# After the old version's %%preun, which on an upgrade runs later than the new %%post.
%posttrans dkms
dkms add %{name}/%{version}
for headers in /lib/modules/*/build/Makefile; do
	[ ! -e "$headers" ] || dkms install %{name}/%{version} -k "$(echo "$headers" | cut -d/ -f4)"
done
%{setup_script} start

%preun dkms
[ -z "$(dkms status %{name}/%{version})" ] || dkms remove %{name}/%{version} --all
[ "$1" != 0 ] || %{setup_script} stop

%files
%license COPYING LICENSES/*
%doc README.md Documentation/*
%{_bindir}/topoprobe
%{setup_script}
%{_libdir}/libtopoprobe*.so.*
%{_prefix}/lib/modules-load.d/topoprobe.conf
%{_prefix}/lib/udev/rules.d/60-topoprobe.rules
%{_datadir}/topoprobe
%{_datadir}/bash-completion/completions/topoprobe
%{_mandir}/man*/*

%files dkms
/usr/src/%{name}-%{version}

%files devel
%{_includedir}/*
%{_libdir}/libtopoprobe*.so
%{_libdir}/pkgconfig/*.pc
