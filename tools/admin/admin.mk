# SPDX-License-Identifier: GPL-2.0
$(BUILD)/cli/doctor_module.o: TP_CPPFLAGS += -DTOPOPROBE_LIBEXECDIR='"$(LIBEXECDIR)"'
