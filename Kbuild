# SPDX-License-Identifier: GPL-2.0
version := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' $(src)/dkms.conf)

ccflags-y := -I$(src)/module -I$(src)/uapi -DTOPOPROBE_VERSION='"$(version)"'
ccflags-y += -D'pr_fmt(fmt)=KBUILD_MODNAME ": " fmt'

obj-m := topoprobe.o
topoprobe-y := $(patsubst $(src)/%.c,%.o,$(sort $(wildcard $(src)/module/*.c $(src)/module/*/*.c)))
