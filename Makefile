# SPDX-License-Identifier: GPL-2.0
# Everything is built under build/. Kbuild describes the module itself.
KDIR ?= /lib/modules/$(shell uname -r)/build
PREFIX ?= /usr/local
LIBEXECDIR ?= $(PREFIX)/libexec
MODULE_BUILD ?= build/module
PACKAGES ?= build/packages

VERSION := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)
RUNNER := selftests/runner
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/topoprobe
MODULE_SOURCES := Kbuild dkms.conf module uapi
DKMS_SOURCE := $(DESTDIR)/usr/src/topoprobe-$(VERSION)
MODEL_SOURCES := $(wildcard $(addprefix selftests/model/,Kbuild *.h module))

MAKEFLAGS += --no-print-directory

all: modules tools

# kbuild(kernel folder, output folder, sources, arguments)
# Before Linux 6.13 kbuild writes beside the sources, so it is given links to them.
define kbuild
@mkdir -p $(2) && find $(2) -type l -delete && cp -rs $(abspath $(3)) $(2)/
+$(MAKE) -C $(1) M=$(abspath $(2)) $(4) modules
endef

modules:
	@test -e $(KDIR)/Makefile || { echo "No kernel headers in $(KDIR):" \
		"install them, or name their folder with KDIR=" >&2; exit 1; }
	$(call kbuild,$(KDIR),$(MODULE_BUILD),$(MODULE_SOURCES))
	@echo "Built $(MODULE_BUILD)/topoprobe.ko"

tools:
	$(MAKE) -C tools

# With DESTDIR they only copy files, and leave DKMS and the running system alone.
ifdef DESTDIR
install: install-source
	$(MAKE) -C tools install

uninstall:
	$(MAKE) -C tools uninstall
	$(RM) -r "$(DKMS_SOURCE)"
else
install uninstall:
	@VERSION=$(VERSION) LIBEXECDIR=$(LIBEXECDIR) tools/packaging/install $@
endif

install-source:
	install -d "$(DKMS_SOURCE)"
	tar -c --mode=u=rwX,go=rX $(MODULE_SOURCES) | tar -xpm --no-same-owner -C "$(DKMS_SOURCE)"

deb-kmod rpm-kmod: modules
deb rpm deb-kmod rpm-kmod:
	@VERSION=$(VERSION) KDIR=$(KDIR) MODULE=$(MODULE_BUILD)/topoprobe.ko \
		tools/packaging/package $@ $(PACKAGES)

demo:
	@selftests/demo/demo

check:
	@$(RUNNER)/run test

check-slow:
	@$(RUNNER)/run slow

check-debug:
	@$(RM) -r build/coverage
	@KERNEL=debug $(RUNNER)/run test
	@$(RUNNER)/debug-coverage $(if $(TEST)$(ON),0,90)

bench:
	@$(RUNNER)/run bench

lint:
	@selftests/lint/lint $(FILES)

clean:
	$(RM) -r build

# The module and the model for a guest kernel. Debug information stays behind in
# the kbuild folders, as a guest would spend its time reading it.
GUEST_KBUILD := KCFLAGS=-Werror CONFIG_DEBUG_INFO_BTF_MODULES= \
		PAHOLE_VERSION='$$(CONFIG_PAHOLE_VERSION)'

guest-modules-%: $(CACHE)/linux-%/release build/linux-%/topoprobe.ko build/linux-%/xeon_model.ko \
		 build/tsc_khz
	@:

build/tsc_khz: $(RUNNER)/tsc_khz.c
	@mkdir -p $(@D)
	$(CC) -O2 -Wall -Wextra -Werror -o $@ $<

$(CACHE)/linux-%/release:
	@$(RUNNER)/setup kernel $*

build/linux-debug/topoprobe.ko: GUEST_KBUILD += GCOV_PROFILE=y
build/linux-%/topoprobe.ko: $(CACHE)/linux-%/release $(shell find $(MODULE_SOURCES))
	$(call kbuild,$(<D)/build,$(@D)/module,$(MODULE_SOURCES),$(GUEST_KBUILD))
	strip -g -o $@ $(@D)/module/$(@F)

build/linux-%/xeon_model.ko: $(CACHE)/linux-%/release $(MODEL_SOURCES) \
			     $(wildcard selftests/model/module/*)
	$(call kbuild,$(<D)/build,$(@D)/model,$(MODEL_SOURCES),$(GUEST_KBUILD))
	strip -g -o $@ $(@D)/model/$(@F)

SPARSE := $(GUEST_KBUILD) W=1 KDOC_WERROR=1 C=1 CF=-Wsparse-error

sparse-topoprobe: $(CACHE)/linux-6.12/release
	$(call kbuild,$(<D)/build,build/sparse/module,$(MODULE_SOURCES),$(SPARSE))

sparse-xeon_model: $(CACHE)/linux-6.12/release
	$(call kbuild,$(<D)/build,build/sparse/model,$(MODEL_SOURCES),$(SPARSE))

.PHONY: all modules tools install uninstall install-source deb rpm deb-kmod rpm-kmod
.PHONY: demo check check-slow check-debug bench lint clean sparse-topoprobe sparse-xeon_model
.PRECIOUS: $(CACHE)/linux-%/release build/linux-%/topoprobe.ko build/linux-%/xeon_model.ko
