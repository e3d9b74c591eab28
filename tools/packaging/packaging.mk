# SPDX-License-Identifier: GPL-2.0
LIBEXECDIR ?= $(PREFIX)/libexec
# udev and the boot scripts do not all look under another prefix.
SYSTEMDIR ?= /lib

TARGETS += $(BUILD)/topoprobe-setup $(BUILD)/60-topoprobe.rules
INSTALL_PROGRAMS += $(BUILD)/topoprobe-setup:$(LIBEXECDIR)/topoprobe-setup
INSTALL_DATA += $(BUILD)/60-topoprobe.rules:$(SYSTEMDIR)/udev/rules.d/60-topoprobe.rules \
		packaging/topoprobe-setup.8:$(DATADIR)/man/man8/topoprobe-setup.8 \
		packaging/modules-load.conf:/usr/lib/modules-load.d/topoprobe.conf

$(BUILD)/topoprobe-setup $(BUILD)/60-topoprobe.rules: $(BUILD)/%: packaging/%.in FORCE
	@sed -e 's|@BINDIR@|$(BINDIR)|' -e 's|@LIBEXECDIR@|$(LIBEXECDIR)|' \
	     -e 's|@SYSCONFDIR@|$(SYSCONFDIR)|' $< | $(update)
