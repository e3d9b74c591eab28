# SPDX-License-Identifier: GPL-2.0
INSTALL_DATA += ../uapi/topoprobe.h:$(INCLUDEDIR)/topoprobe.h

# Regions leave handlers for the exit of each thread, so dlclose() must keep the code.
LIB_LDLIBS += -Wl,-z,nodelete
