# SPDX-License-Identifier: GPL-2.0
# Builds the programs of one area; run from that area's folder.
SOURCE := $(abspath ../..)
BUILD := $(SOURCE)/build
OUT := $(BUILD)/selftests/$(notdir $(CURDIR))
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/topoprobe

CPPFLAGS := -D_GNU_SOURCE -isystem $(CACHE)/scripts -I$(SOURCE)/uapi -I$(SOURCE)/selftests/lib
CFLAGS := -O2 -g -Wall -Wextra -Werror -pthread
LIBTOPOPROBE := -L$(BUILD)/tools -Wl,-rpath,$(BUILD)/tools -ltopoprobe

PROGRAMS := $(basename $(wildcard *_test.c *_bench.c))
HELPERS = $(filter-out $(PROGRAMS:=.c),$(wildcard *.c))

all:
-include build.mk

all: $(addprefix $(OUT)/,$(PROGRAMS))

helper_objects := $(patsubst %.c,$(OUT)/%.o,$(HELPERS)) \
		  $(patsubst ../%.c,$(OUT)/%.o,$(wildcard ../lib/*.c))

define compile
@mkdir -p $(@D)
$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
endef

$(OUT)/%.o: %.c $(wildcard build.mk)
	$(compile)

$(OUT)/lib/%.o: ../lib/%.c
	$(compile)

# Any other file of the project, such as $(OUT)/source/module/cpuid/cache.o.
$(OUT)/source/%.o: $(SOURCE)/%.c $(wildcard build.mk)
	$(compile)

$(OUT)/helpers.a: $(helper_objects)
	@mkdir -p $(@D)
	$(RM) $@
	$(AR) rcs $@ $^

$(OUT)/%: $(OUT)/%.o $(OUT)/helpers.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LDLIBS)

-include $(shell find $(OUT) -name '*.d' 2>/dev/null)

MAKEFLAGS += --no-builtin-rules
.PHONY: all
.SECONDARY:
.DELETE_ON_ERROR:

# Unpacked, as installing it would start a server.
$(CACHE)/prometheus:
	../runner/setup unpack prometheus prometheus prometheus-node-exporter
