# SPDX-License-Identifier: GPL-2.0
CPPFLAGS += -I$(SOURCE)/module
CFLAGS += -Wno-missing-field-initializers

BORROWED := device ledger perf
$(OUT)/helpers.a: $(BORROWED:%=$(OUT)/source/selftests/uncore/%.o)

PROGRAMS += fuzz32_test
$(OUT)/fuzz32_test: fuzz_test.c requests.c chance.c machine.c ../uncore/device.c ../uncore/ledger.c \
		    ../lib/xeon.c ../lib/textfile.c \
		    $(wildcard *.h ../uncore/*.h ../lib/*.h $(SOURCE)/uapi/*.h)
	@mkdir -p $(@D)
	$(CC) -m32 $(CPPFLAGS) $(CFLAGS) -o $@ $(filter %.c,$^)
