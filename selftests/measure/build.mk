# SPDX-License-Identifier: GPL-2.0
PROGRAMS += marked
CPPFLAGS += -I$(SOURCE)/tools/include -I$(SOURCE)/tools/lib
CFLAGS += -Wno-unused-parameter
LDFLAGS += -Wl,--as-needed
LDLIBS += $(LIBTOPOPROBE) -ljansson -lm

# These call what the library does not export.
INTERNAL_TESTS := $(addprefix $(OUT)/,core_test encoding_test generation_test name_test)
$(INTERNAL_TESTS): $(BUILD)/tools/libtopoprobe-internal.a
$(OUT)/encoding_test: LDLIBS += -lpfm

# Each program with LIKWID's markers is built for both libraries, with other flags alone.
ours_FLAGS := -DLIKWID_PERFMON -I$(SOURCE)/tools/likwid -I$(BUILD)/tools/likwid $(LIBTOPOPROBE)-likwid
likwid_FLAGS := -DLIKWID_PERFMON -I/usr/include -llikwid
MARKER_HEADERS := $(wildcard $(SOURCE)/tools/likwid/*.h $(SOURCE)/tools/likwid/*.f90)
COMPILE = mkdir -p $(@D) && $(CC) $(CPPFLAGS) $(CFLAGS) -o $@ $<

$(OUT)/openmp-%: markers/openmp.c $(MARKER_HEADERS)
	$(COMPILE) -fopenmp $($*_FLAGS)

$(OUT)/first_region-%: markers/first_region.c $(MARKER_HEADERS)
	$(COMPILE) $($*_FLAGS)

$(OUT)/fortran-%: markers/fortran.f90 $(MARKER_HEADERS)
	mkdir -p $(@D) && gfortran -O2 -Wall -Wextra -Werror -o $@ $< $($*_FLAGS)

$(OUT)/loops: $(SOURCE)/Documentation/examples/loops.c
	$(COMPILE) -fopenmp $(LIBTOPOPROBE)

$(OUT)/libempty.so: markers/empty.c
	$(COMPILE) -fPIC -shared

$(OUT)/region_bench: LDLIBS += -llikwid
$(OUT)/scale_bench: $(OUT)/libempty.so
$(OUT)/scale_bench: LDLIBS += -L$(OUT) -Wl,-rpath,$(OUT) -lempty

all: $(OUT)/loops $(foreach program,openmp fortran first_region,$(OUT)/$(program)-ours $(OUT)/$(program)-likwid)
