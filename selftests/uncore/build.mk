# SPDX-License-Identifier: GPL-2.0
CFLAGS += -Wno-missing-field-initializers

# The same cases, as a 32-bit caller.
PROGRAMS += refusals32_test
$(OUT)/refusals32_test: refusals_test.c $(HELPERS) ../lib/xeon.c ../lib/textfile.c \
			$(wildcard *.h ../lib/*.h $(SOURCE)/uapi/*.h)
	@mkdir -p $(@D)
	$(CC) -m32 $(CPPFLAGS) $(CFLAGS) -o $@ $(filter %.c,$^)

all: $(CACHE)/prometheus
