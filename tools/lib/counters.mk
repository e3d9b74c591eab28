# SPDX-License-Identifier: GPL-2.0
INSTALL_DATA += ../uapi/topoprobe.h:$(INCLUDEDIR)/topoprobe.h
