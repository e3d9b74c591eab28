# SPDX-License-Identifier: GPL-2.0
CPPFLAGS += -I$(SOURCE)/tools/include
CFLAGS += -Wno-unused-parameter
LDLIBS += $(LIBTOPOPROBE)
