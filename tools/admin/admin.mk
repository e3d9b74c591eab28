# SPDX-License-Identifier: GPL-2.0
# The manual page, completion, Prometheus rules and Slurm scripts.
TARGETS += $(BUILD)/topoprobe.1 $(BUILD)/slurm-hook

INSTALL_DATA += $(BUILD)/topoprobe.1:$(DATADIR)/man/man1/topoprobe.1 \
		admin/completion.bash:$(DATADIR)/bash-completion/completions/topoprobe \
		admin/alert-rules.yml:$(DATADIR)/topoprobe/prometheus/alert-rules.yml \
		admin/recording-rules.yml:$(DATADIR)/topoprobe/prometheus/recording-rules.yml
INSTALL_PROGRAMS += $(BUILD)/slurm-hook:$(DATADIR)/topoprobe/slurm/prolog
INSTALL_LINKS += prolog:$(DATADIR)/topoprobe/slurm/epilog

$(BUILD)/cli/doctor_module.o: TP_CPPFLAGS += -DTOPOPROBE_LIBEXECDIR='"$(LIBEXECDIR)"'

$(BUILD)/topoprobe.1: admin/topoprobe.1.in admin/man.awk $(BUILD)/topoprobe
	awk -v tool=$(BUILD)/topoprobe -v version=$(VERSION) -v datadir=$(DATADIR) \
		-v sysconfdir=$(SYSCONFDIR) -f admin/man.awk $< >$@

$(BUILD)/slurm-hook: admin/slurm-hook.in $(BUILD)/config.h
	sed -e 's|@BINDIR@|$(BINDIR)|g' -e 's|@SYSCONFDIR@|$(SYSCONFDIR)|g' $< >$@
	chmod +x $@
