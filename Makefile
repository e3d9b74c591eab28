# SPDX-License-Identifier: GPL-2.0
# Everything is built under build/. Kbuild describes the module itself.
KDIR ?= /lib/modules/$(shell uname -r)/build

RUNNER := selftests/runner
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/topoprobe
MODULE_SOURCES := Kbuild dkms.conf $(wildcard module uapi)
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
	$(call kbuild,$(KDIR),build/module,$(MODULE_SOURCES))
	@cp build/module/topoprobe.ko build/
	@echo "Built build/topoprobe.ko"

tools:
	$(MAKE) -C tools

check:
	@$(RUNNER)/run test

check-slow:
	@$(RUNNER)/run slow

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

guest-modules-%: $(CACHE)/linux-%/release build/linux-%/topoprobe.ko \
		 $(if $(wildcard selftests/model/Kbuild),build/linux-%/xeon_model.ko)
	@:

$(CACHE)/linux-%/release:
	@$(RUNNER)/setup kernel $*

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

.PHONY: all modules tools check check-slow bench lint clean sparse-topoprobe sparse-xeon_model
.PRECIOUS: $(CACHE)/linux-%/release build/linux-%/topoprobe.ko build/linux-%/xeon_model.ko
