# SPDX-License-Identifier: GPL-2.0
# Built by "make rpm-kmod", which defines topoprobe_version and kernel_release.
%global setup_script %{_libexecdir}/topoprobe-setup
# Stripping would take the signature off.
%global __os_install_post %{nil}
%global debug_package %{nil}

Name:		topoprobe-modules-%{kernel_release}
Version:	%{topoprobe_version}
Release:	1%{?dist}
Summary:	The topoprobe module for Linux %{kernel_release}
License:	GPL-2.0-only
Source0:	topoprobe.ko
ExclusiveArch:	x86_64
Requires:	topoprobe >= %{version}
Requires(postun): topoprobe
Provides:	topoprobe-modules
Conflicts:	topoprobe-dkms

%description
The topoprobe module, built for one kernel, for nodes that have no compiler.

%install
install -D -m 644 %{SOURCE0} %{buildroot}/lib/modules/%{kernel_release}/extra/topoprobe/topoprobe.ko

%posttrans
depmod %{kernel_release}
%{setup_script} start

%postun
[ ! -e /lib/modules/%{kernel_release}/modules.order ] || depmod %{kernel_release}
%{setup_script} stop

%files
/lib/modules/%{kernel_release}/extra/topoprobe
