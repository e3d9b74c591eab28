# SPDX-License-Identifier: GPL-2.0
# Turns each group into an entry of the table in lib/group_file.c.
GROUP_FILES := $(sort $(wildcard groups/*.group))

$(BUILD)/lib/group_file.o: $(BUILD)/built_in_groups.h

$(BUILD)/built_in_groups.h: $(GROUP_FILES) groups
	@mkdir -p $(@D)
	for file in $(GROUP_FILES); do \
		echo "{ \"$$(basename $$file .group)\","; \
		sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' $$file; \
		echo '},'; \
	done >$@
