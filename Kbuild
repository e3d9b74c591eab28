# SPDX-License-Identifier: GPL-2.0
version := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' $(src)/dkms.conf)

ccflags-y := -I$(src)/module -I$(src)/uapi -I$(obj) -DTOPOPROBE_VERSION='"$(version)"'
ccflags-y += -D'pr_fmt(fmt)=KBUILD_MODNAME ": " fmt'

obj-m := topoprobe.o
topoprobe-y := module/main.o $(patsubst $(src)/%.c,%.o,$(sort $(wildcard $(src)/module/*/*.c)))

# What this kernel has, for compat.h.
probes := $(shell sed -n 's/^.ifdef PROBE_//p' $(src)/module/probes.c)
probe_flags = $(NOSTDINC_FLAGS) $(LINUXINCLUDE) $(KBUILD_CPPFLAGS) $(KBUILD_CFLAGS) -w \
	      -include $(srctree)/include/linux/compiler_types.h -DMODULE -DKBUILD_MODNAME='"probe"'

$(obj)/%.probe: $(src)/module/probes.c $(objtree)/include/generated/autoconf.h
	$(Q)if $(CC) $(probe_flags) -DPROBE_$* -c -o /dev/null $< 2>/dev/null; \
		then echo '#define HAVE_$*'; fi > $@

$(obj)/probes.h: $(probes:%=$(obj)/%.probe)
	$(Q)cat $^ > $@

$(addprefix $(obj)/,$(topoprobe-y)): $(obj)/probes.h
clean-files := probes.h *.probe
