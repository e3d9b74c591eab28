# SPDX-License-Identifier: GPL-2.0
CPPFLAGS += -I$(SOURCE)/tools/include
LDLIBS += -ljansson

$(addprefix $(OUT)/,library_test hotplug_test load_bench cxx_client): LDLIBS += $(LIBTOPOPROBE)
$(OUT)/load_bench: LDLIBS += -lhwloc
$(OUT)/load_bench.o: CFLAGS += -Wno-unused-parameter

PROGRAMS += cxx_client
$(OUT)/cxx_client.o: CC = $(CXX) -x c++ -std=c++11 -pedantic

fuzzed := $(wildcard $(addprefix $(SOURCE)/,module/cpuid/*.c tools/cli/topology_*.c)) \
	  $(addprefix $(SOURCE)/,module/topology/group.c module/topology/fields.c \
	  $(addprefix tools/lib/,dump.c error.c lines.c suggest.c topology.c topology_build.c) \
	  $(addprefix tools/cli/,json.c message.c text.c))
fuzzed := $(patsubst $(SOURCE)/%.c,$(OUT)/source/%.o,$(filter-out %_command.c,$(fuzzed)))
sanitizers := -fsanitize=address,undefined -fno-sanitize-recover=all

$(OUT)/fuzz_test: $(fuzzed)
$(OUT)/fuzz_test: LDFLAGS += $(sanitizers)
$(OUT)/fuzz_test.o $(fuzzed): CFLAGS += -O1 $(sanitizers)
$(OUT)/fuzz_test.o $(fuzzed): CPPFLAGS += $(addprefix -I$(SOURCE)/,module tools/lib tools/cli)
