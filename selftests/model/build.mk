# SPDX-License-Identifier: GPL-2.0
CFLAGS += -Wno-missing-field-initializers
