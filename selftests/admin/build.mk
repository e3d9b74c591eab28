# SPDX-License-Identifier: GPL-2.0
PROGRAMS += solver
HELPERS :=
CPPFLAGS += -I$(SOURCE)/tools/include
$(OUT)/solver: LDLIBS += $(LIBTOPOPROBE)

all: $(OUT)/controller.so installed $(CACHE)/prometheus $(if $(filter slow,$(KIND)),$(CACHE)/slurm)

$(OUT)/controller.so: controller.c
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -shared -fPIC -o $@ $<

# What "make install" puts in place, for the guests to copy.
.PHONY: installed
installed:
	$(RM) -r $(BUILD)/installed
	env -u MAKEFLAGS $(MAKE) -s -C $(SOURCE)/tools install DESTDIR=$(BUILD)/installed

$(CACHE)/slurm:
	../runner/setup unpack slurm slurmctld slurmd slurm-client slurm-wlm-basic-plugins \
		munge libmunge2
